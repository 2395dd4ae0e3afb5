"""Which columns of grades are models' grades, going by their headings.

A yes/no column may also be a model's raw answer, a second metric, a mode's result or a flag such as "Web search".
Taking one of those for a model changes rho, so such a column is left out or, where that is unsure, called ambiguous.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from enum import IntEnum
from itertools import combinations, permutations

from shortcutgen.stats import words

Terms = tuple[str, ...]

MODE = "mode: "  # How a table marks an arm that is a council's work, whatever its name.
NO_MODEL = "a mode, not a model"
INCLUDE = "--models can include it"
# What a column may say of its model.
CORRECTNESS = words.of("""
    correct right grade graded verdict pass passed status success ok acc accuracy exactmatch em
    correcto correcta acierto calificacion resultado
""")
SCORES = words.of("score scores result puntos")
MISTAKES = words.of("""
    wrong incorrect mistake mistakes hallucinated incorrecto incorrecta mal equivocado faux falsch errado неверно
""")
ERRORS = MISTAKES | words.of("error errors err fail fails failed miss missed errores fallo fallos falla")
ERRORS |= words.of("erreur erreurs fehler erro erros ошибка ошибки")
OTHER_METRICS = words.of("norm f1 bleu rouge confidence confident latency cost refused refusal cited sourced")
ANSWERS = words.of("answer answers reply response output said says raw prediction pred respuesta")
FILLERS = words.of("is was did it or got es o de")
ROLES = CORRECTNESS | SCORES | ERRORS | OTHER_METRICS | ANSWERS | FILLERS
MODES = words.of("""
    poll critique synthesis debate council merge merged ensemble combined secondopinion
    sondeo encuesta critica sintesis consejo fusion
""")
PROVIDERS = re.compile(
    r"(chatgpt|gpt|openai|o[134]|codex|claude|anthropic|opus|sonnet|haiku|gemini|gemma|grok|perplexity|deepseek|lechat"
    r"|mistral|mixtral|copilot|apple|llama|qwen|kimi|glm|phi|smollm)(\d\w*)?"
)


class Rank(IntEnum):
    """How surely a heading promises right or wrong, the surest first."""

    CORRECTNESS = 0
    SCORE = 1
    BARE = 2
    ERROR = 3  # May mean that the call failed.
    ANSWER = 4
    OTHER_METRIC = 5


def _heading_terms(heading: str) -> Terms:
    """The heading's words, less any remark on how it is coded, such as "(1 = yes)"."""
    text = re.sub(r"\([^()]*(=|\b(?:0/1|1/0|y/n|yes/no|si/no)\b)[^()]*\)", "", words.fold(heading))
    return words.terms(re.sub(r"\b(exact|second|le)[ _-](match|opinion|chat)|_(exact)_(match)", _joined, text))


def _joined(found: re.Match[str]) -> str:
    return " " + "".join(filter(None, found.groups()))


def is_mode(name: str) -> bool:
    return name.casefold().startswith(MODE.strip()) or bool(MODES.intersection(_heading_terms(name)))


def counts_errors(heading: str) -> bool:
    """Whether a yes, or a 1, under this heading means a wrong answer: "Ada wrong?", "Ada (1 = wrong)"."""
    legend = re.search(r"\b1 ?= ?(\w+)", words.fold(heading))
    if legend and legend[1] in ERRORS | CORRECTNESS:
        return legend[1] in ERRORS
    found = _heading_terms(heading)
    return bool(ERRORS.intersection(found)) and not CORRECTNESS.intersection(found)


def rank(heading: str) -> Rank:
    found = _heading_terms(heading)
    roles = {
        Rank.OTHER_METRIC: OTHER_METRICS,
        Rank.CORRECTNESS: CORRECTNESS,
        Rank.SCORE: SCORES | MISTAKES,
        Rank.ERROR: ERRORS,
        Rank.ANSWER: ANSWERS,
    }
    return next((rank for rank, role in roles.items() if role.intersection(found)), Rank.BARE)


