import pytest

import boardlab
from boardlab.monopoly import (
    Accept,
    Bid,
    Build,
    Bundle,
    Buy,
    Game,
    GoBankrupt,
    Lift,
    Mortgage,
    Offer,
    Pass,
    Roll,
    Rules,
    Sell,
    SellGroup,
    TimeUp,
)
from tests.monopoly.helpers import (
    BROWN,
    CASH,
    HUNGARY,
    ORANGE,
    asked,
    built,
    cash,
    gains,
    levels,
    logged,
    on_top,
    owner,
    pass_all,
    play,
    refused,
    sale,
    start,
)
from tests.random_play import snapshot


def owing(a, *others, faces=(1, 2), buildings=None, b=None, **position):
    """A lands on B's square 19, which has three houses: the rent is 60,000."""
    game = start(
        {"square": 19 - sum(faces), **a},
        {"deeds": ORANGE, **(b or {})},
        *others,
        buildings=built(ORANGE, 3) | (buildings or {}),
        **position,
    )
    return play(game, faces)


def out(game):
    return list(game.standings().query("bankrupt").index)


def test_a_debt_of_exactly_ones_cash_is_paid():
    game = owing({"cash": 60_000})
    assert (cash(game), out(game), asked(game)) == ([0, CASH + 60_000], [], ("B", "roll"))


def test_a_debtor_may_sell_mortgage_and_trade_but_not_build():
    game = owing({"cash": 5_000, "deeds": [*BROWN, 5, 39]}, {}, buildings={1: 1})
    assert (asked(game), game.decision.amount, game.decision.other) == (("A", "debt"), 60_000, 1)
    refused(game, Build(3), "not_now")
    refused(game, Roll(), "not_now")
    play(game, Sell(1), sale("C", [39], 50_000), Accept(), Mortgage(5))
    assert cash(game) == [7_500, CASH + 60_000, CASH - 50_000]


def test_a_creditor_may_take_a_mortgaged_deed_for_part_of_the_debt():
    game = owing({"cash": 10_000, "deeds": [39]}, mortgaged=[39])
    refused(game, Offer("B", Bundle((39,)), Bundle(debt=60_001)), "deal_debt")
    play(game, Offer("B", Bundle((39,)), Bundle(debt=55_000)), Accept(), Pass())
    assert (owner(game, 39), cash(game), out(game)) == ("B", [5_000, CASH - 2_000 + 5_000], [])


def test_a_creditor_may_offer_to_take_a_deed_for_the_whole_debt():
    game = owing({"cash": 7, "deeds": [1]}, {})
    refused(game, Offer("A", Bundle(debt=60_000), Bundle((1,))), "deal_debt", by="C")
    play(play(game, Offer("A", Bundle(debt=60_000), Bundle((1,))), by="B"), Accept())
    assert (owner(game, 1), cash(game), out(game)) == ("B", [7, CASH, CASH], [])


def test_a_debtor_cannot_cheat_the_creditor_by_selling_for_a_song():
    game = owing({"cash": 0, "deeds": [39]}, {})
    refused(game, sale("C", [39], 19_999), "deal_solvency")
    refused(game, Offer("A", Bundle(cash=1), Bundle((39,))), "deal_solvency", by="C")


@pytest.mark.parametrize(("in_hand", "bankrupt"), [(29_000, False), (28_999, True)])
def test_bankrupt_only_past_cash_buildings_at_half_price_and_mortgages(in_hand, bankrupt):
    game = owing({"cash": in_hand, "deeds": BROWN}, buildings=built(BROWN, "hotel"))
    if bankrupt:
        assert out(play(game, GoBankrupt())) == ["A"]
    else:
        refused(game, GoBankrupt(), "can_still_pay")
        assert cash(play(game, SellGroup(1), Mortgage(1), Mortgage(3)))[0] == 0
        assert not out(game)


def test_who_has_nothing_to_raise_money_on_is_bankrupt_unasked():
    game = owing({"cash": 100}, {})
    assert (out(game), cash(game)) == (["A"], [0, CASH + 100, CASH])
    refused(game, Mortgage(1), "out_of_game", by="A")


def test_bankrupt_after_a_double_means_one_bankruptcy_and_no_further_roll():
    game = owing({"cash": 100}, {}, faces=(2, 2))
    assert (len(logged(game, "bankrupt")), asked(game)) == (1, ("B", "roll"))


def taxed_out():
    debtor = {"square": 1, "cash": 0, "deeds": [*BROWN, 39], "jail_cards": 1}
    game = start(debtor, {}, {}, buildings={1: 1}, mortgaged=[39])
    return play(game, (1, 2), GoBankrupt())


