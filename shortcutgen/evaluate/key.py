"""Grading a reply against a short key. Only what is clear gets a grade.

A reply is clear when it states one thing and no more: "Lima", "The answer is Lima", "The capital of Peru is Lima".
"Not Lima" and "Lima or Cusco" hold the key too, which is why finding it in a reply proves nothing.
"""

import re
import unicodedata
from decimal import Decimal
from itertools import permutations

from shortcutgen.stats import words
from shortcutgen.stats.words import Mark

Terms = tuple[str, ...]

LONGEST = 400  # Characters in a reply that could still be one statement.
ARTICLES = words.of("the a an el la los las un una")
LINKS = words.of("is are equals = : has have in es son tiene en")  # What an answer may follow.
PAST = words.of("was were had era fue")  # "It was Lima" answers only a question about the past.
FILLERS = ARTICLES | LINKS | words.of("answer final correct it that there of called respuesta correcta de del hay")
HEDGES = words.of("""
    not no never neither nor none cannot can't don't isn't unknown unsure unclear maybe perhaps probably possibly or
    sorry depends about approximately except i ni nunca o quizas quizás se sé
    error limit limited quota exceeded overloaded unavailable unauthorized forbidden denied invalid expired failed
    timeout timed busy retry again login logged refused required
""")
OR = words.of("or o")
ASKS_FOR = words.of("who many quién cuántos cuántas")  # An answer may take the place of one of these.
YES, NO = words.of("yes true si sí verdadero"), words.of("no false falso")
SPELT = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty"""
DIGITS = {word: str(number) for number, word in enumerate(SPELT.split())}
NUMBER = re.compile(r"-?(?:[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d*|0)(?:\.\d+)?")
TERM = re.compile(r"(?<![\w)])-?\.?\d+(?:[.,]\d+)*(?!\w)|\w+(?:'\w+|(?<=s)')?|[^\w\s.,!¡\"'“”‘’«»`。]")


def grade(reply: str, key: str, question: str) -> Mark | None:
    """Right, wrong, or None where a person has to decide. A key may give several right answers, as `a | b`."""
    keys = [terms for each in re.split(r"\s\|\s", key) if (terms := _terms(each))]
    if not keys or not reply.strip():
        return None
    if any(_is(_terms(reply), each) for each in keys):
        return Mark.RIGHT
    asked = _terms(question)
    claim = _claim(reply, asked, keys) if len(reply) <= LONGEST else ()
    if not claim:
        return None
    marks = [_compare(claim, each, asked) for each in keys]
    return Mark.RIGHT if Mark.RIGHT in marks else None if None in marks else Mark.WRONG


def _terms(text: str) -> Terms:
    """Words, numbers and symbols. Symbols count, since C is not C++ and 5 is not -5; emphasis and stops do not."""
    text = re.sub(r"(?<!\w)\*+(?=\S)|(?<=\S)\*+(?!\w)", "", text.replace("−", "-"))
    text = re.sub(r"(?i)\b(it|that)'s\b", r"\1 is", text.replace("’", "'"))
    text = re.sub(r"(?<=\d)!", " factorial", re.sub(r"(?<=\d)(?=[⁰¹²³⁴-⁹])", "^", text))
    return tuple(DIGITS.get(term, term) for term in TERM.findall(unicodedata.normalize("NFKC", text).casefold()))


def _without_article(terms: Terms) -> Terms:
    return terms[1:] if len(terms) > 1 and terms[0] in ARTICLES and terms[1].isalpha() else terms


def _is(claim: Terms, key: Terms) -> bool:
    """A reply may add an article, but not change or drop the key's: the question may be about that."""
    return key in (claim, _without_article(claim))


def _holds(terms: Terms, wanted: Terms) -> bool:
    return f" {' '.join(wanted)} " in f" {' '.join(terms)} "


def _claim(reply: str, question: Terms, keys: list[Terms]) -> Terms:
    """What the reply states, less the words that it only repeats from the question. Nothing, if that is unclear."""
    terms = _terms(reply)
    # Where the question offers the key as a choice, or turns on a "not", the repeated words carry the meaning.
    is_hedged = HEDGES.intersection(question) - {"o", "i", "se"}
    offers_key = any(set(key) & (set(question) - FILLERS) for key in keys)
    repeated = {*question, *(f"{term}'s" for term in question)} - HEDGES - {"?"}
    echo = FILLERS if is_hedged or offers_key else FILLERS | repeated
    links = LINKS | (PAST if (PAST | {"did"}).intersection(question) else frozenset())
    new = [place for place, term in enumerate(terms) if term not in echo and term not in links]
    if not new:
        return terms[-1:] if len(terms) == 1 or (len(terms) > 1 and terms[-2] in links) else ()
    start = new[0] - (new[0] > 0 and terms[new[0] - 1] in ARTICLES and terms[new[0]].isalpha())
    before, claim, after = terms[:start], terms[start : new[-1] + 1], terms[new[-1] + 1 :]
    if re.search(r"\w{3}[.!?]\s+\S|\n\s*\S", reply.strip()) or (before and before[-1] not in links):
        return ()
    if not after or (after[1:] and after[0] in links - {"in", "en"} and all(map(str.isalpha, after))):
        return claim
    # A word that follows may be part of the answer, as in "Kansas City" and "2 million", so it never makes one wrong.
    return claim if claim in keys and any(_holds(question, (word, *after)) for word in ASKS_FOR) else ()


def _compare(claim: Terms, key: Terms, question: Terms) -> Mark | None:
    if _is(claim, key):
        return Mark.RIGHT
    claim, key = _without_article(claim), _without_article(key)
    said, wanted = " ".join(claim), " ".join(key)
    if {said, wanted} <= YES | NO:
        return Mark.RIGHT if (said in YES) == (wanted in YES) else Mark.WRONG
    if NUMBER.fullmatch(said) and NUMBER.fullmatch(wanted):
        return _compare_numbers(said, wanted)
    if said == wanted or wanted in YES | NO or HEDGES.intersection(claim) or not all(map(str.isalpha, claim + key)):
        return None
    if _alphabet(said) and _alphabet(said) == _alphabet(wanted):  # The letters of two choices, such as A and B.
        return Mark.WRONG
    # Another name may be the same thing, as Bombay is Mumbai, unless the question offers the two as alternatives.
    asked = tuple(term for term in question if term not in ARTICLES)
    rivals = any(_holds(asked, (one, word, other)) for one, other in permutations((said, wanted)) for word in OR)
    return Mark.WRONG if rivals else None


def _alphabet(text: str) -> str:
    """Such as LATIN, for a single letter that has a capital. Nothing for 是 or 네, which are whole words."""
    return unicodedata.name(text).split()[0] if len(text) == 1 and text.islower() else ""


def _compare_numbers(said: str, wanted: str) -> Mark | None:
    first, second = (Decimal(text.replace(",", "")) for text in (said, wanted))
    if first == second:
        return Mark.RIGHT
    coarser = min(len(text.partition(".")[2]) for text in (said, wanted))
    rounded = "." in said + wanted and abs(first - second) < Decimal(10) ** -coarser
    separators_alone = re.sub(r"[.,]", "", said) == re.sub(r"[.,]", "", wanted)  # 1.500 is 1,500 in half the world.
    return None if rounded or separators_alone else Mark.WRONG
