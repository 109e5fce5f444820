"""Names for the kinds of array that chains are made of."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Positions = NDArray[np.intp]
#: A `csr_array` of scipy, which has no types of its own.
Sparse = Any
#: For each state, its next states' positions with whole weights, or with formulas.
Weights = list[dict[int, Any]]

#: The chance that stands for any possible move too rare for a float, so that it is not lost.
RAREST = 5e-324


def sources_of(moves: Sparse) -> Array:
    """The row of each stored entry; `moves.indices` has its column."""
    return np.repeat(np.arange(moves.shape[0], dtype=moves.indices.dtype), np.diff(moves.indptr))


def mask_of(positions: Positions, size: int) -> Array:
    mask = np.zeros(size, dtype=bool)
    mask[positions] = True
    return mask