def test_bankrupt_to_the_bank_each_deed_is_auctioned_free_of_mortgage():
    game = taxed_out()
    assert (asked(game), game.decision.square) == (("B", "bid"), 1)
    play(game, Bid(10), Pass(), Pass(), Pass(), Pass(), Bid(20))
    assert [owner(game, deed) for deed in (1, 3, 39)] == ["B", None, "C"]
    assert not any(game.view.state.mortgaged) and game.view.state.houses == 32
    assert (cash(game), asked(game)) == ([0, CASH - 10, CASH - 20], ("B", "roll"))


def test_bankrupt_to_the_bank_a_jail_card_goes_on_top_of_its_deck():
    game = taxed_out()
    pass_all(game)
    assert game.view.state.jail_cards[1] == []
    assert play(game, (3, 4)).view.state.jail_cards[1] == [("chance", 10)]


def test_bankrupt_to_a_player_who_gets_all_and_pays_the_interest():
    debtor = {"cash": 100, "deeds": [*BROWN, 37, 39], "jail_cards": 1}
    game = play(owing(debtor, {}, buildings={1: 1}, mortgaged=[37, 39]), GoBankrupt())
    assert {owner(game, deed) for deed in debtor["deeds"]} == {"B"}
    assert (levels(game, BROWN), game.standings().loc["B", "jail_cards"]) == ([0, 0], 1)
    assert gains(game)[1] == 100 + 2_500 - 1_750 - 2_000
    refused(game, Lift(39), "not_now")
    play(game, Pass(), Lift(39))
    assert gains(game)[1] == 100 + 2_500 - 1_750 - 2_000 - 20_000
    assert game.standings().loc["B", "mortgaged"] == (37,)


def test_a_creditor_who_cannot_pay_the_interest_is_in_debt_to_the_bank():
    game = owing({"cash": 0, "deeds": [39]}, {}, b={"cash": 0}, mortgaged=[39])
    play(game, GoBankrupt())
    assert (asked(game), game.decision.amount, game.decision.other) == (("B", "debt"), 2_000, None)
    assert cash(play(game, Sell(19)))[1] == 3_000


def test_the_interest_can_bankrupt_the_creditor_too():
    debtor, creditor = {"cash": 0, "deeds": [37, 39]}, {"cash": 0, "deeds": [3]}
    game = play(start(debtor, creditor, {}, {}, mortgaged=[37, 39]), (1, 2))
    pass_all(play(game, GoBankrupt(), GoBankrupt()))
    assert (out(game), asked(game)) == (["A", "B"], ("C", "roll"))


def test_the_last_player_left_wins_and_owes_no_interest():
    game = play(owing({"cash": 0, "deeds": [39]}, b={"cash": 0}, mortgaged=[39]), GoBankrupt())
    assert (game.over, game.winners, game.ending) == (True, ["B"], "last_player")
    assert (game.decision, game.options) == (None, [])
    refused(game, Roll(), "game_over")


def test_paying_every_player_goes_one_at_a_time_in_playing_order():
    top = on_top("chance", "pay_each")
    game = play(start({}, {}, {"cash": 7_000}, {}, turn="C", next_cards=top), (3, 4))
    assert cash(game) == [CASH + 2_000, CASH, 0, CASH + 5_000]
    assert logged(game, "bankrupt")[0].other == 0


def birthday(b):
    top = on_top("chest", "collect_each")
    return play(start({"square": 14}, b, {}, next_cards=top), (1, 2))


def test_collecting_from_a_player_with_no_cash_makes_them_raise_it_out_of_turn():
    game = birthday({"cash": 0, "deeds": [1]})
    assert (asked(game), gains(game)[2]) == (("B", "debt"), 0)
    assert cash(play(game, Mortgage(1))) == [CASH + 2_000, 2_000, CASH - 1_000]


def test_collecting_goes_on_after_it_bankrupts_a_player():
    game = birthday({"cash": 300})
    assert (out(game), gains(game)[0], asked(game)) == (["B"], 1_300, ("C", "roll"))


SHORT = {"variant": "short"}


@pytest.mark.parametrize("variant", ["short", "timed"])
def test_two_shuffled_deeds_are_dealt_to_each_and_paid_for(variant):
    hands = set()
    for seed in range(3):
        game = Game(list("ABCDEFGHIJ"), rules=Rules(variant=variant), seed=seed)
        table = game.standings()
        for deeds, left in zip(table["deeds"], table["cash"], strict=True):
            assert len(deeds) == 2
            assert left == CASH - sum(HUNGARY.squares[deed].price for deed in deeds)
        hands.add(table["deeds"].iloc[0])
    assert len(hands) == 3


def test_dealt_deeds_need_the_cash_to_pay_for_them():
    with pytest.raises(boardlab.BoardlabError, match="at least 75,000"):
        Game(["A", "B"], rules=Rules(variant="short", starting_cash=74_999))


