"""A matrix in a file: titles, perhaps a header, rows of entries with or without names, notes."""

import math
from collections.abc import Iterable, Sequence

from boardlab._base.errors import BadInput
from boardlab._base.sheets import MAX_CELLS, Row
from boardlab._base.text import Phrase
from boardlab.markov.building.cells import are_chances, extent, fault, is_note, is_word, numbers_in
from boardlab.markov.building.names import are_numbers, is_run, is_total, spelt


def matrix_in(rows: list[Row], are_counts: bool) -> tuple[list[str], list[str], list[Row]]:
    """The names of the rows, those of the columns, and the entries. Either side may lack names."""
    header, body = _header_and_body(rows, are_counts)
    if len(body) * (width := max(len(header), extent(body)[1])) > MAX_CELLS:
        raise BadInput(
            Phrase("markov.file.too_large", rows=len(body), columns=width, most=MAX_CELLS)
        )
    named = _column_of_names(header, body, are_counts)
    if named == 0 and header and header[0]:  # R leaves out the corner.
        is_state = spelt(header[:1]) <= spelt(_column(body, 0)) - spelt(header[1:])
        header = [""] * (is_state or len(header) == extent(body)[1] - 1 <= len(body)) + header
    kept = _columns_of_states(header, body, named)
    heads = [header[at] for at in kept if header]
    body = [row for row in body if not is_total(row.cell(0)) or row.cell(0) in heads] or body
    names = [] if named is None else _column(body, named)
    entries = [Row(row.line, list(map(row.cell, kept))) for row in body]
    _check_rows_are_states(names, heads, entries)
    return names, heads, entries


def _header_and_body(rows: list[Row], are_counts: bool) -> tuple[list[str], list[Row]]:
    """The header, if there is one, and all rows below it but the notes."""
    in_percent = any(99 < sum(numbers_in(row.cells[at:])) < 101 for row in rows for at in (0, 1))
    largest = 1e300 if are_counts else 100 if in_percent else 1
    if not (data := [row for row in rows if not is_note(row, largest)]):
        raise BadInput(Phrase("markov.file.no_matrix"))
    may_be_title = list(map(is_word, data[0].cells)) == [True, False] and len(data) > 1
    margin, top = extent(data[may_be_title:])[0], rows.index(data[0])
    rows, data = ([Row(line, cells[margin:]) for line, cells in some] for some in (rows, data))
    header = _naming_row(rows[: top + 3], data) or _wide_row(rows[:top], data) or _numbering(data)
    if not header:
        return [], data
    if data[0].line < header.line and len(data[0].cells) >= max(3, len(header.cells)):
        raise fault(data[0], "stray_row")
    states = spelt([cell for cell in header.cells[1:] if cell and not is_total(cell)])

    def is_kept(row: Row) -> bool:
        """A row that looks like a note is kept, to be reported, if it names states."""
        is_known = spelt(row.cells[:1]) & states or len(spelt(row.cells) & states) > 1
        return not is_note(row, largest) or (bool(is_known) and row.cells != header.cells)

    return header.cells, [row for row in rows if row.line > header.line and is_kept(row)] or data


def _naming_row(rows: list[Row], data: list[Row]) -> Row | None:
    """The last of these rows in which most cells are the names that later rows begin with."""
    for row in reversed(rows[-20:]):
        heads = [cell for cell in row.cells if cell and not is_total(cell)]
        below = [other for other in data if other.line > row.line]
        count = len(spelt(heads) & spelt(_column(below, 0)))
        if count < max(2, len(heads) / 2) or are_chances([row, *below]) or not _may_name(heads):
            continue
        # Numbers with no corner before them must all be names, above rows that are longer.
        if not numbers_in(row.cells[:1]) or count == len(heads) < extent(below)[1]:
            return row
    return None


def _wide_row(titles: list[Row], data: list[Row]) -> Row | None:
    """The last row above the numbers that has a word for each state."""
    size = min(len(data), extent(data)[1])
    return next((row for row in titles[::-1] if sum(map(is_word, row.cells)) >= size), None)


