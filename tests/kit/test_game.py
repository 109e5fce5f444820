"""What a user's game adds to the contract of all games: its moves, its bots and its saves."""

import enum
import itertools
import os
import pickle
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

import boardlab
from boardlab import BoardlabError
from boardlab._games import game_type
from boardlab.kit import Chance, Choose, Earn, End, Roll, Rolled, Ruleset, analysis, dice, die
from boardlab.kit.games.pig import State, pig
from boardlab.kit.games.redblack import redblack
from boardlab.kit.games.shutbox import shutbox
from tests.random_play import snapshot
from tests.test_imports import loaded_by

SAMPLES = Path(__file__).parent.parent / "samples"
PAIR = ["Anna", "Béla"]
SHIPPED = {"pig": 2, "snakes": 4, "shutbox": 1, "redblack": 1}


def test_an_option_is_played_as_the_rule_wrote_it_and_a_wrong_one_is_named():
    game = pig().Game(PAIR, seed=1)
    assert game.options == [Choose(0, "roll"), Choose(1, "hold")]
    for wrong in ("stop", Roll(), Choose(2), Choose(0, "hold")):
        with pytest.raises(BoardlabError):
            game.act(wrong)
    game.act("roll")
    face = game.events().query("kind == 'roll'")["amount"].item()
    assert face > 1 and game.state == State(0, (0, 0), face)
    game.act("hold")
    assert (game.state, game.decision.player) == (State(1, (face, 0), 0), "Béla")


def test_real_dice_reach_the_rule_and_the_best_policy():
    box = shutbox()
    game = box.Game(["Anna"], real_dice=True)
    game.act(Rolled((5, 4)))
    assert box.solve().policy(game.decision.about) == "9"
    game.act("4 + 5")
    assert game.state == (1, 2, 3, 6, 7, 8, 9)


def test_whoever_will_choose_rolls_first_and_a_rule_cannot_swallow_the_pause():
    def step(seat, roll, choose):
        try:
            face = roll(die(6))
            return choose(seat, [0, 1]) if face else seat
        except Exception:
            return End()

    game = Ruleset(step, 1, players=2).Game(PAIR)
    for move in (Roll(), 1, Roll()):
        assert game.decision.player == "Béla"
        game.act(move)
    assert not game.over


@pytest.mark.parametrize(
    ("ruleset", "bots"),
    [(pig(10), ["best", "random"]), (redblack(), lambda asked: Chance(asked.options))],
)
def test_simulated_games_are_won_as_often_as_the_value_says(ruleset, bots):
    games = boardlab.simulate(ruleset, games=1500, bots=bots)
    assert (games["winner"] == 0).fillna(False).mean() == pytest.approx(
        ruleset.value(bots), abs=0.04
    )


def test_one_players_points_are_logged_and_simulated():
    def step(tries, roll, choose):
        return End(score=10) if roll(die(4)) == 4 else Earn(-1.5, tries)

    ruleset = Ruleset(step, 0)
    assert boardlab.simulate(ruleset, games=1500)["score"].mean() == pytest.approx(5.5, abs=0.5)
    game = ruleset.Game(["Anna"], bots=True, seed=3)
    assert game.standings()["score"].item() == 10 - 1.5 * (game.turn - 1)
    assert (game.ending, game.winners) == ("ended", [])


def test_a_tournament_ranks_policies_also_in_other_processes():
    def timid(decision):
        return "hold" if decision.state.pot else "roll"

    ruleset, bots = pig(15), {"timid": timid, "best": "best"}
    here = boardlab.tournament(ruleset, bots, games=200)
    assert here.standings.index[0] == "best"
    assert boardlab.tournament(ruleset, bots, games=200, jobs=2).games.equals(here.games)


def test_the_default_bot_does_not_wait_for_a_large_game_and_says_so(monkeypatch):
    monkeypatch.setattr(analysis, "QUICK_STATES", 100)
    ruleset = pig(10)
    with pytest.warns(UserWarning, match="at random"):
        before = ruleset.Game(PAIR, bots=True, seed=1).events()
    assert not ruleset.solutions
    assert before.equals(ruleset.Game(PAIR, bots="random", seed=1).events())


