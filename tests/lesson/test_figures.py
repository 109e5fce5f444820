"""The lessons' figures against values worked out by hand, or by another route."""

import itertools
import math
import random
from collections import Counter
from fractions import Fraction as F

import numpy as np
import pytest
from scipy import stats

from boardlab import firstflat, monopoly
from boardlab.engine.tables.exact import distribution
from boardlab.firstflat.odds import LotteryOdds
from boardlab.lesson import odds
from boardlab.lesson.catalogue import activity
from boardlab.lesson.experiments.walk import STAGES
from boardlab.lesson.figures import Figures
from boardlab.lesson.tries import Roller
from tests.lesson.student import LESSONS

TWO_DICE = list(itertools.product(range(1, 7), repeat=2))


def dice_sums(count):
    """The chance of each sum from 0, as the coefficients of a polynomial's power."""
    return (np.polynomial.Polynomial([0, *[1 / 6] * 6]) ** count).coef


BY_HAND = {
    1: {
        "middle": F(146, 216),
        "ways_ten": 27,
        "five": F(6, 216),
        "two-dice": 36,
        "unordered_two": 21,
        "tens": F(300, 8),
        "no_fire": F(215, 216) ** 300,
        "stretch": F(146, 1296),
    },
    2: {
        "class": 50,
        "none": F(5, 6) ** 10,
        "loaded_six": F(1, 4),
        "class_suspicious": 1 - stats.binom.cdf(5, 20, 1 / 6) ** 15,
        "stretch": stats.binom.sf(29, 100, 1 / 6),
        "truth": sum(1 - stats.binom.cdf(k, 20, 1 / 6) ** 15 for k in range(20)),
    },
    3: {
        "truth": F(1, 6),
        "free": F(91, 216),
        "within-two": F(11, 36),
        "given-free": F(36, 91),
        "tries_for_half": 4,
        "stretch": math.ceil(math.log(0.01) / math.log(5 / 6)),
    },
    4: {
        "truth": F(4975, 1944),
        "spread": math.sqrt(5966171375 / 3779136),
        "real_tickets": 90 * 89 * 88 * 87 * 86 // 120,
        "profit": F(303100, 1944),
        "cut_mean": F(5, 6) * F(15, 16) + F(1, 32),
        # Behind means no prize above the least, and at most three of those.
        "lose": sum(math.comb(20, k) * F(5, 36) ** k * F(5, 6) ** (20 - k) for k in range(4)),
    },
    5: {
        "truth": 139,
        "beats_nothing": F(4475, 54),
        "endless_mean": F(5, 3),
        "three-hits": F(1, 216),
        "stretch": 120,
    },
    6: {
        "six": F(16, 36),
        "seven": F(6, 36),
        "four": F(14, 36),
        "six-or-seven": F(20, 36),
        "cost": 120,
    },
    7: {
        "worth": 30 + 120 + 150 + 210 + 240 + 210 + 180,
        "all_rolls_loss": (1 - F(215, 216) ** 20) * 3640,
        "truth": 1 - F(215, 216) ** 300,
        "exactly-one": stats.binom.pmf(1, 300, 1 / 216),
        "fair-premium": F(3640, 216),
        "stretch": math.ceil(math.log(0.5) / math.log(215 / 216)),
    },
    8: {"eight": F(5, 36), "three-doubles": F(1, 216)},
    9: {
        "long_jail": F(10, 30),
        "balance": F(4, 30),
        "long_four": F(8, 30),
        "two-tosses": F(1, 4),
    },
    10: {
        # Sums 1 to 12 meet three houses on 13, 14, 16, 18, 19 and 21; the Chance square,
        # reached by a twelve, sends one card in sixteen to each of 11, 24 and 19.
        "truth": F(2 * 45 + 3 * 50 + 5 * 55 + 5 * 55 + 4 * 60 + 2 * 70, 36) * 1000
        + F(45 + 75 + 60, 36 * 16) * 1000,
        "stay-rent": F(160_000, 36),
        "three-streets": F(14, 36),
        "payback": 10_000 / (38_000 * 0.037),
        "best_third_house": 19,
    },
    14: {
        "truth": stats.hypergeom.sf(1, 90, 5, 5),
        "two": stats.hypergeom.pmf(2, 90, 5, 5),
        "three-hits": stats.hypergeom.pmf(3, 90, 5, 5),
        "tickets": 43_949_268,
        "in-order": len([*itertools.permutations(range(16), 3)]),
        "hands": len([*itertools.combinations(monopoly.Game(["A", "B"]).board.deeds, 3)]),
        "moving": sum(
            card.effect in ("forward", "back", "next_railway", "next_utility", "jail")
            for card in monopoly.Game(["A", "B"]).board.chance
        ),
        "both-move": F(10, 16) * F(9, 15),
        "class_three": 1 - stats.hypergeom.cdf(2, 90, 5, 5) ** 390,
        "stretch": stats.hypergeom.sf(2, 45, 6, 6),
    },
    15: {
        "truth": F(1, 2),
        "sixes": F(9, 10) * F(1, 36) + F(1, 10) * F(1, 4),
        "loaded_sixes": 10,
        "fair_sixes": 10,
        "neither": 8,
        "table-read": F(
            sum(a == b for a, b in TWO_DICE if a + b >= 8), sum(a + b >= 8 for a, b in TWO_DICE)
        ),
        "one-six": F(3, 12),
        "machine": F(90, 585),
        "stretch": 7,
    },
    16: {
        "truth": dice_sums(10)[40:].sum(),
        "mean": 35,
        "spread": math.sqrt(10 * 35 / 12),
        "thirty": 210,
        "root": math.sqrt(50 * 35 / 12),
        "z-score": 30 / 13.2,
        "between": stats.norm.cdf(2) - stats.norm.cdf(-1),
        "far_out": dice_sums(10)[21:50].sum() ** 300,
        "stretch": dice_sums(20)[80:].sum(),
    },
    17: {
        "truth": stats.binom.cdf(4, 60, 1 / 6) + stats.binom.sf(15, 60, 1 / 6),
        "deviation": stats.binom.std(60, 1 / 6),
        "loaded_passes": stats.binom.pmf(range(5, 16), 60, 1 / 4).sum(),
        "limit": 40,
        "p-value": stats.binomtest(4, 5, 1 / 6, alternative="greater").pvalue,
        "margin": 0.04,
        "halve": 1600,
        "stretch": 1 - stats.binom.pmf(range(20, 41), 180, 1 / 4).sum(),
    },
}


