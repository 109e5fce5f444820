"""An experiment is one rule for a try. Running that rule down every branch gives its theory."""

import random
import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from numbers import Integral, Real
from typing import Any, TypeVar

import numpy as np
import numpy.typing as npt

from boardlab._base.errors import BadInput, brief_repr, suggestion
from boardlab._base.text import Language, Phrase
from boardlab.engine.chance import Chance
from boardlab.engine.tables.exact import Branches, distribution
from boardlab.lesson.inquiry import Unit
from boardlab.lesson.mistakes import at, mistake
from boardlab.lesson.results.result import MAX_COUNT, MAX_OUTCOMES
from boardlab.lesson.source import Selection, Setting, Source, Span, in_language
from boardlab.lesson.tries import Roll, Try

S = TypeVar("S", bound=Hashable)

#: The class that the lessons' questions speak of: 30 students at 15 seats.
PAIRS = 15
#: How many chance steps the theory of an experiment with no code may follow.
MAX_WORK = 100_000

Number = Fraction | float
Counts = Sequence[int]
Shares = Sequence[Number]


class Experiment:
    """Every try ends in one outcome, a whole number, and a seat's result is a count of each.

    A subclass needs only `attempt`.
    """

    #: The section of `experiments.toml` that has its texts. It inherits those of its base class.
    KIND = "rule"
    #: The keys of `[experiment]` that it takes, beside its source, `event`, `given` and `values`.
    OPTIONS: tuple[str, ...] = ()
    #: Where outcomes are not numbers of their own: the name of outcome 0, 1, 2 and so on.
    names: tuple[str, ...] = ()
    #: False where one try leads to the next, so that a binomial band is only a rough guide.
    independent = True
    #: False where more and more tries do not bring `estimate` to `truth`.
    converges = True
    #: Whether students type the faces of real dice. Otherwise they pick a try's outcome.
    typed = True
    #: Whether a typed face can have two digits, so that "12" is one face and not two.
    large_dice = False
    #: Whether a try is a single face, so that many tries can be typed at once.
    one_face = False
    #: The outcome that stands for itself and all larger ones, if there is one.
    open_end: int | None = None
    currency = "Ft"

    def __init__(self, source: Source, board: str | None = None) -> None:
        """`board` is the name of a shipped board, or a file's path."""
        self.source, self.setting = source, source.experiment or Setting()
        self.tries, self.board_name = source.tries, board

    def attempt(self, roll: Roll, past: Sequence[Try], choice: str) -> Try:
        """Play one try."""
        raise NotImplementedError

    def choices(self, past: Sequence[Try]) -> tuple[str, ...]:
        """Return what may be chosen before the next try's dice are seen."""
        return ("",)

    def figures(self) -> dict[str, Any]:
        """Return what any lesson on this experiment may quote."""
        return {}

    @cached_property
    def odds(self) -> Mapping[int, Number]:
        """The chance of each outcome that can happen."""
        return distribution(lambda roll: self.attempt(roll, (), self.choices(())[0]).outcome)

    @cached_property
    def outcomes(self) -> tuple[int, ...]:
        """What a try can end in, in the order of the counts."""
        return tuple(range(len(self.names)) or sorted(self.odds))

    def theory(self) -> tuple[Number, ...]:
        """Return the share of a seat's tries that each outcome takes on average."""
        return tuple(self.odds.get(outcome, Fraction(0)) for outcome in self.outcomes)

    @cached_property
    def event(self) -> frozenset[int] | None:
        return self._stated("event")

    @cached_property
    def given(self) -> frozenset[int] | None:
        return self._stated("given")

    @cached_property
    def values(self) -> Mapping[int, Number]:
        """What each outcome is worth, for the mean."""
        if self.setting.values is None:
            return self._usual_values()
        with at("experiment", "values"):
            stated = {self._one(key): Fraction(str(n)) for key, n in self.setting.values.items()}
            if max(map(abs, stated.values()), default=0) > MAX_COUNT:
                raise BadInput(Phrase("lesson_file.number_most", key="values", n=MAX_COUNT))
        return {outcome: stated.get(outcome, Fraction(0)) for outcome in self.outcomes}

    @property
    def has_values(self) -> bool:
        """Whether outcomes are worth something other than their own numbers."""
        values = self.values.items()
        return bool(self.names) or any(one != n for one, n in values if one != self.open_end)

    @property
    def unit(self) -> Unit:
        return "number" if self.event is None else "share"

    def chance(self, outcomes: Iterable[int], shares: Shares | None = None) -> Number:
        """Return the share that these outcomes take: in theory, or of the given shares."""
        wanted = set(outcomes)
        listed = zip(self.outcomes, self.theory() if shares is None else shares, strict=True)
        return sum((share for outcome, share in listed if outcome in wanted), Fraction(0))

    def mean(self, shares: Shares) -> Number:
        listed = zip(self.outcomes, shares, strict=True)
        return sum(
            (share * self.values[outcome] for outcome, share in listed if share), Fraction(0)
        )

    def variance(self) -> Number:
        mean = self.mean(self.theory())
        return sum(chance * (self.values[one] - mean) ** 2 for one, chance in self.odds.items())

    def quantity(self, shares: Shares) -> Number | None:
        """Return the predicted quantity by these shares, or None if they say nothing of it."""
        if self.event is None:
            return self.mean(shares)
        if self.given is None:
            return self.chance(self.event, shares)
        whole = self.chance(self.given, shares)
        return self.chance(self.event & self.given, shares) / whole if whole else None

    def truth(self) -> Number:
        value = self.quantity(self.theory())
        if value is None:
            raise mistake(("experiment", "given"), "never")
        return value

    def counts(self, tries: Sequence[Try]) -> tuple[int, ...]:
        seen = Counter(made.outcome for made in tries)
        return tuple(seen[outcome] for outcome in self.outcomes)

    def estimate(self, counts: Counts) -> float | None:
        """Return the predicted quantity by one seat's counts."""
        total = sum(counts)
        # Most outcomes of a wide experiment have no count, and a fraction is slow to make.
        shares = [Fraction(count, total) if count else 0 for count in counts]
        value = self.quantity(shares) if total else None
        return None if value is None else float(value)

    def class_estimate(self, seats: Sequence[Counts]) -> float | None:
        """Return the predicted quantity by every seat's counts."""
        return self.estimate([sum(column) for column in zip(*seats, strict=True)])

    def class_truth(self, seats: Sequence[Counts]) -> float:
        """Return the exact value that `class_estimate` of these seats is to be compared with."""
        return float(self.truth())

    def sample(self, seed: int, tries: int | None = None) -> tuple[int, ...]:
        """Return the counts of a simulated seat."""
        weights, count = list(map(float, self.theory())), self.tries if tries is None else tries
        drawn = Counter(random.Random(seed).choices(self.outcomes, weights, k=count))
        return tuple(drawn[outcome] for outcome in self.outcomes)

    def samples(self, seats: int) -> npt.NDArray[np.intp]:
        """Return a row of counts for each of so many simulated seats, the same at every call."""
        chances = np.array(self.theory(), float)
        return np.random.default_rng(1).multinomial(self.tries, chances / chances.sum(), seats)

    def select(self, wanted: Selection) -> frozenset[int]:
        """Return the outcomes that a lesson file means by a name, a number, a list or a span."""
        if not isinstance(wanted, Span):
            listed = wanted if isinstance(wanted, tuple) else (wanted,)
            return frozenset(map(self._one, listed))
        if self.names:
            raise BadInput(Phrase("lesson_file.span_of_names", known=self.names))
        self._check_open_end(wanted.last)
        self._check_open_end(wanted.first and wanted.first - 1)
        return frozenset(among(wanted, self.outcomes))

    def text(self, lang: str, key: str, /, **values: object) -> str:
        """Return the lesson's label, or else its kind of experiment's, with `values` filled in."""
        say, template = Language(lang), self._template(lang, key)
        if template is None:
            raise mistake(("labels",), "no_label", key=key)
        return re.sub(r"\{(\w+)\}", lambda one: say.show(values.get(one[1], one[0])), template)

    def axis(self, lang: str) -> str:
        """Return what the outcomes are, as the title of a chart's axis."""
        return self.text(lang, "axis")

    def one_try(self, lang: str) -> str:
        """Return a sentence that says what a try is."""
        return self.text(lang, "one_try")

    def caption(self, outcome: int, lang: str) -> str:
        """Return an outcome's label with its name, for a place that has room for both."""
        return self.label(outcome, lang)

    def label(self, outcome: int, lang: str) -> str:
        if outcome == self.open_end:
            return f"{outcome}+"
        return self.word(self.names[outcome] if self.names else str(outcome), lang)

    def describe(self, outcomes: frozenset[int], lang: str) -> str:
        """Return a set of outcomes in a few words."""
        labels = [self.label(one, lang) for one in sorted(outcomes)]
        is_run = not self.names and max(outcomes) - min(outcomes) + 1 == len(labels) > 2
        return f"{labels[0]}–{labels[-1]}" if is_run else Language(lang).show(labels)

    def predicted(self, lang: str) -> str:
        """Return the predicted quantity in a few words."""
        axis = self.axis(lang)
        if self.event is None:
            what = self.text(lang, "value") if self.has_values else axis
            return self.text(lang, "mean_of", what=what)
        event, given = self.describe(self.event, lang), self.given
        if given is None:
            return self.text(lang, "event_of", axis=axis, event=event)
        return self.text(
            lang, "event_given", axis=axis, event=event, given=self.describe(given, lang)
        )

    def word(self, name: str, lang: str) -> str:
        """Return the label of an outcome or an item, which is its name unless one is given."""
        return self._template(lang, f"outcome.{name}") or name

    def _template(self, lang: str, key: str) -> str | None:
        if key in self.source.labels:
            return in_language(self.source.labels[key], lang)
        return _shipped_template(type(self).__mro__, lang, key)

    def _usual_values(self) -> Mapping[int, Number]:
        if self.names:
            raise mistake(("experiment",), "no_event", known=self.names[:20])
        return {outcome: outcome for outcome in self.outcomes}

    def _stated(self, key: str) -> frozenset[int] | None:
        if (wanted := getattr(self.setting, key)) is None:
            return None
        with at("experiment", key):
            chosen = self.select(wanted)
            strange = sorted(chosen - {*self.outcomes})
            if strange or not self.chance(chosen):
                span = f"{self.outcomes[0]}–{self.outcomes[-1]}"
                got = strange[0] if strange else key
                raise BadInput(Phrase("lesson_file.impossible", got=got, known=self.names or span))
        return chosen

    def _one(self, name: int | str) -> int:
        if str(name) in self.names:
            return self.names.index(str(name))
        if self.names or not re.fullmatch(r"-?[0-9]{1,10}", str(name)):
            known = self.names[:20] or f"{self.outcomes[0]}–{self.outcomes[-1]}"
            hint = suggestion(str(name), self.names)
            raise BadInput(Phrase("lesson_file.outcome", got=str(name), hint=hint, known=known))
        self._check_open_end(int(name))
        return int(name)

    def _check_open_end(self, number: int | None) -> None:
        if number is not None and self.open_end is not None and number >= self.open_end:
            raise BadInput(Phrase("lesson_file.past_limit", limit=self.open_end - 1))


