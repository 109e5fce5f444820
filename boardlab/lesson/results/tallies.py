"""Reading the rows of one table: typed tallies of real dice, or our own CSV."""

import re
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from pathlib import PurePath

from boardlab._base.errors import BadInput
from boardlab._base.numbers import DATE, brief
from boardlab._base.sheets import Row, Sheet
from boardlab._base.text import Phrase
from boardlab.lesson.activity import Activity
from boardlab.lesson.catalogue import activity
from boardlab.lesson.reading import readings
from boardlab.lesson.results import headings
from boardlab.lesson.results.columns import NOTHING, Columns, refusal
from boardlab.lesson.results.layouts import COUNT, Table
from boardlab.lesson.results.result import CSV_FORMAT, MAX_COUNT, MAX_OUTCOMES, Problem, Result
from boardlab.lesson.results.table_reading import (
    SCALES,
    Corrections,
    RowReading,
    TableReading,
    first_few,
)
from boardlab.lesson.wording import sign_of

_OWN_SCALE = re.compile(r"(?i)[%‰$£€]|\d ?(?:ft|ezer|k\b|thous|mill)|cent|száz")
#: Under such a heading a number is neither a share nor a percentage.
_OUT_OF = re.compile(r"(?i)out of (?!100\b)\d|(?<!10)\d-?b[óő]l")


