"""What the table shows beside a user's game: exact chances of winning, and the game's length."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from boardlab._base.text import Phrase
from boardlab.kit.analysis import QUICK_STATES, Analysis
from boardlab.kit.ruleset import Race
from boardlab.markov import Chain
from boardlab.markov.arrays import Array
from boardlab.markov.decisions import End, Solution, solve
from boardlab.markov.decisions.policies import at_random, following
from boardlab.markov.decisions.steps import Step, TooLarge, unwrapped

#: A length is followed until this chance of a longer game is left, or for so many turns.
_LEFT_OVER, MAX_TURNS = 1e-12, 5_000
_NEGLIGIBLE, _MAX_PLACES = 1e-9, 1_000


class Lengths(NamedTuple):
    #: By the number of turns.
    chances: list[float]
    mean: float


class Outlook:
    #: The best play, where there is such a thing.
    solution: Solution | None = None

    def chances(self, state: Any) -> list[float]:
        """By seat. For one player it is the mean of the points still to come."""
        raise NotImplementedError


class BestOutlook(Outlook):
    solution: Solution

    def __init__(self, ruleset: Analysis) -> None:
        self.solution = ruleset.solutions.get(False) or ruleset.solve()

    def chances(self, state: Any) -> list[float]:
        value = self.solution.value_of(state)
        return [value, 1 - value][: self.solution.players]


class CrowdOutlook(Outlook):
    """Of three or more, who have no best play: each of their choices is made at random."""

    def __init__(self, ruleset: Analysis) -> None:
        players, start = ruleset.players, ruleset.start
        step = following(ruleset.step, [at_random] * players)
        self._by_seat = [
            solve(partial(_for_one, step, players, seat), start, max_states=QUICK_STATES)
            for seat in range(players)
        ]

    def chances(self, state: Any) -> list[float]:
        return [solution.value_of(state) for solution in self._by_seat]


def _for_one(step: Step, players: int, seat: int, state: Any, roll: Any, choose: Any) -> Any:
    after = unwrapped(state, players, step(state, roll, choose))[1]
    return End(winner=0 if after.winner == seat else None) if isinstance(after, End) else after


class RaceOutlook(Outlook):
    """Of racers, from one racer's chain: each needs a number of turns that is their own."""

    def __init__(self, race: Race) -> None:
        try:
            chain = Chain.from_rule(
                lambda place, roll: place if place == race.goal else race.move(place, roll),
                list(race.start.places),
                _MAX_PLACES,
            )
        except TooLarge:
            raise TooLarge(Phrase("kit.notice.large_race", most=_MAX_PLACES)) from None
        self._columns = {place: column for column, place in enumerate(chain.states)}
        moves = chain.arrays.matrix()
        rows = [np.array([place != race.goal for place in chain.states], float)]
        # By place: the chance of arriving after the turns followed. A racer may also get stuck.
        to_come = np.zeros(len(moves))
        if race.goal in self._columns:
            to_come = rows[0] * chain.arrays.hitting_probability([race.goal])
        while len(rows) < 2 or (to_come.max() > _LEFT_OVER and len(rows) <= MAX_TURNS):
            rows.append(moves @ rows[-1])
            to_come = moves @ to_come
        if race.players * to_come.max() * rows[-1].max() ** (race.players - 1) > _NEGLIGIBLE:
            raise TooLarge(Phrase("markov.answer.long_race", most=MAX_TURNS))
        #: By own turns and by place: the chance of not having arrived yet.
        self._still_out = np.array(rows)

    def chances(self, state: Any) -> list[float]:
        seats = np.roll(np.arange(len(state.places)), -state.seat)
        wins = self._endings(state).reshape(-1, len(seats)).sum(axis=0)
        return [float(wins[place]) for place in np.argsort(seats)]

    def lengths(self, state: Any) -> Lengths:
        chances = np.append(0, self._endings(state))
        mean = chances @ np.arange(len(chances)) if chances.sum() > 1 - _NEGLIGIBLE else np.inf
        return Lengths(chances.tolist(), float(mean))

    def _endings(self, state: Any) -> Array:
        """The chance that the race ends with each of the turns to come."""
        in_order = state.places[state.seat :] + state.places[: state.seat]
        out = self._still_out[:, [self._columns[place] for place in in_order]]
        going_on = [
            out[1:, : moved + 1].prod(axis=1) * out[:-1, moved + 1 :].prod(axis=1)
            for moved in range(len(in_order))
        ]
        return -np.diff(np.append(1, np.transpose(going_on)))


def outlook_of(ruleset: Analysis) -> Outlook:
    if isinstance(ruleset, Race):
        return RaceOutlook(ruleset)
    return CrowdOutlook(ruleset) if ruleset.players > 2 else BestOutlook(ruleset)


def lengths_of(ruleset: Analysis) -> Lengths:
    """Under the play that its outlook supposes."""
    if isinstance(ruleset, Race):
        return RaceOutlook(ruleset).lengths(ruleset.start)
    chain, start = ruleset.chain("random" if ruleset.players > 2 else "best"), ruleset.start
    ends = [state for state in chain.states if isinstance(state, End)]
    if not ends:
        return Lengths([], np.inf)
    mean = float(chain.arrays.first_passage(ends)[chain.arrays.position(start)])
    turns = int(min(20 + 8 * mean, MAX_TURNS if mean < np.inf else 200))
    return Lengths(chain.arrays.hitting_time(ends, {start: 1}, turns).tolist(), mean)
