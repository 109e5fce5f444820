"""A class: its name and code, its students, its plan, its lessons, its results and its tables."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

import msgspec
from msgspec.structs import replace

from boardlab._base.errors import BadInput
from boardlab._base.observers import Observers
from boardlab._base.text import Language, Phrase
from boardlab.classroom.model.coursework import Coursework
from boardlab.classroom.model.handed_in import HandedIn
from boardlab.classroom.model.knocks import Knocks
from boardlab.classroom.model.lesson import LiveLesson
from boardlab.classroom.model.lock import ClassLock
from boardlab.classroom.model.order import Order
from boardlab.classroom.model.plan import FIRST_LESSON, FIRST_STEP, Pace, Plan, Slide
from boardlab.classroom.model.presence import Presence
from boardlab.classroom.model.records import Records
from boardlab.classroom.model.roll import Roll, Student, work_folder
from boardlab.classroom.model.table import Player
from boardlab.classroom.model.tables import ClassTables
from boardlab.lesson.activity import Activity
from boardlab.lesson.catalogue import any_named, named
from boardlab.lesson.inquiry import Inquiry
from boardlab.lesson.results.class_code import ClassCode
from boardlab.lesson.results.pooling import identity
from boardlab.lesson.results.result import Result

#: A pause of this age was left on at the bell, and must not shut anyone out of their homework.
FORGOTTEN_PAUSE_SECONDS = 30 * 60
#: What the projector turns to when the class is gathered at a step. At others it shows the data.
_SLIDES: dict[str, Slide] = {FIRST_STEP: "code", "exercises": "exercises", "practice": "exercises"}


class LiveClass:
    """`Classes` makes one for each class. Every host shows and changes a class through it."""

    plan: Plan

    def __init__(self, records: Records, id: int, other: Callable[[int], HandedIn]) -> None:
        """`other` opens the results of another of the teacher's classes."""
        self.records, self.id = records, id
        self.lock = ClassLock(records, id)
        #: Students' pages hear of the plan, and of the pooled counts; teachers' hear of everything.
        self.watchers, self.poolers, self.overseers = Observers(), Observers(), Observers()
        self.presence, self.knocks = Presence(self.overseers.notify), Knocks(self.overseers.notify)
        self.handed_in = HandedIn(records, id, self.changing, other)
        self.tables = ClassTables(records, id, self.overseers.notify)
        self._lessons: dict[tuple[str, int], LiveLesson] = {}
        self._with_code: dict[str, Coursework] = {}
        self._data_version = records.value("PRAGMA data_version")
        self.roll = Roll(records, id)
        self._read()
        self._follow()

    @contextmanager
    def changing(self) -> Iterator[None]:
        """All of the block or none of it is stored, and then every page of the class is told.

        It is refused in a notebook while a server has the class open. Blocks may nest.
        """
        with self.lock.writing():
            try:
                with self.records.transaction():
                    self.refresh()
                    if self.erased:
                        raise BadInput(Phrase("classroom.classes.gone"))
                    yield
            except BaseException:
                self.roll.load()
                self._read()
                raise
            finally:
                self._follow()

    def refresh(self) -> None:
        """Read the class again if another process has written since. A server never needs to."""
        version = self.records.value("PRAGMA data_version")
        if version != self._data_version and not self.records.serving:
            self._data_version = version
            self._forget_lessons_and_tables()
            self.roll.load()
            self._read()
            self._follow()

    def change(self, **changes: object) -> None:
        """Change fields of the plan."""
        with self.changing():
            self.plan = replace(self.plan, **changes)
            sql = "UPDATE live_classes SET plan = ? WHERE id = ?"
            self.records.run(sql, msgspec.json.encode(self.plan), self.id)

    def notify_all(self) -> None:
        self.watchers.notify()
        self.overseers.notify()

    def close(self) -> None:
        self._forget_lessons_and_tables()
        self.lock.release()

    def contents(self) -> dict[str, int]:
        """Returns how much there is of each thing that a deletion would take."""
        work = f"{work_folder(self.id)}/*"
        rows = {
            "students": ("students WHERE class = ?", self.id),
            "works": ("stored WHERE key GLOB ? AND key NOT GLOB '*/damaged/*'", work),
            "results": ("class_results WHERE class = ?", self.id),
            "games": ("game_tables WHERE class = ?", self.id),
        }
        count = self.records.value
        return {name: count(f"SELECT count(*) FROM {of}", by) for name, (of, by) in rows.items()}

    def damage(self, lessons: Sequence[Coursework]) -> list[Phrase]:
        """Returns a sentence for each row that was set aside, with the work of these lessons."""

        def of(kind: str, **values: object) -> Phrase:
            return Phrase(f"classroom.damaged.{kind}", **values)

        return [
            *[of("plan")] * self._plan_damaged,
            *(of("student", name=self.roll[id].nickname) for id in self.roll.rebuilt),
            *(of("result", code=str(code)[:15]) for code in self.handed_in.damaged),
            *(of("lesson", key=key) for key, _ in self._used() if not _found(key)),
            *(
                of("work", name=student.nickname, lesson=lesson.inquiry.label)
                for lesson in lessons
                for id, student in lesson.students.items()
                if lesson.has_damage(id)
            ),
        ]

    def _read(self) -> None:
        rows = self.records.run("SELECT name, removed FROM classes WHERE id = ?", self.id)
        self.erased = not rows
        self.name: str = rows[0][0] if rows else ""
        self.removed = not rows or bool(rows[0][1])
        sql = "SELECT code, plan FROM live_classes WHERE id = ?"
        if rows and not self.records.run(sql, self.id):
            self.records.give_code(self.id, msgspec.json.encode(Plan()))
        [(self.code, plan)] = self.records.run(sql, self.id) or [("", b"{}")]
        try:
            self.plan, self._plan_damaged = msgspec.json.decode(plan, type=Plan), False
        except (msgspec.DecodeError, ValueError, TypeError):
            self.plan, self._plan_damaged = Plan(), True
        if not _is_known(self.plan.lesson):
            self.plan = replace(self.plan, lesson=FIRST_LESSON)
        self.handed_in.forget()

    def _follow(self) -> None:
        for lesson in list(self._lessons.values()):
            lesson.follow(self.pace(lesson.key))
        self.tables.follow(self.plan.tables, self.plan.paused or self.plan.doing != "tables")
        for knock in self.knocks:
            if knock.student not in self.students:
                self.knocks.answer(knock.number, let_in=False)
        self.notify_all()

    def _forget_lessons_and_tables(self) -> None:
        self._with_code.clear()
        while self._lessons:
            self._lessons.popitem()[1].close()
        self.tables.close()

    # Students

    @property
    def students(self) -> dict[int, Student]:
        return self.roll.counted

    def enrol(self, nickname: str) -> int:
        if not self.plan.door_open:
            raise BadInput(Phrase("server.refused.door_closed"))
        id = self.roll.add(nickname)
        self.overseers.notify()
        return id

    def move(self, id: int, lesson: str, step: str) -> None:
        self.roll.change(id, lesson=lesson, step=step)
        self.overseers.notify()

    def change_students(self, ids: Sequence[int], **changes: object) -> None:
        with self.changing():
            for id in ids:
                self.roll.change(id, **changes)

    def rename(self, id: int, nickname: str) -> None:
        with self.changing():
            name, student = self.roll.free_name(nickname, id), self.roll[id]
            # Someone who has only handed files in does not learn of the new name.
            aliases = student.aliases + (student.nickname,) * (not student.joined)
            self.roll.change(id, nickname=name, new=False, aliases=aliases)
            if found := self.tables.place_of(id):
                found[0].rename(found[1], name)

    def set_removed(self, id: int, removed: bool) -> None:
        """Their work is kept, and counts again if they are brought back."""
        with self.changing():
            if self.roll[id].removed and not removed:
                self.roll.check_room()
            self.roll.change(id, removed=removed)
            if found := self.tables.place_of(id):
                found[0].change_player(found[1], excused=removed)
        self.records.access.notify()

    # Lessons and their results

    def lesson(self, key: str, position: int = 0) -> LiveLesson:
        """Looking at a lesson changes nothing. One whose file was reworded is made anew."""
        activity, before = named(key), self._lessons.get((key, position))
        if before is None or before.activity is not activity:
            lesson = LiveLesson(activity, position, self.roll, self.handed_in, self.records)
            lesson.follow(self.pace(key))
            lesson.watchers.add(self.overseers.notify)
            lesson.poolers.add(self.poolers.notify)
            self._lessons[key, position] = lesson
            if before is not None:
                before.close()
                self.notify_all()
        return self._lessons[key, position]

    def lesson_at(self, played: ClassCode) -> LiveLesson:
        return self.lesson(_key_of(played), played.position)

    def knows(self, played: ClassCode) -> bool:
        return _is_known(_key_of(played))

    def coursework(self, key: str, position: int = 0) -> Coursework:
        """Returns the class's work on any lesson, one with code too."""
        inquiry = any_named(key)
        if isinstance(inquiry, Activity):
            return self.lesson(key, position)
        if key not in self._with_code or self._with_code[key].inquiry is not inquiry:
            self._with_code[key] = Coursework(inquiry, self.roll)
        return self._with_code[key]

    def used(self) -> list[Coursework]:
        """Returns each lesson that has anything stored. `load` first, where a wait would matter."""
        found = (self.coursework(*one) for one in self._used() if _found(one[0]))
        return sorted(found, key=lambda one: one.played)

    def used_so_far(self) -> list[Coursework]:
        """Returns `used`, or none while they are being read. The overseers then hear of it."""
        loaded = self.records.backlog.run(self, self.load(), self.overseers.notify)
        return self.used() if loaded else []

    def last_used(self) -> ClassCode | None:
        """Returns the school lesson that last got some work, a result code or a tally."""
        sql = "SELECT key, max(modified) FROM stored WHERE key GLOB ?"
        [(key, written)] = self.records.run(sql, f"{work_folder(self.id)}/*/*/*")
        if key and written > self.handed_in.last_added() and _is_known(_lesson_in(key)):
            return self.lesson(_lesson_in(key)).played
        return next((one.played for one in reversed(self.handed_in.results())), None)

    def results(self) -> list[Result]:
        """Returns every result that counts: live work, result codes and tallies alike."""
        groups = filter(None, (one.group() for one in self.used() if isinstance(one, LiveLesson)))
        return [result for group in groups for result in group.counted if result.total]

    def in_students_work(self, results: list[Result]) -> list[Result]:
        """Returns those that a student's work holds already, as for the class's own export."""
        lessons = filter(self.knows, {one.played for one in results if one.seat})
        held = {
            identity(one) for played in lessons for one in self.lesson_at(played).students_results()
        }
        return [one for one in results if held and identity(one) in held]

    def load(self, lang: str = "") -> Iterator[None]:
        """Do what is missing for `used` and `results`, and for marks in a language, by steps."""
        yield from self.handed_in.load()
        for key, position in self._used():
            if _found(key):
                yield from self.coursework(key, position).load(lang)

    def _used(self) -> list[tuple[str, int]]:
        folder = work_folder(self.id)
        sql = "SELECT key FROM stored WHERE key > ? AND key < ?"
        keys = self.records.run(sql, f"{folder}/", f"{folder}0")
        used = {(_lesson_in(key), 0) for (key,) in keys if key.count("/") > 4}
        return sorted(used | {(_key_of(one), one.position) for one in self.handed_in.lessons()})

    # The teacher's pace

    def pace(self, key: str) -> Pace:
        return self.plan.paces.get(key, Pace())

    @property
    def homework(self) -> list[str]:
        return [key for key, pace in self.plan.paces.items() if pace.homework and _is_known(key)]

    def lesson_of(self, id: int) -> str:
        """Returns the key of the lesson that a student has in front of them; "" at the tables."""
        own = self.roll[id].lesson
        if self.pace(own).homework and _is_known(own):
            return own
        return self.plan.lesson if self.plan.doing == "lesson" else ""

    def step_of(self, id: int, lesson: LiveLesson) -> str:
        """Whoever has not predicted stays at the question, and catches up once they have."""
        student, pace = self.roll[id], lesson.pace
        own = student.step if student.lesson in ("", lesson.key) else ""
        step = own or (FIRST_STEP if pace.homework else pace.gathered)
        return (
            step if step in lesson.activity.steps and lesson.session(id).gate_open else FIRST_STEP
        )

    def set_paused(self, paused: bool) -> None:
        self.change(paused=paused, paused_at=time.time())

    def is_held(self, id: int) -> bool:
        forgotten = time.time() - self.plan.paused_at > FORGOTTEN_PAUSE_SECONDS
        return self.plan.paused and not (forgotten and self.pace(self.lesson_of(id)).homework)

    def teach(self, key: str) -> None:
        """Turn every student's page, and the projector, to a lesson."""
        slide = _SLIDES.get(self.pace(key).gathered, "data")
        self._turn_to(doing="lesson", lesson=key, slide=slide)

    def set_pace(self, key: str, **changes: object) -> None:
        with self.changing():
            self.change(paces=self.plan.paces | {key: replace(self.pace(key), **changes)})

    def gather(self, key: str, step: str) -> None:
        """Open a step, and turn every student's page and the projector to it."""
        with self.changing():
            self.set_pace(key, opened=self.pace(key).opened | {step}, gathered=step)
            self.teach(key)
            # The others follow `gathered`, so that an absent student's homework begins at step 1.
            for id in self.students:
                self.roll.change(id, step=step if id in self.presence else "")

    def set_homework(self, key: str, on: bool) -> None:
        """Those who have predicted stay where the class was gathered."""
        with self.changing():
            lesson = self.lesson(key)
            for id, student in self.students.items():
                if on and not student.step and self.lesson_of(id) == key:
                    self.roll.change(id, step=self.step_of(id, lesson))
            self.set_pace(key, homework=on)

    def _turn_to(self, **changes: object) -> None:
        """Fetch those who are at their homework. The rest keep their step, in the same lesson."""
        with self.changing():
            key = self.plan.lesson
            for id, student in self.roll.items():
                stays = changes.get("lesson", key) == key and student.lesson in ("", key)
                self.roll.change(id, lesson="", step=student.step if stays else "")
            self.change(quoted=None, **changes)

    # Tables

    def deal(self, ids: Sequence[int], order: Order, say: Language, anew: bool) -> None:
        with self.changing():
            players = [Player(id, self.roll[id].nickname) for id in ids]
            made = self.tables.deal(players, order, say, anew)
            if anew:
                self._turn_to(doing="tables", tables=made, slide="data")
            else:
                self.change(tables=(*self.plan.tables, *made))

    def switch_to(self, doing: str) -> None:
        self._turn_to(doing=doing, slide="data")


def _key_of(played: ClassCode) -> str:
    return f"{played.lesson}-{played.setup}".rstrip("-")


def _lesson_in(stored: str) -> str:
    """Returns the key of the lesson that a piece of work is stored under."""
    return stored.split("/")[4].replace("~", ":")


def _found(key: str) -> Inquiry | None:
    """A lesson from another machine is not found, until its file is here too."""
    with suppress(BadInput):
        return any_named(key)
    return None


def _is_known(key: str) -> bool:
    """Whether it is a school lesson, which can be taught live."""
    return isinstance(_found(key), Activity)
