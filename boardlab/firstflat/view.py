"""What bots and `game.view` are given: the position, and which moves are legal in it."""

from boardlab.engine.steps import Decision, Move
from boardlab.engine.view import BotTable
from boardlab.firstflat import legal, parts
from boardlab.firstflat.position import Position


class View(Position):
    table: BotTable

    def options(self, decision: Decision, seat: int | None = None) -> list[Move]:
        return list(legal.options(self, decision)) if seat in (None, decision.seat) else []

    def check(self, decision: Decision, seat: int, move: Move) -> None:
        legal.check(self, decision, seat, move)

    def _repr_svg_(self) -> str | None:
        return parts.svg()(self)
