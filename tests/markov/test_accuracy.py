"""Floats against exact answers, on chains built to be hard."""

import math
import random
import warnings
from fractions import Fraction as F
from itertools import pairwise

import numpy as np
import pytest
from flint import arb, arb_mat, ctx, fmpq, fmpq_mat
from hypothesis import assume, given, settings, strategies as st

from boardlab import BoardlabError
from boardlab.markov import Chain, sparse
from boardlab.markov.solving import dense, elimination, parts, proved
from boardlab.markov.solving.equations import Equations
from boardlab.markov.solving.system import System
from tests.markov.chains import quick


def assert_nine_digits(found, exact):
    """As the manual promises: from 1e-270 up, and smaller ones to within that."""
    for one, right in zip(np.ravel(found), np.ravel(np.array(exact, object)), strict=True):
        if right == math.inf or right > 1e308:
            assert one == math.inf
        elif right < 1e270:
            assert abs(F(one) - right) <= (right / 10**9 if right > 1e-270 else 1e-270)


def line(ups, order=None):
    """A walk that is held at its ends, with (up, down) weights by state; and its exact shares."""
    top, shares = len(ups) - 1, [F(1)]
    rows = {at: {min(at + 1, top): up, max(at - 1, 0): down} for at, (up, down) in enumerate(ups)}
    for (up, down), (next_up, next_down) in pairwise(ups):
        shares.append(shares[-1] * F(up, up + down) / F(next_down, next_up + next_down))
    total, order = sum(shares), order or range(top + 1)
    return Chain.from_weights({at: rows[at] for at in order}), [shares[at] / total for at in order]


def test_a_long_drifting_walk_keeps_its_tiny_shares():
    chain, shares = line([(9, 1)] * 331)
    assert_nine_digits(chain.stationary(), shares)
    assert chain.stationary()[300] == pytest.approx(2.1e-29, rel=0.01, abs=0)
    with pytest.warns(UserWarning, match="return to 0, .*given as inf"):
        assert_nine_digits(chain.return_times(), [1 / share for share in shares])
    assert_nine_digits(chain.after(10**9, 0), shares)


@pytest.mark.parametrize(("low", "high"), [(20, 401), (401, 20), (400, 401), (700, 699)])
@pytest.mark.parametrize("shuffled", [False, True])
def test_a_barrier_too_high_for_floats_puts_the_mass_on_the_right_side(low, high, shuffled):
    order = random.Random(1).sample(range(low + high), low + high) if shuffled else None
    chain, shares = line([(1, 9)] * low + [(9, 1)] * high, order)
    assert_nine_digits(chain.stationary(), shares)


def test_a_trickle_too_thin_for_floats_still_fills_a_pond():
    """Two steep climbs, each of which leads one way to the foot of the other."""
    rows = {}
    for side, height in enumerate((450, 451)):
        for at in range(height):
            above = (side, at + 1) if at + 1 < height else (1 - side, 0)
            rows[side, at] = {above: 1, (side, max(at - 1, 0)): 9}
    shares = Chain.from_weights(rows).stationary()
    assert shares.loc[(1, 0)] / shares.loc[(0, 0)] == pytest.approx(9, rel=1e-9)


