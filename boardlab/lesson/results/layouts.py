"""The two layouts of a tally sheet: the outcomes across, or the outcomes down.

Each line is a title, a heading row, a row of a table, a note, or a stray line, which is reported.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace

from boardlab._base.errors import BadInput
from boardlab._base.numbers import parse_whole
from boardlab._base.sheets import Row, Sheet
from boardlab.lesson.catalogue import activity
from boardlab.lesson.results import headings
from boardlab.lesson.results.class_code import ClassCode

#: A count is digits, or strokes.
COUNT = re.compile(r"[0-9]+|[|Il/ ]+")
_LESSON = re.compile(r"\blesson[: #]{0,3}([0-9]{1,2})\b|\b([0-9]{1,2})\.? ?lecke")
#: This counts only where the other is missing, since "4. lecke 9.b" is not lesson 9.
_NUMBER_LAST = re.compile(r"\blecke[: #]{0,3}([0-9]{1,2})\b(?![./] ?[a-z]\b)")
_CLASS = re.compile(r"(?<![\w.])[0-9]{1,2}[./]?[a-z](?![\w.])")
_PLAYED = ("lesson", "setup", "position")
_ENDS_IN_A_COUNT = re.compile(r"(?i)(?<!lesson)[;,\s][0-9]+[;,]*$")
_MAX_TITLES = 20


@dataclass
class Table:
    """A heading row and the rows under it. A table whose outcomes run down has been turned."""

    header: Row
    played: ClassCode | None
    school_class: str
    rows: list[Row] = field(default_factory=list)
    down: bool = False


def find_tables(sheet: Sheet, played: ClassCode | None) -> tuple[list[Table], list[Row]]:
    """Returns a sheet's tables, and its stray lines. `played` stands in for a missing title."""
    played, school_class = _titled([Row(0, [sheet.title])], played, "")
    if down := _down(sheet.rows, played, school_class):
        return down
    tables: list[Table] = []
    titles: list[Row] = []
    strays: list[Row] = []
    for row in sheet.rows:
        is_header = _is_header(row, tables, titles, played)
        if not is_header and (not tables or len(row.cells) == 1):
            titles.append(row)
            continue
        if is_header or titles:
            about = _titled(titles, played, school_class)
            if is_header or about != (played, school_class):
                tables.append(Table(row if is_header else tables[-1].header, *about))
            strays += _strays(titles, above=is_header)
            (played, school_class), titles = about, []
        if not is_header:
            tables[-1].rows.append(row)
    strays += _strays(titles, above=False) if tables else []
    return [part for table in tables for part in _by_lesson(table, strays)], strays


def _by_lesson(table: Table, strays: list[Row]) -> Iterable[Table]:
    """Returns a table for each lesson that a `lesson` column names. Other rows go to `strays`."""
    at = {headings.field(cell): at for at, cell in enumerate(table.header.cells)}
    parts: dict[ClassCode | None, Table] = {}
    for row in table.rows:
        lesson, setup, position = (row.cell(at[one]) if one in at else "" for one in _PLAYED)
        played = table.played
        try:
            if lesson and ("setup" in at or not played or str(played.lesson) != lesson):
                played = ClassCode(parse_whole(lesson), setup.lower(), parse_whole(position or "0"))
        except BadInput:
            strays.append(row)
        else:
            parts.setdefault(played, replace(table, played=played, rows=[])).rows.append(row)
    return parts.values()


def _is_header(row: Row, tables: list[Table], titles: list[Row], played: ClassCode | None) -> bool:
    if len(row.cells) < 2 or row.cells[0].startswith("boardlab-"):
        return False
    fields = [name for cell in row.cells if (name := headings.field(cell))]
    named = bool(set(fields) & set(headings.NAMING))
    if tables:
        # A pair may be called "Pair", but it has counts, and they do not rise like outcomes.
        numbers = [int(cell[:9]) for cell in row.cells if cell.isdecimal()]
        rising = len(numbers) > 4 and numbers == sorted(set(numbers))
        unlike_a_pair = len(fields) > 1 or rising or not any(map(COUNT.fullmatch, row.cells))
        return row.cells == tables[-1].header.cells or (named and unlike_a_pair)
    if named or len(titles) > _MAX_TITLES:
        return named
    asks_who = any(headings.mentioned(cell) in headings.NAMING for cell in row.cells[:20])
    found, has_all = _outcomes(row.cells, _titled(titles, played, "")[0])
    return has_all or (asks_who and found > 1)


