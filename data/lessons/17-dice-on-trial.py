"""The move at the table: a rich pot, and a count that only seems to show a loaded die."""

from fractions import Fraction
from typing import Any

from boardlab import firstflat
from boardlab.lesson import odds
from boardlab.lesson.dilemma import AtTheLottery

WON, TICKETS = 6, 60


class FalseAlarm(AtTheLottery):
    POT = 200

    def figures_in(self, game: firstflat.Game) -> dict[str, Any]:
        so_few = 1 - odds.at_least(WON + 1, TICKETS, Fraction(1, 6))
        return super().figures_in(game) | {"won": WON, "tries": TICKETS, "so_few": so_few}
