"""Who arrives first, of players who do not affect each other.

A race is followed step by step, each player by their own chain. Only a race that is too slow for
that is solved as one joint chain, whose size is the product of theirs.
"""

import math
from collections.abc import Iterator
from functools import reduce
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from boardlab._base.errors import BadInput, brief_repr, flag
from boardlab._base.progress import progress
from boardlab._base.text import Phrase
from boardlab.markov import solving
from boardlab.markov.arrays import Array, mask_of
from boardlab.markov.chain import Chain
from boardlab.markov.limits import LEAST_HELD, MAX_ERROR, MAX_JOINT_MOVES, MAX_ROWS
from boardlab.markov.sparse import Sparse

#: A race is followed until what is left is this share of its smallest chance.
_LEFT_OVER = MAX_ERROR / 100
_STEPS_AT_ONCE, _FEW_STEPS = 64, 5_000


def race(*players: tuple[Chain, Any, Any], in_turns: bool = True) -> "pd.Series[float]":
    """Each player's chance to arrive first. A player is a `(chain, target, start)`.

    They step in the order given. Without `in_turns` they step at once, and "tie" has the chance
    that several arrive first. "nobody" is there if it can happen that none ever arrives.
    """
    in_turns = flag(in_turns, "in_turns")
    for player in players or [players]:
        if not (
            isinstance(player, tuple | list) and len(player) == 3 and isinstance(player[0], Chain)
        ):
            raise BadInput(Phrase("markov.input.not_runner", got=brief_repr(player)))
    runners = [_Runner(*player) for player in players]
    endings = _by_steps(runners, in_turns, _FEW_STEPS)
    if endings is None and math.prod(runner.moves.nnz for runner in runners) <= MAX_JOINT_MOVES:
        endings = _jointly(runners, in_turns)
    if endings is None and _steps_needed(runners) <= MAX_ROWS:
        endings = _by_steps(runners, in_turns, MAX_ROWS)
    if endings is None:
        raise BadInput(Phrase("markov.answer.slow_race", most=MAX_ROWS, moves=MAX_JOINT_MOVES))
    *wins, tie = endings.tolist()
    chances: dict[Any, float] = dict(enumerate(wins))
    if not in_turns:
        chances["tie"] = tie
    if nobody := math.prod(runner.chance_of_never() for runner in runners):
        chances["nobody"] = nobody
    return pd.Series(chances, name="probability").rename_axis("winner")


def _endings(arriving: Array, behind: Array, in_turns: bool) -> Array:
    """The chance that each player wins at a step, and last that of a tie.

    Both arrays have a row for each player: the chance to arrive just then, and not to have yet.
    """
    rivals = behind + arriving if in_turns else behind
    wins = [
        now * behind[:seat].prod(axis=0) * rivals[seat + 1 :].prod(axis=0)
        for seat, now in enumerate(arriving)
    ]
    one, several = np.zeros((2, arriving.shape[1]))
    none = one + 1
    for now, later in () if in_turns else zip(arriving, behind, strict=True):
        several = several * (later + now) + one * now
        none, one = none * later, one * later + none * now
    return np.array([*wins, several])


def _by_steps(runners: list["_Runner"], in_turns: bool, most: int) -> Array | None:
    """None if the race is not settled after so many steps."""
    steps = zip(*(runner.steps() for runner in runners), strict=True)
    endings, is_self = np.zeros(len(runners) + 1), np.eye(len(runners), dtype=bool)
    for _ in progress(range(0, most, _STEPS_AT_ONCE), "Steps", most, lambda _: _STEPS_AT_ONCE):
        arriving, on_the_way, lost = np.array(list(islice(steps, _STEPS_AT_ONCE))).T
        behind = on_the_way + lost
        endings += _endings(arriving, behind, in_turns).sum(axis=1)
        to_come = on_the_way[:, -1] * np.where(is_self, 1, behind[:, -1]).prod(axis=1)
        wanted = (
            endings[:-1] if in_turns or len(runners) == 1 else endings[:-1].clip(0, endings[-1])
        )
        if (to_come <= _LEFT_OVER * np.maximum(wanted, LEAST_HELD)).all():
            return endings
    return None


