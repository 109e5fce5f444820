"""A class is one object: a notebook and a server show the same, and only one of them writes it."""

import io
import re
import sqlite3
from contextlib import closing
from dataclasses import replace

import openpyxl
import pytest

from boardlab import BoardlabError, pool
from boardlab._base.text import Language
from boardlab.classroom.model.gradebook import gradebook
from boardlab.classroom.model.order import Order
from boardlab.lesson.results.class_code import ClassCode
from tests.classroom.room import Room, answer
from tests.classroom.teacher import ANNA, CILI, ENTRY, Teacher

GAME = Order("snakes", {"max_rounds": "9"}, 2, "random")


def sheets(content):
    book = openpyxl.load_workbook(io.BytesIO(content))
    return {sheet.title: [list(row) for row in sheet.values] for sheet in book}


def test_live_work_and_codes_are_counted_once_and_alike_everywhere(tmp_path):
    with Room() as room:
        played = room.work("Dani")
        room.work("Only predicted", tries=0)
        room.live.handed_in.add([CILI, replace(CILI, tries=2), played.result()])
        room.live.gather("1", "share")
        assert len(played.classmates) == len(room.live.results()) == 2
        for page in (room.teacher(), room.wall(), notebook := Teacher(name="9.b")):
            assert "2 results 25 trials in all" in page.text()
        for kind in ("csv", "xlsx"):
            (file := tmp_path / f"class.{kind}").write_bytes(notebook.export(kind))
            frame = pool(file)
            assert sorted(frame.total) == [5, 20] and not frame.attrs["problems"]
        notebook.screen.close()


def test_a_code_from_the_export_of_the_class_adds_nothing_to_it():
    with Room() as room:
        room.work("Dani")
        code, teacher = room.live.results()[0].code(), room.teacher()
        assert not teacher.send({"to": ENTRY, "type": "paste", "fields": {"text": code}})
        assert "New results: 0. Already here, and counted once: 1 (Dani)." in teacher.text()
        assert not room.live.handed_in.results()


def test_a_notebook_only_looks_at_a_class_that_a_server_has_open():
    with Room() as room:
        room.work("Anna", reason="my reason")
        room.live.deal([1], GAME, Language("en"), anew=True)
        notebook = Teacher(name="9.b")
        assert "my reason" in notebook.text() and "can only look" in notebook.text()
        before = room.records.content()
        notebook.fill("text", ANNA.code())
        refusals = [notebook.press("Add")]
        notebook.click("Students")
        refusals.append(notebook.press("Remove: Anna"))
        notebook.click("Export and delete")
        notebook.fill("sure", "9.b")
        refusals += map(notebook.press, ("Rename", "Remove the class", "Delete the class for good"))
        assert all("class server has this class open" in refusal for refusal in refusals)
        notebook.click("Game tables")
        assert notebook.send({"to": "/inside/tab/", "type": "excuse", "id": 1, "on": True})
        assert room.records.content() == before

        room.work("Béla", reason="a later one")
        notebook.click("Lesson")
        assert "a later one" in notebook.text()
        assert not Teacher().new_class("another")
    for label in ("Students", "Remove: Anna", "Export and delete"):
        notebook.click(label)
    notebook.fill("name", "10.b")
    notebook.click("Rename")
    notebook.screen.close()
    with Room(name="10.b") as room:
        assert [one.nickname for one in room.live.students.values()] == ["Béla"]


def test_two_notebooks_do_not_undo_each_others_changes():
    with Room() as room:
        room.work("Anna")
    one, other = Teacher(name="9.b").live, Teacher(name="9.b").live
    one.rename(1, "Panni")
    other.change_students([1], remark="Well done")
    student = Teacher(name="9.b").live.roll[1]
    assert (student.nickname, student.remark) == ("Panni", "Well done")


@pytest.mark.parametrize("wrong", ["x'ff7b'", "'{\"a\":1}'"])
@pytest.mark.parametrize(
    ("change", "named", "results"),
    [
        (
            "stored SET content = {} WHERE key LIKE '%/students/1/%'",
            "The work of Anna on lesson 1",
            2,
        ),
        ("students SET record = {} WHERE id = 1", "The record of Anna", 3),
        ("live_classes SET plan = {}", "The stored pace", 3),
        ("class_results SET code = CAST({} AS TEXT)", "The stored result", 2),
        ("game_tables SET save = CAST({} AS BLOB) WHERE id = 1", "set aside: 1|left out", 3),
        ("game_tables SET seating = {} WHERE id = 1", "set aside: 1|left out", 3),
    ],
)
def test_a_damaged_row_harms_only_itself_and_is_named(change, named, results, wrong):
    with Room() as room:
        for name in ("Anna", "Béla"):
            room.work(name, reason=f"{name}'s reason")
        room.live.handed_in.add([CILI])
        room.live.deal([1, 2, room.live.enrol("Dani")], GAME, Language("en"), anew=True)
        room.records.run(f"UPDATE {change.format(wrong)}")
    with Room() as room:
        teacher = room.teacher()
        teacher.click("Game tables")
        assert re.search(named, teacher.text())
        for label in ("Students", "Gradebook", "Béla", "Lesson"):
            teacher.click(label)
        assert "Béla's reason" in teacher.text() and len(room.live.results()) == results
        room.wall()
        teacher.click("Export and delete")
        teacher.click("Export to Excel")
        [book] = map(sheets, teacher.downloads.values())
        assert re.search(named, str(book["Set aside"])) and "Béla's reason" in str(book)


