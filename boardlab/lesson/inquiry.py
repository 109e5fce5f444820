"""What every lesson has: an identity, a quantity to predict, exercises, and figures."""

import hashlib
import math
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal

from boardlab._base.text import Language
from boardlab.lesson.figures import Figures, Later
from boardlab.lesson.files import LessonFile
from boardlab.lesson.marking import is_simple
from boardlab.lesson.prose import Writer, plain
from boardlab.lesson.source import Exercise, in_language

#: The number of every lesson that is not a shipped one. Its setup says which lesson it is.
OWN = 99

Unit = Literal["share", "number", "money"]
_UNITS: dict[str, Unit] = {"chance": "share", "count": "number", "number": "number"}


class Inquiry:
    """A lesson with code is just this. `Activity` adds a school lesson's experiment."""

    def __init__(self, file: LessonFile) -> None:
        self.file, self.source, self.name = file, file.source, file.name
        #: Results and stored work know a lesson by these two, which the catalogue sets.
        self.lesson, self.setup = OWN, ""
        #: True for an earlier version of a teacher's lesson, which is kept for its results.
        self.retired = False

    def identify(self, number: int, version: str = "") -> None:
        """Give it a shipped lesson's number, or `OWN` and its "name.fingerprint"."""
        self.lesson, self.setup = number, version

    @property
    def key(self) -> str:
        """What a class stores it under: "3", "8-us" or "99-larger-die.3fa9c2d1"."""
        return f"{self.lesson}-{self.setup}".rstrip("-")

    @property
    def label(self) -> str:
        """A shipped lesson's number or another's name, for messages, file names and links."""
        return self.name if self.lesson == OWN else str(self.lesson)

    @property
    def folder(self) -> str:
        """The name of the folder that its stored work lies in."""
        return self.key.replace(":", "-") if self.lesson == OWN else f"{self.lesson:02}"

    @property
    def setups(self) -> tuple[str, ...]:
        """The setups that it can be played under, the standard one first."""
        return (self.setup,)

    @cached_property
    def fingerprint(self) -> str:
        """Eight characters that change when results would no longer mean the same."""
        return hashlib.blake2b(repr(self._meaning()).encode(), digest_size=4).hexdigest()

    @cached_property
    def figures(self) -> Figures:
        """The file's own figures, those that every lesson has, and those of its Python."""
        from_python = self.file.defined().get("figures", lambda lesson: {})
        known = {"truth": Later(self.exact_truth), "currency": self.currency, **self._known()}
        return Figures(self.source.figures, known, lambda: from_python(self))

    def exact_truth(self) -> Fraction | float:
        """Return the exact value of what students predict."""
        value: Fraction | float = self.figures.value(self.source.prediction.answer)
        return value

    def truth(self) -> float:
        return float(self.figures["truth"])

    @cached_property
    def unit(self) -> Unit:
        """The unit of the predicted quantity. A share runs from 0 to 1."""
        kind = self.source.prediction.kind
        return _UNITS.get(kind, "money") if kind else self._usual_unit()

    @cached_property
    def decimals(self) -> int:
        stated = self.source.prediction.decimals
        return self._usual_decimals() if stated is None else stated

    @cached_property
    def least(self) -> int:
        """The smallest prediction that is taken."""
        return min(0, math.floor(self._usual_range()[0]))

    @cached_property
    def most(self) -> int:
        return self.source.prediction.most or max(1, math.ceil(self._usual_range()[1]))

    @cached_property
    def exercises(self) -> Sequence[Exercise]:
        return self._kept(self.source.exercises, "exercises")

    @property
    def currency(self) -> str:
        return self.source.currency or "Ft"

    @property
    def unit_sign(self) -> str:
        return {"share": "%", "money": self.currency, "number": ""}[self.unit]

    def writer(self, lang: str, figures: Figures | None = None) -> Writer:
        """Return what fills in its texts, from its own figures unless others are given."""
        figures = self.figures if figures is None else figures
        return Writer(lang, figures, self._styles(), self.source.words)

    def warm(self) -> None:
        """Work out now the answers that would otherwise hold up the first page to need them."""
        answers = (one.answer for one in self.exercises if one.answer != "")
        _ = self.truth(), [*map(self.figures.value, answers)]

    def title(self, lang: str) -> str:
        return " ".join(in_language(self.source.title, lang).split())

    def heading(self, lang: str) -> str:
        """Return its title, after its number if it has one."""
        return self.title(lang) if self.lesson == OWN else f"{self.lesson}. {self.title(lang)}"

    def setup_name(self, lang: str) -> str:
        return Language(lang)("lesson.standard_setup")

    def question(self, lang: str) -> str:
        """Return the prediction that is asked for, in full, as Markdown."""
        return self.writer(lang).text(self.source.question)

    def quantity_name(self, lang: str) -> str:
        """Return the predicted quantity in a few words, as plain text."""
        return plain(self.writer(lang).text(self.source.quantity)) or self.title(lang)

    def show(self, value: Fraction | float, lang: str) -> str:
        """Return a value of the predicted quantity, with its unit."""
        say = Language(lang)
        if self.unit == "share":
            return say.percent(value, self.decimals)
        if self.unit == "money":
            return say.money(value, self.currency, self.decimals)
        return say.number(value, 0 if value == int(value) else self.decimals)

    def show_exactly(self, value: Fraction | float, lang: str) -> str:
        """Return what `show` does, and after it a chance as a simple fraction."""
        fraction = f" ({value})" if is_simple(value) and self.unit == "share" and value % 1 else ""
        return self.show(value, lang) + fraction

    def _kept(self, exercises: Sequence[Exercise], step: str) -> Sequence[Exercise]:
        return [one for one in exercises if not {one.name, step} & {*self.source.without}]

    def _meaning(self) -> object:
        return f"{self.truth():.9g}"

    def _known(self) -> Mapping[str, Any]:
        return {}

    def _styles(self) -> dict[str, Callable[[Any, str], str]]:
        return {"quantity": self.show, "exact": self.show_exactly}

    def _usual_unit(self) -> Unit:
        return "share"

    def _usual_decimals(self) -> int:
        return 1

    def _usual_range(self) -> tuple[float, float]:
        return 0, 1
