"""A school lesson for dice and paper. The exercises, which give figures away, are on the back."""

import math
import re
from collections.abc import Sequence

from boardlab.lesson.activity import Activity
from boardlab.lesson.order import PAGES
from boardlab.lesson.paper.names import title
from boardlab.lesson.paper.page import page
from boardlab.lesson.prose import Writer, plain, table
from boardlab.lesson.source import Exercise
from boardlab.ui.markup import Child, el

_OUTCOMES_IN_A_ROW = 20


def worksheet(found: Activity, lang: str) -> str:
    writer, school = found.writer(lang), found.source

    def say(key: str) -> str:
        return writer.say(f"lesson.worksheet.{key}")

    return page(
        lang,
        title(found, "worksheet", lang),
        el("p", say("names")),
        writer.tree(school.story),
        el("h2", say("predict")),
        writer.tree(school.question),
        el("p", say("guess")),
        el("h2", say("play")),
        writer.tree(school.paper),
        _log(found.tries, [*map(plain, re.split(r"(?<!\\)\|", writer.text(school.columns)))]),
        el("h2", say("pool")),
        el("p", f"{found.axis(lang)}. ", say("pool_how")),
        _tally(found, lang, [say("ours"), say("theirs")]),
        el("p", say("compare")),
        # A page that follows the model may give it away, so the teacher shows that one herself.
        (
            [el("h2", found.step_title(step, lang)), writer.tree(one.text)]
            for step, one in zip(PAGES, school.pages, strict=False)
            if step not in found.after_model
        ),
        bool(found.exercises)
        and [
            el("h2.turn", say("exercises")),
            el("p.small", say("givens")),
            el("ol", (to_answer(exercise, writer) for exercise in found.exercises)),
        ],
    )


def _log(tries: int, columns: Sequence[str]) -> Child:
    each = math.ceil(tries / (5 if tries > 45 else 4 if tries > 30 else 3 if tries % 3 == 0 else 2))
    return el(
        "div.side",
        (
            table(
                ["", *columns],
                ([str(row), *[""] * len(columns)] for row in range(first, tries + 1)[:each]),
                "blank",
            )
            for first in range(1, tries + 1, each)
        ),
    )


def _tally(found: Activity, lang: str, rows: Sequence[str]) -> Child:
    labels = found.labels(lang)
    each = math.ceil(len(labels) / math.ceil(len(labels) / _OUTCOMES_IN_A_ROW))
    parts = (labels[at : at + each] for at in range(0, len(labels), each))
    return [
        table(["", *part], ([row, *[""] * len(part)] for row in rows), "blank") for part in parts
    ]


def to_answer(exercise: Exercise, writer: Writer, room: str = "div.room") -> Child:
    """Return an exercise with boxes to tick, or with room to write in."""
    options = [el("p", "☐ ", writer.line(option.text)) for option in exercise.options]
    return el("li", writer.tree(exercise.ask), options or el(room))
