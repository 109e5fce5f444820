"""A list of moves in a file: titles, perhaps a header, a line for each move, totals and notes."""

import json
from collections.abc import Sequence

from boardlab._base.errors import BadInput, brief_repr
from boardlab._base.sheets import Row
from boardlab._base.text import Phrase
from boardlab.markov.building import edges
from boardlab.markov.building.cells import extent, fault, is_word, numbers_in
from boardlab.markov.building.names import are_numbers, folded, is_run, is_total, is_whole

#: Where the moves begin, their headings, and the columns of source, target and perhaps weight.
Heading = tuple[int, list[str], list[int]]


def moves_in(
    rows: list[Row], columns: Sequence[str] | None, are_counts: bool
) -> tuple[list[Row], bool] | None:
    """Rows of source, target and weight, and whether the weights are counts. None for a matrix."""
    if not (heading := _headed(rows, columns) or _unheaded(rows)):
        return None
    top, heads, places = heading
    body = [row for row in rows[top:] if not top or row.cells != rows[top - 1].cells]
    body = [row for row in body if row.cell(places[1]) or not _is_subtotal(row.cell(places[0]))]
    if len(places) == 2 and not columns:
        lines = [list(map(row.cell, range(len(heads)))) for row in body if row.cell(places[1])]
        weight, is_sure = edges.weight_in(heads, lines, places, are_counts)
        if not is_sure:
            advice = json.dumps([heads[at] for at in places + weight], ensure_ascii=False)
            raise fault(rows[top - 1], "which_weight", columns=advice[1:-1])
        places += weight
    listed = [(row, [*map(row.cell, places), "1"][:3]) for row in rows[:top] + body]
    states = {end for _, (*ends, n) in listed[top:] if ends[1] and numbers_in([n]) for end in ends}
    moves, leaving = [], ""
    for at, (row, (source, target, share)) in enumerate(listed):
        is_weighed = len(places) > 2 and bool(numbers_in([share] if at < top else row.cells[2:]))
        is_known = bool(states & {source, target} - {""})
        if not ((is_weighed and is_known) if at < top else (is_weighed or is_known)):
            continue  # It is a title or a note.
        leaving, beyond = source or leaving, row.cells[len(heads) :]  # A pivot table omits sources.
        if numbers_in(beyond) or (beyond and len(places) == 2):
            raise fault(row, "column", at=len(row.cells))
        if (
            is_total(source, surely=True)
            or is_total(target, surely=True)
            or source == target == "All"
        ):
            raise fault(row, "totals")
        if at < top or not leaving or not target:
            raise fault(row, "no_move")
        moves.append(Row(row.line, [leaving, target, share]))
    head = heads[places[2]] if places[2:] else "count"
    may_count = (
        not edges.is_headed(head, edges.CHANCE) if columns else edges.is_headed(head, edges.COUNT)
    )
    return moves, may_count and not any(n % 1 for n in numbers_in([m.cells[2] for m in moves]))


def _is_subtotal(source: str) -> bool:
    return is_total(source.rpartition(" ")[2])


def _headed(rows: list[Row], columns: Sequence[str] | None) -> Heading | None:
    for top, (_, heads) in enumerate(rows[:20], 1):
        body = [row for row in rows[top : top + 50] if row.cells[1:] and row.cells != heads]
        if all(row.cells[len(heads) :] for row in body) and are_numbers([r.cell(0) for r in body]):
            heads = ["", *heads]  # R does not head the column of its row numbers.
        keys = list(map(folded, heads))
        if columns and all(keys.count(folded(name)) == 1 for name in columns):
            return top, heads, [keys.index(folded(name)) for name in columns]
        if not columns and (ends := edges.ends_in(heads)):
            # In a matrix too, a state may be called "target".
            is_state = any(row.cell(0) == heads[ends[1]] for row in body)
            if not is_state or any(is_word(row.cell(ends[1])) for row in body):
                return top, heads, ends
    if columns:
        raise BadInput(Phrase("markov.file.no_columns", columns=list(map(brief_repr, columns))))
    return None


def _unheaded(rows: list[Row]) -> Heading | None:
    """Three columns, perhaps after the rows' numbers, that cannot be a matrix."""
    if not (body := [r for r in rows if numbers_in(r.cells[2:]) and not is_total(r.cells[0])]):
        return None
    (first, end), top = extent(body), rows.index(body[0])
    first += end - first > 3 and is_run([row.cell(first) for row in body])
    moves = [list(map(row.cell, range(first, first + 3))) for row in body]
    is_repeating = len({move[0] for move in moves}) < len(moves)
    if end - first > 3 and is_repeating and all(is_word(move[1]) for move in moves):
        raise fault(body[0], "wide_list")
    heads = [""] * first + (rows[top - 1].cells[-3:] if top else [])
    is_headed = len(heads) == end and all(map(is_word, heads[first:]))
    is_weight = is_headed and heads[-1][1:] and edges.is_headed(heads[-1], edges.WEIGHT)
    is_weight = is_weight and all(is_whole(end) for move in moves for end in move[:2])
    if end - first != 3 or not (is_weight or edges.are_moves(moves)):
        return None
    if not is_headed:
        largest = max(numbers_in([end for move in moves for end in move[:2]]), default=0)
        if numbers_in(moves[0]) == [largest, largest, len(moves) - 1] and len(moves) > largest > 1:
            raise fault(body[0], "sizes")
        if edges.are_years([move[2] for move in moves]):
            raise fault(body[0], "years")
        return top, [""] * end, [first, first + 1, first + 2]
    is_reversed = edges.is_headed(heads[first], f"{edges.TO}|next.*")
    return top, heads, [first + is_reversed, first + 1 - is_reversed]
