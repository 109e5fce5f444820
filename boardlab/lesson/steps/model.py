"""The exact model against the prediction and the dice, why it is so, and parts of it to try."""

import secrets
from collections.abc import Iterator, Mapping
from functools import partial

from boardlab.lesson import pictures
from boardlab.lesson.explorers import explorers_of
from boardlab.lesson.scene import Explorer
from boardlab.lesson.session import Session
from boardlab.lesson.steps.step import SchoolStep, Step
from boardlab.plots import theme
from boardlab.plots.plot import Plot
from boardlab.ui.behaviours import chart, slot
from boardlab.ui.markup import Child, button, el, row
from boardlab.ui.screen import action

EXTRA_TRIES = (1, 100, 10_000)
_PROJECTOR_FONT = 20
_MOST_TICKS = 12
_COLOURS = {
    "guess": theme.GUESS,
    "own": theme.OBSERVED,
    "computer": theme.MUTED,
    **dict.fromkeys(("class", "simulated"), theme.PLAYERS[2]),
    **dict.fromkeys(("class_theory", "theory"), theme.THEORY),
}


class Explanation(Step[Session]):
    """All that a lesson with code says of its prediction."""

    NAME = "model"

    def content(self) -> Child:
        if not self.session.model_shown:
            return button(self.say("lesson.model.reveal"), {"type": "show_model"}, primary=True)
        return [_verdict(self, {}), self.prose(self.session.inquiry.source.explain)]

    @action
    def show_model(self) -> None:
        self.session.show_model()


