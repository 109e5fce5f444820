"""A transition matrix of sympy's formulas. A move is possible unless its formula is always 0."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, TypeVar, cast

import numpy as np

from boardlab._base.errors import BadInput
from boardlab._base.progress import progress
from boardlab._base.text import Phrase
from boardlab.engine.weights import as_formula
from boardlab.markov.arithmetic.exact import Exact
from boardlab.markov.arrays import Array, Positions, Weights
from boardlab.markov.limits import MAX_FORMULA_STEPS

T = TypeVar("T")


class Formulas(Exact):
    """`Exact`, with sympy for the work that FLINT does there."""

    def __init__(self, weights: Weights) -> None:
        super().__init__(weights)
        self.totals = [as_formula(total).cancel() for total in self.totals]

    def number(self, value: Any) -> Any:
        return as_formula(value)

    def product(self, left: Array, right: Array) -> Array:
        return _cancelled(left @ right)

    def moved(self, shares: Array) -> Array:
        return _cancelled(np.apply_along_axis(super().moved, -1, shares))

    def expected(self, values: Array) -> Array:
        return _cancelled(super().expected(values))

    def gathered(self, inside: Positions, gains: Array, transposed: bool = False) -> Array:
        """States are taken out one by one, which keeps a sparse system sparse."""
        from sympy import construct_domain

        if not gains.size:
            return gains
        moves = self.block(inside, inside)
        table = np.column_stack([moves.T if transposed else moves, gains])
        sources, columns = (part.tolist() for part in np.nonzero(table))
        field, entries = construct_domain([1, *table[sources, columns]], field=True)
        # Row i says x[i] = Σ row[j] x[j], where the columns past the unknowns hold the gains.
        rows: Weights = [{} for _ in inside]
        for source, column, entry in zip(sources, columns, entries[1:], strict=True):
            rows[source][column] = entry
        for state, row in enumerate(progress(rows, "Solving")):
            leaving = field.one - row.pop(state, field.zero)
            row.update({column: entry / leaving for column, entry in row.items()})
            for other in rows[state + 1 :]:
                _substitute(other, state, row)
        for row in progress(rows[::-1], "Solving"):
            for state in [column for column in row if column < len(rows)]:
                _substitute(row, state, rows[state])
        wanted = range(len(rows), table.shape[1])
        found = [field.to_sympy(row.get(column, field.zero)) for row in rows for column in wanted]
        return np.fromiter(found, object, gains.size).reshape(gains.shape)

    def after(self, shares: Array, steps: int) -> Array:
        self.check_length(steps, shares.size)
        return next(islice(progress(self.flow(shares), "Steps", steps), steps, None))

    def is_quicker_by_steps(self, steps: int) -> bool:
        return True

    def flow(self, shares: Array, stop_at: Positions | None = None) -> Iterator[Array]:
        while True:
            yield shares
            shares = shares.copy()
            shares[..., [] if stop_at is None else stop_at] = self.number(0)
            shares = self.moved(shares)

    def check_length(self, steps: int, results: int) -> None:
        if steps > MAX_FORMULA_STEPS:
            raise BadInput(Phrase("markov.answer.formula_steps", most=MAX_FORMULA_STEPS))


def _substitute(row: dict[int, Any], state: int, value: dict[int, Any]) -> None:
    if state in row:
        share = row.pop(state)
        for column, entry in value.items():
            row[column] = row[column] + share * entry if column in row else share * entry


def _cancelled(formulas: Any) -> Array:
    from sympy import cancel

    return np.asarray(np.frompyfunc(cancel, 1, 1)(formulas), dtype=object)


def factored(formulas: T) -> T:
    """As a textbook would print them. An infinite mean stays a float, as it does elsewhere."""
    from sympy import factor

    each: Any = np.frompyfunc(lambda one: one if type(one) is float else factor(one), 1, 1)
    return cast(T, each(formulas))
