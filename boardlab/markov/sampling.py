"""Random walks. numpy moves many walkers at once, and one long walk is spliced from theirs."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from boardlab._base.errors import whole_number
from boardlab._base.progress import progress
from boardlab.markov.labels import Array
from boardlab.markov.limits import MAX_COUNTED_STEPS, MAX_WALK, MAX_WALKERS
from boardlab.markov.model import Model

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


def walk(model: Model, steps: int, start: Any, seed: int | None) -> list[Any]:
    steps, rng = whole_number(steps, "steps", 0, MAX_WALK), generator(seed)
    first = int(rng.choice(model.size, p=model.start(model.first_or(start), False)))
    visited = [model.labels.states[first]]
    for stretch in progress(Sampler(model.matrix).path(first, steps, rng), "Walking", steps, len):
        visited += model.labels.objects.take(stretch).tolist()
    return visited


def count_visits(model: Model, steps: int, walkers: int, start: Any, seed: int | None) -> Array:
    sampler, rng = Sampler(model.matrix), generator(seed)
    walkers = whole_number(walkers, "walkers", 1, MAX_WALKERS)
    most = MAX_COUNTED_STEPS // min(walkers, sampler.crowd)
    steps = whole_number(steps, f"With walkers={walkers:,}, steps", 0, most)
    crowd = rng.multinomial(walkers, model.start(model.first_or(start), False))
    counts = np.zeros(model.size, dtype=np.int64)
    for batch in progress(sampler.counts(crowd, steps, rng), "Walking", steps * walkers, np.sum):
        counts += batch
    return counts


class Sampler:
    def __init__(self, matrix: Array) -> None:
        self.size = len(matrix)
        self._matrix = matrix
        self._targets = [np.flatnonzero(row) for row in matrix]
        #: Row by row, where each move's stretch of [0, 1) ends.
        self._ends = [
            np.append(row[targets[:-1]].cumsum().clip(max=1), 1)
            for row, targets in zip(matrix, self._targets, strict=True)
        ]
        self._bits = min(12, (_TABLE_CELLS // self.size).bit_length() - 1)
        #: From so many walkers on, it is quicker to split each state's crowd by one draw.
        self.crowd = 2_000 + 8 * self.size * max(map(len, self._targets))

    def path(self, start: int, steps: int, rng: np.random.Generator) -> Iterator[Array]:
        """The states after `start`, in stretches. A seed's longer walk extends its shorter one."""
        state, done, splice_from = start, 0, _ALONE
        while done < steps:
            if len(self._targets[state]) == 1 and self._targets[state][0] == state:
                stretch = np.full(min(steps - done, _PIECES * _PIECE_STEPS), state)
            elif done < splice_from:
                stretch = self._alone(state, min(_ALONE, steps - done), rng)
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
        targets, ends = self._lists
        return np.array(
            [
                state := targets[state][bisect_right(ends[state], u)]
                for u in rng.random(steps).tolist()
            ]
        )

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
    def _lists(self) -> tuple[list[list[int]], list[list[float]]]:
        return [row.tolist() for row in self._targets], [row.tolist() for row in self._ends]

    @cached_property
    def _flat(self) -> tuple[Array, Array]:
        """All rows' ends on one line of whole numbers, 2³² to a table cell, and their moves."""
        span = 1 << (self._bits + 32)
        ends = [
            state * span + (row * span).round().astype(np.int64)
            for state, row in enumerate(self._ends)
        ]
        return np.concatenate(ends), np.concatenate(self._targets)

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
        targets = np.zeros((self.size, max(map(len, self._targets))), dtype=np.intp)
        chances = np.zeros(targets.shape)
        for state, row in enumerate(self._targets):
            targets[state, -len(row) :] = row
            chances[state, -len(row) :] = self._matrix[state, row]
        return targets, chances
