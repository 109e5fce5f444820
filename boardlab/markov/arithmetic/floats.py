"""A sparse transition matrix in floats."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from boardlab._base.errors import BadInput
from boardlab._base.progress import progress
from boardlab._base.text import Phrase
from boardlab.engine.weights import as_fraction
from boardlab.markov import solving
from boardlab.markov.arrays import Array, Positions, mask_of
from boardlab.markov.limits import MAX_DENSE_STATES, MAX_STEPPED_MOVES, check_cells
from boardlab.markov.sparse import Sparse

#: Products near the end of a float's range slow a processor a hundredfold, so they are lifted.
_LIFT = 2.0**500


class Floats:
    def __init__(self, moves: Sparse) -> None:
        self.moves = moves
        self.size: int = moves.shape[0]

    @property
    def matrix(self) -> Array:
        check_cells(self.size, self.size)
        return self.moves.toarray()

    def number(self, value: Fraction | float) -> Any:
        return float(value)

    def full(self, shape: int | tuple[int, int], value: int) -> Array:
        return np.full(shape, float(value))

    def block(self, rows: Positions, columns: Positions) -> Array:
        check_cells(len(rows), len(columns))
        return self.moves.rows(rows).columns(columns).toarray()

    def product(self, left: Array, right: Array) -> Array:
        return np.asarray(left @ right)

    def moved(self, shares: Array) -> Array:
        """The distribution a step later; each row of a table of them."""
        return np.asarray(self._arriving @ shares.T).T

    def expected(self, values: Array) -> Array:
        """From each state, the mean of `values` a step later."""
        return self.moves @ values

    def gathered(self, inside: Positions, gains: Array, transposed: bool = False) -> Array:
        """(I − Q)⁻¹ gains: the mean sum of `gains` until the walk leaves `inside`.

        `transposed` gives gains (I − Q)⁻¹: the mean visits of walks that start as `gains` says.
        """
        rows = self.moves.rows(inside)
        leaks = rows @ (~mask_of(inside, self.size)).astype(float)
        rows = rows.columns(inside)
        return solving.solve(rows, leaks, gains, transposed)

    def stationary(self, closed: Positions) -> Array:
        is_all = len(closed) == self.size
        return solving.balance(self.moves if is_all else self.moves.rows(closed).columns(closed))

    def stopping(self, factor: Fraction | float) -> "Floats":
        """With one more state, the last, into which each step falls with chance 1 − factor."""
        moves, last = self.moves, self.size
        sources = np.append(moves.sources, np.arange(last + 1))
        targets = np.append(moves.indices, np.full(last + 1, last))
        stops = np.append(np.full(last, float(1 - as_fraction(factor))), 1)
        chances = np.append(moves.data * float(factor), stops)
        return Floats(Sparse.of(sources, targets, chances, (last + 1, last + 1)))

    def after(self, shares: Array, steps: int) -> Array:
        if self.is_quicker_by_steps(steps, shares.size // self.size):
            for later in progress(islice(self.flow(shares), 1, steps + 1), "Steps", steps):
                shares = later
            # Over many steps, the rounding of the rows' sums would add up.
            return shares if steps < 1_000 else shares / shares.sum(axis=-1, keepdims=True)
        power = self.matrix
        for doubling in progress(range(steps.bit_length()), "Squaring"):
            if doubling:
                power = self.squared(power)
            if steps >> doubling & 1:
                shares = (_LIFT * shares) @ (_LIFT * power) / _LIFT**2
        return shares

    def squared(self, power: Array) -> Array:
        lifted = _LIFT * power
        lifted[power < 1e-304] = 0
        square = lifted @ lifted
        # Squaring doubles any error in a row's sum.
        return np.asarray(square / square.sum(axis=1, keepdims=True))

    def is_quicker_by_steps(self, steps: int, rows: int = 1) -> bool:
        """Than by squaring the matrix. A rough guess is enough."""
        if self.size <= MAX_DENSE_STATES:
            one_step = 5_000 + rows * min(self.size**2, 10 * self.moves.nnz)
            return bool(steps * one_step <= steps.bit_length() * (10_000 + self.size**3 // 10))
        if steps > (most := MAX_STEPPED_MOVES // self.moves.nnz):
            raise BadInput(Phrase("markov.answer.far_ahead", states=self.size, most=most))
        return True

    def flow(self, shares: Array, stop_at: Positions | None = None) -> Iterator[Array]:
        """The distribution at each step from 0. What reaches `stop_at` is seen once, and goes."""
        going_on = None if stop_at is None else ~mask_of(stop_at, self.size)
        while True:
            yield shares
            shares = self.moved(shares if going_on is None else shares * going_on)

    def check_length(self, steps: int, results: int) -> None:
        """Floats never lengthen."""

    @cached_property
    def _arriving(self) -> Any:
        is_full = self.size <= 100 or self.moves.nnz > self.size**2 / 5
        return self.moves.toarray().T if is_full else self.moves.transposed()
