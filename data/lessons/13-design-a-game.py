"""A house rule, a race of one's own, and a lottery made fair."""

from dataclasses import replace
from typing import Any

import msgspec

from boardlab import monopoly
from boardlab.firstflat import Lottery
from boardlab.firstflat.odds import LotteryOdds
from boardlab.lesson.inquiry import Inquiry
from boardlab.markov import Chain, die
from boardlab.monopoly.odds.landings import landing_shares

GOAL = 20
PRIZES = (2, 10, 50, 200)


def _race(exact_finish: bool) -> Chain:
    def move(square: int, roll: Any) -> int:
        target: int = square + roll(die(6))
        return target if target <= GOAL else square if exact_finish else GOAL

    return Chain.from_rule(move, 0)


def _tiny_town() -> dict[str, Any]:
    board, _ = monopoly.Game.SPEC.board_and_rules("tiny", None)
    squares, trap = list(board.squares), board.kinds.index("go_to_jail")
    squares[trap] = msgspec.structs.replace(squares[trap], kind="parking")
    opened = msgspec.structs.replace(board, squares=tuple(squares))
    return {
        "squares": len(squares),
        "trap": trap,
        "start_before": landing_shares(board)[0],
        "start_after": landing_shares(opened)[0],
    }


def figures(lesson: Inquiry) -> dict[str, Any]:
    usual = monopoly.Rules()
    house_rules = {
        "two_dice": usual,
        "three_dice": replace(usual, dice=(6, 6, 6)),
        "no_doubles_rule": replace(usual, doubles_limit=None),
        "second_double": replace(usual, doubles_limit=2),
        "first_double": replace(usual, doubles_limit=1),
    }
    without_top = LotteryOdds(Lottery(prizes=(*PRIZES, 0)))
    return {
        **{name: landing_shares(rules=rules)[-1] for name, rules in house_rules.items()},
        **_tiny_town(),
        "goal": GOAL,
        "any_finish": _race(False).arrays.steps_to_absorption()[0],
        "exact_finish": _race(True).arrays.steps_to_absorption()[0],
        "tie": float((_race(False).arrays.hitting_time(GOAL, 0) ** 2).sum()),
        "lottery_mean": LotteryOdds().mean(),
        "prizes": PRIZES,
        "factor": Lottery().factor,
        "mean_without_top": without_top.mean(),
        "top_chance": without_top.hit_chances()[len(PRIZES) + 1],
    }
