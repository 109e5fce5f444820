"""Joining two copies of one seat's work, which went on apart on two computers."""

from collections.abc import Collection
from itertools import takewhile
from operator import eq
from typing import TypeVar

from msgspec.structs import replace

from boardlab.lesson.work import MAX_ATTEMPTS, Answer, Played, Work

T = TypeVar("T")


def joined_tries(here: Work, brought: Work) -> list[Played] | None:
    """Returns the tries of both copies, or None if the student must choose between them."""
    if here.seed != brought.seed:
        return None if here.moves and brought.moves else here.moves + brought.moves
    shared = _shared(here.moves, brought.moves)
    for first, second in ((here.moves, brought.moves), (brought.moves, here.moves)):
        # The computer's dice are the same in both copies, so only real throws can be added.
        if all(move.real for move in second[shared:]):
            return first + second[shared:]
    return None


def merged(here: Work, brought: Work, tries: list[Played], practice: Collection[str]) -> Work:
    """Returns the progress of both. A prediction or move that is locked here stays locked.

    `practice` names the exercises whose answers belong to one round of practice.
    """
    earlier, later = sorted([here, brought], key=lambda work: work.changes)
    dice = max([later, earlier], key=lambda work: (_shared(work.moves, tries), work.run))
    predicted = brought if here.prediction is None else here
    practice_round = max(here.practice_round, brought.practice_round)
    answers: dict[str, Answer] = {}
    for work in (here, brought):
        for name, answer in work.answers.items():
            if name not in practice or work.practice_round == practice_round:
                answers[name] = merged_answer(answers.get(name, answer), answer)
    mystery = max(
        [here, brought], key=lambda work: (work.mystery_verdict != "", work.mystery_rolls)
    )
    if here.seed != brought.seed:
        mystery = dice
    pooled = later if later.classmates else earlier
    return replace(
        later,
        secret=dice.secret or here.secret,
        seat_dice=dice.seat_dice,
        run=dice.run,
        moves=tries,
        prediction=predicted.prediction,
        reason=predicted.reason,
        opened=here.opened or brought.opened,
        model_shown=here.model_shown or brought.model_shown,
        mystery_rolls=mystery.mystery_rolls,
        mystery_verdict=mystery.mystery_verdict,
        answers=answers,
        practice_round=practice_round,
        practice_solved=max(here.practice_solved, brought.practice_solved),
        choices=brought.choices | here.choices,
        tables=brought.tables | here.tables,
        code=_merged_code(here.code, brought.code),
        classmates=pooled.classmates,
        classmates_simulated=pooled.classmates_simulated,
        changes=later.changes + 1,
    )


def merged_answer(here: Answer, brought: Answer) -> Answer:
    new = [attempt for attempt in brought.attempts if attempt not in here.attempts]
    attempts = (here.attempts + new)[:MAX_ATTEMPTS]
    solution_after = here.solution_after
    if solution_after is None and brought.solution_after is not None:
        unaided = here.attempts + brought.attempts[: brought.solution_after]
        solution_after = sum(attempt in unaided for attempt in attempts)
    return replace(here, attempts=attempts, solution_after=solution_after)


def _merged_code(here: dict[str, str], brought: dict[str, str]) -> dict[str, str]:
    """Returns the cells of both. A cell that the two wrote differently is there twice."""
    cells = dict(here)
    for name, code in brought.items():
        if code not in cells.values():
            while name in cells:
                name += "+"
            cells[name] = code
    return cells


def _shared(first: list[T], second: list[T]) -> int:
    """Returns the length of the beginning that two lists have in common."""
    return len(list(takewhile(bool, map(eq, first, second))))
