"""A school on one server: classes at lessons and at game tables, over real websockets.

python -m benchmarks.school [--pupils 1000] [--seconds 25]
"""

import argparse
import asyncio
import random
import resource
import statistics
import sys
import tempfile
import time
from itertools import cycle

import psutil
from tqdm import tqdm

from benchmarks.clients import Tab, megabytes
from boardlab.lesson.results.class_code import ClassCode
from tests.browser import servers
from tests.server.remote import owner

CLASS_SIZE, BETWEEN_ACTIONS = 30, 3
#: What each class does: a lesson's number, or a game.
TIMETABLE = ["1", "monopoly", "3", "firstflat", "4", "monopoly", "8", "firstflat", "10", "monopoly"]
#: Every table makes so many moves before the clock is started.
MOVES_BEFORE = 25
IDLE_SECONDS = 12
_PLAYING = ("play", "move", "extra", "come_back")
#: The server as it ships, but that it waits seconds, not minutes, for those who have gone.
_SERVER = """
from boardlab.cli import main
from boardlab.hosts.server import limits
limits.ABSENT_PAGE_SECONDS, limits.TIDYING_SECONDS = 2, 3
main()
"""


class Room:
    async def fill(self, server, number, size):
        self.teacher = await Tab(server, "teacher").open(server.link.partition("key=")[2])
        await self.teacher.do("Make the class", name=f"class {number}")
        await self.teacher.shown(self.teacher.large_codes)
        self.pupils = [await Tab(server).open() for _ in range(size)]
        for place, pupil in enumerate(self.pupils):
            await pupil.do("Join", code=self.teacher.code, nickname=f"pupil {place}")
        self.wall = await Tab(server, self.teacher.projector_path, self.teacher.cookie).open()
        return self

    async def teach(self, lesson):
        """The pupils are left at various points of their tries."""
        teacher = self.teacher
        await teacher.choose("lesson", ClassCode(lesson).code())
        if lesson != 1:
            await teacher.do("Teach this lesson")
        for pupil in self.pupils:
            await pupil.ask({"to": "/nowhere/"})
            await pupil.do("Predict", guess="1", reason="It looks about right.")
            await pupil.do("Lock it in")
        await teacher.do("Leave open as homework")
        await teacher.do("Play: Everyone here")
        for place, pupil in enumerate(self.pupils):
            await pupil.ask({"to": "/nowhere/"})
            for _ in range(place % 5):
                if bursts := [one for one in pupil.offered() if one.get("burst")]:
                    await pupil.ask(bursts[0])

    async def deal(self, game):
        await self.teacher.do("Game tables")
        await self.teacher.choose("game", game)
        await self.teacher.do("Deal")
        for _ in range(MOVES_BEFORE):
            await asyncio.sleep(0.05)
            for pupil in self.pupils:
                if moves := [one for one in pupil.offered() if one["type"] == "move"]:
                    await pupil.ask(moves[0])

    def leave(self):
        for tab in (self.teacher, self.wall, *self.pupils):
            tab.close()


def next_action(pupil, chance):
    """Play if they can. Else go to another step of the lesson, or look at another chart."""
    offered = list(pupil.offered())
    playing = [one for one in offered if one["type"] in _PLAYING and not one.get("burst")]
    looking = [
        one
        for one in offered
        if (one["type"] in ("tab", "show_model") and one.get("name") != "coach")
        or one.get("step") in ("share", "model")
    ]
    return playing[0] if playing else chance.choice(looking or [{"to": "/nowhere/"}])


async def fast_forward(server, end):
    visitor = await Tab(server).open()
    await visitor.do("Monopoly")
    while time.monotonic() < end:
        skips = [one for one in visitor.offered() if one.get("turns") == 1000]
        await visitor.ask(skips[0] if skips else {"to": "/nowhere/"})
        await asyncio.sleep(BETWEEN_ACTIONS)
    visitor.close()


async def ask_the_coach(server, end):
    visitor = await Tab(server).open()
    await visitor.do("Monopoly")
    await visitor.ask({"type": "tab", "name": "coach", "to": "/inside/"})
    while time.monotonic() < end:
        for timer in visitor.timers():
            await visitor.ask(timer | {"to": "/inside/"})
        if moves := [one for one in visitor.offered() if one["type"] == "move"]:
            await visitor.ask(moves[-1])
        await asyncio.sleep(0.5)
    visitor.close()


async def measure(server, pupils, seconds, visitors=()):
    """Returns a line on how quickly the pupils were answered, and what that took."""
    chance, times, end = random.Random(1), [], time.monotonic() + seconds
    process = psutil.Process(server.process.pid)

    async def work(pupil):
        due = time.monotonic() + chance.uniform(0, BETWEEN_ACTIONS)
        while due < end:
            await asyncio.sleep(due - time.monotonic())
            times.append(await pupil.ask(next_action(pupil, chance)))
            due += BETWEEN_ACTIONS

    before = sum(process.cpu_times()[:2])
    others = (visit(server, end) for visit in visitors)
    await asyncio.gather(wait(seconds), *map(work, pupils), *others)
    spent = sum(process.cpu_times()[:2]) - before
    cuts = [1000 * cut for cut in statistics.quantiles(times, n=100)]
    return (
        f"50%, 95%, 99% answered in {cuts[49]:.0f}, {cuts[94]:.0f}, {cuts[98]:.0f} ms; "
        f"{1000 * spent / len(times):.2f} ms of CPU an action, {spent / seconds:.0%} of a core; "
        f"{megabytes(server):.0f} MB"
    )


async def wait(seconds):
    for _ in tqdm(range(seconds), desc="seconds", leave=False):
        await asyncio.sleep(1)


async def open_school(server, pupils):
    sizes = [min(CLASS_SIZE, pupils - first) for first in range(0, pupils, CLASS_SIZE)]
    rooms = [await Room().fill(server, *one) for one in enumerate(tqdm(sizes, "join", leave=False))]
    doing = list(zip(rooms, cycle(TIMETABLE)))
    for room, lesson in tqdm([one for one in doing if one[1].isdigit()], "lessons", leave=False):
        await room.teach(int(lesson))
    await asyncio.gather(*(room.deal(game) for room, game in doing if not game.isdigit()))
    await asyncio.sleep(2)
    return rooms


async def school(folder, pupils, seconds):
    command = [sys.executable, "-c", _SERVER, "class", "--no-browser", "--lang=en"]
    with servers.serving(command, folder) as server:
        server.link = servers.teachers_link(server)
        owner(server).click("Let visitors play")
        empty = megabytes(server)
        rooms = await open_school(server, pupils)
        everyone = [pupil for room in rooms for pupil in room.pupils]
        print(f"{pupils} pupils: {await measure(server, everyone, seconds)}")
        beside = await measure(server, everyone, seconds // 2, [fast_forward, ask_the_coach])
        print(f"… beside a fast-forward and the coach: {beside}")
        full = megabytes(server, workers=False)
        for room in rooms:
            room.leave()
        await wait(IDLE_SECONDS)
        idle = megabytes(server, workers=False)
        print(
            f"without workers: {empty:.0f} MB empty, {full:.0f} full, {idle:.0f} when all have left"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=int, default=1000)
    parser.add_argument("--seconds", type=int, default=25)
    asked = parser.parse_args()
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2 * asked.pupils), hard))
    with tempfile.TemporaryDirectory(prefix="boardlab-") as folder:
        asyncio.run(school(folder, asked.pupils, asked.seconds))
