"""From whatever a class hands in (a chat, a form's export, files) to results and problems."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from boardlab._base.errors import BadInput
from boardlab._base.sheets import Sheet, parse_sheets, plain_text, text_sheet
from boardlab._base.text import Phrase
from boardlab.classroom.lessons.activity import activity
from boardlab.classroom.results import tallies
from boardlab.classroom.results.class_code import ClassCode
from boardlab.classroom.results.result import Problem, Result, find_results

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
    results: list[Result] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def add_file(self, content: bytes, file: str) -> None:
        """Raises `BadInput` if nothing in the file can be read, and then adds nothing."""
        text = plain_text(content, file, MAX_FILE_BYTES)
        if text is not None:
            return self.add_text(text, file)
        sheets = parse_sheets(content, file, MAX_FILE_BYTES)
        found = {
            sheet.source: _limited(self._in_sheet(sheet))
            for sheet in sheets
            if not sheet.rows[0].cells[0].startswith(SUMMARY_MARK)
        }
        if not any(found.values()):
            raise _nothing_in(file)
        for source, items in found.items():
            if not items:
                self.problems.append(Problem(_nothing_in(source).message))
            self._keep(items, source)
        return None

    def add_text(self, text: str, source: Source) -> None:
        if len(text) > MAX_FILE_BYTES:
            most = MAX_FILE_BYTES // 1000
            raise BadInput(Phrase("engine.file.too_large", file=source, most=most))
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        found = _limited(find_results(text))
        try:
            sheet = text_sheet(text, str(source))
            coded = {line for line, _ in found}
            found += _limited(self._beside_codes(sheet, coded))
        except BadInput:
            # A chat need not be a well-formed table.
            if not found:
                raise
        if not found:
            raise _nothing_in(source)
        self._keep(found, source)

    def _in_sheet(self, sheet: Sheet) -> Iterator[tuple[int, Result | Problem]]:
        coded: set[int] = set()
        for row in sheet.rows:
            for _, item in find_results(" ; ".join(row.cells)):
                coded.add(row.line)
                yield row.line, item
        yield from self._beside_codes(sheet, coded)

    def _beside_codes(self, sheet: Sheet, coded: set[int]) -> _Found:
        """A table's tallies; or, in a form's export, the answers that are no code."""
        rest = Sheet(sheet.source, [row for row in sheet.rows if row.line not in coded])
        table = tallies.read_table(rest, self.played)
        if not coded:
            return table
        rows = list(itertools.islice(table, MAX_RESULTS + 1))
        if any(isinstance(item, Result) for _, item in rows):
            return rows
        columns = Counter(
            at
            for row in sheet.rows
            if row.line in coded and len(row.cells) > 1
            for at, cell in enumerate(row.cells)
            if cell[:4].upper() == "BR1-"
        )
        answers = [row for row in rest.rows if row.line > min(coded)]
        if not columns or columns.total() <= len(answers):
            return []
        column = columns.most_common(1)[0][0]
        cause = Phrase("pooling.code.no_result")
        return [(row.line, Problem(cause)) for row in answers if row.cell(column)]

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
            shown = ", ".join(map(str, lines[:5])) + ", …" * (len(lines) > 5)
            key = "pooling.problem.line" if len(lines) == 1 else "pooling.problem.lines"
            message = Phrase(key, source=source, lines=shown, cause=problem.message)
            self.problems.append(Problem(message, problem.sender))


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
    return Problem(Phrase("pooling.problem.about", what=result.nickname, cause=cause))


def _limited(found: _Found) -> list[tuple[int, Result | Problem]]:
    items = list(itertools.islice(found, MAX_RESULTS + 1))
    if len(items) > MAX_RESULTS:
        raise too_many()
    return items


def too_many() -> BadInput:
    return BadInput(Phrase("pooling.problem.too_many", most=MAX_RESULTS))


def _nothing_in(source: Source) -> BadInput:
    return BadInput(Phrase("pooling.problem.nothing", source=source))
