"""A rule's value, chain and best play against independent answers, and its mistakes by name."""

import dataclasses
import itertools
import pickle
import random
from fractions import Fraction
from functools import cache

import icepool
import numpy as np
import pytest
import sympy

from boardlab import BoardlabError
from boardlab._base.text import Language
from boardlab.kit import Chance, Decision, Earn, End, Grid, Race, Ruleset, Track, dice, die
from boardlab.kit.games.pig import State, pig
from boardlab.kit.games.redblack import redblack
from boardlab.kit.games.shutbox import shutbox
from boardlab.kit.games.snakes import snakes
from boardlab.kit.outlook import CrowdOutlook, lengths_of, outlook_of
from boardlab.plots.kit import policy_map


def hold_at(least):
    return lambda decision: "hold" if decision.state.pot >= least else "roll"


def pig_by_sweeps(goal):
    """Neller and Presser's equations, swept until they stand still."""
    spots = [(i, j, k) for i in range(goal) for j in range(goal) for k in range(goal - i)]
    wins = dict.fromkeys(spots, 0.5)
    for _ in range(60):
        for i, j, k in reversed(spots):
            rolled = 1 - wins[j, i, 0] + sum(wins.get((i, j, k + face), 1) for face in range(2, 7))
            wins[i, j, k] = max(rolled / 6, 1 - wins[j, i + k, 0])
    return wins


def test_pig_agrees_with_plain_sweeps_in_every_state():
    best, wins = pig(12).solve(), pig_by_sweeps(12)
    assert 0 < best.error < 1e-11
    for decision, _, value in best.decisions():
        seat, scores, pot = decision.state
        own = wins[scores[seat], scores[1 - seat], pot]
        assert value == pytest.approx(1 - own if seat else own, abs=1e-11)


def test_the_best_policy_attains_the_value_and_no_threshold_beats_it():
    game = pig(8)
    best = game.solve(exact=True)
    assert isinstance(best.value, Fraction) and best.error == 0
    assert game.value(best.policy, exact=True) == best.value == game.value("best", exact=True)
    for least in (0, 2, 5):
        assert (
            game.value([hold_at(least), "best"]) < best.value < game.value(["best", hold_at(least)])
        )
    assert game.value(hold_at(0)) == 0.5  # Nobody ever rolls.


def test_pig_to_100_with_both_holding_at_20_is_as_storm_finds():
    assert round(pig(100).value(hold_at(20)), 6) == 0.534698


def test_a_chain_gives_the_same_chance_as_the_value():
    game = pig(10)
    ends = game.chain([hold_at(4), "random"]).absorption_probabilities(exact=True)
    assert list(ends.columns) in ([End(0), End(1)], [End(1), End(0)])
    assert ends[End(winner=0)][State()] == game.value([hold_at(4), "random"], exact=True)


def test_a_turn_of_pig_agrees_with_icepool():
    def turn(pot, roll, choose):
        if choose(0, ["roll", "hold"]) == "hold":
            return End(score=pot)
        return End() if (face := roll(die(6))) == 1 else min(pot + face, 60)

    def theirs(pot, face):
        return pot if pot < 0 or pot >= 20 else -1 if face == 1 else pot + face

    pots = icepool.Die([0]).map(theirs, icepool.d6, repeat=10)
    mean = pots.map(lambda pot: max(pot, 0)).mean()
    at_twenty = Ruleset(turn, 0).value(lambda asked: asked.options[asked.state >= 20], exact=True)
    assert at_twenty == mean == Ruleset(turn, 0).solve(exact=True).value


def test_shut_the_box_agrees_with_a_recursion():
    @cache
    def wins(tiles):
        subsets = [set(s) for size in range(10) for s in itertools.combinations(tiles, size)]
        return not tiles or sum(
            Fraction(6 - abs(total - 7), 36)
            * max((wins(tiles - shut) for shut in subsets if sum(shut) == total), default=0)
            for total in range(2, 13)
        )

    assert shutbox().solve(exact=True).value == wins(frozenset(range(1, 10)))


def test_bold_play_is_best_at_red_and_black():
    game = redblack()
    assert game.value(lambda asked: asked.options[-1], exact=True) == game.solve(exact=True).value
    odds = Fraction(19, 18)
    assert game.value(lambda asked: 1, exact=True) == (odds**7 - 1) / (odds**20 - 1)


def test_snakes_and_ladders_lasts_as_published():
    assert round(lengths_of(snakes(1)).mean, 1) == 39.2


def test_racers_chances_and_length_are_those_of_their_product_chain():
    def move(place, roll):
        return 0 if (ahead := place + roll(die(3))) == 4 else min(ahead, 6)

    race = Race(move, 0, 6, players=3)
    plain = Ruleset(race.step, race.start, players=3)
    state = race.start._replace(seat=2, places=(5, 1, 3))
    assert outlook_of(race).chances(state) == pytest.approx(CrowdOutlook(plain).chances(state))
    ours, theirs = lengths_of(race), lengths_of(plain)
    assert ours.mean == pytest.approx(theirs.mean)
    assert ours.chances[:30] == pytest.approx(theirs.chances[:30])


