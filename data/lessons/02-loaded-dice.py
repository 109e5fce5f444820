"""How far fair dice stray in twenty throws: the class's record, and a mystery die."""

import itertools
import random
from collections.abc import Iterator, Sequence
from typing import Any

from boardlab.lesson import odds, pictures
from boardlab.lesson.activity import Activity
from boardlab.lesson.dilemma import LastTicket
from boardlab.lesson.experiments.base import PAIRS, Counts, Experiment, Number, Shares
from boardlab.lesson.scene import Drawn, Explorer, Scene, Score, Slider
from boardlab.lesson.tries import Roll, Try
from boardlab.markov import Chance, dice, die, distribution
from boardlab.plots import theme
from boardlab.ui.markup import Child, button, el

LOADED_DIE = Chance({1: 3, 2: 3, 3: 3, 4: 3, 5: 3, 6: 5})
MYSTERY_ROLLS = (1, 10, 100)


class Doubles(Experiment):
    names = ("double", "other")
    converges = False

    def attempt(self, roll: Roll, past: Sequence[Try], choice: str) -> Try:
        return Try(0 if roll(dice(6, 6)).double else 1)

    def quantity(self, shares: Shares) -> Number:
        return shares[0] * self.tries

    def truth(self) -> float:
        return self._mean_record(PAIRS)

    def class_truth(self, seats: Sequence[Counts]) -> float:
        return self._mean_record(len(self._contenders(seats)))

    def class_estimate(self, seats: Sequence[Counts]) -> float | None:
        estimates = [self.estimate(counts) for counts in self._contenders(seats)]
        return max((value for value in estimates if value is not None), default=None)

    def record(self, pairs: int) -> dict[int, float]:
        """Return the chance of each number of doubles being the most that any pair throws."""
        chances, at_most = {}, 0.0
        for count, chance in odds.binomial(self.tries, float(self.odds[0])).items():
            chances[count] = (at_most + chance) ** pairs - at_most**pairs
            at_most += chance
        return chances

    def _contenders(self, seats: Sequence[Counts]) -> Sequence[Counts]:
        # A seat that stopped early, or went on, has no count out of `tries` to set a record with.
        return [counts for counts in seats if sum(counts) == self.tries] or seats

    def _mean_record(self, pairs: int) -> float:
        return sum(count * chance for count, chance in self.record(pairs).items())


def figures(lesson: Activity) -> dict[str, Any]:
    assert isinstance(lesson.experiment, Doubles)
    low, high = odds.usual_range(lesson.experiment.record(PAIRS))
    return {"record_low": low, "record_high": high, "loaded_six": distribution(LOADED_DIE)[6]}


def mystery(seed: int, rolls: int) -> tuple[bool, list[int]]:
    """Return whether a seat's mystery die is loaded, and its first rolls."""
    uniform = random.Random(f"{seed} mystery").random
    loaded = uniform() < 0.5
    thrown = LOADED_DIE if loaded else die(6)
    return loaded, [thrown.sample(uniform()) for _ in range(rolls)]


class Throws(Scene[Doubles]):
    RUNS = PAIRS

    def stage(self, tries: Sequence[Try]) -> Child:
        if not tries:
            return self.waiting(2)
        last = tries[-1]
        mood = self.mood(last)
        return [
            pictures.row(pictures.throw(last.throws[0], mood)),
            pictures.headline(self.text(self.experiment.names[last.outcome]), mood),
        ]

    def scores(self, tries: Sequence[Try]) -> list[Score]:
        doubles = self.experiment.counts(tries)[0]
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
        loaded, faces = mystery(self.seed, rolls)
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
        for times in MYSTERY_ROLLS:
            rolling = {"type": "roll_mystery", "times": times}
            yield button(self.text("mystery.roll", times=times), rolling, data_repeats=True)
        for verdict in ("fair", "loaded") if rolled else ():
            judging = {"type": "judge_mystery", "verdict": verdict}
            yield button(self.text(f"mystery.{verdict}"), judging, primary=True)

    def _unmasked(self, loaded: bool, verdict: str) -> Child:
        truth, chance = "loaded" if loaded else "fair", self.lesson.figures["loaded_six"]
        return pictures.notice(
            "good" if verdict == truth else "warn",
            el("b", self.text("mystery.right" if verdict == truth else "mystery.wrong")),
            " ",
            self.text(f"mystery.was_{truth}", chance=chance),
        )

    def pair_by_pair(self, seats: Sequence[Counts]) -> Child:
        doubles = [counts[0] for counts in seats if sum(counts) == self.experiment.tries]
        shown = range(max([*doubles, 2 * int(self.lesson.figures["suspicious"])]) + 1)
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
            chances = self.experiment.record(count)
            plot.bars(chances, chances.values(), colour, self.text(f"record.{key}"))
        suspicious = int(self.lesson.figures["suspicious"])
        chance = self.say.percent(sum(p for n, p in chances.items() if n >= suspicious))
        return el("p", self.text("record.says", suspicious=suspicious, chance=chance)), plot

    def _settle(self, throws: int, presses: int) -> Drawn:
        plot = self.plot("settle", percent=True, top=0.6)
        ends = self.running_means(plot, (1, 0), throws, presses)
        low, high = self.say.percent(min(ends)), self.say.percent(max(ends))
        return el("p", self.text("settle.says", low=low, high=high)), plot


class TwoAhead(LastTicket):
    DISTANCE = 2
