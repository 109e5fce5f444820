from itertools import pairwise

import msgspec
import pytest

from boardlab import BoardlabError
from boardlab.monopoly import Buy, EndTurn, Game, Pass, Roll, Rules
from boardlab.monopoly.game import SPEC
from boardlab.monopoly.referee import cards
from tests.monopoly.helpers import (
    HUNGARY,
    asked,
    cash,
    gains,
    in_jail,
    logged,
    on_top,
    owner,
    play,
    refused,
    square,
    start,
)


def test_two_to_ten_players():
    names = list("ABCDEFGHIJK")
    assert len(Game(names[:10]).standings()) == 10
    assert len(Game(names[:2]).standings()) == 2
    for count in (1, 11):
        with pytest.raises(BoardlabError, match="from 2 to 10"):
            Game(names[:count])


def test_each_starts_on_start_with_150_000_in_the_rulebooks_notes():
    table = Game(["A", "B", "C"], seed=1).standings()
    assert list(table["square"]) == [0, 0, 0]
    assert list(table["cash"]) == [150_000] * 3
    notes = {100: 5, 500: 1, 1_000: 2, 2_000: 1, 5_000: 1, 10_000: 4, 50_000: 2}
    assert dict(HUNGARY.notes) == notes


def test_the_bank_holds_28_deeds_32_houses_and_12_hotels():
    game = Game(["A", "B"], seed=1)
    assert [owner(game, deed) for deed in game.board.deeds] == [None] * 28
    assert (game.view.state.houses, game.view.state.hotels) == (32, 12)


def test_the_bank_never_runs_out_of_money():
    game = play(start({"square": 37}, rules={"salary": 10**12}), (1, 2))
    assert gains(game) == [10**12, 0]


def draws(rules, seed, count):
    """The Chance cards that come up in a row; a jail card is handed back at once."""
    referee = Game(["A", "B"], rules=rules, seed=seed, position={}).journal.referee
    drawn = []
    for _ in range(count):
        card = cards.draw(referee, 0, "chance")
        drawn.append(next(i for i, known in enumerate(referee.board.chance) if known is card))
        if card.effect == "free":
            cards.give_back(referee, 0)
    return drawn


def test_a_deck_is_shuffled_once_and_a_used_card_goes_to_the_bottom():
    drawn = draws(Rules(), 1, 48)
    assert sorted(drawn[:16]) == list(range(16))
    assert drawn[:16] == drawn[16:32] == drawn[32:]
    assert drawn != draws(Rules(), 2, 48)


def test_every_card_is_as_likely_to_be_on_top():
    tops = [draws(Rules(), seed, 1)[0] for seed in range(480)]
    assert all(12 <= tops.count(card) <= 48 for card in range(16))


def test_option_cards_with_replacement_can_repeat_at_once():
    drawn = draws(Rules(cards_with_replacement=True), 1, 200)
    assert set(drawn) == set(range(16))
    assert any(one == other for one, other in pairwise(drawn))


def test_the_highest_roll_starts_and_play_goes_round():
    game = play(Game(["A", "B", "C"], real_dice=True), (1, 2), (6, 5), (4, 4))
    order = []
    for _ in range(3):
        order.append(game.decision.player)
        play(game, (4, 6))
    assert [*order, game.decision.player] == ["B", "C", "A", "B"]


def test_only_those_tied_for_highest_roll_again():
    game = play(Game(["A", "B", "C"], real_dice=True), (5, 4), (1, 2), (6, 3))
    assert asked(game) == ("A", "dice")
    assert asked(play(game, (1, 1))) == ("C", "dice")
    assert asked(play(game, (1, 2))) == ("C", "roll")


def test_a_token_moves_by_the_sum_and_may_share_a_square():
    game = play(start(), (4, 6), (6, 4))
    assert (square(game, 0), square(game, 1), gains(game)) == (10, 10, [0, 0])


def test_a_double_obeys_the_square_and_rolls_again():
    game = play(start(), (2, 2))
    assert (gains(game), asked(game)) == ([-20_000, 0], ("A", "roll"))


def test_the_third_double_goes_to_jail_without_moving():
    game = play(start(), (5, 5), (5, 5), (2, 2))
    assert in_jail(game) and square(game) == 10
    assert [event.square for event in logged(game, "move")] == [10, 20]
    assert asked(game) == ("B", "roll")


def test_doubles_are_counted_within_one_turn():
    game = play(start({"deeds": [23, 25]}), (5, 5), (5, 5), (1, 2), (4, 6), (1, 1))
    assert (square(game), in_jail(game), asked(game)) == (25, False, ("A", "roll"))


@pytest.mark.parametrize("faces", [(1, 4), (4, 6)], ids=["landing", "passing"])
def test_start_pays_the_salary(faces):
    game = play(start({"square": 35, "deeds": [5]}), faces)
    assert gains(game) == [20_000, 0]


def test_leaving_start_pays_nothing():
    assert gains(play(start(), (4, 6))) == [0, 0]


def test_the_salary_can_come_twice_in_a_turn():
    game = play(start({"square": 39}, next_cards=on_top("chest", "forward")), (1, 2))
    assert (square(game), gains(game)) == (0, [40_000, 0])


def test_chance_on_7_to_square_5_pays_the_salary_and_then_the_rent():
    game = play(start({}, {"deeds": [5]}, next_cards=on_top("chance", "forward", to=5)), (3, 4))
    assert (square(game), gains(game)) == (5, [20_000 - 2_500, 2_500])


