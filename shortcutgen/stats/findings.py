"""The report of `shortcutgen rho`: the figures, how far to trust them, and what to run next."""

import json
from collections.abc import Iterator

from shortcutgen.common.columns import aligned, count
from shortcutgen.stats.headings import model_name
from shortcutgen.stats.overlap import LEVEL, Model, Overlap, Pair
from shortcutgen.stats.table import Table
from shortcutgen.stats.witnesses import n_eff

ENOUGH = 10  # Errors, and right answers, that a model needs before its figures say much.
ENOUGH_QUESTIONS = 30
TOO_LITTLE = (
    f"No figure for rho is recommended: that takes {ENOUGH_QUESTIONS} questions, with {ENOUGH} errors and {ENOUGH} "
    "right answers from each model."
)
READING = "Read as right: 1, correct, right, yes, true. Partial counts as wrong. A blank is missing, not wrong."


def as_json(table: Table, overlap: Overlap) -> str:
    best = _most_independent(overlap)
    figures = {
        "rho": overlap.rho,
        "n_eff": overlap.witnesses,
        "interval": overlap.interval,
        "recommended": recommended(table, overlap),
        "questions": overlap.questions,
        "models": [
            {"name": model.name, "accuracy": model.accuracy, "right": model.right, "wrong": model.wrong}
            | ({"pending": model.pending, "range": model.bounds} if model.pending else {})
            for model in overlap.models
        ],
        "pairs": [
            {"models": pair.models, "phi": pair.phi, "questions": pair.questions, "both_wrong": pair.both_wrong}
            for pair in overlap.pairs
        ],
        "most_independent": best.models if best else None,
        "left_out": [{"what": what, "why": why} for what, why in table.left_out],
    }
    return json.dumps(figures, indent=2, allow_nan=False)


def as_text(table: Table, overlap: Overlap) -> str:
    sections = [
        [
            f"{count(overlap.questions, 'question')}, {count(len(overlap.models), 'model')}.",
            READING,
            *table.notes,
            *(f"Left out: {what} ({why})." for what, why in table.left_out),
        ],
        aligned(
            [("Model", "Accuracy", "Right", "Wrong", "Missing"), *(_model_row(m, overlap) for m in overlap.models)]
        ),
    ]
    if overlap.pending:
        sections.append(list(warnings(overlap)))
    else:
        sections += [_pairs(overlap), estimate(overlap), list(warnings(overlap)), _next_step(table, overlap)]
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def recommended(table: Table, overlap: Overlap) -> float | None:
    """The rho for shortcutgen.yaml. There is none from a table that may have been misread, or from too little data."""
    if overlap.rho is None or table.ambiguity or not _has_enough(overlap):
        return None
    return round(max(overlap.rho, 0.0), 2)


def _has_enough(overlap: Overlap) -> bool:
    return all(pair.scarcest >= ENOUGH and pair.questions >= ENOUGH_QUESTIONS for pair in overlap.pairs)


def _most_independent(overlap: Overlap) -> Pair | None:
    return min((pair for pair in overlap.pairs if pair.phi is not None), key=_by_phi, default=None)


def warnings(overlap: Overlap) -> Iterator[str]:
    if overlap.pending:
        yield f"No rho until the models' own answers are all graded. Those still marked ?: {overlap.pending:,}."
        return
    scarce = {model.name: problem for model in overlap.models if (problem := _scarcity(model))}
    for name, problem in scarce.items():
        yield f"Warning: {name} {problem}."
    for pair in overlap.pairs:
        shared = f"Warning: {_named(pair)} share {count(pair.questions, 'graded question')}"
        if pair.phi is None and not any(m.name in pair.models and not _varies(m) for m in overlap.models):
            yield f"{shared}, too few to compare their errors, so this pair is left out of rho."
        elif pair.scarcest < ENOUGH and not scarce.keys() & pair.models:
            yield f"{shared}, with too few errors or right answers to tell their overlap well."
    if overlap.rho is not None and round(overlap.rho, 2) < 0:
        yield "Warning: rho came out negative. It counts as 0, since there are never more witnesses than models."


