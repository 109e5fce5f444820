"""The games by name, opening a saved one, and copying a board."""

import importlib
import os
import warnings
from pathlib import Path
from typing import Any

from boardlab._base.errors import BadInput, one_of
from boardlab._base.files import FilePath, as_path, read_text, write_atomically
from boardlab._base.text import Phrase
from boardlab.engine import saves
from boardlab.engine.boards import shipped_file
from boardlab.engine.bots import Bots
from boardlab.engine.game import Game

GAMES = ("monopoly", "firstflat")


def game_type(name: object) -> type[Game[Any]]:
    module = importlib.import_module(f"boardlab.{one_of(name, 'The game', GAMES)}")
    found: type[Game[Any]] = module.Game
    return found


def unpack_game(text: str, file: str, bots: Bots = None) -> Game[Any]:
    return saved_game(saves.unpack(text, file), file, bots)


def saved_game(saved: saves.Saved, file: str, bots: Bots = None) -> Game[Any]:
    return game_type(saved.game)._unpacked(saved, file, bots)


def load(path: FilePath, bots: Bots = None) -> Game[Any]:
    """Open a game that `game.save` wrote. A save holds no code: pass your own `bots` again."""
    game = unpack_game(read_text(path, saves.MAX_SAVE_BYTES), str(path), bots)
    for notice in game._notices:
        warnings.warn(str(notice), stacklevel=2)
    return game


def copy_board(game: str, board: str | None = None, to: FilePath | None = None) -> Path:
    """Copy a shipped board's file, to change it and pass its path as `board=`. Gives that path.

    to: a file or a folder; by default "my-<game>-<board>.toml" here. No file is written over.
    """
    kit = game_type(game).KIT
    source = shipped_file(kit.name, kit.default_board if board is None else board)
    target = as_path("." if to is None else to)
    if target.is_dir():
        target /= f"my-{kit.name}-{source.name}"
    if os.path.lexists(target):
        raise BadInput(Phrase("boards.exists", file=target))
    write_atomically(target, source.read_bytes())
    return target
