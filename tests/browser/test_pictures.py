"""A chart's own control, and what a saved notebook shows with no kernel and no network."""

import csv

import nbformat
import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from boardlab import monopoly


def download(page, label):
    page.get_by_role("button", name="Save this chart").click()
    with page.expect_download() as arriving:
        page.get_by_role("button", name=label).click()
    return arriving.value.path()


def expect_board_and_chart(page):
    for title in ("Monopoly", "Where a token stands after turn 2"):
        image = page.get_by_role("img", name=title, exact=True)
        expect(image).to_be_visible()
        expect(image).to_have_js_property("naturalWidth", 680)


def test_a_table_is_kept_as_it_last_stood(lab, browser):
    lab.run("import boardlab; boardlab.play('monopoly')")
    page = lab.page
    page.get_by_role("tab", name="Heat map").click()
    page.get_by_role("slider").fill("2")
    expect(page.locator(".gtitle")).to_contain_text("after turn 2")
    lab.wait_for_charts()

    _, likeliest, *_ = csv.reader(download(page, "CSV").read_text("utf-8-sig").splitlines())
    assert likeliest[0] == "15. East Railway"
    assert float(likeliest[1]) == pytest.approx(monopoly.landing(turns=2)[15])
    assert download(page, "PNG").read_bytes().startswith(b"\x89PNG")
    expect(page.locator("[data-saved] img[alt$='turn 2']")).to_be_attached()
    expect(page.locator("[data-saved]")).to_be_hidden()

    page.evaluate("jupyterapp.shell.currentWidget.context.save()")
    page.goto("about:blank")
    lab.stop_kernels()
    [path] = lab.folder.glob("*.ipynb")
    lab.visit(path)
    expect_board_and_chart(page)
    expect(page.get_by_text("model not found")).to_be_attached()
    expect(page.get_by_text("model not found")).to_be_hidden()

    with browser.new_context(offline=True) as context:
        exported = context.new_page()
        exported.set_content(HTMLExporter().from_notebook_node(nbformat.read(path, 4))[0])
        expect_board_and_chart(exported)