def test_the_best_play_is_a_table_a_map_and_a_picture():
    best = pig(10).solve()

    def level(decision):
        return decision.seat == 0 and decision.state.scores[1] == 0

    def own(state):
        return state.scores[0]

    table, chart = best.table(level), best.map(own, "pot", level)
    assert list(table) == ["seat", "state", "options", "best", "value"]
    assert len(table) == chart.notna().sum().sum()
    assert (chart.columns.name, chart.index.name) == ("own", "pot")
    assert all(chart[own(row.state)][row.state.pot] == row.best for row in table.itertuples())
    stakes = redblack(2, 4).solve()
    assert stakes.map(bool, bool).loc[True, True] == "1 / 2"
    assert policy_map(stakes, int, bool).data[0].z == ([0, 1, 0],)
    assert pickle.loads(pickle.dumps(best)).option_values(Decision(0, State(), ("roll", "hold")))[
        0
    ] == pytest.approx(best.value)


@dataclasses.dataclass
class Loose:
    place: int = 0


class Bare:
    pass


def flipping():
    calls = itertools.count()
    return lambda state, roll, choose: End(score=roll(die(2)) + next(calls) % 2)


MISTAKES = {
    "random module": lambda state, roll, choose: End(score=int(random.random() < 1e-9)),
    "from numpy's": lambda state, roll, choose: End(score=int(np.random.rand() < 1e-9)),
    "not pure": flipping(),
    r"\[1\] cannot be a state.*tuple": lambda state, roll, choose: [1],
    r"\(1, \{2\}\) cannot be a state": lambda state, roll, choose: Earn(1, (1, {2})),
    "Loose.* cannot be a state": lambda state, roll, choose: Loose(),
    "no telling when two": lambda state, roll, choose: Bare(),
    "state 0.*no options": lambda state, roll, choose: choose(0, []),
    "List them": lambda state, roll, choose: choose(0, 5),
    "seat 1.*from 0 to 0": lambda state, roll, choose: choose(1, "ab"),
    "more than 10,000 options": lambda state, roll, choose: choose(0, itertools.count()),
    "return missing": lambda state, roll, choose: None,
    "without brackets": lambda state, roll, choose: End,
    "names 1 as the winner": lambda state, roll, choose: End(winner=1),
    "'a' as points": lambda state, roll, choose: Earn("a", 1),
    "nan as points": lambda state, roll, choose: End(score=float("nan")),
    "such as die": lambda state, roll, choose: roll(6),
    "who chooses": lambda state, roll, choose: choose(["stop", "go"]),
    "Roll it inside": lambda state, roll, choose: die(6),
    "outcome is needed": lambda state, roll, choose: End(score=dice(6, 6)),
}


@pytest.mark.parametrize("cause", MISTAKES)
def test_a_mistake_in_a_rule_is_named_in_both_languages_however_it_is_used(cause):
    game = Ruleset(MISTAKES[cause], 0)
    for use in (game.solve, lambda: game.chain("random"), lambda: game.Game(["Anna"])):
        with pytest.raises(BoardlabError, match=cause) as caught:
            use()
        assert Language("hu").show(caught.value.message) != str(caught.value)


def looping(state, roll, choose):
    while True:
        choose(0, ["on"])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Ruleset(lambda state, roll: state, 0), r"step\(state, roll, choose\)"),
        (lambda: Ruleset(5, 0), "got 5"),
        (lambda: Ruleset(looping, [0]), "cannot be a state"),
        (lambda: Ruleset(looping, 0, players=0), "from 1 to 6"),
        (lambda: Ruleset(looping, 0, name=""), "name"),
        (lambda: Ruleset(looping, 0, words={"on": "tovább"}), "English and in Hungarian"),
        (lambda: Ruleset(looping, 0).solve(), "Do not loop"),
        (lambda: Ruleset(looping, 0).Game(["Anna"]), "Do not loop"),
        (lambda: Ruleset(lambda *_: End(score=1), 0, players=2).solve(), "one player"),
        (lambda: snakes(3).solve(), "one or two players"),
        (lambda: pig(5).value(), "seat 0 has a choice"),
        (lambda: pig(5).value(["best"]), "1 policies for 2 seats"),
        (lambda: pig(5).value("bset"), "best"),
        (lambda: pig(5).value(lambda asked: "stop"), "answered 'stop'"),
        (lambda: pig(5).value(lambda asked: random.choice(asked.options)), "not pure"),
        (lambda: pig(5).solve().value_of(7), "never reaches"),
        (lambda: pig(5).solve().map("score", "pot"), "no part 'score'"),
        (lambda: Track(10, jumps={3: 11}), "jump"),
        (lambda: Track(10, tokens=3), "must be a list"),
        (lambda: Grid(["ab"], tokens=[(1, 0)]), "row, column"),
    ],
)
def test_a_bad_call_is_named(call, cause):
    with pytest.raises(BoardlabError, match=cause):
        call()


