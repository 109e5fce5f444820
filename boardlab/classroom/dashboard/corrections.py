"""The questions on a table, and how it was read, as fields that the teacher can change."""

from boardlab._base.text import Language
from boardlab.classroom.dashboard.showing import lesson_choices
from boardlab.lesson.catalogue import activity
from boardlab.lesson.results.class_code import ClassCode
from boardlab.lesson.results.table_reading import (
    CODE_PAGES,
    ROLES,
    Doubt,
    RowReading,
    TableReading,
)
from boardlab.ui.markup import Element, button, el, labelled, select

_MAX_COLUMNS = 80
_MAX_ROWS = 300


def role_choices(played: ClassCode | None, say: Language) -> dict[str, str]:
    choices = {role: say(f"pooling.role.{role or 'none'}") for role in ROLES}
    if played:
        lesson = activity(played.lesson, played.setup)
        for outcome, label in zip(lesson.outcomes, lesson.labels(say.code), strict=True):
            choices[f"count_{outcome}"] = say("pooling.role.count", outcome=label)
    return choices


def question(number: int, doubt: Doubt, say: Language) -> Element:
    """Returns a doubt with a button for each answer."""
    send = {"type": "settle", "number": number, "asked": str(doubt.message)}
    answers = (
        button(say.show(label), send | {"answer": at})
        for at, (label, _) in enumerate(doubt.answers)
    )
    return el("li", say.show(doubt.message), el("div.bl-row", answers), key=str(doubt.message))


def code_page_field(taken: str, say: Language) -> Element:
    choices = {taken: taken} | {one: say(f"pooling.code_page.{one}") for one in CODE_PAGES}
    field = select("code page", taken, choices, live={"type": "set_code_page"})
    return labelled(say("pooling.page.code_page"), field)


def table_form(table: TableReading, say: Language, is_open: bool) -> Element:
    words, choices = say.section("pooling.page"), role_choices(table.played, say)
    place = table.number

    def column(at: int, heading: str, role: str) -> Element:
        own = {} if role in choices else {role: say(f"pooling.role.{role}")}
        live = {"type": "set_role", "table": place, "column": at}
        field = select(f"role {place} {at}", role, choices | own, live=live)
        return labelled(heading or say("pooling.page.column", number=at + 1), field)

    def tick(row: RowReading) -> Element:
        live, counts = {"type": "set_counted", "key": row.key}, row.status == "counted"
        box = el(
            "input", type="checkbox", name=f"row {place} {row.line}", checked=counts, live=live
        )
        return el("label.bl-check", box, say.show(table.place(row)))

    columns = enumerate(table.columns[:_MAX_COLUMNS])
    left_out = [table.place(row) for row in table.rows if row.status == "left_out"]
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
        el("fieldset", el("legend", words["rows"]), map(tick, table.rows[:_MAX_ROWS])),
        open=is_open,
    )
