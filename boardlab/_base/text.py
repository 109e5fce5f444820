"""Sentences and numbers in the reader's language.

A key such as "monopoly.rule.build_evenly" names the file `data/text/<lang>/monopoly.toml` and a
path inside it. Templates are `str.format` strings, and their values are written by locale.
"""

import tomllib
from decimal import ROUND_HALF_UP, Decimal, localcontext
from functools import cache, lru_cache
from numbers import Integral
from typing import Any, NamedTuple, SupportsFloat

import msgspec

from boardlab._base.places import DATA

LANGUAGES = ("en", "hu")
_NO_BREAK_SPACE = "\u00a0"


class Translated(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A text that a data file gives in both languages."""

    en: str
    hu: str


class Money(NamedTuple):
    amount: SupportsFloat
    currency: str = "Ft"
    decimals: int = 0


class Phrase:
    """A sentence whose language is not chosen yet. `str` gives the English."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    def __str__(self) -> str:
        return Language("en").show(self)

    def __repr__(self) -> str:
        return repr(str(self))


@cache
def catalogue(lang: str, area: str) -> dict[str, str]:
    """Every template of one text file, by full key."""

    def flatten(prefix: str, table: dict[str, Any]) -> dict[str, str]:
        flat: dict[str, str] = {}
        for name, value in table.items():
            key = f"{prefix}.{name}"
            flat |= flatten(key, value) if isinstance(value, dict) else {key: value}
        return flat

    return flatten(area, tomllib.loads((DATA / "text" / lang / f"{area}.toml").read_text("utf-8")))


@cache
def _symbols(lang: str) -> dict[int, str]:
    """From Python's signs in a number to the language's."""
    from babel.numbers import get_decimal_symbol, get_group_symbol

    return str.maketrans({",": get_group_symbol(lang), ".": get_decimal_symbol(lang), "-": "−"})


@lru_cache(maxsize=20_000, typed=True)
def _rounded(value: float, decimals: int, lang: str) -> str:
    # Fifteen digits leave out a float's noise, by which 1.005 would be just under a half.
    exact = Decimal(value if isinstance(value, int) else f"{value:.15g}")
    with localcontext(rounding=ROUND_HALF_UP):
        written = f"{exact:,.{decimals}f}"
    # Pyodide's decimals lack the format "z", which would drop the sign of a zero.
    if not written.strip("-0."):
        written = written.removeprefix("-")
    return written.replace("Infinity", "∞").translate(_symbols(lang))


class Language:
    """Call it with a key and the template's values to get a sentence."""

    def __init__(self, code: str) -> None:
        self.code = code

    def __call__(self, key: str, /, **values: object) -> str:
        template = self._catalogue(key)[key]
        if not values:
            return template.format()
        return template.format_map({name: self.show(value) for name, value in values.items()})

    def template(self, key: str) -> str:
        return self._catalogue(key)[key]

    def has(self, key: str) -> bool:
        return key in self._catalogue(key)

    def section(self, prefix: str) -> dict[str, str]:
        """The templates under a key, unfilled, by the rest of their key."""
        start = f"{prefix}."
        texts = self._catalogue(prefix).items()
        return {key.removeprefix(start): text for key, text in texts if key.startswith(start)}

    def show(self, value: object) -> str:
        match value:
            case str():
                return value
            case Phrase():
                return self(value.key, **value.values)
            case Translated():
                return value.hu if self.code == "hu" else value.en
            case Money():
                return self.money(*value)
            case Integral():
                return self.number(int(value))
            case list() | tuple():
                return ", ".join(self.show(item) for item in value)
        return str(value)

    def number(self, value: SupportsFloat, decimals: int = 0) -> str:
        """Halves are rounded up, as at school."""
        if type(value) is int and not decimals and abs(value) < 2**63:
            return f"{value:,}".translate(_symbols(self.code))
        return _rounded(value if isinstance(value, int) else float(value), decimals, self.code)

    def percent(self, share: SupportsFloat, decimals: int = 1) -> str:
        return self.number(100 * float(share), decimals) + "%"

    def money(self, amount: SupportsFloat, currency: str = "Ft", decimals: int = 0) -> str:
        figure = self.number(amount, decimals)
        if self.code == "en" and not currency[:1].isalpha():
            return f"−{currency}{figure[1:]}" if figure[0] == "−" else currency + figure
        return figure + _NO_BREAK_SPACE + currency

    def _catalogue(self, key: str) -> dict[str, str]:
        return catalogue(self.code, key.partition(".")[0])
