"""Take a matrix in any form that Python has for one: lists, arrays, tables, mappings of moves."""

import re
from collections.abc import Hashable, Iterable, Mapping, Sized
from dataclasses import replace
from typing import Any

import numpy as np

from boardlab._base.errors import BadInput, brief_repr
from boardlab._base.text import Phrase
from boardlab.engine.weights import (
    exact_weights,
    is_formula,
    read_chance,
    read_weight,
    without_residues,
)
from boardlab.markov.arrays import Array, mask_of
from boardlab.markov.building import edges, names
from boardlab.markov.building.entries import Entries, checked, finals, is_given
from boardlab.markov.labels import Labels, is_mapping, is_pandas, plain
from boardlab.markov.model import Model


def from_matrix(matrix: Any, states: Iterable[Hashable] | None, rescale: bool, final: Any) -> Model:
    if is_pandas(matrix, "Series") and matrix.index.nlevels == 2:
        entries = edges.entries_of([(*move, weight) for move, weight in matrix.items()])
    elif is_pandas(matrix, "DataFrame"):
        entries = _of_frame(matrix, rescale, final)
    elif isinstance(matrix, Mapping):
        raise BadInput(Phrase("markov.input.mapping"))
    elif hasattr(matrix, "to_directed"):  # Of networkx.
        entries = _of_graph(matrix.to_directed(), rescale)
    elif hasattr(matrix, "tocsr"):
        return checked(of_sparse(matrix, states, final), rescale, final)
    else:
        rows = _as_rows(matrix)
        if not _is_list_of_moves(rows):
            return checked(of_rows(rows, states, final), rescale, final)
        entries = edges.entries_of(rows)
    return checked(entries if states is None else _renamed(entries, states), rescale, final)


def _as_rows(matrix: Any) -> Any:
    if hasattr(matrix, "free_symbols") and hasattr(matrix, "tolist"):  # Of sympy.
        matrix = matrix.tolist()
    if not _is_row(matrix):
        raise BadInput(Phrase("markov.input.not_matrix", got=brief_repr(matrix)))
    return np.asarray(matrix) if isinstance(matrix, np.ndarray) else list(matrix)


def _is_row(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, Sized) and not isinstance(value, str | bytes | Mapping | set)


def _is_list_of_moves(rows: Any) -> bool:
    is_narrow = all(_is_row(row) and len(row) == 3 for row in rows)
    return is_narrow and edges.are_moves([list(row) for row in rows])


def of_rows(rows: Any, states: Any, final: Any, places: list[int] | None = None) -> Entries:
    """Rows with no names of their own. Final states may be left without one."""
    is_grid = isinstance(rows, np.ndarray) and rows.ndim == 2
    widths = {len(row) if _is_row(row) else 1 for row in (rows[:1] if is_grid else rows)}
    labels, owners = _owners(len(rows), max(widths, default=0), states, final)
    for at, row in enumerate(rows[:1] if is_grid else rows):
        if not _is_row(row) or len(row) != len(labels):
            count, name = len(row) if _is_row(row) else 1, brief_repr(labels.states[owners[at]])
            cause = Phrase("markov.input.not_square", row=name, count=count, size=len(labels))
            hint = (
                Phrase("markov.input.rows_missing")
                if widths == {count} and count > len(rows)
                else ""
            )
            place = places[at] if places else ""
            raise BadInput(Phrase("markov.input.fault", place=place, cause=cause, hint=hint))
    filled, targets, values = _filled(rows)
    return Entries(
        labels, owners[filled], targets, values, dict(zip(owners, places or (), strict=False))
    )


def _owners(height: int, width: int, states: Any, final: Any) -> tuple[Labels, Array]:
    """The states, and the one that each row belongs to."""
    labels = Labels(range(max(height, width * is_given(final))) if states is None else states)
    if len(labels) == height:
        return labels, np.arange(height, dtype=np.int32)
    owners = np.flatnonzero(~mask_of(finals(labels, final), len(labels)))
    if len(labels) == width > height > 0 and len(owners) == width and states is not None:
        raise BadInput(Phrase("markov.input.no_row", state=brief_repr(labels.states[-1])))
    if len(owners) != height:
        hint = Phrase("markov.input.rows_missing") if len(labels) == width > height else ""
        raise BadInput(Phrase("markov.input.row_count", rows=height, count=len(labels), hint=hint))
    return labels, owners


