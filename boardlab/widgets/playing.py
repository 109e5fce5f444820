"""`boardlab.play`: put a game on the table."""

from typing import Any

from boardlab._base.errors import BadInput, language
from boardlab._base.files import FilePath
from boardlab._games import game_type
from boardlab.engine.game import Game
from boardlab.ui.table.looks import Looks
from boardlab.ui.table.pacing import first_game
from boardlab.ui.table.widget import GameTable


def play(
    game: str | Game[Any] = "monopoly",
    lang: str = "en",
    *,
    board: FilePath | object | None = None,
    rules: object | None = None,
) -> GameTable:
    """The widget in which a game is played beside its live charts.

    game: "monopoly" or "firstflat" for a new game against two bots, or a `Game` to show.
    lang: "en" or "hu".
    board, rules: for a new game, as for `Game`.

    The widget's `game` attribute is the game being played, for `events()` and `standings()`.
    """
    say = language(lang)
    if isinstance(game, Game):
        if board is not None or rules is not None:
            raise BadInput("A game that has begun keeps its board and rules: give them to Game.")
        return GameTable(game.SPEC.part("looks"), game, lang)
    looks: Looks = game_type(game).SPEC.part("looks")
    return GameTable(looks, first_game(looks.game_type, say, board, rules), lang, offer=True)