def test_a_rules_own_error_tells_the_state():
    game = Ruleset(lambda state, roll, choose: state - 1 + 0 // state, 3)
    for use in (game.solve, lambda: game.Game(["Anna"])):
        with pytest.raises(ZeroDivisionError) as caught:
            use()
        assert "state 0" in caught.value.__notes__[0]


def test_a_value_needs_numbers():
    p = sympy.Symbol("p")
    game = Ruleset(lambda state, roll, choose: roll(Chance({End(0): p, End(): 1 - p})), 0)
    with pytest.raises(BoardlabError, match="ask its chain"):
        game.value()


def test_a_policy_may_be_a_chance_and_sees_what_was_rolled():
    def step(state, roll, choose):
        throw = roll(dice(6, 6, by_total=True))
        return End(score=throw.total if choose(0, ["keep", "seven"]) == "keep" else 7)

    def policy(asked):
        return Chance({"keep": 1, "seven": 1}) if asked.rolled[0].total > 7 else "seven"

    assert Ruleset(step, 0).value(policy, exact=True) == 7 + Fraction(35, 72)


NOTEBOOK = """
from boardlab.kit import End, Ruleset, die

PRIZES = {6: 12}

def prize(face):
    return PRIZES.get(face, 0)

def step(state, roll, choose):
    return End(score=prize(roll(die(SIDES))) if choose(0, ["play", "pass"]) == "play" else 1.5)

SIDES = 6
game = Ruleset(step, 0)
"""


@pytest.mark.parametrize(
    ("cell", "value", "option"),
    [
        ("SIDES = 12", 1.5, "pass"),
        ("PRIZES[1] = 6", 3, "play"),
        ("def prize(face): return face", 3.5, "play"),
    ],
)
@pytest.mark.parametrize("plays_first", [False, True])
def test_a_solution_is_kept_only_until_a_later_cell_changes_the_rule(
    cell, value, option, plays_first
):
    cells = {"__name__": "__main__"}
    exec(NOTEBOOK, cells)
    game = cells["game"]
    best, before = game.solve(), game.Game(["Anna"], bots=True).view.state.rules
    assert best.value == 2 and game.solve() is best
    exec(cell, cells)
    if plays_first:
        played = game.Game(["Anna"], bots=True)
        assert played.events().detail[0] == option and played.view.state.rules != before
    assert game.solve().value == pytest.approx(value) == game.value("best")


def paid_as_chosen(options):
    return Ruleset(lambda state, roll, choose: End(score=choose(0, options)), 0)


def test_the_best_play_answers_for_a_running_game_and_not_for_a_bare_state():
    game = paid_as_chosen([1, 5, 3])
    best, decision = game.solve(), game.Game(["Anna"]).decision
    assert best.policy(decision) == 5 and best.option_values(decision) == [1, 5, 3]
    for ask in (best.policy, best.option_values):
        with pytest.raises(BoardlabError, match="A decision is needed"):
            ask(0)


def test_the_best_policy_keeps_its_option_in_a_variant_that_offers_others():
    best = paid_as_chosen([1, 5, 3]).solve()
    assert paid_as_chosen([5, 3, 1]).value(best.policy) == 5
    assert paid_as_chosen([0, 1, 3, 5]).value(best.policy) == 5
    assert best.option_values(Decision(0, 0, (3, 5))) == [3, 5]
    with pytest.raises(BoardlabError, match="answered 5"):
        paid_as_chosen([1, 2, 3]).value(best.policy)


def test_options_that_are_made_anew_in_each_step_go_by_their_place():
    game = Ruleset(lambda state, roll, choose: End(score=choose(0, [lambda: 1, lambda: 2])()), 0)
    assert game.value("best") == 2


def test_a_race_too_long_or_too_wide_for_exact_chances_says_so():
    with pytest.raises(BoardlabError, match="may last over 5,000"):
        outlook_of(Race(lambda place, roll: roll(Chance({0: 1999, 1: 1})), 0, 1))
    with pytest.raises(BoardlabError, match="landing on the goal"):
        outlook_of(Race(lambda place, roll: place + roll(die(6)), 0, 10))


@pytest.mark.parametrize(("goal", "chances"), [(1, [1 / 3, 2 / 9]), (4, [0, 0])])
def test_racers_may_get_stuck_for_ever(goal, chances):
    race = Race(lambda place, roll: place or roll(die(3)), 0, goal)
    assert outlook_of(race).chances(race.start) == pytest.approx(chances)
    assert lengths_of(race).mean == np.inf


def test_st_petersburg_has_no_value_but_can_be_played():
    game = Ruleset(lambda n, roll, choose: End(score=2**n) if roll(die(2)) == 1 else n + 1, 1)
    played = game.Game(["Anna"], bots=True, seed=1)
    assert played.standings().score["Anna"] == 2**played.turn
    with pytest.raises(BoardlabError, match="at most 1,000,000,000,000,000"):
        game.solve()


def test_a_chain_that_is_too_large_names_no_argument_that_it_lacks(monkeypatch):
    monkeypatch.setattr("boardlab.markov.decisions.solution.MAX_STATES", 50)
    with pytest.raises(BoardlabError, match="more than 50 states, and that is the limit"):
        Ruleset(lambda state, roll, choose: state + 1, 0).chain()
