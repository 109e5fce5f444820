"""The link between a screen and one page in a browser: messages in, changed parts out."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from boardlab._base.observers import Observers
from boardlab._base.store import Store
from boardlab._base.text import Language
from boardlab._base.timers import Timer
from boardlab.ui.markup import Encoded, Part, flat
from boardlab.ui.screen import STATIC, Message, Screen, Viewer

T = TypeVar("T")
Send = Callable[[Message, Sequence[bytes]], None]


class Page:
    """The `Host` of a screen, less the transport. Jupyter and the class server each add theirs.

    A part travels as JSON, under its screen's path and its name: "/page", "/table/log".
    """

    def __init__(
        self, make: Callable[["Page"], Screen], viewer: Viewer, store: Store, send: Send
    ) -> None:
        self.viewer, self.store, self._send = viewer, store, send
        self.presence = Observers()
        self._quick: dict[str, str] = {}
        self._slow: dict[str, str] = {}
        self._busy = True
        self.screen = make(self)
        self._quick = self._draw(self._quick, slow=False)
        self._busy = False

    @property
    def parts(self) -> dict[str, str]:
        """All that the page should be showing."""
        return self._quick | self._slow

    @property
    def online(self) -> bool:
        return True

    def call_later(self, seconds: float, function: Callable[[], None]) -> Timer:
        return asyncio.get_running_loop().call_later(seconds, function)

    def receive(self, message: Message, content: bytes = b"") -> None:
        with self._changing():
            if screen := self._addressee(message):
                if str(message.get("type")) not in screen.UNPROMPTED:
                    for _, other in self.screens():
                        other.error = other.notice = ""
                screen.handle(message, content)
        self.draw_quick_parts(answers=message.get("_id", ""))
        self.draw_slow_parts()

    def redraw(self) -> None:
        if not self._busy:
            self.draw_quick_parts()
            self.draw_slow_parts()

    def redraw_only(self, screen: Screen) -> None:
        self.redraw()

    def download(self, file: str, content: bytes) -> None:
        self._send({"type": "download", "file": file}, [content])

    def offload(
        self,
        job: Callable[[], T],
        then: Callable[[T], None],
        failed: Callable[[], None] | None = None,
    ) -> None:
        try:
            result = job()
        except BaseException:
            if failed is not None:
                failed()
            raise
        then(result)

    def screens(self) -> Iterator[tuple[str, Screen]]:
        waiting = [("/", self.screen)]
        while waiting:
            path, screen = waiting.pop()
            yield path, screen
            waiting += [(f"{path}{name}/", inner) for name, inner in screen.inner.items()]

    def draw_quick_parts(self, answers: object = None, within: str = "/") -> None:
        """`answers` is the id of the message that the page is waiting for.

        Only the screen at the path `within` is drawn, with those inside it.
        """
        with self._changing():
            before, self._quick = self._quick, self._draw(self._quick, False, within)
            self._send_changes(before, self._quick, answers)

    def draw_slow_parts(self) -> None:
        with self._changing():
            before, self._slow = self._slow, self._draw(self._slow, slow=True)
            # Drawing them may have raised an error, which is shown in a frame.
            frames = {f"{path}frame": _frame(screen) for path, screen in self.screens()}
            before |= {name: self._quick.get(name, "") for name in frames}
            self._quick |= frames
            self._send_changes(before, self._slow | frames)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Meanwhile `redraw` does nothing, as the page is drawn afterwards anyway."""
        before, self._busy = self._busy, True
        try:
            yield
        finally:
            self._busy = before

    def _addressee(self, message: Message) -> Screen | None:
        screen, held = self.screen, False
        for name in filter(None, str(message.get("to", "")).split("/")):
            if name not in screen.inner:
                return None
            screen, held = screen.inner[name], held or screen.blocks_input
        return None if held and str(message.get("type")) not in screen.UNPROMPTED else screen

    def _send_changes(
        self, before: dict[str, str], now: dict[str, str], answers: object = None
    ) -> None:
        changed: dict[str, str | None] = dict.fromkeys(before.keys() - now.keys())
        changed |= {name: part for name, part in now.items() if part != before.get(name)}
        if changed or answers is not None:
            self._send({"type": "parts", "parts": changed, "answers": answers}, ())

    def _draw(self, before: dict[str, str], slow: bool, within: str = "/") -> dict[str, str]:
        drawn = {name: part for name, part in before.items() if not name.startswith(within)}
        for path, screen in self.screens():
            if not path.startswith(within):
                continue
            own = None
            with screen.showing_errors():
                parts = screen.slow_parts() if slow else screen.parts()
                own = {path + name: encoded(part).json for name, part in parts.items()}
            if own is None:
                # A screen that cannot be drawn stays as it was, under its error.
                own = {name: part for name, part in before.items() if _path_of(name) == path}
            drawn |= own
            if not slow:
                drawn[f"{path}styles"] = _styles(*screen.STYLES)
                drawn[f"{path}frame"] = _frame(screen)
        return drawn


def encoded(part: Part) -> Encoded:
    return part if isinstance(part, Encoded) else Encoded(_json(flat([part])) if part else "[]")


def _path_of(part: str) -> str:
    return part[: part.rfind("/") + 1]


def _frame(screen: Screen) -> str:
    error, notice = (said and screen.say.show(said) for said in (screen.error, screen.notice))
    return _frame_json(type(screen).__name__, screen.viewer.lang, error, notice)


@lru_cache(maxsize=200)
def _frame_json(name: str, lang: str, error: str, notice: str) -> str:
    chart = Language(lang).section("pictures.chart")
    return _json({"name": name, "lang": lang, "error": error, "notice": notice, "chart": chart})


@cache
def _styles(*sheets: Path) -> str:
    return _json("\n".join(sheet.read_text("utf-8") for sheet in (STATIC / "base.css", *sheets)))


def script(host: Path) -> str:
    """All the scripts of `static/` and a host's, joined: they share one module, with no imports."""
    core = STATIC / "view.js"
    files = [core, *sorted(set(STATIC.glob("*.js")) - {core}), host]
    return "\n".join(file.read_text("utf-8") for file in files)


def _json(value: object) -> str:
    return msgspec.json.encode(value, enc_hook=_plain).decode()


def _plain(value: Any) -> object:
    """What plotly figures hold beside plain data."""
    if isinstance(value, Fraction):
        return float(value)
    if getattr(getattr(value, "dtype", None), "kind", "") == "M":
        import numpy as np

        # `tolist` would give nanoseconds. plotly.js reads no time zone, so clock time is kept.
        local = getattr(value, "dt", value)
        naive = local.tz_localize(None) if getattr(local, "tz", None) else value
        return np.datetime_as_string(np.asarray(naive)).tolist()
    if hasattr(value, "tolist"):
        return value.tolist()
    # Imported late: it is slow to load, and a game's first chart has no need of it.
    from plotly.utils import PlotlyJSONEncoder

    return PlotlyJSONEncoder().default(value)
