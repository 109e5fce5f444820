"""Reading files as people save them, and writing files so that nothing is lost."""

import os
import re
import secrets
import shutil
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

from boardlab._base.errors import BadInput, BoardlabError
from boardlab._base.text import Phrase

FilePath: TypeAlias = str | os.PathLike[str]

#: Hungarian Windows saves text in this code page.
CODE_PAGE = "cp1250"
_PIECE = 2**16
_DEVICE = re.compile(r"(?i)(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\..*)?")
#: Seconds between the tries to replace a file that a virus scanner or a cloud drive holds.
_PAUSES = (0.02, 0.05, 0.1, 0.3, 0.5, 1)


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
    """Returns UTF-8, UTF-16 or Hungarian Windows text, with its line ends made plain."""
    return decoded(content)[0]


def decoded(content: bytes, code_page: str = "") -> tuple[str, str]:
    """Returns the text, and the encoding that it was read in: Unicode, or else `code_page`."""
    from bs4 import UnicodeDammit

    if not content:
        return "", "utf-8"
    found = UnicodeDammit(content, user_encodings=["utf-8", code_page or CODE_PAGE])
    text = (found.unicode_markup or "").replace("\r\n", "\n").replace("\r", "\n")
    return text, found.original_encoding or "utf-8"


def is_device_name(name: str) -> bool:
    """Whether Windows takes a file's name for a device, as it does "aux" and "CON.toml"."""
    return bool(_DEVICE.fullmatch(name))


def write_atomically(path: FilePath, content: bytes) -> None:
    """Replace a file in one step, so that a crash or a full disk leaves the old one."""
    if sys.platform == "win32" and is_device_name(as_path(path).name):
        raise BadInput(Phrase("base.device_name", name=as_path(path).name))
    target = as_path(path).resolve()
    draft = target.parent / f".{secrets.token_hex(6)}.part"
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        _replace(draft, target)
    except OSError as error:
        raise BoardlabError(
            Phrase("engine.file.unwritable", file=path, cause=error.strerror)
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _replace(draft: Path, target: Path) -> Path:
    for pause in _PAUSES:
        with suppress(PermissionError):
            return draft.replace(target)
        time.sleep(pause)
    return draft.replace(target)
