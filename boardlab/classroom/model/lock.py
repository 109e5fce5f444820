"""Only one process writes a class. A server keeps it in memory, and would undo other writes."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from boardlab._base.errors import BoardlabError
from boardlab._base.text import Phrase
from boardlab.classroom.model.records import Records

_WAIT_SECONDS = 0.05


class ClassLock:
    """A server holds it alone while it has the class open; notebooks share it while they write.

    It is SQLite's lock on an empty file, which works on every system and dies with its process.
    """

    def __init__(self, records: Records, class_id: int) -> None:
        self._file = records.path.with_name("locks") / f"class-{class_id}.lock"
        self._needed = not (records.serving or records.in_memory)
        self._held = self._take("BEGIN EXCLUSIVE", "in_a_notebook") if records.serving else None

    @property
    def held_by_a_server(self) -> bool:
        """Whether the server is another process, so that this one may only look."""
        with suppress(BoardlabError), self.writing():
            return False
        return True

    @contextmanager
    def writing(self) -> Iterator[None]:
        if self._needed:
            with closing(self._take("BEGIN; SELECT * FROM sqlite_master", "on_the_server")):
                yield
        else:
            yield

    def release(self) -> None:
        if self._held is not None:
            self._held.close()

    def _take(self, sql: str, holder: str) -> sqlite3.Connection:
        with suppress(OSError):
            self._file.parent.mkdir(exist_ok=True)
        # Where no file can be made, nothing can be written either, and the class is still read.
        place = self._file if self._file.parent.is_dir() else ":memory:"
        connection = sqlite3.connect(place, _WAIT_SECONDS, check_same_thread=False)
        try:
            connection.executescript(f"PRAGMA journal_mode = OFF; {sql}")
        except sqlite3.OperationalError as error:
            connection.close()
            raise BoardlabError(Phrase(f"classroom.open.{holder}")) from error
        return connection
