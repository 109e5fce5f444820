"""What a school lesson counts, what theory says of the counts, and what students predict."""

import pkgutil
import random
from abc import abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar

from boardlab._base.text import Language
from boardlab.lesson import odds
from boardlab.lesson.inquiry import Inquiry
from boardlab.lesson.source import NAMES, School
from boardlab.lesson.tries import Roll, Try

#: Those with no code to type. Each has an `activity.py` and a `scene.py` in its folder.
LESSONS = range(1, 11)
#: The class that the lessons' questions speak of: 30 students at 15 seats.
PAIRS = 15

Counts = Sequence[int]
Shares = Sequence[Fraction | float]


class Activity(Inquiry):
    """One lesson's experiment. Every try ends in one outcome, and a result is a count of each.

    Result codes store outcomes and setups, so neither may ever change its meaning.
    """

    #: How many tries make one seat's result.
    tries: ClassVar[int]
    setups: ClassVar[tuple[str, ...]] = ("",)
    #: Where outcomes are not numbers of their own: the text key of outcome 0, 1, 2 and so on.
    names: ClassVar[tuple[str, ...]] = ()
    #: False where one try leads to the next, so that a binomial band is only a rough guide.
    independent: ClassVar[bool] = True
    #: False where more and more tries do not bring `estimate` to `truth`.
    converges: ClassVar[bool] = True

    @property
    def name(self) -> str:
        return NAMES[self.lesson - 1]

    #: True for an earlier version of a teacher's lesson, which is kept for its results.
    retired = False
    steps: tuple[str, ...] = (
        *("predict", "play", "table", "share", "model", "table_again", "exercises", "practice"),
    )

    @property
    def key(self) -> str:
        """What a class stores the lesson under: "3", "8-us"."""
        return f"{self.lesson}-{self.setup}".rstrip("-")

    @property
    def label(self) -> str:
        """A shipped lesson's number or another's name, for messages, file names and links."""
        return str(self.lesson)

    def heading(self, lang: str) -> str:
        board = f" ({self.setup_name(lang)})" if self.setup else ""
        return f"{self.lesson}. {self.title(lang)}{board}"

    @cached_property
    def dilemma(self) -> Any:
        """None for a lesson with no move at the table."""
        return pkgutil.resolve_name(f"{__package__}.shipped.{self.name}.dilemma:DILEMMA")(self)

    def warm(self) -> None:
        """Work out now what would otherwise hold up the first student."""
        _ = self.figures, self.dilemma.worth

    @property
    def school(self) -> School:
        assert self.source.school is not None
        return self.source.school

    @property
    def outcomes(self) -> tuple[int, ...]:
        """What a try can end in, in the order of the counts."""
        return tuple(range(len(self.names)))

    @abstractmethod
    def theory(self) -> tuple[Fraction | float, ...]:
        """The share of a seat's tries that each outcome takes on average."""

    @abstractmethod
    def quantity(self, shares: Shares) -> Fraction | float | None:
        """The predicted quantity if outcomes came in these shares; None if they say nothing."""

    @abstractmethod
    def attempt(self, roll: Roll, past: Sequence[Try], choice: str) -> Try:
        """Play one try by the game's own rule."""

    @abstractmethod
    def _figures(self) -> dict[str, Any]:
        """What the lesson's texts, exercises and guide quote."""

    def choices(self, past: Sequence[Try]) -> tuple[str, ...]:
        """What may be chosen before the next try's dice are seen."""
        return ("",)

    @cached_property
    def figures(self) -> dict[str, Any]:
        common = {"tries": self.tries, "pairs": PAIRS, "class_tries": PAIRS * self.tries}
        return common | {"currency": self.currency, "truth": self.truth()} | self._figures()

    def ranges(self, chance: Fraction | float) -> dict[str, Any]:
        """For an event of one try: a pair's usual count of it, and a class's usual share."""
        pair = odds.usual_counts(self.tries, chance)
        low, high = odds.usual_shares(PAIRS * self.tries, chance)
        return {"pair_low": pair[0], "pair_high": pair[1], "class_low": low, "class_high": high}

    def counts(self, tries: Sequence[Try]) -> tuple[int, ...]:
        seen = [made.outcome for made in tries]
        return tuple(seen.count(outcome) for outcome in self.outcomes)

    def truth(self) -> float:
        value = self.quantity(self.theory())
        assert value is not None
        return float(value)

    def estimate(self, counts: Counts) -> float | None:
        """The predicted quantity by one seat's counts."""
        total = sum(counts)
        value = self.quantity([Fraction(count, total) for count in counts]) if total else None
        return None if value is None else float(value)

    def class_estimate(self, seats: Sequence[Counts]) -> float | None:
        """The predicted quantity by every seat's counts."""
        return self.estimate([sum(column) for column in zip(*seats, strict=True)])

    def class_truth(self, seats: Sequence[Counts]) -> float:
        """The exact value that `class_estimate` of these seats is to be compared with."""
        return self.truth()

    def sample(self, seed: int, tries: int | None = None) -> tuple[int, ...]:
        """The counts of a simulated seat."""
        places = range(len(self.outcomes))
        weights = [float(share) for share in self.theory()]
        drawn = random.Random(seed).choices(
            places, weights, k=self.tries if tries is None else tries
        )
        return tuple(drawn.count(place) for place in places)

    def text(self, lang: str, key: str, /, **values: object) -> str:
        say = Language(lang)
        shown = {name: say.show(value) for name, value in values.items()}
        return say.show(self.source.labels[key]).format_map(shown)

    def axis(self, lang: str) -> str:
        """What the outcomes are, as the title of a chart's axis."""
        return self.text(lang, "axis")

    def labels(self, lang: str) -> tuple[str, ...]:
        named = tuple(self.text(lang, f"outcome.{name}") for name in self.names)
        return named or tuple(map(str, self.outcomes))
