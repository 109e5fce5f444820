"""A user's options, outcomes and numbers in the reader's language."""

from numbers import Integral, Real
from typing import Any, TypeAlias

from boardlab.kit.game import Game
from boardlab.kit.writing import label
from boardlab.ui.table.state import TableState

KitTable: TypeAlias = TableState[Game]

_LONGEST = 400


def word(table: KitTable, value: Any) -> str:
    if isinstance(value, float):
        return number(table, value)
    if type(value) in (tuple, list) and value and all(isinstance(part, Integral) for part in value):
        return ", ".join(map(str, value))
    text = table.say.show(table.game.ruleset.word(label(value)))
    return text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"


def number(table: KitTable, value: Real | float) -> str:
    return table.say.number(value, 0 if float(value).is_integer() else 2)
