import pytest

from boardlab.monopoly import Accept, Build, Bundle, Lift, Mortgage, Offer, Pass, Sell, SellGroup
from tests.monopoly.helpers import (
    CASH,
    ORANGE,
    asked,
    cash,
    gains,
    owner,
    play,
    refused,
    sale,
    start,
)


def test_lots_railways_utilities_and_jail_cards_are_traded_at_any_price():
    game = start({"deeds": [1, 5], "jail_cards": 1}, {"deeds": [12]})
    play(game, Offer("B", Bundle((1, 5), jail_cards=1), Bundle((12,), cash=7)))
    assert asked(game) == ("B", "deal")
    refused(game, Accept(), "not_your_decision", by="A")
    play(game, Accept())
    assert [owner(game, deed) for deed in (1, 5, 12)] == ["B", "B", "A"]
    assert list(game.standings()["jail_cards"]) == [0, 1]
    assert (gains(game), asked(game)) == ([7, -7], ("A", "roll"))


def test_a_refused_offer_changes_nothing():
    game = play(start({"deeds": [1]}), sale("B", [1], 100), Pass())
    assert (owner(game, 1), gains(game)) == ("A", [0, 0])


def test_two_players_may_trade_in_a_thirds_turn():
    game = play(start({}, {"deeds": [1]}, {}), sale("C", [1], 100), by="B")
    assert (owner(play(game, Accept()), 1), asked(game)) == ("C", ("A", "roll"))


def test_a_trade_makes_and_breaks_a_group():
    game = play(start({"deeds": [1]}, {"deeds": [3]}), sale("B", [1], 100), Accept())
    assert game.view.rent(3) == 800 and Build(3) in game.options_for("B")
    play(play(game, sale("A", [3], 100), by="B"), Accept())
    assert game.view.rent(1) == 200 and Build(1) not in game.options_for("B")


def test_no_lot_is_traded_while_its_group_has_a_house():
    game = start({"deeds": ORANGE}, buildings={19: 1})
    refused(game, sale("B", [16], 100), "deal_unbuilt")
    refused(game, Offer("A", Bundle(cash=1), Bundle(ORANGE)), "deal_unbuilt", by="B")


@pytest.mark.parametrize(
    ("offer", "rule"),
    [
        (Offer(1, Bundle((1,))), "no_gifts"),
        (Offer(1, Bundle(cash=5)), "no_gifts"),
        (Offer(1, take=Bundle(cash=5)), "no_gifts"),
        (Offer(1), "no_gifts"),
        (Offer(1, Bundle((1,), cash=900), Bundle(cash=5)), "no_gifts"),
        (Offer(1, Bundle((1,), cash=5), Bundle(cash=5)), "no_gifts"),
        (Offer(1, Bundle(cash=900), Bundle(cash=5)), "no_loans"),
        (sale(1, [3], 5), "deal_own"),
        (sale(1, [1, 1], 5), "deal_own"),
        (sale(1, [99], 5), "deal_own"),
        (Offer(1, Bundle(jail_cards=1), Bundle(cash=5)), "deal_own"),
        (sale(1, [1], -5), "deal_amounts"),
        (sale(1, [1], CASH + 1), "deal_cash"),
        (Offer(1, Bundle((1,)), Bundle(debt=5)), "deal_debt"),
        (sale(0, [1], 5), "deal_partner"),
        (sale(2, [1], 5), "deal_partner"),
        (sale(-1, [1], 5), "deal_partner"),
        (sale(3, [1], 5), "deal_partner"),
    ],
)
def test_no_gifts_no_loans_and_nothing_that_one_does_not_have(offer, rule):
    refused(start({"deeds": [1]}, {"deeds": [3]}, {"bankrupt": True}), offer, rule)


@pytest.mark.parametrize("move", [Sell(1), Sell(5), SellGroup(1)])
@pytest.mark.parametrize("mortgaged", [[], [1, 5]])
def test_no_deed_can_be_sold_to_the_bank(move, mortgaged):
    refused(start({"deeds": [1, 5]}, mortgaged=mortgaged), move, "sell_buildings_only")


def test_a_mortgage_brings_half_the_price_once():
    game = play(start({"deeds": [37]}), Mortgage(37))
    assert (gains(game)[0], owner(game, 37)) == (17_500, "A")
    refused(game, Mortgage(37), "mortgage_once")


def test_a_mortgage_needs_the_whole_group_free_of_buildings():
    refused(start({"deeds": ORANGE}, buildings={19: 1}), Mortgage(16), "mortgage_unbuilt")


@pytest.mark.parametrize("move", [Mortgage(5), Lift(15), Sell(1), SellGroup(1), Build(3)])
def test_only_the_owner_manages_a_deed(move):
    game = start({}, {"deeds": [1, 3, 5, 15]}, buildings={1: 1}, mortgaged=[15])
    refused(game, move, "own_deed")


@pytest.mark.parametrize(("deed", "cost"), [(39, 22_000), (37, 19_250)])
def test_lifting_costs_the_loan_and_a_tenth_of_the_loan(deed, cost):
    poor = start({"deeds": [deed], "cash": cost - 1}, mortgaged=[deed])
    refused(poor, Lift(deed), "enough_cash")
    game = play(start({"deeds": [deed], "cash": cost}, mortgaged=[deed]), Lift(deed))
    assert cash(game)[0] == 0
    refused(game, Lift(deed), "lift_mortgaged")


def test_interest_is_rounded_up():
    game = play(start({"deeds": [37]}, board="us", mortgaged=[37]), Lift(37))
    assert cash(game)[0] == 1_500 - 175 - 18


def bought_mortgaged():
    return play(start({"deeds": [39]}, mortgaged=[39]), sale("B", [39], 1), Accept())


def test_who_acquires_a_mortgage_may_lift_it_at_once_for_the_loan_and_a_tenth():
    game = bought_mortgaged()
    assert asked(game) == ("B", "lift")
    assert gains(play(game, Lift(39))) == [1, -1 - 22_000]


def test_who_keeps_an_acquired_mortgage_pays_a_tenth_now_and_again_later():
    game = play(bought_mortgaged(), Pass())
    assert gains(game) == [1, -1 - 2_000]
    assert gains(play(game, Lift(39), by="B")) == [1, -1 - 2_000 - 22_000]


def test_a_deal_needs_the_cash_for_the_interest():
    game = start({"deeds": [39]}, {"cash": 2_000}, mortgaged=[39])
    refused(game, sale("B", [39], 1), "deal_cash")


def test_who_acquires_a_mortgaged_deed_may_raise_the_money_to_lift_it_at_once():
    def acquire(deeds):
        game = start({"deeds": [39]}, {"cash": 3_000, "deeds": deeds}, mortgaged=[39])
        return play(game, sale("B", [39], 1_000), Accept())

    assert asked(acquire([5])) == ("A", "roll")
    game = acquire([5, 15])
    assert asked(game) == ("B", "lift")
    play(game, Lift(39), Mortgage(5), Mortgage(15))
    assert (game.view.loans[1], cash(game)[1], asked(game)) == ([5, 15], 0, ("A", "roll"))
