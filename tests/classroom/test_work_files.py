"""Work that was done elsewhere is handed in as a file, and lands in the gradebook."""

import io
import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from boardlab._base.places import home
from boardlab._base.store import FileStore
from boardlab.classroom.model.gradebook import gradebook
from boardlab.lesson.catalogue import activity, find
from boardlab.lesson.school import SchoolSession
from boardlab.lesson.session import Session
from boardlab.lesson.work import pack
from tests.classroom.room import Room, answer
from tests.classroom.teacher import Teacher, on_disk
from tests.classroom.test_one_class import sheets

OLD_WORK = Path(__file__).parents[1] / "lesson"


def at_home(nickname, lesson=1, reason="", tries=5):
    """Returns a session on another computer."""
    session = SchoolSession(activity(lesson), FileStore(home().with_name("elsewhere")))
    session.sign_in(session.new_work(nickname))
    session.lock(session.activity.truth(), reason)
    session.play(session.activity.choices([])[0], times=tries)
    return session


def with_code(nickname, lesson, code):
    session = Session(find(lesson), FileStore(home().with_name("elsewhere")))
    session.sign_in(session.new_work(nickname))
    session.lock(session.inquiry.truth(), f"the reason of {nickname}")
    session.keep_code({"cell": code})
    answer(session, None)
    return session


def files(*sessions):
    return {f"{number}.json": pack(one.work) for number, one in enumerate(sessions)}


def lines(live):
    return {line.name: list(line.done.values()) for line in gradebook(live, "en").lines}


def test_a_file_brings_its_reason_answers_and_tries_and_counts_once_with_its_code():
    anna, teacher = at_home("Anna", reason="her reason"), Teacher()
    answer(anna, "1/2", None)
    teacher.drop(files(anna, at_home("Béla", tries=0)))
    assert "Work handed in: 2 (Anna, Béla)" in teacher.text()
    teacher.paste(anna.result())
    assert "1 results 5 trials in all" in teacher.text() and "her reason" in teacher.text()
    assert "right later: 1" in teacher.text()
    assert list(lines(Teacher().live)) == ["Anna", "Béla"]
    assert teacher.live.contents() == {"students": 2, "works": 2, "results": 0, "games": 0}


def test_the_page_opens_at_the_lesson_that_was_last_handed_in():
    teacher = Teacher()
    teacher.paste(at_home("Anna", 2).result())
    teacher.drop(files(at_home("Béla", 3, reason="his reason")))
    assert "his reason" in Teacher().text()


def test_a_file_that_is_handed_in_again_adds_to_the_first_and_takes_nothing_back():
    anna, teacher = at_home("Anna"), Teacher()
    answer(anna, "1/2")
    teacher.drop(first := files(anna))
    anna.play(anna.activity.choices([])[0], times=3)
    counts = anna.counts
    anna.work.answers.clear()
    answer(anna, None)
    teacher.drop(files(anna))
    assert "Brought up to date: 1" in teacher.text()
    for again in (first, files(anna)):
        teacher.drop(again)
        assert "nothing new: 1" in teacher.text()
    anna.restart()
    anna.play(anna.activity.choices([])[0], times=20)
    teacher.drop(files(anna))
    [done] = lines(teacher.live)["Anna"]
    assert tuple(done.result.row(anna.activity.outcomes)) == counts and sum(counts) == 8
    assert [mark.outcome for mark in done.marks.values()] == ["later"]


def test_work_begun_in_class_and_finished_at_home_is_one_line_and_one_result():
    with Room() as room:
        answer(room.work("Anna", reason="in class"), "1/2")
    anna, teacher = at_home("anna", reason="at home", tries=20), Teacher(name="9.b")
    answer(anna, None), answer(anna, None, number=1)
    teacher.drop(files(anna))
    [done] = lines(teacher.live)["Anna"]
    assert [mark.outcome for mark in done.marks.values()] == ["later", "at_once"]
    assert done.reason == "in class" and [one.total for one in teacher.live.results()] == [5]


def test_a_new_nickname_is_asked_about_and_the_answer_is_remembered():
    teacher = Teacher()
    teacher.drop(files(at_home("Béla")))
    assert "Check whose" not in teacher.text()
    teacher.drop(files(week_2 := at_home("Bela", 2)))
    assert list(lines(teacher.live)) == ["Bela", "Béla"] and "Check whose" in teacher.text()
    assert not teacher.fill(f"whose 2 {week_2.seat}", str(teacher.live.roll.find("Béla")))
    teacher.drop(files(at_home("Bela", 3)))
    assert {name: len(done) for name, done in lines(teacher.live).items()} == {"Béla": 3}
    assert "Check whose" not in teacher.text()


def test_two_files_under_one_nickname_are_never_joined_unasked():
    teacher = Teacher()
    teacher.drop(files(at_home("Anna"), at_home("Anna")))
    assert list(lines(teacher.live)) == ["Anna", "Anna (2)"] and "Check whose" in teacher.text()
    assert len(teacher.live.results()) == 2


