"""The questions that rules, bots and screens put to a position. None of them changes it."""

import msgspec

from boardlab.engine.view import ReadOnly
from boardlab.firstflat.board import Board, Career, Square
from boardlab.firstflat.names import ACCOUNTS, CARDS, EARNING, FLAT, HOUSING, PERKS, TICKETS
from boardlab.firstflat.routes import arrows_from
from boardlab.firstflat.rules import Rules
from boardlab.firstflat.state import Player, State, audit


class Visit(msgspec.Struct):
    """What counts towards the limits of one visit to a square."""

    #: Tickets or study cards.
    cards_bought: int = 0
    #: Housing savings withdrawn, by seat: any bidder may need some.
    housing_taken: dict[int, int] = {}

    def begin(self) -> None:
        self.cards_bought, self.housing_taken = 0, {}


class Position(ReadOnly):
    board: Board
    rules: Rules
    state: State
    visit: Visit

    def seats_from(self, seat: int) -> list[int]:
        return [*range(seat, len(self.state.cash)), *range(seat)]

    def audit(self) -> None:
        audit(self.board, self.state)

    @property
    def jackpot(self) -> int:
        return self.state.jackpot

    def player(self, seat: int) -> Player:
        return self.state.players[seat]

    def cash(self, seat: int) -> int:
        return self.state.cash[seat]

    def square(self, seat: int) -> Square:
        return self.board.square(self.player(seat).square)

    def career(self, seat: int) -> Career:
        return self.board.careers[self.player(seat).career - 1]

    def is_minister(self, seat: int) -> bool:
        """Whether the player is at the top of the career ladder."""
        return self.player(seat).career == len(self.board.careers)

    def arrows(self, seat: int, square: int) -> tuple[int, ...]:
        """Where this player may go on to from a square."""
        return arrows_from(self.board, square, self.is_minister(seat))

    def salaries(self, seat: int) -> dict[str, int]:
        """The player's pay by column, whatever cards they hold."""
        pay = zip(self.board.columns, self.career(seat).salaries, strict=True)
        return {column.id: amount * self.rules.salary_factor for column, amount in pay}

    def missing(self, seat: int) -> list[str]:
        """What the player still needs to win."""
        owned = self.player(seat).items
        return [item for item in self.board.list_prices if item not in owned]

    def property_value(self, seat: int) -> int:
        """The list price of what the player owns, which is what a fire would take."""
        return sum(self.board.list_prices[item] for item in self.player(seat).items)

    def price(self, seat: int, what: str) -> int:
        """What one of anything that `Buy` names costs this player at its counter."""
        if what in self.board.list_prices:
            return self.board.list_prices[what]
        if what in TICKETS:
            return self.board.ticket_price(what, getattr(self.player(seat), f"{what}_vip"))
        price: int = getattr(self.board.prices, what)
        return price

    def can_bank(self, seat: int) -> bool:
        kind = self.square(seat).kind
        with_card = kind == "start" or kind in EARNING
        return kind == "bank" or (with_card and self.player(seat).bank_card)

    def withdrawable(self, seat: int, account: str) -> int:
        """All of the notes; of housing savings, what is left of this visit's half."""
        balance, taken = self.player(seat).count(account), self.visit.housing_taken.get(seat, 0)
        return max(0, (balance + taken) // 2 - taken) if account == HOUSING else balance

    def means(self, seat: int, what: str) -> int:
        """The most that the player can pay for a thing. A bank card adds savings, for items."""
        player = self.player(seat)
        if not (player.bank_card and what in self.board.list_prices):
            return self.cash(seat)
        housing = player.housing if what == FLAT else self.withdrawable(seat, HOUSING)
        return max(0, self.cash(seat) + player.notes + housing - player.arrears)

    def debt(self, seat: int) -> int:
        """What would end the loan, arrears included."""
        player = self.player(seat)
        loan = self.board.loan(player.loan)
        return player.arrears + (loan.payoff if loan else 0)

    def funds(self, seat: int) -> int:
        """Cash and savings, less the debt."""
        player = self.player(seat)
        return self.cash(seat) + player.notes + player.housing - self.debt(seat)

    def wealth(self, seat: int) -> int:
        return self.funds(seat) + self.property_value(seat)

    def standing(self, seat: int) -> dict[str, object]:
        player = self.player(seat)
        return {
            "square": player.square,
            "cash": self.cash(seat),
            "wealth": self.wealth(seat),
            "career": player.career,
            "flat": FLAT in player.items,
            "items": sum(item != FLAT for item in player.items),
            "debt": self.debt(seat),
            **{field: getattr(player, field) for field in (*ACCOUNTS, *CARDS, *PERKS)},
        }
