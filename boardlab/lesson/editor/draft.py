"""A draft is what the editor's forms hold. It has a lesson file's keys, but may be unfinished.

Numbers are kept as they were typed, named things as lists of rows, and an exercise keeps what it
had as another type. Keys that the editor has no form for stay as they came.
"""

import copy
import re
import secrets
from collections.abc import Iterator
from typing import Any

import msgspec

from boardlab._base.text import Language
from boardlab.lesson.activity import OPTIONAL, PAIRS
from boardlab.lesson.editor.menus import menus_of, usual_menus, whole
from boardlab.lesson.editor.places import Data, Problem, drop, get, problem_of, refusal
from boardlab.lesson.mistakes import Mistake
from boardlab.lesson.source import FORMAT, MAX_TRIES, Place, Source

LISTS = ("exercises", "practice")
#: The draft's keys that are the teacher's own settings, and no part of the lesson.
SETTINGS = ("lang", "both", "pairs", "is_a_copy")
#: The keys of an exercise that belong to one of its types alone.
TYPES = {"number": ("answer", "kind", "unit", "hint", "slips"), "choice": ("options",), "open": ()}

_USUAL_TRIES = 20
_LARGEST = 10**9


def blank_draft(say: Language) -> Data:
    lesson = {"format": FORMAT, "title": "", "question": "", "tries": str(_USUAL_TRIES)}
    return lesson | {"experiment": usual_menus(say), "lang": say.code, "pairs": str(PAIRS)}


def draft_of(source: Source, say: Language) -> Data:
    data: Data = msgspec.json.decode(msgspec.json.encode(source))
    draft = blank_draft(say) | data | {"tries": str(source.tries)}
    draft["experiment"] = menus_of(data.get("experiment", {}), say)
    draft["without"] = [name for name in source.without if name in OPTIONAL]
    for key in ("figures", "fresh"):
        draft[key] = [_row(name, value) for name, value in data.get(key, {}).items()]
    for key in LISTS:
        kept = (one for one in data.get(key, ()) if one["name"] not in source.without)
        draft[key] = list(map(_with_its_type, kept))
    return draft


def copy_of(source: Source, say: Language) -> Data:
    """Return a shipped lesson as a teacher's own, which has no notebook and no week in the term."""
    draft = draft_of(source, say)
    for place in (("slug",), ("stretch",), ("guide", "week")):
        drop(draft, place)
    return draft | {"is_a_copy": True}


def new_name() -> str:
    """Return a name for an exercise. Pupils' answers are stored under it."""
    return f"e-{secrets.token_hex(3)}"


def new_row(name: str, how: str) -> Data:
    """Return a named number. `how` is "span", "list" or "formula"."""
    return {
        "name": name,
        "how": how,
        "from": "2",
        "to": "6",
        "step": "1",
        "list": "",
        "formula": "",
    }


def lesson_data(draft: Data) -> tuple[Data, list[Problem]]:
    """Return all of the lesson's data but its experiment, and what is missing from it."""
    data = {key: copy.deepcopy(draft[key]) for key in draft if key not in (*SETTINGS, "experiment")}
    problems = []
    data["tries"] = _USUAL_TRIES
    try:
        data["tries"] = whole(draft["tries"], ("tries",), "tries", 1, MAX_TRIES)
    except Mistake as error:
        problems.append(problem_of(error))
    for key in ("figures", "fresh"):
        data[key] = {}
        for index, row in enumerate(draft.get(key, ())):
            try:
                data[key] |= _named_number(row, data[key], (key, index))
            except Mistake as error:
                problems.append(problem_of(error))
    for key in LISTS:
        data[key] = [_of_its_type(exercise) for exercise in data.get(key, ())]
    blanks = ((place, what) for place, what in _needed(draft) if _is_blank(get(data, place, "")))
    return data, problems + [problem_of(refusal(at, f"blank.{what}")) for at, what in blanks]


def _needed(draft: Data) -> Iterator[tuple[Place, str]]:
    """Yield the places that must not be blank, each with the name of its reminder."""
    yield from (((key,), key) for key in ("title", "question"))
    for index in range(len(draft.get("pages", ()))):
        yield from ((("pages", index, key), "page") for key in ("title", "text"))
    for key in LISTS:
        for index, exercise in enumerate(draft.get(key, ())):
            yield (key, index, "ask"), "ask"
            if exercise["type"] == "number":
                yield (key, index, "answer"), "answer"
                for at in range(len(exercise.get("slips", ()))):
                    yield (key, index, "slips", at, "answer"), "slip"
                    yield (key, index, "slips", at, "hint"), "slip_hint"
            elif exercise["type"] == "choice":
                for at in range(len(exercise["options"])):
                    yield (key, index, "options", at, "text"), "option"


def _is_blank(text: Any) -> bool:
    return not "".join(text.values() if isinstance(text, dict) else [str(text)]).strip()


def _with_its_type(exercise: Data) -> Data:
    kind = "choice" if "options" in exercise else "number" if "answer" in exercise else "open"
    return exercise | {"type": kind}


def _of_its_type(exercise: Data) -> Data:
    foreign = {key for kind in TYPES if kind != exercise["type"] for key in TYPES[kind]}
    kept = {key: value for key, value in exercise.items() if key not in {*foreign, "type"}}
    if not kept.get("kind"):
        kept.pop("kind", None)
    return kept


def _row(name: str, value: Any) -> Data:
    if isinstance(value, dict):
        return new_row(name, "span") | {key: str(end) for key, end in value.items()}
    if isinstance(value, list):
        return new_row(name, "list") | {"list": "; ".join(map(str, value))}
    return new_row(name, "formula") | {"formula": value}


def _named_number(row: Data, earlier: Data, place: Place) -> Data:
    name, how = row["name"].strip(), row["how"]
    if not name or (how != "span" and _is_blank(row[how])):
        raise refusal(place, "blank.number")
    if not name.isidentifier():
        raise refusal(place, "bad_name")
    if name in earlier:
        raise refusal(place, "name_twice", name=name)
    if how == "span":
        least = {"from": -_LARGEST, "to": -_LARGEST, "step": 1}
        return {name: {key: whole(row[key], place, "span", least[key], _LARGEST) for key in least}}
    if how == "formula":
        return {name: row[how]}
    # "2,5" may be one number or two, and "f(2, 5)" is one entry.
    entries = [one.strip() for one in re.split(r";|,\s(?![^()]*\))", row[how]) if one.strip()]
    if len(entries) < 2 and "," in row[how]:
        raise refusal(place, "list")
    return {name: [int(one) if re.fullmatch(r"-?[0-9]{1,9}", one) else one for one in entries]}