@pytest.mark.parametrize("origin", [27, 33], ids=["square", "card"])
def test_no_salary_on_the_way_to_jail(origin):
    game = play(start({"square": origin}, next_cards=on_top("chance", "jail")), (1, 2))
    assert in_jail(game) and gains(game) == [0, 0]


def test_no_salary_on_a_backward_move():
    uk = SPEC.board_and_rules("uk", None)[0]
    top = on_top("chest", "back_to", uk)
    game = play(start({"square": 30, "deeds": [1]}, board="uk", next_cards=top), (1, 2))
    assert (square(game), cash(game)) == (1, [1_500, 1_500])


@pytest.mark.parametrize("steps", [2, 4], ids=["onto", "across"])
def test_no_salary_going_backward_onto_or_across_start(steps):
    back = msgspec.structs.replace(HUNGARY.chance[5], steps=7 + steps - 2)
    board = msgspec.structs.replace(HUNGARY, chance=(back,))
    game = play(start({"cash": 10_000}, board=board), (3, 4))
    assert not logged(game, "salary")
    assert square(game) == (2 - steps) % 40


@pytest.mark.parametrize(("origin", "tax"), [(1, 20_000), (35, 10_000)])
def test_a_tax_goes_to_the_bank(origin, tax):
    assert gains(play(start({"square": origin}), (1, 2))) == [-tax, 0]


def test_free_parking_does_nothing():
    game = play(start({"square": 1}, {"square": 17}), (1, 2), (1, 2))
    assert (square(game, 1), gains(game), asked(game)) == (20, [-20_000, 0], ("A", "roll"))


def test_a_move_out_of_its_place_is_refused():
    game = start()
    refused(game, Buy(), "not_now")
    refused(game, Pass(), "not_now")
    refused(game, EndTurn(), "not_now")
    refused(game, Roll(), "not_your_decision", by="B")


# House rules


def test_house_rule_the_pot_collects_taxes_fines_and_card_charges():
    game = start(
        {"square": 1},
        {"jail": 3},
        {"square": 19},
        {"square": 17},
        rules={"free_parking_pot": True},
        next_cards=on_top("chance", "pay"),
    )
    play(game, (1, 2), (1, 2), Buy(), (1, 2))
    assert game.view.state.pot == 20_000 + 5_000 + 1_500
    play(game, (1, 2))
    assert (gains(game)[3], game.view.state.pot) == (26_500, 0)


@pytest.mark.parametrize(("faces", "pay"), [((1, 4), 40_000), ((4, 6), 20_000)])
def test_house_rule_double_salary_only_for_landing_on_start(faces, pay):
    game = start({"square": 35, "deeds": [5]}, rules={"double_salary_on_start": True})
    assert gains(play(game, faces)) == [pay, 0]


def test_house_rule_with_three_dice_a_double_is_all_equal():
    game = start({"deeds": [6]}, rules={"dice": (6, 6, 6)})
    assert asked(play(game, (2, 2, 2))) == ("A", "roll")
    assert asked(play(game, (1, 1, 2))) == ("B", "roll")


def test_house_rule_one_die_has_no_doubles():
    game = play(start(rules={"dice": (12,)}), (10,))
    assert (square(game), asked(game)) == (10, ("B", "roll"))


@pytest.mark.parametrize("limit", [1, 2, 4])
def test_house_rule_another_limit_on_doubles(limit):
    game = start({"deeds": [12, 24]}, rules={"doubles_limit": limit, "dice": (20, 20)})
    for _ in range(limit):
        assert not in_jail(game)
        play(game, (10, 10))
    assert in_jail(game)


def test_house_rule_no_limit_on_doubles():
    game = play(start(rules={"doubles_limit": None, "dice": (20, 20)}), *[(10, 10)] * 12)
    assert (asked(game), gains(game)) == (("A", "roll"), [120_000, 0])


def test_house_rule_no_extra_roll_on_a_double():
    game = start(rules={"extra_roll_on_double": False, "dice": (20, 20)})
    for _ in range(4):
        assert asked(play(game, (10, 10))) == ("B", "roll")
        play(game, (10, 10))
    assert not in_jail(game)


def test_house_rule_other_salary_fine_and_starting_cash():
    amounts = {"salary": 7, "fine": 11, "starting_cash": 100}
    game = play(start({"square": 37}, {"jail": 3}, rules=amounts), (1, 2), (4, 6))
    assert cash(game) == [107, 89]


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ({"dice": ()}, "number of dice"),
        ({"dice": 6}, "sides of each die"),
        ({"dice": (6, 1)}, "sides"),
        ({"dice": (100,) * 3}, "limit"),
        ({"doubles_limit": 0}, "doubles"),
        ({"jail_turns": None}, "turns in jail"),
        ({"salary": -1}, "salary"),
        ({"fine": 1.5}, "fine"),
        ({"auctions": "no"}, "True or False"),
        ({"variant": "shrot"}, "Did you mean “short”"),
        ({"rounds": 5}, "timed"),
        ({"variant": "timed", "rounds": 5, "minutes": 5}, "not both"),
    ],
)
def test_a_bad_option_is_named(option, cause):
    with pytest.raises(BoardlabError, match=cause):
        Rules(**option)


@pytest.mark.parametrize("switch", ["real_dice", "paced"])
def test_a_switch_given_as_text_is_refused(switch):
    with pytest.raises(BoardlabError, match=f"{switch} must be True or False"):
        Game(["A", "B"], **{switch: "no"})
