"""Estimate a chain from walks that were observed."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from boardlab._base.errors import BadInput, _brief
from boardlab.markov.building import in_order
from boardlab.markov.chain import Chain
from boardlab.markov.labels import Array, Labels, each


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
    left has no estimate: name it in `final` if walks end there.
    """
    if not isinstance(level, Real) or not 0 < level < 1:
        raise BadInput(f"level must be between 0 and 1, such as 0.95; got {_brief(level)}.")
    moves = _moves(walks)
    seen = dict.fromkeys(state for move in moves for state in move)
    labels = Labels(in_order(seen) if states is None else states)
    counts = np.zeros((len(labels), len(labels)), dtype=np.int64)
    rows: dict[Any, dict[Any, int]] = {state: {} for state in labels.states}
    for (source, target), count in moves.items():
        counts[labels.position(source), labels.position(target)] = count
        rows[source][target] = count
    low, high = _intervals(counts, level)
    for end in labels.several(final) if final in labels or list(each(final, "final")) else ():
        state = labels.states[end]
        if set(rows[state]) - {state}:
            raise BadInput(f"{_brief(state)} is not final: a walk leaves it.")
        rows[state] = {state: 1}
        low[end] = high[end] = np.arange(len(labels)) == end
    if never_left := [labels.position(state) for state, row in rows.items() if not row]:
        raise BadInput(
            f"No move from {labels.listed(never_left)} was seen, so there is nothing to estimate "
            "it by. Observe for longer, or name it in final= if walks end there."
        )
    return Fit(Chain.from_weights(rows), level, *map(labels.frame, (counts, low, high)))


def _moves(walks: Iterable[Iterable[Any]]) -> Counter[tuple[Any, Any]]:
    moves: Counter[tuple[Any, Any]] = Counter()
    for walk in walks:
        if isinstance(walk, pd.DataFrame):
            raise BadInput("A walk is one column of states, not a whole DataFrame.")
        visited = walk.tolist() if isinstance(walk, np.ndarray) else list(each(walk, "A walk"))
        if visited and isinstance(visited[0], list | np.ndarray | pd.Series):
            moves += _moves(visited)
            continue
        try:
            moves.update(pairwise(visited))
        except TypeError:
            raise BadInput("A walk's states must be numbers, texts or tuples.") from None
    if not moves:
        raise BadInput("Fitting needs a walk of two states or more.")
    if any(state is not None and pd.isna(state) is True for move in moves for state in move):
        raise BadInput("A walk has a missing value. Split it there into two walks.")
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
