"""A teacher writes a lesson from the screens alone. `test_site.py` sends one as a link."""

from playwright.sync_api import expect

from tests.browser import harness, servers
from tests.browser.legible import PHONE, assert_legible
from tests.browser.test_lessons import enter, press

TITLE = "Two <b>socks</b>"


def write_a_lesson(page):
    """Two red socks out of three red and two blue, with one exercise. It is left published."""

    def field(label):
        return page.get_by_label(label, exact=True)

    press(page, "Start from nothing")
    expect(page.locator(".bl-truth")).to_contain_text("1/6")
    page.get_by_label("Students do this").select_option("bag")
    page.get_by_label("What they note down").select_option("count")
    field("red").check()
    field("In the event: 2").check()
    expect(page.locator(".bl-truth")).to_contain_text("3/10")
    field("Tries for each pair").fill("5")

    press(page, "Next: Question")
    field("Title").fill(TITLE)
    question = page.get_by_label("The question that")
    question.fill("Take two socks. Are both red?")
    question.evaluate("field => field.setSelectionRange(20, 25)")
    press(page, "Bold")
    expect(page.locator(".bl-handset .bl-question strong")).to_have_text("both")

    press(page, "Next: Exercises")
    press(page, "+ Numeric")
    expect(page.get_by_label("What you ask")).to_be_focused()
    page.keyboard.type("And two blue?")
    page.get_by_label("The right answer").fill("2/5 * 1/4")
    press(page, "+ A slip that you expect")
    field("Expected wrong answer 1").fill("10%")
    expect(page.get_by_text("cannot be told from the right one")).to_be_visible()
    field("Expected wrong answer 1").fill("(2/5)^2")
    page.get_by_label("What to say to it").fill("The first sock stays out.")
    expect(page.get_by_text("→ 4/25 = 16%")).to_be_visible()

    press(page, "Publish")
    press(page, "Publish the lesson")
    expect(page.get_by_text("The lesson is published.")).to_be_visible()


def predict(page):
    expect(page.locator(".bl-question strong")).to_have_text("both")
    enter(page, "guess", "36%")
    press(page, "Lock it in")


def slip_and_then_answer(page):
    for typed, reply in (("4/25", "The first sock stays out."), ("0.1", "Right")):
        page.get_by_label("Your answer to exercise 1").fill(typed)
        page.keyboard.press("Enter")
        expect(page.get_by_role("status").filter(has_text=reply)).to_be_visible()


def check_the_gradebook(page):
    expect(page.get_by_role("columnheader").filter(has_text="socks")).to_be_visible()
    press(page, "Anna")
    expect(page.get_by_text("And two blue?")).to_be_visible()
    expect(page.get_by_text("4/25").first).to_be_visible()


def test_a_lesson_is_written_taught_live_and_in_the_gradebook_after_a_restart(browser, tmp_path):
    with (
        servers.class_server(tmp_path) as server,
        harness.using(harness.Tab(browser, server)) as laptop,
        harness.using(harness.Tab(browser, server)) as phone,
    ):
        teacher, anna = laptop.page, phone.page
        teacher.goto(server.link)
        teacher.get_by_label("Name of the class").fill("9.b")
        press(teacher, "Make the class")
        invitation = teacher.locator(".bl-address").get_attribute("href")
        press(teacher, "Your classes")
        press(teacher, "Write a lesson")
        write_a_lesson(teacher)
        for tab in ("Experiment", "Exercises", "Try it out"):
            press(teacher, tab)
            expect(
                teacher.get_by_role("button", name=tab, exact=True, pressed=True)
            ).to_be_visible()
            assert_legible(teacher)
        teacher.reload()
        press(teacher, "Teach it to 9.b")

        anna.set_viewport_size(PHONE)
        anna.goto(f"{server.url}/teacher?write=lessons")
        expect(anna.locator("input[type=password]")).to_be_visible()
        anna.goto(invitation)
        enter(anna, "nickname", "Anna")
        predict(anna)
        press(teacher, "Play: Everyone here")
        press(anna, "5 at once")
        expect(teacher.get_by_text("5/5")).to_be_visible()
        press(teacher, "Reveal the model to all")
        press(teacher, "Exercises: Everyone here")
        slip_and_then_answer(anna)

        teacher.goto("about:blank")
        server.stop()
        server.start()
        teacher.goto(servers.teachers_link(server))
        press(teacher, "Gradebook")
        check_the_gradebook(teacher)
