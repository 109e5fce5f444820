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
#: Parts as JSON, by name.
Drawn = dict[str, str]


class Page:
    """The `Host` of a screen, less the transport. Jupyter and the class server each add theirs.

    A part travels as JSON, under its screen's path and its name: "/page", "/table/log".
    """

    def __init__(
        self, make: Callable[["Page"], Screen], viewer: Viewer, store: Store, send: Send
    ) -> None:
        self.viewer, self.store, self._send = viewer, store, send
        self.presence = Observers()
        #: By a screen's path: the quick parts, and the slow ones, as it last drew them.
        self._quick: dict[str, Drawn] = {}
        self._slow: dict[str, Drawn] = {}
        self._shown: Drawn = {}
        self._busy = True
        self.screen = make(self)
        self._draw(self._quick, "/")
        self._busy = False

    @property
    def parts(self) -> Drawn:
        """All that the page should be showing."""
        return dict(self._shown)

    @property
    def online(self) -> bool:
        return True

    def call_later(self, seconds: float, function: Callable[[], None]) -> Timer:
        return asyncio.get_running_loop().call_later(seconds, function)

    def receive(self, message: Message, content: bytes = b"") -> None:
        with self._changing():
            screen = self._addressee(message)
            unprompted = screen is not None and str(message.get("type")) in screen.UNPROMPTED
            if screen is not None:
                for _, other in () if unprompted else self.screens():
                    other.error = other.notice = ""
                screen.handle(message, content)
        # The page guards its controls against any change that is no answer, such as a bot's step.
        self._answer(message.get("_id", None if unprompted else ""), screen)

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
            self._send_changes(self._draw(self._quick, within), answers)

    def draw_slow_parts(self) -> None:
        with self._changing():
            self._send_changes(self._draw(self._slow, "/"))

    def _answer(self, id: object, addressee: Screen | None) -> None:
        self.draw_quick_parts(answers=id)
        self.draw_slow_parts()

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

    def _send_changes(self, changes: dict[str, str | None], answers: object = None) -> None:
        if changes or answers is not None:
            self._send({"type": "parts", "parts": changes, "answers": answers}, ())

    def _draw(self, drawn: dict[str, Drawn], within: str) -> dict[str, str | None]:
        """Bring the quick parts or the slow ones up to date. Returns the changes; None removes."""
        changes: dict[str, str | None] = {}
        gone = dict(drawn)
        for path, screen in self.screens():
            before = gone.pop(path, {})
            if path.startswith(within):
                own = drawn[path] = _parts_of(screen, before, slow=drawn is self._slow)
                if own != before:
                    changes |= {path + name: None for name in before.keys() - own.keys()}
                    changes |= {path + name: part for name, part in own.items() - before.items()}
            # Drawing may have raised an error, which the frame shows.
            if (frame := _frame(screen)) != self._shown.get(f"{path}frame"):
                changes[f"{path}frame"] = frame
        for path in gone:
            changes |= {path + name: None for name in [*drawn.pop(path), "frame"]}
        for name, part in changes.items():
            if part is None:
                self._shown.pop(name, None)
            else:
                self._shown[name] = part
        return changes


def _parts_of(screen: Screen, before: Drawn, slow: bool) -> Drawn:
    """A screen that cannot be drawn stays as it was, under its error."""
    if slow and type(screen).slow_parts is Screen.slow_parts:
        return {}
    own = before
    with screen.showing_errors():
        parts = screen.slow_parts() if slow else screen.parts()
        own = {name: _part_json(part) for name, part in parts.items()}
    return own if slow else own | {"styles": _styles(*screen.STYLES)}


def encoded(part: Part) -> Encoded:
    return Encoded(_part_json(part))


def _part_json(part: Part) -> str:
    return part.json if isinstance(part, Encoded) else _json(flat([part])) if part else "[]"


def _frame(screen: Screen) -> str:
    error = screen.error and screen.say.show(screen.error)
    notice = screen.notice and screen.say.show(screen.notice)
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
    return _ENCODER.encode(value).decode()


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


_ENCODER = msgspec.json.Encoder(enc_hook=_plain)
