"""The first win of the jackpot within a game's tickets and luck rolls."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from boardlab._base.errors import BadInput
from boardlab._base.progress import progress
from boardlab._base.text import Phrase
from boardlab.engine import frames
from boardlab.firstflat.board import Board
from boardlab.firstflat.jackpot_record import LUCK_ROLL, TICKET
from boardlab.firstflat.odds.lottery_odds import LotteryOdds
from boardlab.firstflat.referee.fortune import JACKPOT_CAUSES, fortune_of
from boardlab.firstflat.referee.sandbox import ME, Sandbox, luck_odds
from boardlab.firstflat.rules import Rules
from boardlab.markov.arrays import Array

if TYPE_CHECKING:
    import pandas as pd

#: The pots of one game, summed over its steps. Fractions are slower, and get a twentieth of it.
MAX_WORK = 10_000_000


class FirstWin(NamedTuple):
    """The chance that the pot is won at all, and its `mean` size then; None if it cannot be."""

    chance: Any
    mean: Any
    #: The chance of each size, the stake included.
    by_size: dict[int, Any]

    @property
    def sizes(self) -> "pd.Series[Any]":
        return frames.series(self.by_size, "pot")

    def __repr__(self) -> str:
        mean = None if self.mean is None else float(self.mean)
        return f"FirstWin(chance={float(self.chance)}, mean={mean})"


def first_win(
    board: Board,
    rules: Rules,
    threshold: int,
    start: int,
    orders: Sequence[str],
    exact: bool = False,
) -> FirstWin:
    """Return the odds for a game picked at random among these orders of tickets and luck rolls."""
    pot = _Pot(board, rules, threshold, exact)
    # Luck rolls after the last ticket change no win.
    games = Counter(order.rstrip(LUCK_ROLL) for order in orders)
    pots, chances = np.zeros(1, np.int64), np.array([pot.number(0)])
    for order, count in progress(games.items(), "Games"):
        wins = [(won, odds * count / len(orders)) for won, odds in pot.wins(start, order)]
        pots, chances = _summed(*map(np.concatenate, zip((pots, chances), *wins, strict=True)))
    sizes = {size: p for size, p in zip(pots.tolist(), chances.tolist(), strict=True) if p}
    chance = sum(sizes.values(), pot.number(0))
    mean = sum(size * share for size, share in sizes.items()) / chance if chance else None
    return FirstWin(chance, mean, sizes)


def evenly(tickets: int, luck_rolls: int) -> str:
    """Return the order that spreads the tickets evenly among the luck rolls."""
    counts = (LUCK_ROLL, luck_rolls), (TICKET, tickets)
    times = [((n + 0.5) / count, step) for step, count in counts for n in range(count)]
    return "".join(step for _, step in sorted(times))


class _Pot:
    """Follows the pots that nobody has won yet, as an array of amounts and one of chances."""

    def __init__(self, board: Board, rules: Rules, threshold: int, exact: bool) -> None:
        self.number: Any = Fraction if exact else float
        self._design, self._threshold = rules.lottery, threshold
        self._most_work = MAX_WORK // 20 if exact else MAX_WORK
        self._win = self.number(LotteryOdds(None, board, rules).jackpot_chance())
        odds = ((board.luck_result(total), p) for total, p in luck_odds(board, rules).items())
        self._lines = {line: p for line, p in odds if line.effect in JACKPOT_CAUSES}
        chances = 1 - sum(self._lines.values()), *self._lines.values()
        self._luck = np.array(list(map(self.number, chances)))
        self._view = Sandbox(board, rules).view
        #: A sorted row for each pot met so far: that pot, and what each line makes of it.
        self._table = np.zeros((0, len(chances)), np.int64)

    def wins(self, start: int, order: str) -> Iterator[tuple[Array, Array]]:
        """Yield, for each ticket, the pots that it may be the first to win, and their chances."""
        pots, chances, work = np.array([start], np.int64), np.array([self.number(1)]), 0
        for step in order:
            if (work := work + len(pots)) > self._most_work:
                raise BadInput(Phrase("firstflat.odds.too_much", what="tickets, luck_rolls"))
            if step == TICKET:
                dear = pots >= self._threshold
                pots = pots + np.where(dear, self._design.jackpot_stake, self._design.stake)
                yield pots[dear], chances[dear] * self._win
                chances = np.where(dear, chances * (1 - self._win), chances)
            else:
                pots, chances = _summed(self._after_luck(pots), np.outer(chances, self._luck))

    def _after_luck(self, pots: Array) -> Array:
        if len(unseen := np.unique(pots[~np.isin(pots, self._table[:, 0])])):
            table = np.vstack([self._table, list(map(self._row, unseen.tolist()))])
            self._table = table[table[:, 0].argsort()]
        return self._table[np.searchsorted(self._table[:, 0], pots)]

    def _row(self, pot: int) -> list[int]:
        self._view.state.jackpot = pot
        return [pot, *(pot + fortune_of(self._view, ME, line).jackpot for line in self._lines)]


def _summed(pots: Array, chances: Array) -> tuple[Array, Array]:
    """Return each pot once, in order, with the sum of its chances."""
    distinct, places = np.unique(pots.ravel(), return_inverse=True)
    sums = np.zeros(len(distinct), chances.dtype)
    np.add.at(sums, places, chances.ravel())
    return distinct, sums
