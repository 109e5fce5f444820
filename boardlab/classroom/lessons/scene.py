"""What the lessons' scenes share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
import numpy.typing as npt
import plotly.graph_objects as go

from boardlab._base.text import Language
from boardlab.classroom.lessons import pictures
from boardlab.classroom.lessons.activity import Activity, Counts
from boardlab.classroom.lessons.tries import Try
from boardlab.classroom.markup import Content, tag
from boardlab.classroom.page.panel import button
from boardlab.classroom.student.session import Desk
from boardlab.plots import theme

A = TypeVar("A", bound=Activity)

View = tuple[Content, go.Figure | None]
Score = tuple[str, str]

#: Of a line in a chart, however long its run.
_POINTS = 200


class Knob(NamedTuple):
    label: str
    values: Sequence[Any]
    start: Any
    show: Callable[[Any], str] | None = None


@dataclass(frozen=True)
class Explorer:
    """Sliders, and the text and chart that `draw` makes of their values."""

    name: str
    title: str
    say: Language
    draw: Callable[..., View]
    knobs: Sequence[Knob] = ()
    #: The label of a button for new dice. `draw` then gets the number of presses, last.
    again: str = ""

    def places(self, turned: Mapping[str, int]) -> list[int]:
        places = [
            min(
                max(
                    turned.get(
                        f"{self.name} {at}",
                        values.index(start),
                    ),
                    0,
                ),
                len(values) - 1,
            )
            for at, (_, values, start, _) in enumerate(self.knobs)
        ]
        return [*places, turned.get(self.name, 0)]

    def view(self, turned: Mapping[str, int]) -> View:
        *places, presses = self.places(turned)
        values = [knob.values[place] for knob, place in zip(self.knobs, places, strict=True)]
        content, figure = self.draw(*values, *([presses] if self.again else []))
        sliders = (
            self._slider(at, knob, place)
            for at, (knob, place) in enumerate(zip(self.knobs, places, strict=True))
        )
        again = self.again and button(self.again, "again", self.name)
        return [
            tag("h4.bl-explorer", self.title),
            tag("div.bl-row", sliders, again),
            content,
        ], figure

    def _slider(self, at: int, knob: Knob, place: int) -> Content:
        shown = (knob.show or self.say.show)(knob.values[place])
        return tag(
            "label.bl-knob",
            tag("span", knob.label, ": ", tag("b", shown)),
            tag(
                "input",
                type="range",
                name=f"{self.name} {at}",
                min=0,
                max=len(knob.values) - 1,
                value=place,
                aria_valuetext=shown,
            ),
        )


class Scene(ABC, Generic[A]):
    """Its texts are under `activity.<name>`. Until the model is shown, it tells only what fell."""

    def __init__(self, activity: A, lang: str) -> None:
        self.activity = activity
        self.lang = lang
        self.say = Language(lang)

    @abstractmethod
    def stage(self, tries: Sequence[Try]) -> Content:
        """The last try, or the scene before the first."""

    @abstractmethod
    def scores(self, tries: Sequence[Try]) -> list[Score]:
        """Labels and values."""

    @abstractmethod
    def mood(self, made: Try) -> str:
        """The colour of a try's bead: "good", "bad", or "" for neither."""

    @abstractmethod
    def explorers(self, desk: Desk) -> list[Explorer]: ...

    def beads(self, tries: Sequence[Try]) -> list[str]:
        return [self.mood(made) for made in tries]

    def tally(self, counts: Sequence[int], latest: int | None) -> Content:
        outcomes = self.activity.outcomes
        place = None if latest is None else outcomes.index(latest)
        labels, axis = self.activity.labels(self.lang), self.activity.axis(self.lang)
        return pictures.tally(labels, counts, place, axis)

    def prompt(self, tries: Sequence[Try]) -> str:
        """What is to be decided now."""
        return ""

    def choice_label(self, choice: str) -> str:
        return self.text(f"choice.{choice}" if choice else "go")

    def afterwards(self, desk: Desk) -> Content:
        """More to play once the tries are done."""
        return None

    def pair_by_pair(self, seats: Sequence[Counts]) -> Content:
        """What the class's results show that their sum hides."""
        return None

    def hindsight(self, tries: Sequence[Try]) -> str:
        """What the model says of this seat's own play."""
        return ""

    def text(self, key: str, /, **values: object) -> str:
        return self.activity.text(self.lang, key, **values)

    def money(self, amount: Fraction | float, decimals: int = 0) -> str:
        return self.say.money(amount, self.activity.currency, decimals)

    def waiting(self, dice: int, text: str = "") -> Content:
        """The stage before the first throw."""
        return [
            pictures.row(pictures.throw([None] * dice)),
            pictures.headline(text or self.text("ready")),
        ]

    def running_means(self, figure: go.Figure, runs: npt.NDArray[Any], truth: float) -> list[float]:
        """Draw each row's mean so far against the exact one, and give where the rows end."""
        length = runs.shape[1]
        shown = np.unique(np.linspace(1, length, _POINTS).round().astype(int))
        means = runs.cumsum(axis=1)[:, shown - 1] / shown
        for line in means:
            figure.add_scatter(
                x=shown.tolist(),
                y=line.round(4).tolist(),
                mode="lines",
                line={"color": theme.OBSERVED, "width": 1},
                opacity=0.6,
                showlegend=False,
            )
        figure.add_scatter(
            x=[0, length],
            y=[truth, truth],
            mode="lines",
            line={"color": theme.THEORY, "width": 3},
            name=self.say("lesson.model.theory"),
        )
        return [float(end) for end in means[:, -1]]

    def explorer(
        self, name: str, draw: Callable[..., View], *knobs: Knob, again: bool = False
    ) -> Explorer:
        label = self.text(f"{name}.again") if again else ""
        return Explorer(name, self.text(f"{name}.title"), self.say, draw, knobs, label)

    def figure(self, name: str, **options: Any) -> go.Figure:
        return theme.figure(
            self.lang, x=self.text(f"{name}.x"), y=self.text(f"{name}.y"), **options
        )

    def mark_guess(self, figure: go.Figure, desk: Desk, axis: str) -> None:
        """Draw the locked prediction across a chart, at its place on this axis."""
        guess = desk.work.prediction
        if guess is None:
            return
        across, shown = "y" if axis == "x" else "x", self.activity.show(guess, self.lang)
        place = {f"{axis}0": guess, f"{axis}1": guess, f"{across}0": 0, f"{across}1": 1}
        figure.add_shape(
            place | {f"{across}ref": "paper"},
            type="line",
            line={"color": theme.GUESS, "dash": "dash", "width": 3},
            name=f"{self.say('lesson.model.guess')}: {theme.plain(shown)}",
            showlegend=True,
        )
