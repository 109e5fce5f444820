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
        #: By seat.
        self.owned: list[Bits] = [0] * len(state.cash)
        self.mortgaged: Bits = 0
        #: The lots whose owner has their whole colour group.
        self.whole: Bits = 0
        self.built: Bits = 0
        #: The lots where the next building may stand, and those whose last may be sold.
        self.sites: Bits = 0
        self.tops: Bits = 0
        for deed in board.deeds:
            if (owner := state.owner[deed]) is not None:
                self.owned[owner] |= 1 << deed
                self.mortgaged |= state.mortgaged[deed] << deed
                self.built |= (state.level[deed] > 0) << deed
                self._review(self._titles[deed], owner)

    def sets(self) -> tuple[Bits, ...]:
        return *self.owned, self.mortgaged, self.whole, self.built, self.sites, self.tops

    def set_owner(self, deed: int, owner: int | None) -> None:
        former, self._state.owner[deed] = self._state.owner[deed], owner
        if former is not None:
            self.owned[former] ^= 1 << deed
        if owner is not None:
            self.owned[owner] ^= 1 << deed
        self._review(self._titles[deed], owner)

    def set_mortgaged(self, deed: int, mortgaged: bool) -> None:
        self.mortgaged ^= (self._state.mortgaged[deed] != mortgaged) << deed
        self._state.mortgaged[deed] = mortgaged
        self._review(self._titles[deed], self._state.owner[deed])

    def set_level(self, lot: int, level: int) -> None:
        """Buildings come from the bank's stock, and go back to it."""
        state = self._state
        before, state.level[lot] = state.level[lot], level
        state.houses += before % HOTEL - level % HOTEL
        state.hotels += before // HOTEL - level // HOTEL
        if not (before and level):
            self.built ^= 1 << lot
        self._review(self._titles[lot], state.owner[lot])

    def _review(self, title: Title, owner: int | None) -> None:
        """Building takes a whole colour group, with no mortgage in it."""
        group = title.group
        if self.whole & group:
            self.whole ^= group
            self.sites &= ~group
            self.tops &= ~group
        if group and owner is not None and self.owned[owner] & group == group:
            self.whole |= group
            if not self.mortgaged & group:
                levels = tuple(map(self._state.level.__getitem__, title.siblings))
                sites, tops = even_steps(self._ladder, title.siblings, levels)
                self.sites |= sites
                self.tops |= tops
