"""A class that the teacher rearranges while its students are at work."""

import asyncio

import pytest

from boardlab._base.errors import BadInput
from boardlab._base.text import Language
from boardlab.classroom.model.table import Order
from boardlab.hosts.server.addresses import Addresses
from boardlab.hosts.server.school.school import School
from boardlab.ui.screen import Viewer
from boardlab.ui.table.screen import TableScreen
from tests.classroom.test_live_tables import Phone
from tests.screens import Visit
from tests.server.remote import Remote, deal, moves, predict, rolled, teach


def test_everyone_here_fetches_the_class_from_its_tables(room):
    predict(room.anna)
    deal(room.teacher, seats="2")
    room.teacher.click("Lesson")
    room.teacher.click("Play: Everyone here")
    assert "5 at once" in room.anna.look()


def test_after_a_game_the_lesson_goes_on_where_it_was(room):
    predict(room.anna)
    room.teacher.click("Play: Everyone here")
    room.anna.click("5 at once")
    deal(room.teacher, seats="2")
    assert not room.teacher.submit("Lesson")
    room.teacher.click("Teach this lesson")
    assert "5 at once" in room.anna.look() and rolled(room.anna) == 5

    teach(room.teacher, 3)
    assert "Your prediction" in room.anna.look()


def test_a_removed_student_is_told_so_and_is_back_when_brought_back(room):
    predict(room.bela, "12", "my reason")
    room.teacher.click("Students")
    room.teacher.click("Remove: Béla")
    room.bela.wait_for("Code of the class")
    assert "removed" in room.bela.submit("Join", code=room.code, nickname="Béla")
    room.teacher.click("Bring back: Béla")
    room.bela.wait_for("my reason")


def test_a_link_that_a_chat_has_lengthened_still_opens(server, room):
    tab = Remote(server, f"?code={room.code.replace(' ', '')}&from={'x' * 1500}")
    assert not tab.submit("Join", nickname="Cili")


def test_a_pause_that_was_left_on_lets_homework_through(tmp_path):
    async def run():
        school = School(tmp_path, Addresses("127.0.0.1", 1))
        live = school.classes.get(school.classes.create("9.b"))
        anna, bela = live.enrol("Anna"), live.enrol("Béla")
        live.set_homework("1", True)
        live.teach("3")
        live.move(anna, "1", "")
        live.set_paused(True)
        assert live.is_held(anna) and live.is_held(bela)
        live.change(paused_at=live.plan.paused_at - 3600)
        assert not live.is_held(anna) and live.is_held(bela)

    asyncio.run(run())


def test_a_finished_table_makes_room_and_an_unfinished_one_never_does(tmp_path):
    async def run():
        friends = School(tmp_path, Addresses("127.0.0.1", 1)).friends
        order = Order("snakes", {"max_rounds": "1"}, 2, "random")
        waiting, playing, finished = (friends.open("a", "Anna", order) for _ in range(3))
        for table in (playing, finished):
            table.start(Language("en"))
        with pytest.raises(BadInput, match="3 unfinished"):
            friends.open("a", "Anna", order)
        finished.change_player(0, excused=True)
        finished.presence.arrive("a", Phone())
        while finished.shared.game.decision:
            finished.shared.step()
        new = friends.open("a", "Anna", order)
        assert {*friends.of("a")} == {waiting, playing, new}

    asyncio.run(run())


def test_a_click_on_a_game_that_was_just_replaced_stores_nothing(tmp_path):
    async def run():
        school = School(tmp_path, Addresses("127.0.0.1", 1))
        live = school.classes.get(school.classes.create("9.b"))
        ids = [live.enrol(name) for name in ("Anna", "Béla")]
        live.deal(ids, Order("pig", {"max_rounds": "9"}, 2, "random"), Language("en"), anew=True)
        [table] = live.tables.in_use
        table.presence.arrive(ids[0], Phone())
        viewer = Viewer("a", "en", "student", frozenset({0, 1}))
        page = Visit(lambda host: TableScreen(host, table.shared, tabs=()), viewer)
        move = moves(page)[0]
        table.start(Language("en"))
        replaced = live.tables.stored()
        assert page.send(move)
        assert live.tables.stored() == replaced

    asyncio.run(run())
