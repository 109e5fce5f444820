"""The simple Monopoly player of Friedman, Henderson, Byuen and Gutiérrez Gallardo (2009)."""

from boardlab.engine.steps import Decision, Move, Pass, Roll
from boardlab.monopoly import moves
from boardlab.monopoly.bots.sensible import MEAN_ROLL, Bot
from boardlab.monopoly.view import View


class Loner(Bot):
    """Never trades and never bids. It buys and builds above a reserve, and sits its jail time out.

    Without trades a colour group is seldom completed, and then rents may never outrun salaries.
    """

    NAME = "loner"
    TRUSTED = True

    def reserve(self, view: View, seat: int) -> int:
        """The board's salary, or the highest rent that it could be asked for if that is more."""
        theirs = (deed for other in view.seats_from(seat)[1:] for deed in view.deeds_of(other))
        return max([view.board.salary, *(view.rent(deed, MEAN_ROLL) for deed in theirs)])

    def buy(self, view: View, decision: Decision) -> Move:
        left = view.state.cash[decision.seat] - decision.amount
        return moves.Buy() if left >= self.reserve(view, decision.seat) else Pass()

    def jail(self, view: View, decision: Decision) -> Move:
        return self.invest(view, decision.seat) or Roll()

    def bid(self, view: View, decision: Decision) -> Move:
        return Pass()

    def deal(self, view: View, decision: Decision) -> Move:
        return Pass()

    def propose(self, view: View, seat: int) -> None:
        return None
