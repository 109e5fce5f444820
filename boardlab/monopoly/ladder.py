"""The levels that a lot goes through, from bare to the hotel, and the rule of building evenly."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import msgspec

from boardlab.monopoly.board import HOTEL
from boardlab.monopoly.board.bits import Bits, bits_of, squares_in


class Ladder(msgspec.Struct, frozen=True, eq=False):
    """All but `full` and `levels` are by level."""

    #: The houses that a hotel replaces.
    full: int
    levels: tuple[int, ...]
    above: tuple[int, ...]
    below: tuple[int, ...]
    #: "house" or "hotel".
    next_building: tuple[str, ...]
    #: How many house prices the buildings cost.
    paid: tuple[int, ...]

    def is_even(self, levels: Sequence[int]) -> bool:
        """Whether no lot of a group is more than one building ahead of another."""
        return min(levels) >= self.below[max(levels)]


@lru_cache
def ladder_of(full: int) -> Ladder:
    levels, every = (*range(full + 1), HOTEL), range(HOTEL + 1)
    above = dict(pairwise(levels))
    below = {upper: lower for lower, upper in above.items()}
    return Ladder(
        full,
        levels,
        above=tuple(above.get(level, level) for level in every),
        below=tuple(below.get(level, level) for level in every),
        next_building=tuple("house" if level < full else "hotel" for level in every),
        paid=(*range(HOTEL), full + 1),
    )


@lru_cache(maxsize=1_024)
def even_steps(ladder: Ladder, group: Bits, *levels: int) -> tuple[Bits, Bits]:
    """The lots that can gain a building and leave the group even; those that can lose one."""

    def can_go(to: tuple[int, ...]) -> Bits:
        return bits_of(
            squares_in(group)[at]
            for at, level in enumerate(levels)
            if to[level] != level and ladder.is_even((*levels[:at], to[level], *levels[at + 1 :]))
        )

    return can_go(ladder.above), can_go(ladder.below)
