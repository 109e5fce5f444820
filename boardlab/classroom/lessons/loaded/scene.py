"""Lesson 2: a run of throws, a mystery die, and how records grow with the class."""

import itertools
from collections.abc import Sequence

import numpy as np

from boardlab.classroom.lessons import pictures
from boardlab.classroom.lessons.activity import PAIRS, Counts
from boardlab.classroom.lessons.loaded.activity import SUSPICIOUS, Loaded
from boardlab.classroom.lessons.scene import Explorer, Knob, Scene, Score, View
from boardlab.classroom.lessons.tries import Try
from boardlab.classroom.markup import Content, tag
from boardlab.classroom.page.panel import button, note
from boardlab.classroom.student.session import Desk
from boardlab.plots import theme

_MYSTERY_ROLLS = (1, 10, 100)


class LoadedScene(Scene[Loaded]):
    def stage(self, tries: Sequence[Try]) -> Content:
        if not tries:
            return self.waiting(2)
        last = tries[-1]
        mood = self.mood(last)
        return [
            pictures.row(pictures.throw(last.throws[0], mood)),
            pictures.headline(self.text(self.activity.names[last.outcome]), mood),
        ]

    def scores(self, tries: Sequence[Try]) -> list[Score]:
        doubles = self.activity.counts(tries)[0]
        runs = itertools.groupby(made.outcome for made in tries)
        drought = max((len(list(run)) for missed, run in runs if missed), default=0)
        return [
            (self.text("doubles"), str(doubles)),
            (self.text("share"), self.say.percent(doubles / len(tries), 0) if tries else "–"),
            (self.text("drought"), str(drought)),
        ]

    def mood(self, made: Try) -> str:
        return "" if made.outcome else "good"

    def afterwards(self, desk: Desk) -> Content:
        work = desk.work
        loaded, rolls = self.activity.mystery(desk.seed, work.mystery_rolls)
        counts, last = [rolls.count(face) for face in range(1, 7)], rolls[-1] if rolls else None
        share = self.say.percent(counts[-1] / len(rolls)) if rolls else "–"
        return tag(
            "div.bl-mystery",
            tag("h4", self.text("mystery.title")),
            tag("p", self.text("mystery.story")),
            tag(
                "div.bl-row",
                tag("span.bl-stage.small", pictures.throw([last], "dark"), data_key=len(rolls)),
                not work.mystery_verdict and self._mystery_buttons(bool(rolls)),
            ),
            tag("p", self.text("mystery.sixes", rolls=len(rolls), share=share)),
            pictures.tally("123456", counts, last and last - 1, self.text("mystery.axis")),
            work.mystery_verdict and self._unmasked(loaded, work.mystery_verdict),
        )

    def _mystery_buttons(self, rolled: bool) -> Content:
        return [
            (button(self.text("mystery.roll", times=n), "roll_mystery", n) for n in _MYSTERY_ROLLS),
            (
                button(self.text(f"mystery.{verdict}"), "judge_mystery", verdict, "bl-primary")
                for verdict in ("fair", "loaded")
                if rolled
            ),
        ]

    def _unmasked(self, loaded: bool, verdict: str) -> Content:
        truth, chance = "loaded" if loaded else "fair", self.activity.figures["loaded_six"]
        return note(
            "good" if verdict == truth else "warn",
            tag("b", self.text("mystery.right" if verdict == truth else "mystery.wrong")),
            " ",
            self.text(f"mystery.was_{truth}", chance=chance),
        )

    def pair_by_pair(self, seats: Sequence[Counts]) -> Content:
        doubles = [counts[0] for counts in seats if sum(counts) == self.activity.tries]
        shown = range(max([*doubles, 2 * SUSPICIOUS]) + 1)
        pairs = [doubles.count(count) for count in shown]
        return pictures.tally(list(map(str, shown)), pairs, None, self.text("pairs"))

    def explorers(self, desk: Desk) -> list[Explorer]:
        pairs = Knob(self.text("record.knob"), range(1, 41), PAIRS)
        throws = Knob(self.text("settle.knob"), (20, 50, 100, 300, 1_000, 5_000), 300)
        return [
            self.explorer("record", lambda count: self._record(desk, count), pairs),
            self.explorer(
                "settle", lambda *turned: self._settle(desk, *turned), throws, again=True
            ),
        ]

    def _record(self, desk: Desk, pairs: int) -> View:
        figure = self.figure("record", percent=True, xaxis_dtick=1)
        for key, count, colour in (("one", 1, theme.MUTED), ("best", pairs, theme.THEORY)):
            chances = self.activity.record(count)
            name = self.text(f"record.{key}")
            figure.add_bar(
                x=list(chances), y=list(chances.values()), name=name, marker_color=colour
            )
        self.mark_guess(figure, desk, "x")
        chance = self.say.percent(sum(p for n, p in chances.items() if n >= SUSPICIOUS))
        return tag("p", self.text("record.says", suspicious=SUSPICIOUS, chance=chance)), figure

    def _settle(self, desk: Desk, throws: int, presses: int) -> View:
        chance = float(self.activity.double)
        doubles = np.random.default_rng([desk.seed, presses]).random((throws, PAIRS)) < chance
        figure = self.figure("settle", percent=True, yaxis_range=(0, 0.6))
        ends = self.running_means(figure, doubles.T, chance)
        low, high = self.say.percent(min(ends)), self.say.percent(max(ends))
        return tag("p", self.text("settle.says", low=low, high=high)), figure


SCENE = LoadedScene
