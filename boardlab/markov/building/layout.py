"""Find the transition matrix in a spreadsheet, among titles, names, totals and notes."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from boardlab._base.errors import BadInput, brief_repr
from boardlab._base.sheets import Row
from boardlab._base.text import Phrase
from boardlab.engine.weights import read_chance
from boardlab.markov.building import edges
from boardlab.markov.building.names import TOTALS, as_r_spells, folded, is_whole
from boardlab.markov.notices import warn

NOTHING = ("", "-", "–", "—", ".", "NA", "NaN")
_MOST_TITLE_ROWS = 20
#: How the first row starts, once split at commas, where R prints `[,1]`, or Python a nested list.
_PRINTED_BY_R, _PRINTED_BY_PYTHON = re.compile(r"\[\d*"), re.compile(r"(array\()?\[\[")
_WORD = re.compile(r'"([^"]*)"|(\S+)')


class Table(NamedTuple):
    """Either list of names may be empty. The rows hold the entries alone."""

    row_names: list[str]
    column_names: list[str]
    rows: list[Row]


@lru_cache(maxsize=4096)
def number_in(cell: str) -> Fraction | float | None:
    return read_chance(cell)


def as_cells(rows: list[Row]) -> list[Row]:
    """Take apart what R or Python printed, or numpy.savetxt wrote with "# " before its header."""
    rows = [Row(line, [cells[0].removeprefix("# "), *cells[1:]]) for line, cells in rows]
    if any(_PRINTED_BY_R.fullmatch(row.cell(0)) for row in rows[:2]):
        rows = [Row(line, [",".join(cells)]) for line, cells in rows]
    elif rows and _PRINTED_BY_PYTHON.match(rows[0].cell(0)):
        rows = [
            Row(line, [part.replace(",", " ")])
            for line, cells in rows
            for part in re.findall(r"\[([^][]+)\]", " ".join(cells))
        ]
    if any(len(row.cells) > 1 for row in rows):
        return rows
    return [Row(line, ["".join(word) for word in _WORD.findall(cell)]) for line, (cell,) in rows]


def names_first(rows: list[Row]) -> list[Row]:
    """If the rows start with numbers, and a later column has the names that head the others."""
    body = [row for row in rows if _is_of_numbers(row)]
    if len(body) < 2 or any(number_in(row.cells[0]) is None for row in body):
        return rows
    header = rows[max(rows.index(body[0]) - 1, 0)]
    heads = {as_r_spells(cell) for cell in header.cells if cell and number_in(cell) is None}
    for at, cell in enumerate(body[0].cells):
        if number_in(cell) is None and 2 * sum(
            as_r_spells(row.cell(at)) in heads for row in body
        ) > len(body):
            return [Row(r.line, [r.cell(at), *r.cells[:at], *r.cells[at + 1 :]]) for r in rows]
    return rows


def has_chances(rows: list[Row]) -> bool:
    return any(map(_is_of_chances, rows))


def has_counts(rows: list[Row]) -> bool:
    """Whether most rows of numbers have one above 1, after the first cell, which may be a name."""
    numeric = [row for row in rows if _is_of_numbers(row) and len(row.cells) > 1]
    widest = max((len(row.cells) for row in numeric), default=0)
    body = [row for row in numeric if 2 * len(row.cells) > widest]
    large = [any((number_in(cell) or 0) > 1 for cell in row.cells[1:]) for row in body]
    plain = [sums_to(1, row.cells[1:]) or sums_to(1, row.cells) for row in body]
    return sum(large) > sum(plain) and 2 * sum(large) >= len(body) > 1


def _numbers_of(row: Row) -> list[Fraction | float]:
    """Nothing, unless half of the row is numbers."""
    filled = [number_in(cell) for cell in row.cells if cell not in NOTHING]
    numbers = [number for number in filled if number is not None]
    return numbers if 2 * len(numbers) + 1 >= len(filled) else []


def _is_of_numbers(row: Row) -> bool:
    return bool(_numbers_of(row))


def _is_of_chances(row: Row) -> bool:
    return any(0 <= number <= 1 for number in _numbers_of(row))


def sums_to(total: int, cells: list[str], within: float = 0.003) -> bool:
    numbers = [number_in(cell) for cell in cells if cell not in NOTHING]
    shares = [float(one) / total for one in numbers if one is not None and 0 <= one <= total]
    return len(shares) == len(numbers) and abs(sum(shares) - 1) <= within


def moves_in(rows: list[Row]) -> list[Row]:
    """Rows of source, target and weight, if the sheet is a list of moves."""
    for place, header in enumerate(rows[:_MOST_TITLE_ROWS]):
        if columns := edges.headed(header.cells):
            below = rows[place + 1 :]
            # R leaves out the heading of the column in which it numbers the rows.
            shift = all(len(row.cells) == len(header.cells) + 1 for row in below)
            return _moves([Row(line, cells[shift:]) for line, cells in below], *columns)
    numeric = [row for row in rows if len(row.cells) > 2 and number_in(row.cells[-1]) is not None]
    body = [row.cells for row in numeric if folded(row.cells[0]) not in TOTALS]
    return _moves(rows[rows.index(numeric[0]) :], 0, 1, 2) if edges.are_moves(body) else []


def _moves(rows: list[Row], source: int, target: int, weight: int | None) -> list[Row]:
    moves, leaving = [], ""
    for row in rows:
        leaving = row.cell(source) or leaving  # A pivot table names each source only once.
        if leaving and row.cell(target) and folded(leaving) not in TOTALS:
            cells = [leaving, row.cell(target), "1" if weight is None else row.cell(weight)]
            moves.append(Row(row.line, cells))
    states = {name for _, cells in moves if number_in(cells[2]) is not None for name in cells[:2]}
    # A note names no state. A move with a mistyped chance does, and is kept to be reported.
    return [move for move in moves if states & set(move.cells[:2])]


def table_in(rows: list[Row], may_be_counts: bool) -> Table:
    is_counts = may_be_counts or has_counts(rows)
    is_data = _is_of_numbers if is_counts else _is_of_chances
    found = [place for place, row in enumerate(rows) if is_data(row)]
    if not found:
        raise BadInput(Phrase("markov.file.no_matrix"))
    margin = min(next(at for at, cell in enumerate(rows[place].cells) if cell) for place in found)
    rows = [Row(row.line, row.cells[margin:]) for row in rows]
    body = rows[found[0] : found[-1] + 1]
    if len(body) > 1 and folded(body[-1].cell(0)) in TOTALS:
        body.pop()
    above = rows[found[0] - 1].cells if found[0] else []
    is_whole_matrix = _is_square if is_counts else _are_rows_of_chances
    is_bare = is_whole_matrix(body) and not (is_counts and above[:1] == [""])
    is_headed = _is_numbered_header(body) and is_whole_matrix(body[1:])
    is_headed &= is_whole(body[0].cells[0])
    if not is_bare and not is_headed:
        for place, row in enumerate(rows[:_MOST_TITLE_ROWS]):
            if named := _rows_named_by(row, rows[place + 1 :], is_data):
                return _named(row.cells, named)
    width = max(len(row.cells) for row in body)
    is_titled = len(above) >= width > 1
    if not is_titled and (width < len(body) or not is_bare) and _is_numbered_header(body):
        above, body = body[0].cells, body[1:]
    return (_named if _start_with_names(body, above, is_counts) else _unnamed)(above, body)


def _start_with_names(body: list[Row], header: list[str], is_counts: bool) -> bool:
    """Words are names. Whole numbers are, where the table's shape has a column to spare."""
    firsts, width = [row.cell(0) for row in body], max(len(row.cells) for row in body)
    if 2 * sum(cell not in NOTHING and number_in(cell) is None for cell in firsts) > len(body):
        return True
    if not _are_numbers_of_states(firsts):
        return False
    has_corner = len(header) == width > 1 and not is_whole(header[0])
    has_corner = has_corner and (not header[0] or all(map(is_whole, header[1:])))
    is_wide = max(len(header), width) > len(body)
    if not is_counts:
        return (is_wide or has_corner) and not (len(body) > 1 and _are_rows_of_chances(body))
    # Unless they are in a run, they may be counts, in a table that lacks a row.
    is_run = all(int(after) == int(before) + 1 for before, after in pairwise(firsts))
    return has_corner or (is_wide and not _is_square(body) and (is_run or len(header) == width - 1))


