"""Where in a sheet the tables are, and which lesson the titles above them name."""

import re
from contextlib import suppress

from boardlab._base.errors import BadInput
from boardlab._base.sheets import Row, Sheet
from boardlab.lesson.catalogue import activity
from boardlab.lesson.results import headings
from boardlab.lesson.results.class_code import ClassCode
from boardlab.lesson.results.tallies import NOTHING, STROKES, TallyTable

_LESSON_IN_TITLE = re.compile(r"\blesson[: #]{0,3}([0-9]{1,2})\b|\b([0-9]{1,2})\.? ?lecke")
#: Only where the other is missing: "4. lecke 9.b" is not lesson 9.
_NUMBER_LAST = re.compile(r"\blecke[: #]{0,3}([0-9]{1,2})\b(?![./] ?[a-z]\b)")
_COUNTS_IN_ONE_CELL = re.compile(r"[0-9][;,\s]+[0-9]+[;,]*$")


def find_tables(sheet: Sheet, played: ClassCode | None) -> list[TallyTable]:
    """`played` stands in where no lesson is named."""
    tables: list[TallyTable] = []
    titles: list[Row] = []
    played = _named_lesson([Row(0, [sheet.title])]) or played
    for row in sheet.rows:
        under = tables[-1].header if tables and not titles else None
        if len(row.cells) > 1 and _is_header(row, under, titles, played):
            played = _named_lesson(titles) or played
            tables.append(TallyTable(sheet, row, played))
            titles = []
        elif not tables or (len(row.cells) == 1 and _named_lesson([row])):
            titles.append(row)
        elif len(row.cells) > 1 or _COUNTS_IN_ONE_CELL.search(row.cells[0][-40:]):
            tables[-1].rows.append(row)
    return tables


def _is_header(row: Row, under: Row | None, titles: list[Row], played: ClassCode | None) -> bool:
    """`under` is the header of the table that the row is in, if it is in one."""
    if row.cells[0].startswith("boardlab-"):
        return False
    fields = [headings.field(cell) for cell in row.cells]
    named = any(name in headings.NAMING for name in fields)
    if under is None:
        return named or _has_outcomes(row, titles, played)
    # A student may be called "Pair".
    cells = [cell for cell in row.cells if cell not in NOTHING and not STROKES.fullmatch(cell)]
    words = [cell for cell in cells if not cell[0].isdigit()]
    numbers = [int(cell) for cell in cells if re.fullmatch("[0-9]{1,3}", cell)]
    in_order = len(numbers) > 4 and numbers == sorted(set(numbers))
    unlike_a_student = sum(map(bool, fields)) > 1 or in_order or len(words) > max(2, len(cells) - 3)
    return row.cells == under.cells or (named and unlike_a_student)


def _has_outcomes(row: Row, titles: list[Row], played: ClassCode | None) -> bool:
    """All of the lesson's; or some, beside a heading such as "Your team's name"."""
    if len(titles) > 20:
        return False
    named = any(headings.mentioned(cell) in headings.NAMING for cell in row.cells[:20])
    with suppress(BadInput):
        if played := _named_lesson(titles) or played:
            lesson = activity(played.lesson, played.setup)
            found = set(headings.outcomes(row.cells, lesson).values())
            return len(found) >= (2 if named else len(lesson.outcomes))
    return False


def _named_lesson(titles: list[Row]) -> ClassCode | None:
    text = " ".join(cell for row in titles[:20] for cell in row.cells[:20])
    if "BC1-" in text.upper():
        return ClassCode.from_code(text[text.upper().index("BC1-") :])
    text = headings.folded(text)
    found = _LESSON_IN_TITLE.search(text) or _NUMBER_LAST.search(text)
    return ClassCode(int(found[1] or found[2])) if found else None
