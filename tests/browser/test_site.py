"""The static site, on a plain web host and under a path. Each page load starts Python anew."""

import gzip
import json
import shutil

import pytest
from playwright.sync_api import expect

from boardlab._games import GAMES, game_type
from boardlab.hosts.site.runtime import files_in
from boardlab.lesson.results.result import Result
from tests.browser import test_lesson_editor as editor
from tests.browser.game_table import Table
from tests.browser.harness import using
from tests.browser.legible import PHONE, assert_legible
from tests.browser.static_site import Site, build, hosting
from tests.browser.test_lessons import answer, enter, go_to
from tests.lesson.student import Student

OWN_LESSON = """format = "boardlab-lesson-1"
title = "Two <b>coins</b>"
question = "What is the chance of two heads?"

[experiment]
coins = 2
event = 2
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    (folder / "course" / "my-lessons").mkdir(parents=True)
    (folder / "course" / "my-lessons" / "coins.toml").write_text(OWN_LESSON, "utf-8")
    (folder / "course" / "my-lessons" / "marks.csv").write_text("Anna,5", "utf-8")
    return build(folder)


@pytest.fixture
def host(folder):
    with hosting(folder) as host:
        yield host


@pytest.fixture
def site(browser, host):
    with using(Site(browser, host)) as site:
        site.page.emulate_media(reduced_motion="reduce")
        yield site


def history(game):
    return [game.turn, game.over, game.view.state, *game.journal.events]


def test_a_visitor_plays_every_game_as_cpython_does(site):
    page, table = site.page, Table(site)
    site.start()
    expect(page.locator(".bl-tile", has_text="Two <b>coins</b>")).to_be_visible()
    expect(site.screen()).not_to_contain_text("Try a house rule")
    # Pig comes last, as solving it keeps the second worker busy for a while.
    for name in sorted(GAMES, key="pig".__eq__):
        page.locator(f""".bl-tile[data-send*='"{name}"']""").click()
        kind = game_type(name)
        players = ["Anna", "Béla"][: min(2, kind.SPEC.seats[-1])]
        game = kind(players, seed=2**31 + 5)
        table.open(game)
        if name == "pig":
            table.move("Roll")
            game.act("roll")
        else:
            table.move("10")
            site.wait_for_charts()
            game.fast_forward(10)
        assert history(table.saved()) == history(game), name
        site.press("← Back")


def test_work_stays_through_two_tabs_a_new_version_and_no_network(site, host, tmp_path):
    page, table = site.page, Table(site)
    page.set_viewport_size(PHONE)
    site.start(game="monopoly")
    table.move("Roll")
    site.wait_for_charts()
    site.wait_until_kept()
    played = table.saved()

    # The second tab fetches nothing but the check for a new version, and finds one.
    host.folder = shutil.copytree(host.folder, tmp_path / "site")
    [old] = host.folder.glob("v-*")
    old.rename(new := old.with_name("v-000000000000"))
    for file in (host.folder / "index.html", host.folder / "offline.js", *new.glob("*.js")):
        file.write_text(file.read_text("utf-8").replace(old.name, new.name), "utf-8")
    host.sent.clear()
    site.page = site.context.new_page()
    site.start(lesson=3, lang="hu")
    assert [path for path, _ in host.sent if new.name not in path and path != "/"] == [
        "/offline.js"
    ]
    enter(site.page, "nickname", "Győző")
    enter(site.page, "guess", "0,5")
    site.press("Rögzítjük")
    site.wait_for_version(new.name)
    site.page.close()

    # The first tab has been open all along, and must not write over the other's work.
    site.page, host.is_down = page, True
    table.move(table.middle.locator(".bl-primary").first)
    assert len(table.saved().journal.events) > len(played.journal.events)
    played = table.saved()
    site.reload()
    assert new.name in page.locator("script[type=module]").get_attribute("src")
    assert history(table.saved()) == history(played)

    site.press("← Back")
    site.press("Magyar")
    page.locator(".bl-tile", has_text="duplának").click()
    finish_lesson_3(site)
    with page.expect_download() as download:
        site.press("A munkánk letöltése")
    in_a_notebook = Student(3).do("upload", content=download.value.path().read_bytes())
    assert (in_a_notebook.result.nickname, in_a_notebook.result.total) == ("Győző", 15)


def finish_lesson_3(site):
    page = site.page
    expect(page.locator(".bl-notice.locked")).to_contain_text("Rögzítve: 50,0%")
    go_to(page, "play")
    for _ in range(3):
        site.press("Egyszerre 5")
    go_to(page, "share")
    assert Result.from_code(page.locator(".bl-code").inner_text()).total == 15
    go_to(page, "model")
    site.press("Lássuk a modellt!")
    expect(page.locator(".bl-verdict")).to_contain_text("a pontos modell16,7%")
    site.wait_for_charts(2)
    go_to(page, "exercises")
    for exercise, text in {"within-two": "0,306", "evens": "4", "given-free": "36:91"}.items():
        answer(page, exercise, text, "Helyes!")
    site.press("A dupla pont olyan valószínű, mint máskor.")
    expect(page.locator(".bl-solved")).to_contain_text("Szép munka!")
    assert_legible(page)


def test_a_lesson_is_written_sent_as_a_link_and_handed_in(browser, host, site):
    teacher = site.page
    site.start()
    site.press("My lessons")
    editor.write_a_lesson(teacher)
    link = teacher.get_by_role("link", name="Open it as a student").get_attribute("href")
    expect(teacher.locator(".bl-qr")).to_be_visible()

    with using(Site(browser, host)) as home:
        anna = home.page
        anna.set_viewport_size(PHONE)
        anna.goto(link)
        expect(anna.get_by_role("heading", name=editor.TITLE)).to_be_visible()
        expect(anna.get_by_role("button", name="← Back")).to_have_count(0)
        enter(anna, "nickname", "Anna")
        editor.predict(anna)
        go_to(anna, "play")
        home.press("5 at once")
        go_to(anna, "model")
        anna.locator(".bl-step .bl-primary").first.click()
        go_to(anna, "exercises")
        editor.slip_and_then_answer(anna)
        with anna.expect_download() as download:
            home.press("Download my work")
        work = {"name": "anna.json", "mimeType": "", "buffer": download.value.path().read_bytes()}
    assert not [path for path, _ in host.sent if "lesson=" in path]

    site.press("← Back")
    site.press("My classes")
    site.press("Gradebook")
    with teacher.expect_file_chooser() as chooser:
        site.press("Choose files…")
    chooser.value.set_files(work)
    editor.check_the_gradebook(teacher)


def test_a_browser_that_will_not_store_says_so_and_long_work_can_be_stopped(browser, host):
    with using(Site(browser, host, service_workers="block")) as site:
        page, table = site.page, Table(site)
        refusal = "indexedDB.open = () => { throw new DOMException('', 'SecurityError') };"
        endless_jobs = "if (name === 'job') await new Promise(() => {});"
        worker = next(host.folder.glob("v-*/worker.js")).read_text("utf-8")
        site.context.route(
            "**/worker.js",
            lambda route: route.fulfill(
                body=refusal + endless_jobs + worker, content_type="text/javascript"
            ),
        )
        site.start(game="monopoly")
        expect(page.locator("#not_stored")).to_contain_text("does not keep your work")
        site.press("1,000")
        site.press("Stop")
        expect(page.get_by_text("That work was stopped.")).to_be_visible()
        assert table.saved().turn == 1
        table.move("Roll")


def test_a_page_that_cannot_start_can_be_read_and_says_why(browser, host):
    site = Site(browser, host)
    site.context.route("**/libraries.bin", lambda route: route.abort())
    site.page.goto(f"{host.url}/?lesson=3&lang=hu")
    expect(site.page.locator("#failed")).to_contain_text("nem sikerült letölteni")
    expect(site.page.locator(".bl-opening")).to_contain_text("dupl")
    site.close()


def test_the_folder_holds_no_stray_file_and_no_path_of_this_machine(folder):
    [own] = folder.glob("v-*/boardlab.bin")
    content = gzip.decompress(own.read_bytes())
    names = [name for name, _ in json.loads(content.partition(b"\n")[0])]
    assert [name for name in names if name.startswith("course/")] == [
        "course/my-lessons/coins.toml"
    ]
    for text in (content, *files_in(folder).values()):
        assert str(folder.parent).encode() not in text