def _varies(model: Model) -> bool:
    return bool(model.right and model.wrong)


def _scarcity(model: Model) -> str:
    if model.accuracy is None:
        return "has no grades"
    if not _varies(model):
        return f"{'never errs' if model.right else 'is never right'} here, so its overlap with others is undefined"
    if model.wrong < ENOUGH:
        return f"has only {count(model.wrong, 'error')}, too few to tell. Add harder questions until it has {ENOUGH}"
    if model.right < ENOUGH:
        return f"has only {count(model.right, 'right answer')}, too few to tell. Add easier questions"
    return ""


def _figure(value: float | None) -> str:
    return "undefined" if value is None else f"{value:z.2f}"


def _named(pair: Pair) -> str:
    return " and ".join(pair.models)


def _by_phi(pair: Pair) -> float:
    return float("inf") if pair.phi is None else round(pair.phi, 12)


def _model_row(model: Model, overlap: Overlap) -> tuple[str, ...]:
    accuracy = " to ".join(dict.fromkeys(f"{bound:.1%}" for bound in model.bounds or ())) or "undefined"
    missing = max(0, overlap.questions - model.right - model.wrong - model.pending)
    return model.name, accuracy, f"{model.right:,}", f"{model.wrong:,}", f"{missing:,}"


def _pairs(overlap: Overlap) -> list[str]:
    ranked = sorted(overlap.pairs, key=_by_phi)
    rows = [(_named(pair), _figure(pair.phi), f"{pair.both_wrong:,}", f"{pair.questions:,}") for pair in ranked]
    lines = aligned([("Pair", "phi", "Both wrong", "Questions"), *rows])
    if len(ranked) > 1 and (best := _most_independent(overlap)):
        ties = sum(_by_phi(pair) == _by_phi(best) for pair in ranked) - 1
        tied = f", level with {count(ties, 'other pair')}" if ties else ""
        lines.append(f"Most independent pair: {_named(best)} (phi {_figure(best.phi)}{tied}).")
    return lines


def estimate(overlap: Overlap) -> list[str]:
    if overlap.rho is None or overlap.interval is None:
        return ["rho and N_eff are undefined: each model must be seen both right and wrong beside another."]
    models, (low, high) = len(overlap.models), overlap.interval
    return [
        f"rho   = {_figure(overlap.rho)} ({LEVEL:.0%} interval {_figure(low)} to {_figure(high)})",
        f"N_eff = {n_eff(models, overlap.rho):.2f} ({n_eff(models, high):.2f} to {n_eff(models, low):.2f}): "
        f"the independent witnesses that these {models} models count for when they agree",
    ]


def _next_step(table: Table, overlap: Overlap) -> list[str]:
    if (rho := recommended(table, overlap)) is None:
        others = [model.name for model in overlap.models if not _scarcity(model)]
        more = f"{TOO_LITTLE}\nGrade more questions and measure again."
        if 2 <= len(others) < len(overlap.models):
            more += f" To measure the others now, choose them with --models: {', '.join(others)}."
        return [
            f"No figure is recommended: {table.ambiguity}." if table.ambiguity else more,
            "Until then leave rho unset, and a result gives no figure.",
        ]
    return [
        *advice(rho, [model_name(model.name) for model in overlap.models]),
        f"Or, for a figure that is not called measured, add this to the command that builds it: --rho {_figure(rho)}",
    ]


def advice(rho: float, models: list[str]) -> list[str]:
    return [
        "For results to give this figure as measured, put these lines in shortcutgen.yaml, naming each model as "
        "`providers` does:",
        f"rho: {_figure(rho)}",
        f"rho_models: {json.dumps(models, ensure_ascii=False)}",
    ]
