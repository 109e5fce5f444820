"""Buy one lottery ticket or a million, and watch the mean payout jump and settle."""

import dataclasses
import math
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from boardlab._base.errors import BadInput, one_of, whole_number
from boardlab._base.numbers import parse_whole
from boardlab._base.text import Language, Phrase
from boardlab.engine.chance import Chance, Throw
from boardlab.firstflat.odds import LotteryOdds
from boardlab.firstflat.rules import Lottery
from boardlab.firstflat.screens.lottery import charts
from boardlab.firstflat.screens.lottery.streak_graph import short_money, streak_graph
from boardlab.firstflat.screens.lottery.tickets import Tickets
from boardlab.ui import markup
from boardlab.ui.behaviours import chart, slot
from boardlab.ui.markup import Child, Element, button, el
from boardlab.ui.offloaded import Offloaded
from boardlab.ui.screen import Host, Screen, action
from boardlab.ui.table import pieces
from boardlab.ui.table.fields import naming_fields, reading

BATCHES = (1, 100, 1_000_000)
_LABELS = {
    name: Phrase(f"lottery_explorer.field.{name}")
    for name in ("sides", "prizes", "factor", "cap", "stake")
}
#: An endless streak is drawn this far.
_HITS_DRAWN = 8


class _Theory(NamedTuple):
    design: Lottery
    mean: Fraction | float
    deviation: float
    #: By number of hits. Where the design has more, the last stands for them all.
    chances: list[float]
    graph: Element


