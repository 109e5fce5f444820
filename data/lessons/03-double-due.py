"""The move at the table: pay the fine, or wait for the double that feels due."""

from typing import ClassVar

from boardlab import monopoly
from boardlab.lesson.dilemma import Dilemma, Players, Worth, gain_by_paying, monopoly_at
from boardlab.lesson.experiments.jail import JailStay

TRY = 2


class SecondTry(Dilemma[JailStay]):
    CHOICES: ClassVar = {monopoly.PayFine: "pay", monopoly.Roll: "roll"}
    STYLE = "money0"

    def game(self, players: Players, seed: int) -> monopoly.Game:
        return monopoly_at(players, seed, self.experiment.board, {"jail": TRY}, {})

    def worth_in(self, game: monopoly.Game) -> Worth:
        return {"pay": gain_by_paying(game, TRY), "roll": 0}
