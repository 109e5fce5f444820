"""The shipped bots' tempers and levels, and blunders that they must not make."""

import json
from itertools import pairwise
from pathlib import Path

import pytest

import boardlab
from boardlab import monopoly
from boardlab.monopoly import Bundle, Game, Offer, Pass, Temper
from tests.monopoly.helpers import built, logged, owner, play, start

TRADERS = ["sensible", "sensible-bold", "odds", "expert"]


@pytest.mark.parametrize("bot", TRADERS)
@pytest.mark.parametrize(
    ("held", "last", "price"),
    [([16, 18], 19, 53_000), ([16, 18], 19, 80_000), ([6, 8], 9, 50_000), ([37], 39, 70_000)],
)
def test_no_bot_sells_the_last_lot_of_a_group_to_one_who_can_then_build(bot, held, last, price):
    game = start({"deeds": held}, {"deeds": [last]}, {}, {}, bots={"B": bot})
    play(game, Offer(1, Bundle(cash=price), Bundle((last,))))
    assert owner(game, last) == "B"


def test_the_sensible_bot_sells_it_for_what_leaves_the_buyer_nothing_to_build_with():
    game = start({"deeds": [16, 18]}, {"deeds": [19]}, {}, {}, bots={"B": "sensible"})
    assert owner(play(game, Offer(1, Bundle(cash=130_000), Bundle((19,)))), 19) == "A"


def test_when_its_opening_offer_is_refused_it_raises_it():
    game = start({"deeds": [16, 18]}, {"deeds": [19]}, bots={"A": monopoly.Bot(Temper(trading=4))})
    opening = game.decision.about
    raised = play(game, Pass()).decision.about
    assert opening.take == raised.take == Bundle((19,))
    assert opening.give.cash < raised.give.cash


@pytest.mark.parametrize("bot", TRADERS)
def test_no_bot_declines_a_deed_and_then_pays_more_for_it(bot):
    declined = 0
    for seed in range(8):
        game = Game(list("ABCD"), bots=bot, seed=seed, max_rounds=30)
        events = [e for e in game.journal.events if e.kind in ("decline", "auction_won")]
        for first, second in pairwise(events):
            declined += first.kind == "decline"
            if (first.kind, first.turn, first.player) == ("decline", second.turn, second.player):
                assert -second.cash <= game.board.squares[second.square].price
    assert declined


def test_it_sells_houses_to_buy_at_the_list_price_what_it_would_bid_more_for():
    a = {"square": 31, "cash": 0, "deeds": [21, 23, 24, 26, 27, 29, 31, 32]}
    game = start(a, {}, buildings=built([21, 23, 24, 26, 27, 29], 4), mortgaged=[31, 32])
    play(game, (1, 2))
    assert type(monopoly.Bot().decide(game.view, game.decision)) is monopoly.Sell


def test_tempers_trade_and_bid_as_they_are_told():
    def count(kind, **temper):
        bot = monopoly.Bot(Temper(**temper))
        games = (Game(list("ABCD"), bots=bot, seed=seed, max_rounds=20) for seed in range(6))
        return sum(len(logged(game, kind)) for game in games)

    assert 0 == count("accept", trading=0) < count("accept", trading=0.3) < count("accept")
    assert count("offer") > 1.2 * count("accept")
    assert count("bid", bidding=0) == 0 < count("bid")
    assert count("house", reserve=10) < count("house")


@pytest.mark.parametrize("name", Game.SPEC.bots)
def test_each_registered_bot_is_saved_by_its_name_and_moves_legally(name, tmp_path):
    game = Game(list("ABC"), bots={"B": name, "C": name}, seed=2, max_rounds=40)
    game.save(tmp_path / "game.json")
    opened = boardlab.load(tmp_path / "game.json")
    assert [bot and bot.name for bot in opened.journal.settings.bots] == [None, name, name]
    opened.fast_forward(200)
    assert opened.over


@pytest.mark.parametrize("name", ["classic-bot-v2", "auction-v1", "debt-v1"])
@pytest.mark.filterwarnings("error")
def test_a_save_of_a_retired_bot_opens_whole_and_goes_on_with_the_default_one(name):
    path = Path(__file__).parents[1] / "samples" / f"monopoly-{name}.json"
    stored, game = json.loads(path.read_bytes())["body"], boardlab.load(path)
    assert len(game.journal.events) == len(stored["events"])
    seated = [bot and bot.name for bot in game.journal.settings.bots]
    assert seated == [bot and "sensible" for bot in stored["bots"]]
    turn = game.turn
    game.fast_forward(20)
    assert game.turn > turn
