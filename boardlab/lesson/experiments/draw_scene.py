"""The stage of dice, bags and decks, and the pictures of drawing without putting back."""

import math
import random
from typing import TypeVar

from boardlab.lesson import odds, pictures
from boardlab.lesson.experiments.draws import Draws, Item
from boardlab.lesson.prose import significant_places, table
from boardlab.lesson.scene import Drawn, Explorer, Scene, Slider
from boardlab.lesson.source import MAX_DRAWS
from boardlab.lesson.tries import Try
from boardlab.plots import theme
from boardlab.ui.markup import Child, el

D = TypeVar("D", bound=Draws)

#: With more ways or more things than these, the counting is not shown.
_MOST_WAYS, _MOST_THINGS = 10**15, 100


class DrawScene(Scene[D]):
    def choice_label(self, choice: str) -> str:
        return self.text(
            "go" if "go" in self.lesson.source.labels else f"go_of.{self.experiment.thing}"
        )

    def shown(self, made: Try | None) -> Child:
        draws = self.experiment
        if made is None:
            blank = pictures.die(None) if draws.sides else pictures.chip("?")
            return pictures.handful([[blank] * draws.draws])
        # A try that was entered by its outcome has no items.
        return pictures.handful([list(map(self._item, items)) for items in made.detail or ()])

    def explorers(self) -> list[Explorer]:
        draws = self.experiment
        is_a_hand = draws.draws > 1 and not draws.replace and draws.counted is not None
        if not is_a_hand or draws.size > _MOST_THINGS:
            return super().explorers()
        hits = Slider(draws.outcomes, min(draws.event or draws.outcomes))
        sizes = Slider(range(1, min(draws.size, MAX_DRAWS) + 1), draws.draws)
        countable = math.comb(draws.size, draws.draws) <= _MOST_WAYS
        return [
            *[Explorer("hands", self._hands, hits, again=True)] * countable,
            Explorer("back", self._putting_back, sizes),
            *super().explorers(),
        ]

    def _item(self, item: Item) -> Child:
        draws = self.experiment
        counts = item in (draws.counted or ())
        if draws.sides:
            return pictures.die(int(item), "gold" if counts else "")
        return pictures.chip(draws.item_label(item, self.lang), str(item), counts)

    def _sides(self) -> tuple[list[int], list[int]]:
        """Return the places of the things that count, and those of the others."""
        things = [item for item, count in self.experiment.pool for _ in range(count)]
        good = [at for at, item in enumerate(things) if item in (self.experiment.counted or ())]
        return good, [at for at in range(len(things)) if at not in good]

    def _hands(self, hits: int, presses: int) -> Drawn:
        draws, (good, others) = self.experiment, self._sides()
        misses, pick = draws.draws - hits, random.Random(f"{self.seed} {presses}").sample
        choices = {
            "good": (len(good), hits),
            "others": (len(others), misses),
            "all": (draws.size, draws.draws),
        }
        ways = {key: math.comb(n, k) for key, (n, k) in choices.items()}
        rows = (
            [self.text(f"hands.{key}", n=n, k=k), f"C({n},\u00a0{k})", self.say.show(ways[key])]
            for key, (n, k) in choices.items()
        )
        chance = draws.odds[hits]
        percent = self.say.percent(chance, significant_places(100 * chance))
        drawn = {*pick(good, hits), *pick(others, misses)}
        return [
            pictures.ticket(draws.size, good, drawn, numbered=draws.thing == "balls"),
            el("p.bl-muted", self.text("hands.key")),
            el("div.bl-prose", table([], rows)),
            el("p", el("b", self.text("hands.says", **ways, percent=percent))),
        ], None

    def _putting_back(self, count: int) -> Drawn:
        size, good = self.experiment.size, len(self._sides()[0])
        put_back = odds.binomial(count, good / size)
        kept_out = {
            hits: math.comb(good, hits)
            * math.comb(size - good, count - hits)
            / math.comb(size, count)
            for hits in put_back
        }
        seen = [hits for hits in put_back if max(put_back[hits], kept_out[hits]) > 1e-4]
        plot = self.plot("back", percent=True).set(xaxis={"type": "category"})
        plot.bars(seen, map(kept_out.get, seen), theme.THEORY, self.text("back.out"))
        plot.bars(seen, map(put_back.get, seen), theme.MUTED, self.text("back.back"))
        out, back = (self.say.percent(1 - chances[0]) for chances in (kept_out, put_back))
        return el("p", self.text("back.says", out=out, back=back)), plot
