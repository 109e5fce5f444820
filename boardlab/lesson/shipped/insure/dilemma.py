"""Lesson 7 at the table: insurance, with as few luck rolls ahead as a real game has."""

from typing import Any, ClassVar

from boardlab import firstflat
from boardlab.firstflat.odds import insurance
from boardlab.lesson.dilemma import Dilemma, Players, Worth, first_flat_after_roll, landing_on
from boardlab.lesson.shipped.insure.activity import Insure
from boardlab.lesson.shipped.luck.activity import ITEMS

_BANK, _TURNS_LEFT = 21, 45


class AtTheBank(Dilemma[Insure]):
    CHOICES: ClassVar = {firstflat.Buy("insurance"): "insure", firstflat.Pass: "risk"}
    STYLE = "money0"

    def game(self, players: Players, seed: int) -> firstflat.Game:
        holding = {"square": _BANK - 2, "items": ITEMS, "cash": 200, "housing": 1_000}
        return first_flat_after_roll(players, seed, holding, landing_on(_BANK))

    @property
    def _rolls(self) -> int:
        return round(_TURNS_LEFT / self.activity.turns_a_roll)

    def _worth(self, game: firstflat.Game) -> Worth:
        policy = insurance(self._rolls, game)
        return {"insure": -policy.price, "risk": -policy.fair_price}

    def _figures(self, game: firstflat.Game) -> dict[str, Any]:
        return {"turns_left": _TURNS_LEFT, "rolls_left": self._rolls}


DILEMMA = AtTheBank
