"""A transition matrix of sympy's formulas. A move is possible unless its formula is always 0."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.engine.weights import as_formula
from boardlab.markov.arithmetic.exact import Exact
from boardlab.markov.arrays import Array, Weights
from boardlab.markov.limits import MAX_FORMULA_STEPS

T = TypeVar("T")


class Formulas(Exact):
    """`Exact`, with formulas for its numbers."""

    def __init__(self, weights: Weights) -> None:
        super().__init__(weights)
        self.totals = [as_formula(total).cancel() for total in self.totals]

    def number(self, value: Any) -> Any:
        return as_formula(value)

    def product(self, left: Array, right: Array) -> Array:
        return _cancelled(left @ right)

    def moved(self, shares: Array) -> Array:
        return _cancelled(super().moved(shares))

    def expected(self, values: Array) -> Array:
        return _cancelled(super().expected(values))

    def check_length(self, steps: int, results: int) -> None:
        if steps > MAX_FORMULA_STEPS:
            raise BadInput(Phrase("markov.answer.formula_steps", most=MAX_FORMULA_STEPS))

    def _in_field(self, values: list[Any]) -> tuple[list[Any], Callable[[Any], Any]]:
        from sympy import construct_domain

        field, elements = construct_domain(values, field=True)
        return elements, field.to_sympy


def _cancelled(formulas: Any) -> Array:
    from sympy import cancel

    return np.asarray(np.frompyfunc(cancel, 1, 1)(formulas), dtype=object)


def factored(formulas: T) -> T:
    """As a textbook would print them. An infinite mean stays a float, as it does elsewhere."""
    from sympy import factor

    each: Any = np.frompyfunc(lambda one: one if type(one) is float else factor(one), 1, 1)
    return cast(T, each(formulas))