class AnyResult(Experiment):
    """An experiment whose rule may give any result. What is not a whole number gets a name."""

    typed = False

    def play(self, roll: Roll) -> tuple[Hashable, Any]:
        """Return one try's result, and what its picture needs."""
        raise NotImplementedError

    def result_odds(self) -> Mapping[Any, Number]:
        return distribution(lambda roll: self.play(roll)[0])

    def name_of(self, result: Any) -> str:
        if isinstance(result, bool):
            return "yes" if result else "no"
        return " + ".join(map(str, result)) if isinstance(result, tuple) else str(result)

    def attempt(self, roll: Roll, past: Sequence[Try], choice: str) -> Try:
        result, detail = self.play(roll)
        return Try(self._numbers[result], detail=detail)

    @cached_property
    def odds(self) -> Mapping[int, Number]:
        return {self._numbers[result]: chance for result, chance in self.results.items()}

    @cached_property
    def names(self) -> tuple[str, ...]:  # type: ignore[override]
        if all(isinstance(one, Integral) and not isinstance(one, bool) for one in self.results):
            return ()
        return tuple(map(self.name_of, self.results))

    @cached_property
    def results(self) -> Mapping[Any, Number]:
        """The chance of each result, in the order of the outcomes."""
        odds = self.result_odds()
        if len(odds) > MAX_OUTCOMES:
            raise mistake(("experiment",), "outcomes", count=len(odds), most=MAX_OUTCOMES)
        if not all(isinstance(one, Real) for one in odds):
            return dict(odds)
        if (largest := max(map(abs, odds))) > MAX_COUNT:
            raise mistake(("experiment",), "huge", got=brief_repr(largest), most=MAX_COUNT)
        return dict(sorted(odds.items()))

    @cached_property
    def _numbers(self) -> dict[Any, int]:
        return {one: at if self.names else int(one) for at, one in enumerate(self.results)}

    def _usual_values(self) -> Mapping[int, Number]:
        if all(isinstance(result, Real) for result in self.results):
            return {number: Fraction(result) for result, number in self._numbers.items()}
        return super()._usual_values()


