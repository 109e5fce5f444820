"""The forms of the exercises, of the practice, and of the named numbers that they use."""

import copy
from functools import partial
from string import ascii_lowercase
from typing import Any

from boardlab.lesson.editor.draft import TYPES, new_name, new_row
from boardlab.lesson.editor.form import Form
from boardlab.lesson.editor.places import Data, drop, get, put
from boardlab.lesson.source import MAX_ENTRIES, MAX_EXERCISES, MAX_SLIPS, Place
from boardlab.ui.markup import Child, el, row
from boardlab.ui.panels import card

_KINDS = ("", "chance", "count", "number", "money")
#: A calculation reads "c", "e", "k" and "p" in ways of its own.
_LETTERS = [letter for letter in "nm" + ascii_lowercase if letter not in "cekpx"]


def exercises_form(form: Form) -> Child:
    numbers = form.help("figures.help"), _named_numbers(form, "figures")
    figures = form.fold("figures.title", ("figures",), numbers)
    return [_exercises(form, "exercises"), figures]


def practice_form(form: Form) -> Child:
    has_own = bool(form.draft.get("practice"))
    numbers = [form.help("fresh.help"), _named_numbers(form, "fresh")] if has_own else None
    return [
        form.help("practice.about" if has_own else "practice.usual"),
        numbers and card(form.words("fresh.title"), numbers, key="fresh"),
        _exercises(form, "practice"),
    ]


def _exercises(form: Form, key: str) -> Child:
    listed = form.draft.get(key, [])
    # The exit question stays the last.
    last = len(listed) - (get(listed, (-1, "name")) == "exit")

    def add(kind: str, draft: Data) -> None:
        exercise = {"name": new_name(), "ask": ""}
        _set_type(exercise, kind)
        draft[key] = [*listed[:last], exercise, *listed[last:]]
        if key == "practice" and not draft.get("fresh"):
            draft["fresh"] = [new_row(_LETTERS[0], "span")]

    more: Any = {"adds": (key, last), "disabled": len(listed) >= MAX_EXERCISES}
    adders = (
        form.button(f"+ {form.words(f'type.{kind}')}", kind, partial(add, kind), key, **more)
        for kind in TYPES
    )
    return [
        key in form.draft.get("without", ()) and el("p.bl-warning", form.words("steps.is_out")),
        key == "exercises" and not listed and form.help("exercise.none"),
        [_exercise(form, key, index) for index in range(len(listed))],
        el("div.bl-row.bl-adders", el("b", form.words("exercise.add")), adders, key="adders"),
    ]


def _exercise(form: Form, key: str, index: int) -> Child:
    words, place, listed = form.words, (key, index), form.draft[key]
    exercise, name = listed[index], words("exercise.number", number=index + 1)

    def move(by: int, draft: Data) -> None:
        draft[key].insert(index + by, draft[key].pop(index))

    def duplicate(draft: Data) -> None:
        draft[key].insert(index + 1, copy.deepcopy(exercise) | {"name": new_name()})

    def change_type(draft: Data, kind: str) -> None:
        _set_type(draft[key][index], kind)
        _start_afresh(form, draft, place)

    types = {kind: words(f"type.{kind}") for kind in TYPES}
    head = el(
        "div.bl-head",
        el("h2", name, exercise["name"] == "exit" and f" · {form.say('lesson.exercises.exit')}"),
        form.menu(f" {words('exercise.type')}", types, *place, "type", change=change_type),
        form.icon("↑", "up", name, partial(move, -1), *place, disabled=not index),
        form.icon("↓", "down", name, partial(move, 1), *place, disabled=index == len(listed) - 1),
        form.icon(
            "×2", "duplicate", name, duplicate, *place, disabled=len(listed) >= MAX_EXERCISES
        ),
        form.remover(name, *place),
    )
    kind = exercise["type"]
    example = words(f"example.{key}.{kind}")
    ask = form.text(words("exercise.ask"), *place, "ask", lines=2, example=example)
    own = {"number": _numeric, "choice": _choices}.get(kind, lambda *_: None)(form, place)
    solution = form.text(words(f"exercise.solution.{kind}"), *place, "solution")
    return card(None, head, ask, own, solution, form.problems(*place), key=exercise["name"])


