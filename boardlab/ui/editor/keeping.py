"""The editor's files: boards that are saved and opened, and drafts kept for a restart."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any, Literal, NamedTuple

import msgspec

from boardlab._base.errors import BadInput, BoardlabError
from boardlab._base.files import decode_text, is_device_name
from boardlab._base.store import Store
from boardlab._base.text import Phrase, Translated
from boardlab._games import game_type, games_with
from boardlab.engine.boards import MAX_BOARD_BYTES, board_text, from_data, parse_board
from boardlab.engine.boards.toml_text import read_toml
from boardlab.engine.boards.validation import as_data
from boardlab.ui.editor.draft import BoardData, Origins, Step, drafts_folder

DRAFTS_KEPT = 30
MAX_FILE_NAME = 60
#: For whoever works on someone else's machine.
MAX_GUESTS_BOARDS = 30
_FILE_NAME = re.compile(r"\w[\w .,()+-]*")


def file_name(typed: str) -> str:
    """A name in the folder itself, which every system takes."""
    stem = re.sub(r"\.toml$", "", typed.strip(), flags=re.IGNORECASE)
    if not _FILE_NAME.fullmatch(stem) or len(stem) > MAX_FILE_NAME:
        raise BadInput(Phrase("editor.bad_name", most=MAX_FILE_NAME))
    if is_device_name(stem):
        raise BadInput(Phrase("base.device_name", name=stem))
    return f"{stem}.toml"


def check_size(size: int, file: str) -> None:
    if size > MAX_BOARD_BYTES:
        raise BadInput(Phrase("engine.file.too_large", file=file, most=MAX_BOARD_BYTES // 1000))


def file_content(board: Any, name: str) -> bytes:
    text = board_text(board)
    check_size(len(text.encode()), name)
    if parse_board(text, name, type(board)) != board:
        raise BoardlabError(Phrase("editor.not_the_same", file=name))
    return text.encode()


def read_any_board(content: bytes, file: str, usual_game: str) -> tuple[str, Any]:
    """A file does not name its game: it is the one that knows most of the file's keys."""
    text, keys = decode_text(content), set()
    with suppress(BadInput):  # parse_board says what is wrong
        keys = set(read_toml(text))
    types = {game: game_type(game).SPEC.board_type for game in (usual_game, *games_with("editor"))}
    game = max(types, key=lambda game: len(keys.intersection(types[game].__struct_fields__)))
    return game, parse_board(text, file, types[game])


class BoardFolder:
    """Saving over a file takes a second click, unless it holds what this editor last put there."""

    def __init__(self, store: Store, folder: str) -> None:
        self._store, self._folder = store, folder
        self._written: dict[str, bytes] = {}

    def files(self) -> list[str]:
        names = (key.rpartition("/")[2] for key, _ in self._store.entries(self._folder))
        return sorted(name for name in names if name.endswith(".toml"))

    def read(self, name: str) -> bytes | None:
        return self._store.read(f"{self._folder}/{name}")

    def holds_another(self, name: str) -> bool:
        return self.read(name) not in (None, self._written.get(name))

    def write(self, name: str, content: bytes) -> None:
        self._store.write(f"{self._folder}/{name}", content)
        self._written[name] = content


class _DraftFile(msgspec.Struct):
    version: Literal[1]
    board: BoardData
    original: BoardData
    origins: Origins


class KeptDraft(NamedTuple):
    key: str
    game: str
    name: str | Translated
    when: datetime


def keep_draft(store: Store, step: Step) -> None:
    kept = _DraftFile(1, as_data(step.board), as_data(step.original), step.origins)
    try:
        store.write(step.key, msgspec.json.encode(kept))
    except BoardlabError as error:
        raise BoardlabError(Phrase("editor.not_kept")) from error
    for key, _ in store.entries(drafts_folder(step.game))[DRAFTS_KEPT:]:
        store.delete(key)


def kept_drafts(store: Store, game: str) -> Iterator[KeptDraft]:
    """The newest first. One that cannot be read, or has no change in it, is passed over."""
    for key, modified in store.entries(drafts_folder(game)):
        with suppress(BoardlabError, msgspec.DecodeError, RecursionError):
            kept = msgspec.json.decode(store.read(key) or b"", type=_DraftFile)
            if kept.board != kept.original:
                name = msgspec.convert(kept.board.get("name", ""), str | Translated)
                yield KeptDraft(key, game, name, datetime.fromtimestamp(modified))


def take_draft(store: Store, draft: KeptDraft) -> Step:
    """It moves to a new key, as the editor that wrote it may still be writing to the old one."""
    kept = msgspec.json.decode(store.read(draft.key) or b"", type=_DraftFile)
    board_type = game_type(draft.game).SPEC.board_type
    board, original = (from_data(data, board_type) for data in (kept.board, kept.original))
    known = {None, *range(len(original.squares))}
    if len(kept.origins) != len(board.squares) or not known.issuperset(kept.origins):
        raise BadInput(Phrase("editor.draft_gone"))
    step = Step.of(draft.game, board)._replace(original=original, origins=kept.origins)
    keep_draft(store, step)
    store.delete(draft.key)
    return step
