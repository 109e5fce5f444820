"""A lesson at the teacher's pace."""

import hashlib
import io
import re

import openpyxl

from boardlab.lesson.catalogue import activity
from tests.server.remote import Remote, joined, predict, rolled, teach

REASON = "=1+1 <b>feels</b> right"


def test_the_teacher_sees_each_prediction_with_its_reason_unasked(room):
    predict(room.anna, "12", REASON)
    room.teacher.wait_for(REASON)


def test_a_step_and_the_model_stay_shut_whatever_is_sent(room):
    predict(room.anna)
    for step in ("play", "model", "exercises"):
        room.anna.send({"type": "go", "to": "/inside/", "lesson": "1", "step": step})
        for kind in ("play", "show_model", "override", "check", "restart"):
            assert room.anna.send({"type": kind, "to": "/inside/work/", "fields": {}})
    assert room.anna.send({"type": "go", "to": "/inside/", "lesson": "2", "step": "predict"})
    assert "0/20" in room.teacher.look()
    assert not any('"data-does\\":\\"chart' in frame for frame in room.anna.heard)

    room.teacher.click("Reveal the model to all")
    room.anna.wait_for(lambda: room.anna.props("chart"))
    assert any('"data-does\\":\\"chart' in frame for frame in room.anna.heard)
    assert not room.bela.props("chart"), "he has not predicted"


def test_students_get_the_classs_counts_with_no_pasting(room):
    room.teacher.click("Play: Everyone here")
    for student in (room.anna, room.bela):
        predict(student)
        student.click("5 at once")
    room.teacher.click("Pool the class's results: Everyone here")
    room.anna.wait_for(lambda: re.search(r"\b2\b.*\b10\b", room.anna.text()))
    assert "BR1" not in room.anna.text()


def test_a_slow_student_stays_at_the_question_and_then_catches_up(room):
    room.teacher.click("Play: Everyone here")
    assert "Your prediction" in room.anna.look()
    assert not {"2. Play", "Next: Play →"} & {*room.anna.buttons()}
    predict(room.anna)
    assert "5 at once" in room.anna.text()
    assert re.search(r"1\. Predict.*Béla.*2\. Play.*Anna.*3\. At", room.teacher.look(), re.S)


def test_a_pause_stops_everyone(room):
    predict(room.anna)
    room.teacher.click("Play: Everyone here")
    room.anna.look()
    burst = room.anna.buttons()["5 at once"]
    room.teacher.click("Pause everyone")
    room.anna.wait_for("Paused")
    room.anna.send(burst)
    assert rolled(room.anna) == 0
    room.teacher.click("Paused: go on")
    room.anna.send(burst)
    assert rolled(room.anna) == 5


def test_homework_stays_open_while_the_class_goes_on(room):
    room.teacher.click("Leave open as homework")
    teach(room.teacher, 3)
    room.anna.wait_for("Is a double due?")
    room.anna.click("Homework: Is the luck table fair?")
    predict(room.anna)
    room.anna.click("2. Play")
    room.anna.click("5 at once")
    assert rolled(room.anna) == 5
    room.anna.click("Back to the class")
    assert "Your prediction" in room.anna.text()


def test_the_projector_hides_names_and_the_theory_and_shows_a_chosen_reason(server, room):
    predict(room.anna, "12", REASON)
    screen = Remote(server, room.teacher.projector_path, room.teacher.cookie)
    assert "Anna" not in screen.text() and room.code in screen.text()
    room.teacher.click("Show them on the wall")
    screen.wait_for("Anna")
    room.teacher.click("Hide names")
    room.teacher.click("Project")
    screen.wait_for(REASON)
    assert "Anna" not in screen.text()

    room.teacher.click("Play: Everyone here")
    room.anna.click("5 at once")
    screen.wait_for(lambda: screen.props("chart"))
    shown = "".join(screen.page.parts.values())
    assert "Anna" not in shown and "diamond" not in shown
    room.teacher.click("Reveal the model to all")
    screen.wait_for(lambda: "diamond" in "".join(screen.page.parts.values()))


