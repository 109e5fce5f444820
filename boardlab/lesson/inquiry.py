"""What every lesson has: a quantity to predict, exercises, and the figures that its texts quote."""

import pkgutil
from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, Literal

from boardlab._base.errors import BadInput
from boardlab._base.text import Language, Phrase
from boardlab.lesson.prose import Writer
from boardlab.lesson.source import Exercise, Prediction, School, source


class Inquiry(ABC):
    #: Of the predicted quantity. A share runs from 0 to 1.
    unit: Literal["share", "number", "money"] = "share"
    decimals = 1
    #: The largest prediction that is taken; the least is 0.
    most = 1

    def __init__(self, lesson: int, setup: str = "") -> None:
        self.lesson, self.setup, self.source = lesson, setup, source(lesson)

    @cached_property
    @abstractmethod
    def figures(self) -> dict[str, Any]: ...

    @abstractmethod
    def truth(self) -> float:
        """The exact value of what students predict."""

    @property
    def asked(self) -> School | Prediction:
        texts = self.source.school or self.source.prediction
        assert texts is not None
        return texts

    @property
    def exercises(self) -> Sequence[Exercise]:
        """The last one is the exit question."""
        return (self.source.school or self.source).exercises

    @property
    def currency(self) -> str:
        return "Ft"

    @property
    def unit_sign(self) -> str:
        return {"share": "%", "money": self.currency, "number": ""}[self.unit]

    def writer(self, lang: str) -> Writer:
        return Writer(lang, lambda: self.figures, **self.source.words)

    def title(self, lang: str) -> str:
        return Language(lang).show(self.source.title)

    def setup_name(self, lang: str) -> str:
        return Language(lang)("activity.setup.standard")

    def question(self, lang: str) -> str:
        """The prediction that is asked for, in full."""
        return self.writer(lang).text(self.asked.question)

    def quantity_name(self, lang: str) -> str:
        """The predicted quantity in a few words."""
        return self.writer(lang).text(self.asked.quantity)

    def show(self, value: Fraction | float, lang: str) -> str:
        """A value of the predicted quantity, with its unit."""
        say = Language(lang)
        if self.unit == "share":
            return say.percent(value, self.decimals)
        if self.unit == "money":
            return say.money(value, self.currency, self.decimals)
        return say.number(value, 0 if value == int(value) else self.decimals)


class Exploration(Inquiry):
    """A lesson with code. Its source names the function that gives its figures."""

    def __init__(self, lesson: int) -> None:
        super().__init__(lesson)
        if self.source.prediction is None:
            raise BadInput(Phrase("lesson.no_exploration", lesson=lesson))
        self._prediction = self.source.prediction
        self.unit = "share" if self._prediction.kind == "chance" else "number"
        self.most = self._prediction.most

    @cached_property
    def figures(self) -> dict[str, Any]:
        return dict(pkgutil.resolve_name(self.source.figures)())

    def truth(self) -> float:
        return float(self.figures[self._prediction.figure])


exploration = cache(Exploration)
