"""The sensible bot's rules of thumb about one board, worked out once for all its games."""

from functools import lru_cache

from boardlab.monopoly.board import Board
from boardlab.monopoly.board.bits import Bits, bits_of, squares_in
from boardlab.monopoly.ladder import Ladder

#: Deeds are worth their price times this: in a whole colour group, and one lot short of it.
WHOLE_GROUP = 3.0
NEARLY_WHOLE = 1.4
#: What each further railway or utility adds to the worth of all of them.
PER_SIBLING = 0.15
#: The third house is the great leap in rent, so the first two are valued as steps toward it.
GOAL_LEVEL = 3


class RulesOfThumb:
    def __init__(self, board: Board, ladder: Ladder) -> None:
        self.titles = board.titles
        self.step = board.bid_step
        self.groups = [bits_of(group) for group in board.colour_groups]
        self.worth = lru_cache(maxsize=4_096)(self._worth)
        self.groups_of = lru_cache(maxsize=4_096)(self._groups_of)
        lots = [lot for group in board.colour_groups for lot in group]
        self.lots = bits_of(lots)

        def added(site: tuple[int, int]) -> float:
            title, level = self.titles[site[0]], site[1]
            goal = max(GOAL_LEVEL, ladder.above[level])
            steps = max(1, GOAL_LEVEL - level)
            return (title.rent[goal] - title.rent[level]) / (title.house * steps)

        sites = [(lot, level) for lot in lots for level in ladder.levels[:-1]]
        #: By lot, then level: where its next building ranks by rent for money, the best first.
        self.rank: dict[int, dict[int, int]] = {lot: {} for lot in lots}
        for rank, (lot, level) in enumerate(sorted(sites, key=added, reverse=True)):
            self.rank[lot][level] = rank
        #: By lot, then level: the rent that its last building earns for its price.
        self.loss = {
            lot: [
                (rent - self.titles[lot].rent[below]) / self.titles[lot].house
                for rent, below in zip(self.titles[lot].rent, ladder.below, strict=True)
            ]
            for lot in lots
        }

    def burden(self, mortgaged: Bits) -> int:
        return sum(self.titles[deed].lift_cost for deed in squares_in(mortgaged))

    def room(self, deeds: Bits) -> int:
        """What it costs to build up the whole groups among these deeds."""
        whole = sum(group for group in self.groups if deeds & group == group)
        return GOAL_LEVEL * sum(self.titles[lot].house for lot in squares_in(whole))

    def _groups_of(self, deeds: Bits) -> Bits:
        """All the lots of the colour groups that these deeds lie in."""
        return sum(group for group in self.groups if group & deeds)

    def _worth(self, held: Bits) -> float:
        """Of some deeds of one colour group, or some railways, or some utilities."""
        if not (deeds := squares_in(held)):
            return 0
        price, title = sum(self.titles[deed].price for deed in deeds), self.titles[deeds[0]]
        if not title.group:
            return price * (1 + PER_SIBLING * (len(deeds) - 1))
        missing = len(title.siblings) - len(deeds)
        return price * (WHOLE_GROUP if not missing else NEARLY_WHOLE if len(deeds) > missing else 1)


rules_of_thumb = lru_cache(maxsize=16)(RulesOfThumb)
