import copy
import itertools
from collections import Counter
from fractions import Fraction

import icepool
import pytest
import sympy

from boardlab import BoardlabError
from boardlab.engine.auction import sample_bids
from boardlab.engine.chance import Chance, dice, die
from boardlab.engine.tables.exact import Branches, distribution, explore
from boardlab.engine.tables.live import keyed_uniform


def test_equal_outcomes_are_merged_and_impossible_ones_dropped():
    assert (Chance("abca").outcomes, Chance("abca").weights) == (("a", "b", "c"), (2, 1, 1))
    chance = Chance({"x": Fraction(3, 2), "never": 0, "y": 1})
    assert (chance.outcomes, chance.weights) == (("x", "y"), (3, 2))


@pytest.mark.parametrize("outcomes", [[], {"a": 0}, {"a": -1, "b": 2}, {"a": "x"}, [[1]], 6])
def test_a_chance_step_needs_outcomes_and_weights(outcomes):
    with pytest.raises(BoardlabError):
        Chance(outcomes)


def test_sampling_gives_each_outcome_its_share_of_the_unit_interval():
    grid = [(step + 0.5) / 360 for step in range(360)]
    assert Counter(map(Chance({"a": 1, "b": 5}).sample, grid)) == {"a": 60, "b": 300}
    faces = Counter(dice(6, 6, by_total=True).sample(point).faces for point in grid)
    assert len(faces) == 36 and set(faces.values()) == {10}
    assert (die(6).sample(0), die(6).sample(1 - 2**-53)) == (1, 6)


@pytest.mark.parametrize("sides", [(6,), (6, 6), (4, 6, 8)])
@pytest.mark.parametrize("by_total", [False, True])
def test_the_odds_of_dice_are_icepools(sides, by_total):
    theirs = sum(map(icepool.d, sides))
    ours = distribution(lambda roll: roll(dice(*sides, by_total=by_total)).total)
    assert ours == {total: theirs.probability(total) for total in theirs.outcomes()}
    doubles = distribution(lambda roll: roll(dice(*sides, by_total=by_total)).double)
    assert doubles.get(True, 0) == (Fraction(min(sides), theirs.denominator()) * (len(sides) > 1))


def test_branches_of_different_lengths_are_weighed_exactly():
    def tries_until_a_six(roll):
        return next((count for count in (1, 2, 3) if roll(die(6)) == 6), None)

    assert distribution(tries_until_a_six) == {
        1: Fraction(1, 6),
        2: Fraction(5, 36),
        3: Fraction(25, 216),
        None: Fraction(125, 216),
    }
    assert distribution(lambda roll: "sure") == {"sure": 1}


def test_a_rule_with_no_end_is_refused():
    def until_heads(roll):
        while roll(die(2)) == 1:
            pass

    with pytest.raises(BoardlabError, match="more than 200 times"):
        distribution(until_heads)
    with pytest.raises(BoardlabError, match="more than 50 states"):
        explore(lambda count: {count + 1: 1}, [0], max_states=50)
    with pytest.raises(BoardlabError, match="chance step"):
        distribution(lambda roll: roll(6))


@pytest.mark.parametrize(
    "up", [0.4, "2/5", "40%", "0,4", Fraction(2, 5), sympy.Rational(2, 5), sympy.Float(0.4)]
)
def test_a_weight_is_written_as_in_a_chain(up):
    chance = Chance({1: up, -1: 0.6, 0: 1 - 0.8 - 0.2})
    assert (chance.outcomes, chance.weights) == ((1, -1), (2, 3))


@pytest.mark.parametrize("sides", [(6, 6, 6), (4, 6, 8), (6,) * 10, (2, 3) * 4])
def test_unordered_dice_have_the_odds_of_icepools_pools(sides):
    theirs = icepool.Pool([icepool.d(count) for count in sides]).expand()
    ours = distribution(lambda roll: roll(dice(*sides, ordered=False)).faces[::-1])
    assert ours == {faces: theirs.probability(faces) for faces in theirs.outcomes()}


def test_real_dice_stand_for_their_outcome():
    unordered, by_total = dice(6, 6, ordered=False), dice(6, 6, by_total=True)
    assert unordered.merged(unordered.showing([2, 5])).faces == (5, 2)
    assert by_total.merged(by_total.showing([2, 5])).faces == (1, 6)


def test_a_distribution_is_a_dict_that_can_be_rolled():
    five = distribution(lambda roll: roll(dice(*[6] * 5, ordered=False)).total)
    ten = distribution(lambda roll: roll(five) + roll(five))
    assert ten == {total: (10 @ icepool.d6).probability(total) for total in range(10, 61)}
    coin = distribution(lambda roll: roll(die(3)))
    del coin[3]
    assert distribution(lambda roll: roll(coin)) == {1: Fraction(1, 2), 2: Fraction(1, 2)}


def test_weights_may_be_formulas():
    p = sympy.Symbol("p")
    coin = Chance({1: p, 0: 1 - p})
    heads = distribution(lambda roll: roll(coin) + (roll(coin) if roll(die(2)) == 1 else 0))
    assert sympy.expand(heads[2] - p**2 / 2) == 0
    assert sympy.expand(heads[0] - (1 - p) * (2 - p) / 2) == 0


def test_ten_dice_one_by_one_are_refused_long_before_the_limit():
    runs = itertools.count()

    def ten_dice(roll):
        next(runs)
        return sum(roll(die(6)) for _ in range(10))

    with pytest.raises(BoardlabError, match=r"3,000,000 ways.*ordered=False"):
        distribution(ten_dice)
    assert next(runs) < 25_000


def test_a_deep_but_narrow_rule_is_not_taken_for_a_wide_one():
    def rule(roll):
        tries = next((count for count in range(30) if roll(die(6)) > 1), 30)
        return tries + (roll(die(200)) == 1)

    assert distribution(rule)[31] == Fraction(1, 6**30 * 200)


def test_a_rule_that_changes_between_runs_is_refused_and_the_walker_goes_on():
    roll, runs = Branches(), itertools.count()
    with pytest.raises(BoardlabError, match="remember nothing"):
        roll.weigh(lambda: roll(die(2 + next(runs))))
    with pytest.raises(BoardlabError, match="remember nothing"):
        roll.weigh(lambda: next(runs) % 2 or roll(die(2)))
    assert roll.weigh(lambda: (roll(die(2)), roll.rolled)[1]) == {(1,): 1, (2,): 1}


def test_keyed_dice_are_fair_and_independent_from_turn_to_turn_and_seed_to_seed():
    from scipy.stats import chisquare

    def face(seed, turn):
        return die(6).sample(keyed_uniform(seed, turn, "move", 1))

    for step in ((0, 1), (1, 0)):
        keys = [(seed, turn) for seed in range(0, 120, 2) for turn in range(0, 120, 2)]
        pairs = Counter((face(s, t), face(s + step[0], t + step[1])) for s, t in keys)
        assert len(pairs) == 36 and chisquare(list(pairs.values())).pvalue > 0.001


def test_sample_bids_run_from_the_least_to_the_limit():
    assert [bid.amount for bid in sample_bids(101, 650, 100)] == [101, 200, 300, 600, 650]
    assert sample_bids(101, 100, 100) == []


def test_throws_are_still_equal_by_their_faces():
    first, second = dice(6, 6).throws[:2]
    assert {first: 1}[copy.deepcopy(first)] == 1
    assert first != second
