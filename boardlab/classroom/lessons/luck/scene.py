"""Lesson 1: three dice, the line that they pick, and the throws behind each sum."""

from collections.abc import Sequence

from boardlab.classroom.lessons import pictures
from boardlab.classroom.lessons.luck.activity import BOARD, MIDDLE, Luck
from boardlab.classroom.lessons.scene import Explorer, Knob, Scene, Score, View
from boardlab.classroom.lessons.tries import Try
from boardlab.classroom.markup import Content, tag
from boardlab.classroom.student.session import Desk

_COLOURS = ("red", "", "blue")


def _three(faces: Sequence[int | None]) -> Content:
    return tag("span.bl-throw", map(pictures.die, faces, _COLOURS))


class LuckScene(Scene[Luck]):
    def stage(self, tries: Sequence[Try]) -> Content:
        if not tries:
            return [pictures.row(_three([None] * 3)), pictures.headline(self.text("ready"))]
        last = tries[-1]
        effect = self.say.show(BOARD.luck_label(last.detail))
        mood = "bad" if last.detail.effect == "fire" else ""
        return [
            pictures.row(_three(last.throws[0])),
            pictures.headline([tag("big", last.outcome), effect], mood),
        ]

    def scores(self, tries: Sequence[Try]) -> list[Score]:
        unseen = self.activity.counts(tries).count(0)
        middle = sum(made.outcome in MIDDLE for made in tries)
        return [(self.text("middle"), str(middle)), (self.text("unseen"), str(unseen))]

    def mood(self, made: Try) -> str:
        return "bad" if made.detail.effect == "fire" else "good" if made.outcome in MIDDLE else ""

    def explorers(self, desk: Desk) -> list[Explorer]:
        total = Knob(self.text("ways.knob"), self.activity.outcomes, 10)
        return [self.explorer("ways", self._ways, total)]

    def _ways(self, total: int) -> View:
        throws, ways = self.activity.throws_of(total), self.activity.figures["ways"]
        share = self.say.percent(self.activity.chances[total])
        return [
            tag("p", self.text("ways.count", count=len(throws), ways=ways, share=share)),
            tag("div.bl-ways", map(_three, throws)),
        ], None


SCENE = LuckScene
