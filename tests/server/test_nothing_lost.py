"""A killed server, a full disk, and a connection that comes back."""

import json
import signal
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

from boardlab._base.errors import BoardlabError
from boardlab._base.store import FileStore
from boardlab.lesson.catalogue import activity
from boardlab.lesson.school import SchoolSession
from boardlab.lesson.steps.table import FirstMove
from boardlab.ui.screen import Viewer
from tests.browser import servers
from tests.screens import Visit
from tests.server.remote import (
    Remote,
    deal,
    joined,
    moves,
    new_class,
    owner,
    predict,
    rolled,
    whoever_must_move,
)


def test_what_was_shown_as_accepted_outlives_a_kill(tmp_path):
    with servers.class_server(tmp_path) as server:
        teacher, other = owner(server), owner(server)
        anna = joined(server, new_class(teacher), "Anna")
        predict(anna, "12", "because")
        teacher.click("Play: Everyone here")
        anna.click("5 at once")
        code = new_class(other)
        players = [joined(server, code, name) for name in ("Béla", "Cili")]
        deal(other, seats="2")
        for _ in range(6):
            mover = whoever_must_move(players)
            assert not mover.send(moves(mover)[0])
        mover = whoever_must_move(players)
        lesson, offered = anna.look(), [move["move"] for move in moves(mover)]
        cash = mover.text().split("Ft")[:2]

        server.process.kill()
        server.stop()
        server.start()
        assert servers.teachers_link(server) == server.link
        for tab in (anna, *players):
            tab.connect()
        assert anna.look() == lesson
        assert mover.look().split("Ft")[:2] == cash
        assert [move["move"] for move in moves(mover)] == offered


def test_a_tab_that_comes_back_ends_its_old_socket(room):
    predict(room.anna)
    room.teacher.click("Play: Everyone here")
    room.anna.click("Anna")
    burst, old = room.anna.buttons()["5 at once"], room.anna.socket
    room.anna.connect()
    assert "another device" in room.anna.text(), "the menu is still open"
    old.send(json.dumps(burst))
    assert not room.anna.send(burst)
    assert rolled(room.anna) == 5


@pytest.mark.skipif(sys.platform != "linux", reason="limits the size of another process's files")
def test_a_disk_that_takes_no_more_refuses_the_action_and_tells_the_teacher(server, room):
    predict(room.anna)
    room.teacher.click("Play: Everyone here")
    room.teacher.click("Students")  # a tab with no charts, which nothing else will redraw
    process = psutil.Process(server.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (4096, usual[1]))
    try:
        refusal = room.anna.submit("5 at once")
        assert "boardlab.sqlite" in refusal and rolled(room.anna) == 0
        room.teacher.wait_for(refusal)
        room.teacher.press("Lesson")
        assert room.teacher.submit("Exercises: Everyone here")
        assert rolled(room.anna) == 0, "she is still at Play"
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, usual)
    room.anna.click("5 at once")
    assert rolled(room.anna) == 5 and refusal not in room.teacher.look()


def test_a_move_at_a_lessons_table_that_cannot_be_stored_is_taken_back(tmp_path, monkeypatch):
    def refuse(work):
        raise BoardlabError("The disk is full.")

    room = SimpleNamespace(is_open=lambda step: True, self_paced=False, model_revealed=False)
    session = SchoolSession(activity(1), FileStore(tmp_path), room)
    session.join("Anna", 7)
    session.lock(0.1)
    page = Visit(lambda host: FirstMove(host, session), Viewer("a", "en", "student"))
    before = page.text()
    with monkeypatch.context() as patch:
        patch.setattr(session.works, "keep", refuse)
        page.send(moves(page)[0])
    assert "disk is full" in page.error and page.text() == before
    assert not page.send(moves(page)[0]) and "table" in session.work.choices


def test_a_second_server_on_the_same_folder_is_refused(server):
    command = [sys.executable, "-m", "boardlab", "class", "--no-browser", "--port=0", "--lang=en"]
    done = subprocess.run(
        command, env=server.environment, capture_output=True, text=True, timeout=servers.PATIENCE
    )
    assert done.returncode == 1 and "already running" in done.stderr
    assert "Join" in Remote(server).text()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal")
def test_closing_the_terminal_leaves_one_whole_file(tmp_path, request):
    # If the tests run under nohup, the server would inherit that and rightly ignore the signal.
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    request.addfinalizer(lambda: signal.signal(signal.SIGHUP, before))
    with servers.class_server(tmp_path) as server:
        predict(joined(server, new_class(owner(server), "9.c"), "Anna"), "12", "my own hunch")
        server.process.send_signal(signal.SIGHUP)
        assert server.process.wait(servers.PATIENCE) == 0
        [file] = server.home.glob("boardlab.sqlite*")
        assert b"my own hunch" in file.read_bytes()
