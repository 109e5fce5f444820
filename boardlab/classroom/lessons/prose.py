"""A lesson's texts with their figures filled in."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

import mistune

from boardlab._base.text import Language, Translated
from boardlab.classroom.markup import Html

_FIGURE = re.compile(r"\{\{([a-z_][a-z0-9_]*)(?::(%|\.|money|/)(\d*))?\}\}")
_POWER = re.compile(r"(?<=\))\^(\d+)")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_markdown = mistune.create_markdown(escape=True, plugins=["table"])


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

    def html(self, template: Translated | str | None) -> Html:
        return markdown(_POWER.sub(lambda power: power[1].translate(_RAISED), self.text(template)))

    def line(self, template: Translated | str | None) -> Html:
        """HTML for a text of one paragraph, to stand inside another element."""
        return Html(self.html(template).strip().removeprefix("<p>").removesuffix("</p>"))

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


def markdown(text: str) -> Html:
    return Html(_markdown(text))


def in_both(write: Callable[[Language], str]) -> Translated:
    return Translated(write(Language("en")), write(Language("hu")))


def markdown_table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, [":--"] * len(head), *rows))
