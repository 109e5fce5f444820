"""Lesson 13: a house rule, a race of one's own, and a lottery made fair."""

from dataclasses import replace
from typing import Any

import msgspec

from boardlab import monopoly
from boardlab.firstflat import Lottery
from boardlab.firstflat.odds import LotteryOdds
from boardlab.markov import Chain, die

_GOAL = 20
_PRIZES = (2, 10, 50, 200)


def _race(exact_finish: bool) -> Chain:
    def move(square: int, roll: Any) -> int:
        target: int = square + roll(die(6))
        return target if target <= _GOAL else square if exact_finish else _GOAL

    return Chain.from_rule(move, 0)


def _tiny_town() -> dict[str, Any]:
    board, _ = monopoly.Game.SPEC.board_and_rules("tiny", None)
    squares, trap = list(board.squares), board.kinds.index("go_to_jail")
    squares[trap] = msgspec.structs.replace(squares[trap], kind="parking")
    opened = msgspec.structs.replace(board, squares=tuple(squares))
    return {
        "squares": len(squares),
        "trap": trap,
        "even": 1 / len(squares),
        "start_before": monopoly.landing(board)[0],
        "start_after": monopoly.landing(opened)[0],
    }


def figures() -> dict[str, Any]:
    usual, three = monopoly.Rules(), monopoly.Rules(dice=(6, 6, 6))
    in_jail = {
        name: monopoly.landing(rules=rules).iloc[-1]
        for name, rules in (
            ("two_dice", usual),
            ("three_dice", three),
            ("no_doubles_rule", replace(usual, doubles_limit=None)),
            ("second_double", replace(usual, doubles_limit=2)),
            ("first_double", replace(usual, doubles_limit=1)),
        )
    }
    two_mean, three_mean = (sum(sides + 1 for sides in rules.dice) / 2 for rules in (usual, three))
    tie = float((_race(False).hitting_time(_GOAL, 0) ** 2).sum())
    without_top = LotteryOdds(Lottery(prizes=(*_PRIZES, 0)))
    top_chance = without_top.hits().iloc[-1]
    return {
        **in_jail,
        **_tiny_town(),
        "two_mean": two_mean,
        "three_mean": three_mean,
        "goal": _GOAL,
        "any_finish": _race(False).steps_to_absorption()[0],
        "exact_finish": _race(True).steps_to_absorption()[0],
        "by_mean": _GOAL / 3.5,
        "tie": tie,
        "first_wins": (1 + tie) / 2,
        "strictly_first": (1 - tie) / 2,
        "half": 0.5,
        "lottery_mean": LotteryOdds().mean(),
        "prizes": _PRIZES,
        "factor": Lottery().factor,
        "mean_without_top": without_top.mean(),
        "top_chance": top_chance,
        "top_prize": -without_top.gain() / top_chance,
        "top_alone": without_top.design.stake / top_chance,
    }
