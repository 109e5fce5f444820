"""The database of classes, and the codes by which people come in."""

import logging
import secrets
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from boardlab._base.database import Database
from boardlab._base.errors import BadInput, BoardlabError
from boardlab._base.observers import Observers
from boardlab._base.text import Phrase
from boardlab._base.timers import Backlog, CallLater, Timer
from boardlab.classroom.model import formats

#: No vowels, so that no code is a word, and nothing that is easily taken for something else.
_CODE_LETTERS = "BCDFGHJKMNPRSTVWXZ23456789"
CODE_LENGTH = 6

FORGET_BROWSERS = "DELETE FROM browsers WHERE teacher IS NULL AND student IS NULL"

log = logging.getLogger("boardlab")


def _never(seconds: float, function: Callable[[], None]) -> Timer:
    """The timer of a job that only reads, and is over before any timer would be due."""
    return SimpleNamespace(cancel=lambda: None)


class Records(Database):
    """The database of classes. It remembers a failed write, as a student may tell nobody."""

    def __init__(
        self, place: Path | bytes, call_later: CallLater = _never, serving: bool = False
    ) -> None:
        self.call_later, self.backlog = call_later, Backlog(call_later if serving else None)
        #: Notified when who may come in has changed.
        self.access = Observers()
        self.trouble: Phrase | str = ""
        #: Notified when the trouble begins or ends.
        self.watchers = Observers()
        super().__init__(place, serving=serving)
        self.migrate("classes", formats.CLASSES)
        self.migrate("server", formats.SERVER)
        self.migrate("devices", formats.DEVICES)

    def run(self, sql: str, *values: object) -> list[Any]:
        try:
            rows = super().run(sql, *values)
        except BoardlabError as error:
            if self.serving and not self.trouble:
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

    def give_code(self, class_id: int, plan: bytes, wanted: str | None = None) -> None:
        """Store a class's first plan, with the code that it wants if that is free."""
        sql = "INSERT OR IGNORE INTO live_classes VALUES (?, ?, ?)"
        self.run(sql, class_id, self.free_code(wanted), plan)

    def free_code(self, wanted: str | None = None) -> str:
        """Classes and friends' tables share one set of codes, as they are typed into one box."""
        taken = """SELECT 1 FROM live_classes WHERE code = ?
            UNION SELECT 1 FROM game_tables WHERE code = ?"""
        code = wanted or new_code()
        while self.value(taken, code, code):
            code = new_code()
        return code


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(CODE_LENGTH))


def read_code(typed: str) -> str:
    return "".join(letter for letter in typed[:100].upper() if letter.isalnum())


def check_room(count: int, most: int, what: str) -> None:
    if count >= most:
        raise BadInput(Phrase(f"server.full.{what}", most=most))
