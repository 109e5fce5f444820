"""`boardlab app`: its token, its front page, its course folder, and what its visitors keep."""

import os
import re
import secrets
import shutil
import socket
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from boardlab import copy_board
from boardlab._games import GAMES
from boardlab.hosts.server import limits
from tests.browser import servers
from tests.server.remote import Remote, get, joined, new_class, owner

OLD_FILES = Path(__file__).parents[1] / "samples" / "visitor-files-1"


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    folder = tmp_path_factory.mktemp("app")
    boards = folder / "root/boards/monopoly"
    boards.mkdir(parents=True)
    copy_board("monopoly", "uk", boards / "uk.toml")
    town = copy_board("monopoly", "tiny", boards / "town.toml")
    text = re.sub(r"(?m)^name = .*", 'name = "Our town"', town.read_text("utf-8"), count=1)
    town.write_text(text, "utf-8")
    (boards / "broken.toml").write_text("name = ")
    with servers.app_server(folder, "--lesson=3") as server:
        yield server
        assert "Traceback" not in server.log.read_text(), server.log.read_text()


def visit(app, query="", cookie=None):
    return Remote(app, f"?token={app.token}&{query}", cookie)


@pytest.mark.skipif(sys.platform == "win32", reason="Wine cannot list a process's sockets")
def test_it_listens_on_this_machine_alone_and_prints_where_to_go(app):
    sockets = psutil.Process(app.process.pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
    assert f"{app.url}/?token={app.token}&lesson=3" in app.log.read_text()


def test_nothing_opens_without_the_token_but_a_class_with_its_code(app):
    teacher = owner(app)
    teacher.send({"type": "allow_visitors", "on": True, "to": "/owner/"})
    for query in ("?game=pig", "?game=pig&token=", "?game=pig&token=guess"):
        stranger = Remote(app, query)
        stranger.send({"type": "go_to", "place": {"game": "pig"}})
        assert list(stranger.buttons()) == ["Magyar", "Enter", "Join"]
    assert "not today's token" in stranger.submit("Enter", token="another guess")
    assert not stranger.submit("Enter", token=f"{app.url}/?token={app.token}&lesson=3")
    assert "New game" in stranger.buttons()
    assert "Your prediction" in joined(app, new_class(teacher), "Anna").text()


def test_the_token_opens_nothing_of_the_teachers(app):
    visitor = visit(app)
    assert get(app, "paper/1/guide", visitor.cookie).status == 403
    assert "secret link" in Remote(app, f"teacher?token={app.token}", visitor.cookie).text()
    assert get(app, "paper/1/guide", owner(app).cookie).status == 200


def test_another_chosen_token_shuts_everyone_out(tmp_path):
    with servers.app_server(tmp_path) as server:
        cookie = visit(server).cookie
        server.stop()
        server.environment["JUPYTER_TOKEN"] = "another"
        server.start()
        servers.teachers_link(server)
        assert "Monopoly" not in Remote(server, cookie=cookie).buttons()


def test_every_tile_opens(app):
    visitor = visit(app)
    places = [one["place"] for one in visitor.buttons().values() if one["type"] == "go_to"]
    assert {place["game"] for place in places if "game" in place} == GAMES.keys()
    assert [place["lesson"] for place in places if "lesson" in place][:14] == [
        str(number) for number in (*range(1, 11), *range(14, 18))
    ]
    assert {place["lab"] for place in places if "lab" in place} >= {"editor", "rules", "chain"}
    for place in places:
        assert not visitor.send({"type": "go_to", "place": place})
        assert any(name.startswith("/inside/") for name in visitor.page.parts), place
        assert visitor.props("address")[0]["place"] == place


@pytest.mark.parametrize(
    "query",
    ["game=chess", "lesson=98", "lesson=../x.toml", "lab=x", "game=pig&board=../../town.toml"],
)
def test_an_address_that_leads_nowhere_gives_the_cause_and_the_tiles(app, query):
    visitor = visit(app, query)
    assert visitor.error and "Monopoly" in visitor.buttons()


def test_the_course_folders_own_boards_are_offered_and_a_broken_one_is_named(app):
    visitor = visit(app)
    assert "town.toml" in visitor.text() and "uk.toml" not in visitor.text()
    visitor.click("Our town")
    assert "".join(visitor.page.parts.values()).count('"data-square"') == 12
    assert "broken.toml" in app.log.read_text()


def test_each_browser_has_work_of_its_own(app):
    anna = visit(app, "game=pig")
    anna.send(next(one for one in anna.buttons().values() if one["type"] == "move"))
    assert "Continue" in visit(app, "game=pig", anna.cookie).buttons()
    assert "Continue" not in visit(app, "game=pig").buttons()


def test_the_files_that_an_earlier_release_kept_for_a_browser_open_whole(app):
    name, cookie = secrets.token_hex(16), secrets.token_hex(16)
    folder = shutil.copytree(OLD_FILES, app.home / "visitors" / name, copy_function=shutil.copy)
    (folder / "boards/large.toml").write_bytes(b"#" * limits.KEPT_BYTES_OF_A_VISITOR)
    files = [path for path in folder.rglob("*") if path.is_file()]
    for path in files:
        os.utime(path, (10**9, 10**9))
    reply = get(app, "", f"{cookie}; boardlab-visitor={name}")
    assert 'boardlab-visitor=""' in str(reply.headers)
    with closing(sqlite3.connect(app.home / "boardlab.sqlite")) as database:
        rows = database.execute("SELECT content FROM stored WHERE modified = 1e9").fetchall()
    assert sorted(content for (content,) in rows) == sorted(map(Path.read_bytes, files))

    game = visit(app, "game=shutbox", cookie)
    game.click("Continue")
    assert not game.send(next(one for one in game.buttons().values() if one["type"] == "move"))
    editor = visit(app, "lab=editor", cookie)
    editor.click("Save or open")
    editor.click("my-monopoly.toml")
    editor.wait_for("Our street")
    lesson = visit(app, "lesson=3", cookie)
    [seat] = (path.stem for path in folder.glob("lessons/03/*.json"))
    lesson.send({"type": "recall", "value": seat, "to": "/inside/start/"})
    assert "Anna" in lesson.text() and "a hunch" in lesson.text()


def test_a_connection_that_asks_nothing_is_closed(app):
    with socket.create_connection(("127.0.0.1", app.port), servers.PATIENCE) as idle:
        assert idle.recv(1) == b""
