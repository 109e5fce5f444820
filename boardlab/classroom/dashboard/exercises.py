"""A class's predictions, answers and moves at the table: for the teacher, and for the projector."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cache

from boardlab._base.names import alphabetical
from boardlab._base.text import Language
from boardlab.classroom.dashboard.showing import shown
from boardlab.classroom.model.coursework import Coursework, Done
from boardlab.classroom.model.lesson import LiveLesson
from boardlab.lesson.activity import Activity
from boardlab.lesson.marks import Mark
from boardlab.ui.markup import Child, el
from boardlab.ui.panels import grid

SIGNS = {"at_once": "✓", "later": "↻", "seen": "◎", "wrong": "✗"}
_MOST_GROUPS, _MOST_SPELLINGS = 12, 3


def mark_sign(outcome: str, say: Language) -> Child:
    return _sign(outcome, say.code)


@cache
def _sign(outcome: str, lang: str) -> Child:
    """A year's gradebook has thousands of these."""
    say = Language(lang)
    return el(
        f"span.bl-mark.{outcome}",
        (SIGNS | {"open": "✎", "none": "·"})[outcome],
        title=say(f"classroom.outcome.{outcome}"),
    )


def exercise_report(say: Language, lesson: Coursework, named: bool) -> Child:
    """`named` adds who showed each misconception, and all that students typed."""
    everyone = {lesson.name_of(id): done for id, done in lesson.everyone(say.code).items()}
    writer = lesson.inquiry.writer(say.code)

    def report(exercise: str, is_open: bool) -> Child:
        marks = {
            name: one.marks[exercise] for name, one in everyone.items() if exercise in one.marks
        }
        if is_open:
            count = el("p.bl-muted", say("classroom.exercises.answered", count=len(marks)))
            return [count, named and _answers(say, marks)]
        wrong = named and _grouped(say, marks, lambda mark: mark.wrong, named, everyone)
        return [
            _summary(say, marks, len(lesson.students)),
            _grouped(say, marks, lambda mark: mark.misconceptions, named, everyone),
            wrong
            and el("details", el("summary", say("classroom.exercises.wrong")), wrong, key="wrong"),
            named and _answers(say, marks),
        ]

    return el(
        "ol.bl-exercises",
        (
            el("li", writer.tree(exercise.ask), report(exercise.name, exercise.is_open))
            for exercise in lesson.inquiry.exercises
        ),
    )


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
    return grid((say(f"classroom.column.{name}") for name in names), map(entry, ids))


def table_choices(say: Language, lesson: LiveLesson) -> Child:
    """How many made each move at the lesson's table, before the model and after it."""
    dilemma, steps = lesson.activity.dilemma, ("table", "table_again")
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
    return grid(headings, rows)


def practice_report(say: Language, lesson: Coursework) -> Child:
    solved = ((lesson.name_of(id), one.practice) for id, one in lesson.everyone(say.code).items())
    names = [el("li", f"{name}: {count}") for name, count in solved if count]
    return bool(names) and [el("h3", say("classroom.exercises.practice")), el("ul.bl-names", names)]


def code_cells(done: Done) -> Child:
    """A student's notebook cells, as text. Nothing here ever runs them."""
    return [el("pre.bl-source", cell, tabindex=0) for cell in done.code]


def _summary(say: Language, marks: dict[str, Mark], students: int) -> Child:
    outcomes = Counter[str](mark.outcome for mark in marks.values())
    counts = {outcome: outcomes[outcome] for outcome in SIGNS} | {"none": students - len(marks)}
    pieces = (el(f"span.{kind}", style=f"flex-grow:{count}") for kind, count in counts.items())
    bar = el("div.bl-shares", pieces, aria_hidden=True)
    return [bar, el("p.bl-muted", say("classroom.exercises.summary", **counts))]


def _grouped(
    say: Language,
    marks: dict[str, Mark],
    texts_of: Callable[[Mark], Iterable[str]],
    named: bool,
    everyone: Mapping[str, Done],
) -> Child:
    """Lists who gave each text, the commonest first. Texts of one value are listed together."""
    groups: dict[str, tuple[dict[str, None], dict[str, None]]] = {}
    for name, mark in marks.items():
        for text in texts_of(mark):
            spellings, names = groups.setdefault(everyone[name].values.get(text, text), ({}, {}))
            spellings[text] = names[name] = None
    items = (
        el(
            "li",
            el("b", say("classroom.exercises.showed", count=len(names))),
            " | ".join([*spellings][:_MOST_SPELLINGS]),
            named and el("span.bl-muted", f" ({', '.join(names)})"),
        )
        for spellings, names in sorted(groups.values(), key=lambda one: -len(one[1]))[:_MOST_GROUPS]
    )
    return bool(groups) and el("ul.bl-mistakes", items)


def _answers(say: Language, marks: dict[str, Mark]) -> Child:
    headings = (say(f"classroom.column.{name}") for name in ("nickname", "answer", "attempts"))
    rows = (
        (name, [mark_sign(mark.outcome, say), f" {mark.answer}"], str(mark.attempts))
        for name, mark in marks.items()
    )
    summary = el("summary", say("classroom.exercises.answers"))
    return bool(marks) and el("details", summary, grid(headings, rows), key="all")
