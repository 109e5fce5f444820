import json
import pickle
import random

import numpy as np
import pandas as pd
import pytest

import boardlab
from boardlab import BoardlabError, monopoly, simulate
from boardlab.plots import games as plots
from boardlab.simulation import records, replay, share, sweep

ALL = ["wealth", "deeds", "events"]


@pytest.fixture(scope="module", params=["monopoly", "firstflat"])
def games(request):
    played = simulate(request.param, 6, 3, max_rounds=60, record=ALL)
    assert played.equals(simulate(request.param, 6, 3, max_rounds=60))
    return played


@pytest.fixture(scope="module")
def many():
    return simulate("monopoly", 40, max_rounds=100, record=["wealth", "deeds"])


def of_game(games, kind, number):
    return records(games.loc[[number]], kind).drop(columns="game")


def test_a_row_replays_with_its_own_events_wealth_and_winner(games):
    for number, row in games.iterrows():
        game = replay(games, number)
        assert (game.turn, game.ending, game.winners) == (row.turns, row.ending, [str(row.winner)])
        assert game.events().equals(of_game(games, "events", number).drop(columns="seat"))
        wealth = of_game(games, "wealth", number)
        assert list(wealth) == ["turn", "seat", "cash", "wealth"]
        by_turn = wealth.pivot(index="turn", columns="seat", values="wealth")
        assert list(by_turn.itertuples(index=False, name=None)) == game.journal.wealth
        assert list(wealth["cash"].tail(3)) == game.view.state.cash


def test_a_replay_is_stepped_through_on_the_same_dice_even_after_a_save(games, tmp_path):
    replay(games, 2, turn=10).save(tmp_path / "game.json")
    game = boardlab.load(tmp_path / "game.json")
    assert game.turn == 10
    while not game.over:
        game.step()
    assert game.events().equals(replay(games, 2).events())


def test_the_last_change_of_each_deed_is_how_the_game_ended(many):
    for number in range(5):
        state = replay(many, number).view.state
        last = of_game(many, "deeds", number).groupby("square").tail(1).set_index("square")
        held = {
            at: (seat, state.level[at], state.mortgaged[at]) for at, seat in enumerate(state.owner)
        }
        noted = last.dropna()[["seat", "level", "mortgaged"]].apply(tuple, axis=1).to_dict()
        assert noted == {at: deed for at, deed in held.items() if deed[0] is not None}


def test_first_flats_winner_is_recorded_as_owning_everything():
    games = simulate("firstflat", 2, 2, record="deeds")
    for number, winner in games["winner"].items():
        held = of_game(games, "deeds", number).query(f"seat == {winner}").groupby("thing").last()
        assert all(held["amount"][item] == 1 for item in replay(games, number).board.list_prices)


class Whimsical(monopoly.Bot):
    def buy(self, view, decision):
        return super().buy(view, decision) if random.random() < 0.5 else monopoly.Pass()


@pytest.mark.parametrize("given", [{"bots": [Whimsical, "random"]}, {"position": {}}, {"jobs": 2}])
def test_own_bots_positions_and_other_processes_are_recorded_and_replayed(given):
    games = simulate("monopoly", 3, 2, max_rounds=15, record=ALL, **given)
    assert replay(games, 2).events().equals(of_game(games, "events", 2).drop(columns="seat"))
    assert of_game(games, "wealth", 2)["turn"].max() == games["turns"][2]


def test_the_run_goes_with_chosen_rows_and_a_pickle_but_not_with_renumbered_ones(many):
    longest = many.sort_values("turns").tail(3)
    assert list(records(longest, "wealth")["game"].unique()) == list(longest.index)
    assert records(many[:0], "wealth").empty
    last = longest.index[-1]
    assert replay(pickle.loads(pickle.dumps(longest)), last).turn == many["turns"][last]
    assert json.dumps(many.attrs) == '{"seed": 1, "interrupted": false}'
    other = simulate("monopoly", 2, max_rounds=3)
    for spoilt in (longest.reset_index(), pd.concat([many[2:], other]), many["turns"], None):
        with pytest.raises(BoardlabError, match="table that simulate gave"):
            records(spoilt, "wealth")


def test_what_cannot_be_recorded_or_was_not_is_named(many):
    with pytest.raises(BoardlabError, match='record="events"'):
        records(many, "events")
    with pytest.raises(BoardlabError, match="Did you mean “wealth”"):
        simulate(record="welth")
    with pytest.raises(BoardlabError, match="at most 5,000 games"):
        simulate(games=10**6, record="events")
    with pytest.raises(BoardlabError, match="from 0 to 39"):
        replay(many, 40)


