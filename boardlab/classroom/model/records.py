"""The server's tables in the database, and the codes and names that go into them."""

import logging
import secrets
from pathlib import Path
from typing import Any

from boardlab._base.database import Database
from boardlab._base.errors import BadInput, BoardlabError
from boardlab._base.observers import Observers
from boardlab._base.text import Phrase
from boardlab._base.timers import CallLater

#: FORMATS[n] takes the tables from version n to n + 1. A released entry never changes.
FORMATS = (
    """
    CREATE TABLE settings (name TEXT PRIMARY KEY, value);
    CREATE TABLE teachers (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, key TEXT NOT NULL UNIQUE);
    CREATE TABLE live_classes (
        id INTEGER PRIMARY KEY REFERENCES classes ON DELETE CASCADE,
        code TEXT NOT NULL UNIQUE, plan BLOB NOT NULL);
    CREATE TABLE students (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        class INTEGER NOT NULL REFERENCES live_classes ON DELETE CASCADE, record BLOB NOT NULL);
    CREATE INDEX students_by_class ON students (class);
    CREATE TABLE game_tables (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        class INTEGER REFERENCES live_classes ON DELETE CASCADE, code TEXT UNIQUE,
        seating BLOB NOT NULL, modified REAL NOT NULL, save BLOB);
    CREATE INDEX tables_by_class ON game_tables (class);
    CREATE TABLE browsers (
        id TEXT PRIMARY KEY, teacher INTEGER REFERENCES teachers ON DELETE SET NULL,
        student INTEGER REFERENCES students ON DELETE SET NULL)
    """,
    # Version 1 kept a teacher signed in for a year, unasked. Those sessions end here.
    "ALTER TABLE browsers ADD teacher_until REAL NOT NULL DEFAULT 0",
)

#: No vowels, so that no code is a word, and nothing that is easily taken for something else.
_CODE_LETTERS = "BCDFGHJKMNPRSTVWXZ23456789"
CODE_LENGTH = 6

FORGET_BROWSERS = "DELETE FROM browsers WHERE teacher IS NULL AND student IS NULL"

log = logging.getLogger("boardlab")


class Records(Database):
    """It remembers a write that failed, as a student may not tell the teacher."""

    def __init__(self, folder: Path, call_later: CallLater) -> None:
        self.call_later = call_later
        #: Notified when who may come in has changed.
        self.access = Observers()
        self.trouble: Phrase | str = ""
        #: Told when the trouble begins or ends.
        self.watchers = Observers()
        super().__init__(folder, serving=True)

    def run(self, sql: str, *values: object) -> list[Any]:
        try:
            rows = super().run(sql, *values)
        except BoardlabError as error:
            if not self.trouble:
                log.error("%s", error)
            self._note(error.message)
            raise
        if sql.startswith(("INSERT", "UPDATE", "REPLACE")):
            self._note("")
        return rows

    def _note(self, trouble: Phrase | str) -> None:
        before, self.trouble = self.trouble, trouble
        if bool(trouble) != bool(before):
            self.watchers.notify()

    def free_code(self) -> str:
        """Classes and friends' tables share one set of codes, as they are typed into one box."""
        taken = """SELECT 1 FROM live_classes WHERE code = ?
            UNION SELECT 1 FROM game_tables WHERE code = ?"""
        while self.value(taken, code := new_code(), code):
            pass
        return code


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(CODE_LENGTH))


def read_code(typed: str) -> str:
    return "".join(letter for letter in typed[:100].upper() if letter.isalnum())


def check_room(count: int, most: int, what: str) -> None:
    if count >= most:
        raise BadInput(Phrase(f"server.full.{what}", most=most))
