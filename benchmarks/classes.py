"""The class server under load, over real websockets on loopback.

python -m benchmarks.classes [arrival] [school] [phone]
"""

import asyncio
import json
import os
import random
import re
import secrets
import statistics
import sys
import tempfile
import time
from unittest import mock

import psutil
from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect
from tqdm import tqdm

from boardlab.lesson.results.class_code import ClassCode
from tests.browser import harness, servers
from tests.browser.legible import PHONE
from tests.screens import walk
from tests.server.remote import Mirror, new_class, owner

CLASS_SIZE, CLASSES = 30, 10
#: Moves lie far enough apart for every chart to be drawn anew.
MOVES_BEFORE, MOVES_MEASURED, BETWEEN_MOVES = 40, 12, 1.1
BETWEEN_ACTIONS, SECONDS = 3, 45
#: What each class does: a lesson's number, or a game.
TIMETABLE = ["1", "monopoly", "3", "firstflat", "4", "monopoly", "8", "firstflat", "10", "monopoly"]
_PLAYING = ("play", "move", "extra")
_STRING = r'"[^"\\]*(?:\\.[^"\\]*)*"'
_BUTTON = re.compile(rf'"data-send":({_STRING})((?:,"[\w-]+":(?:{_STRING}|\w+))*)')
_STAMP = re.compile(rf'"data-stamp":({_STRING})')
_TIMER = re.compile(r'"data-does":"timer","props":\[\d+,(\{.*?\})\]')


class Tab(Mirror):
    """A browser tab, less the browser."""

    async def open(self, key=""):
        headers = {"Cookie": f"boardlab-class={self.cookie}"}
        address = f"ws://127.0.0.1:{self.server.port}/socket"
        self._waiting = {"welcome": asyncio.Future()}
        welcome = self._waiting["welcome"]
        self._socket = await websocket_connect(
            HTTPRequest(address, headers=headers),
            on_message_callback=self._hear,
            compression_options={},
        )
        await self._socket.write_message(self.hello(key))
        await welcome
        return self

    @property
    def bytes_heard(self):
        """As they came over the wire."""
        return self._socket.protocol._wire_bytes_in

    def close(self):
        self._socket.close()

    def _hear(self, frame):
        message = self.take(frame)
        if waiting := self._waiting.pop(message.get("answers") or message.get("type"), None):
            waiting.set_result(None)

    async def ask(self, message):
        """Gives the seconds until the answer has come."""
        answered = self._waiting[id := secrets.token_hex(4)] = asyncio.Future()
        began = time.perf_counter()
        await self._socket.write_message(json.dumps(message | {"_id": id}))
        await answered
        assert "Something went wrong" not in self.error, self.error
        return time.perf_counter() - began

    def offered(self):
        """As `buttons`, but quick enough for one process to be 300 students."""
        parts = self.page.parts
        for name, part in parts.items():
            path = name[: name.rfind("/") + 1]
            if name.endswith(("/styles", "/chart", "/board")):
                continue
            stamp = _STAMP.search(parts.get(f"{path}page", ""))
            context = {"to": path} | (json.loads(json.loads(stamp[1])) if stamp else {})
            for message, more in _BUTTON.findall(part):
                if '"disabled"' not in more:
                    yield context | json.loads(json.loads(message))

    async def shown(self, find):
        """Returns what `find` gives, once it gives something: a page may still be loading."""
        async with asyncio.timeout(15):
            while not (found := find()):
                await asyncio.sleep(0.05)
        return found

    async def choose(self, name, value):
        """Sends a change of the field with this name."""
        field, around = await self.shown(
            lambda: next((one for one in walk(self.trees()) if one[0][1].get("name") == name), None)
        )
        to = next(outer[1]["to"] for outer in reversed(around) if "to" in outer[1])
        await self.ask(json.loads(field[1]["data-live"]) | {"to": to, "name": name, "value": value})

    async def do(self, label, **fields):
        message = await self.shown(lambda: self.buttons().get(label))
        await self.ask(message | {"fields": fields} if fields else message)
        assert not self.error, self.error


def megabytes(server):
    """Of the server and all that it has started, with shared pages counted once."""
    parent = psutil.Process(server.process.pid)
    return sum(one.memory_full_info().pss for one in [parent, *parent.children(True)]) / 1e6


