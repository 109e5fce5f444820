"""How long until a walk arrives, and where it ends."""

import math

import numpy as np

from boardlab._base.errors import BadInput
from boardlab._base.progress import progress
from boardlab._base.text import Phrase
from boardlab.markov import longrun
from boardlab.markov.arrays import Array, Positions
from boardlab.markov.limits import check_cells
from boardlab.markov.model import Model
from boardlab.markov.notices import warn

MAX_PAIRED_STATES = 1_000


def absorbing(model: Model) -> Positions:
    if not len(found := model.structure.absorbing):
        raise BadInput(Phrase("markov.answer.no_absorbing"))
    return found


def _on_the_way(model: Model, goals: Positions) -> tuple[Positions, Array]:
    """The other states from which a walk is sure to arrive, and a mask of those it is not."""
    sure = model.structure.sure_to_reach(goals)
    unsure, sure[goals] = ~sure, False
    return np.flatnonzero(sure), unsure


def mean_steps(model: Model, goals: Positions, exact: bool) -> Array:
    """Infinite from where the walk may never arrive."""
    arithmetic, (inside, unsure) = model.arithmetic(exact), _on_the_way(model, goals)
    steps = arithmetic.full(model.size, 0)
    steps[inside] = arithmetic.gathered(inside, arithmetic.full(len(inside), 1))
    steps[unsure] = math.inf
    return steps


def variance_of_steps(model: Model, goals: Positions, exact: bool) -> Array:
    arithmetic, (inside, unsure) = model.arithmetic(exact), _on_the_way(model, goals)
    means, variances = arithmetic.full(model.size, 0), arithmetic.full(model.size, 0)
    means[inside] = arithmetic.gathered(inside, arithmetic.full(len(inside), 1))
    squares = arithmetic.gathered(inside, 2 * means[inside] - 1)
    variances[inside] = squares - means[inside] ** 2
    # That subtraction loses the digits of a time that hardly varies.
    if means.dtype == float and (is_narrow := variances[inside] < squares / 100).any():
        by_steps = arithmetic.gathered(inside, _variance_of_one_step(model, means)[inside])
        variances[inside[is_narrow]] = by_steps[is_narrow]
    variances[unsure] = math.inf
    return variances


def _variance_of_one_step(model: Model, means: Array) -> Array:
    """Of `means` at the next state. It is measured from the likeliest, so a sure move gives 0."""
    moves = model.floats.moves
    sources = moves.sources
    likeliest = moves.indices[np.lexsort((-moves.data, sources))[moves.indptr[:-1]]]
    gaps = means[moves.indices] - means[likeliest][sources]
    gaps -= np.bincount(sources, moves.data * gaps)[sources]
    return np.bincount(sources, moves.data * gaps**2)


def all_mean_steps(model: Model, exact: bool) -> Array:
    """A solve for each target: the textbook's way through Z subtracts, and loses rare moves."""
    if model.size > MAX_PAIRED_STATES:
        raise BadInput(Phrase("markov.answer.all_pairs", most=MAX_PAIRED_STATES, count=model.size))
    targets = progress(range(model.size), "Targets")
    return np.array([mean_steps(model, np.array([target]), exact) for target in targets]).T


def chance_to_reach(model: Model, goals: Positions, exact: bool) -> Array:
    arithmetic, structure = model.arithmetic(exact), model.structure
    possible = structure.reaching(goals)
    unsure = structure.reaching(np.flatnonzero(~possible), avoiding=goals)
    chances = model.indicator(np.flatnonzero(~unsure), exact)
    inside = np.flatnonzero(possible & unsure)
    chances[inside] = arithmetic.gathered(inside, arithmetic.expected(chances)[inside])
    return chances


def fundamental_matrix(model: Model, exact: bool) -> tuple[Positions, Array]:
    """The states that it is about, and the matrix."""
    arithmetic, transient = model.arithmetic(exact), model.structure.transient
    if len(transient):
        return transient, arithmetic.gathered(transient, model.identity(len(transient), exact))
    check_cells(model.size, model.size)
    # With G the visits before the likeliest state, Z = (I − Π) G (I − Π) + Π (Meyer, 1975).
    shares, every = longrun.stationary(model, exact), np.arange(model.size)
    others = np.delete(every, 0 if model.has_formulas else shares.argmax())
    visits = arithmetic.full((model.size, model.size), 0)
    visits[np.ix_(others, others)] = arithmetic.gathered(others, model.identity(len(others), exact))
    visits = visits - arithmetic.product(shares, visits)
    return every, visits - np.outer(visits.sum(axis=1), shares) + shares


def return_times(model: Model, exact: bool) -> Array:
    arithmetic, structure = model.arithmetic(exact), model.structure
    times = arithmetic.full(model.size, 1)
    for closed in structure.closed:
        if len(closed) > 1:
            with np.errstate(divide="ignore", over="ignore"):
                times[closed] = 1 / arithmetic.stationary(closed)
    if len(beyond := np.flatnonzero(times == math.inf)):
        warn(Phrase("markov.answer.rare_returns", states=model.labels.listed(beyond)))
    times[structure.transient] = math.inf
    return times


def absorption_probabilities(model: Model, exact: bool) -> Array:
    arithmetic, transient = model.arithmetic(exact), model.structure.transient
    return arithmetic.gathered(transient, arithmetic.block(transient, absorbing(model)))
