import msgspec
import pytest

from boardlab.monopoly import (
    Accept,
    Build,
    Bundle,
    Buy,
    Draw,
    Game,
    GoBankrupt,
    Mortgage,
    Offer,
    Pay,
    PayFine,
    Roll,
    Rules,
    UseCard,
)
from boardlab.monopoly.game import SPEC
from boardlab.monopoly.referee import cards
from tests.monopoly.helpers import (
    BROWN,
    HUNGARY,
    PINK,
    asked,
    built,
    cash,
    gains,
    in_jail,
    levels,
    logged,
    on_top,
    pass_all,
    play,
    refused,
    square,
    start,
)

UK = SPEC.board_and_rules("uk", None)[0]


@pytest.mark.parametrize(("origin", "to", "salary"), [(4, 24, 0), (33, 24, 20_000), (19, 39, 0)])
def test_a_card_moves_the_token_forward_and_the_square_is_obeyed(origin, to, salary):
    game = play(start({"square": origin}, next_cards=on_top("chance", "forward", to=to)), (1, 2))
    assert (square(game), gains(game), asked(game)) == (to, [salary, 0], ("A", "buy"))


@pytest.mark.parametrize(("origin", "to", "salary"), [(4, 15, 0), (19, 25, 0), (33, 5, 20_000)])
def test_the_next_railway_card_doubles_the_rent(origin, to, salary):
    top = on_top("chance", "next_railway")
    game = play(start({"square": origin}, {"deeds": [5, 15, 25]}, next_cards=top), (1, 2))
    assert (square(game), gains(game)) == (to, [salary - 20_000, 20_000])


def test_the_cards_double_rent_does_not_last_into_the_next_roll():
    top = on_top("chance", "next_railway")
    game = play(start({"square": 5}, {"deeds": [15, 25]}, next_cards=top), (1, 1), (4, 6))
    assert [event.cash for event in logged(game, "rent")] == [-10_000, -5_000]


def test_back_three_from_7_pays_the_tax():
    game = play(start(next_cards=on_top("chance", "back")), (3, 4))
    assert (square(game), gains(game)) == (4, [-20_000, 0])


def test_back_three_from_36_draws_a_chest_card():
    top = on_top("chance", "back") | on_top("chest", "gain", amount=2_500)
    game = play(start({"square": 33}, next_cards=top), (1, 2))
    assert (square(game), gains(game)) == (33, [2_500, 0])


@pytest.mark.parametrize(("effect", "change"), [("gain", 15_000), ("pay", -1_500)])
def test_a_card_pays_or_charges(effect, change):
    assert gains(play(start(next_cards=on_top("chance", effect)), (3, 4))) == [change, 0]


def test_repairs_are_by_house_and_by_hotel_of_ones_own():
    game = start(
        {"deeds": BROWN},
        {"deeds": PINK},
        buildings={1: 4, 3: "hotel"} | built(PINK, 2),
        next_cards=on_top("chance", "repairs"),
    )
    assert gains(play(game, (3, 4))) == [-4 * 2_500 - 10_000, 0]


def pay_or_draw():
    top = on_top("chest", "pay_or_draw", UK) | on_top("chance", "forward", UK, to=24)
    return play(start({"square": 14}, board="uk", next_cards=top), (1, 2))


def test_the_uk_card_offers_a_payment_or_a_chance_card():
    paid, drew = play(pay_or_draw(), Pay()), play(pay_or_draw(), Draw())
    assert (square(paid), cash(paid)[0]) == (17, 1_490)
    assert (square(drew), cash(drew)[0]) == (24, 1_500)


def in_deck(game, card=10):
    deck = game.view.state.decks["chance"]
    return card in deck.top + deck.unseen + deck.bottom


def test_the_jail_card_is_kept_out_of_the_deck():
    game = play(start(next_cards=on_top("chance", "free")), (3, 4))
    assert game.standings().loc["A", "jail_cards"] == 1
    assert not in_deck(game)


def test_a_used_jail_card_goes_to_the_bottom():
    game = play(start({"jail": True, "jail_cards": 1}), UseCard())
    assert (in_jail(game), gains(game), asked(game)) == (False, [0, 0], ("A", "roll"))
    assert game.view.state.decks["chance"].bottom == [10]


def test_with_replacement_a_held_jail_card_is_a_blank():
    referee = start({"jail_cards": 1}, rules={"cards_with_replacement": True}).journal.referee
    drawn = [cards.draw(referee, 1, "chance") for _ in range(100)]
    assert None in drawn
    assert referee.state.jail_cards == [[("chance", 10)], []]


def test_a_deck_that_the_players_hold_entirely_gives_nothing():
    board = msgspec.structs.replace(HUNGARY, chance=(HUNGARY.chance[10],))
    game = play(start({"jail_cards": 1}, board=board), (3, 4))
    assert (square(game), gains(game), asked(game)) == (7, [0, 0], ("B", "roll"))


def test_a_prisoner_may_buy_the_card_from_a_player_and_use_it():
    game = start({"jail": True}, {"jail_cards": 1})
    refused(game, UseCard(), "no_jail_card")
    play(game, Offer("B", Bundle(cash=123), Bundle(jail_cards=1)), Accept(), UseCard())
    assert (in_jail(game), gains(game)) == (False, [-123, 123])


