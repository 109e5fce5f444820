"""The empty table that a class fills in when it plays with real dice."""

from boardlab._base.sheets import Cell, csv_bytes, xlsx_bytes
from boardlab._base.text import Language
from boardlab.lesson.activity import Activity
from boardlab.lesson.catalogue import activity
from boardlab.lesson.results.class_code import ClassCode


def template(played: ClassCode, lang: str, kind: str = "xlsx") -> bytes:
    """An empty tally sheet for a lesson, as an "xlsx" or a "csv" file."""
    say, lesson = Language(lang), activity(played.lesson, played.setup)
    unit = {"share": " (%)", "money": f" ({lesson.currency})", "number": ""}[lesson.unit]
    nickname, prediction = say("pooling.column.nickname"), say("pooling.column.prediction")
    rows: list[list[Cell]] = [
        [say("pooling.lesson", lesson=played.lesson, title=lesson.title(lang))],
        [say("pooling.template.code", code=played.code())],
        [say("pooling.template.how", tries=lesson.tries, axis=lesson.axis(lang))],
        [say("pooling.template.question", question=plain_question(lesson, lang))],
        [],
        [nickname, prediction + unit, *lesson.labels(lang)],
    ]
    if kind == "csv":
        return csv_bytes(rows, lang)
    return xlsx_bytes({say("pooling.template.sheet"): rows})


def plain_question(lesson: Activity, lang: str) -> str:
    """Without Markdown's marks for bold."""
    return lesson.question(lang).replace("**", "")
