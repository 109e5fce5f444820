"""The editor's files: boards saved in the notebook's folder, and drafts kept for a restart."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

import msgspec

from boardlab._base.errors import BadInput, BoardlabError
from boardlab._base.files import read_bytes, write_atomically
from boardlab._base.places import home
from boardlab._base.store import FileStore
from boardlab._base.text import Phrase
from boardlab.engine.boards import MAX_BOARD_BYTES, board_text, from_data, parse_board
from boardlab.engine.boards.validation import as_data
from boardlab.ui.editor.draft import Origins, Step, Table
from boardlab.ui.table import autosave

MAX_FILE_NAME = 60
_FILE_NAME = re.compile(r"\w[\w .,()+-]*")


def file_name(typed: str) -> str:
    """A name in the folder itself, which every system takes."""
    stem = re.sub(r"\.toml$", "", typed.strip(), flags=re.IGNORECASE)
    if not _FILE_NAME.fullmatch(stem) or len(stem) > MAX_FILE_NAME:
        raise BadInput(Phrase("editor.bad_name", most=MAX_FILE_NAME))
    return f"{stem}.toml"


def file_content(board: Any, name: str) -> bytes:
    text = board_text(board)
    if len(text.encode()) > MAX_BOARD_BYTES:
        raise BadInput(Phrase("engine.file.too_large", file=name, most=MAX_BOARD_BYTES // 1000))
    if parse_board(text, name, type(board)) != board:
        raise BoardlabError(Phrase("editor.not_the_same", file=name))
    return text.encode()


class Folder:
    """Saving over a file takes a second click, unless it holds what this editor last put there."""

    def __init__(self) -> None:
        self._path = Path.cwd()
        self._written: dict[str, bytes] = {}

    def files(self) -> list[str]:
        return sorted(path.name for path in self._path.glob("*.toml") if path.is_file())

    def path(self, name: str) -> Path:
        return self._path / name

    def holds_another(self, name: str) -> bool:
        with suppress(BoardlabError):
            return read_bytes(self.path(name), MAX_BOARD_BYTES) != self._written.get(name)
        return os.path.lexists(self.path(name))

    def write(self, name: str, content: bytes) -> None:
        write_atomically(self.path(name), content)
        self._written[name] = content


class _Kept(msgspec.Struct):
    version: Literal[1]
    board: Table
    original: Table
    origins: Origins


class Drafts:
    """One editor's last good board, in a file that no other editor writes to."""

    def __init__(self, game: str, replaces: Path | None = None) -> None:
        self._shelf = f"{game}-drafts"
        self._store = FileStore(home())
        self._autosave = autosave.Autosave(
            self._store, self._shelf, replaces and f"games/{self._shelf}/{replaces.name}"
        )

    def keep(self, step: Step) -> None:
        kept = _Kept(1, as_data(step.board), as_data(step.original), step.origins)
        try:
            self._autosave.write(msgspec.json.encode(kept))
        except BoardlabError as error:
            raise BoardlabError(Phrase("editor.not_kept")) from error

    def latest(self, board_type: type) -> tuple[Path, Step] | None:
        """A file that cannot be read is passed over."""
        for key, _ in self._store.entries(f"games/{self._shelf}"):
            path = self._store.root / key
            with suppress(BoardlabError, msgspec.DecodeError, RecursionError):
                return path, read_draft(path, board_type)
        return None


def read_draft(path: Path, board_type: type[Any]) -> Step:
    kept = msgspec.json.decode(read_bytes(path, 2 * MAX_BOARD_BYTES), type=_Kept)
    board, original = (from_data(table, board_type) for table in (kept.board, kept.original))
    known = {None, *range(len(original.squares))}
    if len(kept.origins) != len(board.squares) or not known.issuperset(kept.origins):
        raise BadInput(f"{path} is damaged.")
    return Step(as_data(board), board, None, original, kept.origins)
