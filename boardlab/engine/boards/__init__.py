"""Finding, reading and writing a board file, and checking plain data against a game's types."""

import os
from functools import lru_cache
from numbers import Integral
from pathlib import Path
from typing import Any, TypeVar, cast

import msgspec

from boardlab._base.errors import BadInput, one_of
from boardlab._base.files import FilePath, as_path, read_text
from boardlab._base.places import DATA
from boardlab._base.text import Phrase
from boardlab.engine.boards.toml_text import read_toml, write_toml
from boardlab.engine.boards.validation import as_data, validated

T = TypeVar("T")

MAX_BOARD_BYTES = 500_000
FORMAT = 1
_HEADING = "A boardlab board. Pass its path as board=. docs/boards.md describes every field."


def shipped_boards(game: str) -> list[str]:
    return sorted(path.stem for path in (DATA / "boards" / game).glob("*.toml"))


def shipped_file(game: str, name: str) -> Path:
    name = name.strip().lower() if isinstance(name, str) else name
    return DATA / "boards" / game / f"{one_of(name, 'board', shipped_boards(game))}.toml"


def read_board(game: str, board: FilePath | T, board_type: type[T]) -> T:
    """A board from its name or the path of its TOML file. A board object passes through."""
    if isinstance(board, board_type):
        return board
    path = as_path(board)
    if isinstance(board, str) and (
        board in shipped_boards(game) or not (path.suffix or os.path.lexists(path))
    ):
        path = shipped_file(game, board)
        return parse_board(path.read_text("utf-8"), str(path), board_type)
    return parse_board(read_text(path, MAX_BOARD_BYTES), str(path), board_type)


def parse_board(text: str, file: str, board_type: type[T]) -> T:
    return cast(T, _parse_board(text, file, cast(Any, board_type)))


@lru_cache(maxsize=16)
def _parse_board(text: str, file: str, board_type: type) -> object:
    try:
        table = read_toml(text)
        if not table:
            raise BadInput(Phrase("boards.empty"))
        version = table.get("format")
        if type(version) is int and FORMAT < version < 10**6:
            raise BadInput(Phrase("boards.newer", version=version, known=FORMAT))
        return from_data(table, board_type)
    except BadInput as error:
        raise BadInput(Phrase("engine.file.mistake", file=file, cause=error.message)) from error


def from_data(table: object, board_type: type[T]) -> T:
    """A board from what a file holds, or a form."""
    try:
        return msgspec.convert(validated(table, board_type), board_type)
    except msgspec.ValidationError as error:
        raise BadInput(_cause(error)) from error


def board_text(board: object) -> str:
    """A board's file."""
    table = {"format": FORMAT} | as_data(board)
    return write_toml(table, ("prices", "rules", "lottery"), _HEADING)


def convert(data: object, into: type[T], source: str) -> T:
    """Plain data as a typed value, or an error that names the source, the place and the cause."""
    try:
        return msgspec.convert(msgspec.to_builtins(data, enc_hook=_plain), into)
    except (msgspec.ValidationError, TypeError, RecursionError) as error:
        raise BadInput(Phrase("engine.file.mistake", file=source, cause=_cause(error))) from error


def _cause(error: Exception) -> str | Phrase:
    """A type's own check speaks both languages, and msgspec keeps only its English."""
    own = error.__cause__
    return own.message if isinstance(own, BadInput) else str(error)


def _plain(value: object) -> object:
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, range):
        return list(value[:10_000])
    raise TypeError(f"{value!r} cannot be used here")