def _steps_needed(runners: list["_Runner"]) -> float:
    """Roughly. A rival who may never arrive does not hasten the end."""
    rates = np.array([1 / runner.longest_wait() for runner in runners])
    is_sure = np.array([not runner.chance_of_never() for runner in runners])
    slowest = rates[is_sure].sum() + (0 if is_sure.all() else rates[~is_sure].min())
    return float(-math.log(_LEFT_OVER) / slowest)


def _jointly(runners: list["_Runner"], in_turns: bool) -> Array:
    places = np.indices([len(runner.shares) for runner in runners]).reshape(len(runners), -1)
    by_player = list(zip(runners, places, strict=True))
    arriving = np.array([runner.arriving[at] for runner, at in by_player])
    behind = np.array([runner.moves.row_sums()[at] for runner, at in by_player])
    endings = _endings(arriving, behind, in_turns)
    leaks = endings.sum(axis=0)
    leaks[-1] = 1  # There all are lost, and the race is over.
    moves = reduce(_together, [runner.moves for runner in runners])
    starts = reduce(np.kron, [runner.shares for runner in runners])
    at_once = np.array([[[runner.arrived], [runner.shares.sum()]] for runner in runners])
    first = _endings(at_once[:, 0], at_once[:, 1], in_turns)[:, 0]
    return np.asarray(first + endings @ solving.solve(moves, leaks, starts, transposed=True))


def _together(one: Sparse, other: Sparse) -> Sparse:
    """The moves of two players who step at once: the Kronecker product."""
    size = other.shape[0]
    sources = np.add.outer(one.sources * size, other.sources).ravel()
    targets = np.add.outer(one.indices * size, other.indices).ravel()
    chances = np.outer(one.data, other.data).ravel()
    return Sparse.of(sources, targets, chances, (one.shape[0] * size,) * 2)


class _Runner:
    """A player's states on the way to the target, and a last one for all that never lead there."""

    def __init__(self, chain: Chain, target: Any, start: Any) -> None:
        model = chain._model
        moves, shares = model.floats.moves, model.start(start, exact=False)
        goals = model.labels.several(target)
        is_goal = mask_of(goals, model.size)
        is_reached = model.structure.reached_from(np.flatnonzero(shares), avoiding=goals)
        inside = np.flatnonzero(is_reached & model.structure.reaching(goals) & ~is_goal)
        lost = len(inside)
        places = np.full(model.size, lost)
        places[inside] = np.arange(lost)
        rows = moves.rows(inside)
        going = rows.where(~is_goal[rows.indices])
        cells = np.append(going.sources, lost), np.append(places[going.indices], lost)
        self.moves = Sparse.of(*cells, np.append(going.data, 1), (lost + 1, lost + 1))
        #: By state: the chance to arrive with the next step, and to start there.
        self.arriving = np.append(rows @ is_goal.astype(float), 0)
        self.shares = np.bincount(places, shares * ~is_goal, lost + 1)
        self.arrived = float(shares[goals].sum())

    def steps(self) -> Iterator[tuple[float, float, float]]:
        """For each step from 0: the chance to arrive just then, to arrive maybe, and never to."""
        arrived, shares, entering = self.arrived, self.shares, self.moves.transposed()
        while True:
            yield arrived, shares[:-1].sum(), shares[-1]
            arrived, shares = float(shares @ self.arriving), entering @ shares

    def longest_wait(self) -> float:
        """The mean steps until it has arrived or is lost, from the worst state."""
        return float(self._gathered(np.ones(len(self.shares) - 1)).max(initial=1))

    def chance_of_never(self) -> float:
        losses = self._losses()
        never = self._gathered(losses) if losses.any() else losses
        return float(self.shares @ np.append(never, 1))

    def _losses(self) -> Array:
        return self.moves.columns(np.array([len(self.shares) - 1])).row_sums()[:-1]

    def _gathered(self, gains: Array) -> Array:
        inside = np.arange(len(gains))
        leaks = self.arriving[:-1] + self._losses()
        return solving.solve(self.moves.rows(inside).columns(inside), leaks, gains)
