"""Throws counted without their order, and a luck roll or a sure gift at the table."""

from typing import Any, ClassVar

from boardlab import firstflat
from boardlab.firstflat.odds.luck_odds import luck_lines_at
from boardlab.lesson.activity import Activity
from boardlab.lesson.dilemma import Dilemma, Players, Worth, first_flat_after_roll, landing_on
from boardlab.lesson.experiments.first_flat import LuckRoll

SAVINGS, GIFT = 1_500, 2


def figures(lesson: Activity) -> dict[str, Any]:
    assert isinstance(lesson.experiment, LuckRoll)
    sets = {tuple(sorted(faces)) for faces in lesson.experiment.throws}
    return {"sets": lambda total: sum(sum(faces) == total for faces in sets)}


class Gift(Dilemma[LuckRoll]):
    CHOICES: ClassVar = {firstflat.Take(gift): gift for gift in ("luck", "train", "study")}
    STYLE = "money0"

    def game(self, players: Players, seed: int) -> firstflat.Game:
        # With the flat as well, the player would have won.
        items = [item for item in self.experiment.board.list_prices if item != "flat"]
        holding = {"square": 21, "items": items, "housing": SAVINGS}
        return first_flat_after_roll(players, seed, holding, landing_on(1))

    def worth_in(self, game: firstflat.Game) -> Worth:
        luck = sum(line.chance * line.worth for line in luck_lines_at(game).values())
        sure = {cards: GIFT * game.view.price(0, cards) for cards in ("train", "study")}
        return {"luck": luck, **sure}

    def figures_in(self, game: firstflat.Game) -> dict[str, Any]:
        worth = [line.worth for line in luck_lines_at(game).values()]
        by_lines = -sum(worth) / len(worth)
        return {"savings": SAVINGS, "at_stake": -min(worth), "loss_by_lines": by_lines}
