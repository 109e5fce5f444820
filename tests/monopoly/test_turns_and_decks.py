"""Where a token stands after some turns, and the chain with real decks."""

import random
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

from boardlab import BoardlabError, firstflat, monopoly
from boardlab.monopoly import Place, Rules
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


def test_real_decks_agree_with_a_walk_written_by_hand():
    board = monopoly.Game(["A", "B"], "tiny").board
    order = list(range(len(board.chance)))[::-1]
    table = monopoly.real_decks("tiny", order={"chance": order})
    size, deck, dice, seen = len(board.squares), order[:], random.Random(1), Counter()
    square, rolls = 0, 400_000
    for _ in range(rolls):
        square = (square + dice.randint(1, 6)) % size
        jailed = board.kinds[square] == "go_to_jail"
        if board.kinds[square] == "chance":
            deck.append(deck.pop(0))
            card = board.chance[deck[-1]]
            jailed = card.effect == "jail"
            square = (square + (board.steps_of(card, square) or 0)) % size
        square = board.jail if jailed else square
        seen[size if jailed else square] += 1
    walked = np.array([seen[row] for row in range(size + 1)]) / rolls
    assert np.abs(walked - table.real).max() < 0.0012
    assert np.allclose(table.usual, monopoly.landing("tiny"))
    assert np.allclose(table.gap, table.real - table.usual) and table.gap.abs().max() > 1e-4


def test_decks_that_do_not_cycle_give_the_usual_chain():
    assert monopoly.real_decks("uk", decks=()).gap.abs().max() < 1e-12


def test_a_jail_card_that_is_held_makes_the_other_cards_likelier():
    returned, held = (
        monopoly.real_decks("us", decks="chance", jail_cards_held=held, names=True).real
        for held in (False, True)
    )
    assert held["Chance (7)"] / returned["Chance (7)"] == pytest.approx((5 / 15) / (6 / 16), 0.02)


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
