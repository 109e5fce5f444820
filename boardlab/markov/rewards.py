"""What a walk gathers, when each step pays the reward of the state that it starts from."""

from typing import Any

import numpy as np

from boardlab._base.errors import BadInput, brief_repr, whole_number
from boardlab._base.progress import progress
from boardlab._base.text import Phrase
from boardlab.engine.weights import is_formula, read_number
from boardlab.markov.arithmetic import Arithmetic
from boardlab.markov.arrays import Array
from boardlab.markov.limits import MAX_POWER
from boardlab.markov.model import Model


def total(model: Model, rewards: Array, steps: int | None, discount: Any, exact: bool) -> Array:
    factor: Any = discount if is_formula(discount) else read_number(discount)
    if factor is None or not (is_formula(factor) or 0 <= factor <= 1):
        raise BadInput(Phrase("markov.input.discount", got=brief_repr(discount)))
    arithmetic = model.arithmetic(exact)
    if factor != 1:  # Discounting is the same as stopping, in a state that pays nothing.
        arithmetic = arithmetic.stopping(factor)
    padded = np.append(rewards, arithmetic.full(arithmetic.size - model.size, 0))
    if steps is not None:
        steps = whole_number(steps, "steps", 0, MAX_POWER)
        return summed(arithmetic, padded, steps)[: model.size]
    paying = np.arange(model.size) if factor != 1 else model.structure.transient
    if len(endless := np.setdiff1d(np.flatnonzero(rewards), paying)):
        raise BadInput(Phrase("markov.answer.endless", states=model.labels.listed(endless)))
    totals = arithmetic.full(model.size, 0)
    totals[paying] = arithmetic.gathered(paying, rewards[paying])
    return totals


def summed(arithmetic: Arithmetic, vector: Array, steps: int, forward: bool = False) -> Array:
    """v + Pv + P²v + …, with `steps` terms; or v + vP + vP² + … if `forward`."""
    arithmetic.check_length(steps, arithmetic.size)

    def moved(power: Array, vector: Array) -> Array:
        return arithmetic.product(vector, power) if forward else arithmetic.product(power, vector)

    result = vector * 0
    if arithmetic.is_quicker_by_steps(steps):
        step = arithmetic.moved if forward else arithmetic.expected
        for _ in progress(range(steps), "Steps"):
            result = vector + step(result)
        return result
    power = arithmetic.matrix
    for doubling in progress(range(steps.bit_length()), "Squaring"):
        if doubling:
            vector, power = vector + moved(power, vector), arithmetic.squared(power)
        if steps >> doubling & 1:
            result = vector + moved(power, result)
    return result
