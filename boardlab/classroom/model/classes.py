"""A teacher's classes: making, opening, renaming, removing and deleting them."""

import itertools
from typing import NamedTuple

from boardlab._base.database import DatabaseStore
from boardlab._base.errors import BadInput, BoardlabError
from boardlab._base.names import alphabetical, read_name, same_name
from boardlab._base.store import FileStore
from boardlab._base.text import Phrase
from boardlab.classroom.model import limits
from boardlab.classroom.model.live_class import LiveClass
from boardlab.classroom.model.records import FORGET_BROWSERS, Records

#: Whoever runs boardlab on this machine, in a notebook or as the server's owner.
OWNER = ""
#: The name of the class that a notebook opens before the teacher has named any.
FIRST_CLASS = "class"


def shown_name(name: str) -> str | Phrase:
    return Phrase("classroom.classes.first") if name == FIRST_CLASS else name


class Listed(NamedTuple):
    """A class as a list shows it, without opening it."""

    id: int
    name: str
    removed: bool


class Classes:
    """One teacher's. No method reaches another's, whatever id it is given, but for `of_anyone`."""

    def __init__(
        self, records: Records, owner: str = OWNER, opened: dict[int, LiveClass] | None = None
    ) -> None:
        self.records, self.owner = records, owner
        #: All teachers share this, so that a process has one object for each class.
        self._opened = {} if opened is None else opened

    def of(self, owner: str) -> "Classes":
        return Classes(self.records, owner, self._opened)

    def all(self, removed: bool | None = False) -> list[Listed]:
        """Returns them by name. With `removed=None`, the removed ones are among the others."""
        sql = "SELECT id, name, removed FROM classes WHERE owner = ?"
        found = [
            Listed(id, name, bool(gone)) for id, name, gone in self.records.run(sql, self.owner)
        ]
        wanted = (one for one in found if removed in (None, one.removed))
        return sorted(wanted, key=lambda one: alphabetical(one.name))

    def has(self, id: int | None) -> bool:
        """Whether the class is this teacher's, and has not been removed."""
        return any(one.id == id for one in self.all())

    def get(self, id: int) -> LiveClass:
        if all(one.id != id for one in self.all(removed=None)):
            raise BadInput(Phrase("classroom.classes.gone"))
        return self._open(id)

    def of_anyone(self, id: int | None) -> LiveClass | None:
        """Returns a class for its students, unless it has been removed."""
        if id in self._opened and self.records.serving:
            return None if self._opened[id].removed else self._opened[id]
        exists = self.records.value("SELECT 1 FROM classes WHERE id = ? AND NOT removed", id)
        return self._open(id) if id and exists else None

    def find(self, name: str) -> Listed | None:
        """Returns the class with this name, whatever its case. It may be a removed one."""
        wanted = read_name(name, limits.CLASS_NAME_LETTERS)
        alike = (one for one in self.all(removed=None) if same_name(one.name, wanted))
        return min(alike, key=lambda one: one.name != wanted, default=None)

    def unused_name(self, wanted: str) -> str:
        stem = wanted[: limits.CLASS_NAME_LETTERS - 6]
        names = itertools.chain([wanted], (f"{stem} ({number})" for number in itertools.count(2)))
        return next(name for name in names if not self.find(name))

    def create(self, name: str) -> int:
        most = limits.CLASSES_OF_THE_OWNER if self.owner == OWNER else limits.CLASSES_OF_A_TEACHER
        with self.records.transaction():
            if len(self.all(removed=None)) >= most:
                raise BadInput(Phrase("classroom.classes.too_many", most=most))
            sql = "INSERT INTO classes (owner, name) VALUES (?, ?)"
            return self.records.insert(sql, self.owner, self._free(name))

    def named(self, name: str) -> int:
        """Returns the id of the class with this name, which is made or brought back if need be."""
        with self.records.transaction():
            found = self.find(name)
            if found and found.removed:
                self.set_removed(found.id, False)
            return found.id if found else self.create(name)

    def first(self) -> int:
        """Returns the id of the class that a notebook opens unasked. There may be none yet."""
        with self.records.transaction():
            found = sorted(self.all(), key=lambda one: one.name != FIRST_CLASS)
            return found[0].id if found else self.create(self.unused_name(FIRST_CLASS))

    def rename(self, id: int, name: str) -> None:
        live = self.get(id)
        with live.changing():
            live.name = self._free(name, id)
            self.records.run("UPDATE classes SET name = ? WHERE id = ?", live.name, id)

    def set_removed(self, id: int, removed: bool) -> None:
        """A removed class lets nobody in, and loses nothing."""
        live = self.get(id)
        with live.changing():
            self.records.run("UPDATE classes SET removed = ? WHERE id = ?", removed, id)
            live.removed = removed
        self.records.access.notify()

    def erase(self, id: int) -> None:
        """Delete a class for good: all that `contents` counts, and the files that it came from."""
        live, files = self.get(id), FileStore(self.records.path.parent)
        with live.changing(), self.records.transaction(erasing=True):
            for (path,) in self.records.run("SELECT path FROM class_files WHERE class = ?", id):
                files.delete(path)
                if files.read(path) is not None:
                    raise BoardlabError(Phrase("classroom.delete.file", file=files.root / path))
            self.records.run("DELETE FROM class_files WHERE class = ?", id)
            self.records.run("DELETE FROM classes WHERE id = ?", id)
            self.records.run(FORGET_BROWSERS)
            DatabaseStore(self.records, f"classes/{id}").erase()
            live.erased = live.removed = True
        self._opened.pop(id).close()
        self.records.access.notify()

    def close_unwatched(self) -> bool:
        """Free the memory and the lock of each class that no page shows. Returns if any was."""
        before = len(self._opened)
        for live in list(self._opened.values()):
            if not (live.watchers or live.overseers or list(live.knocks)):
                self._opened.pop(live.id).close()
        return len(self._opened) < before

    def _open(self, id: int) -> LiveClass:
        if id not in self._opened:
            self._opened[id] = LiveClass(
                self.records, id, lambda other: self._open(other).handed_in
            )
        return self._opened[id]

    def _free(self, name: str, own: int | None = None) -> str:
        if (other := self.find(name)) and other.id != own:
            kind = "taken_by_removed" if other.removed else "taken"
            raise BadInput(Phrase(f"classroom.classes.{kind}", name=other.name))
        return read_name(name, limits.CLASS_NAME_LETTERS)
