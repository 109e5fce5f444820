"""Games as the table plays them: bots wait before each roll, so that people can follow."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from boardlab._base.text import Language
from boardlab._games import saved_game
from boardlab.engine import saves
from boardlab.engine.game import Game
from boardlab.engine.tables.live import keyed_uniform
from boardlab.ui.table.state import TableState

#: Fast-forward goes on with further games up to this many turns in all.
MAX_EXTRA_TURNS = 30_000


@contextmanager
def paced(game: Game[Any]) -> Iterator[None]:
    """Only for the table's own calls: to a script or a save, the game is as it always was."""
    before, game.paced = game.paced, True
    try:
        yield
    finally:
        game.paced = before


def first_game(kind: type[Game[Any]], say: Language, board: Any, rules: Any) -> Game[Any]:
    """A person against two bots. Seeds are drawn until the person is first, so that bots wait."""
    names = say("table.first_players").split(", ")
    while True:
        game = kind(names, board, rules, bots=names[1:], paced=True)
        if game.view.state.first == 0:
            game.paced = False
            return game


def reopened(saved: saves.Saved, file: str) -> Game[Any]:
    was_paced, saved.paced = saved.paced, True
    game = saved_game(saved, file)
    game.paced = was_paced
    return game


def can_go_on(table: TableState[Any]) -> bool:
    return sum(game.turn for game in table.extra_games) < MAX_EXTRA_TURNS


def fast_forward(table: TableState[Any], turns: int) -> None:
    """Most games end long before the bars settle, so bots play the turns left over in new ones."""
    first = table.game
    table.extras_only = first.over
    while turns > 0 and can_go_on(table):
        game = table.games[-1]
        if game.over:
            seed = int(keyed_uniform(first.seed, "sequel", len(table.extra_games)) * 2**32)
            game = type(first)(first.players, first.board, first.rules, seed, bots=True, paced=True)
            table.extra_games.append(game)
        before = game.turn
        with paced(game):
            game.fast_forward(turns)
        turns -= game.turn - before + game.over
