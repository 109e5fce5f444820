"""Exact answers for long chains, and for weights of any size."""

import random
from fractions import Fraction

import pytest

from boardlab.markov import Chain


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
