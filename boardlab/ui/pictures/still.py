"""What a screen shows, with no controls: its boards, charts, tables and sentences."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from boardlab._base.errors import BadInput
from boardlab.plots.svg.chart import WIDTH, chart_picture
from boardlab.plots.svg.shapes import Picture
from boardlab.ui.markup import Element, el
from boardlab.ui.page import Page
from boardlab.ui.pictures.games import table_picture
from boardlab.ui.pictures.styling import styled
from boardlab.ui.table.screen import TableScreen

_BLOCKS = frozenset({"h2", "h3", "p", "table"})
_KEPT_IN_BLOCKS = _BLOCKS | {"thead", "tbody", "tr", "th", "td", "b", "em", "strong", "sub", "sup"}
_CONTROLS = frozenset({"button", "form", "input", "label", "select", "svg", "textarea"})


def still_of(page: Page) -> list[Picture | Element]:
    """Returns pictures and plain HTML, in the page's order. Nothing hidden or folded is in it."""
    return list(_Reader(page).screen("/"))


class _Reader:
    def __init__(self, page: Page) -> None:
        self._parts, self._screens = page.parts, dict(page.screens())

    def screen(self, path: str) -> Iterator[Picture | Element]:
        screen = self._screens[path]
        if not isinstance(screen, TableScreen) or screen.inner:
            yield from self._found(self._part(path, "page"), path)
            return
        with screen.game.journal.lock:
            picture = table_picture(screen.shown, screen.looks, self._part(path, "overlay"))
        yield picture
        yield from self._found(self._part(path, "tab"), path)

    def _part(self, path: str, name: str) -> Any:
        return json.loads(self._parts.get(path + name, "[]"))

    def _filled(self, nodes: list[Any], path: str) -> list[Any]:
        """Returns the trees with each slot's part in its place."""
        return [
            node
            if isinstance(node, str)
            else [*node[:2], self._filled(self._inside(node, path), path)]
            for node in nodes
        ]

    def _inside(self, node: Element, path: str) -> Any:
        return self._part(path, node[1]["data-part"]) if "data-part" in node[1] else node[2]

    def _found(self, nodes: list[Any], path: str) -> Iterator[Picture | Element]:
        for node in nodes:
            if isinstance(node, str) or node[0] == "details" or node[1].get("hidden"):
                continue
            tag, given, _ = node
            if given.get("data-does") == "screen":
                yield from self.screen(f"{path}{given['props']}/")
            elif given.get("data-does") == "chart":
                try:
                    yield chart_picture(given["props"])
                except BadInput as refusal:
                    yield el("p", self._screens[path].say.show(refusal.message))
            elif tag == "svg" and "aria-label" in given:
                yield self._drawing(given, self._filled(node[2], path), path)
            elif tag in _BLOCKS:
                yield from _without_controls(self._filled([node], path))
            elif tag not in _CONTROLS:
                yield from self._found(self._inside(node, path), path)

    def _drawing(self, given: Mapping[str, Any], inside: list[Any], path: str) -> Picture:
        left, top, width, height = map(float, given["viewBox"].split())
        place = f"translate({-left:g} {-top:g})"
        whole = el("g", inside, transform=place, **{"class": given.get("class")})
        body = styled([whole], self._part(path, "styles"))
        return Picture(width, height, given["aria-label"], body, min(1, WIDTH / width))


def _without_controls(nodes: list[Any]) -> Iterator[Any]:
    for node in nodes:
        if isinstance(node, str):
            yield node
        elif node[0] in _KEPT_IN_BLOCKS:
            yield el(node[0], _without_controls(node[2]), colspan=node[1].get("colspan"))
        elif node[0] == "select":
            chosen = (one for one in node[2] if one[1].get("value") == node[1].get("value"))
            yield from (text for one in chosen for text in one[2])
        elif node[0] == "input":
            yield str(node[1].get("value", ""))
        elif node[0] not in _CONTROLS and not node[1].get("hidden"):
            yield from _without_controls(node[2])
