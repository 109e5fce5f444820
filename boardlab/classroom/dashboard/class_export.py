"""All of a class, as a workbook. What is in memory is gathered here, and written elsewhere."""

from collections.abc import Callable
from functools import partial

from boardlab._base.sheets import Cell
from boardlab._base.text import Language
from boardlab.classroom.dashboard.export import workbook
from boardlab.classroom.dashboard.showing import heading
from boardlab.classroom.model import table_report
from boardlab.classroom.model.live_class import LiveClass
from boardlab.classroom.model.table_report import StoredTable, report
from boardlab.lesson.prose import plain
from boardlab.lesson.results.result import Result

Rows = list[list[Cell]]

_COLUMNS = {
    "students": ("nickname", "state"),
    "predictions": (
        "lesson",
        "nickname",
        "prediction",
        "unit",
        "reason",
        "tries",
        "before",
        "after",
        "practice",
    ),
    "answers": ("lesson", "nickname", "exercise", "answer", "right", "attempts", "misconceptions"),
}


def workbook_job(live: LiveClass, say: Language) -> Callable[[], bytes]:
    removed = say("server.roll.removed")
    students: Rows = [[one.nickname, removed * one.removed] for one in live.roll.values()]
    sheets: dict[str, Rows] = {"students": students, "predictions": [], "answers": []}
    results = live.kept.results()
    for lesson in sorted(map(live.lesson, live.plan.paces), key=lambda one: one.played.lesson):
        title, writer = heading(lesson.played, say), lesson.activity.writer(say.code)
        asked = {one.name: plain(writer.text(one.ask)) for one in lesson.activity.exercises}
        scale = 100 if lesson.activity.unit == "share" else 1
        results += lesson.students_results()
        for id, session in lesson.sessions.items():
            work, who = session.work, [title, session.work.nickname]
            if session.gate_open:
                chosen = map(work.choices.get, ("table", "table_again"))
                moves = [choice and session.dilemma.label(choice, say.code) for choice in chosen]
                sheets["predictions"].append(
                    [
                        *who,
                        work.prediction and round(scale * work.prediction, 10),
                        lesson.activity.unit_sign,
                        work.reason,
                        len(session.tries),
                        *moves,
                        session.practice_solved,
                    ]
                )
            sheets["answers"] += (
                [
                    *who,
                    asked.get(mark.exercise, mark.exercise),
                    mark.answer,
                    int(mark.right),
                    mark.attempts,
                    " ".join(mark.misconceptions),
                ]
                for mark in lesson.marks(id, say.code)
            )
    return partial(_write, results, sheets, live.tables.stored(), say.code)


def _write(
    results: list[Result], sheets: dict[str, Rows], tables: list[StoredTable], lang: str
) -> bytes:
    say = Language(lang)
    headed: dict[str, Rows] = {
        say(f"server.sheet.{name}"): [[say(f"server.column.{c}") for c in _COLUMNS[name]], *rows]
        for name, rows in sheets.items()
    }
    return workbook(results, say, headed | table_report.sheets(report(tables, lang), say))
