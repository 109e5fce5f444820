"""Work that was done elsewhere and handed in as a file: reading it, and whose it is."""

import io
import itertools
import re
import zlib
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple
from zipfile import BadZipFile, ZipFile

from msgspec.structs import replace

from boardlab._base.errors import BadInput
from boardlab._base.names import MAX_LETTERS, read_name
from boardlab._base.text import Phrase
from boardlab.classroom.model import limits
from boardlab.classroom.model.coursework import FILES, opened, seat_in
from boardlab.classroom.model.live_class import LiveClass
from boardlab.classroom.model.roll import lesson_folder, work_folder
from boardlab.lesson.activity import Activity
from boardlab.lesson.catalogue import any_named
from boardlab.lesson.merging import merged
from boardlab.lesson.results.class_code import ClassCode
from boardlab.lesson.work import MAX_BYTES, VERSION, Work, pack, unpack

_NO_NAME = "?"
_ALIASES = 10
_ZIPPED_FILES, _UNZIPPED_BYTES = 500, 10_000_000
_ZIP_LITTER = re.compile(r"^__MACOSX|(/|\.DS_Store)$")
_ZIP_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError)


class Handed(NamedTuple):
    """A file that has been read, and fits its lesson."""

    key: str
    work: Work


class Placed(NamedTuple):
    """What became of a file."""

    file: Handed
    outcome: Literal["new", "further", "same", "refused"]
    student: int = 0
    #: The nickname leaves open whose it is, so the teacher is asked.
    in_doubt: bool = False
    cause: Phrase | str = ""


def is_work(content: bytes, file: str) -> bool:
    return file.lower().endswith(".json") or b'"boardlab-work"' in content[:200]


