"""A token's walk round a Monopoly board. Each try is one roll, from where the last one ended."""

import dataclasses
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import msgspec
import numpy as np
import numpy.typing as npt

from boardlab._base.text import Language
from boardlab.lesson import pictures
from boardlab.lesson.experiments.base import Counts, Experiment, Number
from boardlab.lesson.mistakes import at, mistake
from boardlab.lesson.scene import Drawn, Explorer, Scene, Score, Slider
from boardlab.lesson.small_board import route_of, small_board
from boardlab.lesson.tries import Roll, Try
from boardlab.markov import Chain
from boardlab.monopoly.board import DECKS, Board, board_and_rules
from boardlab.monopoly.movement import Place
from boardlab.monopoly.odds import landings
from boardlab.monopoly.odds.walker import Walker
from boardlab.monopoly.rules import Rules
from boardlab.plots import theme
from boardlab.ui.markup import Child, el

START = Place(0)
#: Each adds a rule to those before it.
STAGES = ("dice", "square", "doubles", "cards")


class OnBoard(Experiment):
    """An experiment that can be played on any Monopoly board."""

    OPTIONS = ("board", "other_boards")

    @cached_property
    def board(self) -> Board:
        with at("experiment", "board"):
            return board_and_rules(self.board_name, None)[0]

    @property
    def jail(self) -> int:
        if self.board.jail is None:
            raise mistake(("experiment", "board"), "no_jail")
        return self.board.jail

    @property
    def currency(self) -> str:  # type: ignore[override]
        return self.board.currency

    def figures(self) -> dict[str, Any]:
        jail = {} if self.board.jail is None else {"jail": self.board.jail}
        return {"squares": len(self.board.squares), **jail}


