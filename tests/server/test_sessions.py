"""A teacher's session ends by itself, and she can end all of them."""

import time

import pytest

from boardlab.hosts.server.school.people import Browser
from tests.server.remote import get, owner
from tests.server.test_formats import school_from_sample


@pytest.mark.parametrize(("remember", "stays"), [(False, False), (True, True)])
def test_a_session_ends_within_a_school_day(tmp_path, monkeypatch, remember, stays):
    school = school_from_sample(tmp_path)
    browser = Browser("classroom pc", school.records)
    browser.sign_in_teacher(school.teachers.owner.id, remember)
    assert browser.teacher.is_owner
    evening = time.time() + 8 * 3600
    monkeypatch.setattr(time, "time", lambda: evening)
    assert (browser.teacher is not None) == stays


def test_she_signs_out_a_browser_that_she_left_behind(server):
    left_behind, phone = owner(server), owner(server)
    left_behind.click("Remember me on this computer")
    assert "Your classes" in left_behind.look()
    phone.click("End my sessions in every browser")
    assert "Your classes" not in left_behind.look()


@pytest.mark.parametrize("remember", [False, True])
def test_a_session_ends_when_the_browser_is_closed(server, remember):
    teacher = owner(server)
    if remember:
        teacher.click("Remember me on this computer")
    cookies = get(server, "").headers.get_all("Set-Cookie")
    [session] = [one for one in cookies if "expires" not in one]
    get(server, "teacher", f"{teacher.cookie}; {session.partition(';')[0]}")
    assert "Your classes" in teacher.look()
    get(server, "teacher", teacher.cookie)
    assert ("Your classes" in teacher.look()) == remember