def unzipped(content: bytes, file: str) -> list[tuple[bytes, str]]:
    """Returns each file of a zip that holds work, as a learning platform hands it out.

    Any other file is returned alone, and its own reader says what is wrong with it.
    """
    with suppress(*_ZIP_DAMAGE), ZipFile(io.BytesIO(content)) as archive:
        parts = [one for one in archive.infolist() if not _ZIP_LITTER.search(one.filename)]
        if any(is_work(b"", one.filename) for one in parts):
            if len(parts) > _ZIPPED_FILES or sum(one.file_size for one in parts) > _UNZIPPED_BYTES:
                raise BadInput(
                    Phrase("sheets.file.unpacked", file=file, most=_UNZIPPED_BYTES // 1000)
                )
            return [(archive.read(one), f"{file}/{one.filename}") for one in parts]
    return [(content, file)]


def read_work(content: bytes) -> Handed:
    """It plays the tries again, so give it to `host.offload`. No code of the file is run."""
    work = unpack(content)
    played = ClassCode(work.lesson, work.setup, work.position)
    inquiry = any_named(f"{played.lesson}-{played.setup}")
    work = opened(
        inquiry, replace(work, version=VERSION, nickname=_nickname(work), classmates=[])
    ).work
    return Handed(inquiry.key, work)


class WorkFiles:
    """A file is known by its lesson and its seat. It is kept in the store of its student."""

    def __init__(self, live: LiveClass) -> None:
        self._live, self._roll = live, live.roll

    def add(self, files: Sequence[Handed], student: int = 0) -> list[Placed]:
        """Each goes to `student`, or else by its nickname. A new nickname is a new student."""
        placed = []
        with self._live.changing():
            holders, had_a_roll = self._holders(), bool(self._roll)
            for file in files:
                try:
                    placed.append(self._add(file, student, holders, had_a_roll))
                except BadInput as error:
                    placed.append(Placed(file, "refused", cause=error.message))
        return placed

    def student_with(self, key: str, seat: int) -> int:
        class_id, student, _ = self._holders().get((lesson_folder(key), seat), (0, 0, ""))
        if class_id != self._live.id:
            raise BadInput(Phrase("classroom.files.gone"))
        return student

    def move(self, key: str, seat: int, to: int) -> int:
        """Give a file to another student, or with 0 to a new one. Returns that student's id."""
        with self._live.changing():
            before = self.student_with(key, seat)
            work = unpack(self._roll.store_of(before, key).read(_file_key(seat)) or b"")
            to = to or self._new_student(work.nickname)
            if to != before:
                self._write(to, Handed(key, work))
                self._note_alias(to, work.nickname)
                self._take_from(before, key, seat, work.nickname)
        return to

    def delete(self, key: str, seat: int) -> None:
        with self._live.changing(), self._live.records.transaction(erasing=True):
            self._take_from(self.student_with(key, seat), key, seat)

    def _add(
        self,
        file: Handed,
        student: int,
        holders: dict[tuple[str, int], tuple[int, int, str]],
        had_a_roll: bool,
    ) -> Placed:
        place = lesson_folder(file.key), file.work.seat
        class_id, holder, class_name = holders.get(place, (self._live.id, 0, ""))
        if class_id != self._live.id:
            raise BadInput(Phrase("classroom.files.elsewhere", name=class_name))
        if holder and student not in (0, holder):
            raise BadInput(Phrase("classroom.files.anothers"))
        if holder:
            return self._add_again(file, holder)
        in_doubt = False
        if not student:
            alike = self._roll.answering_to(file.work.nickname)
            free = [id for id in alike if not self._roll.store_of(id, file.key).entries(FILES)]
            in_doubt = len(alike) > 1 if free else had_a_roll or bool(alike)
            student = free[0] if free else self._new_student(file.work.nickname)
        self._write(student, file)
        holders[place] = class_id, student, ""
        return Placed(file, "new", student, in_doubt)

    def _add_again(self, file: Handed, student: int) -> Placed:
        work = file.work
        # A stored copy that is damaged gives way to the file.
        with suppress(BadInput):
            here = unpack(self._roll.store_of(student, file.key).read(_file_key(work.seat)) or b"")
            if (work := _joined(here, file)) == here:
                return Placed(file, "same", student)
        self._write(student, Handed(file.key, work))
        return Placed(file, "further", student)

    def _write(self, student: int, file: Handed) -> None:
        store, key = self._roll.store_of(student, file.key), _file_key(file.work.seat)
        if sum(one.key != key for one in store.entries(FILES)) >= limits.FILES_OF_A_LESSON:
            raise BadInput(Phrase("classroom.files.too_many", most=limits.FILES_OF_A_LESSON))
        if len(content := pack(file.work)) > MAX_BYTES:
            raise BadInput(Phrase("server.too_large", most=MAX_BYTES // 1000))
        store.write(key, content)
        self._live.coursework(file.key).forget_files(student)

    def _take_from(self, student: int, key: str, seat: int, nickname: str = "") -> None:
        """Someone whom only this file brought into the class leaves with it."""
        self._roll.store_of(student, key).delete(_file_key(seat))
        self._live.coursework(key).forget_files(student)
        aliases = (name for name in self._roll[student].aliases if name != nickname)
        self._roll.change(student, aliases=tuple(aliases))
        self._roll.drop_if_unused(student)

    def _new_student(self, nickname: str) -> int:
        numbered = (f"{nickname[: MAX_LETTERS - 6]} ({number})" for number in itertools.count(2))
        names = itertools.chain([nickname], numbered)
        name = next(name for name in names if not self._roll.find(name))
        self._note_alias(student := self._roll.add(name, joined=False), nickname)
        return student

    def _note_alias(self, student: int, name: str) -> None:
        """Next week's file under this name then finds the student by itself."""
        if student not in self._roll.answering_to(name):
            aliases = (*self._roll[student].aliases, name)
            self._roll.change(student, aliases=aliases[-_ALIASES:])

    def _holders(self) -> dict[tuple[str, int], tuple[int, int, str]]:
        """Returns the class, the student and the class's name of each file of this teacher's."""
        records, found = self._live.records, {}
        sql = "SELECT id, name FROM classes WHERE owner = (SELECT owner FROM classes WHERE id = ?)"
        # A class that was restored beside its older copy shares files with it. This one wins.
        for id, name in records.run(f"{sql} ORDER BY id = ?", self._live.id, self._live.id):
            pattern = f"{work_folder(id)}/*/{FILES}/*"
            for (key,) in records.run("SELECT key FROM stored WHERE key GLOB ?", pattern):
                student, lesson = key.split("/")[3:5]
                found[lesson, seat_in(key)] = id, int(student), name
        return found


def _joined(here: Work, file: Handed) -> Work:
    """Returns every attempt of both copies, and the tries of the first run, as far as it went."""
    lesson, brought = any_named(file.key), file.work
    practice = [one.name for one in lesson.practice] if isinstance(lesson, Activity) else []
    earlier, later = sorted([brought, here], key=lambda work: work.changes)
    first_run = min([later, earlier], key=lambda work: (not work.moves, work.run))
    return replace(
        merged(here, brought, first_run.moves, practice),
        secret=first_run.secret,
        seat_dice=first_run.seat_dice,
        run=first_run.run,
        code=earlier.code | later.code,
        changes=later.changes,
        saved=here.saved,
    )


def _nickname(work: Work) -> str:
    """The first release kept none in a lesson with code."""
    with suppress(BadInput):
        return read_name(work.nickname)
    return _NO_NAME


def _file_key(seat: int) -> str:
    return f"{FILES}/{seat}.json"
