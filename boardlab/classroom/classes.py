"""A teacher's classes and their results, in the database. Only `erase` deletes anything."""

import itertools
import re
import time
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from boardlab._base.database import Database, DatabaseStore
from boardlab._base.errors import BadInput
from boardlab._base.store import FileStore
from boardlab._base.text import Phrase
from boardlab.lesson.results.headings import folded, initials
from boardlab.lesson.results.intake import MAX_RESULTS, too_many
from boardlab.lesson.results.pooling import identity
from boardlab.lesson.results.result import Result

#: Whoever runs boardlab on this machine, in a notebook or as the class server's owner.
OWNER = ""
MAX_NAME = 40
MAX_CLASSES = 500

_FORMATS = (
    """
    CREATE TABLE classes (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        owner TEXT NOT NULL,
        name TEXT NOT NULL,
        removed INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX classes_by_owner ON classes (owner);
    CREATE TABLE class_results (
        class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
        code TEXT NOT NULL,
        added REAL NOT NULL,
        removed INTEGER NOT NULL DEFAULT 0,
        UNIQUE (class, code)
    );
    CREATE TABLE class_files (
        path TEXT PRIMARY KEY,
        digest TEXT NOT NULL,
        class INTEGER REFERENCES classes ON DELETE SET NULL
    )
    """,
)


@dataclass
class Added:
    """What became of the results that were handed to a class."""

    new: list[Result] = field(default_factory=list)
    #: Those that had been removed, and count again.
    back: list[Result] = field(default_factory=list)
    repeats: list[Result] = field(default_factory=list)


@dataclass
class SchoolClass:
    database: Database = field(repr=False, compare=False)
    id: int
    name: str
    removed: bool = False
    _decoded: dict[str, Result] = field(default_factory=dict, repr=False, compare=False)

    def results(self, *, removed: bool = False) -> list[Result]:
        """In the order of their arrival."""
        sql = "SELECT code FROM class_results WHERE class = ? AND removed = ? ORDER BY rowid"
        codes = [code for (code,) in self.database.run(sql, self.id, removed)]
        self._decoded |= {c: Result.from_code(c) for c in codes if c not in self._decoded}
        return [self._decoded[code] for code in codes]

    def live_counts(self) -> dict[str, int]:
        """How many students, lesson works and games the class server keeps for this class."""
        if not self.database.value("SELECT 1 FROM formats WHERE part = 'server'"):
            return {"students": 0, "works": 0, "games": 0}
        queries = {
            "students": "students WHERE class = ?",
            "works": "stored WHERE key LIKE 'classes/' || ? || '/students/%'",
            "games": "game_tables WHERE class = ?",
        }
        return {
            name: self.database.value(f"SELECT count(*) FROM {rows}", self.id)
            for name, rows in queries.items()
        }

    def last_added(self) -> date | None:
        sql = "SELECT max(added) FROM class_results WHERE class = ? AND NOT removed"
        seconds = self.database.value(sql, self.id)
        return None if seconds is None else date.fromtimestamp(seconds)

    def add(self, results: Iterable[Result], when: float | None = None) -> Added:
        added = Added()
        with self.database.transaction():
            if not self.database.value("SELECT 1 FROM classes WHERE id = ?", self.id):
                raise BadInput(Phrase("pooling.classes.gone"))
            stored = self.results()
            counted = set(map(identity, stored))
            # The next export of a table may be read with names, where the last had initials.
            spelt_out = set(map(by_initials, stored))
            removed = {identity(result): result for result in self.results(removed=True)}
            for result in results:
                key = identity(result)
                if key in counted or key in spelt_out or by_initials(result) in counted:
                    added.repeats.append(result)
                    continue
                (added.back if key in removed else added.new).append(removed.get(key, result))
                counted.add(key)
            if len(counted) > MAX_RESULTS:
                raise too_many()
            self._mark(added.back, removed=False)
            for result in added.new:
                self._decoded[code := result.code()] = result
                sql = "INSERT INTO class_results (class, code, added) VALUES (?, ?, ?)"
                self.database.run(sql, self.id, code, when or time.time())
        return added

    def remove(self, results: Iterable[Result]) -> None:
        """`add` brings them back."""
        self._mark(results, removed=True)

    def erase_results(self, results: Iterable[Result]) -> None:
        with self.database.transaction(erasing=True):
            for result in results:
                sql = "DELETE FROM class_results WHERE class = ? AND code = ?"
                self.database.run(sql, self.id, result.code())

    def held_elsewhere(self, results: Sequence[Result]) -> list[tuple["SchoolClass", list[Result]]]:
        """Those that only the owner's other classes have: a form exports every class's rows."""
        own = set(map(identity, self.results()))
        fresh = {result.code(): result for result in results if identity(result) not in own}
        sql = """
            SELECT id, name, code FROM class_results JOIN classes ON class = id
            WHERE owner = (SELECT owner FROM classes WHERE id = ?) AND NOT class_results.removed
        """
        rows = [row for row in self.database.run(sql, self.id) if row[2] in fresh]
        found = []
        for (number, name), count in Counter((number, name) for number, name, _ in rows).items():
            held = [fresh[code] for other, _, code in rows if other == number]
            # One typed row may equal another class's by chance.
            if count > 1 or held[0].seat:
                found.append((SchoolClass(self.database, number, name), held))
        return found

    def _mark(self, results: Iterable[Result], removed: bool) -> None:
        with self.database.transaction():
            for result in results:
                sql = "UPDATE class_results SET removed = ? WHERE class = ? AND code = ?"
                self.database.run(sql, removed, self.id, result.code())


