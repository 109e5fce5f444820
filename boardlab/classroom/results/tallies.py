"""Tables of results: tallies of real dice typed into a spreadsheet, and our own CSV files."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache

from boardlab._base.errors import BadInput
from boardlab._base.numbers import brief
from boardlab._base.sheets import Cell, Row, Sheet, csv_bytes, xlsx_bytes
from boardlab._base.text import LANGUAGES, Language, Phrase, Translated
from boardlab.classroom.lessons.activity import Activity, activity
from boardlab.classroom.results.class_code import ClassCode
from boardlab.classroom.results.result import CSV_FORMAT, MAX_COUNT, MAX_OUTCOMES, Problem, Result

_STORED_COUNT = re.compile(r"count[ _](-?[0-9]{1,10})")
_LESSON_IN_TITLE = re.compile(r"\blesson:? ([0-9]{1,2})\b|\b([0-9]{1,2})\.? ?lecke")
_STROKES = re.compile(r"[|Il/ ]+")
_COUNTS_IN_ONE_CELL = re.compile(r"[0-9][;,\s]+[0-9]+[;,]*$")
_NOTHING = ("", "-", "–", "—")


def template(played: ClassCode, lang: str, kind: str = "xlsx") -> bytes:
    """An empty tally sheet for a lesson, as an "xlsx" or a "csv" file."""
    say, lesson = Language(lang), activity(played.lesson, played.setup)
    unit = {"share": " (%)", "money": f" ({lesson.currency})", "number": ""}[lesson.unit]
    nickname, prediction = say("pooling.column.nickname"), say("pooling.column.prediction")
    rows: list[list[Cell]] = [
        [say("pooling.lesson", lesson=played.lesson, title=lesson.title(lang))],
        [say("pooling.template.code", code=played.code())],
        [say("pooling.template.how", tries=lesson.tries, axis=lesson.axis(lang))],
        [say("pooling.template.question", question=plain_question(lesson, lang))],
        [],
        [nickname, prediction + unit, *lesson.labels(lang)],
    ]
    if kind == "csv":
        return csv_bytes(rows, lang)
    return xlsx_bytes({say("pooling.template.sheet"): rows})


def plain_question(lesson: Activity, lang: str) -> str:
    """Without Markdown's marks for bold."""
    return lesson.question(lang).replace("**", "")


def read_table(sheet: Sheet, played: ClassCode | None) -> Iterator[tuple[int, Result | Problem]]:
    """Each row under a header, with its line. `played` stands in where no lesson is named."""
    table: _Table | None = None
    titles: list[Row] = []
    for row in sheet.rows:
        fields = [_field(cell) for cell in row.cells]
        if "nickname" in fields and len(fields) > 1 and (not table or _is_header(row, fields)):
            played = _named_lesson(titles) or played
            table, titles = _Table(sheet, row, fields, played), []
        elif table is None or (len(row.cells) == 1 and _named_lesson([row])):
            titles.append(row)
        elif not table.is_remark(row):
            try:
                yield row.line, table.result(row)
            except BadInput as error:
                yield row.line, Problem(error.message)


