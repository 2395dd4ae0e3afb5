"""The shape of a mode file and of shortcutgen.yaml: one definition for the compiler and for editors.

A mapping is validated on its own (hence SkipValidation around the ones below it) and every field has a default.
A wrong value can then be reported and left out, and the checks that follow still run on the rest.
"""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, SkipValidation, ValidationError
from pydantic_core import ErrorDetails

from shortcutgen.common.problems import unknown
from shortcutgen.spec import endpoints, names
from shortcutgen.spec.document import QUOTE, Place
from shortcutgen.spec.model import LONGEST_LINK

MAX_MODES, MAX_STEPS, MAX_WORDS = 100, 20, 2000
MAX_INPUTS, MAX_CHOICES = 5, 20

Line = Annotated[str, Field(min_length=1, max_length=names.MAX_NAME), AfterValidator(names.one_line)]
Url = Annotated[str, Field(max_length=500), AfterValidator(names.https_url)]
Words = Annotated[int, Field(ge=10, le=MAX_WORDS)]

NOT_TEXT = f"must be text; if it holds a colon or starts with a bracket, {QUOTE}"
EXPECTED = {  # By the start of pydantic's name for the error.
    "string_type": NOT_TEXT,
    "string_too_short": "cannot be empty",
    "string_too_long": "is longer than the limit of {max_length} characters",
    "too_short": "cannot be empty",
    "too_long": "has more entries than the limit of {max_length}",
    "int": "must be a whole number",
    "float": "must be a number, with a point for decimals",
    "finite": "must be a number",
    "bool": "must be true or false",
    "list": "must be a list, each entry on a line that starts with '- '",
    "literal": "takes only {expected}",
    "dict": "must hold indented `key: value` lines",
    "greater_than_equal": "must be at least {ge:g}",
    "less_than_equal": "must be at most {le:g}",
    "value_error": "{error}",
}


def _for_editors(schema: dict[str, Any], mapping: type["YamlMapping"]) -> None:
    schema["required"] = list(mapping.required)
    for entry in schema["properties"].values():
        if not entry.get("default"):  # These only stand in for a value that is missing.
            entry.pop("default", None)


class YamlMapping(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, json_schema_extra=_for_editors)
    required: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def read(cls, place: Place) -> Self:
        """The mapping at this place, without the values that had to be reported."""
        if not isinstance(place.value, dict):
            place.report(f"expected `key: value` lines here, such as `{next(iter(cls.model_fields))}: ...`")
            return cls()
        given = {key: value for key, value in place.value.items() if value is not None and key in cls.model_fields}
        strays = [key for key in place.value if key not in cls.model_fields]
        complaints = [unknown("key", key, cls.model_fields) for key in strays]
        for key, complaint in zip(strays, complaints, strict=True):
            (place / key).report(complaint, key=True)
        for key in cls.required:
            if key in place.value and key not in given:
                (place / key).report(f"{key!r} has no value")
            elif key not in given and not any(complaint.endswith(f"{key!r}?") for complaint in complaints):
                place.report(f"{key!r} is missing", key=True)
        try:
            return cls.model_validate(given)
        except ValidationError as failure:
            for error in failure.errors():
                if error["loc"][1:] == ("literal['all']",):  # The number's own complaint says more.
                    continue
                key = str(error["loc"][0])
                (place / key).report(f"{key!r} {_reason(error)}")
                given.pop(key, None)
            return cls.model_validate(given)


def _reason(error: ErrorDetails) -> str:
    reasons = (reason for kind, reason in EXPECTED.items() if error["type"].startswith(kind))
    return next(reasons, "is not valid").format_map(error.get("ctx", {}))


class Wording(YamlMapping):
    """Text from the language's tables."""

    required = ("text",)
    text: str = Field("", description="A dotted key whose first part is the file, such as modes.poll.title.")


Text = SkipValidation[str | Wording | None]


class StepFile(YamlMapping):
    """One question put to one or more providers."""

    required = ("id", "prompt")
    id: Annotated[Line, AfterValidator(names.step_id)] = Field("", description="Later prompts quote it as {{ id }}.")
    label: Text = Field(None, description="What the result calls this step. Default: the id.")
    ask: Line | None = Field(None, description="each, first, last, spare, a provider's name, or me for the person.")
    when: SkipValidation[Literal["dispute"] | dict[str, str | list[str]] | None] = Field(
        None, description="dispute: only if a step above found a dispute or a fault. Or {input: choice}."
    )
    personas: dict[str, Text] | None = Field(None, description="Instead of ask: two providers, each with its part.")
    continues: Line | None = Field(None, description="Instead of ask: a step with personas, who now take turns.")
    rounds: int = Field(1, ge=1, le=3, description="With continues: how many turns each speaker has.")
    prompt: str = Field("", min_length=1, description="Jinja. {{ question }} and earlier steps' ids are filled in.")
    words: Words | Literal["all"] | None = Field(
        None, description="The answer's cap, or all for none. Default 300, or 220 if the prompt quotes answers."
    )
    anchor: Line | None = Field(None, description="An earlier `ask: each` step whose strongest answer this one names.")
    checks: Line | None = Field(None, description="question, an input or an earlier step, to correct by sentence.")
    question: bool = Field(True, description="false withholds the question and its document from this step.")


