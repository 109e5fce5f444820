"""Exact answers for chains large enough to be solved by way of floats."""

import random
from fractions import Fraction

import numpy as np
import pytest
from flint import fmpz_mat

from boardlab.markov import Chain, lifting


def random_system(seed):
    rng = np.random.default_rng(seed)
    size, most = rng.integers(1, 40), 2 ** rng.integers(1, 24)
    matrix = rng.integers(-most, most + 1, (size, size)) * (rng.random((size, size)) < 0.3)
    np.fill_diagonal(matrix, np.abs(matrix).sum(axis=1) + 1)
    return matrix, rng.integers(-(2**20), 2**20, size) * (seed % 10 > 0)


def solved(matrix, vector):
    found = lifting.solve(np.array(matrix, float), np.array(vector, float))
    return found and [Fraction(numerator, found[1]) for numerator in found[0]]


@pytest.mark.parametrize("seed", range(60))
def test_a_random_system_is_solved_as_flint_solves_it(seed):
    matrix, vector = random_system(seed)
    expected = fmpz_mat(matrix.tolist()).solve(fmpz_mat(vector[:, None].tolist())).entries()
    assert solved(matrix, vector) == [Fraction(int(x.p), int(x.q)) for x in expected]


def test_denominators_that_cancel_in_the_sum_are_found():
    primes = [1009, 1009, 9973, 9973, 7]
    expected = [Fraction((-1) ** place, prime) for place, prime in enumerate(primes)]
    assert solved(np.diag(primes), [1, -1, 1, -1, 1]) == expected


@pytest.mark.parametrize(
    ("matrix", "vector"),
    [
        ([[2**40, 1], [1, 2**40]], [1, 1]),
        ([[2**26, 2**26 - 1], [2**26 + 1, 2**26]], [1, 0]),
        ([[3]], [2**52]),
    ],
)
def test_a_system_beyond_floats_is_declined(matrix, vector):
    assert solved(matrix, vector) is None


def test_an_answer_that_does_not_fit_the_equations_is_never_given(monkeypatch):
    monkeypatch.setattr(lifting, "_as_fractions", lambda digits, bits: ([1, 1], 3))
    assert solved([[3, 0], [0, 7]], [1, 1]) is None


@pytest.mark.parametrize(("up", "down"), [(1, 1), (1, 3), (3, 1), (2**40 + 1, 2**40), (10**30, 7)])
def test_a_long_ladder_has_geometric_shares_however_steep(up, down):
    size = 80
    rows = {state: {state - 1: down, state + 1: up} for state in range(1, size - 1)}
    rows = {0: {0: down, 1: up}} | rows | {size - 1: {size - 2: down, size - 1: up}}
    powers = [Fraction(up, down) ** state for state in range(size)]
    shares = Chain.from_weights(rows).stationary(exact=True)
    assert shares.tolist() == [power / sum(powers) for power in powers]


def test_a_long_fair_walk_has_the_textbook_waiting_times_and_chances():
    end = 120
    rows = {0: {0: 1}} | {k: {k - 1: 1, k + 1: 1} for k in range(1, end)} | {end: {end: 1}}
    chain = Chain.from_weights(rows)
    assert chain.steps_to_absorption(exact=True).tolist() == [k * (end - k) for k in range(1, end)]
    chances = chain.hitting_probability(end, exact=True)
    assert chances.tolist() == [Fraction(k, end) for k in range(end + 1)]


@pytest.mark.parametrize("scale", [1, 10**40])
def test_discounted_rewards_of_any_size_fit_their_equation(scale):
    rng, states = random.Random(1), range(70)
    rows = {state: {to: rng.randint(1, 9) for to in rng.sample(states, 4)} for state in states}
    rewards = [Fraction(scale * rng.randint(-99, 99), rng.randint(1, 6)) for _ in states]
    chain, discount = Chain.from_weights(rows), Fraction(9, 10)
    totals = chain.total_reward(rewards, discount=discount, exact=True).to_numpy()
    ahead = chain.matrix(exact=True).to_numpy() @ totals
    assert totals.tolist() == (rewards + discount * ahead).tolist()