def test_short_game_a_hotel_needs_three_houses_and_its_rent_is_unchanged():
    game = start({"deeds": ORANGE}, rules=SHORT, buildings=built(ORANGE, 3, 3, 2))
    refused(game, Build(16), "houses_before_hotel")
    play(game, Build(19), Build(19))
    assert (levels(game, ORANGE), game.view.state.houses) == ([3, 3, 5], 26)
    assert game.view.rent(19) == 100_000


def test_short_game_a_hotel_brings_half_of_what_it_cost_with_three_houses():
    game = start({"deeds": ORANGE}, rules=SHORT, buildings=built(ORANGE, "hotel"))
    assert (levels(play(game, Sell(16)), ORANGE), gains(game)[0]) == ([3, 5, 5], 5_000)
    assert gains(play(game, SellGroup(16)))[0] == 3 * 20_000


def second_bankruptcy(*others):
    debtor = {"cash": 0, "deeds": [*BROWN, 39]}
    game = owing(debtor, *others, buildings={1: 1}, mortgaged=[39], rules=SHORT)
    return play(game, GoBankrupt())


def test_short_game_the_first_bankruptcy_goes_as_usual():
    game = second_bankruptcy({})
    assert (game.over, levels(game, BROWN)) == (False, [0, 0])


def test_short_game_the_second_bankruptcy_ends_it_with_the_buildings_standing():
    game = second_bankruptcy({"cash": 10**6}, {"bankrupt": True})
    assert (game.ending, game.winners) == ("second_bankruptcy", ["C"])
    assert (owner(game, 1), levels(game, BROWN), gains(game)[1]) == ("B", [1, 0], 0)


def test_short_game_with_two_players_the_first_bankruptcy_ends_it():
    assert second_bankruptcy().winners == ["B"]


@pytest.mark.parametrize(("variant", "houses"), [("short", 3), ("timed", 4)])
def test_wealth_is_cash_deeds_mortgages_at_half_and_buildings_at_cost(variant, houses):
    game = start(
        {"cash": 1, "deeds": [*BROWN, 5, 39]},
        rules={"variant": variant},
        buildings={1: houses, 3: "hotel"},
        mortgaged=[39],
    )
    deeds = 6_000 + 6_000 + 20_000 + 40_000 // 2
    assert game.standings().loc["A", "wealth"] == 1 + deeds + 5_000 * (houses + houses + 1)


def test_timed_game_in_rounds_ends_after_the_last_player_and_a_tie_is_shared():
    game = start({"square": 1}, {}, {}, rules={"variant": "timed", "rounds": 1}, turn="B")
    assert game.seconds_left is None
    assert not play(game, (4, 6), (1, 2), Buy()).over
    play(game, (1, 2))
    assert (game.ending, game.winners) == ("time_up", ["B", "C"])


@pytest.fixture
def clock(monkeypatch):
    now = [1_000.0]
    monkeypatch.setattr("time.monotonic", lambda: now[0])
    return now


def test_timed_game_finishes_the_turn_under_way_and_replays_without_a_clock(clock):
    game = play(start(rules={"variant": "timed", "minutes": 2}), (2, 2))
    clock[0] += 119
    assert game.seconds_left == 1
    clock[0] += 1
    assert not play(game, (3, 3)).over
    play(game, (4, 6))
    assert (game.ending, game.winners, len(logged(game, "time_up"))) == ("time_up", ["B"], 1)
    clock[0] = 0
    assert snapshot(game.replay()) == snapshot(game)


def test_timed_game_stops_its_clock_while_it_is_saved(clock, tmp_path):
    game = start(rules={"variant": "timed"})
    clock[0] += 600
    game.save(tmp_path / "game.json")
    clock[0] += 10_000
    assert boardlab.load(tmp_path / "game.json").seconds_left == 35 * 60


def test_timed_game_may_be_called_by_hand_once_even_as_the_clock_runs_out(clock):
    game = start(rules={"variant": "timed", "minutes": 1})
    clock[0] += 60
    refused(play(game, TimeUp()), TimeUp(), "no_clock")
    refused(start(), TimeUp(), "no_clock")


def test_the_round_limit_ends_a_game_in_favour_of_the_richest_and_says_so():
    game = Game(["A", "B", "C"], seed=3, bots=True, max_rounds=4)
    wealth = game.standings()["wealth"]
    assert (game.ending, game.turn) == ("round_limit", 12)
    assert game.winners == list(wealth.index[wealth == wealth.max()])
    assert logged(game, "game_over")[0].detail == "round_limit"


def test_rounds_go_on_being_counted_after_the_first_player_is_out():
    game = owing({"cash": 0}, {}, b={"cash": 0}, rules={"variant": "timed", "rounds": 2})
    assert not play(game, (4, 6), (4, 6), (4, 6)).over
    assert play(game, (4, 6)).over
