"""A student's stored work: who opens it, how two copies join, and what its marks say."""

import json
from pathlib import Path

import pytest
from IPython.core.interactiveshell import InteractiveShell

from boardlab._base.store import FileStore
from boardlab._base.text import Language
from boardlab.hosts.jupyter.lessons import ExplorationWidgets
from boardlab.lesson.catalogue import activity, find
from boardlab.lesson.school import SchoolSession
from boardlab.lesson.session import teachers_number
from tests.lesson.student import Student
from tests.screens import Visit

SAMPLES = Path(__file__).parent
say = Language("en")


def session_of(student):
    return student.steps["start"].screen.session


def marks(student):
    return {mark.exercise: mark for mark in session_of(student).marks("en")}


@pytest.fixture
def elsewhere(monkeypatch, tmp_path):
    """Returns a function that opens a download on a second computer."""

    def opened(content):
        with monkeypatch.context() as patch:
            patch.setenv("BOARDLAB_HOME", str(tmp_path / "second"))
            return Student(json.loads(content)["lesson"]).do("upload", content=content)

    return opened


def test_a_nickname_alone_opens_nobodys_work():
    anna = Student().sign_in().predict("40", "a private reason")
    other = Student().sign_in("Anna")
    for code in ("", "12345", anna.own_code[::-1] + "0"):
        assert other.attempt("resume", own_code=code) == say("lesson.start.wrong_code")
    other.attempt("recall", value=str(anna.work["seat"]))
    assert "private" not in other.everything_sent()
    for code in (anna.own_code, teachers_number(find(1))):
        assert "private" in Student().sign_in("anna").do("resume", own_code=code).sees("predict")


def test_older_work_opens_by_its_nickname_once_and_then_has_a_code(boardlab_home):
    FileStore(boardlab_home).write("lessons/01/4711.json", (SAMPLES / "work-1.json").read_bytes())
    assert Student().sign_in("Győző").do("resume").result.prediction == 0.4
    assert Student().sign_in("Győző").attempt("resume") == say("lesson.start.wrong_code")


def test_a_seats_number_does_not_foretell_its_dice(tmp_path):
    runs = []
    for folder in "ab":
        session = SchoolSession(activity(1), FileStore(tmp_path / folder))
        session.join("Anna", seat=7)
        session.play(times=20)
        runs.append(session.work.moves)
    assert runs[0] != runs[1]


def test_an_answer_that_cannot_be_read_is_no_wrong_attempt():
    student = Student().sign_in().predict().burst().do("show_model")
    for name, typed in (("two-dice", "a lot"), ("two-dice", "36"), ("five", "no idea")):
        student.do("answer", name=name, answer=typed)
    found = [(mark.outcome, mark.attempts, mark.wrong) for mark in marks(student).values()]
    assert found == [("at_once", 1, ()), ("wrong", 1, ("no idea",))]


def test_progress_on_two_computers_is_joined(elsewhere):
    first = Student().sign_in().predict().burst().do("show_model")
    second = elsewhere(first.download())
    for wrong in ("1", "2", "3"):
        first.do("answer", name="two-dice", answer=wrong)
    first.do("answer", name="two-dice", answer="36").do("enter", faces="1 1 1")
    second.burst().do("enter", faces="6 6 6").do("answer", name="five", answer="1/36")
    for _ in range(2):
        first.do("upload", content=second.download())
        assert first.result.total == 12
        assert [mark.outcome for mark in marks(first).values()] == ["later", "at_once"]
    assert second.do("upload", content=first.download()).result == first.result


@pytest.mark.parametrize(("of", "total"), [("here", 5), ("file", 10)])
def test_two_different_runs_are_asked_about(elsewhere, of, total):
    first = Student().sign_in().predict().burst()
    second = elsewhere(first.download()).do("restart").burst().burst()
    first.do("upload", content=second.download())
    assert "Which shall count?" in first.sees("start")
    assert first.do("choose_tries", of=of).result.total == total
    assert first.play_on().result == {"here": first, "file": second}[of].play_on().result


