"""A lesson shown one step at a time: numbered buttons above the step, and "Next" below it."""

from collections.abc import Collection, Mapping
from typing import Any

from boardlab._base.text import Language
from boardlab.lesson.activity import Activity
from boardlab.ui.markup import Child, button, el


def step_with_navigation(
    say: Language,
    lesson: Activity,
    step: str,
    reachable: Collection[str],
    shown: Child,
    send: Mapping[str, str],
    waiting: Child = None,
) -> Child:
    """Returns `shown` between the buttons, which send `send` with the name of their `step`.

    `waiting` stands in the place of "Next" while no later step is reachable.
    """
    steps = lesson.steps

    def to(other: str, label: Child, **attributes: Any) -> Child:
        return button(label, {**send, "step": other}, **attributes)

    numbers = [
        to(
            other,
            str(number),
            aria_label=f"{number}. {lesson.step_title(other, say.code)}",
            aria_pressed=other == step,
            disabled=other not in (steps[0], step, *reachable),
        )
        for number, other in enumerate(steps, 1)
    ]
    onward = step != steps[-1] and waiting
    if later := [other for other in steps[steps.index(step) + 1 :] if other in reachable]:
        label = say("server.student.next", step=lesson.step_title(later[0], say.code))
        onward = to(later[0], label, primary=True)
    identity = " ".join([*send.values(), step])
    return [
        el("nav.bl-steps", numbers, aria_label=say("server.student.steps")),
        el("h2", lesson.step_title(step, say.code), does="top", props=identity),
        el("div", shown, key=identity),
        el("footer", onward),
    ]
