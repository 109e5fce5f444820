"""The sensible bot's rules of thumb about one board, worked out once for all its games."""

from functools import lru_cache

import msgspec

from boardlab.monopoly.board import HOTEL, Board, Deeds, Square

#: Deeds are worth their price times this: in a whole colour group, and one lot short of it.
WHOLE_GROUP = 3.0
NEARLY_WHOLE = 1.4
#: What each further railway or utility adds to the worth of all of them.
PER_SIBLING = 0.15
#: A board of one's own may have sets so large that their subsets cannot all be kept.
_KEPT = 4_096


class Site(msgspec.Struct, frozen=True, order=True, gc=False):
    """A lot's next building. Sites sort by the rent that it adds for its price, the most first."""

    rank: int
    lot: int
    level: int
    price: int


class Estimates:
    def __init__(self, board: Board, full: int) -> None:
        self._squares, self._siblings = board.squares, board.siblings
        #: By lot, then by level.
        self.sites = _sites(board, full)
        #: By lot, then by level: the rent that goes with its last building, for that one's price.
        self.rent_lost = tuple(_rent_lost(square, full) for square in board.squares)
        #: By `View.built`: the cash to keep for rents.
        self.reserves = tuple(
            board.starting_cash * min(4 + built // 2, 20) // 100
            for built in range(HOTEL * len(board.deeds) + 1)
        )
        self.worth = lru_cache(_KEPT)(self._worth)
        self.merger = lru_cache(_KEPT)(self._merger)

    def _worth(self, held: Deeds) -> float:
        """The worth of holding these deeds of one set."""
        if not held:
            return 0
        price, count = sum(self._squares[deed].price for deed in held), len(held)
        if self._squares[held[0]].kind != "lot":
            return price * (1 + PER_SIBLING * (count - 1))
        missing = len(self._siblings[held[0]]) - count
        return price * (WHOLE_GROUP if not missing else NEARLY_WHOLE if count > missing else 1)

    def _merger(self, ours: Deeds, theirs: Deeds) -> tuple[float, float, float, float]:
        """Two shares of a group: the worth of each, and what each gains by taking the other."""
        together, we_have, they_have = map(self.worth, (ours + theirs, ours, theirs))
        return we_have, they_have, together - we_have, together - they_have


def _sites(board: Board, full: int) -> tuple[tuple[Site, ...], ...]:
    def added(site: tuple[int, int]) -> float:
        square, level = board.squares[site[0]], site[1]
        # The third house is the great leap, so the first two are valued as steps toward it.
        goal = 3 if level < 3 else HOTEL if level == full else level + 1
        return (square.rent[goal] - square.rent[level]) / (square.house * max(1, 3 - level))

    levels = [range(HOTEL if kind == "lot" else 0) for kind in board.kinds]
    every = [(lot, level) for lot, ladder in enumerate(levels) for level in ladder]
    ranks = {site: rank for rank, site in enumerate(sorted(every, key=added, reverse=True))}
    return tuple(
        tuple(Site(ranks[lot, level], lot, level, board.squares[lot].house) for level in ladder)
        for lot, ladder in enumerate(levels)
    )


def _rent_lost(square: Square, full: int) -> tuple[float, ...]:
    if square.kind != "lot":
        return ()
    rent = square.rent
    return 0, *((rent[level] - rent[min(level - 1, full)]) / square.house for level in range(1, 6))


estimates = lru_cache(maxsize=16)(Estimates)
