"""A browser has numpy, but no pandas, scipy or FLINT. Chains give the same answers there."""

import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from scipy.sparse import random_array
from scipy.sparse.csgraph import connected_components, shortest_path

from boardlab.markov import Chain, die, model, searches, sparse
from boardlab.markov.sparse import Sparse
from tests.markov.chains import matrices, oz, quick, ruin

SCRIPT = """
import sys
from boardlab import monopoly
from boardlab.kit import outlook
from boardlab.kit.games.pig import pig
from boardlab.kit.games.shutbox import shutbox
from boardlab.kit.games.snakes import snakes
from boardlab.markov import Chain

board = monopoly.chain()
start, end = board.states[0], board.states[-1]
ruin = Chain.from_weights({1: {0: 1, 2: 1}, 2: {1: 1, 3: 1}}, final=[0, 3])
for chain in (board, ruin, Chain([["1/2", 0.5], [1, 0]])):
    asked, first = chain.arrays, chain.states[0]
    asked.after(10**9, first), asked.history(3, first), asked.limit(first), asked.classes()
    asked.first_passages(), asked.fundamental_matrix(), asked.time_variance(first)
    asked.total_reward({first: 1}, discount=0.5), asked.count_visits(99), asked.spectrum(2)
    chain.lumped(lambda state: state == first, average=True).walk(5), chain._repr_html_()
board.watched([start, end]), board.mixing_time(), board.arrays.hitting_time(end, start)
for game in (pig(20), shutbox(), snakes()):
    outlook.outlook_of(game).chances(game.start), outlook.lengths_of(game)
print(*{"pandas", "scipy", "flint"} & set(sys.modules))

sys.modules["flint"] = None
print(ruin.arrays.absorption_probabilities(exact=True)[0, 1])
"""


def test_small_chains_and_the_small_games_import_numpy_alone():
    done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert done.stdout.split() == ["1/3"], done.stderr


def test_arrays_hold_the_values_of_the_tables():
    chain = ruin(4)
    arrays, table = chain.arrays, chain.absorption_probabilities(exact=True)
    assert (arrays.transient, arrays.absorbing) == (list(table.index), list(table.columns))
    assert arrays.absorption_probabilities(exact=True).tolist() == table.to_numpy().tolist()
    assert arrays.by_state(arrays.after(3, 2)) == chain.after(3, 2).to_dict()
    assert oz().arrays.position("snow") == 2
    assert oz().spectrum(2).tolist() == oz().spectrum().tolist()[:2]
    arrays.matrix(exact=True)[:] = 0
    assert chain.matrix(exact=True).loc[0, 0] == 1


@settings(quick, max_examples=25)
@given(matrices())
def test_fractions_without_flint_are_those_with_it(rows):
    def answers():
        chain = Chain(rows).arrays
        found = chain.long_run(0, True), chain.first_passages(True), chain.history(4, 0, True)
        found += chain.matrix(True, steps=9), chain.total_reward({0: 1}, 20, "1/2", True)
        return [one.tolist() for one in (*found, chain.hitting_time(0, 0, 5, True, again=True))]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(model, "has_flint", lambda: False)
        without = answers()
    assert without == answers()


@pytest.mark.parametrize("seed", range(12))
def test_the_searches_agree_with_scipy(seed):
    size = 60
    peer = random_array((size, size), density=0.006 * (seed + 1), random_state=seed).tocsr()
    moves = Sparse.of_dense(peer.toarray())
    ours, theirs = searches.components(moves), connected_components(peer, connection="strong")[1]
    assert ((ours[:, None] == ours) == (theirs[:, None] == theirs)).all()
    assert (ours[moves.sources] >= ours[moves.indices]).all()
    depths = shortest_path(peer, unweighted=True, indices=0)
    reached = np.flatnonzero(depths < np.inf)
    assert sorted(searches.breadth_first(moves, 0)[0]) == reached.tolist()
    assert searches.heights(moves)[reached].tolist() == depths[reached].tolist()


def test_a_chain_of_many_classes_is_solved_alike_with_and_without_scipy(monkeypatch):
    def series(score, roll):
        won = roll(die(3))
        return score if max(score) == 30 else (score[0] + (won == 1), score[1] + (won == 2))

    def answers():
        chain = Chain.from_rule(series, (0, 0)).arrays
        return np.append(chain.long_run((0, 0)), chain.steps_to_absorption())

    with_scipy = answers()
    monkeypatch.setattr(sparse, "SMALL", 10**6)
    np.testing.assert_allclose(answers(), with_scipy, rtol=1e-12)
