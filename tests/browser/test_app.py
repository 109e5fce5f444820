"""`boardlab app`: the course through Voila."""

import re
import socket

import nbformat
import psutil
from playwright.sync_api import expect

from tests.browser.harness import App, Tab, using
from tests.browser.servers import until, voila

FILM = """
import pandas as pd, plotly.express as px
from boardlab.widgets import Chart

days = pd.date_range("2024-03-01", periods=4, unit="ns")
Chart(px.scatter(x=days, y=[1, 2, 3, 4], animation_frame=[0, 0, 1, 1]))
"""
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


def test_it_listens_on_this_machine_alone(app_server):
    sockets = psutil.Process(app_server.process.pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


def test_a_pupil_is_let_in_led_to_a_lesson_and_kept_through_a_restart(
    browser, tmp_path, monkeypatch
):
    long = tmp_path / ("x" * 60)  # too long a path for a kernel's socket
    long.mkdir()
    monkeypatch.setenv("TMPDIR", str(long))
    with voila(tmp_path, "--lang=hu") as server, using(App(browser, server)) as app:
        page = app.page
        page.goto(server.url)
        expect(page.locator("body")).to_contain_text("Kérd el a tanárodtól")
        assert f"?token={server.token}" in server.log.read_text("utf-8")
        page.get_by_label("Belépőkód").fill(server.token)
        page.get_by_role("button").click()
        expect(page).to_have_url(re.compile("/voila/render/hu/00-start.ipynb"))
        expect(app.screen(1)).to_be_visible()
        expect(page.locator(".jp-CodeCell .jp-InputArea")).to_have_count(0)
        expect(page.locator("#rendered_cells")).not_to_contain_text("▶ Start")
        expect(page.locator("a[href*='12-']")).to_have_count(0)

        page.locator("a[href*='01-']:not([href*=teacher])").first.click()
        expect(page).to_have_url(re.compile("/voila/render/hu/01-"))
        expect(app.screen()).to_be_visible()

        server.stop()
        server.start()
        until(server.is_up, "the server to listen again")
        page.reload()
        expect(app.screen()).to_be_visible()


def test_reloads_during_a_slow_start_leave_no_kernels(app):
    server = app.server
    slow = nbformat.v4.new_code_cell("import time; time.sleep(600)")
    nbformat.write(nbformat.v4.new_notebook(cells=[slow]), server.root / "slow.ipynb")
    before = set(app.kernels())
    for _ in range(3):
        known = set(app.kernels())
        with socket.create_connection(("127.0.0.1", server.port)) as page:
            path = f"/voila/render/slow.ipynb?token={server.token}"
            page.sendall(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
            until(lambda known=known: set(app.kernels()) - known, "the page's kernel")
    until(lambda: set(app.kernels()) <= before, "the kernels to stop")


def test_a_teachers_guide_opens_with_the_token_only(browser, app_server):
    guide = next(app_server.root.glob("en/teacher/*.html"))
    path = guide.relative_to(app_server.root).as_posix()
    with using(Tab(browser, app_server)) as tab:
        get = tab.page.request.get
        assert "/login" in get(f"{app_server.url}/voila/files/{path}").url
        get(f"{app_server.url}/voila/files/{path}?token={app_server.token}")
        assert get(f"{app_server.url}/voila/render/{path}").body() == guide.read_bytes()


def test_each_browser_resumes_its_own_work_and_gets_its_charts(browser, app_server):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(VISITS)])
    nbformat.write(notebook, app_server.root / "visits.ipynb")
    url = f"{app_server.url}/voila/render/visits.ipynb?token={app_server.token}"
    with using(Tab(browser, app_server)) as anna, using(Tab(browser, app_server)) as bela:
        anna.page.goto(url)
        expect(anna.page.locator(".gtitle")).to_have_text("visit 1")
        bela.page.goto(f"{url}&theme=dark")
        expect(bela.page.locator(".gtitle")).to_have_text("visit 1")
        expect(bela.page.locator(".gtitle")).to_have_css("fill", "rgb(232, 235, 239)")
        left = int(anna.page.locator(".jp-RenderedText").last.inner_text())
        anna.page.reload()
        expect(anna.page.locator(".gtitle")).to_have_text("visit 2")
        until(lambda: not psutil.pid_exists(left), "the kernel of the page that was left to stop")


def test_a_chart_keeps_its_dates_and_plays_its_frames(app):
    cell = nbformat.v4.new_code_cell(FILM)
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), app.server.root / "film.ipynb")
    app.start("film.ipynb")
    app.wait_for_charts()
    axis, days = app.page.locator(".bl-plot-canvas").evaluate(
        """async chart => {
            await Plotly.animate(chart, ["1"]);
            return [chart._fullLayout.xaxis.type, chart.data[0].x];
        }"""
    )
    assert (axis, days[0][:10]) == ("date", "2024-03-03")
