import pytest

from boardlab.monopoly import Bid, Build, Buy, ClaimRent, Game, GoBankrupt, Mortgage, Pass, Rules
from boardlab.monopoly.game import SPEC
from tests.monopoly.helpers import (
    BROWN,
    ORANGE,
    RAILWAYS,
    UTILITIES,
    asked,
    built,
    cash,
    gains,
    logged,
    on_top,
    owner,
    play,
    refused,
    square,
    start,
)
from tests.random_play import snapshot


def test_who_lands_on_an_unowned_deed_may_buy_it():
    game = play(start(), (1, 2))
    assert (asked(game), game.decision.square, game.decision.amount) == (("A", "buy"), 3, 6_000)
    play(game, Buy())
    assert (owner(game, 3), gains(game), asked(game)) == ("A", [-6_000, 0], ("B", "roll"))


def test_a_buyer_may_raise_the_money_first():
    game = play(start({"cash": 0, "deeds": [39]}), (1, 2))
    refused(game, Buy(), "enough_cash")
    play(game, Mortgage(39), Buy())
    assert (owner(game, 3), cash(game)[0]) == ("A", 14_000)


def auction(*players, **position):
    return play(start(*players, **position), (1, 2), Pass())


def test_a_declined_deed_is_auctioned_from_any_price_and_the_decliner_may_bid():
    game = auction()
    assert (asked(game), game.decision.amount) == (("A", "bid"), 1)
    play(game, Bid(1), Pass())
    assert (owner(game, 3), gains(game)) == ("A", [-1, 0])


def test_bids_go_round_in_seat_order_and_a_pass_is_final():
    game, bidders = auction({}, {}, {}, turn="B"), []
    for move in (Bid(10), Pass(), Bid(11), Bid(12), Bid(9_000), Pass()):
        bidders.append(game.decision.player)
        play(game, move)
    assert bidders == list("BCABAB")
    assert (owner(game, 3), gains(game)) == ("A", [-9_000, 0, 0])


def test_a_bid_must_beat_the_last_by_a_forint():
    game = auction()
    refused(game, Bid(0), "bid_higher")
    refused(play(game, Bid(500)), Bid(500), "bid_higher")
    refused(game, Bid(600), "not_your_decision", by="A")
    play(game, Bid(501))


def test_nobody_bids_more_than_they_can_raise_and_the_winner_must_raise_it():
    game = auction({"cash": 100, "deeds": [39]})
    refused(game, Bid(20_101), "bid_within_means")
    play(game, Bid(20_100), Pass())
    assert asked(game) == ("A", "debt")
    refused(game, GoBankrupt(), "can_still_pay")
    play(game, Mortgage(39))
    assert (owner(game, 3), cash(game)[0]) == ("A", 0)


def test_who_cannot_reach_the_least_bid_is_not_asked():
    game = play(auction({}, {"cash": 50}), Bid(50))
    assert owner(game, 3) == "A"


def test_with_no_bid_the_bank_keeps_the_deed():
    game = play(auction(), Pass(), Pass())
    assert (owner(game, 3), gains(game), asked(game)) == (None, [0, 0], ("B", "roll"))


def test_house_rule_no_auctions():
    game = auction(rules={"auctions": False})
    assert (owner(game, 3), asked(game)) == (None, ("B", "roll"))


def rent_paid(deed, deeds, **position):
    """By A, who arrives with a 3, to B."""
    game = play(start({"square": deed - 3}, {"deeds": deeds}, **position), (1, 2))
    assert sum(gains(game)) == 0
    return gains(game)[1]


@pytest.mark.parametrize(
    ("level", "rent"), [(1, 8_000), (2, 22_000), (3, 60_000), (4, 80_000), ("hotel", 100_000)]
)
def test_rent_follows_the_deed_and_its_buildings(level, rent):
    assert rent_paid(19, ORANGE, buildings=built(ORANGE, level)) == rent


def test_ones_own_deed_costs_nothing():
    assert gains(play(start({"deeds": [3]}), (1, 2))) == [0, 0]


def test_a_whole_group_earns_double_rent():
    assert rent_paid(19, [18, 19]) == 1_600
    assert rent_paid(19, ORANGE) == 3_200


def test_an_unbuilt_lot_earns_double_beside_built_ones():
    assert rent_paid(19, ORANGE, buildings={16: 1, 18: 1}) == 3_200


