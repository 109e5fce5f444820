"""A student at a lesson's widgets, without a browser."""

import html
import re

from boardlab.classroom.authoring.notebooks import STEPS
from boardlab.classroom.lessons.activity import activity
from boardlab.classroom.page.lesson import Lesson
from boardlab.classroom.results.result import Result


class Student:
    """Each one stands for a kernel of its own."""

    def __init__(self, number=1, lang="en", steps=STEPS):
        self.lesson, self.lang = Lesson(number, lang), lang
        self.widgets = {step: getattr(self.lesson, step)() for step in steps}
        self.activity = activity(number)
        self.sent = []
        self.panel = next(w for w in self.widgets.values() if hasattr(w, "html"))
        self.panel.send = lambda message, buffers: self.sent.append((message, buffers[0]))

    def attempt(self, action, value="", **fields):
        """What the error banner says afterwards."""
        message = {"type": "do", "action": action, "fields": {"value": str(value), **fields}}
        self.panel._handle_custom_msg(message, [])
        assert not self.panel.traceback, self.panel.traceback
        return self.panel.error

    def do(self, action, value="", **fields):
        assert self.attempt(action, value, **fields) == ""
        return self

    def sign_in(self, nickname="Anna", **fields):
        return self.do("sign_in", nickname=nickname, **fields)

    def predict(self, guess="5", reason=""):
        return self.do("propose", guess=guess, reason=reason).do("lock")

    def play_on(self):
        while choices := self.offered("play", "play"):
            self.do("play", choices[len(self.markup("play")) % len(choices)])
        return self

    def offered(self, step, action):
        buttons = re.findall(rf'<button[^>]* data-do="{action}"[^>]*>', self.markup(step))
        return [(re.findall(' value="([^"]*)"', button) or [""])[0] for button in buttons]

    def parts(self, step):
        return getattr(self.widgets[step], "children", [self.widgets[step]])

    def markup(self, step):
        return "".join(getattr(part, "html", "") for part in self.parts(step))

    def sees(self, step):
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", self.markup(step))).split())

    def everything_sent(self):
        """All state of all widgets, as the page would get it."""
        states = (part.get_state() for step in self.widgets for part in self.parts(step))
        return " ".join(f"{state.get('html')} {state.get('_parts')}" for state in states)

    @property
    def result(self):
        return Result.from_code(re.search('bl-code">([^<]*)<', self.markup("share"))[1])

    def download(self):
        self.do("download")
        return self.sent[-1][1]
