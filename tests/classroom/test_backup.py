"""Backup and restore, a button each."""

import io
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from boardlab._base.database import FILE_NAME
from boardlab._base.text import Language
from boardlab.classroom.model import limits
from boardlab.hosts.server.school.people import Teachers
from boardlab.lesson import catalogue
from tests.classroom.room import Room, answer
from tests.classroom.teacher import ANNA, BELA, CILI, Teacher
from tests.classroom.test_one_class import GAME
from tests.lesson.writer import Writer

SAMPLES = Path(__file__).parents[1] / "samples"


def back_up(room):
    page = room.teacher(opened=False)
    page.click("Download a backup")
    [content] = page.downloads.values()
    return content


def restore(room, content, part=1000):
    page = room.teacher(opened=False)
    for start in range(0, len(content) or 1, part):
        message = {
            "to": "/inside/backups/",
            "type": "take_part",
            "file": "b.zip",
            "size": len(content),
        }
        page.send(message | {"start": start}, content[start : start + part])
    return page


def everything(live):
    """All that a class shows, with nothing that depends on an id."""
    name = lambda id: live.roll[id].nickname  # noqa: E731
    seats = [[name(one.person) for one in table.players] for table in live.tables.in_use]
    work = [[done.works for done in one.everyone("en").values()] for one in live.used()]
    saves = [table.save for table in live.tables.stored()]
    results = live.results(), live.handed_in.results(removed=True)
    return live.contents(), list(live.roll.values()), live.plan.paces, seats, saves, work, results


def taught(room):
    answer(room.work("Anna", reason="her reason"), "1/2", None)
    room.work("Béla", "3")
    room.live.set_removed(room.live.enrol("Cili"), True)
    room.live.set_homework("3", True)
    room.live.handed_in.add([ANNA, BELA])
    room.live.handed_in.remove([BELA])
    for _ in range(2):
        room.live.deal(list(room.live.students), GAME, Language("en"), anew=True)
    return everything(room.live)


def test_a_class_comes_back_whole_among_others(tmp_path):
    with Room() as room:
        before, code, content = taught(room), room.live.code, back_up(room)
    with Room(tmp_path / "other", "10.c") as room:
        other = taught(room)
        assert "9.b is restored." in restore(room, content).text()
        restored = room.classes.get(room.classes.find("9.b").id)
        assert everything(restored) == before and restored.code == code
        assert everything(room.live) == other
        assert "9.b is here already" in restore(room, content).text()
        assert [one.name for one in room.classes.all()] == ["9.b", "10.c"]


def test_restoring_keeps_what_was_done_since():
    with Room() as room:
        before, content = taught(room), back_up(room)
        room.work("Dani")
        later = everything(room.live)
        assert "is now called 9.b (2)" in restore(room, content).text()
        older = room.classes.get(room.classes.find("9.b (2)").id)
        assert everything(older) == before and older.code != room.live.code
        assert everything(room.live) == later


def test_a_teacher_gets_only_her_own_classes_and_nobody_a_key(tmp_path):
    with Room(name="the owner's") as room:
        room.work("Anna", reason="the owner's secret")
        teachers = Teachers(room.records)
        teachers.invite("Kati")
        keys = [teacher.key.encode() for teacher in teachers.all()]
    with Room(name="Kati's", owner="teacher-2") as room:
        room.work("Béla", reason="her own")
        hers = back_up(room)
    with Room(name="the owner's") as room:
        whole = back_up(room)
    inside = [zipfile.ZipFile(io.BytesIO(one)).read(FILE_NAME) for one in (hers, whole)]
    assert b"her own" in inside[0] and b"the owner" not in inside[0] and b"Anna" not in inside[0]
    assert not any(key in content for key in keys for content in inside)
    assert zipfile.ZipFile(io.BytesIO(whole)).getinfo(FILE_NAME).external_attr >> 16 == 0o600
    with Room(tmp_path / "new", "x") as room:
        teachers = Teachers(room.records)
        teachers.invite("Someone else")
        restore(room, whole)
        classes = {
            one.name: [c.name for c in room.classes.of(one.owns_as).all()] for one in teachers.all()
        }
        assert classes == {"": ["the owner's", "x"], "Someone else": [], "Kati": ["Kati's"]}
    with Room(tmp_path / "hers", "x", owner="teacher-7") as room:
        restore(room, whole)
        assert len(room.classes.all()) == 3 and not room.classes.of("").all()


