"""Whole games: invariants under random play, undo, replay, saves, positions and bots."""

import random
import statistics
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st

import boardlab
from boardlab import BoardlabError, firstflat
from boardlab._base.errors import BotError
from boardlab._base.text import catalogue
from boardlab.engine.tables.fast import FastTable
from boardlab.firstflat import Deposit, Game, Lottery, Pass, PlayLottery, Roll, Rules, legal, names
from tests.firstflat.helpers import FURNITURE, land, play, start, throw

NAMES = ["Anna", "Béla", "Cili", "Dani", "Emma", "Feri"]
SAMPLE = Path(__file__).with_name("sample-save-format-1.json")

some_dice = st.lists(st.integers(2, 8), min_size=1, max_size=3).map(tuple)
random_rules = st.builds(
    Rules,
    dice=some_dice,
    plane_dice=some_dice,
    luck_dice=st.sampled_from([(6, 6, 6), (3, 3), (20,)]),
    start_cash=st.sampled_from([0, 50, 700, 4000]),
    start_jackpot=st.integers(0, 900),
    tickets_per_move=st.integers(0, 3),
    tickets_per_visit=st.integers(1, 4),
    interest_percent=st.integers(0, 100),
    salary_factor=st.integers(1, 10),
    start_work=st.integers(0, 5),
    start_study=st.integers(0, 9),
    lottery=st.builds(Lottery, sides=st.integers(2, 6), cap=st.integers(1, 6)),
)


def snapshot(game):
    return game.view.state, game.decision, list(game.journal.events)


def check_the_books(game):
    view = game.view
    view.audit()
    cash, saved, pot = Counter(), Counter(), game.rules.start_jackpot
    for event in game.journal.events:
        cash[event.player] += event.cash
        if event.kind in ("deposit", "withdraw"):
            saved[event.player, event.detail] -= event.cash
        if event.kind == "jackpot":
            pot = event.amount
    for seat, player in enumerate(view.state.players):
        assert view.cash(seat) == game.rules.start_cash + cash[seat]
        assert (player.notes, player.housing) == (saved[seat, "notes"], saved[seat, "housing"])
    assert view.jackpot == pot


@settings(max_examples=15, deadline=None, derandomize=True, database=None)
@given(random_rules, st.integers(1, 6), st.integers(0, 2**32), st.booleans())
def test_random_legal_moves_keep_every_invariant(tmp_path_factory, rules, seats, seed, real_dice):
    game = Game(NAMES[:seats], rules=rules, seed=seed, real_dice=real_dice)
    choose = random.Random(seed)
    for _ in range(200):
        if game.over:
            break
        options, before = game.options, snapshot(game)
        assert len(options) > (game.decision.kind != "roll")
        assert len(set(options)) == len(options)
        move = choose.choice(options)
        game.act(move)
        check_the_books(game)
        if choose.random() < 0.1:
            after = snapshot(game)
            game.undo()
            assert snapshot(game) == before
            assert snapshot(play(game, move)) == after
    path = tmp_path_factory.mktemp("saves") / "game.json"
    game.save(path)
    assert snapshot(boardlab.load(path)) == snapshot(game.replay()) == snapshot(game)


@settings(max_examples=15, deadline=None, derandomize=True, database=None)
@given(random_rules, st.integers(1, 4), st.integers(0, 2**32))
def test_the_sensible_bot_finishes_under_any_rules(rules, seats, seed):
    game = Game(NAMES[:seats], rules=rules, seed=seed, bots=True)
    assert game.ending == "furnished"
    check_the_books(game)


def test_random_bots_meet_every_kind_of_decision():
    asked = set()

    class Counting(Game.SPEC.bots["random"]):
        def decide(self, view, decision):
            asked.add(decision.kind)
            return super().decide(view, decision)

    for seed in range(4):
        game = Game(NAMES[:4], rules=Rules.quick(), seed=seed, bots=Counting, max_rounds=150)
        check_the_books(game)
    assert asked == set(legal.ANSWERS)


