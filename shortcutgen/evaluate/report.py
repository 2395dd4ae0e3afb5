"""The three forms of the findings: a page, a few lines for the terminal, and JSON."""

import json
from base64 import b64encode
from dataclasses import asdict
from typing import Any

from shortcutgen.common.columns import aligned, count
from shortcutgen.common.layouts import html_layouts
from shortcutgen.common.terminal import harmless
from shortcutgen.evaluate import conclusions
from shortcutgen.evaluate.figures import Alarm, Duel, Figures, Span, Tally, Verdict, span
from shortcutgen.evaluate.trial import Grader
from shortcutgen.stats import findings
from shortcutgen.stats.plot import saturation_svg
from shortcutgen.stats.rates import Share
from shortcutgen.stats.witnesses import n_eff


def as_html(figures: Figures, source: str) -> str:
    layouts = html_layouts("report", count=count, harmless=harmless)
    models, rho = len(figures.overlap.models), figures.recommended_rho
    duels = [
        *(merge.duel for merge in figures.merges),
        *(m.naive for m in figures.merges if m.naive),
        *figures.rivalries,
    ]
    widest = max((abs(end) for duel in duels for end in duel.difference or ()), default=0)
    return layouts.get_template("report.html").render(
        vars(figures),
        figures=figures,
        source=source,
        say=conclusions,
        duels=duels,
        span=span,
        n_eff=lambda rho: n_eff(models, rho),
        reach=next(reach for reach in (0.1, 0.2, 0.3, 0.5, 1.0) if reach >= widest),
        curve="" if rho is None else b64encode(saturation_svg(models, rho).encode()).decode(),
    )


def as_text(figures: Figures) -> str:
    rows = [
        (
            tally.arm.name,
            f"{tally.right:,} of {tally.answers:,}",
            conclusions.percent(tally.accuracy),
            conclusions.interval(tally.accuracy),
            f"{tally.messages:.1f}",
            "" if tally.arm.is_model else ", ".join(tally.last_word),
        )
        for tally in figures.tallies
    ]
    answer, *comparisons = conclusions.verdicts(figures)
    sections = [
        [answer, *conclusions.next_steps(figures)],
        comparisons,
        conclusions.cautions(figures),
        map(str.rstrip, aligned([("", "Right", "Accuracy", "95% interval", "Messages", "Merged by"), *rows])),
        [*([] if figures.overlap.pending else findings.estimate(figures.overlap)), conclusions.rho(figures)],
    ]
    return "\n\n".join(filter(None, map("\n".join, sections)))


def as_json(figures: Figures, calls: int) -> str:
    overlap = figures.overlap
    merges = {
        merge.arm: {
            "against_best": _duel(merge.duel),
            "against_naive": merge.naive and _duel(merge.naive),
            "against_modes": [_duel(duel) for duel in figures.rivalries if duel.arm == merge.arm],
            "lone_right_kept": _share(merge.lone_kept),
            "right_where_none_was": _share(merge.rescued),
            "dispute_and_wrong_source": _alarm(merge.wrong_source),
            "dispute_and_wrong_answer": _alarm(merge.wrong_answer),
            "made_worse": [trial.question.text for trial in merge.worse],
        }
        for merge in figures.merges
    }
    found = {
        "verdicts": list(conclusions.verdicts(figures)),
        "next": list(conclusions.next_steps(figures)),
        "cautions": list(conclusions.cautions(figures)),
        "questions": len(figures.trials),
        "calls": calls,
        "graded_by": {grader: figures.graders[grader] for grader in Grader},
        "best_model": figures.best.name,
        "arms": [_arm(tally) | merges.get(tally.arm, {}) for tally in figures.tallies],
        "rho": overlap.rho,
        "interval": overlap.interval,
        "n_eff": overlap.witnesses,
        "recommended": figures.recommended_rho,
    }
    return json.dumps(found, indent=2, allow_nan=False)


def _arm(tally: Tally) -> dict[str, Any]:
    return {"name": tally.arm.name, "kind": "model" if tally.arm.is_model else "mode"} | {
        **{name: value for name, value in asdict(tally).items() if name != "arm"},
        **_span("accuracy", tally.accuracy),
        "lacked_code": tally.lacked_code.hits,
    }


def _share(share: Share | None) -> dict[str, int] | None:
    return share and {"count": share.hits, "of": share.of}


def _span(name: str, found: Span | None) -> dict[str, Any]:
    return {name: found and found.value, "range": found and found[:2], "interval": found and found[2:]}


def _duel(duel: Duel) -> dict[str, Any]:
    counts = {"against": duel.against.name, "questions": duel.pairs, "gained": duel.gained, "lost": duel.lost}
    more = duel.more_needed if duel.verdict is Verdict.UNKNOWN else None
    return counts | _span("difference", duel.difference) | {"verdict": duel.verdict, "more_questions": more}


def _alarm(alarm: Alarm | None) -> dict[str, Any] | None:
    if alarm is None:
        return None
    return {"disputed": _share(alarm.disputed), "undisputed": _share(alarm.quiet), "predicts": alarm.predicts}
