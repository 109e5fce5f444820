"""Lesson 10 at the table: leave jail on the built-up board, or stay."""

from typing import ClassVar

from boardlab import monopoly
from boardlab.lesson.dilemma import Dilemma, Players, Worth, monopoly_at
from boardlab.lesson.shipped.strategy.activity import HOUSES, Strategy


class BuiltUp(Dilemma[Strategy]):
    CHOICES: ClassVar = {monopoly.PayFine: "pay", monopoly.Roll: "roll"}
    STYLE = "money0"

    def game(self, players: Players, seed: int) -> monopoly.Game:
        board, lots = self.activity.board, self.activity.lots
        buildings = dict.fromkeys(lots, HOUSES)
        return monopoly_at(players, seed, board, {"jail": 1}, {"deeds": lots}, buildings=buildings)

    def _worth(self, game: monopoly.Game) -> Worth:
        return {"pay": self.activity.gains[HOUSES], "roll": 0}


DILEMMA = BuiltUp
