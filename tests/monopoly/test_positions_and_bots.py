from collections import Counter

import numpy as np
import pytest

from boardlab import BoardlabError
from boardlab._base.errors import BotError
from boardlab.engine.bots import RandomBot
from boardlab.engine.tables.fast import FastTable
from boardlab.monopoly import Bid, Bot, Bundle, Lift, Mortgage, Offer, Pass, Roll, TimeUp
from boardlab.monopoly.game import SPEC
from tests.monopoly.helpers import (
    BROWN,
    CASH,
    DARK_BLUE,
    RAILWAYS,
    asked,
    built,
    cash,
    owner,
    play,
    start,
    with_stock,
)


def test_a_stated_position_is_where_the_game_starts():
    game = start(
        {"square": 7, "cash": np.int64(5), "deeds": range(37, 40, 2), "jail_cards": 2},
        {"jail": 2, "deeds": {5}},
        buildings={37: 4, "39": "hotel"},
        mortgaged=[5],
        turn="B",
    )
    assert game.standings().to_dict("list") == {
        "square": [7, 10],
        "cash": [5, CASH],
        "wealth": [5 + 75_000 + 9 * 20_000, CASH + 10_000],
        "deeds": [(37, 39), (5,)],
        "mortgaged": [(), (5,)],
        "houses": [4, 0],
        "hotels": [1, 0],
        "in_jail": [False, True],
        "jail_cards": [2, 0],
        "bankrupt": [False, False],
    }
    assert (asked(game), game.turn, game.view.state.houses) == (("B", "jail"), 1, 28)


@pytest.mark.parametrize(
    ("a", "position", "cause"),
    [
        ({"deeds": [7]}, {}, "no deed"),
        ({"deeds": [1, 1]}, {}, "owned twice"),
        ({"deeds": [-1]}, {}, "0 to 39"),
        ({"deeds": [1]}, {"buildings": {1: 1}}, "whole group"),
        ({"deeds": BROWN}, {"buildings": {1: 2}}, "not even"),
        ({"deeds": BROWN}, {"buildings": {1: -1}}, "levels"),
        ({"deeds": BROWN}, {"buildings": {1: 1}, "mortgaged": [3]}, "no mortgage"),
        ({"deeds": BROWN}, {"buildings": built(BROWN, 4), "rules": {"variant": "short"}}, "levels"),
        ({"deeds": BROWN}, {"buildings": built(BROWN, 2), "board": with_stock(3)}, "3 houses"),
        ({"deeds": RAILWAYS}, {"buildings": {5: 1}}, "not a lot"),
        ({}, {"buildings": {"9" * 5_000: 1}}, "square"),
        ({}, {"mortgaged": [1]}, "no owner"),
        ({"jail": 4}, {}, "tries 1 to 3"),
        ({"jail": True, "square": 5}, {}, "in the jail"),
        ({"jail_cards": 3}, {}, "too few jail cards"),
        ({"jail_cards": 1}, {"next_cards": {"chance": [10]}}, "no card 10"),
        ({}, {"next_cards": {"chanse": [1]}}, "Did you mean"),
        ({"bankrupt": True}, {}, "two players"),
        ({"bankrupt": True, "deeds": [1]}, {"c": {}}, "not in the game"),
        ({"bankrupt": True, "jail_cards": 1}, {"c": {}}, "no jail card"),
        ({"bankrupt": True}, {"c": {}, "turn": "A"}, "turn"),
        ({}, {"pot": 5}, "free_parking_pot"),
        ({"money": 5}, {}, "money"),
    ],
)
def test_a_position_that_play_could_not_reach_is_refused(a, position, cause):
    with pytest.raises(BoardlabError, match=cause):
        start(a, **position)


class Tally(FastTable):
    def tell(self, kind, *details, **named):
        self.kinds[kind] += 1


def play_out(bots, seed, kinds=None, **arguments):
    settings = SPEC.settings(list("ABCD"), **arguments)
    table = Tally(seed, bots)
    table.kinds = Counter() if kinds is None else kinds
    view = settings.referee(settings.opening(), table)
    table.play_out(view)
    return view.state


def test_the_sensible_bot_buys_bids_builds_trades_raises_money_and_finishes():
    kinds = Counter()
    endings = [play_out([Bot()] * 4, seed, kinds).ending for seed in range(60)]
    assert endings.count("last_player") >= 59
    for kind in ("buy", "auction_won", "house", "hotel", "accept", "mortgage", "lift"):
        assert kinds[kind] > 60, kind
    assert kinds["sell_house"] > 60


def test_the_sensible_bot_beats_random_ones():
    bots = [RandomBot(), RandomBot(), Bot(), RandomBot()]
    assert sum(play_out(bots, seed, max_rounds=60).winners == [2] for seed in range(10)) >= 9


def test_the_sensible_bot_does_not_sell_the_lot_that_completes_a_group_at_its_price():
    game = start({"deeds": [16, 18]}, {"deeds": [19]}, bots=["B"])
    assert owner(play(game, Offer("B", Bundle(cash=20_000), Bundle((19,)))), 19) == "B"
    assert owner(play(game, Offer("B", Bundle(cash=130_000), Bundle((19,)))), 19) == "A"


def test_the_sensible_bot_mortgages_stray_deeds_before_it_sells_a_house():
    debtor = {"square": 1, "cash": 0, "deeds": [*BROWN, 39]}
    game = start(debtor, buildings=built(BROWN, 1))
    assert Bot().decide(play(game, (1, 2)).view, game.decision) == Mortgage(39)


def bidding(amount):
    class Bidder(Bot):
        def bid(self, view, decision):
            return Bid(amount)

    return play(start(bots={"B": Bidder}), (1, 2), Pass())


def test_a_users_bot_may_bid_a_numpy_number_but_no_fraction_of_a_forint():
    assert type(cash(play(bidding(np.int64(7)), Pass()))[1]) is int
    with pytest.raises(BotError, match=r"Bidder.*1500\.5"):
        play(bidding(1_500.5), Pass())
    with pytest.raises(BotError, match="more than they can pay"):
        play(bidding(CASH + 1), Pass())


@pytest.mark.parametrize(
    ("cheat", "complaint"),
    [
        (lambda view: TimeUp(), "not a player's move"),
        (lambda view: view.holdings.set_owner(39, 0) or Roll(), "changed the position"),
        (lambda view: view.groups[0].append(DARK_BLUE) or Roll(), "changed the position"),
        (lambda view: setattr(view, "salary", 10**9) or Roll(), "changed the position"),
        (lambda view: view.table.deal([1, 2], "chance"), "reached for the dice"),
        (lambda view: Lift(1) if view.loans[0] else Mortgage(1), "still moving"),
    ],
)
def test_a_bot_cannot_stop_the_clock_change_the_position_or_hold_up_the_game(cheat, complaint):
    class Cheat(Bot):
        def roll(self, view, decision):
            return cheat(view)

    with pytest.raises(BotError, match=f"Cheat.*{complaint}"):
        start({"deeds": [1], "cash": 10**9}, rules={"variant": "timed"}, bots={"A": Cheat})


def test_a_bot_class_that_needs_arguments_is_explained():
    class Picky(Bot):
        def __init__(self, limit):
            self.limit = limit

    with pytest.raises(BoardlabError, match="ready made"):
        start(bots={"B": Picky})
