"""Dice, coins, spinners, bags, decks and balls: a few draws, and one number made of them."""

import operator
import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from boardlab._base.errors import suggestion
from boardlab._base.text import Language
from boardlab.engine.chance import Chance, die
from boardlab.lesson.experiments.base import MAX_WORK, AnyResult, Number, after_steps, among
from boardlab.lesson.mistakes import at, mistake
from boardlab.lesson.source import Selection, Source, Span
from boardlab.lesson.tries import MAX_FACES, Roll

Item = int | str
#: What can be drawn, and how many of each.
Pool = tuple[tuple[Item, int], ...]

DECKS = {
    "french": ("2 3 4 5 6 7 8 9 10 jack queen king ace", "clubs diamonds hearts spades"),
    "hungarian": ("7 8 9 10 under over king ace", "acorns bells hearts leaves"),
}
USUAL_LIMIT = 20
#: These keep the exact chances short enough to calculate with, and a try quick to play.
_FINEST_SPINNER, _MOST_WAITING_BITS, _MOST_WAITING_DRAWS = 10**9, 10_000, 1_000
#: What is drawn from these may be kept out.
_CAN_RUN_OUT = ("bag", "deck", "balls")


class Summary(NamedTuple):
    """How an outcome is made of the draws, one at a time."""

    start: Any
    add: Callable[[Any, Any], Any]
    end: Callable[[Any], Hashable] = lambda so_far: so_far


def _extend_run(so_far: tuple[Item | None, int, int], item: Item) -> tuple[Item, int, int]:
    last, length, longest = so_far
    length = length + 1 if item == last else 1
    return item, length, max(length, longest)


def _widen(ends: tuple[int, ...], item: int) -> tuple[int, int]:
    return min((*ends, item)), max((*ends, item))


_OF_NUMBERS = {
    "sum": Summary(0, operator.add),
    "product": Summary(1, operator.mul),
    "max": Summary((), lambda best, item: (max((*best, item)),), max),
    "min": Summary((), lambda best, item: (min((*best, item)),), min),
    "difference": Summary((), _widen, lambda ends: ends[1] - ends[0]),
}
_OF_ANY = {
    "distinct": Summary(frozenset(), lambda seen, item: seen | {item}, len),
    "run": Summary((None, 0, 0), _extend_run, lambda so_far: so_far[2]),
}


@lru_cache(maxsize=4096)
def _chance(pool: Pool) -> Chance[Item]:
    return Chance({item: count for item, count in pool if count})


