"""How a table was read, as fields that the teacher can change."""

from boardlab._base.text import Language
from boardlab.classroom.dashboard.showing import lesson_choices
from boardlab.lesson.catalogue import activity
from boardlab.lesson.results.class_code import ClassCode
from boardlab.lesson.results.result import Result
from boardlab.lesson.results.table_reading import ROLES, TableReading
from boardlab.ui.markup import Element, el, labelled, select

_MAX_COLUMNS = 80
_MAX_ROWS = 300


def role_choices(played: ClassCode | None, say: Language) -> dict[str, str]:
    choices = {role: say(f"pooling.role.{role or 'none'}") for role in ("", *ROLES[:5])}
    if played:
        lesson = activity(played.lesson, played.setup)
        for outcome, label in zip(lesson.outcomes, lesson.labels(say.code), strict=True):
            choices[f"count_{outcome}"] = say("pooling.role.count", outcome=label)
    return choices


def table_form(place: int, table: TableReading, say: Language, unsure: bool) -> Element:
    """It is unfolded where something is `unsure`."""
    words, choices = say.section("pooling.page"), role_choices(table.played, say)

    def column(at: int, heading: str, role: str) -> Element:
        own = {} if role in choices else {role: say(f"pooling.role.{role}")}
        live = {"type": "set_role", "table": place, "column": at}
        field = select(f"role {place} {at}", role, choices | own, live=live)
        return labelled(heading or say("pooling.page.column", number=at + 1), field)

    def tick(line: int) -> Element:
        found, live = table.found.get(line), {"type": "set_counted", "table": place, "line": line}
        name = found.nickname if isinstance(found, Result) else table.left_out.get(line, "?")
        box = el(
            "input", type="checkbox", name=f"row {place} {line}", checked=bool(found), live=live
        )
        return el("label.bl-check", box, say("pooling.page.row", line=line, name=name))

    columns = list(enumerate(zip(table.headings, table.roles, strict=True)))[:_MAX_COLUMNS]
    lines = sorted({*list(table.left_out)[:_MAX_ROWS], *list(table.found)[:_MAX_ROWS]})
    left_out = [say("pooling.page.row", line=n, name=name) for n, name in table.left_out.items()]
    lesson = select(
        f"lesson {place}",
        table.played.code() if table.played else "",
        lesson_choices(table.played, say),
        live={"type": "set_lesson", "table": place},
    )
    return el(
        "details.reading",
        el(
            "summary",
            say("pooling.page.how_read", source=table.source),
            bool(left_out) and f" {say('pooling.page.left_out', rows=left_out[:5])}",
        ),
        labelled(words["lesson"], lesson),
        el("fieldset", el("legend", words["columns"]), (column(at, *pair) for at, pair in columns)),
        el("fieldset", el("legend", words["rows"]), map(tick, lines)),
        open=unsure,
    )
