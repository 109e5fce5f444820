import pandas as pd
import pytest

from boardlab import BoardlabError, monopoly
from boardlab.simulation import compare_rules
from boardlab.ui.explorers.rules_lab import RulesLabScreen
from boardlab.ui.screen import Viewer
from boardlab.widgets import RulesLab
from tests.screens import Visit, walk, words


class Lab(Visit):
    def __init__(self, *arguments, **keywords):
        super().__init__(RulesLab(*arguments, **keywords))

    @property
    def played(self):
        return len(self.screen.comparison.games) // 2

    def play(self, tempers=False):
        self.send({"type": "play", "tempers": tempers})
        while timers := self.props("timer"):
            self.send(timers[0][1])

    def knobs(self):
        found = (element for element, _ in walk(self.elements("bl-lab-knob")))
        return {element[1]["name"]: element for element in found if "name" in element[1]}

    def changed(self):
        return [knob for knob in self.elements("bl-lab-knob") if "data-changed" in knob[1]]


def test_it_finds_what_the_function_finds_and_can_play_on():
    lab = Lab(games=10, players=2, max_rounds=100)
    lab.fill("salary", "0")
    lab.play()
    lab.play()
    wanted = compare_rules("monopoly", {"salary": 0}, 20, players=2, max_rounds=100)
    pd.testing.assert_frame_equal(lab.screen.comparison.summary, wanted.summary)
    assert "Games get shorter." in lab.text("length")
    assert lab.error == ""


def test_a_rules_effect_is_shown_under_each_temper():
    lab = Lab(change={"salary": 0}, games=12, players=2, max_rounds=150)
    lab.play(tempers=True)
    lines = [words(line) for line, _ in walk(lab.trees("tempers")) if line[0] == "tr"][1:]
    for bots, line in zip(monopoly.Game.SPEC.tempers, lines, strict=True):
        found = compare_rules("monopoly", {"salary": 0}, 12, players=2, bots=bots, max_rounds=150)
        change = found.estimates("median_rounds")[-1].value
        assert f" 12 {change:+g} ".replace("-", "−") in line
    assert "Games get shorter." in lab.text("tempers")


def test_a_movement_rule_changes_the_chain_at_once_and_drops_old_games():
    lab = Lab(games=2, max_rounds=5, lang="hu")
    lab.play()
    lab.fill("doubles_limit", "1")
    assert lab.played == 0 and len(lab.changed()) == 1
    after = lab.props("chart")[0]["data"][1]["y"]
    assert after == pytest.approx(list(monopoly.landing(rules=monopoly.Rules(doubles_limit=1))))
    assert "börtön" in lab.text("chain") and "," in lab.text("chain")
    lab.send({"type": "reset"})
    assert not lab.changed()


@pytest.mark.parametrize("typed", ["sok", "-5", "1,5", "9" * 19])
def test_a_bad_amount_is_named_and_no_games_are_lost_or_played(typed):
    lab = Lab(games=2, max_rounds=5, lang="hu")
    lab.play()
    lab.fill("salary", typed)
    lab.play()
    assert words(*lab.elements("bl-problem"))
    assert (lab.played, lab.knobs()["salary"][1]["value"]) == (2, typed)


@pytest.mark.parametrize("game", ["monopoly", "firstflat"])
def test_every_control_works(game):
    lab = Lab(game, games=1, players=2, max_rounds=3, lang="hu")
    rules = lab.screen.comparison.rules["after"]
    knobs = {name: knob for name, knob in lab.knobs().items() if hasattr(rules, name)}
    for name, (_, given, options) in knobs.items():
        others = [option[1]["value"] for option in options if option[1]["value"] != given["value"]]
        value = not given.get("checked") if given.get("type") == "checkbox" else "100 000"
        assert not lab.fill(name, others[0] if others else value)
    assert len(lab.changed()) == len(knobs) > 8
    assert not lab.fill("habit", lab.knobs()["habit"][2][1][1]["value"])
    lab.play()
    assert lab.error == "" and lab.played == 1


def test_the_game_can_be_switched_with_bots_that_only_play_one():
    lab = Lab(board="us", change={"fine": 7}, players=8, games=1, max_rounds=2)
    assert not lab.fill("bots", "loner")
    assert not lab.fill("game", "firstflat")
    lab.play()
    assert lab.error == "" and lab.screen.comparison.par == 1 / 6
    lab.fill("game", "monopoly")
    assert lab.knobs()["fine"][1]["value"] == "50"


def test_stop_and_a_second_view_play_no_game_twice():
    lab = Lab(games=10**6, players=2, max_rounds=5)
    lab.click("Play the games")
    lab.send({"type": "more", "bots": "chosen", "after": 0})
    played = lab.played
    assert "These games" not in lab.text()
    lab.send({"type": "more", "bots": "chosen", "after": 0})
    lab.click("Stop")
    lab.send({"type": "more", "bots": "chosen", "after": 2 * played})
    assert 0 < played == lab.played and not lab.props("timer")


def test_a_visitor_cannot_ask_for_games_without_end():
    page = Visit(lambda host: RulesLabScreen(host, games=10_001), Viewer(role="visitor"))
    assert "at most 10,000 games" in page.press("Play the games")
    assert page.fill("games", "1000000")


def test_a_failing_bot_is_named_and_stops_the_run():
    class Broken(monopoly.Bot):
        def buy(self, view, decision):
            raise KeyError("oops")

    lab = Lab(bots=Broken)
    lab.play()
    assert "Broken" in lab.error


def test_bad_arguments_raise():
    with pytest.raises(BoardlabError, match="A rule"):
        RulesLab(change={"colour": 1})
