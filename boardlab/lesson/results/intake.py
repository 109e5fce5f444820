"""From whatever a class hands in (a chat, a form's export, files) to results and problems."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from boardlab._base.errors import BadInput
from boardlab._base.sheets import Row, Sheet, parse_sheets, passed_over, plain_text, text_sheet
from boardlab._base.text import Phrase
from boardlab.lesson.catalogue import activity
from boardlab.lesson.results.class_code import ClassCode
from boardlab.lesson.results.layouts import find_tables
from boardlab.lesson.results.questions import hold_earlier, hold_out, questions
from boardlab.lesson.results.result import Problem, Result, find_results
from boardlab.lesson.results.table_reading import Corrections, Doubt, TableReading, first_few
from boardlab.lesson.results.tallies import TallyReader

MAX_FILE_BYTES = 2_000_000
MAX_RESULTS = 5_000
#: In the first cell of a sheet that we write for reading only.
SUMMARY_MARK = "boardlab:"

Source = str | Phrase
_Found = list[tuple[int, Result | Problem]]


class _Part(NamedTuple):
    """What one sheet holds."""

    source: Source
    #: Its codes and its stray lines, each with its line.
    found: _Found
    tables: list[TableReading]
    code_page: str


@dataclass
class Intake:
    """All that was read, repeats included. `played` is the lesson of tallies that name none."""

    played: ClassCode | None = None
    corrections: Corrections = field(default_factory=Corrections)
    problems: list[Problem] = field(default_factory=list)
    tables: list[TableReading] = field(default_factory=list)
    #: The code page of each file that is not Unicode.
    code_pages: dict[Source, str] = field(default_factory=dict)
    _coded: list[tuple[int, Result]] = field(default_factory=list)

    @property
    def results(self) -> list[Result]:
        """Returns those that count, in the order of their arrival."""
        rows = [
            (table.number, row.found)
            for table in self.tables
            for row in table.rows
            if row.status == "counted" and isinstance(row.found, Result)
        ]
        return [one for _, one in sorted(rows + self._coded, key=lambda pair: pair[0])]

    @property
    def doubts(self) -> list[Doubt]:
        """Returns the questions on what is held out, or was read in one of two ways."""
        code_pages = {} if self.corrections.encoding else self.code_pages
        return [
            doubt._replace(message=_about(table.source, doubt.message))
            for table in self.tables
            for doubt in questions(table, code_pages.get(table.source, ""))
        ]

    def add_file(self, content: bytes, file: str) -> None:
        """Raises `BadInput` if nothing in the file can be read, and then adds nothing."""
        encoding = self.corrections.encoding
        if plain := plain_text(content, file, MAX_FILE_BYTES, encoding):
            return self.add_text(plain[0], file, plain[1])
        parts: list[_Part] = []
        for sheet in parse_sheets(content, file, MAX_FILE_BYTES, encoding):
            if not sheet.rows[0].cells[0].startswith(SUMMARY_MARK):
                found = _limited(
                    (row.line, one)
                    for row in sheet.rows
                    for _, one in find_results(" ; ".join(row.cells))
                )
                earlier = sum(len(part.tables) for part in parts)
                parts.append(self._part(sheet, found, sheet.source, earlier))
        self._keep(parts, file)
        if others := passed_over(content):
            unread = Phrase("pooling.problem.zipped", files=first_few(others))
            self.problems.append(Problem(_about(file, unread)))
        return None

    def add_text(self, text: str, source: Source, code_page: str = "") -> None:
        if len(text) > MAX_FILE_BYTES:
            most = MAX_FILE_BYTES // 1000
            raise BadInput(Phrase("engine.file.too_large", file=source, most=most))
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        found = _limited(find_results(text))
        try:
            part = self._part(text_sheet(text, str(source), code_page), found, source)
        except BadInput:
            # A chat need not be a well-formed table.
            if not found:
                raise
            part = _Part(source, found, [], "")
        self._keep([part], source)

    def _part(self, sheet: Sheet, found: _Found, source: Source, earlier: int = 0) -> _Part:
        """Reads the tables beside a sheet's codes; or finds a form's answers that are no code."""
        coded, first = {line for line, _ in found}, len(self.tables) + earlier + 1
        rest = replace(sheet, rows=[row for row in sheet.rows if row.line not in coded])
        tables, strays = find_tables(rest, self.corrections.played.get(first, self.played))
        if not coded and sum(len(table.rows) for table in tables) > MAX_RESULTS:
            raise too_many()
        read = [
            TallyReader(sheet, table, number, source, self.corrections).read()
            for number, table in enumerate(tables, first)
        ]
        rows = [row for table in read for row in table.rows]
        if coded and not any(isinstance(row.found, Result) for row in rows):
            read, strays = [], _answers_with_no_code(sheet, coded)
        cause = Phrase("pooling.table.stray" if read else "pooling.code.no_result")
        found = found + [(row.line, Problem(cause)) for row in strays if read or coded]
        return _Part(source, found, read, sheet.code_page)

    def _keep(self, parts: list[_Part], file: Source) -> None:
        if not any(part.found or part.tables for part in parts):
            raise _nothing_in(file)
        tables = [table for part in parts for table in part.tables]
        for row in (row for table in tables for row in table.rows):
            row.found = (isinstance(row.found, Result) and misfit(row.found)) or row.found
        hold_out(tables, self.corrections)
        for source, found, read, code_page in parts:
            if not found and not read:
                self.problems.append(Problem(_nothing_in(source).message))
            if code_page and read:
                self.code_pages[source] = code_page
            checked = [(at, (isinstance(one, Result) and misfit(one)) or one) for at, one in found]
            self._coded += [
                (len(self.tables), one) for _, one in checked if isinstance(one, Result)
            ]
            self.tables += read
            rows = [row for table in read for row in table.rows if row.status != "left_out"]
            place = "column" if any(table.down for table in read) and not found else "line"
            self._report(checked + [(row.line, row.found) for row in rows], source, place)
        hold_earlier(self.tables)

    def _report(self, found: _Found, source: Source, place: str) -> None:
        # A fault of the heading row is the same in every row, and is told once.
        faults: dict[str, tuple[list[str], Problem]] = {}
        for line, one in sorted(found, key=lambda pair: pair[0]):
            if isinstance(one, Problem):
                faults.setdefault(str(one.message), ([], one))[0].append(str(line))
        for lines, problem in faults.values():
            key = f"pooling.problem.{place}{'s' * (len(lines) > 1)}"
            message = Phrase(key, source=source, lines=first_few(lines), cause=problem.message)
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
    """Returns why a result cannot come from its lesson, if it cannot."""
    cause: str | Phrase
    try:
        lesson = activity(result.lesson, result.setup)
    except BadInput as error:
        cause = error.message
    else:
        if strange := sorted(result.counts.keys() - set(lesson.outcomes)):
            cause = Phrase("pooling.table.outcome", got=str(strange[0]), lesson=lesson.label)
        elif not result.total:
            cause = Phrase("pooling.result.no_counts")
        elif not 0 <= (result.prediction or 0) <= lesson.most:
            cause = Phrase("pooling.table.range", got=str(result.prediction), most=lesson.most)
        else:
            return None
    return Problem(_about(result.nickname, cause))


def _about(what: Source, cause: str | Phrase) -> Phrase:
    return Phrase("pooling.problem.about", what=what, cause=cause)


def _limited(found: Iterable[tuple[int, Result | Problem]]) -> _Found:
    items = list(itertools.islice(found, MAX_RESULTS + 1))
    if len(items) > MAX_RESULTS:
        raise too_many()
    return items


def too_many() -> BadInput:
    return BadInput(Phrase("pooling.problem.too_many", most=MAX_RESULTS))


def _nothing_in(source: Source) -> BadInput:
    return BadInput(Phrase("pooling.problem.nothing", source=source))
