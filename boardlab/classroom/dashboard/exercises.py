"""A class's answers, and its moves at the table: for the teacher, and for the projector."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cache

from boardlab._base.names import alphabetical
from boardlab._base.text import Language
from boardlab.classroom.model.lesson import LiveLesson
from boardlab.lesson.marks import Mark
from boardlab.ui.markup import Child, el
from boardlab.ui.panels import grid

SIGNS = {"at_once": "✓", "later": "↻", "seen": "◎", "wrong": "✗"}
_MOST_GROUPS = 12


def mark_sign(outcome: str, say: Language) -> Child:
    return _sign(outcome, say.code)


@cache
def _sign(outcome: str, lang: str) -> Child:
    """A year's gradebook has thousands of these."""
    say = Language(lang)
    return el(
        f"span.bl-mark.{outcome}",
        SIGNS.get(outcome, "✎"),
        title=say(f"classroom.outcome.{outcome}"),
    )


def exercise_report(say: Language, lesson: LiveLesson, named: bool) -> Child:
    """`named` adds who showed each misconception, and all that students typed."""
    given: defaultdict[str, dict[str, Mark]] = defaultdict(dict)
    sessions = lesson.sessions
    for id in sorted(sessions, key=lambda id: alphabetical(sessions[id].work.nickname)):
        for mark in lesson.marks(id, say.code):
            given[mark.exercise][sessions[id].work.nickname] = mark
    writer = lesson.activity.writer(say.code)

    def report(marks: dict[str, Mark], is_open: bool) -> Child:
        if is_open:
            count = el("p.bl-muted", say("classroom.exercises.answered", count=len(marks)))
            return [count, named and _answers(say, marks)]
        return [
            _summary(say, marks, len(sessions)),
            _grouped(say, marks, lambda mark: mark.misconceptions, named),
            named and _answers(say, marks),
        ]

    return el(
        "ol.bl-exercises",
        (
            el("li", writer.tree(exercise.ask), report(given[exercise.name], exercise.is_open))
            for exercise in lesson.activity.exercises
        ),
    )


def table_choices(say: Language, lesson: LiveLesson) -> Child:
    """How many made each move at the lesson's table, before the model and after it."""
    dilemma, steps = lesson.activity.dilemma, ("table", "table_again")
    made = Counter(
        one for session in lesson.sessions.values() for one in session.work.choices.items()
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


def practice_report(say: Language, lesson: LiveLesson) -> Child:
    solved = (
        (one.work.nickname, lesson.practice_solved(id)) for id, one in lesson.sessions.items()
    )
    names = [el("li", f"{name}: {count}") for name, count in solved if count]
    return bool(names) and [el("h3", say("classroom.exercises.practice")), el("ul.bl-names", names)]


def _summary(say: Language, marks: dict[str, Mark], students: int) -> Child:
    outcomes = Counter[str](mark.outcome for mark in marks.values())
    counts = {outcome: outcomes[outcome] for outcome in SIGNS} | {"none": students - len(marks)}
    pieces = (el(f"span.{kind}", style=f"flex-grow:{count}") for kind, count in counts.items())
    bar = el("div.bl-shares", pieces, aria_hidden=True)
    return [bar, el("p.bl-muted", say("classroom.exercises.summary", **counts))]


def _grouped(
    say: Language, marks: dict[str, Mark], texts_of: Callable[[Mark], Iterable[str]], named: bool
) -> Child:
    """Lists who gave each text, the commonest first. Spaces, case and decimal marks may differ."""
    groups: dict[str, tuple[str, dict[str, None]]] = {}
    for name, mark in marks.items():
        for text in texts_of(mark):
            alike = "".join(text.casefold().split()).replace(",", ".")
            groups.setdefault(alike, (text, {}))[1][name] = None
    items = (
        el(
            "li",
            el("b", say("classroom.exercises.showed", count=len(names))),
            text,
            named and el("span.bl-muted", f" ({', '.join(names)})"),
        )
        for text, names in sorted(groups.values(), key=lambda one: -len(one[1]))[:_MOST_GROUPS]
    )
    return bool(groups) and el("ul.bl-mistakes", items)


def _answers(say: Language, marks: dict[str, Mark]) -> Child:
    headings = (say(f"classroom.column.{name}") for name in ("nickname", "answer", "attempts"))
    rows = (
        (name, [mark_sign(mark.outcome, say), f" {mark.answer}"], str(mark.attempts))
        for name, mark in marks.items()
    )
    wrong = _grouped(say, marks, lambda mark: mark.wrong, named=True)
    return [
        wrong
        and el("details", el("summary", say("classroom.exercises.wrong")), wrong, key="wrong"),
        bool(marks)
        and el(
            "details",
            el("summary", say("classroom.exercises.answers")),
            grid(headings, rows),
            key="all",
        ),
    ]
