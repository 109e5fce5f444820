"""A transition matrix in exact fractions."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import Any, Self

import numpy as np

from boardlab._base.errors import BadInput
from boardlab._base.progress import progress
from boardlab._base.text import Phrase
from boardlab.engine.weights import as_fraction, exact_weights
from boardlab.markov.arrays import Array, Positions, Weights
from boardlab.markov.limits import MAX_EXACT_DIGITS, MAX_EXACT_DIGITS_IN_ALL


class Exact:
    """The operations of `Floats` on arrays of Fractions."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.totals = [sum(row.values()) for row in weights]
        self.size = len(weights)

    @cached_property
    def matrix(self) -> Array:
        matrix = self.full((self.size, self.size), 0)
        for source, (row, total) in enumerate(zip(self.weights, self.totals, strict=True)):
            unit = self.number(1) / total
            matrix[source, list(row)] = [weight * unit for weight in row.values()]
        return matrix

    def number(self, value: Any) -> Any:
        return as_fraction(value)

    def full(self, shape: int | tuple[int, int], value: int) -> Array:
        return np.full(shape, self.number(value), dtype=object)

    def block(self, rows: Positions, columns: Positions) -> Array:
        return self.matrix[np.ix_(rows, columns)]

    def product(self, left: Array, right: Array) -> Array:
        return np.asarray(left @ right)

    def moved(self, shares: Array) -> Array:
        if shares.ndim == 2:
            return np.array([self.moved(row) for row in shares])
        later = self.full(self.size, 0)
        for source in np.flatnonzero(shares).tolist():
            unit = shares[source] / self.totals[source]
            for target, weight in self.weights[source].items():
                later[target] += unit * weight
        return later

    def expected(self, values: Array) -> Array:
        means = [
            sum(weight * values[target] for target, weight in row.items()) / total
            for row, total in zip(self.weights, self.totals, strict=True)
        ]
        return np.fromiter(means, object, self.size)

    def gathered(self, inside: Positions, gains: Array, transposed: bool = False) -> Array:
        """States are taken out one by one, which keeps a sparse system sparse."""
        if not gains.size:
            return gains
        moves = self.block(inside, inside)
        table = np.column_stack([moves.T if transposed else moves, gains])
        sources, columns = (part.tolist() for part in np.nonzero(table))
        (zero, one, *entries), as_result = self._in_field([0, 1, *table[sources, columns]])
        # Row i says x[i] = Σ row[j] x[j], where the columns past the unknowns hold the gains.
        rows: Weights = [{} for _ in inside]
        for source, column, entry in zip(sources, columns, entries, strict=True):
            rows[source][column] = entry
        for state, row in enumerate(progress(rows, "Solving")):
            leaving = one - row.pop(state, zero)
            row.update({column: entry / leaving for column, entry in row.items()})
            for other in rows[state + 1 :]:
                _substitute(other, state, row)
        for row in progress(rows[::-1], "Solving"):
            for state in [column for column in row if column < len(rows)]:
                _substitute(row, state, rows[state])
        wanted = range(len(rows), table.shape[1])
        found = [as_result(row.get(column, zero)) for row in rows for column in wanted]
        return np.fromiter(found, object, gains.size).reshape(gains.shape)

    def stationary(self, closed: Positions) -> Array:
        """From the mean visits to the other states between two to the first."""
        first = self.full(self.size, 0)
        first[closed[0]] += 1
        others = self.gathered(closed[1:], self.moved(first)[closed[1:]], transposed=True)
        visits = np.append(self.full(1, 1), others)
        return np.asarray(visits / visits.sum())

    def stopping(self, factor: Any) -> Self:
        factor, rows = self.number(factor), []
        for row, total in zip(self.weights, self.totals, strict=True):
            going_on = {target: weight * factor for target, weight in row.items()}
            rows.append(exact_weights(going_on | {self.size: total * (1 - factor)}))
        return type(self)([*rows, {self.size: 1}])

    def after(self, shares: Array, steps: int) -> Array:
        self.check_length(steps, shares.size)
        return next(islice(progress(self.flow(shares), "Steps", steps), steps, None))

    def squared(self, power: Array) -> Array:
        return self.product(power, power)

    def is_quicker_by_steps(self, steps: int) -> bool:
        return True

    def flow(self, shares: Array, stop_at: Positions | None = None) -> Iterator[Array]:
        while True:
            yield shares
            shares = shares.copy()
            shares[..., [] if stop_at is None else stop_at] = self.number(0)
            shares = self.moved(shares)

    def check_length(self, steps: int, results: int) -> None:
        """Refuse `results` fractions that have each lengthened for `steps` steps, if too long."""
        reduced = (sum(row.values()) // math.gcd(*row.values()) for row in self.weights)
        digits = steps * math.log10(math.lcm(*reduced))
        if digits > MAX_EXACT_DIGITS or digits * results > MAX_EXACT_DIGITS_IN_ALL:
            limits = {"most": MAX_EXACT_DIGITS, "in_all": MAX_EXACT_DIGITS_IN_ALL}
            raise BadInput(
                Phrase("markov.answer.digits", steps=steps, digits=round(digits), **limits)
            )

    def _in_field(self, values: list[Any]) -> tuple[list[Any], Callable[[Any], Any]]:
        """These values in the form that is quickest to compute with, and the way back."""
        return list(map(Fraction, values)), Fraction


def _substitute(row: dict[int, Any], state: int, value: dict[int, Any]) -> None:
    if state in row:
        share = row.pop(state)
        for column, entry in value.items():
            row[column] = row[column] + share * entry if column in row else share * entry
