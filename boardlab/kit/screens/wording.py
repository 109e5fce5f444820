"""A user's options, outcomes and numbers in the reader's language."""

import ast
from contextlib import suppress
from numbers import Integral, Real
from typing import Any, TypeAlias

from boardlab.engine.steps import Event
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


def outcome(table: KitTable, event: Event) -> str:
    """What was drawn. The log holds a hand as the text of a tuple, which is shown card by card."""
    text = str(event.detail)
    if text.startswith("(") and text not in table.game.ruleset.words:
        with suppress(ValueError, SyntaxError):
            cards = ast.literal_eval(f"[{text[1:-1]}]")
            return ", ".join(word(table, card) for card in cards) or "–"
    return word(table, text)


def number(table: KitTable, value: Real | float) -> str:
    return table.say.number(value, 0 if float(value).is_integer() else 2)
