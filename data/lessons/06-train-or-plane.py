"""A plane ticket reaches a square by either die or by their sum: targets on a budget."""

import itertools
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import Any, ClassVar

from boardlab import firstflat
from boardlab.firstflat.odds import advise, throw_ticket
from boardlab.firstflat.odds.situation import board_and_rules
from boardlab.firstflat.odds.targets import distance_chances
from boardlab.lesson import pictures
from boardlab.lesson.activity import Activity
from boardlab.lesson.dilemma import SHOP, Dilemma, Players, Worth, first_flat_after_roll, one_short
from boardlab.lesson.experiments.base import Experiment
from boardlab.lesson.scene import Drawn, Explorer, Scene, Score, Slider
from boardlab.lesson.tries import Roll, Try
from boardlab.markov import dice, distribution
from boardlab.plots import theme
from boardlab.ui.markup import Child, el

BOARD, RULES = board_and_rules(None, None)
TARGETS = (3, 6, 7, 1, 9, 5, 12, 4, 8, 6)
BUDGET = 120
PRICES = {
    "train": BOARD.ticket_price("train", vip=False),
    "plane": BOARD.ticket_price("plane", vip=False),
    "skip": 0,
}
DICE = dice(6, 6)


def allowed(ticket: str, faces: Sequence[int]) -> tuple[int, ...]:
    """Return the distances that a ticket allows with these dice. The train takes the first."""

    def shown(thrown: Any) -> Any:
        return thrown.showing(faces[: len(thrown.sides)])

    return () if ticket == "skip" else throw_ticket(shown, ticket, BOARD)


@cache
def reach(ticket: str, distance: int) -> Fraction:
    return Fraction(
        0 if ticket == "skip" else distance_chances(ticket, BOARD, RULES).get(distance, 0)
    )


@cache
def best_hits(played: int, cash: int) -> Fraction:
    """Return the most hits, on average, that the targets still to come can bring."""
    if played == len(TARGETS):
        return Fraction(0)
    return max(
        reach(ticket, TARGETS[played]) + best_hits(played + 1, cash - price)
        for ticket, price in PRICES.items()
        if price <= cash
    )


class Travel(Experiment):
    names = ("six", "both", "seven", "neither")

    def cash(self, past: Sequence[Try]) -> int:
        return BUDGET + sum(made.cash for made in past)

    def choices(self, past: Sequence[Try]) -> tuple[str, ...]:
        return tuple(ticket for ticket, price in PRICES.items() if price <= self.cash(past))

    def attempt(self, roll: Roll, past: Sequence[Try], choice: str) -> Try:
        faces = roll(DICE).faces
        by_plane = allowed("plane", faces)
        six, seven = 6 in by_plane, 7 in by_plane
        name = "both" if six and seven else "six" if six else "seven" if seven else "neither"
        hit = TARGETS[len(past)] in allowed(choice, faces)
        return Try(self.names.index(name), -PRICES[choice], detail=hit)


def rocket(roll: Roll) -> bool:
    faces = roll(dice(6, 6, 6)).faces
    return any(sum(some) == 7 for size in (2, 3) for some in itertools.combinations(faces, size))


def figures(lesson: Activity) -> dict[str, Any]:
    plane, train = PRICES["plane"], PRICES["train"]
    cheaper = [n for n in range(1, 7) if reach("plane", n) * train > reach("train", n) * plane]
    return {
        "train_price": train,
        "plane_price": plane,
        "budget": BUDGET,
        "targets": TARGETS,
        "reach": reach,
        "plane_is_cheaper": cheaper,
        "best_hits": best_hits(0, BUDGET),
        "rocket_seven": distribution(rocket)[True],
    }


DISTANCES = range(1, sum(DICE.sides) + 1)
SQUARE = 34


def _track(target: int, reachable: Sequence[int]) -> Child:
    stop = (
        target if target in reachable else min(reachable, key=lambda n: abs(n - target), default=0)
    )
    squares = (
        [
            el(
                "rect" + (".lit" if step in reachable else ""),
                x=step * SQUARE + 1,
                y=22,
                width=SQUARE - 2,
                height=SQUARE - 2,
                rx=5,
            ),
            el("text", str(step or ""), x=(step + 0.5) * SQUARE, y=43),
        ]
        for step in (0, *DISTANCES)
    )
    return el(
        "svg.bl-track",
        squares,
        el("circle.target", cx=(target + 0.5) * SQUARE, cy=38, r=14),
        pictures.token([((step + 0.5) * SQUARE, 11) for step in range(stop + 1)], 8, 50),
        viewBox=f"0 0 {SQUARE * (len(DISTANCES) + 1)} 56",
    )


