"""A teacher's classes are kept apart, and none is lost."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from boardlab import BoardlabError
from boardlab._base.database import FILE_NAME, DatabaseStore
from boardlab.classroom.model.classes import Classes
from boardlab.classroom.model.records import Records
from tests.classroom.teacher import ANNA, BELA, CILI, Teacher, on_disk

SAMPLES = Path(__file__).parents[1] / "samples"


def test_a_new_class_leaves_the_old_one_whole():
    teacher = Teacher()
    teacher.paste(ANNA, CILI)
    teacher.new_class("9/b")
    assert teacher.names() == []
    teacher.paste(BELA, replace(BELA, seat=20, nickname="Ede"))
    teacher.click("Remove: Béla")
    reloaded = Teacher()
    assert reloaded.names() == ["Ede"]
    reloaded.switch("My class")
    assert reloaded.names() == ["Cili"] and "dice are loaded? ✓" in reloaded.text()
    assert Teacher(name="9/B").names() == ["Ede"] and Teacher(name="other").names() == []
    assert Teacher().names() == ["Cili"]


@pytest.mark.parametrize(
    ("press", "left"), [("Move them here", []), ("Count them in both", ["Anna"])]
)
def test_a_forms_next_export_does_not_pool_two_classes(press, left):
    teacher = Teacher()
    teacher.paste(ANNA)
    teacher.new_class("9.b")
    teacher.paste(ANNA, BELA)
    assert teacher.names() == ["Béla"] and "these results: My class (1)" in teacher.text()
    teacher.click(press)
    assert teacher.names() == ["Anna", "Béla"]
    teacher.switch("My class")
    assert teacher.names() == left


def test_one_tally_may_equal_another_classs_by_chance():
    teacher, table = Teacher(), "Lesson 2\nteam,double,no double\nA,3,17\n"
    teacher.paste(table + "B,4,16")
    teacher.new_class("9.b")
    teacher.paste(table + "B,5,15")
    assert teacher.names() == ["A", "B"]
    teacher.new_class("9.c")
    teacher.paste(table + "B,4,16\nC,1,19")
    assert teacher.names() == ["C"]


def test_every_removal_can_be_undone_after_a_restart():
    teacher = Teacher()
    teacher.paste(CILI, ANNA, BELA, replace(BELA, seat=20, nickname="Ede"))
    teacher.click("Remove: Anna")
    teacher.click("Remove all results of this lesson")
    teacher = Teacher(lesson=2)
    teacher.click("Bring back: Béla")
    assert teacher.names() == ["Béla"]
    teacher.click("Bring all back")
    assert teacher.names() == ["Anna", "Béla", "Ede"] and Teacher(lesson=1).names() == ["Cili"]


def test_a_removed_result_comes_back_with_its_code():
    teacher = Teacher()
    teacher.paste(ANNA)
    teacher.click("Remove: Anna")
    teacher.paste(ANNA)
    assert teacher.names() == ["Anna"]


def test_a_class_is_renamed_removed_brought_back_and_at_last_deleted(boardlab_home):
    teacher = Teacher()
    teacher.paste(ANNA)
    teacher.click("Export and delete")
    teacher.fill("name", "9.a")
    teacher.click("Rename")
    assert "already" in teacher.new_class(" 9.A ")
    teacher.switch("9.a")
    teacher.click("Export and delete")
    teacher.click("Remove the class")
    assert teacher.classes() == []
    teacher.click("Bring back: 9.a")
    assert teacher.names() == ["Anna"]
    for label in ("Remove: Anna", "Export and delete", "Remove the class", "Delete for good…: 9.a"):
        teacher.click(label)
    assert "removed ones too: 1" in teacher.text()
    assert "Nothing was deleted" in teacher.press("Delete the class for good")
    assert ANNA.code().encode() in on_disk(boardlab_home)
    teacher.fill("sure", "9.a")
    teacher.click("Delete the class for good")
    assert ANNA.code().encode() not in on_disk(boardlab_home) and "9.a" not in teacher.text()


@pytest.mark.parametrize(
    "later",
    [ANNA, replace(ANNA, tries=2, counts={0: 9, 1: 11}), replace(ANNA, prediction=7, nickname="A")],
)
@pytest.mark.parametrize("removed", ["nothing", "the result", "the class"])
def test_nothing_that_a_seat_of_one_class_sends_is_counted_in_another(later, removed):
    teacher = Teacher(name="9.a")
    teacher.paste(ANNA)
    presses = {
        "the result": ["Remove: Anna"],
        "the class": ["Export and delete", "Remove the class"],
    }
    for label in presses.get(removed, ()):
        teacher.click(label)
    teacher.new_class("9.b")
    teacher.paste(later, BELA)
    assert teacher.names() == ["Béla"] and "these results: 9.a (1)" in teacher.text()


def test_a_seat_moves_with_all_its_tries():
    teacher = Teacher(name="9.a")
    teacher.paste(ANNA)
    teacher.new_class("9.b")
    teacher.paste(replace(ANNA, tries=2))
    teacher.click("Move them here")
    assert [row[4] for row in teacher.rows()] == ["1", "2"] and Teacher(name="9.a").names() == []


def test_two_writers_lose_nothing(boardlab_home):
    number = Classes(Records(boardlab_home)).create("9.b")

    def add(first):
        kept = Classes(Records(boardlab_home)).get(number).handed_in
        for seat in range(first, first + 15):
            kept.add([replace(ANNA, seat=seat), BELA])

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(add, [100, 200]))
    assert len(Teacher(name="9.b").names()) == 31


def test_a_teacher_reaches_only_their_own_classes(boardlab_home):
    one = Classes(Records(boardlab_home), "teacher-1")
    other = one.of("teacher-2")
    kept, namesake = one.create("9.b"), other.create("9.b")
    one.get(kept).handed_in.add([ANNA])
    assert [listed.id for listed in other.all()] == [namesake] and not other.has(kept)
    assert other.get(namesake).handed_in.held_elsewhere([ANNA]) == []
    for act in (
        other.get,
        other.erase,
        lambda n: other.rename(n, "x"),
        lambda n: other.set_removed(n, True),
    ):
        with pytest.raises(BoardlabError):
            act(kept)
    assert one.get(kept).results() == [ANNA]


def test_classes_of_format_1_open_once_and_stay_apart(boardlab_home):
    shutil.copytree(SAMPLES / "classes-1", boardlab_home, dirs_exist_ok=True)
    teacher = Teacher()
    assert teacher.names() == ["Anna", "Győző"]
    assert Teacher().classes() == ["9.b", "My class", "class (2)"]
    teacher.click("Bring back: Earlier")
    teacher.click("Remove: Anna")
    with (boardlab_home / "classes" / "class.txt").open("a") as file:
        file.write(replace(BELA, seat=40).code())
    assert Teacher().names() == ["Béla", "Earlier", "Győző"]
    assert Teacher(name="9.b").names() == ["Cili"] and Teacher(name="class (2)").names() == ["Dani"]


def test_a_class_deleted_for_good_does_not_come_back_from_its_file(boardlab_home):
    shutil.copytree(SAMPLES / "classes-1", boardlab_home, dirs_exist_ok=True)
    Teacher()
    classes = Classes(Records(boardlab_home))
    number = classes.find("9.b").id
    DatabaseStore(classes.records, f"classes/{number}/pupils/1").write("work", b"a reason")
    classes.erase(number)
    assert b"a reason" not in on_disk(boardlab_home) and b"9.b" not in on_disk(boardlab_home)
    assert "9.b" not in Teacher().classes() and CILI.code().encode() not in on_disk(boardlab_home)


def test_what_is_whole_in_a_damaged_file_is_recovered(boardlab_home):
    (boardlab_home / "classes").mkdir()
    cut = f"boardlab-class-1\n{ANNA.code()}\n{BELA.code()[:-5]}"
    (boardlab_home / "classes" / "class.txt").write_text(cut)
    teacher = Teacher()
    assert "recovered from it: 1" in teacher.text() and teacher.names() == ["Anna"]
    assert (boardlab_home / "classes" / "class.txt").read_text() == cut


def test_the_lesson_goes_on_when_the_database_is_damaged(boardlab_home):
    (boardlab_home / FILE_NAME).write_bytes(b"damaged" * 100)
    teacher = Teacher()
    teacher.paste(ANNA, BELA)
    assert teacher.names() == ["Anna", "Béla"] and "is not saved" in teacher.text()
    assert (boardlab_home / FILE_NAME).read_bytes() == b"damaged" * 100


def test_a_full_disk_adds_nothing_and_says_so():
    teacher = Teacher()
    teacher.paste(ANNA)
    teacher.live.records.run("PRAGMA max_page_count = 1")
    teacher.fill("text", "\n".join(replace(BELA, seat=seat).code() for seat in range(100, 400)))
    assert "disk is full" in teacher.press("Add") and teacher.names() == ["Anna"]
