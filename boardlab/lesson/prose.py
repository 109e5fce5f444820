"""A lesson's texts with their figures filled in."""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

import mistune

from boardlab._base.errors import BadInput
from boardlab._base.text import Language, Phrase, Translated
from boardlab.lesson.figures import Figures
from boardlab.lesson.marking import is_simple
from boardlab.lesson.source import Formula, Text, in_language
from boardlab.ui.markup import Child, Element, el, flat

#: Braces with no name between them stay as they are.
_FIGURE = re.compile(r"\{\{(?=[^{}]*?[^\W\d])([^{}:]+)(?::([^{}]*))?\}\}")
_STYLE = re.compile(r"(%|\.|money)(\d?)|(/)(\d{1,9})")
_SAFE_LINK = re.compile(r"(?i)https?://|mailto:|[\w./#-]+$")
_POWER = r"(?<=[\w)\]])\^(?P<exponent>[-−]?(?:\d+(?:[.,]\d+)?|[^\W\d_])|\([^()]{1,40}\))"
_FRACTION = r"\[(?P<top>[^][/\n]{1,60})/(?P<bottom>[^][/\n]{1,60})\](?!\(\w+:)"
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
#: Paper and screens share no stylesheet, so a fraction brings its own looks.
_STACKED = "display:inline-grid;vertical-align:middle;text-align:center;line-height:1.15"
_UNDER_A_BAR = "border-top:1px solid;padding:0 .2em"
_PLAIN_JOINTS = {"ul": " ", "tr": " | ", "tbody": "; ", "table": "; "}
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
    """Fills in each `{{figure}}` or `{{expression}}` of a text.

    `{{p:%1}}` is a percentage, `{{x:.2}}` a decimal and `{{x:money0}}` an amount, each to that many
    places; `{{p:/216}}` is a fraction over that denominator. A lesson adds `styles` of its own.
    `{{lang}}` is the language's code.
    """

    def __init__(
        self,
        lang: str,
        figures: Figures | None = None,
        styles: Mapping[str, Callable[[Any, str], str]] | None = None,
        words: Mapping[str, Text] | None = None,
    ) -> None:
        self.say = Language(lang)
        self._figures = Figures({}, {}, dict) if figures is None else figures
        self._styles, self._words = styles or {}, {"lang": lang, **(words or {})}

    def figure(self, formula: Formula) -> Any:
        """Return the value of a number, of a figure's name, or of an expression."""
        if formula in self._words:
            return in_language(self._words[str(formula)], self.say.code)
        return self._figures.value(formula)

    def text(self, template: Text) -> str:
        return _FIGURE.sub(self._filled, in_language(template, self.say.code)).strip()

    def tree(self, template: Text) -> list[Child]:
        return markdown(self.text(template))

    def line(self, template: Text) -> Child:
        """Return a text of one paragraph, to stand inside another element."""
        blocks = flat(self.tree(template))
        return [one[2] if isinstance(one, list) and one[0] == "p" else one for one in blocks]

    def money(self, amount: Fraction | float, decimals: int = 0) -> str:
        return self.say.money(amount, self._figures.get("currency", "Ft"), decimals)

    def shown(self, value: Any, style: str = "") -> str:
        """Return a value as `{{value:style}}` would write it."""
        if style in self._styles:
            return self._styles[style](value, self.say.code)
        if not style:
            return self._plainly(value)
        if not (found := _STYLE.fullmatch(style)):
            known = ["%1", ".2", "money", "/36", *self._styles]
            raise BadInput(Phrase("lesson_file.style", style=style, known=known))
        places = int(found[2] or found[4] or 0)
        if found[3]:
            if (top := Fraction(value) * places).denominator != 1 or not places:
                raise BadInput(Phrase("lesson_file.parts", value=str(value)[:40], parts=places))
            return f"{top}/{places}"
        write = {"%": self.say.percent, ".": self.say.number, "money": self.money}[found[1]]
        return write(value, places)

    def _filled(self, found: re.Match[str]) -> str:
        return self.shown(self.figure(found[1].strip()), found[2] or "")

    def _plainly(self, value: Any) -> str:
        if isinstance(value, Fraction | float) and value == int(value):
            return self.say.show(int(value))
        if isinstance(value, float) or (isinstance(value, Fraction) and not is_simple(value)):
            return self.say.number(value, significant_places(value))
        return self.say.show(value)


