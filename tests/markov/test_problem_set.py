"""Textbook problems, put as a lecturer would put them."""

import itertools
import math
from fractions import Fraction as F

import icepool
import numpy as np
import pytest
import sympy
from hypothesis import given

from boardlab import BoardlabError, monopoly
from boardlab.markov import Chain, Chance, dice, die, distribution, latex, race
from tests.markov.chains import lazy_ring, matrices, oz, quick, ruin, snakes_and_ladders

p, q = sympy.symbols("p q")


def is_same(one, other):
    return sympy.cancel(one - other) == 0


def test_a_target_may_be_a_condition():
    chain = monopoly.chain("us")
    places = [place for place in chain.states if place.square == 39]
    assert len(places) > 1
    assert chain.first_passage(lambda place: place.square == 39).equals(chain.first_passage(places))
    with pytest.raises(BoardlabError, match="true of no state"):
        chain.first_passage(lambda place: place.square == 99)


def test_a_mask_is_a_condition_and_not_the_states_0_and_1():
    chain = ruin(4)
    is_rich = chain.hitting_probability(4) > 0.6
    for mask in (is_rich, is_rich.to_numpy()):
        assert chain.hitting_probability(mask).equals(chain.hitting_probability([3, 4]))


def test_a_rule_may_have_several_starts():
    def halve(number, roll):
        return number // roll(die(2))

    assert Chain.from_rule(halve, [12, 5]).states == [0, 1, 2, 3, 5, 6, 12]
    assert Chain.from_rule(halve, [12, 5]).walk(0) == [12]
    assert Chain.from_rule(halve, range(9)).states == list(range(9))
    assert Chain.from_rule(halve, {12: 0, 5: 1}).walk(0) == [5]


def test_a_battle_of_risk_agrees_with_icepool():
    def attacker_loses(roll, attack, defend):
        ours, theirs = (roll(dice(*[6] * count, ordered=False)).faces for count in (attack, defend))
        return sum(one <= other for one, other in zip(ours, theirs, strict=False))

    pairs = itertools.product((1, 2, 3), (1, 2))
    ours = {at: distribution(lambda roll, at=at: attacker_loses(roll, *at)) for at in pairs}
    theirs = {
        (attack, defend): icepool.map(
            lambda one, other: sum(a <= b for a, b in zip(one[::-1], other[::-1], strict=False)),
            icepool.d6.pool(attack).expand(),
            icepool.d6.pool(defend).expand(),
            star=False,
        )
        for attack, defend in ours
    }
    assert ours[3, 2] == {0: F(2890, 7776), 1: F(2611, 7776), 2: F(2275, 7776)}

    def battle(armies, losses):
        attack, defend = min(armies[0], 3), min(armies[1], 2)
        return (
            losses(
                attack,
                defend,
                lambda lost: (armies[0] - lost, armies[1] - min(attack, defend) + lost),
            )
            if attack and defend
            else armies
        )

    chain = Chain.from_rule(
        lambda at, roll: battle(at, lambda a, d, then: then(roll(ours[a, d]))), (12, 10)
    )
    ends = icepool.Die([(12, 10)]).map(
        lambda at: battle(at, lambda a, d, then: theirs[a, d].map(then)), repeat=22, star=False
    )
    won = chain.hitting_probability(lambda armies: armies[1] == 0, exact=True).loc[(12, 10)]
    assert won == ends.marginals[1].probability(0)


@quick
@given(matrices())
def test_powers_and_the_canonical_form_agree_with_sympy(rows):
    chain, power = Chain(rows), sympy.Matrix(rows) ** 9
    assert sympy.Matrix(chain.matrix(True, steps=9)) == power
    np.testing.assert_allclose(chain.matrix(steps=9), np.array(power, float), rtol=1e-12)
    assert (chain.matrix(steps=0) == np.eye(len(rows))).all(axis=None)
    whole, inner, outer = chain.canonical_form(exact=True)
    assert whole.loc[chain.states, chain.states].equals(chain.matrix(True))
    assert not whole.loc[outer.columns, inner.index].any(axis=None)
    if len(inner):
        visits = (sympy.eye(len(inner)) - sympy.Matrix(inner)).inv()
        assert visits == sympy.Matrix(chain.fundamental_matrix(True))


