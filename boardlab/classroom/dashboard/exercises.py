"""A class's predictions, answers and moves at the table: for the teacher, and for the projector."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import cache

from boardlab._base.names import alphabetical
from boardlab._base.text import Language
from boardlab.classroom.dashboard.showing import shown
from boardlab.classroom.model.coursework import Coursework, Done
from boardlab.classroom.model.lesson import LiveLesson
from boardlab.lesson.activity import Activity
from boardlab.lesson.marks import Mark
from boardlab.lesson.source import Exercise
from boardlab.ui.markup import Child, el
from boardlab.ui.panels import grid

SIGNS = {"at_once": "✓", "later": "↻", "seen": "◎", "wrong": "✗", "open": "✎", "none": "·"}
_FEW_GROUPS, _MOST_GROUPS, _MOST_SPELLINGS = 2, 60, 3


def mark_sign(outcome: str, say: Language) -> Child:
    return _sign(outcome, say.code)


@cache
def _sign(outcome: str, lang: str) -> Child:
    """A year's gradebook has thousands of these."""
    title = Language(lang)(f"classroom.outcome.{outcome}")
    return el(f"span.bl-mark.{outcome}", SIGNS[outcome], title=title)


def outcome_key(say: Language, counts: Mapping[str, int | None]) -> Child:
    """Returns each outcome's sign and name, with its count if it has one."""

    def entry(outcome: str, count: int | None) -> Child:
        words = say(f"classroom.outcome.{outcome}") + f": {count}" * (count is not None)
        return el("span", mark_sign(outcome, say), f" {words}")

    return el("p.bl-key.bl-outcomes", (entry(*pair) for pair in counts.items()))


def marked_answer(say: Language, mark: Mark) -> Child:
    """Returns a student's answer with its sign, and the wrong ones that came before it."""
    earlier = " | ".join(mark.wrong if mark.right else mark.wrong[:-1])
    outcome = say(f"classroom.outcome.{mark.outcome}")
    if mark.outcome == "seen" and not mark.right:
        outcome += f", {say('classroom.outcome.wrong')}"
    return [
        el("p", mark_sign(mark.outcome, say), " ", el("b", mark.answer), f" ({outcome})"),
        earlier and el("p.bl-muted", say("classroom.gradebook.earlier", answers=earlier)),
    ]


def exercise_report(say: Language, lesson: Coursework) -> Child:
    """Lists each exercise with its marks, its wrong answers in groups, and all that was typed."""
    everyone = {lesson.name_of(id): done for id, done in lesson.everyone(say.code).items()}

    def report(exercise: Exercise, marks: dict[str, Mark]) -> Child:
        if exercise.is_open:
            return _answers(say, marks)
        others = _grouped(say, {name: everyone[name].unnamed[exercise.name] for name in marks})
        more = el("summary", say("classroom.exercises.wrong", count=len(others) - _FEW_GROUPS))
        return [
            el("ul.bl-mistakes", _grouped(say, _slips(marks)), others[:_FEW_GROUPS]),
            bool(rest := others[_FEW_GROUPS:_MOST_GROUPS])
            and el("details", more, el("ul.bl-mistakes", rest), key="wrong"),
            _answers(say, marks),
        ]

    return _exercises(say, lesson, report)


def wall_report(say: Language, lesson: Coursework, mistakes: bool) -> Child:
    """It shows nothing that a student typed. Mistakes give answers away, so they are optional."""

    def report(exercise: Exercise, marks: dict[str, Mark]) -> Child:
        slips = _grouped(say, _slips(marks), named=False)[:_FEW_GROUPS] if mistakes else []
        return el("ul.bl-mistakes", slips)

    return _exercises(say, lesson, report)


def prediction_report(
    say: Language, lesson: Coursework, beside: Callable[[int], Child] = lambda id: None
) -> Child:
    """Lists each student's prediction, reason and tries. `beside` draws what follows a reason."""
    found, everyone = lesson.inquiry, lesson.everyone(say.code)
    tries = found.tries if isinstance(found, Activity) else 0

    def entry(id: int) -> list[Child]:
        done = everyone.get(id, Done(None))
        played = el("span.bl-figure", f"{done.result.total if done.result else 0}/{tries}")
        return [
            lesson.name_of(id),
            el("span.bl-figure", shown(found, done.prediction, say)),
            el("div.bl-reason", el("span", done.reason), done.reason and beside(id)),
            *[played] * bool(tries),
        ]

    names = ("nickname", "prediction", "reason", *["tries"] * bool(tries))
    ids = sorted(lesson.students, key=lambda id: alphabetical(lesson.name_of(id)))
    table = grid((say(f"classroom.column.{name}") for name in names), map(entry, ids))
    return el("div.bl-scrolls.bl-short", table, tabindex=0, data_scrolls=True)


