"""The one widget: it shows any screen in Jupyter."""

import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Generic, TypeVar, cast

import anywidget
import traitlets

from boardlab._base.errors import language
from boardlab._base.observers import Observers
from boardlab._base.places import home
from boardlab._base.store import FileStore
from boardlab._base.timers import Timer
from boardlab.hosts.jupyter.saving import Saved, Still, remark
from boardlab.plots.svg.shapes import Picture, stacked
from boardlab.ui import plotlyjs
from boardlab.ui.page import Page, script
from boardlab.ui.screen import Host, Message, Screen, Viewer

S = TypeVar("S", bound=Screen)

_HELLO = "boardlab:hello"
#: The kernel sends from another thread, which would wait its turn behind the next chart.
_SENDING_SECONDS = 0.003


class _KernelPage(Page):
    #: JupyterLab delivers clicks in a thread of their own, while a cell may be running.
    lock = threading.RLock()

    def redraw(self) -> None:
        with self.lock:
            super().redraw()

    def call_later(self, seconds: float, function: Callable[[], None]) -> Timer:
        """A thread keeps the time, as the kernel's own loop stands still while a cell runs."""

        def run() -> None:
            with self.lock:
                if not timer.finished.is_set():
                    function()

        timer = threading.Timer(seconds, run)
        timer.daemon = True
        timer.start()
        return timer


class ScreenWidget(Saved, anywidget.AnyWidget, Generic[S]):
    _esm = script(Path(__file__).with_name("jupyter.js"))

    lang = traitlets.Unicode("en")
    # For a page that is loaded later. It is changed in place, as the changes travel as messages.
    _parts = traitlets.Dict().tag(sync=True)
    _notices = traitlets.Dict().tag(sync=True)
    _comm = traitlets.Unicode().tag(sync=True)

    def __init__(self, make: Callable[[Host], S], lang: str = "en", **traits: Any) -> None:
        say = language(lang)
        plotlyjs.prepare()
        self._still_changed = Observers()
        viewer = Viewer(lang=say.code)
        self._page = _KernelPage(make, viewer, FileStore(home()), self._send_on)
        notices = say.section("base.connection")
        super().__init__(lang=say.code, _parts=self._page.parts, _notices=notices, **traits)
        self._comm = self.model_id
        self.on_msg(self._receive)

    @property
    def screen(self) -> S:
        return cast(S, self._page.screen)

    @property
    def error(self) -> str:
        return self.screen.say.show(self.screen.error)

    @property
    def traceback(self) -> str:
        return self.screen.traceback

    def close(self) -> None:
        if hasattr(self, "_page"):
            self.screen.close()
        super().close()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def _repr_svg_(self) -> str | None:
        pictures = [part for part in self._shown() if isinstance(part, Picture)]
        return stacked(pictures).svg if pictures else None

    def _shown(self) -> Still:
        # The import is late because a widget is shown sooner without it.
        from boardlab.ui.pictures.still import still_of

        with self._page.lock:
            # With no page to greet it, as under nbconvert, no chart has been drawn yet.
            self._page.draw_slow_parts()
            return still_of(self._page)

    def _kept(self) -> Still:
        """Returns what may be written into the notebook's file."""
        return self._shown()

    def _still(self) -> Still:
        kept = self._kept()
        return [*kept, remark(self.screen.say, "saved" if kept else "not_saved")]

    @traitlets.observe("lang")
    def _translate(self, change: object) -> None:
        say = language(self.lang)
        self._notices = say.section("base.connection")
        if self._page.viewer.lang != say.code:
            self._page.viewer.lang = say.code
            self._page.redraw()

    def _receive(self, _widget: object, message: Message, buffers: list[memoryview]) -> None:
        if message.get("type") == plotlyjs.REQUEST:
            if plotlyjs.is_new(message.get("ticket")):
                self.send({"type": plotlyjs.REQUEST}, [plotlyjs.gzipped()])
            return
        with self._page.lock:
            if message.get("type") == _HELLO:
                self._send_on({"type": "parts", "parts": self._page.parts, "all": True}, ())
                self._page.redraw()
            else:
                self._page.receive(message, b"".join(buffers))
            self.lang = self._page.viewer.lang

    def _send_on(self, message: Message, buffers: Sequence[bytes]) -> None:
        self._parts.clear()
        self._parts.update(self._page.parts)
        self.send(message, list(buffers))
        self._still_changed.notify()
        time.sleep(_SENDING_SECONDS)
