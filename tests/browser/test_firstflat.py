from playwright.sync_api import expect

from tests.browser.game_table import Table, in_view

#: A modest player: buys a few things, passes when it may, and else takes the usual answer.
CLICK_ON = """table => new Promise(done => {
    let clicks = 0, answered;
    const timer = setInterval(() => {
        if (table.querySelector(".bl-ending")) return clearInterval(timer), done(clicks);
        const buttons = [...table.querySelectorAll(".bl-middle .bl-actions button")];
        if (!buttons.length || answered === table.dataset.revision) return;
        answered = table.dataset.revision;
        const wish = /^(Kitchen|Bicycle|Flat):|^Pass$/;
        const wanted = buttons.find(button => wish.test(button.innerText));
        (wanted ?? table.querySelector(".bl-middle .bl-primary")).click();
        clicks++;
    }, 20);
})"""


def test_a_quick_game_is_played_to_its_winner_and_the_lottery_is_explored(app):
    app.page.emulate_media(reduced_motion="reduce")
    app.start(game="firstflat")
    table = Table(app)
    app.wait_for_charts()
    for part in (".bl-board", ".bl-primary", ".bl-plot", ".bl-log"):
        assert in_view(table.root.locator(part)), part

    table.root.get_by_role("tab", name="Reach").click()
    table.root.locator("[data-square='4']").hover()
    expect(table.root.locator(".gtitle")).to_contain_text("5. Work")
    table.root.get_by_role("tab", name="Lottery").click()

    table.button("New game").click()
    table.output.get_by_label("How many").select_option("2")
    table.output.get_by_label("Variant").select_option("quick")
    expect(table.output.get_by_label("Starting cash")).to_have_value("1000")
    table.output.get_by_label("Seed").fill("34")
    table.button("Start").click()
    assert table.root.evaluate(CLICK_ON) > 20
    expect(table.middle).to_contain_text("Robi wins!")
    expect(table.middle.locator(".bl-owned")).to_have_count(8)
    assert table.saved().ending == "furnished"
    expect(app.page.locator(".bl-error:not(:empty)")).to_have_count(0)

    app.start(lab="lottery")
    explorer = app.screen()
    for tickets, bought in (("1", "1"), ("100", "101"), ("1,000,000", "1,000,101")):
        explorer.get_by_role("button", name=f"Buy {tickets}", exact=True).click()
        expect(explorer).to_contain_text(f"Tickets{bought}")
    expect(explorer.locator(".bl-plot .scatterlayer .js-line")).to_have_count(3)
