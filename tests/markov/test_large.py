"""Chains that are too large for a dense matrix, against closed forms."""

import math
import re
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from scipy.sparse import csr_array, diags_array, kronsum

import boardlab
from boardlab import BoardlabError
from boardlab.markov import Chain, die

SIZE = 30_000


def walk_on_a_line(up):
    stay = np.zeros(SIZE)
    stay[[0, -1]] = 1 - up, up
    return Chain(diags_array([1 - up, stay, up], offsets=[-1, 0, 1], shape=(SIZE, SIZE)))


@pytest.fixture(scope="module")
def queue():
    return walk_on_a_line(0.25)


def test_a_long_queue(queue):
    np.testing.assert_allclose(queue.stationary()[:500], 2 / 3 ** np.arange(1.0, 501), rtol=1e-9)
    assert queue.first_passage(0)[1_000] == pytest.approx(2_000, rel=1e-9)
    assert queue.time_variance(0)[1_000] == pytest.approx(6_000, rel=1e-9)
    assert queue.after(20, 500)[500] == pytest.approx(math.comb(20, 10) * (3 / 16) ** 10)
    assert queue.mixing_time(start=5) == np.argmax(queue.distance(40, start=5) <= 0.25)
    assert repr(queue) == "<Chain: 30,000 states, irreducible, aperiodic>"
    assert len(queue._repr_html_()) < 10_000
    busy = queue.lumped(lambda length: length > 0, average=True)
    np.testing.assert_allclose(busy.matrix(), [[3 / 4, 1 / 4], [1 / 2, 1 / 2]])
    np.testing.assert_allclose(queue.watched([0, 1]).stationary(), [3 / 4, 1 / 4])
    assert Counter(queue.walk(30_000, seed=1))[0] == pytest.approx(20_000, rel=0.03)
    counts = queue.count_visits(100, walkers=200, seed=1)
    by_length = counts.groupby(counts.index > 0).sum()
    assert queue.test_counts(by_length, 200, by=lambda length: length > 0).p_value > 0.01


def test_a_fair_walk_takes_the_square_of_its_length():
    steps = walk_on_a_line(0.5).first_passage([0, SIZE - 1])
    np.testing.assert_allclose(steps, np.arange(SIZE) * np.arange(SIZE)[::-1], rtol=1e-9)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda chain: chain.matrix(), "30,000 × 30,000"),
        (lambda chain: chain.matrix(steps=2), "30,000 × 30,000"),
        (lambda chain: chain.fundamental_matrix(), "30,000 × 30,000"),
        (lambda chain: chain.canonical_form(), "30,000 × 30,000"),
        (lambda chain: chain.spectrum(), "30,000 × 30,000"),
        (lambda chain: chain.first_passages(), "one column"),
        (lambda chain: chain.mixing_time(), "Give start="),
        (lambda chain: chain.distance(3), "Give start="),
        (lambda chain: chain.after(10**12, 0), "long_run"),
        (lambda chain: chain.stationary(exact=True), "Leave out exact"),
        (lambda chain: chain.first_passage(SIZE - 1), "overflow"),
    ],
)
def test_what_would_be_dense_or_endless_is_refused(queue, ask, message):
    with pytest.raises(BoardlabError, match=message):
        ask(queue)


def test_a_cube_of_many_dimensions_is_solved_by_iterating():
    """Ehrenfest's fleas, told apart. The mean way home from next door is 2ⁿ − 1."""
    fleas, states = 14, np.arange(2**14)
    targets = (states[:, None] ^ (1 << np.arange(fleas))).ravel()
    chain = Chain(csr_array((np.ones(len(targets)), (states.repeat(fleas), targets))), rescale=True)
    assert chain.first_passage(0)[1] == pytest.approx(2**fleas - 1, rel=1e-9)
    assert chain.period() == 2


def test_a_grid_is_crossed_to_nine_digits_in_plain_floats():
    """The way there and back takes the graph's edges times its resistance, twice over."""
    side = 150
    line = diags_array([1.0, 1.0], offsets=[-1, 1], shape=(side, side))
    steps = Chain(kronsum(line, line), rescale=True).first_passage(side**2 - 1)[0]
    # The resistance between opposite corners, from the waves that the grid can hold (Wu, 2004).
    waves = np.arange(side)
    rates, ends = 4 * np.sin(np.pi * waves / 2 / side) ** 2, np.cos(np.pi * waves / 2 / side) ** 2
    ends *= np.where(waves, 2, 1) / side
    is_odd = np.add.outer(waves, waves) % 2 == 1
    resistance = 4 * (np.outer(ends, ends)[is_odd] / np.add.outer(rates, rates)[is_odd]).sum()
    assert steps == pytest.approx(2 * side * (side - 1) * resistance, rel=1e-11)


def test_no_answer_rests_on_a_long_double():
    """On Windows and on Apple silicon it is a plain float."""
    sources = Path(boardlab.__file__).parent.rglob("*.py")
    assert not [path for path in sources if re.search(b"longdouble|float128", path.read_bytes())]


def test_a_rule_of_many_small_classes_is_solved_part_by_part(monkeypatch):
    monkeypatch.setattr("boardlab.markov.solving.parts._BATCH", 500)

    def series(score, roll):
        """The first to 80 points wins, and one rally in three is played again."""
        won = roll(die(3))
        return score if max(score) == 80 else (score[0] + (won == 1), score[1] + (won == 2))

    chain = Chain.from_rule(series, (0, 0))
    assert len(chain.states) == 6_560
    ends = [math.comb(79 + lost, lost) / 2 ** (80 + lost) for lost in range(80)]
    settled = chain.limit((0, 0))
    np.testing.assert_allclose([settled[80, lost] for lost in range(80)], ends, rtol=1e-9)
    assert chain.hitting_probability(lambda score: score[0] == 80).loc[(0, 79)] == 2.0**-80


def test_an_interrupt_ends_a_build_and_its_bar(monkeypatch, capsys):
    monkeypatch.setattr("boardlab._base.progress._QUIET_SECONDS", -1)

    def endless(count, roll):
        if count == 100:
            raise KeyboardInterrupt
        return count + 1

    with pytest.raises(KeyboardInterrupt):
        Chain.from_rule(endless, 0)
    assert "States" in capsys.readouterr().err
