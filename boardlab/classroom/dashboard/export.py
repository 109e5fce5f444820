"""A class as a workbook. Its rows are gathered by steps, and a job then writes the file."""

import re
from collections.abc import Callable, Generator, Iterable, Iterator
from datetime import date
from functools import partial
from typing import TypeVar

from boardlab._base.errors import BoardlabError
from boardlab._base.sheets import Cell, csv_bytes, xlsx_bytes
from boardlab._base.text import Language
from boardlab.classroom.dashboard.showing import class_label, title_of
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

T = TypeVar("T")
Rows = list[list[Cell]]
Gathering = Generator[None, None, Callable[[], bytes]]

#: Excel takes no more in the title of a sheet, and in a cell.
_TITLE_LETTERS, _CELL_LETTERS = 31, 32_000
_OUTCOMES = ("at_once", "later", "seen", "wrong")
_TABLE_STEPS = ("table", "table_again")


def csv_job(live: LiveClass, say: Language) -> Gathering:
    yield from live.load()
    codes = yield from _by_steps(map(Result.code, live.results()))
    return partial(_csv, codes, say.code)


def workbook_job(live: LiveClass, say: Language) -> Gathering:
    yield from live.load(say.code)
    yield
    words, book = say.section("classroom.sheet"), gradebook(live, say.code)
    sheets = {words["gradebook"]: (yield from _by_steps(_gradebook(live, book, say)))}
    answers = [
        _headings(say, "lesson nickname exercise answer outcome attempts wrong misconceptions")
    ]
    codes, cells = (
        [_headings(say, "lesson nickname code")],
        [_headings(say, "lesson nickname cell")],
    )
    for number, lesson in enumerate(book.lessons, 1):
        title, found = title_of(lesson, say), lesson.inquiry
        writer, numbered = found.writer(say.code), enumerate(found.exercises, 1)
        asked = {one.name: f"{at}. {plain(writer.text(one.ask))}" for at, one in numbered}
        rows = yield from _by_steps(_lesson_sheet(lesson, book, say))
        sheets[_sheet_title(title, number, sheets)] = rows
        for line in book.lines:
            if done := line.done.get(lesson):
                answers += ([title, line.name, *row] for row in _answers(asked, done, say))
                cells += ([title, line.name, *_pieces(cell)] for cell in done.code)
                if done.result and done.result.total:
                    codes.append([title, line.name, done.result.code()])
                yield
    sheets[words["answers"]] = answers
    if cells[1:]:
        sheets[words["cells"]] = cells
    notices = [say.show(notice) for notice in live.damage(live.used())]
    yield
    tables = live.tables.stored()
    if lost := live.contents()["games"] - len(tables):
        notices.append(say("classroom.damaged.seating", count=lost))
    about = f"{class_label(live.name, say)}, {date.today()}"
    return partial(_workbook, about, sheets, codes, tables, notices, say.code)


def _by_steps(items: Iterable[T]) -> Generator[None, None, list[T]]:
    """Returns a list of the items, and takes a step for each."""
    found = []
    for item in items:
        found.append(item)
        yield
    return found


def _csv(codes: list[str], lang: str) -> bytes:
    return csv_bytes(result_rows(list(map(Result.from_code, codes))), lang)


def _workbook(
    about: str,
    sheets: dict[str, Rows],
    codes: Rows,
    tables: list[StoredTable],
    notices: list[str],
    lang: str,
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
        title: [[f"{SUMMARY_MARK} {title} ({about})"], *rows] for title, rows in sheets.items()
    }
    return xlsx_bytes({**marked, words["codes"]: codes})


def _headings(say: Language, names: str) -> list[Cell]:
    return [say(f"classroom.column.{name}") for name in names.split()]


def _sheet_title(wanted: str, number: int, taken: dict[str, Rows]) -> str:
    """Excel takes only short titles, each once, and without some signs."""
    title = re.sub(r"[][:*?/\\']", "", wanted)[:_TITLE_LETTERS].strip()
    free = title and title.casefold() not in map(str.casefold, taken)
    return title if free else f"{title[: _TITLE_LETTERS - 6]} ({number})"


