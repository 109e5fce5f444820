"""Find the transition matrix in a spreadsheet, among titles, names, totals and notes."""

import unicodedata
from fractions import Fraction
from functools import lru_cache
from typing import Any

from boardlab._base.errors import BadInput, _brief, one_of
from boardlab._base.files import FilePath
from boardlab._base.numbers import parse_number
from boardlab._base.sheets import Row, Sheet, read_sheets
from boardlab._base.text import Phrase
from boardlab.engine.weights import read_chance
from boardlab.markov import building
from boardlab.markov.labels import Labels
from boardlab.markov.model import TOLERANCE, Model

_NOTHING = ("", "-", "–", "—")
_TOTALS = ("sum", "row sum", "total", "row total", "σ", "∑", "összeg", "összesen", "sorösszeg")
_MOST_TITLE_ROWS = 20


@lru_cache(maxsize=4096)
def _number(cell: str) -> Fraction | float | None:
    return read_chance(cell)


def read(path: FilePath, title: str | None) -> Model:
    sheet = _chosen(read_sheets(path), title, path)
    try:
        header, rows, named = _layout(sheet.rows)
        labels, cells = _named(header, rows) if named else _unnamed(header, rows)
    except BadInput as error:
        message = Phrase("engine.file.mistake", file=sheet.source, cause=error.message)
        raise BadInput(message) from None
    places = [Phrase("markov.file.place", file=sheet.source, line=str(row.line)) for row in rows]
    entries = [
        [_entry(cell, place) for cell in row] for row, place in zip(cells, places, strict=True)
    ]
    return building.from_rows(labels, entries, places)


def _chosen(sheets: list[Sheet], title: str | None, path: FilePath) -> Sheet:
    by_title = {sheet.source.removeprefix(f"{path} [").removesuffix("]"): sheet for sheet in sheets}
    if title is not None and len(sheets) > 1:
        return by_title[one_of(title, "sheet", by_title)]
    likely = {name: sheet for name, sheet in by_title.items() if any(map(_has_chances, sheet.rows))}
    if len(likely) > 1:
        raise BadInput(Phrase("markov.file.several_sheets", file=path, sheets=list(likely)))
    return next(iter(likely.values()), sheets[0])


def _has_chances(row: Row) -> bool:
    """Whether it is part of the table: half of it is numbers, and one of them could be a chance."""
    filled = [_number(cell) for cell in row.cells if cell not in _NOTHING]
    numbers = [number for number in filled if number is not None]
    return 2 * len(numbers) + 1 >= len(filled) and any(map(_is_chance, numbers))


def _is_chance(number: Fraction | float) -> bool:
    return not (number < 0 or number > 1)


def _layout(rows: list[Row]) -> tuple[list[str], list[Row], bool]:
    """The header's cells if there is one, the matrix's rows, and whether they start with names."""
    if all(len(row.cells) == 1 for row in rows):  # As numpy.savetxt writes, with spaces.
        rows = [Row(row.line, row.cells[0].split()) for row in rows]
    found = [place for place, row in enumerate(rows) if _has_chances(row)]
    if not found:
        raise BadInput(Phrase("markov.file.no_matrix"))
    margin = min(next(at for at, cell in enumerate(rows[place].cells) if cell) for place in found)
    rows = [Row(row.line, row.cells[margin:]) for row in rows]
    body = rows[found[0] : found[-1] + 1]
    if len(body) > 1 and _key(body[-1].cell(0)) in _TOTALS:
        body.pop()
    above = rows[found[0] - 1].cells if found[0] else []
    is_bare = all(map(_sums_to_one, body))
    is_headed = _is_numbered_header(body) and all(map(_sums_to_one, body[1:]))
    if not is_bare and not is_headed:
        for place, row in enumerate(rows[:_MOST_TITLE_ROWS]):
            if named := _rows_named_by(row, rows[place + 1 :]):
                return row.cells, named, True
    width = max(len(row.cells) for row in body)
    is_titled = len(above) >= width > 1
    if not is_titled and (width < len(body) or not is_bare) and _is_numbered_header(body):
        above, body = body[0].cells, body[1:]
    firsts = [row.cell(0) for row in body]
    words = sum(cell not in _NOTHING and _number(cell) is None for cell in firsts)
    is_wide = max(len(above), width) > len(body)
    is_square = all(map(_sums_to_one, body)) and len(body) > 1
    numbered = is_wide and _are_numbers_of_states(firsts) and not is_square
    return above, body, 2 * words > len(body) or numbered


