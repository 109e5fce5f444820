"""The widget of every step: HTML from the kernel, whose buttons and forms call back."""

from collections.abc import Callable, Mapping

import traitlets

from boardlab.classroom.markup import Content, Html, tag
from boardlab.widgets.base import Message, Widget, bundle

Fields = Mapping[str, str]


class Panel(Widget):
    _esm = bundle("dom.js", "lesson.js", "base.css", "lesson.css", "lesson-play.css")

    html = traitlets.Unicode("").tag(sync=True)
    #: The browser tab remembers `seat` under `memory`, and offers it again after a reload.
    memory = traitlets.Unicode("").tag(sync=True)
    seat = traitlets.Unicode("").tag(sync=True)
    projector = traitlets.Bool(False).tag(sync=True)

    def __init__(self, lang: str, memory: str, act: Callable[["Panel", str, Fields], None]) -> None:
        super().__init__(lang, memory=memory)
        self._act = act

    def download(self, name: str, content: bytes) -> None:
        self.send({"type": "download", "name": name}, [content])

    def _on_do(self, message: Message) -> None:
        fields = {name: str(value) for name, value in message.get("fields", {}).items()}
        self._act(self, message["action"], fields)


def button(
    label: Content, action: str, value: object = None, look: str = "", **more: object
) -> Html:
    """It sends `value` as the field "value", and inside a form the form's fields too."""
    return tag(
        f"button.bl-button.{look}",
        label,
        data_do=action,
        value=value,
        data_key=f"{action} {value}",
        **more,
    )


def form(key: str, *children: Content) -> Html:
    """What is typed into it stays until its key changes."""
    return tag("form.bl-row", *children, data_key=key, autocomplete="off")


def field(label: Content, name: str, **more: object) -> Html:
    return tag("label", tag("span", label), tag("input.bl-input", name=name, **more))


def note(kind: str, *children: Content) -> Html:
    return tag(f"div.bl-note.{kind}", *children, role="status")