def test_marks_tell_how_an_answer_was_reached():
    student = Student().sign_in().predict().reveal()
    for answer in ("36", "36", "12"):
        student.do("answer", name="two-dice", answer=answer)
    student.do("solution", name="two-dice")
    for answer in ("1/7", "1/9", "1/36"):
        student.do("answer", name="five", answer=answer)
    student.do("answer", name="tens", answer="3").do("solution", name="tens")
    student.do("answer", name="tens", answer="37.5").do("answer", name="edges", answer="1/2")
    student.do("answer", name="exit", answer="1").do("answer", name="exit", answer="0")
    found = marks(student.in_another_kernel())
    assert {name: mark.outcome for name, mark in found.items()} == {
        "two-dice": "at_once",
        "five": "later",
        "tens": "seen",
        "edges": "wrong",
        "exit": "at_once",
    }
    assert found["five"].wrong == ("1/7", "1/9") and not found["exit"].misconceptions


@pytest.mark.parametrize("version", [2, 3])
def test_a_stored_version_opens_with_its_dice_and_marks(version):
    student = Student(8).do("upload", content=(SAMPLES / f"work-{version}.json").read_bytes())
    assert (
        student.play_on().result.code() == "BR1-465SH-26CMP-3N5KP-KPGAX-5WKSA-YJMJ9-MZ4NA-8GBRR-N"
    )
    found = [
        (mark.outcome, mark.attempts, len(mark.misconceptions)) for mark in marks(student).values()
    ]
    assert found == [("seen", 3, 1), ("at_once", 1, 0), ("later", 2, 0)]


@pytest.mark.parametrize("damage", [(b'"moves"', b'"mowes"'), (b'"faces":[', b'"faces":[9,')])
def test_damaged_work_is_set_aside_and_named(tmp_path, damage):
    store, lesson = FileStore(tmp_path), 1
    session = SchoolSession(activity(lesson), store)
    session.join("Anna", seat=7)
    session.play()
    damaged = store.read("lessons/01/7.json").replace(*damage)
    store.write("lessons/01/7.json", damaged)
    for _ in range(2):
        session = SchoolSession(activity(lesson), store)
        session.join("Anna", seat=7)
        session.play()
        assert "damaged" in say.show(session.damage)
    assert store.read("lessons/01/damaged/7.json") == damaged


@pytest.mark.parametrize("lesson", [1, 3, 10])
def test_a_lessons_table_is_the_same_after_a_restart(lesson):
    student = Student(lesson).sign_in().predict()
    game = session_of(student).game("table", say)
    for _ in range(12):
        game.act(game.options[0]) if game.decision.seat == 0 else game.step()
    while game.decision.seat != 0:
        game.step()
    game.act(game.options[0])
    again = session_of(student.in_another_kernel()).game("table", say)
    assert again is not game and again.journal.events == game.journal.events


def test_a_students_bot_goes_with_the_download_as_text(monkeypatch, tmp_path):
    shell, bot = InteractiveShell(), "class MyBot:\n    cushion = 7"
    monkeypatch.setattr("boardlab.hosts.jupyter.cells.get_ipython", lambda: shell)
    page = Visit(ExplorationWidgets(find(12), "en").predict())
    shell.run_cell("class MyBot: pass", cell_id="bot")
    page.fill("nickname", "Anna")
    page.click("Start")
    shell.run_cell(bot, cell_id="bot")
    shell.run_cell("lab.predict()", cell_id="given")
    page.click("Download my work")
    [content] = page.downloads.values()
    assert json.loads(content)["code"] == {"bot": bot}
    monkeypatch.setenv("BOARDLAB_HOME", str(tmp_path))
    other = Visit(ExplorationWidgets(find(12), "en").predict())
    other.send({"to": "/start/", "type": "upload"}, content)
    assert "cushion = 7" in other.text()
