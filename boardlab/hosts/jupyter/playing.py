"""`boardlab.play`: put a game on the table."""

from typing import Any

from boardlab._base.errors import BadInput
from boardlab._base.files import FilePath
from boardlab.engine.game import Game
from boardlab.hosts.jupyter.host import ScreenWidget
from boardlab.ui.table.screen import TableScreen


class GameTable(ScreenWidget[TableScreen]):
    """A game to play, with its live charts. `game` is the game at the table now."""

    @property
    def game(self) -> Game[Any]:
        return self.screen.game

    def __repr__(self) -> str:
        return f"<{self.game.SPEC.name} table>"


def play(
    game: object = "monopoly",
    lang: str = "en",
    *,
    board: FilePath | object | None = None,
    rules: object | None = None,
) -> GameTable:
    """The widget in which a game is played beside its live charts.

    game: a `Game` to show; or, for a new game against bots, a `Ruleset` or a shipped game's name:
        "monopoly", "firstflat", "pig", "snakes", "shutbox" or "redblack".
    lang: "en" or "hu".
    board, rules: for a new game, as for `Game`.

    The widget's `game` attribute is the game being played, for `events()` and `standings()`.
    """
    if not isinstance(game, Game):
        return GameTable(lambda host: TableScreen.new(host, game, board, rules), lang)
    if board is not None or rules is not None:
        raise BadInput("A game that has begun keeps its board and rules: give them to Game.")
    return GameTable(lambda host: TableScreen(host, game), lang)
