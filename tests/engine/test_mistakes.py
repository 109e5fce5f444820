"""A mistake in a rule is an error that names it, wherever the rule is run."""

import pickle
from fractions import Fraction
from functools import cache

import numpy as np
import pytest

from boardlab import BoardlabError, firstflat, monopoly
from boardlab.engine.bots import Temper
from boardlab.kit import Chance, End, Ruleset, dice, die, distribution, hand
from boardlab.markov import Chain

TWO = dice(6, 6)
COIN = distribution(lambda roll: roll(die(2)) == 1)

TAKEN_FOR_A_NUMBER = [
    lambda throw: throw == 7,
    lambda throw: throw != 7,
    lambda throw: np.int64(7) == throw,
    lambda throw: throw == 7.0,
    lambda throw: throw in (7, 11),
    lambda throw: throw in range(2, 5),
    lambda throw: throw in {7, 11},
    lambda throw: throw in {12},
    lambda throw: {7: 1}.get(throw, 0),
    lambda throw: {7: 1}[throw],
    lambda throw: throw == (6, 6),
    lambda throw: throw == [6, 6],
    lambda throw: throw in {(6, 6), (1, 1)},
    lambda throw: {(6, 6): 1}.get(throw, 0),
    lambda throw: throw > 7,
    lambda throw: 1 + throw,
    lambda throw: throw % 2,
    lambda throw: 6 in throw,
    lambda throw: throw[0],
    lambda throw: throw.count(6),
    lambda throw: [0, 1][throw],
    sum,
    max,
    len,
    int,
]
NOT_ROLLED = [
    lambda: 1 if Chance({True: 1, False: 5}) else 0,
    lambda: not die(2),
    lambda: 1 if COIN else 0,
    lambda: COIN == 1,
    lambda: die(6) == 6,
    lambda: die(6) in {5, 6},
    lambda: die(6) > 3,
    lambda: 3 + die(6),
    lambda: Chance("HT") == "H",
    lambda: {"H": 1}.get(Chance("TH"), 0),
    lambda: dice(6, 6) == 7,
    lambda: dice(6, 6).total,
    lambda: "ace" in hand({"ace": 1, "other": 3}, 2),
    lambda: die(6),
    lambda: COIN,
]


def every_use(rule):
    game = Ruleset(lambda state, roll, choose: End(score=rule(roll)), 0)
    return [
        lambda: distribution(rule),
        lambda: Chain.from_rule(lambda state, roll: rule(roll), 0),
        game.solve,
        game.chain,
        lambda: game.Game(["Anna"]),
    ]


@pytest.mark.parametrize("use_of", TAKEN_FOR_A_NUMBER)
def test_a_throw_that_is_taken_for_a_number_or_a_tuple_is_refused(use_of):
    uses = every_use(lambda roll: use_of(roll(TWO)))
    for use in (*uses, lambda: distribution(TWO).chance(use_of)):
        with pytest.raises(BoardlabError, match=r"\.total.*\.faces"):
            use()


@pytest.mark.parametrize("mistake", NOT_ROLLED)
def test_a_chance_step_that_is_not_rolled_is_refused(mistake):
    for use in every_use(lambda roll: mistake()):
        with pytest.raises(BoardlabError, match="Roll it"):
            use()


def test_throws_and_dice_are_still_keys_and_states():
    prizes = {throw: throw.total * throw.double for throw in TWO.throws}
    prize_of, mean_of = cache(prizes.__getitem__), cache(lambda one: distribution(one).mean())
    assert distribution(lambda roll: prizes[roll(TWO)]).mean() == Fraction(42, 36)
    assert distribution(lambda roll: prize_of(roll(TWO)) + mean_of(die(3))).mean() == Fraction(
        19, 6
    )
    chain = Chain.from_rule(lambda last, roll: roll(TWO) if last == 0 else last, 0)
    assert len(chain.states) == 37
    assert pickle.loads(pickle.dumps(prizes)) == prizes


