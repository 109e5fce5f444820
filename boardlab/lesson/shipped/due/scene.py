"""Lesson 3: throws behind bars, and the tree of a stay."""

from collections.abc import Sequence
from fractions import Fraction

from boardlab.lesson import odds, pictures
from boardlab.lesson.scene import Drawn, Explorer, Scene, Score, Slider
from boardlab.lesson.shipped.due.activity import Due
from boardlab.lesson.tries import Try
from boardlab.plots import theme
from boardlab.ui.markup import Child, el

_MOST_TRIES = 15


class DueScene(Scene[Due]):
    def stage(self, tries: Sequence[Try]) -> Child:
        if not tries:
            return [el("div.bl-cell"), self.waiting(2)]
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
            el("div.bl-cell" + ("" if last.cash else ".open"), style=f"--turn:{count}"),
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

    def explorers(self) -> list[Explorer]:
        return [
            Explorer("tree", self._tree, Slider(range(216, 2161, 216), 216)),
            Explorer("tries", self._tries, Slider(range(1, _MOST_TRIES + 1), 3)),
        ]

    def _tree(self, prisoners: int) -> Drawn:
        *freed, fined = self.activity.theory()
        levels, waiting = [], Fraction(1)
        for attempt, share in enumerate(freed, 1):
            chance, count = share / waiting, int(waiting * prisoners)
            levels += [
                el("b", self.text("tree.try", attempt=attempt, count=count)),
                el("span", self.text("tree.double", chance=chance)),
                el("b.good", self.text("tree.free", count=int(share * prisoners))),
                el("span.down", self.text("tree.miss", chance=1 - chance)),
            ]
            waiting -= share
        end = el("b.bad", self.text("tree.fine", count=int(fined * prisoners)))
        return el("div.bl-tree", levels, end), None

    def _tries(self, allowed: int) -> Drawn:
        double, counts = float(self.activity.theory()[0]), list(range(1, _MOST_TRIES + 1))
        added = [double * count for count in counts]
        true = [odds.at_least_once(double, count) for count in counts]
        plot = self.plot("tries", percent=True, top=1.3)
        plot.line(counts, added, theme.MUTED, self.text("tries.added"), dash="dot")
        plot.line(counts, true, theme.THEORY, self.text("tries.true"))
        plot.diamonds([allowed], [true[allowed - 1]])
        by_adding, in_truth = (self.say.percent(line[allowed - 1]) for line in (added, true))
        return el("p", self.text("tries.says", added=by_adding, true=in_truth)), plot


SCENE = DueScene
