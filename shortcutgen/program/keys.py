"""Every key that a record can have, with the types of its segments and of its value.

A key is a name and its segments, joined by dots: `GOT(slot, provider)` is `got.2.claude`. A segment may be known at
build time, stand for a group of a pattern (`Capture`), or be looked up on the phone (`stencils.fact`).
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, NamedTuple, NewType, TypeVar, TypeVarTuple

from shortcutgen.ir.patterns import DIGITS, captured, group, same
from shortcutgen.plan.model import Slot
from shortcutgen.spec.model import Provider

SlotId = NewType("SlotId", str)  # A slot's number.
ProviderId = NewType("ProviderId", str)  # A provider's key.
Letter = NewType("Letter", str)  # The A of VoxA.
Tally = NewType("Tally", str)  # A number as a row of x, since a phone may write digits in its own way.
Word = NewType("Word", str)  # Letters and digits that the program wrote.
Text = NewType("Text", str)  # Escaped text. It can be shown, but can never be a segment of a key.

Where = Slot | SlotId
Who = Provider | ProviderId

NAME = "[a-z0-9]+"
ANY_SLOT, ANY_PROVIDER = SlotId(DIGITS), ProviderId(NAME)  # In a pattern.

# The question and its document are kept like answers: to a slot 0, from two providers whose keys are digits.
NO_SLOT = SlotId("0")
ASKER, FILE = ProviderId("0"), ProviderId("1")
QUESTIONS_LETTER = Letter("A")  # Of its pieces, in a mode that checks the question or an input.
DOCUMENTS_LETTER = Letter("D")  # `pointers.SEATS` skips it, so no model is VoxD.

SO_IT_IS = Tally("x")  # The value of a record that is only a flag. A row of such values counts the records.
YES, NO = Word("t"), Word("")  # As a key's last segment. See `records.whether`.

Value = TypeVar("Value")
Segments = TypeVarTuple("Segments")


class Key(NamedTuple, Generic[Value]):
    segments: tuple[str, ...]

    def __str__(self) -> str:
        return ".".join(self.segments)

    @property
    def pattern(self) -> str:
        return r"\.".join(self.segments)


@dataclass(frozen=True)
class Keys(Generic[Value, *Segments]):
    """The keys that share a name. `Keys[Tally, Where, Who]` gives the value's type, then the segments' types."""

    name: str

    def __call__(self, *segments: *Segments) -> Key[Value]:
        return Key((self.name, *map(spelt, segments)))


def spelt(segment: object) -> str:
    if isinstance(segment, Slot):
        return str(segment.number)
    return segment.key if isinstance(segment, Provider) else str(segment)


def key_in(name: str) -> Key[Any]:
    """In a pattern: the key that an earlier group holds."""
    return Key((same(name),))


def tally_of(count: int) -> Tally:
    return Tally(SO_IT_IS * count)


class Capture(Generic[Value]):
    """A group of a pattern that holds a key's segment."""

    def __init__(self, name: str, shape: str, kind: Callable[[str], Value]) -> None:
        self.found = kind(group(name, shape))  # Where the pattern first meets it.
        self.again = kind(same(name))  # Later in the pattern.
        self.written = kind(captured(name))  # In the replacement.


SLOT = Capture("slot", DIGITS, SlotId)
WHO = Capture("who", NAME, ProviderId)
LETTER = Capture("letter", "[A-Z]", Letter)


class Why(StrEnum):
    """Why a provider takes no further part."""

    EMPTY = "empty"
    DECLINED = "declined"
    FAILED = "failed"
    SKIPPED = "skipped"
    STOPPED = "stopped"


# The log, which only the program writes.
MODE = Keys[Word]("mode")()
LATEST_CALL = Keys[Word]("call")()  # As in the variable CALL.
WORD_CAP = Keys[Word]("words")()  # Of the latest call.
ASKED = Keys[Tally, Who]("asked")  # One for every message spent.
CALLED = Keys[Tally, Where, Who]("called")  # This call came up, whether or not its prompt was sent.
GOT = Keys[Tally, Where, Who]("got")  # This provider answered this slot.
DONE = Keys[Tally, Where]("done")  # Someone answered this slot.
BY = Keys[ProviderId, Where]("by")  # Who answered it last.
ANSWERED = Keys[Tally, Who]("answered")  # This provider answered something.
ALIKE = Keys[Tally, Where, Who]("alike")  # It answered this slot, or a later one with the very same prompt.
EMPTY = Keys[Tally, Where, Who]("empty")  # One for every try that brought nothing.
UNCODED = Keys[Tally, Where, Who]("uncoded")  # The answer was taken although it lacked its code.
EVER_UNCODED = Keys[Tally, Who]("everuncoded")
PASTED = Keys[Tally, Who]("pasted")  # The person brought one of its answers by hand.
OUT = Keys[SlotId, Who]("out")  # It takes no further part. With WHY, it failed at this slot.
WHY = Keys[Word, Who]("why")
LOST = Keys[Tally, Word]("lost")  # Someone takes no further part for this reason.
STOP = Keys[Tally]("stop")()  # No further call is made.
DROPPED = Keys[Tally, Where]("dropped")  # Someone dropped out at this slot.
CHOSE = Keys[Tally, Word, Word]("chose")  # By the positions of an input in its mode, and of the choice in its list.
HELD = Keys[Tally, Who]("held")  # It is held back for a tie-break.
HOLDING = Keys[Tally]("holding")()  # Someone is held back.
SEAT = Keys[ProviderId, Letter]("seat")  # Who is VoxA.
VOX = Keys[Letter, Who]("vox")  # The other way round.
SAYS = Keys[Text, Letter]("says")  # What stands before a quotation from this seat in a prompt, if labels are shown.
FOUND = Keys[Tally, Word, Where]("found")  # A reply to this slot holds an item with this tag.
FOUND_BY = Keys[Tally, Word, Where, Who]("found")  # This provider's reply does.
NAMES = Keys[Tally, Word, Where, Who]("names")  # Such an item starts by naming, or pointing into, this one's answer.

