"""A lesson in a notebook. Its steps may be shown in any order, and any number of times."""

import html
import itertools
import warnings
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import ipywidgets
from IPython import get_ipython
from IPython.display import Markdown

from boardlab._base.errors import BadInput, BoardlabError, language, one_of
from boardlab._base.places import home
from boardlab._base.store import FileStore
from boardlab._base.text import Phrase
from boardlab.hosts.jupyter.cells import keep_cells
from boardlab.hosts.jupyter.host import ScreenWidget
from boardlab.hosts.jupyter.saving import Stack, Still
from boardlab.lesson.activity import Activity
from boardlab.lesson.answers import check
from boardlab.lesson.catalogue import LessonRef, current, find
from boardlab.lesson.inquiry import Inquiry
from boardlab.lesson.school import SchoolSession
from boardlab.lesson.session import Session
from boardlab.lesson.steps import STEPS
from boardlab.lesson.steps.exercises import OneExercise
from boardlab.lesson.steps.findings import Findings
from boardlab.lesson.steps.model import Explanation
from boardlab.lesson.steps.start import Start
from boardlab.lesson.steps.step import Step

#: The steps that a saved notebook keeps. They show the student's own work, and no answer.
_SAVED_STEPS = ("play", "table", Findings.NAME)


class StepWidget(ScreenWidget[Step[Any]]):
    def _kept(self) -> Still:
        """The next student to open the notebook must not find the model there."""
        return self._shown() if self.screen.NAME in _SAVED_STEPS else []


def _translate_errors(lang: str) -> None:
    """When a student's own cell fails, the traceback ends in the lesson's language."""

    def show(shell: Any, kind: type, error: BoardlabError, traceback: Any, **_: object) -> None:
        if (said := language(lang).show(error.message)) != str(error):
            error.add_note(said)
        shell.showtraceback((kind, error, traceback))

    if shell := get_ipython():
        shell.set_custom_exc((BoardlabError,), show)


class _Steps:
    def __init__(self, session: Session, lang: str) -> None:
        self._session, self._lang = session, lang
        self._shown: dict[str, StepWidget] = {}
        _translate_errors(lang)

    def predict(self) -> StepWidget:
        """The question. All later steps stay shut until a prediction is locked."""
        return self._step("predict")

    def show(self, *results: object) -> ipywidgets.DOMWidget:
        """Numbers, dicts, tables, figures and widgets, held back as the lesson's own are."""
        shown: list[Any] = []
        for are_widgets, run in itertools.groupby(results, _is_widget):
            found = list(run)
            shown += found if are_widgets else [self._widget(partial(Findings, results=found))]
        ours = [part for part in shown if not any(part is result for result in results)]
        shut, box = ours[:1] or [self._widget(partial(Findings, results=()))], Stack()

        def fill() -> None:
            box.children = tuple(shut if self._session.why_shut(Findings.NAME) else shown)

        fill()
        self._session.watchers.add(fill)
        return box

    def _step(self, name: str, kind: Callable[..., Step[Any]] | None = None) -> StepWidget:
        self._session.catch_up()
        if name not in self._shown:
            self._shown[name] = self._widget(kind or STEPS[name])
        # Whoever runs a later cell first can still sign in there.
        first = next(iter(self._shown.values())).screen
        if "start" in self._shown and "start" in first.inner:
            first.inner.pop("start").close()
        elif "start" not in self._shown and "start" not in first.inner:
            first.inner["start"] = Start(first.host, self._session)
        first.host.redraw()
        return self._shown[name]

    def _widget(self, kind: Callable[..., Step[Any]]) -> StepWidget:
        return StepWidget(lambda host: kind(host, self._session), self._lang)


class LessonWidgets(_Steps):
    """Get one from `lesson`. It shows the whole lesson, and each method gives one step."""

    def __init__(self, lesson: Activity, lang: str) -> None:
        super().__init__(SchoolSession(lesson, FileStore(home())), lang)
        self._lesson = lesson

    def _ipython_display_(self) -> None:
        title = html.escape(self._lesson.title(self._lang))
        parts = [ipywidgets.HTML(f"<h1>{title}</h1>")]
        for place, step in enumerate(("start", *self._lesson.steps), 1):
            heading = html.escape(self._lesson.step_title(step, self._lang))
            shown = self.start() if step == "start" else self._step(step)
            parts += [ipywidgets.HTML(f"<h2>{place}. {heading}</h2>"), shown]
        Stack(parts)._ipython_display_()

    def start(self) -> StepWidget:
        """The nickname, the class code, and work to download or go on with."""
        return self._step("start", Start)

    def play(self) -> StepWidget:
        return self._step("play")

    def table(self) -> StepWidget:
        """A move in the real game, before the model is known."""
        return self._step("table")

    def share(self) -> StepWidget:
        """The result code to hand in, and the class's data."""
        return self._step("share")

    def model(self) -> StepWidget:
        """The exact model against the prediction and the dice, and why it is so."""
        return self._step("model")

    def table_again(self) -> StepWidget:
        """The same position after the model, and what each choice is worth."""
        return self._step("table_again")

    def exercises(self) -> StepWidget:
        return self._step("exercises")

    def practice(self) -> StepWidget:
        """More exercises, with fresh numbers as often as they are asked for."""
        return self._step("practice")

    def check(self, answer: object) -> Markdown | None:
        """Say whether this answers the lesson's task in Python. None is no answer yet."""
        if answer is None:
            return None
        self._session.catch_up()
        # The task's code names no board, so it is checked against the standard one.
        writer, stretch = self._lesson.writer(self._lang), self._lesson.stretch
        if stretch is None:
            raise BadInput(Phrase("lesson.shut.no_step"))
        if not self._session.model_shown:
            return Markdown(writer.say("lesson.shut.no_model"))
        verdict = check(stretch.exercise, answer, writer)
        return Markdown(f"{'✓' if verdict.right else '✗'} {verdict.reply}")


class ExplorationWidgets(_Steps):
    """Get one from `explore`. Each method gives a widget, for the last line of a cell."""

    def __init__(self, lesson: Inquiry, lang: str) -> None:
        super().__init__(Session(lesson, FileStore(home())), lang)
        keep_cells(
            self._session, {lesson.writer(lang).text(one.code) for one in lesson.source.cells}
        )
        # `show` names a foul under the tournament's table, and keeps it behind the gate.
        warnings.filterwarnings("ignore", "The bot .* by a foul")

    def exercise(self, name: str) -> StepWidget:
        """An exercise that checks its own answer."""
        one_of(name, "An exercise", [one.name for one in self._session.inquiry.exercises])
        return self._step(f"exercise {name}", partial(OneExercise, name=name))

    def explain(self) -> StepWidget:
        """The prediction against the exact answer, and why it is so."""
        return self._step("explain", Explanation)


def lesson(number: LessonRef, lang: str = "en") -> LessonWidgets:
    """Return a school lesson, by its number or its file. Every cell gets the same one."""
    return _lesson(current(number), language(lang).code)


def explore(number: LessonRef, lang: str = "en") -> ExplorationWidgets:
    """Return lesson 11, 12 or 13. Running its first cell again gives the same one."""
    found = find(number)
    if isinstance(found, Activity):
        raise BadInput(Phrase("lesson.no_exploration", lesson=found.label))
    return _explore(found, language(lang).code)


def _is_widget(result: object) -> bool:
    return isinstance(result, ipywidgets.DOMWidget)


# A notebook's kernel serves one person, and its cells must find the same session.
_lesson, _explore = cache(LessonWidgets), cache(ExplorationWidgets)
