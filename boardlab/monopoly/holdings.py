"""Who holds what, as sets of squares, and the three changes that keep them in step with the state.

Rules and bots ask about holdings many times a turn, while these change about once.
"""

from boardlab.monopoly.board import HOTEL, Board, Title
from boardlab.monopoly.board.bits import Bits
from boardlab.monopoly.ladder import Ladder, even_steps
from boardlab.monopoly.state import State


class Holdings:
    def __init__(self, board: Board, ladder: Ladder, state: State) -> None:
        self._titles, self._ladder, self._state = board.titles, ladder, state
        #: By seat: the deeds, and what selling every building and mortgaging them all would bring.
        self.owned: list[Bits] = [0] * len(state.cash)
        self.assets = [0] * len(state.cash)
        self.mortgaged: Bits = 0
        #: The lots whose owner has their whole colour group.
        self.whole: Bits = 0
        self.built: Bits = 0
        #: The lots where the next building may stand, and those whose last may be sold.
        self.sites: Bits = 0
        self.tops: Bits = 0
        for deed in board.deeds:
            if (owner := state.owner[deed]) is not None:
                self.mortgaged |= state.mortgaged[deed] << deed
                self.built |= (state.level[deed] > 0) << deed
                self._enter(deed, owner, +1)

    def tables(self) -> object:
        return (
            self.owned,
            self.assets,
            self.mortgaged,
            self.whole,
            self.built,
            self.sites,
            self.tops,
        )

    def set_owner(self, deed: int, owner: int | None) -> None:
        former, self._state.owner[deed] = self._state.owner[deed], owner
        if former is not None:
            self._enter(deed, former, -1)
        if owner is not None:
            self._enter(deed, owner, +1)

    def set_mortgaged(self, seat: int, deed: int, mortgaged: bool) -> None:
        title = self._titles[deed]
        self._state.mortgaged[deed] = mortgaged
        self.mortgaged ^= 1 << deed
        self.assets[seat] += -title.loan if mortgaged else title.loan
        if self.whole & title.group:
            self._find_sites(title)

    def set_level(self, seat: int, lot: int, level: int) -> None:
        """Buildings come from the bank's stock, and go back to it."""
        state, title, paid = self._state, self._titles[lot], self._ladder.paid
        before, state.level[lot] = state.level[lot], level
        state.houses += before % HOTEL - level % HOTEL
        state.hotels += before // HOTEL - level // HOTEL
        self.assets[seat] += title.resale * (paid[level] - paid[before])
        if not (before and level):
            self.built ^= 1 << lot
        self._find_sites(title)

    def _enter(self, deed: int, seat: int, sign: int) -> None:
        """Add a deed to a player's holdings, or with a negative sign take it out."""
        state, title = self._state, self._titles[deed]
        self.owned[seat] ^= 1 << deed
        if not state.mortgaged[deed]:
            resale = title.resale * self._ladder.paid[state.level[deed]]
            self.assets[seat] += sign * (title.loan + resale)
        group = title.group
        if self.whole & group or (group and self.owned[seat] & group == group):
            self.whole ^= group
            self._find_sites(title)

    def _find_sites(self, title: Title) -> None:
        """Building takes a whole colour group, with no mortgage in it."""
        group, sites, tops = title.group, 0, 0
        if self.whole & group and not self.mortgaged & group:
            levels = []
            for lot in title.siblings:
                levels.append(self._state.level[lot])
            sites, tops = even_steps(self._ladder, group, *levels)
        self.sites = self.sites & ~group | sites
        self.tops = self.tops & ~group | tops
