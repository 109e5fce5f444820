"""From the `boardlab` command's address to a board, in one click."""

import os
import sys
import sysconfig
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from boardlab.cli.binder import binder_link
from tests.browser.harness import Tab, using
from tests.browser.servers import LAB_FLAGS, serving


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


def test_binders_link_to_the_app_leads_through_jupyter_to_a_lesson(browser, tmp_path, monkeypatch):
    settings = Path(__file__).parents[2] / "binder/jupyter_config.json"
    # Binder's environment has the `boardlab` command on its path.
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    command = [sys.executable, "-m", "jupyterlab", f"--config={settings}"]
    command += ["--ServerApp.base_url=/user/x/", *LAB_FLAGS]
    link = binder_link("github.com/a/b", "hu", 3, None, app=True)
    [page_asked] = parse_qs(urlsplit(link).query)["urlpath"]
    with serving(command, tmp_path) as server, using(Tab(browser, server)) as tab:
        address = f"{server.url}/user/x/{page_asked}"
        assert "/login" in tab.page.request.get(address).url
        tab.page.goto(f"{address}&token={server.token}")
        expect(tab.page.get_by_role("heading", name="3. ")).to_be_visible()
        expect(tab.page.get_by_label("Becenév")).to_be_visible()
        [cookie] = [one for one in tab.context.cookies() if one["name"] == "boardlab-class"]
        assert cookie["path"] == "/user/x/boardlab"
