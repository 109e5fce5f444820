"""The one SQLite file of a boardlab home, which any number of processes may use at once."""

import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from boardlab._base.errors import BoardlabError
from boardlab._base.store import Stored, key_steps
from boardlab._base.text import Phrase
from boardlab._base.write_ahead import Checkpointer, on_a_network, wipe_if_asked

FILE_NAME = "boardlab.sqlite"
#: How long a writer waits for another. A server waits briefly, as all its pages wait with it.
WAIT_SECONDS, SERVERS_WAIT_SECONDS = 10.0, 0.06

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
_SETTINGS = """
    PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY
"""
_STORE_FORMATS = (
    "CREATE TABLE stored (key TEXT PRIMARY KEY, content BLOB NOT NULL, modified REAL NOT NULL)",
)


class Database:
    """What goes wrong with the file or the disk raises a `BoardlabError`, and changes nothing.

    The file alone holds every commit, so a copy of it is whole. While a server runs, a commit
    gets there a moment later, by way of `write_ahead`.
    """

    def __init__(self, place: Path | bytes, *, serving: bool = False) -> None:
        """`place` is a folder, or the content of a database to hold in memory; b"" is a new one."""
        self.path = place / FILE_NAME if isinstance(place, Path) else Path(FILE_NAME)
        self.in_memory, self.serving = isinstance(place, bytes), serving
        # JupyterLab delivers clicks in another thread than the one that runs cells.
        self._lock = threading.RLock()
        self._erased = self._locked_out = False
        self._checkpointer: Checkpointer | None = None
        with self._reporting():
            if isinstance(place, bytes):
                self._open_in_memory(place)
            else:
                self._open_file(place)
        self.run("CREATE TABLE IF NOT EXISTS formats (part TEXT PRIMARY KEY, version INTEGER)")
        self.migrate("store", _STORE_FORMATS)
        if serving:
            self._wait_for_others(SERVERS_WAIT_SECONDS)

    @property
    def held_up(self) -> bool:
        """Whether another program's reading keeps commits, and so deletions, out of the file."""
        return self._checkpointer is not None and self._checkpointer.held_up

    @property
    def size(self) -> int:
        """The bytes in use, without the room that deletions have left."""
        pages = self.value("PRAGMA page_count") - self.value("PRAGMA freelist_count")
        return int(pages * self.value("PRAGMA page_size"))

    def run(self, sql: str, *values: object) -> list[Any]:
        """Returns the rows of one statement."""
        with self._lock, self._reporting():
            if sql.lstrip().startswith(("SELECT", "PRAGMA")):
                return self._connection.execute(sql, values).fetchall()
            rows = self._connection.execute(sql, values).fetchall()
            if not self._connection.in_transaction:
                self._after_commit()
            return rows

    def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        with self.transaction(), self._reporting():
            self._connection.executemany(sql, rows)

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
    def transaction(self, *, erasing: bool = False, writing: bool = True) -> Iterator[None]:
        """All of the block or none of it, with no other writer in between. Blocks may nest.

        With `erasing`, what the block deletes leaves no trace in the file.
        """
        with self._lock:
            outermost = not self._connection.in_transaction
            self.run(("BEGIN" + " IMMEDIATE" * writing) if outermost else "SAVEPOINT inner")
            try:
                if erasing:
                    self._erased = True
                    self.run("PRAGMA user_version = 1")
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

    def content(self) -> bytes:
        """Returns the database as the bytes of a file."""
        return self._connection.serialize()

    def close(self) -> None:
        with self._lock:
            if self._checkpointer is not None:
                self._checkpointer.stop()
                self._checkpointer = None
                self._leave_the_log()
            self._connection.close()

    def _open_in_memory(self, content: bytes) -> None:
        self._connection = _connect(":memory:", 0)
        if content:
            # These two bytes say whether the file had a log, which a database in memory cannot.
            self._connection.deserialize(content[:18] + b"\1\1" + content[20:])

    def _open_file(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        # It holds pupils' work and teachers' keys. Opening a file that SQLite has open in this
        # process would drop its locks, hence `exist_ok=False`.
        with suppress(FileExistsError):
            self.path.touch(0o600, exist_ok=False)
        self._connection = _connect(self.path, WAIT_SECONDS)
        if self.serving and not on_a_network(folder):
            self._connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
            self._checkpointer = Checkpointer(
                _connect(self.path, SERVERS_WAIT_SECONDS / 10), self.path
            )
        else:
            self._leave_the_log()

    def _leave_the_log(self) -> None:
        """Take in a log that a server has left, unless one is running, and finish any wiping."""
        self._wait_for_others(0)
        with suppress(sqlite3.OperationalError):
            self._connection.execute("PRAGMA journal_mode = DELETE")
            wipe_if_asked(self._connection)
        self._wait_for_others(WAIT_SECONDS)

    def _after_commit(self) -> None:
        erased, self._erased = self._erased, False
        if self._locked_out:
            self._locked_out = False
            self._wait_for_others(SERVERS_WAIT_SECONDS)
        if self._checkpointer is not None:
            self._checkpointer.note_commit()
            if erased:
                self._checkpointer.flush()
        elif erased:
            # The deletion stands. If the wiping fails, the next opening of the file finishes it.
            with suppress(sqlite3.OperationalError):
                wipe_if_asked(self._connection)

    def _wait_for_others(self, seconds: float) -> None:
        self._connection.execute(f"PRAGMA busy_timeout = {round(1000 * seconds)}")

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
            if cause == "busy" and self.serving and hasattr(self, "_connection"):
                # Until a write gets through, each is refused at once, and holds up nobody.
                self._locked_out = True
                self._wait_for_others(0)
            failed = Phrase(f"base.database.{cause}", file=self.path, cause=error)
            raise BoardlabError(failed) from error


def _connect(file: Path | str, wait: float) -> sqlite3.Connection:
    connection = sqlite3.connect(file, wait, isolation_level=None, check_same_thread=False)
    # A damaged letter then spoils one value, and not every query that meets it.
    connection.text_factory = lambda text: text.decode(errors="replace")
    connection.executescript(_SETTINGS)
    return connection


def _cause(error: sqlite3.Error) -> str | None:
    """None for a mistake in the SQL, or a broken constraint."""
    return _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)


class DatabaseStore:
    """A `Store` of the keys under one prefix, such as "classes/7/pupils/12"."""

    def __init__(self, database: Database, prefix: str) -> None:
        self._database = database
        self._prefix = "/".join(key_steps(prefix))

    def read(self, key: str) -> bytes | None:
        sql = "SELECT CAST(content AS BLOB) FROM stored WHERE key = ?"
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
