"""Reading CSV files and workbooks as people save them, and writing ones whose text stays text."""

import codecs
import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, TypeAlias

from boardlab._base import workbooks
from boardlab._base.errors import BadInput
from boardlab._base.files import FilePath, decoded, read_bytes
from boardlab._base.numbers import decimal_mark, parse_number
from boardlab._base.text import Phrase

Cell: TypeAlias = str | int | float | None

MAX_BYTES = 10_000_000
#: An xlsx or zip file may unpack to this many times the limit on a file's size.
UNPACKED_FACTOR = 5
MAX_CELLS = workbooks.MAX_CELLS
MAX_ROWS = 100_000
MAX_SHEETS = 100

#: By rank: a file with decimal commas splits evenly at its commas too.
_DELIMITERS = "\t;,|"
_SEP_LINE = re.compile(r'"?sep=(.)"?[;,\t]*\n', re.IGNORECASE)
_FORMULA_LIKE = re.compile(r"'*[=+\-@\t\r]")
_COLUMN_LETTERS = 36
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_OF_A_WORKBOOK = {"xl/workbook.xml", "mimetype"}
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


class _Stored(str):
    """A number that a workbook holds as a number. Its dot is a decimal point in any language."""


class Row(NamedTuple):
    #: The line of a text file, or the row of a worksheet, counted from 1.
    line: int
    #: Stripped text, with no empty cells at the end.
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    """A table's rows, without the blank ones. `source` names it in messages."""

    source: str
    rows: list[Row]
    #: On a worksheet's tab.
    title: str = ""
    #: The lines that a workbook hides.
    hidden: frozenset[int] = frozenset()
    #: The encoding of a text file that is not Unicode.
    code_page: str = ""

    @cached_property
    def decimal(self) -> str | None:
        """The decimal mark, if the typed numbers that show one agree."""
        typed = {cell for row in self.rows for cell in row.cells if not isinstance(cell, _Stored)}
        marks = {decimal_mark(cell) for cell in typed} - {None}
        return marks.pop() if len(marks) == 1 else None

    def number(self, cell: str, *, whole: bool = False, large: bool = False) -> Fraction:
        """One of its cells. Unless `1,500` must be `large`, the other numbers settle what it is."""
        if isinstance(cell, _Stored):
            return parse_number(cell, ".")
        if large:
            return parse_number(cell, "")
        try:
            return parse_number(cell)
        except BadInput:
            return parse_number(cell, self.decimal, whole=whole)


def read_sheets(path: FilePath, max_bytes: int = MAX_BYTES, encoding: str = "") -> list[Sheet]:
    """Returns the tables of a CSV file, a workbook or a zip of CSV files: at least one.

    `encoding` is the code page of text that is not Unicode.
    """
    return parse_sheets(read_bytes(path, max_bytes), str(path), max_bytes, encoding)


def parse_sheets(
    content: bytes, file: str, max_bytes: int = MAX_BYTES, encoding: str = ""
) -> list[Sheet]:
    if plain := plain_text(content, file, max_bytes, encoding):
        sheets = [text_sheet(plain[0], file, plain[1])]
    else:
        sheets = _unpacked(content, file, max_bytes, encoding)
    if filled := [sheet for sheet in sheets if sheet.rows]:
        return filled
    raise BadInput(Phrase("sheets.file.empty", file=file))


def passed_over(content: bytes) -> list[str]:
    """Returns the files in a zip that `parse_sheets` does not read, as they are no CSV."""
    if content.startswith(_OLD_OFFICE) or not zipfile.is_zipfile(io.BytesIO(content)):
        return []
    names = _files_in(zipfile.ZipFile(io.BytesIO(content)))
    return [] if _OF_A_WORKBOOK & set(names) else [n for n in names if n[-4:].lower() != ".csv"]


