"""A transition matrix in exact fractions. The heavy work is on whole numbers, by FLINT."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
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
        shape = left.shape[:-1] + right.shape[1:]
        return _fractions(_to_flint(np.atleast_2d(left)) * _to_flint(right), shape)

    def moved(self, shares: Array) -> Array:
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
        from flint import fmpq_mat

        if not gains.size:
            return gains
        totals = np.array([self.totals[state] for state in inside], dtype=object)
        leaving = fmpq_mat(self._leaving(inside))
        if transposed:
            flows = _fractions(leaving.transpose().solve(_to_flint(gains)), gains.shape)
            return np.asarray(flows * totals)
        return _fractions(leaving.solve(_to_flint((gains.T * totals).T)), gains.shape)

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
        vector, scale = _to_flint(np.atleast_2d(shares)).numer_denom()
        power, denominator = _to_flint(self.matrix).numer_denom()
        while steps > self.size:
            if steps % 2:
                vector, scale = vector * power, scale * denominator
            steps, power, denominator = steps // 2, power * power, denominator**2
        for _ in progress(range(steps), "Steps"):
            vector, scale = vector * power, scale * denominator
        return _over(vector.entries(), scale).reshape(shares.shape)

    def squared(self, power: Array) -> Array:
        return self.product(power, power)

    def is_quicker_by_steps(self, steps: int) -> bool:
        return steps <= self.size

    def flow(self, shares: Array, stop_at: Positions | None = None) -> Iterator[Array]:
        moving = self.matrix.copy()
        if stop_at is not None:
            moving[stop_at] = Fraction(0)
        matrix, denominator = _to_flint(moving).numer_denom()
        vector, scale = _to_flint(np.atleast_2d(shares)).numer_denom()
        while True:
            yield _over(vector.entries(), scale).reshape(shares.shape)
            vector, scale = vector * matrix, scale * denominator

    def check_length(self, steps: int, results: int) -> None:
        """Refuse `results` fractions that have each lengthened for `steps` steps, if too long."""
        reduced = (sum(row.values()) // math.gcd(*row.values()) for row in self.weights)
        digits = steps * math.log10(math.lcm(*reduced))
        if digits > MAX_EXACT_DIGITS or digits * results > MAX_EXACT_DIGITS_IN_ALL:
            limits = {"most": MAX_EXACT_DIGITS, "in_all": MAX_EXACT_DIGITS_IN_ALL}
            raise BadInput(
                Phrase("markov.answer.digits", steps=steps, digits=round(digits), **limits)
            )

    def _leaving(self, inside: Positions) -> Any:
        """I − Q with each row times its total, which makes it whole."""
        from flint import fmpz_mat

        places = {state: place for place, state in enumerate(inside.tolist())}
        matrix = fmpz_mat(len(places), len(places))
        for state, place in places.items():
            row = self.weights[state]
            for target, weight in row.items():
                if target in places:
                    matrix[place, places[target]] = -weight
            matrix[place, place] = self.totals[state] - row.get(state, 0)
        return matrix


def _over(numerators: list[Any], denominator: Any) -> Array:
    scale = int(denominator)
    fractions = (Fraction(int(numerator), scale) for numerator in numerators)
    return np.fromiter(fractions, object, len(numerators))


def _to_flint(array: Array) -> Any:
    """A vector becomes a column."""
    from flint import fmpq, fmpq_mat

    rows, columns = array.shape if array.ndim == 2 else (len(array), 1)
    entries = [fmpq(entry.numerator, entry.denominator) if entry else 0 for entry in array.flat]
    return fmpq_mat(rows, columns, entries)


def _fractions(matrix: Any, shape: tuple[int, ...]) -> Array:
    entries = [Fraction(int(entry.p), int(entry.q)) for entry in matrix.entries()]
    return np.array(entries, dtype=object).reshape(shape)
