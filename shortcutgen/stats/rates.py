"""Shares and their differences, with 95% intervals and exact tests that hold for small counts."""

from math import ceil, comb, sqrt
from statistics import NormalDist
from typing import NamedTuple

from shortcutgen.stats.overlap import LEVEL

Z = NormalDist().inv_cdf((1 + LEVEL) / 2)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


class Share(NamedTuple):
    hits: int
    of: int

    @property
    def estimate(self) -> Estimate | None:
        """With Wilson's interval."""
        if not self.of:
            return None
        value, weight = self.hits / self.of, self.of + Z**2
        middle, half = (self.hits + Z**2 / 2) / weight, Z * sqrt(self.hits * (1 - value) + Z**2 / 4) / weight
        return Estimate(value, max(0.0, min(value, middle - half)), min(1.0, max(value, middle + half)))


def paired_difference(gained: int, lost: int, pairs: int) -> Estimate | None:
    """With Bonett and Price's interval, which adds one imaginary pair to each side."""
    if not pairs:
        return None
    up, down = (gained + 1) / (pairs + 2), (lost + 1) / (pairs + 2)
    half = Z * sqrt((up + down - (up - down) ** 2) / (pairs + 2))
    return Estimate((gained - lost) / pairs, max(-1.0, up - down - half), min(1.0, up - down + half))


def sign_test(gained: int, lost: int) -> float:
    """The chance of a lead this large for `gained` if neither side is better, doubled to count both ways."""
    pairs, ways, tail = gained + lost, 1, 0
    for losses in range(lost + 1):
        tail += ways
        ways = ways * (pairs - losses) // (losses + 1)
    return min(1.0, 2 * tail / (1 << pairs))


def pairs_needed(gained: int, lost: int, pairs: int, chance: float) -> int:
    """How many pairs bring `sign_test` under `chance` four times in five, if the two rates stay as they are."""
    lead, differing = abs(gained - lost) / pairs, (gained + lost) / pairs
    significant, likely = (NormalDist().inv_cdf(share) for share in (1 - chance / 2, 0.8))
    normal = ((significant * sqrt(differing) + likely * sqrt(differing - lead**2)) / lead) ** 2
    return ceil(normal + 1 / lead)  # An exact test needs a little more than the normal curve says.


def fisher_test(higher: Share, lower: Share) -> float:
    """The chance that `higher` leads by this much if both have one rate, doubled to count both ways."""
    hits = higher.hits + lower.hits
    tail = sum(
        comb(higher.of, own) * comb(lower.of, hits - own) for own in range(higher.hits, min(hits, higher.of) + 1)
    )
    return min(1.0, 2 * tail / comb(higher.of + lower.of, hits))
