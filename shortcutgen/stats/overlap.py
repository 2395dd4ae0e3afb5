"""Estimates how far models' errors overlap: rho with its interval, and phi for each pair.

Each pair is compared on the questions that both have a grade for, in the covariance and the variances alike. So a
blank is never an error, rho stays within -1 and 1, and on a full table it is the mean pairwise covariance over the
mean variance.
"""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from shortcutgen.stats.table import Table
from shortcutgen.stats.witnesses import n_eff
from shortcutgen.stats.words import Mark

Floats = NDArray[np.float64]
Marks = NDArray[np.int8]

RESAMPLES = 2000
LEVEL = 0.95
BLOCK = 512  # Distinct rows weighted at a time, which bounds the memory.


@dataclass(frozen=True)
class Model:
    name: str
    right: int
    wrong: int
    pending: int

    @property
    def bounds(self) -> tuple[float, float] | None:
        """The least and the most that its accuracy could be, once every answer is graded."""
        answers = self.right + self.wrong + self.pending
        return (self.right / answers, (self.right + self.pending) / answers) if answers else None

    @property
    def accuracy(self) -> float | None:
        return self.bounds[0] if self.bounds and not self.pending else None


@dataclass(frozen=True)
class Pair:
    models: tuple[str, str]
    questions: int
    both_wrong: int
    scarcest: int  # The fewest right or wrong answers that either model has on these questions.
    phi: float | None


@dataclass(frozen=True)
class Overlap:
    questions: int
    models: list[Model]
    pairs: list[Pair]
    rho: float | None
    interval: tuple[float, float] | None

    @property
    def pending(self) -> int:
        return sum(model.pending for model in self.models)

    @property
    def witnesses(self) -> float | None:
        return None if self.rho is None else n_eff(len(self.models), self.rho)


def measure(table: Table, seed: int = 0) -> Overlap:
    marks = np.array(table.marks, dtype=np.int8).reshape(-1, len(table.models))
    rights, wrongs = ((marks == mark).sum(axis=0).tolist() for mark in (Mark.RIGHT, Mark.WRONG))
    pending = [table.pending.get(name, 0) for name in table.models]
    models = [Model(*fields) for fields in zip(table.models, rights, wrongs, pending, strict=True)]
    if any(pending):  # The answers that are easy to grade are not a fair sample: most of them are right.
        return Overlap(len(marks), models, [], None, None)

    # Sorted distinct rows: less to resample, and the order of the questions cannot change the result.
    rows, times = np.unique(marks, axis=0, return_counts=True)
    tallies = np.zeros((4, len(models) * (len(models) - 1) // 2))
    for block in _blocks(len(rows)):
        tallies += _tally(rows[block], times[block].astype(np.float64))
    pairs = [_pair(names, tally) for names, tally in zip(combinations(table.models, 2), tallies.T, strict=True)]

    # A model that never errs has no covariance with any other, which would pass for independence.
    usable = np.array([pair.phi is not None for pair in pairs])
    if set(table.models) != {name for pair in pairs if pair.phi is not None for name in pair.models}:
        return Overlap(len(marks), models, pairs, None, None)
    rho = float(_rho(tallies[:, usable]))
    draws = _rho(_resample(rows, times, seed)[..., usable])
    low, high = np.quantile(draws, [(1 - LEVEL) / 2, (1 + LEVEL) / 2]).tolist()
    return Overlap(len(marks), models, pairs, rho, (min(low, rho), max(high, rho)))


def _blocks(rows: int) -> list[slice]:
    return [slice(start, start + BLOCK) for start in range(0, rows, BLOCK)]


def _tally(rows: Marks, weights: Floats) -> Floats:
    """For each pair, the weight of the shared questions, the first's errors, the second's, and those of both."""
    first, second = np.triu_indices(rows.shape[1], 1)
    graded, wrong = rows != Mark.MISSING, rows == Mark.WRONG
    events = np.hstack([a[:, first] & b[:, second] for b in (graded, wrong) for a in (graded, wrong)])
    return np.reshape(weights @ events.astype(np.float64), (*weights.shape[:-1], 4, -1))


def _moments(tallies: Floats) -> tuple[Floats, Floats, Floats]:
    """Each pair's covariance and its two variances."""
    _, first, second, both = np.moveaxis(tallies / tallies[..., :1, :], -2, 0)
    return both - first * second, first * (1 - first), second * (1 - second)


def _rho(tallies: Floats) -> Floats:
    covariance, first, second = _moments(tallies)
    return np.asarray(np.clip(2 * covariance.sum(axis=-1) / (first + second).sum(axis=-1), -1, 1))


def _pair(names: tuple[str, str], tally: Floats) -> Pair:
    shared, first, second, both = map(int, tally)
    counts = (first, shared - first, second, shared - second)
    spread = (counts[0] * counts[1] * counts[2] * counts[3]) ** 0.5
    return Pair(names, shared, both, min(counts), (shared * both - first * second) / spread if spread else None)


def _resample(rows: Marks, times: NDArray[np.intp], seed: int) -> Floats:
    """A Bayesian bootstrap of the questions, smoothed with about two imaginary ones.

    A plain bootstrap cannot draw what the sample lacks, so a small table with no shared error would look surely
    independent. The imaginary rows are: none wrong, all wrong, and each model wrong alone. For two models they make
    Jeffreys' prior.
    """
    models = rows.shape[1]
    imaginary = np.vstack([np.zeros(models), np.ones(models), np.eye(models)]).astype(np.int8)
    rows = np.vstack([rows, imaginary])
    shapes = np.concatenate([times, [0.5], np.full(models + 1, 1 / models)])
    random = np.random.default_rng(seed)
    tallies = np.zeros((RESAMPLES, 4, models * (models - 1) // 2))
    for block in _blocks(len(rows)):
        tallies += _tally(rows[block], random.standard_gamma(shapes[block], (RESAMPLES, len(shapes[block]))))
    return tallies
