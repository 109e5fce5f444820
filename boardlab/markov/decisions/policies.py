"""A rule whose choices are made by a policy is a rule of chance alone."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from boardlab.engine.chance import Chance
from boardlab.markov.decisions.steps import (
    MAX_CHOICES_A_STEP,
    Decision,
    Step,
    checked_choice,
    mistake,
)

#: It gives an option, or a `Chance` of options.
Policy: TypeAlias = Callable[[Decision], Any]


def at_random(decision: Decision) -> Chance[Any]:
    """Every option is as likely as any other."""
    return Chance(map(_Place, range(len(decision.options))))


class _Place(int):
    """Stands for the option at this place, as an option need have no hash."""


def place_of(answer: Any, decision: Decision) -> int:
    if type(answer) is _Place:
        return int(answer)
    if answer not in decision.options:
        raise mistake("not_an_option", state=decision.state, got=answer, options=decision.options)
    return decision.options.index(answer)


def following(step: Step, policies: Sequence[Policy | None]) -> Step:
    """The step with each seat's choices made for it. It never calls its own `choose`."""

    def followed(state: Any, roll: Any, _: object = None) -> Any:
        rolled: list[Any] = []
        chosen: list[Any] = []

        def noting_roll(chance: Chance[Any]) -> Any:
            rolled.append(roll(chance))
            return rolled[-1]

        def choose(seat: Any, offered: Any = None) -> Any:
            options = checked_choice(state, len(policies), seat, offered)
            if (policy := policies[seat]) is None:
                raise mistake("no_policy", state=state, got=seat)
            if len(chosen) == MAX_CHOICES_A_STEP:
                raise mistake("many_choices", state=state, most=MAX_CHOICES_A_STEP)
            decision = Decision(seat, state, options, tuple(rolled), tuple(chosen))
            answer = policy(decision)
            answer = roll(answer) if isinstance(answer, Chance) else answer
            chosen.append(options[place_of(answer, decision)])
            return chosen[-1]

        return step(state, noting_roll, choose)

    return followed
