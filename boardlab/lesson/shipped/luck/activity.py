"""Lesson 1: the sums of the luck table are not equally likely."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from boardlab import firstflat
from boardlab._base.text import Language
from boardlab.engine.chance import dice
from boardlab.engine.tables.exact import distribution
from boardlab.firstflat.odds import fire_risk, throw_luck
from boardlab.lesson.activity import PAIRS, Activity, Shares
from boardlab.lesson.prose import in_both, markdown_table
from boardlab.lesson.tries import Roll, Try

BOARD, RULES = firstflat.Game.SPEC.board_and_rules(None, None)
#: The most that a player has to lose for long: with the flat as well, they would have won.
ITEMS = [item for item in BOARD.list_prices if item != "flat"]
MIDDLE = range(8, 14)


class Luck(Activity):
    tries = 20

    @cached_property
    def chances(self) -> dict[int, Fraction]:
        return dict(zip(map(int, (odds := firstflat.luck()).index), odds, strict=True))

    @property
    def outcomes(self) -> tuple[int, ...]:
        return tuple(self.chances)

    def theory(self) -> tuple[Fraction, ...]:
        return tuple(self.chances.values())

    def quantity(self, shares: Shares) -> Fraction | float:
        return sum(shares[self.outcomes.index(total)] for total in MIDDLE)

    def attempt(self, roll: Roll, past: Sequence[Try], choice: str) -> Try:
        line = throw_luck(roll, BOARD)
        return Try(line.sum, detail=line)

    def throws_of(self, total: int) -> list[tuple[int, ...]]:
        return [throw.faces for throw in dice(*RULES.luck_dice).throws if throw.total == total]

    def _table(self, say: Language) -> str:
        cells = [[f"**{line.sum}**", say.show(BOARD.luck_label(line))] for line in BOARD.luck]
        half = len(cells) // 2
        head = [self.text(say.code, "sum"), self.text(say.code, "effect")] * 2
        return markdown_table(head, (a + b for a, b in zip(cells, cells[half:], strict=False)))

    def _figures(self) -> dict[str, Any]:
        chances, lines, two = self.chances, len(self.outcomes), dice(6, 6).throws
        ways, rolls = len(dice(*RULES.luck_dice).throws), PAIRS * self.tries
        middle, fire = self.quantity(self.theory()), fire_risk(1)

        def sets(total: int) -> int:
            return len({tuple(sorted(faces)) for faces in self.throws_of(total)})

        return self.ranges(middle) | {
            "luck_table": in_both(self._table),
            "sums": lines,
            "ways": ways,
            "ways_nine": chances[9] * ways,
            "ways_ten": chances[10] * ways,
            "sets_ten": sets(10),
            "ten": chances[10],
            "ten_to_fire": chances[10] / fire,
            "middle": middle,
            "ways_middle": middle * ways,
            "middle_lines": len(MIDDLE),
            "middle_by_lines": Fraction(len(MIDDLE), lines),
            "edges": 1 - middle,
            "edges_by_lines": 1 - Fraction(len(MIDDLE), lines),
            "one_line": Fraction(1, lines),
            "five": chances[5],
            "five_unordered": Fraction(sets(5), ways),
            "ways_two": len(two),
            "sums_two": len({throw.total for throw in two}),
            "faces_two": sum(dice(6, 6).sides),
            "unordered_two": len({frozenset(throw.faces) for throw in two}),
            "class_tens": rolls * chances[10],
            "class_tens_by_lines": Fraction(rolls, lines),
            "no_fire": 1 - fire_risk(rolls),
            "likeliest_of_four": max(
                distribution(lambda roll: roll(dice(6, 6, 6, 6, by_total=True)).total).values()
            ),
        }


ACTIVITY = Luck
