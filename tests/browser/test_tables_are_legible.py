"""The usual dialogs, cards and endings of both games, on the start page as it is shipped."""

import pytest
from playwright.sync_api import expect

from boardlab import firstflat, monopoly
from tests.browser.legible import LAPTOP, PHONE, assert_legible
from tests.browser.tour import (
    NAMES,
    flat_game,
    monopoly_game,
    stop_on,
    take_tours,
    take_tours_in_the_app,
    with_houses,
)

RICH = {
    "players": {
        "Anna": {"deeds": [1, 3, 11, 13, 14, 5, 15, 12], "jail_cards": 1},
        "Bendegúz": {"deeds": [16, 18, 19, 37, 39, 25, 28], "jail": 1},
    },
    "buildings": {1: 4, 3: 5, 16: 5, 18: 5, 19: 5},
    "mortgaged": [15, 37],
}


def with_anna(position=RICH, **holding):
    return position | {"players": position["players"] | {"Anna": RICH["players"]["Anna"] | holding}}


def tour_monopoly(tour):
    table, say = tour.table, tour.say
    table.open(monopoly_game(RICH | {"next_cards": {"chance": [3]}}))
    tour.square(39)
    tour.see(".bl-dialog .bl-card", "Dunakorzó")
    tour.press("table.close")
    tour.square(7)
    tour.see(".bl-dialog .bl-holdings")
    tour.press("table.close")
    tour.press("do.estate")
    tour.see(".bl-holdings button")
    tour.press("table.close")

    tour.press("do.deal")
    table.middle.get_by_label("Vörösmarty tér").check()
    table.middle.locator("[name=cash0]").fill("15,000")
    tour.see(".bl-warning", tight=True)
    tour.press("do.offer")
    tour.see(".bl-dialog", say("monopoly_table.do.accept"))
    tour.press("do.accept")
    tour.see(".bl-stage .bl-card", "Vörösmarty tér")
    table.move(say("monopoly_table.do.pass_lift"))

    table.roll(3, 4)
    tour.see(".bl-card + .bl-card", "Dóm tér", tight=True)
    tour.press("do.auction")
    expect(table.middle.get_by_role("dialog")).to_be_visible()
    table.middle.locator("[name=bid]").fill("999 999")
    tour.press("table.bid")
    tour.see(".bl-error:not(:empty)", tight=True)
    table.move(table.middle.locator(".bl-actions button").first)
    tour.see_tabs()
    tour.see_set_up()

    timed = monopoly.Rules(variant="timed")
    table.open(monopoly_game(with_anna(jail=1) | {"next_cards": {"chest": [15]}}, rules=timed))
    tour.see("[role=timer]", ":")
    table.move(say("monopoly_table.do.use_card"))
    table.roll(3, 4)
    tour.see(".bl-scene .bl-card")

    short = {"players": {"Anna": {"deeds": [1, 3]}, "Csilla": {"deeds": [6, 8, 9]}}}
    game = monopoly_game(short, board=with_houses(1))
    game.act(monopoly.Build(1))
    table.open(game)
    tour.see(".bl-prompt", "Csilla")
    table.move("1")
    tour.see(".bl-dialog", say("monopoly_table.auction_house"))

    table.open(monopoly_game(with_anna(cash=100, square=11)))
    table.roll(2, 3)
    tour.see(".bl-dialog .bl-holdings")

    poor = {"players": {"Anna": {"cash": 100, "deeds": [1]}}}
    table.open(monopoly.Game(NAMES[:2], seed=1, real_dice=True, position=poor))
    table.roll(1, 3)
    tour.see(".bl-dialog", say("monopoly_table.do.bankrupt"))
    tour.press("do.bankrupt")
    tour.see(".bl-ending", say("table.wins", names="Bendegúz"))

    crowd = [f"{name} {number}" for number in (1, 2, 3) for name in NAMES][:10]
    table.open(monopoly.Game(crowd, seed=1, bots=True, max_rounds=3))
    tour.see(".bl-ending", tight=True)
    tour.press("table.step_through")
    tour.press("table.later_turn")
    tour.see(".bl-prompt", say("table.looking_back", turn=2, player="")[:16])


def tour_first_flat(tour):
    table, say = tour.table, tour.say
    tour.see(".bl-actions", say("firstflat_table.do.no_loan"))

    table.open(flat_game(square=19, train=1, plane=1))
    table.roll(1)
    tour.see(".bl-spotlight")
    table.move(table.middle.get_by_role("button", name="20."))
    table.move(table.middle.locator(".bl-actions button").nth(1))
    for face in (5, 5, 2):
        table.roll(face)
    tour.see(".bl-streak")
    tour.see_tabs()
    tour.see_set_up()

    for square, kind in ((1, "salary"), (4, "shop"), (7, "bank")):
        assert stop_on(table, square, items=["flat"]) == kind
        tour.see(".bl-home", tight=kind == "bank")
    stop_on(table, 12)
    table.roll(1, 3, 4)
    tour.see(".bl-outcome b")
    for square in (0, 11):
        tour.square(square)
        tour.see(".bl-dialog .bl-facts")
        tour.press("table.close")
    table.root.locator(".bl-players button").first.click()
    tour.see(".bl-homes")

    stop_on(table, 9, items=["flat"])
    table.move(table.middle.locator(".bl-actions button").first)
    tour.see(".bl-dialog [name=bid]", tight=True)

    table.open(firstflat.Game(NAMES, rules=firstflat.Rules.quick(), seed=1, bots=True))
    tour.see(".bl-ending .bl-flat", tight=True)


def test_in_jupyterlab_with_a_lesson_open_beside_it(lab):
    lab.start("en/00-start.ipynb")
    lab.open_beside("en/01-luck-table.ipynb")
    take_tours(lab, "en", LAPTOP, tour_monopoly, tour_first_flat)


def test_under_the_app_on_a_phone_in_the_dark(app):
    take_tours_in_the_app(app, "hu", PHONE, "dark", tour_monopoly, tour_first_flat)


def test_the_check_sees_white_on_white(browser):
    screen = '<div class="bl"><p style="color:#fff;background:#fff">Anna wins!</p></div>'
    with browser.new_page() as page:
        page.set_content(f'<div><template shadowrootmode="open">{screen}</template></div>')
        with pytest.raises(AssertionError, match=r"contrast of 1\.00"):
            assert_legible(page)
