"""A class's answers, and its moves at the table: for the teacher, and for the projector."""

from collections import Counter, defaultdict

from boardlab._base.text import Language
from boardlab.classroom.model.lesson import LiveLesson
from boardlab.lesson.dilemma import dilemma_of
from boardlab.lesson.marks import Mark
from boardlab.ui.markup import Child, el
from boardlab.ui.panels import grid


def exercise_report(say: Language, lesson: LiveLesson, named: bool) -> Child:
    """`named`: say who showed each misconception, and what each student typed."""
    given: defaultdict[str, dict[str, Mark]] = defaultdict(dict)
    for id, session in lesson.sessions.items():
        for mark in lesson.marks(id, say.code):
            given[mark.exercise][session.work.nickname] = mark
    writer, students = lesson.activity.writer(say.code), len(lesson.sessions)
    return el(
        "ol.bl-exercises",
        (
            el(
                "li",
                writer.tree(exercise.ask),
                _summary(say, given[exercise.name], students),
                _misconceptions(say, given[exercise.name], named),
                named and _answers(say, given[exercise.name]),
            )
            for exercise in lesson.activity.exercises
        ),
    )


def table_choices(say: Language, lesson: LiveLesson) -> Child:
    """How many made each move at the lesson's table, before the model and after it."""
    dilemma, steps = dilemma_of(lesson.activity), ("table", "table_again")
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
    solved = ((one.work.nickname, one.practice_solved) for one in lesson.sessions.values())
    names = [el("li", f"{name}: {count}") for name, count in solved if count]
    return bool(names) and [el("h3", say("server.exercises.practice")), el("ul.bl-names", names)]


def _summary(say: Language, marks: dict[str, Mark], students: int) -> Child:
    right = [mark for mark in marks.values() if mark.right]
    counts = {
        "first": sum(mark.attempts == 1 for mark in right),
        "later": sum(mark.attempts > 1 for mark in right),
        "wrong": len(marks) - len(right),
        "none": students - len(marks),
    }
    pieces = (el(f"span.{kind}", style=f"flex-grow:{count}") for kind, count in counts.items())
    bar = el("div.bl-shares", pieces, aria_hidden=True)
    return [bar, el("p.bl-muted", say("server.exercises.summary", **counts))]


def _misconceptions(say: Language, marks: dict[str, Mark], named: bool) -> Child:
    holders: defaultdict[str, list[str]] = defaultdict(list)
    for name, mark in marks.items():
        for misconception in mark.misconceptions:
            holders[misconception].append(name)
    items = (
        el(
            "li",
            el("b", say("server.exercises.showed", count=len(names))),
            words,
            named and el("span.bl-muted", f" ({', '.join(names)})"),
        )
        for words, names in sorted(holders.items(), key=lambda held: -len(held[1]))
    )
    return bool(holders) and el("ul.bl-mistakes", items)


def _answers(say: Language, marks: dict[str, Mark]) -> Child:
    headings = (say(f"server.column.{name}") for name in ("nickname", "answer", "attempts"))
    rows = (
        (name, f"{'✓' if mark.right else '✗'} {mark.answer}", str(mark.attempts))
        for name, mark in marks.items()
    )
    summary = el("summary", say("server.exercises.answers"))
    return bool(marks) and el("details", summary, grid(headings, rows))
