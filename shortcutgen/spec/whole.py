"""What must hold of a mode as a whole, in every way that it can go."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from shortcutgen.language.jinja import holes
from shortcutgen.spec.conditions import MAX_WAYS, described_way, has_too_many_ways, ways
from shortcutgen.spec.document import Place
from shortcutgen.spec.model import ModeInput, Provider, Step
from shortcutgen.spec.roles import cast

MAX_CALLS = 40


def _quoted(step: Step) -> set[str]:
    return {name for speaker in step.speakers for _, prompt in speaker.wordings for name in holes(prompt)}


def _compared(step: Step) -> set[str]:
    """The inputs whose choice words the step, or decides whether it runs."""
    wordings = (choices for speaker in step.speakers for choices, _ in speaker.wordings)
    return {name for choices in (step.when.choices, *wordings) for name, _ in choices}


@dataclass
class WholeMode:
    place: Place
    steps: Mapping[Step, Place]
    inputs: Mapping[ModeInput, Place]
    show: tuple[str, ...]

    def check(self, council: Sequence[Provider]) -> None:
        """Without a council, what depends on it is not checked."""
        self._check_use()
        self._check_questions()
        self._check_labels()
        if has_too_many_ways(self.steps, list(self.inputs)):
            (self.place / "steps").report(f"the choices combine in more ways than the limit of {MAX_WAYS}", key=True)
            return
        every = list(self._ways())
        self._check_skipping(every)
        if council:
            self._check_calls(every, council)

    def _ways(self) -> Iterator[tuple[list[Step], str]]:
        """The steps that run, with the words that say when."""
        for way in ways(self.steps, list(self.inputs)):
            words = described_way(way, self.steps)
            yield list(filter(way.runs, self.steps)), words and f" if {words}"

    def _check_use(self) -> None:
        used = set(self.show)
        for step, place in reversed(list(self.steps.items())):
            if step.id in used:
                used |= {*_quoted(step), step.continues or "", *step.when.finders}
            else:
                way = f"quote it as {{{{ {step.id} }}}} in a later prompt, or add it to 'show'"
                cost = "stops for the person" if step.asks_person else "costs a message"
                (place / "id").report(f"step {step.id!r} {cost} but is never used; {way}")

    def _check_questions(self) -> None:
        """Whatever the person is asked must reach a model, or decide what one is asked."""
        if not any(step.question for step in self.steps if not step.asks_person):
            (self.place / "steps").report("every step has `question: false`, so no model gets the question", key=True)
        used = {name for step in self.steps for name in _quoted(step) | _compared(step)}
        for asked, place in self.inputs.items():
            if asked.name not in used:
                way = f"quote it as {{{{ {asked.name} }}}} in a prompt"
                place.report(f"input {asked.name!r} is asked for but never used; {way}", key=True)

    def _check_labels(self) -> None:
        """Where the person is asked more than once, the label tells the boxes apart."""
        pauses = [step for step in self.steps if step.asks_person]
        for position, step in enumerate(pauses):
            if any(step.label == other.label for other in pauses[:position]):
                (self.steps[step] / "label").report(f"another step with `ask: me` is called {step.label!r}")

    def _check_skipping(self, every: Sequence[tuple[list[Step], str]]) -> None:
        ids = {step.id for step in self.steps}
        for step, place in self.steps.items():
            taken = [({other.id for other in running}, when) for running, when in every if step in running]
            sources = _quoted(step) & ids
            starved = [when for running, when in taken if sources and not sources & running]
            if not taken:
                (place / "when").report(f"step {step.id!r} can never run: what it needs is skipped whenever this holds")
            elif starved and (step.asks_person or not step.question):
                way = "give it the same 'when' as what it quotes"
                (place / "prompt").report(f"all that this step quotes is skipped{starved[0]}; {way}", key=True)
        for running, when in every:
            if not any(step.id in self.show for step in running if not step.asks_person) and (when or self.show):
                (self.place / "show").report(f"no model's step is shown{when}; add to 'show' one that always runs")
                return

    def _check_calls(self, every: Sequence[tuple[list[Step], str]], council: Sequence[Provider]) -> None:
        place, roles = self.place / "steps", cast(self.steps, council)

        def calls(steps: Sequence[Step]) -> list[str]:
            speakers = (speaker for step in steps for speaker in step.speakers * step.rounds)
            return [member.key for speaker in speakers for member in roles[speaker.ask]]

        if (count := len(calls(list(self.steps)))) > MAX_CALLS:
            place.report(f"the mode makes {count} calls, more than the limit of {MAX_CALLS}", key=True)
        for running, when in every:
            if len(set(calls(running))) < 2:
                way = "use `ask: each`, or `ask: first` in one step and `ask: last` in another"
                place.report(f"the mode asks only one model{when}, and a council needs two; {way}", key=True)
                return
