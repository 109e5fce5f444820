"""A lesson for a visitor who has no class: one step at a time, at their own pace."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from boardlab.lesson.activity import Activity
from boardlab.lesson.school import SchoolSession
from boardlab.lesson.steps import STEPS
from boardlab.lesson.steps.navigation import step_with_navigation
from boardlab.lesson.steps.start import Start
from boardlab.ui.behaviours import tab_memory
from boardlab.ui.markup import Child, el
from boardlab.ui.panels import PanelScreen
from boardlab.ui.screen import Host, action


class LessonScreen(PanelScreen):
    STYLES = (*PanelScreen.STYLES, Path(__file__).with_name("front.css"))
    UNPROMPTED = frozenset({"recall"})

    def __init__(self, host: Host, lesson: Activity) -> None:
        super().__init__(host)
        self._lesson, self._session = lesson, SchoolSession(lesson, host.store)
        #: It is None until the tab has said which step it showed before a reload.
        self._step: str | None = None
        self.watch(self._session.watchers)

    @action
    def go(self, step: str) -> None:
        if step in self._lesson.steps:
            self._step = step

    @action
    def recall(self, value: str) -> None:
        self.go(value)

    def parts(self) -> Mapping[str, Child]:
        say, session, steps = self.say, self._session, self._lesson.steps
        start = self.nest("start", partial(Start, self.host, session))
        name = f"boardlab step {self._lesson.key}"
        memory = tab_memory(name, self._step, {"type": "recall"}, lasting=True)
        if not session.seat:
            self.nest("work", None)
            source, writer = self._lesson.source, self._lesson.writer(say.code)
            story = bool(source.story) and writer.tree(source.story)
            shown: Child = [story, el("div.bl-opening", writer.tree(source.question))]
        else:
            step = self._step if self._step and session.gate_open else steps[0]
            work = self.nest("work", partial(STEPS[step], self.host, session), step)
            reachable = steps[1:] if session.gate_open else ()
            shown = step_with_navigation(say, self._lesson, step, reachable, work, {"type": "go"})
        own_work = el("div.bl-own-work" if session.seat else "div", start, key="start")
        return {"page": [el("div", shown), own_work, memory]}