async def arrival(folder):
    client = AsyncHTTPClient(max_clients=100, force_instance=True)

    async def all_of(visits):
        began = time.perf_counter()
        kept = await asyncio.gather(*visits)
        return time.perf_counter() - began, kept

    with servers.class_server(f"{folder}/class") as server:
        code = new_class(owner(server))

        async def join(number):
            for path in ("", "script.js"):
                await client.fetch(f"{server.url}/{path}")
            tab = await Tab(server).open()
            await tab.do("Join", code=code, nickname=f"student {number}")
            assert "Your prediction" in tab.text()
            return tab

        ours, _ = await all_of(map(join, range(CLASS_SIZE)))
        our_memory = megabytes(server)

    print(f"30 arrive: {ours:.2f} s; memory: {our_memory:.0f} MB")


async def start_class(server, doing):
    teacher = await Tab(server, "teacher").open(server.link.partition("key=")[2])
    await teacher.do("Make the class", name=f"class {secrets.token_hex(3)}")
    students = []
    for number in range(CLASS_SIZE):
        students.append(student := await Tab(server).open())
        await student.do("Join", code=teacher.code, nickname=f"student {number}")
    if doing.isdigit():
        await teacher.choose("lesson", ClassCode(int(doing)).code())
        if doing != "1":
            await teacher.do("Teach this lesson")
        for student in students:
            await student.ask({"to": "/nowhere/"})
            await student.do("Predict", guess="1", reason="It looks about right.")
            await student.do("Lock it in")
        await teacher.do("Leave open as homework")
        await teacher.do("Play: Everyone here")
    else:
        await teacher.do("Game tables")
        await teacher.choose("game", doing)
        await teacher.do("Deal")
    projector = Tab(server, teacher.projector_path, teacher.cookie)
    return [teacher, await projector.open()], students


def next_action(student, chance):
    """Play if they can. Else go to another step of the lesson, or look at another chart."""
    offered = list(student.offered())
    playing = [one for one in offered if one["type"] in _PLAYING and not one.get("burst")]
    looking = [
        one
        for one in offered
        if one["type"] in ("tab", "show_model") and one.get("name") != "coach"
    ]
    looking += [one for one in offered if one.get("step") in ("share", "model")]
    return playing[0] if playing else chance.choice(looking or [{"to": "/nowhere/"}])


async def measure(students, others=()):
    chance, times, end = random.Random(1), [], time.monotonic() + SECONDS

    async def work(student):
        due = time.monotonic() + chance.uniform(0, BETWEEN_ACTIONS)
        while due < end:
            await asyncio.sleep(due - time.monotonic())
            times.append(await student.ask(next_action(student, chance)))
            due += BETWEEN_ACTIONS

    async def clock():
        for _ in tqdm(range(SECONDS), desc="seconds", leave=False):
            await asyncio.sleep(1)

    await asyncio.gather(clock(), *map(work, students), *(other(end) for other in others))
    cuts = [1000 * cut for cut in statistics.quantiles(times, n=100)]
    return (
        f"{len(times)} actions; 50%, 95%, 99% in {cuts[49]:.0f}, {cuts[94]:.0f}, {cuts[98]:.0f} ms"
    )


async def school(folder):
    with servers.class_server(f"{folder}/school") as server:
        owner(server).click("Let visitors play")
        rooms = [
            await start_class(server, doing) for doing in tqdm(TIMETABLE, "classes", leave=False)
        ]
        students = [student for _, students in rooms for student in students]
        process = psutil.Process(server.process.pid)
        process.cpu_percent()
        answered = await measure(students)
        print(
            f"300 students: {answered}; {megabytes(server):.0f} MB; "
            f"{process.cpu_percent():.0f}% of a core"
        )

        async def fast_forward(end):
            visitor = await Tab(server).open()
            await visitor.do("Monopoly")
            while time.monotonic() < end:
                skips = [one for one in visitor.offered() if one.get("turns") == 1000]
                await visitor.ask(skips[0] if skips else {"to": "/nowhere/"})
                await asyncio.sleep(BETWEEN_ACTIONS)

        async def ask_the_coach(end):
            visitor = await Tab(server).open()
            await visitor.do("Monopoly")
            await visitor.ask({"type": "tab", "name": "coach", "to": "/inside/"})
            while time.monotonic() < end:
                # A browser sends these by itself: the bots' steps, and the coach's next slice.
                for timer in _TIMER.findall("".join(visitor.page.parts.values())):
                    await visitor.ask(json.loads(timer) | {"to": "/inside/"})
                if moves := [one for one in visitor.offered() if one["type"] == "move"]:
                    await visitor.ask(moves[-1])
                await asyncio.sleep(0.5)

        answered = await measure(students, [fast_forward, ask_the_coach])
        print(f"… beside fast-forwards and the coach: {answered}; {megabytes(server):.0f} MB")