def plain_text(
    content: bytes, file: str, max_bytes: int = MAX_BYTES, encoding: str = ""
) -> tuple[str, str] | None:
    """Returns a text file's text and its code page, if any; or None for a workbook or a zip."""
    if len(content) > max_bytes:
        raise BadInput(Phrase("engine.file.too_large", file=file, most=max_bytes // 1000))
    if content.startswith((b"PK\x03\x04", b"PK\x05\x06", _OLD_OFFICE)):
        return None
    text, taken = decoded(content, encoding)
    text = text.rstrip("\0\x1a")
    if "\0" in text or content.startswith(b"%PDF"):
        raise BadInput(Phrase("sheets.file.other_kind", file=file))
    # Files that were joined end to end keep their byte order marks.
    return text.replace("\ufeff", ""), "" if taken.startswith("utf") else taken


def text_sheet(text: str, source: str, code_page: str = "") -> Sheet:
    """Returns the table in CSV text, or in cells copied out of a spreadsheet."""
    declared = _SEP_LINE.match(text)
    if declared and declared[1] in _DELIMITERS:
        text, delimiter = "\n" + text[declared.end() :], declared[1]
    else:
        delimiter = _delimiter(text)
    if text.count(delimiter) > MAX_CELLS:
        raise _too_many(source)
    return replace(_sheet(source, _csv_rows(text, delimiter, source)), code_page=code_page)


def csv_bytes(rows: Iterable[Sequence[Cell]], lang: str = "en") -> bytes:
    """CSV that Excel in that language opens by a double click, with no text run as a formula."""
    delimiter, decimal = (";", ",") if lang == "hu" else (",", ".")

    def written(cell: Cell) -> Cell:
        if isinstance(cell, str):
            return f"'{cell}" if _FORMULA_LIKE.match(cell) else cell
        if isinstance(cell, float):
            text = repr(cell).removesuffix(".0").replace(".", decimal)
            # A fourth decimal keeps 2.563 from being taken for thousands.
            return text + "0" if re.fullmatch(r"-?[1-9][0-9]*[.,][0-9]{3}", text) else text
        return cell

    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(map(written, row) for row in rows)
    return codecs.BOM_UTF8 + out.getvalue().encode()


def xlsx_bytes(sheets: Mapping[str, Iterable[Sequence[Cell]]]) -> bytes:
    """A workbook with a sheet for each title. Text stays text, whatever it begins with."""
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font

    book = Workbook()
    book.remove(book.active)
    bold, wrapped = Font(bold=True), Alignment(wrap_text=True, vertical="top")
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        widths: dict[str, int] = {}
        for line, row in enumerate(rows, 1):
            is_header = len(row) > 1 and not widths
            if is_header:
                sheet.freeze_panes = f"B{line + 1}"
            for column, value in enumerate(row, 1):
                cell = sheet.cell(line, column)
                cell.value = _NOT_XML.sub("", value) if isinstance(value, str) else value
                if isinstance(value, str):
                    cell.data_type = "s"
                    cell.quotePrefix = bool(_FORMULA_LIKE.match(value))
                if line == 1 or is_header:
                    cell.font = bold
                if len(row) > 1 and len(str(value)) > _COLUMN_LETTERS:
                    cell.alignment = wrapped
                if len(row) > 1:
                    letter = cell.column_letter
                    widths[letter] = max(
                        widths.get(letter, 4), min(len(str(value or "")), _COLUMN_LETTERS)
                    )
        for letter, width in widths.items():
            sheet.column_dimensions[letter].width = width + 3
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _sheet(source: str, rows: Iterable[tuple[int, list[str]]]) -> Sheet:
    kept: list[Row] = []
    seen = 0
    for line, cells in rows:
        seen += len(cells)
        while cells and not cells[-1]:
            cells.pop()
        if seen > MAX_CELLS + MAX_ROWS or (cells and line > MAX_ROWS):
            raise _too_many(source)
        if cells:
            kept.append(Row(line, cells))
    return Sheet(source, kept)


def _too_many(file: str) -> BadInput:
    return BadInput(
        Phrase("sheets.file.too_many", file=file, rows=MAX_ROWS, cells=MAX_CELLS, sheets=MAX_SHEETS)
    )


def _delimiter(text: str) -> str:
    """Returns the first that stands in a quarter of the lines, and in two; else the commonest."""
    lines = re.sub('"[^"]*"', "x", text[:200_000]).split("\n")[:200]
    enough = max(2, sum(map(bool, lines)) // 4)
    return max(_DELIMITERS, key=lambda mark: min(enough, sum(mark in one.strip() for one in lines)))


def _csv_rows(text: str, delimiter: str, source: str) -> Iterator[tuple[int, list[str]]]:
    ran_out = False

    def lines() -> Iterator[str]:
        nonlocal ran_out
        yield from io.StringIO(text)
        ran_out = True

    reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if ran_out:
                raise csv.Error
            yield line, [_unguarded(cell.strip()) for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise BadInput(Phrase("sheets.file.open_quote", file=source, line=line)) from error


def _unguarded(cell: str) -> str:
    """Text without the marks that kept a spreadsheet from computing with it."""
    if cell.startswith("'") and _FORMULA_LIKE.match(cell):
        return cell[1:]
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def _unpacked(content: bytes, file: str, max_bytes: int, encoding: str) -> list[Sheet]:
    try:
        if content.startswith(_OLD_OFFICE):
            return _workbook(workbooks.other_sheets(content, None), file)
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            most = UNPACKED_FACTOR * max_bytes
            if sum(part.file_size for part in archive.infolist()) > most:
                raise BadInput(Phrase("sheets.file.unpacked", file=file, most=most // 1000))
            names = _files_in(archive)
            if "xl/workbook.xml" in names:
                return _workbook(workbooks.xlsx_sheets(content), file)
            if "mimetype" in names:
                return _workbook(workbooks.other_sheets(content, archive), file)
            tables = {f"{file} [{n}]": n for n in names if n.lower().endswith(".csv")}
            if len(tables) > MAX_SHEETS:
                raise _too_many(file)
            texts = {
                source: plain_text(archive.read(name), source, most, encoding)
                for source, name in tables.items()
            }
            if not texts or not all(texts.values()):
                raise BadInput(Phrase("sheets.file.other_kind", file=file))
            return [text_sheet(one[0], source, one[1]) for source, one in texts.items() if one]
    except (BadInput, KeyboardInterrupt):
        raise
    except workbooks.TooLargeError:
        raise _too_many(file) from None
    # A damaged file raises errors of every kind, and calamine's panics are no `Exception`.
    except BaseException as error:
        cause = "password" if type(error).__name__ == "PasswordError" else "damaged"
        raise BadInput(Phrase(f"sheets.file.{cause}", file=file)) from error


def _files_in(archive: zipfile.ZipFile) -> list[str]:
    return [
        name for name in archive.namelist() if not re.search(r"^__MACOSX|(/|\.DS_Store)$", name)
    ]


def _workbook(worksheets: Iterable[workbooks.Worksheet], file: str) -> list[Sheet]:
    sheets, cells = [], 0
    for title, rows, hidden in worksheets:
        sheet = _sheet(f"{file} [{title}]", enumerate(([*map(_cell_text, row)] for row in rows), 1))
        sheets.append(replace(sheet, title=title, hidden=frozenset(hidden)))
        cells += sum(len(row.cells) for row in sheet.rows)
        if cells > MAX_CELLS or len(sheets) > MAX_SHEETS:
            raise _too_many(file)
    return sheets if sheets[1:] else [replace(sheet, source=file) for sheet in sheets]


def _cell_text(value: object) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e300:
        # Excel shows 15 digits: the rest is the noise of its sums, as in 0.30000000000000004.
        return _Stored(f"{value:.15g}")
    return str(value).strip()