def _gradebook(live: LiveClass, book: Gradebook, say: Language) -> Iterator[list[Cell]]:
    def cell(done: Done | None) -> Cell:
        if done is None:
            return None
        return done.points if done.works else say("classroom.gradebook.only_result")

    titles = (
        say("classroom.sheet.points", lesson=title_of(one, say), most=one.most_points)
        for one in book.lessons
    )
    in_all = say("classroom.sheet.all_points", most=book.most_points)
    outcomes = (say(f"classroom.outcome.{one}") for one in _OUTCOMES)
    yield [*_headings(say, "nickname"), *titles, in_all, *outcomes, *_headings(say, "remark")]
    for line in book.lines:
        counts = map(line.outcomes.__getitem__, _OUTCOMES)
        own: list[Cell] = (
            [line.points, *counts, live.roll[line.student].remark] if line.student else []
        )
        yield [line.name, *(cell(line.done.get(one)) for one in book.lessons), *own]
    if removed := [one.nickname for one in live.roll.values() if one.removed]:
        yield []
        yield [say("classroom.sheet.removed", names=removed)]


def _figure(lesson: Inquiry, value: float | None) -> Cell:
    """Returns the predicted quantity in the unit of its heading, so a chance as a percentage."""
    return None if value is None else float(f"{value * (100 if lesson.unit == 'share' else 1):.6g}")


def _lesson_sheet(lesson: Coursework, book: Gradebook, say: Language) -> Iterator[list[Cell]]:
    """Yields the question, the headings, a row for each student, and the class's sums."""
    found, words = lesson.inquiry, say.section("classroom.sheet")
    school = isinstance(found, Activity)
    unit = f" ({found.unit_sign})" * bool(found.unit_sign)
    name, prediction, result = _headings(say, "nickname prediction result")
    figures = [name, f"{prediction}{unit}", *[f"{result}{unit}"] * school]
    numbers = range(1, len(found.exercises) + 1)
    work = [
        *_headings(say, "reason"),
        *(say("classroom.sheet.exercise", number=n) for n in numbers),
    ]
    counts: list[Cell] = []
    if isinstance(found, Activity):
        work += _headings(say, "before after " * bool(found.dilemma) + "practice")
        counts += _headings(say, "trials")
        counts += (f"{found.axis(say.code)}: {one}" for one in found.captions(say.code))
    yield [f"{title_of(lesson, say)} · {plain(found.question(say.code))}"]
    yield [*figures, *work, *counts]
    for line in book.lines:
        if done := line.done.get(lesson):
            yield [line.name, *_lesson_row(found, done, say)]
    yield []
    if not (isinstance(lesson, LiveLesson) and (group := lesson.group())):
        yield [words["exact"], _figure(found, found.truth())]
        return
    total, gap = sum(group.counts), [None] * len(work)
    pooled = (_figure(found, value) for value in (group.median_prediction, group.estimate))
    shares = (round(100 * count / (total or 1), 4) for count in group.counts)
    chances = (round(100 * float(chance), 4) for chance in lesson.activity.theory())
    yield [words["class"], *pooled, *gap, total, *group.counts]
    yield [words["shares"], None, None, *gap, None, *shares]
    yield [words["theory"], None, _figure(found, group.truth), *gap, None, *chances]


def _lesson_row(lesson: Inquiry, done: Done, say: Language) -> list[Cell]:
    marks = (done.marks.get(one.name) for one in lesson.exercises)
    outcomes = [mark and say(f"classroom.outcome.{mark.outcome}") for mark in marks]
    guess = _figure(lesson, done.prediction)
    if not (isinstance(lesson, Activity) and done.result):
        return [guess, done.reason, *outcomes]
    counts = done.result.row(lesson.outcomes)
    row: list[Cell] = [guess, _figure(lesson, lesson.estimate(counts)), done.reason, *outcomes]
    if dilemma := lesson.dilemma:
        chosen = map(done.choices.get, _TABLE_STEPS)
        row += (choice and dilemma.label(choice, say.code) for choice in chosen)
    return [*row, done.practice if done.works else None, done.result.total, *counts]


def _answers(asked: dict[str, str], done: Done, say: Language) -> Iterator[list[Cell]]:
    for name, mark in done.marks.items():
        slips = " | ".join(mark.wrong), " | ".join(mark.misconceptions)
        outcome = say(f"classroom.outcome.{mark.outcome}")
        yield [asked[name], mark.answer, outcome, mark.attempts, *slips]


def _pieces(text: str) -> list[str]:
    return [text[at : at + _CELL_LETTERS] for at in range(0, len(text), _CELL_LETTERS)]
