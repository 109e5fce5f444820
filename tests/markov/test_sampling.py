from itertools import pairwise

import numpy as np
import pytest
from scipy.stats import chi2

from boardlab.markov import Chain
from boardlab.markov.sampling import Sampler
from boardlab.markov.sparse import Sparse
from tests.markov.chains import lazy_ring, oz, ruin, snakes_and_ladders


def uneven(size):
    rng = np.random.default_rng(size)
    weights = rng.random((size, size)) ** 3 * (rng.random((size, size)) < 0.6)
    weights += 0.1 * np.roll(np.eye(size), 1, axis=1)
    return Chain(weights / weights.sum(axis=1, keepdims=True))


CHAINS = {
    "uneven": uneven(7),
    "wide": uneven(60),
    "periodic": Chain([[0, 0, 0.3, 0.7], [0, 0, 0.9, 0.1], [0.2, 0.8, 0, 0], [0.5, 0.5, 0, 0]]),
    "rarer than a table cell": Chain([[0.9999, 0.0001], [0.5, 0.5]]),
    "too slow to splice": lazy_ring(400, stay=9),
}


@pytest.mark.parametrize("name", CHAINS)
def test_a_long_walks_moves_have_the_matrixs_chances(name):
    matrix = CHAINS[name].matrix().to_numpy()
    path, size = np.array(CHAINS[name].walk(1_300_000, seed=1)), len(matrix)
    assert len(path) == 1_300_001
    moves = np.bincount(path[:-1] * size + path[1:], minlength=size**2).reshape(size, size)
    assert not moves[matrix == 0].any()
    expected = moves.sum(axis=1, keepdims=True) * matrix
    used = expected > 5
    statistic = ((moves - expected)[used] ** 2 / expected[used]).sum()
    assert 0.001 < chi2.sf(statistic, used.sum() - size) < 0.999


def test_the_splices_leave_no_mark_on_how_long_a_state_is_held():
    """Stays here are about as long as a spliced piece, so a biased joint would show."""
    path = np.array(Chain([[0.998, 0.002], [0.004, 0.996]]).walk(5_000_000, seed=2))
    stays = np.diff(np.flatnonzero(np.diff(path)))
    assert stays[1::2].mean() == pytest.approx(500, rel=0.04)
    assert stays[0::2].mean() == pytest.approx(250, rel=0.04)


def test_a_cycle_is_walked_in_order_across_splices():
    path = Chain(np.roll(np.eye(7), 1, axis=1)).walk(100_000, start=3)
    assert path == [(3 + step) % 7 for step in range(100_001)]


def test_a_seed_fixes_the_walk_and_a_longer_one_extends_it():
    long = oz().walk(60_000, "snow", seed=5)
    assert long[0] == "snow"
    assert ("nice", "nice") not in set(pairwise(long))
    for steps in (0, 10, 30_000):
        assert oz().walk(steps, "snow", seed=5) == long[: steps + 1]
    assert oz().walk(100, "snow", seed=6) != long[:101]


def test_short_walks_end_where_the_theory_says():
    chain = ruin(3)
    ends = [chain.walk(60, 1, seed=seed)[-1] for seed in range(600)]
    assert ends.count(0) / 600 == pytest.approx(2 / 3, abs=0.06)
    assert set(ends) == {0, 3}
    assert set(chain.walk(50_000, 1, seed=1)[100:]) in ({0}, {3})


def test_the_table_gives_each_move_exactly_its_share_of_the_line():
    matrix = uneven(9).matrix().to_numpy()
    ends, targets = Sampler(Sparse.of_dense(matrix))._flat
    np.testing.assert_allclose(
        np.diff(ends, prepend=0) * 9 / ends[-1], matrix[matrix > 0], atol=1e-12
    )
    assert list(targets) == list(matrix.nonzero()[1])


@pytest.mark.parametrize("size", [3, 60, 300])
def test_the_table_settles_only_cells_that_lie_within_one_move(size):
    sampler = Sampler(Sparse.of_dense(uneven(size).matrix().to_numpy()))
    (ends, targets), starts = sampler._flat, np.arange(len(sampler._table)) << 32
    first, last = (ends.searchsorted(at, side="right") for at in (starts, starts + 2**32 - 1))
    assert (sampler._table == np.where(first == last, targets[first], size)).all()


@pytest.mark.parametrize(("steps", "walkers"), [(40_000, 3), (30, 3_000), (30, 1_000_000)])
def test_counts_of_few_many_and_crowds_of_walkers_fit_the_chain(steps, walkers):
    chain = uneven(7) if walkers < 10 else snakes_and_ladders()
    counts = chain.count_visits(steps, walkers, seed=3)
    assert counts.sum() == steps * walkers
    assert counts.equals(chain.count_visits(steps, walkers, seed=3))
    expected = walkers * chain.history(steps, 0).iloc[1:].sum()
    np.testing.assert_array_less(abs(counts - expected), 6 * np.sqrt(30 * expected) + 1e-9)
    assert chain.test_counts(counts, walkers).p_value > 0.005


def test_walkers_may_start_from_a_distribution():
    counts = Chain(np.eye(2)).count_visits(1, 10_000, start=[0.2, 0.8], seed=1)
    assert counts[0] == pytest.approx(2_000, abs=160)
