"""The table of a simulation: bots in every seat, a stream of dice, no events and no snapshots."""

import random
from collections.abc import Callable, Sequence
from functools import cached_property
from math import floor
from typing import Any, TypeVar

from boardlab.engine.bots import Bot, bot_move, is_shipped
from boardlab.engine.chance import Chance, Dice, Throw
from boardlab.engine.referee import Referee
from boardlab.engine.steps import Decision, Move

T = TypeVar("T")


class FastTable:
    referee: Referee[Any]

    def __init__(self, seed: int, bots: Sequence[Bot]) -> None:
        self._seed = seed
        self._bots = bots
        self._trusted = [vars(type(bot)).get("TRUSTED") and is_shipped(bot) for bot in bots]
        self._turn = self._moves = 0

    @cached_property
    def _uniform(self) -> Callable[[], float]:
        return random.Random(self._seed).random

    @property
    def logs(self) -> bool:
        return type(self).tell is not FastTable.tell

    def play_out(self, referee: Referee[Any]) -> None:
        """Play a referee that sits at this table to the end of its game."""
        self.referee = referee
        referee.play_to_the_end()

    def roll(self, dice: Dice, seat: int, purpose: str) -> Throw:
        return dice.sample(self._uniform())

    def pick(self, chance: Chance[Any], purpose: str) -> Any:
        return chance.sample(self._uniform())

    def deal(self, cards: Sequence[T], pile: str) -> T:
        return cards[floor(self._uniform() * len(cards))]

    def ask(self, decision: Decision) -> Move:
        seat = decision.seat
        if self._trusted[seat]:
            move: Move = getattr(self._bots[seat], decision.kind)(self.referee.view, decision)
            return move
        turn = self.referee.state.turn
        self._turn, self._moves = turn, self._moves + 1 if turn == self._turn else 1
        return bot_move(self._bots[seat], self.referee, decision, self._moves)

    def tell(
        self,
        kind: str,
        player: int | None = None,
        square: int | None = None,
        cash: int = 0,
        other: int | None = None,
        amount: int | None = None,
        detail: str | None = None,
    ) -> None:
        """Nobody reads a simulation's log."""

    def is_bot(self, seat: int) -> bool:
        return True

    def whim(self) -> float:
        return self._uniform()
