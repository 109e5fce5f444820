"""Where a chain settles, and how fast."""

import math
from numbers import Real

import numpy as np

from boardlab._base.errors import BadInput, _brief
from boardlab._base.text import Phrase
from boardlab.markov.labels import Array, Positions
from boardlab.markov.limits import MAX_POWER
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


def entering(model: Model, shares: Array, exact: bool) -> list[object]:
    """The chance of ending in each closed class."""
    arithmetic, structure = model.arithmetic(exact), model.structure
    if len(structure.closed) == 1:
        return [1]
    chances = np.array([shares[closed].sum() for closed in structure.closed])
    if len(transient := structure.transient):
        at_once = [arithmetic.block(transient, closed).sum(axis=1) for closed in structure.closed]
        ever = arithmetic.gathered(transient, np.array(at_once).T)
        chances = chances + arithmetic.product(shares[transient], ever)
    return list(chances)


def long_run(model: Model, shares: Array, exact: bool) -> Array:
    """The mean share of time in each state. Every chain has it, from every start."""
    arithmetic = model.arithmetic(exact)
    result = arithmetic.full(model.size, 0)
    for chance, closed in zip(entering(model, shares, exact), model.structure.closed, strict=True):
        if chance:
            result[closed] = arithmetic.stationary(closed) * chance
    return result


def limit(model: Model, shares: Array, exact: bool) -> Array:
    """What the distribution tends to. In a periodic class it does so only if evenly spread."""
    structure = model.structure
    reached = structure.reached_from(np.flatnonzero(shares))
    cycles = [
        (closed, structure.period(closed)) for closed in structure.closed if reached[closed[0]]
    ]
    if any(cycle > 1 for _, cycle in cycles):
        late, steps = shares.astype(float), model.size
        while late[structure.transient].sum() > 1e-15 and steps < MAX_POWER:
            late, steps = model.arithmetic(False).after(late, steps), steps**2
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


def mixing_time(model: Model, within: float, shares: Array | None) -> int:
    """The distance never grows, so square the matrix until it is near, then halve the gap."""
    if not isinstance(within, Real) or not 1e-12 <= within < 1:
        raise BadInput(f"within must be at least 1e-12 and below 1; got {_brief(within)}.")
    closed = only_closed_class(model)
    goal = stationary(model, False)
    rows = np.eye(model.size) if shares is None else shares[None, :]

    def is_far(rows: Array) -> bool:
        return bool(distances(rows, goal).max() > within * (1 + 1e-12))

    if not is_far(rows):
        return 0
    if (cycle := model.structure.period(closed)) > 1:
        if shares is None:
            raise _periodic(model, closed, cycle)
        limit(model, shares, False)
    powers = [model.matrix]
    while is_far(rows @ powers[-1]):
        if 2 ** len(powers) > MAX_POWER:
            raise BadInput(f"The chain is not that near after {MAX_POWER:,} steps.")
        powers.append(model.arithmetic(False).squared(powers[-1]))
    steps = 0
    for doubling in reversed(range(len(powers) - 1)):
        if is_far(later := rows @ powers[doubling]):
            rows, steps = later, steps + 2**doubling
    return steps + 1


def spectrum(model: Model) -> Array:
    """Class by class, which is quicker and spares rounding: the matrix is block triangular."""
    blocks = (model.matrix[np.ix_(states, states)] for states in model.structure.classes)
    values = np.concatenate([np.linalg.eigvals(block) for block in blocks]).astype(complex)
    order = np.lexsort((-values.imag, -values.real.round(12), -np.abs(values).round(12)))
    return np.asarray(values[order])


def _periodic(model: Model, closed: Positions, period: int) -> BadInput:
    states = model.labels.listed(closed, 4)
    return BadInput(Phrase("markov.answer.periodic", period=period, states=states))
