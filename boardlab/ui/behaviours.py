"""Elements that the page does something with. Their scripts are in `static/`."""

from collections.abc import Mapping, Sequence
from typing import Any

from boardlab.ui.markup import Child, Element, el

#: Jupyter's server drops the connection on a message of 10 MB.
MAX_UPLOAD_BYTES = 8_000_000


def slot(part: str, tag: str = "div", **attributes: object) -> Element:
    """Where another of the screen's parts is shown. A `div` with no class takes no room itself."""
    return el(tag, data_part=part, key=part, **attributes)


def inner_screen(name: str, tag: str = "div") -> Element:
    """Where `screen.inner[name]` is shown, under styles of its own."""
    return el(tag, does="screen", props=name, key=f"screen {name}")


def chart(figure: Any, tag: str = "div", **attributes: object) -> Element | None:
    """A plotly figure, or a dict of its `data` and `layout`. Give it a part of its own."""
    if figure is None:
        return None
    parts = figure if isinstance(figure, dict) else figure.to_dict()
    # The page brings a template of its own that follows the theme; plotly's default one is 7 kB.
    layout = {key: value for key, value in parts.get("layout", {}).items() if key != "template"}
    shown = {"data": parts.get("data", []), "layout": layout}
    if parts.get("frames"):
        shown["frames"] = parts["frames"]
    return el(f"{tag}.bl-plot", does="chart", props=shown, role="figure", **attributes)


def timer(milliseconds: int, send: Mapping[str, object]) -> Element:
    """The page sends the message once, after so long. A different message starts it again."""
    return el("span", does="timer", props=[milliseconds, send], hidden=True, key="timer")


def clock(
    seconds: float, running: bool, title: str = "", about: object = None, counts_up: bool = False
) -> Element:
    """Minutes and seconds that the page counts on by itself. A new `about` sets it again."""
    props = [round(seconds), running * (1 if counts_up else -1), about]
    return el("span.bl-clock", does="clock", props=props, role="timer", title=title or None)


def upload_button(
    label: Child, send: Mapping[str, object], accept: str, max_bytes: int = MAX_UPLOAD_BYTES
) -> Element:
    """The action gets `file`, `size` and `content`. A file past the limit comes with no content."""
    props = {"send": send, "accept": accept, "maxBytes": max_bytes}
    return el("button.bl-button", label, type="button", does="upload", props=props)


def copy_button(label: Child, text: str, done: str) -> Element:
    """Copies the text, and then says `done`."""
    props = {"text": text, "done": done}
    return el("button.bl-button", label, type="button", does="copy", props=props, key=text)


def tab_memory(
    name: str, value: str | None, recall: Mapping[str, object], lasting: bool = False
) -> Element:
    """The browser tab keeps a value through a reload; "" forgets it.

    Given None, the page sends `recall` with the `value` that it has kept, if any. A `lasting`
    value outlives the tab, and a new tab starts with it.
    """
    props = {"name": name, "value": value, "recall": recall, "lasting": lasting}
    return el("span", does="memory", props=props, hidden=True, key=f"memory {name}")


def address(
    names: Sequence[str], place: Mapping[str, str], title: str, send: Mapping[str, object]
) -> Element:
    """The address bar's query shows `place`, and none of the other `names`.

    When the viewer goes back or forward, the page sends `send` with that query as its `place`.
    """
    props = {"names": names, "place": place, "title": title, "send": send}
    return el("span", does="address", props=props, hidden=True, key="address")


def full_screen(tag: str, on: bool, leave: Mapping[str, object], *children: Child) -> Element:
    """A click on a `data_full_screen` button inside lets it fill the display, for as long as `on`.

    The page sends `leave` when the viewer presses Escape.
    """
    return el(tag, children, does="fullScreen", props={"on": on, "leave": leave})


def fitting(tag: str, *children: Child) -> Element:
    """The page lowers the element's `--bl-fit` from 1, until it is no higher than the window."""
    return el(tag, children, does="fit")


def text_size(size: int, send: Mapping[str, object]) -> Element:
    """The page sends the message with the `size` of the text here, in px, if it is not this one."""
    style, props = "position:absolute;width:1em;height:1px", {"size": size, "send": send}
    return el("span", does="textSize", props=props, style=style, key="text size")
