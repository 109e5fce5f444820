"""The dialogs and endings that the usual tours leave out, in the other themes."""

import pytest

from boardlab import firstflat, monopoly
from tests.browser.legible import LAPTOP, PHONE
from tests.browser.tour import NAMES, monopoly_game, stop_on, take_tours_in_the_app, with_houses


def tour_monopoly(tour):
    table, say = tour.table, tour.say
    landlord, book = {"players": {"Bendegúz": {"deeds": [3]}}}, monopoly.Rules.by_the_book()
    table.open(monopoly_game(landlord, rules=book))
    table.roll(1, 2)
    tour.see("button", say("monopoly_table.do.claim_for", player="Bendegúz"))
    game = monopoly_game({"players": {"Dömötör": {"deeds": [3]}}}, rules=book, bots=["Bendegúz"])
    game.act(monopoly.Rolled((1, 2)))
    table.open(game)
    tour.see(".bl-actions", say("monopoly_table.do.pass_claim"))

    table.open(monopoly_game({"next_cards": {"chest": [15]}}, board="uk"))
    table.roll(1, 1)
    tour.see(".bl-actions", say("monopoly_table.do.draw"))

    short = {"players": {"Anna": {"deeds": [1, 3]}, "Csilla": {"deeds": [6, 8, 9]}}}
    game = monopoly_game(short, board=with_houses(1))
    for move in (monopoly.Build(1), monopoly.Want(1), monopoly.Pass(), monopoly.Bid(5_000)):
        game.act(move)
    table.open(game)
    tour.see(".bl-actions", say.show(game.board.squares[9].name))

    visitors = {"players": {name: {"square": 7} for name in NAMES}}
    game = monopoly_game(visitors, rules=monopoly.Rules(variant="timed", rounds=1))
    while not game.over:
        game.act(monopoly.Rolled((1, 2)))
    table.open(game)
    tour.see(".bl-ending", say("table.tie", names=NAMES))


def tour_first_flat(tour):
    table, say = tour.table, tour.say

    def see(kind):
        tour.see(".bl-prompt", say(f"firstflat.decision.{kind}"))

    for square, kind in {22: "work", 6: "study", 8: "career", 11: "tickets", 9: "auction"}.items():
        stop_on(table, square, items=["flat"])
        see(kind)
    stop_on(table, 1, work=0)
    see("gift")
    table.move(table.middle.locator(".bl-actions button").last)
    see("start")
    for faces, kind in (((1, 2, 3), "card"), ((1, 2, 4), "offer")):
        stop_on(table, 12, items=["flat"])
        table.roll(*faces)
        see(kind)

    table.open(firstflat.Game(NAMES, seed=1, bots=True, max_rounds=2))
    tour.see(".bl-ending")


@pytest.mark.parametrize("seen", [("hu", LAPTOP, "dark"), ("en", PHONE, "light")], ids=["hu", "en"])
def test_under_the_app(app, seen):
    take_tours_in_the_app(app, *seen, tour_monopoly, tour_first_flat)