class _Table:
    """A header row, and how to read the rows under it."""

    def __init__(
        self, sheet: Sheet, header: Row, fields: list[str | None], played: ClassCode | None
    ) -> None:
        self.sheet, self.header, self.played = sheet, header, played
        self.columns = {field: at for at, field in reversed(list(enumerate(fields))) if field}
        # Where a list has both, the real names stay out of the results.
        for at, cell in enumerate(header.cells):
            if _folded(cell).startswith(("nickname", "becenev")):
                self.columns["nickname"] = at
        self._outcomes: dict[Activity, dict[int, int]] = {}

    def cell(self, row: Row, field: str) -> str:
        return row.cell(self.columns[field]) if field in self.columns else ""

    def is_remark(self, row: Row) -> bool:
        """A row of totals, a footnote, or a name with nothing filled in yet."""
        if "format" in self.columns and row.cell(self.columns["format"]).startswith("boardlab"):
            return False
        if len(row.cells) == 1:
            return not _COUNTS_IN_ONE_CELL.search(row.cells[0][-40:])
        return _field(self.cell(row, "nickname") or row.cells[0]) == "total"

    def result(self, row: Row) -> Result:
        stored = self.cell(row, "format").lower()
        if stored.startswith("boardlab") and stored != CSV_FORMAT:
            raise BadInput(Phrase("pooling.table.format", got=brief(stored), known=CSV_FORMAT))
        if len(row.cells) > len(self.header.cells):
            raise BadInput(Phrase("pooling.table.too_long"))
        played = self._played(row)
        lesson = activity(played.lesson, played.setup)
        places = self._places(lesson)
        if not stored and len(places) < len(lesson.outcomes):
            self._check_other_columns(row, lesson, set(places.values()))
        counts = {outcome: self._whole(row, at) for outcome, at in places.items()}
        result = Result(
            lesson=played.lesson,
            setup=played.setup,
            position=played.position,
            nickname=self.cell(row, "nickname"),
            counts=counts,
            seat=self._optional(row, "seat", 0),
            tries=self._optional(row, "tries", 1),
            prediction=self._prediction(row, lesson),
        )
        total = self._optional(row, "total", 0 if stored else result.total)
        if total != result.total:
            raise BadInput(Phrase("pooling.table.total", total=total, found=result.total))
        return result

    def _played(self, row: Row) -> ClassCode:
        if self.cell(row, "lesson"):
            lesson, setup = self._optional(row, "lesson", 0), self.cell(row, "setup").lower()
            if "setup" not in self.columns and self.played and self.played.lesson == lesson:
                return self.played
            return ClassCode(lesson, setup, self._optional(row, "position", 0))
        if self.played is None:
            raise BadInput(Phrase("pooling.table.no_lesson"))
        return self.played

    def _places(self, lesson: Activity) -> dict[int, int]:
        """Each outcome's column."""
        if lesson in self._outcomes:
            return self._outcomes[lesson]
        known, places, typed = _outcome_names(lesson), {}, False
        for at, cell in enumerate(self.header.cells):
            name = _folded(cell)
            if stored := _STORED_COUNT.fullmatch(name):
                outcome = int(stored[1])
            elif name in known:
                outcome, typed = known[name], True
            elif name[:1].isdigit():
                got = brief(cell)
                raise BadInput(Phrase("pooling.table.outcome", got=got, lesson=lesson.lesson))
            else:
                continue
            if outcome in places:
                raise BadInput(Phrase("pooling.table.twice", got=brief(cell)))
            places[outcome] = at
        # A misspelt heading would silently drop an outcome, and so raise the others' shares.
        missing = [at for at, outcome in enumerate(lesson.outcomes) if outcome not in places]
        if not places or (typed and missing and lesson.names):
            raise BadInput(self._missing(lesson, missing[0]))
        self._outcomes[lesson] = places
        return places

    def _check_other_columns(self, row: Row, lesson: Activity, counted: set[int]) -> None:
        """Where outcomes are left out, a count under an unknown heading may be one of them."""
        for at in range(self.columns["nickname"] + 1, len(row.cells)):
            if row.cells[at].isdigit() and at not in counted and at not in self.columns.values():
                got = brief(self.header.cell(at))
                raise BadInput(Phrase("pooling.table.outcome", got=got, lesson=lesson.lesson))

    def _missing(self, lesson: Activity, place: int) -> Phrase:
        label = Translated(*(lesson.labels(lang)[place] for lang in LANGUAGES))
        return Phrase("pooling.table.missing", label=label, lesson=lesson.lesson)

    def _optional(self, row: Row, field: str, default: int) -> int:
        return self._whole(row, self.columns[field]) if self.cell(row, field) else default

    def _whole(self, row: Row, column: int) -> int:
        cell = row.cell(column)
        if cell in _NOTHING:
            return 0
        if _STROKES.fullmatch(cell):
            return len(cell.replace(" ", ""))
        value = self._number(row, column, whole=True)
        if value.denominator != 1 or not 0 <= value <= MAX_COUNT * MAX_OUTCOMES or "%" in cell:
            raise self._in_column(column, Phrase("pooling.table.not_a_count", got=brief(cell)))
        return int(value)

    def _prediction(self, row: Row, lesson: Activity) -> float | None:
        cell = self.cell(row, "prediction")
        if cell.lower() in (*_NOTHING, "?", "na", "n/a", "nan"):
            return None
        column = self.columns["prediction"]
        value = self._number(row, column, whole=False)
        if "%" in self.header.cell(column) and not re.search("[%/]", cell):
            value /= 100
        if not 0 <= value <= lesson.most:
            kind = "share" if lesson.unit == "share" else "range"
            cause = Phrase(f"pooling.table.{kind}", got=brief(cell), most=lesson.most)
            raise self._in_column(column, cause)
        return float(value)

    def _number(self, row: Row, column: int, whole: bool) -> Fraction:
        try:
            return self.sheet.number(row.cell(column), whole=whole)
        except BadInput as error:
            raise self._in_column(column, error.message) from None

    def _in_column(self, column: int, cause: str | Phrase) -> BadInput:
        heading = brief(self.header.cell(column))
        return BadInput(Phrase("pooling.table.column", heading=heading, cause=cause))


def _is_header(row: Row, fields: list[str | None]) -> bool:
    """Whether a row within a table begins another, or is that of a student called "Pair"."""
    if row.cells[0].startswith("boardlab-"):
        return False
    cells = [cell for cell in row.cells if cell not in _NOTHING and not _STROKES.fullmatch(cell)]
    words = [cell for cell in cells if not cell[0].isdigit()]
    numbers = [int(cell) for cell in cells if re.fullmatch("[0-9]{1,3}", cell)]
    in_order = len(numbers) > 4 and numbers == sorted(set(numbers))
    return sum(map(bool, fields)) > 1 or len(words) > 2 or in_order


def _named_lesson(titles: list[Row]) -> ClassCode | None:
    text = " ".join(cell for row in titles[:20] for cell in row.cells[:20])
    if "BC1-" in text.upper():
        return ClassCode.from_code(text[text.upper().index("BC1-") :])
    found = _LESSON_IN_TITLE.search(_folded(text))
    return ClassCode(int(found[1] or found[2])) if found else None


def _folded(text: str) -> str:
    """Without case, accents and spare spaces."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join(re.sub("[\u0300-\u036f]", "", letters).split())


def _field(heading: str) -> str | None:
    if not heading or len(heading) > 40 or heading.isdigit():
        return None
    return _words().get(_folded(heading.partition("(")[0]).strip(":%* "))


@cache
def _words() -> Mapping[str, str]:
    """The field that each heading stands for, in every language."""
    return {
        _folded(word): field
        for lang in LANGUAGES
        for field, words in Language(lang).section("pooling.headings").items()
        for word in words.split(",")
    }


@cache
def _outcome_names(lesson: Activity) -> Mapping[str, int]:
    spellings = [lesson.names, *(lesson.labels(lang) for lang in LANGUAGES)]
    if not lesson.names:
        spellings.insert(0, tuple(map(str, lesson.outcomes)))
    return {
        _folded(name): outcome
        for names in spellings
        for name, outcome in zip(names, lesson.outcomes, strict=False)
    }
