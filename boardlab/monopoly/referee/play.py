"""The few acts that every part of the rules is built from: ask, and pay."""

from abc import abstractmethod

from boardlab.engine.steps import Decision, Move
from boardlab.monopoly.view import View


class Play(View):
    #: In this turn: for "house" and "hotel", how many each player asked has said they want.
    wanted: dict[str, dict[int, int]]

    @abstractmethod
    def ask(self, decision: Decision) -> Move:
        """The answer, after any side business such as a mortgage has been carried out."""

    @abstractmethod
    def ask_once(self, decision: Decision) -> Move | None:
        """The answer; or None after one piece of side business."""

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
        self.cash[seat] += amount
        if payer is not None:
            self.cash[payer] -= amount
        if self.logged:
            self.table.tell(kind, seat, square, amount, payer)
