"""Where a screen keeps work: files for a notebook, a database for the class server."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Protocol

from boardlab._base.errors import BadInput, BoardlabError
from boardlab._base.files import read_bytes, write_atomically
from boardlab._base.text import Phrase

MAX_STORED_BYTES = 200_000_000


class Stored(NamedTuple):
    key: str
    modified: float


class Store(Protocol):
    """Keys read like paths: "games/monopoly/1f.json". What fails raises a `BoardlabError`."""

    def read(self, key: str) -> bytes | None: ...

    def write(self, key: str, content: bytes) -> None: ...

    def delete(self, key: str) -> None: ...

    def entries(self, folder: str) -> list[Stored]:
        """What lies directly in a folder, the newest first."""


class FileStore:
    def __init__(self, root: Path) -> None:
        self.root = root

    def read(self, key: str) -> bytes | None:
        path = self._path(key)
        with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
            path.stat()
            return read_bytes(path, MAX_STORED_BYTES)
        return None

    def write(self, key: str, content: bytes) -> None:
        path = self._path(key)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            failed = Phrase("engine.file.unwritable", file=path, cause=error.strerror)
            raise BoardlabError(failed) from error
        write_atomically(path, content)

    def delete(self, key: str) -> None:
        with suppress(OSError):
            self._path(key).unlink()

    def entries(self, folder: str) -> list[Stored]:
        found = []
        with suppress(OSError):
            for path in self._path(folder).iterdir():
                # Another kernel may delete it, or be half way through writing it.
                with suppress(OSError):
                    if path.is_file() and not path.name.startswith("."):
                        found.append(Stored(f"{folder}/{path.name}", path.stat().st_mtime))
        return sorted(found, key=lambda stored: stored.modified, reverse=True)

    def _path(self, key: str) -> Path:
        return self.root.joinpath(*key_steps(key))


def key_steps(key: str) -> list[str]:
    steps = key.split("/")
    if any(step in ("", "..") or set(step) & set("\\:\0") for step in steps):
        raise BadInput(Phrase("base.bad_message"))
    return steps
