import pandas as pd
import pytest

from boardlab import BoardlabError, coach, firstflat, monopoly
from boardlab._base.text import Language, Phrase
from tests.coach.test_rollouts import last_round, play_until
from tests.monopoly.strategy.helpers import game_at


def holds(row, value):
    return row.low < value < row.high


def test_a_deed_adds_the_chance_of_the_one_roll_that_lands_on_it():
    # With the railway Béla is behind by 1 Ft, unless Anna rolls a 7 onto it.
    game = last_round({"square": 8, "cash": 20_101}, {"cash": 100})
    found = coach.effects(game, {"railway": {"deeds": [15]}, "nothing": {}}, "Béla", 1_000)
    assert holds(found.loc["railway"], 1 / 6)
    assert found.chance["railway"] == pytest.approx(found.attrs["chance"] + found.gain["railway"])
    assert found.gain["nothing"] == 0


def test_both_sides_get_the_same_dice():
    game = firstflat.Game([*"AB"], rules=firstflat.Rules.quick(), position={}, max_rounds=6)
    found = coach.effects(game, {"same": {"cash": 0}, "rich": {"cash": 1_500}}, games=60)
    assert 0 < found.chance["same"] < 1
    assert found.gain["same"] == 0
    assert found.low["rich"] > 0.1


@pytest.mark.parametrize(
    ("kind", "listed", "same"),
    [
        (monopoly, {"deeds": [15]}, {"deeds": 15}),
        (monopoly, {"deeds": [1, 3]}, {"deeds": pd.Series([1, 3])}),
        (monopoly, {"group": "brown", "houses": 5}, {"group": "brown", "houses": "hotel"}),
        (firstflat, {"items": ["kitchen"]}, {"items": "kitchen"}),
    ],
)
def test_a_change_may_be_written_as_comes_naturally(kind, listed, same):
    game = kind.Game([*"AB"], position={}, max_rounds=2)
    found = coach.effects(game, {"listed": listed, "same": same}, games=20)
    assert found.gain["listed"] == found.gain["same"] > 0


def test_a_group_comes_with_its_houses_and_a_deal_has_two_sides():
    game = game_at({}, {"deeds": [16]}, max_rounds=15)
    changes = {
        "hotels": {"group": "orange", "houses": 5},
        "robbed": {"Anna": {"cash": -150_000}, "Béla": {"cash": 150_000}},
    }
    found = coach.effects(game, changes, games=40)
    assert found.low["hotels"] > 0 > found.high["robbed"]
    assert game.view.state.owner[16] == 1


def test_moves_are_set_against_the_first_and_the_bots_can_be_chosen():
    game = play_until(game_at({}, {}, seed=4, max_rounds=1), "buy")
    game.act(monopoly.Pass())
    moves = [monopoly.Pass(), monopoly.Bid(140_000)]
    found = coach.compare_moves(game, moves, 60)
    assert list(found.index) == moves and found.gain.iloc[0] == 0
    assert found.gain.iloc[1] == -found.chance.iloc[0] < 0
    assert not found.equals(coach.compare_moves(game, moves, 60, bots="random"))


@pytest.mark.parametrize(
    ("kind", "change", "cause"),
    [
        (monopoly, {"deed": [1]}, "Did you mean “deeds”"),
        (monopoly, {"deeds": [0]}, "deeds must be squares out of 1, 3, .*; got 0"),
        (monopoly, {"deeds": "Boardwalk"}, "has no square called 'Boardwalk'"),
        (monopoly, {"group": "ornage"}, "Did you mean “orange”"),
        (monopoly, {"houses": 1}, "deeds to put the houses on"),
        (monopoly, {"cash": -(10**9)}, "cash"),
        (monopoly, {"A": {}, "C": {"cash": 1}}, "one of: A, B; got 'C'"),
        (monopoly, [1], "maps each label"),
        (firstflat, {"loan": 70}, "50"),
        (firstflat, {"career": 7}, "career"),
        (firstflat, {"study": -1}, "study"),
        (firstflat, {"items": ["boat"]}, "boat"),
    ],
)
def test_a_change_that_cannot_be_made_is_named(kind, change, cause):
    with pytest.raises(BoardlabError, match=cause) as caught:
        coach.effects(kind.Game([*"AB"], position={}), {"it": change}, games=1)
    assert isinstance(caught.value.message, Phrase) and Language("hu").show(caught.value.message)