@pytest.mark.parametrize("deed", [19, 15, 12])
def test_a_mortgaged_deed_earns_nothing(deed):
    assert rent_paid(deed, [*ORANGE, 12, 15], mortgaged=[deed]) == 0


def test_the_rest_of_a_mortgaged_lots_group_still_earns_double():
    assert rent_paid(19, ORANGE, mortgaged=[16]) == 3_200


def test_option_no_double_rent_while_any_of_the_group_is_mortgaged():
    rules = {"double_rent_with_mortgage": False}
    assert rent_paid(19, ORANGE, mortgaged=[16], rules=rules) == 1_600
    assert rent_paid(19, ORANGE, rules=rules) == 3_200


def test_a_utility_earns_400_or_1000_times_the_roll():
    assert rent_paid(12, [12]) == 3 * 400
    assert rent_paid(12, UTILITIES) == 3 * 1_000


@pytest.mark.parametrize(
    ("board", "deeds", "per_pip"),
    [("hungary", [12], 400), ("hungary", UTILITIES, 1_000), ("us", [12], 10)],
)
def test_who_comes_to_a_utility_by_a_card_rolls_anew(board, deeds, per_pip):
    top = on_top("chance", "next_utility", SPEC.board_and_rules(board, None)[0])
    game = play(start({}, {"deeds": deeds}, board=board, next_cards=top), (3, 4))
    assert asked(game) == ("A", "dice")
    play(game, (6, 6))
    assert logged(game, "rent")[0].cash == -12 * per_pip
    # That roll moves nobody, and its double earns nothing.
    assert (square(game), asked(game)) == (12, ("B", "roll"))


@pytest.mark.parametrize(("count", "rent"), [(1, 2_500), (2, 5_000), (3, 10_000), (4, 20_000)])
def test_a_railway_earns_by_the_number_owned(count, rent):
    assert rent_paid(5, RAILWAYS[:count]) == rent


def test_a_mortgaged_railway_or_utility_still_counts_toward_the_number():
    assert rent_paid(5, [5, 15], mortgaged=[15]) == 5_000
    assert rent_paid(12, UTILITIES, mortgaged=[28]) == 3_000


def test_rent_is_collected_in_jail_too():
    assert gains(play(start({}, {"deeds": [3], "jail": True}), (1, 2))) == [-400, 400]


def unclaimed(faces=(1, 2), **arguments):
    game = start({}, {}, {"deeds": [3, 6]}, rules={"claim_rent": True}, **arguments)
    return play(game, faces)


def test_option_claim_rent_pays_only_when_the_owner_asks():
    game = unclaimed()
    assert (gains(game), asked(game)) == ([0, 0, 0], ("B", "roll"))
    refused(game, ClaimRent(3), "nothing_to_claim", by="B")
    assert ClaimRent(3) in game.options_for("C")
    assert gains(play(game, ClaimRent(3), by="C")) == [-400, 0, 400]
    refused(game, ClaimRent(3), "nothing_to_claim", by="C")


def test_option_claim_rent_loses_it_when_the_next_player_rolls():
    game = play(unclaimed(), (4, 6))
    refused(game, ClaimRent(3), "nothing_to_claim")
    assert [event.amount for event in logged(game, "rent_lost")] == [400]


def test_option_claim_rent_outlasts_the_debtors_own_next_roll():
    game = play(unclaimed((3, 3)), (1, 3))
    assert gains(play(game, ClaimRent(6), by="C")) == [-600, 0, 600]


def test_option_claim_rent_a_bot_claims_at_once():
    assert gains(unclaimed(bots=["C"])) == [-400, 0, 400]


def test_option_claim_rent_asks_the_owner_before_a_bot_rolls():
    game = unclaimed(bots=["B"])
    assert asked(game) == ("C", "claim")
    assert logged(play(game, ClaimRent(3)), "rent")[0].cash == -400


def test_option_claim_rent_is_claimed_for_humans_in_a_fast_forward():
    game = Game(["A", "B", "C"], rules=Rules(claim_rent=True), seed=1)
    game.fast_forward(60)
    assert logged(game, "rent") and not logged(game, "rent_lost")
    assert snapshot(game.replay()) == snapshot(game)


def test_nobody_builds_between_a_roll_and_its_rent():
    game = play(start({"cash": 0, "deeds": [39]}, {"deeds": BROWN}), (1, 2))
    assert asked(game) == ("A", "debt")
    refused(game, Build(3), "not_now", by="B")
