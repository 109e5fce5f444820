"""The first release's default bot, kept so that its seeded games can be played again."""

from boardlab.engine.steps import Decision, Move, Pass
from boardlab.monopoly.bots.bargaining import FAIR_SHARE, change_in_worth, fair_offers, money_in
from boardlab.monopoly.bots.sensible import Bot
from boardlab.monopoly.moves import Bundle, Buy, Offer
from boardlab.monopoly.view import View


class Classic(Bot):
    """Deals by list prices alone, and so lets a rival complete a group cheaply."""

    NAME = "classic"
    TRUSTED = True

    def buy(self, view: View, decision: Decision) -> Move:
        move, deed = super().buy(view, decision), decision.square
        assert deed is not None
        if isinstance(move, Buy | Pass):
            return move
        return self.mortgage_one(view, decision.seat, view.titles[deed].siblings) or Pass()

    def likes(self, view: View, seat: int, other: int, gets: Bundle, gives: Bundle) -> bool:
        mine = _gain(view, seat, gets, gives)
        return mine > 0 and mine >= FAIR_SHARE * _gain(view, other, gives, gets)

    def offers(self, view: View, seat: int) -> list[Offer]:
        return fair_offers(view, seat, view.state.cash[seat] - self.reserve(view, seat))


def _gain(view: View, seat: int, gets: Bundle, gives: Bundle) -> float:
    return change_in_worth(view, seat, gets.deeds, gives.deeds) + money_in(view, gets, gives)
