"""A sparse matrix on numpy alone. Where it is large, scipy does the slow parts of the work."""

import sys
from functools import cached_property
from typing import Any

import numpy as np

from boardlab.markov.arrays import Array, Positions, spans, starts

#: A system of up to so many states is solved as a dense matrix.
SMALL = 400
#: Every game that a table solves unasked has fewer states than this.
_LARGE = 125_000


def uses_scipy(states: int) -> bool:
    """scipy is quicker past small sizes, but it is slow to load, and a browser has none.

    So only large work imports it, and work of a middle size uses it once it has been imported.
    """
    return states > _LARGE or (states > SMALL and "scipy.sparse" in sys.modules)


class Sparse:
    """Compressed rows, named as in scipy: row i has the entries `indptr[i]` to `indptr[i + 1]`."""

    def __init__(self, data: Array, indices: Array, indptr: Array, width: int) -> None:
        self.data = data
        self.indices: Array = indices.astype(np.int32, copy=False)
        self.indptr: Array = indptr.astype(np.int32, copy=False)
        self.shape = len(indptr) - 1, width

    @classmethod
    def of(cls, sources: Array, targets: Array, values: Array, shape: tuple[int, int]) -> "Sparse":
        """From entries in any order. Each row is sorted, and the entries of one cell are added."""
        if uses_scipy(min(shape)):
            from scipy.sparse import csr_array

            made = csr_array((values, (sources, targets)), shape)
            return cls(made.data, made.indices, made.indptr, shape[1])
        cells = sources.astype(np.int64) * shape[1] + targets
        if (cells[1:] <= cells[:-1]).any():
            order = cells.argsort(kind="stable")
            firsts = np.flatnonzero(np.diff(cells[order], prepend=-1))
            values = np.add.reduceat(values[order], firsts)
            sources, targets = sources[order[firsts]], targets[order[firsts]]
        return cls(values, targets, sources.searchsorted(np.arange(shape[0] + 1)), shape[1])

    @classmethod
    def of_dense(cls, matrix: Array) -> "Sparse":
        sources, targets = np.nonzero(matrix)
        return cls.of(sources, targets, matrix[sources, targets], matrix.shape)

    @property
    def nnz(self) -> int:
        return len(self.data)

    @property
    def sources(self) -> Array:
        """The row of each entry; `indices` has its column."""
        return np.repeat(np.arange(self.shape[0], dtype=np.int32), np.diff(self.indptr))

    @cached_property
    def csr(self) -> Any:
        """The same entries as a `csr_array` of scipy."""
        from scipy.sparse import csr_array

        return csr_array((self.data, self.indices, self.indptr), self.shape)

    def toarray(self) -> Array:
        matrix = np.zeros(self.shape)
        matrix[self.sources, self.indices] = self.data
        return matrix

    def diagonal(self) -> Array:
        return self.where(self.sources == self.indices).row_sums()

    def row_sums(self) -> Array:
        return np.bincount(self.sources, self.data, self.shape[0]).astype(float, copy=False)

    def transposed(self) -> "Sparse":
        return Sparse.of(self.indices, self.sources, self.data, self.shape[::-1])

    def where(self, kept: Array) -> "Sparse":
        """Only the entries that this mask marks."""
        at = np.flatnonzero(kept)
        return Sparse(self.data[at], self.indices[at], at.searchsorted(self.indptr), self.shape[1])

    def rows(self, rows: Positions) -> "Sparse":
        at, counts = spans(self.indptr, rows), self.indptr[rows + 1] - self.indptr[rows]
        return Sparse(self.data[at], self.indices[at], starts(counts), self.shape[1])

    def run(self, first: int, end: int) -> "Sparse":
        """The rows from `first` up to `end`, which share their entries with this matrix."""
        at, ends = slice(self.indptr[first], self.indptr[end]), self.indptr[first : end + 1]
        return Sparse(self.data[at], self.indices[at], ends - ends[0], self.shape[1])

    def columns(self, columns: Positions) -> "Sparse":
        places = np.full(self.shape[1], -1, dtype=np.int32)
        places[columns] = np.arange(len(columns))
        moved = Sparse(self.data, places[self.indices], self.indptr, len(columns))
        return moved.where(moved.indices >= 0)

    def __matmul__(self, values: Array) -> Array:
        if uses_scipy(values.size):
            return np.asarray(self.csr @ values)
        if values.ndim == 2:
            return np.column_stack([self @ column for column in values.T])
        products = self.data * values[self.indices]
        return np.bincount(self._few_sources, products, self.shape[0]).astype(float, copy=False)

    @cached_property
    def _few_sources(self) -> Array:
        """`sources`, kept for the next product. A large matrix would not spare the memory."""
        return self.sources.astype(np.intp)