class InputFile(YamlMapping):
    """Asked after the question. Prompts quote it by its name."""

    ask: Text = Field(None, description="The words of the box, or above the list. Default for a list: the name.")
    choose: list[Text] = Field([], min_length=1, max_length=MAX_CHOICES, description="Two or more to pick from.")
    optional: bool = Field(False, description="The box may be left blank.")


class ModeFile(YamlMapping):
    """A shortcutgen mode."""

    required = ("title", "steps")
    title: Text = Field(None, description="The mode's name in the menu, and its shortcut's file name.")
    about: Text = Field(None, description="One sentence on what the mode does.")
    hint: Text = Field(None, description="The words of the question box.")
    inputs: dict[str, SkipValidation[InputFile]] = Field(
        {}, max_length=MAX_INPUTS, description="Asked after the question, each under the name that prompts quote."
    )
    order: int = Field(1000, description="Its place among the built-in modes when no list of modes is given.")
    steps: list[SkipValidation[StepFile]] = Field([], min_length=1, max_length=MAX_STEPS)
    show: list[str] | str = Field([], description="The steps that make the result, in order. Default: the last.")


class IntentFile(YamlMapping):
    """An app's own Shortcuts action. Copy every value from a real export."""

    required = ("identifier", "prompt_key", "output")
    identifier: Annotated[str, Field(max_length=200), AfterValidator(names.intent_identifier)] = ""
    prompt_key: Line = Field("", description="The parameter that takes the prompt.")
    output: Line = Field("", description="The name of the action's output.")
    parameters: dict[str, Any] = Field({}, description="The action's other parameters.")


class IosFile(YamlMapping):
    """One of shortcut and intent."""

    shortcut: Line | None = Field(None, description="A shortcut of yours that takes a prompt and returns the answer.")
    intent: SkipValidation[IntentFile | None] = None


class AndroidFile(YamlMapping):
    """The provider's Android app."""

    required = ("package",)
    package: Annotated[str, Field(max_length=200), AfterValidator(names.package)] = ""
    link: Url | None = Field(None, description="Opens a chat that holds the prompt appended to it.")
    share: bool = Field(False, description="The app takes text that is shared to it. Used only without a link.")
    longest_link: int = Field(LONGEST_LINK, ge=100, le=14_000, description="A prompt that needs more is pasted.")


class WebFile(YamlMapping):
    """The provider's site."""

    required = ("url",)
    url: Url = Field("", description="Opens a new chat.")
    link: Url | None = Field(None, description="Opens a chat that holds the prompt appended to it.")


class ApiFile(YamlMapping):
    """A server that speaks chat completions. The web page and HTTP Shortcuts call it by themselves."""

    required = ("url", "model")
    url: Annotated[str, Field(max_length=names.MAX_URL), AfterValidator(endpoints.base)] = Field(
        "", description="What stands before /chat/completions, such as https://host/v1."
    )
    model: Annotated[str, Field(min_length=1, max_length=200), AfterValidator(endpoints.model)] = Field(
        "", description="The model's name there. It can be changed on the phone."
    )
    key: bool = Field(True, description="false if the server needs no key. The key itself is typed on the phone.")


class ProviderFile(YamlMapping):
    """A provider of your own, or changes to a shipped one of the same name."""

    required = ("name",)
    name: Line = ""
    maker: Line | None = Field(None, description="The company behind the model. Default: the name.")
    fragility: float = Field(5, ge=0, le=10, allow_inf_nan=False, description="The highest is asked first.")
    ceiling: Words | None = Field(None, description="The most words it delivers before an iPhone cuts the call off.")
    markup: bool = Field(False, description="Its answers carry its app's own marks, such as citations.")
    ios: SkipValidation[Literal["by-hand", "use-model", "none"] | IosFile] = "by-hand"
    android: SkipValidation[Literal["none"] | AndroidFile] = "none"
    web: SkipValidation[Literal["none"] | WebFile] = "none"
    api: SkipValidation[ApiFile | None] = None
    app_store: int | None = Field(None, ge=1, description="The number after `id` in its iPhone app's store address.")
    evidence: dict[Literal["ios", "android", "web"], Line] = Field({}, description="How well each way is attested.")


class ProjectFile(YamlMapping):
    """A shortcutgen project. Flags override these values."""

    name: Annotated[str, AfterValidator(names.file_name)] = Field(
        "", description="The menu shortcut's name. Default: Council, or the language's word for it."
    )
    modes: list[SkipValidation[str]] = Field(
        [], min_length=1, max_length=MAX_MODES, description="Built-in names and files of this project, in menu order."
    )
    providers: SkipValidation[list[str | ProviderFile] | str] = Field("chatgpt,claude", description="Two to six.")
    lang: SkipValidation[list[str] | str] = Field(
        "en", description="A shipped language's code or a folder under templates/, or a list of those."
    )
    signer: str = Field("auto", min_length=1, description="auto, none, mac, shortcuty, or a signing server's address.")
    base_url: Annotated[str, Field(max_length=names.MAX_URL), AfterValidator(names.base_url)] | None = Field(
        None, description="Where the build will be published."
    )
    rho: float | None = Field(None, ge=0, le=1, allow_inf_nan=False, description="The council's error correlation.")
    rho_models: list[str] = Field([], description="The providers for which `rho` was measured.")
    history: bool = Field(True, description="Keep each result on the phone.")
    result: Literal["html", "text"] = Field("html", description="How the result is shown.")
    web_share: bool = Field(False, description="Put the installed web app in Android's share sheet.")
    require_signed: bool = Field(False, description="Fail the build if the iPhone files could not be signed.")
