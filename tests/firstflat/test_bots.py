import random

import pytest

import boardlab
from boardlab import BoardlabError, coach
from boardlab.engine.tables.fast import FastTable
from boardlab.firstflat import Bid, Bot, Game, OpenAuction, Pass, Rules, Temper
from tests.firstflat.helpers import FURNITURE, land, play
from tests.random_setups import random_game


def auctions(bots, games=12):
    """Each auction's opening price and its bids."""
    held = []
    for seed in range(games):
        for event in Game([*"ABCD"], rules=Rules.quick(), seed=seed, bots=bots).journal.events:
            if event.kind == "auction":
                held.append((event.amount, []))
            elif event.kind == "bid":
                held[-1][1].append(event.amount)
    return held


def test_auctions_open_low_and_are_fought_in_a_few_bids():
    held = auctions("sensible")
    assert all(bids[0] == opening and len(bids) <= 10 for opening, bids in held)
    assert sum(len(bids) > 1 for _, bids in held) > len(held) / 2


def test_a_bot_pays_the_opening_price_if_a_rich_rival_passes():
    game = land(9, cash=500, others={"Béla": {"cash": 500}})
    move = Bot().decide(game.view, game.decision)
    play(game, move, Pass())
    assert game.view.cash(0) == 500 - game.board.opening_bid(move.item)


@pytest.mark.parametrize(("temper", "most"), [("careful", 110), (None, 147), ("bold", 183)])
def test_a_temper_moves_the_highest_bid(temper, most):
    def answer(least):
        game = land(9, cash=500, others={"Béla": {"cash": 500}})
        game.act(OpenAuction("kitchen", least - 1))
        return Bot(temper).decide(game.view, game.decision)

    assert (answer(most), answer(most + 1)) == (Bid(most), Pass())


def test_a_named_temper_survives_a_save_and_ones_own_is_missed(tmp_path):
    bots = [None, Bot("bold"), Bot(Temper(reserve=3))]
    Game([*"ABC"], bots=bots).save(tmp_path / "game.json")
    with pytest.warns(UserWarning, match="sensible-own"):
        game = boardlab.load(tmp_path / "game.json")
    assert [bot.temper for bot in game.journal.settings.bots[1:]] == [bots[1].temper, Temper()]


@pytest.mark.parametrize("make", [lambda: Bot("bolder"), lambda: Temper(bidding=float("nan"))])
def test_a_temper_is_checked(make):
    with pytest.raises(BoardlabError, match=r"bold|bidding"):
        make()


@pytest.mark.parametrize("name", ["expert", "sensible-bold", "sensible-careful"])
def test_each_bot_moves_legally_on_any_board(name):
    for seed in range(12):
        game = random_game("firstflat", random.Random(seed), rounds=(25,))
        settings, bot = game.journal.settings, game.SPEC.bots[name]()
        checked = type("Checked", (type(bot),), {})(bot.temper)
        table = FastTable(seed, [checked] * len(game.players))
        table.play_out(settings.referee(game.journal.opening_state(), table))
        table.referee.audit()


def test_the_coach_names_a_price_that_rises_as_the_end_nears():
    def advice(**bela):
        game = land(9, cash=500, others={"Béla": bela})
        assert "Bid up to" in coach.advise(game).tables[0].columns
        return coach.advise(play(game, OpenAuction("kitchen", 150))).lines[0]

    # 3,140 Ft short is 11.1 laps before the last at the top pay, with 2 / 3.5 payments in each.
    assert advice(cash=500) == "kitchen: pass. The most to bid for it now is 114\xa0Ft."
    others = [item for item in FURNITURE if item != "kitchen"]
    assert advice(cash=2_600, items=others) == "kitchen: bid up to 210\xa0Ft."
    assert advice(cash=500, items=["flat", *others]) == "kitchen: bid up to 500\xa0Ft."
