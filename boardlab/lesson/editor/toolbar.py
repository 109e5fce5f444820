"""Buttons that put marks and figures into a field, and the keyboard's way to a new field."""

from boardlab.lesson.editor.form import Form
from boardlab.lesson.source import Place
from boardlab.ui.markup import Child, el

#: Each mark's sign, what goes before the selection, what stands for none, and what goes after it.
_MARKS = {
    "bold": ("B", "**", "", "**"),
    "italic": ("I", "*", "", "*"),
    "list": ("•", "\n- ", "", ""),
    "fraction": ("½", "[", "1/2", "]"),
    "power": ("x²", "^", "2", ""),
}
_MOST_NAMES = 8


def toolbar(form: Form, tab: str) -> Child:
    if tab not in ("question", "exercises", "practice", "steps"):
        return None
    marks = [
        _button(sign, form.words(f"mark.{name}"), {"mark": pieces}, name)
        for name, (sign, *pieces) in _MARKS.items()
    ]
    if tab == "practice":
        rows = form.draft.get("fresh", [])[:_MOST_NAMES] if form.draft.get("practice") else []
        names = {row["name"].strip(): row["name"].strip() for row in rows if row["name"].strip()}
    else:
        figures = ("tries",) if tab == "question" else ("tries", "truth", "mean")
        names = {name: form.words(f"figure.{name}") for name in figures}
    numbers = [
        _button(label, form.words("mark.figure", name=label), {"figure": name}, "figure")
        for name, label in names.items()
    ]
    help = el("details", el("summary", form.words("mark.help")), form.help("mark.about"))
    return el("div.bl-toolbar", marks, numbers, help, key="toolbar")


def focus_on(place: Place, count: int) -> Child:
    """The first field at or under a place gets the keyboard, whenever `count` changes."""
    props = [" ".join(map(str, place)), count]
    return el("span", does="focusOn", props=props, hidden=True, key="focus")


def _button(sign: str, label: str, props: object, look: str) -> Child:
    return el(
        f"button.bl-button.{look}",
        sign,
        type="button",
        does="insert",
        props=props,
        title=label,
        aria_label=label,
    )
