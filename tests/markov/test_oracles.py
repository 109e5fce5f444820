"""Random chains against quantecon (floats), sympy (fractions) and the defining equations."""

import math
from fractions import Fraction

import numpy as np
import pytest
import quantecon
import sympy
from hypothesis import assume, given, strategies as st

from boardlab import BoardlabError
from boardlab.markov import Chain
from tests.markov.chains import matrices, quick


def floats(values):
    return np.array(values, dtype=float)


def fractions(matrix):
    return [[Fraction(int(entry.p), int(entry.q)) for entry in row] for row in matrix.tolist()]


def same(ask, expected):
    """`ask(exact)` gives exactly these Fractions, and floats near them."""
    exact = ask(True).to_numpy()
    assert exact.tolist() == expected
    assert all(isinstance(entry, Fraction) or entry == math.inf for entry in exact.flat)
    np.testing.assert_allclose(ask(False), floats(expected).reshape(exact.shape), 1e-10, 1e-13)


@quick
@given(matrices())
def test_classes_period_and_stationary_agree_with_quantecon(rows):
    chain, peer = Chain(rows), quantecon.MarkovChain(floats(rows))
    classes = chain.classes()
    assert sorted(classes["states"]) == sorted(map(list, peer.communication_classes))
    assert sorted(classes["states"][classes["closed"]]) == sorted(map(list, peer.recurrent_classes))
    assert chain.period() == peer.period
    for shares in peer.stationary_distributions:
        np.testing.assert_allclose(chain.long_run(int(shares.argmax())), shares, atol=1e-13)
    if peer.num_recurrent_classes == 1:
        np.testing.assert_allclose(chain.stationary(), peer.stationary_distributions[0], atol=1e-13)
    else:
        with pytest.raises(BoardlabError, match=f"{peer.num_recurrent_classes} closed classes"):
            chain.stationary()


@quick
@given(matrices(irreducible=True))
def test_an_irreducible_chain_agrees_with_sympy(rows):
    chain, matrix, size = Chain(rows), sympy.Matrix(rows), len(rows)
    (vector,) = (matrix.T - sympy.eye(size)).nullspace()
    shares = vector.T / sum(vector)
    same(chain.stationary, fractions(shares)[0])
    same(chain.return_times, [1 / share for share in fractions(shares)[0]])
    z = (sympy.eye(size) - matrix + sympy.ones(size, 1) * shares).inv()
    same(chain.fundamental_matrix, fractions(z))
    passages = sympy.Matrix([[(z[0, 0] - z[start, 0]) / shares[0] for start in range(size)]])
    same(lambda exact: chain.first_passage(0, exact), fractions(passages)[0])


@quick
@given(matrices(), st.integers(0, 40))
def test_steps_and_rewards_agree_with_sympys_powers(rows, steps):
    chain, matrix, size = Chain(rows), sympy.Matrix(rows), len(rows)
    powers = [sympy.eye(size)]
    for _ in range(steps):
        powers.append(powers[-1] * matrix)
    same(lambda exact: chain.after(steps, 0, exact), fractions(powers[-1])[0])
    same(lambda exact: chain.history(steps, 0, exact), [fractions(p)[0] for p in powers])
    pay, half = [at - 2 for at in range(size)], sympy.Rational(1, 2)
    for factor in (1, half):
        total = sum((factor**t * p for t, p in enumerate(powers[:-1])), sympy.zeros(size))
        expected = fractions((total * sympy.Matrix(pay)).T)[0]
        same(lambda exact, by=str(factor): chain.total_reward(pay, steps, by, exact), expected)
    for_ever = (sympy.eye(size) - half * matrix).inv() * sympy.Matrix(pay)
    same(lambda exact: chain.total_reward(pay, None, 0.5, exact), fractions(for_ever.T)[0])