class ModelStep(SchoolStep):
    NAME = "model"

    def reset(self) -> None:
        #: Counts of the computer's further tries, which are never handed in.
        self._extra: tuple[int, ...] = ()
        #: By explorer: the place of its slider if it has been moved, and how often it was thrown.
        self._places: dict[str, int] = {}
        self._throws: dict[str, int] = {}

    def content(self) -> Child:
        say, session = self.say, self.session
        if not session.model_shown:
            reason, show = session.why_no_model(), {"type": "show_model"}
            asking = [
                not session.in_class and el("p", say("lesson.model.wait")),
                button(say("lesson.model.show"), show, True),
            ]
            return self.shut(reason) if reason else asking
        more = (button(f"+{say.show(n)}", {"type": "extra", "tries": n}) for n in EXTRA_TRIES)
        own = session.tries and self.scene.hindsight(session.tries)
        return [
            _verdict(self, self._estimates()),
            self.prose(session.activity.source.explain),
            bool(own) and pictures.notice("locked", own),
            el("div.bl-row", el("span", say("lesson.model.more")), more, data_repeats=True),
            slot("comparison", "div.bl-slot"),
            map(self._explorer, self._explorers),
            # A notebook's owner has these lines in a cell.
            self.viewer.role != "owner" and self._code(),
        ]

    def slow_parts(self) -> Mapping[str, Child]:
        session = self.session
        if session.why_shut(self.NAME) or not session.model_shown:
            return {}
        parts = {"comparison": self._chart(self._comparison())}
        for explorer in self._explorers:
            name, slider = explorer.name, explorer.slider
            values = [slider.values[self._place(explorer)]] if slider else []
            values += [self._throws.get(name, 0)] if explorer.again else []
            sources = session.seed, session.work.prediction, *values
            text, plot = self.memo(name, sources, partial(explorer.draw, *values))
            parts[name] = [text, plot and self._chart(plot)]
        return parts

    @action
    def show_model(self) -> None:
        self.session.show_model()

    @action
    def extra(self, tries: int) -> None:
        if self.session.model_shown and tries in EXTRA_TRIES:
            more = self.session.activity.sample(secrets.randbits(48), tries)
            self._extra = tuple(map(sum, zip(more, self._extra or (0,) * len(more), strict=True)))

    @action
    def slide(self, name: str, value: str) -> None:
        for explorer in self._explorers:
            places = range(len(explorer.slider.values) if explorer.slider else 0)
            if explorer.name == name and value in map(str, places):
                self._places[name] = int(value)

    @action
    def again(self, name: str) -> None:
        if name in (explorer.name for explorer in self._explorers):
            self._throws[name] = self._throws.get(name, 0) + 1

    @property
    def _explorers(self) -> list[Explorer]:
        return explorers_of(self.session.activity, self.scene)

    def _code(self) -> Child:
        if (model := self.session.activity.model_code) is None:
            return None
        lines = el("pre.bl-scroll", self.writer.text(model.code), data_scrolls=True, tabindex=0)
        return self.fold("lesson.notebook.code", self.prose(model.text), lines)

    def _series(self) -> dict[str, list[int]]:
        theirs = "simulated" if self.session.work.classmates_simulated else "class"
        return {"own": [*self.session.counts], theirs: self.pooled, "computer": [*self._extra]}

    def _estimates(self) -> dict[str, float | None]:
        found, seats = self.session.activity, self.session.classmates
        own, theirs, computer = self._series()
        # The question speaks of a class of one size, and a record grows with the class.
        sized = found.class_truth(seats) if seats else None
        return {
            own: found.estimate(self.session.counts),
            theirs: found.class_estimate(seats) if seats else None,
            "class_theory": sized if sized != found.truth() else None,
            computer: found.estimate(self._extra) if found.converges else None,
        }

    def _comparison(self) -> Plot:
        say, found = self.say, self.session.activity
        labels = [theme.plain(label) for label in found.labels(say.code)]
        plot = Plot(say.code, x=found.axis(say.code), y=say("lesson.model.share"), percent=True)
        for key, counts in self._series().items():
            if total := sum(counts):
                name = f"{say(f'lesson.model.{key}')} ({say.show(total)})"
                plot.bars(labels, (count / total for count in counts), _COLOURS[key], name)
        named, size = say("lesson.model.theory"), 10 if len(labels) <= 2 * _MOST_TICKS else 6
        plot.dots(labels, found.theory(), theme.THEORY, named, symbol="diamond", size=size)
        # Few outcomes get a tick each, so that none falls between two whole numbers.
        is_a_scale = len(labels) > _MOST_TICKS and labels == list(map(str, found.outcomes))
        return plot.set(xaxis={"type": "linear" if is_a_scale else "category"})

    def _chart(self, plot: Plot) -> Child:
        return chart(
            plot.enlarged(_PROJECTOR_FONT).set(height=22 * _PROJECTOR_FONT)
            if self.session.projector
            else plot
        )

    def _place(self, explorer: Explorer) -> int:
        assert explorer.slider is not None
        return self._places.get(explorer.name, explorer.slider.values.index(explorer.slider.start))

    def _explorer(self, explorer: Explorer) -> Iterator[Child]:
        name, kind, slider, text = explorer.name, explorer.kind, explorer.slider, self.scene.text
        again = explorer.again and button(text(f"{kind}.again"), {"type": "again", "name": name})
        knob = None
        if slider:
            place, last = self._place(explorer), len(slider.values) - 1
            shown = (slider.show or self.say.show)(slider.values[place])
            given = {"min": 0, "max": last, "value": place, "aria_valuetext": shown}
            knob = el(
                "label.bl-knob",
                el("span", text(f"{kind}.knob"), ": ", el("b", shown)),
                el("input", type="range", name=name, live={"type": "slide"}, **given),
            )
        yield el("h4.bl-explorer", explorer.title or text(f"{kind}.title"))
        yield row(knob, again)
        yield slot(name, "div.bl-slot")


def _verdict(step: Explanation | ModelStep, estimates: Mapping[str, float | None]) -> Child:
    say, inquiry = step.say, step.session.inquiry
    values = {"guess": step.session.work.prediction, **estimates, "theory": inquiry.truth()}
    bars = [
        pictures.Bar(
            say(f"lesson.model.{key}"), value, inquiry.show(value, say.code), _COLOURS[key]
        )
        for key, value in values.items()
        if value is not None
    ]
    return el("div.bl-verdict", el("h4", inquiry.quantity_name(say.code)), pictures.bars(bars))