def test_work_on_a_lesson_whose_file_is_not_here_is_kept_and_named():
    with Room() as room:
        room.work("Anna")
        room.live.roll.store_of(1, "99-elsewhere.0123abcd").write("lessons/99/5.json", b"{}")
        room.live.change(lesson="99-elsewhere.0123abcd")
    with Room() as room:
        assert "whose file is not here" in room.teacher().text()
        assert room.live.contents()["works"] == 2 and len(room.live.results()) == 1


def test_a_class_goes_on_while_another_program_reads_its_file():
    with Room() as room, closing(sqlite3.connect(room.records.path)) as reader:
        doomed = room.classes.create("9.a")
        reader.executescript("BEGIN; SELECT * FROM classes")
        room.classes.erase(doomed)
        assert len(room.work("Anna").tries) == 5
        assert "Another program is reading" in room.teacher().text()


def test_looking_at_another_lesson_changes_only_her_page():
    with Room() as room:
        room.work("Anna", reason="last week")
        room.live.gather("3", "play")
        teacher, before = room.teacher(), (room.live.plan, dict(room.live.roll))
        teacher.fill("lesson", ClassCode(1).code())
        assert "last week" in teacher.text() and "The class is at: 3." in teacher.text()
        assert (room.live.plan, dict(room.live.roll)) == before
        teacher.click("Teach this lesson")
        assert room.live.lesson_of(1) == "1"


def test_the_wall_follows_the_lesson():
    with Room() as room:
        room.work("Anna", reason="my reason")
        teacher, wall = room.teacher(), room.wall()
        teacher.click("Project")
        assert "my reason" in wall.text() and "Anna" not in wall.text()
        teacher.click("Reveal the model to all")
        assert "my reason" not in wall.text() and "theory says" in wall.text()
        teacher.click("Exercises: Everyone here")
        session = room.session("Anna")
        answer(session, "77777")
        choice = next(one for one in session.activity.exercises if one.options)
        place, wrong = next(pair for pair in enumerate(choice.options) if not pair[1].right)
        writer = session.activity.writer("en")
        session.answer(choice, str(place), writer)
        # While they answer, the wall does not tell them which options are wrong.
        assert "not yet right: 1" in wall.text() and "1 said" not in wall.text()
        teacher.fill("slide", "mistakes")
        assert f"1 said {writer.text(wrong.text)}" in wall.text() and "77777" not in wall.text()
        room.live.deal([1], GAME, Language("en"), anew=True)
        assert "TableCharts" in wall.page.parts["/charts/frame"]


def test_the_wall_names_the_squares_in_type_as_large_as_its_own():
    with Room() as room:
        room.work("Anna", "8")
        room.live.gather("8", "share")
        wall = room.wall()
        wall.send({"to": "/charts/", "type": "measure", "size": 30})
        axis = wall.props("chart")[0]["layout"]["xaxis"]
        assert axis["tickfont"]["size"] == 30 and len(axis["ticktext"]) == 40
        assert axis["ticktext"][0] == "0 START"


def test_revealing_a_lesson_leaves_a_class_at_its_tables():
    with Room() as room:
        room.work("Anna")
        room.live.deal([1], GAME, Language("en"), anew=True)
        teacher = room.teacher()
        teacher.click("Lesson")
        teacher.click("Reveal the model to all")
        assert room.live.plan.doing == "tables" and room.live.pace("1").revealed


def test_a_latecomer_follows_and_an_absent_student_does_every_step_at_home():
    with Room() as room:
        live, lesson = room.live, room.live.lesson("1")
        room.work("Present"), room.session("Absent")
        live.gather("1", "play")
        room.work("Late", tries=0)
        assert live.step_of(3, lesson) == "play"
        room.teacher().click("Reveal the model to all")
        live.set_homework("1", True)
        absent = room.work("Absent")
        assert [live.step_of(id, lesson) for id in (1, 2)] == ["model", "predict"]
        assert not absent.model_shown and absent.game("table", Language("en"))
        absent.show_model()
        assert absent.why_shut("exercises") is None


def test_students_at_homework_are_on_the_page():
    with Room() as room:
        room.session("Anna")
        room.live.set_homework("3", True)
        room.live.move(1, "3", "")
        assert "Homework: 3. Is a double due? Anna" in room.teacher().text()


def test_bringing_a_student_back_does_not_overfill_the_class(monkeypatch):
    monkeypatch.setattr("boardlab.classroom.model.limits.STUDENTS_OF_A_CLASS", 1)
    with Room() as room:
        room.live.set_removed(room.live.enrol("Anna"), True)
        room.live.enrol("Béla")
        with pytest.raises(BoardlabError, match="at most 1"):
            room.live.set_removed(1, False)


