"""Reading CSV files and workbooks as people save them, and writing ones whose text stays text."""

import codecs
import csv
import io
import re
import statistics
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, TypeAlias

from boardlab._base import workbooks
from boardlab._base.errors import BadInput
from boardlab._base.files import FilePath, decode_text, read_bytes
from boardlab._base.numbers import decimal_mark, parse_number
from boardlab._base.text import Phrase

Cell: TypeAlias = str | int | float | None

MAX_BYTES = 10_000_000
#: An xlsx or zip file may unpack to this many times the limit on a file's size.
UNPACKED_FACTOR = 5
MAX_CELLS = 2_000_000
MAX_ROWS = 100_000
MAX_SHEETS = 100

#: By rank: a file with decimal commas splits evenly at its commas too.
_DELIMITERS = "\t;,|"
_SEP_LINE = re.compile(r'"?sep=(.)"?[;,\t]*\n', re.IGNORECASE)
_FORMULA_LIKE = re.compile(r"'*[=+\-@\t\r]")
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


def read_sheets(path: FilePath, max_bytes: int = MAX_BYTES) -> list[Sheet]:
    """The tables of a CSV file, a workbook or a zip of CSV files, told by content. At least one."""
    return parse_sheets(read_bytes(path, max_bytes), str(path), max_bytes)


def parse_sheets(content: bytes, file: str, max_bytes: int = MAX_BYTES) -> list[Sheet]:
    text = plain_text(content, file, max_bytes)
    sheets = [text_sheet(text, file)] if text is not None else _unpacked(content, file, max_bytes)
    if filled := [sheet for sheet in sheets if sheet.rows]:
        return filled
    raise BadInput(Phrase("sheets.file.empty", file=file))


def passed_over(content: bytes) -> list[str]:
    """Of a file that `parse_sheets` has read: if it is a zip, the files in it that are no CSV."""
    if content.startswith(_OLD_OFFICE) or not zipfile.is_zipfile(io.BytesIO(content)):
        return []
    names = _files_in(zipfile.ZipFile(io.BytesIO(content)))
    return [] if _OF_A_WORKBOOK & set(names) else [n for n in names if n[-4:].lower() != ".csv"]


