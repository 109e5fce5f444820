"""Lesson 4 at the table: a ticket that mostly wins nothing, or none."""

from typing import Any, ClassVar

from boardlab import firstflat
from boardlab.lesson.dilemma import Dilemma, Players, Worth, first_flat_after_roll, landing_on
from boardlab.lesson.shipped.ticket.activity import LOTTERY, Streaks

_SQUARE = 20


class AtTheLottery(Dilemma[Streaks]):
    CHOICES: ClassVar = {
        firstflat.PlayLottery(): "plain",
        firstflat.PlayLottery(jackpot=True): "jackpot",
        firstflat.Pass: "none",
    }
    STYLE = "money2"
    pot = 0

    def game(self, players: Players, seed: int) -> firstflat.Game:
        holding = {"square": _SQUARE - 2}
        return first_flat_after_roll(players, seed, holding, landing_on(_SQUARE), self.pot)

    def _worth(self, game: firstflat.Game) -> Worth:
        return {"plain": LOTTERY.gain(), "jackpot": LOTTERY.gain(game.view.jackpot), "none": 0}

    def _figures(self, game: firstflat.Game) -> dict[str, Any]:
        return {"pot": self.pot, "no_hit": self.activity.chances[0]}


DILEMMA = AtTheLottery
