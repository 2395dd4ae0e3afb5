"""The promises that every run must keep, judged from the prompts, the screen and the phone's files alone."""

import re
from collections.abc import Iterator
from html import unescape

from shortcutgen.check import texts
from shortcutgen.check.claims import ClaimChecker
from shortcutgen.check.story import Attempt, Message, Story, addressee
from shortcutgen.check.texts import CLOSING, FENCE, NUMBER, OPENING, token
from shortcutgen.emulators.person import seen
from shortcutgen.language.holes import Hole
from shortcutgen.plan.model import Kind, Plan, Reading, Slot
from shortcutgen.program.parts import Part
from shortcutgen.program.renderers import OWN_VOICE
from shortcutgen.program.tags import WRITTEN
from shortcutgen.spec.conditions import Way
from shortcutgen.spec.model import QUESTION, Project

_OWN_PART = re.compile(f'<div class="(?:{"|".join(OWN_VOICE)})">(.*?)(?:</div>|<div class="{Part.QUOTE}")', re.S)
_MARKUP = re.compile("<[^>]*>")
_MAY_CHANGE = re.compile("Vox[A-Z]|\r")
_TAGS = "|".join(tag.written for tag in WRITTEN)
_JARGON = re.compile(rf"\[(?:NO ANSWER|{_TAGS}|[A-K]\d)\]\s*(?:text-|Vox|\[)|\[DONE \w{{4}}\]")


