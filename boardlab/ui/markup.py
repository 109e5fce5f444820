"""Trees of HTML and SVG elements as plain lists. A string in them can only ever be text."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from html import escape
from typing import Any, TypeAlias

import msgspec

#: [tag, attributes, children]
Element: TypeAlias = list[Any]
Child: TypeAlias = "Element | str | Iterable[Child] | bool | None"


@dataclass(frozen=True, slots=True)
class Encoded:
    """A whole part as JSON. Pages that show the same one share it, and do not encode it again."""

    json: str


Part: TypeAlias = "Child | Encoded"

_EMPTY = frozenset({"br", "col", "hr", "img", "input", "link", "meta"})
_MESSAGES = frozenset({"send", "live", "stamp"})
_LABELS = frozenset({"key", "does"})
_FIELD = {"type": "field"}


def el(tag: str, *children: Child, **attributes: object) -> Element:
    """`el("button.primary", "Roll", aria_label="…")`. None and False are left out.

    send: the message that a click or a submit sends. From inside a form it carries `fields`.
    live: the message that a field sends, with its `name` and `value`, whenever it is changed.
    stamp: what every message from inside this element carries too.
    key: an element whose key changes is made anew, and loses what was typed into it.
    does, props: a behaviour from `static/`, and the data that it is given.
    """
    name, classes = _split_tag(tag)
    given: dict[str, object] = {} if classes is None else {"class": classes}
    for attribute, value in attributes.items():
        if value is None:
            continue
        key = _attribute_name(attribute)
        if attribute in _MESSAGES:
            given[key] = msgspec.json.encode(value).decode()
        elif attribute in _LABELS:
            given[key] = str(value)
        elif type(value) is bool and attribute.startswith("aria"):
            given[key] = "true" if value else "false"
        elif value is not False:
            given[key] = round(value, 2) if type(value) is float else value
    return [name, given, flat(children) if children else []]


@cache
def _attribute_name(keyword: str) -> str:
    return f"data-{keyword}" if keyword in _MESSAGES | _LABELS else keyword.replace("_", "-")


@lru_cache(maxsize=2_000)
def _split_tag(tag: str) -> tuple[str, str | None]:
    name, dotted, classes = tag.partition(".")
    return name, classes.replace(".", " ").strip() if dotted else None


def flat(children: Iterable[Child]) -> list[Element | str]:
    """Returns the texts and elements among the children, however deeply they are listed."""
    found: list[Any] = []
    for child in children:
        if not child or child is True:
            continue
        is_element = type(child) is list and len(child) == 3 and type(child[1]) is dict
        if is_element or isinstance(child, str):
            found.append(child)
        else:
            found += flat(child)
    return found


def to_html(*children: Child) -> str:
    """For paper and for files. Only a `style` element's text is written as it stands."""
    written = []
    for child in flat(children):
        if isinstance(child, str):
            written.append(escape(child, quote=False))
            continue
        tag, attributes, inner = child
        given = "".join(
            f" {name}" if value is True else f' {name}="{escape(str(value))}"'
            for name, value in attributes.items()
        )
        content = "".join(inner) if tag == "style" else to_html(inner)
        written.append(f"<{tag}{given}>" + ("" if tag in _EMPTY else f"{content}</{tag}>"))
    return "".join(written)


def button(
    label: Child, send: Mapping[str, object] | None, primary: bool = False, **attributes: object
) -> Element:
    """With no message, it submits the form that it is in."""
    tag = "button.bl-button.bl-primary" if primary else "button.bl-button"
    return el(tag, label, type="button" if send else "submit", send=send, **attributes)


def row(*children: Child) -> Element:
    return el("div.bl-row", *children)


def note(*children: Child) -> Element:
    return el("p.bl-note", *children)


def labelled(label: Child, field: Element) -> Element:
    return el("label.bl-field", el("span", label), field)


def text_field(name: str, value: object, **attributes: object) -> Element:
    """It sends each change as a "field" message. With `live=None` it waits for its form."""
    attributes.setdefault("live", _FIELD)
    shown = "" if value is None else str(value)
    return el("input.bl-input", name=name, value=shown, autocomplete="off", **attributes)


def number_field(name: str, value: object, **attributes: object) -> Element:
    """A text field, as a browser's number field would refuse `1 500`."""
    return text_field(name, value, inputmode="numeric", maxlength=20, **attributes)


def checkbox(name: str, checked: object, *label: Child) -> Element:
    box = el("input", type="checkbox", name=name, checked=bool(checked), live=_FIELD)
    return el("label.bl-check", box, label)


def select(name: str, value: object, choices: Mapping[Any, str], **attributes: object) -> Element:
    attributes.setdefault("live", _FIELD)
    options = (el("option", label, value=str(choice)) for choice, label in choices.items())
    return el("select.bl-input", options, name=name, value=str(value), **attributes)


def facts(rows: Iterable[tuple[Child, Child]], marked: int | None = None) -> Element:
    """A two-column table. The row at `marked` is the one that holds now."""
    return el(
        "table.bl-facts",
        el(
            "tbody",
            (
                el("tr", el("th", name, scope="row"), el("td", value), aria_current=at == marked)
                for at, (name, value) in enumerate(rows)
            ),
        ),
    )
