"""Pages made of panels, such as a teacher's and the server's: a title bar, cards and grids."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Literal

import segno

from boardlab._base.text import Language
from boardlab.ui.markup import Child, Element, button, el, labelled, text_field
from boardlab.ui.screen import Screen, action

Fields = dict[str, str]

_OTHER_LANGUAGE = {"en": ("hu", "Magyar"), "hu": ("en", "English")}
_QUIET_ZONE = 4


class PanelScreen(Screen):
    STYLES: Sequence[Path] = (Path(__file__).with_suffix(".css"),)

    @action
    def language(self, lang: Literal["en", "hu"]) -> None:
        self.viewer.lang = lang

    def bar(self, title: Child, *more: Child) -> Element:
        lang, name = _OTHER_LANGUAGE[self.viewer.lang]
        switch = button(name, {"type": "language", "lang": lang}, lang=lang)
        return el("header.bl-bar", el("h1", title), more, switch)


def spaced(code: str) -> str:
    return f"{code[:3]} {code[3:]}"


def card(title: Child, *children: Child, **attributes: object) -> Element:
    return el("section.bl-panel", title and el("h2", title), *children, **attributes)


def ask(label: str, name: str, value: str = "", **attributes: object) -> Element:
    """A field that is sent with its form."""
    return labelled(label, text_field(name, value, live=None, **attributes))


def toggle(label: Child, on: bool, kind: str, **about: object) -> Element:
    """A button that stays down. A second click that is on its way changes nothing."""
    return button(label, {"type": kind, "on": not on, **about}, aria_pressed=on)


def grid(headings: Iterable[Child], rows: Iterable[Iterable[Child]]) -> Element:
    head = el("thead", el("tr", (el("th", heading, scope="col") for heading in headings)))
    body = el("tbody", (el("tr", (el("td", cell) for cell in row)) for row in rows))
    return el("table.bl-grid", head, body)


@lru_cache(maxsize=600)
def _qr_path(link: str) -> tuple[str, int]:
    rows = segno.make_qr(link, error="m").matrix
    dots = (f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, on in enumerate(row) if on)
    return "".join(dots), len(rows) + 2 * _QUIET_ZONE


def qr_code(say: Language, link: str) -> Element:
    path, size = _qr_path(link)
    return el(
        "svg.bl-qr",
        el("path", d=path),
        viewBox=f"{-_QUIET_ZONE} {-_QUIET_ZONE} {size} {size}",
        role="img",
        aria_label=say("server.invite.qr"),
    )