def test_a_sweep_finds_at_each_value_what_a_run_of_its_own_finds():
    table = sweep("monopoly", "salary", np.array([0, 20_000]), 12, players=2, max_rounds=80)
    for salary in (0, 20_000):
        games = simulate("monopoly", 12, 2, monopoly.Rules(salary=salary), max_rounds=80)
        assert table["mean_rounds", "value"][salary] == games["rounds"].mean()
        assert tuple(table["unfinished"].loc[salary]) == share(~games["finished"])
    assert plots.sweep(table).data[0].x == ("0", "20000")
    dice = sweep("firstflat", "dice", [(6,), (4, 4)], 1, max_rounds=2)
    assert plots.sweep(dice, "first_wins", "hu").data[0].x == ("(6,)", "(4, 4)")
    for rule, values in (("colour", [1]), ("salary", []), ("salary", 5), ("salary", [1, -1])):
        with pytest.raises(BoardlabError):
            sweep("monopoly", rule, values)


def test_the_charts_by_turn_count_every_game_at_every_turn(many):
    table = records(many, "wealth")
    band, line = plots.inequality(many).data
    turn = line.x[-1]
    then = table[table["turn"] <= turn].groupby(["game", "seat"])["wealth"].last().unstack()
    gini = [np.abs(row - row[:, None]).sum() / (6 * row.sum()) for row in then.to_numpy()]
    assert (line.y[0], line.y[-1]) == (0, pytest.approx(np.mean(gini)))
    assert max(band.y) > line.y[-1]
    winners = [then[seat][game] for game, seat in many["winner"].items()]
    assert plots.wealth(many, "hu").data[1].y[-1] == pytest.approx(np.mean(winners))
    going = plots.length(many).data[1]
    assert (going.y[0], going.y[-1]) == (1, 1 - many["finished"].mean())


def test_wins_by_seat_and_by_order(many):
    assert plots.wins_by_seat(many).data[0].y[3] == (many["winner"] == 3).mean()
    began = (many["winner"] == many["first"]).mean()
    assert plots.wins_by_seat(many, by="order").data[0].y[0] == began


def test_a_group_counts_for_whoever_first_held_it_whole(many):
    wins = []
    for number, changes in records(many, "deeds").query("players == 4").groupby("game"):
        owners = {}
        for _, turn in changes.dropna().groupby("turn"):
            owners |= dict(zip(turn["square"], turn["seat"], strict=True))
            if owners.get(1, -1) == owners.get(3, -2):
                wins.append(owners[1] == many["winner"][number])
                break
    dots = plots.wins_by_group(many).data[0]
    assert dots.x[0].endswith(f"({len(wins)})") and dots.y[0] == np.mean(wins)


def test_a_sweep_keeps_none_and_takes_the_floats_of_linspace():
    def swept(rule, values):
        return sweep("monopoly", rule, values, games=1, max_rounds=2)

    assert plots.sweep(swept("doubles_limit", [2, None])).data[0].x == ("2", "None")
    assert swept("salary", np.linspace(0, 100, 3)).equals(swept("salary", [0, 50, 100]))


@pytest.mark.parametrize(
    ("game", "rule", "cause"),
    [("monopoly", ["salary"], "A rule must be one of"), ("pig", "goal", "no rules to change")],
)
def test_a_sweep_of_what_is_no_rule_is_refused(game, rule, cause):
    with pytest.raises(BoardlabError, match=cause):
        sweep(game, rule, [1], games=1)


def test_replay_takes_no_game_from_outside_the_rows_given():
    later = simulate("monopoly", games=3, max_rounds=2)[1:]
    assert replay(later, 1).over
    with pytest.raises(BoardlabError, match="Game 0 is not among these rows"):
        replay(later, 0)


def test_a_tournaments_rows_replay_with_each_seating_and_with_stand_ins():
    class Broken(monopoly.Bot):
        def buy(self, view, decision):
            raise ValueError

    with pytest.warns(UserWarning, match="Broken"):
        result = boardlab.tournament("monopoly", [Broken, "random"], 2, against="odds", players=2)
    for number, row in result.games.iterrows():
        game = replay(result.games, number)
        assert game.turn == row["turns"]
        seated = [bot.name for bot in game.journal.settings.bots]
        assert seated == [name.split()[0].replace("Broken", "sensible") for name in row["seats"]]


def test_a_chart_of_no_rows_says_so(many):
    with pytest.raises(BoardlabError, match="no rows"):
        plots.length(many[many["turns"] < 0])
