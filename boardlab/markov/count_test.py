"""Do these counts of visits fit this chain?

Pearson's statistic is the usual one, but its χ² table is not: that assumes independent draws, and
each step of a walk depends on the one before. So the p-value comes from the chain itself.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from boardlab._base.errors import BadInput, whole_number
from boardlab._base.progress import progress
from boardlab._base.text import Phrase
from boardlab.engine.weights import read_number
from boardlab.markov import derived, longrun
from boardlab.markov.arrays import Array
from boardlab.markov.labels import Labels
from boardlab.markov.limits import MAX_COUNTED_STEPS, MAX_WALKERS, check_cells
from boardlab.markov.model import Model
from boardlab.markov.rewards import summed
from boardlab.markov.sampling import Sampler, generator
from boardlab.markov.tables import Tables

_MOST_SIMULATED = 50_000
_TRIALS = 1_999
_NORMAL_TRIALS = 19_999
_LONG_WALK = 2_000


@dataclass(frozen=True, eq=False)
class CountTest:
    #: How often the chain itself gives counts at least this far from the expected ones.
    p_value: float
    #: The sum of (observed − expected)² / expected.
    statistic: float
    #: What the χ² table would say if the steps were independent; for comparison only.
    naive_p_value: float
    #: "simulation", or "normal approximation" for many steps.
    method: str
    #: Observed and expected counts by state.
    table: pd.DataFrame = field(repr=False)


def run(
    model: Model, counts: Any, start: Any, walkers: int, by: Any, seed: int | None
) -> CountTest:
    from scipy.special import chdtrc

    walkers = whole_number(walkers, "walkers", 1, MAX_WALKERS)
    floats = model.floats
    names, group_of = derived.groups_of(model.labels, {} if by is None else by)
    check_cells(len(names), len(names))
    observed = _observed(names, counts)
    steps, left_over = divmod(int(observed.sum()), walkers)
    if left_over or not steps:
        raise BadInput(Phrase("markov.input.count_sum", total=observed.sum(), walkers=walkers))
    shares, rng = model.start_or_home(start), generator(seed)
    visits = summed(floats, floats.moved(shares), steps, forward=True)
    expected = walkers * np.bincount(group_of, visits)
    possible = expected > 0

    def statistics(counts: Array) -> Array:
        return np.asarray(((counts - expected)[..., possible] ** 2 / expected[possible]).sum(-1))

    if steps * walkers <= _MOST_SIMULATED:
        method = "simulation"
        trials = statistics(_simulated(model, shares, steps, walkers, group_of, rng))
    else:
        method = "normal approximation"
        check_cells(model.size, len(names))
        scale = np.eye(len(names))[:, possible] / np.sqrt(expected[possible])
        spread = walkers * _covariance(model, shares, steps, scale[group_of])
        trials = np.zeros(_NORMAL_TRIALS)
        for variance in np.linalg.eigvalsh(spread).clip(0):
            trials += variance * rng.standard_normal(_NORMAL_TRIALS) ** 2
    table = pd.DataFrame({"observed": observed, "expected": expected}, Tables(names).index)
    if observed[~possible].any():
        return CountTest(0.0, math.inf, 0.0, method, table)
    statistic = float(statistics(observed))
    as_far = int((trials >= statistic * (1 - 1e-9) - 1e-9).sum())
    naive = float(chdtrc(max(possible.sum() - 1, 1), statistic))
    return CountTest((as_far + 1) / (len(trials) + 1), statistic, naive, method, table)


def _observed(names: Labels, counts: Any) -> Array:
    if not isinstance(counts, Mapping | pd.Series):
        raise BadInput(Phrase("markov.input.not_counts"))
    observed = np.zeros(len(names), dtype=np.int64)
    for state, count in counts.items():
        number = read_number(count)
        whole = int(number) if number is not None and number % 1 == 0 else count
        what = f"The count of {state!r}"
        observed[names.position(state)] += whole_number(whole, what, 0, 1000 * MAX_COUNTED_STEPS)
    return observed


def _simulated(
    model: Model, shares: Array, steps: int, walkers: int, group_of: Array, rng: np.random.Generator
) -> Array:
    """The counts of many experiments like the observed one, a row each."""
    sampler, groups = Sampler(model.floats.moves), int(group_of.max()) + 1
    rows, at_once = [], max(1, 2**16 // walkers)
    for done in range(0, _TRIALS, at_once):
        trials = min(at_once, _TRIALS - done)
        offsets = np.repeat(np.arange(trials) * groups, walkers)
        counts = np.zeros(trials * groups, dtype=np.int64)
        for trail in sampler.trails(rng.choice(model.size, len(offsets), p=shares), steps, rng):
            counts += np.bincount((group_of.take(trail) + offsets).ravel(), minlength=len(counts))
        rows.append(counts.reshape(trials, groups))
    return np.concatenate(rows)


def _covariance(model: Model, shares: Array, steps: int, scores: Array) -> Array:
    """Of the sums that one walk gathers of each column of `scores`."""
    floats = model.floats
    if steps > _LONG_WALK:
        # The central limit theorem for chains. It needs one closed class, as `stationary` checks.
        settled = longrun.stationary(model, False)
        centred = scores - settled @ scores
        ahead, others = np.zeros(scores.shape), np.delete(np.arange(model.size), settled.argmax())
        ahead[others] = floats.gathered(others, centred[others])
        pairs = (centred.T * settled) @ (ahead - centred / 2)
        return np.asarray(steps * (pairs + pairs.T))
    # `behind[c, s]` is the mean of the sum so far of column c, on the event of standing in s.
    behind, pairs, means = np.zeros(scores.T.shape), 0.0, 0.0
    for now in progress(islice(floats.flow(shares), 1, steps + 1), "Steps", steps):
        behind, here = floats.moved(behind), scores.T * now
        pairs, means = pairs + (behind + here / 2) @ scores, means + now @ scores
        behind += here
    return np.asarray(pairs + np.transpose(pairs) - np.outer(means, means))
