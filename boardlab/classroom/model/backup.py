"""Backups: a zip that holds a `boardlab.sqlite` with some classes, and no key or sign-in.

The teachers' lessons from the editor lie beside it, as `lessons.json`.
"""

import io
import secrets
import sqlite3
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from boardlab._base.database import FILE_NAME
from boardlab._base.errors import BadInput, BoardlabError
from boardlab._base.text import Phrase
from boardlab.classroom.model import limits
from boardlab.classroom.model.classes import FIRST_CLASS, OWNER, Classes, shown_name
from boardlab.classroom.model.records import Records
from boardlab.classroom.model.roll import work_folder
from boardlab.lesson.editor.backups import LessonsCopy, copy_lessons, restore_lessons

_SQLITE = b"SQLite format 3\0"
_COLLEAGUE = "teacher-"
_LESSONS = "lessons.json"
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    msgspec.DecodeError,
    sqlite3.Error,
    EOFError,
    KeyError,
    ValueError,
    RuntimeError,
)


class ClassCopy(msgspec.Struct, frozen=True):
    """All the rows of a class, damaged ones too. A student or a table is known by its place."""

    name: str
    removed: bool
    #: The id and the name of a colleague whose class it is.
    teacher: tuple[int, str] | None
    code: str | None
    plan: bytes
    students: list[bytes]
    #: The student, the rest of the key, the content, and when it was written.
    work: list[tuple[int, str, bytes, float]]
    #: The code, when it was added, and whether it is removed.
    results: list[tuple[str, float, int]]
    #: The seating, when it was written, and the save.
    tables: list[tuple[bytes, float, bytes | None]]

    def has_the_work_of(self, other: "ClassCopy") -> bool:
        return self._work() == other._work()

    def _work(self) -> object:
        return self.students, self.work, self.results, self.tables


def backup(folder: Path, owner: str) -> bytes:
    """Returns a teacher's classes and lessons as a file. The owner gets every teacher's."""
    with closing(Records(folder)) as source, closing(Records(b"")) as target:
        for _ in restore(Classes(target), _copies(source, None if owner == OWNER else owner), []):
            pass
        content, lessons = target.content(), msgspec.json.encode(_lessons(source, owner))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        # This marks it as readable by its owner alone, once it is unpacked.
        archive.writestr(FILE_NAME, content)
        if lessons != b"[]":
            archive.writestr(_LESSONS, lessons)
    size = max(len(content), len(lessons))
    if size > limits.UNPACKED_BACKUP_BYTES or packed.tell() > limits.BACKUP_BYTES:
        raise BoardlabError(Phrase("classroom.backup.too_much", file=folder / FILE_NAME))
    return packed.getvalue()


def read_backup(content: bytes, file: str) -> list[LessonsCopy | ClassCopy]:
    """Returns what is in a backup, or in a copy of `boardlab.sqlite` from any release."""
    unreadable = Phrase("classroom.backup.unreadable", file=file)
    copies: list[LessonsCopy | ClassCopy] = []
    try:
        if not content.startswith(_SQLITE):
            with zipfile.ZipFile(io.BytesIO(content)) as archive, archive.open(FILE_NAME) as inside:
                content = inside.read(limits.UNPACKED_BACKUP_BYTES + 1)
                if _LESSONS in archive.namelist():
                    with archive.open(_LESSONS) as listed:
                        lessons = listed.read(limits.UNPACKED_BACKUP_BYTES)
                    copies += msgspec.json.decode(lessons, type=list[LessonsCopy])
        with closing(Records(content)) as records:
            copies += _copies(records, None)
    except BoardlabError as error:
        newer = getattr(error.message, "key", "") == "base.database.newer"
        raise BadInput(Phrase("base.database.newer", file=file) if newer else unreadable) from error
    except _DAMAGE as error:
        raise BadInput(unreadable) from error
    if not copies:
        raise BadInput(Phrase("classroom.backup.empty", file=file))
    return copies


