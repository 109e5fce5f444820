"""A lesson that travels in a link to the static site."""

import base64
import json
import zlib
from urllib.parse import urlsplit

import pytest

from boardlab._base.errors import BadInput
from boardlab.hosts.site.front import SiteFront
from boardlab.lesson import catalogue, links
from boardlab.lesson.source import FORMAT
from tests.lesson.writer import SITE, Writer
from tests.screens import Visit

LESSON = {"format": FORMAT, "title": "T", "question": "Q", "experiment": {"coins": 2, "event": 2}}
#: Links are out in chats and on worksheets, so this one must always open.
VERSION_1 = (
    "lesson=1eNoljEsOgCAQQ-8ya1nIkluYeAHQMSEBRmH8JIS7O-iu7WtbIdmIYIBvUgv5VGCAgKVQAlNhoxwtC3Zk8x"
    "qsUz9To9TYc-jTWfRxYmHfRzCJxWfH7CMm7i__r9GSX1-kW2sv0Agongz"
)


def fragment(content):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    return f"lesson=1{base64.urlsafe_b64encode(zlib.compress(content)).decode().rstrip('=')}z"


def pupil(link):
    return Visit(lambda host: SiteFront(host, urlsplit(link)))


def test_a_link_of_version_1_opens():
    assert links.lesson_in(VERSION_1).truth() == 0.25


def test_a_pupil_gets_the_lesson_and_nothing_of_the_teachers(monkeypatch, tmp_path):
    teacher = Writer().begin("<i>Seven</i>")
    teacher.click("Steps")
    teacher.type({"guide aim": "A secret aim"})
    lesson = teacher.publish()
    assert teacher.link.startswith(f"{SITE}?lang=en#lesson=") and teacher.elements("bl-qr")

    monkeypatch.setenv("BOARDLAB_HOME", str(tmp_path))
    received = links.lesson_in(urlsplit(teacher.link).fragment)
    assert received.key == lesson.key and not received.source.guide.aim
    visit = pupil(teacher.link.replace("?", "?teacher=lessons&"))
    visit.send({"type": "go_to", "place": {"teacher": "classes"}})
    assert "<i>Seven</i>" in visit.text() and "What is the chance of" in visit.text()
    assert "← Back" not in visit.buttons() and "teacher" not in visit.text().lower()
    assert catalogue.named(lesson.key).title("en") == "<i>Seven</i>"


def test_a_link_never_rewords_the_teachers_own_lesson():
    teacher = Writer().begin()
    lesson = teacher.publish()
    other = LESSON | {"experiment": {"dice": [6, 6], "event": 7}}
    pupil(f"{SITE}#{fragment({'name': lesson.name, 'lesson': other})}")
    assert catalogue.named(lesson.key).title("en") == "Lucky seven"


def test_a_changed_copy_of_a_shipped_lesson_fits_a_qr_code():
    teacher = Writer()
    teacher.click("3. Is a double due?")
    teacher.type({"title": "Behind bars"})
    teacher.click("Exercises")
    teacher.click("Remove: Exercise 1")
    teacher.click("Move down: Exercise 1")
    teacher.type({"exercises 0 hint": "Draw the tree."})
    lesson = teacher.publish()
    received = links.lesson_in(urlsplit(teacher.link).fragment)
    assert teacher.elements("bl-qr") and received.title("hu") == "Behind bars"
    assert (received.key, received.exercises) == (lesson.key, lesson.exercises)
    assert (received.steps, received.practice) == (lesson.steps, lesson.practice)


@pytest.mark.parametrize(
    "text",
    [
        "lesson=",
        VERSION_1[:-1],
        VERSION_1[:-9] + "z",
        VERSION_1[:30] + "x" + VERSION_1[30:],
        fragment(b'{"name":"a","lesson":{"title":"' + b"a" * 50_000_000 + b'"}}'),
        fragment(b'{"name":"a","lesson":{"a":' + b"[" * 50_000),
        fragment(b"\xff"),
        fragment({"name": "../a", "lesson": LESSON}),
        fragment({"name": "a", "lesson": LESSON, "base": 1000}),
        fragment({"name": "a", "lesson": LESSON | {"experiment": None}}),
        fragment({"name": "a", "lesson": LESSON | {"python": "../../setup.py"}}),
        fragment({"name": "a", "lesson": LESSON | {"question": "{{__import__('os')}}"}}),
        VERSION_1.replace("=1", "=2"),
    ],
    ids=range(13),
)
def test_a_bad_link_is_refused(text):
    with pytest.raises(BadInput):
        links.lesson_in(text)


def test_a_link_that_was_cut_short_says_so_and_leads_to_no_teachers_page():
    visit = pupil(f"{SITE}?teacher=lessons#{VERSION_1[:-5]}")
    assert "cut short" in visit.error and "My lessons" not in visit.text()
