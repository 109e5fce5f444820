"""The lessons of a course folder's `my-lessons`, for visitors and live in a class."""

import shutil

from boardlab.lesson import catalogue
from boardlab.lesson.results.class_code import ClassCode
from tests.browser import servers
from tests.lesson.test_files import SAMPLES
from tests.server.remote import Remote, get, joined, new_class, owner, predict


def test_a_teachers_files_are_offered_and_taught(tmp_path):
    own = shutil.copytree(SAMPLES, tmp_path / "root" / "my-lessons")
    (own / "broken.toml").write_text('format = "boardlab-lesson-1"\ntitel = "T"')
    with servers.app_server(tmp_path) as server:
        assert "broken.toml, line 2" in server.log.read_text("utf-8")
        visitor = Remote(server, f"?token={server.token}")
        visitor.click("The larger of two dice")
        assert "the larger one shows a 6" in visitor.text()

        teacher = owner(server)
        code = new_class(teacher)
        lesson = catalogue.current(SAMPLES / "two-socks.toml")
        assert not teacher.fill("lesson", ClassCode(lesson.lesson, lesson.setup).code())
        pupils = [joined(server, code, name) for name in ("Anna", "Béla")]
        teacher.click("Play: Everyone here")
        for pupil in pupils:
            predict(pupil)
            pupil.click("5 at once")
        teacher.click("Pool the class's results: Everyone here")
        pupils[0].wait_for("Results: 2. Tries in all: 10.")
        teacher.click("Reveal the model to all")
        pupils[1].wait_for("the exact model 30.0%")
        for kind, text in (("guide", "3/10"), ("worksheet", "3 red socks")):
            assert text in get(server, f"paper/two-socks/{kind}", teacher.cookie).body.decode()
