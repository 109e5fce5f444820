"""What the server's own screens have in common."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Literal
from urllib.parse import urlencode

import segno

from boardlab._base.text import Language
from boardlab.hosts.server import limits
from boardlab.hosts.server.page import TabPage
from boardlab.hosts.server.school.people import Browser
from boardlab.hosts.server.school.school import School
from boardlab.hosts.server.school.watchers import Watchers
from boardlab.ui.markup import Child, Element, button, el, labelled, text_field
from boardlab.ui.screen import Screen, action

Fields = dict[str, str]

_OTHER_LANGUAGE = {"en": ("hu", "Magyar"), "hu": ("en", "English")}
_QUIET_ZONE = 4


@dataclass(frozen=True)
class Visit:
    school: School
    browser: Browser
    #: As the browser's address bar has it.
    address: str
    query: Mapping[str, str]


class ServerScreen(Screen):
    STYLES = (Path(__file__).with_name("static") / "server.css",)

    def __init__(self, page: TabPage, visit: Visit) -> None:
        super().__init__(page)
        self.page, self.visit, self.school = page, visit, visit.school
        self._watched: list[tuple[Watchers, Callable[[], None]]] = []

    def watch(self, watchers: Watchers, when: Callable[[], bool] = lambda: True) -> None:
        """Be drawn again whenever they are told, until this screen is closed."""

        def redraw() -> None:
            if when():
                self.page.redraw()

        watchers.add(redraw)
        self._watched.append((watchers, redraw))

    def close(self) -> None:
        for watchers, redraw in self._watched:
            watchers.discard(redraw)
        super().close()

    @action
    def language(self, lang: Literal["en", "hu"]) -> None:
        self.viewer.lang = lang

    def bar(self, title: Child, *more: Child) -> Element:
        lang, name = _OTHER_LANGUAGE[self.viewer.lang]
        switch = button(name, {"type": "language", "lang": lang}, lang=lang)
        return el("header.bl-bar", el("h1", title), more, switch)

    def invitation(self, code: str) -> Element:
        """How to get in by a code: the address, the code, and a QR code of both."""
        say, address = self.say, self.school.addresses.for_phones(self.visit.address)
        shown = address or self.school.addresses.for_owner
        link = f"{shown}?{urlencode({'code': code, 'lang': say.code})}"
        words = el(
            "div",
            el("p", say("server.invite.open")),
            el(
                "a.bl-address",
                shown.removeprefix("http://").rstrip("/"),
                href=link,
                target="_blank",
            ),
            el("p", say("server.invite.type")),
            el("p.bl-big-code", spaced(code)),
            not address and el("p.bl-warning", say("server.invite.unreachable")),
        )
        return el("div.bl-invitation", words, qr_code(say, link))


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


@lru_cache(maxsize=2 * limits.TEACHERS)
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