def _down(
    rows: list[Row], played: ClassCode | None, school_class: str
) -> tuple[list[Table], list[Row]] | None:
    """Returns the table that has the outcomes in its first column, and a column for each pair."""
    wide = [row.cells for row in rows if row.cells[1:]] or [["."]]
    margin = min(cells.index(next(filter(None, cells))) for cells in wide)
    for start, row in enumerate(rows[:_MAX_TITLES]):
        about, label = _titled(rows[:start], played, school_class), row.cell(margin)
        is_outcome = label.isdecimal() or _outcomes([label], about[0])[0]
        if is_outcome or headings.field(label) == "prediction":
            break
    else:
        return None
    # The heading row is the nearest one above with words, or else the one with the pairs' numbers.
    above = [at for at in range(start) if len(rows[at].cells) >= max(len(row.cells), margin + 2)]
    worded = [
        at for at in above if any(cell[:1].isalpha() for cell in rows[at].cells[margin + 1 :])
    ]
    top = (worded or above or [start - (start > 0 and len(rows[start - 1].cells) > margin + 1)])[-1]
    names, body = (
        (rows[top].cells[margin:], rows[top + 1 :]) if top < start else ([""], rows[start:])
    )
    found, has_all = _outcomes((row.cell(margin) for row in body), about[0])
    # Such a table is also one with the outcomes across, whose rows are numbered.
    fields = [headings.field(name) or headings.mentioned(name) for name in names]
    across = _outcomes(names[1:], about[0])[0] > 1 or set(fields[1:]) & set(headings.NAMING)
    if found < 2 or across or len(body) > 300 or (fields[0] in headings.NAMING and not has_all):
        return None
    header = Row(
        0,
        [names[0] if fields[0] in headings.NAMING else "team", *(row.cell(margin) for row in body)],
    )
    table = Table(header, *_titled(rows[:top], played, school_class), down=True)
    for at in range(1, min(max(len(row.cells) for row in body) - margin, 300)):
        name = "" if headings.is_count(heading := Row(0, names).cell(at)) else heading
        table.rows.append(Row(margin + at + 1, [name, *(row.cell(margin + at) for row in body)]))
    return [table], _strays(rows[:top], above=True)


def _outcomes(cells: Iterable[str], played: ClassCode | None) -> tuple[int, bool]:
    """Returns how many of the lesson's outcomes the cells name, and whether that is all."""
    with suppress(BadInput):
        if played:
            lesson = activity(played.lesson, played.setup)
            found = {headings.outcome(cell, lesson) for cell in set(cells)} & set(lesson.outcomes)
            return len(found), len(found) == len(lesson.outcomes)
    return 0, False


def _strays(lines: list[Row], above: bool) -> list[Row]:
    """Returns the lines outside a table that hold counts, and so are no title and no note."""
    return [
        row
        for row in lines
        if sum(map(str.isdecimal, row.cells)) > 1
        or (not above and _ENDS_IN_A_COUNT.search(row.cells[-1][-40:]))
    ]


def _titled(
    titles: list[Row], played: ClassCode | None, school_class: str
) -> tuple[ClassCode | None, str]:
    """Returns the lesson and the class that titles name, or else the given ones."""
    text = " ; ".join(cell for row in titles[:_MAX_TITLES] for cell in row.cells[:20])[:3000]
    words = " ".join(map(headings.folded, text.split(" ; ")))
    if "BC1-" in text.upper():
        played = ClassCode.from_code(text[text.upper().index("BC1-") :])
    elif found := _LESSON.search(words) or _NUMBER_LAST.search(words):
        played = ClassCode(int(found[1] or found[2]))
    named = _CLASS.search(re.sub(r"bc1-\S*", "", words))
    return played, named[0] if named else school_class
