"""The matrix of a large system, and residuals with more digits than a float has.

Windows and Apple silicon have no longer float, so the extra digits come from splitting each number
into two (after Dekker, and Rump, Ogita and Oishi).
"""

from typing import Any

import numpy as np

from boardlab.markov.arrays import Array
from boardlab.markov.solving.system import System
from boardlab.markov.sparse import Sparse

#: A `csr_array` of scipy, which has no types of its own.
Matrix = Any

#: The relative error of a float's operation, and that of `residual` with much room to spare.
_ROUNDING, _FINE_ROUNDING = 2.0**-52, 2.0**-68


class Equations:
    """`matrix` is I − Q, or its transpose."""

    def __init__(self, system: System) -> None:
        from scipy.sparse import diags_array

        moves = system.moves
        self._leaving, self._lost = _row_sums(moves, system.leaks)
        self._moves = moves.transposed() if system.transposed else moves
        self.matrix: Matrix = (diags_array(self._leaving) - self._moves.csr).tocsr()
        self._terms = np.diff(moves.indptr) + np.diff(self._moves.indptr) + 4
        self._heads, self._tails = map(self._with, _split(self._moves.data))

    def residual(self, gains: Array, values: Array) -> tuple[Array, Array]:
        """gains − matrix @ values, and the most that each of its entries is off by."""
        (head, tail), (own_head, own_tail) = _split(values), _split(self._leaving)
        # The products of the heads are exact, and so is nearly all of their sum.
        products = self._with(self._heads.data * head[self._moves.indices])
        large, small = _row_sums(products, gains, -own_head * head)
        small += self._heads @ tail + self._tails @ values
        small -= own_head * tail + (own_tail + self._lost) * values
        residual = large + small
        unseen = _FINE_ROUNDING * self._terms * (self._size(values) + gains)
        return residual, unseen + _ROUNDING * np.abs(residual)

    def rounding(self, values: Array) -> Array:
        """The most that each entry of `matrix @ values` is off by, in plain floats."""
        return np.asarray(_ROUNDING * self._terms * self._size(np.abs(values)))

    def _size(self, values: Array) -> Array:
        return np.asarray(self._leaving * values + self._moves @ values)

    def _with(self, data: Array) -> Sparse:
        return Sparse(data, self._moves.indices, self._moves.indptr, self._moves.shape[1])


def _split(values: Array) -> tuple[Array, Array]:
    """Each number as a head of 26 bits, and the rest. The product of two heads is exact."""
    heads = (np.ascontiguousarray(values).view(np.int64) & -(2**27)).view(float)
    return heads, values - heads


def _row_sums(matrix: Sparse, *more: Array) -> tuple[Array, Array]:
    """Each row's sum with `more` terms added, as a float and what that float leaves out."""
    sources, size = matrix.sources, matrix.shape[0]
    # Adding and taking away a large power of two rounds the terms to a grid, where sums are exact.
    grid = np.ldexp(4.0, np.frexp(matrix.row_sums() + np.abs(more).sum(axis=0))[1])
    on_grid, more_on_grid = (matrix.data + grid[sources]) - grid[sources], (more + grid) - grid
    large = np.bincount(sources, on_grid, size) + more_on_grid.sum(axis=0)
    small = np.bincount(sources, matrix.data - on_grid, size) + (more - more_on_grid).sum(axis=0)
    total = large + small
    return total, small - (total - large)
