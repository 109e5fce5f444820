"""One class on the server, over real websockets on loopback.

python -m benchmarks.classes [arrival] [move] [flat_move] [phone]

With COMPARE_WITH set to another checkout's folder, a move is measured there too.
"""

import asyncio
import os
import statistics
import sys
import tempfile
import time
from unittest import mock

import psutil
from tornado.httpclient import AsyncHTTPClient

from benchmarks.clients import Tab, megabytes
from tests.browser import harness, servers
from tests.browser.legible import PHONE
from tests.server.remote import new_class, owner

CLASS_SIZE = 30
#: Moves lie far enough apart for every chart to be drawn anew.
MOVES_BEFORE, MOVES_MEASURED, BETWEEN_MOVES = 40, 16, 1.1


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
        for part in (arrival, move, flat_move):
            if not chosen or part.__name__ in chosen:
                asyncio.run(part(folder))
        if not chosen or "phone" in chosen:
            phone(folder)


if __name__ == "__main__":
    main(*sys.argv[1:])
