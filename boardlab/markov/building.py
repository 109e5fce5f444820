"""Check what a user gives as a matrix, as weights or as a rule, and make a model of it."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Sized
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from boardlab._base.errors import BadInput, _brief, whole_number
from boardlab._base.text import Phrase
from boardlab.engine.tables.exact import Branches, explore
from boardlab.engine.weights import as_fraction, exact_weights, read_chance, read_number
from boardlab.markov.labels import Array, Labels, each, is_hashable
from boardlab.markov.limits import MAX_RULE_RUNS, MAX_STATES
from boardlab.markov.model import TOLERANCE, Model, weights_of


def from_matrix(matrix: Any, states: Iterable[Hashable] | None) -> Model:
    if isinstance(matrix, pd.DataFrame):
        matrix, own = _aligned(matrix)
        states = own if states is None else Labels(states).states
        if len(states) == len(own) == matrix.shape[1] and set(states) == set(own):
            order = Labels(own).several(list(states))
            matrix = matrix[np.ix_(order, order)]
    elif hasattr(matrix, "toarray") and max(matrix.shape) <= MAX_STATES:
        matrix = matrix.toarray()
    if isinstance(matrix, Mapping):
        raise BadInput("For a mapping of moves, use Chain.from_weights({state: {next: weight}}).")
    if isinstance(matrix, np.ndarray):
        matrix = np.asarray(matrix)
    if not _is_row(matrix):
        raise BadInput(f"A matrix is a list of rows, or a DataFrame; got {_brief(matrix)}.")
    labels = Labels(range(len(matrix)) if states is None else states)
    if len(labels) != len(matrix):
        raise BadInput(f"The matrix has {len(matrix)} rows, but states names {len(labels)}.")
    return from_rows(labels, list(matrix))


def from_rows(labels: Labels, given: list[Any], places: Sequence[Phrase] = ()) -> Model:
    """`places` tell where in a file each row stands."""
    rows = []
    for source, row in enumerate(given):
        try:
            rows.append(_row(row, source, labels))
        except BadInput as error:
            hint = Phrase("markov.input.transposed") if _fits_transposed(given, labels) else ""
            place = places[source] if places else ""
            message = Phrase("markov.input.fault", place=place, cause=error.message, hint=hint)
            raise BadInput(message) from None
    floats = np.array(rows, dtype=float)
    return Model(labels, floats / floats.sum(axis=1, keepdims=True), partial(weights_of, rows))


def _fits_transposed(rows: list[Any], labels: Labels) -> bool:
    if not all(_is_row(row) and len(row) == len(rows) for row in rows):
        return False
    try:
        for source, column in enumerate(zip(*rows, strict=True)):
            _row(column, source, labels)
    except BadInput:
        return False
    return True


def _aligned(frame: pd.DataFrame) -> tuple[Array, list[Any]]:
    """The values with the columns in the order of the rows, and the states."""
    rows, columns = list(frame.index), list(frame.columns)
    if len(rows) != len(columns) or rows == columns:
        return frame.to_numpy(), rows
    # A CSV file gives back 1 in the index, but "1" in the header.
    for names, heads in ((rows, columns), (list(map(str, rows)), list(map(str, columns)))):
        if set(names) == set(heads) and len(set(names)) == len(names):
            places = {head: place for place, head in enumerate(heads)}
            return frame.to_numpy()[:, [places[name] for name in names]], rows
    unnamed = list(range(len(rows)))
    if unnamed in (rows, columns):
        return frame.to_numpy(), columns if rows == unnamed else rows
    known = set(Labels(columns).states)
    odd = next(state for state in Labels(rows).states if state not in known)
    raise BadInput(Phrase("markov.input.no_column", state=_brief(odd)))


def _is_row(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, Sized) and not isinstance(value, str | bytes | Mapping | set)


def _row(row: Any, source: int, labels: Labels) -> Array:
    """One checked row: floats if it was given so, else Fractions and floats as they came."""
    name = _brief(labels.states[source])
    if not _is_row(row) or len(row) != len(labels):
        count = len(row) if _is_row(row) else 1
        raise BadInput(Phrase("markov.input.not_square", row=name, count=count, size=len(labels)))
    values = (
        np.array(row, dtype=float)
        if _is_plain(row)
        else np.array([*map(read_chance, row)], dtype=object)
    )
    tolerance = 1e-6 if getattr(row, "dtype", None) == np.float32 else TOLERANCE
    chances = np.where(values == None, -1, values)  # noqa: E711 - entry by entry
    if len(wrong := np.flatnonzero(~((chances >= 0) & (chances <= 1 + tolerance)))):
        entry = list(row)[wrong[0]]
        got = _brief(entry.item() if isinstance(entry, np.generic) else entry)
        column = _brief(labels.states[wrong[0]])
        raise BadInput(Phrase("markov.input.entry", row=name, column=column, got=got))
    total = values.sum()
    is_exact = isinstance(total, Fraction)
    if abs(total - 1) > (0 if is_exact else tolerance):
        shown = str(total) if is_exact and total.denominator < 10**60 else _decimal(float(total))
        hint = Phrase("markov.input.rounded") if not is_exact and abs(total - 1) < 0.0101 else ""
        raise BadInput(Phrase("markov.input.row_sum", row=name, total=shown, hint=hint))
    return values


def _is_plain(row: Any) -> bool:
    """Whether numpy can take the row as floats, which is far quicker than entry by entry."""
    if isinstance(row, np.ndarray) and row.dtype != object:
        return row.ndim == 1 and row.dtype.kind in "biuf"
    kinds = set(map(type, row))
    return kinds <= {int, float, np.float64} and all(0 <= entry <= 1 for entry in set(row))


def _decimal(value: float) -> Phrase:
    whole, _, decimals = f"{value:.9f}".rstrip("0").partition(".")
    return Phrase("markov.decimal" if decimals else "markov.whole", whole=whole, decimals=decimals)


def from_weights(rows: Mapping[Any, Mapping[Any, Any]]) -> Model:
    if not isinstance(rows, Mapping):
        raise BadInput(f"Weights are given as {{state: {{next: weight}}}}; got {_brief(rows)}.")
    labels = Labels(rows)
    return Model.from_weights(labels, [_weights(*item, labels) for item in rows.items()])


def _weights(state: object, row: Mapping[Any, Any], labels: Labels) -> dict[int, int]:
    if not isinstance(row, Mapping):
        raise BadInput(f"The row of {_brief(state)} must map next states to weights.")
    try:
        weights = {labels.positions[target]: weight for target, weight in row.items()}
    except KeyError as error:
        raise BadInput(
            f"{_brief(state)} leads to {_brief(error.args[0])}, which has no row of its own."
        ) from None
    if not all(type(weight) is int and weight > 0 for weight in weights.values()):
        fractions = {}
        for target, weight in weights.items():
            number = read_number(weight)
            if number is None or number < 0:
                raise BadInput(
                    f"The weight from {_brief(state)} to {_brief(labels.states[target])} must be "
                    f"a number, 0 or more; got {_brief(weight)}."
                )
            fractions[target] = as_fraction(number)
        weights = exact_weights(fractions)
    if not weights:
        raise BadInput(f"{_brief(state)} leads nowhere. A final state must lead to itself.")
    return weights


def from_rule(step: Callable[[Any, Branches], Hashable], start: Hashable, max_states: int) -> Model:
    max_states = whole_number(max_states, "max_states", 1, MAX_STATES)
    if not callable(step):
        raise BadInput(f"The rule must be a function step(state, roll); got {_brief(step)}.")
    Labels([start])
    roll, runs = Branches(), 0

    def run(state: Hashable) -> Hashable:
        nonlocal runs
        runs += 1
        if runs > MAX_RULE_RUNS:
            raise BadInput(f"The rule's steps can go more than {MAX_RULE_RUNS:,} ways in all.")
        after = step(state, roll)
        if (after is None and start is not None) or not is_hashable(after):
            raise BadInput(
                "The rule must return the next state, as a number, a text or a tuple. "
                f"From {_brief(state)} it returned {_brief(after)}."
            )
        return after

    rows = explore(lambda state: roll.weigh(partial(run, state)), [start], max_states)
    model = from_weights({state: rows[state] for state in in_order(rows)})
    model.home = start
    return model


def in_order(states: Iterable[Any]) -> list[Any]:
    """Sorted if they can be, else as they came."""
    found = list(each(states, "states"))
    try:
        return sorted(found)
    except TypeError:
        return found
