"""Games kept after each move, so that a restarted kernel can offer them again."""

import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import msgspec

from boardlab._base.errors import BoardlabError
from boardlab._base.files import read_text, write_atomically
from boardlab._base.places import home
from boardlab._base.text import Phrase
from boardlab.engine import saves

GAMES_KEPT = 30


class Kept(NamedTuple):
    file: str
    when: datetime
    players: list[str]
    turn: int
    over: bool


class _Progress(msgspec.Struct):
    turn: int
    ending: str | None


class Autosave:
    """One table's file. Its name is new for each game, so two tables never share one."""

    def __init__(self, game: str, replaces: str | None = None) -> None:
        self._game = game
        self._path = _folder(game) / f"{secrets.token_hex(8)}.json"
        self._replaced = _folder(game) / replaces if replaces else None
        self._replaced_at = self._replaced and _modified(self._replaced)

    def write(self, content: bytes) -> None:
        first = not self._path.exists()
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._path, content)
        except (OSError, BoardlabError) as error:
            cause = error.strerror if isinstance(error, OSError) else error.message
            raise BoardlabError(Phrase("table.autosave_failed", cause=cause)) from error
        if first:
            stale = newest_first(self._game)[GAMES_KEPT:]
            # If the file has changed, its game is still being played at another table.
            if self._replaced and _modified(self._replaced) == self._replaced_at:
                stale.append(self._replaced)
            for path in stale:
                with suppress(OSError):
                    path.unlink()


def kept_games(game: str, most: int) -> list[Kept]:
    """The latest games, the newest first. A file that cannot be read is passed over."""
    found: list[Kept] = []
    for path in newest_first(game):
        with suppress(BoardlabError, msgspec.ValidationError):
            saved = read_kept(game, path.name)
            now = msgspec.json.decode(saved.now.state, type=_Progress)
            when = datetime.fromtimestamp(_modified(path))
            found.append(Kept(path.name, when, saved.players, now.turn, bool(now.ending)))
        if len(found) == most:
            break
    return found


def read_kept(game: str, file: str) -> saves.Saved:
    path = _folder(game) / Path(file).name
    return saves.unpack(read_text(path, saves.MAX_SAVE_BYTES), str(path))


def _folder(game: str) -> Path:
    return home() / "games" / game


def newest_first(game: str) -> list[Path]:
    return sorted(_folder(game).glob("*.json"), key=_modified, reverse=True)


def _modified(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0.0