@quick
@given(matrices())
def test_absorption_agrees_with_sympy(rows):
    size = len(rows)
    rows = [[entry / 2 for entry in row] + [0, 0] for row in rows]
    for at, row in enumerate(rows):
        row[size + at % 2] = Fraction(1, 2)
    rows += [[0] * size + [1, 0], [0] * size + [0, 1]]
    chain, matrix = Chain(rows), sympy.Matrix(rows)
    visits = (sympy.eye(size) - matrix[:size, :size]).inv()
    same(chain.fundamental_matrix, fractions(visits))
    same(chain.absorption_probabilities, fractions(visits * matrix[:size, size:]))
    same(chain.steps_to_absorption, [sum(row) for row in fractions(visits)])


@quick
@given(matrices())
def test_each_class_has_the_gcd_of_its_return_steps_as_its_period(rows):
    powers = {step: np.linalg.matrix_power(floats(rows), step) for step in range(1, 22)}
    for states, _, period in Chain(rows).classes().to_numpy():
        returns = [step for step, power in powers.items() if power[states[0], states[0]]]
        assert period == math.gcd(*returns)


@quick
@given(matrices())
def test_the_hitting_time_distribution_has_the_right_mass_and_mean(rows):
    chain, start = Chain(rows), len(rows) - 1
    times = chain.hitting_time(0, start)
    ever, mean = chain.hitting_probability(0, True)[start], chain.first_passage(0, True)[start]
    assert times.sum() == pytest.approx(float(ever), abs=1e-10)
    assert (mean == math.inf) == (ever < 1)
    if ever == 1:
        assert times @ times.index.to_numpy() == pytest.approx(float(mean), rel=1e-7)
    stopped = sympy.Matrix([[1] + [0] * start, *rows[1:]])
    assert chain.hitting_time(0, start, 9, True).sum() == fractions(stopped**9)[start][0]


@quick
@given(matrices())
def test_the_long_run_is_the_mean_of_late_steps_and_a_limit_exists_if_they_agree(rows):
    chain = Chain(rows)
    late = np.linalg.matrix_power(floats(rows), 2**18)[0]
    cycle = np.array([late := late @ floats(rows) for _ in range(420)])
    np.testing.assert_allclose(floats(chain.long_run(0, True)), cycle.mean(axis=0), atol=1e-8)
    if np.ptp(cycle, axis=0).max() < 1e-9:
        np.testing.assert_allclose(chain.limit(0), late, atol=1e-8)
    else:
        with pytest.raises(BoardlabError, match="no limit"):
            chain.limit(0)


@quick
@given(matrices(irreducible=True), st.sampled_from([0.3, 0.01]))
def test_mixing_time_is_the_first_step_that_near(rows, within):
    chain = Chain(rows)
    assume(chain.period() == 1)
    steps = chain.mixing_time(within)
    shares = quantecon.MarkovChain(floats(rows)).stationary_distributions[0]
    powers = [np.linalg.matrix_power(floats(rows), step) for step in range(steps + 1)]
    distances = [np.abs(power - shares).sum(axis=1).max() / 2 for power in powers]
    assert distances[-1] <= within + 1e-12 < min(distances[:-1], default=1)
    np.testing.assert_allclose(chain.distance(steps), distances, atol=1e-12)


@quick
@given(matrices())
def test_the_spectrum_has_sympys_characteristic_polynomial(rows):
    values = Chain(rows).spectrum().to_numpy()
    expected = floats(sympy.Matrix(rows).charpoly().all_coeffs())
    np.testing.assert_allclose(np.poly(values), expected, atol=1e-9)
    assert values[0] == pytest.approx(1)
    assert (np.diff(np.abs(values)) < 1e-9).all()


@quick
@given(matrices(irreducible=True))
def test_watching_and_averaging_keep_the_stationary_distribution(rows):
    chain = Chain(rows)
    shares, seen = chain.stationary(True), chain.states[::2]
    same(chain.watched(seen).stationary, list(shares[seen] / shares[seen].sum()))
    lumped = chain.lumped(lambda state: state % 3, average=True)
    same(lumped.stationary, [shares.iloc[group::3].sum() for group in lumped.states])
