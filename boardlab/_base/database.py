"""The one SQLite file of a boardlab home, which any number of processes may use at once."""

import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from boardlab._base.errors import BoardlabError
from boardlab._base.store import Stored, key_steps
from boardlab._base.text import Phrase

FILE_NAME = "boardlab.sqlite"
#: How long a writer waits for another.
WAIT_SECONDS = 10.0

_CAUSES = {
    sqlite3.SQLITE_FULL: "full",
    sqlite3.SQLITE_BUSY: "busy",
    sqlite3.SQLITE_CORRUPT: "damaged",
    sqlite3.SQLITE_NOTADB: "damaged",
    sqlite3.SQLITE_IOERR: "unwritable",
    sqlite3.SQLITE_CANTOPEN: "unwritable",
    sqlite3.SQLITE_READONLY: "unwritable",
    sqlite3.SQLITE_PERM: "unwritable",
}
_SETTINGS = (
    # With no write-ahead log, every commit is in the one file, so a copy of that file is whole.
    "journal_mode = DELETE",
    "synchronous = FULL",
    "fullfsync = ON",
    "foreign_keys = ON",
    "secure_delete = ON",
)
_STORE_FORMATS = (
    "CREATE TABLE stored (key TEXT PRIMARY KEY, content BLOB NOT NULL, modified REAL NOT NULL)",
)


class Database:
    """What goes wrong with the file or the disk raises a `BoardlabError`, and changes nothing."""

    def __init__(self, folder: Path, *, in_memory: bool = False) -> None:
        self.path = folder / FILE_NAME
        # JupyterLab delivers clicks in another thread than the one that runs cells.
        self._lock = threading.RLock()
        self._erased = False
        with self._reporting():
            if not in_memory:
                folder.mkdir(parents=True, exist_ok=True)
                # It holds pupils' work and teachers' keys. Opening a file that SQLite has open in
                # this process would drop its locks, hence `exist_ok=False`.
                with suppress(FileExistsError):
                    self.path.touch(0o600, exist_ok=False)
            place = ":memory:" if in_memory else self.path
            self._connection = sqlite3.connect(
                place, WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
            self._configure()
        self.run("CREATE TABLE IF NOT EXISTS formats (part TEXT PRIMARY KEY, version INTEGER)")
        self.migrate("store", _STORE_FORMATS)

    def run(self, sql: str, *values: object) -> list[Any]:
        """One statement, and the rows that it gives."""
        with self._lock, self._reporting():
            return self._connection.execute(sql, values).fetchall()

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.run(sql, *values)
        return rows[0][0] if rows else None

    def insert(self, sql: str, *values: object) -> int:
        """Gives the new row's id."""
        with self._lock:
            self.run(sql, *values)
            return int(self.value("SELECT last_insert_rowid()"))

    @contextmanager
    def transaction(self, *, erasing: bool = False) -> Iterator[None]:
        """All of the block or none of it, with no other writer in between. Blocks may nest.

        With `erasing`, what the block deletes is wiped from the write-ahead log too.
        """
        with self._lock:
            outermost = not self._connection.in_transaction
            self.run("BEGIN IMMEDIATE" if outermost else "SAVEPOINT inner")
            self._erased |= erasing
            try:
                yield
                self.run("COMMIT" if outermost else "RELEASE inner")
            except BaseException:
                # After a full disk, SQLite may have rolled back by itself.
                if self._connection.in_transaction:
                    for sql in (
                        ["ROLLBACK"] if outermost else ["ROLLBACK TO inner", "RELEASE inner"]
                    ):
                        self.run(sql)
                raise
            if outermost and self._erased:
                self._erased = False
                self.run("PRAGMA wal_checkpoint(TRUNCATE)")

    def migrate(self, part: str, formats: Sequence[str]) -> None:
        """Bring a part's tables up to date. `formats[n]` is the SQL from version n to n + 1."""
        asking = "SELECT version FROM formats WHERE part = ?"
        if self.value(asking, part) == len(formats):
            return
        with self.transaction():
            version = self.value(asking, part) or 0
            if version > len(formats):
                raise BoardlabError(Phrase("base.database.newer", file=self.path))
            for statement in ";".join(formats[version:]).split(";"):
                self.run(statement)
            self.run("REPLACE INTO formats VALUES (?, ?)", part, len(formats))

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def _configure(self) -> None:
        # SQLite does not wait for another process that is changing the journal mode.
        deadline = time.monotonic() + WAIT_SECONDS
        while True:
            try:
                self._connection.executescript(";".join(f"PRAGMA {one}" for one in _SETTINGS))
                return
            except sqlite3.OperationalError as error:
                if _cause(error) != "busy" or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            failed = Phrase("base.database.unwritable", file=self.path, cause=error.strerror)
            raise BoardlabError(failed) from error
        except sqlite3.Error as error:
            if not (cause := _cause(error)):
                raise
            failed = Phrase(f"base.database.{cause}", file=self.path, cause=error)
            raise BoardlabError(failed) from error


def _cause(error: sqlite3.Error) -> str | None:
    """None for a mistake in the SQL, or a broken constraint."""
    return _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)


class DatabaseStore:
    """A `Store` of the keys under one prefix, such as "classes/7/pupils/12"."""

    def __init__(self, database: Database, prefix: str) -> None:
        self._database = database
        self._prefix = "/".join(key_steps(prefix))

    def read(self, key: str) -> bytes | None:
        sql = "SELECT content FROM stored WHERE key = ?"
        content: bytes | None = self._database.value(sql, self._whole(key))
        return content

    def write(self, key: str, content: bytes) -> None:
        sql = "REPLACE INTO stored VALUES (?, ?, ?)"
        self._database.run(sql, self._whole(key), content, time.time())

    def delete(self, key: str) -> None:
        self._database.run("DELETE FROM stored WHERE key = ?", self._whole(key))

    def entries(self, folder: str) -> list[Stored]:
        sql = "SELECT key, modified FROM stored WHERE key > ? AND key < ? ORDER BY modified DESC"
        first, last = _key_range(self._whole(folder))
        found = [(key[len(first) :], time) for key, time in self._database.run(sql, first, last)]
        return [Stored(f"{folder}/{name}", time) for name, time in found if "/" not in name]

    def erase(self) -> None:
        """Delete all that is under the prefix, for good."""
        with self._database.transaction(erasing=True):
            sql = "DELETE FROM stored WHERE key > ? AND key < ?"
            self._database.run(sql, *_key_range(self._prefix))

    def _whole(self, key: str) -> str:
        return "/".join([self._prefix, *key_steps(key)])


def _key_range(folder: str) -> tuple[str, str]:
    """Every key under a folder sorts between these, as "0" is the character after "/"."""
    return f"{folder}/", f"{folder}0"
