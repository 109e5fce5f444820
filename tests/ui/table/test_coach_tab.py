import pytest

from boardlab import firstflat, monopoly
from boardlab.coach import Advice
from boardlab.ui.table import coach
from tests.ui.table.visit import visit

LOTS = dict.fromkeys([6, 8, 9], "hotel")


@pytest.fixture(autouse=True)
def few_rollouts(monkeypatch):
    monkeypatch.setattr(coach, "ROLLOUTS", 12)


def opened(game, lang="en"):
    page = visit(game, lang)
    page.click({"en": "Coach", "hu": "Edző"}[lang])
    return page


def is_stale(page):
    return any("data-stale" in given for given in page.attributes("text"))


def at_the_brink(**settings):
    position = {"players": {"Anna": {"cash": 0}, "Béla": {"deeds": [*LOTS]}}, "buildings": LOTS}
    return monopoly.Game(["Anna", "Béla"], position=position, real_dice=True, **settings)


def test_the_coach_is_off_until_asked(monkeypatch):
    asked = []
    monkeypatch.setattr(coach, "advise", lambda *arguments: asked.append(arguments) or Advice(""))
    table = visit(at_the_brink())
    table.send({"type": "work", "number": 0})
    assert not asked
    table.click("Coach")
    table.settled()
    assert len(asked) == 1


def test_it_follows_the_game_and_the_language():
    table = opened(at_the_brink())
    assert "The figures for Anna" in table.settled()
    assert "From 12 games" in table.settled()
    table.game.act(monopoly.Rolled((4, 6)))
    assert "The figures for Anna" not in table.text("text")
    assert is_stale(table)
    assert "The figures for Béla" in table.settled()
    assert not is_stale(table)
    table.fill("lang", "hu")
    assert "Béla döntése számokban" in table.settled()


def test_the_end_of_the_game_brings_the_luck_report_and_undo_takes_it_away():
    table = opened(at_the_brink())
    table.game.act(monopoly.Rolled((2, 4)))
    assert table.game.over
    assert "Rent received" in table.settled()
    assert "55,000" in table.settled()
    assert [line["name"] for line in table.figure["data"]] == ["Anna", "Béla"]
    table.game.undo()
    assert "Chance of winning" in table.settled()
    assert table.figure is None


def test_luck_can_be_asked_for_during_the_game():
    table = opened(at_the_brink(), "hu")
    table.fill("tab.coach_luck", True)
    assert "Kapott díj" in table.settled()


def test_a_bot_that_fails_in_a_rollout_is_named_and_the_advice_stays():
    class Broken(monopoly.Bot):
        def roll(self, view, decision):
            raise KeyError("oops")

    shown = opened(at_the_brink(bots={"Béla": Broken})).settled()
    assert "The bot Broken" in shown
    assert "The figures for Anna" in shown


def test_a_lone_player_of_first_flat_is_told_the_rounds_left():
    game = firstflat.Game(["Anna"], seed=1, position={}, max_rounds=4)
    shown = opened(game).settled()
    assert "Rounds still to play, on average: 3" in shown
    assert "In 12 of them the rounds ran out" in shown
