"""Lesson 1 at the table: a luck roll, which may be the fire, or a sure gift."""

from typing import Any, ClassVar

from boardlab import firstflat
from boardlab.firstflat.odds import luck_table
from boardlab.lesson.dilemma import Dilemma, Players, Worth, first_flat_after_roll, landing_on
from boardlab.lesson.shipped.luck.activity import ITEMS, Luck

_SAVINGS, _GIFT = 1_500, 2


class Gift(Dilemma[Luck]):
    CHOICES: ClassVar = {firstflat.Take(gift): gift for gift in ("luck", "train", "study")}
    STYLE = "money0"

    def game(self, players: Players, seed: int) -> firstflat.Game:
        holding = {"square": 21, "items": ITEMS, "housing": _SAVINGS}
        return first_flat_after_roll(players, seed, holding, landing_on(1))

    def _worth(self, game: firstflat.Game) -> Worth:
        lines = luck_table(game)
        sure = {cards: _GIFT * game.view.price(0, cards) for cards in ("train", "study")}
        return {"luck": sum(lines["chance"] * lines["worth"]), **sure}

    def _figures(self, game: firstflat.Game) -> dict[str, Any]:
        worth = luck_table(game)["worth"]
        return {
            "savings": _SAVINGS,
            "at_stake": -min(worth),
            "loss_by_lines": -sum(worth) / len(worth),
        }


DILEMMA = Gift
