"""A class as a server holds it, with no socket and a clock that the test moves."""

from boardlab._base.places import home
from boardlab.classroom.dashboard.class_screen import Setting
from boardlab.classroom.dashboard.projector import Projector
from boardlab.classroom.dashboard.screen import TeacherScreen
from boardlab.classroom.model.classes import Classes
from boardlab.classroom.model.records import Records
from boardlab.lesson.answers import right_answer
from tests.screens import Clock, Visit


class Page(Visit):
    """After each message, it waits for the work that the server does in slices."""

    def __init__(self, make, clock):
        super().__init__(make, clock=clock)
        self.wait(1)

    def send(self, message, content=b""):
        super().send(message, content)
        self.wait(1)
        return self.error


class Room:
    def __init__(self, folder=None, name="9.b", owner=""):
        self.clock = Clock()
        self.records = Records(folder or home(), self.clock.call_later, serving=True)
        self.classes = Classes(self.records, owner)
        self.live = self.classes.get(self.classes.named(name))

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for listed in self.classes.all(removed=None):
            self.classes.get(listed.id).close()
        self.records.close()

    def teacher(self, opened=True):
        setting, id = Setting(self.classes, str), self.live.id if opened else 0
        return Page(lambda host: TeacherScreen(host, setting, id), self.clock)

    def wall(self):
        return Page(lambda host: Projector(host, self.live, str), self.clock)

    def session(self, nickname, key="1"):
        id = self.live.roll.find(nickname) or self.live.enrol(nickname)
        return self.live.lesson(key).session(id)

    def work(self, nickname, key="1", reason="", tries=5):
        session = self.session(nickname, key)
        session.lock(session.activity.truth(), reason)
        for _ in range(min(tries, session.activity.tries)):
            session.play(session.activity.choices(session.tries)[0])
        return session


def answer(session, *texts, number=0):
    """None stands for the right answer."""
    exercise, writer = session.inquiry.exercises[number], session.inquiry.writer("en")
    for text in texts:
        session.answer(exercise, text or right_answer(exercise, writer), writer)
    return exercise
