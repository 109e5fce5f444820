"""Random walks. numpy moves many walkers at once, and one long walk is spliced from theirs."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from boardlab._base.errors import BadInput, whole_number
from boardlab._base.progress import progress
from boardlab._base.text import Phrase
from boardlab.markov.arrays import Array, Positions, mask_of
from boardlab.markov.limits import MAX_COUNTED_STEPS, MAX_WALK, MAX_WALKERS
from boardlab.markov.model import Model
from boardlab.markov.sparse import Sparse

_TABLE_CELLS = 2**19
_ALONE = 2**14
_PIECES = 2**11
_PIECE_STEPS = 2**10
_BATCH = 2**17


def generator(seed: int | np.random.Generator | None) -> np.random.Generator:
    """Always numpy's default kind, whose raw numbers have 64 bits."""
    if isinstance(seed, np.random.Generator):
        seed = int(seed.integers(2**63))
    checked = None if seed is None else whole_number(seed, "seed", 0, 2**64 - 1)
    return np.random.default_rng(checked)


def walk(
    model: Model, steps: int | None, start: Any, seed: int | None, goals: Positions | None
) -> list[Any]:
    """It ends after `steps`, or at the first of `goals`."""
    sampler, rng = Sampler(model.floats.moves), generator(seed)
    most = MAX_WALK if steps is None else whole_number(steps, "steps", 0, MAX_WALK)
    shares = model.start_or_home(start)
    is_goal = np.zeros(model.size, dtype=bool) if goals is None else mask_of(goals, model.size)
    if steps is None and shares[~model.structure.sure_to_reach(np.flatnonzero(is_goal))].any():
        raise BadInput(Phrase("markov.answer.may_not_end"))
    first = int(rng.choice(model.size, p=shares))
    visited = [model.labels.states[first]]
    if is_goal[first]:
        return visited
    for stretch in progress(sampler.path(first, most, rng), "Walking", steps, len):
        if goals is not None and len(arrivals := np.flatnonzero(is_goal[stretch])):
            return [*visited, *model.labels.objects.take(stretch[: arrivals[0] + 1])]
        visited += model.labels.objects.take(stretch).tolist()
    if steps is None:
        raise BadInput(Phrase("markov.answer.long_wait", most=MAX_WALK))
    return visited


def count_visits(model: Model, steps: int, walkers: int, start: Any, seed: int | None) -> Array:
    sampler, rng = Sampler(model.floats.moves), generator(seed)
    walkers = whole_number(walkers, "walkers", 1, MAX_WALKERS)
    most = MAX_COUNTED_STEPS // min(walkers, sampler.crowd)
    steps = whole_number(steps, f"With walkers={walkers:,}, steps", 0, most)
    crowd = rng.multinomial(walkers, model.start_or_home(start))
    counts = np.zeros(model.size, dtype=np.int64)
    for batch in progress(sampler.counts(crowd, steps, rng), "Walking", steps * walkers, np.sum):
        counts += batch
    return counts


