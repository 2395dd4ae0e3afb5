"""One mode file, checked against the council and rendered in the build's language."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field

from shortcutgen.common.problems import SpecError, unknown
from shortcutgen.language.holes import Hole, Prompt, Variant
from shortcutgen.language.jinja import MAX_CHARACTERS, Renderer, TemplateError, holes
from shortcutgen.language.wording import Language
from shortcutgen.spec import names
from shortcutgen.spec.conditions import both, described, read_condition
from shortcutgen.spec.document import Place
from shortcutgen.spec.inputs import read_inputs, spellings
from shortcutgen.spec.model import (
    EACH,
    ME,
    MINE,
    QUESTION,
    SPARE,
    THEIRS,
    Condition,
    Mode,
    ModeInput,
    Provider,
    Speaker,
    Step,
)
from shortcutgen.spec.providers import ROLES, find_provider, spelling
from shortcutgen.spec.roles import cast
from shortcutgen.spec.schema import ModeFile, StepFile
from shortcutgen.spec.texts import is_blank, text_at
from shortcutgen.spec.whole import WholeMode

MAX_PROMPT, MAX_HOLES = 20_000, 100
WHO = ("ask", "personas", "continues")
ONLY_FOR_MODELS = ("words", "anchor", "checks", "question")
ONLY_IN_DEBATE = {
    "persona": "'persona' exists only in a step with 'personas' or 'continues'",
    MINE: "'mine' exists only in a step with 'continues'",
    THEIRS: "'theirs' exists only in a step with 'continues'",
}


@dataclass
class ModeReader:
    place: Place
    language: Language
    council: tuple[Provider, ...]  # Empty after a mistake in it; what depends on it is then not checked.
    catalogue: tuple[Provider, ...]
    steps: dict[str, Step] = field(default_factory=dict)  # Those read so far.
    ids: list[str] = field(default_factory=list)
    inputs: dict[ModeInput, Place] = field(default_factory=dict)
    renderer: Renderer = field(init=False)
    complete: bool = True  # Every step could be read, so that what holds of the whole mode can be judged.

    def read(self, key: str) -> tuple[int, Mode]:
        """The mode, with its `order`. It is fit to build only if no problem was reported."""
        file = ModeFile.read(self.place)
        if not isinstance(self.place.value, dict):
            return file.order, Mode(key, "", "", (), ())
        title = text_at(self.place / "title", "title", self.language, names.file_name)
        about = text_at(self.place / "about", "about", self.language)
        hint = text_at(self.place / "hint", "hint", self.language)
        places = (self.place / "steps").items() if file.steps else []
        entries = [StepFile.read(place) for place in places]
        self.ids = [entry.id for entry in entries]
        if file.inputs:
            self.inputs = dict(read_inputs(self.place / "inputs", self.language, self.ids))
        lists = {given.name: spellings(given, at) for given, at in self.inputs.items() if given.choices}
        withheld = {name: _too_early(name) for name in self.ids} | ONLY_IN_DEBATE
        self.renderer = Renderer(self.language.find, withheld, lists)
        self.complete = bool(entries) and all(self.ids)
        for place, entry in zip(places, entries, strict=True):
            if isinstance(place.value, dict):
                step = self.step(place, entry)
                if step.id in self.steps:
                    self.fail(place / "id", f"there is already a step {step.id!r}")
                elif step.id:
                    self.steps[step.id] = step
        show = self.show(file)
        if self.complete:
            WholeMode(self.place, dict(zip(self.steps.values(), places, strict=True)), self.inputs, show).check(
                self.council
            )
        return file.order, Mode(key, title, about, tuple(self.steps.values()), show, hint, tuple(self.inputs))

    def fail(self, place: Place, message: str, *, key: bool = False, offset: int | None = None) -> None:
        self.complete = False
        place.report(message, key=key, offset=offset)

    def step(self, place: Place, entry: StepFile) -> Step:
        given = [key for key in WHO if place.value.get(key) is not None]
        if len(given) > 1:
            self.fail(place / given[1], f"a step takes only one of {given[0]!r} and {given[1]!r}", key=True)
        elif not given and set(place.value) <= set(StepFile.model_fields):  # Or else it is misspelt, and reported.
            self.fail(place, "'ask' is missing; say who answers: each, first, last, spare, or a provider's name")
        if "rounds" in place.value and "continues" not in place.value:
            (place / "rounds").report("'rounds' needs `continues: STEP`, naming a step with personas", key=True)
        speaking = self.speaking(place, entry)
        self.complete &= bool(speaking)
        speakers = tuple(self.speaker(place, entry, ask, persona) for ask, persona in speaking or [("", "")])
        label = text_at(place / "label", "label", self.language) or entry.id
        step = Step(
            entry.id,
            label,
            speakers,
            None if entry.words == "all" else entry.words,
            entry.anchor,
            entry.continues,
            entry.rounds,
            entry.checks,
            entry.question,
            self.condition(place / "when", entry),
            uncapped=entry.words == "all",
        )
        if step.asks_person:
            for key in (key for key in ONLY_FOR_MODELS if place.value.get(key) is not None):
                self.fail(place / key, f"{key!r} is for a model's step, and `ask: me` asks the person", key=True)
            return step
        if entry.anchor:
            self.check_anchor(place / "anchor", step, entry.anchor)
        if entry.checks:
            self.check_checks(place / "checks", step, entry.checks)
        if not entry.question and any(QUESTION in holes(text) for each in speakers for _, text in each.wordings):
            (place / "question").report("the prompt quotes the question that this withholds; remove one or the other")
        return step

    def condition(self, place: Place, entry: StepFile) -> Condition:
        """A step that compares, checks or continues another is skipped with it."""
        known = len(place.document.problems)
        own = read_condition(place, self.steps.values(), self.renderer.choices, [given.name for given in self.inputs])
        self.complete &= len(place.document.problems) == known
        source = self.steps.get(entry.anchor or entry.checks or entry.continues or "")
        return both(own, source.when) if source else own

    def speaking(self, place: Place, entry: StepFile) -> list[tuple[str, str]]:
        """Who speaks in the step, each with a persona or none."""
        if entry.continues:
            earlier = self.earlier(place / "continues", entry.continues)
            if earlier and earlier.continues:
                self.fail(place / "continues", f"{earlier.id!r} is itself a continuation; raise its 'rounds' instead")
            elif earlier and len(earlier.speakers) == 1 and earlier.speakers[0].ask:
                self.fail(place / "continues", f"{earlier.id!r} has no 'personas', so there is no one to take turns")
            return [(speaker.ask, speaker.persona) for speaker in earlier.speakers] if earlier else []
        if entry.personas is not None:
            return self.personas(place / "personas")
        return [(self.askee(place / "ask", entry.ask), "")] if entry.ask else []

    def personas(self, place: Place) -> list[tuple[str, str]]:
        if len(place.value) != 2:
            self.fail(place, "'personas' takes exactly two, such as `first: a sceptic` and `last: a poet`", key=True)
            return []
        speaking = []
        for name in place.value:
            ask = self.askee(place / name, name, key=True)
            if ask in (EACH, SPARE, ME):
                self.fail(place / name, f"a persona needs first, last or a provider's name, not {ask!r}", key=True)
            if is_blank(place / name):
                self.fail(place / name, "a persona cannot be empty", key=True)
            speaking.append((ask, text_at(place / name, "persona", self.language, str.strip)))
        roles = cast((), self.council) if self.council else {}
        one, other = (roles.get(ask) if ask != SPARE else None for ask, _ in speaking)
        if one and one == other:
            way = "give them different providers"
            self.fail(place, f"both personas would be played by {one[0].key}; {way}", key=True)
        return speaking

    def askee(self, place: Place, name: str, *, key: bool = False) -> str:
        if spelling(name) in ROLES:
            return spelling(name)
        provider = find_provider(name, self.catalogue)
        if not provider:
            self.fail(place, unknown("provider", name, [*ROLES, *(known.key for known in self.catalogue)]), key=key)
            return ""
        if self.council and provider not in self.council:
            flag = ",".join(member.key for member in (*self.council, provider))
            way = f"pass --providers {flag}, or add it to 'providers' in shortcutgen.yaml"
            self.fail(place, f"{provider.name} is not in the council; {way}", key=key)
        return provider.key

    def earlier(self, place: Place, name: str) -> Step | None:
        if name not in self.steps:
            self.fail(place, _too_early(name) if name in self.ids else unknown("step", name, self.steps))
        return self.steps.get(name)

    def speaker(self, step: Place, entry: StepFile, ask: str, persona: str) -> Speaker:
        """If the prompt has a problem, that is reported and the speaker's prompt is empty."""
        place = step / "prompt"
        takes_turns = "continues" in step.value
        values: dict[str, object] = {name: Hole(name) for name in (QUESTION, *self.steps)}
        values |= {asked.name: Hole(asked.name) for asked in self.inputs}
        if takes_turns:
            values |= {MINE: Hole(MINE), THEIRS: Hole(THEIRS)}
        if takes_turns or "personas" in step.value:
            values["persona"] = persona
        variants = [Variant((), ())]
        try:
            variants = [Variant(made, _stripped(text)) for made, text in self.renderer.variants(entry.prompt, values)]
        except TemplateError as error:
            self.fail(place, error.message, offset=_offset(place, error))
        except SpecError as error:  # In an included file.
            place.document.problems.extend(error.problems)
            self.fail(place, "the file that this prompt includes cannot be used here")
        else:
            unquoted = values.keys() - set().union(*(holes(prompt) for _, prompt in variants))
            faults = (
                *(_fault(variant, takes_turns) for variant in variants),
                _fault_among(variants, {QUESTION, *self.renderer.choices}),
                _single_braces(entry.prompt, unquoted),
            )
            if entry.prompt and any(faults):
                self.fail(place, next(filter(None, faults)), key=True)
        self.complete &= bool(variants[0].prompt)
        return Speaker(ask, persona, variants[0].prompt, tuple(variants) if variants[1:] else ())

    def check_anchor(self, place: Place, step: Step, name: str) -> None:
        source, speaker = self.earlier(place, name), step.speakers[0]
        if any(other.anchor for other in self.steps.values()):
            place.report("a mode can have only one anchor")
        elif len(step.speakers) > 1 or speaker.ask == EACH:
            place.report("a step with an anchor must ask one provider, such as `ask: last`")
        elif source and source.speakers[0].ask not in (EACH, ""):
            place.report(f"an anchor is chosen among several answers, so {name!r} must have `ask: each`")
        elif source and source.checks:
            place.report(f"{name!r} has 'checks', so it replies with notes on another text and not with answers")
        elif source and speaker.prompt and name not in holes(speaker.prompt):
            self.fail(place, f"the prompt must quote the answers it chooses from; add {{{{ {name} }}}}")

    def check_checks(self, place: Place, step: Step, name: str) -> None:
        prompt = step.speakers[0].prompt
        if step.anchor:
            place.report("a step takes only one of 'anchor' and 'checks'", key=True)
        elif len(step.speakers) > 1:
            place.report("a step that checks must have 'ask', not 'personas' or 'continues'", key=True)
        elif name == QUESTION:
            if not step.question:
                place.report("a step cannot check the question that `question: false` withholds from it")
        elif given := next((given for given in self.inputs if given.name == name), None):
            if given.choices or given.optional:
                place.report(f"only an input that must be typed can be checked, and {name!r} may give no text")
            elif prompt and name not in holes(prompt):
                self.fail(place, f"the prompt must quote what it checks; add {{{{ {name} }}}}")
        elif name not in self.ids:
            self.fail(place, unknown("step", name, [QUESTION, *self.steps, *(given.name for given in self.inputs)]))
        elif source := self.earlier(place, name):
            if source.asks_person:
                place.report(f"the person may leave {name!r} empty; to check a text of theirs, make it an input")
            elif len(source.speakers) > 1:
                place.report(f"only a step with 'ask' can be checked, and {name!r} has personas")
            elif source.anchor or source.checks:
                key = "anchor" if source.anchor else "checks"
                place.report(f"{name!r} has {key!r}, so it replies with notes on another text; check that text instead")
            elif prompt and name not in holes(prompt):
                self.fail(place, f"the prompt must quote what it checks; add {{{{ {name} }}}}")

    def show(self, file: ModeFile) -> tuple[str, ...]:
        place = self.place / "show"
        if place.value is None:
            sure = [place for place, name in enumerate(self.ids) if name not in self.steps or not self.steps[name].when]
            last = self.ids[max(sure, default=0) :]
            return tuple(name for name in last if name not in self.steps or not self.steps[name].asks_person)
        show = [name.strip() for name in file.show.split(",")] if isinstance(file.show, str) else file.show
        if place.value == []:
            place.report("'show' cannot be empty; leave it out to show the last step")
        self.complete &= bool(show)
        for index, name in enumerate(show):
            at = place / index if isinstance(place.value, list) else place
            if name in show[:index]:
                at.report(f"{name!r} is shown twice")
            elif name not in self.steps and self.ids and all(self.ids):
                self.fail(at, unknown("step", name, self.steps))
        return tuple(show)