class LotteryScreen(Screen):
    STYLES = (Path(pieces.__file__).with_suffix(".css"), Path(__file__).with_suffix(".css"))

    def __init__(self, host: Host, design: Lottery | None = None, seed: int | None = None) -> None:
        super().__init__(host)
        self.design = LotteryOdds(design).design
        if seed is not None:
            whole_number(seed, Phrase("engine.input.seed"), 0, 2**64)
        self._random = np.random.default_rng(seed)
        given = vars(self.design) | {"prizes": self.design.prizes[0]}
        self._typed = {name: "" if given[name] is None else str(given[name]) for name in _LABELS}
        self._problem: Phrase | str = ""
        self._theory = Offloaded(host, _theory)
        self.again()

    @action
    def field(self, name: str, value: str) -> None:
        self._typed[one_of(name, "field", _LABELS)] = value[:20]
        try:
            design, self._problem = self._typed_design(), ""
        except BadInput as error:
            design, self._problem = self.design, error.message
        if design != self.design:
            self.design = design
            self.again()

    @action
    def again(self) -> None:
        self._tickets = Tickets(Counter())
        self._faces: list[int] = []

    @action
    def buy(self, tickets: int) -> None:
        whole_number(tickets, "tickets", 1, max(BATCHES))
        if self._problem:
            return
        self._faces, before = [], self._tickets

        def take(bought: Tickets) -> None:
            if self._tickets is before:
                self._tickets = bought

        if tickets == 1:
            draw = LotteryOdds(self.design).play(self._roll)
            take(before.and_these(np.array([draw.hits]), np.array([float(draw.payout)])))
        else:
            seed = int(self._random.integers(2**63))
            self.host.offload(partial(before.and_sample, self.design, tickets, seed), take)

    def _typed_design(self) -> Lottery:
        numbers: dict[str, Any] = {}
        for name, typed in self._typed.items():
            with reading(_LABELS[name]):
                numbers[name] = parse_whole(typed) if typed.strip() or name != "cap" else None
        numbers["prizes"] = (numbers["prizes"], *self.design.prizes[1:])
        hit = self.design.hit if numbers["sides"] == self.design.sides else None
        with naming_fields(_LABELS):
            return dataclasses.replace(self.design, hit=hit, **numbers)

    def _roll(self, dice: Chance[Throw]) -> Throw:
        throw = dice.sample(self._random.random())
        self._faces += throw.faces
        return throw

    def _text(self, key: str, /, **values: object) -> str:
        return self.say(f"lottery_explorer.{key}", **values)

    def parts(self) -> Mapping[str, Child]:
        controls = el("div.bl-lottery-controls", self._form(), self._buying(), slot("figures"))
        return {"page": [controls, slot("charts", "div.bl-lottery-charts"), slot("graph")]}

    def slow_parts(self) -> Mapping[str, Child]:
        theory = self._theory(self.design, self.viewer.lang)
        if theory is None:
            return {}
        levels = {
            self._text("mean"): float(theory.mean),
            self._text("field.stake"): self.design.stake,
        }
        titles = self._text("running"), self._text("tickets")
        running = charts.running_mean(*titles, self._tickets.means, levels, self.say.code)
        drawn = chart(running), chart(self._payouts(theory))
        return {"figures": self._figures(theory), "charts": drawn, "graph": theory.graph}

    def _form(self) -> Element:
        fields = (
            markup.labelled(
                self.say.show(_LABELS[name]),
                markup.number_field(name, typed, placeholder="∞" if name == "cap" else None),
            )
            for name, typed in self._typed.items()
        )
        return el(
            "section", fields, el("p.bl-problem", self.say.show(self._problem), role="status")
        )

    def _buying(self) -> Element:
        buys = (
            button(
                self._text("buy", tickets=count),
                {"type": "buy", "tickets": count},
                primary=count == 1,
                disabled=bool(self._problem),
                data_repeats=True,
            )
            for count in BATCHES
        )
        return el(
            "section",
            el("p", self._text("rules", face=self.design.face)),
            markup.row(buys, button(self._text("again"), {"type": "again"})),
            bool(self._faces) and pieces.dice(self._faces, self._tickets.hits.total()),
        )

    def _figures(self, theory: _Theory) -> Element:
        money = partial(short_money, self.say)
        tickets, paid = self._tickets.hits.total(), self._tickets.paid
        rows = {
            "tickets": self.say.number(tickets),
            "balance": money(paid - tickets * self.design.stake),
            "best": money(self._tickets.best),
            "seen": money(paid / tickets, 3) if tickets else "–",
            "mean": money(theory.mean, 3),
            "deviation": money(theory.deviation, 2),
        }
        gain = theory.mean - theory.design.stake
        verdict = "fair" if gain == 0 else "buyer_gains" if gain > 0 else "bank_gains"
        said = el(
            "p.bl-verdict", self._text(verdict, amount=money(abs(gain), 3)), data_fair=not gain
        )
        table = markup.facts((self._text(key), shown) for key, shown in rows.items())
        return el("section", said, table, aria_live="polite")

    def _payouts(self, theory: _Theory) -> Any:
        """A bar for each prize, however many streaks pay it."""
        design, last = theory.design, len(theory.chances) - 1
        chances: dict[int, float] = {}
        for hits, chance in enumerate(theory.chances):
            chances[design.prize(hits)] = chances.get(design.prize(hits), 0) + chance
        counts = dict.fromkeys(chances, 0)
        for hits, count in self._tickets.hits.items():
            counts[design.prize(min(hits, last))] += count
        and_more = design.cap != last and design.prize(last + 1) > design.prize(last)
        names = [
            "≥ " * (and_more and prize == design.prize(last)) + short_money(self.say, prize)
            for prize in chances
        ]
        shown = names, list(chances.values()), list(counts.values())
        return charts.payouts(self._text("payouts"), *shown, self.say.code)


def _theory(design: Lottery, lang: str) -> _Theory:
    odds = LotteryOdds(design)
    drawn = LotteryOdds(
        dataclasses.replace(design, cap=min(design.cap or _HITS_DRAWN, _HITS_DRAWN))
    )
    graph = streak_graph(drawn, Language(lang), cut=drawn.design != design)
    chances = list(map(float, drawn.hit_chances().values()))
    return _Theory(design, odds.mean(), math.sqrt(odds.variance()), chances, graph)
