"""A ring small enough to walk by hand forgets its start, and so does the real board."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, ClassVar

import numpy as np
import numpy.typing as npt

from boardlab import monopoly
from boardlab._base.text import Language
from boardlab.lesson import pictures
from boardlab.lesson.dilemma import Dilemma, Players, Worth, monopoly_at
from boardlab.lesson.experiments.base import Experiment, after_steps
from boardlab.lesson.experiments.walk import START, Walk
from boardlab.lesson.figures import Later
from boardlab.lesson.scene import Drawn, Explorer, Scene, Score, Slider
from boardlab.lesson.tries import Roll, Try
from boardlab.markov import Chain, die
from boardlab.monopoly.movement import Place
from boardlab.plots import theme
from boardlab.ui.markup import Child, el

SQUARES, JAIL, TRAP = 6, 2, 5
TOSSES = 8
#: So many rolls of the real board are followed.
ROLLS = 40


def stops(square: int, roll: Roll, sides: int = 2) -> tuple[int, int]:
    """Return where a toss takes the token, and where it then rests."""
    landed = (square + roll(die(sides))) % SQUARES
    return landed, JAIL if landed == TRAP else landed


def toss(square: int, roll: Roll, sides: int = 2) -> int:
    return stops(square, roll, sides)[-1]


def after(tosses: int, start: int) -> list[Fraction]:
    chances = after_steps(lambda square, _, roll: toss(square, roll), start, min(tosses, 100))
    return [chances.get(square, Fraction(0)) for square in range(SQUARES)]


def long_run(sides: int = 2) -> tuple[Fraction, ...]:
    ring = Chain.from_rule(partial(toss, sides=sides), 0).arrays
    shares = ring.by_state(ring.stationary(exact=True))
    return tuple(shares.get(square, Fraction(0)) for square in range(SQUARES))


class Ring(Experiment):
    outcomes = tuple(range(SQUARES))

    def attempt(self, roll: Roll, past: Sequence[Try], choice: str) -> Try:
        path = [JAIL]
        for _ in range(TOSSES):
            path += stops(path[-1], roll)
        return Try(path[-1], detail=tuple(path))

    @cached_property
    def real(self) -> Walk:
        return Walk(self.source)

    @cached_property
    def real_history(self) -> npt.NDArray[np.float64]:
        return self.real.by_square(ROLLS, START)

    @cached_property
    def real_long_run(self) -> list[float]:
        return self.real.long_run()

    def distance(self, rolls: int) -> float:
        """Return the share of the chance that would have to move, to match the long run."""
        return float(np.abs(self.real_history[rolls] - self.real_long_run).sum() / 2)

    def figures(self) -> dict[str, Any]:
        return {
            "squares": SQUARES,
            "jail": JAIL,
            "trap": TRAP,
            "tosses": TOSSES,
            "in_jail": lambda tosses, start: after(tosses, start)[JAIL],
            "long_run": Later(long_run),
            "long_share": lambda square: long_run()[square],
            "long_start_with_three": Later(lambda: long_run(3)[0]),
            "distance_20": Later(lambda: self.distance(20)),
        }


NAMED = {0: "start", JAIL: "jail", TRAP: "trap"}
PACE = 170


def _point(square: int, radius: float = 88) -> tuple[float, float]:
    angle = math.tau * square / SQUARES
    return radius * math.sin(angle), -radius * math.cos(angle)


class Rings(Scene[Ring]):
    def stage(self, tries: Sequence[Try]) -> Child:
        if not tries:
            return [self._ring([JAIL]), pictures.headline(self.text("ready"))]
        last = tries[-1]
        coins = (
            el("i", str(steps), style=f"animation-delay:{2 * PACE * at}ms")
            for at, (steps,) in enumerate(last.throws)
        )
        text = self.text("in_jail" if last.outcome == JAIL else "ended", square=last.outcome)
        return [
            self._ring(last.detail),
            el("div.bl-coins", coins),
            pictures.headline(text, self.mood(last), turn=6),
        ]

    def scores(self, tries: Sequence[Try]) -> list[Score]:
        return [(self.text("jailed"), str(self.experiment.counts(tries)[JAIL]))]

    def mood(self, made: Try) -> str:
        return "bad" if made.outcome == JAIL else ""

    def explorers(self) -> list[Explorer]:
        return [
            Explorer("ring", self._rings, Slider(range(2 * TOSSES + 1), 0)),
            Explorer("board", self._board, Slider(range(1, ROLLS + 1), 1)),
        ]

    def _ring(self, route: Sequence[int] = (), chances: Sequence[Fraction] = ()) -> Child:
        def square(number: int) -> Child:
            x, y = _point(number)
            label = self.text(NAMED[number]) if number in NAMED else ""
            heat = bool(chances) and el(
                "circle.heat", r=31, fill_opacity=min(0.8, 1.5 * float(chances[number]))
            )
            return el(
                "g",
                el("circle" + (".jail" if number in (JAIL, TRAP) else ""), r=31),
                heat,
                el("text.small", f"{number} {label}" if chances else label, y=17),
                el("text", self.say.percent(chances[number]) if chances else str(number), y=2),
                transform=f"translate({x:.1f} {y:.1f})",
            )

        (x0, y0), (x1, y1) = _point(TRAP, 54), _point(JAIL, 54)
        return el(
            "svg.bl-ring",
            el("circle.path", r=88),
            el("path.leap", d=f"M{x0:.1f} {y0:.1f}L{x1:.1f} {y1:.1f}m-11-1 11 1-6-9"),
            map(square, range(SQUARES)),
            bool(route) and pictures.token([_point(number, 112) for number in route], 10, PACE),
            viewBox="-125 -125 250 250",
        )

    def _rings(self, tosses: int) -> Drawn:
        rings = (
            el(
                "figure",
                self._ring(chances=after(tosses, start)),
                el("figcaption", self.text(f"ring.{name}")),
            )
            for name, start in (("from_start", 0), ("from_jail", JAIL))
        )
        return el("div.bl-rings", rings), None

    def _board(self, rolls: int) -> Drawn:
        ring = self.experiment
        plot, squares = self.plot("board", percent=True, top=0.18), ring.real.outcomes
        plot.bars(squares, ring.real_history[rolls], theme.OBSERVED, self.text("board.now"))
        named = self.text("board.long_run")
        plot.dots(squares, ring.real_long_run, theme.THEORY, named, symbol="diamond")
        distance = self.say.number(ring.distance(rolls), 2)
        return el("p", self.text("board.says", distance=distance)), plot


BUSY, NEAR, OPPONENT, ROLLS_LEFT = 25, 35, 28, 100


class WhichRailway(Dilemma[Ring]):
    CHOICES: ClassVar = {
        monopoly.Lift(BUSY): "busy",
        monopoly.Lift(NEAR): "near",
        monopoly.Roll: "none",
    }
    STYLE = ".2"

    def game(self, players: Players, seed: int) -> monopoly.Game:
        board, railways = self.experiment.real.board, [BUSY, NEAR]
        ours = {"deeds": railways, "cash": board.squares[BUSY].price}
        return monopoly_at(players, seed, board, ours, {"square": OPPONENT}, mortgaged=railways)

    def label(self, choice: str, lang: str) -> str:
        if choice == "none":
            return super().label(choice, lang)
        return Language(lang).show(self.figures[choice])

    def worth_in(self, game: monopoly.Game) -> Worth:
        visits = self.experiment.real.by_square(ROLLS_LEFT, Place(OPPONENT))[1:].sum(axis=0)
        return {"busy": visits[BUSY], "near": visits[NEAR], "none": 0}

    def figures_in(self, game: monopoly.Game) -> dict[str, Any]:
        squares = game.board.squares
        names = {"busy": squares[BUSY].name, "near": squares[NEAR].name}
        return {**names, "rolls": ROLLS_LEFT, "away": NEAR - OPPONENT}
