from collections import Counter
from fractions import Fraction

import msgspec
import numpy as np
import pytest

from boardlab import BoardlabError, monopoly
from boardlab.engine.tables.exact import as_fractions
from boardlab.monopoly import Place, Rules
from boardlab.monopoly.board import Board, Square
from boardlab.monopoly.odds.walker import Brancher
from tests.monopoly import oracle
from tests.monopoly.helpers import HUNGARY
from tests.random_setups import invented_board

#: Truman Collins, "Probabilities in the Game of Monopoly": the US board, per roll, leaving jail
#: at once, in per cent. Squares 0 to 39 (10 is visiting), then in jail.
COLLINS = """
    3.0961 2.1314 1.8849 2.1624 2.3285 2.9631 2.2621 0.8650 2.3210 2.3003
    2.2695 2.7017 2.6040 2.3721 2.4649 2.9200 2.7924 2.5945 2.9356 3.0852
    2.8836 2.8358 1.0480 2.7357 3.1858 3.0659 2.7072 2.6789 2.8074 2.5861
    0.0000 2.6774 2.6252 2.3661 2.5006 2.4326 0.8669 2.1864 2.1799 2.6260
    3.9499
"""


def percent(figure):
    return pytest.approx(figure / 100, abs=1e-6)


def test_all_41_of_collins_figures():
    shares = monopoly.landing("us")
    assert list(shares.index) == list(range(41))
    assert list(shares) == [percent(float(figure)) for figure in COLLINS.split()]


def test_collins_long_stay_needs_the_roll_after_jail():
    shares = monopoly.landing("us", Rules(roll_again_after_jail=True), jail="stay")
    assert list(shares[[40, 24, 0]]) == [percent(9.4569), percent(2.9929), percent(2.9143)]
    assert monopoly.landing("us", jail="stay")[40] == percent(9.3855)


def test_the_jail_square_visitors_and_prisoners_together():
    assert monopoly.landing("us")[[10, 40]].sum() == percent(6.2195)


def test_rolls_in_a_turn_and_turns_that_end_in_jail():
    shares = monopoly.chain("us").stationary()
    turns = sum(share for place, share in shares.items() if not place.doubles)
    assert 1 / turns == pytest.approx(1.186624, abs=1e-6)
    assert monopoly.landing("us", per="turn")[40] == percent(4.6871)
    assert monopoly.jail_risk("us").sum() == percent(4.6871)


def test_the_number_of_states():
    assert [len(monopoly.chain(jail=jail).states) for jail in ("pay", "stay")] == [118, 120]


def test_square_36_leads_to_jail_with_chance_17_in_256():
    board = msgspec.structs.replace(HUNGARY, rules=Rules(dice=(2,)))
    # From 34 a two-sided die leads to 35 or to 36.
    chances = as_fractions(Brancher(board, board.rules, "pay").places(Place(34)))
    assert 2 * chances[Place(10, jail=1)] == Fraction(17, 256)


def test_the_stay_in_jail():
    stay = monopoly.jail_stay(exact=True)
    assert stay["double"].sum() == Fraction(91, 216)
    assert list(stay["fine"]) == [0, 0, Fraction(125, 216)]
    assert sum(turns * chance for turns, chance in stay.sum(axis=1).items()) == Fraction(91, 36)
    assert monopoly.jail_stay().to_numpy().sum() == pytest.approx(1)


def test_the_stay_follows_the_rules():
    stay = monopoly.jail_stay(rules=Rules(dice=(4, 4), jail_turns=2), exact=True)
    assert stay.to_numpy().tolist() == [[Fraction(1, 4), 0], [Fraction(3, 16), Fraction(9, 16)]]


def rows_of(chain):
    matrix = chain.matrix(exact=True).to_numpy()
    return {
        state: {target: chance for target, chance in zip(chain.states, row, strict=True) if chance}
        for state, row in zip(chain.states, matrix, strict=True)
    }