def figure(lesson, name):
    """A figure, or the answer of the exercise or slip of that name."""
    found = activity(lesson)
    exercises = [*found.exercises, found.stretch.exercise]
    answers = {slip.key: slip.answer for one in exercises for slip in one.slips}
    return found.figures.value(
        (answers | {one.name: one.answer for one in exercises}).get(name, name)
    )


@pytest.mark.parametrize("lesson", LESSONS)
def test_figures_agree_with_hand_derivations(lesson):
    found = {name: float(figure(lesson, name)) for name in BY_HAND[lesson]}
    assert found == pytest.approx({name: float(value) for name, value in BY_HAND[lesson].items()})


def test_the_theory_is_that_of_the_games_own_models():
    stay = monopoly.jail_stay(exact=True)
    assert activity(3).theory() == (*stay["double"], sum(stay["fine"]))
    assert activity(1).theory() == tuple(firstflat.luck())
    assert activity(4).theory() == activity(5).theory() == tuple(LotteryOdds().hits())
    assert activity(7).theory() == (F(1, 216), F(215, 216))


@pytest.mark.parametrize("lesson", [5, 6, 7, 10])
def test_no_choice_changes_the_odds_that_the_model_shows(lesson):
    found = activity(lesson)
    for choice in found.choices(()):
        played = distribution(lambda roll, choice=choice: found.attempt(roll, (), choice).outcome)
        assert tuple(played[outcome] for outcome in found.outcomes) == found.theory()


def test_the_ring_agrees_with_listing_every_walk():
    def end(steps):
        square = 2
        for step in steps:
            square = {5: 2}.get((square + step) % 6, (square + step) % 6)
        return square

    ends = Counter(map(end, itertools.product((1, 2), repeat=8)))
    found = activity(9)
    played = distribution(lambda roll: found.attempt(roll, (), "").outcome)
    assert found.theory() == tuple(F(ends[square], 256) for square in range(6))
    assert played == {square: F(count, 256) for square, count in ends.items()}


def test_the_real_board_forgets_at_the_known_pace():
    distances = [activity(9).experiment.distance(rolls) for rolls in (1, 5, 10, 20)]
    assert distances == pytest.approx([0.66, 0.28, 0.11, 0.02], abs=0.005)