def significant_places(value: Fraction | float) -> int:
    """Return the number of decimals that shows three significant digits."""
    top, bottom = abs(Fraction(value)).as_integer_ratio()
    return max(0, 2 - math.floor(math.log10(top) - math.log10(bottom) + 1e-12)) if top else 0


def markdown(text: str) -> list[Child]:
    return [_tree(token) for token in _parsed(text)]


def plain(text: str) -> str:
    """Return Markdown's words without its marks, for a place that shows only text."""

    def words(part: Element | str) -> str:
        if isinstance(part, str):
            return part
        tag, attributes, inner = part
        if tag == "ol":
            first = attributes.get("start", 1)
            return " ".join(f"{n}. {words(item)}" for n, item in enumerate(inner, first))
        return _PLAIN_JOINTS.get(tag, "").join(map(words, inner))

    return " ".join(map(words, flat(markdown(text))))


@lru_cache(maxsize=2048)
def _parsed(text: str) -> Any:
    return _parse(text)


def _mathematics(md: mistune.Markdown) -> None:
    """A plugin that reads 6^2, 2^n and 2^(n-1) as powers, and [5/36] as a stacked fraction."""

    def power(inline: Any, found: re.Match[str], state: Any) -> int:
        state.append_token({"type": "power", "raw": found["exponent"]})
        return found.end()

    def fraction(inline: Any, found: re.Match[str], state: Any) -> int:
        state.append_token({"type": "fraction", "sides": (found["top"], found["bottom"])})
        return found.end()

    md.inline.register("power", _POWER, power)
    md.inline.register("fraction", _FRACTION, fraction, before="link")


_parse = mistune.create_markdown(renderer=None, plugins=["table", _mathematics])


def _power(exponent: str) -> Child:
    if exponent.isdecimal():
        return exponent.translate(_RAISED)
    return el("sup", _unseen("^("), exponent.strip("()").replace("-", "−"), _unseen(")"))


def _fraction(top: str, bottom: str) -> Child:
    def side(text: str) -> Child:
        # Between the powers that the pattern finds stands plain text.
        pieces = enumerate(re.split(_POWER, text.strip()))
        shown = [_power(piece) if at % 2 else piece for at, piece in pieces]
        return shown if text.strip().isalnum() else [_unseen("("), *shown, _unseen(")")]

    below = el("span", side(bottom), style=_UNDER_A_BAR)
    return el("span", el("span", side(top), _unseen("/")), below, style=_STACKED)


def _unseen(text: str) -> Child:
    """Return what plain text and screen readers need in the place of a raised or stacked part."""
    return el("span", text, style="font-size:0")


def _tree(token: Mapping[str, Any]) -> Child:
    kind, given = token["type"], token.get("attrs", {})
    inner = [_tree(child) for child in token.get("children", ())] or token.get("raw", "")
    match kind:
        case "softbreak" | "linebreak":
            return " "
        case "power":
            return _power(token["raw"])
        case "fraction":
            return _fraction(*token["sides"])
        case "list":
            return el("ol" if given["ordered"] else "ul", inner, start=given.get("start"))
        case "link" if _SAFE_LINK.match(given["url"]):
            return el("a", inner, href=given["url"], target="_blank", rel="noopener noreferrer")
        case "table":
            return _scrolling(el("table", inner))
        case "table_head":
            return el("thead", el("tr", inner))
        case "table_cell":
            return el("th" if given["head"] else "td", inner)
    return el(_TAGS[kind], inner) if kind in _TAGS else inner


def in_both(write: Callable[[Language], str]) -> Translated:
    return Translated(write(Language("en")), write(Language("hu")))


def escaped(text: str) -> str:
    """Return Markdown that shows this text as it is."""
    return re.sub(r"[][\\`*_|<]|^[-+#>]", r"\\\g<0>", text.replace("\n", " "))


def markdown_table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, [":--"] * len(head), *rows))


def table(head: Iterable[Child], rows: Iterable[Iterable[Child]], look: str = "") -> Child:
    top = el("thead", el("tr", (el("th", cell) for cell in head)))
    body = el("tbody", (el("tr", (el("td", cell) for cell in row)) for row in rows))
    return _scrolling(el(f"table.{look}", top, body))


def _scrolling(wide: Child) -> Child:
    return el("div.bl-scroll", wide, data_scrolls=True, tabindex=0)
