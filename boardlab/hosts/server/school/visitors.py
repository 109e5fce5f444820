"""People with no class: who of them gets in, and the games, boards and lessons that they keep."""

import asyncio
import hashlib
import os
import secrets
import time
from collections.abc import Iterable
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
_LEFT_BEHIND = f"""SELECT substr(key, {len(_FOLDER) + 2}, 32) AS id, total(length(content))
    FROM stored WHERE key GLOB '{_FOLDER}/*' GROUP BY id
    HAVING max(modified) < ? AND id NOT IN (SELECT browser FROM visitors WHERE has_taught)"""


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

    def left_behind(self) -> dict[str, int]:
        """Returns the bytes kept for each browser that has changed nothing for a long time."""
        return dict(self._records.run(_LEFT_BEHIND, long_ago()))

    def erase(self, browsers: Iterable[str]) -> None:
        with self._records.transaction():
            for browser in browsers:
                VisitorStore(self._records, browser).erase()
                self._records.run("DELETE FROM visitors WHERE browser = ?", browser)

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
        own = self._kept_under(f"{_FOLDER}/{self._browser}", but=key) + len(content) - brought
        if own > limits.KEPT_BYTES_OF_A_VISITOR or (
            not has_taught
            and self.read(key) is None
            and self._kept_under(_FOLDER) > limits.KEPT_BYTES_OF_ALL_VISITORS
        ):
            raise BadInput(Phrase("server.full.store"))
        super().write(key, content)

    def _kept_under(self, folder: str, but: str = "") -> int:
        sql = "SELECT total(length(content)) FROM stored WHERE key GLOB ? AND key != ?"
        return int(self._records.value(sql, f"{folder}/*", f"{folder}/{but}"))


def long_ago() -> float:
    """Returns the time before which a visitor's last change counts as left behind."""
    return time.time() - limits.VISITORS_DAYS * 24 * 3600


def _chosen_token() -> str:
    """Returns a hash that changes only when the owner chooses another token."""
    return hashlib.sha256(os.environ.get("JUPYTER_TOKEN", "").encode()).hexdigest()