def _model_terms(heading: str) -> Terms:
    return tuple(term for term in _heading_terms(heading) if term not in ROLES)


def model_name(heading: str) -> str:
    """The heading without what it says of its model: "Ada" for "Ada wrong?"."""
    return heading if _heading_terms(heading) == _model_terms(heading) else " ".join(_model_terms(heading)) or heading


def _names_provider(heading: str) -> bool:
    return any(map(PROVIDERS.fullmatch, _heading_terms(heading)))


def not_models(headings: Mapping[int, str]) -> dict[int, str]:
    """Of these columns of grades, those that are no model's, each with the reason."""
    reasons = {column: f"{NO_MODEL}; {INCLUDE}" for column, name in headings.items() if is_mode(name)}
    for column, name in headings.items():
        if words.is_bookkeeping(name, _heading_terms(name)):
            reasons.setdefault(column, f"not a model, by its name; {INCLUDE}")

    def remaining() -> dict[int, str]:
        return {column: name for column, name in headings.items() if column not in reasons}

    surest: dict[Terms, str] = {}
    for column, name in sorted(remaining().items(), key=lambda item: rank(item[1])):
        first = surest.setdefault(_model_terms(name), name)
        if _model_terms(name) and words.fold(first) != words.fold(name):
            answers = ANSWERS.intersection(_heading_terms(name))
            reasons[column] = f'the answers that "{first}" grades' if answers else f'a second measure beside "{first}"'

    # "Ada polite" and "Bo polite", beside "Ada" and "Bo".
    extras: dict[Terms, dict[int, str]] = defaultdict(dict)
    for (column, name), (_, other) in permutations(remaining().items(), 2):
        if extra := _beyond(_model_terms(name), _model_terms(other)):
            extras[extra][column] = f'a second measure beside "{other}"; {INCLUDE}'
    for columns in extras.values():
        reasons |= {column: why for column, why in columns.items() if len(columns) > 1 or "?" in headings[column]}

    if sum(map(_names_provider, remaining().values())) > 1:
        others = (column for column, name in remaining().items() if name and not _names_provider(name))
        reasons |= dict.fromkeys(others, f"names no provider, as other columns do; {INCLUDE}")
    return reasons


def _beyond(longer: Terms, shorter: Terms) -> Terms:
    """What `longer` adds to `shorter`, unless it is a version or a size: "Ada 2" is another model than "Ada"."""
    extra = tuple(term for term in longer if term not in shorter)
    versions = any(character.isdigit() for character in "".join(extra))
    return extra if shorter and set(shorter) < set(longer) and not versions else ()


def ambiguity(columns: Mapping[str, Iterable[str]]) -> str:
    """Why these columns, given by heading with their cells, may not all be different models' grades."""
    names = list(columns)
    for name, other in permutations(names, 2):
        if _beyond(_model_terms(name), _model_terms(other)):
            return f'"{name}" may be a second measure of "{other}"'
    for name in names:
        if rank(name) >= Rank.ANSWER:
            return f'"{name}" may not say whether an answer was right'
    providers = [name for name in names if _names_provider(name)]
    if 0 < len(providers) < len(names):
        return f'"{next(name for name in names if name not in providers)}" may not be a model'
    split = [(model[:-1], model[-1]) for model in map(_model_terms, names) if len(model) > 1]
    firsts, lasts = Counter(first for first, _ in split), Counter(last for _, last in split)
    if any(firsts[first] > 1 and lasts[last] > 1 and last.isalpha() for first, last in split):
        return "the columns may be several measures of each model"
    if not providers:
        kinds = {name: set(map(words.spelling, cells)) - {""} for name, cells in columns.items()}
        for name, other in combinations(names, 2):
            if not kinds[name] & kinds[other] or ("?" in name) != ("?" in other):
                return f'"{name}" and "{other}" are graded in different ways, so one may not be a model'
        if len(names) > 2:  # Two columns leave no choice, but a third may be any kind of flag.
            return "none of the columns names a known provider, so one of them may not be a model"
    return ""
