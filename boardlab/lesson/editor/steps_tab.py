"""The forms of the question, of the steps with their texts, and of the teacher's notes."""

from functools import partial

from boardlab.lesson.activity import Activity
from boardlab.lesson.editor.form import Form
from boardlab.lesson.editor.places import Data, put
from boardlab.lesson.order import PAGES, in_order, out_of_order
from boardlab.lesson.prose import plain
from boardlab.lesson.source import MAX_PAGES, in_language
from boardlab.ui.markup import Child, el, row
from boardlab.ui.panels import card

#: What `without` calls each step that can be left out.
_OPTIONAL = {
    **{step: step for step in ("table", "share", "exercises", "practice")},
    "table_again": "table",
}
_NOTES = ("aim", "needs", "prepare", "expect", "misconceptions", "discussion", "term", "links")


def question_form(form: Form, lesson: Activity | None) -> Child:
    words = form.words
    title = form.text(words("text.title"), "title", example=words("example.title"))
    story = form.text(words("text.story"), "story", lines=3, example=words("example.story"))
    question = form.text(words("text.question"), "question", lines=2, example=_asked(form, lesson))
    quantity = _usually(form, lesson, "quantity")
    both = [form.check(words("text.both"), "both"), form.help("text.both_help")]
    return [card(None, title, story, question, quantity), card(None, both)]


def steps_form(form: Form, lesson: Activity | None) -> Child:
    steps, pages = _steps(form.draft), len(form.draft.get("pages", ()))

    def add_page(draft: Data) -> None:
        draft.setdefault("pages", []).append({"title": "", "text": ""})
        if draft.get("order"):
            draft["order"] = [*steps, PAGES[pages]]

    label, full = f"+ {form.words('steps.add_page')}", pages >= MAX_PAGES
    return [
        [_step(form, lesson, steps, index) for index in range(len(steps))],
        form.problems("order"),
        row(form.button(label, "add", add_page, "pages", adds=("pages", pages), disabled=full)),
        _notes(form, lesson),
        _labels(form),
    ]


def _steps(draft: Data) -> list[str]:
    every = in_order(draft.get("order", ()), len(draft.get("pages", ())))
    return [step for step in every if "table" in draft or not step.startswith("table")]


def _step(form: Form, lesson: Activity | None, steps: list[str], index: int) -> Child:
    step, without = steps[index], form.draft.get("without", [])
    name = form.words("steps.page") if step in PAGES else form.say(f"lesson.step.{step}")
    if step in PAGES:
        title = form.draft["pages"][PAGES.index(step)]["title"]
        name = in_language(title, form.say.code).strip() or name

    def mover(sign: str, verb: str, to: int) -> Child:
        moved = [other for other in steps if other != step]
        moved.insert(to, step)
        stuck = not 0 <= to < len(steps) or bool(out_of_order(moved))
        edit = partial(put, place=("order",), value=moved)
        return form.icon(sign, f"{verb} {step}", name, edit, "order", disabled=stuck)

    def leave_out(draft: Data) -> None:
        draft["without"] = sorted({*without} ^ {_OPTIONAL[step]})

    is_out, last = _OPTIONAL.get(step) in without, None
    if step in PAGES:
        place = ("pages", PAGES.index(step))
        last = form.remover(name, *place, edit=partial(_remove_page, step))
    elif step in _OPTIONAL:
        verb = "bring_back" if is_out else "leave_out"
        last = form.icon("+" if is_out else "✕", f"{verb} {step}", name, leave_out, "without")
    head = el(
        "div.bl-head",
        el("h2", name),
        mover("↑", "up", index - 1),
        mover("↓", "down", index + 1),
        last or el("i.bl-no-icon"),
    )
    inside = form.help("steps.left_out") if is_out else _texts(form, lesson, step)
    return card(None, head, inside, key=step, data_out=is_out)


def _texts(form: Form, lesson: Activity | None, step: str) -> Child:
    words, draft = form.words, form.draft
    if step in PAGES:
        place = ("pages", PAGES.index(step))
        title = form.text(words("text.page_title"), *place, "title")
        return [title, form.text(words("text.page_text"), *place, "text", lines=4)]
    if step == "play":
        return _usually(form, lesson, "play")
    if step.startswith("table"):
        keys = ("situation",) if step == "table" else ("measure", "why")
        return [form.text(words(f"text.{key}"), "table", key) for key in keys]
    if step != "model":
        return form.help(f"steps.about.{step}")
    explorers = range(len(draft.get("explorers", ())))
    return [
        _usually(form, lesson, "explain"),
        [form.text(words("text.explorer"), "explorers", index, "title") for index in explorers],
        "model" in draft and form.tick(words("steps.no_code"), "code", draft["without"], "without"),
    ]


def _remove_page(step: str, draft: Data) -> None:
    """A page's step is named by its number, so the later pages' steps are renamed."""
    gone = PAGES.index(step)
    renamed = dict(zip(PAGES[gone + 1 :], PAGES[gone:], strict=False))
    draft["order"] = [renamed.get(other, other) for other in _steps(draft) if other != step]
    del draft["pages"][gone]


def _usually(form: Form, lesson: Activity | None, key: str) -> Child:
    """A text that the experiment writes by itself, unless the teacher does."""
    label = form.words(f"text.{key}")
    if lesson is None or form.draft.get(key) or getattr(lesson.file.source, key):
        return [form.text(label, key)]
    usual = getattr(lesson.source, key)
    shown = plain(lesson.writer(form.say.code).text(usual).partition("\n\n")[0])
    take = partial(put, place=(key,), value=usual)
    reword = key not in ("quantity", "columns") and row(
        form.button(form.words("text.reword"), "reword", take, key, adds=(key,), data_small=True)
    )
    return [form.text(label, key, example=shown), reword]


def _asked(form: Form, lesson: Activity | None) -> str:
    if lesson is None:
        return ""
    key = "mean" if lesson.experiment.event is None else "chance"
    return form.words(f"example.question.{key}", one_try=lesson.experiment.one_try(form.say.code))


def _notes(form: Form, lesson: Activity | None) -> Child:
    fields = [
        form.help("notes.help"),
        form.text(form.words("text.topic"), "topic"),
        [form.text(form.words(f"notes.{key}"), "guide", key) for key in _NOTES],
        [_usually(form, lesson, key) for key in ("paper", "columns")],
    ]
    return form.fold("notes.title", ("guide", "topic", "paper", "columns"), fields)


def _labels(form: Form) -> Child:
    fields = [form.text(name, "labels", name) for name in form.draft.get("labels", ())]
    return bool(fields) and form.fold("steps.labels", ("labels",), fields)
