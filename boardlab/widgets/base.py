"""What every widget shares: its files, its messages, its errors and its charts."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import Any, ClassVar

import anywidget
import msgspec
import traitlets

from boardlab._base.errors import BoardlabError, language
from boardlab._base.text import Language
from boardlab.widgets import plotlyjs

_STATIC = Path(__file__).parent / "static"
#: Jupyter's server drops the connection on a message of 10 MB.
MAX_UPLOAD_BYTES = 8_000_000

Message = dict[str, Any]


def bundle(*names: str) -> str:
    """Files of `static/` joined in order. Scripts so joined share one module, with no imports.

    Styles go in as a constant, for the shadow root: anywidget's `_css` styles the whole page.
    """
    folders = {".js": _STATIC, ".css": _STATIC.parent.parent / "ui" / "static"}
    texts = {name: (folders[Path(name).suffix] / name).read_text("utf-8") for name in names}
    styles = "\n".join(text for name, text in texts.items() if name.endswith(".css"))
    scripts = [text for name, text in texts.items() if name.endswith(".js")]
    return "\n".join([f"const STYLES = {msgspec.json.encode(styles).decode()};", *scripts])


def figure_json(figure: Any) -> str:
    """A plotly figure, or a dict of its `data` and `layout`, as `plot.js` takes it."""
    parts = figure if isinstance(figure, dict) else figure.to_dict()
    # The page brings a template of its own that follows the theme; plotly's default one is 7 kB.
    layout = {key: value for key, value in parts.get("layout", {}).items() if key != "template"}
    shown = {"data": parts.get("data", []), "layout": layout}
    return msgspec.json.encode(shown, enc_hook=_plain).decode()


def _plain(value: Any) -> object:
    if isinstance(value, Fraction):
        return float(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    # Imported late: it is slow to load, and a game's first chart has no need of it.
    from plotly.utils import PlotlyJSONEncoder

    return PlotlyJSONEncoder().default(value)


class Widget(anywidget.AnyWidget):
    """The page's `model.send({type: "roll", …})` calls the method `_on_roll(message)`.

    What such a method raises, or an observer of a trait that the page changed, is shown in the
    widget. The page's next message that succeeds takes it away.
    """

    #: The messages that the page sends by itself. They leave an error there to be read.
    _UNPROMPTED: ClassVar[frozenset[str]] = frozenset()

    lang = traitlets.Unicode("en").tag(sync=True)
    error = traitlets.Unicode("").tag(sync=True)

    def __init__(self, lang: str = "en", **traits: Any) -> None:
        if plotlyjs.REQUEST in str(getattr(self, "_esm", "")):
            plotlyjs.prepare()
        super().__init__(lang=language(lang).code, **traits)
        #: Of the last unexpected error, for a bug report.
        self.traceback = ""
        self.on_msg(self._receive)

    @property
    def say(self) -> Language:
        return Language(self.lang)

    @contextmanager
    def showing_errors(self, keep_last: bool = False) -> Iterator[None]:
        """Show in the widget what the block raises. Jupyter would put it in a log nobody reads."""
        if not keep_last:
            self.error = ""
        try:
            yield
        except BoardlabError as error:
            self.error = self.say.show(error.message)
        except Exception as error:
            self.traceback = traceback.format_exc()
            self.error = self.say("base.unexpected", cause=f"{type(error).__name__}: {error}")

    def set_state(self, sync_data: Message) -> None:
        with self.showing_errors():
            super().set_state(sync_data)

    def _receive(self, _widget: object, message: Message, buffers: list[memoryview]) -> None:
        if message.get("type") == plotlyjs.REQUEST:
            if plotlyjs.is_new(message.get("ticket")):
                self.send({"type": plotlyjs.REQUEST}, [plotlyjs.gzipped()])
            return
        with self.showing_errors(keep_last=message.get("type") in self._UNPROMPTED):
            handler = getattr(self, f"_on_{message['type']}")
            handler(message | {"buffers": buffers} if buffers else message)
