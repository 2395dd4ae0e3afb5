"""What `run` plays: a question and its follow-ups, on one emulated phone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from html import escape
from typing import NamedTuple

from shortcutgen.common.errors import UserError
from shortcutgen.emulators.errors import Crash
from shortcutgen.emulators.person import Ask, Doubt, Run, Session
from shortcutgen.emulators.phone import Apps, Clock
from shortcutgen.program.readers import readers_of
from shortcutgen.rehearse.fields import Fields, read_fields
from shortcutgen.rehearse.rehearsal import rehearse
from shortcutgen.rehearse.sources import Sources
from shortcutgen.spec.model import QUESTION, Mode, Project
from shortcutgen.targets.compiled import Compiled
from shortcutgen.targets.local.rehearsal import LocalSession
from shortcutgen.targets.table import compile_for

_PAGE = """\
<!doctype html><html lang="{language.code}" dir="{language.direction}"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">{body}"""


class Transcript(NamedTuple):
    asks: list[Ask]
    doubts: list[Doubt]  # What the person chose for each reply in doubt.
    told: list[str]  # What they typed at each pause.
    results: list[Run]
    failure: str | None  # Why it ended before its last result.


class Query(NamedTuple):
    question: str
    document: str = ""


def needs_reference(mode: Mode, queries: Sequence[Query]) -> bool:
    """Whether the mode checks the question's text, and a document is given to check it against."""
    checks_question = any(step.checks == QUESTION for step in mode.steps)
    return checks_question and any(query.question.strip() and query.document for query in queries)


@dataclass(frozen=True)
class Conversation:
    project: Project  # Of one mode.
    target: str
    first: Query
    inputs: Sequence[str]
    follow_ups: Sequence[Query]
    seed: int
    clock: Clock
    tell: Callable[[str], str]  # Gives the person's reply at a pause.

    def play(
        self, sources: Sources, doubt: Callable[[], Doubt], trace: Callable[[str], None] | None = None
    ) -> Transcript:
        """The results are in plain text. `page` and `fields` give the last in other forms."""
        return self._play(
            replace(self.project, result="text"), sources.ask, sources.send_early, doubt, self.tell, trace
        )

    @property
    def notes(self) -> list[str]:
        """What a phone's question box would say before a document is sent."""
        if not any(query.document for query in (self.first, *self.follow_ups)):
            return []
        planned, possible = readers_of(self._compiled.program().plans[0], self.project.language.english)
        notes = {f"The document will be sent to {planned}.": planned, f"It may also go to {possible}.": possible}
        return [" ".join(note for note, names in notes.items() if names)]

    def page(self, played: Transcript) -> str:
        """The last result as HTML."""
        last = self._replay(replace(self.project, result="html"), played)
        if last.html.startswith("<!doctype"):
            return last.html
        body = last.html or f'<pre style="white-space: pre-wrap">{escape(last.screen)}</pre>'
        return _PAGE.format(language=self.project.language, body=body)

    def fields(self, played: Transcript) -> Fields:
        """The last result as fields for a script."""
        last = self._replay(replace(self.project, result="text", shows_records=True), played)
        return read_fields(last.screen, self._compiled.program())

    def _replay(self, project: Project, played: Transcript) -> Run:
        """The last result in another form. It is played from the transcript, so nobody is asked twice."""
        asks, doubts, told = iter(played.asks), iter(played.doubts), iter(played.told)

        def again(_provider: str, _prompt: str) -> str:
            if (reply := next(asks).reply) is None:
                raise Crash
            return reply

        def tell(_asked: str) -> str:
            if (words := next(told, None)) is None:
                raise Crash
            return words

        return self._play(project, again, lambda _provider, _prompt: None, lambda: next(doubts), tell, None).results[-1]

    @cached_property
    def _compiled(self) -> Compiled:
        """The program as `build` compiles it, so that every form of the result names the same version."""
        return compile_for(self.project, self.target)

    def _play(
        self,
        project: Project,
        apps: Apps,
        send_early: Callable[[str, str], None],
        doubt: Callable[[], Doubt],
        tell: Callable[[str], str],
        trace: Callable[[str], None] | None,
    ) -> Transcript:
        rehearsal = rehearse(project, self.target)
        rehearsal.compiled.scripts = self._compiled.scripts
        mode, start = self.project.modes[0], (self.seed, replace(self.clock))
        session = rehearsal.traced_session(mode, *start, trace) if trace else rehearsal.session(mode, *start)
        if isinstance(session, LocalSession):
            session.send_early = send_early
        if needs_reference(mode, [self.first, *self.follow_ups]) and not rehearsal.takes_reference:
            raise UserError(
                f"On {rehearsal.target.platform}, {mode.title} checks what is shared, so it cannot take a document "
                "beside the text to check. Leave --target out."
            )
        played = Transcript([], [], [], [], None)

        def noted_doubt() -> Doubt:
            played.doubts.append(doubt())
            return played.doubts[-1]

        def noted_words(asked: str) -> str:
            played.told.append(tell(asked))
            return played.told[-1]

        queries = self.first, *(Query(f"+ {question}", document) for question, document in self.follow_ups)
        for number, (question, shared) in enumerate([rehearsal.with_document(mode, *query) for query in queries]):
            run = session.launch(
                question,
                apps,
                shared=shared,
                inputs=self.inputs,
                doubt=noted_doubt,
                follow_up=number > 0,
                tell=noted_words,
            )
            played.asks.extend(run.asks)
            if run.crashed:
                played.results.extend(_what_was_saved(session, apps))
                return played._replace(failure=f"The run was cut short: {run.error}")
            if run.result_at is None:
                return played._replace(failure=run.screen)
            played.results.append(run)
        return played


def _what_was_saved(session: Session, apps: Apps) -> list[Run]:
    return [session.launch("", apps, resume="show")] if session.saved.strip() else []
