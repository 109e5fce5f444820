"""Sets of squares as the bits of an int, which are quick to combine, compare and remember."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

#: Square n is in the set if the bit `1 << n` is set.
Bits: TypeAlias = int


def bits_of(squares: Iterable[int]) -> Bits:
    bits = 0
    for square in squares:
        bits |= 1 << square
    return bits


@lru_cache(maxsize=8_192)
def squares_in(bits: Bits) -> tuple[int, ...]:
    """In the order of the board."""
    squares = []
    while bits:
        squares.append(last := bits.bit_length() - 1)
        bits ^= 1 << last
    return tuple(squares[::-1])
