"""Lesson 7: a flat that may burn, and a street of them."""

from collections.abc import Sequence

from boardlab.lesson import odds, pictures
from boardlab.lesson.activity import PAIRS, Counts
from boardlab.lesson.scene import Drawn, Explorer, Scene, Score, Slider
from boardlab.lesson.shipped.insure.activity import FIRE, Insure
from boardlab.lesson.tries import Try
from boardlab.plots import theme
from boardlab.ui.markup import Child, el

_MOST_FIRES = 10
_FLAME = "M30 52C8 46 16 28 20 20c2 6 4 7 5 8-1-12 4-20 10-26 0 12 14 20 12 34-1 9-8 15-17 16z"


def _house(burning: bool = False, burnt: bool = False) -> Child:
    return el(
        "svg.bl-house" + (".burnt" if burning or burnt else ""),
        el("path.wall", d="M10 30h40v28H10z"),
        el("path.roof", d="M4 32 30 10l26 22z"),
        el("path.window", d="M16 37h10v10H16zM34 39h10v19H34z"),
        burning and el("path.flame", d=_FLAME),
        viewBox="0 0 60 60",
    )


class InsureScene(Scene[Insure]):
    def stage(self, tries: Sequence[Try]) -> Child:
        if not tries:
            return [_house(), self.waiting(3)]
        last = tries[-1]
        fire = not last.outcome
        key = "close" if last.detail <= self.activity.figures["fire_sum"] + 2 else "safe"
        if fire:
            key = "covered" if tries[0].choice == "insure" else "lost"
            key = "again" if any(not made.outcome for made in tries[:-1]) else key
        text = self.text(key, total=last.detail, worth=self.money(self.activity.policy.payout))
        return [
            _house(fire, burnt=not last.state.items),
            pictures.row(pictures.throw(last.throws[0], "red" if fire else "")),
            pictures.headline(text, self.mood(last)),
        ]

    def scores(self, tries: Sequence[Try]) -> list[Score]:
        insured = self.text("yes" if tries[0].choice == "insure" else "no") if tries else "?"
        return [
            (self.text("insured"), insured),
            (self.text("loss"), self.money(-sum(made.cash for made in tries))),
        ]

    def mood(self, made: Try) -> str:
        return "" if made.outcome else "bad"

    def prompt(self, tries: Sequence[Try]) -> str:
        return "" if tries else self.text("prompt")

    def choice_label(self, choice: str) -> str:
        key = f"choice.{choice}" if choice else "go"
        return self.text(key, price=self.money(self.activity.policy.price))

    def pair_by_pair(self, seats: Sequence[Counts]) -> Child:
        return el("div.bl-street", (_house(fires > 0) for fires, _ in seats))

    def explorers(self) -> list[Explorer]:
        return [
            Explorer("street", self._street, again=True),
            Explorer("fires", self._fires, Slider(range(1, 41), PAIRS)),
        ]

    def _street(self, presses: int) -> Drawn:
        classes = [
            [
                self.activity.sample(self.seed + number * PAIRS + pair)[0] > 0
                for pair in range(PAIRS)
            ]
            for number in range(presses + 1)
        ]
        hit, burnt = sum(map(any, classes)), sum(classes[-1])
        return [
            el("div.bl-street", map(_house, classes[-1])),
            el("p", self.text("street.says", burnt=burnt, classes=len(classes), hit=hit)),
        ], None

    def _fires(self, pairs: int) -> Drawn:
        rolls = pairs * self.activity.tries
        chances = list(odds.binomial(rolls, float(FIRE)).values())[: _MOST_FIRES + 1]
        plot = self.plot("fires", percent=True)
        plot.bars(range(len(chances)), chances, [theme.MUTED, *[theme.THEORY] * _MOST_FIRES])
        says = self.text("fires.says", rolls=rolls, chance=self.say.percent(1 - chances[0]))
        return el("p", says), plot


SCENE = InsureScene
