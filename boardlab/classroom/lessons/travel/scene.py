"""Lesson 6: a track with a target on it, and the table of all throws."""

from collections.abc import Sequence

from boardlab.classroom.lessons import pictures
from boardlab.classroom.lessons.scene import Explorer, Knob, Scene, Score, View
from boardlab.classroom.lessons.travel.activity import DICE, PRICES, TARGETS, Travel, allowed, reach
from boardlab.classroom.lessons.tries import Try
from boardlab.classroom.markup import Content, tag
from boardlab.classroom.student.session import Desk
from boardlab.plots import theme

_DISTANCES = range(1, sum(DICE.sides) + 1)
_SQUARE = 34


def _track(target: int, reachable: Sequence[int]) -> Content:
    stop = (
        target if target in reachable else min(reachable, key=lambda n: abs(n - target), default=0)
    )
    squares = (
        [
            tag(
                "rect" + (".lit" if step in reachable else ""),
                x=step * _SQUARE + 1,
                y=22,
                width=_SQUARE - 2,
                height=_SQUARE - 2,
                rx=5,
            ),
            tag("text", step or "", x=(step + 0.5) * _SQUARE, y=43),
        ]
        for step in (0, *_DISTANCES)
    )
    return tag(
        "svg.bl-track",
        squares,
        tag("circle.target", cx=(target + 0.5) * _SQUARE, cy=38, r=14),
        pictures.token([((step + 0.5) * _SQUARE, 11) for step in range(stop + 1)], 8, 50),
        viewBox=f"0 0 {_SQUARE * (len(_DISTANCES) + 1)} 56",
    )


class TravelScene(Scene[Travel]):
    def stage(self, tries: Sequence[Try]) -> Content:
        if not tries:
            return [self.waiting(2), _track(TARGETS[0], ())]
        last, target = tries[-1], TARGETS[len(tries) - 1]
        faces = last.throws[0]
        used = {"train": 1, "plane": 2, "skip": 0}[last.choice]
        dice = (pictures.die(face, "" if at < used else "faint") for at, face in enumerate(faces))
        text = self.text("hit" if last.detail else "missed" if used else "skipped")
        if not last.detail and target in allowed("plane", faces):
            text += " " + self.text("would")
        return [
            pictures.row(tag("span.bl-throw", dice)),
            pictures.headline(text, self.mood(last)),
            _track(target, allowed(last.choice, faces)),
        ]

    def scores(self, tries: Sequence[Try]) -> list[Score]:
        return [
            (self.text("hits"), str(sum(made.detail for made in tries))),
            (self.text("left"), self.money(self.activity.cash(tries))),
            (self.text("ahead"), self.say.show(TARGETS[len(tries) + 1 :]) or "–"),
        ]

    def mood(self, made: Try) -> str:
        return "good" if made.detail else "bad" if made.cash else ""

    def prompt(self, tries: Sequence[Try]) -> str:
        return self.text("prompt", distance=TARGETS[len(tries)])

    def choice_label(self, choice: str) -> str:
        return self.text(f"choice.{choice}", price=self.money(PRICES[choice]))

    def hindsight(self, tries: Sequence[Try]) -> str:
        worth = sum(reach(made.choice, far) for made, far in zip(tries, TARGETS, strict=False))
        return self.text(
            "hindsight",
            yours=self.say.number(worth, 2),
            hits=sum(made.detail for made in tries),
            best=self.say.number(self.activity.figures["best_hits"], 2),
        )

    def explorers(self, desk: Desk) -> list[Explorer]:
        distance = Knob(self.text("reach.knob"), _DISTANCES, 6)
        return [self.explorer("reach", lambda steps: self._reach(desk, steps), distance)]

    def _reach(self, desk: Desk, distance: int) -> View:
        def cell(*faces: int) -> tuple[str, str]:
            if distance not in allowed("plane", faces):
                return "", ""
            return (str(distance), "one") if distance in faces else ("+", "sum")

        rows, columns = (range(1, sides + 1) for sides in DICE.sides)
        table = pictures.grid([[cell(row, column) for column in columns] for row in rows])
        figure = self.figure("reach", percent=True, xaxis_dtick=1)
        for ticket, colour in (("train", theme.MUTED), ("plane", theme.THEORY)):
            chances = [float(reach(ticket, steps)) for steps in _DISTANCES]
            name = self.text(f"reach.{ticket}")
            figure.add_bar(x=list(_DISTANCES), y=chances, name=name, marker_color=colour)
        self.mark_guess(figure, desk, "y")
        chance, ways = reach("plane", distance), len(DICE.throws)
        says = self.text(
            "reach.says", count=int(chance * ways), ways=ways, chance=self.say.percent(chance)
        )
        return [tag("p", says), table], figure


SCENE = TravelScene