class Suit(enum.Enum):
    RED = 1
    BLACK = 2


@dataclass(frozen=True)
class Hand:
    cards: frozenset = frozenset()
    suit: Suit = Suit.RED


def collect(hand, roll, choose):
    card = roll(Chance(["ace", "king", "queen", "jack"]))
    cards = hand.cards ^ {choose(0, {card, "ten"})}
    return End(0) if len(cards) == 5 else Hand(cards, roll(Chance(Suit)))


def test_any_state_survives_a_save_into_another_process(tmp_path):
    game = Ruleset(collect, Hand()).Game(["Anna"], seed=1)
    game.fast_forward(3)
    game.save(tmp_path / "hand.json")
    script = (
        "import sys, boardlab; from tests.kit.test_game import *\n"
        "game = boardlab.load(sys.argv[1], game=Ruleset(collect, Hand()))\n"
        "print(sorted(game.state.cards), game.state.suit); game.undo()"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, tmp_path / "hand.json"],
        env=os.environ | {"PYTHONHASHSEED": "7"},
        cwd=SAMPLES.parent.parent,
        capture_output=True,
        text=True,
    )
    assert done.stdout == f"{sorted(game.state.cards)} {game.state.suit}\n", done.stderr


def test_playing_a_small_game_loads_no_solver_and_no_pandas():
    script = "from boardlab.kit.games.pig import Game\nGame(['A', 'B']).act('roll')"
    assert not loaded_by(script) & {"pandas", "scipy", "flint"}


def walk(goal=100, sides=6, snake=(47, 26), players=1):
    def step(place, roll, choose):
        place += roll(die(sides))
        return End(winner=0) if place >= goal else snake[1] if place == snake[0] else place

    return Ruleset(step, 0, players)


def test_a_save_opens_under_the_same_rules_alone(tmp_path):
    path = tmp_path / "walk.json"
    walk().Game(["Anna"]).save(path)
    assert boardlab.load(path, game=walk()).turn == 1
    for other in (walk(101), walk(99), walk(sides=5), walk(snake=(47, 27)), walk(players=2)):
        with pytest.raises(BoardlabError, match="other rules"):
            boardlab.load(path, game=other)
    with pytest.raises(BoardlabError, match="game="):
        boardlab.load(path)
    pig(100).Game(PAIR).save(path)
    for other in (None, pig(101), pig(99)):
        with pytest.raises(BoardlabError, match="other rules"):
            boardlab.load(path, game=other)


def test_a_save_is_refused_if_its_log_shows_what_the_trial_missed(tmp_path):
    def rules(at_last):
        def step(count, roll, choose):
            roll(dice(2, 2))
            return count + (1 if count < 600 else at_last)

        return Ruleset(step, 0)

    game = rules(1).Game(["Anna"])
    game.fast_forward(610)
    game.save(tmp_path / "long.json")
    assert rules(1).fingerprint == rules(2).fingerprint
    with pytest.raises(BoardlabError, match="other rules"):
        boardlab.load(tmp_path / "long.json", game=rules(2))


def test_a_policy_is_not_saved_but_can_be_handed_in_again(tmp_path):
    def best(decision):
        return "hold"

    ruleset = pig(10)
    ruleset.Game(PAIR, bots={"Béla": best}).save(path := tmp_path / "pig.json")
    with pytest.warns(UserWarning, match="policy best"):
        boardlab.load(path, game=ruleset)
    game = boardlab.load(path, {"Béla": best}, game=ruleset)
    game.act("hold")
    assert (game.turn, game.state) == (3, State())