async def cost_of_a_move(folder, game):
    """Returns the server's seconds and bytes for a move at tables of four, with their charts."""
    with servers.class_server(folder) as server:
        teacher = await Tab(server, "teacher").open(server.link.partition("key=")[2])
        await teacher.do("Make the class", name="9.b")
        students = [await Tab(server).open() for _ in range(32)]
        for number, student in enumerate(students):
            await student.do("Join", code=teacher.code, nickname=f"student {number}")
        await teacher.do("Game tables")
        preset = {"monopoly": "standard", "firstflat": "full"}[game]
        for name, value in (("game", game), ("preset", preset), ("max_rounds", "300")):
            await teacher.choose(name, value)
        await teacher.do("Deal")
        teacher.close()

        async def move_at_every_table(pause):
            await asyncio.sleep(pause)
            offers = ([one for one in tab.offered() if one["type"] == "move"] for tab in students)
            due = [(tab, moves[0]) for tab, moves in zip(students, offers, strict=True) if moves]
            for tab, move in due:
                await tab.ask(move)
            return len(due)

        def spent():
            seconds = sum(psutil.Process(server.process.pid).cpu_times()[:2])
            return seconds, sum(student.bytes_heard for student in students)

        for _ in range(MOVES_BEFORE):
            await move_at_every_table(0.05)
        await asyncio.sleep(BETWEEN_MOVES)
        before = spent()
        moves = sum([await move_at_every_table(BETWEEN_MOVES) for _ in range(MOVES_MEASURED)])
        await asyncio.sleep(BETWEEN_MOVES)
        return [(now - then) / moves for now, then in zip(spent(), before, strict=True)]


async def move(folder, game="monopoly"):
    seconds, size = await cost_of_a_move(f"{folder}/{game}", game)
    print(f"a move of {game} at a table of four: {1000 * seconds:.1f} ms, {size / 1000:.1f} kB")
    if other := os.environ.get("COMPARE_WITH"):
        with mock.patch.dict(os.environ, PYTHONPATH=other):
            theirs, size = await cost_of_a_move(f"{folder}/other-{game}", game)
        ratio = seconds / theirs
        print(
            f"{other}: {1000 * theirs:.1f} ms, {size / 1000:.1f} kB; we take {ratio:.2f} of its CPU"
        )


async def flat_move(folder):
    await move(folder, "firstflat")


def phone(folder):
    with servers.class_server(f"{folder}/phone") as server, harness.chromium() as browser:
        code, box, lesson = new_class(owner(server)), [], []
        for number in range(5):
            page = browser.new_context(viewport=PHONE, has_touch=True).new_page()
            slowing = page.context.new_cdp_session(page)
            slowing.send("Emulation.setCPUThrottlingRate", {"rate": 4})
            slowing.send("Network.enable")
            rates = dict.fromkeys(("downloadThroughput", "uploadThroughput"), 10e6 / 8)
            slowing.send(
                "Network.emulateNetworkConditions", {"offline": False, "latency": 40, **rates}
            )
            began = time.perf_counter()
            page.goto(f"{server.url}/?code={code}", wait_until="commit")
            page.get_by_label("Nickname").fill(f"student {number}")
            box.append(time.perf_counter() - began)
            page.get_by_role("button", name="Join").tap()
            page.get_by_label("Your prediction").fill("1")
            lesson.append(time.perf_counter() - began)
            page.context.close()
    box, lesson = statistics.median(box), statistics.median(lesson)
    print(f"slowed phone: nickname typed after {box:.2f} s, a prediction after {lesson:.2f} s")


def main(*chosen):
    with tempfile.TemporaryDirectory(prefix="boardlab-") as folder:
        for part in (arrival, move, flat_move, school):
            if not chosen or part.__name__ in chosen:
                asyncio.run(part(folder))
        if not chosen or "phone" in chosen:
            phone(folder)


if __name__ == "__main__":
    main(*sys.argv[1:])
