"""What a walk gathers, when each step pays the reward of the state that it starts from."""

from fractions import Fraction

import numpy as np

from boardlab._base.errors import BadInput, _brief, whole_number
from boardlab._base.progress import progress
from boardlab.engine.weights import as_fraction, read_number
from boardlab.markov.exact import Exact
from boardlab.markov.floats import Floats
from boardlab.markov.labels import Array
from boardlab.markov.limits import MAX_POWER
from boardlab.markov.model import Arithmetic, Model, weights_of


def total(model: Model, rewards: Array, steps: int | None, discount: object, exact: bool) -> Array:
    factor = read_number(discount)
    if factor is None or not 0 <= factor <= 1:
        raise BadInput(f"discount must be a number from 0 to 1; got {_brief(discount)}.")
    arithmetic = model.arithmetic(exact)
    if factor < 1:
        arithmetic = _stopping(arithmetic, as_fraction(factor) if exact else float(factor))
    padded = np.append(rewards, arithmetic.full(arithmetic.size - model.size, 0))
    if steps is not None:
        steps = whole_number(steps, "steps", 0, MAX_POWER)
        return summed(arithmetic, padded, steps)[: model.size]
    paying = np.arange(model.size) if factor < 1 else model.structure.transient
    if len(endless := np.setdiff1d(np.flatnonzero(rewards), paying)):
        raise BadInput(
            f"A walk comes to {model.labels.listed(endless)} again and again, so the total has "
            "no end. Give steps= or discount=, or ask for reward_rate()."
        )
    totals = arithmetic.full(model.size, 0)
    totals[paying] = arithmetic.gathered(paying, rewards[paying])
    return totals


def summed(arithmetic: Arithmetic, vector: Array, steps: int, forward: bool = False) -> Array:
    """v + Pv + P²v + …, with `steps` terms; or v + vP + vP² + … if `forward`."""
    arithmetic.check_length(steps, arithmetic.size)

    def moved(power: Array, vector: Array) -> Array:
        return arithmetic.product(vector, power) if forward else arithmetic.product(power, vector)

    power, result = arithmetic.matrix, vector * 0
    if arithmetic.is_quicker_by_steps(steps):
        for _ in progress(range(steps), "Steps"):
            result = vector + moved(power, result)
        return result
    for doubling in progress(range(steps.bit_length()), "Squaring"):
        if doubling:
            vector, power = vector + moved(power, vector), arithmetic.squared(power)
        if steps >> doubling & 1:
            result = vector + moved(power, result)
    return result


def _stopping(arithmetic: Arithmetic, factor: Fraction | float) -> Arithmetic:
    """Discounting is the same as stopping, in a state that pays nothing, with chance 1 − factor."""
    matrix = arithmetic.full((arithmetic.size + 1, arithmetic.size + 1), 1)
    matrix[:-1, :-1] = arithmetic.matrix * factor
    matrix[:-1, -1] -= factor
    matrix[-1, :-1] *= 0
    return Exact(weights_of(matrix)) if arithmetic.exact else Floats(matrix)
