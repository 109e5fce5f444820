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
from contextlib import ExitStack
from unittest import mock

import numpy as np
import psutil
from tornado.httpclient import AsyncHTTPClient
from tqdm import tqdm

from benchmarks.clients import Tab, megabytes
from tests.browser import harness, servers
from tests.browser.legible import PHONE
from tests.server.remote import new_class, owner

CLASS_SIZE = 30
#: Moves lie far enough apart for every chart to be drawn anew.
MOVES_BEFORE, MOVES_MEASURED, BETWEEN_MOVES = 40, 20, 1.1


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


class Tables:
    """A class at eight tables of four. Each pupil has the first chart open."""

    async def deal(self, server, game):
        self._process, self.moves = psutil.Process(server.process.pid), 0
        teacher = await Tab(server, "teacher").open(server.link.partition("key=")[2])
        await teacher.do("Make the class", name="9.b")
        await teacher.shown(teacher.large_codes)
        self._pupils = [await Tab(server).open() for _ in range(32)]
        for number, pupil in enumerate(self._pupils):
            await pupil.do("Join", code=teacher.code, nickname=f"pupil {number}")
        await teacher.do("Game tables")
        preset = {"monopoly": "standard", "firstflat": "full"}[game]
        for name, value in (("game", game), ("preset", preset), ("max_rounds", "300")):
            await teacher.choose(name, value)
        await teacher.do("Deal")
        teacher.close()
        return self

    async def move_at_each(self):
        offers = ([one for one in tab.offered() if one["type"] == "move"] for tab in self._pupils)
        due = [(tab, moves[0]) for tab, moves in zip(self._pupils, offers, strict=True) if moves]
        for tab, move in due:
            await tab.ask(move)
        self.moves += len(due)

    def spent(self):
        """Returns the server's seconds, the bytes and the moves so far."""
        seconds = sum(self._process.cpu_times()[:2])
        return np.array([seconds, sum(pupil.bytes_heard for pupil in self._pupils), self.moves])


async def move(folder, game="monopoly"):
    """The servers take turns, so that whatever else the machine does slows them alike."""
    checkouts = [os.environ.get("PYTHONPATH", ""), *filter(None, [os.environ.get("COMPARE_WITH")])]
    with ExitStack() as stack:
        classes = []
        for number, checkout in enumerate(checkouts):
            with mock.patch.dict(os.environ, PYTHONPATH=checkout):
                server = stack.enter_context(servers.class_server(f"{folder}/{game}{number}"))
            classes.append(await Tables().deal(server, game))

        async def play(rounds, pause):
            for _ in tqdm(range(rounds), desc="moves", leave=False):
                for tables in classes:
                    await tables.move_at_each()
                    await asyncio.sleep(pause / len(classes))
            await asyncio.sleep(BETWEEN_MOVES)
            return np.array([tables.spent() for tables in classes])

        before = await play(MOVES_BEFORE, 0.1)
        spent = await play(MOVES_MEASURED, BETWEEN_MOVES) - before
    (seconds, size), *others = spent[:, :2] / spent[:, 2:]
    print(f"a move of {game} at a table of four: {1000 * seconds:.1f} ms, {size / 1000:.1f} kB")
    for theirs, size in others:
        print(f"{checkouts[1]}: {1000 * theirs:.1f} ms, {size / 1000:.1f} kB; ", end="")
        print(f"we take {seconds / theirs:.2f} of its CPU")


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
