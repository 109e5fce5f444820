"""`boardlab app`, as a visitor with a phone meets it."""

import re

from playwright.sync_api import expect

from tests.browser.game_table import Table
from tests.browser.harness import App, using
from tests.browser.legible import LAPTOP, PHONE, assert_legible
from tests.browser.servers import app_server, teachers_link


def test_a_pupil_is_let_in_led_to_a_lesson_and_kept_through_a_restart(browser, tmp_path):
    options = "--lang=hu", "--theme=dark"
    with app_server(tmp_path, *options) as server, using(App(browser, server)) as app:
        page = app.page
        page.set_viewport_size(PHONE)
        page.goto(server.url)
        expect(app.screen()).to_contain_text("Kérd el a tanárodtól")
        assert_legible(page)
        page.get_by_label("Belépőkód").fill(server.token)
        page.keyboard.press("Enter")
        expect(page.get_by_role("button", name="Monopolyzom!")).to_be_in_viewport()
        expect(page.locator("body")).to_have_css("background-color", "rgb(17, 17, 17)")
        assert_legible(page)

        page.locator(".bl-tile", has_text="duplának").click()
        expect(page).to_have_url(re.compile(r"\?lesson=3$"))
        server.stop()
        server.start()
        teachers_link(server)
        page.reload()
        expect(page.get_by_label("Becenév")).to_be_visible()
        expect(page).to_have_title(re.compile(r"^3\. "))


def test_the_address_follows_the_visitor_and_the_back_button_leads_back(app):
    page = app.page
    app.start()
    expect(page).to_have_url(f"{app.server.url}/")
    for size in (PHONE, LAPTOP):
        page.set_viewport_size(size)
        assert_legible(page)
    page.get_by_role("button", name="Pig", exact=True).click()
    expect(page).to_have_url(f"{app.server.url}/?game=pig")
    page.get_by_role("button", name="Magyar").click()
    expect(page).to_have_url(f"{app.server.url}/?game=pig&lang=hu")
    page.reload()
    expect(Table(app).root).to_be_visible()
    expect(page.get_by_role("button", name="English")).to_be_visible()
    page.go_back()
    expect(page.locator(".bl-hero")).to_be_visible()
    page.go_forward()
    expect(Table(app).root).to_be_visible()


def test_a_chart_follows_the_devices_theme(app):
    app.start("dark", game="monopoly")
    expect(app.page.locator(".gtitle")).to_have_css("fill", "rgb(232, 235, 239)")