@pytest.fixture
def term():
    with Room() as room:
        answer(room.work("Zsombor", reason="his reason"), "0.77", "1 / 77", None)
        answer(room.work("Ádám"), "77%")
        answer(copier := room.work("Béla"), "0.66")
        copier.show_solution(copier.activity.exercises[0])
        answer(copier, None)
        room.live.handed_in.add([replace(ANNA, nickname="béla"), CILI])
        yield room


def test_the_gradebook_has_every_student_and_every_attempt(term):
    teacher = term.teacher()
    assert (
        "2 said 77% | 0.77  (Ádám, Zsombor)" in teacher.text()
        and "saw the solution: 1" in teacher.text()
    )
    teacher.click("Gradebook")
    most = len(term.live.lesson("1").activity.exercises)
    lines = (
        f"Ádám 0/{most} 0/{most}  ✗ · .* Béla 0/{most} 0/{most}  ◎ .* trials: 20 "
        f"Cili trials: 20 – Zsombor 1/{most} 1/{most}  ↻"
    )
    assert re.search(lines, teacher.text())
    teacher.click("Zsombor")
    assert "his reason" in teacher.text() and "Before that: 0.77 | 1 / 77" in teacher.text()
    teacher.fill("remark", "Well done")
    teacher.click("Save")
    assert term.live.roll[1].remark == "Well done"


def test_someone_who_sent_only_a_code_has_a_page_and_takes_a_remark(term):
    teacher = term.teacher()
    for label in ("Gradebook", "Cili"):
        teacher.click(label)
    assert "trials:  20/20" in teacher.text() and "Not begun: 2." in teacher.text()
    teacher.fill("remark", "On paper")
    teacher.click("Save")
    assert term.live.roll[term.live.roll.find("Cili")].remark == "On paper"
    assert "trials:  20/20" in teacher.text() and len(term.live.results()) == 5


def test_two_nicknames_of_one_student_are_merged_and_nothing_is_lost():
    with Room() as room:
        live = room.live
        answer(room.work("Béla", reason="week 1"), "0.77")
        answer(room.work("Béci", reason="again"), None)
        tries = room.work("Béci", "2", reason="week 2").tries
        live.deal([2], GAME, Language("en"), anew=True)
        teacher = room.teacher()
        for label in ("Students", "Rename or merge: Béci"):
            teacher.click(label)
        assert "Choose" in teacher.press("Merge them")
        teacher.fill("into", "1")
        assert "at a game table" in teacher.press("Merge them")
        live.teach("2")
        teacher.click("Merge them")
        assert live.tables.place_of(1) and live.roll.resembling("beci") == 1
        room.session("Béla", "2").play()
    with Room() as room:
        [line] = gradebook(room.live, "en").lines
        assert [done.reason for done in line.done.values()] == ["week 1", "week 2"]
        assert line.outcomes == {"later": 1} and room.session("Béla", "2").tries[:-1] == tries
        assert room.live.contents() == {"students": 1, "works": 3, "results": 0, "games": 1}


def test_the_export_reads_by_itself(term):
    teacher = term.teacher()
    teacher.click("Export and delete")
    teacher.click("Export to Excel")
    [book] = map(sheets, teacher.downloads.values())
    assert [row[:3] for row in book["Gradebook"][2:]] == [
        ["Ádám", 0, None],
        ["Béla", 0, "result only"],
        ["Cili", "result only", None],
        ["Zsombor", 1, None],
    ]
    _, _, headings, first, *_, theory = list(book.values())[1]
    assert headings[1:3] == ["prediction (%)", "result (%)"] and "count_" not in str(book)
    assert (
        first[1] == theory[2] == pytest.approx(100 * term.live.lesson("1").activity.truth(), 1e-5)
    )
    by_heading = dict(zip(headings, first, strict=True))
    assert (by_heading["exercise 1"], by_heading["trials"]) == ("not yet right", 5)
    assert sum(theory[headings.index("trials") + 1 :]) == pytest.approx(100, abs=0.01)
    assert [row[4] for row in book["Answers"][2:]] == [
        "not yet right",
        "saw the solution",
        "right later",
    ]


def test_live_work_beside_the_most_codes_allowed_does_not_stop_the_class(monkeypatch):
    for module in ("classroom.model.handed_in", "lesson.results.pooling"):
        monkeypatch.setattr(f"boardlab.{module}.MAX_RESULTS", 1)
    with Room() as room:
        room.live.handed_in.add([CILI])
        room.work("Dani")
        room.live.gather("1", "share")
        assert "2 results" in room.teacher().text()


def test_the_gradebook_counts_the_results_that_it_has_no_room_for(monkeypatch):
    monkeypatch.setattr("boardlab.classroom.dashboard.gradebook._MOST_LINES", 1)
    with Room() as room:
        room.work("Dani")
        room.live.handed_in.add([ANNA, CILI])
        (teacher := room.teacher()).click("Gradebook")
        teacher.wait(10)
        assert "Dani" in teacher.text() and "2 more results" in teacher.text()
