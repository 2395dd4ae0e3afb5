"""What the rest of the compiler receives: a project that has been read, checked and rendered."""

from dataclasses import dataclass
from typing import Any, Literal
from urllib.parse import urlsplit

from shortcutgen.language.holes import Choices, Prompt, Variant
from shortcutgen.language.wording import Language

EACH, FIRST, LAST, SPARE, ME = "each", "first", "last", "spare", "me"
QUESTION, MINE, THEIRS = "question", "mine", "theirs"


@dataclass(frozen=True)
class Intent:
    """An app's own Shortcuts action, as copied from a real export."""

    identifier: str
    prompt_key: str
    output: str
    parameters: dict[str, Any]


@dataclass(frozen=True)
class UseModel:
    """Apple's Use Model action."""


@dataclass(frozen=True)
class OwnShortcut:
    """A shortcut of the user's that takes the prompt as input and returns the answer."""

    name: str


@dataclass(frozen=True)
class ByHand:
    """The user carries the prompt to the app and the answer back."""


LONGEST_LINK = 2000  # A guess on the safe side: no report says how long a link the chat apps take.


@dataclass(frozen=True)
class AndroidApp:
    package: str
    link: str | None  # Opens a chat holding the URL-encoded prompt that is appended to it.
    share: bool  # The app takes text that is shared to it.
    longest_link: int = LONGEST_LINK  # In characters. A longer prompt is pasted.


@dataclass(frozen=True)
class Website:
    url: str  # Opens a new chat.
    link: str | None  # As for AndroidApp.


COMPLETIONS = "/chat/completions"
SAME_MACHINE = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True)
class Endpoint:
    """A server that speaks chat completions."""

    url: str  # Its base, such as https://host/v1: https, or http on the same machine.
    model: str
    needs_key: bool = True

    @property
    def address(self) -> str:
        """Where a call is posted."""
        return self.url + COMPLETIONS

    @property
    def host(self) -> str:
        """With its port, if the address gives one."""
        return urlsplit(self.url).netloc

    @property
    def origin(self) -> str:
        return f"{urlsplit(self.url).scheme}://{self.host}"


@dataclass(frozen=True)
class Provider:
    key: str  # [a-z][a-z0-9]*
    name: str
    maker: str
    fragility: float  # The highest is called first; the lowest checks and merges.
    ceiling: int  # The most words it delivers before an iPhone cuts the call off.
    markup: bool  # Its answers carry its app's own marks, such as citations.
    ios: Intent | UseModel | OwnShortcut | ByHand | None
    android: AndroidApp | None
    web: Website | None
    evidence: dict[str, str]  # By target: how well the way of reaching it is attested.
    api: Endpoint | None = None
    app_store: int | None = None  # The number in the address of its iPhone app's page.


@dataclass(frozen=True)
class Speaker:
    ask: str  # EACH, FIRST, LAST, SPARE, ME or the key of a provider in the council.
    persona: str
    prompt: Prompt
    variants: tuple[Variant, ...] = ()  # If choices word it. The prompt is the first, and all quote the same texts.

    @property
    def wordings(self) -> tuple[Variant, ...]:
        return self.variants or (Variant((), self.prompt),)


@dataclass(frozen=True)
class Condition:
    """When a step runs. With neither part, it always does."""

    choices: Choices = ()
    finders: tuple[str, ...] = ()  # Steps, of which one must have found a dispute or a fault.

    def __bool__(self) -> bool:
        return bool(self.choices or self.finders)

    def implies(self, other: "Condition") -> bool:
        """Wherever this holds, so does the other."""
        own = dict(self.choices)
        if other.finders and not (self.finders and set(self.finders) <= set(other.finders)):
            return False
        return all(name in own and set(own[name]) <= set(allowed) for name, allowed in other.choices)


@dataclass(frozen=True)
class Step:
    id: str
    label: str  # What the result calls this step.
    speakers: tuple[Speaker, ...]  # One, or one per persona. A step that continues another has the same number.
    words: int | None
    anchor: str | None
    continues: str | None
    rounds: int
    checks: str | None = None  # QUESTION, an input or an earlier step: it is numbered, and corrected by reference.
    question: bool = True  # Whether the prompt carries the question and its document.
    when: Condition = Condition()
    uncapped: bool = False  # `words: all`

    @property
    def asks_person(self) -> bool:
        return self.speakers[0].ask == ME


@dataclass(frozen=True)
class ModeInput:
    """Asked after the question. Prompts quote it as a hole of its name."""

    name: str
    prompt: str
    choices: tuple[str, ...] = ()  # Without any, the answer is typed.
    optional: bool = False


@dataclass(frozen=True)
class Mode:
    key: str  # [a-z0-9-]+, from the file's name; unique in the project.
    title: str
    about: str
    steps: tuple[Step, ...]
    show: tuple[str, ...]
    hint: str = ""  # Words the question box.
    inputs: tuple[ModeInput, ...] = ()


@dataclass(frozen=True)
class Project:
    name: str
    modes: tuple[Mode, ...]  # In menu order.
    council: tuple[Provider, ...]  # The chosen providers, most fragile first.
    catalogue: tuple[Provider, ...]  # Every provider known, the council included, most fragile first.
    language: Language
    signer: str
    signer_from_file: bool  # The project file chose the signer, which is not the user's consent to an upload.
    base_url: str | None
    rho: float | None
    history: bool
    result: Literal["html", "text"] = "html"
    rho_measured: bool = False  # The project names the models for which ρ was measured, and they are the council.
    web_share: bool = False
    require_signed: bool = False
    attended: bool = True  # A person is there. `run` with scripted answers has nobody to paste, confirm or stop.
    shows_records: bool = False  # In place of the result's text, so that `run --json` can read them on any target.
    unlisted: tuple[str, ...] = ()  # Files in the project's modes folder that its list of modes leaves out.
    notes: tuple[str, ...] = ()  # For the person who builds: what was read and not used, or is not translated.
    other_languages: tuple["Project", ...] = ()  # The same project in each language of `lang` after the first.
    is_first_language: bool = True
