"""How long until a walk arrives, and where it ends."""

import math

import numpy as np

from boardlab._base.errors import BadInput
from boardlab.markov import longrun
from boardlab.markov.labels import Array, Positions
from boardlab.markov.model import Model


def absorbing(model: Model) -> Positions:
    if not len(found := model.structure.absorbing):
        raise BadInput(
            "This chain has no absorbing state, one that leads only to itself. "
            "first_passage(target) gives the mean steps to any state."
        )
    return found


def mean_steps(model: Model, goals: Positions, exact: bool) -> Array:
    """Infinite from where the walk may never arrive."""
    arithmetic = model.arithmetic(exact)
    sure = model.structure.sure_to_reach(goals)
    steps = arithmetic.full(model.size, 0)
    steps[~sure] = math.inf
    inside = np.setdiff1d(np.flatnonzero(sure), goals)
    steps[inside] = arithmetic.gathered(inside, arithmetic.full(len(inside), 1))
    return steps


def chance_to_reach(model: Model, goals: Positions, exact: bool) -> Array:
    arithmetic, structure = model.arithmetic(exact), model.structure
    sure = np.flatnonzero(structure.sure_to_reach(goals))
    chances = arithmetic.full(model.size, 0)
    chances[sure] = arithmetic.full(len(sure), 1)
    inside = np.setdiff1d(np.flatnonzero(structure.reaching(goals)), sure)
    chances[inside] = arithmetic.gathered(inside, arithmetic.block(inside, sure).sum(axis=1))
    return chances


def fundamental_matrix(model: Model, exact: bool) -> tuple[Positions, Array]:
    """The states that it is about, and the matrix."""
    arithmetic, transient = model.arithmetic(exact), model.structure.transient
    if len(transient):
        return transient, arithmetic.gathered(transient, model.identity(len(transient), exact))
    # With G the visits before the likeliest state, Z = (I − Π) G (I − Π) + Π (Meyer, 1975).
    shares, every = longrun.stationary(model, exact), np.arange(model.size)
    others = np.delete(every, shares.argmax())
    visits = arithmetic.full((model.size, model.size), 0)
    visits[np.ix_(others, others)] = arithmetic.gathered(others, model.identity(len(others), exact))
    visits = visits - arithmetic.product(shares, visits)
    return every, visits - np.outer(visits.sum(axis=1), shares) + shares


def return_times(model: Model, exact: bool) -> Array:
    arithmetic = model.arithmetic(exact)
    times = arithmetic.full(model.size, 0)
    times[model.structure.transient] = math.inf
    for closed in model.structure.closed:
        with np.errstate(divide="ignore", over="ignore"):
            times[closed] = 1 / arithmetic.stationary(closed)
    return times


def absorption_probabilities(model: Model, exact: bool) -> Array:
    arithmetic, transient = model.arithmetic(exact), model.structure.transient
    return arithmetic.gathered(transient, arithmetic.block(transient, absorbing(model)))