@st.composite
def hard_chains(draw):
    """Drifting stretches, rare jumps between them and two ends, with the states in any order."""
    rng, size = random.Random(draw(st.integers(0, 10**6))), draw(st.integers(3, 24))
    rarest, has_ends = draw(st.sampled_from([1, 12, 40, 120])), draw(st.booleans())
    rows = {}
    for at in rng.sample(range(size), size):
        targets = {(at + 1) % size, max(at - 1, 0), rng.choice([at, at, rng.randrange(size)])}
        rows[at] = {to: rng.randint(1, 9) * 10 ** rng.randint(0, rarest) for to in targets}
    return Chain.from_weights(rows | ({0: {0: 1}, size // 2: {size // 2: 1}} if has_ends else {}))


@pytest.mark.parametrize("as_if_large", [False, True])
@settings(quick, max_examples=30)
@given(chain=hard_chains())
def test_every_answer_has_nine_right_digits_or_says_that_it_cannot(chain, as_if_large):
    last = max(chain.states)
    questions = [
        lambda exact: chain.long_run(last, exact),
        lambda exact: chain.return_times(exact),
        lambda exact: chain.first_passage([0, len(chain.states) // 2], exact),
        lambda exact: chain.hitting_probability(0, exact),
        lambda exact: chain.total_reward({last: 1}, discount=0.999999999999, exact=exact),
    ]
    if chain.classes()["closed"].sum() > 1:
        questions += [chain.absorption_probabilities, chain.fundamental_matrix]
    with pytest.MonkeyPatch.context() as patch, warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*given as inf")
        if as_if_large:
            for name in ("SMALL", "MAX_DENSE_STATES", "_SMALL_CLASS"):
                patch.setattr(parts, name, 0)
            patch.setattr(sparse, "_LARGE", 0)
        for ask in questions:
            exact = ask(True).to_numpy()
            try:
                assert_nine_digits(ask(False), exact)
            except BoardlabError as error:
                assert "overflow" in str(error) and exact[exact != math.inf].max() > 1e308


@settings(quick, max_examples=8)
@given(hard_chains())
def test_eigenvalues_and_far_steps_agree_with_numbers_of_a_thousand_digits(chain):
    with ctx.workprec(3_300):
        rows = [
            [arb(p.numerator) / p.denominator for p in row] for row in chain.matrix(True).values
        ]
        far = [float(entry) for entry in (arb_mat(rows) ** 10**15).entries()]
    assert_nine_digits(chain.matrix(steps=10**15), list(map(F, far)))
    with warnings.catch_warnings(action="ignore"):
        found = chain.spectrum().dropna().to_numpy()
    matrix = fmpq_mat(
        [[fmpq(*p.as_integer_ratio()) for p in row] for row in chain.matrix(True).values]
    )
    roots = np.array([complex(root) for root, _ in matrix.charpoly().complex_roots()])
    assert np.abs(found[:, None] - roots).min(axis=1).max() < 1e-9


@settings(quick, max_examples=20)
@given(hard_chains())
def test_a_variance_is_as_right_as_the_manual_says(chain):
    ends = [0, len(chain.states) // 2]
    means, variances = chain.first_passage(ends, True), chain.time_variance(ends, True)
    assume(means.max() < 1e130)
    for found, mean, right in zip(chain.time_variance(ends), means, variances, strict=True):
        assert abs(F(found) - right) <= max(right / 10**9, mean**2 / 10**15)


def sticky_halves(size, link, seed=0):
    """Two tangled halves and a rare link. The moves are as likely back as forth, by weight."""
    rng, rows = random.Random(seed), {at: {} for at in range(size)}
    pairs = [
        (at, (at + step) % size) for at in range(size) for step in (2, 2 * rng.randrange(size))
    ]
    for one, other in pairs:
        rows[one][other] = rows[other][one] = rng.randint(1, 9) * link
    rows[0][1] = rows[1][0] = 1
    total = sum(sum(row.values()) for row in rows.values())
    return Chain.from_weights(rows), [F(sum(row.values()), total) for row in rows.values()]


@pytest.mark.parametrize("link", [1, 10**6, 10**12, 10**30])
@pytest.mark.parametrize("method", ["factoring", "iterating", "elimination", "dense"])
def test_each_method_alone_is_right_or_declines(method, link, monkeypatch):
    chain, shares = sticky_halves(420, link)
    for module in {proved, elimination, dense} - {globals().get(method, proved)}:
        monkeypatch.setattr(module, "solve", lambda *_: None)
    monkeypatch.setattr(parts, "_part_by_part", lambda _: None)
    monkeypatch.setattr(proved, "_WIDEST_BAND", 0 if method == "iterating" else 10**6)
    monkeypatch.setattr(proved, "_MOST_ITERATIONS", 600)
    try:
        assert_nine_digits(chain.stationary(), shares)
    except BoardlabError as error:
        assert "nine right digits" in str(error)
        assert method in ("factoring", "iterating") and link > 1


@pytest.mark.parametrize("transposed", [False, True])
def test_a_residual_is_as_right_as_it_claims_and_far_finer_than_a_float(transposed):
    rng, size = np.random.default_rng(1), 40
    moves = rng.random((size, size)) ** 30 * (1 - np.eye(size)) / size
    leaks, gains = rng.random((2, size)) ** 30
    system = System(sparse.Sparse.of_dense(moves), leaks, gains[:, None], transposed)
    values, exact = dense.solve(system)[:, 0], np.frompyfunc(F, 1, 1)
    matrix = np.diag(exact(moves).sum(axis=1) + exact(leaks)) - exact(moves)
    right = exact(gains) - (matrix.T if transposed else matrix) @ exact(values)
    found, unseen = Equations(system).residual(gains, values)
    assert (abs(exact(found) - right) <= unseen).all()
    assert (unseen < 1e-18 * matrix.diagonal() * values).all()


def test_a_time_that_hardly_varies_keeps_its_variance():
    rows = {at: {at + 1: 10**30, at: 1} for at in range(50)}
    chain = Chain.from_weights(rows, final=50)
    assert_nine_digits(chain.time_variance(), chain.time_variance(exact=True))


@pytest.mark.parametrize("up", [1, 3])
def test_a_drifting_walks_eigenvalues_are_real(up):
    values = line([(up, 6 - up)] * 101)[0].spectrum()
    waves = [2 * math.sqrt(up * (6 - up)) / 6 * math.cos(math.pi * k / 101) for k in range(1, 101)]
    assert not values.to_numpy().imag.any()
    np.testing.assert_allclose(np.sort(values.to_numpy().real), sorted([1, *waves]), atol=1e-12)


def slide(size):
    """Each state steps on, or falls back to the first. All eigenvalues but one are 0."""
    return Chain.from_weights({at: {min(at + 1, size - 1): 5, 0: 1} for at in range(size)})


def test_sensitive_eigenvalues_are_found_exactly_or_left_out():
    assert slide(60).spectrum().tolist() == [1] + [0] * 59
    rows = {at: {min(at + 2, 59): 1, max(at - 1, 0): 20} for at in range(60)}
    values = Chain.from_weights(rows).spectrum().to_numpy()
    matrix = Chain.from_weights(rows).matrix().to_numpy()
    for power in (1, 2, 30):
        assert (values**power).sum() == pytest.approx(np.linalg.matrix_power(matrix, power).trace())
    with pytest.warns(UserWarning, match="259 of the 260 eigenvalues"):
        values = slide(260).spectrum()
    assert values[0] == 1 and values[1:].isna().all()


def test_a_move_too_rare_for_floats_is_not_lost_by_watching():
    ends = line([(1, 9)] * 400 + [(9, 1)] * 401)[0].watched([0, 800])
    assert len(ends.classes()) == 1
    with pytest.raises(BoardlabError, match="exact=True"):
        ends.stationary()


def test_groups_too_rare_to_weigh_are_reported():
    chain, _ = line([(9, 1)] * 400)
    with pytest.warns(UserWarning, match="too small for floats"):
        chain.lumped(lambda at: at // 10, average=True)
