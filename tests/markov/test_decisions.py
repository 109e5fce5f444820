"""The solver against brute force on random small games, and on games made to trip it."""

import itertools
import random
from fractions import Fraction

import pytest
import sympy

from boardlab import BoardlabError
from boardlab.markov import Chance, die
from boardlab.markov.decisions import Decision, Earn, End, solve, solving
from boardlab.markov.decisions.policies import following

HALF = Fraction(1, 2)


def random_game(rng, players, points=(0,)):
    """By state: a seat, and options that map results to weights. Many loop, and many tie."""
    size = rng.randint(1, 5)
    ends = [End(), *(End(winner=seat) for seat in range(players))]

    def result():
        after = rng.choice(ends) if rng.random() < 0.25 else rng.randrange(size)
        return Earn(gain, after) if (gain := rng.choice(points)) else after

    def option():
        return {result(): rng.randint(1, 2) for _ in range(rng.choice([1, 1, 2, 3]))}

    return [
        (rng.randrange(players), [option() for _ in range(rng.randint(1, 3))]) for _ in range(size)
    ]


def rule_of(game):
    def step(state, roll, choose):
        seat, options = game[state]
        return roll(Chance(options[choose(seat, range(len(options)))]))

    return step


def brute_value(game, picks, players):
    """From state 0. It is None if points change for ever, other than by losses alone."""
    rows, gains, drawn = {}, {}, HALF * (players - 1)
    for state, (_, options) in enumerate(game):
        row, rows[state], gains[state] = options[picks[state]], {}, 0
        for result, weight in row.items():
            chance = Fraction(weight, sum(row.values()))
            gain, after = (result.points, result.state) if type(result) is Earn else (0, result)
            if type(after) is End:
                gain, after = gain + (drawn if after.winner is None else after.winner == 0), "end"
            gains[state] += chance * gain
            rows[state][after] = rows[state].get(after, 0) + chance

    def reach(state):
        found = [state]
        for source in found:
            found += [target for target in rows.get(source, ()) if target not in found]
        return found

    states = [state for state in reach(0) if state != "end"]
    closed = [state for state in states if all(state in reach(other) for other in reach(state))]
    if any(gains[state] for state in closed):
        return None if any(gains[state] > 0 for state in closed) else -float("inf")
    rows |= {state: {} for state in closed}
    gains |= dict.fromkeys(closed, drawn)
    for gone in reversed(states):
        leaves = 1 - rows[gone].pop(gone, 0)
        gains[gone] = Fraction(gains[gone]) / leaves
        for source in states:
            if source != gone and (share := rows[source].pop(gone, 0)):
                gains[source] += share * gains[gone]
                for target, chance in rows[gone].items():
                    rows[source][target] = rows[source].get(target, 0) + share * chance / leaves
        rows[gone] = {}
    return gains[0]


def all_values(game, players):
    every = itertools.product(*(range(len(options)) for _, options in game))
    return {picks: brute_value(game, picks, players) for picks in every}


def picks_of(best, game):
    found = {decision.state: option for decision, option, _ in best.decisions()}
    return tuple(found.get(state, 0) for state in range(len(game)))


@pytest.fixture(params=[1, 1000], ids=["a stage a layer", "one stage"])
def stages(request, monkeypatch):
    monkeypatch.setattr(solving, "_STAGE_NODES", request.param)
    monkeypatch.setattr(solving, "_EXACT_STAGE_NODES", request.param)
    return request.param


GAMES = 60


@pytest.mark.parametrize("players", [1, 2])
def test_neither_side_can_gain_on_the_best_policy_of_a_random_game(players, stages):
    for seed in range(stages, stages + GAMES):
        game = random_game(random.Random(seed), players)
        values = all_values(game, players)
        exact, rough = (solve(rule_of(game), 0, players, exact) for exact in (True, False))
        assert abs(Fraction(rough.value) - exact.value) <= rough.error < 1e-11, seed
        for picks in {picks_of(exact, game), picks_of(rough, game)}:
            for seat, extreme in enumerate((max, min)):
                fixed = [state for state, (owner, _) in enumerate(game) if owner != seat]
                answers = [v for p, v in values.items() if all(p[s] == picks[s] for s in fixed)]
                assert extreme(answers) == exact.value, seed


@pytest.mark.parametrize("points", [(0, -1, -2), (0, 0, 0, 1), (0, 0, -1, 1, -3)])
def test_a_random_game_with_points_is_solved_or_has_a_policy_with_no_total(points, stages):
    solved = 0
    for seed in range(stages, stages + GAMES):
        game = random_game(random.Random(seed), 1, points)
        values = all_values(game, 1)
        try:
            exact, rough = (solve(rule_of(game), 0, 1, exact) for exact in (True, False))
        except BoardlabError as error:
            assert "for ever" in str(error), seed
            assert None in values.values() or max(values.values()) == -float("inf"), seed
            continue
        solved += 1
        assert exact.value == max(value for value in values.values() if value is not None), seed
        assert values[picks_of(exact, game)] == values[picks_of(rough, game)] == exact.value, seed
        assert abs(Fraction(rough.value) - exact.value) <= rough.error < 1e-9, seed
    assert solved > GAMES / 3


