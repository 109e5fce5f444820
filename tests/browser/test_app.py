"""`boardlab app`: the course through Voila."""

import re
import sys

import nbformat
import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.harness import Tab, using
from tests.browser.servers import serving, until

VISITS = """
import os
from boardlab._base.places import home
from boardlab.plots import theme
from boardlab.widgets import Chart

home().mkdir(parents=True, exist_ok=True)
with (home() / "visits").open("a") as visits:
    visits.write("x")
chart = Chart()
display(chart)
chart.show(theme.figure(title=f"visit {(home() / 'visits').stat().st_size}").add_bar(y=[1, 2]))
print(os.getpid())
"""


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    command = [sys.executable, "-m", "boardlab", "app", "--folder=.", "--lang=hu", "--no-browser"]
    with serving(command, tmp_path_factory.mktemp("app")) as server:
        yield server


def test_it_listens_on_this_machine_alone(app):
    sockets = psutil.Process(app.process.pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


def test_the_printed_address_leads_to_the_start_and_on_to_a_lesson(browser, app):
    with using(Tab(browser, app)) as tab:
        page = tab.page
        page.goto(app.url)
        expect(page).to_have_url(re.compile("/login"))

        page.goto(re.search(r"Megnyitás: (\S+)", app.log.read_text("utf-8"))[1])
        expect(page).to_have_url(re.compile("/voila/render/hu/00-start.ipynb"))
        page.locator(".bl").first.wait_for()
        expect(page.locator(".jp-CodeCell .jp-InputArea")).to_have_count(0)

        page.locator("a[href*='01-']:not([href*=teacher])").first.click()
        expect(page).to_have_url(re.compile("/voila/render/hu/01-"))
        page.locator(".bl").first.wait_for()


def test_a_teachers_guide_opens_with_the_token_only(browser, app):
    guide = next(app.root.glob("en/teacher/*.html"))
    path = guide.relative_to(app.root).as_posix()
    with using(Tab(browser, app)) as tab:
        get = tab.page.request.get
        assert "/login" in get(f"{app.url}/voila/files/{path}").url
        get(f"{app.url}/voila/files/{path}?token={app.token}")
        assert get(f"{app.url}/voila/render/{path}").body() == guide.read_bytes()


def test_each_browser_resumes_its_own_work_and_gets_its_charts(browser, app):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(VISITS)])
    nbformat.write(notebook, app.root / "visits.ipynb")
    url = f"{app.url}/voila/render/visits.ipynb?token={app.token}"
    with using(Tab(browser, app)) as anna, using(Tab(browser, app)) as bela:
        anna.page.goto(url)
        expect(anna.page.locator(".gtitle")).to_have_text("visit 1")
        bela.page.goto(f"{url}&theme=dark")
        expect(bela.page.locator(".gtitle")).to_have_text("visit 1")
        expect(bela.page.locator(".gtitle")).to_have_css("fill", "rgb(232, 235, 239)")
        left = int(anna.page.locator(".jp-RenderedText").last.inner_text())
        anna.page.reload()
        expect(anna.page.locator(".gtitle")).to_have_text("visit 2")
        until(lambda: not psutil.pid_exists(left), "the kernel of the page that was left to stop")
