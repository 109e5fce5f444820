"""A chain from a CSV file or a workbook."""

import re
import unicodedata
from typing import Any

from boardlab._base.errors import BadInput, one_of
from boardlab._base.files import FilePath
from boardlab._base.numbers import parse_number
from boardlab._base.sheets import Row, Sheet, read_sheets
from boardlab._base.text import Phrase
from boardlab.markov.building import edges, layout, matrices
from boardlab.markov.building.entries import Entries, checked
from boardlab.markov.building.layout import NOTHING, number_in
from boardlab.markov.building.names import folded, is_whole
from boardlab.markov.model import Model
from boardlab.markov.notices import warn


def read(path: FilePath, title: str | None, rescale: bool, final: Any) -> Model:
    sheet = _chosen(read_sheets(path), title, path)
    try:
        return checked(_entries(sheet, rescale, final), rescale, final)
    except BadInput as error:
        if isinstance(error.message, Phrase) and error.message.values.get("place"):
            raise
        message = Phrase("engine.file.mistake", file=sheet.source, cause=error.message)
        raise BadInput(message) from None


def _chosen(sheets: list[Sheet], title: str | None, path: FilePath) -> Sheet:
    by_title = {sheet.source.removeprefix(f"{path} [").removesuffix("]"): sheet for sheet in sheets}
    if title is not None and len(sheets) > 1:
        return by_title[one_of(title, "sheet", by_title)]
    likely = [name for name, sheet in by_title.items() if layout.has_chances(sheet.rows)]
    likely = likely or [name for name, sheet in by_title.items() if layout.has_counts(sheet.rows)]
    if len(likely) > 1:
        raise BadInput(Phrase("markov.file.several_sheets", file=path, sheets=likely))
    return by_title[likely[0]] if likely else sheets[0]


def _entries(sheet: Sheet, rescale: bool, final: Any) -> Entries:
    rows = layout.as_cells(sheet.rows)
    if moves := layout.moves_in(rows):
        ends = _states([name for move in moves for name in move.cells[:2]])
        _warn_of_lookalikes(ends)
        places, weights = _numbers(sheet, [Row(move.line, move.cells[2:]) for move in moves])
        triples = zip(ends[::2], ends[1::2], [weight for (weight,) in weights], strict=True)
        return edges.entries_of(list(triples), places)
    table = layout.table_in(layout.names_first(rows), may_be_counts=bool(rescale))
    places, cells = _numbers(sheet, table.rows)
    if table.row_names and table.column_names:
        names = _states(table.row_names + table.column_names)
        is_mixed = not all(map(is_whole, table.row_names + table.column_names))
        # R heads the columns of the states 1, 2, … with V1, V2, … or X1, X2, …
        if is_mixed and not set(table.row_names) & set(table.column_names):
            names = _states(table.row_names) + _states(table.column_names)
        return matrices.of_table(names[: len(cells)], names[len(cells) :], cells, places)
    names = table.row_names or table.column_names
    return matrices.of_rows(cells, _states(names) if names else None, final, places)


def _warn_of_lookalikes(names: list[Any]) -> None:
    first: dict[str, Any] = {}
    for name in dict.fromkeys(names):
        if (other := first.setdefault(folded(name), name)) != name:
            warn(Phrase("markov.file.lookalikes", one=repr(other), other=repr(name)))
            return


def _states(names: list[str]) -> list[Any]:
    if all(map(is_whole, names)):
        return list(map(int, names))
    if all(re.fullmatch(r"\[\d{1,9},\]", name) for name in names):  # As R prints its rows.
        return [int(name[1:-2]) for name in names]
    # A Mac may store ő as two characters, which no typed "ő" would match.
    return [unicodedata.normalize("NFC", " ".join(name.split())) for name in names]


def _numbers(sheet: Sheet, rows: list[Row]) -> tuple[list[Phrase], list[list[Any]]]:
    """Where each row stands, and its entries."""
    places = [Phrase("markov.file.place", file=sheet.source, line=str(row.line)) for row in rows]
    distinct = {cell for row in rows for cell in row.cells}
    # "1,000" is 1 among chances, and 33,333 is a percentage; among counts they may be thousands.
    may_be_thousands = any((number_in(cell) or 0) > 1 for cell in distinct)
    may_be_thousands &= not all(layout.sums_to(100, row.cells, 0.01) for row in rows)
    cells = []
    for row, place in zip(rows, places, strict=True):
        try:
            cells.append([_entry(cell, sheet, may_be_thousands) for cell in row.cells])
        except BadInput as error:
            fault = Phrase("markov.input.fault", place=place, cause=error.message, hint="")
            raise BadInput(fault) from None
    return places, cells


def _entry(cell: str, sheet: Sheet, may_be_thousands: bool) -> Any:
    if cell in NOTHING:
        return 0
    if (number := number_in(cell)) is None:
        parse_number(cell)  # Its error knows, for one, the date that Excel makes of 1/6.
        return cell
    if may_be_thousands and (meant := sheet.number(cell, whole=True)) > 100 * number > 0:
        number = meant
    return int(number) if number % 1 == 0 else number
