"""Lesson 2 at the table: the die that has been lucky, or the dice with the better chance."""

from typing import Any, ClassVar

from boardlab import firstflat
from boardlab.firstflat.odds import advise
from boardlab.lesson.dilemma import Dilemma, Players, Worth, first_flat_after_roll
from boardlab.lesson.shipped.loaded.activity import Loaded
from boardlab.lesson.shipped.travel.dilemma import ONE_ITEM_SHORT, SHOP

_TRAIN, _PLANE = firstflat.UseTicket("train"), firstflat.UseTicket("plane")
_DISTANCE = 2


def _misses_twice(game: firstflat.Game) -> bool:
    if firstflat.Go(SHOP) in game.options:
        return False
    game.act(_TRAIN)
    return firstflat.Go(SHOP) not in game.options


class LastTicket(Dilemma[Loaded]):
    CHOICES: ClassVar = {_TRAIN: "train", _PLANE: "plane", firstflat.Go: "none"}
    STYLE = "%1"

    def game(self, players: Players, seed: int) -> firstflat.Game:
        holding = {**ONE_ITEM_SHORT, "square": SHOP - _DISTANCE, "train": 2, "plane": 1}
        return first_flat_after_roll(players, seed, holding, _misses_twice)

    def _worth(self, game: firstflat.Game) -> Worth:
        return {str(self.choice(move)): chance for move, chance in advise(SHOP, game).items()}

    def _figures(self, game: firstflat.Game) -> dict[str, Any]:
        return {"shop": SHOP, "distance": _DISTANCE}


DILEMMA = LastTicket
