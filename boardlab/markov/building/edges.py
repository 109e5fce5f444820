"""A chain as a list of moves: from, to, and how likely."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from boardlab.engine.weights import is_formula, read_chance
from boardlab.markov.building.entries import Entries
from boardlab.markov.building.names import folded, is_run
from boardlab.markov.labels import Labels, is_hashable

_FROM = r"from([ _.]?state)?|source|src|var1|honnan"
TO = r"to([ _.]?state)?|target|dst|var2|hov[aá]"
#: Headings of chances, of counts, and of what only tells the lines apart.
CHANCE = r"p|pr|pct|(.*[ _.])?(prob|chance|percent|valószínűség|esély|százalék).*|.*%.*"
COUNT = r"n|db|(.*[ _.])?(counts?|freq|frequency|darab|darabszám|gyakoriság)([ _].*)?"
WEIGHT = f"{CHANCE}|{COUNT}|weight|súly"
_LABEL = r"(.*[ _.])?(year|month|week|day|date|time|step|turn|id|no|év|hónap|hét|nap|lépés|sorszám)"


def is_headed(head: Any, pattern: str) -> bool:
    return bool(re.fullmatch(pattern, folded(head)[:100]))


def ends_in(header: Sequence[Any]) -> list[int]:
    """The columns of a move's source and target, if this is the header of such a list."""
    found = [[at for at, head in enumerate(header) if is_headed(head, end)] for end in (_FROM, TO)]
    return found[0] + found[1] if list(map(len, found)) == [1, 1] else []


def weight_in(
    header: list[Any], rows: list[Any], ends: list[int], are_counts: bool
) -> tuple[list[int], bool]:
    """The likeliest column of the weights, if there is one, and whether that is beyond doubt.

    It is, if its numbers sum as chances do, or if its heading alone says so. Under another heading
    they may be costs or days, unless the user has said that they `are_counts`. And where a move is
    listed twice, another column may tell why.
    """
    others = [at for at, head in enumerate(header) if at not in ends and (at or head != "")]
    named = [at for at in others if is_headed(header[at], WEIGHT)]
    columns = {at: [row[at] for row in rows] for at in others}
    numeric = [at for at in others if any(read_chance(one) is not None for one in columns[at])]
    likely = [at for at in named if is_headed(header[at], CHANCE)] or named
    likely = likely or [
        at for at in numeric if not (is_headed(header[at], _LABEL) or are_years(columns[at]))
    ]
    if len(likely) != 1:
        return likely[:1], not others
    moves = [[row[at] for at in ends + likely] for row in rows]
    if len({repr(move[:2]) for move in moves}) < len(moves):
        is_sure = named == others == likely
    elif named:
        is_sure = named == likely
    else:
        are_small = all((read_chance(move[2]) or 0) <= 1 for move in moves)
        is_sure = numeric == likely and (are_counts or are_small)
    return likely, is_sure or _sum_to(1, moves) or _sum_to(100, moves)


def are_years(cells: Sequence[Any]) -> bool:
    return all(re.fullmatch(r"(19|20)\d\d(\.0)?", str(cell)) for cell in cells)


def are_moves(rows: Sequence[Sequence[Any]]) -> bool:
    """Whether these rows with no header cannot be a matrix, and can be such a list."""
    if not rows or any(len(row) != 3 or not all(map(is_hashable, row)) for row in rows):
        return False
    if not any(_is_weight(row[1]) for row in rows):
        return all(_is_weight(row[2]) for row in rows)
    if any(row[0] == "" for row in rows) or (len(rows) == 4 and is_run(rows[0])):
        return False  # The first is a header that numbers three states.
    ends = [read_chance(cell) for row in rows for cell in row[:2]]
    is_repeating = len({row[0] for row in rows}) < len(rows)
    are_states = all(end is None or end % 1 == 0 for end in ends)
    return is_repeating and are_states and (len(rows) > 3 or _sum_to(1, rows))


def _sum_to(unit: int, moves: Sequence[Sequence[Any]]) -> bool:
    """Whether all weights are above 0, and sum to `unit` for each source."""
    totals: dict[str, Any] = defaultdict(int)
    for source, _, weight in moves:
        totals[repr(source)] += read_chance(weight) or 2 * unit
    return all(0.999 < total / unit < 1.001 for total in totals.values())


def _is_weight(cell: Any) -> bool:
    return read_chance(cell) is not None or is_formula(cell) or cell in ("", "-", None)


def entries_of(moves: Sequence[Any], lines: Sequence[int] = (), states: Any = ()) -> Entries:
    """`lines` tell where in a file each move stands. `states` may name some that have no move."""
    leaving = dict.fromkeys(move[0] for move in moves)
    labels = Labels(leaving | dict.fromkeys(move[1] for move in moves) | dict.fromkeys(states))
    sources, targets = (
        np.array([labels.positions[move[end]] for move in moves], int) for end in (0, 1)
    )
    values = np.fromiter((move[2] for move in moves), object, len(moves))
    order = sources.argsort(kind="stable")
    first_places = dict(reversed(list(zip(sources.tolist(), lines, strict=False))))
    rowless = list(range(len(leaving), len(labels)))
    return Entries(labels, sources[order], targets[order], values[order], first_places, rowless)
