"""What a saved notebook keeps of a widget: a second output, with its pictures as they last stood.

A widget's own output only names a model in the kernel, and cannot be changed without making the
widget anew. So the pictures have an output of their own, which `jupyter.js` hides while the widget
is there.
"""

import base64
import secrets
import threading
from collections.abc import Sequence
from typing import Any, cast

import ipywidgets
from IPython import get_ipython
from IPython.display import display, update_display

from boardlab._base.observers import Observers
from boardlab._base.text import Language
from boardlab.plots.svg.shapes import Picture, stacked
from boardlab.ui.markup import Element, el, to_html

Still = Sequence[Picture | Element]

#: Changes within this time are saved together.
_GATHERING_SECONDS = 0.4
#: JupyterLab writes "model not found" where a widget's kernel has gone. This hides that bare text.
_HIDE_ERROR = """<style>
.jp-OutputArea-child:has(+ .jp-OutputArea-child [data-saved]) > .jp-OutputArea-output:not(:has(*)) {
  display: none;
}
</style>"""


class Saved:
    """A mixin for a widget. It calls `_still_changed.notify()` when what it shows has changed."""

    model_id: str
    _still_changed: Observers

    def _still(self) -> Still:
        raise NotImplementedError

    def _views(self) -> list[str]:
        """Returns the ids of the widgets whose presence hides the saved pictures."""
        return [self.model_id]

    def _ipython_display_(self) -> None:
        bundle = cast(Any, self)._repr_mimebundle_()
        data = bundle[0] if isinstance(bundle, tuple) else bundle
        shell = get_ipython()
        if not hasattr(shell, "kernel"):
            display(data, raw=True)
            return
        display(data | {"text/plain": ""}, raw=True)
        _Output(self, shell)


class _Output:
    def __init__(self, widget: Saved, shell: Any) -> None:
        self._widget, self._events, self._id = widget, shell.events, secrets.token_hex(8)
        self._lock = threading.RLock()
        self._timer: threading.Timer | None = None
        self._shown = self._bundle()
        display(self._shown, raw=True, display_id=self._id, metadata=self._metadata)
        widget._still_changed.add(self._schedule)
        # A notebook that is run by a program ends with its last cell, before any timer.
        self._events.register("post_run_cell", self._catch_up)

    @property
    def _metadata(self) -> dict[str, object]:
        return {"boardlab": {"id": self._id, "views": self._widget._views()}}

    def _schedule(self) -> None:
        if self._timer is None:
            self._timer = threading.Timer(_GATHERING_SECONDS, self._catch_up)
            self._timer.daemon = True
            self._timer.start()

    def _catch_up(self, _result: object = None) -> None:
        with self._lock:
            timer, self._timer = self._timer, None
            if timer is None:
                return
            timer.cancel()
            before, self._shown = self._shown, self._bundle()
            if self._shown != before:
                update_display(self._shown, raw=True, display_id=self._id, metadata=self._metadata)

    def _bundle(self) -> dict[str, str]:
        still = self._widget._still()
        whole = el(
            "div.mathjax_ignore.tex2jax_ignore",
            (_image(part) if isinstance(part, Picture) else part for part in still),
            data_saved=" ".join(self._widget._views()),
        )
        bundle = {"text/html": to_html(whole) + _HIDE_ERROR, "text/plain": repr(self._widget)}
        pictures = [part for part in still if isinstance(part, Picture)]
        return bundle | ({"image/svg+xml": stacked(pictures).svg} if pictures else {})


def remark(say: Language, key: str) -> Element:
    return el("p", el("small", el("i", say(f"pictures.{key}"))))


def _image(picture: Picture) -> Element:
    """An image passes the filters of git hosts and of untrusted notebooks, unlike inline SVG."""
    source = "data:image/svg+xml;base64," + base64.b64encode(picture.svg.encode()).decode()
    return el("div", el("img", src=source, alt=picture.title, style="max-width:100%"))


class Stack(Saved, ipywidgets.VBox):  # type: ignore[misc]
    """Widgets below each other, which a notebook saves as it does each of them."""

    def __init__(self, children: Sequence[Any] = ()) -> None:
        self._still_changed = Observers()
        super().__init__()
        self.observe(self._follow_children, "children")
        self.children = tuple(children)

    def __repr__(self) -> str:
        return "<widgets>"

    def _follow_children(self, change: Any) -> None:
        for child in _saved(change.old):
            child._still_changed.discard(self._still_changed.notify)
        for child in _saved(change.new):
            child._still_changed.add(self._still_changed.notify)
        self._still_changed.notify()

    def _still(self) -> Still:
        return [part for child in _saved(self.children) for part in child._still()]

    def _views(self) -> list[str]:
        return [view for child in _saved(self.children) for view in child._views()]


def _saved(widgets: Sequence[object]) -> list[Saved]:
    return [widget for widget in widgets if isinstance(widget, Saved)]
