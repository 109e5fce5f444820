"""What the server's owner decides, on her page with no socket under it."""

import asyncio
import time
from contextlib import closing

import pytest

from boardlab import BoardlabError
from boardlab.classroom.model.table import Order
from boardlab.hosts.server import app, limits
from boardlab.hosts.server.addresses import Addresses
from boardlab.hosts.server.frame import Visit as ServerVisit
from boardlab.hosts.server.school.people import Browser
from boardlab.hosts.server.school.school import School
from boardlab.hosts.server.school.visitors import VisitorStore
from boardlab.hosts.server.teacher.office import Office
from boardlab.lesson import catalogue
from boardlab.lesson.results.result import Result
from tests.lesson.test_editor import SOCKS
from tests.screens import Visit

HER, VISITOR, BACK_AGAIN = ("a" * 32, "b" * 32, "c" * 32)
DAY = 24 * 3600


def office(school, key, browser=HER):
    visit = ServerVisit(school, Browser(browser, school.records), "http://localhost:1/teacher", {})
    page = Visit(lambda host: Office(host, visit))
    page.page.wrong_guesses = 0
    page.send({"type": "sign_in", "fields": {"key": key}})
    return page


def with_school(test):
    def wrapped(tmp_path, monkeypatch):
        async def run():
            school = School(tmp_path, Addresses("127.0.0.1", 1, move_to=lambda host: None))
            with closing(school.records):
                test(school, monkeypatch)

        asyncio.run(run())

    return wrapped


@with_school
def test_the_link_that_is_opened_works_once_and_holds_no_lasting_key(school, _):
    options = app.Options("127.0.0.1", 1, "en", True, "", False, "")
    link = app._announce(school, options, app.Language("en"))
    assert school.teachers.owner.key not in link
    assert "Make the class" in office(school, link).buttons()
    assert "does not open" in office(school, link, VISITOR).error


@with_school
def test_the_clock_deletes_nothing_and_the_owner_only_what_she_was_told(school, monkeypatch):
    key = school.teachers.owner.key
    office(school, key).click("Sign out")
    stores = {name: VisitorStore(school.records, name) for name in (HER, VISITOR, BACK_AGAIN)}
    for name, store in stores.items():
        store.write("boards/town.toml", b"#" * 1000)
        school.friends.open(name, "Anna", Order("pig", {"max_rounds": "9"}, 2, "random"))
    later = time.time() + 400 * DAY
    monkeypatch.setattr(time, "time", lambda: later)
    school.tidy_up()
    assert all(stores[name].read("boards/town.toml") and school.friends.of(name) for name in stores)

    page = office(school, key, "d" * 32)
    page.click("Look for visitors' work that is 30 days old")
    assert "(2, with 2 kB), and friends' tables (2)" in page.text()
    stores[BACK_AGAIN].write("games/pig/new.json", b"{}")
    page.click("Delete these for good")
    assert [name for name in stores if stores[name].read("boards/town.toml")] == [HER, BACK_AGAIN]
    assert school.friends.of(HER) and not school.friends.of(VISITOR)


@with_school
def test_the_owner_lets_phones_in_beside_her_class_and_picks_their_address(school, _):
    school.addresses.own = ["192.0.2.7", "198.51.100.7"]
    school.teachers.invite("Kati")
    assert "Let phones in" not in office(school, school.teachers.all()[1].key, VISITOR).buttons()
    page = office(school, school.teachers.owner.key)
    page.fill("name", "9.b")
    page.click("Make the class")
    assert "Phones cannot reach" in page.text()
    page.click("Let phones in")
    assert "192.0.2.7:1" in page.text() and "try: 198.51.100.7:1" in page.text()
    other = office(school, school.teachers.owner.key)
    assert not other.fill("address", "198.51.100.7")
    assert "try: 192.0.2.7:1" in page.text()
    other.click("Let phones in")
    assert "Phones cannot reach" in page.text()


@with_school
def test_a_colleagues_link_is_drawn_only_when_it_is_asked_for(school, _):
    school.teachers.invite("Kati")
    page, key = office(school, school.teachers.owner.key), school.teachers.all()[1].key
    assert key not in page.text()
    page.click("Show the link")
    assert key in page.text()


@with_school
def test_a_full_database_takes_nothing_new_from_visitors(school, monkeypatch):
    store = VisitorStore(school.records, VISITOR)
    store.write("games/pig/old.json", b"{}")
    monkeypatch.setattr(limits, "ROOM_FOR_VISITORS", 1000)
    store.write("games/pig/old.json", b"[]")
    with pytest.raises(BoardlabError, match="no more room"):
        store.write("games/pig/new.json", b"{}")


@with_school
def test_a_colleagues_lesson_is_hers_alone_and_goes_with_her(school, _):
    school.teachers.invite("Kati")
    school.allow_visitors(True)
    school.addresses.own, school.addresses.host = ["192.0.2.7"], "0.0.0.0"
    owner, kati = school.teachers.all()
    his, hers = office(school, owner.key), office(school, kati.key, VISITOR)
    for page in (his, hers):
        page.fill("name", "9.b")
        page.click("Make the class")
    hers.click("Your classes")
    hers.click("Write a lesson")
    upload = {"type": "upload", "to": "/classes/", "file": "socks.toml", "size": len(SOCKS)}
    assert not hers.send(upload, SOCKS.encode())
    hers.click("Publish the lesson")
    assert hers.props("copy")[0]["text"] == "http://192.0.2.7:1/?lesson=socks&lang=en"
    hers.click("Teach it to 9.b")
    # The browser must not turn back to the tab or the lesson that she last looked at.
    assert None not in [memory["value"] for memory in hers.props("memory")]
    his.page.redraw()
    assert "Socks" in hers.text() and "Socks" not in his.text()

    lesson = catalogue.named("socks")
    code = Result(lesson=99, setup=lesson.setup, nickname="Anna", counts={0: 3, 2: 4}).code()
    [(paste, _)] = [one for one in hers.page.screens() if "paste" in one[1]._actions]
    assert not hers.send({"to": paste, "type": "paste", "fields": {"text": code}})
    hers.click("Gradebook")
    assert "Anna" in hers.text() and "Socks" in hers.text()

    school.dismiss(kati)
    assert not catalogue.is_taken("socks")
