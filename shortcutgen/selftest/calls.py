"""The two messages that each app gets: a sum with a code word, then a long one that asks for the word."""

from shortcutgen.ir.nodes import Block, Expr, If, Matches, Now, OneOf, Replace, Set, Var, filled, join
from shortcutgen.ir.patterns import any_case, either
from shortcutgen.language.wording import Language
from shortcutgen.program.prompts import end_marker
from shortcutgen.program.replies import CODE_LENGTH, CODED, code_mark
from shortcutgen.program.variables import REPLY, SEAL
from shortcutgen.program.wording import phrase
from shortcutgen.selftest.checks import PERCENT
from shortcutgen.selftest.journal import outcome, settle, skip, stands, unless_empty, verdict
from shortcutgen.spec.model import Provider

MESSAGES_EACH = 2
MOST_MESSAGES_EACH = MESSAGES_EACH + 1  # An iPhone also times a merge.
PROMPT, SUM = Var("prompt"), Var("sum")
CODE_WORDS = ("VORBLIK", "QUENDAX", "ZIMTROV", "PLAXUNE", "DROVKIM", "SNURVEL")  # Not to be guessed.

_SUMS = tuple(f"{a} + {b} = {a + b}" for a, b in ((437, 258), (164, 579), (386, 447), (275, 189), (648, 273)))
_PROOF_NUMBER = "4821"
_PROOF = f"%DATE 50%off {_PROOF_NUMBER}"  # No backslash: apps drop it when they draw Markdown.
_SEAL = "5e1f7e57"
_END = end_marker(_SEAL)  # By this `is_prompt` knows a prompt that is pasted back.


def filler(lines: int) -> str:
    return "\n".join(f"{number:03} abcdefghij klmnopqrst uvwxyz" for number in range(1, lines + 1))


LONG = filler(305)  # 10,000 characters, like a merger's prompt or a result.
_NEARLY_A_LINK = filler(24)


def sum_step(provider: Provider) -> str:
    return f"sum.{provider.key}"


def memory_step(provider: Provider) -> str:
    return f"memory.{provider.key}"


def code_step(provider: Provider) -> str:
    """It is listed as skipped, and settled by `judge_code` once the sum has an answer."""
    return f"code.{provider.key}"


def ask_sum(language: Language) -> Block:
    """Sets PROMPT, and SUM for `JUDGE_SUM`."""
    request = phrase(language, "selftest.prompt.sum", word=OneOf(CODE_WORDS), sum=Replace(SUM, " =.*"))
    return Set(SUM, OneOf(_SUMS)), _prompt(language, f"{PERCENT}\n{_NEARLY_A_LINK}", request)


def ask_memory(language: Language, padding: Expr = LONG) -> Block:
    """Sets PROMPT."""
    return (_prompt(language, padding, language.say("selftest.prompt.memory", line=_PROOF)),)


def _prompt(language: Language, padding: Expr, request: Expr) -> Set:
    """The request comes last, so that a right answer shows that the whole prompt arrived."""
    start = phrase(language, "frame.start", date=Now("yyyy-MM-dd"), end=_END)
    code = language.say("frame.code", code=code_mark(_SEAL[:CODE_LENGTH]))
    lead = language.say("selftest.prompt.lead")
    return Set(PROMPT, join(start, f"\n{code}\n{lead}\n\n", padding, "\n\n", request, f"\n\n{_END}"))


JUDGE_SUM = unless_empty(REPLY, verdict(Matches(join(SUM, " ", REPLY), r"^[^=]*= (\d+) (?:.*\D)?\1(?!\d)"), "wrong"))

_JUDGE_PROOF = If(
    Matches(REPLY, _PROOF_NUMBER),
    (verdict(Matches(REPLY, _PROOF.replace("%", r"\u0025")), "altered"),),
    (outcome("cut"),),
)
JUDGE_MEMORY = unless_empty(
    REPLY, If(Matches(REPLY, either(*map(any_case, CODE_WORDS))), (outcome("remembers"),), (_JUDGE_PROOF,))
)


def judge_code(provider: Provider) -> If:
    step = code_step(provider)
    return If(
        filled(REPLY),
        (
            Set(SEAL, _SEAL),
            If(CODED, (settle(step, "ok"),), (settle(step, "missing"),)),
        ),
    )


def spare(provider: Provider, *dependent: str) -> If:
    """An app that gave no first answer may never have seen the code word, so a second message would show nothing."""
    return If(stands(sum_step(provider), "crashed", "empty"), (skip(memory_step(provider), *dependent),))
