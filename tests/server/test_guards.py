"""Nobody where they do not belong."""

import asyncio
import json
import re
import secrets
from types import SimpleNamespace

import pytest
import websocket

from boardlab.hosts.server import limits, pacing, page
from boardlab.hosts.server.addresses import Addresses
from boardlab.ui.screen import Screen, Viewer
from tests.browser import servers
from tests.screens import Clock
from tests.server.remote import Remote, get, new_class, open_socket, owner, predict


def test_guides_open_for_a_teachers_browser_and_for_no_address(server, room):
    papers = re.findall(r'"(paper/[^"]+)"', "".join(room.teacher.page.parts.values()))
    assert len(papers) >= 2
    for paper in papers:
        assert get(server, paper, room.teacher.cookie).status == 200
        assert get(server, paper, room.anna.cookie).status == get(server, paper).status == 403


def test_a_student_at_the_teachers_address_finds_a_locked_door(server, room):
    predict(room.bela, "12", "mine alone")
    id = room.teacher.projector_path.partition("=")[2]
    for path in ("teacher", f"teacher?projector={id}"):
        anna = Remote(server, path, cookie=room.anna.cookie, key="a guess")
        assert "does not open" in anna.error
        anna.send({"type": "open_class", "value": id, "to": "/classes/"})
        anna.send({"type": "reveal", "on": True, "to": "/classes/inside/tab/pace/"})
        anna.send({"type": "allow_visitors", "on": True, "to": "/owner/"})
        assert anna.send({"type": "new_class", "fields": {"name": "x"}})
        assert "Béla" not in "".join(anna.heard)
    assert "mine alone" not in room.anna.look()
    assert "Reveal the model to all" in room.teacher.look()


def test_each_teacher_sees_only_their_own_classes_until_their_link_is_replaced(server, room):
    boss = owner(server)
    assert not boss.submit("Add a teacher", name="Kati néni")
    [key] = {*re.findall(r"#key=([\w-]+)", boss.text())} - {server.link.partition("key=")[2]}
    kati = Remote(server, "teacher", key=key)
    id = room.teacher.projector_path.partition("=")[2]
    kati.send({"type": "open_class", "value": id, "to": "/classes/"})
    assert "Name your first class" in kati.text() and "Other teachers" not in kati.text()
    assert not kati.submit("Make the class", name="Kati's own")
    assert "Kati's own" not in boss.look()

    pause = kati.buttons()["Pause everyone"]
    boss.send({"type": "renew_link", "id": 2, "to": "/owner/"})
    kati.send(pause)
    assert "opens by a secret link" in kati.text()
    assert "does not open" in Remote(server, "teacher", key=key).error


def test_the_cookie_goes_to_the_servers_own_path_alone(server, tmp_path):
    assert "Path" not in get(server, "").headers["Set-Cookie"]
    with servers.class_server(tmp_path, "--url=https://school.test/boardlab") as behind:
        for cookie in get(behind, "teacher").headers.get_all("Set-Cookie"):
            assert "Path=/boardlab/;" in cookie and "Secure" in cookie
        ended, moved, _ = get(behind, "", "0f" * 16).headers.get_all("Set-Cookie")
        assert "Path=/; Max-Age=0" in ended and "0f" * 16 in moved


def test_one_browser_is_one_pupil_however_often_it_joins(server, room):
    def join(tab, number):
        return tab.send({"type": "enter", "fields": {"code": room.code, "nickname": f"A{number}"}})

    for number in range(5):
        join(room.anna, number)
        join(Remote(server, f"?code={room.code}", room.anna.cookie), 10 + number)
    assert "of 2" in room.teacher.look()
    for number in range(5):
        room.anna.send({"type": "leave", "to": "/inside/"})
        refusal = join(room.anna, number)
    assert "3 nicknames" in refusal and "of 4" in room.teacher.look()


def test_a_socket_needs_the_servers_own_page_and_cookie(server):
    cookie = secrets.token_hex(16)
    for refused in ({"cookie": cookie, "origin": "http://elsewhere.test"}, {"cookie": None}):
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            open_socket(server, **refused)


@pytest.mark.parametrize(
    "frame", ["not json", "[1]", "[" * 5000, " " * (limits.MESSAGE_BYTES + 1)], ids=len
)
def test_what_is_no_message_closes_the_socket(server, frame):
    tab = Remote(server)
    tab.socket.send(frame)
    with pytest.raises(AssertionError, match="closed"):
        tab.wait_for("never")


