"""Two stages: one of several bags or dice is picked unseen, and then drawn from."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from boardlab._base.errors import BadInput, suggestion
from boardlab._base.text import Language, Phrase
from boardlab.engine.chance import Chance
from boardlab.lesson import pictures
from boardlab.lesson.experiments.base import MAX_WORK, AnyResult, Number, Shares, among
from boardlab.lesson.experiments.draws import Draws
from boardlab.lesson.mistakes import mistake
from boardlab.lesson.scene import Drawn, Explorer, Scene, Slider, population
from boardlab.lesson.source import Selection, Source, Span
from boardlab.lesson.tries import Roll, Try
from boardlab.ui.markup import Child, el

_PRIORS = {Fraction(1, one_in) for one_in in (1000, 100, 50, 20, 10, 5, 2)}
#: A wider two-way table would not fit a phone.
_MOST_COLUMNS = 7


class Cases(AnyResult):
    """A result is a case and what its draws came to. A file may name either, to mean all such."""

    KIND = "cases"

    def __init__(self, source: Source, board: str | None = None) -> None:
        super().__init__(source, board)
        cases = self.setting.cases or {}
        for name, case in cases.items():
            if (case.bag is None) == (case.die is None):
                raise mistake(("experiment", "cases", name), "bag_or_die")
        self.are_dice = all(case.die for case in cases.values())
        self.OPTIONS = ("draws", "outcome", "count", *["replace"] * (not self.are_dice))
        self._pick = Chance({name: case.weight for name, case in cases.items()})
        bags = {name: one.bag or Counter(map(str, one.die or ())) for name, one in cases.items()}
        # Every bag lists every item, so that all cases name their results alike.
        items = dict.fromkeys((item for bag in bags.values() for item in bag), 0)
        shared = replace(self.setting, cases=None, replace=self.are_dice or self.setting.replace)
        self.parts = {
            name: Draws(replace(source, experiment=replace(shared, bag=items | bag)))
            for name, bag in bags.items()
        }
        for part in self.parts.values():
            part.most_work = MAX_WORK // len(cases)
        self.first = next(iter(self.parts.values()))

    def play(self, roll: Roll) -> tuple[Hashable, Any]:
        case = roll(self._pick)
        result, rounds = self.parts[case].play(roll)
        return (case, result), rounds

    def result_odds(self) -> Mapping[Any, Number]:
        return {
            (case, result): Fraction(weight, self._pick.denominator) * chance
            for (case, part), weight in zip(self.parts.items(), self._pick.weights, strict=True)
            for result, chance in part.results.items()
        }

    def name_of(self, result: Any) -> str:
        return f"{result[0]} + {super().name_of(result[1])}"

    def cell(self, outcome: int) -> tuple[str, str]:
        """Return the names of an outcome's row and column in the two-way table."""
        case, result = list(self.results)[outcome]
        return case, super().name_of(result)

    def select(self, wanted: Selection) -> frozenset[int]:
        tags = {one: {self.names[one], *self.cell(one)} for one in self.outcomes}
        known = list(dict.fromkeys(name for one in self.outcomes for name in self.cell(one)))
        if isinstance(wanted, Span):
            numbers = (int(name) for name in known if name.removeprefix("-").isdecimal())
            wanted = tuple(among(wanted, numbers))
        names = {*map(str, wanted if isinstance(wanted, tuple) else (wanted,))}
        for name in names.difference(*tags.values()):
            hint = suggestion(name, known)
            raise BadInput(Phrase("lesson_file.outcome", got=name, hint=hint, known=known[:20]))
        return frozenset(one for one in tags if tags[one] & names)

    def word(self, name: str, lang: str) -> str:
        return self.first.word(name, lang)

    def label(self, outcome: int, lang: str) -> str:
        return ", ".join(self.word(name, lang) for name in self.cell(outcome))

    def describe(self, outcomes: frozenset[int], lang: str) -> str:
        for side in (0, 1):
            names = tuple(dict.fromkeys(self.cell(one)[side] for one in sorted(outcomes)))
            if self.select(names) == outcomes:
                return Language(lang).show([self.word(name, lang) for name in names])
        return "; ".join(self.label(one, lang) for one in sorted(outcomes))

    def one_try(self, lang: str) -> str:
        weights = zip(self.parts, self._pick.weights, strict=True)
        cases = [f"{self.word(name, lang)}: {weight}" for name, weight in weights]
        then = (
            f"{self.word(name, lang)} → {one.one_try(lang)}" for name, one in self.parts.items()
        )
        return self.text(lang, "one_try", cases=cases, then=" ".join(then))


class CaseScene(Scene[Cases]):
    def stage(self, tries: Sequence[Try]) -> Child:
        cases = self.experiment
        if not tries:
            blank = pictures.die(None) if cases.are_dice else pictures.chip("?")
            waiting = pictures.handful([[blank] * cases.first.draws])
            return [waiting, pictures.headline(self.text("ready"))]
        last = tries[-1]
        case, result = (cases.word(name, self.lang) for name in cases.cell(last.outcome))
        drawn = pictures.handful([list(map(self._item, items)) for items in last.detail or ()])
        # The case comes to light a moment after what was drawn.
        said = pictures.headline([el("big", case), result], self.mood(last), turn=2)
        return [drawn, said]

    def mood(self, made: Try) -> str:
        if made.outcome not in (self.experiment.given or ()):
            return "" if self.experiment.given else super().mood(made)
        return super().mood(made) or "bad"

    def tally(self, counts: Sequence[int], latest: int | None) -> Child:
        return self._table(counts, latest) or super().tally(counts, latest)

    def explorers(self) -> list[Explorer]:
        cases = self.experiment
        is_a_case = cases.event in [cases.select(name) for name in cases.parts]
        if not (is_a_case and cases.given and len(cases.parts) > 1):
            return super().explorers()
        prior = cases.chance(cases.event or ())
        priors = Slider(sorted({prior, *_PRIORS}), prior)
        return [Explorer("prior", self._with_prior, priors), self.long_run()]

    def _item(self, item: int | str) -> Child:
        draws = self.experiment.first
        counts = item in (draws.counted or ())
        if self.experiment.are_dice:
            return pictures.die(int(item), "gold" if counts else "")
        return pictures.chip(draws.item_label(item, self.lang), str(item), counts)

    def _table(self, counts: Shares, latest: int | None = None) -> Child:
        cases = self.experiment
        cells = {cases.cell(one): one for one in cases.outcomes}
        columns = list(dict.fromkeys(column for _, column in cells))
        if all(column.isdecimal() for column in columns):
            columns.sort(key=int)
        if len(columns) > _MOST_COLUMNS:
            return None

        def cell(outcome: int | None) -> tuple[int, str]:
            look = "latest" if outcome == latest else "given" * (outcome in (cases.given or ()))
            return (0, "") if outcome is None else (round(counts[outcome]), look)

        rows = {
            cases.word(case, self.lang): [cell(cells.get((case, one))) for one in columns]
            for case in cases.parts
        }
        heads = [cases.word(column, self.lang) for column in columns]
        return pictures.two_way(heads, rows, self.text("total"))

    def _with_prior(self, prior: Fraction) -> Drawn:
        cases, event = self.experiment, self.experiment.event or frozenset()
        usual = cases.chance(event)
        shares = [
            share * (prior / usual if one in event else (1 - prior) / (1 - usual))
            for one, share in enumerate(cases.theory())
        ]
        whole = population(shares)
        return [self._table([share * whole for share in shares]), self.venn(shares)], None
