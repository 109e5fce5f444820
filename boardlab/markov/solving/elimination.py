"""Solve a system however rare its events are, by taking states out of it.

A state that is taken out hands its moves on to those that lead to it. Nothing is ever subtracted
and the numbers are `Wide`, so the answer needs no check. Each round takes many states that are not
neighbours, those with the fewest moves first.
"""

from typing import NamedTuple

import numpy as np

from boardlab._base.progress import Meter
from boardlab.markov.arrays import Array
from boardlab.markov.solving.system import System
from boardlab.markov.solving.wide import Wide

#: Moves handled in all rounds together: so many, and so many for each that the system has.
_MOST_WORK, _MOST_WORK_A_MOVE = 50_000_000, 20
_MOST_NEW_MOVES = 20_000_000
#: A smaller chance had lost digits before it came here.
_LEAST_CHANCE = 1e-308


class _Moves(NamedTuple):
    """In the order of their sources."""

    sources: Array
    targets: Array
    chances: Wide

    def where(self, mask: Array) -> "_Moves":
        return _Moves(self.sources[mask], self.targets[mask], self.chances[mask])

    def reversed(self) -> "_Moves":
        return _Moves(self.targets, self.sources, self.chances)

    def expected(self, values: Wide) -> Wide:
        """For each source, the sum of chance × the target's value."""
        chances = self.chances if values.digits.ndim == 1 else self.chances[:, None]
        return (chances * values[self.targets]).sums(self.sources, len(values.digits))


def solve(system: System) -> Wide | None:
    """None if the moves multiply too much on the way."""
    given = np.append(system.moves.data, system.leaks[system.leaks > 0])
    if given.min(initial=1) < _LEAST_CHANCE:
        return None
    moves = _Moves(system.moves.sources, system.moves.indices, Wide.of(system.moves.data))
    leaks, gains = Wide.of(system.leaks), Wide.of(system.gains)
    rng, rounds = np.random.default_rng(0), []
    work_left = _MOST_WORK + _MOST_WORK_A_MOVE * system.moves.nnz
    with Meter("Solving", len(system.leaks), unit_scale=True) as meter:
        while size := len(leaks.digits):
            taken, new_moves = _to_take(moves, size, rng)
            into, out = moves.where(taken[moves.targets]), moves.where(taken[moves.sources])
            work_left -= len(moves.sources) + new_moves
            work_left -= (size + len(into.sources)) * system.gains.shape[1]
            if work_left < 0 or new_moves > _MOST_NEW_MOVES:
                return None
            leaving = moves.chances.sums(moves.sources, size) + leaks
            handed, drawn = (out.reversed(), into.reversed()) if system.transposed else (into, out)
            rounds.append((taken, drawn, gains[taken], leaving[taken, None]))
            gains = (gains + handed.expected(gains / leaving[:, None]))[~taken]
            leaks = (leaks + into.expected(leaks / leaving))[~taken]
            moves = _without(taken, moves, _through(into, out, leaving))
            meter(int(taken.sum()))
    values = gains
    for taken, drawn, own, leaving in reversed(rounds):
        known, values = values, Wide.of(np.zeros((len(taken), system.gains.shape[1])))
        values[~taken] = known
        values[taken] = (own + drawn.expected(values)[taken]) / leaving
    return values


def _to_take(moves: _Moves, size: int, rng: np.random.Generator) -> tuple[Array, int]:
    """A mask of the states that make fewer new moves than their neighbours, and how many in all."""
    sources, targets, _ = moves
    made = np.bincount(sources, minlength=size) * np.bincount(targets, minlength=size)
    cost, taken = made + rng.random(size), made <= 2 * np.median(made)
    taken[np.where(cost[sources] > cost[targets], sources, targets)] = False
    return taken, int(made[taken].sum())


def _through(into: _Moves, out: _Moves, leaving: Wide) -> _Moves:
    """Each move into a taken state, joined to each move out of it."""
    ways = np.bincount(out.sources, minlength=len(leaving.digits))
    counts, firsts = ways[into.targets], (ways.cumsum() - ways)[into.targets]
    before = np.repeat(np.arange(len(counts)), counts)
    after = np.arange(len(before)) + (firsts - (counts.cumsum() - counts))[before]
    chances = into.chances[before] * (out.chances / leaving[out.sources])[after]
    return _Moves(into.sources[before], out.targets[after], chances)


def _without(taken: Array, moves: _Moves, added: _Moves) -> _Moves:
    """The moves among the other states, numbered afresh. A move to itself changes nothing."""
    kept = moves.where(~taken[moves.sources] & ~taken[moves.targets])
    added = added.where(added.sources != added.targets)
    numbers, size = np.cumsum(~taken, dtype=np.int64) - 1, len(taken)
    cells = [numbers[part.sources] * size + numbers[part.targets] for part in (kept, added)]
    distinct, groups = np.unique(np.concatenate(cells), return_inverse=True)
    chances = kept.chances.followed_by(added.chances).sums(groups, len(distinct))
    sources, targets = np.array(np.divmod(distinct, size), dtype=np.intp)
    return _Moves(sources, targets, chances)
