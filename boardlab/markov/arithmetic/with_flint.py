"""Exact fractions, many times quicker: FLINT does the heavy work, on whole numbers."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from importlib.util import find_spec
from typing import Any

import numpy as np

from boardlab._base.progress import progress
from boardlab.markov.arithmetic.exact import Exact
from boardlab.markov.arrays import Array, Positions


def has_flint() -> bool:
    """It is installed with boardlab everywhere but in a browser."""
    with suppress(ImportError):
        return find_spec("flint") is not None
    return False


class WithFlint(Exact):
    def product(self, left: Array, right: Array) -> Array:
        shape = left.shape[:-1] + right.shape[1:]
        return _fractions(_to_flint(np.atleast_2d(left)) * _to_flint(right), shape)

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
