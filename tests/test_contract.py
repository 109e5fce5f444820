"""What every game promises, tested on each with random rules, boards, positions and moves."""

import copy
import pickle
import random
from collections import Counter

import pandas as pd
import pytest

import boardlab
from boardlab._base.errors import BotError, IllegalMove
from boardlab._base.text import Language
from boardlab.engine.steps import Bid, Move, Roll, Rolled
from boardlab.engine.tables.fast import FastTable
from tests.random_play import (
    Ledger,
    check_position,
    opening_of,
    random_answer,
    snapshot,
    soak_game,
    wild_answer,
)
from tests.random_setups import ALL_GAMES as GAMES, random_game

pytestmark = [
    pytest.mark.parametrize("name", GAMES),
    pytest.mark.filterwarnings("ignore:The default bot chooses at random"),
]
PLAYERS = ["Anna", "Béla", "Cili"]


def act_at_random(rng, name, game):
    seat, move = random_answer(rng, name, game.view, game.decision)
    game.act(move, player=seat)


def dice_count(game):
    return len(getattr(game.rules, "dice", (6, 6)))


def to_a_roll(game):
    while game.decision.kind not in ("roll", "dice"):
        game.act(game.options[-1])
    return game


def test_random_games_keep_every_invariant_and_meet_every_decision(name):
    counts = sum((soak_game(name, seed) for seed in range(200)), Counter())
    met = {key.removeprefix("decision ") for key in counts if key.startswith("decision ")}
    kinds = ("roll", "choose") if name == "own" else getattr(boardlab, name).legal.ANSWERS
    assert met == {*kinds, "dice"}
    assert counts["saves"] > 10


@pytest.mark.parametrize("seed", range(12))
def test_undo_save_and_replay_give_the_same_game_after_any_move(name, seed, tmp_path):
    rng = random.Random(seed)
    game = random_game(name, rng, bot_seats=seed % 2, real_dice=seed % 3 == 0)
    ledger, seen = Ledger(game), []
    while not game.over and len(seen) < 60:
        seen.append(snapshot(game))
        act_at_random(rng, name, game)
        ledger.check(game.view)
        check_position(game.view)
        if len(seen) % 15 == 0:
            game.save(tmp_path / "game.json")
            assert snapshot(boardlab.load(tmp_path / "game.json", game=GAMES[name])) == snapshot(
                game
            )
    assert snapshot(game.replay()) == snapshot(game)
    game.save(tmp_path / "game.json")
    loaded = boardlab.load(tmp_path / "game.json", game=GAMES[name])
    for earlier in reversed(seen):
        game.undo()
        loaded.undo()
        assert snapshot(game) == snapshot(loaded) == earlier
    with pytest.raises(IllegalMove, match="no move to undo"):
        game.undo()


@pytest.mark.parametrize("seed", range(6))
def test_every_listed_move_is_legal_and_an_illegal_one_changes_nothing(name, seed):
    rng, refusals = random.Random(seed), 0
    game = random_game(name, rng, rounds=(8,))
    for step in range(40):
        if game.over:
            break
        before = snapshot(game)
        for player in game.players[:3] if step % 8 == 0 else ():
            options = game.options_for(player)
            assert len(set(options)) == len(options)
            for move in options:
                game.act(move, player)
                game.undo()
        seat, move = wild_answer(rng, name, game.view, game.decision)
        try:
            game.act(move, seat)
        except IllegalMove as refusal:
            refusals += 1
            assert refusal.rule and Language("hu").show(refusal.message) != str(refusal)
            assert snapshot(game) == before
            act_at_random(rng, name, game)
    assert refusals


@pytest.mark.parametrize("junk", [None, "roll", Roll, 3, Move(), Bid("9"), Bid(1.5), Bid(True)])
def test_what_is_no_move_is_refused(name, junk):
    game = GAMES[name](PLAYERS, seed=1)
    before = snapshot(game)
    with pytest.raises(boardlab.BoardlabError):
        game.act(junk)
    assert snapshot(game) == before


def test_a_seed_fixes_the_game_and_a_drawn_seed_is_kept(name):
    def events(seed):
        return GAMES[name](PLAYERS, seed=seed, bots=True, max_rounds=10).events()

    unseeded = GAMES[name](PLAYERS, bots=True, max_rounds=10)
    assert events(unseeded.seed).equals(unseeded.events())
    assert not events(1).equals(events(2))


