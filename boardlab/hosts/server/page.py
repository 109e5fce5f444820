"""A browser tab's page, as the class server hosts it."""

import asyncio
import posixpath
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import TypeVar

from boardlab._base.store import Store
from boardlab._base.timers import Debounced
from boardlab.classroom.model.records import log
from boardlab.hosts.server.jobs import Jobs
from boardlab.hosts.server.workers import Workers
from boardlab.ui.page import Page, Send
from boardlab.ui.screen import Message, Screen, Viewer

T = TypeVar("T")

#: Charts follow the class at this pace; buttons and boards do not wait for them.
_CHART_SECONDS = 1.0
#: A teacher's page changes with every click of every student.
_TEACHER_SECONDS = 0.7
_CHORES_SECONDS = 0.004


class Chores:
    """Drawing that can wait. A little is done in each turn of the loop, so clicks go between."""

    def __init__(self) -> None:
        self._waiting: deque[Callable[[], None]] = deque()
        self._due: asyncio.TimerHandle | None = None

    def add(self, chore: Callable[[], None], urgent: bool = False) -> None:
        if self._due is None:
            self._due = asyncio.get_running_loop().call_later(0, self._next)
        if chore not in self._waiting:
            (self._waiting.appendleft if urgent else self._waiting.append)(chore)

    def _next(self) -> None:
        until = time.perf_counter() + _CHORES_SECONDS
        try:
            while self._waiting and time.perf_counter() < until:
                self._waiting.popleft()()
        finally:
            self._due = None
            if self._waiting:
                # A message takes the loop several turns to read.
                self._due = asyncio.get_running_loop().call_later(0.001, self._next)


class TabPage(Page):
    """It outlives its socket for a while, so that a phone that wakes finds its dialog open."""

    def __init__(
        self,
        make: Callable[["TabPage"], Screen],
        viewer: Viewer,
        store: Store,
        workers: Workers,
        chores: Chores,
    ) -> None:
        self.jobs, self._chores = Jobs(workers), chores
        self._socket: Send | None = None
        self._logged = {""}
        self._outdated: set[Screen] = set()
        self._charts_due = 0.0
        self._charts_later = Debounced(self.call_later, _CHART_SECONDS, self.draw_slow_parts)
        delay = _TEACHER_SECONDS if viewer.role == "teacher" else 0
        self._redraw = Debounced(
            self.call_later, delay, lambda: chores.add(self._catch_up, urgent=not delay)
        )
        #: A screen counts here each wrong code or key that it is given.
        self.wrong_guesses = 0
        #: By its own messages and the charts that answer them, and not yet waited for.
        self.seconds_used = 0.0
        super().__init__(lambda _: make(self), viewer, store, self._deliver)

    @property
    def online(self) -> bool:
        return self._socket is not None

    def connect(self, socket: Send) -> None:
        """The caller then sends all the parts."""
        self._socket = None
        self.draw_quick_parts()
        self._socket = socket
        self.jobs.resume()
        self.presence.notify()
        self.draw_slow_parts()

    def disconnect(self) -> None:
        self._socket = None
        self.jobs.suspend()
        self.presence.notify()

    def close(self) -> None:
        self.disconnect()
        self.jobs.cancel()
        self.screen.close()

    def receive(self, message: Message, content: bytes = b"") -> None:
        began = time.thread_time()
        super().receive(message, content)
        self.seconds_used += time.thread_time() - began

    def is_guess(self, message: Message) -> bool:
        """Whether it tries a code or a key."""
        screen = self._addressee(message)
        return str(message.get("type")) in getattr(screen, "GUESSES", ())

    def redraw(self) -> None:
        self.redraw_only(self.screen)

    def redraw_only(self, screen: Screen) -> None:
        if self.online:
            self._outdated.add(screen)
            self._redraw()

    def draw_quick_parts(self, answers: object = None, within: str = "/") -> None:
        self._outdated = set()
        super().draw_quick_parts(answers, within)
        if within == "/":
            self._outdated = set()
            self._redraw.cancel()
        for _, screen in self.screens():
            if screen.traceback not in self._logged:
                self._logged.add(screen.traceback)
                log.error("%s", screen.traceback)
        if answers is not None:
            self._charts_due = 0

    def draw_slow_parts(self) -> None:
        if time.monotonic() < self._charts_due:
            self._charts_later()
        else:
            self._chores.add(self._draw_charts)

    def offload(
        self,
        job: Callable[[], T],
        then: Callable[[T], None],
        failed: Callable[[], None] | None = None,
    ) -> None:
        def finish(result: T, error: Exception | None) -> None:
            with self.screen.showing_errors():
                if error is None:
                    then(result)
                else:
                    if failed is not None:
                        failed()
                    raise error
            self._charts_due = 0
            self.redraw()

        try:
            self.jobs.add(job, finish)
        except Exception:
            if failed is not None:
                failed()
            raise

    def _catch_up(self) -> None:
        if self.online and self._outdated:
            paths = [path for path, screen in self.screens() if screen in self._outdated]
            self.draw_quick_parts(within=posixpath.commonpath(paths or ["/"]).rstrip("/") + "/")
            self.draw_slow_parts()

    def _draw_charts(self) -> None:
        if self.online:
            asked, began = not self._charts_due, time.thread_time()
            self._charts_due = time.monotonic() + _CHART_SECONDS
            super().draw_slow_parts()
            self.seconds_used += asked * (time.thread_time() - began)

    def _deliver(self, message: Message, buffers: Sequence[bytes]) -> None:
        if self._socket is not None:
            self._socket(message, buffers)
