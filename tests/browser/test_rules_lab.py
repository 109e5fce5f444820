import re

from playwright.sync_api import expect

SLOW = {"timeout": 90_000}


def card(page, name):
    return page.locator(f'[data-card="{name}"]')


def test_an_exploration_stays_shut_until_a_prediction_is_locked(lab):
    lab.start("hu/13-tervezzetek-jatekot.ipynb")
    page = lab.page
    expect(page.locator(".bl-notice.shut").first).to_be_attached()
    expect(page.locator(".bl-rules-lab")).to_have_count(0)
    page.get_by_label("Becenév").fill("Rókák")
    page.get_by_role("button", name="Kezdés").click()
    page.get_by_label("A tippetek").fill("5,9")
    page.get_by_role("button", name="Tippelünk").click()
    page.locator("""button[data-send*='"lock"']""").click()
    expect(card(page, "chain")).to_contain_text("előtte 3,95%, utána 3,51%", **SLOW)
    page.get_by_role("button", name="Lássuk, bejött-e a tipp!").click()
    expect(page.locator(".bl-verdict")).to_contain_text(re.compile("5,9%.*3,5%"))
    exercise = page.locator('[data-exercise="second-double"]')
    exercise.locator("input").fill("5,84%")
    exercise.locator("input").press("Enter")
    expect(exercise).to_have_class(re.compile("solved"))