def too_large(file: str) -> BadInput:
    return BadInput(Phrase("engine.file.too_large", file=file, most=limits.BACKUP_BYTES // 1000))


def restore(
    classes: Classes, copies: Sequence[LessonsCopy | ClassCopy], report: list[Phrase]
) -> Iterator[None]:
    """Add the classes, one a step, and say in `report` what became of each.

    Nothing is written over. A class that is here as it is in the backup is passed over, and one
    that has changed since stays beside its older copy.
    """
    records, owners = classes.records, dict[tuple[int, str] | None, str]()
    for copy in copies:
        if copy.teacher not in owners:
            own = copy.teacher is None or classes.owner != OWNER
            owners[copy.teacher] = classes.owner if own else _colleague(records, copy.teacher)
        if isinstance(copy, LessonsCopy):
            yield from restore_lessons(owners[copy.teacher], copy, report)
            continue
        with records.transaction():
            theirs = classes.of(owners[copy.teacher])
            alike = (one for one in theirs.all(removed=None) if _is_copy_name(one.name, copy.name))
            if any(_copy(records, one.id).has_the_work_of(copy) for one in alike):
                outcome = Phrase("classroom.backup.here", name=shown_name(copy.name))
            else:
                _make_way(theirs, copy.name)
                name = theirs.unused_name(copy.name)
                _fill(records, theirs.create(name), copy)
                kind = "restored" if name == copy.name else "beside"
                outcome = Phrase(
                    f"classroom.backup.{kind}", name=shown_name(copy.name), new_name=name
                )
        report.append(outcome)
        yield


def _make_way(classes: Classes, name: str) -> None:
    """A new browser or notebook begins with an empty class, whose name the backup's one takes."""
    first = classes.find(name) if name == FIRST_CLASS else None
    if first and not any(classes.get(first.id).contents().values()):
        classes.erase(first.id)


def _is_copy_name(name: str, original: str) -> bool:
    """Whether it is that name, or one that `unused_name` makes of it."""
    return name == original or name.startswith(f"{original[: limits.CLASS_NAME_LETTERS - 6]} (")


def _lessons(records: Records, owner: str) -> list[LessonsCopy]:
    # The first teacher is the owner, whose lessons lie under another name.
    others = records.run("SELECT id, name FROM teachers") if owner == OWNER else []
    theirs = [copy_lessons(f"{_COLLEAGUE}{id}", (id, name)) for id, name in others]
    return [one for one in (copy_lessons(owner, None), *theirs) if one.lessons or one.versions]


def _copies(records: Records, owner: str | None) -> list[ClassCopy]:
    with records.transaction(writing=False):
        sql = "SELECT id FROM classes WHERE ?1 IS NULL OR owner = ?1 ORDER BY id"
        copies = [_copy(records, id) for (id,) in records.run(sql, owner)]
    return copies if owner is None else [replace(copy, teacher=None) for copy in copies]


def _copy(records: Records, id: int) -> ClassCopy:
    def rows(sql: str) -> list[Any]:
        return records.run(sql, id)

    [(name, removed, owner)] = rows("SELECT name, removed, owner FROM classes WHERE id = ?")
    sql = f"SELECT id, name FROM teachers WHERE '{_COLLEAGUE}' || id = ?"
    [(code, plan)] = rows("SELECT code, plan FROM live_classes WHERE id = ?") or [(None, b"{}")]
    students = dict(rows("SELECT id, record FROM students WHERE class = ? ORDER BY id"))
    tables = rows("SELECT id, seating, modified, save FROM game_tables WHERE class = ? ORDER BY id")
    place = {student: at for at, student in enumerate(students)}
    under = "SELECT substr(key, length(?1) + 1), content, modified FROM stored WHERE key GLOB ?2"
    folders = (f"{work_folder(id)}/{student}/" for student in students)
    return ClassCopy(
        name,
        bool(removed),
        next(iter(records.run(sql, owner)), None),
        code,
        _edited(plan, _renumber_plan, {table[0]: at for at, table in enumerate(tables)}),
        list(students.values()),
        [
            (at, key, content, written)
            for at, folder in enumerate(folders)
            for key, content, written in records.run(f"{under} ORDER BY key", folder, f"{folder}*")
        ],
        rows("SELECT code, added, removed FROM class_results WHERE class = ? ORDER BY rowid"),
        [
            (_edited(seating, _renumber_seats, place), when, save)
            for _, seating, when, save in tables
        ],
    )


def _fill(records: Records, id: int, copy: ClassCopy) -> None:
    records.run("UPDATE classes SET removed = ? WHERE id = ?", copy.removed, id)
    records.give_code(id, b"", copy.code)
    sql = "INSERT INTO students (class, record) VALUES (?, ?)"
    students = dict(enumerate(records.insert(sql, id, record) for record in copy.students))
    records.run_many(
        "INSERT INTO stored VALUES (?, ?, ?)",
        ((f"{work_folder(id)}/{students[at]}/{key}", *rest) for at, key, *rest in copy.work),
    )
    sql = "INSERT INTO class_results (class, code, added, removed) VALUES (?, ?, ?, ?)"
    records.run_many(sql, ((id, *row) for row in copy.results))
    sql = "INSERT INTO game_tables (class, seating, modified, save) VALUES (?, ?, ?, ?)"
    tables = {
        at: records.insert(sql, id, _edited(seating, _renumber_seats, students), *rest)
        for at, (seating, *rest) in enumerate(copy.tables)
    }
    plan = _edited(copy.plan, _renumber_plan, tables)
    records.run("UPDATE live_classes SET plan = ? WHERE id = ?", plan, id)


def _edited(row: bytes, edit: Callable[[Any, dict[int, int]], None], ids: dict[int, int]) -> bytes:
    """Returns the JSON with its ids replaced. A damaged row stays as it is."""
    with suppress(msgspec.DecodeError, ValueError, TypeError, LookupError, AttributeError):
        edit(value := msgspec.json.decode(row), ids)
        return msgspec.json.encode(value)
    return row


def _renumber_plan(plan: Any, ids: dict[int, int]) -> None:
    plan.update(quoted=None, tables=[ids[id] for id in plan.get("tables", ()) if id in ids])


def _renumber_seats(seating: Any, ids: dict[int, int]) -> None:
    for player in seating["players"]:
        player["person"] = ids[player["person"]]


def _colleague(records: Records, teacher: Any) -> str:
    """Returns the `owner` of a colleague's classes. One who is not here gets a new secret link."""
    id, name = teacher
    sql = "INSERT OR IGNORE INTO teachers (id, name, key) VALUES (?, ?, ?)"
    records.run(sql, id, name, secrets.token_urlsafe(18))
    if records.value("SELECT name FROM teachers WHERE id = ?", id) != name:
        id = records.insert(sql, None, name, secrets.token_urlsafe(18))
    return f"{_COLLEAGUE}{id}"
