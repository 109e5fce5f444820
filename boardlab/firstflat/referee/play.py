"""What all of First Flat's rules are written with: asking a player, and moving cash and cards."""

from itertools import islice

from boardlab.engine import referee
from boardlab.engine.steps import Decision, Move, Table
from boardlab.firstflat import legal
from boardlab.firstflat.board import Board
from boardlab.firstflat.position import Visit
from boardlab.firstflat.rules import Rules
from boardlab.firstflat.state import State
from boardlab.firstflat.view import View


class Play(referee.RefereeWithView[State]):
    board: Board
    rules: Rules

    def __init__(
        self, board: Board, rules: Rules, state: State, table: Table, max_rounds: int
    ) -> None:
        super().__init__(board, rules, state, table, max_rounds)
        self._view = View(board, rules, state, Visit(), self.bot_table)
        self.player = self._view.player

    @property
    def view(self) -> View:
        return self._view

    def choose(
        self, kind: str, seat: int, amount: int = 0, other: int | None = None, about: object = None
    ) -> Move:
        """A player's move. Where only one is legal it is made for them."""
        decision = Decision(kind, seat, self.player(seat).square, amount, other, about)
        first, *others = islice(legal.options(self.view, decision), 2)
        return self.table.ask(decision) if others else first

    def transfer(
        self, kind: str, seat: int, cash: int, amount: int | None = None, detail: str | None = None
    ) -> None:
        """The one way that cash changes. Arrears are taken from whatever comes in."""
        player = self.player(seat)
        self.state.cash[seat] += cash
        self.table.tell(kind, seat, player.square, cash, amount=amount, detail=detail)
        if player.arrears and cash > 0:
            paid = min(player.arrears, cash)
            player.arrears -= paid
            self.transfer("arrears", seat, -paid, amount=player.arrears)

    def give_cards(self, seat: int, card: str, count: int) -> None:
        """Cards or tickets that cost nothing."""
        player = self.player(seat)
        player.add(card, count)
        self.table.tell("cards", seat, player.square, amount=count, detail=card)
