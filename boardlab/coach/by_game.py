"""The coach's questions, put to the part that knows the game."""

import math
from typing import TYPE_CHECKING, Any

from boardlab._base.errors import BadInput, language
from boardlab._base.progress import progress
from boardlab._base.text import Phrase
from boardlab.coach.advice import Advice, Adviser
from boardlab.coach.hindsight import Hindsight
from boardlab.coach.rollouts import checked_game
from boardlab.engine.game import Game

if TYPE_CHECKING:
    import pandas as pd


def advise(game: Game[Any], lang: str = "en") -> Advice:
    """The odds and expected values behind the open decision, as a few lines and tables."""
    say = language(lang)
    if checked_game(game).decision is None:
        return Advice(say("coach.over"))
    adviser: type[Adviser] = game.SPEC.part("adviser") or Adviser
    with game.journal.lock:
        return adviser(game, say).advise()


def hindsight(game: Game[Any]) -> Hindsight:
    accounts: type[Hindsight] | None = checked_game(game).SPEC.part("luck")
    if accounts is None:
        raise BadInput(Phrase("coach.no_luck", game=game.SPEC.name))
    return accounts(game)


def luck(game: Game[Any]) -> "pd.DataFrame":
    """By player: what chance has brought so far, what it was expected to, and the `luck` between.

    Each source has a column, and another that ends in "_expected"; what is paid is negative.
    `spread` is the standard deviation of such luck, and `z` the luck in units of it.
    """
    import pandas as pd

    accounts = _reviewed(game)
    rows = []
    for seat, variance in enumerate(accounts.variance):
        row = {}
        for source in accounts.SOURCES:
            row[source] = accounts.got[seat, source]
            row[f"{source}_expected"] = accounts.expected[seat, source]
        total, spread = accounts.luck(seat), math.sqrt(variance)
        rows.append(row | {"luck": total, "spread": spread, "z": total / spread if spread else 0.0})
    return pd.DataFrame(rows, index=pd.Index(accounts.players, name="player"))


def luck_history(game: Game[Any]) -> "pd.DataFrame":
    """Each player's luck so far, with a row for each turn."""
    import pandas as pd

    accounts = _reviewed(game)
    frame = pd.DataFrame.from_dict(accounts.history, orient="index", columns=accounts.players)
    return frame.rename_axis("turn")


def _reviewed(game: Game[Any]) -> Hindsight:
    accounts = hindsight(game)
    for _ in progress(accounts.review(), "Turns", game.turn):
        pass
    return accounts
