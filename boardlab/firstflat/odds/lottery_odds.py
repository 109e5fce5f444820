"""One lottery ticket, and many: payouts, moments, break-even pots and samples."""

import dataclasses
import math
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from boardlab._base.errors import BadInput, brief_repr, language, whole_number
from boardlab._base.text import Phrase
from boardlab.engine.tables.exact import explore
from boardlab.firstflat.odds.situation import BoardLike, board_and_rules, by_key, exact_series
from boardlab.firstflat.referee.lottery import Streak, roll_on
from boardlab.firstflat.referee.sandbox import ME, Draw, Roller, Sandbox, one_ticket, ticket_odds
from boardlab.firstflat.rules import Lottery, Rules
from boardlab.firstflat.state import MAX_HELD
from boardlab.markov.arrays import Array

if TYPE_CHECKING:
    import pandas as pd

    from boardlab.markov import Chain

MAX_TICKETS = 10_000
#: The size, in bits, of the exact distribution of many tickets' total.
MAX_TOTAL_BITS = 2_000_000_000
MAX_SAMPLE = 10_000_000


class BreakEven(NamedTuple):
    """The pots, before the stake, above which the jackpot ticket has the better mean gain.

    Below 0 means any pot; infinite means none. With two infinite means it is not a number.
    """

    against_not_playing: Fraction | float
    against_plain: Fraction | float


class Balance(NamedTuple):
    """The chance that tickets pay back less than they cost, just as much, or more."""

    behind: Fraction
    even: Fraction
    ahead: Fraction

    def __repr__(self) -> str:
        """The exact fractions run to dozens of digits."""
        shares = (f"{name}={100 * float(share):.3g}%" for name, share in self._asdict().items())
        return f"Balance({', '.join(shares)})"


