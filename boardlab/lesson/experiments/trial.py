"""A significance test: a seat's count of the event passes or fails, though nothing is loaded."""

from collections.abc import Sequence
from fractions import Fraction

from boardlab.lesson import odds, pictures
from boardlab.lesson.experiments.base import Counts, Number, among
from boardlab.lesson.experiments.draw_scene import DrawScene
from boardlab.lesson.experiments.draws import Draws
from boardlab.lesson.mistakes import mistake
from boardlab.lesson.scene import Drawn, Explorer, Score, Slider
from boardlab.lesson.source import Source, Span
from boardlab.lesson.tries import Try
from boardlab.plots import theme
from boardlab.ui.markup import Child, el

#: The explorer loads the event by these factors.
_FACTORS = tuple(map(Fraction, ("1/2", "3/4", "1", "6/5", "3/2", "2", "3")))


class Trial(Draws):
    KIND = "trial"
    converges = False

    def __init__(self, source: Source, board: str | None = None) -> None:
        super().__init__(source, board)
        self.OPTIONS = (*(key for key in self.OPTIONS if key not in ("until", "limit")), "passes")
        if self.setting.given is not None:
            raise mistake(("experiment", "given"), "not_for", key="given", known=self.OPTIONS)
        self.passing = among(self.setting.passes or Span(), range(self.tries + 1))
        if not 0 < len(self.passing) <= self.tries:
            raise mistake(("experiment", "passes"), "passes", tries=self.tries)

    def hits(self, counts: Counts) -> int:
        return int(self.chance(self.event or (), counts))

    def failing(self, chance: Number) -> Number:
        """Return the chance of failing the test, if this is the chance of the event."""
        failed = {*range(self.tries + 1)} - {*self.passing}
        return sum(odds.exactly(hits, self.tries, chance) for hits in sorted(failed))

    def truth(self) -> Number:
        return self.failing(self.chance(self.event or ()))

    def estimate(self, counts: Counts) -> float | None:
        """Return 1 for a failed test and 0 for a passed one. Any other number of tries is none."""
        return float(self.hits(counts) not in self.passing) if sum(counts) == self.tries else None

    def class_estimate(self, seats: Sequence[Counts]) -> float | None:
        failed = [one for one in map(self.estimate, seats) if one is not None]
        return sum(failed) / len(failed) if failed else None

    def predicted(self, lang: str) -> str:
        what = super().predicted(lang)
        return self.text(lang, "fails", what=what, low=self.passing[0], high=self.passing[-1])


class TrialScene(DrawScene[Trial]):
    def scores(self, tries: Sequence[Try]) -> list[Score]:
        counts = self.experiment.counts(tries)
        verdict = {None: "–", 0: self.text("passed"), 1: self.text("failed")}
        return [
            (self._counted(), str(self.experiment.hits(counts))),
            (self.text("verdict"), verdict[self.experiment.estimate(counts)]),  # type: ignore[index]
        ]

    def hindsight(self, tries: Sequence[Try]) -> str:
        return self._interval(
            "own", self.experiment.hits(self.experiment.counts(tries)), len(tries)
        )

    def pair_by_pair(self, seats: Sequence[Counts]) -> Child:
        trial = self.experiment
        hits = [trial.hits(counts) for counts in seats if sum(counts) == trial.tries]
        shown = self._likely_counts(*hits)
        failing = [at for at, count in enumerate(shown) if count not in trial.passing]
        axis = self.text("pairs.axis", what=self._counted())
        failed = sum(count not in trial.passing for count in hits)
        pooled = sum(map(trial.hits, seats)), sum(map(sum, seats))
        return [
            pictures.histogram(list(map(str, shown)), [*map(hits.count, shown)], failing, axis),
            el("p", el("b", self.text("pairs.says", failed=failed, seats=len(hits)))),
            el("p", self._interval("pooled", *pooled)),
        ]

    def explorers(self) -> list[Explorer]:
        fair = self.experiment.chance(self.experiment.event or ())
        chances = [fair * factor for factor in _FACTORS if fair * factor <= 1]
        return [
            Explorer("test", self._test, Slider(chances, fair, self.lesson.writer(self.lang).shown))
        ]

    def _counted(self) -> str:
        trial = self.experiment
        return self.text("counted", what=Draws.predicted(trial, self.lang))

    def _interval(self, whose: str, hits: int, tries: int) -> str:
        share, margin = hits / (tries or 1), odds.margin(hits, tries or 1)
        ends = {"low": max(0, share - margin), "high": min(1, share + margin), "share": share}
        said = {key: self.say.percent(value) for key, value in ends.items()}
        # With few hits or few misses the rule of two standard errors is far off.
        key = whose if min(hits, tries - hits) >= 5 else "too_few"
        return self.text(f"interval.{key}", what=self._counted(), hits=hits, tries=tries, **said)

    def _likely_counts(self, *seen: int) -> range:
        """Return the passing counts and a few on each side, and at least those that were seen."""
        passing, tries = self.experiment.passing, self.experiment.tries
        return range(
            min(max(0, passing[0] - 5), *seen, tries),
            max(min(tries, passing[-1] + 5), *seen, 0) + 1,
        )

    def _test(self, chance: Number) -> Drawn:
        trial = self.experiment
        chances = odds.binomial(trial.tries, float(chance))
        shown = self._likely_counts(*odds.usual_range(chances, 1e-3))
        plot = self.plot("test", percent=True, what=self._counted()).set(barmode="overlay")
        for key, colour in (("passed", theme.MUTED), ("failed", theme.THEORY)):
            counts = [one for one in shown if (one in trial.passing) == (key == "passed")]
            plot.bars(counts, map(chances.get, counts), colour, self.text(key))
        failing = self.say.percent(trial.failing(float(chance)))
        return el("p", self.text("test.says", chance=failing)), plot
