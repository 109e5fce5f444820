import io
import random
from decimal import Decimal
from fractions import Fraction as F
from typing import NamedTuple

import numpy as np
import pandas as pd
import pytest
import sympy
from scipy.sparse import csr_array

from boardlab import BoardlabError
from boardlab.markov import Chain, Chance, die, distribution
from tests.markov.chains import lazy_ring, oz

THIRDS = [[F(1, 3), F(2, 3)], [F(1, 10), F(9, 10)]]
FLOATS = np.array(THIRDS, dtype=float)


@pytest.mark.parametrize(
    "matrix",
    [
        THIRDS,
        FLOATS,
        FLOATS.tolist(),
        csr_array(FLOATS),
        sympy.Matrix(THIRDS),
        sympy.SparseMatrix(FLOATS),
        100 * FLOATS,
        Chain(THIRDS).graph(),
        pd.DataFrame(FLOATS).reset_index(),
        pd.DataFrame(FLOATS).stack(),
        pd.DataFrame(FLOATS).rename_axis(index="from", columns="to").stack().reset_index(),
        [(0, 0, "1/3"), (1, 1, 0.9), (0, 1, "2/3"), (1, 0, 0.1)],
        pd.DataFrame(FLOATS),
        pd.DataFrame(FLOATS)[[1, 0]],
        pd.read_csv(io.StringIO(pd.DataFrame(FLOATS)[[1, 0]].to_csv()), index_col=0),
        [["1/3", " 2 / 3 "], ["10%", "0,9"]],
        (("0.333333333333333", "0.666666666666667"), (Decimal("0.1"), 1 - 0.1)),
    ],
)
def test_every_way_to_write_a_matrix_gives_the_same_fractions(matrix):
    chain = Chain(matrix)
    assert chain.states == [0, 1]
    assert chain.matrix(exact=True).to_numpy().tolist() == THIRDS


@pytest.mark.parametrize(("one", "two"), [(0.8, 0.2), (0.7, 0.3), (1 / 3, 2 / 3), (0.9, 0.1)])
def test_what_subtraction_leaves_of_a_zero_is_no_move(one, two):
    row = [one, two, 1 - one - two]
    assert row[2]
    for rows in ([row] * 3, np.array([row] * 3), [row, row, ["1", 0, 0]]):
        assert Chain(rows).matrix().iloc[0].tolist() == [one, two, 0]
        assert Chain(rows).matrix(True).iloc[0, 2] == 0


@pytest.mark.parametrize(
    "row",
    [[0.333] * 3, [0.1667, 0.6667, 0.1667], [33.3] * 3, ["33.3%"] * 3, [0.6667, 0.01667, 0.3167]],
)
def test_a_row_whose_rounding_explains_its_sum_is_rescaled_with_a_warning(row, recwarn):
    quiet = Chain([row] * 3, rescale=True)
    assert not recwarn
    with pytest.warns(UserWarning, match="rounded.*0, 1, 2") as caught:
        assert Chain([row] * 3).matrix(True).equals(quiet.matrix(True))
    assert caught[0].filename == __file__
    assert set(quiet.matrix(True).sum(axis=1)) == {1}


@pytest.mark.parametrize("row", [[0.333, 0.333, 0.331], [33, 33, 33], [3, 1, 4], [0.5, 0.4, 0]])
def test_other_sums_need_rescale(row):
    with pytest.raises(BoardlabError, match="rescale=True"):
        Chain([row] * 3)
    np.testing.assert_allclose(Chain([row] * 3, rescale=True).stationary(), row / np.sum(row))


VISITS = ["door", "shop", "shop", "till"]
SEEN = pd.Series(VISITS[:-1], name="now"), pd.Series(VISITS[1:], name="next")
MOVES = [("door", "shop", 2), ("shop", "shop", 1), ("shop", "till", 1)]