def table_choices(say: Language, lesson: LiveLesson) -> Child:
    """How many made each move at the lesson's table, before the model and after it."""
    dilemma, steps = lesson.activity.dilemma, ("table", "table_again")
    assert dilemma is not None
    made = Counter(
        one for done in lesson.everyone(say.code).values() for one in done.choices.items()
    )
    headings = [say("lesson.table.choice"), *(say(f"lesson.table.in_{step}") for step in steps)]
    rows = (
        [
            dilemma.label(choice, say.code) + " ✓" * (choice == dilemma.best),
            *(str(made[step, choice]) for step in steps),
        ]
        for choice in dilemma.worth
    )
    return grid(headings, rows) if made else el("p.bl-muted", say("classroom.lesson.no_moves"))


def practice_report(say: Language, lesson: Coursework) -> Child:
    solved = ((lesson.name_of(id), one.practice) for id, one in lesson.everyone(say.code).items())
    names = [el("li", f"{name}: {count}") for name, count in solved if count]
    return bool(names) and [el("h3", say("classroom.exercises.practice")), el("ul.bl-names", names)]


def code_cells(done: Done) -> Child:
    """A student's notebook cells, as text. Nothing here ever runs them."""
    return [el("pre.bl-source", cell, tabindex=0) for cell in done.code]


def _exercises(
    say: Language, lesson: Coursework, report: Callable[[Exercise, dict[str, Mark]], Child]
) -> Child:
    everyone, writer = lesson.everyone(say.code), lesson.inquiry.writer(say.code)

    def entry(exercise: Exercise) -> Child:
        marks = {
            lesson.name_of(id): done.marks[exercise.name]
            for id, done in everyone.items()
            if exercise.name in done.marks
        }
        summary = _summary(say, marks, len(lesson.students))
        return el("li", writer.tree(exercise.ask), summary, report(exercise, marks))

    return el("ol.bl-exercises", map(entry, lesson.inquiry.exercises))


def _summary(say: Language, marks: dict[str, Mark], students: int) -> Child:
    outcomes = Counter[str](mark.outcome for mark in marks.values())
    outcomes["none"] = students - len(marks)
    counts = {kind: outcomes[kind] for kind in SIGNS if outcomes[kind]}
    pieces = (el(f"span.{kind}", style=f"flex-grow:{count}") for kind, count in counts.items())
    return [el("div.bl-shares", pieces, aria_hidden=True), outcome_key(say, counts)]


def _slips(marks: dict[str, Mark]) -> dict[str, dict[str, str]]:
    return {name: {slip: slip for slip in mark.misconceptions} for name, mark in marks.items()}


def _grouped(
    say: Language, given: Mapping[str, Mapping[str, str]], named: bool = True
) -> list[Child]:
    """Returns who gave each value, the commonest first. `given` has each one's texts and values."""
    groups: dict[str, tuple[dict[str, None], dict[str, None]]] = {}
    for name, texts in given.items():
        for text, value in texts.items():
            spellings, names = groups.setdefault(value, ({}, {}))
            spellings[text] = names[name] = None
    return [
        el(
            "li",
            el("b", say("classroom.exercises.showed", count=len(names))),
            " | ".join([*spellings][:_MOST_SPELLINGS]),
            named and el("span.bl-muted", f" ({', '.join(names)})"),
        )
        for spellings, names in sorted(groups.values(), key=lambda one: -len(one[1]))
    ]


def _answers(say: Language, marks: dict[str, Mark]) -> Child:
    headings = (say(f"classroom.column.{name}") for name in ("nickname", "answer"))
    rows = ((name, marked_answer(say, mark)) for name, mark in marks.items())
    summary = el("summary", say("classroom.exercises.answers"))
    return bool(marks) and el("details", summary, grid(headings, rows), key="all")
