"""How a school lesson looks: its stage, its scores, and the sliders beside its model."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from boardlab._base.text import Language
from boardlab.lesson import pictures
from boardlab.lesson.experiments.base import Counts, Experiment, Shares
from boardlab.lesson.inquiry import Inquiry
from boardlab.lesson.tries import Try
from boardlab.plots import theme
from boardlab.plots.plot import Plot
from boardlab.ui.markup import Child, el

E = TypeVar("E", bound=Experiment)

Drawn = tuple[Child, Plot | None]
Score = tuple[str, str]

#: A line in a chart has this many points, however long its run.
_POINTS = 200
_RUN_LENGTHS = (20, 100, 300, 1_000, 10_000, 100_000)
#: More numbers than this are tallied in a histogram, which shows their shape on a phone too.
_MOST_COLUMNS = 20


class Slider(NamedTuple):
    values: Sequence[Any]
    start: Any
    show: Callable[[Any], str] | None = None


class Explorer(NamedTuple):
    """A part of the model to try out. Its labels are `<name>.title`, `.knob` and `.again`."""

    name: str
    #: It is given the slider's value, if there is one, and the presses of `again`, if that is on.
    draw: Callable[..., Drawn]
    slider: Slider | None = None
    again: bool = False
    title: str = ""

    @property
    def kind(self) -> str:
        """The name of its labels. Several of one kind are named "sums-0", "sums-1" and so on."""
        return self.name.partition("-")[0]


def population(shares: Shares) -> int:
    """Return a round number of tries to speak of, in which each share is whole if it can be."""
    whole = math.lcm(*(Fraction(share).denominator for share in shares))
    return 100_000 if whole > 100_000 else whole * 10 if whole < 100 else whole


class Scene(Generic[E]):
    """One seat's pictures. Until the model is shown, they tell only what fell.

    As it stands it suits any experiment. A subclass changes what it likes.
    """

    #: How many simulated runs the explorer of the long run draws.
    RUNS = 8

    def __init__(
        self, lesson: Inquiry, experiment: E, lang: str, seed: int, guess: float | None
    ) -> None:
        self.lesson, self.experiment = lesson, experiment
        self.lang, self.say, self.seed, self.guess = lang, Language(lang), seed, guess

    def stage(self, tries: Sequence[Try]) -> Child:
        """Return the picture of the last try, or of the scene before the first."""
        if not tries:
            return [self.shown(None), pictures.headline(self.text("ready"))]
        last, experiment = tries[-1], self.experiment
        said = [experiment.axis(self.lang), el("big", experiment.label(last.outcome, self.lang))]
        return [self.shown(last), pictures.headline(said, self.mood(last))]

    def shown(self, made: Try | None) -> Child:
        """Return what lies on the stage above its headline."""
        throws = made.throws if made else ()
        return pictures.handful([[pictures.die(face) for face in faces] for faces in throws])

    def scores(self, tries: Sequence[Try]) -> list[Score]:
        """Return labels and values."""
        experiment, event, given = self.experiment, self.experiment.event, self.experiment.given
        counts, name = experiment.counts(tries), self.lesson.quantity_name(self.lang)
        if event is None:
            value = experiment.estimate(counts)
            return [(name, "–" if value is None else self.lesson.show(value, self.lang))]
        hits = str(experiment.chance(event & (given or event), counts))
        named = self.text("hits", quantity=name)
        return [(named, f"{hits} / {experiment.chance(given, counts)}" if given else hits)]

    def mood(self, made: Try) -> str:
        """Return the colour of a try's bead: "good", "bad", or "" for neither."""
        return "good" if made.outcome in (self.experiment.event or ()) else ""

    def explorers(self) -> list[Explorer]:
        venn = Explorer("venn", lambda: (self.venn(self.experiment.theory()), None))
        return [venn, self.long_run()] if self.experiment.given else [self.long_run()]

    def long_run(self) -> Explorer:
        return Explorer("settle", self._settle, Slider(_RUN_LENGTHS, 1_000), again=True)

    def venn(self, shares: Shares) -> Child:
        """Return the event and what is given as a Venn diagram, with the conditional chance."""
        experiment, whole = self.experiment, population(shares)
        event, given = experiment.event or frozenset(), experiment.given or frozenset()
        regions = (
            event - given,
            event & given,
            given - event,
            {*experiment.outcomes} - event - given,
        )
        counts = [round(whole * experiment.chance(region, shares)) for region in regions]
        a, b = (experiment.describe(outcomes, self.lang) for outcomes in (event, given))
        chance = self.say.percent(experiment.quantity(shares) or 0)
        said = {"both": counts[1], "given": counts[1] + counts[2], "chance": chance}
        return [
            pictures.venn(list(map(self.say.show, counts))),
            el("p", self.text("venn.key", a=a, b=b, whole=whole)),
            el("p", el("b", self.text("venn.says", **said))),
        ]

    def beads(self, tries: Sequence[Try]) -> list[str]:
        return [self.mood(made) for made in tries]

    def tally(self, counts: Sequence[int], latest: int | None) -> Child:
        outcomes, axis = self.experiment.outcomes, self.experiment.axis(self.lang)
        labels = [self.experiment.label(outcome, self.lang) for outcome in outcomes]
        place = None if latest is None else outcomes.index(latest)
        is_a_scale = self.experiment.independent and not self.experiment.names
        if is_a_scale and len(outcomes) > _MOST_COLUMNS:
            return pictures.histogram(labels, counts, [place], axis)
        return pictures.tally(labels, counts, place, axis)

    def prompt(self, tries: Sequence[Try]) -> str:
        """Return what is to be decided now."""
        return ""

    def choice_label(self, choice: str) -> str:
        return self.text(f"choice.{choice}" if choice else "go")

    def mystery_die(self, rolls: int, verdict: str) -> Child:
        """Return more to play once the tries are done."""
        return None

    def pair_by_pair(self, seats: Sequence[Counts]) -> Child:
        """Return what the class's results show that their sum hides."""
        return None

    def hindsight(self, tries: Sequence[Try]) -> str:
        """Return what the model says of this seat's own play."""
        return ""

    def settled(self, ends: Sequence[float]) -> str:
        """Return the sentence above the chart of the long run, whose lines end at `ends`."""
        low, high = (self.lesson.show(end(ends), self.lang) for end in (min, max))
        return self.text("settle.says", low=low, high=high)

    def text(self, key: str, /, **values: object) -> str:
        return self.experiment.text(self.lang, key, **values)

    def money(self, amount: Fraction | float, decimals: int = 0) -> str:
        return self.say.money(amount, self.lesson.currency, decimals)

    def waiting(self, dice: int, **values: object) -> Child:
        """Return the stage before the first throw."""
        unthrown = pictures.row(pictures.throw([None] * dice))
        return [unthrown, pictures.headline(self.text("ready", **values))]

    def plot(
        self, name: str, percent: bool = False, top: float = 0, guess_on: str = "", **values: object
    ) -> Plot:
        """`top` holds the y axis still. The prediction is marked on the axis `guess_on`."""
        known = {"currency": self.lesson.currency, "quantity": self.lesson.quantity_name(self.lang)}
        x, y = (self.text(f"{name}.{axis}", **known, **values) for axis in "xy")
        plot = Plot(self.lang, x=x, y=y, percent=percent)
        if top:
            plot.set(yaxis={"range": (0, top)})
        if guess_on and self.guess is not None:
            named = f"{self.say('lesson.model.guess')}: {self.lesson.show(self.guess, self.lang)}"
            plot.across(guess_on, self.guess, theme.GUESS, named, width=3)
        return plot

    def running_means(
        self, plot: Plot, values: Sequence[float], length: int, presses: int
    ) -> list[float]:
        """Draw simulated runs' means so far against the exact one, and return where they end.

        `values` has one for each outcome. An outcome whose value is not a number is left out.
        """
        chances, worth = np.array(self.experiment.theory(), float), np.array(values, float)
        counted = np.isfinite(worth)
        worth = np.where(counted, worth, 0)
        shown = np.unique(np.linspace(1, length, _POINTS).round().astype(int))
        random, stretches = np.random.default_rng([self.seed, presses]), np.diff(shown, prepend=0)
        ends = []
        for _ in range(self.RUNS):
            counts = random.multinomial(stretches, chances / chances.sum()).cumsum(axis=0)
            begun = counts @ counted > 0
            means = (counts[begun] @ worth) / (counts[begun] @ counted)
            plot.line(shown[begun].tolist(), means.round(4), theme.OBSERVED, line={"width": 0.8})
            ends += means[-1:].tolist()
        truth = [chances @ worth / (chances @ counted)] * 2
        named = self.say("lesson.model.theory")
        plot.line((0, length), truth, theme.THEORY, named, line={"width": 3})
        return ends or truth

    def _settle(self, length: int, presses: int) -> Drawn:
        experiment, truth = self.experiment, self.lesson.truth()
        alone = np.eye(len(experiment.outcomes), dtype=int).tolist()
        values = [np.nan if one is None else one for one in map(experiment.estimate, alone)]
        # A rare large prize would otherwise squeeze all lines into the bottom of the chart.
        top = min(max(4 * truth, min(1.1 * (self.guess or 0), 20 * truth)), self.lesson.most)
        percent = self.lesson.unit == "share"
        plot = self.plot("settle", percent, top if self.lesson.least == 0 else 0, guess_on="y")
        return el("p", self.settled(self.running_means(plot, values, length, presses))), plot