def test_the_quick_game_takes_a_median_of_at_most_30_rounds_and_uses_every_mechanism():
    games = [Game(NAMES[:4], rules=Rules.quick(), seed=seed, bots=True) for seed in range(25)]
    assert {game.ending for game in games} == {"furnished"}
    assert statistics.median(game.view.state.round for game in games) <= 30
    used = {event.kind for game in games for event in game.journal.events}
    assert used >= {"salary", "promotion", "overtime", "ticket", "arrow", "luck", "lottery"}
    assert used >= {"auction_won", "deposit", "withdraw", "interest", "jackpot"}


def test_quick_keeps_the_rest_of_ones_own_rules():
    assert Rules.quick(Rules(dice=(4, 4))).dice == (4, 4)


def test_the_sensible_bot_beats_random_play():
    bots = {"Anna": "random", "Béla": "sensible"}
    assert all(Game(NAMES[:2], seed=seed, bots=bots).winners == ["Béla"] for seed in range(3))


@pytest.mark.parametrize(
    "holding",
    [
        {"cash": 0, "housing": 5000},
        {"cash": 0, "notes": 5000},
        {"cash": 0, "loan": 100, "arrears": 400},
        {"cash": 0, "items": ["flat"], "housing": 40, "bank_card": True},
        {"cash": 0, "items": FURNITURE, "career": 7},
    ],
)
def test_the_sensible_bot_finishes_from_awkward_positions(holding):
    game = Game(["Anna"], seed=2, bots=True, position={"players": {"Anna": holding}})
    assert game.ending == "furnished"


def advice(game):
    return firstflat.Bot().decide(game.view, game.decision)


def test_the_sensible_bot_plays_the_lottery_on_its_merits():
    assert advice(land(20, jackpot=138)) == PlayLottery(False)
    assert advice(land(20, jackpot=140)) == PlayLottery(True)
    assert advice(land(20, rules=Rules(lottery=Lottery(stake=3)))) == Pass()


def test_the_sensible_bot_spends_a_ticket_on_the_winning_square_and_not_on_a_good_roll():
    ready = {"items": FURNITURE, "cash": 2500, "train": 1}
    assert advice(throw(start(20, **ready), 6)) == firstflat.UseTicket("train")
    assert advice(throw(start(20, **ready), 2)) == firstflat.Go(1)


def test_a_student_overrides_one_decision():
    class Gambler(firstflat.Bot):
        def lottery(self, view, decision):
            return view.options(decision)[-2]

    events = Game(NAMES[:2], seed=3, bots=Gambler).events()
    assert "jackpot" in set(events[events.kind == "stake"].detail)


def test_a_bot_cannot_bank_half_a_forint():
    class Splitter(firstflat.Bot):
        def bank(self, view, decision):
            return Deposit("notes", 1.5)

    with pytest.raises(BotError, match="tried Deposit"):
        Game(["Anna"], seed=1, bots=Splitter)


def test_a_seed_fixes_the_game():
    first, again, other = (Game(NAMES[:2], None, Rules.quick(), s, bots=True) for s in (5, 5, 6))
    assert first.events().equals(again.events())
    assert not first.events().equals(other.events())


def test_undo_buys_no_new_roll_even_after_another_choice():
    position = {"players": {"Anna": {"train": 2, "plane": 2}}}
    game = play(Game(["Anna"], seed=4, position=position), Roll(), firstflat.UseTicket("plane"))
    faces = game.decision.about.faces
    game.undo()
    play(game, firstflat.UseTicket("train"), firstflat.UseTicket("plane"))
    assert game.decision.about.faces == faces


def test_a_simulation_table_plays_the_same_rules():
    chosen = Game.SPEC.settings(NAMES[:3], rules=Rules.quick(), bots=True)
    table = FastTable(1, chosen.bots)
    referee = chosen.referee(chosen.opening(), table)
    table.play_out(referee)
    referee.audit()
    assert referee.view.missing(*referee.state.winners) == []


