"""A chain as a list of moves: from, to, and how likely."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from boardlab._base.text import Phrase
from boardlab.engine.weights import is_formula, read_chance
from boardlab.markov.building.entries import Entries
from boardlab.markov.building.names import folded, is_whole
from boardlab.markov.labels import Labels, is_hashable

_FROM = {"from", "source", "src", "var1", "from_state", "from state", "honnan"}
_TO = {"to", "target", "dst", "var2", "to_state", "to state", "hová", "hova"}
_WEIGHTS = {"p", "prob", "probability", "chance", "valószínűség", "esély", "weight", "súly"}

#: The columns of a move's source, its target, and its weight if it has one.
Columns = tuple[int, int, int | None]


def headed(header: Sequence[Any]) -> Columns | None:
    """The columns, if this is the header of such a list."""
    heads = [folded(head) for head in header]
    source, target = ([at for at, head in enumerate(heads) if head in to] for to in (_FROM, _TO))
    if len(source) != 1 or len(target) != 1:
        return None
    others = [at for at, head in enumerate(heads) if head and at not in source + target]
    named = [at for at in others if heads[at] in _WEIGHTS]
    after = [at for at in others if at > min(source + target)]
    return source[0], target[0], next(iter(named + after + others), None)


def are_moves(rows: Sequence[Sequence[Any]]) -> bool:
    """Whether these rows with no header cannot be a matrix, and can be such a list."""
    if not rows or any(len(row) != 3 or not all(map(is_hashable, row)) for row in rows):
        return False
    if not any(_is_weight(row[1]) for row in rows):
        return all(_is_weight(row[2]) for row in rows)
    if any(row[0] == "" for row in rows) or (len(rows) == 4 and _is_run(rows[0])):
        return False  # The first is a header that numbers three states.
    ends = [read_chance(cell) for row in rows for cell in row[:2]]
    is_repeating = len({row[0] for row in rows}) < len(rows)
    are_states = all(end is None or end % 1 == 0 for end in ends)
    return is_repeating and are_states and (len(rows) > 3 or _sum_to_one(rows))


def _sum_to_one(moves: Sequence[Sequence[Any]]) -> bool:
    """It tells three moves between numbered states from a square of counts."""
    chances: list[Any] = [read_chance(move[2]) or 0 for move in moves]
    return min(chances) > 0 and all(
        abs(sum(p for move, p in zip(moves, chances, strict=True) if move[0] == source) - 1) < 1e-3
        for source, _, _ in moves
    )


def _is_run(cells: Sequence[Any]) -> bool:
    return all(map(is_whole, cells)) and list(np.diff(list(map(int, cells)))) == [1, 1]


def _is_weight(cell: Any) -> bool:
    return read_chance(cell) is not None or is_formula(cell) or cell in ("", "-", None)


def entries_of(moves: Sequence[Sequence[Any]], places: Sequence[Phrase] = ()) -> Entries:
    """`places` tell where in a file each move stands."""
    leaving = dict.fromkeys(move[0] for move in moves)
    labels = Labels(leaving | dict.fromkeys(move[1] for move in moves))
    sources, targets = (np.array([labels.positions[move[end]] for move in moves]) for end in (0, 1))
    values = np.fromiter((move[2] for move in moves), object, len(moves))
    order = sources.argsort(kind="stable")
    first_places = dict(reversed(list(zip(sources.tolist(), places, strict=False))))
    rowless = list(range(len(leaving), len(labels)))
    return Entries(labels, sources[order], targets[order], values[order], first_places, rowless)
