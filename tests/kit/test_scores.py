"""The distribution of a game's points, against independent answers."""

import random
from fractions import Fraction

import icepool
import pytest

from boardlab import BoardlabError
from boardlab.kit import Chance, Earn, End, Ruleset, die, distribution
from boardlab.kit.games.pig import pig
from boardlab.kit.games.redblack import redblack


def test_a_turn_of_pig_agrees_with_icepool():
    def turn(pot, roll, choose):
        if choose(0, ["roll", "hold"]) == "hold":
            return End(score=pot)
        return End() if (face := roll(die(6))) == 1 else pot + face

    scores = Ruleset(turn, 0).scores(lambda asked: asked.options[asked.state >= 20])
    assert list(scores) == [0, *range(20, 26)]
    pots = icepool.Die([0]).map(
        lambda pot, face: pot if pot < 0 or pot >= 20 else -1 if face == 1 else pot + face,
        icepool.d6,
        repeat=10,
    )
    assert scores == distribution(pots).map(lambda pot: max(pot, 0))


def test_points_on_the_way_add_up_and_a_reroll_changes_nothing():
    def step(left, roll, choose):
        if (face := roll(die(6))) == 6:
            return left
        return Earn(face / 2, left - 1 or End(winner=0, score=10))

    five = distribution(die(5)).sum_of(8)
    assert Ruleset(step, 8).scores() == five.map(lambda total: Fraction(total, 2) + 11)


def test_points_that_cancel_on_every_cycle_have_the_chances_of_gamblers_ruin():
    def step(held, roll, choose):
        gain = roll(Chance({1: 18, -1: 19}))
        return Earn(gain, End() if held + gain in (0, 20) else held + gain)

    odds = Fraction(19, 18)
    wins = (odds**7 - 1) / (odds**20 - 1)
    assert Ruleset(step, 7).scores() == {-7: 1 - wins, 13: wins}
    assert redblack().scores(lambda asked: 1) == {0: 1 - wins, 1: wins}


def test_any_game_agrees_with_a_chain_that_holds_the_total_in_its_state():
    rng = random.Random(1)
    for _ in range(25):
        # Each band of three states may be gone round in, for points that cancel.
        level = [rng.randint(-2, 2) for _ in range(9)]
        moves = {}
        for state in range(9):
            band = state - state % 3
            within = [
                (to, level[to] - level[state]) for to in rng.choices(range(band, band + 3), k=2)
            ]
            onward = [(rng.randint(band + 3, 9), rng.randint(-3, 3)) for _ in range(2)]
            moves[state] = Chance(within + onward)

        def step(state, roll, choose, moves=moves):
            target, gain = roll(moves[state])
            return Earn(gain, End() if target == 9 else target)

        def counting(state, roll, choose, moves=moves):
            target, gain = roll(moves[state[0]])
            return End(score=state[1] + gain) if target == 9 else (target, state[1] + gain)

        game, chain = Ruleset(step, 0), Ruleset(counting, (0, 0)).chain()
        ends = chain.absorption_probabilities(exact=True).loc[[(0, 0)]].iloc[0]
        assert game.scores() == {end.score: chance for end, chance in ends.items()}
        assert game.scores().mean() == game.value(exact=True)


def test_a_game_that_never_ends_keeps_the_points_that_it_has():
    game = Ruleset(lambda state, roll, choose: 3 - state if state else Earn(roll(die(2)), 1), 0)
    assert game.scores() == {1: Fraction(1, 2), 2: Fraction(1, 2)}


def stop_or_pay(face, roll, choose):
    if face and choose(0, ["stop", "again"]) == "stop":
        return End(score=face)
    return Earn(-0.5, roll(die(6)))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Ruleset(stop_or_pay, 0).scores("best"), "cannot all be listed"),
        (lambda: Ruleset(stop_or_pay, 0).scores(), "no policy"),
        (lambda: Ruleset(stop_or_pay, 0).scores(lambda asked: "again"), "may never end"),
        (lambda: Ruleset(stop_or_pay, 0).value(lambda asked: "again"), "Under this policy"),
        (lambda: Ruleset(lambda *_: Earn(-1, 0), 0).value(), "however it is played"),
        (lambda: pig(5).scores("best"), "one player"),
    ],
)
def test_a_game_with_no_such_distribution_is_told_why(call, cause):
    with pytest.raises(BoardlabError, match=cause):
        call()
