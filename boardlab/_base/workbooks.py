"""The worksheets of a workbook, with each cell as its user sees it."""

import io
import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any, NamedTuple
from xml.parsers import expat
from zipfile import ZipFile

MAX_CELLS = 2_000_000


class TooLargeError(Exception):
    """A workbook has more than `MAX_CELLS` cells."""


class Worksheet(NamedTuple):
    title: str
    rows: Iterable[Iterable[object]]
    #: The rows that are hidden, by a filter or by hand, counted from 1.
    hidden: set[int]


def xlsx_sheets(content: bytes) -> Iterator[Worksheet]:
    """Yields the visible sheets. 25%, #DIV/0! and a formula that was never computed are text."""
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):
        values, formulas = (
            load_workbook(io.BytesIO(content), read_only=True, data_only=computed)
            for computed in (True, False)
        )
    for sheet, typed in zip(values.worksheets, formulas.worksheets, strict=True):
        if sheet.sheet_state != "visible":
            continue
        # A sheet that is read as a stream does not tell of its hidden rows.
        hidden, uncomputed = _survey_xlsx(sheet._get_source())
        sheet.reset_dimensions()
        typed.reset_dimensions()
        rows: Iterable[Iterable[object]] = (map(_shown, row) for row in sheet.rows)
        if uncomputed:
            rows = (map(_shown, *pair) for pair in zip(sheet.rows, typed.rows, strict=True))
        yield Worksheet(sheet.title, rows, hidden)


def other_sheets(content: bytes, archive: ZipFile | None) -> Iterator[Worksheet]:
    """Yields the visible sheets of an xls file, or of an ods file, which is a zip `archive`."""
    from python_calamine import SheetVisibleEnum, load_workbook

    hidden = _survey_ods(archive.open("content.xml")) if archive else {}
    book = load_workbook(io.BytesIO(content))
    for one in book.sheets_metadata:
        if one.visible == SheetVisibleEnum.Visible:
            rows = book.get_sheet_by_name(one.name).to_python(skip_empty_area=False)
            yield Worksheet(one.name, rows, hidden.get(one.name, set()))


def _shown(cell: Any, typed: Any = None) -> object:
    if cell.value is None:
        return typed.value if typed and cell.data_type == "n" and typed.data_type == "f" else ""
    if cell.data_type == "n" and cell.number_format.endswith("%"):
        return f"{100 * cell.value:.15g}%"
    return cell.value


def _survey_xlsx(xml: IO[bytes]) -> tuple[set[int], bool]:
    """Returns a sheet's hidden rows, and whether it has formulas."""
    hidden, tags = set(), {"row": 0, "c": 0, "f": 0}

    def see(tag: str, given: dict[str, str]) -> None:
        tags[tag] = tags.get(tag, 0) + 1
        if tag == "row" and given.get("hidden") in ("1", "true"):
            hidden.add(int(given.get("r", tags["row"])))
        if tags["c"] > MAX_CELLS:
            raise TooLargeError

    _each_tag(xml, see)
    return hidden, tags["f"] > 0


def _survey_ods(xml: IO[bytes]) -> dict[str, set[int]]:
    """Returns each sheet's hidden rows. Repeats are counted before calamine sets memory aside."""
    hidden: dict[str, set[int]] = {}
    title, row, column, width = "", 0, 0, 0

    def see(tag: str, given: dict[str, str]) -> None:
        nonlocal title, row, column, width
        if tag == "table":
            title, row, width = given.get("table:name", ""), 0, 0
        elif tag == "table-row":
            repeats = int(given.get("table:number-rows-repeated", 1))
            if given.get("table:visibility", "visible") != "visible" and repeats < 1000:
                hidden.setdefault(title, set()).update(range(row + 1, row + repeats + 1))
            row, column = row + repeats, 0
        elif tag.endswith("table-cell"):
            column += int(given.get("table:number-columns-repeated", 1))
            if "office:value-type" in given and row * (width := max(width, column)) > MAX_CELLS:
                raise TooLargeError

    _each_tag(xml, see)
    return hidden


def _each_tag(xml: IO[bytes], see: Callable[[str, dict[str, str]], None]) -> None:
    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda tag, given: see(tag.rpartition(":")[2], given)
    parser.ParseFile(xml)