@pytest.mark.parametrize(
    ("table", "states"),
    [
        (pd.crosstab(*SEEN), None),
        (pd.crosstab(*SEEN, margins=True), None),
        (pd.crosstab(*SEEN, normalize="index"), ["till", "shop", "door"]),
        (pd.crosstab(*SEEN).reset_index(), None),
        (pd.crosstab(*SEEN, margins=True, normalize="index"), None),
        (pd.DataFrame(MOVES), None),
        (pd.DataFrame(MOVES).pivot(index=0, columns=1, values=2), None),
        (pd.DataFrame({"from": SEEN[0], "to": SEEN[1]}), None),
        (MOVES, None),
        ([[0, 3, 0], [0, 1, 1]], ["door", "shop", "till"]),
        ([[0, 0, 0], [0, 0, 3], [1, 0, 1]], ["till", "door", "shop"]),
        (csr_array([[0, 3, 0], [0, 1, 1]]), ["door", "shop", "till"]),
    ],
)
def test_a_state_with_no_row_must_be_named_final(table, states):
    with pytest.raises(BoardlabError, match=r"final=\['till'\]"):
        Chain(table, states, rescale=True)
    steps = Chain(table, states, rescale=True, final=["till"]).steps_to_absorption(exact=True)
    assert steps.to_dict() == {"door": 3, "shop": 2}
    with pytest.raises(BoardlabError, match=r"'shop' is not final|no row|rows, but"):
        Chain(table, states, rescale=True, final=["till", "shop"])


def test_a_crosstab_of_numbered_states_is_matched_by_name():
    table = pd.crosstab(pd.Series([0, 1, 1], name="now"), pd.Series([1, 1, 2], name="next"))
    assert Chain.from_weights(table, final=2).steps_to_absorption().to_dict() == {0: 3, 1: 2}
    with pytest.raises(BoardlabError, match=r"final=\[2\]"):
        Chain.from_weights(table)
    assert Chain.from_weights({0: {1: 5}}, final=1).walk() == [0, 1]


@pytest.mark.parametrize("end", [(9, 9), "won", ((9,), 9)])
def test_loc_finds_a_tuple_state(end):
    chain = Chain([[0, 1, 0], [0.5, 0, 0.5], [0, 0, 1]], [(0, 0), (0, 1), end])
    steps, visits = chain.steps_to_absorption(), chain.fundamental_matrix(exact=True)
    assert steps.loc[(0, 0)] == steps[0, 0] == steps.round(3).loc[0, 0] == 4
    assert steps.loc[[(0, 1)]].tolist() == steps.loc[steps < 4].tolist() == [3]
    assert (
        visits.loc[(0, 1), (0, 0)] == visits.loc[(0, 1)].loc[(0, 0)] == visits[0, 0].loc[0, 1] == 1
    )
    assert visits.loc[:, (0, 0)].tolist() == [2, 1]
    assert chain.absorption_probabilities().loc[(0, 0), end] == 1
    assert chain.history(1, (0, 0)).loc[1, (0, 1)] == 1


def test_single_precision_is_near_enough():
    np.testing.assert_allclose(Chain(FLOATS.astype("float32")).matrix(), FLOATS, rtol=1e-6)


