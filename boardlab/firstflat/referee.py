"""First Flat at work on a state, and the questions that bots and widgets may put to it."""

from collections import Counter

from boardlab.engine import referee
from boardlab.engine.steps import Decision, Move, Table
from boardlab.firstflat import bank, legal, squares
from boardlab.firstflat.board import Board, Career, Square
from boardlab.firstflat.movement import arrows_from
from boardlab.firstflat.names import ACCOUNTS, CARDS, EARNING, FLAT, HOUSING, PERKS, TICKETS
from boardlab.firstflat.rules import Rules
from boardlab.firstflat.state import Player, State, audit


class Referee(referee.Referee[State]):
    """`game.view`. Every method that takes a seat and returns a value only reads."""

    board: Board
    rules: Rules

    def __init__(
        self, board: Board, rules: Rules, state: State, table: Table, max_rounds: int
    ) -> None:
        super().__init__(board, rules, state, table, max_rounds)
        #: The open decision and its options, which bots would otherwise have worked out again.
        self._asked: tuple[Decision | None, list[Move]] = None, []
        self._begin_visit()

    def _begin_visit(self) -> None:
        #: Tickets or study cards bought on this visit.
        self.cards_bought = 0
        #: Housing savings withdrawn on this visit, by seat: any bidder may need some.
        self.housing_taken: Counter[int] = Counter()

    def set_up(self) -> None:
        for seat in self.seats_from(0):
            bank.offer_loan(self, seat)

    def take_turn(self, seat: int) -> None:
        self._begin_visit()
        squares.take_turn(self, seat)

    def choose(
        self, kind: str, seat: int, amount: int = 0, other: int | None = None, about: object = None
    ) -> Move:
        """A player's move. Where only one is legal it is made for them, but never the roll."""
        decision = Decision(kind, seat, self.player(seat).square, amount, other, about)
        options = list(legal.options(self, decision))
        if len(options) == 1 and kind != "roll":
            return options[0]
        self._asked = decision, options
        move: Move = getattr(self.players[seat], kind)(self, decision)
        return move

    def options(self, decision: Decision, seat: int | None = None) -> list[Move]:
        if seat not in (None, decision.seat):
            return []
        asked, options = self._asked
        return list(options if decision is asked else legal.options(self, decision))

    def check(self, decision: Decision, seat: int, move: Move) -> None:
        legal.check(self, decision, seat, move)

    def position(self) -> object:
        return self.state, self.cards_bought, +self.housing_taken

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
        balance, taken = self.player(seat).count(account), self.housing_taken[seat]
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
