"""The few acts that every part of the rules is built from: ask, and pay."""

from abc import abstractmethod

from boardlab.engine.referee import RefereeWithView
from boardlab.engine.steps import Decision, Move
from boardlab.monopoly.board import Board
from boardlab.monopoly.holdings import Holdings
from boardlab.monopoly.rules import Rules
from boardlab.monopoly.state import State
from boardlab.monopoly.view import View


class Play(RefereeWithView[State]):
    """Rules read the `view`, and change the `state`: deeds and buildings by way of `holdings`."""

    __slots__ = ("view",)

    board: Board
    rules: Rules
    view: View
    holdings: Holdings

    @abstractmethod
    def ask(self, decision: Decision) -> Move:
        """The answer, after any side business such as a mortgage has been carried out."""

    @abstractmethod
    def carry_out(self, seat: int, move: Move) -> None:
        """Do one piece of side business."""

    @abstractmethod
    def charge(
        self, seat: int, amount: int, kind: str, to: int | None = None, square: int | None = None
    ) -> bool:
        """Make a player pay, by raising money if need be. Returns False if it bankrupts them."""

    def credit(
        self,
        seat: int,
        amount: int,
        kind: str,
        payer: int | None = None,
        square: int | None = None,
    ) -> None:
        """Move cash that is at hand to a player, or from them if the amount is negative."""
        self.state.cash[seat] += amount
        if payer is not None:
            self.state.cash[payer] -= amount
        if self.logged:
            self.table.tell(kind, seat, square, amount, payer)