def test_a_file_of_another_class_stays_out_until_it_is_deleted_there(boardlab_home):
    work, first = files(at_home("Anna", reason="her reason")), Teacher(name="9.a")
    first.drop(work)
    second = Teacher(name="9.b")
    second.drop(work)
    assert "in the class 9.a" in second.text() and not second.live.roll
    for label in ("Gradebook", "Anna", "Delete this file…", "Delete its work for good"):
        first.click(label)
    assert not first.live.roll and b"her reason" not in on_disk(boardlab_home)
    second.drop(work)
    assert list(lines(second.live)) == ["Anna"]


@pytest.mark.parametrize("lesson", [11, 12, 13])
def test_code_is_shown_and_exported_as_text_and_never_run(lesson, tmp_path):
    code = f"=1\nopen({str(tmp_path / 'ran')!r}, 'w')  # <b>bold</b>\n" + "#" * 40_000
    teacher = Teacher()
    teacher.drop(files(with_code("Anna", lesson, code)))
    assert f"See the gradebook for: {lesson}." in teacher.text()
    teacher.click("Gradebook")
    assert re.search(r"Anna 1/\d+ 1/\d+  ✓", teacher.text())
    for page in (find(lesson).heading("en"), "Anna"):
        teacher.click(page)
        assert [one[2] for one in teacher.elements("bl-source")] == [[code]]
        assert "the reason of Anna" in teacher.text()
        teacher.click("← All students")
    book = sheets(teacher.export())
    assert "".join(book["Students' code"][2][2:]) == code and not (tmp_path / "ran").exists()
    assert book["Gradebook"][2][:3] == ["Anna", 1, 1] and "the reason of Anna" in str(book)


def test_a_zip_is_read_file_by_file_and_each_bad_one_is_named():
    good, packed, teacher = json.loads(pack(at_home("Anna").work)), io.BytesIO(), Teacher()
    bad = {
        "cut.json": json.dumps(good)[:-20],
        "other.json": "{}",
        "newer.json": json.dumps(good | {"version": 99}),
        "lesson.json": json.dumps(good | {"lesson": 99, "setup": "../../elsewhere.toml"}),
        "faces.json": json.dumps(good | {"moves": [{"faces": [7, 7, 7, 7]}]}),
    }
    with zipfile.ZipFile(packed, "w") as archive:
        for name, text in (bad | {"Real Name/work.json": "\ufeff" + json.dumps(good)}).items():
            archive.writestr(name, text)
        archive.writestr("dice.csv", at_home("Béla").result().csv())
    teacher.drop({"all.zip": packed.getvalue()})
    assert all(f"all.zip/{name}: " in teacher.text() for name in bad)
    assert list(lines(teacher.live)) == ["Anna", "Béla"] and b"Real Name" not in on_disk(home())


@pytest.mark.parametrize("file", ["work-1.json", "work-2.json"])
def test_the_work_of_earlier_releases_can_be_handed_in(file):
    content, teacher = (OLD_WORK / file).read_bytes(), Teacher()
    for _ in range(2):
        teacher.drop({file: content})
    [[done]] = lines(teacher.live).values()
    stored = json.loads(content)
    assert done.prediction == stored["prediction"] and "nothing new" in teacher.text()
    assert done.works[0].answers.keys() == stored["answers"].keys()


def test_a_damaged_file_harms_only_itself_and_can_be_handed_in_again():
    work, teacher = files(at_home("Anna"), at_home("Béla")), Teacher()
    teacher.drop(work)
    teacher.live.records.run("UPDATE stored SET content = x'ff' WHERE key GLOB '*/students/1/*'")
    teacher = Teacher()
    assert "The work of Anna on lesson 1" in teacher.text() and len(teacher.live.results()) == 1
    teacher.drop(work)
    assert "was damaged" not in teacher.text() and len(teacher.live.results()) == 2


AS_ON_THE_SITE = """
import sys
sys.modules.update(dict.fromkeys(["pandas", "scipy", "plotly", "flint", "psutil"]))
from boardlab.classroom.dashboard.local import local_screen
from tests.screens import Visit

teacher = Visit(local_screen)
teacher.click("Gradebook")
for content in sys.stdin.buffer:
    file = {"name": "work.json", "size": len(content), "sent": True}
    assert not teacher.send({"to": "/inside/tab/entry/", "type": "files", "files": [file]}, content)
for label in ("Anna", "Export and delete", "Export to Excel", "Your classes", "Download a backup"):
    teacher.click(label)
    print(teacher.text())
"""


def test_marking_export_and_backup_need_no_library_that_the_site_lacks():
    sessions = [at_home("Anna", 8), *(with_code("Anna", number, "1") for number in (11, 12, 13))]
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", AS_ON_THE_SITE],
        input=b"".join(files(*sessions).values()),
        capture_output=True,
        cwd=Path(__file__).parents[2],
    )
    assert done.returncode == 0, done.stderr.decode()
    assert b"right at once: 3" in done.stdout