def test_a_browser_has_only_so_many_pages(server):
    first = Remote(server)
    tabs = [Remote(server, cookie=first.cookie) for _ in range(limits.PAGES_OF_A_BROWSER)]
    assert "At most" in tabs[-1].heard[-1] and "Join" in tabs[-2].look()


def test_wrong_guesses_wait_and_a_right_one_passes_their_backlog(monkeypatch):
    tried, timers = [], []
    loop = SimpleNamespace(call_later=lambda *timer: timers.append(timer))
    monkeypatch.setattr(pacing.time, "monotonic", lambda: 100.0)
    monkeypatch.setattr(pacing.asyncio, "get_running_loop", lambda: loop)
    guesses = pacing.Guesses()

    def guess(address, page, wrong=True, wrong_before=0):
        made = pacing.Guess(wrong_before, lambda: tried.append(page) or wrong)
        return guesses.add(address, page, made)

    at_once = [guess("school", page) for page in range(90)]
    assert at_once.count(True) == len(tried) == limits.FREE_GUESSES + 1
    assert not guess("school", "Anna", wrong=False)
    assert not guess("school", "guesser", wrong_before=7)
    assert guess("elsewhere", "Béla")
    waits = []
    while timers:
        seconds, call, *arguments = timers.pop()
        waits.append(seconds)
        call(*arguments)
    assert tried[limits.FREE_GUESSES + 2] == "Anna" and tried[-1] == "guesser"
    assert waits[:4] == [limits.SECONDS_A_GUESS * n for n in (1, 0, 2, 3)]


def test_a_right_code_after_ninety_wrong_ones_gets_in(tmp_path):
    with servers.class_server(tmp_path) as server:
        code, anna = new_class(owner(server)), Remote(server)
        for number in range(90):
            fields = {"code": f"XX{number}", "nickname": "Anna"}
            anna.socket.send(json.dumps({"type": "enter", "fields": fields}))
        anna.wait_for(lambda: "in a moment" in anna.error)
        assert not anna.submit("Join", code=code, nickname="Anna")
        assert "Your prediction" in anna.text()
        assert "".join(anna.heard).count("There is no class") < 60


def test_the_charts_that_a_page_asks_for_count_towards_its_share_of_time(monkeypatch):
    clock = [0]

    class Charted(Screen):
        def parts(self):
            return {"page": ""}

        def slow_parts(self):
            clock[0] += 1
            return {}

    async def run():
        tab = page.TabPage(Charted, Viewer(role="student"), None, None, page.Chores())
        tab.connect(lambda *sent: None)
        for drawn in (1, 2):
            tab.receive({"to": "/nowhere/"})
            while clock[0] < drawn:
                await asyncio.sleep(0)
        return tab.seconds_used

    monkeypatch.setattr(page.time, "thread_time", lambda: clock[0])
    assert asyncio.run(run()) == 2


@pytest.mark.parametrize(
    ("addresses", "seen_at", "shown"),
    [
        (Addresses("127.0.0.1", 1), "http://localhost:1/teacher", None),
        (Addresses("192.0.2.7", 1), "", "http://192.0.2.7:1/"),
        (
            Addresses("127.0.0.1", 1),
            "https://school.test/lab/teacher?x",
            "https://school.test/lab/",
        ),
        (
            Addresses("127.0.0.1", 1, "https://a.test/b/"),
            "http://c.test/teacher",
            "https://a.test/b/",
        ),
    ],
)
def test_the_address_shown_is_one_that_a_phone_can_reach(addresses, seen_at, shown):
    assert addresses.for_phones(seen_at) == shown


def test_overviews_beyond_their_share_of_time_are_put_off(monkeypatch):
    clock, drawn = Clock(), []
    monkeypatch.setattr(page.asyncio, "get_running_loop", lambda: clock)
    for name in ("monotonic", "perf_counter"):
        monkeypatch.setattr(page.time, name, lambda: clock.now)
    chores = page.Chores(share=0.1)

    def draw():
        drawn.append(clock.now)
        clock.now += 0.1
        chores.add(draw)

    chores.add(draw)
    clock.wait(100)
    assert drawn[5] < 1 and sum(at > 50 for at in drawn) == pytest.approx(50, abs=1)