def _rows_named_by(header: Row, below: list[Row]) -> list[Row]:
    """The matrix's rows, if most of this row's cells are the names that they start with."""
    cells = [cell for cell in header.cells[1:] if cell and _key(cell) not in _TOTALS]
    heads = {_key(cell) for cell in header.cells if cell} - set(_TOTALS)
    named = [at for at, row in enumerate(below) if _key(row.cell(0)) in heads]
    matched = {_key(below[at].cell(0)) for at in named}
    if len(matched) < 2 or 2 * len(matched) <= len(cells) or len(set(cells)) < len(cells):
        return []
    end = named[-1] + 1
    while end < min(len(cells), len(below)) and _has_chances(below[end]):
        end += 1
    # Past the last named row, only one that sums to 1 over the table's width belongs to it.
    extra = [
        row
        for row in below[end:]
        if len(row.cells) > len(cells) and _sums_to_one(Row(row.line, row.cells[1:]))
    ]
    kept = [row for row in below[:end] + extra if row.cell(0) or _has_chances(row)]
    return [row for row in kept if _key(row.cell(0)) not in _TOTALS]


def _sums_to_one(row: Row) -> bool:
    numbers = [_number(cell) for cell in row.cells if cell not in _NOTHING]
    chances = [float(number) for number in numbers if number is not None and _is_chance(number)]
    return len(chances) == len(numbers) and abs(sum(chances) - 1) <= TOLERANCE


def _are_numbers_of_states(cells: list[str]) -> bool:
    return all(map(_is_whole, cells)) and len(set(cells)) == len(cells)


def _is_numbered_header(body: list[Row]) -> bool:
    """Such as `0, 1, 2`, which looks like a row of the matrix."""
    cells, size = body[0].cells, len(body) - 1
    has_corner = len(cells) == size + 1 and (not cells[0] or _number(cells[0]) is None)
    if size == 1 and not has_corner:
        return len(cells) == len(body[1].cells) == 1 and _is_whole(cells[0])
    return size > 0 and (len(cells) == size or has_corner) and _are_numbers_of_states(cells[-size:])


def _named(header: list[str], rows: list[Row]) -> tuple[Labels, list[list[str]]]:
    names = [row.cell(0) for row in rows]
    labels, keys = _labels(names), [_key(name) for name in names]
    if len(set(keys)) < len(keys):  # Here "a" and "A" are two states.
        keys, heads = names, header
    else:
        heads = [_key(cell) for cell in header]
    is_title = sum(map(bool, heads)) < max(2, len(rows)) and not set(heads[1:]) & set(keys)
    # pandas numbers the rows or the columns from 0 if only the others have names.
    counted, unmatched = [str(number) for number in range(len(rows))], not set(heads) & set(keys)
    if unmatched and keys == counted and len(heads) == len(rows) + 1:
        labels, is_title = _labels(header[1:]), True
    if is_title or (unmatched and heads[1:] == counted):
        return labels, [_padded(row.cells[1:], len(rows)) for row in rows]
    if heads[0] in keys and heads[0] not in heads[1:]:  # R leaves out the corner.
        header, heads = ["", *header], ["", *heads]
    for name, key in zip(names, keys, strict=True):
        if key not in heads[1:]:
            raise BadInput(Phrase("markov.input.no_column", state=_brief(name)))
    columns = [heads.index(key, 1) for key in keys]
    for column in sorted(set(range(1, len(heads))) - set(columns)):
        is_words = not any(_number(row.cell(column)) is not None for row in rows)
        if heads[column] and _key(heads[column]) not in _TOTALS and not is_words:
            kind = "input.state_twice" if heads[column] in keys else "file.no_row"
            raise BadInput(Phrase(f"markov.{kind}", state=_brief(header[column])))
    return labels, [[row.cell(column) for column in columns] for row in rows]


def _unnamed(header: list[str], rows: list[Row]) -> tuple[Labels, list[list[str]]]:
    size = len(rows)
    has_total = len(header) == size + 1 and _key(header[-1]) in _TOTALS
    names = header[:size] if has_total else header
    cells = [row.cells[:size] if has_total else row.cells for row in rows]
    # Zeros may be left blank, but a whole missing column more likely means a row too many.
    width = max(len(names) if len(names) == size else 0, *map(len, cells))
    cells = [_padded(row, width) for row in cells]
    if len(names) > size and all(names) and width == size > 1:
        raise BadInput(Phrase("markov.file.no_row", state=_brief(names[size])))
    return _labels(names) if len(names) == size and all(names) else Labels(range(size)), cells


def _padded(cells: list[str], size: int) -> list[str]:
    return cells + [""] * (size - len(cells))


def _labels(names: list[str]) -> Labels:
    if all(map(_is_whole, names)):
        return Labels(map(int, names))
    # A Mac may store ő as two characters, which no typed "ő" would match.
    return Labels(unicodedata.normalize("NFC", name) for name in names)


def _is_whole(cell: str) -> bool:
    return cell.removeprefix("-").isdecimal() and len(cell) < 20


def _key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def _entry(cell: str, place: Phrase) -> Any:
    if cell in _NOTHING:
        return 0
    if (number := _number(cell)) is None:
        try:
            parse_number(cell)
        except BadInput as error:  # It knows, for one, the date that Excel makes of 1/6.
            raise BadInput(
                Phrase("markov.input.fault", place=place, cause=error.message, hint="")
            ) from None
    if number is None or not _is_chance(number):
        return str(cell)
    return int(number) if number in (0, 1) else number
