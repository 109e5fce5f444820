"""Trying a draft out: its distribution, all of its problems, and the lesson that it makes so far.

This may take seconds, so the screen hands it to a job.
"""

import copy
import io
import pickle
from collections.abc import Iterator
from functools import lru_cache
from types import ModuleType
from typing import Any, NamedTuple

import cloudpickle
import msgspec

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase, Translated
from boardlab.lesson.activity import Activity
from boardlab.lesson.answers import right_answer, shown
from boardlab.lesson.catalogue import checked, unlisted
from boardlab.lesson.editor import menus as in_menus
from boardlab.lesson.editor.draft import LISTS, lesson_data
from boardlab.lesson.editor.effect import Effect, effect_of
from boardlab.lesson.editor.places import Data, Problem, drop, get, problem_of, put
from boardlab.lesson.experiments.base import Number
from boardlab.lesson.experiments.kinds import activity_of
from boardlab.lesson.files import MAX_FILE_BYTES
from boardlab.lesson.mistakes import at
from boardlab.lesson.practice import practice_writer
from boardlab.lesson.prose import in_both
from boardlab.lesson.source import FORMAT, Place, to_toml

#: The preview's pupil has this seat, and so the numbers of practice that the forms show.
SEAT = 1
#: A lesson with more problems than this gets no preview.
_MOST_PROBLEMS = 100
_UNWRITTEN = "…"


class Outcome(NamedTuple):
    #: As a lesson file names it.
    name: str
    label: Translated
    chance: Number
    is_in_event: bool


class Distribution(NamedTuple):
    outcomes: list[Outcome]
    axis: Translated
    one_try: Translated
    #: Its outcomes are names, which have no mean until each is given a value.
    needs_values: bool

    @property
    def names(self) -> list[str]:
        return [outcome.name for outcome in self.outcomes]


class Review(msgspec.Struct):
    problems: list[Problem] = []
    #: That of one go, where the experiment is a wait.
    one_go: Distribution | None = None
    distribution: Distribution | None = None
    #: The lesson's data, with a stand-in wherever it has a problem.
    data: Data = {}
    pickled: bytes = b""
    #: What each answer, slip and figure comes to, in words.
    values: dict[Place, Translated] = {}
    effect: Effect | None = None
    text: str = ""

    def lesson(self) -> Activity:
        """Return the lesson with all that was worked out for it."""
        python = unlisted("lesson", self.data).python
        lesson: Activity = _Unpickler(self.pickled, python).load()
        return lesson


