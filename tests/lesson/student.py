"""A student at a lesson's steps, without a browser."""

import json
import re

from boardlab.hosts.jupyter.lessons import LessonWidgets
from boardlab.lesson.catalogue import activity
from boardlab.lesson.order import PAGES
from boardlab.lesson.results.result import Result
from boardlab.lesson.steps import STEPS
from tests.screens import Visit, walk, words

#: The shipped school lessons.
LESSONS = [*range(1, 11), *range(14, 18)]


class Student:
    """Each one stands for a kernel of its own."""

    def __init__(self, lesson=1, lang="en", steps=None):
        self.activity = activity(lesson)
        steps = steps or ("start", *(step for step in STEPS if step not in PAGES))
        self.lesson = LessonWidgets(self.activity, lang)
        self.steps = {step: Visit(getattr(self.lesson, step)()) for step in steps}

    def attempt(self, action, content=b"", step=None, **given):
        """Sends it to the step that has such an action, and gives the error shown afterwards."""
        having = (name for name, visit in self.steps.items() if action in visit.screen._actions)
        fields = {name: str(value) for name, value in given.items()}
        message = {"type": action, "fields": fields, **given}
        error = self.steps[step or next(having)].send(message, content)
        for visit in self.steps.values():
            visit._check()
        return error

    def do(self, action, **given):
        assert self.attempt(action, **given) == ""
        return self

    def sign_in(self, nickname="Anna", **fields):
        return self.do("sign_in", nickname=nickname, **fields)

    def predict(self, guess="5", reason=""):
        return self.do("propose", guess=guess, reason=reason).do("lock")

    def burst(self):
        return self.do("play", burst=True)

    def play_on(self):
        while choices := self.choices():
            self.do("play", choice=choices[len(self.sees("play")) % len(choices)])
        return self

    def reveal(self):
        if self.choices():
            self.do("play", choice=self.choices()[0])
        return self.do("show_model")

    def choices(self):
        return [sent["choice"] for sent in self.offered("play", "play") if "choice" in sent]

    def offered(self, step, action):
        return [sent for sent in self.steps[step].buttons().values() if sent["type"] == action]

    def elements(self, step):
        return [element for element, _ in walk(self.steps[step].trees())]

    def sees(self, step):
        return " ".join(self.steps[step].text().split())

    def everything_sent(self):
        """All parts of all steps but their styles, as the page would get them."""
        parts = (part for visit in self.steps.values() for part in visit.page.parts.items())
        return " ".join(tree for name, tree in parts if not name.endswith("/styles"))

    @property
    def remembered(self):
        """What the browser's tab keeps."""
        return self.steps["start"].props("memory")[0]["value"]

    @property
    def own_code(self):
        return re.search(r"\d{6}", self.sees("start"))[0]

    def in_another_kernel(self, lang="en"):
        return Student(self.activity.key, lang).do("recall", value=self.remembered)

    @property
    def result(self):
        return Result.from_code(next(words(e) for e in self.elements("share") if e[0] == "code"))

    def download(self):
        self.do("save", step="start")
        return [*self.steps["start"].downloads.values()][-1]

    @property
    def work(self):
        return json.loads(self.download())
