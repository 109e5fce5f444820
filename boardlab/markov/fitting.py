"""Estimate a chain from walks that were observed."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from boardlab._base.errors import BadInput, brief_repr
from boardlab._base.text import Phrase
from boardlab.markov.arrays import Array
from boardlab.markov.building.entries import finals
from boardlab.markov.chain import Chain
from boardlab.markov.labels import Labels, each, sorted_order
from boardlab.markov.limits import check_cells
from boardlab.markov.tables import Tables


@dataclass(frozen=True, eq=False)
class Fit:
    #: Each chance is the share that a move has among the moves seen from its state.
    chain: Chain
    level: float
    #: These three are from × to: the moves seen, and the ends of each chance's interval.
    counts: pd.DataFrame = field(repr=False)
    low: pd.DataFrame = field(repr=False)
    high: pd.DataFrame = field(repr=False)

    def table(self) -> pd.DataFrame:
        """A row for each move that was seen."""
        sources, targets = np.nonzero(self.counts.to_numpy())
        parts = {"count": self.counts, "estimate": self.chain.matrix()}
        parts |= {"low": self.low, "high": self.high}
        ends = {"from": self.counts.index[sources], "to": self.counts.index[targets]}
        return pd.DataFrame(
            ends | {name: part.to_numpy()[sources, targets] for name, part in parts.items()}
        )

    def _repr_html_(self) -> str:
        return self.table().to_html(index=False, max_rows=40, float_format="{:.3f}".format)


def fit(
    *walks: Iterable[Any],
    states: Iterable[Hashable] | None = None,
    final: Collection[Hashable] = (),
    level: float = 0.95,
) -> Fit:
    """The most likely chain behind one or more walks, with an interval for each chance.

    The intervals are Clopper and Pearson's, each for one chance alone. A state that was never
    left has no estimate: name it in `final` if walks end there. None and NaN are gaps, and no
    move is counted into one or out of one.
    """
    if not isinstance(level, Real) or not 0 < level < 1:
        raise BadInput(Phrase("markov.fit.level", got=brief_repr(level)))
    states = None if states is None else Labels(states).states
    moves = _moves(walks, none_is_a_state=None in (states or ()))
    if not moves:
        raise BadInput(Phrase("markov.fit.short"))
    seen = list(dict.fromkeys(state for move in moves for state in move))
    labels = Labels([seen[at] for at in sorted_order(seen)] if states is None else states)
    check_cells(len(labels), len(labels))
    counts = np.zeros((len(labels), len(labels)), dtype=np.int64)
    rows: dict[Any, dict[Any, int]] = {state: {} for state in labels.states}
    for (source, target), count in moves.items():
        counts[labels.position(source), labels.position(target)] = count
        rows[source][target] = count
    low, high = _intervals(counts, level)
    for end in finals(labels, final):
        state = labels.states[end]
        if set(rows[state]) - {state}:
            raise BadInput(Phrase("markov.input.not_final", state=brief_repr(state)))
        rows[state] = {state: 1}
        low[end] = high[end] = np.arange(len(labels)) == end
    if never_left := [labels.position(state) for state, row in rows.items() if not row]:
        raise BadInput(Phrase("markov.fit.never_left", states=labels.listed(never_left)))
    return Fit(Chain.from_weights(rows), level, *map(Tables(labels).frame, (counts, low, high)))


def _moves(walks: Iterable[Iterable[Any]], none_is_a_state: bool) -> Counter[tuple[Any, Any]]:
    moves: Counter[tuple[Any, Any]] = Counter()
    for walk in walks:
        if isinstance(walk, pd.DataFrame):
            raise BadInput(Phrase("markov.fit.whole_frame"))
        visited = walk.tolist() if isinstance(walk, np.ndarray) else list(each(walk, "walk"))
        if visited and isinstance(visited[0], list | np.ndarray | pd.Series):
            moves += _moves(visited, none_is_a_state)
            continue
        try:
            gaps = {state for state in set(visited) if pd.isna(state) is True}
        except TypeError:
            raise BadInput(Phrase("markov.fit.unfixed")) from None
        gaps -= {None} if none_is_a_state else set()
        moves.update(filter(gaps.isdisjoint, pairwise(visited)))
    return moves


def _intervals(counts: Array, level: float) -> tuple[Array, Array]:
    from scipy.special import betaincinv

    tail, totals = (1 - level) / 2, counts.sum(axis=1, keepdims=True)
    seen = counts > 0
    hits, misses = counts[seen], (totals - counts)[seen]
    low = np.zeros(counts.shape)
    high = low + 1 - tail ** (1 / totals.clip(1))
    low[seen] = betaincinv(hits, misses + 1, tail)
    high[seen] = np.where(misses, betaincinv(hits + 1, misses.clip(1), 1 - tail), 1)
    return low, high
