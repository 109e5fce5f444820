"""A turn, and what each kind of square does for the token that stays on it."""

from collections.abc import Callable

from boardlab.engine.steps import Decision
from boardlab.firstflat.moves import Take
from boardlab.firstflat.names import EARNING, LUCK
from boardlab.firstflat.referee import bank, career, fortune, lottery, shops
from boardlab.firstflat.referee.movement import move_token
from boardlab.firstflat.referee.play import Play

Rule = Callable[[Play, int], None]


class Referee(Play):
    def set_up(self) -> None:
        for seat in self.seats_from(0):
            bank.offer_loan(self, seat)

    def take_turn(self, seat: int) -> None:
        self.view.visit.begin()
        self.table.ask(Decision("roll", seat, self.player(seat).square))
        if move_token(self, seat).payday:
            career.payday(self, seat)
        VISITS[self.view.square(seat).kind](self, seat)

    def snapshot(self) -> object:
        return self.state, self.view.visit


def _start(play: Play, seat: int) -> None:
    if play.board.gifts:
        move = play.choose("gift", seat)
        assert isinstance(move, Take)
        if move.what == LUCK:
            fortune.luck_roll(play, seat)
        else:
            count = next(gift.count for gift in play.board.gifts if gift.what == move.what)
            play.give_cards(seat, move.what, count)
    shops.serve(play, seat, "start")


def _interest(play: Play, seat: int) -> None:
    bank.pay_interest(play, seat, EARNING[play.view.square(seat).kind], play.rules.interest_percent)
    shops.serve(play, seat, "bank")


def _counter(decision: str) -> Rule:
    return lambda play, seat: shops.serve(play, seat, decision)


VISITS: dict[str, Rule] = {
    "start": _start,
    "work": career.work,
    "work_or_health": career.work,
    "health": career.keep_fit,
    "study": _counter("study"),
    "career": career.promote,
    "shop": _counter("shop"),
    "auction": shops.auction,
    "station": _counter("tickets"),
    "airport": _counter("tickets"),
    "luck": fortune.luck_roll,
    "lottery": lottery.offer_ticket,
    "bank": _counter("bank"),
    "interest": _interest,
    "housing_interest": _interest,
    "empty": lambda play, seat: None,
}