def _are_rows_of_chances(rows: list[Row]) -> bool:
    return all(sums_to(1, row.cells) for row in rows)


def _is_square(rows: list[Row]) -> bool:
    """Counts have no sum to be told by, only their shape."""
    return all(
        len(row.cells) == len(rows) and all(number_in(cell) is not None for cell in row.cells)
        for row in rows
    )


def _rows_named_by(header: Row, below: list[Row], is_data: Callable[[Row], bool]) -> list[Row]:
    """The matrix's rows, if most of this row's cells are the names that they start with."""
    cells = [cell for cell in header.cells[1:] if cell and folded(cell) not in TOTALS]
    heads = {as_r_spells(cell) for cell in header.cells if cell and folded(cell) not in TOTALS}
    named = [at for at, row in enumerate(below) if as_r_spells(row.cell(0)) in heads]
    matched = {as_r_spells(below[at].cell(0)) for at in named}
    if len(matched) < 2 or 2 * len(matched) <= len(cells) or len(set(cells)) < len(cells):
        return []
    end = named[-1] + 1
    while end < min(len(cells), len(below)) and is_data(below[end]):
        end += 1
    fitting = [
        row
        for row in below[end:]
        if folded(row.cell(0)) not in TOTALS
        and (sums_to(1, row.cells[1:]) if is_data is _is_of_chances else is_data(row))
    ]
    # Past the last named row, a short one is more likely a note, such as "Page 1".
    extra = [row for row in fitting if len(row.cells) > len(cells)]
    for row in fitting:
        if row not in extra:
            warn(Phrase("markov.file.left_out", line=str(row.line), name=brief_repr(row.cell(0))))
    kept = [row for row in below[:end] + extra if row.cell(0) or is_data(row)]
    return [row for row in kept if folded(row.cell(0)) not in TOTALS]


