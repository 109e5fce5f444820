"""One player alone with the real rules, run down every branch of the dice for exact odds."""

import contextlib
import copy
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias, TypeVar

from boardlab.engine.chance import Chance, Dice, Throw
from boardlab.engine.referee import TurnOver
from boardlab.engine.steps import Decision, Event, Move, Pass
from boardlab.engine.tables.exact import Branches, as_fractions
from boardlab.firstflat.board import Board
from boardlab.firstflat.referee.fortune import throw_for_luck
from boardlab.firstflat.referee.lottery import play_ticket
from boardlab.firstflat.referee.turn import Referee
from boardlab.firstflat.rules import Lottery, Rules
from boardlab.firstflat.state import Player, State
from boardlab.firstflat.view import View

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)
Policy: TypeAlias = Callable[[Referee, Decision], Move]
Roller: TypeAlias = Callable[[Chance[Any]], Any]

#: The lone player's seat.
ME = 0


def decline(play: Referee, decision: Decision) -> Move:
    """Pass, or where that is not allowed make the first legal move."""
    options = play.view.options(decision)
    return Pass() if Pass() in options else options[0]


class Sandbox:
    """A table whose dice take every path. Each path starts from the same position."""

    logs = True

    def __init__(
        self,
        board: Board,
        rules: Rules,
        player: Player | None = None,
        cash: int = 0,
        jackpot: int = 0,
        policy: Policy = decline,
    ) -> None:
        self.board, self.rules, self.policy = board, rules, policy
        self.player, self.cash, self.jackpot = player or Player(), cash, jackpot
        self._roll: Roller = Branches()
        self.reset()

    @property
    def view(self) -> View:
        return self.referee.view

    def reset(self) -> Referee:
        player = copy.copy(self.player)
        player.items = list(player.items)
        state = State(cash=[self.cash], out=[False], players=[player], jackpot=self.jackpot)
        self.referee = Referee(self.board, self.rules, state, self, max_rounds=1)
        #: What the path now being run has told.
        self.events: list[Event] = []
        return self.referee

    def weights(self, rule: Callable[[Referee], H]) -> dict[H, int]:
        self._roll = branches = Branches()
        return branches.weigh(lambda: rule(self.reset()))

    def once(self, rule: Callable[[Referee], T], roll: Roller) -> T:
        """One path only, on which `roll` says how the dice fall."""
        self._roll = roll
        return rule(self.reset())

    def odds(self, rule: Callable[[Referee], H]) -> dict[H, Fraction]:
        return as_fractions(self.weights(rule))

    def after(self, rule: Callable[[Referee, int], object]) -> View:
        """The position after a rule without dice, which may even end the game."""
        with contextlib.suppress(TurnOver):
            rule(self.reset(), ME)
        return self.view

    def roll(self, dice: Dice, seat: int, purpose: str) -> Throw:
        throw: Throw = self._roll(dice)
        return throw

    def pick(self, chance: Chance[Any], purpose: str) -> Any:
        return self._roll(chance)

    def deal(self, cards: Sequence[T], pile: str) -> T:
        return cards[int(self._roll(Chance(range(len(cards)))))]

    def ask(self, decision: Decision) -> Move:
        return self.policy(self.referee, decision)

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
        self.events.append(Event(0, kind, player, square, cash, other, amount, detail))

    def is_bot(self, seat: int) -> bool:
        return True

    def whim(self) -> float:
        return 0.0


class Draw(NamedTuple):
    """How one lottery ticket went."""

    hits: int
    payout: int
    pot_left: int


def one_ticket(
    board: Board, lottery: Lottery, pot: int, jackpot: bool
) -> tuple[Sandbox, Callable[[Referee], Draw]]:
    """A buyer who has just the ticket's price, and the rule to run on them."""

    def buy(play: Referee) -> Draw:
        return Draw(
            play_ticket(play, ME, lottery, jackpot).hits, play.view.cash(ME), play.view.jackpot
        )

    return Sandbox(board, board.rules, cash=lottery.price(jackpot), jackpot=pot), buy


@lru_cache(maxsize=4096)
def ticket_odds(board: Board, lottery: Lottery, pot: int, jackpot: bool) -> dict[Draw, Fraction]:
    """The chance of each draw of a capped lottery. Do not change it."""
    sandbox, buy = one_ticket(board, lottery, pot, jackpot)
    return sandbox.odds(buy)


@lru_cache(maxsize=64)
def ticket_line(board: Board, lottery: Lottery, jackpot: bool) -> tuple[Fraction, Fraction]:
    """A ticket's mean gain after its price, as (with an empty pot, for each forint in the pot)."""

    def gain(pot: int) -> Fraction:
        odds = ticket_odds(board, lottery, pot, jackpot).items()
        return sum((draw.payout * p for draw, p in odds), Fraction(-lottery.price(jackpot)))

    return gain(0), gain(1) - gain(0)


@lru_cache(maxsize=64)
def luck_odds(board: Board, rules: Rules) -> dict[int, Fraction]:
    """The chance of each sum of the luck roll. Do not change it."""
    odds = Sandbox(board, rules).odds(lambda play: throw_for_luck(play, ME).sum)
    return dict(sorted(odds.items()))
