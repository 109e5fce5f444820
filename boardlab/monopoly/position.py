"""What can be read off a position: holdings, rents and wealth."""

from collections.abc import Iterable

from boardlab.engine.referee import seats_from
from boardlab.engine.view import ReadOnly
from boardlab.monopoly.audit import audit
from boardlab.monopoly.board import HOTEL, Board, Card, Deeds, Title
from boardlab.monopoly.board.bits import squares_in
from boardlab.monopoly.holdings import Holdings
from boardlab.monopoly.ladder import Ladder
from boardlab.monopoly.rules import Rules
from boardlab.monopoly.state import Claim, Debt, State, TurnNotes


class Position(ReadOnly):
    board: Board
    rules: Rules
    state: State
    notes: TurnNotes
    holdings: Holdings
    ladder: Ladder
    titles: tuple[Title, ...]
    salary: int
    fine: int

    @property
    def debt(self) -> Debt | None:
        """The debt that is being settled now."""
        return self.notes.debts[-1] if self.notes.debts else None

    def debt_of(self, seat: int) -> Debt | None:
        for debt in self.notes.debts:
            if debt.debtor == seat:
                return debt
        return None

    def is_doomed(self, seat: int) -> bool:
        """Whether a player owes more than they can raise, so that only a deal can save them."""
        debt = self.debt_of(seat)
        return debt is not None and self.state.later_rulings and self.raisable(seat) < debt.amount

    def is_last_bankruptcy(self, seat: int) -> bool:
        """Whether this player's bankruptcy ends a short game, with their buildings standing."""
        others_out = [out for other, out in enumerate(self.state.out) if other != seat]
        return self.rules.variant == "short" and (any(others_out) or len(others_out) == 1)

    def audit(self) -> None:
        audit(self.board, self.rules, self.state)

    def seats_from(self, seat: int) -> list[int]:
        return seats_from(self.state, seat)

    def deeds_of(self, seat: int) -> Deeds:
        return squares_in(self.holdings.owned[seat])

    def loans_of(self, seat: int) -> Deeds:
        """A player's mortgaged deeds."""
        return squares_in(self.holdings.owned[seat] & self.holdings.mortgaged)

    def groups_of(self, seat: int) -> list[Deeds]:
        """A player's whole colour groups."""
        lots = squares_in(self.holdings.owned[seat] & self.holdings.whole)
        return [group for lot in lots if (group := self.titles[lot].siblings)[0] == lot]

    def sites(self, seat: int) -> Deeds:
        """The lots where this player's next building may stand, whatever its price."""
        sites = self.holdings.sites
        return tuple([lot for group in self.groups_of(seat) for lot in group if sites >> lot & 1])

    def sites_for(self, seat: int, building: str) -> list[int]:
        """Where a player could put a "house", or a "hotel", next."""
        return [lot for lot in self.sites(seat) if self.next_building(lot) == building]

    def next_building(self, lot: int) -> str:
        return self.ladder.next_building[self.state.level[lot]]

    def in_stock(self, building: str) -> int:
        return self.state.hotels if building == "hotel" else self.state.houses

    def any_built(self, deed: int) -> bool:
        """Whether a building stands anywhere in this deed's group."""
        return self.holdings.built & self.titles[deed].group != 0

    def houses_paid(self, lot: int) -> int:
        """How many house prices the buildings on a lot cost."""
        return self.ladder.paid[self.state.level[lot]]

    def buildings(self, seat: int) -> tuple[int, int]:
        """A player's houses and hotels."""
        levels = [self.state.level[deed] for deed in self.deeds_of(seat)]
        hotels = levels.count(HOTEL)
        return sum(levels) - HOTEL * hotels, hotels

    def rent(self, square: int, pips: float = 0, card: Card | None = None) -> int:
        """What a visitor owes on a deed. `pips` is the roll, and `card` the one that led here."""
        state, title = self.state, self.titles[square]
        owner = state.owner[square]
        if owner is None or state.mortgaged[square]:
            return 0
        if level := state.level[square]:
            return title.rent[level]
        holdings = self.holdings
        if title.group:
            doubled = holdings.whole & title.group and (
                self.rules.double_rent_with_mortgage or not holdings.mortgaged & title.group
            )
            return 2 * title.rent[0] if doubled else title.rent[0]
        rent = title.rent[: (holdings.owned[owner] & title.family).bit_count()][-1]
        if title.kind == "utility":
            rent = round(pips * (card.per_pip if card and card.per_pip else rent))
        return rent * card.rent_factor if card else rent

    def claim(self, owner: int, square: int) -> Claim | None:
        """The rent that an owner can still ask for on a square."""
        claims = self.state.claims
        return next((due for due in claims if (due.owner, due.square) == (owner, square)), None)

    def lift_cost(self, deed: int) -> int:
        return self.titles[deed].lift_cost

    def interest_on(self, deeds: Iterable[int]) -> int:
        """What taking over these deeds costs at once."""
        total = 0
        for deed in deeds:
            if self.state.mortgaged[deed]:
                total += self.titles[deed].interest
        return total

    def raisable(self, seat: int) -> int:
        """Cash, with every building sold and every deed mortgaged."""
        return self.state.cash[seat] + self.holdings.assets[seat]

    def wealth(self, seat: int) -> int:
        """Cash, deeds at their price or at half if mortgaged, and buildings at cost."""
        state, paid = self.state, self.ladder.paid
        total = state.cash[seat]
        for deed in self.deeds_of(seat):
            title = self.titles[deed]
            total += title.loan if state.mortgaged[deed] else title.price
            total += title.house * paid[state.level[deed]]
        return total

    def standing(self, seat: int) -> dict[str, object]:
        state = self.state
        houses, hotels = self.buildings(seat)
        return {
            "square": state.tokens[seat].square,
            "cash": state.cash[seat],
            "wealth": self.wealth(seat),
            "deeds": self.deeds_of(seat),
            "mortgaged": self.loans_of(seat),
            "houses": houses,
            "hotels": hotels,
            "in_jail": bool(state.tokens[seat].jail),
            "jail_cards": len(state.jail_cards[seat]),
            "bankrupt": state.out[seat],
        }
