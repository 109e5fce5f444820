"""Lesson 1: three dice, the line that they pick, and the throws behind each sum."""

from collections.abc import Sequence

from boardlab.lesson import pictures
from boardlab.lesson.scene import Drawn, Explorer, Scene, Score, Slider
from boardlab.lesson.shipped.luck.activity import BOARD, MIDDLE, Luck
from boardlab.lesson.tries import Try
from boardlab.ui.markup import Child, el

_COLOURS = ("red", "", "blue")


def _three(faces: Sequence[int | None]) -> Child:
    return el("span.bl-throw", map(pictures.die, faces, _COLOURS))


class LuckScene(Scene[Luck]):
    def stage(self, tries: Sequence[Try]) -> Child:
        if not tries:
            return [pictures.row(_three([None] * 3)), pictures.headline(self.text("ready"))]
        last = tries[-1]
        effect = self.say.show(BOARD.luck_label(last.detail))
        mood = "bad" if last.detail.effect == "fire" else ""
        return [
            pictures.row(_three(last.throws[0])),
            pictures.headline([el("big", str(last.outcome)), effect], mood),
        ]

    def scores(self, tries: Sequence[Try]) -> list[Score]:
        unseen = self.activity.counts(tries).count(0)
        middle = sum(made.outcome in MIDDLE for made in tries)
        return [(self.text("middle"), str(middle)), (self.text("unseen"), str(unseen))]

    def mood(self, made: Try) -> str:
        return "bad" if made.detail.effect == "fire" else "good" if made.outcome in MIDDLE else ""

    def explorers(self) -> list[Explorer]:
        return [Explorer("ways", self._ways, Slider(self.activity.outcomes, 10))]

    def _ways(self, total: int) -> Drawn:
        throws, ways = self.activity.throws_of(total), self.activity.figures["ways"]
        share = self.say.percent(self.activity.chances[total])
        return [
            el("p", self.text("ways.count", count=len(throws), ways=ways, share=share)),
            el("div.bl-ways", map(_three, throws)),
        ], None


SCENE = LuckScene