def test_undo_does_not_buy_a_new_roll(name):
    game = to_a_roll(GAMES[name](PLAYERS, seed=1))
    game.act(Roll())
    rolled = snapshot(game)
    game.undo()
    game.act(Roll())
    assert snapshot(game) == rolled


@pytest.mark.parametrize("bot", ["sensible", "random"])
def test_bots_play_to_an_end_which_the_tables_show(name, bot):
    game = GAMES[name](PLAYERS, seed=1, bots=bot, max_rounds=15)
    assert game.over and game.decision is None and game.options == []
    assert game.winners and set(game.winners) <= set(PLAYERS)
    standings, events = game.standings(), game.events()
    assert list(standings.index) == PLAYERS
    columns = ["turn", "kind", "player", "square", "cash", "other", "amount", "detail", "dice"]
    assert list(events) == columns and events["turn"].is_monotonic_increasing
    assert list(events.query("kind == 'win'")["player"]) == game.winners
    gained = events.groupby("player")["cash"].sum()
    lost = events.groupby("other")["cash"].sum().reindex(PLAYERS, fill_value=0)
    if name == "own":
        assert list(standings.index[standings["won"]]) == game.winners
    else:
        assert {"square", "cash", "wealth"} <= set(standings)
        assert (standings["cash"] - gained + lost).nunique() == 1
    for call in (lambda: game.act(Roll()), game.step, lambda: game.fast_forward(1)):
        with pytest.raises(IllegalMove, match="over"):
            call()


def test_the_round_limit_is_kept_and_named(name):
    game = GAMES[name](PLAYERS, seed=1, bots=True, max_rounds=3)
    assert (game.turn, game.ending) == (9, "round_limit") and "round_limit" in repr(game)


def test_a_game_with_no_event_yet_has_an_empty_table(name):
    events = GAMES[name](PLAYERS, position={}).events()
    assert isinstance(events, pd.DataFrame) and events.empty and "kind" in events


def test_real_dice_are_typed_by_humans_only_and_must_be_possible(name):
    game = GAMES[name](PLAYERS, seed=1, bots=PLAYERS[1:], position={}, real_dice=True)
    game.act(Roll())
    count = dice_count(game)
    assert (game.decision.kind, len(game.options)) == ("dice", 6**count)
    before = snapshot(game)
    for faces in [(7,) * count, (0,) * count, (1,) * (count + 1), ()]:
        with pytest.raises(IllegalMove, match="one number for each die"):
            game.act(Rolled(faces))
    with pytest.raises(IllegalMove, match="dice come first"):
        game.act(Rolled((1,) * count), player="Béla")
    assert snapshot(game) == before
    game.act(Rolled([3] * count))
    assert game.events().query("kind == 'roll'")["dice"].iloc[0] == (3,) * count
    while game.turn < 4:
        assert game.decision.kind != "dice" or game.decision.player == "Anna"
        game.act(game.options[-1] if game.decision.kind == "dice" else game.options[0])


def test_a_seeded_game_takes_no_typed_dice(name):
    game = GAMES[name](PLAYERS, position={})
    with pytest.raises(IllegalMove):
        game.act(Rolled((6,) * dice_count(game)))


@pytest.mark.parametrize("real_dice", [False, True])
def test_a_fast_forward_plays_for_everyone_and_one_undo_takes_it_back(name, real_dice):
    game = GAMES[name](PLAYERS, seed=1, position={}, real_dice=real_dice)
    before = snapshot(game)
    game.fast_forward(20)
    assert game.turn == 21
    earlier = game.replay(turn=7)
    assert earlier.turn == 7
    assert earlier.events().equals(game.events().iloc[: len(earlier.events())])
    game.undo()
    assert snapshot(game) == before


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_copy_is_the_same_game_and_goes_its_own_way(name, duplicate):
    game = GAMES[name](PLAYERS, seed=1, bots={"Béla": "random"})
    game.fast_forward(5)
    before, twin = snapshot(game), duplicate(game)
    assert snapshot(twin) == before
    twin.fast_forward(5)
    assert snapshot(game) == before
    game.fast_forward(5)
    assert snapshot(game) == snapshot(twin)