class Draws(AnyResult):
    KIND = "draws"
    most_work = MAX_WORK

    def __init__(self, source: Source, board: str | None = None) -> None:
        super().__init__(source, board)
        setting = self.setting
        self.thing = next(key for key in setting.SOURCES if getattr(setting, key) is not None)
        self.OPTIONS = ("outcome", "count", "until", "limit")
        self.OPTIONS += {"spinner": ("draws",), "dice": (), "coins": ()}.get(
            self.thing, ("draws", "replace")
        )
        self.sides = setting.dice or ()
        self.draws = len(self.sides) or setting.coins or setting.draws or 1
        self.replace = self.thing not in _CAN_RUN_OUT or bool(setting.replace)
        self.typed = 0 < len(self.sides) <= MAX_FACES
        self.large_dice = max(self.sides, default=0) > 9
        self.one_face = len(self.sides) == 1 and setting.until is None
        self.pool = self._pool()
        self.counted = self._counted()
        self.summary = self._summary()
        self.size = sum(count for _, count in self.pool)
        if not self.replace and self.draws > self.size:
            raise mistake(("experiment", "draws"), "too_few", draws=self.draws, size=self.size)

    def play(self, roll: Roll) -> tuple[Hashable, Any]:
        """The picture gets the items that were drawn, a list for each round."""
        result, _, items = self._round(self.pool, roll)
        return result, [items]

    def result_odds(self) -> Mapping[Any, Number]:
        def step(state: tuple[Pool, Any], number: int, roll: Roll) -> tuple[Pool, Any]:
            item, left = self._draw(state[0], number, roll)
            return left, self.summary.add(state[1], item)

        odds: dict[Hashable, Fraction] = {}
        start = self._lumped_pool(), self.summary.start
        # Keeping a draw out copies the pool, so each step through a large one counts for more.
        most = self.most_work // (1 if self.replace else 1 + len(start[0]) // 10)
        for (_, so_far), chance in after_steps(step, start, self.draws, most).items():
            result = self.summary.end(so_far)
            odds[result] = odds.get(result, 0) + chance
        return odds

    def word(self, name: str, lang: str) -> str:
        if self.setting.deck == "hungarian" and name == "hearts":
            return self.text(lang, "hungarian_hearts")
        whole = super().word(name, lang)
        if whole != name or " + " not in name:
            return whole
        return " + ".join(self.word(part, lang) for part in name.split(" + "))

    def item_label(self, item: Item, lang: str) -> str:
        if self.thing != "deck":
            return self.word(str(item), lang)
        rank, suit = (self.word(part, lang) for part in str(item).split())
        return self.text(lang, "card", rank=rank, suit=suit)

    def axis(self, lang: str) -> str:
        if "axis" in self.source.labels:
            return super().axis(lang)
        what = self._words(self._count(), lang)
        return self.text(lang, f"axis_of.{self._summary_name()}", what=what)

    def one_try(self, lang: str) -> str:
        if "one_try" in self.source.labels:
            return super().one_try(lang)
        key = self.thing + ("_one" if self.draws == 1 else "")
        if self.thing == "dice" and {*self.sides} != {6}:
            key += "_sided"
        shares = self.setting.spinner or self.setting.bag or {}
        contents = [f"{self.word(name, lang)}: {share}" for name, share in shares.items()]
        back = self.text(lang, "put_back" if self.replace else "not_put_back")
        known = {"contents": contents, "back": back, "size": self.size}
        sides = self.sides[:1] if len({*self.sides}) == 1 else self.sides
        return self.text(lang, f"one.{key}", count=self.draws, sides=sides, **known)

    def _draw(self, pool: Pool, number: int, roll: Roll) -> tuple[Item, Pool]:
        """Return one item, and what is left to draw from."""
        item = roll(die(self.sides[number]) if self.sides else _chance(pool))
        if self.replace:
            return item, pool
        return item, tuple((one, count - (one == item)) for one, count in pool)

    def _round(self, pool: Pool, roll: Roll) -> tuple[Hashable, Pool, list[Item]]:
        so_far, items = self.summary.start, []
        for number in range(self.draws):
            item, pool = self._draw(pool, number, roll)
            so_far = self.summary.add(so_far, item)
            items.append(item)
        return self.summary.end(so_far), pool, items

    def _lumped_pool(self) -> Pool:
        """Where items are only counted, one of each side can stand for all the others."""
        if self.counted is None:
            return self.pool
        sides = ([one for one in self.pool if (one[0] in self.counted) == on] for on in (1, 0))
        return tuple((side[0][0], sum(count for _, count in side)) for side in sides if side)

    def _pool(self) -> Pool:
        setting = self.setting
        if setting.deck:
            ranks, suits = map(str.split, DECKS[setting.deck])
            return tuple((f"{rank} {suit}", 1) for suit in suits for rank in ranks)
        if setting.coins:
            return ("heads", 1), ("tails", 1)
        if highest := setting.balls or max(self.sides, default=0):
            return tuple((number, 1) for number in range(1, highest + 1))
        weights = setting.bag or {}
        if setting.spinner:
            with at("experiment", "spinner"):
                spinner = Chance(setting.spinner)
            if spinner.denominator > _FINEST_SPINNER:
                raise mistake(("experiment", "spinner"), "too_fine", most=_FINEST_SPINNER)
            weights = dict(zip(spinner.outcomes, spinner.weights, strict=True))
        are_numbers = all(re.fullmatch("0|-?[1-9][0-9]{0,8}", name) for name in weights)
        return tuple((int(name) if are_numbers else name, n) for name, n in weights.items())

    def _count(self) -> Selection | None:
        """Return the items to count as the file names them. Coins count heads unless it says."""
        setting = self.setting
        return (
            "heads" if setting.coins and not (setting.count or setting.outcome) else setting.count
        )

    def _counted(self) -> frozenset[Item] | None:
        if (wanted := self._count()) is None:
            return None
        place = "experiment", "count" if self.setting.count is not None else "until"
        tags = {
            item: str(item).split() if self.setting.deck else [str(item)] for item, _ in self.pool
        }
        known = list(dict.fromkeys(tag for names in tags.values() for tag in names))
        for name in (names := self._listed(wanted, known)) or [""]:
            if name not in known:
                raise mistake(place, "item", got=name, hint=suggestion(name, known), known=known)
        return frozenset(item for item in tags if {*names} & {*tags[item]})

    def _listed(self, wanted: Selection, known: Sequence[str]) -> list[str]:
        if isinstance(wanted, Span):
            numbers = [int(name) for name in known if name.removeprefix("-").isdecimal()]
            wanted = tuple(among(wanted, numbers))
        return [str(name) for name in (wanted if isinstance(wanted, tuple) else (wanted,))]

    def _words(self, wanted: Selection | None, lang: str) -> str:
        if isinstance(wanted, Span):
            first, last = ("…" if end is None else end for end in (wanted.first, wanted.last))
            return f"{first}–{last}"
        names = [] if wanted is None else self._listed(wanted, ())
        return Language(lang).show([self.word(name, lang) for name in names])

    def _summary_name(self) -> str:
        if self.counted is not None:
            return "count"
        adds_up = isinstance(self.pool[0][0], int) and self.draws > 1
        return self.setting.outcome or ("sum" if adds_up else "items")

    def _summary(self) -> Summary:
        name, counted = self._summary_name(), self.counted
        if counted is not None and self.setting.outcome:
            raise mistake(("experiment", "outcome"), "outcome_and_count")
        if counted is not None:
            return Summary(0, lambda count, item: count + (item in counted))
        if self.setting.deck:
            raise mistake(("experiment", "deck"), "deck_needs_count")
        if name in _OF_NUMBERS and isinstance(self.pool[0][0], str):
            raise mistake(("experiment", "outcome"), "not_numbers", outcome=name)
        order = [item for item, _ in self.pool].index
        items = Summary(
            (),
            lambda drawn, item: tuple(sorted((*drawn, item), key=order)),
            lambda drawn: drawn if drawn[1:] else drawn[0],
        )
        return (_OF_NUMBERS | _OF_ANY).get(name, items)


