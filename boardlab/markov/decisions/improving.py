"""Find the best policy of both sides, by improving one until nothing is gained.

Two things go beyond the textbook, as a game may last for ever. An option that only ties with the
one taken can still be better, if its side can keep to such options for ever and would rather
draw. And it can be worse, if it never ends a game that its side is winning.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from boardlab.markov.arrays import Array
from boardlab.markov.decisions import graphs
from boardlab.markov.decisions.evaluation import Imprecise, Unsettled, evaluate
from boardlab.markov.decisions.process import Process

_MOST_SWEEPS = 2_000
_NEAR_ENOUGH = 1e-5


class Standing(NamedTuple):
    """A policy, with what it is worth."""

    policy: Array
    values: Array
    #: By option: how much more it gives its side than the policy does, and how much is noise.
    gain: Array
    margin: Array

    @property
    def tied(self) -> Array:
        """By option: whether it is as good as the one taken."""
        return np.asarray(self.gain >= -self.margin)

    @property
    def has_ties(self) -> bool:
        return bool(self.tied.sum() > len(self.policy))


def first_guess(process: Process, layers: int, tick: Callable[[], None]) -> Array:
    """A good policy to start from, by looking further and further ahead."""
    process = process.in_floats()
    if len(process.points) == process.size:
        return np.arange(process.size)
    values = process.zeros()
    values[:-1] = process.endless
    for _ in range(layers + min(100 + process.size // 10, _MOST_SWEEPS)):
        scores = process.worths(values) * process.option_side
        ahead = process.greatest(scores) * process.side
        change, values[:-1] = abs(ahead - values[:-1]).max(), ahead
        if change <= _NEAR_ENOUGH * abs(ahead).max():
            break
        tick()
    return process.best(scores)


def best_play(process: Process, policy: Array, tolerance: float) -> Standing:
    """The lowering side finds its best answer, the raising side improves on it, and so on."""
    tried = set()
    while (key := hash(policy.tobytes())) not in tried:
        tried.add(key)
        standing = _standing(process, policy, tolerance)
        for side in (-1, 1):
            policy = _gaining(process, standing, side)
            if policy is standing.policy and standing.has_ties:
                policy = _drawing(process, standing, side)
            if policy is not standing.policy:
                break
        else:
            return _finishing(process, standing) if standing.has_ties else standing
    raise Imprecise


def _standing(process: Process, policy: Array, tolerance: float) -> Standing:
    values = evaluate(process, policy)
    worths = process.worths(values)
    gain = (worths - worths[policy][process.owner]) * process.option_side
    if process.exact:
        return Standing(policy, values, gain, np.zeros(len(gain), int))
    bulk = process.bulk + process.expected(abs(values))
    return Standing(policy, values, gain, tolerance * (bulk + bulk[policy][process.owner]))


def _gaining(process: Process, standing: Standing, side: int) -> Array:
    """The policy with one side's better options; the same object if there are none."""
    best = process.best(standing.gain - standing.margin)
    better = (process.side == side) & (standing.gain[best] > standing.margin[best])
    return np.where(better, best, standing.policy) if better.any() else standing.policy


def _drawing(process: Process, standing: Standing, side: int) -> Array:
    """The policy with one side stalling wherever it is behind, and can do so for ever."""
    own, behind = process.side == side, _ahead(process, standing, -side)
    if not (own & behind).any():
        return standing.policy
    # While the lowering side looks for its best answer, the raising side keeps to its policy.
    allowed = standing.tied if side == 1 else _tied_at(process, standing, standing.policy, own)
    forced_out, _ = graphs.attractor(process, allowed, ~own, ~behind)
    stalling = own & ~forced_out[:-1]
    if not stalling.any():
        return standing.policy
    staying = process.best(allowed & ~process.touches(forced_out))
    return np.where(stalling, staying, standing.policy)


def _finishing(process: Process, standing: Standing) -> Standing:
    """Break the ties so that play ends where it can, and a side that is ahead makes it end."""
    if process.points.any():
        _refuse_swings(process, standing)
    everywhere = np.ones(process.size, bool)
    policy = _pressing(process, standing, standing.policy, everywhere, ~everywhere)
    if process.side.min() < process.side.max():
        for side in (-1, 1):
            goal = ~_ahead(process, standing, side)
            policy = _pressing(process, standing, policy, process.side == side, goal)
    return standing._replace(policy=policy)


def _pressing(
    process: Process, standing: Standing, policy: Array, own: Array, goal: Array
) -> Array:
    """The policy, changed only at those own nodes from which it might never reach the goal."""
    reached, _ = graphs.attractor(process, _tied_at(process, standing, policy, ~own), own, goal)
    if reached.all():
        return policy
    _, way = graphs.attractor(process, standing.tied, own, reached[:-1])
    return np.where(own & (way >= 0), way, policy)


def _refuse_swings(process: Process, standing: Standing) -> None:
    """Going round a cycle whose points cancel has no total, and might beat ending with a loss."""
    earning = standing.tied & (process.points != 0)
    earning &= ~process.touches(np.arange(process.size + 1) == process.size)
    losing = _ahead(process, standing, -1)
    if earning.any() and losing.any():
        repeatable, component = graphs.circuits(process, standing.tied)
        swinging = losing & np.isin(component, component[process.owner[repeatable & earning]])
        if swinging.any():
            raise Unsettled(swinging.argmax())


def _ahead(process: Process, standing: Standing, side: int) -> Array:
    """By node: whether this side does better than by a game that never ends."""
    lead = (standing.values[:-1] - process.endless) * side
    return np.asarray(lead > standing.margin[standing.policy])


def _tied_at(process: Process, standing: Standing, policy: Array, nodes: Array) -> Array:
    """By option: whether the policy takes it, or it ties at one of these nodes."""
    allowed = standing.tied & nodes[process.owner]
    allowed[policy] = True
    return np.asarray(allowed)