@pytest.mark.parametrize(("name", "version"), [*((name, 2) for name in SHIPPED), ("pig", 3)])
def test_a_saved_shipped_game_still_opens_and_plays_on_as_its_seed_says(name, version):
    game = boardlab.load(SAMPLES / f"{name}-save-v{version}.json")
    again = game_type(name)(game.players, seed=game.seed)
    while again.turn < game.turn:
        again.act(again.options[0])
    # Format 2 counted a round for every step of each player.
    assert game.turn == 3 and snapshot(again)[1:] == snapshot(game)[1:]
    assert again.state == game.state and not game.journal.notices
    assert type(pickle.loads(pickle.dumps(game))) is type(game)
    assert game.ruleset.title.hu != game.ruleset.title.en


def crowd(state, roll, choose):
    seat, place = state
    place += choose(seat, [1, roll(die(3))])
    return End(winner=seat) if place > 6 else ((seat + 1) % 3, place)


@pytest.mark.parametrize("bots", [None, "sensible", ["random", None, "random"]])
def test_a_simulation_asks_for_bots_where_the_default_one_could_only_guess(bots):
    with pytest.raises(BoardlabError, match='bots="random"'):
        boardlab.simulate(Ruleset(crowd, (0, 0), 3), games=3, bots=bots)
    assert len(boardlab.simulate(Ruleset(crowd, (0, 0), 3), games=3, bots="random")) == 3
    assert len(boardlab.simulate("snakes", games=3, players=4)) == 3


def test_the_default_bot_uses_a_large_games_solution_once_there_is_one(monkeypatch):
    monkeypatch.setattr(analysis, "QUICK_STATES", 100)
    ruleset = pig(10)
    with pytest.raises(BoardlabError, match="bots="):
        boardlab.simulate(ruleset, games=20)
    best = boardlab.simulate(ruleset, games=20, bots="best")
    assert boardlab.simulate(ruleset, games=20).equals(best)


def test_a_round_is_a_turn_each_and_at_the_limit_the_leader_wins():
    def hold_at_8(decision):
        return "hold" if decision.state.pot >= 8 else "roll"

    ruleset, winners = pig(500), set()
    for seed in range(12):
        game = ruleset.Game(PAIR, bots=hold_at_8, max_rounds=5, seed=seed)
        choosers = [event.player for event in game.journal.events if event.kind == "choose"]
        assert [seat for seat, _ in itertools.groupby(choosers)] == [0, 1] * 5
        scores = dict(zip(PAIR, game.state.scores, strict=True))
        assert game.ending == "round_limit" and game.state.pot == 0
        assert game.winners == [name for name in PAIR if scores[name] == max(scores.values())]
        winners.update(game.winners)
    assert winners == set(PAIR)
    games = boardlab.simulate(ruleset, games=20, bots=hold_at_8, max_rounds=5)
    assert (
        set(games["rounds"]) == {5} and games["turns"].min() > 10 and games["winner"].count() > 15
    )


def test_rounds_count_from_whoever_begins_and_a_race_is_led_from_nearest_the_goal():
    ruleset = Ruleset(crowd, (2, -100), 3)
    game = ruleset.Game([*PAIR, "Cili"], bots="random", max_rounds=2)
    assert (game.turn, game.view.state.first, game.winners) == (6, 2, [])
    race = game_type("snakes")(PAIR, bots=True, max_rounds=3, seed=1)
    assert race.turn == 6 and race.winners == [
        PAIR[race.state.places.index(max(race.state.places))]
    ]


def test_a_player_who_never_passes_the_turn_is_stopped():
    ruleset = Ruleset(lambda state, roll, choose: choose(0, [0]), 0, 2)
    games = boardlab.simulate(ruleset, games=1, bots="random", max_rounds=5)
    assert games["ending"].item() == "round_limit"


def test_a_standing_that_is_no_number_for_each_seat_is_named():
    ruleset = Ruleset(crowd, (0, -100), 3, standing=lambda state: state[1])
    with pytest.raises(BoardlabError, match="a number for each seat"):
        boardlab.simulate(ruleset, games=1, bots="random", max_rounds=1)