def gambler(goal, win, least=0):
    toss = Chance({1: win, -1: 1 - win})

    def step(held, roll, choose):
        held += choose(0, range(least, min(held, goal - held) + 1)) * roll(toss)
        return End(winner=0) if held == goal else held or End()

    return step


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize(
    ("win", "value"),
    [
        (Fraction(2, 5), Fraction(4, 25)),
        (HALF, Fraction(1, 4)),
        (Fraction(3, 5), (1 - Fraction(2, 3) ** 10) / (1 - Fraction(2, 3) ** 40)),
    ],
)
def test_a_stake_of_nothing_ties_but_is_never_taken(win, value, exact):
    best = solve(gambler(40, win), 10, exact=exact)
    assert abs(best.value - value) <= best.error < 1e-10
    assert 0 not in set(best.table()["best"])
    assert solve(following(gambler(40, win), [best.policy]), 10, exact=True).value == value


def test_a_side_that_is_behind_stalls_and_one_that_is_ahead_does_not():
    def step(state, roll, choose):
        seat, odds = state
        if choose(seat, ["wait", "toss"]) == "wait":
            return state
        return End(winner=roll(Chance({0: odds, 1: 1 - odds})))

    for seat, odds, value, option in [
        (0, 0.25, 0.5, "wait"),
        (0, 0.75, 0.75, "toss"),
        (1, 0.25, 0.25, "toss"),
        (1, 0.75, 0.5, "wait"),
        (0, 0.5, 0.5, "toss"),
    ]:
        best = solve(step, (seat, odds), players=2)
        assert (best.value, list(best.table()["best"])) == (value, [option])


def test_a_chance_too_small_for_a_sweep_to_see_still_counts():
    rare = Chance({True: 1, False: 10**18})

    def step(state, roll, choose):
        if choose(0, ["settle", "wait"]) == "settle":
            return End(score=0.5)
        return End(winner=0) if roll(rare) else 1 - state

    best = solve(step, 0)
    assert best.value == 1 and best.error < 1e-15


def test_a_tiny_value_keeps_its_digits():
    best = solve(gambler(40, Fraction(1, 1000), least=1), 1)
    exact = solve(gambler(40, Fraction(1, 1000), least=1), 1, exact=True).value
    assert exact < 1e-15 and best.value == pytest.approx(float(exact), rel=1e-12, abs=0)


def test_the_bound_holds_where_a_game_lasts_long():
    def step(place, roll, choose):
        place += roll(Chance([-1, 1]))
        return Earn(1, place if 0 < place < 1000 else End())

    best = solve(step, 300)
    assert abs(best.value - 300 * 700) <= best.error < 1e-3


def test_a_deep_game_is_solved_backwards():
    def nim(state, roll, choose):
        seat, heap = state
        heap -= choose(seat, range(1, min(3, heap) + 1))
        return (1 - seat, heap) if heap else End(winner=seat)

    best = solve(nim, (0, 3001), players=2)
    assert [best.value_of((0, heap)) for heap in range(1, 2990)] == [
        heap % 4 != 0 for heap in range(1, 2990)
    ]


def test_choices_may_follow_rolls_and_each_other_in_one_step():
    def step(state, roll, choose):
        first = roll(die(6))
        if choose(0, [["keep"], ["again"]]) == ["keep"]:
            return End(score=first)
        sides = choose(0, {4, 6})
        return End(score=roll(die(sides)) * choose(0, [-1, 1]))

    best = solve(step, None, exact=True)
    assert best.value == Fraction(17, 4)
    options = (["keep"], ["again"])
    assert best.option_values(Decision(0, None, options, (2,))) == [2, Fraction(7, 2)]
    assert best.policy(Decision(0, None, (4, 6), (2,), (["again"],))) == 6
    assert solve(following(step, [best.policy]), None, exact=True).value == best.value


def test_a_duel_agrees_with_sympy():
    def step(seat, roll, choose):
        return End(winner=seat) if roll(die(6)) <= 1 + seat else 1 - seat

    first, second = sympy.symbols("first second")
    sixth = sympy.Rational(1, 6)
    found = sympy.solve([sixth + 5 * sixth * second - first, 4 * sixth * first - second])
    assert solve(step, 0, players=2, exact=True).value == found[first]


def test_a_trap_that_costs_for_ever_is_avoided_or_named():
    def step(state, roll, choose):
        if state == "trap" or choose(0, ["trap", "pay"]) == "trap":
            return Earn(-1, "trap")
        return End(score=-100)

    best = solve(step, "door")
    assert best.option_values(Decision(0, "door", ("trap", "pay"))) == [-float("inf"), -100]
    with pytest.raises(BoardlabError, match=r"never end.*'trap'"):
        solve(step, "trap")


def test_a_cycle_that_pays_for_ever_is_named():
    def step(state, roll, choose):
        return Earn(0.001, "mill") if choose(0, [False, True]) else End(score=5)

    with pytest.raises(BoardlabError, match=r"'mill' for ever.*no limit"):
        solve(step, "door")


def test_a_game_past_a_limit_is_refused():
    def count(state, roll, choose):
        return state + 1

    with pytest.raises(BoardlabError, match="more than 500 states"):
        solve(count, 0, max_states=500)
    with pytest.raises(BoardlabError, match="Leave out exact=True"):
        solve(count, 0, exact=True)
