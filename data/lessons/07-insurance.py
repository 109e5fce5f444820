"""A fire is rare for one flat and common in a class."""

from collections.abc import Sequence
from functools import partial
from typing import Any, ClassVar

from boardlab import firstflat
from boardlab.firstflat.odds import insurance, throw_luck
from boardlab.firstflat.odds.ring import landing_shares
from boardlab.firstflat.odds.situation import board_and_rules
from boardlab.firstflat.referee.fortune import obey
from boardlab.firstflat.referee.sandbox import ME, Sandbox
from boardlab.firstflat.state import Player
from boardlab.lesson import odds, pictures
from boardlab.lesson.activity import Activity
from boardlab.lesson.dilemma import Dilemma, Players, Worth, first_flat_after_roll, landing_on
from boardlab.lesson.experiments.base import PAIRS, Counts, Experiment, Shares
from boardlab.lesson.scene import Drawn, Explorer, Scene, Score, Slider
from boardlab.lesson.tries import Roll, Try
from boardlab.plots import theme
from boardlab.ui.markup import Child, el

BOARD, RULES = board_and_rules(None, None)
#: The most that a player has to lose for long: with the flat as well, they would have won.
ITEMS = [item for item in BOARD.list_prices if item != "flat"]
POLICY = insurance(1, {"items": ITEMS})
FIRE_SUM = next(line.sum for line in BOARD.luck if line.effect == "fire")


class Insure(Experiment):
    names = ("fire", "safe")

    def choices(self, past: Sequence[Try]) -> tuple[str, ...]:
        return ("",) if past else ("insure", "risk")

    def attempt(self, roll: Roll, past: Sequence[Try], choice: str) -> Try:
        """The state is the player afterwards. Of the table's lines, only the fire is obeyed."""
        line, insures = throw_luck(roll, BOARD), choice == "insure"
        owner = past[-1].state if past else Player(items=ITEMS, insurance=insures)
        premium = POLICY.price if insures else 0
        if line.effect != "fire":
            return Try(1, -premium, owner, line.sum)
        alone = Sandbox(BOARD, RULES, owner)
        before, after = alone.view.wealth(ME), alone.after(partial(obey, line=line))
        return Try(0, after.wealth(ME) - before - premium, after.player(ME), line.sum)

    def quantity(self, shares: Shares) -> float:
        return odds.at_least_once(float(shares[0]), PAIRS * self.tries)


def figures(lesson: Activity) -> dict[str, Any]:
    square = next(at for at, one in enumerate(BOARD.squares, 1) if one.kind == "luck")
    return {
        "worth": POLICY.payout,
        "premium": POLICY.price,
        "break_even": POLICY.break_even_rolls,
        "fire_sum": FIRE_SUM,
        "lines": len(BOARD.luck),
        "everything": sum(BOARD.list_prices.values()),
        # The token follows no arrows.
        "turns_a_roll": 1 / float(landing_shares()[square]),
    }


MOST_FIRES = 10
FLAME = "M30 52C8 46 16 28 20 20c2 6 4 7 5 8-1-12 4-20 10-26 0 12 14 20 12 34-1 9-8 15-17 16z"


def _house(burning: bool = False, burnt: bool = False) -> Child:
    return el(
        "svg.bl-house" + (".burnt" if burning or burnt else ""),
        el("path.wall", d="M10 30h40v28H10z"),
        el("path.roof", d="M4 32 30 10l26 22z"),
        el("path.window", d="M16 37h10v10H16zM34 39h10v19H34z"),
        burning and el("path.flame", d=FLAME),
        viewBox="0 0 60 60",
    )


class Flats(Scene[Insure]):
    def stage(self, tries: Sequence[Try]) -> Child:
        if not tries:
            return [_house(), self.waiting(3)]
        last = tries[-1]
        fire = not last.outcome
        key = "close" if last.detail <= FIRE_SUM + 2 else "safe"
        if fire:
            key = "covered" if tries[0].choice == "insure" else "lost"
            key = "again" if any(not made.outcome for made in tries[:-1]) else key
        text = self.text(key, total=last.detail, worth=self.money(POLICY.payout))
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
        return self.text(key, price=self.money(POLICY.price))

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
                self.experiment.sample(self.seed + number * PAIRS + pair)[0] > 0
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
        rolls = pairs * self.experiment.tries
        chances = list(odds.binomial(rolls, float(self.experiment.odds[0])).values())[
            : MOST_FIRES + 1
        ]
        plot = self.plot("fires", percent=True)
        plot.bars(range(len(chances)), chances, [theme.MUTED, *[theme.THEORY] * MOST_FIRES])
        says = self.text("fires.says", rolls=rolls, chance=self.say.percent(1 - chances[0]))
        return el("p", says), plot


BANK, TURNS_LEFT = 21, 45


class AtTheBank(Dilemma[Insure]):
    CHOICES: ClassVar = {firstflat.Buy("insurance"): "insure", firstflat.Pass: "risk"}
    STYLE = "money0"

    def game(self, players: Players, seed: int) -> firstflat.Game:
        holding = {"square": BANK - 2, "items": ITEMS, "cash": 200, "housing": 1_000}
        return first_flat_after_roll(players, seed, holding, landing_on(BANK))

    @property
    def _rolls(self) -> int:
        return round(TURNS_LEFT / float(self.lesson.figures["turns_a_roll"]))

    def worth_in(self, game: firstflat.Game) -> Worth:
        policy = insurance(self._rolls, game)
        return {"insure": -policy.price, "risk": -policy.fair_price}

    def figures_in(self, game: firstflat.Game) -> dict[str, Any]:
        return {"turns_left": TURNS_LEFT, "rolls_left": self._rolls}