class Rule(AnyResult):
    """A function of `roll` in the lesson's Python file."""

    def __init__(self, rule: Callable[[Roll], Hashable], source: Source, board: str | None) -> None:
        super().__init__(source, board)
        self._rule = rule

    def play(self, roll: Roll) -> tuple[Hashable, Any]:
        return self._rule(roll), None

    @cached_property
    def event(self) -> frozenset[int] | None:
        """A rule that returns True or False asks how often it is True."""
        if self.setting.event is None and self.setting.values is None and "yes" in self.names:
            return self.select("yes")
        return self._stated("event")


def among(span: Span, numbers: Iterable[int]) -> list[int]:
    """Return those of the numbers that lie in the span."""
    return [
        number
        for number in numbers
        if (span.first is None or number >= span.first)
        and (span.last is None or number <= span.last)
        and not (number - (span.first or 0)) % span.step
    ]


def after_steps(
    step: Callable[[S, int, Roll], S], start: S, steps: int, most_work: int = MAX_WORK
) -> dict[S, Fraction]:
    """Return the chance of each state once `step(state, number, roll)` has been taken so often.

    Ways that meet in a state are followed as one, so a hundred coins take as long as a few.
    """
    chances, work, branches = {start: Fraction(1)}, 0, Branches()

    def roll(chance: Chance[Any]) -> Any:
        nonlocal work
        if (work := work + 1) > most_work:
            raise mistake(("experiment",), "too_much", most=MAX_WORK)
        return branches(chance)

    for number in range(steps):
        before, chances = chances, {}
        for state, chance in before.items():
            weights = branches.weigh(partial(step, state, number, roll))
            unit = chance / sum(weights.values())
            for after, weight in weights.items():
                chances[after] = chances.get(after, 0) + unit * weight
    return chances


@lru_cache(maxsize=5_000)
def _shipped_template(kinds: tuple[type, ...], lang: str, key: str) -> str | None:
    """Return the text of the first of these classes of experiment that has one."""
    say = Language(lang)
    keys = (f"experiments.{getattr(one, 'KIND', 'rule')}.{key}" for one in kinds)
    return next((say.template(full) for full in keys if say.has(full)), None)
