"""Lesson 9: a token on a ring of six, and chances that spread round it."""

import math
from collections.abc import Sequence
from fractions import Fraction

from boardlab.lesson import pictures
from boardlab.lesson.scene import Drawn, Explorer, Scene, Score, Slider
from boardlab.lesson.shipped.forget.activity import JAIL, ROLLS, SQUARES, TOSSES, TRAP, Forget
from boardlab.lesson.tries import Try
from boardlab.plots import theme
from boardlab.ui.markup import Child, el

_NAMED = {0: "start", JAIL: "jail", TRAP: "trap"}
_PACE = 170


def _point(square: int, radius: float = 88) -> tuple[float, float]:
    angle = math.tau * square / SQUARES
    return radius * math.sin(angle), -radius * math.cos(angle)


class ForgetScene(Scene[Forget]):
    def stage(self, tries: Sequence[Try]) -> Child:
        if not tries:
            return [self._ring([JAIL]), pictures.headline(self.text("ready"))]
        last = tries[-1]
        coins = (
            el("i", str(steps), style=f"animation-delay:{2 * _PACE * at}ms")
            for at, (steps,) in enumerate(last.throws)
        )
        text = self.text("in_jail" if last.outcome == JAIL else "ended", square=last.outcome)
        return [
            self._ring(last.detail),
            el("div.bl-coins", coins),
            pictures.headline(text, self.mood(last), turn=6),
        ]

    def scores(self, tries: Sequence[Try]) -> list[Score]:
        return [(self.text("jailed"), str(self.activity.counts(tries)[JAIL]))]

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
            label = self.text(_NAMED[number]) if number in _NAMED else ""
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
            bool(route) and pictures.token([_point(number, 112) for number in route], 10, _PACE),
            viewBox="-125 -125 250 250",
        )

    def _rings(self, tosses: int) -> Drawn:
        rings = (
            el(
                "figure",
                self._ring(chances=self.activity.after(tosses, start)),
                el("figcaption", self.text(f"ring.{name}")),
            )
            for name, start in (("from_start", 0), ("from_jail", JAIL))
        )
        return el("div.bl-rings", rings), None

    def _board(self, rolls: int) -> Drawn:
        found = self.activity
        plot, squares = self.plot("board", percent=True, top=0.18), found.real.outcomes
        plot.bars(squares, found.real_history[rolls], theme.OBSERVED, self.text("board.now"))
        plot.diamonds(squares, found.real_long_run, name=self.text("board.long_run"))
        distance = self.say.number(found.distance(rolls), 2)
        return el("p", self.text("board.says", distance=distance)), plot


SCENE = ForgetScene
