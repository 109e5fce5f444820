from playwright.sync_api import expect


def test_edit_a_matrix_and_watch_the_token_walk(lab):
    lab.run(
        "from boardlab.widgets import ChainExplorer\n"
        "explorer = ChainExplorer('seesaw', lang='hu', seed=1)\n"
        "explorer"
    )
    view = lab.output(0)
    token, count = view.locator(".bl-chain-token"), view.locator(".bl-chain-count")
    step = view.get_by_role("button", name="1 lépés")
    lab.wait_for_charts()

    step.click()
    expect(token).to_have_attribute("data-state", "1")
    expect(view.locator(".bl-chain-trail")).to_have_text("bal → jobb")

    cell = view.get_by_label("bal → bal")
    cell.click()
    cell.press_sequentially("0,25")
    expect(view.locator(".bl-chain-problem")).to_contain_text("az összeg 1,25")
    expect(cell).to_be_focused()
    expect(step).to_be_disabled()
    view.get_by_role("button", name="Sorösszeg legyen 1").click()
    expect(cell).to_have_value("0,2")
    assert lab.execute("print(explorer.chain.stationary(exact=True)['bal'])") == "5/9"

    view.get_by_label("Az állapot neve: 2").fill("<img src=x>")
    expect(view.locator(".bl-chain-state").nth(1)).to_contain_text("<img src=x>")
    expect(view.locator("img")).to_have_count(0)

    view.get_by_role("button", name="Indítás").click()
    lab.page.wait_for_function(
        "() => inWidgets('.bl-chain-trail').textContent.split('→').length > 3"
    )
    view.get_by_role("button", name="Elölről").click()
    expect(count).to_have_text("Lépések száma: 0")
    view.get_by_role("button", name="+10 000").click()
    expect(count).to_have_text("Lépések száma: 10\u00a0000")
    lab.wait_for_charts()
    shares = view.locator(".bl-plot-canvas").evaluate("chart => chart.data[0].y")
    assert abs(shares[0] - 5 / 9) < 0.02

    view.get_by_label("Példa").select_option("ruin")
    expect(view.locator(".bl-chain-state")).to_have_count(5)
    view.locator(".bl-chain-state").nth(2).click()
    expect(token).to_have_attribute("data-state", "2")
    expect(view.locator(".bl-chain-facts")).to_contain_text("4,00")
    expect(view.locator(".bl-error")).to_be_empty()