def test_all_mean_first_passages_in_oz():
    """Kemeny and Snell's table."""
    assert (3 * oz().first_passages(True)).to_numpy().tolist() == [
        [0, 12, 10],
        [8, 0, 8],
        [10, 12, 0],
    ]


def test_the_coupon_collectors_variance():
    chain = Chain.from_rule(lambda have, roll: have + (roll(die(6)) > have), 0)
    assert chain.steps_to_absorption(True)[0] == F(147, 10)
    assert chain.time_variance(exact=True)[0] == F(3899, 100)
    assert chain.time_variance(3).tolist() == pytest.approx([0.99, 0.99, 0.75, 0] + [math.inf] * 3)


def test_the_variance_is_that_of_the_distribution():
    chain = snakes_and_ladders()
    chances = chain.hitting_time(100, 0)
    steps = chances.index.to_numpy()
    assert chain.time_variance()[0] == pytest.approx(chances @ steps**2 - (chances @ steps) ** 2)


@pytest.mark.parametrize("in_turns", [True, False])
@pytest.mark.parametrize("steps", [0, 5_000], ids=["jointly", "by steps"])
def test_a_race_agrees_with_the_product_chain(in_turns, steps, monkeypatch):
    monkeypatch.setattr("boardlab.markov.racing._FEW_STEPS", steps)
    moves = [Chance({1: 1, 0: 1, -1: 1}), Chance({1: 2, -1: 1}), Chance({2: 1, -1: 3})]

    def move(seat, at, roll):
        return at if at in (0, 4) else min(at + roll(moves[seat]), 4)

    def joint(state, roll):
        if not isinstance(state, tuple):
            return state
        after = tuple(move(seat, at, roll) for seat, at in enumerate(state))
        if after.count(4) > 1 and not in_turns:
            return "tie"
        return after.index(4) if 4 in after else after if any(after) else "nobody"

    ends = Chain.from_rule(joint, (2, 1, 3)).absorption_probabilities().loc[(2, 1, 3)]
    players = [
        (Chain.from_rule(lambda at, roll, seat=seat: move(seat, at, roll), start), 4, start)
        for seat, start in enumerate((2, 1, 3))
    ]
    assert race(*players, in_turns=in_turns).to_dict() == pytest.approx(ends.to_dict(), rel=1e-10)


def test_a_hopeless_runner_keeps_the_digits_of_a_tiny_chance():
    coin = Chain.from_rule(lambda at, roll: min(at + roll(die(2)) - 1, 200), 0)
    assert race((coin, 1, 0), (coin, 200, 0))[1] == pytest.approx(3.0**-200, rel=1e-9, abs=0)
    with pytest.raises(BoardlabError, match="chain, target, start"):
        race(coin, coin)


@pytest.mark.parametrize("rare", [F(1, 10**6), F(1, 10**30)])
def test_a_race_of_rare_events_is_answered(rare):
    slow, quick = (Chain([[1 - chance, chance], [0, 1]]) for chance in (rare, 3 * rare))
    ends = 1 - (1 - rare) * (1 - 3 * rare)
    players = (slow, 1, 0), (quick, 1, 0)
    assert race(*players)[0] == pytest.approx(rare / ends, rel=1e-9)
    tie = race(*players, in_turns=False)["tie"]
    assert tie == pytest.approx(3 * rare**2 / ends, rel=1e-9, abs=0)
    late = race((slow, 1, {0: 0.5, 1: 0.5}), (quick, 1, 0))[0]
    assert late == pytest.approx((1 + rare / ends) / 2, rel=1e-9)


def test_a_slow_race_of_many_states_is_followed_or_else_refused_without_trying(monkeypatch):
    monkeypatch.setattr("boardlab.markov.racing._FEW_STEPS", 0)
    players = [(lazy_ring(60, stay=3), 59, 0)] * 4
    assert race(*players).sum() == pytest.approx(1, rel=1e-10)
    with pytest.raises(BoardlabError, match="too many moves"):
        race(*[(lazy_ring(60, stay=10**6), 59, 0)] * 4)


def test_a_walk_stops_when_it_is_absorbed_or_arrives():
    game = snakes_and_ladders()
    walks = [game.walk(seed=seed) for seed in range(300)]
    assert all(walk.index(100) == len(walk) - 1 for walk in walks)
    assert np.mean([len(walk) - 1 for walk in walks]) == pytest.approx(39.2, abs=4)
    assert game.walk(5, seed=1, until=100) == walks[1][:6] == game.walk(5, seed=1)
    assert oz().walk(seed=2, until="snow").count("snow") == 1
    assert oz().walk(until="rain") == ["rain"]
    with pytest.raises(BoardlabError, match="may never get there"):
        ruin(4).walk(start=2, until=4)


