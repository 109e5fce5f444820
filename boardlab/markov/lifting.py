"""Solve a system of whole numbers exactly, with floats doing nearly all of the work.

It is long division. The rounded inverse gives the next 32 or 16 bits of every unknown, and the
remainder stays so small that floats hold it exactly. Once there are twice as many bits as the
answer's denominator has, Euclid's algorithm finds it. This is known as numeric-symbolic lifting.
No rounding is trusted: an answer is given only if it fits the equations in whole numbers.
"""

import itertools

import numpy as np

from boardlab.markov.labels import Array

#: Floats hold whole numbers of this many bits, with a few to spare.
_ROOM = 50
_DIGIT_SIZES = (32, 16)
#: So many bits beyond twice the denominator's make it unlikely to be a coincidence.
_SURPLUS = 24


def solve(matrix: Array, vector: Array) -> tuple[list[int], int] | None:
    """The numerators and the denominator of x in `matrix @ x = vector`, which has one solution.

    None if the entries are too large for floats, or the system too sensitive to rounding.
    """
    from scipy.linalg.lapack import dgetrf, dgetri

    inverse, singular = dgetri(*dgetrf(matrix)[:2], lwork=64 * len(matrix))
    row_sums = np.abs(matrix).sum(axis=1)
    with np.errstate(all="ignore"):
        lost = np.log2(row_sums.max() * max(np.abs(inverse).sum(axis=1).max(), 1))
        whole = np.rint(inverse @ vector)
        fits = np.abs(whole).max() * row_sums.max() + np.abs(vector).max() < 2**_ROOM
    bits = next((bits for bits in _DIGIT_SIZES if bits + lost < _ROOM), None)
    if singular or not fits or bits is None:
        return None
    base, digits, remainder = 2.0**bits, [whole], vector - matrix @ whole
    # The denominator divides the determinant, which is at most the product of the row sums.
    most = (2 * np.log2(row_sums).sum() + 2 * _SURPLUS) // bits + 2
    while len(digits) <= most:
        for _ in range(max(8, len(digits) // 2)):
            remainder *= base
            digits.append(np.rint(inverse.dot(remainder)))
            remainder -= matrix.dot(digits[-1])
        if not np.abs(digits[-1]).max() <= base:
            return None
        found = _as_fractions(np.array(digits, dtype=np.int64), bits)
        if found and _is_solution(matrix, vector, *found):
            return found
    return None


def _as_fractions(digits: Array, bits: int) -> tuple[list[int], int] | None:
    """A row of `digits` is one place of every unknown, the whole part first."""
    places = bits * (len(digits) - 1)
    one, half = 1 << places, 1 << (places - 1)
    root, limit = 1 << (places // 2), 1 << ((places - _SURPLUS) // 2)
    # The sum has nearly all of the common denominator, so alone it tells if there are bits enough.
    (total,) = _joined(digits.sum(axis=1, keepdims=True), bits)
    denominator = _multiplier(total % one, one, root)
    if denominator > limit:
        return None
    numerators: list[int] = []
    for unknown in _joined(digits, bits):
        error = ((unknown * denominator + half) & (one - 1)) - half
        if abs(error) > 2 * denominator:
            missing = _multiplier(abs(error), one, root)
            if (denominator := denominator * missing) > limit:
                return None
            numerators = [numerator * missing for numerator in numerators]
        numerators.append((unknown * denominator + half) >> places)
    return numerators, denominator


def _joined(digits: Array, bits: int) -> list[int]:
    """Each column as one number. Digits may be negative, or overflow into the place before."""
    # Digits that stand 64 bits apart cannot overlap, so each such set is read at once as bytes.
    stride, lift = 64 // bits, 1 << 62
    numbers = [0] * digits.shape[1]
    for place in range(stride):
        words = digits[::-1][place::stride]
        size, packed = 8 * len(words), (words.T + lift).astype("<u8").tobytes()
        lifted = int.from_bytes(lift.to_bytes(8, "little") * len(words), "little")
        numbers = [
            number + ((int.from_bytes(packed[at : at + size], "little") - lifted) << bits * place)
            for number, at in zip(numbers, itertools.count(0, size), strict=False)
        ]
    return numbers


def _multiplier(top: int, bottom: int, near: int) -> int:
    """The least multiplier that brings `top` within `near` of a multiple of `bottom`."""
    before, multiplier = 0, 1
    while top > near:
        times, rest = divmod(bottom, top)
        bottom, top = top, rest
        before, multiplier = multiplier, before + times * multiplier
    return multiplier


def _is_solution(matrix: Array, vector: Array, numerators: list[int], denominator: int) -> bool:
    unknowns = np.array(numerators, dtype=object)
    rows, columns = np.nonzero(matrix)
    terms = matrix[rows, columns].astype(np.int64) * unknowns[columns]
    sums = np.add.reduceat(terms, np.searchsorted(rows, np.arange(len(matrix))))
    return list(sums) == [int(entry) * denominator for entry in vector.tolist()]
