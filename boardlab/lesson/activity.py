"""A school lesson: an experiment, with the steps, figures and texts that follow from it."""

import math
import tomllib
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache, cached_property, partial
from typing import Any

import msgspec
from msgspec.structs import replace

from boardlab._base.errors import one_of
from boardlab._base.text import Language, Phrase
from boardlab.lesson.dilemma import Dilemma
from boardlab.lesson.experiments.base import PAIRS as PAIRS, Counts as Counts, Experiment, Number
from boardlab.lesson.figures import Later
from boardlab.lesson.files import SHIPPED, LessonFile
from boardlab.lesson.inquiry import Inquiry, Unit
from boardlab.lesson.marking import is_simple
from boardlab.lesson.order import PAGES, in_order
from boardlab.lesson.prose import escaped, in_both, markdown_table, plain, significant_places
from boardlab.lesson.source import Exercise, ModelCode, Source, Span, Stretch
from boardlab.lesson.tries import Roller, Try

#: What `without` may name, beside exercises.
OPTIONAL = ("table", "share", "exercises", "practice", "code", "stretch")

#: A longer table of the theory is left to the chart.
_MOST_ROWS = 24
#: How many simulated pairs, and classes, give the guide its ranges.
_SIMULATED = 200


@cache
def _usual() -> Source:
    return msgspec.convert(tomllib.loads((SHIPPED / "usual.toml").read_text("utf-8")), Source)


