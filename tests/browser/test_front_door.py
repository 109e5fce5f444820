"""From the `boardlab` command's address to a board, in one click."""

from playwright.sync_api import expect


def test_a_board_and_a_lesson_are_one_click_away_even_after_the_kernel_has_gone(lab):
    page = lab.page
    page.goto(f"{lab.server.url}/?token={lab.server.token}")
    lab.wait_for_notebook("en/00-start.ipynb")
    expect(page.get_by_role("heading", name="Can you beat the bots?")).to_be_in_viewport()
    expect(page.locator("#filebrowser")).not_to_be_visible()
    expect(page.locator(".jp-CodeCell .cm-line:visible")).to_have_count(0)

    roll = lab.screen().locator(".bl-primary:visible").first
    lab.press_start()
    lab.wait_for_charts()
    expect(roll).to_be_in_viewport(ratio=1)
    expect(lab.screen().locator(".bl-plot").first).to_be_in_viewport(ratio=1)

    lab.stop_kernels()
    expect(page.get_by_text("No Kernel").first).to_be_visible()
    lab.press_start()
    lab.wait_for_charts()
    roll.click()
    expect(lab.screen().locator(".bl-offline:not(:empty)")).to_have_count(0)

    page.get_by_role("link", name="1. Is the luck table fair?").click()
    lab.wait_for_notebook("en/01-luck-table.ipynb")
    lab.press_start()
    expect(lab.screen().get_by_role("textbox").first).to_be_in_viewport()


def test_the_settings_that_binder_copies_fit_its_pages_with_no_code(lab):
    def get(path):
        return lab.page.request.get(f"{lab.server.url}/{path}?token={lab.server.token}")

    guide = "en/teacher/01-guide.html"
    assert get(f"voila/files/{guide}").body() == (lab.server.root / guide).read_bytes()
    page = get("voila/render/en/01-luck-table.ipynb").text()
    assert "Who is playing?" in page
    assert "For those who code" not in page
    assert "For those who code" in get("nbconvert/markdown/en/01-luck-table.ipynb").text()