def test_deuce_comes_out_as_a_formula():
    point = Chance({1: p, -1: 1 - p})
    game = Chain.from_rule(lambda lead, roll: lead if abs(lead) == 2 else lead + roll(point), 0)
    decided = p**2 + (1 - p) ** 2
    assert is_same(game.hitting_probability(2)[0], p**2 / decided)
    assert is_same(game.limit(0)[2], game.absorption_probabilities().loc[0, 2])
    assert is_same(game.steps_to_absorption()[0], 2 / decided)
    assert is_same(game.time_variance()[0], 4 * (1 - decided) / decided**2)
    assert is_same(game.hitting_time(2, 0, steps=4)[4], 2 * p**3 * (1 - p))
    assert game.first_passage(2)[0] == math.inf
    assert game.subs({p: "3/5"}).hitting_probability(2, exact=True)[0] == F(9, 13)
    assert game.subs({"p": 1}).walk() == [0, 1, 2]
    with pytest.raises(BoardlabError, match="is not a chance"):
        game.subs({p: 2})
    for ask in (game.walk, game.mixing_time, lambda: game.hitting_time(2, 0)):
        with pytest.raises(BoardlabError, match="subs"):
            ask()


def test_the_general_chain_of_two_states():
    matrix = sympy.Matrix([[1 - p, p], [q, 1 - q]])
    chain = Chain(matrix, ["off", "on"])
    assert chain.stationary().tolist() == [q / (p + q), p / (p + q)]
    assert chain.spectrum().tolist() == [1, 1 - p - q]
    assert chain.first_passages().to_numpy().tolist() == [[0, 1 / p], [1 / q, 0]]
    assert (sympy.Matrix(chain.matrix(steps=4)) - matrix**4).expand().is_zero_matrix
    limit = sympy.Matrix([[q, p], [q, p]]) / (p + q)
    inverse = sympy.Matrix(chain.fundamental_matrix()) * (sympy.eye(2) - matrix + limit)
    assert inverse.applyfunc(sympy.cancel) == sympy.eye(2)
    assert is_same(chain.reward_rate({"on": 6}), 6 * p / (p + q))
    assert chain.watched(["on"]).matrix(True).iloc[0, 0] == 1
    assert "1 - p" in chain._repr_html_()
    with pytest.raises(BoardlabError, match="sums to p \\+ q"):
        Chain([[p, q], [q, p]])


def test_a_lotterys_mean_is_a_formula_in_its_chance_or_its_prizes():
    def draw(hits, roll):
        if isinstance(hits, str):
            return "over"
        return hits + 1 if hits < 5 and roll(Chance({True: p, False: 1 - p})) else f"{hits} hits"

    prizes = {f"{hits} hits": 5**hits for hits in range(1, 6)}
    mean = Chain.from_rule(draw, 0).total_reward(prizes)[0]
    assert mean.subs(p, sympy.Rational(1, 6)) == F(4975, 1944)
    assert oz().reward_rate({"nice": q}) == q / 5
    assert is_same(Chain([[1]]).total_reward([1], discount=q)[0], 1 / (1 - q))


def test_latex():
    assert latex(F(-2, 5)) == r"-\frac{2}{5}"
    assert latex(2.5e-29) == r"2.5 \cdot 10^{-29}"
    assert latex(p / (p + q)) == r"\frac{p}{p + q}"
    chain = Chain([["1/3", "2/3"], [1, 0]], ["5% & $", "b_1"])
    assert latex(chain, names=False).split("\n") == [
        r"\begin{pmatrix}",
        r"\frac{1}{3} & \frac{2}{3} \\",
        "1 & 0",
        r"\end{pmatrix}",
    ]
    assert latex(chain.stationary()).split("\n") == [
        r"\begin{array}{cc}",
        r"\text{5}\%\text{ }\&\text{ }\$ & \text{b}\_\text{1} \\ \hline",
        "0.6 & 0.4",
        r"\end{array}",
    ]
    assert r"0 & \infty" in latex(ruin(2).first_passage(0))
