"""The range in which a walk's counts of visits fall by chance alone.

One step of a chain depends on the last, so the binomial range is wrong: too narrow for a state
that holds the walker, too wide for one that it cannot return to at once. Here the mean and the
variance of each count come from the chain itself, from the state that the walk started in.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from boardlab.markov.chain import Chain

Floats = npt.NDArray[np.float64]

COVERAGE = 0.95
_NORMAL_QUANTILE = 1.959964
#: Moments are exact for this many steps. By then they grow in a straight line, and are extended.
_EXACT_STEPS = 240
#: Above this mean a count is taken to be normal.
_LARGE_MEAN = 50


class Band(NamedTuple):
    mean: Floats
    low: Floats
    high: Floats


class CountBand:
    """`row_of` says under which of `rows` counts a state is tallied."""

    def __init__(self, chain: Chain, row_of: Callable[[Any], int], rows: int) -> None:
        self._positions = {state: position for position, state in enumerate(chain.states)}
        self._matrix = chain.arrays.matrix()
        self._tally = np.zeros((rows, len(self._positions)))
        for state, position in self._positions.items():
            self._tally[row_of(state), position] = 1
        self._walks: dict[Hashable, _Moments] = {}

    def after(self, walks: Iterable[tuple[Hashable, int]]) -> Band:
        """The band for the summed counts of independent walks, each a (start, steps)."""
        mean, variance = np.zeros((2, len(self._tally)))
        for start, steps in walks:
            if start not in self._walks:
                self._walks[start] = _Moments(self._matrix, self._tally, self._positions[start])
            walk_mean, walk_variance = self._walks[start].after(steps)
            mean += walk_mean
            variance += walk_variance
        return Band(mean, *_quantiles(mean, variance))


class _Moments:
    """The mean and variance of each count of one walk, worked out as far as they are asked for."""

    def __init__(self, matrix: Floats, tally: Floats, start: int) -> None:
        self._matrix, self._tally = matrix, tally
        self._shares = np.zeros(len(matrix))
        self._shares[start] = 1
        #: E[count; the walker is in this state now], by count and state.
        self._joint = np.zeros_like(tally)
        self._square = np.zeros(len(tally))
        self._by_step = [np.zeros((2, len(tally)))]

    def after(self, steps: int) -> Floats:
        while len(self._by_step) <= min(steps, _EXACT_STEPS):
            self._step()
        if steps <= _EXACT_STEPS:
            return self._by_step[steps]
        last, half = self._by_step[-1], _EXACT_STEPS // 2
        return last + (last - self._by_step[half]) / half * (steps - _EXACT_STEPS)

    def _step(self) -> None:
        self._shares = self._shares @ self._matrix
        carried, fresh = self._joint @ self._matrix, self._tally * self._shares
        self._square += (2 * carried * self._tally + fresh).sum(axis=1)
        self._joint = carried + fresh
        mean = self._joint.sum(axis=1)
        self._by_step.append(np.array([mean, self._square - mean**2]))


def _quantiles(mean: Floats, variance: Floats) -> tuple[Floats, Floats]:
    """Small counts follow the binomial or negative binomial law that has their two moments."""
    spread = _NORMAL_QUANTILE * np.sqrt(np.maximum(variance, 0))
    low, high = np.maximum(np.round(mean - spread), 0), np.round(mean + spread)
    small = (mean > 1e-12) & (mean < _LARGE_MEAN) & (variance > mean / 20)
    centre, scatter = mean[small, None], variance[small, None]
    # Beyond this count, the tails weigh nothing that could move a quantile.
    reach = np.max(centre + 12 * (np.sqrt(scatter) + scatter / centre), initial=0)
    counts = np.arange(min(8 * _LARGE_MEAN, int(reach) + 1))
    ratios = (centre**2 / scatter + (1 - centre / scatter) * counts) / (counts + 1)
    weights = np.cumprod(np.hstack([np.ones_like(centre), np.maximum(ratios, 0)]), axis=1)
    below = np.cumsum(weights, axis=1) / weights.sum(axis=1, keepdims=True)
    tail = (1 - COVERAGE) / 2
    low[small], high[small] = (below <= tail).sum(axis=1), (below < 1 - tail).sum(axis=1)
    return low, high
