"""The lessons of a course folder's `my-lessons`, for visitors and live in a class."""

import shutil

from boardlab.lesson import catalogue
from boardlab.lesson.results.class_code import ClassCode
from tests.browser import servers
from tests.lesson.test_files import SAMPLES
from tests.server.remote import (
    Remote,
    get,
    joined,
    moves,
    new_class,
    owner,
    predict,
    whoever_must_move,
)

RACE = """format = "boardlab-lesson-1"
based_on = "two-socks"
title = "Race"
python = "race.py"
game = "RACE"
"""


def test_a_teachers_files_are_offered_and_taught(tmp_path):
    own = shutil.copytree(SAMPLES, tmp_path / "root" / "my-lessons", copy_function=shutil.copy)
    (own / "broken.toml").write_text('format = "boardlab-lesson-1"\ntitel = "T"')
    (own / "race.py").write_text("from boardlab.kit.games.pig import pig\n\nRACE = pig(goal=12)\n")
    (own / "race.toml").write_text(RACE)
    with servers.app_server(tmp_path) as server:
        assert "broken.toml, line 2" in server.log.read_text()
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

        teacher.click("Game tables")
        assert not teacher.fill("game", "own:race")
        assert not teacher.submit("Deal", seats="2")
        player = whoever_must_move(pupils)
        assert not player.send(moves(player)[0]) and "12" in player.text()
