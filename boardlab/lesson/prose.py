"""A lesson's texts with their figures filled in."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

import mistune

from boardlab._base.text import Language, Translated
from boardlab.ui.markup import Child, el, flat

_FIGURE = re.compile(r"\{\{([a-z_][a-z0-9_]*)(?::(%|\.|money|/)(\d*))?\}\}")
_POWER = re.compile(r"(?<=\))\^(\d+)")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_parse = mistune.create_markdown(renderer=None, plugins=["table"])
_TAGS = {
    "paragraph": "p",
    "strong": "strong",
    "emphasis": "em",
    "codespan": "code",
    "block_code": "pre",
    "list_item": "li",
    "table_body": "tbody",
    "table_row": "tr",
}


class Writer:
    """Fills `{{name}}` from the figures, which are only computed if a text names one.

    `{{p:%1}}` is a percentage, `{{x:.2}}` a decimal and `{{x:money0}}` an amount, each to that many
    places; `{{p:/216}}` is a fraction over that denominator. `{{lang}}` is the language's code.
    """

    def __init__(
        self, lang: str, figures: Callable[[], Mapping[str, Any]], **known: object
    ) -> None:
        self.say = Language(lang)
        self._figures = figures
        self._known = {"lang": lang, **known}

    def figure(self, name: str) -> Any:
        return self._known[name] if name in self._known else self._figures()[name]

    def text(self, template: Translated | str | None) -> str:
        return _FIGURE.sub(self._filled, self.say.show(template or "")).strip()

    def tree(self, template: Translated | str | None) -> list[Child]:
        return markdown(self.text(template))

    def line(self, template: Translated | str | None) -> Child:
        """A text of one paragraph, to stand inside another element."""
        return [paragraph[2] for paragraph in flat(self.tree(template))]

    def money(self, amount: Fraction | float, decimals: int = 0) -> str:
        return self.say.money(amount, self._figures().get("currency", "Ft"), decimals)

    def _filled(self, found: re.Match[str]) -> str:
        value, style, places = self.figure(found[1]), found[2], int(found[3] or 0)
        match style:
            case "%":
                return self.say.percent(value, places)
            case ".":
                return self.say.number(value, places)
            case "money":
                return self.money(value, places)
            case "/":
                top = Fraction(value) * places
                if top.denominator != 1:
                    raise ValueError(f"{found[1]} is {value}, which is no whole number of parts.")
                return f"{top}/{places}"
        if isinstance(value, Fraction) and value.denominator == 1:
            return self.say.show(int(value))
        if isinstance(value, float):
            raise ValueError(f"Say how many places {found[1]} is to be shown with.")
        return self.say.show(value)


def markdown(text: str) -> list[Child]:
    return [_tree(token) for token in _parsed(text)]


def plain(text: str) -> str:
    """With no marks of emphasis, for a place that shows only text."""

    def words(parts: Iterable[Child]) -> str:
        return "".join(part if isinstance(part, str) else words(part[2]) for part in flat(parts))

    return " ".join(words([block]) for block in flat(markdown(text)))


@lru_cache(maxsize=2048)
def _parsed(text: str) -> Any:
    return _parse(_POWER.sub(lambda power: power[1].translate(_RAISED), text))


def _tree(token: Mapping[str, Any]) -> Child:
    kind, given = token["type"], token.get("attrs", {})
    inner = [_tree(child) for child in token.get("children", ())] or token.get("raw", "")
    match kind:
        case "softbreak":
            return " "
        case "list":
            return el("ol" if given["ordered"] else "ul", inner)
        case "link":
            return el("a", inner, href=given["url"])
        case "table":
            return _scrolling(el("table", inner))
        case "table_head":
            return el("thead", el("tr", inner))
        case "table_cell":
            return el("th" if given["head"] else "td", inner)
    return el(_TAGS[kind], inner) if kind in _TAGS else inner


def in_both(write: Callable[[Language], str]) -> Translated:
    return Translated(write(Language("en")), write(Language("hu")))


def markdown_table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, [":--"] * len(head), *rows))


def table(head: Iterable[Child], rows: Iterable[Iterable[Child]], look: str = "") -> Child:
    top = el("thead", el("tr", (el("th", cell) for cell in head)))
    body = el("tbody", (el("tr", (el("td", cell) for cell in row)) for row in rows))
    return _scrolling(el(f"table.{look}", top, body))


def _scrolling(wide: Child) -> Child:
    return el("div.bl-scroll", wide, data_scrolls=True, tabindex=0)
