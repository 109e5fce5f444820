"""Luck and play in a game on a printed board, as its coach sees them."""

import math
from collections.abc import Collection, Iterator
from typing import Any

from boardlab._base.text import Language
from boardlab.coach.advice import money
from boardlab.coach.by_game import hindsight
from boardlab.coach.second_opinion import agreement
from boardlab.engine.game import Game
from boardlab.ui.table.looks import Review


def coach_review(game: Game[Any], say: Language, choices: Collection[str]) -> Iterator[Review]:
    """Yields each seat's review. `choices` are the kinds of decision that take judgement."""
    accounts = hindsight(game)
    list(accounts.review())
    for seat, agreed in enumerate(agreement(game, choices)):
        luck, spread = accounts.luck(seat), math.sqrt(accounts.variance[seat])
        size = luck / spread if spread else 0.0
        text = say(
            "live.luck_in_money",
            amount=money(say, round(luck), accounts.currency, signed=True),
            size="+" * (round(size, 1) > 0) + say.number(size, 1),
        )
        yield Review(size, text, len(agreed), sum(agreed))
