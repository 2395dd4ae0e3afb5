"""What came of each question in each arm."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from shortcutgen.evaluate.questions import Question
from shortcutgen.stats.headings import MODE
from shortcutgen.stats.words import Mark


class Arm(NamedTuple):
    """A way to get one answer: from a model alone, or from a mode."""

    name: str
    is_model: bool

    @property
    def heading(self) -> str:
        """Its name in a table that `rho` reads."""
        return self.name if self.is_model else MODE + self.name


class Exchange(NamedTuple):
    """A call and its reply, as one arm used them."""

    model: str
    step: str
    request_key: str  # The same in all the arms that share the call.
    words_sent: int
    reply: str
    lacks_code: bool = False
    served_by: str = ""
    is_earlier: bool = False  # It answers the prompt as version 0.2 wrote it.


class Grader(StrEnum):
    KEY = "key"
    JUDGE = "judge"
    PERSON = "you"


@dataclass
class Outcome:
    answer: str = ""  # What is graded. Blank if there was none.
    exchanges: list[Exchange] = field(default_factory=list)
    failed: bool = False  # A command failed, so the arm did not run to its end.
    doubtful: bool = False  # It rests on a reply that lacked its code and that the person has not graded.
    unreadable: bool = False  # A merge or a check ignored the tags.
    disputed: bool | None = None  # None where nothing was compared or checked.
    mark: Mark | None = Mark.MISSING  # None while it waits for the person.
    grader: Grader | None = None

    @property
    def answer_exchange(self) -> Exchange | None:
        """The one whose reply is graded: the last, unless that could not be read."""
        return self.exchanges[-1] if self.answer and not self.unreadable else None

    @property
    def right(self) -> bool:
        return self.mark is Mark.RIGHT

    @property
    def wrong(self) -> bool:
        return self.mark is Mark.WRONG

    @property
    def graded(self) -> bool:
        return self.right or self.wrong


class QuestionTrial(NamedTuple):
    question: Question
    outcomes: dict[Arm, Outcome]