def plain_text(content: bytes, file: str, max_bytes: int = MAX_BYTES) -> str | None:
    """A text file's text, or None for a workbook or another zip file."""
    if len(content) > max_bytes:
        raise BadInput(Phrase("engine.file.too_large", file=file, most=max_bytes // 1000))
    if content.startswith((b"PK\x03\x04", b"PK\x05\x06", _OLD_OFFICE)):
        return None
    text = decode_text(content).rstrip("\0\x1a")
    if "\0" in text or content.startswith(b"%PDF"):
        raise BadInput(Phrase("sheets.file.other_kind", file=file))
    # Files that were joined end to end keep their byte order marks.
    return text.replace("\ufeff", "")


def text_sheet(text: str, source: str) -> Sheet:
    """A table from CSV text, or from cells copied out of a spreadsheet."""
    declared = _SEP_LINE.match(text)
    if declared and declared[1] in _DELIMITERS:
        text, delimiter = "\n" + text[declared.end() :], declared[1]
    else:
        delimiter = _delimiter(text)
    if text.count(delimiter) > MAX_CELLS:
        raise _too_many(source)
    return _sheet(source, _csv_rows(text, delimiter, source))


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
    from openpyxl.styles import Font

    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        widths: dict[str, int] = {}
        for line, row in enumerate(rows, 1):
            for column, value in enumerate(row, 1):
                cell = sheet.cell(line, column)
                cell.value = _NOT_XML.sub("", value) if isinstance(value, str) else value
                if isinstance(value, str):
                    cell.data_type = "s"
                    cell.quotePrefix = bool(_FORMULA_LIKE.match(value))
                if line == 1:
                    cell.font = Font(bold=True)
                if len(row) > 1:
                    letter = cell.column_letter
                    widths[letter] = max(widths.get(letter, 4), min(len(str(value or "")), 30))
        for letter, width in widths.items():
            sheet.column_dimensions[letter].width = width + 3
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _sheet(source: str, rows: Iterable[tuple[int, list[str]]], title: str = "") -> Sheet:
    kept: list[Row] = []
    for line, cells in rows:
        if line > MAX_ROWS:
            raise _too_many(source)
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            kept.append(Row(line, cells))
    return Sheet(source, kept, title)


def _too_many(file: str) -> BadInput:
    return BadInput(
        Phrase("sheets.file.too_many", file=file, rows=MAX_ROWS, cells=MAX_CELLS, sheets=MAX_SHEETS)
    )


def _delimiter(text: str) -> str:
    """Line by line: over a whole text, the sniffer fails on a title or a row that stops short."""
    sniffer, found = csv.Sniffer(), []
    sniffer.preferred = list(_DELIMITERS)
    for line in re.sub('"[^"]*"', "x", text[:200_000]).split("\n")[:200]:
        with suppress(csv.Error):
            found.append(sniffer.sniff(line.strip()[:200], _DELIMITERS).delimiter)
    return min(statistics.multimode(found), key=_DELIMITERS.index, default=";")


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


def _unpacked(content: bytes, file: str, max_bytes: int) -> list[Sheet]:
    from python_calamine import PasswordError

    try:
        if content.startswith(_OLD_OFFICE):
            return _workbook(content, file)
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            most = UNPACKED_FACTOR * max_bytes
            if sum(part.file_size for part in archive.infolist()) > most:
                raise BadInput(Phrase("sheets.file.unpacked", file=file, most=most // 1000))
            names = _files_in(archive)
            if _OF_A_WORKBOOK & set(names):
                if workbooks.spanned_cells(archive) > MAX_CELLS:
                    raise _too_many(file)
                return _workbook(workbooks.as_shown(archive), file)
            tables = [name for name in names if name.lower().endswith(".csv")]
            if not tables:
                raise BadInput(Phrase("sheets.file.other_kind", file=file))
            if len(tables) > MAX_SHEETS:
                raise _too_many(file)
            return [text_sheet(decode_text(archive.read(n)), f"{file} [{n}]") for n in tables]
    except (BadInput, KeyboardInterrupt):
        raise
    # A damaged file raises errors of every kind, and calamine's panics are no `Exception`.
    except BaseException as error:
        cause = "password" if isinstance(error, PasswordError) else "damaged"
        raise BadInput(Phrase(f"sheets.file.{cause}", file=file)) from error


def _files_in(archive: zipfile.ZipFile) -> list[str]:
    return [
        name for name in archive.namelist() if not re.search(r"^__MACOSX|(/|\.DS_Store)$", name)
    ]


def _workbook(content: bytes, file: str) -> list[Sheet]:
    from python_calamine import SheetVisibleEnum, load_workbook

    book = load_workbook(io.BytesIO(content))
    titles = [one.name for one in book.sheets_metadata if one.visible == SheetVisibleEnum.Visible]
    sheets, cells_left = [], MAX_CELLS
    for title in titles:
        worksheet = book.get_sheet_by_name(title)
        last_row, last_column = worksheet.end or (0, 0)
        cells_left -= (last_row + 1) * (last_column + 1)
        if cells_left < 0 or len(titles) > MAX_SHEETS:
            raise _too_many(file)
        rows = (list(map(_cell_text, row)) for row in worksheet.to_python(skip_empty_area=False))
        source = f"{file} [{title}]" if titles[1:] else file
        sheets.append(_sheet(source, enumerate(rows, 1), title))
    return sheets


def _cell_text(value: object) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e300:
        # Excel shows 15 digits: the rest is the noise of its sums, as in 0.30000000000000004.
        return _Stored(f"{value:.15g}")
    return str(value).strip()
