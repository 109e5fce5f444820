import re

from playwright.sync_api import expect

from boardlab import firstflat
from tests.browser.test_monopoly import RIVAL, Table

MONOPOLY = f"""
import boardlab
from boardlab import monopoly
from boardlab.ui.table import coach

coach.ROLLOUTS = 1_000_000  # so that the coach is still at work at every click
lots = dict.fromkeys([16, 18, 19], "hotel")
players = {{"Anna": {{"cash": 20000, "square": 8}}, "{RIVAL}": {{"deeds": [*lots]}}}}
position = {{"players": players, "buildings": lots}}
boardlab.play(monopoly.Game([*players], seed=1, real_dice=True, position=position))
"""


def rollouts(panel):
    return int(panel.locator("[data-games]").get_attribute("data-games"))


def test_the_coach_refines_its_odds_while_play_goes_on_and_then_reports_the_luck(lab):
    lab.run(MONOPOLY)
    table = Table(lab)
    panel = table.root.locator(".bl-coach")
    expect(panel).to_have_count(0)

    table.root.get_by_role("tab", name="Coach").click()
    expect(panel).to_contain_text("The figures for Anna")
    expect(panel.get_by_role("row", name=re.compile("Petőfi tér"))).to_be_attached()
    chances = panel.locator(".bl-coach-chances:not([data-stale])")
    expect(chances).to_contain_text(RIVAL)
    expect(chances).not_to_have_attribute("data-games", str(rollouts(panel)))

    table.roll(1, 1)
    table.roll(3, 5)
    expect(panel).to_contain_text("Rent received")
    expect(panel.get_by_role("row", name="Anna")).to_contain_text("95,000")
    lab.wait_for_charts(1)

    table.root.locator("select[name=lang]").select_option("hu")
    expect(panel).to_contain_text("Kapott díj")


def test_first_flat_has_the_coach_in_hungarian(app):
    app.start(game="firstflat", lang="hu")
    table = Table(app)
    table.open(firstflat.Game(["Anna", "Béla"], seed=1, position={}, max_rounds=5))
    root = table.root
    root.get_by_role("tab", name="Edző").click()
    panel = root.locator(".bl-coach")
    expect(panel).to_contain_text("Hová érhetsz ezzel a lépéssel?")
    expect(panel.locator(".bl-coach-chances:not([data-stale])")).to_contain_text("Béla")
    panel.get_by_label("Eddigi szerencse").check()
    expect(panel).to_contain_text("Lottó")
