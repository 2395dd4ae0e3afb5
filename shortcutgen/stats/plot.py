"""The saturation curves, as an SVG that needs no other file."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

from shortcutgen.common.columns import count
from shortcutgen.stats.witnesses import ceiling, n_eff

WIDTH, HEIGHT = 380, 420  # Small enough for its text to be read on a phone.
LEFT, RIGHT, TOP, BOTTOM = 66, 266, 104, 366  # The right margin holds the longest label in a wide font.
OTHER_RHOS = (0.0, 0.1, 0.2, 0.5, 0.8)
LINE_HEIGHT = 16
STYLE = """
svg { --paper: #fff; --ink: #1b2130; --soft: #5d6678; --grid: #e6e9ef; --other: #a3abba; --own: #1f5fd6 }
@media (prefers-color-scheme: dark) {
  svg { --paper: #14171f; --ink: #eef1f6; --soft: #a3abba; --grid: #272c38; --other: #626b7e; --own: #7fb0ff }
}
text { font: 13px system-ui, "Segoe UI", Helvetica, Arial, sans-serif; fill: #5d6678; fill: var(--soft) }
text.title { font-size: 16px; font-weight: 700; fill: var(--ink) }
text.own { font-weight: 700; fill: var(--own) }
rect { fill: #fff; fill: var(--paper) }
path { fill: none; stroke: #a3abba; stroke: var(--other); stroke-width: 1.5; stroke-linejoin: round }
path.grid { stroke: var(--grid); stroke-width: 1 }
path.own { stroke: var(--own); stroke-width: 3 }
path.ceiling { stroke: var(--own); stroke-width: 1; stroke-dasharray: 5 5 }
circle { fill: var(--own); stroke: var(--paper); stroke-width: 2 }
"""


@dataclass(frozen=True)
class Axes:
    """The largest figure on each axis. Models start at 1 and witnesses at 0."""

    models: int
    witnesses: int

    def x(self, models: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * (models - 1) / (self.models - 1), 1)

    def y(self, witnesses: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * witnesses / self.witnesses, 1)


def saturation_svg(models: int, rho: float) -> str:
    """Witnesses against models: the curve for `rho` among others, with a dot at `models`."""
    rho = max(0.0, rho)
    widest = _ticks(max(20, models))[-1]
    axes = Axes(widest, _ticks(max(6, 1.2 * n_eff(widest, rho)))[-1])
    witnesses, limit = n_eff(models, rho), ceiling(rho)
    title = f"Agreement among {count(models, 'model')} is worth {witnesses:.2f} witnesses"
    bound = f"At ρ = {rho:g} the ceiling is {limit:,.2f}." if limit else "Independent errors have no ceiling."
    elements = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" role="img">',
        f"<title>{title}</title><style>{STYLE}</style>",
        f'<rect width="{WIDTH}" height="{HEIGHT}"/>',
        _text(8, 24, f"{count(models, 'model')}, {witnesses:.2f} witnesses", "title"),
        _text(8, 46, "The more their errors overlap, the higher is ρ."),
        _text(8, 68, bound),
        *_grid(axes),
    ]
    if limit and limit <= axes.witnesses:
        elements.append(f'<path class="ceiling" d="M{LEFT} {axes.y(limit)}H{RIGHT}"/>')
    elements += [*_curves(axes, rho), f'<circle cx="{axes.x(models)}" cy="{axes.y(witnesses)}" r="7"/>', "</svg>\n"]
    return "\n".join(elements)


def _ticks(most: float) -> range:
    """Round figures from 0 to the first that reaches `most`."""
    step = next(step for power in range(6) for digit in (1, 2, 5) if (step := digit * 10**power) * 7 >= most)
    return range(0, ceil(most / step) * step + 1, step)


def _text(x: float, y: float, words: str, kind: str = "label", anchor: str = "start") -> str:
    return f'<text class="{kind}" x="{x:g}" y="{y:g}" text-anchor="{anchor}">{words}</text>'


def _grid(axes: Axes) -> Iterator[str]:
    for tick in _ticks(axes.witnesses):
        yield f'<path class="grid" d="M{LEFT} {axes.y(tick)}H{RIGHT}"/>'
        yield _text(LEFT - 10, axes.y(tick) + 4, f"{tick}", anchor="end")
    spacing = 1 if axes.models < 1000 else 2  # Four digits do not fit under every tick.
    for tick in (1, *_ticks(axes.models)[spacing::spacing]):
        yield _text(axes.x(tick), BOTTOM + 20, f"{tick}", anchor="middle")
    yield _text((LEFT + RIGHT) / 2, BOTTOM + 44, "Models that agree", anchor="middle")
    yield f'<g transform="rotate(-90)">{_text(-(TOP + BOTTOM) / 2, 14, "Independent witnesses", anchor="middle")}</g>'


def _curves(axes: Axes, own: float) -> Iterator[str]:
    """Each curve with its label. One whose label would cover an earlier one is not drawn."""
    taken: list[tuple[float, float]] = []
    for rho in (own, *OTHER_RHOS):
        points = _points(axes, rho)
        x, y = points[-1]
        x, y = (x + 12, min(y + 4, BOTTOM - 2)) if x == RIGHT else (x - 12, y - 8)
        if any(abs(x - other_x) < 60 and abs(y - other_y) < LINE_HEIGHT for other_x, other_y in taken):
            continue
        taken.append((x, y))
        kind = "own" if rho == own else "other"
        yield f'<path class="{kind}" d="M{" ".join(f"{x:g},{y:g}" for x, y in points)}"/>'
        yield _text(x, y, f"ρ = {rho:.3g}", kind)


def _points(axes: Axes, rho: float) -> list[tuple[float, float]]:
    """The curve as far as the right edge or the top, whichever it meets first."""
    points: list[tuple[float, float]] = []
    for models in range(1, axes.models + 1):
        if n_eff(models, rho) > axes.witnesses:
            at_top = axes.witnesses * (1 - rho) / (1 - axes.witnesses * rho)
            return [*points, (axes.x(at_top), TOP)]
        if models < 100 or models % 10 == 0:
            points.append((axes.x(models), axes.y(n_eff(models, rho))))
    return points