@pytest.mark.parametrize(
    ("matrix", "states", "message"),
    [
        ([[1, 0], [0.5, 0.4]], "ab", "Row 'b' sums to 0.9, not to 1"),
        ([["1/2", "1/3"], [0, 1]], None, "Row 0 sums to 5/6"),
        ([[1, F(1, 10**12)], [0, 1]], None, "sums to 1000000000001/1000000000000"),
        ([[0.33] * 3] * 3, None, "0.99, not to 1.*rescale=True"),
        ([[0.9, 0.5], [0.1, 0.5]], None, "swap rows and columns"),
        ([[1.5, 0], [0, 1]], None, "column 0: 1.5 is not a chance"),
        ([[1.5, -0.5], [0, 1]], None, "column 1: -0.5 is not a chance"),
        (np.array([[np.nan, 1], [0, 1]]), None, "nan is not a chance"),
        ([[1.0, float("nan")], [0, 1]], None, "nan is not a chance"),
        ([[None, 1], [0, 1]], None, "None is not a chance"),
        ([["1/0", 1], [0, 1]], None, "'1/0' is not a chance"),
        ([[10**400, 0], [0, 1]], None, "huge number is not a chance"),
        ([[[1], [0]], [[0], [1]]], None, r"\[1\] is not a chance"),
        (np.ones((1, 1, 1)), None, "is not a chance"),
        ([[1, 0], [1]], None, "row 1 needs 2 entries, and has 1"),
        ([0.5, 0.5], None, "must be square"),
        ([], None, "at least one state"),
        ("matrix.csv", None, "list of rows"),
        (None, None, "list of rows"),
        ({"a": {"a": 1}}, None, "from_weights"),
        ([[1]], "ab", "1 rows, but there are 2 states"),
        ([[1]], 5, "must be a list"),
        ([[1]], [[0]], "fixed value"),
        (THIRDS, "aa", "Two states are named 'a'"),
        (pd.DataFrame(THIRDS, ["a", "b"], ["a", "c"]), None, "row for 'b', but no column"),
        ([[1]], range(10**9), "at most 20,000,000 states"),
    ],
)
def test_a_bad_matrix_is_refused_with_its_cause(matrix, states, message):
    with pytest.raises(BoardlabError, match=message):
        Chain(matrix, states)


def test_named_states_pick_a_dataframes_rows_by_name():
    chain = Chain(pd.DataFrame(THIRDS, ["a", "b"], ["a", "b"]), states=["b", "a"])
    assert chain.states == ["b", "a"]
    assert chain.matrix(True).loc["a", "b"] == F(2, 3)


class Spot(NamedTuple):
    square: int
    doubles: int


@pytest.mark.parametrize("states", [[Spot(0, 0), Spot(1, 2)], ["a", None], [1, 2.5], [(), (1,)]])
def test_any_states_stay_single_labels(states):
    chain = Chain(THIRDS, states)
    shares = chain.stationary(exact=True)
    assert [type(state) for state in shares.index] == [type(state) for state in states]
    assert dict(shares.items()) == {states[0]: F(3, 23), states[1]: F(20, 23)}
    assert list(chain.first_passage(states[1])) == [1.5, 0]
    assert chain.walk(0, states[1]) == [states[1]]
    assert Chain(chain.matrix()).states == states


def test_a_chain_is_not_changed_through_what_went_in_or_came_out():
    given = FLOATS.copy()
    chain = Chain(given)
    given[:] = 0
    for exact in (False, True):
        table = chain.matrix(exact)
        table.iloc[0, 0] = 0
    chain.states.clear()
    assert chain.matrix(True).to_numpy().tolist() == THIRDS
    np.testing.assert_allclose(chain.matrix(), FLOATS)


@pytest.mark.parametrize("scale", [7, F(1, 10**400), 10**400])
def test_a_table_of_weights_may_have_any_scale(scale):
    rows = [[scale * entry for entry in row] for row in THIRDS]
    for table in (rows, sympy.Matrix(rows), pd.DataFrame(rows)):
        np.testing.assert_allclose(Chain.from_weights(table).matrix(), FLOATS)


def test_weights_are_divided_by_their_rows_sum():
    chain = Chain.from_weights({"b": {"b": 10**400, "a": 2 * 10**400}, "a": {"b": 0.5, "a": "9/2"}})
    assert chain.matrix(True).to_numpy().tolist() == THIRDS


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ({1: {2: 1}}, "1 leads to 2, which has no row"),
        ({1: {1: 0}}, "leads nowhere"),
        ({1: {1: -1}}, "0 or more"),
        ({1: [1]}, "must map"),
        ([1], "Weights are given as"),
    ],
)
def test_bad_weights_are_refused(rows, message):
    with pytest.raises(BoardlabError, match=message):
        Chain.from_weights(rows)


def test_a_rule_may_roll_several_times_with_any_chance():
    def step(state, roll):
        if state == "play" and roll(Chance({True: 1, False: 2})):
            return "won" if roll(die(4)) == 4 else "play"
        return "won" if state == "won" else "play"

    assert Chain.from_rule(step, "play").steps_to_absorption(exact=True)["play"] == 12