def test_a_copy_of_a_version_1_database_and_a_version_1_backup_are_restored():
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript((SAMPLES / "class-server-v1.sql").read_text("utf-8"))
        copy = database.serialize()
    for number, content in enumerate([copy, (SAMPLES / "backup-v1.zip").read_bytes()]):
        with Room(name="x", owner="teacher-9" * number) as room:
            restore(room, content, part=50_000)
            live = room.classes.get(room.classes.find("9.b").id)
            assert live.lesson("1").session(live.roll.find("Anna")).work.reason == "six of sixteen"
            assert live.tables.place_of(live.roll.find("Béla"))[0].shared.game.turn > 1


@pytest.mark.parametrize(
    "spoil",
    [
        lambda b: b"",
        lambda b: b[:-40],
        lambda b: b[:200] + b"x" + b[201:],
        lambda b: b"SQLite format 3\0" + b,
    ],
)
def test_a_damaged_backup_is_refused_by_its_name(spoil):
    with Room() as room:
        before = taught(room)
        assert "b.zip is damaged" in restore(room, spoil(back_up(room))).error
        assert len(room.classes.all()) == 1 and everything(room.live) == before


def test_no_backup_is_written_that_could_not_be_restored(monkeypatch):
    with Room() as room:
        content = back_up(room)
        monkeypatch.setattr(limits, "BACKUP_BYTES", 100)
        assert "Copy the file" in room.teacher(opened=False).press("Download a backup")
        assert "b.zip" in restore(room, content).error


def test_a_teachers_own_lessons_come_back_with_their_results(tmp_path, monkeypatch):
    teacher = Writer().begin()
    earlier = teacher.publish()
    teacher.click("Experiment")
    teacher.type({"tries": "30"})
    lesson = teacher.publish()
    Writer("teacher-2").begin("A colleague's").publish()
    with Room() as room:
        room.records.run("INSERT INTO teachers VALUES (2, 'Ilona', 'key')")
        room.work("Anna", earlier.key)
        content = back_up(room)

    monkeypatch.setenv("BOARDLAB_HOME", str(tmp_path))
    monkeypatch.setattr(catalogue, "_opened", {})
    with Room(name="other") as room:
        assert "Lessons restored: 1" in restore(room, content).text()
        assert "Lessons restored" not in restore(room, content).text()
        [result] = room.classes.get(room.classes.named("9.b")).results()
    assert (result.setup, result.total) == (earlier.setup, 5)
    assert catalogue.offered("").keys() - catalogue.offered().keys() == {lesson.key}
    assert [one.kept.state for one in Writer("teacher-2").written.all()] == ["published"]


def test_a_backup_takes_the_place_of_the_empty_class_that_a_new_browser_has(monkeypatch, tmp_path):
    old = Teacher()
    old.paste(CILI)
    old.to_the_list()
    old.click("Download a backup")
    [content] = old.downloads.values()
    monkeypatch.setenv("BOARDLAB_HOME", str(tmp_path / "new"))
    new = Teacher()
    new.to_the_list()
    part = {"type": "take_part", "file": "b.zip", "size": len(content), "start": 0}
    assert not new.send({"to": "/inside/backups/", **part}, content)
    assert new.classes() == ["My class"] and Teacher().names() == ["Cili"]


def test_the_lessons_of_a_version_1_backup_are_restored(tmp_path, monkeypatch):
    monkeypatch.setenv("BOARDLAB_HOME", str(tmp_path))
    monkeypatch.setattr(catalogue, "_opened", {})
    with Room(name="other") as room:
        page = restore(room, (SAMPLES / "backup-lessons-v1.zip").read_bytes())
        assert "Lessons restored: 1" in page.text()
        [result] = room.classes.get(room.classes.named("9.b")).results()
    assert catalogue.activity(result.lesson, result.setup).tries == 20