def _numbering(data: list[Row]) -> Row | None:
    """A first row such as `0, 1, 2`, if the table has a row to spare for it."""
    first, *below = data
    heads = [cell for cell in first.cells if cell and not is_total(cell)]
    if not below or is_word(first.cell(0)) or not _may_name(heads):
        return None
    if not first.cell(0):
        has_names = any(is_word(one) or one in heads for one in _column(below, 0))
        return first if has_names and not are_chances(data) else None
    are_states = is_run(heads, any_step=True) or (are_chances(below) and not are_chances(data))
    return first if are_states and len(heads) == len(below) else None


def _column_of_names(header: list[str], body: list[Row], are_counts: bool) -> int | None:
    """Words are names. Whole numbers are, where the table has a column to spare for them."""
    heads, firsts = spelt(header), [name for name in _column(body, 0) if not is_total(name)]
    for at in range(len(header) or 1):
        words = list(filter(is_word, _column(body, at)))
        if 2 * len(words) > len(body) and (at == 0 or len(heads & spelt(words)) > 1):
            return at
    if len(body) > 1 and are_chances(body):
        return None
    are_heads = len(heads & spelt(firsts)) >= min(2, len(firsts))
    has_corner = len(header) > 1 and (not header[0] or (is_word(header[0]) and are_heads))
    is_wide = extent(body)[1] - sum(map(is_total, header)) > len(firsts)
    may_be_counts = are_counts and not are_heads and not is_run(firsts)
    return 0 if has_corner or (is_wide and _may_name(firsts) and not may_be_counts) else None


def _columns_of_states(header: list[str], body: list[Row], named: int | None) -> list[int]:
    """All but the names, the remarks and the totals. A total must be the sum of its row."""
    states = spelt(header[: len(body)] if named is None else _column(body, named))
    own = [row for row in body if not is_total(row.cell(0))] or body
    kept: list[int] = []
    for at in range(max(len(header), extent(body)[1])):
        head, cells = header[at] if at < len(header) else "", _column(own, at)
        is_remark = header and not numbers_in(cells) and (named is not None or any(cells))
        if at == named or (is_remark and not spelt([head]) <= states):
            continue
        if header and (not head or is_total(head)):
            if _end_in_sums([[*map(row.cell, kept), row.cell(at)] for row in own]):
                continue
            if not head or is_total(head, surely=True):
                raise fault(next((row for row in own if row.cell(at)), own[0]), "column", at=at + 1)
        kept.append(at)
    return kept


def _check_rows_are_states(names: list[str], heads: list[str], rows: list[Row]) -> None:
    """A start may lack its column. But so may totals under an unknown name, or "Page, 1"."""
    grid, columns = [row.cells for row in rows], spelt(heads)
    is_extra = [bool(columns & spelt(names[:20])) and not spelt([one]) <= columns for one in names]
    is_row, is_column = _end_in_sums(zip(*grid, strict=True)), _end_in_sums(grid)
    are_totals = is_row and (is_column or any(is_extra[-1:]))
    if (are_totals or (is_column and len(heads) > len(rows))) and not are_chances(rows):
        raise fault(rows[-1], "totals")
    blanks = [at for at, cells in enumerate(grid) if "" in cells]
    for at, name in enumerate(names):
        is_short = is_extra[at] and not grid[at][-1] and (all(is_extra[at:]) or blanks == [at])
        if is_short or not name:
            raise fault(rows[at], "stray_row")


def _column(rows: list[Row], at: int) -> list[str]:
    return [row.cell(at) for row in rows]


def _may_name(cells: list[str]) -> bool:
    return are_numbers([cell for cell in cells if not is_word(cell)])


def _end_in_sums(lines: Iterable[Sequence[str]]) -> bool:
    sums = ((len(one), sum(numbers_in(one[:-1])), sum(numbers_in(one[-1:]))) for one in lines)
    return all(size > 2 and math.isclose(found, given, rel_tol=2e-3) for size, found, given in sums)