class Walk(OnBoard):
    KIND = "walk"
    independent = False

    def attempt(self, roll: Roll, past: Sequence[Try], choice: str) -> Try:
        walker = Walker(self.board, self.board.rules, "pay", roll)
        trip = walker.trip(past[-1].state if past else START)
        return Try(trip.place.square, state=trip.place, detail=trip)

    def caption(self, outcome: int, lang: str) -> str:
        return f"{outcome} {Language(lang).show(self.board.squares[outcome].name)}"

    @cached_property
    def chain(self) -> Chain:
        return landings.chain(self.board)

    @cached_property
    def outcomes(self) -> tuple[int, ...]:
        return tuple(range(len(self.board.squares)))

    @cached_property
    def odds(self) -> Mapping[int, Number]:
        """The shares of the first rolls from the start, which is not quite the long run."""
        return dict(enumerate(self.by_square(self.tries, START)[1:].mean(axis=0).tolist()))

    def by_square(self, rolls: int, start: Place) -> npt.NDArray[np.float64]:
        """Return the chance of each square, with a row for each number of rolls from 0."""
        rows = self.chain.arrays.history(rolls, start)
        return np.array([np.bincount(self._squares, row, len(self.outcomes)) for row in rows])

    def sample(self, seed: int, tries: int | None = None) -> tuple[int, ...]:
        """Return the counts of walks from the start, each as long as a seat's."""
        rolls = self.tries if tries is None else tries
        ends = self.walks(-(-rolls // self.tries), seed).ravel()[:rolls]
        return tuple(np.bincount(ends, minlength=len(self.outcomes)).tolist())

    def samples(self, seats: int) -> npt.NDArray[np.intp]:
        size = len(self.outcomes)
        cells = self.walks(seats, seed=1) + size * np.arange(seats)[:, None]
        return np.bincount(cells.ravel(), minlength=size * seats).reshape(-1, size)

    def walks(self, walkers: int, seed: int) -> npt.NDArray[np.intp]:
        """Return the square after each roll, with a row for each token."""
        size = len(self._squares)
        states, ends = np.full(walkers, self.chain.states.index(START)), []
        for uniform in np.random.default_rng(abs(seed)).random((self.tries, walkers)):
            states = np.searchsorted(self._ladder, states + uniform, side="right") % size
            ends.append(self._squares[states])
        return np.stack(ends, axis=1)

    def long_run(self, stage: str = STAGES[-1], rules: Rules | None = None) -> list[float]:
        """Return each square's share, with only the rules up to this stage switched on."""
        off = STAGES[STAGES.index(stage) + 1 :]
        idle = [*(DECKS if "cards" in off else ()), *(["go_to_jail"] if "square" in off else ())]
        squares = tuple(
            msgspec.structs.replace(square, kind="parking") if square.kind in idle else square
            for square in self.board.squares
        )
        board, rules = (
            msgspec.structs.replace(self.board, squares=squares),
            rules or self.board.rules,
        )
        if "doubles" in off:
            rules = dataclasses.replace(rules, doubles_limit=None)
        chain = landings.chain(board, rules)
        places = [place.square for place in chain.states]
        shares = np.bincount(places, chain.arrays.long_run(START), len(squares))
        return [float(share) for share in shares]

    @cached_property
    def _squares(self) -> npt.NDArray[np.intp]:
        return np.array([place.square for place in self.chain.states])

    @cached_property
    def _ladder(self) -> npt.NDArray[np.float64]:
        """With each row's bounds raised by its number, one sorted search moves every token."""
        bounds = np.asarray(self.chain.arrays.matrix(), float).cumsum(axis=1)
        ladder: npt.NDArray[np.float64] = bounds / bounds[:, -1:] + np.arange(len(bounds))[:, None]
        return ladder.ravel()


class WalkScene(Scene[Walk]):
    def stage(self, tries: Sequence[Try]) -> Child:
        board = self.experiment.board
        if not tries:
            waiting = self.waiting(len(board.rules.dice))
            return [small_board(board, self.say, [0]), el("div.bl-middle", waiting)]
        last, start = tries[-1], tries[-2].outcome if len(tries) > 1 else 0
        trip, text = last.detail, self._name(last.outcome)
        if trip.jailed:
            text = self.text(f"jailed.{trip.jailed}")
        elif len(trip.stops) > 1:
            text = self.text("by_card", square=text)
        route = route_of(board, start, trip)
        return [
            small_board(board, self.say, route, self.experiment.counts(tries)),
            el(
                "div.bl-middle",
                pictures.row(map(pictures.throw, last.throws[:1])),
                pictures.headline(text, self.mood(last)),
            ),
        ]

    def scores(self, tries: Sequence[Try]) -> list[Score]:
        counts = self.experiment.counts(tries)
        leaders = [square for square, count in enumerate(counts) if count == max(counts)]
        leader = self.text("tie", count=len(leaders)) if leaders[1:] else self._name(leaders[0])
        return [*super().scores(tries), (self.text("leader"), leader if tries else "–")]

    def mood(self, made: Try) -> str:
        return "bad" if made.outcome == self.experiment.board.jail else super().mood(made)

    def pair_by_pair(self, seats: Sequence[Counts]) -> Child:
        jail = self.experiment.board.jail
        if jail is None or self.experiment.event != frozenset({jail}):
            return None
        leads = sum(sorted(counts)[-2] < counts[jail] for counts in seats)
        return el("p", self.text("pairs", leads=leads, seats=len(seats), jail=jail))

    def explorers(self) -> list[Explorer]:
        rules = Slider(STAGES, STAGES[0], lambda on: self.text(f"rules.{on}"))
        return [Explorer("rules", self._rules, rules)]

    def _rules(self, stage: str) -> Drawn:
        walk = self.experiment
        board, shares = walk.board, walk.long_run(stage)
        colours = {group.id: group.colour for group in board.groups}
        of_one_square = len(walk.event or ()) == 1
        guess = min(self.guess or 0, 0.2) if of_one_square else 0
        top = 1.15 * max(*walk.long_run(), *shares, guess)
        plot = self.plot("rules", True, top, guess_on="y" if of_one_square else "")
        plot.bars(
            walk.outcomes,
            shares,
            [colours.get(square.group, theme.MUTED) for square in board.squares],
            hovertext=[theme.plain(self._name(square)) for square in walk.outcomes],
        )
        value = walk.quantity(shares) or 0
        return el("p", self.text("rules.says", value=self.lesson.show(value, self.lang))), plot

    def _name(self, square: int) -> str:
        return self.say.show(self.experiment.board.squares[square].name)
