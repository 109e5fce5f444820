"""A class as a workbook. Its rows are gathered by steps, and a job then writes the file."""

import re
from collections.abc import Callable, Generator, Iterator
from functools import partial

from boardlab._base.errors import BoardlabError
from boardlab._base.sheets import Cell, csv_bytes, xlsx_bytes
from boardlab._base.text import Language
from boardlab.classroom.dashboard.showing import title_of
from boardlab.classroom.model import table_report
from boardlab.classroom.model.coursework import Coursework, Done
from boardlab.classroom.model.gradebook import Gradebook, gradebook
from boardlab.classroom.model.lesson import LiveLesson
from boardlab.classroom.model.live_class import LiveClass
from boardlab.classroom.model.table_report import StoredTable
from boardlab.lesson.activity import Activity
from boardlab.lesson.inquiry import Inquiry
from boardlab.lesson.prose import plain
from boardlab.lesson.results.intake import SUMMARY_MARK
from boardlab.lesson.results.result import Result, result_rows

Rows = list[list[Cell]]
Gathering = Generator[None, None, Callable[[], bytes]]

#: Excel takes no more in the title of a sheet, and in a cell.
_TITLE_LETTERS, _CELL_LETTERS = 31, 32_000
_TABLE_STEPS = ("table", "table_again")


def csv_job(live: LiveClass, say: Language) -> Gathering:
    yield from live.load()
    return partial(_csv, live.results(), say.code)


def workbook_job(live: LiveClass, say: Language) -> Gathering:
    yield from live.load(say.code)
    words, book = say.section("classroom.sheet"), gradebook(live, say.code)
    sheets = {words["gradebook"]: _gradebook(live, book, say)}
    answers = [
        _headings(say, "lesson nickname exercise answer outcome attempts wrong misconceptions")
    ]
    codes, cells = (
        [_headings(say, "lesson nickname code")],
        [_headings(say, "lesson nickname cell")],
    )
    for number, lesson in enumerate(book.lessons, 1):
        title, found = title_of(lesson, say), lesson.inquiry
        asked = {one.name: plain(found.writer(say.code).text(one.ask)) for one in found.exercises}
        rows = sheets[_sheet_title(title, number, sheets)] = _lesson_top(lesson, say)
        for line in book.lines:
            if done := line.done.get(lesson):
                rows.append([line.name, *_lesson_row(found, done, say)])
                answers += ([title, line.name, *row] for row in _answers(asked, done, say))
                cells += ([title, line.name, *_pieces(cell)] for cell in done.code)
                if done.result and done.result.total:
                    codes.append([title, line.name, done.result.code()])
                yield
        rows += _lesson_sums(lesson, say)
    sheets[words["answers"]] = answers
    if cells[1:]:
        sheets[words["cells"]] = cells
    notices = [say.show(notice) for notice in live.damage(live.used())]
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


def _gradebook(live: LiveClass, book: Gradebook, say: Language) -> Rows:
    def cell(done: Done | None) -> Cell:
        return done and (done.points if done.works else say("classroom.gradebook.only_result"))

    titles = (
        say("classroom.sheet.points", lesson=title_of(one, say), most=one.most_points)
        for one in book.lessons
    )
    in_all = say("classroom.sheet.all_points", most=book.most_points)
    rows: Rows = [[*_headings(say, "nickname"), *titles, in_all, *_headings(say, "remark")]]
    for line in book.lines:
        own = [line.points, live.roll[line.student].remark] if line.student else []
        rows.append([line.name, *(cell(line.done.get(one)) for one in book.lessons), *own])
    removed = [one.nickname for one in live.roll.values() if one.removed]
    return [*rows, [], [say("classroom.sheet.removed", names=removed)]] if removed else rows


def _figure(lesson: Inquiry, value: float | None) -> Cell:
    """Returns the predicted quantity in the unit of its heading, so a chance as a percentage."""
    return None if value is None else float(f"{value * (100 if lesson.unit == 'share' else 1):.6g}")


def _lesson_top(lesson: Coursework, say: Language) -> Rows:
    found = lesson.inquiry
    unit = f" ({found.unit_sign})" * bool(found.unit_sign)
    name, prediction, result = _headings(say, "nickname prediction result")
    headings = [name, f"{prediction}{unit}"]
    if isinstance(found, Activity):
        outcomes = (f"{found.axis(say.code)}: {label}" for label in found.labels(say.code))
        last = "before after " * bool(found.dilemma) + "practice"
        headings += [f"{result}{unit}", *_headings(say, "trials"), *outcomes, *_headings(say, last)]
    question = f"{title_of(lesson, say)}: {plain(found.question(say.code))}"
    return [[question], [*headings, *_headings(say, "reason")]]


def _lesson_row(lesson: Inquiry, done: Done, say: Language) -> list[Cell]:
    row = [_figure(lesson, done.prediction)]
    if isinstance(lesson, Activity) and done.result:
        counts = done.result.row(lesson.outcomes)
        row += [_figure(lesson, lesson.estimate(counts)), done.result.total, *counts]
        if dilemma := lesson.dilemma:
            chosen = map(done.choices.get, _TABLE_STEPS)
            row += (choice and dilemma.label(choice, say.code) for choice in chosen)
        row.append(done.practice if done.works else None)
    return [*row, done.reason]


def _lesson_sums(lesson: Coursework, say: Language) -> Rows:
    words = say.section("classroom.sheet")
    if not (isinstance(lesson, LiveLesson) and (group := lesson.group())):
        return [[], [words["exact"], _figure(lesson.inquiry, lesson.inquiry.truth())]]
    found, total = lesson.activity, sum(group.counts)
    figures = (_figure(found, value) for value in (group.median_prediction, group.estimate))
    shares = (round(100 * count / (total or 1), 4) for count in group.counts)
    chances = (round(100 * float(chance), 4) for chance in found.theory())
    return [
        [],
        [words["class"], *figures, total, *group.counts],
        [words["shares"], None, None, None, *shares],
        [words["theory"], None, _figure(found, group.truth), None, *chances],
    ]


def _answers(asked: dict[str, str], done: Done, say: Language) -> Iterator[list[Cell]]:
    for name, mark in done.marks.items():
        slips = " | ".join(mark.wrong), " | ".join(mark.misconceptions)
        outcome = say(f"classroom.outcome.{mark.outcome}")
        yield [asked[name], mark.answer, outcome, mark.attempts, *slips]


def _pieces(text: str) -> list[str]:
    return [text[at : at + _CELL_LETTERS] for at in range(0, len(text), _CELL_LETTERS)]
