"""The offers, the log and a call in words, for a maintainer who follows a run."""

import re
from collections.abc import Iterator

from shortcutgen.plan.model import PERSON
from shortcutgen.program.keys import SO_IT_IS
from shortcutgen.program.records import KEY, VALUE
from shortcutgen.program.signs import MARK, OFFER

# For each operator in an offer's terms: the words before its keys, and those between them.
_TERMS = {
    "+": ("if", ", "),
    "-": ("unless", " or "),
    "|": ("if", " or "),
    "<": ("if two providers answered among slots", ", "),
}


def call_line(call: str) -> str:
    if not call:
        return "none is left"
    slot, provider, _, words = call.split()
    if provider == PERSON.key:
        return f"slot {slot} to the person"
    return f"slot {slot} to {provider}, {words if int(words) else 'any number of'} words"


def offer_lines(offers: str) -> Iterator[str]:
    for call, terms in re.findall(f"{OFFER}([^;]*); (.*)", offers):
        conditions = []
        for operator, (phrase, between) in _TERMS.items():
            if keys := [term[1:] for term in terms.split() if term[0] == operator]:
                conditions.append(f"{phrase} {between.join(keys)}")
        yield "; ".join([call_line(call), *conditions])


def log_lines(log: str) -> list[str]:
    """A record that only says "so it is" is shown as its key."""
    records = re.findall(f"{MARK}({KEY}): ({VALUE})", log)
    return [key if value == SO_IT_IS else f"{key}: {value}" for key, value in records]
