"""A rule whose choices are made by a policy is a rule of chance alone."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from boardlab.engine.chance import Chance
from boardlab.markov.decisions.seeing import Onlooker
from boardlab.markov.decisions.steps import MAX_CHOICES_A_STEP, Decision, Step, find, mistake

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
    if (place := find(answer, decision.options)) is None:
        raise mistake("not_an_option", state=decision.state, got=answer, options=decision.options)
    return place


def is_mixed(answer: Any, decision: Decision) -> bool:
    """Whether a policy's answer is a `Chance` of options, and not a die that is an option."""
    return isinstance(answer, Chance) and find(answer, decision.options) is None


def following(step: Step, policies: Sequence[Policy | None]) -> Step:
    """The step with each seat's choices made for it. It never calls its own `choose`."""

    def followed(state: Any, roll: Any, _: object = None) -> Any:
        seen = Onlooker(state, len(policies))

        def noting_roll(chance: Chance[Any], hidden: bool = False) -> Any:
            return seen.note_roll(roll(chance), hidden)

        def choose(seat: Any, offered: Any = None) -> Any:
            decision = seen.decision(seat, offered)
            if (policy := policies[seat]) is None:
                raise mistake("no_policy", state=state, got=seat)
            if len(seen.chosen) == MAX_CHOICES_A_STEP:
                raise mistake("many_choices", state=state, most=MAX_CHOICES_A_STEP)
            answer = policy(decision)
            answer = roll(answer) if is_mixed(answer, decision) else answer
            seen.chosen.append(decision.options[place_of(answer, decision)])
            return seen.chosen[-1]

        return step(state, noting_roll, choose)

    return followed
