"""A transition matrix in exact fractions. The heavy work is on whole numbers, by FLINT."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from boardlab._base.errors import BadInput
from boardlab.markov.labels import Array, Positions
from boardlab.markov.limits import MAX_EXACT_DIGITS, MAX_EXACT_DIGITS_IN_ALL

Weights = list[dict[int, int]]


class Exact:
    """The operations of `Floats` on arrays of Fractions. A row is whole weights by position."""

    exact = True

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.totals = [sum(row.values()) for row in weights]
        self.size = len(weights)

    @cached_property
    def matrix(self) -> Array:
        matrix = self.full((self.size, self.size), 0)
        for source, (row, total) in enumerate(zip(self.weights, self.totals, strict=True)):
            matrix[source, list(row)] = [Fraction(weight, total) for weight in row.values()]
        return matrix

    def full(self, shape: int | tuple[int, int], value: int) -> Array:
        return np.full(shape, Fraction(value), dtype=object)

    def block(self, rows: Positions, columns: Positions) -> Array:
        return self.matrix[np.ix_(rows, columns)]

    def product(self, left: Array, right: Array) -> Array:
        shape = left.shape[:-1] + right.shape[1:]
        return _fractions(_to_flint(np.atleast_2d(left)) * _to_flint(right), shape)

    def gathered(self, inside: Positions, gains: Array) -> Array:
        from flint import fmpq_mat

        if not gains.size:
            return gains
        scaled = (gains.T * np.array([self.totals[state] for state in inside], dtype=object)).T
        if gains.ndim == 1:
            scale = math.lcm(*(gain.denominator for gain in scaled))
            wholes = [int(gain * scale) for gain in scaled]
            numerators, denominator = self._solve(inside, wholes, transposed=False)
            return _over(numerators, denominator * scale)
        return _fractions(fmpq_mat(self._leaving(inside)).solve(_to_flint(scaled)), gains.shape)

    def stationary(self, closed: Positions) -> Array:
        first, *rest = closed.tolist()
        entering = [self.weights[first].get(state, 0) for state in rest]
        flows, scale = self._solve(closed[1:], entering, transposed=True)
        shares = [
            flow * self.totals[state]
            for state, flow in zip([first, *rest], [scale, *flows], strict=True)
        ]
        return _over(shares, sum(shares))

    def after(self, shares: Array, steps: int) -> Array:
        self.check_length(steps, self.size)
        vector, scale = _to_flint(shares[None, :]).numer_denom()
        power, denominator = _to_flint(self.matrix).numer_denom()
        while steps > self.size:
            if steps % 2:
                vector, scale = vector * power, scale * denominator
            steps, power, denominator = steps // 2, power * power, denominator**2
        for _ in range(steps):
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
            raise BadInput(
                f"After {steps:,} steps the exact fractions could have {digits:,.0f} digits each. "
                f"The limit is {MAX_EXACT_DIGITS:,}, and {MAX_EXACT_DIGITS_IN_ALL:,} for all of "
                "them together. Ask for fewer steps, or leave out exact=True."
            )

    def _solve(
        self, inside: Positions, wholes: list[int], transposed: bool
    ) -> tuple[list[int], int]:
        """The numerators and the denominator of x in `_leaving(inside)` x = `wholes`."""
        from flint import fmpz_mat

        matrix, column = self._leaving(inside), fmpz_mat(len(wholes), 1, wholes)
        solution, scale = (matrix.transpose() if transposed else matrix).solve(column).numer_denom()
        return list(map(int, solution.entries())), int(scale)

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
