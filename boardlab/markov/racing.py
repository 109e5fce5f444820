"""Who arrives first, of players who do not affect each other. Their joint chain is never built."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from boardlab._base.errors import BadInput, brief_repr, flag
from boardlab._base.progress import progress
from boardlab._base.text import Phrase
from boardlab.markov.arrays import mask_of
from boardlab.markov.chain import Chain
from boardlab.markov.limits import LEAST_HELD, MAX_ERROR, MAX_ROWS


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
    wins, tie = np.zeros(len(runners)), 0.0
    is_self = np.eye(len(runners), dtype=bool)
    moves_later = np.triu(~is_self) & in_turns
    steps = islice(zip(*(runner.steps() for runner in runners), strict=True), MAX_ROWS)
    for step in progress(steps, "Steps"):
        arriving, on_the_way, lost = np.array(step).T
        behind = on_the_way + lost
        # Row i has each rival's chance of not having arrived when i steps.
        rivals = np.where(is_self, 1, behind + moves_later * arriving)
        wins += arriving * rivals.prod(axis=1)
        tie += _several(arriving, behind)
        to_come = on_the_way * np.where(is_self, 1, behind).prod(axis=1)
        wanted = wins if in_turns or len(runners) == 1 else np.minimum(wins, tie)
        if (to_come <= MAX_ERROR / 100 * np.maximum(wanted, LEAST_HELD)).all():
            break
    else:
        raise BadInput(Phrase("markov.answer.long_race", most=MAX_ROWS))
    chances: dict[Any, float] = dict(enumerate(wins.tolist()))
    if not in_turns:
        chances["tie"] = tie
    if nobody := float(np.prod([runner.chance_of_never() for runner in runners])):
        chances["nobody"] = nobody
    return pd.Series(chances, name="probability").rename_axis("winner")


def _several(arriving: Any, behind: Any) -> float:
    """The chance that two or more arrive now, and none did before."""
    none, one, more = 1.0, 0.0, 0.0
    for now, later in zip(arriving.tolist(), behind.tolist(), strict=True):
        none, one, more = none * later, one * later + none * now, more * (later + now) + one * now
    return more


class _Runner:
    def __init__(self, chain: Chain, target: Any, start: Any) -> None:
        model = chain._model
        self.floats, self.shares = model.floats, model.start(start, exact=False)
        self.goals = model.labels.several(target)
        self.is_lost = ~model.structure.reaching(self.goals)
        self.is_on_the_way = ~self.is_lost & ~mask_of(self.goals, model.size)

    def steps(self) -> Iterator[tuple[float, float, float]]:
        """For each step from 0: the chance to arrive just then, to arrive maybe, and never to."""
        on_the_way, lost = self.is_on_the_way.astype(float), self.is_lost.astype(float)
        for shares in self.floats.flow(self.shares, stop_at=self.goals):
            yield shares[self.goals].sum(), shares @ on_the_way, shares @ lost

    def chance_of_never(self) -> float:
        never, inside = self.is_lost.astype(float), np.flatnonzero(self.is_on_the_way)
        if never.any():
            never[inside] = self.floats.gathered(inside, self.floats.expected(never)[inside])
        return float(self.shares @ never)