def _numeric(form: Form, place: Place) -> Child:
    words, slips = form.words, (*place, "slips")

    def slip(index: int) -> Child:
        at, name = (*slips, index), words("exercise.slip_number", number=index + 1)
        answer = form.formula(name, *at, "answer")
        hint = form.text(words("exercise.slip_hint"), *at, "hint")
        head = el("div.bl-head", answer, form.remover(name, *at))
        return el("div.bl-entry", head, hint, form.problems(*at))

    kinds = {kind: words(f"answer_kind.{kind or 'usual'}") for kind in _KINDS}
    more = el(
        "details",
        el("summary", words("exercise.more")),
        el(
            "div.bl-pair",
            form.menu(words("exercise.kind"), kinds, *place, "kind"),
            form.text(words("exercise.unit"), *place, "unit"),
        ),
    )
    example = words(f"example.{place[0]}.answer")
    return [
        form.formula(words("exercise.answer"), *place, "answer", example=example),
        form.text(words("exercise.hint"), *place, "hint"),
        [slip(index) for index in range(len(get(form.draft, slips, ())))],
        row(form.adder(words("exercise.slip"), {"answer": "", "hint": ""}, MAX_SLIPS, *slips)),
        more,
    ]


def _choices(form: Form, place: Place) -> Child:
    words, options = form.words, (*place, "options")

    def option(index: int) -> Child:
        at, name = (*options, index), words("exercise.option_number", number=index + 1)

        def remove(draft: Data) -> None:
            drop(draft, at)
            _start_afresh(form, draft, place)

        right = form.check(words("exercise.right"), *at, "right")
        remover = form.remover(name, *at, least=2, edit=remove)
        head = el("div.bl-head", form.text(name, *at, "text"), right, remover)
        return el("div.bl-entry", head, form.text(words("exercise.reply"), *at, "reply"))

    return [
        [option(index) for index in range(len(get(form.draft, options)))],
        form.problems(*options),
        row(form.adder(words("exercise.option"), {"text": ""}, MAX_SLIPS, *options)),
    ]


def _set_type(exercise: Data, kind: str) -> None:
    exercise["type"] = kind
    if kind == "choice":
        exercise.setdefault("options", [{"text": ""}, {"text": ""}])


def _start_afresh(form: Form, draft: Data, place: Place) -> None:
    """A stored answer names an option by its place, so the old answers would be marked wrongly."""
    if form.is_in_use:
        put(draft, (*place, "name"), new_name())


def _named_numbers(form: Form, key: str) -> Child:
    words, rows = form.words, form.draft.get(key, [])
    ways = {how: words(f"fresh.how.{how}") for how in ("span", "list", "formula")}

    def line(index: int) -> Child:
        place, how = (key, index), rows[index]["how"]
        if how == "span":
            ends = ("from", "to", "step")
            value: Child = [
                form.line(words(f"fresh.{end}"), *place, end, look="short") for end in ends
            ]
        else:
            label, example = words(f"fresh.{how}"), words(f"example.{how}")
            value = form.line(
                label, *place, how, maxlength=200, placeholder=example, data_takes="formula"
            )
        fields = el(
            "div.bl-fields",
            form.line(words("fresh.name"), *place, "name", look="short", spellcheck="false"),
            key == "fresh" and form.menu(words("fresh.drawn"), ways, *place, "how"),
            value,
            form.value(*place),
            form.remover(rows[index]["name"], *place),
        )
        return el("div.bl-entry", fields, form.problems(*place))

    taken = {one["name"] for name in ("figures", "fresh") for one in form.draft.get(name, ())}
    free = next((letter for letter in _LETTERS if letter not in taken), "")
    entry = new_row(free, "span" if key == "fresh" else "formula")
    adder = form.adder(words("fresh.add"), entry, MAX_ENTRIES, key)
    return [[line(index) for index in range(len(rows))], row(adder)]