def test_the_tally_sheet_is_filled_in_and_counts_with_the_class(room):
    room.teacher.click("Tally sheet for real dice: Excel")
    room.teacher.wait_for(lambda: room.teacher.downloads)
    [content] = room.teacher.downloads.values()
    headings = list(openpyxl.load_workbook(io.BytesIO(content)).active.values)[-1]
    rows = headings, ("Foxes", 40, *[1] * 12, *[2] * 4)
    assert not room.teacher.submit("Add", text="\n".join("\t".join(map(str, r)) for r in rows))
    predict(room.anna)
    room.teacher.click("Pool the class's results: Everyone here")
    room.anna.wait_for("Results: 1. Tries in all: 20.")


def test_a_nickname_is_not_enough_to_take_a_place(server, room):
    predict(room.anna, "12", REASON)
    other = Remote(server)
    assert not other.submit("Join", code=room.code, nickname=" AN\u200bN\u0410")
    assert "Is this you?" in other.text()
    assert "not the code" in other.submit(
        "Join", code=room.code, nickname="Anna", own_code="BBBBBB"
    )
    assert REASON not in "".join(other.heard)

    room.anna.click("Anna")
    typed = {"code": room.code.lower(), "nickname": "anna", "own_code": room.anna.code}
    assert not other.submit("Join", **typed)
    assert REASON in other.text()


def test_renaming_removing_and_the_door(server, room):
    predict(room.bela, "12", REASON)
    room.teacher.click("Students")
    room.teacher.click("Rename or merge: Anna")
    assert "already called" in room.teacher.submit("Save", nickname="béla")
    assert not room.teacher.submit("Save", nickname="Panni")
    room.anna.wait_for("Panni")

    room.teacher.click("Remove: Béla")
    room.bela.wait_for("Code of the class")
    room.teacher.click("Close the door")
    assert "removed you" in room.bela.submit("Join", code=room.code, nickname="Béla 2")
    assert "nobody new" in Remote(server).submit("Join", code=room.code, nickname="Cili")

    room.teacher.click("Lesson")
    assert REASON not in room.teacher.text()
    room.teacher.click("Students")
    room.teacher.click("Bring back: Béla")
    room.teacher.click("Lesson")
    assert REASON in room.teacher.text()


def test_the_export_has_everything_as_text(room):
    predict(room.anna, "12", REASON)
    predict(room.bela, "12", "pasted\x0b\x00\uffff")
    room.teacher.click("Play: Everyone here")
    room.anna.click("5 at once")
    teach(room.teacher, 5)
    room.teacher.click("Reveal the model to all")
    room.teacher.click("Exercises: Everyone here")
    predict(room.anna)
    check = {"type": "answer", "to": "/inside/work/", "name": activity(5).exercises[0].name}
    assert not room.anna.send(check | {"fields": {"answer": "3*1/2*1/3"}})
    room.teacher.click("Export and delete")
    room.teacher.click("Export to Excel")
    room.teacher.wait_for(lambda: room.teacher.downloads)
    [content] = room.teacher.downloads.values()
    book = openpyxl.load_workbook(io.BytesIO(content))
    first, later = (next(sheet.iter_rows(min_row=4)) for sheet in book.worksheets[1:3])
    named = dict(zip(list(book.worksheets[1].values)[2], first, strict=True))
    shown = [named[name].value for name in ("nickname", "prediction (%)", "reason", "trials")]
    assert shown == ["Anna", 12, REASON, 5] and named["reason"].data_type == "s"
    assert [cell.value for cell in later[:2]] == ["Anna", 10]
    [[_, _, asked, typed, *_, mistake]] = book["Answers"].iter_rows(min_row=3, values_only=True)
    assert "needed at least three hits" in asked and "one hit and another" in mistake
    assert typed == "3*1/2*1/3"


def test_a_deleted_class_leaves_nothing_on_the_disk(server, room):
    secret = joined(server, room.code, "Zsófi-7Q")
    predict(secret, "12", "a reason of her own")
    browser = hashlib.sha256(secret.cookie.encode()).hexdigest()[:32]

    def on_disk():
        content = b"".join(file.read_bytes() for file in server.home.glob("boardlab.sqlite*"))
        traces = "Zsófi-7Q", "a reason of her own", browser
        return [words for words in traces if words.encode() in content]

    assert len(on_disk()) == 3
    room.teacher.click("Export and delete")
    assert "Nothing was deleted" in room.teacher.submit("Delete the class for good", sure="yes")
    name = re.search(r"class [0-9a-f]{6}", room.teacher.text())[0]
    assert not room.teacher.submit("Delete the class for good", sure=name)
    secret.wait_for("Code of the class")
    assert on_disk() == []
