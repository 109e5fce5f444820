from collections import Counter

import pandas as pd
import pytest

from boardlab import BoardlabError, firstflat, monopoly, tournament
from boardlab.kit import End, Ruleset, die

SHORT = {"max_rounds": 12}


class Saver(monopoly.Bot):
    def __init__(self, cushion=120_000):
        self.cushion = cushion

    def buy(self, view, decision):
        left = view.state.cash[decision.seat] - decision.amount
        return monopoly.Buy() if left >= self.cushion else monopoly.Pass()


class Forger(monopoly.Bot):
    def roll(self, view, decision):
        view.state.cash[decision.seat] += 10**6
        return monopoly.Roll()


class Twin(monopoly.Bot):
    pass


def test_each_bot_has_each_seat_once_a_deal_and_its_neighbours_change():
    result = tournament("monopoly", [Saver, "sensible", Twin], 29, **SHORT)
    assert len(result.games) == 30
    for _, deal in result.games.groupby("deal"):
        for seat in range(3):
            assert {seats[seat] for seats in deal.seats} == {"Saver", "sensible", "Twin"}
    assert result.games.seats.nunique() == 6
    assert result.standings.wins.to_dict() == Counter(result.games.won_by.dropna())
    assert all(game.won_by == game.seats[game.winner] for game in result.games.itertuples())


def test_bots_that_play_alike_win_alike_because_they_share_the_dice():
    result = tournament("monopoly", ["sensible", Twin, "sensible", "sensible"], 20, **SHORT)
    table = result.standings
    assert table.seats.to_dict() == {"sensible": 3, "Twin": 1}
    assert list(table.win_rate) == list(table.par) == pytest.approx([0.25, 0.25])
    assert (table.low < 0.25).all() and (table.high > 0.25).all()
    assert (table.stopped == 20).all()
    assert result.lead("Twin", "sensible").value == pytest.approx(0)


def test_against_a_field_every_bot_gets_the_same_deals():
    bots = {"mine": Saver(), "twin": Twin, "default": "sensible"}
    result = tournament("monopoly", bots, 12, against="sensible", players=3, **SHORT)
    assert list(result.standings.games) == [12] * 3
    assert result.standings.win_rate["default"] == pytest.approx(1 / 3)
    alone = tournament("monopoly", {"mine": Saver()}, 12, players=3, **SHORT)
    pd.testing.assert_frame_equal(alone.standings, result.standings.loc[["mine"]])


def test_a_better_bot_is_told_from_a_worse_one_in_first_flat():
    result = tournament("firstflat", ["random", "sensible"], 20, rules=firstflat.Rules.quick())
    assert list(result.standings.index) == ["sensible", "random"]
    assert result.lead("sensible", "random").low > 0


def test_bots_of_one_class_with_other_settings_are_kept_apart():
    result = tournament("monopoly", [Saver(1), Saver(2), Saver(1)], 3, **SHORT)
    assert result.standings.seats.to_dict() == {"Saver": 2, "Saver 2": 1}


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_cheat_is_named_wins_nothing_and_the_others_play_on(jobs):
    with pytest.warns(UserWarning, match="Forger lost 9 of its games.*changed the position"):
        result = tournament("monopoly", [Forger, Saver, "sensible"], 9, jobs=jobs, **SHORT)
    assert result.standings.fouls.to_dict() == {"Forger": 9, "Saver": 0, "sensible": 0}
    assert result.standings.wins["Forger"] == 0
    assert list(result.fouls.index) == ["Forger"]
    assert "Forger lost" in repr(result)
    honest = tournament("monopoly", [Twin, Saver, "sensible"], 9, **SHORT)
    assert result.standings.wins["Saver"] >= honest.standings.wins["Saver"]
    assert result.standings.wins.sum() == 9


def test_a_game_that_a_bot_loses_by_a_foul_is_won_by_its_opponent():
    def step(state, roll, choose):
        roll(die(100))
        choose(state, ["go"])
        return 1 if state == 0 else End(winner=roll(die(2)) - 1)

    def shaky(decision):
        return "go" if decision.rolled[0] > 55 else "foul"

    with pytest.warns(UserWarning, match="by a foul"):
        result = tournament(Ruleset(step, 0, 2), {"shaky": shaky, "fair": "random"}, 200)
    table = result.standings
    assert table.wins.sum() == 200 and table.wins["fair"] > table.fouls["shaky"] > 90
    assert table.index[0] == "fair"


def test_a_cheat_in_the_field_is_named_too():
    with pytest.warns(UserWarning, match=r"Forger \(field\) lost 3 "):
        tournament("monopoly", "sensible", 3, against=Forger, players=3, **SHORT)


def test_a_name_stays_text():
    with pytest.warns(UserWarning):
        page = tournament("monopoly", {"<img onerror=x>": Forger}, 1, **SHORT)._repr_html_()
    assert "<img" not in page and page.count("&lt;img") == 2


@pytest.mark.parametrize(("stop_in", "kept"), [(6, 4), (1, 0)])
def test_an_interrupt_keeps_whole_deals(stop_in, kept):
    class Impatient(monopoly.Bot):
        games = 0

        def roll(self, view, decision):
            Impatient.games += not vars(self)
            self.began = True
            if Impatient.games == stop_in:
                raise KeyboardInterrupt
            return super().roll(view, decision)

    with pytest.warns(UserWarning, match=f"first {kept} of 100 games"):
        result = tournament("monopoly", [Impatient, "sensible"], 100, **SHORT)
    assert result.interrupted and list(result.standings.games) == [kept, kept]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"bots": []}, "1 to 100 bots"),
        ({"bots": ["sensible"] * 11}, "seats 10 bots"),
        ({"bots": ["sensible"] * 2, "players": 4}, "against="),
        ({"bots": ["sensible"], "games": -1}, "number of games"),
        ({"bots": [len]}, "A bot must be"),
        ({"game": "firstflat", "bots": "sensible", "players": 1}, "two players"),
    ],
)
def test_bad_input_is_named(arguments, cause):
    with pytest.raises(BoardlabError, match=cause):
        tournament(**{"game": "monopoly", **arguments})