class Classes:
    """One owner's. No method reaches another's, whatever id it is given."""

    def __init__(self, database: Database, owner: str = OWNER) -> None:
        database.migrate("classes", _FORMATS)
        self.database, self.owner = database, owner

    def all(self, *, removed: bool = False) -> list[SchoolClass]:
        return [one for one in self._every() if one.removed == removed]

    def get(self, number: int) -> SchoolClass:
        if found := [one for one in self._every() if one.id == number]:
            return found[0]
        raise BadInput(Phrase("pooling.classes.gone"))

    def find(self, name: str) -> SchoolClass | None:
        """Whatever its case. It may be a removed one."""
        wanted = checked_name(name)
        alike = [one for one in self._every() if one.name.casefold() == wanted.casefold()]
        return min(alike, key=lambda one: one.name != wanted, default=None)

    def unused_name(self, wanted: str) -> str:
        numbered = (f"{wanted[: MAX_NAME - 6]} ({number})" for number in itertools.count(2))
        return next(name for name in itertools.chain([wanted], numbered) if not self.find(name))

    def create(self, name: str) -> SchoolClass:
        with self.database.transaction():
            if len(self._every()) >= MAX_CLASSES:
                raise BadInput(Phrase("pooling.classes.too_many", most=MAX_CLASSES))
            sql = "INSERT INTO classes (owner, name) VALUES (?, ?)"
            return self.get(self.database.insert(sql, self.owner, self._free(name)))

    def rename(self, number: int, name: str) -> None:
        with self.database.transaction():
            sql = "UPDATE classes SET name = ? WHERE id = ?"
            self.database.run(sql, self._free(name, number), self.get(number).id)

    def set_removed(self, number: int, removed: bool) -> None:
        sql = "UPDATE classes SET removed = ? WHERE id = ?"
        self.database.run(sql, removed, self.get(number).id)

    def erase(self, number: int) -> None:
        """For good, with the rows and stored work that hang on it, and the files it came from."""
        with self.database.transaction(erasing=True):
            sql = "SELECT path FROM class_files WHERE class = ?"
            files = self.database.run(sql, self.get(number).id)
            self.database.run("DELETE FROM classes WHERE id = ?", number)
            DatabaseStore(self.database, f"classes/{number}").erase()
        for (path,) in files:
            FileStore(self.database.path.parent).delete(path)

    def _every(self) -> list[SchoolClass]:
        rows = self.database.run(
            "SELECT id, name, removed FROM classes WHERE owner = ?", self.owner
        )
        found = [SchoolClass(self.database, n, name, bool(removed)) for n, name, removed in rows]
        return sorted(found, key=lambda one: alphabetical(one.name))

    def _free(self, name: str, own: int | None = None) -> str:
        if (other := self.find(name)) and other.id != own:
            kind = "taken_by_removed" if other.removed else "taken"
            raise BadInput(Phrase(f"pooling.classes.{kind}", name=other.name))
        return checked_name(name)


def by_initials(result: Result) -> object:
    """A typed row's identity, had only its initials been kept."""
    return identity(result if result.seat else replace(result, nickname=initials(result.nickname)))


def checked_name(name: object) -> str:
    tidy = " ".join(unicodedata.normalize("NFC", name).split()) if isinstance(name, str) else ""
    if not (tidy[:1].replace("_", "a").isalnum() and tidy.isprintable() and len(tidy) <= MAX_NAME):
        raise BadInput(Phrase("pooling.classes.name", most=MAX_NAME))
    return tidy


def alphabetical(name: str) -> str:
    """A key by which Ádám comes before Béla, and 9.b before 10.a."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(12), folded(name))
