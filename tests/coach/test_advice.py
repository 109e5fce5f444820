import re
from collections import Counter

import pytest
from msgspec.structs import replace

from boardlab import coach, firstflat, monopoly
from boardlab.engine.chance import dice
from boardlab.firstflat import legal as flat_legal
from boardlab.monopoly import legal
from boardlab.monopoly.board import Card
from boardlab.monopoly.bots.expert import Expert
from tests.coach.test_luck import flat_game
from tests.monopoly.helpers import play, start
from tests.monopoly.strategy.helpers import HUNGARY, game_at, without

OFFER = Card("pay_or_draw", amount=1_000)


def every_decision(games, bot):
    """Advice in both languages on the first few decisions of each kind. Gives the kinds met."""
    met = Counter()
    for game in games:
        while not game.over:
            kind = game.decision.kind
            if met[kind] < 3 or (met[kind] < 6 and game.turn % 9 == 0):
                met[kind] += 1
                before = repr(game.view.state)
                english, hungarian = (coach.advise(game, lang) for lang in ("en", "hu"))
                assert repr(game.view.state) == before
                assert repr(english) != repr(hungarian)
                for table in english.tables + hungarian.tables:
                    assert {len(row) for row in table.rows} == {len(table.columns)}
            game.act(game.options[-1] if kind == "dice" else bot.decide(game.view, game.decision))
    return set(met)


def test_every_decision_of_monopoly_gets_advice():
    board = replace(HUNGARY, houses=7, chest=(OFFER, *HUNGARY.chest[:3]))
    groups = {"A": {"deeds": [6, 8, 9, 21]}, "B": {"deeds": [11, 13, 14, 5]}, "C": {"cash": 9_000}}
    rules, bots = monopoly.Rules(claim_rent=True), {"A": monopoly.Bot}
    games = [
        monopoly.Game([*"ABC"], board, seed=seed, position={"players": groups}, max_rounds=40)
        for seed in range(3)
    ]
    games.append(monopoly.Game([*"ABC"], "us", rules, 1, bots=bots, max_rounds=15))
    assert every_decision(games, monopoly.Bot()) >= set(legal.ANSWERS) - {"place"}


def test_every_decision_of_first_flat_gets_advice():
    rules = firstflat.Rules.quick()
    games = [firstflat.Game([*"AB"], rules=rules, seed=seed, max_rounds=60) for seed in range(4)]
    games.append(firstflat.Game(["A"], real_dice=True, max_rounds=20))
    for throw in dice(6, 6, 6, by_total=True).outcomes:
        games.insert(0, flat_game("luck", cash=500, work=1, study=1))
        games[0].act(firstflat.Rolled(throw.faces))
    assert every_decision(games, firstflat.Bot()) >= set(flat_legal.ANSWERS)


def test_a_deed_is_weighed_by_the_rent_that_it_adds():
    rules = monopoly.Rules(doubles_limit=None)
    game = game_at({"deeds": [15]}, {}, None, without("go_to_jail"), rules, real_dice=True)
    game.act(monopoly.Rolled((2, 3)))
    # Two railways at 5,000 for one at 2,500, at 6/5 rolls a turn over 40 squares.
    assert "adds 225\xa0Ft of rent a round" in coach.advise(game).lines[0]
    assert "88.9 rounds" in coach.advise(game).lines[0]
    assert "88,9 forduló" in coach.advise(game, "hu").lines[0]


def test_a_chance_card_is_weighed_against_paying():
    chance = (Card("gain", amount=3_000), Card("pay", amount=2_000))
    game = game_at({}, {}, board=replace(HUNGARY, chest=(OFFER,), chance=chance), real_dice=True)
    game.act(monopoly.Rolled((1, 1)))
    (line,) = coach.advise(game).lines
    assert "+500\xa0Ft" in line
    assert "50.0%" in line


def test_the_lottery_shows_its_exact_mean_gain():
    (table,) = coach.advise(flat_game("lottery")).tables
    assert table.rows[0][1:] == ["+1.56\xa0Ft", "16.7%"]


def test_a_name_stays_text():
    html = coach.advise(monopoly.Game(["<img src=x>$x$", "B"], position={}))._repr_html_()
    assert "<img" not in html
    assert "$x$" not in html


@pytest.mark.parametrize("kind", [monopoly, firstflat])
def test_a_finished_game_needs_no_advice(kind):
    assert repr(coach.advise(kind.Game([*"AB"], bots=True, max_rounds=1))) == "The game is over."


def test_the_coach_names_the_price_at_which_the_expert_leaves_an_auction():
    def auction():
        return play(start({"square": 16, "deeds": [16, 18]}, {}, {}), (1, 2), monopoly.Pass())

    text = str(coach.advise(auction()))
    assert "list price of 20,000" in text
    limit = int(re.search(r"limit for this deed is ([\d,]+)", text)[1].replace(",", ""))
    view, expert = auction().view, Expert()
    assert limit > 20_000
    assert expert.would_bid(view, 0, 19, limit)
    assert not expert.would_bid(view, 0, 19, limit + 100)


def test_the_coach_names_the_price_at_which_the_expert_takes_a_deal():
    def offered(cash, purse=150_000, bots=None):
        game = start({"deeds": [16, 18], "cash": purse}, {"deeds": [19]}, {}, bots=bots)
        return play(game, monopoly.Offer(1, monopoly.Bundle(cash=cash), monopoly.Bundle((19,))))

    text = str(coach.advise(offered(53_000)))
    price = int(re.search(r"at least ([\d,]+)", text)[1].replace(",", ""))
    sold = [
        offered(cash, bots={"B": "expert"}).view.state.owner[19] for cash in (price - 1_000, price)
    ]
    assert sold == [1, 0]
    assert "All the cash that A has" in str(coach.advise(offered(1_000, purse=5_000)))