def test_a_format_1_save_opens_and_plays_on(recwarn):
    game = boardlab.load(SAMPLE)
    assert not recwarn
    assert (game.players, game.rules, game.decision.kind) == (NAMES[:2], Rules.quick(), "move")
    assert game.standings()[["square", "cash", "career"]].to_numpy().tolist() == [
        [4, 1022, 2],
        [21, 102, 2],
    ]
    game.undo()
    game.fast_forward(400)
    assert game.ending == "furnished"


def test_a_position_says_whose_turn_it_is_and_skips_the_loan():
    game = Game(NAMES[:3], position={"turn": "Béla", "jackpot": 120})
    assert (game.decision.player, game.decision.kind, game.view.jackpot) == ("Béla", "roll", 120)


@pytest.mark.parametrize(
    ("position", "complaint"),
    [
        ({"players": {"Ana": {}}}, "Did you mean “Anna”"),
        ({"jackpt": 1}, "Did you mean “jackpot”"),
        ({"turn": "Zoli"}, "turn must be one of"),
        ({"jackpot": -1}, "jackpot must be a whole number"),
        ([1], "position must be a dict"),
        ({"players": {"Anna": 5}}, "Anna: a player's position must be a dict"),
        ({"players": {"Anna": {"csah": 1}}}, "Did you mean “cash”"),
        ({"players": {"Anna": {"square": 0}}}, "Anna: square must be a whole number from 1 to 22"),
        ({"players": {"Anna": {"career": 8}}}, "career must be a whole number from 1 to 7"),
        ({"players": {"Anna": {"cash": 1.5}}}, "cash must be a whole number"),
        ({"players": {"Anna": {"train": -1}}}, "train must be a whole number"),
        ({"players": {"Anna": {"items": ["kitchn"]}}}, "Did you mean “kitchen”"),
        ({"players": {"Anna": {"items": ["flat", "flat"]}}}, "only one of these: flat"),
        ({"players": {"Anna": {"items": ["flat", *FURNITURE]}}}, "already won"),
        ({"players": {"Anna": {"loan": 70}}}, "loans on offer"),
        ({"players": {"Anna": {"arrears": 5}}}, "in arrears"),
    ],
)
def test_a_bad_position_is_explained(position, complaint):
    with pytest.raises(BoardlabError, match=complaint):
        Game(["Anna"], position=position)


@pytest.mark.parametrize(
    ("build", "complaint"),
    [
        (lambda: Rules(dice=6), "dice lists the sides"),
        (lambda: Rules(luck_dice=(6, 1)), "luck_dice: The number of sides"),
        (lambda: Rules(interest_percent=0.1), "interest_percent must be a whole number"),
        (lambda: Rules(lottery=Lottery(cap=None)), "needs a cap"),
        (lambda: Rules(lottery=Lottery(cap=20)), "top prize"),
        (lambda: Rules(lottery={"cap": 3}), "must be a firstflat.Lottery"),
        (lambda: Lottery(sides=4, hit=5), "hit must be a whole number from 1 to 4"),
        (lambda: Lottery(prizes=5), "prizes lists"),
    ],
)
def test_bad_rules_are_explained(build, complaint):
    with pytest.raises(BoardlabError, match=complaint):
        build()


@pytest.mark.parametrize("lang", ["en", "hu"])
def test_every_kind_of_thing_has_its_text(lang):
    things = (*names.CARDS, *names.ACCOUNTS, *names.PERKS, names.BOTH_VIPS, names.LUCK)
    wanted = {"thing": things, "square": names.SQUARE_KINDS, "luck": names.EFFECTS}
    wanted["decision"] = legal.ANSWERS
    keys = {f"firstflat.{area}.{name}" for area, kinds in wanted.items() for name in kinds}
    assert keys <= catalogue(lang, "firstflat").keys()


def test_playing_loads_no_tables_or_charts():
    script = (
        "import sys; from boardlab import firstflat\n"
        "firstflat.Game(['A'], rules=firstflat.Rules.quick(), bots=True)\n"
        "assert not {'pandas', 'plotly', 'ipywidgets'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
