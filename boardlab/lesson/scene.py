"""How a school lesson looks: its stage, its scores, and the sliders beside its model."""

import pkgutil
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
import numpy.typing as npt

from boardlab._base.text import Language
from boardlab.lesson import pictures
from boardlab.lesson.activity import Activity, Counts
from boardlab.lesson.plot import Plot
from boardlab.lesson.tries import Try
from boardlab.plots import theme
from boardlab.ui.markup import Child

A = TypeVar("A", bound=Activity)

Drawn = tuple[Child, Plot | None]
Score = tuple[str, str]

#: Of a line in a chart, however long its run.
_POINTS = 200


class Slider(NamedTuple):
    values: Sequence[Any]
    start: Any
    show: Callable[[Any], str] | None = None


class Explorer(NamedTuple):
    """A part of the model to try out. Its labels are `<name>.title`, `.knob` and `.again`."""

    name: str
    #: Given the slider's value, if there is one; then how often `again` was pressed, if it is on.
    draw: Callable[..., Drawn]
    slider: Slider | None = None
    again: bool = False


class Scene(ABC, Generic[A]):
    """One seat's pictures. Until the model is shown, they tell only what fell."""

    def __init__(self, activity: A, lang: str, seed: int, guess: float | None) -> None:
        self.activity, self.lang, self.seed, self.guess = activity, lang, seed, guess
        self.say = Language(lang)

    @abstractmethod
    def stage(self, tries: Sequence[Try]) -> Child:
        """The last try, or the scene before the first."""

    @abstractmethod
    def scores(self, tries: Sequence[Try]) -> list[Score]:
        """Labels and values."""

    @abstractmethod
    def mood(self, made: Try) -> str:
        """The colour of a try's bead: "good", "bad", or "" for neither."""

    @abstractmethod
    def explorers(self) -> list[Explorer]: ...

    def beads(self, tries: Sequence[Try]) -> list[str]:
        return [self.mood(made) for made in tries]

    def tally(self, counts: Sequence[int], latest: int | None) -> Child:
        place = None if latest is None else self.activity.outcomes.index(latest)
        return pictures.tally(self.activity.labels(self.lang), counts, place, self.text("axis"))

    def prompt(self, tries: Sequence[Try]) -> str:
        """What is to be decided now."""
        return ""

    def choice_label(self, choice: str) -> str:
        return self.text(f"choice.{choice}" if choice else "go")

    def mystery_die(self, rolls: int, verdict: str) -> Child:
        """More to play once the tries are done."""
        return None

    def pair_by_pair(self, seats: Sequence[Counts]) -> Child:
        """What the class's results show that their sum hides."""
        return None

    def hindsight(self, tries: Sequence[Try]) -> str:
        """What the model says of this seat's own play."""
        return ""

    def text(self, key: str, /, **values: object) -> str:
        return self.activity.text(self.lang, key, **values)

    def money(self, amount: Fraction | float, decimals: int = 0) -> str:
        return self.say.money(amount, self.activity.currency, decimals)

    def waiting(self, dice: int, **values: object) -> Child:
        """The stage before the first throw."""
        unthrown = pictures.row(pictures.throw([None] * dice))
        return [unthrown, pictures.headline(self.text("ready", **values))]

    def plot(self, name: str, percent: bool = False, top: float = 0, guess_on: str = "") -> Plot:
        """`guess_on` is the axis, "x" or "y", on which the locked prediction is marked."""
        currency = theme.plain(self.activity.currency)
        x, y = (self.text(f"{name}.{axis}", currency=currency) for axis in "xy")
        plot = Plot(self.lang, x, y, percent, top)
        if guess_on and self.guess is not None:
            named = f"{self.say('lesson.model.guess')}: {self.activity.show(self.guess, self.lang)}"
            plot.across(guess_on, self.guess, theme.GUESS, named)
        return plot

    def running_means(self, plot: Plot, runs: npt.NDArray[Any], truth: float) -> list[float]:
        """Draw each row's mean so far against the exact one, and give where the rows end."""
        length = runs.shape[1]
        shown = np.unique(np.linspace(1, length, _POINTS).round().astype(int))
        means = runs.cumsum(axis=1)[:, shown - 1] / shown
        for line in means:
            plot.line(shown.tolist(), line.round(4), theme.OBSERVED, width=0.8)
        plot.line((0, length), (truth,) * 2, theme.THEORY, self.say("lesson.model.theory"), width=3)
        return [float(end) for end in means[:, -1]]


def scene_of(activity: Activity, lang: str, seed: int, guess: float | None) -> Scene[Any]:
    kind: type[Scene[Any]] = pkgutil.resolve_name(
        f"{__package__}.shipped.{activity.name}.scene:SCENE"
    )
    return kind(activity, lang, seed, guess)