class Sampler:
    def __init__(self, moves: Sparse) -> None:
        self.size: int = moves.shape[0]
        self._moves, self._widths = moves, np.diff(moves.indptr)
        #: For each state that a lone walker has met: its moves, and where each one's share ends.
        self._rows: dict[int, tuple[list[int], list[float]]] = {}
        self._bits = min(12, max(2, (_TABLE_CELLS // self.size).bit_length() - 1))
        #: From so many walkers on, it is quicker to split each state's crowd by one draw.
        self.crowd = 2_000 + 8 * self.size * int(self._widths.max())

    def path(self, start: int, steps: int, rng: np.random.Generator) -> Iterator[Array]:
        """The states after `start`, in stretches. A seed's longer walk extends its shorter one."""
        state, done, splice_from = start, 0, _ALONE
        while done < steps:
            if done >= _ALONE and self._row(state)[0] == [state]:
                stretch = np.full(min(steps - done, _PIECES * _PIECE_STEPS), state)
            elif done < splice_from:
                # Short stretches first, as a walk that stops at a goal may be short.
                length = min(_ALONE, max(64, done), steps - done)
                stretch = self._alone(state, length, rng)
            else:
                stretch = self._spliced(state, rng)
                if len(stretch) < _PIECES * _PIECE_STEPS // 8:
                    splice_from = 2 * done + _PIECES * _PIECE_STEPS
            yield stretch[: steps - done]
            state, done = int(stretch[-1]), done + len(stretch)

    def counts(self, crowd: Array, steps: int, rng: np.random.Generator) -> Iterator[Array]:
        """Arrivals in each state, in batches, of walkers who start `crowd[s]` strong in `s`."""
        walkers = int(crowd.sum())
        if walkers >= self.crowd:
            targets, chances = self._padded
            for _ in range(steps):
                moved = rng.multinomial(crowd, chances)
                crowd = np.bincount(targets.ravel(), moved.ravel(), self.size).astype(np.int64)
                yield crowd
            return
        states = np.repeat(np.arange(self.size), crowd)
        if walkers < 64 and steps > 100:
            for start in states.tolist():
                for stretch in self.path(start, steps, rng):
                    yield np.bincount(stretch, minlength=self.size)
            return
        for trail in self.trails(states, steps, rng):
            yield np.bincount(trail.ravel(), minlength=self.size)

    def trails(self, states: Array, steps: int, rng: np.random.Generator) -> Iterator[Array]:
        """Where walkers who start in `states` stand after each step, some rows at a time."""
        batch = max(1, _BATCH // len(states))
        for done in range(0, steps, batch):
            trail = self._together(states, min(batch, steps - done), rng)
            states = trail[-1]
            yield trail

    def _alone(self, state: int, steps: int, rng: np.random.Generator) -> Array:
        rows, visited = self._rows, []
        for uniform in rng.random(steps).tolist():
            targets, ends = rows.get(state) or self._row(state)
            visited.append(state := targets[bisect_right(ends, uniform)])
        return np.array(visited)

    def _row(self, state: int) -> tuple[list[int], list[float]]:
        at = slice(*self._moves.indptr[state : state + 2])
        ends = self._moves.data[at][:-1].cumsum().tolist()
        return self._rows.setdefault(state, (self._moves.indices[at].tolist(), ends))

    def _spliced(self, state: int, rng: np.random.Generator) -> Array:
        """Join independent walks, each from its first visit to where the one before ended.

        What follows a first visit is a fresh walk from that state (the strong Markov property),
        so the whole has exactly the law of one walk, in a periodic or reducible chain too.
        """
        trails = self._together(np.full(_PIECES, state), _PIECE_STEPS, rng)
        first, *others = np.ascontiguousarray(trails.T)
        pieces, end = [first], first[-1]
        for trail in others:
            joint = (trail == end).argmax()
            if trail[joint] == end:
                pieces.append(trail[joint + 1 :])
                end = trail[-1]
        return np.concatenate(pieces)

    def _together(self, states: Array, steps: int, rng: np.random.Generator) -> Array:
        """A row of states for each step. A few random bits settle most moves, by the table."""
        table, bits, count = self._table, self._bits, steps * len(states)
        raw, (ends, targets) = rng.bit_generator.random_raw, self._flat
        words = raw(-(-count // 4)).astype("<u8", copy=False)
        cells = words.view("<u2")[:count].reshape(steps, -1)
        cells >>= 16 - bits
        trail = np.empty(cells.shape, dtype=table.dtype)
        places = np.empty(len(states), dtype=np.int32)
        for row, cell in zip(trail, cells, strict=True):
            places[:] = states
            places <<= bits
            places += cell
            table.take(places, out=row, mode="clip")
            unsure = (row == self.size).nonzero()[0]
            if len(unsure):
                points = places[unsure].astype(np.int64) << 32
                points += raw(len(unsure)).view(np.int64) & 0xFFFFFFFF
                row[unsure] = targets[ends.searchsorted(points, side="right")]
            states = row
        return trail

    @cached_property
    def _flat(self) -> tuple[Array, Array]:
        """All rows' ends on one line of whole numbers, 2³² to a table cell, and their moves."""
        span, moves, ends = 1 << (self._bits + 32), self._moves, np.ones(self._moves.nnz)
        for width in np.unique(self._widths):
            all_but_last = moves.indptr[:-1][self._widths == width, None] + np.arange(width - 1)
            ends[all_but_last] = moves.data[all_but_last].cumsum(axis=1).clip(max=1)
        starts = moves.sources.astype(np.int64) * span
        return starts + (ends * span).round().astype(np.int64), moves.indices

    @cached_property
    def _table(self) -> Array:
        """The move for each state and cell, or `size` where two moves share the cell."""
        ends, targets = self._flat
        cells_reached = -(-ends >> 32)
        kind = np.min_scalar_type(self.size)
        table = np.repeat(targets.astype(kind), np.diff(cells_reached, prepend=0))
        table[ends[ends % 2**32 > 0] >> 32] = self.size
        return table

    @cached_property
    def _padded(self) -> tuple[Array, Array]:
        """Each row's moves and their chances, padded in front: the last takes any remainder."""
        sources, widest = self._moves.sources, self._widths.max()
        columns = np.arange(len(sources)) + widest - self._moves.indptr[1:][sources]
        targets, chances = np.zeros((self.size, widest), np.intp), np.zeros((self.size, widest))
        targets[sources, columns], chances[sources, columns] = self._moves.indices, self._moves.data
        return targets, chances
