"""A class as a workbook. Its rows are gathered by steps, and a job then writes the file."""

import re
from collections.abc import Callable, Generator, Iterator
from functools import partial

from boardlab._base.errors import BoardlabError
from boardlab._base.sheets import Cell, csv_bytes, xlsx_bytes
from boardlab._base.text import Language
from boardlab.classroom.dashboard.showing import heading
from boardlab.classroom.model import table_report
from boardlab.classroom.model.gradebook import Done, Line, gradebook, most_points
from boardlab.classroom.model.lesson import LiveLesson
from boardlab.classroom.model.live_class import LiveClass
from boardlab.classroom.model.table_report import StoredTable
from boardlab.lesson.activity import Activity
from boardlab.lesson.prose import plain
from boardlab.lesson.results.intake import SUMMARY_MARK
from boardlab.lesson.results.result import Result, result_rows

Rows = list[list[Cell]]
Gathering = Generator[None, None, Callable[[], bytes]]

_TITLE_LETTERS = 31
_TABLE_STEPS = ("table", "table_again")


def csv_job(live: LiveClass, say: Language) -> Gathering:
    yield from live.load()
    return partial(_csv, live.results(), say.code)


def workbook_job(live: LiveClass, say: Language) -> Gathering:
    yield from live.load(say.code)
    words, lessons, lines = (
        say.section("classroom.sheet"),
        live.lessons(),
        gradebook(live, say.code),
    )
    sheets = {words["gradebook"]: _gradebook(live, lessons, lines, say)}
    answers = [
        _headings(say, "lesson nickname exercise answer outcome attempts wrong misconceptions")
    ]
    codes = [_headings(say, "lesson nickname code")]
    for number, lesson in enumerate(lessons, 1):
        title = heading(lesson.played, say)
        rows = sheets[_sheet_title(title, number, sheets)] = _lesson_top(lesson, say)
        for line in lines:
            if done := line.done.get(lesson):
                rows.append([line.name, *_lesson_row(lesson.activity, done, say)])
                answers += (
                    [title, line.name, *row] for row in _answers(lesson.activity, done, say)
                )
                codes += [[title, line.name, done.result.code()]] * bool(done.result.total)
                yield
        rows += _lesson_sums(lesson, say)
    sheets[words["answers"]] = answers
    notices = [say.show(notice) for notice in live.damage(lessons)]
    yield
    tables = live.tables.stored()
    if lost := live.contents()["games"] - len(tables):
        notices.append(say("classroom.damaged.seating", count=lost))
    return partial(_workbook, sheets, codes, tables, notices, say.code)


def _csv(results: list[Result], lang: str) -> bytes:
    return csv_bytes(result_rows(results), lang)


def _workbook(
    sheets: dict[str, Rows], codes: Rows, tables: list[StoredTable], notices: list[str], lang: str
) -> bytes:
    """Only the sheet of codes is read when the file is handed in again. The others are marked."""
    say = Language(lang)
    words = say.section("classroom.sheet")
    for seating, save in tables:
        try:
            table_report.results_of_save(seating.order.game, save, lang)
        except (BoardlabError, ValueError):
            names = [player.name for player in seating.players]
            notices = [*notices, say("classroom.damaged.game", names=names)]
    if tables:
        sheets = sheets | table_report.sheets(table_report.report(tables, lang), say)
    if notices:
        sheets = sheets | {words["damaged"]: [[notice] for notice in notices]}
    marked: dict[str, Rows] = {
        title: [[f"{SUMMARY_MARK} {title}"], *rows] for title, rows in sheets.items()
    }
    return xlsx_bytes({**marked, words["codes"]: codes})


def _headings(say: Language, names: str) -> list[Cell]:
    return [say(f"classroom.column.{name}") for name in names.split()]


