import math
from dataclasses import replace

import pytest

from boardlab import monopoly
from boardlab.monopoly import strategy
from tests.monopoly.strategy.helpers import STILL, Stayer, game_at, without

PLAIN = without("tax")


def test_a_double_gives_a_second_way_onto_the_hotel():
    game = game_at({"square": 35}, {"deeds": [37, 39]}, {37: 4, 39: "hotel"}, PLAIN)
    risk = strategy.turn_risk(game)
    # A 4 at once, or two double 1s, the first of which stops on square 37.
    assert risk.short == pytest.approx(3 / 36 + 1 / 36**2)
    assert risk.expected_rent == pytest.approx(200_000 * (3 / 36 + 1 / 36**2) + 130_000 / 36)
    assert risk.worst == 330_000


def test_the_salary_comes_in_time_for_the_rent():
    def short(cash):
        game = game_at({"square": 38, "cash": cash}, {"deeds": [5]}, board=PLAIN)
        return strategy.turn_risk(game).short

    assert short(0) == 0
    no_salary = monopoly.Rules(salary=0, extra_roll_on_double=False)
    game = game_at({"square": 38, "cash": 0}, {"deeds": [5]}, None, PLAIN, no_salary)
    assert strategy.turn_risk(game).short == pytest.approx(6 / 36)


def test_what_can_be_mortgaged_stands_between_short_and_bankrupt():
    game = game_at({"square": 11, "cash": 0, "deeds": [1]}, {"deeds": [15]}, board=PLAIN)
    risk = strategy.turn_risk(game)
    assert (risk.short, risk.bankrupt) == (pytest.approx(3 / 36 + 1 / 36**2), 0)
    assert strategy.turn_risk(game, spend=1_000).bankrupt == pytest.approx(risk.short)


def test_the_third_miss_in_jail_brings_the_fine():
    game = game_at({"jail": 3, "cash": 4_999}, {}, board=PLAIN)
    assert strategy.turn_risk(game).short == pytest.approx(5 / 6)
    assert strategy.turn_risk(game, pay_fine=True).short == pytest.approx(1)


def test_a_turn_with_no_limit_on_doubles_comes_to_an_end():
    rules = monopoly.Rules(doubles_limit=None, salary=0)
    game = game_at({}, {"deeds": [5, 15, 25, 35]}, None, PLAIN, rules)
    risk = strategy.turn_risk(game)
    assert risk.expected_gain == pytest.approx(-risk.expected_rent)
    assert risk.expected_rent > 20_000 * 4 / 36


@pytest.mark.parametrize("rules", [STILL, replace(STILL, dice=(3, 3), doubles_limit=None)])
def test_real_turns_with_cards_run_short_as_often_as_predicted(rules):
    anna = {"square": 28, "cash": 9_000, "deeds": [1, 3]}
    place = (anna, {"deeds": [5, 12, 15, 37, 39]}, {1: 2, 3: 2, 37: 1, 39: 1}, "hungary", rules)
    chance, games, short = strategy.turn_risk(game_at(*place)).short, 1_200, 0
    for seed in range(games):
        game = game_at(*place, seed=seed, bots={"Anna": Stayer})
        short += any(e.kind == "debt" and e.player == 0 for e in game.journal.events)
    assert 0.1 < chance < 0.6
    assert short / games == pytest.approx(chance, abs=3 * math.sqrt(chance * (1 - chance) / games))


def test_the_game_is_not_touched():
    game = game_at({"jail": 1, "jail_cards": 1}, {"deeds": [12, 15]})
    before = repr(game.view.state), len(game.events())
    strategy.turn_risk(game), strategy.pay_or_stay(game), strategy.jail_policies(game)
    assert (repr(game.view.state), len(game.events())) == before
