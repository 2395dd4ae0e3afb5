"""What a result may say in the program's own voice, worked out from the story and compared with what it does say."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from shortcutgen.check import texts
from shortcutgen.check.story import Attempt, Message, Story
from shortcutgen.emulators.person import seen
from shortcutgen.language.tables import HOLE
from shortcutgen.plan.model import Plan, Reading
from shortcutgen.program.claims import figure
from shortcutgen.program.keys import Why
from shortcutgen.spec.model import Project

# Keys of result.toml. Wherever one of these sentences stands, the story must bear it out.
_WATCHED = (
    *(f"top.{key}" for key in ("apart", "again", "alike", "measured", "estimated", "saw", "follow_up", "maker")),
    *(f"top.{key}" for key in ("compared", "found_none", "own_answer", "unread", "unchecked", "argued", "repeat")),
    *(f"top.{text}.{key}" for text in ("their_text", "your_text") for key in ("checked", "faulty")),
    "top.their_text.clean",
    *(f"top.called_in.{key}" for key in ("fresh", "too", "again")),
    *(f"top.{key}" for key in ("lone", "none", "missing", "undone", "stopped", "cut", "uncoded")),
    *(f"document.{key}" for key in ("sent", "unsent")),
    *(f"details.{key}" for key in ("apart", "pasted", "uncoded", "attached", "spent")),
)
_CHANGING = re.compile(r"\[DONE \w+\]|\b[0-9a-f]{8}\b|\d{4}-\d\d-\d\d")


class ClaimChecker:
    def __init__(self, project: Project, plan: Plan) -> None:
        self.project, self.plan, self.language = project, plan, project.language
        self._say = cache(lambda key, **holes: self.language.say(f"result.{key}", **holes))
        self._separators = self.language.list_separators
        self._watched = re.compile(seen("|".join(self._patterns())))

    def breaches(self, story: Story, lines: Iterable[str]) -> Iterator[str]:
        """`lines` hold all that the program says, and may hold more."""
        text = seen("\n".join(lines))
        due = list(map(seen, self._due(story)))
        yield from (f"the result does not say {claim!r}" for claim in due if claim not in text)
        true = "\n".join([*due, *map(seen, self._allowed(story))])
        for said in dict.fromkeys(found[0] for found in self._watched.finditer(text)):
            if said not in true:
                yield f"the result says {said!r}, which is not so"

    def _patterns(self) -> Iterator[str]:
        name = "|".join(re.escape(provider.name) for provider in self.plan.council)
        between = "|".join(map(re.escape, self._separators))
        labels = "|".join(re.escape(slot.label) for slot in self.plan.slots)
        holes = {"name": f"(?:{name})", "names": f"(?:{name})(?:(?:{between})(?:{name}))*", "step": f"(?:{labels})"}
        forms = {self.language.wording(f"result.{key}", count) for key in _WATCHED for count in range(7)}
        for wording in sorted(forms, key=len, reverse=True):
            pieces = enumerate(HOLE.split(wording))
            yield "".join(holes.get(piece, ".+?") if index % 2 else re.escape(piece) for index, piece in pieces)

    def _due(self, story: Story) -> Iterator[str]:
        attempt, say = story.attempt, self._say
        if attempt.is_council:
            yield from self._council(attempt, follow_up=story.trial.opening == "follow-up")
        elif attempt.answers:
            yield say("top.lone", name=attempt.answers[0].provider.name)
        elif any(loss.why not in (Why.SKIPPED, Why.STOPPED) for loss in attempt.losses.values()):
            yield say("top.none")
        if any(f" {self.language.say('frame.document')}]\n" in message.prompt for message in attempt.messages):
            yield from self._document(attempt)
        for message, why in attempt.losses.values():
            yield say("top.missing", name=message.provider.name, step=message.slot.label, why=say(f"excuse.{why}"))
        if attempt.stopped:
            yield say("top.stopped")
        for answer in attempt.answers:
            if answer.mishap in ("uncoded", "notice"):
                yield say("details.uncoded", name=answer.provider.name)
        yield say("details.spent", number=len(attempt.messages))

    def _document(self, attempt: Attempt) -> Iterator[str]:
        sent = [message for message in attempt.messages if texts.DOCUMENT in texts.NUMBER.sub("", message.prompt)]
        if all(step.question for step in self.plan.mode.steps):
            yield self._say("document.sent", names=self._names(sent))
            return
        for provider in dict.fromkeys(message.provider.key for message in attempt.messages):
            own = [message for message in attempt.messages if message.provider.key == provider]
            yield self._say(f"document.{'sent' if provider in _providers(sent) else 'unsent'}", names=self._names(own))

    def _allowed(self, story: Story) -> Iterator[str]:
        """True, but need not be said. On some targets, for instance, every reply is pasted."""
        replies = {text for run in story.launches for text in run.pasted}
        pasted = [message for message in story.attempt.messages if message.reply.strip() and message.reply in replies]
        yield self._say("details.pasted", names=self._names(pasted))
        if story.trial.opening != "follow-up" and not _saw_an_answer(story.attempt):
            yield self._say("details.apart")

    def _council(self, attempt: Attempt, *, follow_up: bool) -> Iterator[str]:
        say, groups = self._say, self._same_prompt(attempt)
        for group in groups:
            yield say("top.again" if follow_up else "top.apart", names=self._names(group))
        if follow_up:
            yield say("top.follow_up")
        elif groups:
            if all(slot.reading is Reading.COMPARISON for slot in self.plan.slots if slot.quotes):
                yield say("details.apart")
            for count in (len(_providers(group)) for group in groups):
                known = self.project.rho is not None and count == len(self.plan.council)
                yield figure(self.project, count) if known else say("top.alike")
        elif _saw_an_answer(attempt):
            yield say("top.saw")
        for answer in attempt.answers:
            yield from self._compared(answer, attempt) if answer.slot.step.anchor else self._checked(answer, attempt)
        for answer in (answer for answer in attempt.answers if answer.slot.breaks_tie):
            again = any(other.provider is answer.provider and other.number < answer.number for other in attempt.answers)
            key = "again" if again else "too" if follow_up else "fresh"
            yield say(f"top.called_in.{key}", name=answer.provider.name)
        yield from self._roles(attempt)
        turns = [answer for answer in attempt.answers if answer.slot.continues][:2]
        if len(_providers(turns)) == 2:
            yield say("top.argued", names=self._listed([turn.provider.name for turn in turns]))
        for last in {slot.step.id: slot for slot in self.plan.slots}.values():
            if attempt.is_called_for(last) and not attempt.authors(last):
                yield say("top.undone", step=last.label)
        for maker in {answer.provider.maker.casefold() for answer in attempt.answers}:
            family = [answer for answer in attempt.answers if answer.provider.maker.casefold() == maker]
            if len(_providers(family)) > 1:
                first = next(provider for provider in self.plan.council if provider.maker.casefold() == maker)
                yield say("top.maker", names=self._names(family), maker=first.maker)

    def _same_prompt(self, attempt: Attempt) -> list[list[Message]]:
        """Answers from two or more models, to prompts that held no answer and differed only in codes and caps."""
        groups: dict[tuple[object, ...], list[Message]] = {}
        for answer in attempt.answers:
            if not texts.CLOSING.search(answer.prompt):
                prompt, words = _CHANGING.sub("", answer.prompt), answer.slot.words
                for cap in {words, min(words, answer.provider.ceiling)}:
                    prompt = prompt.replace(self.language.say("frame.length", length=self.language.length(cap)), "")
                apart = answer.slot.finders and answer.slot  # A tie-break is not compared with earlier answers.
                groups.setdefault((words, prompt, apart), []).append(answer)
        return [group for group in groups.values() if len(_providers(group)) > 1]

    def _compared(self, answer: Message, attempt: Attempt) -> Iterator[str]:
        name = answer.provider.name
        if not texts.is_tagged(Reading.COMPARISON, answer.mishap):
            yield self._say("top.unread", name=name)
        elif answer.mishap == "calm":
            yield self._say("top.found_none", name=name)
        else:
            yield self._say("top.compared", name=name)
            objected_to = next(iter(texts.pointable(answer.prompt).values()))
            if any(other.number == objected_to and other.provider is answer.provider for other in attempt.answers):
                yield self._say("top.own_answer", name=name)

    def _checked(self, answer: Message, attempt: Attempt) -> Iterator[str]:
        if not answer.slot.step.checks:
            return
        checked = [other for other in attempt.answers if other.number in texts.pointable(answer.prompt).values()]
        table = "their_text" if checked else "your_text"
        key = {"untagged": "checked", "calm": "clean" if checked else "checked"}.get(answer.mishap or "", "faulty")
        key = "unchecked" if answer.mishap == "notice" else f"{table}.{key}"
        yield self._say(f"top.{key}", name=answer.provider.name, names=self._names(checked))

    def _roles(self, attempt: Attempt) -> Iterator[str]:
        for provider in self.plan.council:
            slots = [slot for slot in self.plan.slots if provider.key in attempt.authors(slot) and not slot.continues]
            if slots:
                roles = self._listed([slot.persona or slot.label for slot in slots])
                yield self._say("top.roles", name=provider.name, roles=roles)

    def _names(self, messages: Iterable[Message]) -> str:
        keys = _providers(messages)
        return self._listed([provider.name for provider in self.plan.council if provider.key in keys])

    def _listed(self, items: list[str]) -> str:
        two, middle, _ = self._separators
        return two.join(filter(None, [middle.join(items[:-1]), *items[-1:]]))


def _saw_an_answer(attempt: Attempt) -> bool:
    return any(texts.CLOSING.search(answer.prompt) for answer in attempt.answers)


def _providers(messages: Iterable[Message]) -> set[str]:
    return {message.provider.key for message in messages}
