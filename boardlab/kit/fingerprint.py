"""Tell rules apart by what they do, so that a save outlives a new comment but not a new goal.

Saves hold the result, so neither the trial nor what it notes may change.
"""

import hashlib
import random
from collections import deque
from functools import partial
from typing import Any

from boardlab._base.progress import progress
from boardlab.engine.cards import DealtHands
from boardlab.engine.chance import Chance, as_chance
from boardlab.engine.mistakes import check_keys, checking_rule
from boardlab.kit.writing import written
from boardlab.markov.decisions.steps import (
    End,
    Step,
    check_repeats,
    checked_choice,
    mistake,
    note_state,
    unwrapped,
)

MAX_QUESTIONS_A_STEP = 10_000
#: Each of the two searches runs the rule so often, and so often in a row from one state.
_RUNS, _TRIES = 2_500, 5
#: The trial meets prizes that no game will, such as St Petersburg's after 400 tails.
_MOST_POINTS = 1e300
#: A rule may deal from another deck in each run. The trial ends when so many hands were listed.
_MOST_HANDS = 500_000


def fingerprint(step: Step, start: Any, players: int) -> str:
    """A trial run over the states near the start, and then towards the end. It names mistakes."""
    trial = _Trial(step, players)
    with checking_rule():
        for take in (deque.popleft, deque.pop):
            waiting: deque[Any] = deque()
            for _ in progress(range(_RUNS // _TRIES), "Trying the rule"):
                if trial.hands > _MOST_HANDS:
                    break
                if not waiting:
                    waiting, seen = deque([start]), {start}
                state = take(waiting)
                for after in trial.next_states(state):
                    if after not in seen:
                        seen.add(after)
                        waiting.append(after)
    return hashlib.sha256("\n".join(trial.notes).encode(errors="replace")).hexdigest()[:16]


class _Trial:
    def __init__(self, step: Step, players: int) -> None:
        self._step, self._players = step, players
        self._uniform = random.Random(0).random
        self._chances: dict[tuple[Any, ...], int] = {}
        self._last: tuple[object, int] = None, 0
        self._decks: set[str] = set()
        self.notes, self.hands = [str(players)], 0

    def next_states(self, state: Any) -> list[Any]:
        self._state, found = state, []
        self.notes.append(written(state))
        for _ in range(_TRIES):
            self._rolled: list[Any] = []
            self._chosen: list[Any] = []
            try:
                result = self._step(state, self._roll, self._choose)
            except Exception as error:
                note_state(error, state)
                raise
            points, after = unwrapped(state, self._players, result, _MOST_POINTS)
            again = partial(check_repeats, self._step, state, self._rolled, self._chosen, result)
            again()
            check_keys(again)
            self.notes.append(written(after) + (written(points) if points else ""))
            found += [] if isinstance(after, End) else [after]
        return found

    def _roll(self, chance: Chance[Any], hidden: bool = False) -> Any:
        chance = as_chance(chance)
        if isinstance(chance, DealtHands):
            self.notes.append(deck := written(chance.dealt))
            self.hands += 0 if deck in self._decks else len(chance.outcomes)
            self._decks.add(deck)
        else:
            self.notes.append(str(self._number(chance)))
        self.notes += ["hidden"] if hidden else []
        # A rare outcome is tried as often as any other.
        self._rolled.append(self._any_of(chance.outcomes))
        return self._rolled[-1]

    def _number(self, chance: Chance[Any]) -> int:
        """A chance step is noted in full when it is first met, and after that by this number."""
        if chance is not self._last[0]:
            key = chance.outcomes, chance.weights
            if key not in self._chances:
                self._chances[key] = len(self._chances)
                self.notes.append(written(key))
            self._last = chance, self._chances[key]
        return self._last[1]

    def _choose(self, seat: Any, offered: Any = None) -> Any:
        options = checked_choice(self._state, self._players, seat, offered)
        self._chosen.append(self._any_of(options))
        self.notes.append(f"{seat} {len(options)} {written(self._chosen[-1])}")
        return self._chosen[-1]

    def _any_of(self, values: tuple[Any, ...]) -> Any:
        if len(self._rolled) + len(self._chosen) == MAX_QUESTIONS_A_STEP:
            raise mistake("endless_step", state=self._state, most=MAX_QUESTIONS_A_STEP)
        return values[int(self._uniform() * len(values))]
