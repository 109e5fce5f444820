"""Who holds what: tables that follow from the state, and the changes that keep them in step.

Rules and bots ask these questions many times a turn, while deeds and buildings change about once.
"""

from bisect import insort
from collections.abc import Sequence

from boardlab.engine.referee import Referee
from boardlab.engine.steps import Table
from boardlab.monopoly.board import HOTEL, Board, Deeds
from boardlab.monopoly.bots.estimates import Site, estimates
from boardlab.monopoly.rules import Rules
from boardlab.monopoly.state import State


class Holdings(Referee[State]):
    """Every list stays sorted, so that it is the same however the position came about."""

    # Without these there would be over 30 attributes, which makes every method call slower.
    __slots__ = (
        "_site_on", "assets", "built", "cash", "deeds", "estimates", "group_loans", "groups",
        "level", "loans", "mortgaged", "open_sites", "outlays", "shares", "split",
        "strays", "titles",
    )  # fmt: skip

    board: Board
    rules: Rules

    def __init__(
        self, board: Board, rules: Rules, state: State, table: Table, max_rounds: int
    ) -> None:
        super().__init__(board, rules, state, table, max_rounds)
        #: The state's own lists, one look-up nearer.
        self.cash, self.level, self.mortgaged = state.cash, state.level, state.mortgaged
        #: The houses that a hotel replaces.
        self.full = rules.houses_for_hotel
        self.titles, self.estimates = board.titles, estimates(board, self.full)
        #: By level: how many house prices the buildings on a lot cost.
        self._paid = (*range(HOTEL), self.full + 1)
        seats = range(len(state.cash))
        #: By seat: the deeds owned, the mortgaged among them, and the whole colour groups.
        self.deeds: list[list[int]] = [[] for _ in seats]
        self.loans: list[list[int]] = [[] for _ in seats]
        self.groups: list[list[Deeds]] = [[] for _ in seats]
        #: By seat: the deeds that are neither mortgaged nor in a whole group.
        self.strays: list[list[int]] = [[] for _ in seats]
        #: By seat: the mortgaged lots of whole groups, which keep those from being built on.
        self.group_loans: list[list[int]] = [[] for _ in seats]
        #: By seat: where the next building may stand, the most rewarding first.
        self.open_sites: list[list[Site]] = [[] for _ in seats]
        self._site_on: list[Site | None] = [None] * len(board.squares)
        #: By seat: the price of each of those buildings, and of lifting each mortgage.
        self.outlays: list[list[int]] = [[] for _ in seats]
        #: By seat: what selling every building and mortgaging every deed would bring.
        self.assets = [0 for _ in seats]
        self._by_set: list[dict[int, Deeds]] = [{} for _ in board.sets]
        #: By deed: who owns which deeds of its group, or of the railways, or of the utilities.
        self.shares: Sequence[dict[int, Deeds]] = board.by_square(self._by_set)
        #: The colour groups that have more than one owner.
        self.split: list[Deeds] = []
        #: The buildings on the board, a hotel counting as five houses.
        self.built = sum(state.level)
        if state.owner.count(None) < len(state.owner):
            for deed in board.deeds:
                if (owner := state.owner[deed]) is not None:
                    self._enter(deed, owner)

    def holdings(self) -> object:
        """The tables, as plain data."""
        by_seat = (self.deeds, self.loans, self.groups, self.strays, self.outlays, self.assets)
        state = self.state
        linked = (
            state.cash is self.cash,
            state.level is self.level,
            state.mortgaged is self.mortgaged,
        )
        return (
            by_seat,
            self.group_loans,
            self.open_sites,
            self._by_set,
            self.split,
            self.built,
            linked,
        )

    def resale(self, lot: int) -> int:
        """What the bank pays for all the buildings on a lot."""
        return self.titles[lot].house // 2 * self._paid[self.state.level[lot]]

    def set_owner(self, deed: int, owner: int | None) -> None:
        owners = self.state.owner
        if self.workings:
            self.workings.clear()
        if (former := owners[deed]) is not None:
            self._strike(deed, former)
        owners[deed] = owner
        if owner is None:
            self.mortgaged[deed] = False
        else:
            self._enter(deed, owner)

    def give_up_deeds(self, seat: int) -> None:
        """All at once, for speed. They keep their mortgages and buildings for a new owner."""
        for group in self.groups[seat]:
            self._close(seat, group)
        for deed in self.deeds[seat]:
            self.state.owner[deed] = None
            shares, title = self.shares[deed], self.titles[deed]
            if shares.pop(seat, None) and title.is_lot and len(shares) == 1:
                self.split.remove(title.siblings)
        for table in (self.deeds, self.loans, self.groups, self.strays, self.group_loans):
            table[seat].clear()
        self.outlays[seat], self.assets[seat] = [], 0

    def take_loan(self, owner: int, deed: int) -> None:
        title = self.titles[deed]
        if self.workings:
            self.workings.clear()
        self.mortgaged[deed] = True
        self.assets[owner] -= title.loan
        insort(self.loans[owner], deed)
        insort(self.outlays[owner], title.lift_cost)
        if title.is_lot and title.siblings in self.groups[owner]:
            insort(self.group_loans[owner], deed)
            if self._site_on[deed] is not None:
                self._close(owner, title.siblings)
        else:
            self.strays[owner].remove(deed)

    def end_loan(self, owner: int, deed: int) -> None:
        title = self.titles[deed]
        if self.workings:
            self.workings.clear()
        self.mortgaged[deed] = False
        self.assets[owner] += title.loan
        self.loans[owner].remove(deed)
        self.outlays[owner].remove(title.lift_cost)
        if deed in self.group_loans[owner]:
            self.group_loans[owner].remove(deed)
            self._open(owner, title.siblings)
        else:
            insort(self.strays[owner], deed)

    def add_building(self, owner: int, lot: int) -> None:
        """Put the next building from the bank's stock on an open site."""
        state, site = self.state, self._site_on[lot]
        assert site is not None
        self._site_on[lot] = None
        self.open_sites[owner].remove(site)
        self.outlays[owner].remove(site.price)
        self.assets[owner] += site.price // 2
        if (level := self.level[lot]) == self.full:
            self.level[lot] = HOTEL
            state.houses += level
            state.hotels -= 1
            self.built += HOTEL - level
            return
        self.level[lot] = level + 1
        state.houses -= 1
        self.built += 1
        group = self.titles[lot].siblings
        for sibling in group:
            if self._site_on[sibling] is not None:
                return
        # Building is even, so the lots of the group are level again.
        self._open_level(owner, group, level + 1)

    def pull_down(self, owner: int, lot: int, level: int) -> None:
        """Return a lot's buildings to the bank's stock, down to this many houses."""
        state, title, before = self.state, self.titles[lot], self.level[lot]
        self.level[lot] = level
        if before == HOTEL:
            state.hotels += 1
        state.houses += before % HOTEL - level
        self.built -= before - level
        self.assets[owner] -= title.house // 2 * (self._paid[before] - level)
        self._close(owner, title.siblings, above=level)
        self._open_level(owner, (lot,), level)

    def _open(self, owner: int, group: Deeds) -> None:
        """Open the least built lots of a whole group, unless one of its lots is mortgaged."""
        lowest = HOTEL - 1
        for lot in group:
            if self.mortgaged[lot]:
                return
            if self.level[lot] < lowest:
                lowest = self.level[lot]
        self._open_level(owner, group, lowest)

    def _open_level(self, owner: int, lots: Deeds, level: int) -> None:
        for lot in lots:
            if self.level[lot] == level:
                site = self._site_on[lot] = self.estimates.sites[lot][level]
                insort(self.open_sites[owner], site)
                insort(self.outlays[owner], site.price)

    def _close(self, owner: int, group: Deeds, above: int = -1) -> None:
        for lot in group:
            if (site := self._site_on[lot]) is not None and site.level > above:
                self._site_on[lot] = None
                self.open_sites[owner].remove(site)
                self.outlays[owner].remove(site.price)

    def _enter(self, deed: int, owner: int) -> None:
        title, shares = self.titles[deed], self.shares[deed]
        insort(self.deeds[owner], deed)
        if self.mortgaged[deed]:
            insort(self.loans[owner], deed)
            insort(self.outlays[owner], title.lift_cost)
        else:
            insort(self.strays[owner], deed)
            self.assets[owner] += title.loan + (self.level[deed] and self.resale(deed))
        if owner in shares:
            held = [*shares[owner]]
            insort(held, deed)
            owned = shares[owner] = tuple(held)
        else:
            owned = shares[owner] = (deed,)
            if title.is_lot and len(shares) == 2:
                insort(self.split, title.siblings)
        if title.is_lot and owned == title.siblings:
            insort(self.groups[owner], title.siblings)
            for lot in owned:
                if self.mortgaged[lot]:
                    insort(self.group_loans[owner], lot)
                else:
                    self.strays[owner].remove(lot)
            self._open(owner, owned)

    def _strike(self, deed: int, owner: int) -> None:
        title, shares = self.titles[deed], self.shares[deed]
        owned = shares.pop(owner)
        if len(owned) > 1:
            held = [*owned]
            held.remove(deed)
            shares[owner] = tuple(held)
        elif title.is_lot and len(shares) == 1:
            self.split.remove(title.siblings)
        if title.is_lot and owned == title.siblings:
            self.groups[owner].remove(owned)
            self._close(owner, owned)
            for lot in owned:
                if self.mortgaged[lot]:
                    self.group_loans[owner].remove(lot)
                else:
                    insort(self.strays[owner], lot)
        self.deeds[owner].remove(deed)
        if self.mortgaged[deed]:
            self.loans[owner].remove(deed)
            self.outlays[owner].remove(title.lift_cost)
        else:
            self.strays[owner].remove(deed)
            self.assets[owner] -= title.loan + (self.level[deed] and self.resale(deed))