class Track(Scene[Travel]):
    def stage(self, tries: Sequence[Try]) -> Child:
        if not tries:
            return [self.waiting(2), _track(TARGETS[0], ())]
        last, target = tries[-1], TARGETS[len(tries) - 1]
        faces = last.throws[0]
        used = {"train": 1, "plane": 2, "skip": 0}[last.choice]
        dice = (pictures.die(face, "" if at < used else "faint") for at, face in enumerate(faces))
        text = self.text("hit" if last.detail else "missed" if used else "skipped")
        if not last.detail and target in allowed("plane", faces):
            text += " " + self.text("would")
        return [
            pictures.row(el("span.bl-throw", dice)),
            pictures.headline(text, self.mood(last)),
            _track(target, allowed(last.choice, faces)),
        ]

    def scores(self, tries: Sequence[Try]) -> list[Score]:
        return [
            (self.text("hits"), str(sum(made.detail for made in tries))),
            (self.text("left"), self.money(self.experiment.cash(tries))),
            (self.text("ahead"), self.say.show(TARGETS[len(tries) + 1 :]) or "–"),
        ]

    def mood(self, made: Try) -> str:
        return "good" if made.detail else "bad" if made.cash else ""

    def prompt(self, tries: Sequence[Try]) -> str:
        return self.text("prompt", distance=TARGETS[len(tries)])

    def choice_label(self, choice: str) -> str:
        return self.text(f"choice.{choice}", price=self.money(PRICES[choice]))

    def hindsight(self, tries: Sequence[Try]) -> str:
        worth = sum(reach(made.choice, far) for made, far in zip(tries, TARGETS, strict=False))
        return self.text(
            "hindsight",
            yours=self.say.number(worth, 2),
            hits=sum(made.detail for made in tries),
            best=self.say.number(self.lesson.figures["best_hits"], 2),
        )

    def explorers(self) -> list[Explorer]:
        return [Explorer("reach", self._reach, Slider(DISTANCES, 6))]

    def _reach(self, distance: int) -> Drawn:
        def cell(*faces: int) -> tuple[str, str]:
            if distance not in allowed("plane", faces):
                return "", ""
            return (str(distance), "one") if distance in faces else ("+", "sum")

        rows, columns = (range(1, sides + 1) for sides in DICE.sides)
        table = pictures.grid([[cell(row, column) for column in columns] for row in rows])
        plot = self.plot("reach", percent=True, guess_on="y")
        for ticket, colour in (("train", theme.MUTED), ("plane", theme.THEORY)):
            chances = (reach(ticket, steps) for steps in DISTANCES)
            plot.bars(DISTANCES, chances, colour, self.text(f"reach.{ticket}"))
        chance, ways = reach("plane", distance), len(DICE.throws)
        says = self.text(
            "reach.says", count=int(chance * ways), ways=ways, chance=self.say.percent(chance)
        )
        return [el("p", says), table], plot


SEVEN, SIX = firstflat.Go(SHOP - 7), firstflat.Go(SHOP - 6)


class Arrow(Dilemma[Travel]):
    CHOICES: ClassVar = {SEVEN: "seven", SIX: "six", firstflat.UseTicket: "ticket"}
    STYLE = "%1"

    def game(self, players: Players, seed: int) -> firstflat.Game:
        holding = {**one_short(), "square": 1, "plane": 1}
        return first_flat_after_roll(players, seed, holding, lambda game: SEVEN in game.options)

    def worth_in(self, game: firstflat.Game) -> Worth:
        chances = advise(SHOP, game, moves=2)
        return {str(self.choice(move)): chance for move, chance in chances.items()}

    def figures_in(self, game: firstflat.Game) -> dict[str, Any]:
        return {"shop": SHOP, "bank": SEVEN.square, "career": SIX.square}