def _filled(rows: Any) -> tuple[Array, Array, Array]:
    """The row, column and value of each entry but the zeros."""
    if not (isinstance(rows, np.ndarray) and rows.ndim == 2 and rows.dtype.kind in "biuf"):
        width = len(rows[0])
        cells = [cell for row in rows for cell in row]
        kinds = set(map(type, cells))
        # Floats are far quicker to check, but hold only so large a whole number.
        if kinds == {np.float32}:
            rows = np.array(cells).reshape(-1, width)
        elif kinds <= {int, float, np.float64} and all(abs(one) < 2**53 for one in set(cells)):
            rows = np.array(cells, dtype=float).reshape(-1, width)
        else:
            at = [at for at, cell in enumerate(cells) if type(cell) is not int or cell]
            values = np.fromiter((cells[place] for place in at), object, len(at))
            return *np.divmod(np.array(at, dtype=np.intp), width), values
    sources, targets = (part.astype(np.int32) for part in np.nonzero(rows))
    return sources, targets, rows[sources, targets]


def of_sparse(matrix: Any, states: Any, final: Any) -> Entries:
    height, width = matrix.shape
    labels, owners = _owners(height, width, states, final)
    if width != len(labels):
        name = brief_repr(labels.states[0])
        raise BadInput(Phrase("markov.input.not_square", row=name, count=width, size=len(labels)))
    moves = matrix.tocsr()
    return Entries(labels, np.repeat(owners, np.diff(moves.indptr)), moves.indices, moves.data)


def of_table(
    rows: list[Any], columns: list[Any], cells: Any, places: list[int] | None = None
) -> Entries:
    """Rows and columns with names. A state may have only one of the two."""
    labels, positions = names.matched(rows, columns)
    sources, at, values = _filled(cells)
    rowless = list(range(len(rows), len(labels)))
    columnless = sorted(set(range(len(rows))) - set(positions))
    targets, known = np.array(positions)[at], dict(enumerate(places or ()))
    return Entries(labels, sources, targets, values, known, rowless, columnless)


def _of_frame(frame: Any, rescale: bool, final: Any) -> Entries:
    if frame.empty:
        raise BadInput(Phrase("markov.input.empty"))
    header = list(frame.columns)
    if (ends := edges.ends_in(header)) and not set(header) & set(frame.index):
        return _of_listed(header, frame.to_numpy(object).tolist(), ends, rescale)
    is_numbered = frame.index.name is None and list(frame.index) == list(range(len(frame)))
    if is_numbered and frame.shape[1] == 3 and edges.are_moves(frame.to_numpy(object).tolist()):
        return edges.entries_of(list(frame.itertuples(index=False)))
    if is_numbered and _starts_with_names(frame):
        frame, is_numbered = frame.set_index(frame.columns[0]), False
    rows, heads = list(map(plain, frame.index)), list(map(plain, frame.columns))
    is_square = len(rows) == len(heads) and set(map(str, rows)) != set(map(str, heads))
    if is_square and not is_given(final):  # One side may have pandas' numbers, and no names.
        if is_numbered:
            rows = heads
        elif frame.columns.name is None and heads == list(range(len(heads))):
            heads = rows
    # A pivoted table has a gap for each move that never happens.
    cells: Any = np.where(frame.isna(), 0, frame.to_numpy())
    if _ends_in_totals(heads, cells):
        heads, cells = heads[:-1], [line[:-1] for line in cells]
    # In a crosstab of shares, that row is the mean of the others.
    is_mean = rows[-1] == "All" and "All" not in heads
    if _ends_in_totals(rows, zip(*cells, strict=True)) or (is_mean and len(rows) > 1):
        rows, cells = rows[:-1], cells[:-1]
    elif rescale and _end_in_sums(cells) and _end_in_sums(zip(*cells, strict=True)) and rows[2:]:
        raise BadInput(Phrase("markov.input.totals", name=brief_repr(rows[-1])))
    return of_table(rows, heads, cells)


def _of_graph(graph: Any, rescale: bool) -> Entries:
    """An edge with no `weight` counts 1, as everywhere in networkx."""
    listed = list(graph.edges(data=True))
    keys = list(dict.fromkeys(key for *_, data in listed for key in data if _is_number(data[key])))
    rows = [[*ends, *(({"weight": 1} | data).get(key) for key in keys)] for *ends, data in listed]
    return _of_listed(["from", "to", *keys], rows, [0, 1], rescale, graph.nodes)