@pytest.mark.parametrize(
    "weights",
    [
        (0.5, 0.4),
        (0.6, 0.6),
        (0.3, 0.3, 0.3),
        (0.5, 0.49),
        (0.333, 0.333, 0.33),
        (0.5,),
        (0.5, 0.4, 0),
        ("50%", "40%"),
        ("1/3", "1/2"),
        (1 / 6,) * 5,
        (Fraction(1, 100),) * 99,
    ],
)
def test_chances_must_sum_to_one(weights):
    with pytest.raises(BoardlabError, match="not to 1"):
        Chance(dict(enumerate(weights)))


@pytest.mark.parametrize(
    ("given", "weights"),
    [
        ((0.33, 0.33, 0.33), (1, 1, 1)),
        ((0.167,) * 6, (1,) * 6),
        ((1 / 7,) * 7, (1,) * 7),
        (np.float32([0.1] * 10), (1,) * 10),
        ((1, 0.5), (2, 1)),
        ((0.7, 0.3, 1 - 0.7 - 0.3), (7, 3)),
        ((70.1, 29.9, 100 - 70.1 - 29.9), (701, 299)),
        ((0.5, 0.5, 1e-17), (5 * 10**16, 5 * 10**16, 1)),
    ],
)
def test_rounded_chances_and_weights_are_taken(given, weights):
    ours = distribution(Chance(dict(enumerate(given))))
    assert list(ours.values()) == [Fraction(weight, sum(weights)) for weight in weights]


@pytest.mark.parametrize(
    "pairs",
    [
        [("H", 0.6), ("T", 0.4)],
        [("H", 0.6), ("T", 0.3)],
        [["H", "3/5"], ["T", "2/5"]],
        [(0.6, "H"), (0.4, "T")],
        [("H", 60), ("T", 40)],
        [(1, Fraction(3, 5)), (-1, Fraction(2, 5))],
        {"H": 3, "T": 2}.items(),
    ],
)
def test_pairs_of_outcome_and_chance_are_refused_with_the_right_form(pairs):
    with pytest.raises(BoardlabError, match=r'Chance\(\{"H": 0.6'):
        Chance(pairs)


@pytest.mark.parametrize(
    "pairs", [[(0, 1), (1, 0)], [("move", 3), ("pay", 50)], [(0.5, 0.5), (0.25, 0.75)]]
)
def test_other_pairs_are_outcomes(pairs):
    assert Chance(pairs).outcomes == tuple(pairs)


@pytest.mark.parametrize("winner", [True, False, np.True_])
def test_a_truth_value_is_no_winner(winner):
    with pytest.raises(BoardlabError, match="seat"):
        Ruleset(lambda state, roll, choose: End(winner=winner), 0, 2).solve()


def test_a_loop_with_no_bound_is_given_a_way_on():
    def until_six(roll):
        while roll(die(6)) != 6:
            pass

    with pytest.raises(BoardlabError, match=r"while loop.*Chain\.from_rule"):
        distribution(until_six)


@pytest.mark.parametrize(
    "make",
    [monopoly.Rules, monopoly.Rules.by_the_book, firstflat.Rules, firstflat.Lottery, Temper],
)
def test_an_unknown_option_is_answered_with_the_known_ones(make):
    with pytest.raises(BoardlabError, match=r"no option called speed_die.*options are: \w+, "):
        make(speed_die=True)


@pytest.mark.parametrize("rolls", [0, 2])
def test_a_generator_of_the_rules_own_is_refused(rolls):
    generator = np.random.default_rng(1)

    def rule(roll):
        return sum(roll(die(6)) for _ in range(rolls)) + int(generator.integers(6))

    for use in every_use(rule):
        with pytest.raises(BoardlabError, match="from roll"):
            use()


def test_dice_that_were_not_rolled_are_no_result():
    with pytest.raises(BoardlabError, match="Roll it"):
        distribution(lambda roll: (die(6), die(6)))


def test_what_floats_leave_of_a_zero_is_no_move_among_weights():
    chain = Chain.from_weights(
        {"a": {"a": 0.7, "b": 0.3, "lost": 1 - 0.7 - 0.3}, "b": {"a": 1}}, final="lost"
    )
    assert chain.hitting_probability("lost")["a"] == 0