class Activity(Inquiry):
    """`boards` holds the lesson on each of its boards, by name; "" is the standard one."""

    def __init__(
        self,
        file: LessonFile,
        experiment: Experiment,
        scene: Callable[..., Any],
        board: str,
        boards: Mapping[str, "Activity"],
        explored: Sequence[Experiment | None] = (),
    ) -> None:
        super().__init__(file)
        self.experiment, self._scene, self.board, self.boards = experiment, scene, board, boards
        #: The experiment of each of the file's `explorers`.
        self.explored = [other or experiment for other in explored]
        own, usual = self.source, _usual()
        texts = ("quantity", "play", "explain", "paper", "columns")
        self.source = replace(
            own,
            **{name: getattr(own, name) or getattr(usual, name) for name in texts},
            guide=replace(own.guide, expect=own.guide.expect or usual.guide.expect),
        )
        # The class and its readers ask the lesson for these.
        self.tries, self.axis, self.text = experiment.tries, experiment.axis, experiment.text
        self.independent, self.converges = experiment.independent, experiment.converges
        self.attempt, self.choices = experiment.attempt, experiment.choices
        self.theory, self.counts, self.sample = (
            experiment.theory,
            experiment.counts,
            experiment.sample,
        )
        self.estimate, self.class_estimate = experiment.estimate, experiment.class_estimate
        self.class_truth = experiment.class_truth

    def identify(self, number: int, version: str = "") -> None:
        for name, lesson in self.boards.items():
            lesson.lesson, lesson.setup = number, ":".join(filter(None, (version, name)))

    @property
    def setups(self) -> tuple[str, ...]:
        return tuple(lesson.setup for lesson in self.boards.values())

    def under(self, setup: str) -> "Activity":
        """Return the lesson under one of its `setups`, or on the board of that name."""
        known = {lesson.setup: lesson for lesson in self.boards.values()} | {**self.boards}
        return known[one_of(setup, Phrase("lesson.setup"), known)]

    @property
    def outcomes(self) -> tuple[int, ...]:
        return self.experiment.outcomes

    @property
    def names(self) -> tuple[str, ...]:
        return self.experiment.names

    def labels(self, lang: str) -> tuple[str, ...]:
        return tuple(self.experiment.label(outcome, lang) for outcome in self.outcomes)

    def captions(self, lang: str) -> tuple[str, ...]:
        return tuple(self.experiment.caption(outcome, lang) for outcome in self.outcomes)

    @property
    def currency(self) -> str:
        return self.source.currency or self.experiment.currency

    def exact_truth(self) -> Number:
        return self.experiment.truth()

    def heading(self, lang: str) -> str:
        """Return its title, after its number if it has one, and before any other board's name."""
        return super().heading(lang) + (f" ({self.setup_name(lang)})" if self.board else "")

    def setup_name(self, lang: str) -> str:
        if len(self.boards) == 1:
            return super().setup_name(lang)
        return Language(lang).show(self.experiment.board.name)  # type: ignore[attr-defined]

    @cached_property
    def steps(self) -> tuple[str, ...]:
        """The names of the steps that it has, in order."""
        has = {"exercises": self.exercises, "practice": self.practice}
        lacks = {step for step, content in has.items() if not content} | {*self.source.without}
        lacks |= set() if self.dilemma else {"table", "table_again"}
        every = in_order(self.source.order, len(self.source.pages))
        return tuple(step for step in every if step not in lacks)

    def step_title(self, step: str, lang: str) -> str:
        if step in PAGES:
            return plain(self.writer(lang).text(self.source.pages[PAGES.index(step)].title))
        return Language(lang)(f"lesson.step.{step}")

    @property
    def after_model(self) -> tuple[str, ...]:
        """The steps that stay shut until the model is shown."""
        return self.steps[self.steps.index("model") + 1 :]

    @cached_property
    def practice_source(self) -> Source:
        """The file that has its practice: its own, or the questions that suit any experiment."""
        keeps_own = self.source.practice or not self.independent
        return self.source if keeps_own or not 0.05 <= max(self.theory()) <= 0.95 else _usual()

    @cached_property
    def practice(self) -> Sequence[Exercise]:
        return self._kept(self.practice_source.practice, "practice")

    @cached_property
    def dilemma(self) -> Dilemma[Any] | None:
        """The move at the real table, if it has one."""
        kind = self.file.subclass_of(Dilemma)
        wanted = kind and self.source.table and "table" not in self.source.without
        return kind(self, self.experiment) if wanted else None

    @property
    def model_code(self) -> ModelCode | None:
        return None if "code" in self.source.without else self.source.model

    @property
    def stretch(self) -> Stretch | None:
        return None if "stretch" in self.source.without else self.source.stretch

    def scene(self, lang: str, seed: int, guess: float | None) -> Any:
        """Return one seat's `Scene`."""
        return self._scene(self, self.experiment, lang, seed, guess)

    def warm(self) -> None:
        super().warm()
        _ = len(self.figures), self.dilemma and self.dilemma.worth

    def played(self, seed: int, count: int) -> list[Try]:
        """Return the first tries of a seat that always takes its first choice."""
        tries: list[Try] = []
        for place in range(min(count, self.tries)):
            roller, choice = Roller(seed, place), self.choices(tries)[0]
            made = self.attempt(roller, tries, choice)
            tries.append(made._replace(throws=tuple(roller.throws), choice=choice))
        return tries

    def _meaning(self) -> object:
        """What the experiment does, and not how the file puts it. Stored tries must replay, too."""
        alone = ([int(one == other) for other in self.outcomes] for one in self.outcomes)
        numbers = (self.truth(), *self.theory(), *map(self.estimate, alone))
        played = [(made.outcome, made.throws, made.choice) for made in self.played(1, 20)]
        rounded = ["" if number is None else f"{float(number):.9g}" for number in numbers]
        return self.tries, self.outcomes, rounded, played

    def _known(self) -> Mapping[str, Any]:
        experiment = self.experiment

        def chance(wanted: Any) -> Number:
            return experiment.chance(experiment.select(wanted))

        ranges = {
            f"{who}_{end}": Later(partial(self._usual_estimate, seats, at))
            for who, seats in (("pair", 1), ("class", PAIRS))
            for at, end in enumerate(("least", "most"))
        }
        return {
            "tries": self.tries,
            "pairs": PAIRS,
            "class_tries": PAIRS * self.tries,
            "chance": lambda *outcomes: chance(outcomes),
            "at_least": lambda first: chance(Span(first=math.ceil(first))),
            "at_most": lambda last: chance(Span(last=math.floor(last))),
            "likeliest": lambda rank: self.experiment.odds[self._ranked(rank)],
            "mean": Later(lambda: experiment.mean(self.theory())),
            "variance": Later(experiment.variance),
            "spread": Later(lambda: math.sqrt(experiment.variance())),
            "one_try": Later(lambda: in_both(lambda say: escaped(experiment.one_try(say.code)))),
            "axis": Later(lambda: in_both(lambda say: escaped(self.axis(say.code)))),
            "predicted": Later(
                lambda: in_both(lambda say: escaped(experiment.predicted(say.code)))
            ),
            "theory_table": Later(lambda: in_both(self._theory_table)),
            **ranges,
            **experiment.figures(),
        }

    def _styles(self) -> dict[str, Callable[[Any, str], str]]:
        def likeliest(rank: int, lang: str) -> str:
            return escaped(self.experiment.label(self._ranked(rank), lang))

        return super()._styles() | {"likeliest": likeliest}

    def _ranked(self, rank: int) -> int:
        """Return the likeliest outcome for 1, the next for 2, and so on round and round."""
        odds = self.experiment.odds
        return sorted(odds, key=lambda outcome: (-odds[outcome], outcome))[
            int(rank - 1) % len(odds)
        ]

    def _theory_table(self, say: Language) -> str:
        experiment, writer = self.experiment, self.writer(say.code)
        if len(self.outcomes) > _MOST_ROWS:
            return ""

        def amount(value: Number, places: int) -> str:
            return (
                writer.money(value, places) if self.unit == "money" else say.number(value, places)
            )

        def row(outcome: int, chance: Number) -> list[str]:
            label = escaped(experiment.label(outcome, say.code))
            exact = str(chance) if is_simple(chance) else ""
            percent = say.percent(chance, min(6, max(1, significant_places(100 * chance))))
            if experiment.event is not None:
                cells = [label, exact or percent, percent if exact else ""]
                return [
                    f"**{one}**" if one and outcome in experiment.event else one for one in cells
                ]
            value = experiment.values[outcome]
            worth = [amount(value, 0 if value == int(value) else 2)] * self.experiment.has_values
            return [label, *worth, exact or percent, amount(value * chance, 3)]

        rows = list(map(row, self.outcomes, self.theory()))
        head = [escaped(self.axis(say.code)), self.text(say.code, "chance"), ""]
        if experiment.event is None:
            head[1:] = [self.text(say.code, key) for key in ("value", "chance", "product")]
            total = f"**{amount(experiment.mean(self.theory()), 3)}**"
            rows.append([self.text(say.code, "total"), "", "1", total])
            if not self.experiment.has_values:
                del head[1], rows[-1][1]
        return markdown_table(head, rows)

    def _usual_estimate(self, seats: int, end: int) -> float:
        """Return an end of the range of nine in ten simulated estimates by so many seats."""
        estimates = self._estimates[seats]
        cut = len(estimates) // 20
        return (estimates[cut], estimates[-1 - cut])[end] if estimates else self.truth()

    @cached_property
    def _estimates(self) -> dict[int, list[float]]:
        seats = self.experiment.samples(_SIMULATED * PAIRS).tolist()
        classes = (self.class_estimate(seats[at::_SIMULATED]) for at in range(_SIMULATED))
        found = {1: map(self.estimate, seats[:_SIMULATED]), PAIRS: classes}
        return {n: sorted(one for one in found[n] if one is not None) for n in found}

    def _usual_unit(self) -> Unit:
        is_money = self.source.currency and self.experiment.unit == "number"
        return "money" if is_money and self.experiment.has_values else self.experiment.unit

    def _usual_decimals(self) -> int:
        if self.unit != "share":
            return 2
        return min(6, max(1, significant_places(100 * Fraction(self.truth()))))

    def _usual_range(self) -> tuple[float, float]:
        if self.unit == "share" or self.experiment.event is not None:
            return 0, 1
        if self.source.prediction.most and self.experiment.setting.values is None and self.names:
            return 0, self.source.prediction.most
        values = self.experiment.values.values()
        return float(min(values)), float(max(values))
