"""Where a token stands after some turns, and the chain with real decks."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from boardlab import BoardlabError, firstflat, monopoly
from boardlab.monopoly import Place, Rules
from boardlab.monopoly.board import Card
from tests.own_boards import monopoly_board
from tests.ui.table.visit import visit


def test_one_turn_by_hand():
    shares = monopoly.landing("us", Rules(extra_roll_on_double=False), turns=1, exact=True)
    # A roll of 7 draws a card. Of its 16 cards, one goes back to square 4 and one on to square 5.
    by_card = Fraction(6, 36) * Fraction(1, 16)
    assert list(shares[3:7]) == [Fraction(n, 36) + by_card * (n in (3, 4)) for n in (2, 3, 4, 5)]
    assert sum(shares) == 1 and monopoly.landing(turns=0)[0] == 1


@pytest.mark.parametrize("jail", ["pay", "stay"])
def test_three_turns_agree_with_whole_games(jail):
    class Token(monopoly.Bot):
        def jail(self, view, decision):
            return monopoly.PayFine() if jail == "pay" else monopoly.Roll()

    rules = Rules(cards_with_replacement=True, starting_cash=10**7, auctions=False)
    seen = np.zeros(41)
    for seed in range(150):
        names = list("ABCDEFGH")
        game = monopoly.Game(names, rules=rules, seed=seed, bots=Token, position={}, max_rounds=3)
        for token in game.view.state.tokens:
            seen[token.place.row(game.board)] += 1
    expected = monopoly.landing(turns=3, jail=jail).to_numpy() * seen.sum()
    possible = expected > 0
    assert not seen[~possible].any()
    assert ((seen - expected)[possible] ** 2 / expected[possible]).sum() < 72  # 99.9% of chi²(39)


def test_many_turns_give_the_long_run_from_any_start():
    long_run = monopoly.landing(jail="stay", per="turn")
    for start in ("Dunakorzó", Place(10, jail=2)):
        assert np.allclose(monopoly.landing(jail="stay", turns=200, start=start), long_run)
    assert monopoly.landing(jail="stay", turns=1, start=Place(10, jail=1))[40] > 5 / 6
    for prisoner in ("In jail", "börtönben"):
        assert monopoly.landing(turns=0, start=prisoner)[40] == 1


def test_first_flats_token_after_two_moves_is_the_sum_of_two_dice():
    shares = firstflat.landing(turns=2, exact=True)
    assert shares[shares > 0].to_dict() == {
        1 + n: Fraction(6 - abs(n - 7), 36) for n in range(2, 13)
    }


def test_the_slider_shades_the_board_with_those_chances():
    page = visit(monopoly.Game(["A", "B"], "us", position={"players": {"B": {"square": 20}}}))
    page.click("Heat map")
    page.fill("tab.heat_turns", "3")
    assert page.figure["data"][0]["x"][0] == pytest.approx(monopoly.landing("us", turns=3).max())
    page.fill("tab.heat_start", "1")
    assert f"{monopoly.landing('us', turns=3, start=20)[1]:.1%}" in page.text("overlay")
    page.fill("tab.heat_turns", "21")
    assert "long run" in page.figure["layout"]["title"]["text"]


def test_real_decks_agree_with_a_chain_written_by_hand():
    cards = [Card("forward", to=0), Card("gain", amount=1), Card("ahead", steps=2)]
    kinds = ["chance", "lot", "lot", "chest", "chance", "lot", "lot"]
    board = monopoly_board(kinds, cards, chest=cards[:2], dice=(3,))
    moves = np.zeros((8, 3, 2, 8, 3, 2))
    for square, chance, chest, roll in product(range(8), range(3), range(2), (1, 2, 3)):
        to, tops = (square + roll) % 8, [chance, chest]
        if to in (1, 5):
            to, tops[0] = [to + 2, 0, to][chance], (chance + 1) % 3
        elif to == 4:
            to, tops[1] = [0, 4][chest], 1 - chest
        moves[square, chance, chest, to, *tops] += 1 / 3
    by_hand = np.linalg.matrix_power(moves.reshape(48, 48), 4096)[0].reshape(8, 6).sum(axis=1)
    table = monopoly.real_decks(board, order={"chance": [2, 0, 1], "chest": [0, 1]})
    assert np.allclose(table.real[:8], by_hand, atol=1e-10)
    assert np.allclose(table.usual, monopoly.landing(board))
    assert np.allclose(table.gap, table.real - table.usual) and table.gap.abs().max() > 1e-3


def test_decks_that_do_not_cycle_give_the_usual_chain():
    assert monopoly.real_decks("uk", decks=()).gap.abs().max() < 1e-12


def test_a_jail_card_that_is_held_makes_the_other_cards_likelier():
    returned, held = (
        monopoly.real_decks("us", decks="chance", jail_cards_held=held).real[[7, 22, 36]].sum()
        for held in (False, True)
    )
    assert held / returned == pytest.approx((5 / 15) / (6 / 16), 0.02)


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ({"order": {"chance": [0, 0]}}, "each card once"),
        ({"decks": "chanse"}, "Did you mean"),
        ({"rules": Rules(dice=(20, 20))}, "Let one deck cycle"),
    ],
)
def test_what_cannot_be_worked_out_is_refused(terms, message):
    with pytest.raises(BoardlabError, match=message):
        monopoly.real_decks(**terms)
