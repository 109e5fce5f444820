"""The labs, used as a student would."""

from playwright.sync_api import expect

from boardlab import monopoly
from tests.browser.legible import LAPTOP, PHONE, assert_legible

NAME = "<img src=x onerror=alert(1)>"


def press(screen, label):
    screen.get_by_role("button", name=label, exact=True).click()


def test_a_fair_lottery_is_designed_and_bought(app):
    app.start(lab="lottery")
    lottery = app.screen()
    lottery.get_by_label("Each hit multiplies by").fill("1")
    lottery.get_by_label("Prize for one hit").fill("20")
    lottery.get_by_label("Sides of the die").fill("20")
    press(lottery, "Buy 100")
    expect(lottery).to_contain_text("Tickets100")
    expect(lottery).to_contain_text("Fair:")
    lottery.get_by_label("Each hit multiplies by").fill("100")
    lottery.get_by_label("Most hits").fill("50")
    press(lottery, "Buy 1")
    expect(lottery.locator(".bl-die").first).to_be_visible()


def test_a_matrix_is_edited_and_its_token_walks(app):
    app.start(lab="chain")
    chain = app.screen()
    chain.get_by_label("Example").select_option("seesaw")
    expect(chain.locator(".bl-chain-state")).to_have_count(2)
    press(chain, "1 step")
    expect(chain.locator(".bl-chain-trail")).to_have_text("left → right")
    expect(chain.locator(".bl-chain-token")).to_have_attribute("data-state", "1")
    chain.locator(".bl-chain-token").evaluate("token => token.getAnimations()[0]?.finish()")
    token = chain.locator(".bl-chain-token").bounding_box()
    state = chain.locator(".bl-chain-state circle").nth(1).bounding_box()
    assert 0 < token["x"] - state["x"] < state["width"]
    assert 0 < token["y"] - state["y"] < state["height"]

    cell = chain.get_by_label("left → left")
    cell.press_sequentially("0.25")
    expect(chain.locator(".bl-chain-problem")).to_contain_text("1.25")
    expect(cell).to_be_focused()
    press(chain, "Scale rows to 1")
    expect(cell).to_have_value("0.2")
    expect(chain.locator(".bl-chain-shares")).to_contain_text("left55.56%")
    chain.get_by_label("Name of state 2").fill(NAME)
    expect(chain.locator(".bl-chain-state").nth(1)).to_contain_text(NAME)
    expect(chain.locator("img")).to_have_count(0)
    press(chain, "Play")
    expect(chain.locator(".bl-chain-trail")).to_contain_text("→")
    expect(chain.locator(".bl-chain-count")).not_to_have_text("Steps: 1")
    press(chain, "Pause")


def test_a_rule_is_changed_played_and_stopped(app):
    app.start(lab="rules")
    rules = app.screen()
    rules.get_by_label("Doubles to jail").select_option(label="1")
    expect(rules).to_contain_text("Being in jail changes most: from 3.95%")
    rules.get_by_label("Salary (Ft)").fill("<b>lots")
    expect(rules.locator(".bl-problem")).to_contain_text("<b>lots")
    press(rules, "Undo all changes")
    expect(rules.get_by_label("Salary (Ft)")).to_have_value("20,000")
    rules.get_by_label("Salary (Ft)").fill("0")
    rules.locator("[name=players]").select_option("2")
    rules.locator("[name=max_rounds]").select_option("100")
    rules.locator("[name=games]").select_option(label="100")
    press(rules, "Play the games")
    expect(rules).to_contain_text("Games get shorter.")
    rules.locator("[name=games]").select_option(label="3,000")
    press(rules, "Play more games")
    expect(rules).not_to_contain_text("Games played: 100 ")
    press(rules, "Stop")
    expect(rules.get_by_role("button", name="Play more games")).to_be_visible()
    rules.locator("[name=games]").select_option(label="100")
    press(rules, "Try every temper")
    expect(rules).to_contain_text("Clear with some tempers only: Games get shorter.")


def test_a_board_is_changed_saved_opened_and_played_on_the_shipped_page(lab):
    lab.start("en/labs.ipynb")
    lab.wait_for_charts(4)
    editor, page = lab.screen(3), lab.page
    squares, middle = editor.locator("[data-square]"), editor.locator(".bl-editor-middle")
    squares.nth(9).click()
    expect(middle).to_contain_text("9. Go to Jail0.00%")
    editor.get_by_label("Kind", exact=True).select_option(label="Tax")
    expect(middle).to_contain_text("16.67% → ")
    editor.get_by_label("Name", exact=True).fill(NAME)
    editor.get_by_label("Amount").fill("lots")
    expect(editor.locator(".bl-editor-mistake")).to_contain_text(f"square 9 (“{NAME}”)")
    editor.get_by_label("Amount").fill("1 500")
    press(editor, "Save or open")
    editor.get_by_label("File name").fill("our town")
    editor.get_by_label("File name").press("Enter")
    expect(editor).to_contain_text("Saved as our town.toml")
    saved = lab.folder / "en/our town.toml"
    square = monopoly.Game(["A", "B"], saved).board.squares[9]
    assert (square.kind, square.name, square.amount) == ("tax", NAME, 1500)
    with page.expect_download() as download:
        press(editor, "Download")
    assert download.value.path().read_bytes() == saved.read_bytes()

    press(editor, "Play this board")
    editor.locator(".bl-middle .bl-primary").first.click()
    expect(editor.locator(".bl-log")).to_contain_text("roll")
    press(editor, "← Back to the editor")
    with page.expect_file_chooser() as chooser:
        press(editor, "A file of mine…")
    chooser.value.set_files(lab.server.root / "boards/firstflat/hungary.toml")
    expect(editor.get_by_role("tab", name="Careers")).to_be_visible()

    for theme, size in (("light", LAPTOP), ("dark", PHONE)):
        lab.theme(theme)
        lab.page.set_viewport_size(size)
        lab.wait_for_charts()
        assert_legible(page)


def test_the_hungarian_labs_can_be_read_on_a_phone_and_a_draft_outlives_a_reload(app):
    app.page.set_viewport_size(PHONE)
    for name in ("lottery", "chain", "rules", "editor"):
        app.start(lab=name, lang="hu")
        if name != "editor":
            app.wait_for_charts()
        assert_legible(app.page)
    press(app.screen(), "Új mező utána")
    squares = app.screen().locator("[data-square]")
    expect(squares).to_have_count(41)
    app.page.reload()
    press(app.screen(), "Folytatom")
    expect(squares).to_have_count(41)
