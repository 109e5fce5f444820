"""Lesson 9: a token on a ring of six, and chances that spread round it."""

import math
from collections.abc import Sequence
from fractions import Fraction

from boardlab.classroom.lessons import pictures
from boardlab.classroom.lessons.forget.activity import JAIL, ROLLS, SQUARES, TOSSES, TRAP, Forget
from boardlab.classroom.lessons.scene import Explorer, Knob, Scene, Score, View
from boardlab.classroom.lessons.tries import Try
from boardlab.classroom.markup import Content, tag
from boardlab.classroom.student.session import Desk
from boardlab.plots import theme

_NAMED = {0: "start", JAIL: "jail", TRAP: "trap"}
_PACE = 170


def _point(square: int, radius: float = 88) -> tuple[float, float]:
    angle = math.tau * square / SQUARES
    return radius * math.sin(angle), -radius * math.cos(angle)


class ForgetScene(Scene[Forget]):
    def stage(self, tries: Sequence[Try]) -> Content:
        if not tries:
            return [self._ring([JAIL]), pictures.headline(self.text("ready"))]
        last, route = tries[-1], [JAIL]
        for before, (steps,) in zip(last.detail, last.throws, strict=False):
            landed = (before + steps) % SQUARES
            route += [landed, JAIL if landed == TRAP else landed]
        coins = (
            tag("i", steps, style=f"animation-delay:{2 * _PACE * at}ms")
            for at, (steps,) in enumerate(last.throws)
        )
        text = self.text("in_jail" if last.outcome == JAIL else "ended", square=last.outcome)
        return [
            self._ring(route),
            tag("div.bl-coins", coins),
            pictures.headline(text, self.mood(last), turn=6),
        ]

    def scores(self, tries: Sequence[Try]) -> list[Score]:
        return [(self.text("jailed"), str(self.activity.counts(tries)[JAIL]))]

    def mood(self, made: Try) -> str:
        return "bad" if made.outcome == JAIL else ""

    def explorers(self, desk: Desk) -> list[Explorer]:
        tosses = Knob(self.text("ring.knob"), range(2 * TOSSES + 1), 0)
        rolls = Knob(self.text("board.knob"), range(1, ROLLS + 1), 1)
        return [
            self.explorer("ring", self._rings, tosses),
            self.explorer("board", self._board, rolls),
        ]

    def _ring(self, route: Sequence[int] = (), chances: Sequence[Fraction] = ()) -> Content:
        def square(number: int) -> Content:
            x, y = _point(number)
            label = self.text(_NAMED[number]) if number in _NAMED else ""
            heat = bool(chances) and tag(
                "circle.heat", r=31, fill_opacity=min(0.8, 1.5 * float(chances[number]))
            )
            return tag(
                "g",
                tag("circle" + (".jail" if number in (JAIL, TRAP) else ""), r=31),
                heat,
                tag("text.small", f"{number} {label}" if chances else label, y=17),
                tag("text", self.say.percent(chances[number]) if chances else number, y=2),
                transform=f"translate({x:.1f} {y:.1f})",
            )

        (x0, y0), (x1, y1) = _point(TRAP, 54), _point(JAIL, 54)
        return tag(
            "svg.bl-ring",
            tag("circle.path", r=88),
            tag("path.leap", d=f"M{x0:.1f} {y0:.1f}L{x1:.1f} {y1:.1f}m-11-1 11 1-6-9"),
            map(square, range(SQUARES)),
            route and pictures.token([_point(number, 112) for number in route], 10, _PACE),
            viewBox="-125 -125 250 250",
        )

    def _rings(self, tosses: int) -> View:
        rings = (
            tag(
                "figure",
                self._ring(chances=self.activity.after(tosses, start)),
                tag("figcaption", self.text(f"ring.{name}")),
            )
            for name, start in (("from_start", 0), ("from_jail", JAIL))
        )
        return tag("div.bl-rings", rings), None

    def _board(self, rolls: int) -> View:
        found = self.activity
        squares, now = list(found.real.outcomes), found.real_history[rolls].tolist()
        figure = self.figure("board", percent=True, yaxis_range=(0, 0.18))
        figure.add_bar(x=squares, y=now, name=self.text("board.now"), marker_color=theme.OBSERVED)
        figure.add_scatter(
            x=squares,
            y=found.real_long_run,
            name=self.text("board.long_run"),
            mode="markers",
            marker={"color": theme.THEORY, "symbol": "diamond"},
        )
        distance = self.say.number(found.distance(rolls), 2)
        return tag("p", self.text("board.says", distance=distance)), figure


SCENE = ForgetScene
