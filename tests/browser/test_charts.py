import json

import pytest
from playwright.sync_api import expect

from tests.browser.legible import assert_legible

NAMES = ["<img src=x onerror=alert(1)>", "<b>b</b>", "$x$", "%{x}", "a &lt; b"]

SETUP = f"""
import ipywidgets
from boardlab.plots import theme
from boardlab.widgets import Chart

def bars(title, names=("a",), lang="en"):
    figure = theme.figure(lang, theme.plain(title), percent=True, yaxis_dtick=0.005, height=200)
    for name in map(theme.plain, names):
        figure.add_bar(x=[name], y=[0.0151], name=name, hovertemplate=name + "<extra></extra>")
    return figure

first = Chart(bars("$x$ <i>", {NAMES!r}, "hu"))
first
"""
FILM = """
import pandas as pd, plotly.express as px

days = pd.date_range("2024-03-01", periods=4, unit="ns")
first.show(px.scatter(x=days, y=[1, 2, 3, 4], animation_frame=[0, 0, 1, 1], title="film"))
"""
TABS = "tabs = ipywidgets.Tab([Chart(bars(f'tab {n}')) for n in range(5)]); tabs"

BUTTONS = """
from boardlab.ui.markup import button, el, text_field
from boardlab.ui.screen import Screen, action
from boardlab.hosts.jupyter.host import ScreenWidget

class Buttons(Screen):
    said = ""

    def parts(self):
        buttons = [button(name, {"type": name}) for name in ("fail", "work")]
        why = text_field("why", "", live=None, aria_label="why")
        return {"page": [buttons, el("output", self.said), why]}

    @action
    def fail(self):
        raise KeyError("<b>lost</b>")

    @action
    def work(self):
        self.said = "<i>done</i>"

ScreenWidget(Buttons)
"""


def wait_until_it_fills_its_box(chart):
    chart.page.wait_for_function(
        "box => box.clientWidth && box.querySelector('.main-svg')?.clientWidth == box.clientWidth",
        arg=chart.element_handle(),
    )


def test_charts_share_one_plotly_and_follow_the_page(lab):
    large = []
    lab.page.on(
        "websocket",
        lambda socket: socket.on("framereceived", lambda got: large.append(len(got) > 10**6)),
    )
    lab.run(SETUP, TABS)
    lab.wait_for_charts(2)
    assert sum(large) == 1

    chart = lab.output(0).locator(".bl-plot")
    title = chart.locator(".gtitle")
    expect(title).to_have_text("$x$ <i>")
    expect(chart).to_have_attribute("aria-label", "$x$ <i>")
    expect(chart.locator(".legendtext")).to_have_text(NAMES)
    expect(chart.locator(".xtick")).to_have_text(NAMES)
    expect(chart.locator(".ytick")).to_have_text(["0%", "0,5%", "1%", "1,5%"])
    expect(chart.locator("a, img, .modebar-btn")).to_have_count(0)
    chart.locator(".bars .point").nth(3).hover(force=True)
    expect(chart.locator(".hovertext")).to_have_text("%{x}")

    wide = chart.bounding_box()["width"]
    lab.page.evaluate("jupyterapp.shell.expandLeft()")
    lab.page.wait_for_function(f"inWidgets('.bl-plot').clientWidth < {wide} - 100")
    wait_until_it_fills_its_box(chart)

    lab.execute("tabs.selected_index = 3")
    wait_until_it_fills_its_box(lab.output(1).locator(".bl-plot").nth(3))

    expect(title).to_have_css("fill", "rgb(28, 33, 40)")
    lab.theme("dark")
    expect(title).to_have_css("fill", "rgb(232, 235, 239)")

    lab.execute("for n in range(20): first.show(bars(f'update {n}'))")
    expect(title).to_have_text("update 19")
    lab.execute("first.show(None)")
    expect(title).to_have_count(0)

    lab.execute("first.show(bars('long ' * 60))")
    expect(title).to_contain_text("long")
    assert title.bounding_box()["width"] < chart.bounding_box()["width"]

    lab.execute(FILM)
    expect(title).to_have_text("film")
    axis, days = chart.locator(".bl-plot-canvas").evaluate(
        """async chart => {
            await Plotly.animate(chart, ["1"]);
            return [chart._fullLayout.xaxis.type, chart.data[0].x];
        }"""
    )
    assert (axis, days[0][:10]) == ("date", "2024-03-03")

    lab.execute("first.show(bars('last'))")
    lab.reload()
    title = lab.output(0).locator(".gtitle")  # the notebook's panel is a new one
    expect(title).to_have_text("last")
    assert sum(large) == 2

    lab.restart_kernel()
    lab.run_all()
    expect(title).to_have_text("$x$ <i>")
    assert sum(large) == 2


def test_errors_and_keys_stay_in_the_widget(lab):
    lab.run(BUTTONS)
    widget = lab.output(0)
    widget.get_by_role("button", name="fail").click()
    expect(widget.locator(".bl-error")).to_contain_text("KeyError: '<b>lost</b>'")

    for key in ("d", "d", "Tab", "Enter"):  # "dd" is JupyterLab's "delete this cell"
        lab.page.keyboard.press(key)
    expect(widget.locator("output")).to_have_text("<i>done</i>")
    expect(widget.locator(".bl-error")).to_be_empty()

    # The harness must notice what it is there to notice.
    script = json.dumps("setTimeout(() => { throw Error('planted') })")
    with lab.context.expect_event("weberror"):
        lab.page.evaluate(
            f"import(URL.createObjectURL(new Blob([{script}], {{type: 'text/javascript'}})))"
        )
    with pytest.raises(AssertionError, match="planted"):
        lab.check()
    lab.problems[:] = [problem for problem in lab.problems if "planted" not in problem]


def test_a_widget_whose_kernel_has_gone_says_so_and_keeps_what_was_typed(lab):
    lab.run(BUTTONS)
    widget = lab.output(0)
    widget.get_by_label("why").fill("because")
    lab.restart_kernel()
    expect(widget.locator(".bl-offline")).to_contain_text("Python has stopped")
    assert_legible(lab.page)

    lab.run_all()
    expect(widget.locator(".bl-offline")).to_be_empty()
    expect(widget.get_by_label("why")).to_have_value("because")
