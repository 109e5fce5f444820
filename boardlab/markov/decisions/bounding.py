"""A proof of how far values in floats can be from the true ones.

That a sweep changes little proves nothing, as a small error may be made very many times. So take
each option's *excess*: by how much it breaks the equation of its node, in its side's favour, or
either way if the policy takes it, with all that rounding could hide. Whatever one side does
against the other's policy, it gains on the values at most the excesses that it collects. So any
`slack` of 0 or more with

    slack[node] > excess[option] + the mean slack of where the option leads

for every option bounds the error, both of the values and of what the policy attains. Finding it
is one more decision problem, and the inequality is then checked.
"""

from dataclasses import replace

import numpy as np

from boardlab.markov.arrays import Array, spans, starts
from boardlab.markov.decisions import graphs
from boardlab.markov.decisions.evaluation import Imprecise, Unsettled, evaluate
from boardlab.markov.decisions.improving import Standing
from boardlab.markov.decisions.process import Process

_MOST_ROUNDS = 100
#: Covers chances and products that are too small for a float.
_CRUMB = 1e-290


def error_bound(process: Process, standing: Standing) -> float:
    """It takes the values beyond this process as true. Their errors do not grow in it."""
    values, policy, error = standing.values, standing.policy, 0.0
    # Going round in a circuit of ties must collect nothing, so its nodes are made into one.
    has_circuits = standing.has_ties or graphs.trapped(process, policy).any()
    if has_circuits:
        circling, component = graphs.circuits(process, standing.tied & (process.points == 0))
        level = np.zeros(process.size)
        level[component] = values[:-1]
        values = np.append(level[component], 0)
        # A circuit may be kept to where its value only ties with that of never ending.
        tie = 2 * standing.margin[circling].max(initial=0)
        error = 3 * abs(values - standing.values).max() + tie
    excess = (process.worths(values) - values[process.owner]) * process.option_side
    excess[policy] = abs(excess[policy])
    excess += _rounding(process, process.bulk, values)
    spare = excess[policy].max() + _CRUMB
    collecting = replace(process, points=excess + spare, endless=0.0)
    if has_circuits:
        collecting = _merged(collecting, component, ~circling)
    return float(error + _slack(collecting, spare).max())


def _rounding(process: Process, bulk: Array, values: Array) -> Array:
    """By option: the most that floats can be off in its worth less its node's value."""
    sizes = bulk + process.expected(abs(values)) + abs(values[process.owner])
    return np.asarray((np.diff(process.first_branch) + 4) * np.finfo(float).eps * sizes)


def _slack(collecting: Process, spare: float) -> Array:
    """The points of `collecting` are the excesses with `spare` added, which rounding may use up."""
    policy = collecting.best(collecting.points)
    for _ in range(_MOST_ROUNDS):
        try:
            slack = evaluate(collecting, policy).clip(0)
        except Unsettled:
            break
        over = collecting.worths(slack) - slack[collecting.owner]
        if (over + _rounding(collecting, abs(collecting.points), slack) < spare).all():
            return slack
        best = collecting.best(over)
        better = over[best] > over[policy] + spare / 4
        if not better.any():
            break
        policy = np.where(better, best, policy)
    raise Imprecise


def _merged(process: Process, component: Array, kept: Array) -> Process:
    """A node for each component, with the kept options of its nodes and one that just leaves."""
    count, options = int(component.max()) + 1, np.flatnonzero(kept)
    ends = process.first_branch[-1] + 1 + np.arange(count)
    first_branch = np.append(process.first_branch, ends)
    owner = np.append(component[process.owner[options]], np.arange(count))
    options = np.append(options, len(kept) + np.arange(count))[np.argsort(owner, kind="stable")]
    branches = spans(first_branch, options)
    points = np.append(process.points, np.zeros(count))[options]
    return Process(
        first_option=starts(np.bincount(owner)),
        side=np.ones(count, int),
        first_branch=starts(np.diff(first_branch)[options]),
        points=points,
        bulk=abs(points),
        target=np.append(np.append(component, count)[process.target], [count] * count)[branches],
        chance=np.append(process.chance, np.ones(count))[branches],
        endless=0.0,
    )
