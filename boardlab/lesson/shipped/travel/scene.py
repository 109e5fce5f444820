"""Lesson 6: a track with a target on it, and the table of all throws."""

from collections.abc import Sequence

from boardlab.lesson import pictures
from boardlab.lesson.scene import Drawn, Explorer, Scene, Score, Slider
from boardlab.lesson.shipped.travel.activity import DICE, PRICES, TARGETS, Travel, allowed, reach
from boardlab.lesson.tries import Try
from boardlab.plots import theme
from boardlab.ui.markup import Child, el

_DISTANCES = range(1, sum(DICE.sides) + 1)
_SQUARE = 34


def _track(target: int, reachable: Sequence[int]) -> Child:
    stop = (
        target if target in reachable else min(reachable, key=lambda n: abs(n - target), default=0)
    )
    squares = (
        [
            el(
                "rect" + (".lit" if step in reachable else ""),
                x=step * _SQUARE + 1,
                y=22,
                width=_SQUARE - 2,
                height=_SQUARE - 2,
                rx=5,
            ),
            el("text", str(step or ""), x=(step + 0.5) * _SQUARE, y=43),
        ]
        for step in (0, *_DISTANCES)
    )
    return el(
        "svg.bl-track",
        squares,
        el("circle.target", cx=(target + 0.5) * _SQUARE, cy=38, r=14),
        pictures.token([((step + 0.5) * _SQUARE, 11) for step in range(stop + 1)], 8, 50),
        viewBox=f"0 0 {_SQUARE * (len(_DISTANCES) + 1)} 56",
    )


class TravelScene(Scene[Travel]):
    def stage(self, tries: Sequence[Try]) -> Child:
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
            pictures.row(el("span.bl-throw", dice)),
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

    def explorers(self) -> list[Explorer]:
        return [Explorer("reach", self._reach, Slider(_DISTANCES, 6))]

    def _reach(self, distance: int) -> Drawn:
        def cell(*faces: int) -> tuple[str, str]:
            if distance not in allowed("plane", faces):
                return "", ""
            return (str(distance), "one") if distance in faces else ("+", "sum")

        rows, columns = (range(1, sides + 1) for sides in DICE.sides)
        table = pictures.grid([[cell(row, column) for column in columns] for row in rows])
        plot = self.plot("reach", percent=True, guess_on="y")
        for ticket, colour in (("train", theme.MUTED), ("plane", theme.THEORY)):
            chances = (reach(ticket, steps) for steps in _DISTANCES)
            plot.bars(_DISTANCES, chances, colour, self.text(f"reach.{ticket}"))
        chance, ways = reach("plane", distance), len(DICE.throws)
        says = self.text(
            "reach.says", count=int(chance * ways), ways=ways, chance=self.say.percent(chance)
        )
        return [el("p", says), table], plot


SCENE = TravelScene
