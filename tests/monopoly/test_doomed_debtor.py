"""A debtor who cannot raise the debt leaves the estate as it stands, unless a deal saves them."""

import pytest

import boardlab
from boardlab import coach
from boardlab.monopoly import (
    Accept,
    Bundle,
    GoBankrupt,
    Lift,
    Mortgage,
    Offer,
    Pass,
    Sell,
    SellGroup,
)
from tests.engine.forging import SAMPLES
from tests.monopoly.helpers import BROWN, CASH, asked, built, cash, owner, play, refused, sale
from tests.monopoly.test_debt_and_endings import owing
from tests.random_play import snapshot


@pytest.mark.parametrize("price", [1, 59_999])
def test_a_doomed_debtor_sells_to_a_third_player_only_for_enough_to_pay(price):
    game = owing({"cash": 0, "deeds": [39]}, {}, mortgaged=[39])
    refused(game, sale("C", [39], price), "deal_doomed")
    refused(game, Offer("A", Bundle(cash=price), Bundle((39,))), "deal_doomed", by="C")
    play(game, sale("C", [39], 60_000), Accept(), Pass())
    assert (owner(game, 39), cash(game)[:2]) == ("C", [0, CASH + 60_000])


def test_nor_can_a_jail_card_or_a_swap_be_slipped_past_the_creditor():
    game = owing({"cash": 0, "deeds": [39], "jail_cards": 1}, {"deeds": [1]}, mortgaged=[39])
    refused(game, Offer("C", Bundle(jail_cards=1), Bundle(cash=1)), "deal_doomed")
    refused(game, Offer("C", Bundle((39,)), Bundle((1,))), "deal_doomed")
    play(game, GoBankrupt(), Pass())
    assert (owner(game, 39), len(game.view.state.jail_cards[1])) == ("B", 1)


def test_a_doomed_debtor_may_not_load_the_estate_with_mortgages():
    game = owing({"cash": 0, "deeds": [*BROWN, 39]}, {}, buildings=built(BROWN, 1))
    refused(game, Mortgage(39), "doomed")
    play(game, SellGroup(1), GoBankrupt())
    assert (game.view.loans[1], cash(game)[1]) == ([], CASH + 5_000)


def test_nor_pull_down_the_buildings_that_the_end_of_a_short_game_hands_over():
    game = owing({"cash": 0, "deeds": BROWN}, buildings=built(BROWN, 1), rules={"variant": "short"})
    refused(game, Sell(1), "doomed")
    refused(game, SellGroup(1), "doomed")
    assert play(game, GoBankrupt()).view.state.level[1] == 1


def test_a_deal_with_the_creditor_can_make_the_rest_of_the_debt_payable():
    game = owing({"cash": 0, "deeds": [1, 3, 39]}, {})
    play(game, Offer("B", Bundle((1,)), Bundle(debt=10_000)), Accept())
    refused(game, Mortgage(39), "doomed")
    play(game, Offer("B", Bundle((3,)), Bundle(debt=30_000)), Accept(), Mortgage(39))
    assert asked(game) == ("B", "roll")


def test_a_creditor_who_raises_money_to_lift_opens_no_way_round_the_first_debt():
    b = {"cash": 2_000, "deeds": [16, 18, 19, 5, 15]}
    game = owing({"cash": 0, "deeds": [1, 39]}, {}, b=b, mortgaged=[39])
    play(game, Offer("B", Bundle((39,)), Bundle(debt=1_000)), Accept(), Lift(39))
    assert asked(game) == ("B", "debt")
    refused(game, Mortgage(1), "doomed", by="A")
    refused(game, sale("C", [1], 5_000), "not_now", by="A")
    play(game, Mortgage(5), Mortgage(15))
    assert (asked(game), game.decision.amount) == (("A", "debt"), 59_000)
    assert not game.view.state.mortgaged[39]


def test_a_version_1_save_keeps_the_rulings_that_it_was_played_by():
    """The debtor mortgaged two deeds and sold one for 1 Ft, to a buyer not asked to lift it."""
    game = boardlab.load(SAMPLES / "monopoly-doomed-v1.json")
    assert game.view.state.owner[1] == 2
    assert snapshot(game.replay()) == snapshot(game)
    assert coach.luck(game).loc["Anna", "rent_paid"] == -60_000
    for _ in range(6):
        game.undo()
    assert asked(game) == ("Anna", "debt")


def test_a_version_2_save_has_the_rulings():
    refused(boardlab.load(SAMPLES / "monopoly-doomed-v2.json"), Mortgage(39), "doomed")
