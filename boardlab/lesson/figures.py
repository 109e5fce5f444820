"""The figures that a lesson's texts and answers name. Each is worked out when it is first asked."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.lesson import odds
from boardlab.lesson.arithmetic import FUNCTIONS, evaluate
from boardlab.lesson.source import Formula

#: The work of a lesson's expressions is their characters, and this many for each call in them.
MAX_WORK, _CALL_WORK = 50_000, 100
#: How many figures may stand between an answer and a number.
MAX_DEPTH = 20

_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "binomial": odds.exactly,
    "binomial_tail": odds.at_least,
    "dice_sum": odds.sum_of_dice,
    "dice_at_least": odds.dice_at_least,
    "normal": odds.normal_below,
    "usual_low": lambda tries, chance: odds.usual_counts(tries, chance)[0],
    "usual_high": lambda tries, chance: odds.usual_counts(tries, chance)[1],
}


class Later(NamedTuple):
    """A figure that is worked out only if something names it."""

    work_out: Callable[[], Any]


class Figures(Mapping[str, Any]):
    """Names lead to the file's `formulas`, then to `known` values, then to what `others` returns.

    `others` is called only for a name that is not found before it, as it may take seconds.
    """

    def __init__(
        self,
        formulas: Mapping[str, Formula],
        known: Mapping[str, Any],
        others: Callable[[], Mapping[str, Any]],
        most_work: int = MAX_WORK,
    ) -> None:
        self.work, self._most_work = 0, most_work
        self._formulas = formulas
        self._known: dict[str, Any] = {**_FUNCTIONS, **known}
        self._others: Mapping[str, Any] | Later = Later(others)
        self._values: dict[str, Any] = {}
        self._waiting: list[str] = []

    def value(self, formula: Formula) -> Any:
        """Return the value of a number, of a figure's name, or of an expression."""
        text = str(formula).strip()
        if text not in self._values:
            self.work += len(text) + _CALL_WORK * len(re.findall(r"\w\s*\(", text))
            if self.work > self._most_work:
                raise BadInput(Phrase("lesson_file.too_many_formulas"))
            is_name = text.isidentifier() and text in self and not callable(self[text])
            self._values[text] = self[text] if is_name else evaluate(text, self)
        return self._values[text]

    def __getitem__(self, name: str) -> Any:
        if name in self._formulas:
            return self._formula(name)
        if name not in self._known:
            self._known[name] = self._rest()[name]
        if isinstance(self._known[name], Later):
            self._known[name] = self._known[name].work_out()
        return self._known[name]

    def __contains__(self, name: object) -> bool:
        if name in self._formulas or name in self._known:
            return True
        return name not in FUNCTIONS and name in self._rest()

    def __iter__(self) -> Iterator[str]:
        return iter({*self._formulas, *self._known, *self._rest()})

    def __bool__(self) -> bool:
        """A mapping's own test would count the names, and so work out `others`."""
        return True

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def _formula(self, name: str) -> Any:
        if name in self._waiting or len(self._waiting) > MAX_DEPTH:
            raise BadInput(Phrase("lesson_file.needs_itself", name=name, most=MAX_DEPTH))
        self._waiting.append(name)
        try:
            return self.value(self._formulas[name])
        finally:
            self._waiting.pop()

    def _rest(self) -> Mapping[str, Any]:
        if isinstance(self._others, Later):
            self._others = self._others.work_out()
        return self._others
