"""Shared tables, in a class and among friends."""

import asyncio
import re
import weakref

import pytest

from boardlab._base.text import Language
from boardlab.classroom.model.order import Order
from boardlab.hosts.server import tidying
from boardlab.hosts.server.addresses import Addresses
from boardlab.hosts.server.school.school import School
from tests.server.remote import Remote, deal, joined, moves, owner, whoever_must_move


def play_to_the_end(players, teacher):
    while "Over." not in teacher.look():
        for player in players:
            player.look()
            if offered := moves(player):
                player.send(offered[0])


@pytest.mark.parametrize("game", ["monopoly", "firstflat", "pig"])
def test_a_class_plays_a_game_to_its_end_each_from_their_own_seat(room, game):
    deal(room.teacher, game=game, seats="2", max_rounds="2")
    play_to_the_end([room.anna, room.bela], room.teacher)
    assert not moves(room.anna) and "Anna" in room.bela.look()


def test_nobody_moves_for_another_seat_or_undoes(room):
    deal(room.teacher, seats="2")
    mover = whoever_must_move([room.anna, room.bela])
    other = room.bela if mover is room.anna else room.anna
    move, before = moves(mover)[0], mover.look()
    assert other.send(move)
    for kind in ("undo", "fast_forward", "pause", "download", "setup"):
        assert mover.send(move | {"type": kind, "turns": 10})
    assert mover.look() == before and not mover.downloads

    assert not mover.send(move)
    assert mover.send(move), "the same click, a second time"


def test_five_are_dealt_to_two_tables_and_a_latecomer_to_a_third(server, room):
    others = [joined(server, room.code, name) for name in ("Cili", "Dani", "Emma")]
    deal(room.teacher)
    tables = {
        frozenset(n for n in ("Anna", "Béla", "Cili", "Dani", "Emma") if n in one.look())
        for one in (room.anna, room.bela, *others)
    }
    assert sorted(map(len, tables)) == [2, 3]
    late = joined(server, room.code, "Feri")
    assert "in a moment" in late.text()
    room.teacher.click("Deal in the latecomers (1)")
    late.wait_for("Bot 3")


def test_bots_play_by_the_servers_clock_and_are_pooled(room):
    deal(room.teacher, seats="2", max_rounds="1")
    for name in ("Anna", "Béla"):
        room.teacher.click(f"A bot plays for {name}")
    room.teacher.wait_for("Over.")
    room.teacher.wait_for(lambda: room.teacher.props("chart"))


@pytest.mark.parametrize("game", ["monopoly", "firstflat"])
def test_the_projector_draws_the_tables_charts_in_large_type(server, room, game):
    deal(room.teacher, game=game, seats="2")
    room.teacher.fill("slide", "data")
    screen = Remote(server, room.teacher.projector_path, room.teacher.cookie)
    screen.wait_for(lambda: screen.props("chart"))
    assert all(one["layout"]["legend"]["font"]["size"] >= 18 for one in screen.props("chart"))


def test_the_teacher_sees_a_deserted_table_and_has_it_played_out(server, room):
    deal(room.teacher, seats="2", max_rounds="6")
    room.teacher.wait_for("Waiting for")
    room.anna.close()
    room.bela.close()
    room.teacher.wait_for("Nobody is here")
    room.teacher.click("End…: Table 1")
    room.teacher.click("Let bots play it out")
    room.teacher.wait_for("Everyone's result")


def test_a_new_nickname_reaches_the_table(room):
    deal(room.teacher, seats="2")
    room.teacher.click("Students")
    room.teacher.click("Rename or merge: Anna")
    assert not room.teacher.submit("Save", nickname="Panni")
    room.bela.wait_for("Panni")
    assert "Anna" not in room.bela.look()
    mover = whoever_must_move([room.anna, room.bela])
    assert not mover.send(moves(mover)[0])


@pytest.fixture
def visitors_allowed(server):
    teacher = owner(server)
    teacher.click("Let visitors play")
    yield
    teacher.click("Let visitors play")


