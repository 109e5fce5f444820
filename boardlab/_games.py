"""The games by name, opening a saved one, and copying a board."""

import os
import pkgutil
import warnings
from pathlib import Path
from typing import Any, cast

from boardlab._base.errors import BadInput, flag, one_of
from boardlab._base.files import FilePath, as_path, read_text, write_atomically
from boardlab._base.text import Phrase
from boardlab.engine import saves
from boardlab.engine.boards import shipped_file
from boardlab.engine.bots import Bots
from boardlab.engine.game import Game

#: Where each shipped game's class is. All else about a game is in that class's `SPEC`.
GAMES = {
    "monopoly": "boardlab.monopoly.game:Game",
    "firstflat": "boardlab.firstflat.game:Game",
    "pig": "boardlab.kit.games.pig:Game",
    "snakes": "boardlab.kit.games.snakes:Game",
    "shutbox": "boardlab.kit.games.shutbox:Game",
    "redblack": "boardlab.kit.games.redblack:Game",
}


def game_type(game: object) -> type[Game[Any]]:
    """From a shipped game's name, a game's class, or what has one as its `Game`: a `Ruleset`."""
    found = getattr(game, "Game", game)
    if not (isinstance(found, type) and issubclass(found, Game)):
        found = pkgutil.resolve_name(GAMES[one_of(game, Phrase("engine.input.game"), GAMES)])
    return cast(type[Game[Any]], found)


def games_with(role: str) -> list[str]:
    """The shipped games that have a part of their own in this role."""
    return [name for name in GAMES if game_type(name).SPEC.has_part(role)]


def unpack_game(text: str, file: str, bots: Bots = None, game: object = None) -> Game[Any]:
    return saved_game(saves.unpack(text, file), file, bots, game)


def saved_game(saved: saves.Saved, file: str, bots: Bots = None, game: object = None) -> Game[Any]:
    if game is None and saved.game not in GAMES:
        raise BadInput(Phrase("engine.file.own_game", file=file, saved=saved.game[:60]))
    return game_type(saved.game if game is None else game).from_saved(saved, file, bots)


def load(
    path: FilePath, bots: Bots = None, *, game: object = None, changed: bool = False
) -> Game[Any]:
    """Open a game that `game.save` wrote.

    A save holds no code: pass your own `bots` again, and for a game of your own its `Ruleset`.
    If that rule has changed since, `changed=True` plays on by the new one.
    """
    opened = unpack_game(read_text(path, saves.MAX_SAVE_BYTES), str(path), bots, game)
    if opened.journal.has_other_rule:
        if not flag(changed, "changed"):
            raise BadInput(Phrase("kit.file.changed", file=str(path)))
        opened.journal.notices.pop()
    for notice in opened.journal.notices:
        warnings.warn(str(notice), stacklevel=2)
    return opened


def copy_board(game: str, board: str | None = None, to: FilePath | None = None) -> Path:
    """Copy a shipped board's file, to change it and pass its path as `board=`. Gives that path.

    to: a file or a folder; by default "my-<game>-<board>.toml" here. No file is written over.
    """
    spec = game_type(game).SPEC
    if not isinstance(spec.default_board, str):
        raise BadInput(Phrase("engine.input.no_boards", game=spec.name))
    source = shipped_file(spec.name, spec.default_board if board is None else board)
    target = as_path("." if to is None else to)
    if target.is_dir():
        target /= f"my-{spec.name}-{source.name}"
    if os.path.lexists(target):
        raise BadInput(Phrase("boards.exists", file=target))
    write_atomically(target, source.read_bytes())
    return target