def review(draft: Data, name: str = "") -> Review:
    """With a `name`, it is the lesson itself, and its file, that a sound draft gives."""
    found = Review()
    data, blanks = lesson_data(draft)
    try:
        data["experiment"] = _setting(draft["experiment"], data, found)
    except BadInput as error:
        found.problems = [problem_of(error)._replace(place=("experiment",)), *blanks]
        return found
    found.problems, found.data = blanks, copy.deepcopy(data)
    for problem in blanks:
        # A named number that is wrong has been left out already.
        if problem.place[0] not in ("figures", "fresh", "tries"):
            _stand_in(found.data, problem.place)
    if not name and not get(data, ("guide", "expect")):
        # The usual text takes a simulation, and no pupil sees it.
        put(found.data, ("guide", "expect"), _UNWRITTEN)
    if lesson := _sound_part(draft, name or "preview", found):
        found.values = dict(_values(draft, lesson))
        try:
            found.effect = effect_of(lesson, draft["pairs"])
        except BadInput as error:
            found.problems.append(problem_of(error))
        found.pickled = _pickled(lesson)
        found.text = to_toml(lesson.file.source) if name and not found.problems else ""
    if len(found.text.encode()) > MAX_FILE_BYTES:
        raise BadInput(Phrase("writing.too_large", most=MAX_FILE_BYTES // 1000))
    return found


def _setting(menus: Data, data: Data, found: Review) -> Data:
    """Return the `[experiment]` table, and note its distributions on the way."""

    def distribution(setting: Data) -> Distribution:
        keys = ("tries", "labels", *["python"] * (menus["kind"] == in_menus.OWN))
        needed = {key: data[key] for key in keys if key in data}
        return _distribution(msgspec.json.encode(needed | {"experiment": setting}))

    setting = in_menus.one_go(menus)
    if in_menus.waits_for_a_thing(menus):
        setting |= in_menus.waiting(menus, in_menus.things_of(menus))
    elif in_menus.waits(menus):
        found.one_go = distribution(setting)
        setting |= in_menus.waiting(menus, found.one_go.names)
    found.distribution = whole = distribution(setting)
    return setting | in_menus.predicted(menus, whole.names, whole.needs_values)


@lru_cache(maxsize=8)
def _distribution(json: bytes) -> Distribution:
    data = {"format": FORMAT, "title": "", "question": ""} | msgspec.json.decode(json)
    with at("experiment"):
        experiment = activity_of(unlisted("experiment", data)).experiment

        def outcome(number: int, chance: Number) -> Outcome:
            name = experiment.names[number] if experiment.names else str(number)
            label = in_both(lambda say: experiment.label(number, say.code))
            return Outcome(name, label, chance, number in (experiment.event or ()))

        return Distribution(
            list(map(outcome, experiment.outcomes, experiment.theory())),
            in_both(lambda say: experiment.axis(say.code)),
            in_both(lambda say: experiment.one_try(say.code)),
            bool(experiment.names),
        )


def _sound_part(draft: Data, name: str, found: Review) -> Activity | None:
    """The format's own check stops at a mistake, so each one gets a stand-in, and it runs again."""
    while len(found.problems) < _MOST_PROBLEMS:
        try:
            return checked(unlisted(name, found.data))
        except BadInput as error:
            problem, before = problem_of(error), copy.deepcopy(found.data)
        _stand_in(found.data, problem.place)
        found.problems.append(problem._replace(place=_in_the_draft(draft, problem.place)))
        if found.data == before:
            break
    return None


def _stand_in(data: Data, place: Place) -> None:
    """Take out what is at a place, and leave every other thing where it is."""
    match place:
        case () | ("experiment", *_):
            pass
        case (key, int(), "answer") if key in LISTS:
            drop(data, place)
            drop(data, (*place[:2], "slips"))
        case (key, int(), "slips", int(first), "answer") | (key, int(), "slips", int(first)):
            del get(data, place[:3], [])[first:]
        case (key, int(), "options"):
            put(data, (*place, 0, "right"), True)
        case ("figures" | "fresh" | "prediction" | "order" | "without", *_):
            drop(data, place)
        case (*_, last) if isinstance(get(data, place, ""), str) and last not in ("python", "kind"):
            if get(data, place[:-1]) is not None:
                put(data, place, _UNWRITTEN)
        case (*_, "title" | "question" | "ask" | "text" | "hint"):
            put(data, place, _UNWRITTEN)
        case _:
            drop(data, place)


def _in_the_draft(draft: Data, place: Place) -> Place:
    """A file knows a named number by its name, and a draft by its row."""
    if place[:1] not in (("figures",), ("fresh",)) or not place[1:]:
        return place
    names = [row["name"].strip() for row in draft[str(place[0])]]
    return (place[0], names.index(place[1])) if place[1] in names else place


def _values(draft: Data, lesson: Activity) -> Iterator[tuple[Place, Translated]]:
    def writer(key: str, lang: str) -> Any:
        is_drawn = key in ("practice", "fresh")
        return practice_writer(lesson, f"{SEAT} 1", lang) if is_drawn else lesson.writer(lang)

    def written(key: str, write: Any, *given: object) -> Translated:
        return in_both(lambda say: write(*given, writer(key, say.code)))

    def figure(name: str, by: Any) -> str:
        return str(by.shown(by.figure(name)))

    source = lesson.source
    for key in ("figures", *["fresh"] * bool(source.practice)):
        for name in getattr(source, key):
            yield _in_the_draft(draft, (key, name)), written(key, figure, name)
    for key in LISTS:
        for index, exercise in enumerate(getattr(source, key) if key in lesson.steps else ()):
            if exercise.answer != "":
                yield (key, index, "answer"), written(key, right_answer, exercise)
            for number, slip in enumerate(exercise.slips):
                place = (key, index, "slips", number, "answer")
                yield place, written(key, shown, slip.answer, exercise)


def _pickled(lesson: Activity) -> bytes:
    """What a shipped lesson's Python defines travels by name, as not all of it can be pickled."""
    python = lesson.file.python
    names = {id(one): name for name, one in lesson.file.defined().items()} | {id(python): ""}

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def persistent_id(self, thing: object) -> str | None:
            return names.get(id(thing))

    Pickler(content := io.BytesIO()).dump(lesson)
    return content.getvalue()


class _Unpickler(pickle.Unpickler):
    def __init__(self, pickled: bytes, python: ModuleType) -> None:
        super().__init__(io.BytesIO(pickled))
        self._python = python

    def persistent_load(self, name: str) -> Any:
        return getattr(self._python, name) if name else self._python
