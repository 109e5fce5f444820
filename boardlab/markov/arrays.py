"""The kinds of array that chains are made of, and a few ways to index them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Positions = NDArray[np.intp]
#: For each state, its next states' positions with whole weights, or with formulas.
Weights = list[dict[int, Any]]

#: The chance that stands for any possible move too rare for a float, so that it is not lost.
RAREST = 5e-324


def mask_of(positions: Positions, size: int) -> Array:
    mask = np.zeros(size, dtype=bool)
    mask[positions] = True
    return mask


def starts(counts: Array) -> Array:
    """Where each of these runs begins when they are laid end to end, and where the last ends."""
    return np.append(0, np.cumsum(counts))


def spans(first: Array, which: Array) -> Array:
    """The numbers from `first[i]` up to `first[i + 1]`, for each i of `which` in turn."""
    counts = first[which + 1] - first[which]
    return np.asarray(
        np.repeat(first[which] - starts(counts)[:-1], counts) + np.arange(counts.sum())
    )
