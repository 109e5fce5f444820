"""From whatever a class hands in (a chat, a form's export, files) to results and problems."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from boardlab._base.errors import BadInput
from boardlab._base.sheets import Row, Sheet, parse_sheets, passed_over, plain_text, text_sheet
from boardlab._base.text import Phrase
from boardlab.lesson.catalogue import activity
from boardlab.lesson.results.class_code import ClassCode
from boardlab.lesson.results.result import Problem, Result, find_results
from boardlab.lesson.results.table_finding import find_tables
from boardlab.lesson.results.table_reading import Correction, TableReading, first_few

MAX_FILE_BYTES = 2_000_000
MAX_RESULTS = 5_000
#: In the first cell of a sheet that we write for reading only.
SUMMARY_MARK = "boardlab:"

Source = str | Phrase
_Found = Iterable[tuple[int, Result | Problem]]


@dataclass
class Intake:
    """All that was read, repeats included. `played` is the lesson of tallies that name none."""

    played: ClassCode | None = None
    #: By a table's place in `tables`.
    corrections: Mapping[int, Correction] = field(default_factory=dict)
    results: list[Result] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    tables: list[TableReading] = field(default_factory=list)

    @property
    def doubts(self) -> list[Phrase]:
        """Of what is counted, or left out, by a guess."""
        return [_about(table.source, doubt) for table in self.tables for doubt in table.doubts]

    @property
    def doubts_to_store(self) -> list[Phrase]:
        """With the names that may be real, which matter only where results are kept."""
        names = [_about(table.source, table.own_names) for table in self.tables if table.own_names]
        return self.doubts + names

    def add_file(self, content: bytes, file: str) -> None:
        """Raises `BadInput` if nothing in the file can be read, and then adds nothing."""
        text = plain_text(content, file, MAX_FILE_BYTES)
        if text is not None:
            return self.add_text(text, file)
        sheets, tables = parse_sheets(content, file, MAX_FILE_BYTES), len(self.tables)
        found = {
            sheet.source: _limited(self._in_sheet(sheet))
            for sheet in sheets
            if not sheet.rows[0].cells[0].startswith(SUMMARY_MARK)
        }
        if not any(found.values()) and len(self.tables) == tables:
            raise _nothing_in(file)
        for source, items in found.items():
            if not items:
                self.problems.append(Problem(_nothing_in(source).message))
            self._keep(items, source)
        if others := passed_over(content):
            unread = Phrase("pooling.problem.zipped", files=first_few(others))
            self.problems.append(Problem(_about(file, unread)))
        return None

    def add_text(self, text: str, source: Source) -> None:
        if len(text) > MAX_FILE_BYTES:
            most = MAX_FILE_BYTES // 1000
            raise BadInput(Phrase("engine.file.too_large", file=source, most=most))
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        found, tables = _limited(find_results(text)), len(self.tables)
        try:
            sheet = text_sheet(text, str(source))
            coded = {line for line, _ in found}
            found += _limited(self._beside_codes(sheet, coded, source))
        except BadInput:
            # A chat need not be a well-formed table.
            if not found:
                raise
        if not found and len(self.tables) == tables:
            raise _nothing_in(source)
        self._keep(found, source)

    def _in_sheet(self, sheet: Sheet) -> Iterator[tuple[int, Result | Problem]]:
        coded: set[int] = set()
        for row in sheet.rows:
            for _, item in find_results(" ; ".join(row.cells)):
                coded.add(row.line)
                yield row.line, item
        yield from self._beside_codes(sheet, coded, sheet.source)

    def _beside_codes(self, sheet: Sheet, coded: set[int], source: Source) -> _Found:
        """A table's tallies; or, in a form's export, the answers that are no code."""
        rest = replace(sheet, rows=[row for row in sheet.rows if row.line not in coded])
        tables = [table for table in find_tables(rest, self.played) if table.rows]
        if not coded and sum(len(table.rows) for table in tables) > MAX_RESULTS:
            raise too_many()
        read = [
            table.read(source, self.corrections.get(place, Correction()))
            for place, table in enumerate(tables, len(self.tables))
        ]
        rows = [row for table in read for row in table.found.items()]
        corrected = len(self.tables) in self.corrections
        if coded and not corrected and not any(isinstance(item, Result) for _, item in rows):
            cause = Phrase("pooling.code.no_result")
            return [(row.line, Problem(cause)) for row in _answers_with_no_code(sheet, coded)]
        self.tables += read
        return rows

    def _keep(self, found: _Found, source: Source) -> None:
        # A fault of the header is the same in every row, and is told once.
        faults: dict[str, tuple[list[int], Problem]] = {}
        for line, item in sorted(found, key=lambda pair: pair[0]):
            problem = item if isinstance(item, Problem) else misfit(item)
            if problem:
                faults.setdefault(str(problem.message), ([], problem))[0].append(line)
            elif isinstance(item, Result):
                self.results.append(item)
        for lines, problem in faults.values():
            shown = first_few([str(line) for line in lines])
            key = "pooling.problem.line" if len(lines) == 1 else "pooling.problem.lines"
            message = Phrase(key, source=source, lines=shown, cause=problem.message)
            self.problems.append(Problem(message, problem.sender))


def _answers_with_no_code(sheet: Sheet, coded: set[int]) -> list[Row]:
    columns = Counter(
        at
        for row in sheet.rows
        if row.line in coded and len(row.cells) > 1
        for at, cell in enumerate(row.cells)
        if cell[:4].upper() == "BR1-"
    )
    if not columns:
        return []
    column, first = columns.most_common(1)[0][0], min(coded)
    rows = [row for row in sheet.rows if row.line not in coded and row.cell(column)]
    # Above the first code stand titles, the heading row, and perhaps answers.
    above = [row for row in rows if row.line < first and len(row.cells) > 1]
    asking = [row for row in above if re.search("(?i)code|kód|result|eredm", row.cell(column))]
    header = (asking or above)[0].line if above else first
    answers = [row for row in rows if row.line > header]
    # A chat in which few lines are codes is no form.
    return answers if asking or columns.total() > len(answers) else []


def misfit(result: Result) -> Problem | None:
    """Why a result cannot come from its lesson, if it cannot."""
    cause: str | Phrase
    try:
        lesson = activity(result.lesson, result.setup)
    except BadInput as error:
        cause = error.message
    else:
        if strange := sorted(result.counts.keys() - set(lesson.outcomes)):
            cause = Phrase("pooling.table.outcome", got=str(strange[0]), lesson=result.lesson)
        elif not result.total:
            cause = Phrase("pooling.result.no_counts")
        elif not 0 <= (result.prediction or 0) <= lesson.most:
            cause = Phrase("pooling.table.range", got=str(result.prediction), most=lesson.most)
        else:
            return None
    return Problem(_about(result.nickname, cause))


def _about(what: Source, cause: str | Phrase) -> Phrase:
    return Phrase("pooling.problem.about", what=what, cause=cause)


def _limited(found: _Found) -> list[tuple[int, Result | Problem]]:
    items = list(itertools.islice(found, MAX_RESULTS + 1))
    if len(items) > MAX_RESULTS:
        raise too_many()
    return items


def too_many() -> BadInput:
    return BadInput(Phrase("pooling.problem.too_many", most=MAX_RESULTS))


def _nothing_in(source: Source) -> BadInput:
    return BadInput(Phrase("pooling.problem.nothing", source=source))
