"""The form for a position from a real board."""

import re
from pathlib import Path

import pytest

from boardlab import BoardlabError, firstflat, monopoly
from boardlab._base.places import home
from boardlab._base.store import FileStore
from boardlab.widgets import PositionEditor
from tests.ui.table.visit import TableVisit

SAMPLE = Path(__file__).parents[1] / "samples" / "position-form-v1.json"
TYPED = {"board": "us", "0.name": "Anna", "0.square": "24", "0.cash": "1 200", "1.square": "41"}
TYPED |= {"owner.37": "0", "owner.39": "0", "state.39": "1", "turn": "1"}
STATED = {
    "players": {
        "Anna": {"square": "Illinois Avenue", "cash": 1200, "deeds": ["Park Place", "Boardwalk"]},
        "Player 2": {"jail": 2},
    },
    "buildings": {"Boardwalk": 1},
    "turn": "Player 2",
}


def filled(typed, *arguments, **options):
    editor = PositionEditor(*arguments, **options)
    page = TableVisit(editor)
    for name, value in typed.items():
        assert not page.fill(name, value)
    return editor, page


def stated():
    return monopoly.Game(["Anna", "Player 2"], "us", position=STATED).view.state


def test_the_form_gives_the_position_that_a_program_would_state():
    assert filled(TYPED)[0].game.view.state == stated()


def test_a_stored_form_opens_whole():
    FileStore(home()).write("positions/monopoly.json", SAMPLE.read_bytes())
    assert PositionEditor().game.view.state == stated()


def test_the_coach_answers_with_the_chances_and_advice():
    _, page = filled(TYPED | {"1.cash": "0", "state.37": "5", "state.39": "5"})
    page.click("Chances and advice")
    table = page.screen.inner["table"]
    while work := page.due("work"):
        assert not page.send(work | {"to": "/table/"})
    chances = re.search(r"Chance of winning.*?Anna (\d+)%", page.text())
    assert int(chances[1]) > 90 and "Player 2" in page.text()
    page.click("← Change the position")
    page.click("Chances and advice")
    assert page.screen.inner["table"] is table


@pytest.mark.parametrize(
    ("typed", "lang", "message"),
    [
        ({"state.39": "3"}, "en", "not even (Park Place)"),
        ({"state.39": "3"}, "hu", "nem egyenletesen"),
        ({"state.37": "mortgaged"}, "en", "with no mortgage (Boardwalk)"),
        ({"0.cash": "lots"}, "en", "Cash ($)"),
        ({"0.cash": "-5"}, "en", "Cash ($)"),
        ({"1.name": "Anna"}, "en", "Anna"),
        ({"0.cards": "2", "1.cards": "1"}, "hu", "nincs ennyi szabadulókártya"),
    ],
)
def test_a_mistake_is_named_and_bars_the_way(typed, lang, message):
    editor, page = filled(TYPED | typed, lang=lang)
    (foot,) = page.elements("bl-position-foot")
    assert message in str(foot)
    assert {"type": "ask"} not in page.buttons().values()
    with pytest.raises(BoardlabError):
        _ = editor.game


def test_houses_go_with_a_whole_group_and_deeds_with_a_player_who_is_there():
    editor, page = filled(TYPED | {"players": "3", "owner.37": "2"})
    assert editor.position["buildings"] == {}
    page.fill("players", "2")
    assert editor.game.view.state.owner[37] is None


def test_an_emptied_form_can_be_brought_back():
    editor, page = filled(TYPED)
    page.click("Empty the form")
    assert "Anna" not in editor.position["players"]
    page.click("Bring it back")
    assert PositionEditor().game.view.state == stated()


def test_first_flat():
    typed = {"0.square": "17", "0.housing": "800", "0.has.bicycle": True, "1.insurance": True}
    editor, page = filled(typed | {"jackpot": "150"}, "firstflat")
    players = {"Player 1": {"square": 17, "housing": 800, "items": ["bicycle"]}}
    position = {"players": players | {"Player 2": {"insurance": True}}, "jackpot": 150}
    expected = firstflat.Game(["Player 1", "Player 2"], position=position).view.state
    page.click("Monopoly")
    page.click("First Flat")
    assert editor.game.view.state == expected