def test_friends_open_a_table_and_share_its_code(server, visitors_allowed):
    anna = Remote(server)
    anna.click("Open a table")
    assert not anna.submit("Open the table", nickname="Anna", seats="2")
    code = anna.code
    bela = joined(server, code, "Béla")
    assert bela.send({"type": "start", "to": "/inside/"})
    assert "full" in Remote(server).submit("Join", code=code, nickname="Cili")
    anna.click("Start the game")
    mover = whoever_must_move([anna, bela])
    assert not mover.send(moves(mover)[0])

    stranger = Remote(server)
    stranger.send({"type": "go_to", "place": {"table": code}})
    assert "Anna" not in stranger.text()
    assert "Anna" in Remote(server, f"?code={code}", cookie=bela.cookie).text()


def test_friends_change_device_play_again_and_clear_the_table(server, visitors_allowed):
    anna = Remote(server, "?table=new")
    assert not anna.submit("Open the table", nickname="Anna", seats="2", max_rounds="1")
    code = anna.code
    phone = joined(server, code, "Béla")
    anna.click("Start the game")
    own_code = re.search(r"Béla: (\d{3} \d{3})", phone.look())[1]
    bela = Remote(server)
    assert "own code" in bela.submit("Join", code=code, nickname="Béla")
    assert bela.submit("Join", code=code, nickname="Béla", own_code="000 00")
    assert not bela.submit("Join", code=code, nickname="Béla", own_code=own_code)
    assert "Manage the table" not in phone.look()

    while anna.look() and "Play again" not in anna.buttons():
        for player in (anna, bela):
            if player.look() and (offered := moves(player)):
                player.send(offered[-1])
    bela.wait_for("Your luck")
    bela.click("Play again")
    assert whoever_must_move([anna, bela]) and code in anna.look()

    anna.click("Clear the table away")
    assert "Manage the table" in bela.look()
    anna.click("Clear it for good")
    bela.wait_for(lambda: "Anna has cleared the table away." in bela.page.parts["/frame"])


def test_a_visitor_fast_forwards_in_another_process(server, visitors_allowed):
    visitor = Remote(server)
    visitor.click("Monopoly")
    skip = next(one for one in visitor.buttons().values() if one.get("turns") == 100)
    assert not visitor.send(skip)
    visitor.wait_for(lambda: "Undo" in " ".join(visitor.buttons()))


def test_a_visitor_starts_the_rules_lab_while_its_cards_are_worked_out(server, visitors_allowed):
    visitor = Remote(server)
    visitor.send({"type": "go_to", "place": {"lab": "rules"}})
    assert not visitor.send({"type": "play", "to": "/inside/"})
    [[_, first_slice]] = visitor.props("timer")
    assert not visitor.send(first_slice | {"to": "/inside/"})


def test_a_visitor_gets_nothing_unless_the_owner_allows_it(server):
    visitor = Remote(server)
    visitor.send({"type": "go_to", "place": {"game": "monopoly"}})
    assert list(visitor.buttons()) == ["Magyar", "Join"]


def test_a_class_that_all_have_left_is_unloaded_and_opens_again(tmp_path, monkeypatch):
    async def run():
        school = School(tmp_path, Addresses("127.0.0.1", 1))
        live = school.classes.get(id := school.classes.create("9.b"))
        order = Order("monopoly", {"max_rounds": ""}, 2, "random")
        live.deal([live.enrol("Anna")], order, Language("en"), anew=True)
        tidy_up, gone = tidying.Tidying(school), weakref.ref(live.tables.in_use[0].shared)
        live.overseers.add(print)
        tidy_up()
        assert school.classes.of_anyone(id) is live
        live.overseers.discard(print)
        del live
        await asyncio.sleep(0)
        tidy_up()
        assert gone() is None and school.classes.of_anyone(id).tables.in_use[0].shared
        school.classes.close_unwatched()
        school.records.close()

    monkeypatch.setattr(tidying.time, "process_time", lambda: 0)
    asyncio.run(run())
