"""Lesson 8: where a token's first rolls end, and how many it takes to see that."""

import dataclasses
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

import msgspec
import numpy as np
import numpy.typing as npt

from boardlab import monopoly
from boardlab._base.text import Language
from boardlab.engine.chance import dice
from boardlab.engine.tables.exact import distribution
from boardlab.lesson import odds
from boardlab.lesson.activity import PAIRS, Activity, Shares
from boardlab.lesson.tries import Roll, Try
from boardlab.markov import Chain
from boardlab.monopoly.board import DECKS, Board
from boardlab.monopoly.game import SPEC
from boardlab.monopoly.movement import Place
from boardlab.monopoly.odds.walker import Walker

START = Place(0)
#: Each adds a rule to those before it.
STAGES = ("dice", "square", "doubles", "cards")
_SIMULATED_CLASSES = 2_000


class OnBoard(Activity):
    """A lesson that can be played on any of the shipped Monopoly boards."""

    setups = ("", "us", "uk")

    @cached_property
    def board(self) -> Board:
        found: Board = SPEC.board_and_rules(self.setup or None, None)[0]
        return found

    @property
    def jail(self) -> int:
        assert self.board.jail is not None
        return self.board.jail

    @property
    def currency(self) -> str:
        return self.board.currency

    def setup_name(self, lang: str) -> str:
        return Language(lang).show(self.board.name)


class Landing(OnBoard):
    tries = 30
    decimals = 2
    independent = False

    @cached_property
    def chain(self) -> Chain:
        return monopoly.chain(self.board)

    @cached_property
    def _squares(self) -> npt.NDArray[np.intp]:
        return np.array([place.square for place in self.chain.states])

    @cached_property
    def _first_rolls(self) -> tuple[float, ...]:
        visits = self.chain.history(self.tries, START).to_numpy()[1:].mean(axis=0)
        return tuple(np.bincount(self._squares, visits, len(self.outcomes)).tolist())

    @property
    def outcomes(self) -> tuple[int, ...]:
        return tuple(range(len(self.board.squares)))

    def theory(self) -> tuple[float, ...]:
        """Of the first rolls from the start, which is not quite the long run."""
        return self._first_rolls

    def quantity(self, shares: Shares) -> Fraction | float:
        return shares[self.jail]

    def attempt(self, roll: Roll, past: Sequence[Try], choice: str) -> Try:
        trip = Walker(self.board, self.board.rules, "pay", roll).trip(
            past[-1].state if past else START
        )
        return Try(trip.place.square, state=trip.place, detail=trip)

    def sample(self, seed: int, tries: int | None = None) -> tuple[int, ...]:
        """Walks from the start, each as long as a seat's."""
        rolls = self.tries if tries is None else tries
        ends = self._walks(-(-rolls // self.tries), seed).ravel()[:rolls]
        return tuple(np.bincount(ends, minlength=len(self.outcomes)).tolist())

    def long_run(self, stage: str = STAGES[-1]) -> list[float]:
        """By square, with only the rules up to this one switched on."""
        off = STAGES[STAGES.index(stage) + 1 :]
        idle = [*(DECKS if "cards" in off else ()), *(["go_to_jail"] if "square" in off else ())]
        squares = tuple(
            msgspec.structs.replace(square, kind="parking") if square.kind in idle else square
            for square in self.board.squares
        )
        board, rules = msgspec.structs.replace(self.board, squares=squares), self.board.rules
        if "doubles" in off:
            rules = dataclasses.replace(rules, doubles_limit=None)
        return self._with_prisoners(monopoly.landing(board, rules).tolist())

    def _with_prisoners(self, rows: list[float]) -> list[float]:
        rows[self.jail] += rows[-1]
        return rows[:-1]

    def _walks(self, walkers: int, seed: int) -> npt.NDArray[np.intp]:
        """The square after each roll, a row a token."""
        bounds = self.chain.matrix().to_numpy().cumsum(axis=1)
        size = len(bounds)
        # With each row raised by its number, one sorted search moves every token.
        ladder = (bounds / bounds[:, -1:] + np.arange(size)[:, None]).ravel()
        states, ends = np.full(walkers, self.chain.states.index(START)), []
        for uniform in np.random.default_rng(abs(seed)).random((self.tries, walkers)):
            states = np.searchsorted(ladder, states + uniform, side="right") % size
            ends.append(self._squares[states])
        return np.stack(ends, axis=1)

    def _simulated(self) -> dict[str, Any]:
        walks, size = self._walks(_SIMULATED_CLASSES * PAIRS, seed=1), len(self.outcomes)
        cells = walks + size * np.arange(len(walks))[:, None]
        pairs = np.bincount(cells.ravel(), minlength=size * len(walks)).reshape(-1, size)
        classes = pairs.reshape(-1, PAIRS, size).sum(axis=1)

        def leads(counts: npt.NDArray[np.intp]) -> float:
            return float(
                np.mean(counts[:, self.jail] > np.delete(counts, self.jail, 1).max(axis=1))
            )

        def usual(counts: npt.NDArray[np.intp]) -> tuple[int, int]:
            return odds.usual_range(
                dict(enumerate(np.bincount(counts[:, self.jail]) / len(counts)))
            )

        return {
            "leads_pair": leads(pairs),
            "leads_class": leads(classes),
            "trails_class": 1 - leads(classes),
            "never_corner": float(np.mean(pairs[:, self.jail] == 0)),
            "pair_low": usual(pairs)[0],
            "pair_high": usual(pairs)[1],
            "class_low": usual(classes)[0] / (PAIRS * self.tries),
            "class_high": usual(classes)[1] / (PAIRS * self.tries),
        }

    def _figures(self) -> dict[str, Any]:
        squares, rolls, shares = self.board.squares, PAIRS * self.tries, self.long_run()
        _, second, third, *_ = sorted(self.outcomes, key=lambda square: -shares[square])
        two = dice(*self.board.rules.dice)
        sums = distribution(lambda roll: roll(two).total)
        double = distribution(lambda roll: roll(two).double)[True]
        one_throw = Fraction(1, len(two.throws))
        small = monopoly.landing(self.board, dataclasses.replace(self.board.rules, dice=(4, 4)))
        return self._simulated() | {
            "squares": len(squares),
            "jail": self.jail,
            "even": Fraction(1, len(squares)),
            "corner": shares[self.jail],
            "second": shares[second],
            "second_name": squares[second].name,
            "third": shares[third],
            "third_name": squares[third].name,
            "eight": sums[8],
            "one_sum": Fraction(1, len(sums)),
            "eight_counted_twice": sums[8] + one_throw,
            "eight_unordered": (sums[8] + one_throw) / 2,
            "double": double,
            "three_doubles": double**3,
            "three_doubles_added": 3 * double,
            "three_double_sixes": one_throw**3,
            "class_corner": rolls * self.truth(),
            "class_even": Fraction(rolls, len(squares)),
            "corner_with_small_dice": self._with_prisoners(small.tolist())[self.jail],
        }


ACTIVITY = Landing
