"""A policy as pandas tables. Solving alone does not wait for pandas."""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

import pandas as pd

from boardlab.markov.decisions.steps import Decision, mistake

#: Each decision with its best option and its value.
Decided: TypeAlias = Iterable[tuple[Decision, Any, Any]]
Part: TypeAlias = Callable[[Any], Any] | str | int

MAX_MAP_CELLS = 1_000_000


def table(decided: Decided, exact: bool) -> pd.DataFrame:
    rows = [(*decision, best, value) for decision, best, value in decided]
    frame = pd.DataFrame(rows, columns=[*Decision._fields, "best", "value"], dtype=object)
    unused = [name for name in ("rolled", "chosen") if not any(frame[name])]
    # What was asked earlier is shown only where it is all that tells two rows apart.
    if len({repr(row[:5]) for row in rows if row[5]}) == sum(bool(row[5]) for row in rows):
        unused.append("asked")
    return frame.drop(columns=unused).astype({"seat": int, "value": object if exact else float})


def policy_map(decided: Decided, x: Part, y: Part) -> pd.DataFrame:
    cells: dict[Any, dict[Any, list[Any]]] = {}
    for decision, best, _ in decided:
        column = cells.setdefault(_part(decision.state, x), {})
        if best not in (cell := column.setdefault(_part(decision.state, y), [])):
            cell.append(best)
    if not cells:
        raise mistake("empty_map")
    columns, rows = (
        _in_order(cells),
        _in_order({row for column in cells.values() for row in column}),
    )
    if len(rows) * len(columns) > MAX_MAP_CELLS:
        raise mistake("large_map", most=MAX_MAP_CELLS)
    values = [[_cell(cells[column].get(row, [])) for column in columns] for row in rows]
    return pd.DataFrame(values, _axis(rows, y), _axis(columns, x), dtype=object)


def _in_order(parts: Iterable[Any]) -> list[Any]:
    try:
        return sorted(parts)
    except TypeError:
        return sorted(parts, key=str)


def _part(state: Any, part: Part) -> Any:
    if callable(part):
        return part(state)
    try:
        return getattr(state, part) if isinstance(part, str) else state[part]
    except (AttributeError, LookupError, TypeError):
        raise mistake("no_part", state=state, got=part) from None


def _cell(options: list[Any]) -> Any:
    if len(options) > 1:
        return " / ".join(sorted(map(str, options)))
    return options[0] if options else None


def _axis(values: list[Any], part: object) -> "pd.Index[Any]":
    name = getattr(part, "__name__", part if isinstance(part, str) else f"state[{part}]")
    axis: pd.Index[Any] = pd.Index(values, tupleize_cols=False)
    return axis.rename(None if name == "<lambda>" else name)