def _sheet_title(wanted: str, number: int, taken: dict[str, Rows]) -> str:
    """Excel takes only short titles, each once, and without some signs."""
    title = re.sub(r"[][:*?/\\']", "", wanted)[:_TITLE_LETTERS].strip()
    free = title and title.casefold() not in map(str.casefold, taken)
    return title if free else f"{title[: _TITLE_LETTERS - 6]} ({number})"


def _gradebook(
    live: LiveClass, lessons: list[LiveLesson], lines: list[Line], say: Language
) -> Rows:
    def cell(done: Done | None) -> Cell:
        return done and (done.points if done.session else say("classroom.gradebook.handed_in"))

    titles = (
        say("classroom.sheet.points", lesson=heading(one.played, say), most=most_points(one))
        for one in lessons
    )
    rows: Rows = [[*_headings(say, "nickname"), *titles, *_headings(say, "points remark")]]
    for line in lines:
        remark = live.roll[line.student].remark if line.student else ""
        points = sum(done.points for done in line.done.values()) if line.student else None
        rows.append([line.name, *(cell(line.done.get(one)) for one in lessons), points, remark])
    removed = [one.nickname for one in live.roll.values() if one.removed]
    return [*rows, [], [say("classroom.sheet.removed", names=removed)]] if removed else rows


def _figure(lesson: Activity, value: float | None) -> Cell:
    """Returns the predicted quantity in the unit of its heading, so a chance as a percentage."""
    return None if value is None else float(f"{value * (100 if lesson.unit == 'share' else 1):.6g}")


def _lesson_top(lesson: LiveLesson, say: Language) -> Rows:
    found = lesson.activity
    unit = f" ({found.unit_sign})" * bool(found.unit_sign)
    figures = (f"{name}{unit}" for name in _headings(say, "prediction result"))
    outcomes = (f"{found.axis(say.code)}: {label}" for label in found.labels(say.code))
    thinking = "reason" + " before after" * bool(found.dilemma) + " practice"
    return [
        [f"{heading(lesson.played, say)}: {plain(found.question(say.code))}"],
        [
            *_headings(say, "nickname"),
            *figures,
            *_headings(say, "trials"),
            *outcomes,
            *_headings(say, thinking),
        ],
    ]


def _lesson_row(lesson: Activity, done: Done, say: Language) -> list[Cell]:
    result, counts = done.result, done.result.row(lesson.outcomes)
    figures = (_figure(lesson, value) for value in (result.prediction, lesson.estimate(counts)))
    row: list[Cell] = [*figures, result.total, *counts]
    if session := done.session:
        chosen = map(session.work.choices.get, _TABLE_STEPS if lesson.dilemma else ())
        moves = (choice and lesson.dilemma.label(choice, say.code) for choice in chosen)
        row += [session.work.reason, *moves, session.practice_solved]
    return row


def _lesson_sums(lesson: LiveLesson, say: Language) -> Rows:
    found, group, words = lesson.activity, lesson.group(), say.section("classroom.sheet")
    assert group is not None
    total = sum(group.counts)
    figures = (_figure(found, value) for value in (group.median_prediction, group.estimate))
    shares = (round(100 * count / (total or 1), 4) for count in group.counts)
    chances = (round(100 * float(chance), 4) for chance in found.theory())
    return [
        [],
        [words["class"], *figures, total, *group.counts],
        [words["shares"], None, None, None, *shares],
        [words["theory"], None, _figure(found, group.truth), None, *chances],
    ]


def _answers(lesson: Activity, done: Done, say: Language) -> Iterator[list[Cell]]:
    if done.marks:
        writer = lesson.writer(say.code)
        asked = {one.name: one.ask for one in lesson.exercises}
        for mark in done.marks:
            outcome = say(f"classroom.outcome.{mark.outcome}")
            slips = " | ".join(mark.wrong), " | ".join(mark.misconceptions)
            yield [
                plain(writer.text(asked[mark.exercise])),
                mark.answer,
                outcome,
                mark.attempts,
                *slips,
            ]
