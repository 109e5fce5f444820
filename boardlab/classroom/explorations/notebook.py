"""An exploration in a notebook. Nothing that it shows reaches the page before a prediction."""

from collections.abc import Callable
from functools import cache, partial

import ipywidgets
import plotly.graph_objects as go

from boardlab._base.errors import language, one_of
from boardlab.classroom.explorations.results import drawn
from boardlab.classroom.explorations.sheet import Sheet
from boardlab.classroom.lessons import pictures
from boardlab.classroom.lessons.source import Exercise
from boardlab.classroom.markup import Content, join, tag
from boardlab.classroom.page import forms
from boardlab.classroom.page.panel import Fields, Panel, button, note
from boardlab.plots import theme
from boardlab.widgets.chart import Chart


class Exploration:
    """Get one from `explore`. Each method gives a widget, for the last line of a cell."""

    def __init__(self, number: int, lang: str) -> None:
        self._sheet = Sheet(number, lang)
        self._say = self._sheet.say
        self._steps: dict[str, tuple[Panel, Callable[[], Content]]] = {}
        self._shown: list[tuple[ipywidgets.VBox, tuple[object, ...]]] = []
        self._was_open = False

    def predict(self) -> ipywidgets.DOMWidget:
        """The question. All else stays shut until a prediction is locked."""
        return self._step("predict", self._question)

    def show(self, *results: object) -> ipywidgets.DOMWidget:
        """Numbers, dicts, tables, figures and widgets, held back until a prediction is locked."""
        box = ipywidgets.VBox(self._children(results))
        self._shown.append((box, results))
        return box

    def exercise(self, name: str) -> ipywidgets.DOMWidget:
        """An exercise that checks its own answer."""
        by_name = {exercise.name: exercise for exercise in self._sheet.source.exercises}
        exercise = by_name[one_of(name, "An exercise", by_name)]
        return self._step(f"exercise {name}", partial(self._exercise, exercise))

    def explain(self) -> ipywidgets.DOMWidget:
        """The prediction against the exact answer, and why it is so."""
        return self._step("explain", self._verdict)

    def _step(self, name: str, content: Callable[[], Content]) -> Panel:
        if name not in self._steps:
            self._steps[name] = self._panel(), content
            self._refresh()
        return self._steps[name][0]

    def _panel(self, content: Content = None) -> Panel:
        panel = Panel(self._say.code, f"boardlab-lesson-{self._sheet.work.lesson}", self._act)
        panel.html = str(join(content))
        return panel

    def _act(self, panel: Panel, action: str, fields: Fields) -> None:
        self._sheet.catch_up()
        try:
            getattr(self._sheet, action)(fields)
        finally:
            self._refresh()

    def _refresh(self) -> None:
        sheet = self._sheet
        for name, (panel, content) in self._steps.items():
            with panel.hold_sync():
                panel.html = str(
                    join(content() if sheet.is_open or name == "predict" else self._shut())
                )
                panel.seat = str(sheet.work.seat) if sheet.work.changes else ""
        if sheet.is_open != self._was_open:
            self._was_open = sheet.is_open
            for box, results in self._shown:
                box.children = self._children(results)

    def _children(self, results: tuple[object, ...]) -> list[ipywidgets.DOMWidget]:
        if not self._sheet.is_open:
            return [self._panel(self._shut())]
        return [self._widget(result) for result in results]

    def _widget(self, result: object) -> ipywidgets.DOMWidget:
        if isinstance(result, ipywidgets.DOMWidget):
            return result
        if isinstance(result, go.Figure):
            return Chart(result, self._say.code, layout={"max_width": "900px"})
        return self._panel(drawn(result, self._say))

    def _shut(self) -> Content:
        return note("shut", self._say("lesson.shut.no_prediction"))

    def _question(self) -> Content:
        sheet, say = self._sheet, self._say
        unit = "%" if sheet.prediction.kind == "chance" else ""
        return [
            tag("div.bl-question", sheet.writer.html(sheet.prediction.question)),
            forms.prediction(say, sheet.work, sheet.guess, unit, sheet.written),
            bool(sheet.unsaved) and note("warn", say.show(sheet.unsaved)),
        ]

    def _exercise(self, exercise: Exercise) -> Content:
        sheet = self._sheet
        return forms.exercise(sheet.writer, sheet.work, sheet.source.exercises, exercise)

    def _verdict(self) -> Content:
        sheet, say, asked = self._sheet, self._say, self._sheet.prediction
        if not sheet.work.model_shown:
            return tag("div", button(say("exploration.reveal"), "show_model", look="bl-primary"))
        values = (
            ("guess", sheet.work.prediction, theme.GUESS),
            ("theory", float(sheet.writer.figure(asked.figure)), theme.THEORY),
        )
        bars = [
            pictures.Bar(say(f"lesson.model.{key}"), value, sheet.written(value), colour)
            for key, value, colour in values
            if value is not None
        ]
        return [
            tag(
                "div.bl-verdict", tag("h4", sheet.writer.text(asked.quantity)), pictures.bars(bars)
            ),
            tag("div.bl-prose", sheet.writer.html(asked.explain)),
        ]


def explore(number: int, lang: str = "en") -> Exploration:
    """Lesson 11, 12 or 13. Running its first cell again gives the same one."""
    return _explore(number, language(lang).code)


_explore = cache(Exploration)
