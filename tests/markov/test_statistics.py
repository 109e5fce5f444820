"""Fitting a chain to walks, and testing counts against one."""

from collections import Counter
from fractions import Fraction as F
from itertools import pairwise, product

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest, chisquare

from boardlab import BoardlabError
from boardlab.markov import Chain, count_test, fit
from tests.markov.chains import lazy_ring, oz, ruin

STICKY = Chain([[0.9, 0.1], [0.1, 0.9]])


def test_a_fit_counts_moves_within_walks_but_not_between_them():
    for fitted in (
        fit("aab", "baba"),
        fit([list("aab"), list("baba")]),
        fit(pd.Series([*"aab"]), np.array([*"baba"])),
    ):
        assert fitted.counts.to_numpy().tolist() == [[1, 2], [2, 0]]
        assert fitted.chain.matrix(True).loc["a", "b"] == F(2, 3)
        assert fitted.table()[["from", "to", "count"]].to_numpy().tolist()[2] == ["b", "a", 2]


def test_the_intervals_are_scipys_exact_binomial_ones():
    fitted = fit(oz().walk(200, seed=1), level=0.9)
    for source, target in product(fitted.chain.states, repeat=2):
        test = binomtest(fitted.counts.loc[source, target], fitted.counts.loc[source].sum())
        ends = fitted.low.loc[source, target], fitted.high.loc[source, target]
        assert ends == pytest.approx(tuple(test.proportion_ci(0.9)))


def test_the_intervals_cover_the_truth():
    chain = oz()
    fits = [fit(chain.walk(150, seed=seed), states=chain.states) for seed in range(150)]
    covered = [f.low.loc["rain", "snow"] <= 0.25 <= f.high.loc["rain", "snow"] for f in fits]
    assert 0.93 <= np.mean(covered) < 1


def test_a_state_that_was_never_left_is_not_guessed():
    with pytest.raises(BoardlabError, match="No move from 'c' was seen"):
        fit("abac")
    assert fit("abac", final=["c"]).chain.steps_to_absorption(True)["a"] == 3


@pytest.mark.parametrize(
    ("walks", "options", "message"),
    [
        ((), {}, "two states or more"),
        ((5,), {}, "must be a list"),
        (([1, float("nan"), 1],), {}, "no gap between"),
        (([1, {}],), {}, "numbers, texts or tuples"),
        (("aba",), {"level": 95}, "level"),
        (("aba",), {"states": "a"}, "'b' is not a state"),
        (("aba",), {"final": ["a"]}, "not final"),
        ((pd.DataFrame({"a": [1], "b": [1]}),), {}, "one column"),
    ],
)
def test_bad_walks_are_refused(walks, options, message):
    with pytest.raises(BoardlabError, match=message):
        fit(*walks, **options)


@pytest.mark.parametrize(("steps", "walkers"), [(100, 1), (500, 200), (60_000, 1)])
def test_true_counts_are_rejected_one_time_in_ten_where_the_table_rejects_half(steps, walkers):
    tests = [
        STICKY.test_counts(STICKY.count_visits(steps, walkers, seed=seed), walkers, seed=seed + 999)
        for seed in range(120)
    ]
    assert 0.03 < np.mean([test.p_value <= 0.1 for test in tests]) < 0.18
    assert np.mean([test.naive_p_value <= 0.1 for test in tests]) > 0.45


@pytest.mark.parametrize("steps", [2_000, 100_000])
def test_counts_of_another_chain_are_rejected(steps):
    counts = Chain([[0.9, 0.1], [0.2, 0.8]]).count_visits(steps, seed=1)
    assert STICKY.test_counts(counts).p_value < 0.002


@pytest.mark.parametrize("counts", [[42, 60, 98], [24_800, 25_150, 50_050]])
def test_for_independent_draws_it_is_pearsons_test(counts):
    chances = np.array([0.25, 0.25, 0.5])
    counts = np.array(counts)
    peer = chisquare(counts, chances * counts.sum())
    test = Chain([chances] * 3).test_counts(dict(enumerate(counts)))
    assert (test.statistic, test.naive_p_value) == pytest.approx(tuple(peer))
    assert test.p_value == pytest.approx(peer.pvalue, abs=0.03)


def test_the_covariance_of_counts_is_that_of_all_paths():
    model = oz()._model
    paths = list(product(range(3), repeat=5))
    chances = [
        np.prod([model.floats.matrix[move] for move in pairwise((1, *path))]) for path in paths
    ]
    counts = [np.bincount(path, minlength=3) for path in paths]
    expected = np.cov(np.transpose(counts), aweights=chances, ddof=0)
    found = count_test._covariance(model, np.eye(3)[1], 5, np.eye(3))
    np.testing.assert_allclose(found, expected, atol=1e-12)


def test_counts_may_be_of_groups():
    chain = lazy_ring(6)
    counts = Counter(state // 2 for state in chain.walk(300, seed=1)[1:])
    test = chain.test_counts(counts, by=lambda state: state // 2)
    assert test.table["observed"].to_dict() == counts
    assert test.table["expected"].sum() == pytest.approx(300)
    assert test.p_value > 0.05


def test_an_impossible_visit_refutes_the_chain():
    assert ruin(5).test_counts({2: 1, 5: 1}, start=1).p_value == 0


@pytest.mark.parametrize(
    ("counts", "message"),
    [
        ({0: 3}, "2 walks of one length"),
        ({}, "sum to 0"),
        ({0: 0.5}, "whole"),
        ([1, 1], "must map"),
    ],
)
def test_bad_counts_are_refused(counts, message):
    with pytest.raises(BoardlabError, match=message):
        STICKY.test_counts(counts, walkers=2)


@pytest.mark.parametrize("gap", [None, float("nan"), np.nan, pd.NA, pd.NaT])
def test_a_missing_value_is_a_gap_in_a_walk(gap):
    walk = ["a", "b", "a", "a", gap, "a", "a"]
    for given in (walk, pd.Series(walk), np.array(walk, dtype=object)):
        chain = fit(given).chain
        assert chain.states == ["a", "b"]
        assert 3 * chain.matrix(True).loc["a", "a"] == 2


def test_none_is_a_state_if_it_is_named_as_one():
    assert fit([1, None, 1], states=[1, None]).chain.period() == 2
