"""A student finishes a lesson in each language: one in JupyterLab, one under `boardlab app`."""

import re

import pytest
from playwright.sync_api import expect

from boardlab.lesson.results.result import Result
from tests.browser.legible import LAPTOP, PHONE, assert_legible


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def enter(page, name, text):
    page.locator(f"input[name={name}]").fill(text)
    page.keyboard.press("Enter")


def go_to(page, step):
    """Checks that the step which is left can be read. The app shows one at a time."""
    button = page.locator(f"""nav [data-send*='"{step}"']""")
    expect(button).to_be_enabled()
    assert_legible(page)
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")


def answer(page, exercise, text, reply):
    section = page.locator(f"[data-exercise={exercise}]")
    section.locator("input").fill(text)
    page.keyboard.press("Enter")
    expect(section.get_by_role("status")).to_contain_text(reply)


def test_a_pair_finishes_lesson_1_in_english_through_interruptions(lab):
    page = lab.page
    beads, notebook = page.locator(".bl-beads .done"), page.locator(".jp-Notebook")
    lab.start("en/01-luck-table.ipynb")
    expect(page.get_by_role("heading", name="Is the luck table fair?")).to_be_in_viewport()

    enter(page, "nickname", "Anna & <i>Béla")
    expect(page.locator(".bl-hello")).to_have_text("Hello, Anna & <i>Béla!")
    enter(page, "guess", "3/8")
    expect(page.get_by_role("button", name="Lock it in")).to_be_focused()
    expect(page.get_by_text("once you have locked your prediction")).to_have_count(8)
    page.keyboard.press("Enter")

    enter(page, "faces", "1 1 1")
    expect(page.locator(".bl-headline")).to_have_text("3Fire")
    expect(page.locator("input[name=faces]")).to_be_focused()
    enter(page, "faces", "1 2 7")
    expect(page.get_by_text("7 cannot come up")).to_be_visible()
    press(page, "5 at once")
    expect(beads).to_have_count(6)
    cells = page.locator(".jp-Cell").count()
    page.keyboard.type("dd")
    expect(page.locator(".jp-Cell")).to_have_count(cells)

    lab.restart_kernel()
    lab.command("notebook:clear-all-cell-outputs")
    lab.run_all()
    expect(beads).to_have_count(6)
    expect(notebook).to_contain_text("Locked: 37.5%")
    expect(notebook).not_to_contain_text("67.6")

    with page.expect_download() as download:
        press(page, "Download my work")
    press(page, "Someone else's turn")
    expect(beads).to_have_count(0)
    for kept in lab.home.glob("lessons/01/*.json"):
        kept.unlink()
    with page.expect_file_chooser() as chooser:
        press(page, "Open downloaded work")
    chooser.value.set_files(download.value.path())
    expect(beads).to_have_count(6)

    for done in (11, 16, 20):
        press(page, "5 at once")
        expect(beads).to_have_count(done)
    press(page, "Copy the code")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    result = Result.from_code(page.evaluate("navigator.clipboard.readText()"))
    assert (result.nickname, result.prediction, result.total) == ("Anna & <i>Béla", 0.375, 20)
    assert result.counts[3] >= 1

    gift = page.get_by_role("button", name=re.compile("2 . study card"))
    gift.click()
    expect(notebook).to_contain_text("Your choice: two study cards.")

    press(page, "Show the model")
    expect(page.locator(".bl-verdict")).to_contain_text("the exact model67.6%")
    page.locator(".bl-plot").scroll_into_view_if_needed()
    lab.wait_for_charts()
    page.locator(".bl-knob input").press("Home")
    expect(page.locator(".bl-ways .bl-throw")).to_have_count(1)

    page.locator("button", has_text="Luck roll").click()
    expect(page.locator(".bl-worth")).to_contain_text("two study cardsbefore the model14 Ft")

    answer(page, "two-dice", "21", "not the same throw")
    for exercise, text in {
        "two-dice": "36",
        "five": "2.8%",
        "edges": "1-146/216",
        "tens": "37.5",
    }.items():
        answer(page, exercise, text, "Right!")
    press(page, "Wrong: one head can happen in two ways.")
    expect(page.locator(".bl-solved")).to_have_text("All 5 solved. Well done!")

    for theme, size in (("light", LAPTOP), ("dark", PHONE)):
        lab.theme(theme)
        page.set_viewport_size(size)
        assert_legible(page)

    page.set_viewport_size(LAPTOP)
    press(page, "Projector")
    expect(page.locator(".bl-solved")).to_have_css("font-size", "24px")
    expect(page.get_by_text("One line burns your flat down")).to_have_css("font-size", "24px")
    assert_legible(page)


def test_a_pair_finishes_lesson_3_in_hungarian_on_a_phone(app):
    page = app.page
    beads = page.locator(".bl-beads .done")
    page.set_viewport_size(PHONE)
    app.start(lesson=3, lang="hu")
    expect(page.locator("body")).not_to_contain_text(re.compile("▶ Start|Shift|Run"))
    enter(page, "nickname", "Győző")
    enter(page, "guess", "0,5")
    press(page, "Rögzítjük")
    go_to(page, "play")
    enter(page, "faces", "25 16 34")
    expect(page.locator(".bl-headline")).to_have_text("Három kudarc. A bírság 5 000 Ft.")
    expect(page.locator("body")).not_to_contain_text("boardlab.classroom")

    page.reload()
    expect(beads).to_have_count(1)
    go_to(page, "predict")
    expect(page.locator(".bl-notice.locked")).to_contain_text("Rögzítve: 50,0%")
    go_to(page, "play")
    for done in (6, 11, 15):
        press(page, "Egyszerre 5")
        expect(beads).to_have_count(done)
    go_to(page, "share")
    assert Result.from_code(page.locator(".bl-code").inner_text()).total == 15

    go_to(page, "model")
    press(page, "Lássuk a modellt!")
    expect(page.locator(".bl-verdict")).to_contain_text("a pontos modell16,7%")
    app.wait_for_charts(2)
    go_to(page, "exercises")
    answer(page, "within-two", "1/3", "Összeadtátok")
    for exercise, text in {"within-two": "0,306", "evens": "4", "given-free": "36:91"}.items():
        answer(page, exercise, text, "Helyes!")
    press(page, "A dupla pont olyan valószínű, mint máskor.")
    expect(page.locator(".bl-solved")).to_contain_text("Szép munka!")
    assert_legible(page)


@pytest.mark.parametrize(("number", "theme"), [(4, "dark"), (6, "light"), (8, "dark")])
def test_the_buttons_stay_under_a_finger_and_all_can_be_read(app, number, theme):
    page, go = app.page, app.page.locator(".bl-go button").last
    page.set_viewport_size(PHONE)
    app.start(theme, lesson=number, lang="hu")
    enter(page, "nickname", "Anna")
    enter(page, "guess", "5")
    press(page, "Rögzítjük")
    go_to(page, "play")
    places = set()
    for done in range(1, 7):
        page.locator(".bl-go button").first.click()
        expect(page.locator(".bl-beads .done")).to_have_count(done)
        places.add(round(go.bounding_box()["y"] - page.locator(".bl-live").bounding_box()["y"]))
    assert len(places) == 1
    go_to(page, "model")
    press(page, "Lássuk a modellt!")
    app.wait_for_charts(2)
    for step in ("table_again", "exercises", "practice", "share", "predict"):
        go_to(page, step)
    assert_legible(page)
