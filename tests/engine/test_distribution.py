"""Distributions and hands, against icepool, brute force and published counts."""

import copy
import itertools
import math
import pickle
import random
from collections import Counter
from fractions import Fraction
from typing import NamedTuple
from xml.etree import ElementTree

import icepool
import pandas as pd
import pytest
import sympy

from boardlab import BoardlabError
from boardlab.engine import sums
from boardlab.markov import Chance, dice, die, distribution, hand
from tests.test_imports import loaded_by

D6 = distribution(die(6))


def chances(theirs):
    return {x: theirs.probability(x) for x in theirs.outcomes() if theirs.quantity(x)}


def any_die(rng):
    return {rng.randint(-9, 20): rng.randint(1, 9) for _ in range(rng.randint(1, 6))}


@pytest.mark.parametrize("few_pairs", [1, 10**9], ids=["polynomials", "pairs"])
def test_all_that_a_distribution_computes_agrees_with_icepool(few_pairs, monkeypatch):
    monkeypatch.setattr(sums, "_FEW_PAIRS", few_pairs)
    rng = random.Random(1)
    for _ in range(40):
        weights = [any_die(rng), any_die(rng), {rng.randint(0, 9): n for n in range(1, 4)}]
        ours, other, count = (distribution(Chance(one)) for one in weights)
        theirs, their_other, their_count = map(icepool.Die, weights)
        assert (ours.mean(), ours.variance()) == (theirs.mean(), theirs.variance())
        for percent in (0, 1, 25, 50, 95, 100):
            assert ours.quantile(percent / 100) == theirs.quantile_low(percent)
        assert ours.chance(lambda x: x >= 10) == theirs.probability(">=", 10)
        assert ours.map(abs) == chances(theirs.map(abs))
        assert ours + other == chances(theirs + their_other)
        assert 2 - ours - other + 1 == chances(3 - theirs - their_other)
        assert ours.sum_of(5) == chances(5 @ theirs)
        assert ours.sum_of(count) == chances(their_count @ theirs)
        even = (ours + D6).given(lambda x: x % 2 == 0)
        assert even == chances((theirs + icepool.d6).reroll(lambda x: x % 2, depth="inf"))


def test_dice_that_count_dice():
    ours = distribution(die(8)).sum_of(D6.sum_of(die(4)))
    assert ours == chances(icepool.d4 @ icepool.d6 @ icepool.d8)
    further = distribution(die(12)).sum_of(ours)
    assert further.mean() == Fraction(5 * 7 * 9 * 13, 16)
    assert further[2304] == Fraction(1, 4 * 6**4 * 8**24 * 12**192)


def test_a_quantile_on_a_step_is_not_lost_to_rounding():
    ten = distribution(die(10))
    assert [ten.quantile(tenths / 10) for tenths in range(1, 11)] == list(range(1, 11))
    assert D6.quantile(1 / 3) == D6.quantile("1/3") == 2


def test_floats_and_truth_values_stay_exact():
    small = distribution(Chance([0.1, 0.2]))
    assert small.mean() == Fraction(3, 20) and (small + small)[0.3] == Fraction(1, 2)
    sixes = D6.map(lambda face: face == 6).sum_of(10)
    assert sixes[3] == math.comb(10, 3) * Fraction(5**7, 6**10)
    assert sum([D6, D6]) == D6.sum_of(2) and D6.sum_of(0) == {0: 1}


def test_chances_may_be_formulas():
    p = sympy.Symbol("p")
    heads = distribution(Chance({1: p, 0: 1 - p})).sum_of(4)
    assert heads.mean() == 4 * p and sympy.expand(heads.variance() - 4 * p * (1 - p)) == 0
    assert sympy.simplify(heads.given(lambda n: n >= 3)[4] - p / (4 - 3 * p)) == 0
    assert heads.chance(lambda n: n > 9) == 0


def test_it_is_still_a_dict():
    assert isinstance(D6, dict) and pd.Series(D6).sum() == 1
    assert repr(D6) == repr(dict.fromkeys(range(1, 7), Fraction(1, 6)))
    for twin in (copy.deepcopy(D6), pickle.loads(pickle.dumps(D6))):
        assert twin == D6 and twin.mean() == 3.5
        del twin[6]
        assert twin != D6 and twin.mean() == 3


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: D6.given(lambda x: x > 6), "no result"),
        (lambda: D6.chance(6), "lambda x"),
        (lambda: D6.quantile(95), "from 0 to 1"),
        (lambda: D6.map(lambda x: [x]), "fixed value"),
        (lambda: D6.map(lambda x: die(x)), "Roll it"),
        (lambda: D6.map(lambda x: random.random()), "random module"),
        (lambda: D6.sum_of(-1), "number of terms"),
        (lambda: D6.sum_of(1.5), "number of terms"),
        (lambda: D6.sum_of(100_000), "too many results"),
        (lambda: D6 + "a", "chance step"),
        (lambda: distribution(Chance("ab")).mean(), "numbers"),
        (lambda: distribution(Chance([1, "b"])).quantile(0.5), "in order"),
        (lambda: distribution(dice(6, 6)).mean(), "total"),
        (lambda: hand({"ace": 4}, 5), "from 0 to 4"),
        (lambda: hand({"ace": 0.5, "other": 4}, 1), "cards 'ace'"),
        (lambda: hand(52, 5), "list of cards"),
        (lambda: hand([[1], [2]], 1), "list of cards"),
        (lambda: hand(range(52), 13), "different hands"),
    ],
)
def test_a_bad_call_is_named(call, cause):
    with pytest.raises(BoardlabError, match=cause):
        call()


