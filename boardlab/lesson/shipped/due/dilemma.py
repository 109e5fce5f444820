"""Lesson 3 at the table: pay the fine, or wait for the double that feels due."""

from typing import ClassVar

from boardlab import monopoly
from boardlab.lesson.dilemma import Dilemma, Players, Worth, monopoly_at
from boardlab.lesson.shipped.due.activity import BOARD, Due
from boardlab.monopoly import strategy

_TRY = 2


class SecondTry(Dilemma[Due]):
    CHOICES: ClassVar = {monopoly.PayFine: "pay", monopoly.Roll: "roll"}
    STYLE = "money0"

    def game(self, players: Players, seed: int) -> monopoly.Game:
        return monopoly_at(players, seed, BOARD, {"jail": _TRY}, {})

    def _worth(self, game: monopoly.Game) -> Worth:
        return {"pay": strategy.pay_or_stay(game)["pay"][_TRY], "roll": 0}


DILEMMA = SecondTry
