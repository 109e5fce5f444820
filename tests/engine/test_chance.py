from collections import Counter
from fractions import Fraction

import icepool
import pytest

from boardlab import BoardlabError
from boardlab.engine.auction import sample_bids
from boardlab.engine.chance import Chance, dice, die
from boardlab.engine.tables.exact import distribution, explore
from boardlab.engine.tables.live import keyed_uniform


def test_equal_outcomes_are_merged_and_impossible_ones_dropped():
    assert (Chance("abca").outcomes, Chance("abca").weights) == (("a", "b", "c"), (2, 1, 1))
    chance = Chance({"x": Fraction(1, 2), "never": 0, "y": Fraction(1, 3)})
    assert (chance.outcomes, chance.weights) == (("x", "y"), (3, 2))


@pytest.mark.parametrize("outcomes", [[], {"a": 0}, {"a": -1, "b": 2}, {"a": 0.5}])
def test_a_chance_step_needs_exact_weights(outcomes):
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