class LotteryOdds:
    """The exact odds of a `Lottery`; by default of the one in the board's rules.

    Throughout, `jackpot=None` means the plain ticket. A number means the jackpot ticket with that
    pot before the stake; the pot that is won includes the stake.
    """

    def __init__(
        self, design: Lottery | None = None, board: BoardLike = None, rules: Rules | None = None
    ) -> None:
        if not isinstance(design, Lottery | None):
            raise BadInput(Phrase("firstflat.input.design", got=brief_repr(design)))
        self._board, rules = board_and_rules(board, rules)
        self.design = design or rules.lottery

    def __repr__(self) -> str:
        return f"LotteryOdds({self.design!r})"

    def play(self, roll: Roller, jackpot: int | None = None) -> Draw:
        """One ticket, with `roll(dice)` giving each throw."""
        sandbox, rule = one_ticket(self._board, self.design, *_ticket(jackpot))
        return sandbox.once(rule, roll)

    def chain(self, lang: str = "en") -> "Chain":
        """The streak, die by die. The first state is the start; each payout absorbs."""
        from boardlab.markov import Chain

        say, design = language(lang), self._capped()

        def label(streak: Streak) -> str:
            prize = self._board.money(design.prize(streak.hits))
            key = "firstflat.odds.streak_over" if streak.over else "firstflat.odds.streak"
            return say(key, hits=streak.hits, prize=prize)

        rows = explore(self._one_die, [Streak()])
        order = sorted(rows, key=lambda streak: (streak.over, streak.hits))
        return Chain.from_weights(
            {label(s): {label(t): weight for t, weight in rows[s].items()} for s in order}
        )

    def hits(self) -> "pd.Series[Any]":
        """The chance of each number of hits."""
        return exact_series(self.hit_chances(), "hits")

    def hit_chances(self) -> dict[int, Fraction]:
        return by_key((draw.hits, p) for draw, p in self._draws(self._capped(), None).items())

    def payouts(self, jackpot: int | None = None) -> "pd.Series[Any]":
        """The chance of each gross payout."""
        return exact_series(self.payout_chances(jackpot), "payout")

    def payout_chances(self, jackpot: int | None = None) -> dict[int, Fraction]:
        return by_key((draw.payout, p) for draw, p in self._draws(self._capped(), jackpot).items())

    def mean(self, jackpot: int | None = None) -> Fraction | float:
        """The mean gross payout. Without a cap it may be `math.inf`."""
        return self._moment(1, jackpot)

    def variance(self, jackpot: int | None = None) -> Fraction | float:
        square = self._moment(2, jackpot)
        return square if square == math.inf else square - self.mean(jackpot) ** 2

    def gain(self, jackpot: int | None = None) -> Fraction | float:
        """The mean payout less the ticket's price: 0 for a fair lottery."""
        return self.mean(jackpot) - self.design.price(jackpot is not None)

    def jackpot_chance(self) -> Fraction:
        """The chance that a jackpot ticket takes the pot."""
        draws = self._draws(self._closed(), 1)
        return sum((p for draw, p in draws.items() if not draw.pot_left), Fraction(0))

    def break_even(self) -> BreakEven:
        slope, empty = self.jackpot_chance(), self.gain(0)

        def pot(rival: Fraction | float) -> Fraction | float:
            if slope:
                return (rival - empty) / slope
            return -math.inf if empty > rival else math.inf

        return BreakEven(pot(Fraction(0)), pot(self.gain()))

    def balance(self, tickets: int, jackpot: int | None = None) -> Balance:
        """Where a buyer of this many tickets stands. Each jackpot ticket meets the same pot."""
        import flint

        tickets = whole_number(tickets, "tickets", 1, MAX_TICKETS)
        spent = tickets * self.design.price(jackpot is not None)
        draws = self._draws(self._closed(beyond=spent), jackpot)
        # One payout above the whole cost puts the buyer ahead, so only the smaller ones count.
        odds = by_key((draw.payout, p) for draw, p in draws.items() if draw.payout <= spent)
        unit = math.gcd(*odds) or spent + 1
        whole = math.lcm(*(chance.denominator for chance in odds.values()))
        terms = spent // unit + 1
        if terms * (tickets * whole.bit_length() + 1000) > MAX_TOTAL_BITS:
            raise BadInput(Phrase("firstflat.odds.too_much", what="tickets"))
        weights = [0] * terms
        for payout, chance in odds.items():
            weights[payout // unit] = int(chance * whole)
        totals = flint.fmpz_poly(weights).pow_trunc(tickets, terms)
        even = Fraction(0 if spent % unit else int(totals[terms - 1]), whole**tickets)
        not_ahead = Fraction(int(totals(1)), whole**tickets)
        return Balance(not_ahead - even, even, 1 - not_ahead)

    def sample(
        self, tickets: int, jackpot: int | None = None, seed: int | None = None
    ) -> "pd.DataFrame":
        """`hits` and `payout` of many tickets, drawn at once. Each meets the same pot."""
        import pandas as pd

        hits, payout = self.sample_arrays(tickets, jackpot, seed)
        return pd.DataFrame({"hits": hits, "payout": payout})

    def sample_arrays(
        self, tickets: int, jackpot: int | None = None, seed: int | None = None
    ) -> tuple[Array, Array]:
        tickets = whole_number(tickets, "tickets", 1, MAX_SAMPLE)
        random = np.random.default_rng(
            None if seed is None else whole_number(seed, "seed", 0, 2**128)
        )
        closed = self._closed()
        draws = self._draws(closed, jackpot)
        drawn = random.choice(len(draws), tickets, p=[float(p) for p in draws.values()])
        hits = np.array([draw.hits for draw in draws])[drawn]
        payout = np.array([float(draw.payout) for draw in draws])[drawn]
        if self.design.cap is None:
            running = np.flatnonzero(hits == closed.cap)
            more = random.geometric(float(1 - self._hit_chance()), len(running)) - 1
            hits[running] += more
            last = float(closed.prize(closed.cap or 0))
            payout[running] += last * (float(closed.factor) ** more - 1)
        return hits, payout

    def _draws(self, design: Lottery, jackpot: int | None) -> dict[Draw, Fraction]:
        return ticket_odds(self._board, design, *_ticket(jackpot))

    def _one_die(self, streak: Streak) -> dict[Streak, int]:
        if streak.over:
            return {streak: 1}
        sandbox = Sandbox(self._board, self._board.rules)
        return sandbox.weights(lambda play: roll_on(self.design, streak, play.table, ME))

    def _hit_chance(self) -> Fraction:
        weights = self._one_die(Streak())
        return Fraction(sum(w for s, w in weights.items() if s.hits), sum(weights.values()))

    def _capped(self) -> Lottery:
        if self.design.cap is None:
            raise BadInput(Phrase("firstflat.odds.no_cap"))
        return self.design

    def _closed(self, beyond: int = -1) -> Lottery:
        """The design with a cap. An endless one is cut where only its geometric tail is left."""
        design = self.design
        if design.cap is not None:
            return design
        cap = max(len(design.prizes), design.jackpot_hits)
        while design.factor > 1 and 0 < design.prize(cap) <= beyond:
            cap += 1
        return dataclasses.replace(design, cap=cap)

    def _moment(self, power: int, jackpot: int | None) -> Fraction | float:
        closed, total = self._closed(), Fraction(0)
        for draw, chance in self._draws(closed, jackpot).items():
            # A streak that was cut goes on for G more hits, which pay prize × factor^G.
            cut = self.design.cap is None and draw.hits == closed.cap
            prize = closed.prize(draw.hits) if cut else 0
            total += chance * (draw.payout - prize) ** power
            for order in range(1, power + 1) if prize else ():
                hit = self._hit_chance()
                ratio = hit * closed.factor**order
                if ratio >= 1:
                    return math.inf
                term = prize**order * (draw.payout - prize) ** (power - order)
                total += chance * math.comb(power, order) * term * (1 - hit) / (1 - ratio)
        return total


def _ticket(jackpot: int | None) -> tuple[int, bool]:
    if jackpot is None:
        return 0, False
    return whole_number(jackpot, "jackpot", 0, MAX_HELD), True


def lottery(
    jackpot: int | None = None, board: BoardLike = None, rules: Rules | None = None
) -> "pd.Series[Any]":
    """A ticket's chances, as Fractions by gross payout.

    None is the plain ticket. A number is the jackpot ticket with that pot before the stake; the
    pot that is won includes the stake. `odds.LotteryOdds` has the rest.
    """
    return LotteryOdds(None, board, rules).payouts(jackpot)
