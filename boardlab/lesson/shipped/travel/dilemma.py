"""Lesson 6 at the table: stay seven squares before the winning shop, or take the arrow to six."""

from typing import Any, ClassVar

from boardlab import firstflat
from boardlab.firstflat.odds import advise
from boardlab.lesson.dilemma import Dilemma, Players, Worth, first_flat_after_roll
from boardlab.lesson.shipped.luck.activity import BOARD
from boardlab.lesson.shipped.travel.activity import Travel

SHOP = 14
#: A player who wins by staying on the shop's square.
ONE_ITEM_SHORT = {
    "items": [item for item in BOARD.list_prices if item != "bicycle"],
    "cash": BOARD.list_prices["bicycle"],
}
_SEVEN, _SIX = firstflat.Go(SHOP - 7), firstflat.Go(SHOP - 6)


class Arrow(Dilemma[Travel]):
    CHOICES: ClassVar = {_SEVEN: "seven", _SIX: "six", firstflat.UseTicket: "ticket"}
    STYLE = "%1"

    def game(self, players: Players, seed: int) -> firstflat.Game:
        holding = {**ONE_ITEM_SHORT, "square": 1, "plane": 1}
        return first_flat_after_roll(players, seed, holding, lambda game: _SEVEN in game.options)

    def _worth(self, game: firstflat.Game) -> Worth:
        chances = advise(SHOP, game, moves=2)
        return {str(self.choice(move)): chance for move, chance in chances.items()}

    def _figures(self, game: firstflat.Game) -> dict[str, Any]:
        return {"shop": SHOP, "bank": _SEVEN.square, "career": _SIX.square}


DILEMMA = Arrow