class TallyReader:
    """Reads table `number` of what was handed in."""

    def __init__(
        self, sheet: Sheet, table: Table, number: int, source: str | Phrase, said: Corrections
    ) -> None:
        self.sheet, self.table, self.number, self.source = sheet, table, number, source
        self.played, self._counted = said.played.get(number, table.played), said.counted
        lesson = None
        with suppress(BadInput):
            lesson = activity(self.played.lesson, self.played.setup) if self.played else None
        self.columns = Columns(table, number, lesson, said.columns)
        self.ours = "format" in self.columns.of
        #: The names of the rows whose prediction is in doubt, by the kind of doubt.
        self._odd: dict[str, list[str]] = {}

    def read(self) -> TableReading:
        columns, of = self.columns, self.columns.of
        skipped = {
            at for at, one in enumerate(columns.header) if headings.field(one) == "passed_over"
        }
        # A spare row has only its number, a formula's 0, or a note beside the table.
        rows = [
            self._row(row)
            for row in self.table.rows
            if any(row.cell(at) not in (*NOTHING, "0") for at in columns.roles.keys() - skipped)
        ]
        doubts = [*columns.doubts()]
        named = of.get("nickname", -1)
        if (
            named >= 0
            and named not in columns.chosen
            and any(map(self._hides, columns.filled(named)))
        ):
            doubts.append(columns.question("initials", named, ["nickname", "person"]))
        for kind, names in self._odd.items():
            roles = ["percent"] * (kind == "as_share")
            doubts.append(columns.question(kind, of["prediction"], roles, names=first_few(names)))
        asks = not self.ours and any(isinstance(row.found, Result) for row in rows)
        return TableReading(
            self.number,
            self.source,
            [(brief(columns.header[at]), role) for at, role in columns.roles.items()],
            self.played,
            self.ours,
            self.table.down,
            rows,
            doubts if asks else [],
        )

    def _cell(self, row: Row, name: str) -> str:
        cell = row.cell(self.columns.of[name]) if name in self.columns.of else ""
        return "" if name != "nickname" and cell.lower() in NOTHING else cell

    def _hides(self, name: str) -> bool:
        """Returns whether only the initials of a name are kept."""
        at = self.columns.of["nickname"]
        is_address = at not in self.columns.chosen and headings.may_be_real(name, "nickname")
        return not self.ours and (is_address or self.columns.roles[at] == "person")

    def _row(self, row: Row) -> RowReading:
        typed, across = self._cell(row, "nickname"), not self.table.down
        status = "hidden" if across and row.line in self.sheet.hidden else "counted"
        # A summary's label may stand in another column.
        labels = [typed] if typed else row.cells[:4]
        if name := next((one for one in labels if headings.summary_share(one) == 1), ""):
            status = "summary"
        elif typed:
            name = headings.initials(typed) if self._hides(typed) else typed
        else:
            name = f"#{row.line if across else 1}-{self._origin}"
            status = "nameless" if across and "nickname" in self.columns.of else status
        found: Result | Problem
        try:
            found = self._result(row, name)
        except BadInput as error:
            found = Problem(error.message)
        keys = f"{self.number}:{row.line}", name, typed, headings.initials(typed)
        return RowReading(
            keys[0],
            row.line,
            brief(name),
            ""
            if self.ours or self._cell(row, "seat").strip("0")
            else headings.digest(typed or name, 10),
            brief(self._cell(row, "class") or self.table.school_class),
            found,
            next((self._counted[one] for one in keys if one in self._counted), None),
            status,
        )

    @cached_property
    def _origin(self) -> str:
        """Digits that tell the nameless rows of one file or paste from those of another."""
        pasted = "".join(headings.digest(" ".join(row.cells), 3) for row in self.table.rows)
        return headings.digest(
            PurePath(self.source).name if isinstance(self.source, str) else pasted, 3
        )

    @cached_property
    def _outcomes(self) -> dict[int, int]:
        return self.columns.outcomes()

    def _result(self, row: Row, name: str) -> Result:
        if self.ours and (got := self._cell(row, "format").lower()) not in ("", CSV_FORMAT):
            raise refusal("format", got=brief(got), known=CSV_FORMAT)
        # Words beside the table are a note. A figure was pushed there, by a decimal comma say.
        beyond = next(filter(None, row.cells[len(self.columns.header) :]), "")
        if beyond[:1].isdigit() or COUNT.fullmatch(beyond):
            raise refusal("too_long")
        if (played := self.played) is None:
            raise refusal("no_lesson")
        lesson = activity(played.lesson, played.setup)
        counts = {outcome: self._whole(row, at) for outcome, at in self._outcomes.items()}
        found = sum(counts.values())
        if (total := self._optional(row, "total", 0 if self.ours else found)) != found:
            raise refusal("total", total=total, found=found)
        return Result(
            lesson=played.lesson,
            setup=played.setup,
            position=played.position,
            nickname=name,
            counts=counts,
            seat=self._optional(row, "seat", 0),
            tries=self._optional(row, "tries", 1),
            prediction=self._prediction(row, name, lesson),
        )

    def _optional(self, row: Row, name: str, default: int) -> int:
        return self._whole(row, self.columns.of[name]) if self._cell(row, name) else default

    def _whole(self, row: Row, column: int) -> int:
        cell = row.cell(column)
        if cell in NOTHING[:4] or (COUNT.fullmatch(cell) and not cell.isdecimal()):
            return len(cell.replace(" ", "").strip("-–—"))
        try:
            value = self.sheet.number(cell, whole=True)
            if value.denominator != 1 or not 0 <= value <= MAX_COUNT * MAX_OUTCOMES or "%" in cell:
                raise refusal("not_a_count", got=brief(cell))
        except BadInput as error:
            heading = brief(self.columns.header[column])
            raise refusal("column", heading=heading, cause=error.message) from None
        return int(value)

    def _prediction(self, row: Row, name: str, lesson: Activity) -> float | None:
        """A prediction that cannot be read is named, and the row's counts stay."""
        if not (cell := self._cell(row, "prediction")):
            return None
        if self.ours:
            return float(self.sheet.number(cell))
        value, doubt = None, "vague"
        with suppress(BadInput):
            value, doubt = self._scaled(cell, lesson)
        if value is not None and not 0 <= value <= lesson.most:
            value, doubt = None, "vague"
        if doubt:
            self._odd.setdefault(doubt, []).append(name)
        return None if value is None else float(value)

    def _scaled(self, cell: str, lesson: Activity) -> tuple[Fraction | None, str]:
        """Returns a prediction in the lesson's own scale, and the kind of any doubt about it."""
        at, share = self.columns.of["prediction"], lesson.unit == "share"
        role, (read, *others) = self.columns.roles[at], readings(cell, "en")
        value = sign_of(read.words, lesson.unit_sign.strip("%"), "", share) * read.value
        if others:
            # Nobody predicts a rent to a thousandth of a forint.
            large = role == "prediction" and lesson.unit == "money" and lesson.truth() > 50
            value = self.sheet.number(cell, large=large)
        if DATE.fullmatch(cell.lower()) or (not read.step and re.search(r"\d ?[-–−+] ?\d", cell)):
            return None, "vague"
        if read.percent and not share:
            return None, "vague"
        if not read.step or _OWN_SCALE.search(cell):
            return value, ""
        if role != "prediction":
            is_tiny = role == "percent" and 0 < value < 1 and lesson.truth() > 0.05
            return value * SCALES[role], "under_one" * (is_tiny and at not in self.columns.chosen)
        if share and _OUT_OF.search(self.columns.header[at]):
            return None, "vague"
        if share and (value > 1 or (value == 1 and self._in_percent)):
            return value / 100, ""
        return value, "as_share" * (share and 0 < value < 1 and self._in_percent)

    @cached_property
    def _in_percent(self) -> bool:
        """Whether some prediction is a bare number above 1."""
        cells = self.columns.filled(self.columns.of["prediction"])
        return any(re.fullmatch(r"(?!1$)[1-9][0-9]*(?:[.,][0-9]+)?", cell) for cell in cells)