CHANGES = [
    ("hungary", {}, {}),
    ("uk", {}, {}),
    ("us", {"roll_again_after_jail": True}, {"again": True}),
    ("us", {"dice": (4, 4, 4), "jail_turns": 5}, {"dice": (4, 4, 4), "tries": 5}),
    ("us", {"dice": (8,), "jail_turns": 1}, {"dice": (8,), "tries": 1}),
    ("us", {"dice": (3, 6), "doubles_limit": 2}, {"dice": (3, 6), "limit": 2}),
    ("us", {"doubles_limit": 1}, {"limit": 1}),
    ("us", {"doubles_limit": None}, {"limit": None}),
    ("us", {"extra_roll_on_double": False, "roll_again_after_jail": True}, {"extra": False}),
]


@pytest.mark.parametrize("jail", ["pay", "stay"])
@pytest.mark.parametrize(("board", "rules", "by_hand"), CHANGES)
def test_every_chance_equals_that_of_a_chain_written_by_hand(board, rules, by_hand, jail):
    derived = rows_of(monopoly.chain(board, Rules(**rules), jail))
    assert derived == oracle.per_roll(board, jail == "pay", **by_hand)


@pytest.mark.parametrize("jail", ["pay", "stay"])
def test_the_chain_per_turn_and_the_risk_of_jail_equal_brute_force(jail):
    rules, dice = Rules(dice=(2, 3)), {"dice": (2, 3)}
    chain = monopoly.chain(rules=rules, jail=jail, per="turn")
    risk, rows = Counter(), rows_of(chain)
    for start, share in chain.stationary(exact=True).items():
        ends, causes = Counter(), Counter()
        for path, cause, chance in oracle.whole_turns(start, "hungary", jail == "pay", **dice):
            ends[path[-1]] += chance
            causes[cause] += chance
        assert rows[start] == ends
        risk.update({cause: share * chance for cause, chance in causes.items() if cause})
    assert monopoly.jail_risk(rules=rules, jail=jail, exact=True).to_dict() == risk


@pytest.mark.parametrize("per", ["roll", "turn"])
def test_exact_shares_are_fractions_that_sum_to_one_and_match_the_floats(per):
    exact = monopoly.landing(jail="stay", per=per, exact=True)
    assert {type(share) for share in exact} == {Fraction} and exact.sum() == 1
    assert np.allclose(exact.astype(float), monopoly.landing(jail="stay", per=per), atol=1e-14)


def test_a_turn_that_the_fine_uses_up_counts_per_turn_but_not_per_roll():
    rules = Rules(fine_ends_turn=True)
    assert rows_of(monopoly.chain(rules=rules, per="turn"))[Place(10, jail=1)] == {Place(10): 1}
    assert np.allclose(monopoly.landing(rules=rules), monopoly.landing())


def test_a_ring_with_no_jail_and_no_cards_is_uniform():
    ring = Board("Ring", 1, 1, 1, (Square("start", "S"), *[Square("parking", "P")] * 6))
    assert list(monopoly.landing(ring, exact=True)) == [Fraction(1, 7)] * 7 + [0]
    assert list(monopoly.jail_risk(ring)) == [0, 0, 0]
    with pytest.raises(BoardlabError, match="no jail"):
        monopoly.jail_stay(ring)


@pytest.mark.parametrize("number", range(25))
def test_the_chains_shortcuts_change_no_chance_on_any_board(number):
    board, rules = invented_board(number), Rules(dice=(3, 4), roll_again_after_jail=True)
    plain = Brancher(board, rules, "stay", merge=False)
    for place, row in rows_of(monopoly.chain(board, rules, "stay")).items():
        ends = Counter()
        for trip, chance in as_fractions(plain.trips(place)).items():
            ends[trip.place] += chance
        assert row == ends


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"jail": "pey"}, "Did you mean “pay”"),
        ({"per": "round"}, "roll, turn"),
        ({"board": "usa"}, "Did you mean “us”"),
        ({"rules": {"dice": (6,)}}, "monopoly.Rules"),
    ],
)
def test_a_bad_argument_is_named(arguments, cause):
    with pytest.raises(BoardlabError, match=cause):
        monopoly.landing(**arguments)
