"""A transition matrix in floats."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from boardlab._base.errors import BadInput
from boardlab._base.progress import Meter, progress
from boardlab.markov.labels import Array, Positions


class Floats:
    """The same few operations as `Exact`, so that each formula is written once for both."""

    exact = False

    def __init__(self, matrix: Array) -> None:
        self.matrix = matrix
        self.size = len(matrix)

    def full(self, shape: int | tuple[int, int], value: int) -> Array:
        return np.full(shape, float(value))

    def block(self, rows: Positions, columns: Positions) -> Array:
        return self.matrix[np.ix_(rows, columns)]

    def product(self, left: Array, right: Array) -> Array:
        return np.asarray(left @ right)

    def gathered(self, inside: Positions, gains: Array) -> Array:
        """(I − Q)⁻¹ gains: the mean sum of `gains` until the walk leaves `inside`."""
        with np.errstate(all="ignore"):
            total = self.product(self._visits(inside), gains)
        if not np.isfinite(total).all():
            raise BadInput(
                "Some of these states are left so rarely that floats overflow. Ask with exact=True."
            )
        return total

    def stationary(self, closed: Positions) -> Array:
        first, rest = closed[0], closed[1:]
        with np.errstate(all="ignore"):
            shares = np.append(1.0, self.matrix[first, rest] @ self._visits(rest))
            if np.isfinite(shares.sum()):
                return np.asarray(shares / shares.sum())
        # The first state is over 1e308 times rarer than another; plain elimination can bear that.
        system = self.block(closed, closed).T - np.eye(len(closed))
        system[0] = 1.0
        shares = np.linalg.solve(system, np.eye(1, len(closed))[0]).clip(0)
        return np.asarray(shares / shares.sum())

    def after(self, shares: Array, steps: int) -> Array:
        if self.is_quicker_by_steps(steps):
            return next(islice(self.flow(shares), steps, None))
        power = self.matrix
        for doubling in progress(range(steps.bit_length()), "Squaring"):
            if doubling:
                power = self.squared(power)
            if steps >> doubling & 1:
                shares = shares @ power
        return shares

    def squared(self, power: Array) -> Array:
        square = power @ power
        square[square < 1e-150] = 0  # Products of such crumbs slow a processor a hundredfold.
        # Squaring doubles any error in a row's sum.
        return np.asarray(square / square.sum(axis=1, keepdims=True))

    def is_quicker_by_steps(self, steps: int) -> bool:
        """Than by squaring the matrix. A rough guess is enough."""
        one_step = 5_000 + min(self.size**2, 10 * int(np.count_nonzero(self.matrix)))
        return steps * one_step <= steps.bit_length() * (10_000 + self.size**3 // 10)

    def flow(self, shares: Array, stop_at: Positions | None = None) -> Iterator[Array]:
        """The distribution at each step from 0. What reaches `stop_at` is seen once, and goes."""
        arriving: Any = self.matrix.T.copy()
        if stop_at is not None:
            arriving[:, stop_at] = 0
        if self.size > 200 and np.count_nonzero(arriving) < arriving.size / 10:
            from scipy.sparse import csr_array

            arriving = csr_array(arriving)
        while True:
            yield shares
            shares = (arriving @ shares.T).T

    def check_length(self, steps: int, results: int) -> None:
        """Floats never lengthen."""

    def _visits(self, inside: Positions) -> Array:
        outside = np.setdiff1d(np.arange(self.size), inside)
        with Meter("Solving", len(inside) ** 3, bar_format="{l_bar}{bar}| {elapsed}") as meter:
            leaks = self.block(inside, outside).sum(axis=1)
            return _visits(self.block(inside, inside), leaks, meter)


def _visits(moves: Array, leaks: Array, meter: Meter) -> Array:
    """(I − moves)⁻¹, where `leaks` is what each row lacks of 1.

    It eliminates half of the states at a time and never subtracts (the idea of Grassmann, Taksar
    and Heyman), so that even a chance of 1e-20 keeps its digits.
    """
    size = len(leaks)
    if size <= 1:
        return (1 / leaks).reshape(size, size)
    half = size // 2
    out, back = moves[:half, half:], moves[half:, :half]
    first = _visits(moves[:half, :half], leaks[:half] + out.sum(axis=1), meter)
    exits, entries = first @ out, back @ first
    work = (size**3 - half**3 - (size - half) ** 3) // 2
    meter(work)
    rest_leaks = leaks[half:] + entries @ leaks[:half]
    second = _visits(moves[half:, half:] + back @ exits, rest_leaks, meter)
    visits = np.empty((size, size))
    visits[half:, half:] = second
    visits[:half, half:] = exits @ second
    visits[half:, :half] = second @ entries
    visits[:half, :half] = first + exits @ visits[half:, :half]
    meter(work)
    return visits
