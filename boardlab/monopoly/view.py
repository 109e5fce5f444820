"""What can be read off a position: holdings, rents and wealth. Bots are given this."""

import msgspec

from boardlab._base.errors import IllegalMove
from boardlab.engine.steps import Decision, Move, Table
from boardlab.monopoly.board import HOTEL, Board, Card
from boardlab.monopoly.holdings import Holdings
from boardlab.monopoly.rules import Rules
from boardlab.monopoly.state import State


class Debt(msgspec.Struct):
    """A payment that waits for its debtor to raise the money. No creditor means the bank."""

    debtor: int
    creditor: int | None
    amount: int


class View(Holdings):
    """Rents and amounts are read from the state itself, so a bot can try a change on a copy."""

    def __init__(
        self, board: Board, rules: Rules, state: State, table: Table, max_rounds: int
    ) -> None:
        super().__init__(board, rules, state, table, max_rounds)
        self.salary = board.salary if rules.salary is None else rules.salary
        self.fine = board.fine if rules.fine is None else rules.fine
        self.debt: Debt | None = None
        #: The offers made in this turn, by anyone.
        self.offers = 0

    def position(self) -> object:
        amounts = (self.salary, self.fine, self.full)
        return self.state, self.debt, self.offers, self.workings is None, amounts, self.holdings()

    def allows(self, decision: Decision, move: Move, seat: int | None = None) -> bool:
        """Whether a move is legal for the player asked, or for another seat stepping in."""
        try:
            self.check(decision, decision.seat if seat is None else seat, move)
        except IllegalMove:
            return False
        return True

    def rent(self, square: int, pips: float = 0, card: Card | None = None) -> int:
        """What a visitor owes on a deed. `pips` is the roll, and `card` the one that led here."""
        state = self.state
        owner = state.owner[square]
        if owner is None or state.mortgaged[square]:
            return 0
        title = self.titles[square]
        if level := state.level[square]:
            return title.rent[level]
        if title.is_lot:
            group = title.siblings
            if group in self.groups[owner] and (
                self.rules.double_rent_with_mortgage or not self.any_mortgaged(group)
            ):
                return 2 * title.rent[0]
            return title.rent[0]
        rent = title.rent[: len(self.shares[square][owner])][-1]
        if self.board.kinds[square] == "utility":
            rent = round(pips * (card.per_pip if card and card.per_pip else rent))
        return rent * card.rent_factor if card else rent

    def sites(self, seat: int) -> tuple[int, ...]:
        """The lots where this player's next building may stand, whatever its price.

        They are the least built lots of each whole group that has no mortgage, short of a hotel.
        """
        lots = [site.lot for site in self.open_sites[seat]]
        return tuple([lot for group in self.groups[seat] for lot in group if lot in lots])

    def any_mortgaged(self, group: tuple[int, ...]) -> bool:
        return any(self.state.mortgaged[lot] for lot in group)

    def any_built(self, deed: int) -> bool:
        """Whether a building stands anywhere in this deed's group."""
        for lot in self.titles[deed].siblings:  # noqa: SIM110 - asked so often that a loop pays
            if self.level[lot]:
                return True
        return False

    def houses_paid(self, lot: int) -> int:
        """How many house prices the buildings on a lot cost."""
        return self._paid[self.state.level[lot]]

    def lift_cost(self, deed: int) -> int:
        return self.titles[deed].lift_cost

    def raisable(self, seat: int) -> int:
        """Cash, with buildings sold at half price and every deed mortgaged."""
        state = self.state
        free = (deed for deed in self.deeds[seat] if not state.mortgaged[deed])
        return state.cash[seat] + sum(self.titles[deed].loan + self.resale(deed) for deed in free)

    def means(self, seat: int) -> int:
        """`raisable` in the position as it was played, without counting."""
        return self.cash[seat] + self.assets[seat]

    def wealth(self, seat: int) -> int:
        """Cash, deeds at their price or at half if mortgaged, and buildings at cost."""
        total = self.state.cash[seat]
        for deed in self.deeds[seat]:
            square = self.board.squares[deed]
            total += square.loan if self.state.mortgaged[deed] else square.price
            total += square.house * self.houses_paid(deed)
        return total

    def buildings(self, seat: int) -> tuple[int, int]:
        """A player's houses and hotels."""
        levels = [self.level[deed] for deed in self.deeds[seat]]
        hotels = levels.count(HOTEL)
        return sum(levels) - HOTEL * hotels, hotels

    def standing(self, seat: int) -> dict[str, object]:
        state = self.state
        houses, hotels = self.buildings(seat)
        return {
            "square": state.tokens[seat].square,
            "cash": state.cash[seat],
            "wealth": self.wealth(seat),
            "deeds": tuple(sorted(self.deeds[seat])),
            "mortgaged": tuple(sorted(self.loans[seat])),
            "houses": houses,
            "hotels": hotels,
            "in_jail": bool(state.tokens[seat].jail),
            "jail_cards": len(state.jail_cards[seat]),
            "bankrupt": state.out[seat],
        }
