"""Tables of results: tallies of real dice typed into a spreadsheet, and our own CSV files."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property

from boardlab._base.errors import BadInput
from boardlab._base.numbers import DATE, brief
from boardlab._base.sheets import Row, Sheet
from boardlab._base.text import LANGUAGES, Phrase, Translated
from boardlab.lesson.activity import Activity
from boardlab.lesson.catalogue import activity
from boardlab.lesson.marking import predictions
from boardlab.lesson.reading import readings
from boardlab.lesson.results import headings
from boardlab.lesson.results.class_code import ClassCode
from boardlab.lesson.results.result import CSV_FORMAT, MAX_COUNT, MAX_OUTCOMES, Problem, Result
from boardlab.lesson.results.summaries import Figures, may_be_average, summary_rows
from boardlab.lesson.results.table_reading import (
    ROLES,
    Correction,
    TableReading,
    field_of,
    first_few,
)

STROKES = re.compile(r"[|Il/ ]+")
_NUMERIC = re.compile(r"\D{0,8}\d[^:@]{0,14}")
NOTHING = ("", "-", "–", "—")
#: What a form's export has under "Email" and "Name" when it collects neither.
_NOBODY = ("", "anonymous", "névtelen")


class TallyTable:
    """A header row and the rows under it, less footnotes and names with nothing filled in."""

    def __init__(self, sheet: Sheet, header: Row, played: ClassCode | None) -> None:
        self.sheet, self.header, self.played = sheet, header, played
        self.rows: list[Row] = []
        self._correction = Correction()
        self._outcomes: dict[Activity, dict[int, int]] = {}

    def read(self, source: str | Phrase, correction: Correction) -> TableReading:
        self._correction = correction
        self.played = correction.played or self.played
        stored = [self._cell(row, "format").startswith("boardlab") for row in self.rows]
        played, roles = self.played, self._roles
        with suppress(BadInput, IndexError):
            played = self._played(self.rows[0])
        with suppress(BadInput):
            if played:
                counts = self._counted_columns(activity(played.lesson, played.setup))
                roles = roles | {at: f"count_{outcome}" for at, outcome in counts.items()}
        titles = [brief(cell) for cell in self.header.cells]
        shown = [roles.get(at, "") for at in range(len(titles))]
        reading = TableReading(source, titles, shown, played, all(stored))
        summaries = self._summaries([r for r, s in zip(self.rows, stored, strict=True) if not s])
        for row in filter(self._is_filled_in, self.rows):
            if not correction.counted.get(row.line, row.line not in summaries):
                label = self._label(row) if row.line in summaries else self._nickname(row)
                reading.left_out[row.line] = brief(label)
                if row.line not in correction.counted and not summaries[row.line]:
                    reading.doubts.append(_doubt("summary", line=row.line, label=brief(label)))
                continue
            try:
                reading.found[row.line] = self._result(row)
            except BadInput as error:
                reading.found[row.line] = Problem(error.message)
        if not reading.ours:
            reading.doubts += self._doubts(reading)
            reading.own_names = self._own_names(reading)
        return reading

    @cached_property
    def _fields(self) -> list[str | None]:
        """Of the headings that mention a prediction, the one with most numbers under it counts."""
        fields = [headings.field(cell) for cell in self.header.cells]
        hinted = {at: headings.mentioned(cell) for at, cell in enumerate(self.header.cells)}
        hinted = {at: name for at, name in hinted.items() if name and not fields[at]}
        for at, name in enumerate(fields):
            asks_who = name in (*headings.NAMING, "email")
            if asks_who and all(row.cell(at).lower() in _NOBODY for row in self.rows):
                fields[at] = "passed_over"
        for at in sorted(hinted, key=lambda at: hinted[at] == "prediction" and -self._numeric(at)):
            if hinted[at] not in fields and (hinted[at] != "prediction" or self._numeric(at)):
                fields[at] = hinted[at]
        return fields

    @cached_property
    def _roles(self) -> dict[int, str]:
        """By column, but for the counts, whose headings depend on each row's lesson."""
        fields, chosen = self._fields, self._correction.roles
        roles = {fields.index(name): name for name in ROLES[2:] if name in fields}
        for at, role in roles.items():
            if role == "prediction" and re.search("(?i)%|per ?cent|százalék", self.header.cell(at)):
                roles[at] = "percent"
        if naming := headings.naming_column(fields, self.rows):
            roles[naming[0]] = naming[1]
        taken = set(map(field_of, chosen.values()))
        return {at: role for at, role in roles.items() if field_of(role) not in taken} | chosen

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {field_of(role): at for at, role in self._roles.items() if role}

    def _cell(self, row: Row, name: str) -> str:
        return row.cell(self._columns[name]) if name in self._columns else ""

    def _numeric(self, column: int) -> float:
        """The share of a column's filled cells that are short and have a digit."""
        cells = [row.cell(column) for row in self.rows[:100] if row.cell(column)]
        return sum(bool(_NUMERIC.fullmatch(cell)) for cell in cells) / (len(cells) or 1)

    def _is_filled_in(self, row: Row) -> bool:
        """Not a spare row, with only its number, a formula's 0 or a note beside the table."""
        cells = zip(self._fields, row.cells, strict=False)
        return any(cell not in (*NOTHING, "0") for name, cell in cells if name != "passed_over")

    def _nickname(self, row: Row) -> str:
        if "nickname" not in self._columns:
            return f"#{row.line}"
        at, name = self._columns["nickname"], self._cell(row, "nickname")
        trusted = at in self._correction.roles or self._cell(row, "format").startswith("boardlab")
        real = not trusted and headings.looks_real(name, self._fields[at])
        return headings.initials(name) if name and (real or self._roles[at] == "person") else name

    def _label(self, row: Row) -> str:
        """Where the nickname is left empty, a summary's label may stand in another column."""
        own = self._cell(row, "nickname")
        for cell in [own] if own else row.cells[:4]:
            found, words = headings.summary_words(cell)
            if 0 < found == words:
                return cell
        return self._nickname(row)

    def _summaries(self, rows: Sequence[Row]) -> dict[int, bool]:
        columns: list[int] = []
        planned = 0
        with suppress(BadInput, IndexError):
            played = self._played(rows[0])
            lesson = activity(played.lesson, played.setup)
            columns, planned = list(self._counted_columns(lesson)), lesson.tries

        def figures(row: Row) -> Figures:
            try:
                return Figures(self._label(row), [self._figure(row, at) for at in columns] or None)
            except BadInput:
                return Figures(self._label(row), None)

        return dict(summary_rows({row.line: figures(row) for row in rows}, planned))

    def _doubts(self, reading: TableReading) -> Iterator[Phrase]:
        results = {line: one for line, one in reading.found.items() if isinstance(one, Result)}
        rows = [row for row in self.rows if row.line in results and results[row.line].total]
        if not rows:
            return
        if "nickname" not in self._columns:
            yield _doubt("unnamed")
        elif any(self._nickname(row) != self._cell(row, "nickname") for row in rows):
            yield _doubt("initials", heading=reading.headings[self._columns["nickname"]])
        for at, role in enumerate(reading.roles):
            unread = not (role or self._fields[at] or at in self._correction.roles)
            if unread and "prediction" not in self._columns and self._numeric(at) >= 0.5:
                yield _doubt("unread", heading=reading.headings[at])
        typed = [results[row.line] for row in rows]
        lesson = activity(typed[0].lesson, typed[0].setup)
        odd = [one for one in typed if one.total != activity(one.lesson, one.setup).tries]
        if odd:
            totals = [f"{one.nickname}: {one.total}" for one in odd]
            yield _doubt("unplanned", planned=lesson.tries, totals=first_few(totals))
        if rows[-1].line not in self._correction.counted and may_be_average(
            typed[-1], typed[:-1], lesson.unit
        ):
            yield _doubt("average", line=rows[-1].line, label=typed[-1].nickname)
        for at in (self._fields.index(name) for name in ("class", "team") if name in self._fields):
            classes = headings.class_names([row.cell(at) for row in rows])
            if 1 < len(classes) < len(rows):
                yield _doubt("classes", names=first_few(classes))
        names = Counter(one.nickname for one in typed)
        if repeated := [name for name, count in names.items() if count > 1]:
            yield _doubt("repeated", names=first_few(repeated))
        small = [one.nickname for one in typed if 0 < (one.prediction or 0) < 0.01]
        if (
            small
            and "percent" in reading.roles
            and lesson.unit == "share"
            and lesson.truth() > 0.05
        ):
            yield _doubt("under_one", names=first_few(small))

    def _own_names(self, reading: TableReading) -> Phrase | None:
        at = self._columns.get("nickname")
        if at is None or at in self._correction.roles:
            return None
        typed = {row.cell(at) for row in self.rows}
        kept = [one.nickname for one in reading.found.values() if isinstance(one, Result)]
        names = [
            one for one in kept if one in typed and headings.may_be_real(one, self._fields[at])
        ]
        heading = reading.headings[at]
        return _doubt("own_names", heading=heading, names=first_few(names)) if names else None

    def _result(self, row: Row) -> Result:
        stored = self._cell(row, "format").lower()
        if stored.startswith("boardlab") and stored != CSV_FORMAT:
            raise BadInput(Phrase("pooling.table.format", got=brief(stored), known=CSV_FORMAT))
        # Words beside the table are a note. A figure was pushed there, by a decimal comma say.
        beyond = next(filter(None, row.cells[len(self.header.cells) :]), "")
        if beyond[:1].isdigit() or STROKES.fullmatch(beyond):
            raise BadInput(Phrase("pooling.table.too_long"))
        if not self._nickname(row):
            raise BadInput(Phrase("pooling.table.no_nickname"))
        played = self._played(row)
        lesson = activity(played.lesson, played.setup)
        places = self._places(lesson)
        if not stored and len(places) < len(lesson.outcomes):
            self._check_other_columns(row, lesson, set(places.values()))
        result = Result(
            lesson=played.lesson,
            setup=played.setup,
            position=played.position,
            nickname=self._nickname(row),
            counts={outcome: self._whole(row, at) for outcome, at in places.items()},
            seat=self._optional(row, "seat", 0),
            tries=self._optional(row, "tries", 1),
            prediction=self._prediction(row, lesson),
        )
        total = self._optional(row, "total", 0 if stored else result.total)
        if total != result.total:
            raise BadInput(Phrase("pooling.table.total", total=total, found=result.total))
        return result

    def _played(self, row: Row) -> ClassCode:
        if self._cell(row, "lesson") and not self._correction.played:
            lesson, setup = self._optional(row, "lesson", 0), self._cell(row, "setup").lower()
            if "setup" not in self._columns and self.played and self.played.lesson == lesson:
                return self.played
            return ClassCode(lesson, setup, self._optional(row, "position", 0))
        if self.played is None:
            raise BadInput(Phrase("pooling.table.no_lesson"))
        return self.played

    def _counted_columns(self, lesson: Activity) -> dict[int, int]:
        """The outcome of each column that has one."""
        chosen = {at: headings.stored_outcome(role) for at, role in self._correction.roles.items()}
        by_heading = headings.outcomes(self.header.cells, lesson)
        free = {at: one for at, one in by_heading.items() if one not in chosen.values()}
        return {at: one for at, one in (free | chosen).items() if one is not None}

    def _places(self, lesson: Activity) -> dict[int, int]:
        """Each outcome's column, if the headings fit the lesson."""
        if lesson in self._outcomes:
            return self._outcomes[lesson]
        columns, places = self._counted_columns(lesson), {}
        for at, cell in enumerate(self.header.cells):
            if at in columns and columns[at] in places:
                raise BadInput(Phrase("pooling.table.twice", got=brief(cell)))
            if at in columns:
                places[columns[at]] = at
            elif cell[:1].isdigit() and at not in self._roles:
                got = brief(cell)
                raise BadInput(Phrase("pooling.table.outcome", got=got, lesson=lesson.lesson))
        # A misspelt heading would silently drop an outcome, and so raise the others' shares.
        missing = [at for at, outcome in enumerate(lesson.outcomes) if outcome not in places]
        typed = any(headings.stored_outcome(self.header.cell(at)) is None for at in columns)
        if not places or (typed and missing and lesson.names):
            label = Translated(*(lesson.labels(lang)[missing[0]] for lang in LANGUAGES))
            raise BadInput(Phrase("pooling.table.missing", label=label, lesson=lesson.lesson))
        self._outcomes[lesson] = places
        return places

    def _check_other_columns(self, row: Row, lesson: Activity, counted: set[int]) -> None:
        """Where outcomes are left out, a count under an unknown heading may be one of them."""
        for at in range(self._columns.get("nickname", 0) + 1, len(row.cells)):
            if row.cells[at].isdigit() and not (
                at in counted or at in self._roles or self._fields[at]
            ):
                got = brief(self.header.cell(at))
                raise BadInput(Phrase("pooling.table.outcome", got=got, lesson=lesson.lesson))

    def _optional(self, row: Row, name: str, default: int) -> int:
        return self._whole(row, self._columns[name]) if self._cell(row, name) else default

    def _figure(self, row: Row, column: int) -> Fraction:
        cell = row.cell(column)
        if cell in NOTHING:
            return Fraction(0)
        if STROKES.fullmatch(cell):
            return Fraction(len(cell.replace(" ", "")))
        return self._number(row, column, whole=True)

    def _whole(self, row: Row, column: int) -> int:
        cell, value = row.cell(column), self._figure(row, column)
        if value.denominator != 1 or not 0 <= value <= MAX_COUNT * MAX_OUTCOMES or "%" in cell:
            raise self._in_column(column, Phrase("pooling.table.not_a_count", got=brief(cell)))
        return int(value)

    def _prediction(self, row: Row, lesson: Activity) -> float | None:
        cell = self._cell(row, "prediction")
        if cell.lower() in (*NOTHING, "?", "na", "n/a", "nan"):
            return None
        column = self._columns["prediction"]
        try:
            # Nobody predicts a rent to a thousandth of a forint.
            value = self._number(row, column, large=lesson.unit == "money" and lesson.truth() > 50)
        except BadInput:
            worded = []
            with suppress(BadInput):
                worded = list(readings(cell, "en"))
            if len(worded) != 1 or not worded[0].step or DATE.fullmatch(cell.lower()):
                raise
            predictions(cell, "en", lesson.unit_sign)
            value = worded[0].value
        if self._roles[column] == "percent" and _is_bare(cell):
            value /= 100
        if not 0 <= value <= lesson.most:
            kind = "share" if lesson.unit == "share" else "range"
            cause = Phrase(f"pooling.table.{kind}", got=brief(cell), most=lesson.most)
            raise self._in_column(column, cause)
        return float(value)

    def _number(self, row: Row, column: int, **kind: bool) -> Fraction:
        try:
            return self.sheet.number(row.cell(column), **kind)
        except BadInput as error:
            raise self._in_column(column, error.message) from None

    def _in_column(self, column: int, cause: str | Phrase) -> BadInput:
        heading = brief(self.header.cell(column))
        return BadInput(Phrase("pooling.table.column", heading=heading, cause=cause))


def _doubt(kind: str, /, **values: object) -> Phrase:
    return Phrase(f"pooling.doubt.{kind}", **values)


def _is_bare(cell: str) -> bool:
    """Not "25%", "1/4" or "1 in 4", which say their own scale."""
    return not re.search(r"(?i)[%/]|cent|száz|\d (in|out of) \d|b[óő]l \d|h[oeö]z", cell)
