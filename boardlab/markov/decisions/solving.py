"""Solve a whole process from its end backwards, a stage at a time."""

from typing import NamedTuple

import numpy as np

from boardlab._base.progress import Meter
from boardlab.markov.arrays import Array, spans
from boardlab.markov.decisions import graphs
from boardlab.markov.decisions.bounding import error_bound
from boardlab.markov.decisions.evaluation import Imprecise, Unsettled
from boardlab.markov.decisions.improving import Standing, best_play, first_guess
from boardlab.markov.decisions.process import Process
from boardlab.markov.decisions.steps import TooLarge, said
from boardlab.markov.limits import MAX_EXACT_DIGITS

#: Thin layers are solved together, as each stage costs a millisecond or two however small.
_STAGE_NODES, _EXACT_STAGE_NODES = 1_000, 100
#: The share of their size by which worths must differ not to tie. The second bears more noise.
_TOLERANCES = (1e-13, 1e-10)
_MAX_EXACT_BITS = int(MAX_EXACT_DIGITS / np.log10(2))


class Doomed(Unsettled):
    """However it is played from this node, the game may go on for ever and lose without limit."""


class Solved(NamedTuple):
    #: By node. A doomed one is worth minus infinity.
    values: Array
    #: By node: the place of the best among its options.
    picks: Array
    error: float


def solve_process(process: Process, earns: bool) -> Solved:
    """`earns` tells whether points can be gained before the end."""
    usable, safe = _safe_play(process) if earns else (np.ones(len(process.points), bool), None)
    values, picks, error = process.zeros(), np.zeros(process.size, np.int32), 0.0
    sound = process.greatest(usable)
    least = _EXACT_STAGE_NODES if process.exact else _STAGE_NODES
    with Meter("Solving", int(sound.sum()), unit=" states", unit_scale=True) as meter:
        for nodes, layers in graphs.stages(process, sound, least):
            options = spans(process.first_option, nodes)
            options = options[usable[options]]
            part = process.part(nodes, options, values)
            policy = first_guess(part, layers, lambda: meter(0))
            if safe is not None:
                policy = _made_safe(part, policy, np.searchsorted(options, safe[nodes]))
            try:
                standing, added = _solve_stage(part, policy)
            except Unsettled as unsettled:
                raise Unsettled(nodes[unsettled.node]) from None
            values[nodes], error = standing.values[:-1], error + added
            picks[nodes] = options[standing.policy] - process.first_option[nodes]
            meter(len(nodes))
    values[:-1][~sound] = -np.inf
    return Solved(values[:-1], picks, error)


def _solve_stage(part: Process, policy: Array) -> tuple[Standing, float]:
    if part.exact:
        standing = best_play(part, policy, 0)
        if max(value.height_bits() for value in standing.values) > _MAX_EXACT_BITS:
            raise TooLarge(said("exact_digits", most=MAX_EXACT_DIGITS))
        return standing, 0.0
    for tolerance in _TOLERANCES:
        try:
            standing = best_play(part, policy, tolerance)
            return standing, error_bound(part, standing)
        except Imprecise:
            continue
    raise Imprecise


def _safe_play(process: Process) -> tuple[Array, Array]:
    """The options that keep the total finite, and a policy of such options.

    It is finite if play is sure to end, or to settle where no more points change hands.
    """
    resting = graphs.lasting(process, process.points == 0)
    at_rest, everywhere = process.greatest(resting), np.ones(process.size, bool)
    usable = np.ones(len(process.points), bool)
    while True:
        reached, way = graphs.attractor(process, usable, everywhere, at_rest)
        risky = usable & process.touches(~reached)
        if not risky.any():
            break
        usable &= ~risky
    if not reached.all():
        repeatable, _ = graphs.circuits(process, ~reached[process.owner])
        if (gaining := repeatable & (process.points > 0)).any():
            raise Unsettled(process.owner[gaining.argmax()])
        if not reached[0]:
            raise Doomed(process.owner[(repeatable & (process.points < 0)).argmax()])
    return usable, np.where(at_rest, process.best(resting), way)


def _made_safe(part: Process, policy: Array, safe: Array) -> Array:
    """The policy, but safe wherever it would never leave this part."""
    if not graphs.trapped(part, policy).any():
        return policy
    taken, everywhere = np.isin(np.arange(len(part.points)), policy), np.ones(part.size, bool)
    leaves, _ = graphs.attractor(part, taken, everywhere, ~everywhere)
    return np.where(leaves[:-1], policy, safe)