def test_played_and_sampled_tokens_both_follow_the_first_rolls_theory():
    found, played = activity(8), Counter()
    for seed in range(400):
        tries = []
        for place in range(found.tries):
            tries.append(found.attempt(Roller(seed, place), tries, ""))
        played.update(made.outcome for made in tries)
    possible = [square for square in found.outcomes if square != 30]
    for counts in (played, found.sample(1, 12_000)):
        assert counts[30] == 0
        expected = [12_000 * found.theory()[square] for square in possible]
        assert stats.chisquare([counts[square] for square in possible], expected).pvalue > 0.01


@pytest.mark.parametrize("lesson", [1, 3, 9, 15])
def test_the_computers_dice_and_the_samples_are_fair(lesson):
    found = activity(lesson)
    made = [found.attempt(Roller(n // 15, n % 15), (), "") for n in range(3000)]
    expected = [3000 * float(share) for share in found.theory() if share]
    for counts in (found.counts(made), found.sample(1, 3000)):
        assert stats.chisquare(counts[: len(expected)], expected).pvalue > 0.01


def test_each_rule_adds_to_the_jail_corner():
    found = activity(8).experiment
    corner = [found.long_run(stage)[10] for stage in STAGES]
    assert found.long_run("dice") == pytest.approx([1 / 40] * 40)
    assert corner == sorted(set(corner))
    assert corner[-1] == pytest.approx(0.062195, abs=1e-6)


def test_the_guides_ranges_hold_nine_simulated_classes_in_ten():
    figures, rng = activity(4).figures, random.Random(1)
    prizes, weights = [0, 5, 25, 125, 625, 3125], [6480, 1080, 180, 30, 5, 1]
    means = [sum(rng.choices(prizes, weights, k=300)) / 300 for _ in range(4000)]
    inside = sum(figures["class_low"] <= mean <= figures["class_high"] for mean in means)
    below = sum(mean < figures["truth"] for mean in means)
    assert 0.89 < inside / 4000 < 0.93
    assert below / 4000 == pytest.approx(figures["class_below"], abs=0.02)


@pytest.mark.parametrize(("tries", "chance"), [(20, 146 / 216), (300, 1 / 216), (150, 1 / 3)])
def test_usual_counts_are_the_binomial_quantiles(tries, chance):
    assert odds.usual_counts(tries, chance) == stats.binom.interval(0.9, tries, chance)


def test_what_the_texts_claim_in_words_holds():
    luck, due, travel, insure, landing, strategy = (
        activity(n).figures for n in (1, 3, 6, 7, 8, 10)
    )
    assert luck["class_low"] > luck["middle_by_lines"]
    assert due["free"] < 0.5 < due["past_half"]
    assert travel["plane_is_cheaper"] == [6]
    assert round(travel["best_hits"]) == 2
    assert (
        figure(7, "fair-premium") < insure["premium"] < (1 - insure["safe"] ** 20) * insure["worth"]
    )
    assert landing["leads_pair"] < 0.25 and landing["leads_class"] > 0.9
    assert strategy["third_best"] > len(activity(10).experiment.paybacks) / 2
    for setup in activity(10).setups:
        figures = activity(10, setup).figures
        assert figures["pay_empty"] > 0 and figures["stay_built"] > 0
        assert figures["truth"] > 2 * figures["by_board_share"]


def test_the_pot_follows_the_games_rule():
    found, tries = activity(5), []
    for choice, faces in [("plain", [5, 5, 1]), ("jackpot", [5, 2]), ("jackpot", [5, 5, 3])]:
        tries.append(found.attempt(Roller(0, 0, faces), tries, choice))
    assert [made.state for made in tries] == [16, 36, 0]
    assert [made.cash for made in tries] == [25 - 1, 5 - 5, 25 + 56 - 5]


@pytest.mark.parametrize(("choice", "cash"), [("insure", [-60, 0, 0]), ("risk", [0, -1140, 0])])
def test_a_flat_burns_once_and_insurance_covers_it(choice, cash):
    found, tries = activity(7), []
    for faces in ([2, 2, 2], [1, 1, 1], [1, 1, 1]):
        tries.append(found.attempt(Roller(0, 0, faces), tries, "" if tries else choice))
    assert [made.cash for made in tries] == cash


def test_a_seat_that_stopped_early_sets_no_record():
    assert activity(2).class_estimate([(1, 0), (4, 16), (6, 14)]) == 6


def test_a_formula_does_not_work_out_figures_that_it_does_not_name():
    figures = Figures({"rolls": "10^2 * half"}, {"half": 0.5}, lambda: pytest.fail("worked out"))
    assert figures["rolls"] == 50
