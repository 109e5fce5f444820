"""The class server, with a teacher on a laptop and students on phones."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser import harness, servers
from tests.browser.legible import PHONE, assert_legible

REASON = "<b>all sums</b> are alike"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with servers.class_server(tmp_path_factory.mktemp("class")) as server:
        yield server


@pytest.fixture
def device(browser, server):
    """Opens an address in a browser of its own."""
    with ExitStack() as stack:

        def opened(address, size=None, theme="light"):
            page = stack.enter_context(harness.using(harness.Tab(browser, server))).page
            page.emulate_media(color_scheme=theme)
            if size:
                page.set_viewport_size(size)
            page.goto(address)
            return page

        yield opened


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def charts_painted(page):
    expect(page.locator(".bl-plot:visible .main-svg").first).to_be_visible()
    expect(page.locator(".bl-plot:visible[aria-busy=true]")).to_have_count(0)


def class_of_three(device, server, name):
    teacher = device(server.link)
    teacher.get_by_label("Name of the class").fill(name)
    assert "key" not in teacher.url
    assert_legible(teacher)
    press(teacher, "Make the class")
    link = teacher.locator(".bl-address").get_attribute("href")
    students = []
    for nickname, theme in (("Anna", "light"), ("<i>Béla", "dark"), ("Csilla", "light")):
        students.append(page := device(link, PHONE, theme))
        page.get_by_label("Nickname").fill(nickname)
        if len(students) == 1:
            assert_legible(page)
        press(page, "Join")
    expect(teacher.get_by_text("Connected: 3 of 3")).to_be_visible()
    return teacher, students


def test_a_whole_lesson_with_a_kill_in_the_middle(device, server):
    teacher, students = class_of_three(device, server, "9.b")
    anna, bela, csilla = students
    with teacher.expect_popup() as popup:
        teacher.get_by_role("link", name="Open the projector").click()
    projector = popup.value
    assert_legible(teacher)
    press(teacher, "Show them on the wall")
    expect(projector.get_by_text("<i>Béla")).to_be_visible()
    assert_legible(projector)

    csilla.get_by_label("Why do you think so?").fill("half a thought")
    for page, guess in ((anna, "1"), (bela, "3")):
        page.get_by_label("Your prediction").fill(guess)
        page.get_by_label("Why do you think so?").fill(REASON)
        press(page, "Predict")
        press(page, "Lock it in")
    expect(teacher.get_by_text(REASON)).to_have_count(2)

    server.process.kill()
    expect(csilla.get_by_text("Offline.")).to_be_visible()
    assert_legible(csilla)
    server.stop()
    server.start()
    expect(teacher.get_by_text("Connected: 3 of 3")).to_be_visible(timeout=servers.PATIENCE * 1000)
    for page in (teacher, projector, *students):
        expect(page.get_by_text("Offline.")).to_have_count(0)
    expect(anna.get_by_text(REASON)).to_be_visible()
    expect(csilla.get_by_label("Why do you think so?")).to_have_value("half a thought")

    press(teacher, "Pause everyone")
    expect(csilla.get_by_text("Paused.")).to_be_visible()
    teacher.get_by_role("button", name="Project", exact=True).first.click()
    expect(projector.locator("blockquote")).to_have_text(REASON)
    assert_legible(projector)
    press(teacher, "Paused: go on")
    csilla.get_by_label("Your prediction").fill("27")
    press(csilla, "Predict")
    press(csilla, "Lock it in")
    expect(teacher.get_by_text("half a thought")).to_be_visible()

    press(teacher, "Play: Everyone here")
    for page in students:
        for done in (5, 10, 15, 20):
            press(page, "5 at once")
            expect(page.get_by_text(f"{done} of 20")).to_be_visible()
    expect(teacher.get_by_text("20/20")).to_have_count(3)
    assert_legible(bela)
    charts_painted(projector)
    assert_legible(projector)

    press(teacher, "Pool the class's results: Open it")
    press(anna, "Next: Pool the class's results →")
    expect(anna.get_by_text(re.compile(r"\b60\b")).first).to_be_visible()
    press(teacher, "Reveal the model to all")
    press(bela, "Magyar")
    expect(bela.get_by_text("Mit mond a modell?")).to_be_visible()
    bela.reload()
    expect(bela.get_by_text("Mit mond a modell?")).to_be_visible()
    for page in students:
        charts_painted(page)
    assert_legible(bela)

    press(teacher, "Exercises: Everyone here")
    anna.get_by_label("Your answer to exercise 1").fill("1/2")
    anna.keyboard.press("Enter")
    expect(teacher.get_by_text("not yet right: 1")).to_be_visible()
    assert_legible(anna)
    projector.set_viewport_size({"width": 1920, "height": 700})
    teacher.get_by_label("The projector shows").select_option("mistakes")
    expect(projector.get_by_text("not yet right: 1")).to_be_visible()
    expect(projector.locator(".bl-exercises > li").last).to_be_in_viewport(ratio=1)
    charts_painted(teacher)
    assert_legible(teacher)
    press(teacher, "Magyar")
    teacher.set_viewport_size(PHONE)
    teacher.emulate_media(color_scheme="dark")
    for tab in ("Óra", "Diákok", "Napló", "Játékasztalok", "Exportálás, törlés"):
        press(teacher, tab)
        expect(teacher.get_by_role("button", name=tab, exact=True, pressed=True)).to_be_visible()
        assert_legible(teacher)
    with teacher.expect_download() as download:
        press(teacher, "Exportálás Excelbe")
    assert download.value.suggested_filename == "boardlab-9-b.xlsx"


def test_a_game_from_three_browsers(device, server):
    teacher, students = class_of_three(device, server, "10.a")
    press(teacher, "Game tables")
    teacher.get_by_label("Seats at a table").select_option("3")
    teacher.get_by_label("Round limit").fill("2")
    assert_legible(teacher)
    press(teacher, "Deal")
    charts_painted(students[0])
    assert_legible(students[0])

    movers = set()

    def one_move():
        for page in students:
            offered = page.locator(".bl-middle button[data-send*='\"move\"']:enabled")
            if offered.count():
                table = page.locator(".bl-table")
                before = table.get_attribute("data-revision")
                # A deed goes to auction, so that the others have to answer out of their turn.
                wanted = offered.filter(has_text=re.compile("^(To auction|Pass)$"))
                (wanted if wanted.count() else offered).first.click()
                expect(table).not_to_have_attribute("data-revision", before)
                after = table.get_attribute("data-revision")
                for other in students:
                    expect(other.locator(".bl-table")).to_have_attribute("data-revision", after)
                movers.add(page)
                return True
        return False

    while not students[0].locator(".bl-ending").count():
        servers.until(lambda: one_move() or students[0].locator(".bl-ending").count(), "a move")
    assert len(movers) == 3
    expect(teacher.get_by_text("Over. Winner:")).to_be_visible()
    assert_legible(students[1])
    charts_painted(teacher)
    assert_legible(teacher)


def test_a_button_that_another_player_has_put_under_a_finger_takes_no_tap(device, server):
    teacher, students = class_of_three(device, server, "10.b")
    press(teacher, "Game tables")
    teacher.get_by_label("Seats at a table").select_option("3")
    press(teacher, "Deal")
    for page in students:
        expect(page.locator(".bl-awaited")).to_be_visible()
        press(page, "Make a deal")
    maker, taker, _ = students
    name = taker.locator(".bl-players li:has(.bl-tag) .bl-name").inner_text()
    maker.locator("[name=with]").select_option(label=name)
    maker.locator(".bl-deal > div").last.get_by_role("checkbox").first.check()
    maker.locator(".bl-deal > div").first.get_by_role("textbox").fill("1")
    press(taker, "Close")
    # This taps the middle of every button of the offer in the moment that it appears.
    taker.locator(".bl-middle").evaluate(
        """middle => new MutationObserver(() => {
            for (const button of middle.querySelectorAll("[role=dialog] button")) {
                button.scrollIntoView();
                const {x, y, width, height} = button.getBoundingClientRect();
                const hit = middle.getRootNode().elementFromPoint(x + width / 2, y + height / 2);
                (window.hits ??= []).push(button.contains(hit));
            }
        }).observe(middle, {childList: true})"""
    )
    press(maker, "Make the offer")
    expect(taker.get_by_role("button", name="Accept")).to_be_visible()
    assert taker.evaluate("hits") == [False, False]
    press(taker, "Refuse")
    expect(maker.get_by_role("status").filter(has_text="refuses")).to_be_visible()
