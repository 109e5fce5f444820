import json

import pytest

import boardlab
from boardlab import firstflat, monopoly
from boardlab.ui.table import coach

LOTS = dict.fromkeys([6, 8, 9], "hotel")


@pytest.fixture(autouse=True)
def few_rollouts(monkeypatch):
    monkeypatch.setattr(coach, "ROLLOUTS", 12)


def send(table, kind, **message):
    table._handle_custom_msg({"type": kind, "slice": table._shown, **message}, [])
    assert table.error == "", table.traceback


def words(tree):
    return tree if isinstance(tree, str) else " ".join(map(words, tree[2]))


def settled(table):
    while json.loads(table._side)["busy"]:
        send(table, "work")
    return words(json.loads(table._side)["text"])


def opened(game, lang="en"):
    table = boardlab.play(game, lang=lang)
    send(table, "tab", name="coach")
    return table


def at_the_brink(**settings):
    position = {"players": {"Anna": {"cash": 0}, "Béla": {"deeds": [*LOTS]}}, "buildings": LOTS}
    return monopoly.Game(["Anna", "Béla"], position=position, real_dice=True, **settings)


def test_the_coach_is_off_until_asked(monkeypatch):
    asked = []
    monkeypatch.setattr(coach, "advise", lambda *arguments: asked.append(arguments))
    table = boardlab.play(at_the_brink())
    send(table, "work")
    assert not asked
    send(table, "tab", name="coach")
    settled(table)
    assert len(asked) == 1


def test_it_follows_the_game_and_the_language():
    table = opened(at_the_brink())
    assert "The figures for Anna" in settled(table)
    assert "From 12 games" in settled(table)
    table.game.act(monopoly.Rolled((4, 6)))
    assert "The figures for Anna" not in words(json.loads(table._side)["text"])
    assert "data-stale" in table._side
    assert "The figures for Béla" in settled(table)
    assert "data-stale" not in table._side
    table.lang = "hu"
    assert "Béla döntése számokban" in settled(table)


def test_the_end_of_the_game_brings_the_luck_report_and_undo_takes_it_away():
    table = opened(at_the_brink())
    table.game.act(monopoly.Rolled((2, 4)))
    assert table.game.over
    assert "Rent received" in settled(table)
    assert "55,000" in settled(table)
    assert [line["name"] for line in json.loads(table._figure)["data"]] == ["Anna", "Béla"]
    table.game.undo()
    assert "Chance of winning" in settled(table)
    assert table._figure == ""


def test_luck_can_be_asked_for_during_the_game():
    table = opened(at_the_brink(), "hu")
    send(table, "field", name="tab.coach_luck", value=True)
    assert "Kapott díj" in settled(table)


def test_a_bot_that_fails_in_a_rollout_is_named_and_the_advice_stays():
    class Broken(monopoly.Bot):
        def roll(self, view, decision):
            raise KeyError("oops")

    shown = settled(opened(at_the_brink(bots={"Béla": Broken})))
    assert "The bot Broken" in shown
    assert "The figures for Anna" in shown


def test_a_lone_player_of_first_flat_is_told_the_rounds_left():
    game = firstflat.Game(["Anna"], seed=1, position={}, max_rounds=4)
    shown = settled(opened(game))
    assert "Rounds still to play, on average: 3" in shown
    assert "In 12 of them the rounds ran out" in shown