def _are_numbers_of_states(cells: list[str]) -> bool:
    return all(map(is_whole, cells)) and len(set(cells)) == len(cells)


def _is_numbered_header(body: list[Row]) -> bool:
    """Such as `0, 1, 2`, which looks like a row of the matrix."""
    cells, size = body[0].cells, len(body) - 1
    has_corner = len(cells) > 1 and number_in(cells[0]) is None
    if size == 1 and not has_corner:
        return len(cells) == len(body[1].cells) == 1 and is_whole(cells[0])
    if has_corner and cells[0] and not all(is_whole(row.cell(0)) for row in body[1:]):
        return False
    # With a corner, a state may lack its row or its column.
    fits = len(cells) == size + has_corner or (
        has_corner and len(cells) == max(len(row.cells) for row in body)
    )
    return size > 0 and fits and _are_numbers_of_states(cells[has_corner:])


def _named(header: list[str], rows: list[Row]) -> Table:
    names = [row.cell(0) for row in rows]
    keys, heads = set(map(as_r_spells, names)), [as_r_spells(cell) for cell in header]
    width = max(len(row.cells) for row in rows)
    is_from_r = "x1" in (*heads[:1], as_r_spells(names[0])) or keys & set(heads)
    is_short = len(header) == width - 1 <= len(rows) and is_from_r
    if header and all(header) and (is_short or (heads[0] in keys and heads[0] not in heads[1:])):
        header, heads = ["", *header], ["", *heads]  # R leaves out the corner.
    if sum(map(bool, header)) < max(2, len(rows)) and not set(heads[1:]) & keys:  # It is a title.
        return Table(names, [], [Row(row.line, _padded(row.cells[1:], len(rows))) for row in rows])
    columns = [
        column
        for column, head in enumerate(header[1:], 1)
        if head and folded(head) not in TOTALS
        if heads[column] in keys or any(number_in(row.cell(column)) is not None for row in rows)
    ]
    if not columns:
        raise BadInput(Phrase("markov.input.no_column", state=brief_repr(names[0])))
    entries = [Row(row.line, [row.cell(column) for column in columns]) for row in rows]
    return Table(names, [header[column] for column in columns], entries)


def _unnamed(header: list[str], rows: list[Row]) -> Table:
    has_total = len(header) > 1 and folded(header[-1]) in TOTALS
    names = header[:-1] if has_total else header
    rows = [Row(line, cells[: len(names)] if has_total else cells) for line, cells in rows]
    width = max(len(row.cells) for row in rows)
    is_named = all(names) and len(names) >= max(len(rows), width) and (width > 1 or len(names) == 1)
    # Zeros may be left blank, but a whole missing column more likely means a row too many.
    width = len(names) if is_named else width
    padded = [Row(line, _padded(cells, width)) for line, cells in rows]
    return Table([], names if is_named else [], padded)


def _padded(cells: list[str], size: int) -> list[str]:
    return cells + [""] * (size - len(cells))
