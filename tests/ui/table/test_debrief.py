import pandas as pd
import plotly.graph_objects as go
import pytest

from boardlab import firstflat, monopoly
from boardlab.coach import luck
from boardlab.engine.bots import bot_move
from boardlab.kit import End, Ruleset, die
from boardlab.ui.table.debrief import player_results, pooled


def played(kind, rules=None):
    return [
        kind.Game(list("ABC"), None, rules, seed, bots="random", max_rounds=60) for seed in range(3)
    ]


def test_landings_and_tries_in_jail_are_counted_over_all_tables():
    games = played(monopoly)
    events = pd.concat(game.events() for game in games)
    landings, jail = pooled(games)
    assert sum(landings.counts) == (events["kind"] == "rest").sum()
    assert sum(landings.expected) == pytest.approx(sum(landings.counts))
    assert sum(jail.counts) == len(events.query("kind == 'freed' and detail == 'double'")) > 0
    assert sum(jail.expected) == pytest.approx(
        len(events.query("kind == 'roll' and detail == 'jail'")) / 6
    )
    assert go.Figure(jail.figure).data[1].y == pytest.approx([1 / 6] * 3)


def test_lottery_tickets_are_counted_and_other_rules_are_kept_apart():
    games = played(firstflat)
    hits = pd.concat(game.events() for game in games).query("kind == 'lottery'")["amount"]
    found = pooled([*games, *played(firstflat, firstflat.Rules.quick())], "hu")
    assert [counted.name for counted in found] == ["landings", "lottery", "luck"] * 2
    assert found[1].counts[0] == (hits == 0).sum() > 0
    assert found[1].expected[0] == pytest.approx(len(hits) * 5 / 6)


def test_luck_in_a_review_is_the_coachs():
    game = monopoly.Game(list("ABC"), seed=3, bots=True, max_rounds=30)
    results = player_results(game)
    assert [one.luck for one in results] == pytest.approx(luck(game)["z"].tolist())
    assert [one.name for one in results if one.place == 1] == game.winners


@pytest.mark.parametrize("kind", [monopoly, firstflat])
def test_only_a_persons_own_choices_are_held_against_the_strongest_bot(kind):
    game = kind.Game(list("ABC"), seed=3, max_rounds=12)
    bots = [game.SPEC.bots[name]() for name in (game.SPEC.levels[-1], "random")]
    while decision := game.decision:
        if decision.seat == 2:
            game.stand_in()
        else:
            used = len(game.journal.timeline.answers[-1])
            game.act(bot_move(bots[decision.seat], game.journal.referee, decision, used))
    strong, weak, absent = player_results(game)
    assert strong.good == strong.choices > 0 and weak.good < weak.choices and not absent.choices


def coin_game(state, roll, choose):
    """The first player picks a die, and wins with a 1."""
    return End(winner=0 if roll(die(choose(0, [2, 4]))) == 1 else 1)


@pytest.mark.parametrize("seed", range(4))
def test_a_small_games_luck_is_what_the_choices_leave_unexplained(seed):
    game = Ruleset(coin_game, 0, players=2).Game(["A", "B"], seed=seed)
    game.act(4)
    first, second = player_results(game)
    assert first.luck == pytest.approx(75 if first.won else -25)
    assert second.luck == pytest.approx(-first.luck)
    assert (first.choices, first.good) == (1, 0)


def test_small_games_pool_their_lengths_and_winners():
    def first_six(state, roll, choose):
        return End(winner=state) if roll(die(6)) == 6 else 1 - state

    kind = Ruleset(first_six, 0, players=2).Game
    games = [kind(["A", "B"], seed=seed, bots="random") for seed in range(22)]
    lengths, winners = pooled(games)
    assert winners.expected == pytest.approx([12, 10])
    assert winners.counts[0] == sum(game.winners == ["A"] for game in games)
    assert (lengths.labels[0], lengths.expected[0]) == ("1–2", pytest.approx(22 * 11 / 36))
    assert lengths.counts[0] == sum(game.turn <= 2 for game in games)
    assert sum(lengths.counts) == pytest.approx(sum(lengths.expected))
