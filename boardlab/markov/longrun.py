"""Where a chain settles, and how fast."""

import math
from itertools import islice
from numbers import Real

import numpy as np

from boardlab._base.errors import BadInput, brief_repr
from boardlab._base.progress import Meter, progress
from boardlab._base.text import Phrase
from boardlab.markov.arrays import Array, Positions
from boardlab.markov.limits import MAX_DENSE_STATES, MAX_POWER, MAX_ROWS
from boardlab.markov.model import Model


def only_closed_class(model: Model) -> Positions:
    closed = model.structure.closed
    if len(closed) > 1:
        shown = ["{" + model.labels.listed(states, 4) + "}" for states in closed[:4]]
        shown += ["…"] * (len(closed) > 4)
        raise BadInput(Phrase("markov.answer.several_closed", count=len(closed), classes=shown))
    return closed[0]


def stationary(model: Model, exact: bool) -> Array:
    arithmetic, closed = model.arithmetic(exact), only_closed_class(model)
    shares = arithmetic.full(model.size, 0)
    shares[closed] = arithmetic.stationary(closed)
    return shares


def long_run(model: Model, shares: Array, exact: bool) -> Array:
    """The mean share of time in each state. Every chain has it, from every start."""
    arithmetic, structure = model.arithmetic(exact), model.structure
    if len(structure.closed) == 1:
        return stationary(model, exact)
    visits, transient = arithmetic.full(model.size, 0), structure.transient
    visits[transient] = arithmetic.gathered(transient, shares[transient], transposed=True)
    entries = shares + arithmetic.moved(visits)
    entries[transient] = arithmetic.number(0)
    for closed in structure.closed:
        if len(closed) > 1 and (chance := entries[closed].sum()):
            entries[closed] = arithmetic.stationary(closed) * chance
    return np.asarray(entries)


def limit(model: Model, shares: Array, exact: bool) -> Array:
    """What the distribution tends to. In a periodic class it does so only if evenly spread."""
    structure = model.structure
    reached = structure.reached_from(np.flatnonzero(shares))
    periods = [(closed, structure.period(closed)) for closed in structure.closed]
    if cycles := [(closed, cycle) for closed, cycle in periods if cycle > 1 and reached[closed[0]]]:
        floats = model.floats
        late, steps = shares.astype(float), 64
        while late[structure.transient].sum() > 1e-15 and steps < MAX_POWER:
            late, steps = floats.after(late, steps), steps * (8 if model.size <= 1_000 else 2)
        for closed, cycle in cycles:
            phases = np.bincount(structure.depths(closed) % cycle, late[closed])
            if np.ptp(phases) > 1e-12 * phases.max():
                raise _periodic(model, closed, cycle)
    return long_run(model, shares, exact)


def period(model: Model) -> int:
    return math.lcm(*map(model.structure.period, model.structure.closed))


def distances(rows: Array, shares: Array) -> Array:
    """Total variation: the most by which the chance of any set of states differs."""
    return np.asarray(np.abs(rows - shares).sum(axis=-1) / 2)


def worst_starts(model: Model, exact: bool) -> Array:
    if model.size > MAX_DENSE_STATES:
        raise BadInput(Phrase("markov.answer.worst_start", most=MAX_DENSE_STATES))
    return model.identity(model.size, exact)


def mixing_time(model: Model, within: float, shares: Array | None) -> int:
    """The distance never grows, so square the matrix until it is near, then halve the gap."""
    if not isinstance(within, Real) or not 1e-12 <= within < 1:
        raise BadInput(Phrase("markov.input.within", got=brief_repr(within)))
    floats, closed = model.floats, only_closed_class(model)
    rows = worst_starts(model, False) if shares is None else shares[None, :]
    goal = stationary(model, False)

    def is_far(rows: Array) -> bool:
        return bool(distances(rows, goal).max() > within * (1 + 1e-12))

    if not is_far(rows):
        return 0
    if (cycle := model.structure.period(closed)) > 1:
        if shares is None:
            raise _periodic(model, closed, cycle)
        limit(model, shares, False)
    if model.size > MAX_DENSE_STATES:
        for steps, later in enumerate(progress(islice(floats.flow(rows), MAX_ROWS + 1), "Steps")):
            if not is_far(later):
                return steps
        raise BadInput(Phrase("markov.answer.not_near", most=MAX_ROWS))
    powers = [floats.matrix]
    with Meter("Squaring", None) as meter:
        while is_far(rows @ powers[-1]):
            if 2 ** len(powers) > MAX_POWER:
                raise BadInput(Phrase("markov.answer.not_near", most=MAX_POWER))
            powers.append(floats.squared(powers[-1]))
            meter(1)
    steps = 0
    for doubling in reversed(range(len(powers) - 1)):
        if is_far(later := rows @ powers[doubling]):
            rows, steps = later, steps + 2**doubling
    return steps + 1


def _periodic(model: Model, closed: Positions, period: int) -> BadInput:
    states = model.labels.listed(closed, 4)
    return BadInput(Phrase("markov.answer.periodic", period=period, states=states))