@pytest.mark.parametrize(("origin", "cause"), [(26, "square"), (3, "card")])
def test_jail_ends_the_turn_even_after_a_double(origin, cause):
    game = play(start({"square": origin}, next_cards=on_top("chance", "jail")), (2, 2))
    assert in_jail(game) and asked(game) == ("B", "roll")
    assert logged(game, "jailed")[0].detail == cause


def test_the_count_of_doubles_starts_again_after_jail():
    game = start({"square": 20, "deeds": [12, 14]}, next_cards=on_top("chance", "jail"))
    play(game, (1, 1), (4, 6), PayFine(), (1, 1), (1, 1))
    assert (square(game), in_jail(game), asked(game)) == (14, False, ("A", "roll"))


def test_landing_on_the_jail_is_only_a_visit():
    game = play(start(), (4, 6), (4, 6))
    assert (in_jail(game), asked(game)) == (False, ("A", "roll"))


def test_the_fine_is_paid_as_a_turn_starts_which_then_goes_as_any_other():
    game = play(start({"square": 27}), (1, 2))
    refused(game, PayFine(), "not_now", by="A")
    play(game, (4, 6))
    assert asked(game) == ("A", "jail")
    play(game, PayFine(), (5, 5))
    assert (square(game), gains(game), asked(game)) == (20, [-5_000, 0], ("A", "roll"))


def test_the_fine_may_be_paid_after_a_miss_but_only_in_the_next_turn():
    game = play(start({"jail": True}), (1, 2))
    assert in_jail(game) and asked(game) == ("B", "roll")
    assert not in_jail(play(game, (4, 6), PayFine()))


def test_a_fine_by_choice_needs_the_cash():
    refused(start({"jail": True, "cash": 4_999}), PayFine(), "enough_cash")


def test_option_paying_uses_up_the_turn_but_a_card_does_not():
    prisoner, rules = {"jail": True, "jail_cards": 1}, {"fine_ends_turn": True}
    game = play(start(prisoner, rules=rules), PayFine())
    assert (square(game), in_jail(game), asked(game)) == (10, False, ("B", "roll"))
    assert asked(play(start(prisoner, rules=rules), UseCard())) == ("A", "roll")


def test_a_double_frees_without_a_fine_moves_and_does_not_roll_again():
    game = play(start({"jail": 3}), (5, 5))
    assert (square(game), gains(game), asked(game)) == (20, [0, 0], ("B", "roll"))


def test_option_the_freeing_double_rolls_again_and_counts_as_the_first():
    game = play(start({"jail": True, "deeds": [24]}, rules={"roll_again_after_jail": True}), (5, 5))
    assert asked(game) == ("A", "roll")
    assert in_jail(play(game, (2, 2), (1, 1)))


def test_after_the_third_miss_one_pays_and_moves_by_that_roll():
    game = start({"jail": True}, {"square": 20}, rules={"dice": (20, 21)})
    for _ in range(2):
        play(game, (1, 2), (19, 21))
        assert in_jail(game) and gains(game)[0] == 0
    play(game, (1, 2))
    assert (square(game), gains(game)[0], asked(game)) == (13, -5_000, ("A", "buy"))
    assert asked(play(game, Buy())) == ("B", "roll")


def test_after_the_third_miss_with_no_cash_one_mortgages_pays_and_moves_once():
    game = play(start({"jail": 3, "cash": 0, "deeds": [39]}), (1, 2))
    assert (asked(game), square(game)) == (("A", "debt"), 10)
    play(game, Mortgage(39))
    assert (square(game), cash(game)[0], len(logged(game, "move"))) == (13, 15_000, 1)


def test_who_cannot_raise_the_fine_after_the_third_miss_is_bankrupt_and_does_not_move():
    game = play(start({"jail": 3, "cash": 0, "deeds": [1]}, {}, {}), (1, 2), GoBankrupt())
    pass_all(game)
    assert not logged(game, "move") and asked(game) == ("B", "roll")


@pytest.mark.parametrize("turns", [1, 5])
def test_house_rule_another_number_of_turns_in_jail(turns):
    game = start({"jail": True}, {"square": 20}, rules={"dice": (20, 21), "jail_turns": turns})
    for _ in range(turns):
        assert in_jail(game)
        play(game, (4, 6), (19, 21))
    assert square(game) == 20


def test_a_prisoner_may_build():
    assert levels(play(start({"jail": True, "deeds": BROWN}), Build(1)), BROWN) == [1, 0]


@pytest.mark.parametrize("seed", range(5))
def test_undoing_a_miss_and_paying_does_not_buy_a_new_roll(seed):
    game = Game(["A", "B"], seed=seed, position={"players": {"A": {"jail": True}}})
    tried = logged(play(game, Roll()), "roll")[0].dice
    game.undo()
    assert logged(play(game, PayFine(), Roll()), "roll")[0].dice == tried


def test_by_the_book_rent_is_claimed_and_the_fine_uses_up_the_turn():
    rules = Rules.by_the_book(auctions=False)
    assert rules == Rules(claim_rent=True, fine_ends_turn=True, auctions=False)