def _too_early(name: str) -> str:
    return f"step {name!r} has not answered yet at this point; a step can use only the steps above it"


def _stripped(prompt: Prompt) -> Prompt:
    chunks = [unicodedata.normalize("NFC", chunk) if isinstance(chunk, str) else chunk for chunk in prompt]
    for end, strip in ((0, str.lstrip), (-1, str.rstrip)):
        if chunks and isinstance(chunk := chunks[end], str):
            chunks[end] = strip(chunk)
    return tuple(filter(None, chunks))


def _fault(variant: Variant, takes_turns: bool) -> str:
    choices, prompt = variant
    texts = [chunk for chunk in prompt if isinstance(chunk, str)]
    if not prompt:
        return "the prompt comes out empty" + (f" if {described(Condition(choices))}" if choices else "")
    if sum(map(len, texts)) > MAX_PROMPT:
        return f"the prompt comes out longer than the limit of {MAX_PROMPT} characters"
    if len(prompt) - len(texts) > MAX_HOLES:
        return f"the prompt quotes more often than the limit of {MAX_HOLES}"
    if takes_turns and THEIRS not in holes(prompt):
        return "a step that takes turns must quote the other speaker; add {{ theirs }}"
    return ""


def _fault_among(variants: list[Variant], free: set[str]) -> str:
    """What is wrong with a prompt's wordings, if anything. All must quote the same texts, which the plan relies on."""
    quoted = [holes(prompt) - free for _, prompt in variants]
    if uneven := set.union(*quoted) - set.intersection(*quoted):
        way = "move it out of the `if`, or write one step for each choice with `when`"
        return f"the prompt quotes {min(uneven)!r} only for some choices; {way}"
    if sum(len(chunk) for _, prompt in variants for chunk in prompt if isinstance(chunk, str)) > MAX_CHARACTERS:
        return f"the prompt's wordings together are longer than the limit of {MAX_CHARACTERS} characters"
    return ""


def _single_braces(source: str, names: Iterable[str]) -> str:
    """The model would get `{draft}` as it stands, and never the draft."""
    found = (match[1] for match in re.finditer(r"(?<!\{)\{ *(\w+) *\}(?!\})", source))
    name = next((name for name in found if name in names), "")
    return name and f"{{{name}}} needs two braces to be filled in: write {{{{ {name} }}}}, or drop the braces"


def _offset(place: Place, error: TemplateError) -> int | None:
    """Where in the YAML file a prompt's mistake is. Only a `|` block keeps the template's lines as they are."""
    text, span = place.document.text, place.span
    if not span:
        return None
    if heading := re.compile(r"\|.*\n+").match(text, span.start):
        return error.offset(text, heading.end())
    found = text.find(error.word, max(span.start, text.find("{", span.start)), span.end)
    return found if error.word and found >= 0 else None
