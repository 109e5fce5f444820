"""People with no class: who of them gets in, and the games, boards and lessons that they keep."""

import asyncio
import hashlib
import os
import secrets
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from boardlab._base.database import DatabaseStore
from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.classroom.model.records import Records
from boardlab.hosts.server import limits

#: FORMATS[n] takes the table from version n to n + 1. A released entry never changes.
FORMATS = (
    """
    CREATE TABLE visitors (
        browser TEXT PRIMARY KEY, has_taught INTEGER NOT NULL DEFAULT 0,
        brought_bytes INTEGER NOT NULL DEFAULT 0, token TEXT, admitted_until REAL);
    INSERT INTO visitors (browser, has_taught) SELECT id, 1 FROM browsers WHERE teacher IS NOT NULL
    """,
)
_FOLDER = "visitors"
#: A browser that gave the token stays in for a school day, even if the server is restarted.
_ADMITTED_SECONDS = 12 * 3600
#: The browser is the second step of a key, and its id has 32 digits.
_NEXT_BROWSER = f"""SELECT substr(min(key), {len(_FOLDER) + 2}, 32) FROM stored
    WHERE key > '{_FOLDER}/' || ? || '0' AND key < '{_FOLDER}0'"""
_LEFT_BEHIND = f"""SELECT (max(modified) < ?2) * sum(length(content)) FROM stored
    WHERE key > '{_FOLDER}/' || ?1 || '/' AND key < '{_FOLDER}/' || ?1 || '0'
    AND NOT EXISTS (SELECT 1 FROM visitors WHERE browser = ?1 AND has_taught)"""


def todays_token() -> str:
    return os.environ.get("JUPYTER_TOKEN") or secrets.token_urlsafe(12)


class Visitors:
    """Nothing of theirs is deleted by the clock, which may be wrong: only the owner does that."""

    def __init__(self, records: Records) -> None:
        self._records = records
        records.migrate("visitors", FORMATS)
        #: Under `boardlab app` it lets visitors in, and "" lets everyone in. None leaves it to
        #: the owner's setting.
        self.token: str | None = None

    def admit(self, browser: str, token: str) -> bool:
        """Returns whether the token is right."""
        given = token.encode(errors="replace")
        if not (self.token and secrets.compare_digest(self.token.encode(), given)):
            return False
        self._set(browser, token=_chosen_token(), admitted_until=time.time() + _ADMITTED_SECONDS)
        return True

    def is_admitted(self, browser: str) -> bool:
        sql = "SELECT 1 FROM visitors WHERE browser = ? AND token = ? AND admitted_until > ?"
        return not self.token or bool(self._records.run(sql, browser, _chosen_token(), time.time()))

    def note_teacher(self, browser: str) -> None:
        """What is kept in this browser is never counted as left behind."""
        self._set(browser, has_taught=True)

    def find_left_behind(self, found: dict[str, int]) -> Iterator[None]:
        """Note the bytes of each browser that has changed nothing for long, one browser a step."""
        browser = ""
        while browser := self._records.value(_NEXT_BROWSER, browser):
            if size := self._records.value(_LEFT_BEHIND, browser, long_ago()):
                found[browser] = size
            yield

    def erase(self, browsers: Iterable[str]) -> Iterator[None]:
        """Delete their work, one browser a step, unless it has been used since it was found."""
        for browser in browsers:
            if self._records.value(_LEFT_BEHIND, browser, long_ago()):
                with self._records.transaction():
                    self._records.run(
                        "DELETE FROM stored WHERE key GLOB ?", f"{_FOLDER}/{browser}/*"
                    )
                    self._records.run("DELETE FROM visitors WHERE browser = ?", browser)
            yield
        with self._records.transaction(erasing=True):
            pass  # The file is wiped of them all at once.

    async def bring_in(self, browser: str, folder: Path) -> None:
        """Copy the files that `boardlab app` once kept for a browser. The files stay."""
        brought = 0
        for path in await asyncio.to_thread(lambda: sorted(folder.glob("*/**/[!.]*"))):
            name = path.relative_to(folder).as_posix()
            # A teacher's classes are brought in with those of the notebook's dashboard.
            if path.is_file() and not name.startswith("classes/"):
                content = await asyncio.to_thread(path.read_bytes)
                row = f"{_FOLDER}/{browser}/{name}", content, path.stat().st_mtime
                self._records.run("INSERT OR IGNORE INTO stored VALUES (?, ?, ?)", *row)
                brought += len(content)
        self._set(browser, brought_bytes=brought)

    def _set(self, browser: str, **columns: object) -> None:
        changes = ", ".join(f"{column} = ?" for column in columns)
        with self._records.transaction():
            self._records.run("INSERT OR IGNORE INTO visitors (browser) VALUES (?)", browser)
            sql = f"UPDATE visitors SET {changes} WHERE browser = ?"
            self._records.run(sql, *columns.values(), browser)


class VisitorStore(DatabaseStore):
    """Anyone can be a visitor, so none of them, nor all together, may fill the disk."""

    def __init__(self, records: Records, browser: str) -> None:
        super().__init__(records, f"{_FOLDER}/{browser}")
        self._records, self._browser = records, browser

    def write(self, key: str, content: bytes) -> None:
        sql = "SELECT has_taught, brought_bytes FROM visitors WHERE browser = ?"
        [(has_taught, brought)] = self._records.run(sql, self._browser) or [(False, 0)]
        folder = f"{_FOLDER}/{self._browser}"
        sql = "SELECT total(length(content)) FROM stored WHERE key GLOB ? AND key != ?"
        own = self._records.value(sql, f"{folder}/*", f"{folder}/{key}") + len(content) - brought
        if own > limits.KEPT_BYTES_OF_A_VISITOR or (
            not has_taught and self._records.size > limits.ROOM_FOR_VISITORS and not self.read(key)
        ):
            raise BadInput(Phrase("server.full.store"))
        super().write(key, content)


def long_ago() -> float:
    """Returns the time before which a visitor's last change counts as left behind."""
    return time.time() - limits.VISITORS_DAYS * 24 * 3600


def _chosen_token() -> str:
    """Returns a hash that changes only when the owner chooses another token."""
    return hashlib.sha256(os.environ.get("JUPYTER_TOKEN", "").encode()).hexdigest()
