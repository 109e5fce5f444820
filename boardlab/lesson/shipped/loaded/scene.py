"""Lesson 2: a run of throws, a mystery die, and how records grow with the class."""

import itertools
from collections.abc import Iterator, Sequence

import numpy as np

from boardlab.lesson import pictures
from boardlab.lesson.activity import PAIRS, Counts
from boardlab.lesson.scene import Drawn, Explorer, Scene, Score, Slider
from boardlab.lesson.shipped.loaded.activity import SUSPICIOUS, Loaded
from boardlab.lesson.tries import Try
from boardlab.plots import theme
from boardlab.ui.markup import Child, button, el

_MYSTERY_ROLLS = (1, 10, 100)


class LoadedScene(Scene[Loaded]):
    def stage(self, tries: Sequence[Try]) -> Child:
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

    def mystery_die(self, rolls: int, verdict: str) -> Child:
        loaded, faces = self.activity.mystery(self.seed, rolls)
        counts, last = [faces.count(face) for face in range(1, 7)], faces[-1] if rolls else None
        share = self.say.percent(counts[-1] / rolls) if rolls else "–"
        return el(
            "div.bl-mystery",
            el("h4", self.text("mystery.title")),
            el("p", self.text("mystery.story")),
            el(
                "div.bl-row",
                el("span.bl-stage.small", pictures.throw([last], "dark"), key=rolls),
                not verdict and self._mystery_buttons(bool(rolls)),
            ),
            el("p", self.text("mystery.sixes", rolls=rolls, share=share)),
            pictures.tally("123456", counts, last and last - 1, self.text("mystery.axis")),
            verdict and self._unmasked(loaded, verdict),
        )

    def _mystery_buttons(self, rolled: bool) -> Iterator[Child]:
        for times in _MYSTERY_ROLLS:
            rolling = {"type": "roll_mystery", "times": times}
            yield button(self.text("mystery.roll", times=times), rolling, data_repeats=True)
        for verdict in ("fair", "loaded") if rolled else ():
            judging = {"type": "judge_mystery", "verdict": verdict}
            yield button(self.text(f"mystery.{verdict}"), judging, primary=True)

    def _unmasked(self, loaded: bool, verdict: str) -> Child:
        truth, chance = "loaded" if loaded else "fair", self.activity.figures["loaded_six"]
        return pictures.notice(
            "good" if verdict == truth else "warn",
            el("b", self.text("mystery.right" if verdict == truth else "mystery.wrong")),
            " ",
            self.text(f"mystery.was_{truth}", chance=chance),
        )

    def pair_by_pair(self, seats: Sequence[Counts]) -> Child:
        doubles = [counts[0] for counts in seats if sum(counts) == self.activity.tries]
        shown = range(max([*doubles, 2 * SUSPICIOUS]) + 1)
        pairs = [doubles.count(count) for count in shown]
        return pictures.tally(list(map(str, shown)), pairs, None, self.text("pairs"))

    def explorers(self) -> list[Explorer]:
        throws = Slider((20, 50, 100, 300, 1_000, 5_000), 300)
        return [
            Explorer("record", self._record, Slider(range(1, 41), PAIRS)),
            Explorer("settle", self._settle, throws, again=True),
        ]

    def _record(self, pairs: int) -> Drawn:
        plot = self.plot("record", percent=True, guess_on="x")
        for key, count, colour in (("one", 1, theme.MUTED), ("best", pairs, theme.THEORY)):
            chances = self.activity.record(count)
            plot.bars(chances, chances.values(), colour, self.text(f"record.{key}"))
        chance = self.say.percent(sum(p for n, p in chances.items() if n >= SUSPICIOUS))
        return el("p", self.text("record.says", suspicious=SUSPICIOUS, chance=chance)), plot

    def _settle(self, throws: int, presses: int) -> Drawn:
        chance = float(self.activity.double)
        doubles = np.random.default_rng([self.seed, presses]).random((throws, PAIRS)) < chance
        plot = self.plot("settle", percent=True, top=0.6)
        ends = self.running_means(plot, doubles.T, chance)
        low, high = self.say.percent(min(ends)), self.say.percent(max(ends))
        return el("p", self.text("settle.says", low=low, high=high)), plot


SCENE = LoadedScene
