"""Lesson 3: throws behind bars, and the tree of a stay."""

from collections.abc import Sequence
from fractions import Fraction

from boardlab.classroom.lessons import odds, pictures
from boardlab.classroom.lessons.due.activity import Due
from boardlab.classroom.lessons.scene import Explorer, Knob, Scene, Score, View
from boardlab.classroom.lessons.tries import Try
from boardlab.classroom.markup import Content, tag
from boardlab.classroom.student.session import Desk
from boardlab.plots import theme

_MOST_TRIES = 15


class DueScene(Scene[Due]):
    def stage(self, tries: Sequence[Try]) -> Content:
        if not tries:
            return [tag("div.bl-cell"), self.waiting(2)]
        last = tries[-1]
        mood, count = self.mood(last), len(last.throws)
        throws = (
            pictures.throw(faces, "good" if mood == "good" and turn == count - 1 else "", turn)
            for turn, faces in enumerate(last.throws)
        )
        text = self.text(
            "paid" if last.cash else "free", attempt=count, fine=self.money(-last.cash)
        )
        return [
            tag("div.bl-cell" + ("" if last.cash else ".open"), style=f"--turn:{count}"),
            pictures.row(throws),
            pictures.headline(text, mood, count),
        ]

    def scores(self, tries: Sequence[Try]) -> list[Score]:
        *_, third, fined = self.activity.counts(tries)
        return [
            (self.text("freed"), str(len(tries) - fined)),
            (self.text("thirds"), f"{third} / {third + fined}"),
            (self.text("fines"), self.money(-sum(made.cash for made in tries))),
        ]

    def mood(self, made: Try) -> str:
        return "bad" if made.cash else "good"

    def explorers(self, desk: Desk) -> list[Explorer]:
        prisoners = Knob(self.text("tree.knob"), range(216, 2161, 216), 216)
        allowed = Knob(self.text("tries.knob"), range(1, _MOST_TRIES + 1), 3)
        return [
            self.explorer("tree", self._tree, prisoners),
            self.explorer("tries", self._tries, allowed),
        ]

    def _tree(self, prisoners: int) -> View:
        *freed, fined = self.activity.theory()
        parts: list[Content] = []
        waiting = Fraction(1)

        def node(x: int, y: int, text: str, look: str = "") -> Content:
            box = tag(f"rect.{look}", x=x - 72, y=y - 17, width=144, height=34, rx=8)
            return [box, tag("text", text, x=x, y=y + 5)]

        for level, share in enumerate(freed):
            x, chance = 75 + 225 * level, share / waiting
            count, free = int(waiting * prisoners), int(share * prisoners)
            parts += [
                tag("path", d=f"M{x} 40 h225 M{x} 40 v95"),
                tag("text.edge", self.text("tree.miss", chance=1 - chance), x=x + 112, y=30),
                tag("text.edge", self.text("tree.double", chance=chance), x=x + 46, y=92),
                node(x, 40, self.text("tree.try", attempt=level + 1, count=count)),
                node(x, 135, self.text("tree.free", count=free), "good"),
            ]
            waiting -= share
        end = self.text("tree.fine", count=int(fined * prisoners))
        parts.append(node(75 + 225 * len(freed), 40, end, "bad"))
        return tag("svg.bl-tree", parts, viewBox="0 10 826 150"), None

    def _tries(self, allowed: int) -> View:
        double, counts = float(self.activity.theory()[0]), list(range(1, _MOST_TRIES + 1))
        added = [double * count for count in counts]
        true = [odds.at_least_once(double, count) for count in counts]
        figure = self.figure("tries", percent=True, xaxis_dtick=1, yaxis_range=(0, 1.3))
        dashed = {"color": theme.MUTED, "dash": "dot"}
        figure.add_scatter(x=counts, y=added, name=self.text("tries.added"), line=dashed)
        figure.add_scatter(
            x=counts,
            y=true,
            name=self.text("tries.true"),
            line_color=theme.THEORY,
            marker_size=[16 if count == allowed else 6 for count in counts],
        )
        by_adding, in_truth = (self.say.percent(line[allowed - 1]) for line in (added, true))
        return tag("p", self.text("tries.says", added=by_adding, true=in_truth)), figure


SCENE = DueScene