class Waiting(Draws):
    """Rounds of draws until one succeeds. The outcome is their number."""

    def __init__(self, source: Source, board: str | None = None) -> None:
        super().__init__(source, board)
        if not self.replace and self.draws > 1:
            raise mistake(("experiment", "draws"), "wait_one_by_one")
        one_round = super().result_odds()
        wanted = self.setting.until
        assert wanted is not None
        known = [self.name_of(result) for result in one_round]
        names = ["1"] if self._waits_for_an_item() else self._listed(wanted, known)
        for name in names or [""]:
            if name not in known:
                hint = suggestion(name, known)
                raise mistake(("experiment", "until"), "outcome", got=name, hint=hint, known=known)
        self._successes = {result for result in one_round if self.name_of(result) in names}
        self._success = sum(one_round[result] for result in self._successes)
        self.limit = self.setting.limit or USUAL_LIMIT
        bits = Fraction(self._success).denominator.bit_length() * self.limit
        if self.limit * self.draws > _MOST_WAITING_DRAWS or bits > _MOST_WAITING_BITS:
            raise mistake(("experiment", "limit"), "long_wait")
        self.open_end = self.limit + 1 if self.limit + 1 in self.odds else None
        self.typed = self.typed and self.limit * self.draws <= MAX_FACES

    def play(self, roll: Roll) -> tuple[Hashable, Any]:
        pool, rounds = self.pool, []
        for number in range(1, self.limit + 1):
            result, pool, items = self._round(pool, roll)
            rounds.append(items)
            if result in self._successes:
                return number, rounds
        return self.limit + 1, rounds

    def result_odds(self) -> Mapping[Any, Number]:
        def step(state: Pool | int, number: int, roll: Roll) -> Pool | int:
            if isinstance(state, int):
                return state
            if self.replace:
                # Every round is like the first, whose chance is known.
                return number + 1 if roll(succeeds) else state
            result, left, _ = self._round(state, roll)
            return number + 1 if result in self._successes else left

        succeeds = Chance({True: self._success, False: 1 - self._success})
        start: Any = self._lumped_pool()
        ends = after_steps(step, start, self.limit, self.most_work).items()
        return {end if isinstance(end, int) else self.limit + 1: chance for end, chance in ends}

    def variance(self) -> Number:
        hidden = self._beyond_limit()[1] if self.open_end and not self.setting.values else 0
        return super().variance() + self.odds.get(self.limit + 1, 0) * hidden

    def axis(self, lang: str) -> str:
        return self.text(lang, "axis" if "axis" in self.source.labels else "axis_of.waiting")

    def one_try(self, lang: str) -> str:
        if "one_try" in self.source.labels:
            return super().one_try(lang)
        wanted = self._words(self.setting.until, lang)
        if not self._waits_for_an_item() and self._summary_name() != "items":
            what = self._words(self._count(), lang)
            wanted = f"{self.text(lang, f'axis_of.{self._summary_name()}', what=what)} = {wanted}"
        key = "until" if self.thing not in _CAN_RUN_OUT else f"until_{self.replace}".lower()
        return f"{super().one_try(lang)} {self.text(lang, key, wanted=wanted, limit=self.limit)}"

    def _waits_for_an_item(self) -> bool:
        setting = self.setting
        return self.draws == 1 and setting.count is None and setting.outcome is None

    def _count(self) -> Selection | None:
        return self.setting.until if self._waits_for_an_item() else super()._count()

    def _usual_values(self) -> Mapping[int, Number]:
        """A try that is cut off counts as the mean of such tries, so the whole mean is true."""
        values = dict(super()._usual_values())
        if self.open_end:
            values[self.open_end] = self.limit + self._beyond_limit()[0]
        return values

    def _beyond_limit(self) -> tuple[Number, Number]:
        """Return the mean and the variance of the rounds that a cut-off try still needs."""
        if self.replace:
            return 1 / self._success, (1 - self._success) / self._success**2
        good, left = self._success * self.size, self.size - self.limit
        mean = (left + 1) / (good + 1)
        return mean, mean * good * (left - good) / ((good + 1) * (good + 2))
