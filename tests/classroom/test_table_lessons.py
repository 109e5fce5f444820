"""What a class's games come to: on the teacher's page, on the wall and in the gradebook."""

from functools import partial

import pytest

from boardlab._base.text import Language
from boardlab.classroom.dashboard.seat import Seat
from boardlab.classroom.model.order import Order
from boardlab.kit.screens import known
from boardlab.plots import live
from boardlab.ui.screen import Viewer
from tests.classroom.room import Room
from tests.classroom.test_live_tables import Phone
from tests.screens import Visit, walk, words

NAMES = ["Anna", "Béla", "Cili", "Dani"]


@pytest.fixture
def room(monkeypatch):
    with Room() as room:
        monkeypatch.setattr("time.monotonic", lambda: room.clock.now)
        for name in NAMES:
            room.live.enrol(name)
        yield room


def deal(room, game, seats, rounds=""):
    order = Order(game, {"max_rounds": rounds}, seats, "sensible", minutes=5)
    room.live.deal(list(room.live.students), order, Language("en"), anew=True)
    return room.live.tables.in_use


def test_each_deal_is_a_column_of_the_gradebook(room):
    tables = deal(room, "monopoly", 2, rounds="6")
    games = []
    for table in tables:
        while not table.is_over:
            game = table.shared.game
            table.shared.act(game.options[0], game.decision.seat)
        games.append(table.shared.game)
    room.clock.wait(60)
    deal(room, "snakes", 4)
    teacher = room.teacher()
    teacher.click("Gradebook")
    rows = [row for row, _ in walk(teacher.elements("bl-gradebook")) if row[0] == "tr"]
    headings, *lines = ([words(cell) for cell in row[2]] for row in rows)
    assert headings[-2].startswith("Monopoly, 20") and headings[-1].startswith("Snakes")
    first = {line[0] for line in lines if line[-2].startswith("place 1")}
    assert first == {name for game in games for name in game.winners}
    assert all("luck: " in line[-2] and line[-1] == "unfinished" for line in lines)
    teacher.click(lines[0][0])
    assert f"{headings[-2]} {lines[0][-2]}" in teacher.text() and "You came" not in teacher.text()


def test_the_wall_names_only_those_whom_the_teacher_has_seen(room):
    [table] = deal(room, "snakes", 4)
    table.play_out()
    room.clock.wait(60)
    wall = room.wall()
    assert "Someone" in wall.text() and not any(name in wall.text() for name in NAMES)
    room.live.change_students(list(room.live.students), new=False)
    assert table.shared.game.winners[0] in wall.text()


def test_a_small_game_that_no_phone_has_opened_ends_too(room, monkeypatch):
    [table, *_] = deal(room, "redblack", 1)
    rules = known.analysis_of(table.shared.game)
    monkeypatch.setattr(rules, "solutions", {})
    monkeypatch.delitem(known._KNOWN, rules, raising=False)
    assert table.shared.bots_wait
    room.teacher().wait(5 * 60 + 10)
    assert table.is_over


def test_the_teachers_page_names_the_table_that_needs_her(room):
    tables = deal(room, "monopoly", 2)
    teacher = room.teacher()
    assert "Needs you: Table 1, Table 2" in teacher.text() and "Nobody is here" in teacher.text()
    for table in tables:
        for player in table.players:
            table.presence.arrive(player.person, Phone())
    assert "Needs you" not in teacher.text()
    teacher.wait(20)
    game = tables[0].shared.game
    tables[0].shared.act(game.options[0], game.decision.seat)
    teacher.wait(12)
    assert "Needs you: Table 2" in teacher.text() and "not answering" in teacher.text()


def test_a_chart_is_drawn_once_for_a_table_and_a_choice_is_the_viewers_own(room, monkeypatch):
    [table] = deal(room, "monopoly", 4)
    pages = [
        Visit(
            partial(Seat, table=table, person=one.person), Viewer(role="student"), clock=room.clock
        )
        for one in table.players
    ]
    drawn, draw = [], live.landings
    monkeypatch.setattr(live, "landings", lambda *given: drawn.append(given) or draw(*given))
    game = table.shared.game
    table.shared.act(game.options[0], game.decision.seat)
    assert len(drawn) == 1 and all("(1 so far)" in str(page.props("chart")) for page in pages)
    pages[0].fill("tab.jail", "stay")
    assert pages[0].props("chart") != pages[1].props("chart")
    pages[1].page.redraw()
    assert pages[0].props("chart") != pages[1].props("chart") == pages[2].props("chart")
