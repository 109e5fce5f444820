"""A school lesson for dice and paper. The exercises, which give figures away, are on the back."""

from collections.abc import Sequence

from boardlab.lesson.activity import Activity
from boardlab.lesson.catalogue import activity
from boardlab.lesson.paper.names import title
from boardlab.lesson.paper.page import page
from boardlab.lesson.prose import Writer, table
from boardlab.lesson.source import Exercise
from boardlab.ui.markup import Child, el

_OUTCOMES_IN_A_ROW = 20


def worksheet(number: int, lang: str) -> str:
    found = activity(number)
    writer, school = found.writer(lang), found.school

    def say(key: str) -> str:
        return writer.say(f"lesson.worksheet.{key}")

    return page(
        lang,
        title(number, lang, "worksheet"),
        el("p", say("names")),
        writer.tree(school.story),
        el("h2", say("predict")),
        writer.tree(school.question),
        el("p", say("guess")),
        el("h2", say("play")),
        writer.tree(school.paper),
        _log(found.tries, [head.strip() for head in writer.text(school.columns).split("|")]),
        el("h2", say("pool")),
        el("p", f"{found.axis(lang)}. ", say("pool_how")),
        _tally(found, lang, [say("ours"), say("theirs")]),
        el("p", say("compare")),
        el("h2.turn", say("exercises")),
        el("p.small", say("givens")),
        el("ol", (_exercise(exercise, writer) for exercise in school.exercises)),
    )


def _log(tries: int, columns: Sequence[str]) -> Child:
    tables = 3 if tries % 3 == 0 else 2
    each = tries // tables
    return el(
        "div.side",
        (
            table(
                ["", *columns],
                ([str(row), *[""] * len(columns)] for row in range(first, first + each)),
                "blank",
            )
            for first in range(1, tries + 1, each)
        ),
    )


def _tally(found: Activity, lang: str, rows: Sequence[str]) -> Child:
    labels = found.labels(lang)
    parts = (
        labels[at : at + _OUTCOMES_IN_A_ROW] for at in range(0, len(labels), _OUTCOMES_IN_A_ROW)
    )
    return [
        table(["", *part], ([row, *[""] * len(part)] for row in rows), "blank") for part in parts
    ]


def _exercise(exercise: Exercise, writer: Writer) -> Child:
    options = [el("p", "☐ ", writer.line(option.text)) for option in exercise.options]
    return el("li", writer.tree(exercise.ask), options or el("div.room"))