def test_hands_agree_with_dealing_every_combination():
    rng = random.Random(2)
    for _ in range(40):
        deck = rng.choices("abcde", k=rng.randint(1, 10))
        size = rng.randint(0, len(deck))
        dealt = Counter(tuple(sorted(cards)) for cards in itertools.combinations(deck, size))
        right = {cards: Fraction(n, dealt.total()) for cards, n in dealt.items()}
        assert distribution(hand(deck, size)) == right == distribution(hand(Counter(deck), size))


def test_poker_and_bridge_hands_have_their_published_counts():
    def shape(roll):
        return tuple(sorted(Counter(roll(hand(dict.fromkeys(range(13), 4), 5))).values()))

    counts = {cards: chance * 2_598_960 for cards, chance in distribution(shape).items()}
    assert [counts[2, 3], counts[1, 4], counts[1, 2, 2]] == [3_744, 624, 123_552]
    suits = distribution(hand(dict.fromkeys("SHDC", 13), 13))
    assert round(float(suits.chance(lambda h: sorted(Counter(h).values()) == [2, 3, 4, 4])), 4) == (
        0.2155
    )


def test_cards_may_be_of_any_kind():
    class Card(NamedTuple):
        rank: int
        suit: str

    assert (
        hand([(1, "S"), (2, "S")], 1).outcomes[0]
        == hand([Card(1, "S"), Card(2, "S")], 1).outcomes[0]
    )
    assert hand([Card(1, "S"), Card(2, "S")], 1).outcomes[0][0].rank == 1
    assert hand([10, "J", 9], 3).outcomes == ((10, "J", 9),)
    assert len(hand(range(60), 58).outcomes) == math.comb(60, 2)


def test_a_rule_rolls_icepools_dice():
    best_three = icepool.d6.highest(4, 3)
    assert distribution(lambda roll: roll(best_three) + roll(icepool.d(4))) == chances(
        best_three + icepool.d4
    )
    assert distribution(best_three) + icepool.d4 == chances(best_three + icepool.d4)


def texts(chances):
    return [text.text for text in ElementTree.fromstring(chances._repr_svg_()).findall("{*}text")]


def test_it_draws_a_bar_for_each_result():
    two = D6 + D6
    assert texts(two)[10:12] == ["7", "16.7% (1/6)"] and texts(two)[-1].startswith("μ = 7, ")
    bars = ElementTree.fromstring(two._repr_svg_()).findall("{*}rect")[1:]
    assert [float(bar.get("width")) for bar in bars] == [50 * (6 - abs(n)) for n in range(-5, 6)]
    assert texts(distribution(Chance(["<b>&\0"])))[0] == "<b>& "


@pytest.mark.parametrize(
    "many",
    [
        lambda: D6.sum_of(100),
        lambda: D6.sum_of(20).map(lambda total: total / 20),
        lambda: distribution(Chance({0: 10**9} | dict.fromkeys(range(1, 99), 1))),
        lambda: distribution(dice(6, 6, 6)),
    ],
)
def test_many_results_are_grouped_and_none_is_left_out(many):
    shown = texts(many())[1:-1:2]
    assert len(shown) <= 40
    assert sum(float(text.strip("≈ ").split("%")[0]) for text in shown) == pytest.approx(
        100, abs=0.3
    )


def test_a_distribution_needs_no_large_library():
    script = (
        "from boardlab.markov import distribution, hand\n"
        "aces = distribution(lambda roll: roll(hand({1: 4, 0: 48}, 5)).count(1))\n"
        "aces.sum_of(aces).given(bool)._repr_svg_()"
    )
    assert not loaded_by(script) & {"pandas", "scipy", "numpy", "flint", "icepool"}


def test_a_product_is_refused_with_both_meanings():
    with pytest.raises(BoardlabError, match=r"sum_of\(2\).*map"):
        2 * distribution(die(6))
