"""The longest stretch for which each action of a teacher holds the server's loop, in CPU time.

The class is as large as allowed, with a year's work. A job's own time is a worker's, and is not
counted; packing it and its result is.
"""

import os
import pickle
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from types import SimpleNamespace
from typing import Any

from boardlab._base.text import Language
from boardlab.classroom.dashboard.backups import PART_BYTES
from boardlab.classroom.model import limits
from boardlab.classroom.model.order import Order
from boardlab.hosts.server.student.in_class import InClass
from boardlab.hosts.server.warming import warm_up
from boardlab.lesson.results.class_code import ClassCode
from boardlab.lesson.results.samples import simulated_class
from tests.classroom.room import Page, Room, answer
from tests.screens import ClockedPage

LESSONS = [str(number) for number in range(1, 11)]
CODES = 4_960

stretches: list[float] = []
jobs: list[Callable[[], None]] = []


def timed(function: Callable[..., Any]) -> Callable[..., Any]:
    def run(*arguments: Any, **named: Any) -> Any:
        began = time.process_time()
        try:
            return function(*arguments, **named)
        finally:
            stretches.append(time.process_time() - began)

    return run


class TimedPage(ClockedPage):
    """As on the server, a redraw and the charts each have a turn of the loop to themselves."""

    def __init__(self, *arguments: Any, clock: Any) -> None:
        self._due = False
        timed(super().__init__)(*arguments, clock=clock)

    def receive(self, *arguments: Any) -> None:
        timed(super().receive)(*arguments)

    def redraw(self) -> None:
        if not self._due:
            self._due = True
            self.call_later(0.1, self._catch_up)

    def draw_slow_parts(self) -> None:
        self.call_later(0, super().draw_slow_parts)

    def offload(self, job: Callable[[], Any], then: Callable[[Any], None], *_: Any) -> None:
        packed = pickle.dumps(job)

        def finish(result: bytes) -> None:
            then(pickle.loads(result))
            self.redraw()

        jobs.append(lambda: timed(finish)(pickle.dumps(pickle.loads(packed)())))

    def _catch_up(self) -> None:
        self._due = False
        self.draw_quick_parts()
        self.draw_slow_parts()


@contextmanager
def server(name: str = "9.b") -> Iterator[Room]:
    """It starts with nothing in memory, as after a restart."""
    with Room(name=name) as room:
        later = room.clock.call_later
        room.clock.call_later = lambda seconds, function: later(seconds, timed(function))
        room.records.backlog = type(room.records.backlog)(room.clock.call_later)
        room.classes.close_unwatched()
        room.live = room.classes.get(room.live.id)
        yield room


def report(room: Room, label: str, act: Callable[[], Any]) -> Any:
    stretches.clear()
    result = act()
    room.clock.wait(10)
    while jobs:
        jobs.pop()()
        room.clock.wait(10)
    print(
        f"{label:48} {1000 * max(stretches):4.0f} ms at most, {sum(stretches):5.2f} s in all",
        flush=True,
    )
    return result


def teach_a_year() -> None:
    with Room() as room, room.records.transaction():
        for key in LESSONS:
            for number in range(limits.STUDENTS_OF_A_CLASS):
                session = room.work(f"student {number}", key, "It looks about right.", tries=100)
                for at, exercise in enumerate(session.activity.exercises):
                    answer(session, *["0", "1"] if exercise.options else ["1/7", "3/8"], number=at)
            room.live.set_homework(key, True)
        for _ in range(3):
            order = Order("monopoly", {"max_rounds": "20"}, 4, "random")
            room.live.deal(list(room.live.students), order, Language("en"), anew=True)
        room.live.teach("8")


def main() -> None:
    os.environ["BOARDLAB_HOME"] = tempfile.mkdtemp()
    Page.PAGE = TimedPage
    warm_up(Language("en"))
    teach_a_year()
    with server() as room:
        room.live.move(1, "1", "share")
        visit: Any = SimpleNamespace(school=None)
        make = partial(InClass, visit=visit, live=room.live, id=1, step_out=print)
        report(room, "a student opens one of ten homeworks", lambda: Page(make, room.clock))
    with server() as room:
        teacher = report(room, "she opens the class", room.teacher)
        report(room, "she opens the projector", room.wall)
        for label in (
            "Exercises: Everyone here",
            "Gradebook",
            "student 7",
            "Export and delete",
            "Export to Excel",
            "Your classes",
            "Download a backup",
        ):
            report(room, label, partial(teacher.click, label))
        backup = next(content for name, content in teacher.downloads.items() if "backup" in name)
    for lesson in (2, 8):
        codes = "\n".join(one.code() for one in simulated_class(ClassCode(lesson), CODES, lesson))
        with server(f"lesson {lesson}") as room:
            teacher = room.teacher()
            teacher.fill("text", codes)
            report(room, f"{CODES} codes of lesson {lesson}", partial(teacher.click, "Add"))
    with server("lesson 8") as room:
        room.live.teach("8")
        teacher = report(room, "she opens that class", room.teacher)
        for label in ("Remove all results of this lesson", "Bring all back", "Gradebook"):
            report(room, label, partial(teacher.click, label))
    with server() as room:
        teacher = room.teacher()
        teacher.wait(10)
        teacher.click("Export and delete")
        teacher.fill("sure", "9.b")
        report(
            room,
            "she deletes the year's class",
            partial(teacher.click, "Delete the class for good"),
        )

        def restore() -> None:
            message = {
                "to": "/inside/backups/",
                "type": "take_part",
                "file": "b",
                "size": len(backup),
            }
            for start in range(0, len(backup), PART_BYTES):
                teacher.send(message | {"start": start}, backup[start : start + PART_BYTES])

        report(room, f"she restores it, from {len(backup) // 1000} kB", restore)
        assert room.classes.find("9.b")


if __name__ == "__main__":
    main()
