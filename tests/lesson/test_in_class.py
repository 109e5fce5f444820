"""The steps as the class server hosts them."""

from dataclasses import dataclass, field

import pytest

from boardlab._base.errors import BoardlabError
from boardlab._base.store import FileStore
from boardlab._base.text import Language
from boardlab.lesson.catalogue import activity, find
from boardlab.lesson.school import SchoolSession
from boardlab.lesson.session import teachers_number
from boardlab.lesson.steps import STEPS
from boardlab.ui.screen import Viewer
from tests.lesson.student import Student
from tests.screens import Visit

SEAT = 31_415_926
say = Language("en")


@dataclass
class Room:
    open: set = field(default_factory=lambda: set(STEPS))
    model_revealed: bool = False
    self_paced: bool = False
    rows: list = field(default_factory=list)

    def is_open(self, step):
        return step in self.open

    def counts(self):
        return self.rows


class Pupil(Student):
    def __init__(self, store, room, number=1, setup=""):
        self.session, self.activity = SchoolSession(activity(number), store, room), activity(number)
        self.session.join("Foxes", SEAT, setup)
        viewer = Viewer("7", "en", "student")
        self.steps = {
            name: Visit(lambda host, step=step: step(host, self.session), viewer, store)
            for name, step in STEPS.items()
        }

    def send_everything(self):
        """Every action of every step, with all that any of them takes."""
        fields = {"number": teachers_number(find(1)), "answer": "36", "faces": "111", "codes": "x"}
        given = {"fields": fields, "name": "two-dice", "tries": 100, "value": "1", "times": 1}
        for visit in self.steps.values():
            for action in visit.screen._actions:
                visit.send({"type": action, **given})
            assert not visit.downloads


@pytest.fixture
def store(tmp_path):
    return FileStore(tmp_path)


def test_a_step_that_is_not_open_shows_and_does_nothing(store):
    pupil = Pupil(store, Room(open=set()))
    pupil.send_everything()
    assert {*map(pupil.sees, activity(1).steps)} == {say("lesson.shut.not_open")}
    assert not store.entries("lessons/01")


def test_no_message_gets_the_model_before_the_teacher_shows_it(store):
    pupil = Pupil(store, room := Room()).predict("40", "six lines").play_on()
    pupil.send_everything()
    sent = pupil.everything_sent()
    for secret in (
        "67.6",
        "146 of",
        '"data-does":"chart"',
        "red and a blue",
        str(SEAT),
        "BR",
        "For the teacher",
    ):
        assert secret not in sent
    work = pupil.session.work
    assert (work.prediction, work.reason, work.run, work.answers) == (0.4, "six lines", 1, {})
    room.model_revealed = True
    pupil.session.notify()
    assert "67.6%" in pupil.sees("model") and "red and a blue" in pupil.sees("exercises")
    room.model_revealed = False
    pupil.session.notify()
    assert "67.6" not in pupil.everything_sent()


def test_a_latecomer_predicts_before_seeing_what_the_class_has_seen(store):
    pupil = Pupil(store, Room(open={"model"}, model_revealed=True))
    assert "67.6" not in pupil.everything_sent()
    assert "67.6%" in pupil.predict("40").sees("model")
    assert pupil.sees("predict") == say("lesson.shut.not_open")


def test_at_home_the_model_comes_after_playing(store):
    pupil = Pupil(store, Room(self_paced=True)).predict()
    assert pupil.attempt("show_model") == say("lesson.shut.not_played")
    assert "67.6%" in pupil.reveal().sees("model")


def test_the_classs_counts_come_with_no_pasting(store):
    pupil = Pupil(store, room := Room()).predict().burst()
    room.rows = [pupil.session.counts, activity(1).sample(1), (0,) * 16]
    pupil.session.notify()
    assert "Results: 2. Tries in all: 25." in pupil.sees("share")


def test_the_teacher_reads_answers_with_the_misconceptions_that_they_showed(store):
    pupil = Pupil(store, Room(model_revealed=True)).predict().burst()
    pupil.do("answer", name="two-dice", answer="21").do("answer", name="two-dice", answer="36")
    pupil.do("answer", name="exit", answer="0")
    dice, coins = Pupil(store, Room()).session.marks("hu")
    assert dice[:4] == ("two-dice", "36", True, 2)
    assert [shown[:17] for shown in dice.misconceptions] == ["21: A piros 1, ké"]
    assert not coins.right and coins.misconceptions == (coins.answer,)
    assert (pupil.session.result().total, pupil.session.reached) == (5, "exercises")


def test_what_cannot_be_stored_is_undone_and_said(store, monkeypatch):
    def full(key, content):
        raise BoardlabError("The disk is full.")

    pupil = Pupil(store, Room()).predict().burst()
    monkeypatch.setattr(store, "write", full)
    assert pupil.attempt("play") == "The disk is full."
    assert sum(pupil.session.counts) == 5 and "5 of 20" in pupil.sees("play")
