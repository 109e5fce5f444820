"""First Flat's own experiments: a luck roll, and a lottery ticket."""

import operator
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from boardlab._base.text import Language
from boardlab.engine.chance import dice
from boardlab.firstflat.board import Board
from boardlab.firstflat.odds import LotteryOdds, throw_luck
from boardlab.firstflat.odds.situation import board_and_rules
from boardlab.lesson import pictures
from boardlab.lesson.experiments.base import Counts, Experiment, Number
from boardlab.lesson.figures import Later
from boardlab.lesson.inquiry import Unit
from boardlab.lesson.mistakes import at
from boardlab.lesson.prose import escaped, in_both, markdown_table
from boardlab.lesson.scene import Drawn, Explorer, Scene, Score, Slider
from boardlab.lesson.tries import Roll, Try
from boardlab.ui.markup import Child, el

_COLOURS = ("red", "", "blue", "gold", "dark", "faint")
#: The explorer draws no more throws than this.
_THROWS_SHOWN = 200


class OnFirstFlat(Experiment):
    OPTIONS: tuple[str, ...] = ("board",)

    @cached_property
    def board(self) -> Board:
        with at("experiment", "board"):
            return board_and_rules(self.board_name, None)[0]

    @property
    def currency(self) -> str:  # type: ignore[override]
        return self.board.currency

    def in_halves(self, say: Language, heads: Sequence[str], rows: list[list[str]]) -> str:
        """Return a table of two columns as two halves side by side, which fit a phone."""
        rows += [["", ""]] * (len(rows) % 2)
        head, half = [self.text(say.code, key) for key in heads], len(rows) // 2
        return markdown_table(head * 2, map(operator.add, rows[:half], rows[half:]))


class LuckRoll(OnFirstFlat):
    KIND = "luck"

    def attempt(self, roll: Roll, past: Sequence[Try], choice: str) -> Try:
        line = throw_luck(roll, self.board)
        return Try(line.sum, detail=line)

    @cached_property
    def throws(self) -> list[tuple[int, ...]]:
        return [throw.faces for throw in dice(*self.board.rules.luck_dice).throws]

    def figures(self) -> dict[str, Any]:
        table = Later(lambda: in_both(self._table))
        return {"luck_table": table, "sums": len(self.board.luck), "ways": len(self.throws)}

    def _table(self, say: Language) -> str:
        label = self.board.luck_label
        rows = [[f"**{line.sum}**", escaped(say.show(label(line)))] for line in self.board.luck]
        return self.in_halves(say, ("sum", "effect"), rows)


def _coloured(faces: Sequence[int | None]) -> Child:
    return el("span.bl-throw", map(pictures.die, faces, _COLOURS))


class LuckScene(Scene[LuckRoll]):
    def stage(self, tries: Sequence[Try]) -> Child:
        board = self.experiment.board
        if not tries:
            unthrown = _coloured([None] * len(board.rules.luck_dice))
            return [pictures.row(unthrown), pictures.headline(self.text("ready"))]
        last = tries[-1]
        effect = self.say.show(board.luck_label(last.detail))
        mood = "bad" if last.detail.effect == "fire" else ""
        return [
            pictures.row(_coloured(last.throws[0])),
            pictures.headline([el("big", str(last.outcome)), effect], mood),
        ]

    def scores(self, tries: Sequence[Try]) -> list[Score]:
        unseen = self.experiment.counts(tries).count(0)
        return [*super().scores(tries), (self.text("unseen"), str(unseen))]

    def mood(self, made: Try) -> str:
        return "bad" if made.detail.effect == "fire" else super().mood(made)

    def explorers(self) -> list[Explorer]:
        sums = self.experiment.outcomes
        return [Explorer("ways", self._ways, Slider(sums, sums[(len(sums) - 1) // 2]))]

    def _ways(self, total: int) -> Drawn:
        luck = self.experiment
        throws = [faces for faces in luck.throws if sum(faces) == total]
        share, ways = self.say.percent(luck.odds[total]), len(luck.throws)
        return [
            el("p", self.text("ways.count", count=len(throws), ways=ways, share=share)),
            el("div.bl-ways", map(_coloured, throws[:_THROWS_SHOWN])),
        ], None


class Ticket(OnFirstFlat):
    """The outcome is a ticket's hits, and its value the prize."""

    KIND = "lottery"

    @cached_property
    def lottery(self) -> LotteryOdds:
        return LotteryOdds(board=self.board)

    @property
    def unit(self) -> Unit:
        return "money" if self.event is None else "share"

    def attempt(self, roll: Roll, past: Sequence[Try], choice: str) -> Try:
        draw = self.lottery.play(roll)
        return Try(draw.hits, cash=draw.payout - self.lottery.design.stake, detail=draw.payout)

    def figures(self) -> dict[str, Any]:
        design, table = self.lottery.design, Later(lambda: in_both(self._prizes))
        return {"price": design.stake, "hit_face": design.face, "prize_table": table}

    def _prizes(self, say: Language) -> str:
        prizes = self._usual_values().items()
        rows = [[str(hits), say.money(prize, self.currency)] for hits, prize in prizes]
        return self.in_halves(say, ("axis", "value"), rows)

    def _usual_values(self) -> Mapping[int, Number]:
        return {hits: self.lottery.design.prize(hits) for hits in self.outcomes}


class TicketScene(Scene[Ticket]):
    def stage(self, tries: Sequence[Try]) -> Child:
        if not tries:
            return self.waiting(1, face=self.experiment.lottery.design.face)
        return self.streak(tries[-1], "won" if tries[-1].detail else "nothing")

    def streak(self, made: Try, key: str) -> Child:
        """The dice land one after another, and the hits shine."""
        throws = (
            pictures.throw(faces, "gold" if turn < made.outcome else "", turn)
            for turn, faces in enumerate(made.throws)
        )
        text = self.text(key, prize=self.money(made.detail))
        return [pictures.row(throws), pictures.headline(text, self.mood(made), len(made.throws))]

    def scores(self, tries: Sequence[Try]) -> list[Score]:
        return [
            (self.text("spent"), self.money(self.experiment.lottery.design.stake * len(tries))),
            (self.text("winnings"), self.money(sum(made.detail for made in tries))),
            (self.text("balance"), self.money(sum(made.cash for made in tries))),
            (self.text("longest"), str(max((made.outcome for made in tries), default=0))),
        ]

    def mood(self, made: Try) -> str:
        return "good" if made.outcome else ""

    def pair_by_pair(self, seats: Sequence[Counts]) -> Child:
        ticket = self.experiment
        stake = ticket.lottery.design.stake
        behind = sum(ticket.mean(counts) < stake * sum(counts) for counts in seats)
        return el("p", self.text("pairs", behind=behind, seats=len(seats)))

    def settled(self, ends: Sequence[float]) -> str:
        if self.experiment.event is not None:
            return super().settled(ends)
        behind = sum(end < self.experiment.lottery.design.stake for end in ends)
        return self.text("settle.behind", behind=behind, buyers=len(ends))
