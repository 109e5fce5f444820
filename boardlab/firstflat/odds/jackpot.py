"""How the pot grows, and how large it is when somebody wins it."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, Any

from boardlab._base.errors import BadInput, brief_repr, whole_number
from boardlab._base.progress import progress
from boardlab._base.text import Phrase
from boardlab.firstflat.jackpot_record import LUCK_ROLL, TICKET
from boardlab.firstflat.odds.first_win import FirstWin, evenly, first_win
from boardlab.firstflat.odds.lottery_odds import LotteryOdds
from boardlab.firstflat.odds.situation import BoardLike, board_and_rules, by_key, exact_series
from boardlab.firstflat.referee.fortune import luck_roll
from boardlab.firstflat.referee.sandbox import ME, Sandbox, ticket_odds
from boardlab.firstflat.referee.turn import Referee
from boardlab.firstflat.rules import MAX_MONEY, Rules

if TYPE_CHECKING:
    import pandas as pd

MAX_TICKETS = 400
MAX_POTS = 3_000
MAX_STEPS = 150_000
_STEPS = {TICKET, LUCK_ROLL}

Pots = dict[int, Fraction]


class JackpotOdds:
    """The pot when players buy the plain ticket below `threshold`, and the dearer one from there.

    `start` is the pot at first; by default the rules' own.
    """

    def __init__(
        self,
        threshold: int = 0,
        start: int | None = None,
        board: BoardLike = None,
        rules: Rules | None = None,
    ) -> None:
        self._board, self._rules = board_and_rules(board, rules)
        self.threshold = whole_number(threshold, "threshold", 0, MAX_MONEY)
        start = self._rules.start_jackpot if start is None else start
        self.start = whole_number(start, "start", 0, MAX_MONEY)

    def after(self, tickets: int, luck_rolls: int = 0) -> "pd.Series[Any]":
        """The chance of each pot after these tickets, with `luck_rolls` before each ticket."""
        return exact_series(self._history(tickets, luck_rolls)[-1], "pot")

    def growth(self, tickets: int, luck_rolls: int = 0) -> "pd.Series[Any]":
        """The mean pot after 0, 1, 2, … tickets."""
        means = (
            sum((pot * chance for pot, chance in pots.items()), Fraction(0))
            for pots in self._history(tickets, luck_rolls)
        )
        return exact_series(dict(enumerate(means)), "tickets", "mean")

    def within(self, tickets: int, luck_rolls: int = 0, exact: bool = False) -> FirstWin:
        """The `chance` that the pot is won within a game, its `mean` size then, and all `sizes`.

        The counts are all players' together. The tickets are spread evenly among the luck rolls.
        """
        tickets = whole_number(tickets, "tickets", 0, MAX_TICKETS)
        luck_rolls = whole_number(luck_rolls, "luck_rolls", 0, MAX_TICKETS)
        return self.in_order(evenly(tickets, luck_rolls), exact)

    def in_order(self, order: str | Iterable[str], exact: bool = False) -> FirstWin:
        """As `within`, for tickets and luck rolls in this order, such as "LTLLT".

        Several orders, as in `simulation.records(games, "jackpot")`, give the odds of a game
        picked at random among them.
        """
        several = isinstance(order, Iterable) and not isinstance(order, str)
        orders: list[Any] = list(order) if several else [order]
        if not orders or not all(isinstance(one, str) and set(one) <= _STEPS for one in orders):
            raise BadInput(Phrase("firstflat.odds.order", got=brief_repr(order)))
        return first_win(self._board, self._rules, self.threshold, self.start, orders, exact)

    def when_won(self, tickets: int = 250) -> "pd.Series[Any]":
        """The chance of each size of the first pot won, by one of the first dearer `tickets`.

        What is missing from 1 is the chance of a longer wait. Luck rolls are left out.
        """
        first, step, chance = self._climb()
        count = whole_number(tickets, "tickets", 1, 5 * MAX_TICKETS)
        sizes = ((first + step * n, chance * (1 - chance) ** n) for n in range(count))
        return exact_series(by_key(sizes), "pot")

    def mean_when_won(self) -> Fraction:
        """The mean of `when_won`, with no limit on the wait."""
        first, step, chance = self._climb()
        return first + step * (1 - chance) / chance

    def _climb(self) -> tuple[int, int, Fraction]:
        """The first pot that can be won, what each miss adds, and the chance of a win."""
        chance = LotteryOdds(None, self._board, self._rules).jackpot_chance()
        plain = max(self._ticket(0, jackpot=False))
        pot = self.start
        if not chance or (pot < self.threshold and not plain):
            raise BadInput(Phrase("firstflat.odds.never_won"))
        if pot < self.threshold:
            pot -= (pot - self.threshold) // plain * plain
        first = max(self._ticket(pot, jackpot=True))
        return first, first - pot, chance

    def _ticket(self, pot: int, jackpot: bool) -> Pots:
        draws = ticket_odds(self._board, self._rules.lottery, pot, jackpot)
        return by_key((draw.pot_left, chance) for draw, chance in draws.items())

    def _luck(self, pot: int) -> Pots:
        def roll(play: Referee) -> int:
            luck_roll(play, ME)
            return play.view.jackpot

        return Sandbox(self._board, self._rules, jackpot=pot).odds(roll)

    def _history(self, tickets: int, luck_rolls: int) -> list[Pots]:
        tickets = whole_number(tickets, "tickets", 0, MAX_TICKETS)
        steps: list[Callable[[int], Pots]] = [cache(self._luck)]
        steps *= whole_number(luck_rolls, "luck_rolls", 0, 10)
        steps.append(cache(lambda pot: self._ticket(pot, pot >= self.threshold)))
        pots, work = {self.start: Fraction(1)}, 0
        history = [pots]
        for _ in progress(range(tickets), "Tickets"):
            for step in steps:
                work += len(pots)
                if len(pots) > MAX_POTS or work > MAX_STEPS:
                    raise BadInput(Phrase("firstflat.odds.too_much", what="tickets"))
                pots = by_key((to, p * q) for pot, p in pots.items() for to, q in step(pot).items())
            history.append(pots)
        return history