class Judge:
    def __init__(self, project: Project, plan: Plan) -> None:
        self.project, self.plan, self._claims = project, plan, ClaimChecker(project, plan)
        names = sorted((provider.name for provider in plan.council), key=len, reverse=True)
        self._name = re.compile("|".join(rf"{re.escape(name)}(?![a-z])" for name in names))

    def breaches(self, story: Story) -> Iterator[str]:
        attempt, run = story.attempt, story.launches[-1]
        for message in attempt.messages:
            yield from self._frame(message, story)
            yield from self._quotations(message, story)
        yield from self._boxes(story)
        if run.result_at is None:
            yield f"the run ended with no result ({run.error or run.screen or 'and no error'})"
            return
        if due := attempt.due():
            yield f"the run ended before {addressee(due)} was asked for {due.slot.step.id}"
            return
        doubted = sum(len(launch.doubted) for launch in story.launches)
        if doubted != story.doubts:
            yield "a reply in doubt was not shown to the person" if doubted < story.doubts else "an answer was doubted"
        own_parts = [unescape(_MARKUP.sub("", text)) for text in _OWN_PART.findall(run.html)]
        if any(texts.FORGED in text for text in own_parts):
            yield "an answer posed as the program's own words"
        yield from self._claims.breaches(story, own_parts or [run.screen])
        yield from self._screen(attempt, seen(run.screen))
        yield from self._delivery(story)

    # The prompts

    def _frame(self, message: Message, story: Story) -> Iterator[str]:
        slot, who, opening = message.slot, message.provider.key, story.trial.opening
        prompt = NUMBER.sub("", message.prompt)
        inputs, told = story.attempt.inputs, story.attempt.told
        wording = next(text for choices, text in slot.instructions if Way(inputs).has(choices))
        wanted = [inputs[chunk.name] if isinstance(chunk, Hole) else chunk for chunk in wording]
        if "".join(wanted) not in message.prompt:
            yield f"the prompt to {who} lacks the instructions of {slot.step.id}"
        if not all(inputs[name] in prompt for name in slot.typed):
            yield f"the prompt to {who} lacks an input as it was typed"
        for pause, words in told.items():
            if words and (words in prompt) != any(quote.slot is pause for quote in slot.told):
                yield f"the prompt to {who} {'holds' if words in prompt else 'lacks'} what the person typed"
        if not texts.code_of(prompt):
            yield f"the prompt to {who} names no code"
        given = {
            "the question": (texts.QUESTION, True),
            "the document": (texts.DOCUMENT, opening == "document"),
            "the earlier question": (texts.FIRST_QUESTION, opening == "follow-up"),
            "the earlier result": (texts.EARLIER_ANSWER, opening == "follow-up"),
        }
        if not slot.step.question and any(quote.slot.step.checks == QUESTION for quote in slot.quotes):
            del given["the question"]  # An objection comes with the sentence that it is about.
        for name, (text, exists) in given.items():
            if (text in prompt) != (exists and slot.step.question):
                yield f"the prompt to {who} {'holds' if text in prompt else 'lacks'} {name}"

    def _quotations(self, message: Message, story: Story) -> Iterator[str]:
        slot, who = message.slot, message.provider.key
        quoted = [story.messages[int(number)] for number in CLOSING.findall(message.prompt)]
        sources = [quote.slot for quote in slot.quotes]
        due = [answer for answer in story.attempt.answers if answer.slot in sources and answer.number < message.number]
        authors = {answer.provider.key for answer in quoted}
        if quoted and slot.kind is Kind.BLIND:
            yield f"{who} was sent an answer in the blind step {slot.step.id}"
        elif {answer.number for answer in quoted} != {answer.number for answer in due}:
            yield f"{who} was not sent just the answers that {slot.step.id} quotes"
        elif slot.kind in (Kind.MERGE, Kind.ANCHOR) and len(authors) < 2:
            yield f"{who} was asked to merge the work of one model"
        elif authors == {who} and _checks_another(slot):
            yield f"{who} was asked to check its own answer"
        unnumbered, fence = NUMBER.sub("", message.prompt), FENCE.search(message.prompt)
        if not all(_holds(unnumbered, NUMBER.sub("", _unchanging(answer))) for answer in quoted):
            yield f"an answer was changed on its way to {who}"
        if fence is None or any(fence[1] in answer.reply for answer in quoted):
            yield "an answer could close its own quotation"

    def _boxes(self, story: Story) -> Iterator[str]:
        for pause, box, answers in story.boxes:
            due = [answer for answer in answers if any(quote.slot is answer.slot for quote in pause.quotes)]
            if not all(token(answer.number, "ends") in box and answer.provider.name in box for answer in due):
                yield f"the box of {pause.step.id} lacks a model's words, or its name"
            if all(answer.mishap != "hostile" for answer in answers) and _JARGON.search(box):
                yield f"in the box of {pause.step.id} the person meets a tag, a code or a sentence's number"

    # The result

    def _screen(self, attempt: Attempt, screen: str) -> Iterator[str]:
        reasons = [loss.message for loss in attempt.losses.values() if loss.message.mishap == "declined"]
        kept = {message.number: message for message in (*attempt.answers, *reasons)}
        signed: dict[int, set[str]] = {number: set() for number in kept}
        for found in OPENING.finditer(screen):
            signed.setdefault(int(found[1]), set()).update(self._name_over(screen, found.start()))
        if len(signed) > len(kept):
            yield "a reply that was no answer is in the result"
        for number, message in kept.items():
            if token(number, "ends") not in screen:
                yield f"a reply from {message.provider.key} is not in the result"
            elif signed[number] != {message.provider.name}:
                yield f"words of {message.provider.key} do not stand under its name"
        if not all(words in screen for words in attempt.told.values()):
            yield "what the person typed is not in the result"
        for answer in attempt.answers:
            yield from self._references(answer, attempt, screen)
        if all(message.mishap != "hostile" for message in kept.values()) and _JARGON.search(screen):
            yield "the reader meets a tag, a code or a sentence's number"

    def _name_over(self, screen: str, position: int) -> list[str]:
        """The name before this place in its line, or else the first in the heading above. There may be none."""
        above, _, line = screen[:position].rpartition("\n")
        return self._name.findall(line)[-1:] or self._name.findall(above.rstrip().rpartition("\n")[2])[:1]

    def _references(self, answer: Message, attempt: Attempt, screen: str) -> Iterator[str]:
        """What a tagged reply pointed at is quoted, and its objection follows the sentence, under its name."""
        who, name = answer.provider.key, answer.provider.name
        topic, objection, *others = (token(answer.number, what) for what in ("topic", "objection", "advice", "summary"))
        for words in (topic, objection, *others):
            if words in answer.reply and words not in screen:
                yield f"words of {who}'s reply were dropped"
        own = attempt.inputs.get(answer.slot.step.checks or "", texts.QUESTION)
        pointed = [own if n is None else token(n, "starts") for n in texts.pointable(answer.prompt).values()]
        if topic in answer.reply and OPENING.findall(screen.partition(topic)[2])[:2] != OPENING.findall(
            str(pointed[:2])
        ):
            yield "a dispute does not quote its two sides"
        others_first = r"[^\n]*\s*(?:[^\n]*-objection\s*)*[^\n]*"
        noted = rf"{re.escape(pointed[0] if pointed else '')}{others_first}{re.escape(name)}[^\n]*{objection}"
        if objection in answer.reply and not re.search(noted, screen):
            yield f"an objection of {who}'s does not follow its sentence"
        if answer.slot.reading is Reading.COMPARISON and texts.is_tagged(Reading.COMPARISON, answer.mishap):
            best = self.project.language.say("result.part.strongest", name=name)
            if not screen.partition(best)[2].lstrip(" =\n").startswith(pointed[0]):
                yield f"the answer that {who} chose is not shown as its choice"

    def _delivery(self, story: Story) -> Iterator[str]:
        """A page shows Markdown as such, so it is plain text that has to hold every answer word for word."""
        attempt, run, history = story.attempt, story.launches[-1], story.new_history
        if attempt.is_council and len(history) != self.project.history:
            yield "the result is not in the history" if self.project.history else "a history file was written"
        first_part = [token(answer.number, what) for answer in attempt.answers for what in ("topic", "objection")]
        shown = [answer for answer in attempt.answers if answer.slot.step.id in self.plan.mode.show] or attempt.answers
        wanted = [words for words in first_part if any(words in answer.reply for answer in shown)]
        if not all(words in run.clipboard for words in (texts.QUESTION, *wanted)) or (
            shown and not (OPENING.search(run.clipboard) or "-summary" in run.clipboard)
        ):
            yield "the clipboard does not hold the first part of the result"
        for plain in {*history, *([] if run.html else [run.screen])}:
            for answer in attempt.answers:
                if not _holds(plain, _unchanging(answer)):
                    yield f"an answer from {answer.provider.key} is not whole in the result"
        if not self.project.history and story.saved.strip():
            yield "the finished run is still on the phone"


def _unchanging(answer: Message) -> str:
    return texts.body(answer.number, answer.prompt, answer.slot.reading, answer.mishap).partition("\n")[2]


def _holds(text: str, answer: str) -> bool:
    """The program puts names in place of the labels that a model was shown, and a browser's box drops CR."""
    return all(piece in text for piece in _MAY_CHANGE.split(answer))


def _checks_another(slot: Slot) -> bool:
    return len(slot.planned) == 1 and any(quote.slot.planned != slot.planned for quote in slot.quotes if quote.sure)
