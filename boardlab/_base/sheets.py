"""Reading CSV and xlsx files as people save them, and writing ones whose text stays text."""

import codecs
import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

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

    @cached_property
    def decimal(self) -> str | None:
        """The decimal mark, if the typed numbers that show one agree."""
        typed = {cell for row in self.rows for cell in row.cells if not isinstance(cell, _Stored)}
        marks = {decimal_mark(cell) for cell in typed} - {None}
        return marks.pop() if len(marks) == 1 else None

    def number(self, cell: str, *, whole: bool = False) -> Fraction:
        """One of this sheet's cells. Its other numbers settle whether `1,500` is large or small."""
        if isinstance(cell, _Stored):
            return parse_number(cell, ".")
        try:
            return parse_number(cell)
        except BadInput:
            return parse_number(cell, self.decimal, whole=whole)


def read_sheets(path: FilePath, max_bytes: int = MAX_BYTES) -> list[Sheet]:
    """The tables of a CSV file, a workbook or a zip of CSV files, told by content. At least one."""
    return parse_sheets(read_bytes(path, max_bytes), str(path), max_bytes)


def parse_sheets(content: bytes, file: str, max_bytes: int = MAX_BYTES) -> list[Sheet]:
    text = plain_text(content, file, max_bytes)
    sheets = [text_sheet(text, file)] if text is not None else _unzip(content, file, max_bytes)
    if filled := [sheet for sheet in sheets if sheet.rows]:
        return filled
    raise BadInput(Phrase("sheets.file.empty", file=file))


def plain_text(content: bytes, file: str, max_bytes: int = MAX_BYTES) -> str | None:
    """A text file's text, or None for a workbook or another zip file."""
    if len(content) > max_bytes:
        raise BadInput(Phrase("engine.file.too_large", file=file, most=max_bytes // 1000))
    if content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return None
    if content.startswith(_OLD_OFFICE):
        raise BadInput(Phrase("sheets.file.old_excel", file=file))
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
                cell = sheet.cell(line, column, value)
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


def _sheet(source: str, rows: Iterable[tuple[int, list[str]]]) -> Sheet:
    kept: list[Row] = []
    for line, cells in rows:
        if line > MAX_ROWS:
            raise _too_many(source)
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            kept.append(Row(line, cells))
    return Sheet(source, kept)


def _too_many(file: str) -> BadInput:
    return BadInput(
        Phrase("sheets.file.too_many", file=file, rows=MAX_ROWS, cells=MAX_CELLS, sheets=MAX_SHEETS)
    )


def _delimiter(text: str) -> str:
    """The one that cuts most lines into equally many cells. Title lines are outvoted."""
    lines = [line for line in re.sub('"[^"]*"', "x", text[:200_000]).split("\n") if line.strip()]
    votes = {}
    for delimiter in _DELIMITERS:
        widths = Counter(line.strip(" \t").count(delimiter) for line in lines)
        del widths[0]
        # Rows that were typed by hand may all stop short at another cell.
        votes[delimiter] = max(widths.values(), default=0), widths.total()
    even, anywhere = (max(vote[kind] for vote in votes.values()) for kind in (0, 1))
    return next(
        (
            delimiter
            for delimiter, vote in votes.items()
            if 2 * vote[0] > even or vote[1] == anywhere > 0
        ),
        ";",
    )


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


def _unzip(content: bytes, file: str, max_bytes: int) -> list[Sheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            parts = archive.infolist()
            most = UNPACKED_FACTOR * max_bytes
            if sum(part.file_size for part in parts) > most:
                raise BadInput(Phrase("sheets.file.unpacked", file=file, most=most // 1000))
            names = [part.filename for part in parts if not part.filename.startswith("__MACOSX")]
            if "xl/workbook.xml" in names:
                formulas = any(re.search(rb"<(\w+:)?f[ >]", archive.read(name)) for name in names)
                return _workbook(content, file, formulas)
            tables = [name for name in names if name.lower().endswith(".csv")]
            if not tables:
                raise BadInput(Phrase("sheets.file.other_kind", file=file))
            if len(tables) > MAX_SHEETS:
                raise _too_many(file)
            return [text_sheet(decode_text(archive.read(n)), f"{file} [{n}]") for n in tables]
    except BadInput:
        raise
    # zipfile, the XML parser and openpyxl raise errors of every kind on a damaged file.
    except Exception as error:
        raise BadInput(Phrase("sheets.file.damaged", file=file)) from error


def _workbook(content: bytes, file: str, formulas: bool) -> list[Sheet]:
    from openpyxl import load_workbook

    cells_left = MAX_CELLS

    def values(worksheet: Any) -> Iterator[tuple[Any, ...]]:
        # The size that a file declares is often wrong.
        worksheet.reset_dimensions()
        yield from worksheet.iter_rows()

    def rows(computed: Any, typed: Any) -> Iterator[tuple[int, list[str]]]:
        nonlocal cells_left
        sources = values(typed)
        for line, row in enumerate(values(computed), 1):
            cells_left -= len(row) or 1
            if cells_left < 0:
                raise _too_many(file)
            # A formula that no program has computed yet must not pass for an empty cell.
            pairs = zip(row, next(sources) if formulas else row, strict=True)
            yield line, [_cell_text(cell if _computed(cell) else source) for cell, source in pairs]

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        as_typed = load_workbook(io.BytesIO(content), read_only=True) if formulas else book
        shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        if len(shown) > MAX_SHEETS:
            raise _too_many(file)
        return [
            _sheet(
                f"{file} [{sheet.title}]" if len(shown) > 1 else file,
                rows(sheet, as_typed[sheet.title]),
            )
            for sheet in shown
        ]


def _computed(cell: Any) -> bool:
    # The type is all that is left of a formula which gave an empty text.
    return cell.value is not None or cell.data_type == "str"


def _cell_text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e300:
        # Excel shows 15 digits: the rest is the noise of its sums, as in 0.30000000000000004.
        percent = cell.number_format.endswith("%")
        return _Stored(f"{100 * value:.15g}%" if percent else f"{value:.15g}")
    return "" if value is None else str(value).strip()