def _is_number(value: Any) -> bool:
    """A label such as "p = 0.9" counts too, so that it is reported and not passed over."""
    is_label = isinstance(value, str) and re.search(r"\d([.,/]\d|%)", value)
    return bool(is_label) or is_formula(value) or read_chance(value) is not None


def _of_listed(
    header: list[Any], rows: Any, ends: list[int], rescale: bool, states: Any = ()
) -> Entries:
    weight, is_sure = edges.weight_in(header, rows, ends, rescale)
    if not is_sure:
        among = [brief_repr(head) for at, head in enumerate(header) if at not in ends]
        raise BadInput(Phrase("markov.input.which_weight", among=among))
    moves = [[*(row[at] for at in ends + weight), 1][:3] for row in rows]
    return edges.entries_of(moves, states=states)


def _starts_with_names(frame: Any) -> bool:
    """As when a file is read with no index_col."""
    first = frame.iloc[:, 0].tolist()
    if all(isinstance(cell, str) and read_chance(cell) is None for cell in first):
        return len(frame.columns) > 1
    return str(frame.columns[0]).startswith("Unnamed: ") or (
        frame.shape[1] == len(frame) + 1
        and set(map(str, first)) == set(map(str, frame.columns[1:]))
    )


def _ends_in_totals(heads: list[Any], lines: Any) -> bool:
    """`pd.crosstab(margins=True)` heads them "All". A state may be called that too."""
    return len(heads) > 2 and names.is_total(heads[-1]) and _end_in_sums(lines)


def _end_in_sums(lines: Any) -> bool:
    for line in lines:
        numbers: list[Any] = [read_chance(plain(cell)) for cell in line]
        if None in numbers or 100 * abs(sum(numbers[:-1]) - numbers[-1]) > numbers[-1]:
            return False
    return True


def _renamed(entries: Entries, states: Iterable[Hashable]) -> Entries:
    """In the order of `states` if they are the table's own names; else with these names."""
    labels = Labels(states)
    if len(labels) != len(entries.labels):
        sizes = {"rows": len(entries.labels), "count": len(labels)}
        raise BadInput(Phrase("markov.input.row_count", **sizes, hint=""))
    if labels.positions.keys() != entries.labels.positions.keys():
        return replace(entries, labels=labels)
    places = labels.several(entries.labels.states)
    order = places[entries.sources].argsort(kind="stable")
    cells = places[entries.sources][order], places[entries.targets][order], entries.values[order]
    rowless, columnless = places[entries.rowless].tolist(), places[entries.columnless].tolist()
    return Entries(labels, *cells, rowless=rowless, columnless=columnless)


def from_weights(rows: Any, final: Any) -> Model:
    if hasattr(rows, "shape") or (isinstance(rows, list) and all(map(_is_row, rows))):
        return from_matrix(rows, None, True, final)
    if not isinstance(rows, Mapping):
        raise BadInput(Phrase("markov.input.not_weights", got=brief_repr(rows)))
    for state, row in rows.items():
        if not is_mapping(row):
            raise BadInput(Phrase("markov.input.not_weights_row", state=brief_repr(state)))
    if is_given(final):
        rows = dict(rows) | {
            to: {} for row in rows.values() for to, _ in row.items() if to not in rows
        }
    labels = Labels(rows)
    ends = set(finals(labels, final).tolist())
    weights = (_weights(at, row, labels, at in ends) for at, row in enumerate(rows.values()))
    return Model.from_weights(labels, weights)


def _weights(source: int, row: Any, labels: Labels, is_final: bool) -> dict[int, Any]:
    def fault(kind: str, **values: object) -> BadInput:
        shown = {name: brief_repr(value) for name, value in values.items()}
        return BadInput(
            Phrase(f"markov.input.{kind}", state=brief_repr(labels.states[source]), **shown)
        )

    try:
        weights = {labels.positions[target]: weight for target, weight in row.items()}
    except KeyError as error:
        raise fault("leads_outside", target=error.args[0]) from None
    if not all(type(weight) is int and weight > 0 for weight in weights.values()):
        for target, weight in weights.items():
            weights[target] = read_weight(weight)
            if weights[target] is None:
                raise fault("weight", target=labels.states[target], got=weight)
        weights = exact_weights(without_residues(weights))
    if is_final and weights.keys() - {source}:
        raise fault("not_final")
    if not weights and not is_final:
        raise fault("empty_row")
    return weights or {source: 1}
