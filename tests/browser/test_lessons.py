"""A student finishes a lesson in each language: one in JupyterLab, one with the code hidden."""

import sys

from playwright.sync_api import expect

from boardlab.classroom.results.result import Result
from boardlab.classroom.student.steps import STEPS
from tests.browser.harness import Tab, using
from tests.browser.servers import serving


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def enter(page, name, text):
    page.locator(f"input[name={name}]").fill(text)
    page.keyboard.press("Enter")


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
    expect(page.get_by_text("once you have locked your prediction")).to_have_count(len(STEPS) - 1)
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

    press(page, "Show the model")
    expect(page.locator(".bl-verdict")).to_contain_text("the exact model67.6%")
    page.locator(".bl-plot").scroll_into_view_if_needed()
    lab.wait_for_charts()
    page.locator(".bl-knob input").press("Home")
    expect(page.locator(".bl-ways .bl-throw")).to_have_count(1)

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

    press(page, "Projector")
    expect(page.locator(".bl-solved")).to_have_css("font-size", "24px")


def test_a_pair_finishes_lesson_3_in_hungarian_with_no_code_shown(browser, tmp_path):
    command = [sys.executable, "-m", "boardlab", "app", "--folder=.", "--no-browser"]
    with serving(command, tmp_path) as server, using(Tab(browser, server)) as tab:
        page = tab.page
        beads = page.locator(".bl-beads .done")
        page.goto(f"{server.url}/voila/render/hu/03-jon-e-a-dupla.ipynb?token={server.token}")
        enter(page, "nickname", "Győző")
        enter(page, "guess", "0,5")
        press(page, "Rögzítjük")
        enter(page, "faces", "25 16 34")
        expect(page.locator(".bl-headline")).to_have_text("Három kudarc. A bírság 5 000 Ft.")
        expect(page.locator("body")).not_to_contain_text("boardlab.classroom")

        page.reload()
        expect(page.locator(".bl-notice.locked")).to_contain_text("Rögzítve: 50,0%")
        for done in (6, 11, 15):
            press(page, "Egyszerre 5")
            expect(beads).to_have_count(done)
        assert Result.from_code(page.locator(".bl-code").inner_text()).total == 15

        press(page, "Lássuk a modellt!")
        expect(page.locator(".bl-verdict")).to_contain_text("a pontos modell16,7%")
        tab.wait_for_charts(2)
        answer(page, "within-two", "1/3", "Összeadtátok")
        for exercise, text in {"within-two": "0,306", "evens": "4", "given-free": "36:91"}.items():
            answer(page, exercise, text, "Helyes!")
        press(page, "A dupla pont olyan valószínű, mint máskor.")
        expect(page.locator(".bl-solved")).to_contain_text("Szép munka!")
