"""The sensible bot's rules of thumb about one board, worked out once for all its games."""

from collections.abc import Callable
from functools import lru_cache
from typing import Self

import msgspec

from boardlab.monopoly.board import HOTEL, Board, Deeds

#: Deeds are worth their price times this: in a whole colour group, and one lot short of it.
WHOLE_GROUP = 3.0
NEARLY_WHOLE = 1.4
#: What each further railway or utility adds to the worth of all of them.
PER_SIBLING = 0.15
#: A board of one's own may have sets so large that not all their subsets can be kept.
_SUBSETS_KEPT = 4_096


class Site(msgspec.Struct, frozen=True, order=True, array_like=True, gc=False):
    """A lot's next building. Sites sort by the rent that it adds for its price, the most first."""

    rank: int
    lot: int
    level: int
    price: int


class Estimates(msgspec.Struct, frozen=True, eq=False):
    board: Board
    #: The houses that a hotel replaces.
    full: int
    #: By lot, then by level.
    sites: tuple[tuple[Site, ...], ...]
    #: By lot, then by level: the rent that its last building earns for its price, and the lot.
    losses: tuple[tuple[tuple[float, int], ...], ...]
    #: By the houses on the board, a hotel counting as five: the cash to keep for rents.
    reserves: tuple[int, ...]
    #: For a set, the deeds held of it, and any that are got and given: the change in its worth.
    change: Callable[[Deeds, Deeds, Deeds, Deeds], float]
    #: For two shares of a group: the worth of each, and what each gains by taking the other.
    merger: Callable[[Deeds, Deeds], tuple[float, float, float, float]]

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[object, tuple[Board, int]]:
        return estimates, (self.board, self.full)


@lru_cache(maxsize=16)
def estimates(board: Board, full: int) -> Estimates:
    def worth(held: Deeds) -> float:
        """Of these deeds of one set."""
        if not held:
            return 0
        price, count = sum(board.squares[deed].price for deed in held), len(held)
        if board.kinds[held[0]] != "lot":
            return price * (1 + PER_SIBLING * (count - 1))
        missing = len(board.siblings[held[0]]) - count
        return price * (WHOLE_GROUP if not missing else NEARLY_WHOLE if count > missing else 1)

    @lru_cache(maxsize=_SUBSETS_KEPT)
    def change(siblings: Deeds, held: Deeds, gets: Deeds, gives: Deeds) -> float:
        after = (deed for deed in siblings if deed in gets or (deed in held and deed not in gives))
        return worth(tuple(after)) - worth(held)

    @lru_cache(maxsize=_SUBSETS_KEPT)
    def merger(ours: Deeds, theirs: Deeds) -> tuple[float, float, float, float]:
        together = worth(ours + theirs)
        return worth(ours), worth(theirs), together - worth(ours), together - worth(theirs)

    percents = (min(4 + built // 2, 20) for built in range(HOTEL * len(board.deeds) + 1))
    return Estimates(
        board=board,
        full=full,
        sites=_sites(board, full),
        losses=tuple(_losses(board, full, lot) for lot in range(len(board.squares))),
        reserves=tuple(board.starting_cash * percent // 100 for percent in percents),
        change=change,
        merger=merger,
    )


def _sites(board: Board, full: int) -> tuple[tuple[Site, ...], ...]:
    def added(site: tuple[int, int]) -> float:
        square, level = board.squares[site[0]], site[1]
        # The third house is the great leap, so the first two are valued as steps toward it.
        goal = 3 if level < 3 else HOTEL if level == full else level + 1
        return (square.rent[goal] - square.rent[level]) / (square.house * max(1, 3 - level))

    levels = [range(HOTEL if kind == "lot" else 0) for kind in board.kinds]
    every = [(lot, level) for lots in board.colour_groups for lot in lots for level in levels[lot]]
    ranks = {site: rank for rank, site in enumerate(sorted(every, key=added, reverse=True))}
    return tuple(
        tuple(Site(ranks[lot, level], lot, level, board.squares[lot].house) for level in ladder)
        for lot, ladder in enumerate(levels)
    )


def _losses(board: Board, full: int, lot: int) -> tuple[tuple[float, int], ...]:
    square = board.squares[lot]
    if square.kind != "lot":
        return ()
    return tuple(
        ((rent - square.rent[min(max(level - 1, 0), full)]) / square.house, lot)
        for level, rent in enumerate(square.rent)
    )