def test_a_rules_walk_begins_at_its_start_though_states_are_sorted():
    chain = Chain.from_rule(lambda n, roll: n if n in (0, 9) else n + roll(Chance([-1, 1])), 5)
    assert chain.states == list(range(10))
    assert chain.walk(0) == [5]


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (lambda state, roll: state + roll(die(6)), "more than 5,000 states.*raise max_states="),
        (lambda state, roll: None, "From 0 it returned None"),
        (lambda state, roll: [state], "must return the next state"),
        (lambda state, roll: roll(6), "only roll a chance step"),
        (lambda state, roll: next(n for n in range(999) if roll(die(6)) == 6), "200 times"),
        (5, "must be a function"),
    ],
)
def test_a_bad_rule_is_refused(step, message):
    with pytest.raises(BoardlabError, match=message):
        Chain.from_rule(step, 0, max_states=5_000)


def test_a_state_that_grows_is_stopped_before_it_fills_the_memory(monkeypatch):
    monkeypatch.setattr("boardlab.markov.building.rules._MOST_BYTES", 0)
    for grow, start in ((lambda n, roll: 1024 * n, 1), (lambda past, roll: (*past, 1), ())):
        with pytest.raises(BoardlabError, match="too large to keep"):
            Chain.from_rule(grow, start, max_states=5_000)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda c: c.after(1, "rian"), "not a state.*rain"),
        (lambda c: c.after(1, None), "not a state"),
        (lambda c: c.after(-1, "rain"), "steps"),
        (lambda c: c.after(1.5, "rain"), "steps"),
        (lambda c: c.after(1, {"rain": 0.5}), "sum to 0.5"),
        (lambda c: c.after(1, [1, 0]), "2 numbers for 3 states"),
        (lambda c: c.after(1, [[1], [0, 0], 0]), "must be a number"),
        (lambda c: c.after(10**9, "rain", exact=True), "digits"),
        (lambda c: c.history(10**7, "rain"), "1,000,000"),
        (lambda c: c.first_passage([]), "at least one"),
        (lambda c: c.first_passage([["rain"]]), "not a state"),
        (lambda c: c.mixing_time(0), "within"),
        (lambda c: c.walk(10**9), "100,000,000"),
        (lambda c: c.walk(5, seed="x"), "seed"),
        (lambda c: c.count_visits(10**10, walkers=100), "steps"),
        (lambda c: c.total_reward({"rain": "x"}, 3), "must be a number"),
        (lambda c: c.total_reward({"rain": 1}, discount=2), "discount"),
        (lambda c: c.lumped(3), "function or a mapping"),
        (lambda c: c.lumped({"rain": ["snow"]}), "name of its group"),
        (lambda c: lazy_ring(1001).stationary(exact=True), "limited to 1,000 states"),
    ],
)
def test_a_bad_question_is_refused(ask, message):
    with pytest.raises(BoardlabError, match=message):
        ask(oz())


@pytest.mark.parametrize("draw", [lambda: random.randint(0, 1), lambda: np.random.randint(2)])
def test_a_rule_that_draws_its_own_chance_gives_no_chain_and_no_distribution(draw):
    with pytest.raises(BoardlabError, match="not pure"):
        Chain.from_rule(lambda state, roll: draw(), 0)
    with pytest.raises(BoardlabError, match="not pure"):
        distribution(lambda roll: draw())


def test_a_die_that_was_not_rolled_is_no_state():
    with pytest.raises(BoardlabError, match="Roll it"):
        Chain.from_rule(lambda state, roll: die(6), 0)


@pytest.mark.parametrize("rescale", [False, True])
def test_three_moves_between_numbered_states_are_not_taken_for_a_matrix(rescale):
    chain = Chain([(0, 1, 1), (1, 0, 0.5), (1, 1, 0.5)], rescale=rescale)
    assert chain.matrix().to_numpy().tolist() == [[0, 1], [0.5, 0.5]]
    assert Chain([(0, 1, 1), (1, 0, 1), (1, 1, 0)], rescale=True).states == [0, 1, 2]
