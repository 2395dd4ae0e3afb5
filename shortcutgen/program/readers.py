"""Telling the person, in the question box, who will be sent their document."""

from typing import NamedTuple

from shortcutgen.ir.nodes import Block, Expr, If, Var, append, filled, join, matches
from shortcutgen.language.wording import Language
from shortcutgen.plan.model import Plan
from shortcutgen.program import keys
from shortcutgen.program.records import head
from shortcutgen.program.variables import DOCUMENT, LAST
from shortcutgen.program.wording import phrase

READERS = Var("readers")  # What the box says of them.


class Readers(NamedTuple):
    """Two lists of names, either of which may be empty."""

    planned: Expr
    possible: Expr  # Those who may stand in, or whose step may be left out.


def readers_of(plan: Plan, language: Language) -> Readers:
    """A document goes wherever the question does. What follows up a check is put to the whole council."""
    planned = {provider.key for slot, provider in plan.calls if slot.step.question and not slot.step.when}
    offered = {offer.provider.key for offer in plan.offers if offer.slot.step.question or plan.checks_question}

    def names(wanted: set[str]) -> str:
        found = [provider.name for provider in plan.council if provider.key in wanted]
        return language.listed(found) if found else ""

    return Readers(names(planned), names(offered - planned))


def telling(readers: Readers, language: Language, *, history: bool, replaces: bool) -> Block:
    """Sets READERS. A follow-up brings the last document along, unless a new one `replaces` it."""

    def sentences(document: str) -> Expr:
        def say(key: str, names: Expr) -> Expr:
            return phrase(language, f"phone.readers.{key}", names=names)

        if not readers.planned:
            return join("\n\n", say(f"{document}_maybe", readers.possible))
        others = join(" ", say("others", readers.possible)) if readers.possible else ""
        return join("\n\n", say(document, readers.planned), others)

    last = (If(matches(LAST, head(keys.DOCUMENT)), (append(READERS, sentences("last")),)),) if history else ()
    return (If(filled(DOCUMENT), (append(READERS, sentences("new")), *(() if replaces else last)), last),)
