"""What both probes say to the person who holds the phone."""

from collections.abc import Mapping, Sequence

from shortcutgen.ir.nodes import Block, Choose, Expr, If, Input, Set, Stop, Var, filled, join
from shortcutgen.language.wording import Language
from shortcutgen.selftest.calls import LONG, MESSAGES_EACH
from shortcutgen.selftest.checks import LONGEST, is_longest
from shortcutgen.selftest.journal import HAS_FAULT, outcome, unless_empty, verdict
from shortcutgen.selftest.remedies import REPORT
from shortcutgen.spec.model import Provider

SCREEN, TYPED = Var("screen"), Var("typed")


class ProbeDialogs:
    def __init__(self, language: Language) -> None:
        self.language = language

    def say(self, key: str, **holes: object) -> str:
        return self.language.say(f"selftest.{key}", **holes)

    def menu(self, key: str, options: Mapping[str, Block], **holes: object) -> Choose:
        """`key` is a table of the wording, with the `prompt` and a title for each option."""
        titled = tuple((self.say(f"{key}.{option}"), block) for option, block in options.items())
        return Choose(self.say(f"{key}.prompt", **holes), titled)

    def question(self, key: str, *outcomes: str, **holes: object) -> Block:
        """A step whose outcome only the person can tell."""
        return (self.menu(key, {word: (outcome(word),) for word in outcomes}, **holes),)

    def consent(self, council: Sequence[Provider], restart: Block, further_messages: int = 0) -> Choose:
        """It comes before anything is sent, read or overwritten."""
        options: dict[str, Block] = {"go": (), "restart": restart, "leave": (Stop(self.say("left")),)}
        names = ", ".join(provider.name for provider in council)
        return self.menu("consent", options, count=MESSAGES_EACH * len(council) + further_messages, names=names)

    @property
    def blank_box(self) -> Block:
        return Input(TYPED, self.say("blank")), verdict(filled(TYPED), then="failed", otherwise="ok")

    @property
    def full_box(self) -> Block:
        """A text to check goes through the question box, which must not cut it."""
        box = Input(TYPED, self.say("full_box"), default=LONGEST)
        return box, unless_empty(TYPED, verdict(is_longest(TYPED), "cut"))

    @property
    def long_text(self) -> str:
        return f"{self.say('long.first')}\n{LONG}\n{self.say('long.last')}"

    def report(self, trials: Expr) -> Block:
        """Sets SCREEN from REPORT, which is what the clipboard gets."""
        return (
            If(HAS_FAULT, (Set(SCREEN, self.say("report.faults")),), (Set(SCREEN, self.say("report.sound")),)),
            Set(SCREEN, join(SCREEN, f" {self.say('report.send')}\n\n", REPORT, "\n\n", trials)),
        )
