"""A browser tab's page, as the class server hosts it."""

import asyncio
import posixpath
import time
from collections.abc import Callable, Sequence
from typing import TypeVar

from boardlab._base.store import Store
from boardlab._base.timers import Debounced
from boardlab.classroom.model.records import log
from boardlab.hosts.server.jobs import Jobs
from boardlab.hosts.server.pacing import Allowance
from boardlab.hosts.server.workers import Workers
from boardlab.ui.page import Page, Send
from boardlab.ui.screen import Message, Screen, Viewer

T = TypeVar("T")

#: Charts follow the class at this pace; buttons and boards do not wait for them.
_CHART_SECONDS = 1.0
#: A teacher's page changes with every click of every student.
_TEACHER_SECONDS = 0.7
_CHORES_SECONDS, _BURST_SECONDS = 0.004, 10


class Chores:
    """Drawing that can wait. A little is done in each turn of the loop, so clicks go between.

    share: of the server's time, beyond which the chores are put off.
    """

    def __init__(self, share: float = 1) -> None:
        self._share, self._allowance = share, Allowance(_BURST_SECONDS)
        #: Both are in order of arrival. The others wait until no urgent one is left.
        self._urgent: dict[Callable[[], None], None] = {}
        self._others: dict[Callable[[], None], None] = {}
        self._due: asyncio.TimerHandle | None = None

    @property
    def is_idle(self) -> bool:
        return not (self._urgent or self._others)

    def add(self, chore: Callable[[], None], urgent: bool = False) -> None:
        (self._urgent if urgent else self._others)[chore] = None
        self._go_on_after(0)

    def discard(self, chore: Callable[[], None]) -> None:
        self._urgent.pop(chore, None)
        self._others.pop(chore, None)

    def _go_on_after(self, seconds: float) -> None:
        if not self.is_idle and self._due is None:
            rest = max(seconds, self._allowance.spend(0))
            self._due = asyncio.get_running_loop().call_later(rest, self._next)

    def _next(self) -> None:
        began = time.perf_counter()
        try:
            while not self.is_idle and time.perf_counter() < began + _CHORES_SECONDS:
                self.discard(chore := next(iter(self._urgent or self._others)))
                chore()
        finally:
            self._allowance.spend((time.perf_counter() - began) / self._share)
            self._due = None
            # A message takes the loop several turns to read.
            self._go_on_after(0.001)


class TabPage(Page):
    """It outlives its socket for a while, so that a phone that wakes finds its dialog open.

    overviews: for a teacher's page, the chores that take its following of the class.
    """

    def __init__(
        self,
        make: Callable[["TabPage"], Screen],
        viewer: Viewer,
        store: Store,
        workers: Workers,
        chores: Chores,
        overviews: Chores | None = None,
    ) -> None:
        self.jobs, self._chores, self._overviews = Jobs(workers), chores, overviews
        self._socket: Send | None = None
        self._logged = {""}
        self._outdated: set[Screen] = set()
        self._charts_due = 0.0
        self._charts_later = Debounced(self.call_later, _CHART_SECONDS, self.draw_slow_parts)
        self._catch_up_later = overviews and Debounced(
            self.call_later, _TEACHER_SECONDS, lambda: overviews.add(self._catch_up)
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
        """Whether it tries a code or a key. Only the outermost screen takes those."""
        is_for_it = not str(message.get("to", "")).strip("/")
        return is_for_it and str(message.get("type")) in getattr(self.screen, "GUESSES", ())

    def redraw(self) -> None:
        self.redraw_only(self.screen)

    def redraw_only(self, screen: Screen) -> None:
        if self.online:
            self._outdated.add(screen)
            if self._catch_up_later:
                self._catch_up_later()
            else:
                # A table's next player waits for this. News of the whole class can wait a little.
                self._chores.add(self._catch_up, urgent=screen is not self.screen)

    def draw_quick_parts(self, answers: object = None, within: str = "/") -> None:
        self._outdated = set()
        super().draw_quick_parts(answers, within)
        if within == "/" or not self._outdated:
            self._outdated = set()
            self._chores.discard(self._catch_up)
        for _, screen in self.screens():
            if screen.traceback not in self._logged:
                self._logged.add(screen.traceback)
                log.error("%s", screen.traceback)

    def draw_slow_parts(self) -> None:
        if time.monotonic() < self._charts_due:
            self._charts_later()
        elif self._charts_due and self._overviews:
            self._overviews.add(self._draw_charts)
        else:
            self._chores.add(self._draw_charts, urgent=not self._charts_due)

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

    def _answer(self, id: object, addressee: Screen | None) -> None:
        self._outdated.add(addressee if addressee and addressee.is_self_contained else self.screen)
        self._charts_due = 0
        self._draw_outdated(id)

    def _catch_up(self) -> None:
        if self.online and self._outdated:
            self._draw_outdated()

    def _draw_outdated(self, answers: object = None) -> None:
        paths = [path for path, screen in self.screens() if screen in self._outdated]
        self.draw_quick_parts(answers, within=paths[0] if len(paths) == 1 else _around(paths))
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


def _around(paths: list[str]) -> str:
    """Returns the path of the innermost screen that holds all of these."""
    return posixpath.commonpath(paths or ["/"]).rstrip("/") + "/"
