"""A table whose dice do not depend on what the other players do."""

import random
from collections.abc import Callable, Sequence
from math import floor
from typing import Any, TypeAlias, TypeVar

from boardlab.engine.bots import Bot
from boardlab.engine.chance import Chance, Dice, Throw
from boardlab.engine.tables.fast import FastTable

T = TypeVar("T")
Uniform: TypeAlias = Callable[[], float]


def _stream(key: str) -> Uniform:
    return random.Random(key).random


class Streams(dict[str, Uniform]):
    """A generator of numbers in [0, 1) for each purpose, made when it is first needed."""

    def __init__(self, key: str) -> None:
        self._key = key

    def __missing__(self, purpose: str) -> Uniform:
        self[purpose] = _stream(f"{self._key}/{purpose}")
        return self[purpose]


class StreamTable(FastTable):
    """Each seat has dice of its own for each purpose, and each deck an order of its own.

    With one stream for all, the first different choice would shift every later roll, and two
    games on one seed would share next to nothing.
    """

    def __init__(self, key: str, bots: Sequence[Bot]) -> None:
        super().__init__(0, bots)
        self._key = key
        #: Plain dicts, which Python reads faster.
        self._throws: list[dict[str, Uniform]] = [{} for _ in bots]
        self._others = Streams(key)

    def roll(self, dice: Dice, seat: int, purpose: str) -> Throw:
        try:
            uniform = self._throws[seat][purpose]
        except KeyError:
            uniform = self._throws[seat][purpose] = _stream(f"{self._key}/{seat}/{purpose}")
        return dice.throws[floor(uniform() * dice.ways)]

    def uniform(self, purpose: str) -> float:
        return self._others[purpose]()

    def pick(self, chance: Chance[Any], purpose: str) -> Any:
        return chance.sample(self.uniform(purpose))

    def deal(self, cards: Sequence[T], pile: str) -> T:
        return cards[floor(self.uniform(pile) * len(cards))]

    def whim(self) -> float:
        return self._others["whim"]()
