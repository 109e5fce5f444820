from playwright.sync_api import expect

from boardlab import monopoly
from tests.browser.game_table import Table, in_view

RIVAL = "<img src=x onerror=alert(1)>"


def test_a_game_with_a_purchase_an_auction_a_deal_a_building_and_jail(app):
    app.start(game="monopoly")
    table, position = Table(app), {"players": {"Anna": {"cash": 60000}}}
    table.open(monopoly.Game(["Anna", RIVAL], seed=1, real_dice=True, position=position))

    table.roll(1, 2)
    table.move("Buy for 6,000\u00a0Ft")
    expect(table.cash(0)).to_have_text("54,000\u00a0Ft")

    table.roll(4, 2)
    table.move("To auction")
    table.root.get_by_label("Your bid").fill("999 999")
    table.button("Bid").click()
    expect(table.output.locator(".bl-error:not(:empty)")).to_contain_text("Nobody may bid more")
    table.root.get_by_label("Your bid").fill("1 500")
    table.move("Bid")
    expect(table.middle).to_contain_text(f"{RIVAL} leads with 1,500")
    table.move("Pass")
    expect(table.log).to_contain_text(f"{RIVAL} wins Nagykőrösi út for 1,500")

    table.roll(2, 3)
    table.move("Buy for 10,000\u00a0Ft")
    table.roll(1, 2)
    table.move("Buy for 12,000\u00a0Ft")

    table.button("Make a deal").click()
    expect(table.button("Make the offer")).to_be_disabled()
    table.middle.get_by_label("Nagykőrösi út").check()
    table.middle.get_by_label("Kisfaludy út").check()
    table.middle.get_by_label("Cash").first.fill("25000")
    table.move("Make the offer")
    table.move("Accept")
    expect(table.cash(0)).to_have_text("19,000\u00a0Ft")

    table.button("Build or mortgage").click()
    table.move("House −5,000: Lestár tér")
    expect(table.root.locator("[data-deed='8'] .bl-house")).to_have_count(1)
    expect(table.button("House −5,000: Lestár tér")).to_have_count(0)
    app.page.keyboard.press("Escape")

    table.roll(1, 1)
    table.roll(5, 5)
    table.roll(3, 3)
    table.move("End turn")
    expect(
        table.root.locator(".bl-players > li").first.get_by_role("img", name="in jail")
    ).to_be_visible()
    table.roll(5, 6)
    expect(table.middle).to_contain_text("try 1 of 3")
    table.roll(1, 2)
    expect(table.log).to_contain_text("No double: Anna stays in jail.")
    table.move("Undo")
    table.move("Pay 5,000\u00a0Ft")
    expect(table.log).to_contain_text("Anna leaves jail.")

    assert table.root.locator("img").count() == 0
    saved = table.saved()
    assert saved.standings().loc["Anna", ["cash", "houses"]].tolist() == [9000, 1]

    while not table.middle.locator(".bl-ending").count():
        table.move("1,000")
    expect(table.middle).to_contain_text("wins!")
    table.open(saved)
    expect(table.cash(0)).to_have_text("9,000\u00a0Ft")


def test_a_newcomer_plays_by_keyboard_and_comes_back_after_a_restart(lab):
    lab.run("import boardlab\ntable = boardlab.play('monopoly')\ntable")
    table, keys = Table(lab), lab.page.keyboard
    lab.wait_for_charts()
    for part in (".bl-board", ".bl-primary", ".bl-plot", ".bl-log"):
        assert in_view(table.root.locator(part)), part

    table.button("New game").click()
    table.output.get_by_label("Name of player 1").fill("Zsófi")
    table.output.get_by_label("How many").select_option("2")
    table.output.get_by_label("Seed").fill("3")
    table.output.get_by_label("Auctions").uncheck()
    table.button("Start").click()
    expect(table.root).to_be_visible()
    assert lab.execute("print(table.game.players, table.game.rules.auctions)") == (
        "['Zsófi', 'Robi'] False"
    )

    def moves_made():
        return int(lab.execute("print(len(table.game.journal.undo_points))"))

    table.button("Roll").dblclick()
    expect(table.log).to_contain_text("Zsófi lands on")
    assert moves_made() == 1
    for _ in range(3):
        expect(table.middle.locator(".bl-primary")).to_be_focused()
        before = table.root.get_attribute("data-revision")
        keys.press("Enter")
        expect(table.root).not_to_have_attribute("data-revision", before)
    expect(table.middle.locator(".bl-primary")).to_be_focused()
    assert moves_made() == 4

    table.root.locator("[data-square='0']").focus()
    keys.press("ArrowLeft")
    keys.press("Enter")
    expect(table.middle.get_by_role("dialog")).to_contain_text("200,000\u00a0Ft")
    keys.press("Escape")

    for tab, title in [
        ("Heat map", "Most visited"),
        ("This turn", "Where Zsófi may land"),
        ("Jail", "send a token to jail"),
        ("Wealth", "Wealth"),
    ]:
        table.root.get_by_role("tab", name=tab).click()
        expect(table.root.locator(".bl-plot .gtitle")).to_contain_text(title)

    cash, turn = table.cash(0).inner_text(), table.log.locator("h3").inner_text()
    lab.reload()
    table = Table(lab)
    expect(table.log.locator("h3")).to_have_text(turn)
    lab.restart_kernel()
    lab.run_all()
    table.move("Continue")
    expect(table.cash(0)).to_have_text(cash)
    expect(table.log.locator("h3")).to_have_text(turn)
    table.root.get_by_label("Language").select_option("hu")
    expect(table.log).to_contain_text("Zsófi ide érkezik")
