"""Reading files as people save them, and writing files so that nothing is lost."""

import codecs
import os
import secrets
import shutil
from pathlib import Path
from typing import TypeAlias

from boardlab._base.errors import BadInput, BoardlabError
from boardlab._base.text import Phrase

FilePath: TypeAlias = str | os.PathLike[str]

_PIECE = 2**16


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise BadInput(f"A file's path is needed here; got {path!r}.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser raises on "~typo"


def read_bytes(path: FilePath, max_bytes: int) -> bytes:
    content = bytearray()
    try:
        with as_path(path).open("rb") as file:
            # In pieces, as one read would set aside memory for the whole limit.
            while len(content) <= max_bytes and (piece := file.read(_PIECE)):
                content += piece
    except OSError as error:
        raise BadInput(Phrase("engine.file.unreadable", file=path, cause=error.strerror)) from error
    if len(content) > max_bytes:
        raise BadInput(Phrase("engine.file.too_large", file=path, most=max_bytes // 1000))
    return bytes(content)


def read_text(path: FilePath, max_bytes: int) -> str:
    return decode_text(read_bytes(path, max_bytes))


def decode_text(content: bytes) -> str:
    """UTF-8, UTF-16 or Hungarian Windows text, with its line ends made plain."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = content.decode("utf-16", errors="replace")
    else:
        try:
            text = content.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = content.decode("cp1250", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_atomically(path: FilePath, content: bytes) -> None:
    """Replace a file in one step, so that a crash or a full disk leaves the old one."""
    target = as_path(path).resolve()
    draft = target.parent / f".{secrets.token_hex(6)}.part"
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise BoardlabError(
            Phrase("engine.file.unwritable", file=path, cause=error.strerror)
        ) from error
    finally:
        if os.path.lexists(draft):
            draft.unlink()
