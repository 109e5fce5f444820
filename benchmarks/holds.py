"""The longest that one page holds the server's loop, with every action at its stated limit.

python -m benchmarks.holds [games] [boards] [labs] [lessons] [editor] [classes] [owner]

A hold is the CPU time of one callback in the loop's thread. It fails on a hold of over 0.1 s and,
when all parts are run, on an action that was never called.
"""

import asyncio
import importlib
import os
import pkgutil
import sys
import tempfile
import threading
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from tqdm import tqdm

import boardlab
from benchmarks import crowding
from benchmarks.crawling import Crawler
from boardlab._base.text import Language
from boardlab.hosts.server import limits
from boardlab.hosts.server.addresses import Addresses
from boardlab.hosts.server.handlers import application
from boardlab.hosts.server.listener import Listener
from boardlab.hosts.server.school.people import Browser
from boardlab.hosts.server.school.school import School
from boardlab.hosts.server.tabs import Tabs, id_of_cookie
from boardlab.hosts.server.warming import warm_up
from boardlab.lesson.catalogue import use_folder
from boardlab.ui import screen as screens
from tests.server.remote import Remote

MOST_SECONDS = 0.1
#: The server never shows these screens. It has a front page of its own.
NOT_ON_THE_SERVER = ("Shelf", "Explanation", "GamePicker", "FrontPage")


class Server:
    """The real server in a thread of this process, with a stopwatch on its loop."""

    def __init__(self, folder):
        #: The longest hold of each action, with its scene and its message.
        self.holds = defaultdict(lambda: (0, "", ""))
        self.called, self.scene, self._doing = set(), "", None
        self._loop = asyncio.new_event_loop()
        self._watch_loop_and_actions()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self.unmeasured(self._start, folder)

    def _start(self, folder):
        listener = Listener("127.0.0.1", [0], behind_proxy=False)
        self.port, self.url = listener.port, f"http://127.0.0.1:{listener.port}"
        # The owner's "Let phones in" moves nothing here.
        self.school = School(folder, Addresses("127.0.0.1", self.port, move_to=lambda host: None))
        self.school.allow_visitors(True)
        self.tabs = Tabs(self.school, "en")
        warm_up(Language("en"))
        served = application(self.tabs)
        served.settings["websocket_ping_interval"] = 0  # A tab that waits here answers no ping.
        listener.start(served)

    def _watch_loop_and_actions(self):
        run, arguments = asyncio.Handle._run, screens._arguments

        def timed(handle):
            doing, began = self._doing, time.thread_time()
            run(handle)
            seconds = time.thread_time() - began
            if doing and doing is self._doing and seconds > self.holds[doing[0]][0]:
                self.holds[doing[0]] = seconds, self.scene, doing[1]

        def noted(action, message):
            checked = arguments(action, message)
            self.called.add(action.method.__qualname__)
            return checked

        asyncio.Handle._run, screens._arguments = timed, noted

    def unmeasured(self, function, *arguments):
        """Returns what a function gives in the loop's thread."""

        async def call():
            return function(*arguments)

        self._doing = None
        return asyncio.run_coroutine_threadsafe(call(), self._loop).result()

    def open(self, path, cookie=None, teacher=None):
        """Returns a tab. Opening it is measured too, as a reload may do much."""
        cookie = cookie or os.urandom(16).hex()
        if teacher:
            browser = Browser(id_of_cookie(cookie), self.school.records)
            self.unmeasured(browser.sign_in_teacher, teacher.id)
        self._doing = f"opening /{path.partition('=')[0]}", path
        tab = Remote(self, path, cookie)
        self._settle(tab)
        return tab

    def send(self, tab, screen, message, content=b""):
        shown = {name: str(value)[:40] for name, value in message.items() if name != "type"}
        self._doing = f"{screen}.{message['type']}", f"{shown} {len(content) or ''}"
        tab.ask(message, content)
        self._settle(tab)

    def call(self, tab, action, **values):
        """Calls "Screen.action" wherever that screen is. It is for what a crawl does not reach."""
        screen, kind = action.split(".")
        screens = self.unmeasured(lambda: dict(self._page(tab).screens()))
        [path] = [path for path, one in screens.items() if type(one).__name__ == screen]
        self.send(tab, screen, {"type": kind, "to": path} | values)

    def crawl(self, tab, steps, to_the_end=False, **options):
        page = self._page(tab)

        def send(*arguments):
            self.send(tab, *arguments)

        def behind():
            return self.unmeasured(lambda: dict(page.screens()))

        Crawler(tab, behind, send, **options).run(steps, to_the_end)

    def close_tab(self, tab):
        tab.close()
        self.unmeasured(self.tabs._close, (id_of_cookie(tab.cookie), tab.tab))

    def _page(self, tab):
        return self.tabs._tabs[id_of_cookie(tab.cookie), tab.tab].page

    def _settle(self, tab):
        """Waits for the jobs and charts that a message has set off, which count as its own."""
        page, backlog, quiet = self._page(tab), self.school.records.backlog._waiting, 0
        while quiet < 2:
            time.sleep(0.002)
            quiet = (
                0 if page.jobs._waiting or not self.tabs._chores.is_idle or backlog else quiet + 1
            )
        tab.catch_up()


def all_actions():
    for module in pkgutil.walk_packages(boardlab.__path__, "boardlab."):
        if not module.name.startswith(("boardlab.cli", "boardlab.__main__", "boardlab.hosts.site")):
            importlib.import_module(module.name)
    kinds, found = [screens.Screen], set()
    while kinds:
        kind = kinds.pop()
        kinds += kind.__subclasses__()
        if kind.__name__ not in NOT_ON_THE_SERVER:
            found |= {action.method.__qualname__ for action in kind._actions.values()}
    return found


def report(part, holds):
    """Prints the holds that are too long, and the three next longest. Returns the first's count."""
    ranked = sorted(holds.items(), key=lambda item: item[1], reverse=True)
    too_long = sum(seconds > MOST_SECONDS for _, (seconds, *_) in ranked)
    for action, (seconds, scene, message) in ranked[: too_long + 3]:
        print(
            f"{part:8}{1000 * seconds:6.0f} ms  {action}  in {scene}  {message[:150]}", flush=True
        )
    return too_long


def main(*chosen):
    # The rate limits would only make the run longer. A job that takes long is cut short sooner.
    limits.MESSAGES_A_SECOND = limits.SHARE_OF_TIME = limits.FREE_GUESSES = 10**9
    limits.JOB_SECONDS = 3
    with tempfile.TemporaryDirectory(prefix="boardlab-") as folder:
        os.environ["BOARDLAB_HOME"] = folder
        use_folder(Path(folder))
        server = Server(Path(folder))
        too_long = 0
        with closing(server.tabs):
            for part in chosen or crowding.PARTS:
                for scene in tqdm(crowding.PARTS[part](server), part, leave=False, disable=None):
                    server.scene = scene
                too_long += report(part, server.holds)
                server.holds.clear()
    missed = [] if chosen else sorted(all_actions() - server.called)
    print(f"{len(server.called)} actions called; {too_long} hold the loop for over 0.1 s")
    if missed:
        print("never called:", *missed)
    return bool(too_long or missed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
