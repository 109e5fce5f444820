"""The dashboard's class on disk, so that a reload or a new kernel finds it again.

The file is a format line and then one result code a line, which `pool` reads like any chat.
"""

import re
import secrets
from datetime import date
from pathlib import Path

from boardlab._base.errors import BadInput, BoardlabError
from boardlab._base.files import read_text, write_atomically
from boardlab._base.text import Phrase
from boardlab.classroom.results.intake import misfit
from boardlab.classroom.results.result import Result, find_results

FORMAT = "boardlab-class-1"
_MAX_BYTES = 20_000_000


class Store:
    """Every change starts from the file, so two dashboards on one class lose nothing."""

    def __init__(self, folder: Path, name: str) -> None:
        if not (isinstance(name, str) and re.fullmatch(r"\w[\w .-]{0,39}", name)):
            raise BadInput(Phrase("pooling.store.name"))
        self.path = folder / f"{name}.txt"
        #: What the last removal took out.
        self._removed = folder / f"{name}.undo"
        #: The class, for as long as the disk refuses it.
        self._unsaved: list[Result] | None = None

    def load(self) -> list[Result]:
        return _read(self.path) if self._unsaved is None else self._unsaved

    def saved_on(self) -> date:
        return date.fromtimestamp(self.path.stat().st_mtime)

    def save(self, results: list[Result]) -> None:
        self._unsaved = results
        _write(self.path, results)
        self._unsaved = None

    def remove(self, removed: list[Result]) -> None:
        gone = {result.code() for result in removed}
        try:
            _write(self._removed, removed)
        finally:
            self.save([result for result in self.load() if result.code() not in gone])

    def removed(self) -> list[Result]:
        return _read(self._removed)

    def can_undo(self) -> bool:
        return self._removed.is_file()

    def forget_removed(self) -> None:
        self._removed.unlink(missing_ok=True)


def _read(path: Path) -> list[Result]:
    if not path.is_file():
        return []
    text = read_text(path, _MAX_BYTES)
    found = [item for _, item in find_results(text)]
    results = [item for item in found if isinstance(item, Result) and not misfit(item)]
    if not text.startswith(FORMAT + "\n") or len(results) < len(found):
        kept = path.with_suffix(f".{secrets.token_hex(2)}.damaged")
        write_atomically(kept, text.encode())
        _write(path, results)
        raise BadInput(Phrase("pooling.store.damaged", file=kept, count=len(results)))
    return results


def _write(path: Path, results: list[Result]) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = Phrase("engine.file.unwritable", file=path, cause=error.strerror)
        raise BoardlabError(cause) from error
    lines = [FORMAT, *(result.code() for result in results), ""]
    write_atomically(path, "\n".join(lines).encode())
