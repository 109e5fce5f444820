"""A teacher's own boards: the files in `boards/GAME/` of the course folder that she has changed."""

import os
from functools import lru_cache
from pathlib import Path
from typing import Any

from boardlab._base.errors import BoardlabError
from boardlab._base.text import Phrase
from boardlab._games import GAMES, game_type
from boardlab.engine.boards import shipped_boards

MAX_BOARDS = 30


def own_boards(game: str) -> dict[str, Any]:
    """Returns the boards by file name. The course's copies of the shipped ones are left out."""
    found = _files(game).items()
    return {name: one for name, one in found if one and not isinstance(one, BoardlabError)}


def board_mistakes() -> list[Phrase | str]:
    """Returns the file, line and cause for each board file that cannot be read."""
    found = (one for game in GAMES for one in _files(game).values())
    return [one.message for one in found if isinstance(one, BoardlabError)]


def _files(game: str) -> dict[str, Any]:
    course = os.environ.get("BOARDLAB_FOLDER")
    if not (course and game in GAMES and shipped_boards(game)):
        return {}
    paths = sorted(filter(Path.is_file, Path(course, "boards", game).glob("[!.]*.toml")))
    return {path.name: _read(game, path, path.stat().st_mtime_ns) for path in paths[:MAX_BOARDS]}


@lru_cache(maxsize=len(GAMES) * MAX_BOARDS)
def _read(game: str, path: Path, modified: int) -> Any:
    """Returns the board, the error that reading it raised, or None for a shipped board."""
    read = game_type(game).SPEC.board_and_rules
    try:
        board, _ = read(path, None)
    except BoardlabError as error:
        return error
    return None if any(board == read(name, None)[0] for name in shipped_boards(game)) else board