# What users and models wrote.
TEXT = Keys[Text, Where, Who]("text")
QUESTION, DOCUMENT = TEXT(NO_SLOT, ASKER), TEXT(NO_SLOT, FILE)
CUT = Keys[Text, Where, Who]("cut")  # A text that is pointed at, with its numbered cuts.
ITEMS = Keys[Text, Where, Who]("items")  # A tagged reply as parts, with its quotations.
RETOLD = Keys[Text, Where, Who]("retold")  # The same as plain text, for a later prompt.
REASON = Keys[Text, Who]("reason")  # What followed [NO ANSWER].
# A call had this code. Unless it was answered, the value is its slot and provider.
SPENT_CODE = Keys[str, Word]("code")
MODEL = Keys[Text, Where, Who]("model")  # The model that an endpoint says wrote this answer.
INPUT = Keys[Text, Word]("input")  # By the input's position in its mode.
TOLD = Keys[Text, Where]("told")  # What the person typed at a pause.
ATTACHED = Keys[Tally]("attached")()  # The person attaches a file to each call by hand.
THREAD = Keys[Text]("thread")()  # In a follow-up: the earlier questions.
FIRST_QUESTION = Keys[Text]("first")()  # In a follow-up: the first of those.
EARLIER = Keys[Text]("earlier")()  # In a follow-up: the last run's answers, the latest first.
ANSWERS_CUT = Keys[Tally]("answerscut")()  # One of those answers was too long to be carried whole.
QUESTIONS_CUT = Keys[Tally]("questionscut")()  # THREAD lacks some of the questions between its first and last.
RECOGNISED = Keys[Tally, Who]("recognised")  # The words of the FILE or the ASKER were read from a picture.

# What a mode's constants say of its slots.
LABEL = Keys[Text, Where]("label")
BLIND = Keys[Tally, Where]("blind")  # Its prompt quotes no answer.
AWAITS = Keys[Tally, Where]("awaits")  # It is blind, but waits for a pause or a dispute.
SEES_QUESTION = Keys[Tally, Where]("sees")
LABELLED = Keys[Tally, Where]("labelled")  # Its prompt may hold Vox labels.
NUMBERED = Keys[Tally, Where]("numbered")  # A later slot points at its answers.
SUBJECT = Keys[SlotId, Where]("subject")  # The slot whose answers it points at.
SUMMARISED = Keys[Tally, Where]("summarised")  # Its prompt asks for an [ANSWER] at the end.
TAG = Keys[Word, Where, Word]("tag")  # It may use this tag, which makes an item of that name.
LENGTH = Keys[Text, Word]("length")  # A word cap, as the language says it.

# The build's constants.
PROVIDER_NAME = Keys[Text, Who]("name")
SPELLING = Keys[Letter, Word]("letter")  # The letter that a model means by this character.
MENTION = Keys[Text, Who]("mention")  # Its name, as it takes a label's place in a model's text.
OBJECTS = Keys[Text, Who]("objects")  # What opens this provider's note on a piece.
HEADING = Keys[Text, Word]("heading")  # A tag, in plain words.
EXCUSE = Keys[Text, Word]("excuse")  # A `Why`, in plain words.
NONE, ONE, MANY = (Keys[Tally, Tally](name) for name in ("none", "one", "many"))  # Exist for tallies of 0, 1, 2+.
EXACTLY = Keys[Tally, Tally, Tally]("exactly")  # Exists if the two tallies are equal.

# Made for one prompt.
FENCE = Keys[Word]("fence")()
CODE = Keys[Word]("code")()
TODAY = Keys[Word]("today")()

# Made for the result.
NOW = Keys[Text]("now")()
SPENT = Keys[Text]("spent")()  # The number of messages.
START = Keys[Text, Where, Who]("start")  # The beginning of a text, if it is long.
ANSWER_START = Keys[Text, Where, Who]("short")  # Likewise of the [ANSWER] in a reply.
LONG = Keys[Tally, Where]("long")  # One of the slot's texts is long.
VAST = Keys[Tally, Where, Who, Word]("vast")  # Whether a long text is too long to be given notes.
REPEATS = Keys[ProviderId, Who]("repeats")  # The provider whose earlier answer one of this one's repeats.
REPEATED = Keys[Tally, Tally]("repeated")  # Some answer repeats another. The segment is its UNCODED value.
CITES = Keys[Tally, Where, Who, Word]("cites")  # Whether the answer cites the document.
MISCITES = Keys[Tally, Where, Who, Word]("miscites")  # Whether it cites a number that the document lacks.

# In the stored state.
LOG_STARTS = Keys[Tally]("log")()  # Divides the texts from the log.
SEAL = Keys[Word]("seal")()
FINISHED = Keys[Tally]("finished")()  # The state is a finished run's memory, for a follow-up.
