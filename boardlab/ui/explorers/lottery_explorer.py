"""Buy one lottery ticket or a million, and watch the mean payout jump and settle."""

import dataclasses
import json
import math
from collections import Counter
from typing import Any

import numpy as np
import traitlets

from boardlab._base.errors import whole_number
from boardlab._base.numbers import parse_whole
from boardlab._base.text import Phrase
from boardlab.engine.chance import Chance, Throw
from boardlab.firstflat.odds import LotteryOdds
from boardlab.firstflat.rules import Lottery
from boardlab.plots import lottery
from boardlab.ui import markup
from boardlab.ui.firstflat.streak_graph import streak_graph
from boardlab.ui.markup import Element, button, el
from boardlab.ui.table import pieces
from boardlab.ui.table.fields import naming_fields, reading
from boardlab.widgets.base import Message, Widget, bundle, figure_json

BATCHES = (1, 100, 1_000_000)
_FIELDS = ("sides", "factor", "cap", "stake")
#: An endless streak is drawn this far.
_HITS_DRAWN = 8
_POINTS_A_BATCH = 150
_MOST_POINTS = 3_000


class LotteryExplorer(Widget):
    """`design` is a `firstflat.Lottery`, by default the game's; it can be changed in the widget."""

    _esm = bundle(
        "dom.js",
        "plot.js",
        "patch.js",
        "lottery_explorer.js",
        "base.css",
        "../table/pieces.css",
        "../table/table.css",
        "lottery_explorer.css",
    )

    _controls = traitlets.Unicode().tag(sync=True)
    _graph = traitlets.Unicode().tag(sync=True)
    _figures = traitlets.List(traitlets.Unicode()).tag(sync=True)

    def __init__(
        self, design: Lottery | None = None, lang: str = "en", seed: int | None = None
    ) -> None:
        odds = LotteryOdds(design)
        if seed is not None:
            whole_number(seed, Phrase("engine.input.seed"), 0, 2**64)
        super().__init__(lang)
        self._faces: list[int] = []
        self._random = np.random.default_rng(seed)
        self._typed: dict[str, Any] = {name: getattr(odds.design, name) for name in _FIELDS}
        self._start(odds)

    @property
    def design(self) -> Lottery:
        return self._odds.design

    def __repr__(self) -> str:
        return "<lottery explorer>"

    def _on_buy(self, message: Message) -> None:
        tickets = whole_number(message["tickets"], "tickets", 1, max(BATCHES))
        self._faces = []
        if tickets == 1:
            draw = self._odds.play(self._roll)
            hits, payouts = np.array([draw.hits]), np.array([float(draw.payout)])
        else:
            drawn = self._odds.sample(tickets, seed=int(self._random.integers(2**63)))
            hits, payouts = drawn["hits"].to_numpy(), drawn["payout"].to_numpy()
        self._record(hits, payouts)
        self._show()

    def _on_again(self, message: Message) -> None:
        self._start(self._odds)

    def _on_field(self, message: Message) -> None:
        self._typed[message["name"]] = message["value"]

    def _on_design(self, message: Message) -> None:
        numbers: dict[str, Any] = {}
        labels = {name: Phrase(f"lottery_explorer.field.{name}") for name in _FIELDS}
        for name, label in labels.items():
            typed = "" if self._typed[name] is None else str(self._typed[name]).strip()
            with reading(label):
                numbers[name] = None if name == "cap" and not typed else parse_whole(typed)
        with naming_fields(labels):
            design = dataclasses.replace(self.design, hit=None, **numbers)
        self._start(LotteryOdds(design))

    def _roll(self, dice: Chance[Throw]) -> Throw:
        throw = dice.sample(self._random.random())
        self._faces += throw.faces
        return throw

    def _start(self, odds: LotteryOdds) -> None:
        drawn = dataclasses.replace(
            odds.design, cap=min(odds.design.cap or _HITS_DRAWN, _HITS_DRAWN)
        )
        self._odds, self._drawn = odds, LotteryOdds(drawn)
        self._graph = json.dumps(streak_graph(self._drawn, self.say, cut=drawn != odds.design))
        self._hits: Counter[int] = Counter()
        self._total = self._best = 0.0
        self._means: list[tuple[int, float]] = []
        self._faces = []
        self._show()

    def _record(self, hits: Any, payouts: Any) -> None:
        """Keep some points of the running mean: spread over the axis, and at the largest prizes."""
        before, count = self._hits.total(), len(payouts)
        means = (self._total + payouts.cumsum()) / np.arange(before + 1, before + count + 1)
        spread = np.geomspace(before + 1, before + count, _POINTS_A_BATCH).round() - before - 1
        jumps = np.argsort(-payouts, kind="stable")[:20]
        kept = np.unique(np.concatenate([spread, jumps, jumps - 1]).clip(0, count - 1)).astype(int)
        self._means += [(before + 1 + at, float(means[at])) for at in kept.tolist()]
        if len(self._means) > _MOST_POINTS:
            self._means = self._means[::-2][::-1]
        self._hits.update(dict(enumerate(np.bincount(hits).tolist())))
        self._total += float(payouts.sum())
        self._best = max(self._best, float(payouts.max()))

    def _text(self, key: str, /, **values: object) -> str:
        return self.say(f"lottery_explorer.{key}", **values)

    def _show(self) -> None:
        design, drawn = self.design, self._drawn.design
        levels = {
            self._text("mean"): float(self._odds.mean()),
            self._text("field.stake"): design.stake,
        }
        chances = [float(chance) for chance in self._drawn.hits()]
        prizes = [self.say.money(design.prize(hits)) for hits in range(len(chances))]
        counts = [self._hits[hits] for hits in range(len(chances) - 1)]
        if drawn.cap != design.cap:
            prizes[-1] = f"≥ {prizes[-1]}"
        counts.append(self._hits.total() - sum(counts))
        figures = (
            lottery.running_mean(
                self._text("running"), self._text("tickets"), self._means, levels, self.lang
            ),
            lottery.payouts(self._text("payouts"), prizes, chances, counts, self.lang),
        )
        with self.hold_sync():
            self._controls = json.dumps(
                el("div.bl-lottery-controls", self._buying(), self._figures_so_far(), self._form())
            )
            self._figures = list(map(figure_json, figures))

    def _buying(self) -> Element:
        buys = (
            button(self._text("buy", tickets=count), {"type": "buy", "tickets": count}, count == 1)
            for count in BATCHES
        )
        return el(
            "section",
            el("p", self._text("rules", face=self.design.face)),
            markup.row(buys, button(self._text("again"), {"type": "again"})),
            el("div.bl-outcome.bl-streak", pieces.dice(self._faces, self._hits.total())),
        )

    def _figures_so_far(self) -> Element:
        say, tickets = self.say, self._hits.total()
        rows = {
            "tickets": say.number(tickets),
            "balance": say.money(self._total - tickets * self.design.stake),
            "best": say.money(self._best),
            "seen": say.money(self._total / tickets, decimals=3) if tickets else "–",
            "mean": say.money(self._odds.mean(), decimals=3),
            "deviation": say.money(math.sqrt(self._odds.variance()), decimals=2),
        }
        table = markup.facts((self._text(key), shown) for key, shown in rows.items())
        return el("section", table, aria_live="polite")

    def _form(self) -> Element:
        fields = (
            markup.labelled(
                self._text(f"field.{name}"),
                markup.number_field(
                    name, self._typed[name], placeholder="∞" if name == "cap" else None
                ),
            )
            for name in _FIELDS
        )
        return el("form", fields, button(self._text("apply"), None), send={"type": "design"})
