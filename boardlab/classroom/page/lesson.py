"""A school lesson in a notebook. Its steps may be shown in any order, and any number of times."""

from collections.abc import Callable
from functools import cache

import ipywidgets
import plotly.graph_objects as go
from IPython.display import Markdown

from boardlab._base.errors import BadInput, language
from boardlab._base.text import Phrase
from boardlab.classroom.lessons.activity import activity
from boardlab.classroom.lessons.answers import check
from boardlab.classroom.markup import Content, join
from boardlab.classroom.page import closing, opening, playing
from boardlab.classroom.page.actions import Actions
from boardlab.classroom.page.panel import Fields, Panel
from boardlab.classroom.page.screen import Screen
from boardlab.classroom.student.session import Desk
from boardlab.widgets.chart import Chart

Step = Callable[[Screen], Content]

_PROJECTOR_FONT = 20


class Lesson:
    """Get one from `lesson`. Each method gives the widget of one step."""

    def __init__(self, number: int, lang: str) -> None:
        self._screen = Screen(Desk(number), lang)
        self._steps: dict[Step, Panel] = {}
        self._model: ipywidgets.VBox | None = None
        self._revealed: dict[str, Panel | Chart] = {}
        #: What each chart was last drawn from. Building a figure costs more than a click may.
        self._drawn: dict[str, object] = {}

    def start(self) -> ipywidgets.DOMWidget:
        """The nickname, the class code, and work to download or go on with."""
        return self._step(opening.start)

    def predict(self) -> ipywidgets.DOMWidget:
        """The question. All later steps stay shut until a prediction is locked."""
        return self._step(opening.predict)

    def play(self) -> ipywidgets.DOMWidget:
        return self._step(playing.play)

    def share(self) -> ipywidgets.DOMWidget:
        """The result code to hand in, and the class's data."""
        return self._step(playing.share)

    def model(self) -> ipywidgets.DOMWidget:
        """The exact model against the prediction and the dice, and why it is so."""
        if self._model is None:
            self._model = ipywidgets.VBox()
        self._step(closing.verdict)
        return self._model

    def exercises(self) -> ipywidgets.DOMWidget:
        return self._step(closing.exercises)

    def check(self, answer: object) -> Markdown | None:
        """Say whether this answers the lesson's task in Python. None is no answer yet."""
        if answer is None:
            return None
        screen = self._screen
        if screen.desk.catch_up():
            self._refresh()
        if not screen.desk.model_shown:
            return Markdown(screen.say("lesson.shut.no_model"))
        exercise = screen.desk.activity.school.stretch.exercise
        # The task's code names no board, so it is checked against the standard one.
        right, reply = check(exercise, answer, activity(screen.desk.lesson).writer(screen.lang))
        return Markdown(f"{'✓' if right else '✗'} {reply}")

    def _step(self, step: Step) -> Panel:
        if step not in self._steps:
            self._steps[step] = self._panel()
        self._screen.desk.catch_up()
        self._refresh()
        return self._steps[step]

    def _panel(self) -> Panel:
        return Panel(self._screen.lang, f"boardlab-lesson-{self._screen.desk.lesson}", self._act)

    def _act(self, panel: Panel, action: str, fields: Fields) -> None:
        screen, seat = self._screen, self._seat()
        if action != "recall":
            screen.notice = ""
        try:
            if screen.desk.catch_up() and _needs_a_look(action, fields):
                raise BadInput(Phrase("lesson.work.went_on"))
            getattr(Actions(screen, panel, fields), action)()
        finally:
            if self._seat() != seat:
                self._screen = Screen(
                    screen.desk, screen.lang, screen.projector, notice=screen.notice
                )
            self._refresh()

    def _seat(self) -> str:
        desk = self._screen.desk
        return str(desk.work.seat) if desk.seated else ""

    def _refresh(self) -> None:
        screen = self._screen
        # Whoever runs a later cell first can still sign in there.
        nowhere_to_sign_in = not screen.desk.seated and opening.start not in self._steps
        for step, panel in self._steps.items():
            self._fill(panel, (opening.start if nowhere_to_sign_in else step)(screen))
        if self._model is not None and closing.verdict in self._steps:
            self._model.children = (self._steps[closing.verdict], *self._reveal())

    def _fill(self, panel: Panel, content: Content) -> None:
        with panel.hold_sync():
            panel.html = str(join(content))
            panel.seat = self._seat()
            panel.projector = self._screen.projector

    def _reveal(self) -> list[Panel | Chart]:
        """Nothing of the model is sent to the page, or left there, while it is shut."""
        screen, desk = self._screen, self._screen.desk
        if not desk.model_shown:
            for widget in self._revealed.values():
                widget.close()
            self._revealed, self._drawn = {}, {}
            return []
        counts = desk.activity.counts(desk.tries)
        if self._is_stale("comparison", counts, screen.seats, screen.extra):
            self._draw("comparison", closing.comparison(screen))
        self._write("explanation", closing.explanation(screen))
        for explorer in screen.scene.explorers(desk):
            places = explorer.places(screen.knobs)
            if self._is_stale(explorer.name, places, desk.seed):
                html, figure = explorer.view(screen.knobs)
                self._write(explorer.name, html)
                if figure is not None:
                    self._draw(f"{explorer.name} chart", figure)
        return list(self._revealed.values())

    def _is_stale(self, name: str, *sources: object) -> bool:
        now = (self._seat(), self._screen.projector, *sources)
        stale = self._drawn.get(name) != now
        self._drawn[name] = now
        return stale

    def _write(self, name: str, content: Content) -> None:
        if name not in self._revealed:
            self._revealed[name] = self._panel()
        panel = self._revealed[name]
        assert isinstance(panel, Panel)
        self._fill(panel, content)

    def _draw(self, name: str, figure: go.Figure) -> None:
        if self._screen.projector:
            large = {"title_font_size": _PROJECTOR_FONT}
            figure.update_layout(font_size=_PROJECTOR_FONT, height=440, xaxis=large, yaxis=large)
        if name not in self._revealed:
            self._revealed[name] = Chart(lang=self._screen.lang, layout={"max_width": "1100px"})
        chart = self._revealed[name]
        assert isinstance(chart, Chart)
        chart.show(figure)


def _needs_a_look(action: str, fields: Fields) -> bool:
    """Pressed on an outdated page, these would wipe unseen tries, or choose for another try."""
    return action in ("restart", "take_back") or (action == "play" and bool(fields.get("value")))


def lesson(number: int, lang: str = "en") -> Lesson:
    """School lesson 1 to 10. Every cell of a notebook that asks for it gets the same one."""
    return _lesson(activity(number).lesson, language(lang).code)


_lesson = cache(Lesson)