def test_a_paced_game_is_the_same_game_a_roll_at_a_time(name):
    paced = GAMES[name](PLAYERS, seed=1, bots=True, max_rounds=5, paced=True)
    steps = 0
    while not paced.over:
        paced.step()
        steps += 1
    assert steps >= 15
    assert snapshot(paced) == snapshot(GAMES[name](PLAYERS, seed=1, bots=True, max_rounds=5))


def misbehaviours():
    def raises(view):
        raise KeyError("oops")

    def helps_itself(view):
        view.state.cash[1] += 1
        return Roll()

    return {
        "raised KeyError": raises,
        "answered None": lambda view: None,
        "answered <class": lambda view: Roll,
        "tried Bid": lambda view: Bid(1),
        "changed the position": helps_itself,
    }.items()


@pytest.mark.parametrize(("complaint", "deed"), misbehaviours())
def test_a_bot_that_raises_or_cheats_is_named_and_the_game_is_as_it_was(name, complaint, deed):
    class Rogue(GAMES[name].SPEC.bots["sensible"]):
        def roll(self, view, decision):
            return deed(view)

    game = GAMES[name](PLAYERS, seed=1, bots={"Béla": Rogue}, position={})
    before = snapshot(game)
    with pytest.raises(BotError, match=f"Rogue in seat 1.*{complaint}"):
        game.fast_forward(5)
    assert snapshot(game) == before

    settings = game.journal.settings
    patched = game.SPEC.bots["sensible"]()
    patched.roll = lambda view, decision: deed(view)
    for bot in (Rogue(), patched):
        table = FastTable(1, [bot] * 3)
        with pytest.raises(BotError, match=complaint):
            table.play_out(settings.referee(settings.opening(), table))


@pytest.mark.parametrize("seed", range(25))
def test_the_default_bot_plays_the_same_whether_it_is_checked_or_not(name, seed):
    sensible = GAMES[name].SPEC.bots["sensible"]
    game = random_game(name, random.Random(seed), rounds=(25,))
    settings, ends = game.journal.settings, []
    for bot in (sensible, type("Checked", (sensible,), {})):
        table = FastTable(seed, [bot() for _ in settings.players])
        referee = settings.referee(opening_of(game), table)
        table.play_out(referee)
        check_position(referee.view)
        ends.append(referee.state)
    assert ends[0] == ends[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"players": "Anna"}, "list of names"),
        ({"players": ["Anna", "Anna"]}, "Two players are called Anna"),
        ({"players": ["Anna", " "]}, "name"),
        ({"players": ["Anna", "B\nB"]}, "name"),
        ({"players": ["Anna", "B" * 31]}, "30"),
        ({"players": ["Anna", 2]}, "name"),
        ({"seed": "1"}, "seed"),
        ({"seed": 2**70}, "seed"),
        ({"max_rounds": 0}, "round limit"),
        ({"board": "hungry"}, "Did you mean “hungary”"),
        ({"board": "missing.toml"}, "Cannot read"),
        ({"rules": {}}, "Rules"),
        ({"bots": {"Bela": True}}, "Did you mean “Béla”"),
        ({"bots": "sensibel"}, "Did you mean “sensible”"),
        ({"bots": ["random"]}, "each of the 3 seats"),
        ({"position": {"players": {"Ana": {}}}}, "Did you mean “Anna”"),
        ({"position": {"players": {"Anna": {"cash": -1}}}}, "cash"),
        ({"position": {"players": {"Anna": {"square": 999}}}}, "999"),
        ({"position": []}, "position"),
    ],
)
def test_a_bad_argument_is_named(name, arguments, cause):
    if name == "own":
        lacking = {"board": "no board", "rules": "no options", "position": "no position"}
        cause = lacking.get(next(iter(arguments)), cause)
    with pytest.raises(boardlab.BoardlabError, match=cause):
        GAMES[name](**{"players": PLAYERS} | arguments)


@pytest.mark.parametrize(
    "bots", ["Béla", ["Béla"], {"Béla": "sensible"}, [None, True, "human"], {"Béla"}]
)
def test_seats_are_given_to_bots_in_several_ways(name, bots):
    seated = GAMES[name](PLAYERS, bots=bots).journal.settings.bots
    assert [bot and bot.name for bot in seated] == [None, "sensible", None]
