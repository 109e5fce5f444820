"""Reading a lesson file, with the lesson that it is based on and the Python beside it."""

import re
import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any

import msgspec
from msgspec.structs import replace

from boardlab._base.errors import BadInput, suggestion
from boardlab._base.files import read_text
from boardlab._base.places import DATA
from boardlab._base.text import Phrase
from boardlab.engine.boards.toml_text import read_toml
from boardlab.lesson.mistakes import Mistake, at, from_validation, line_of, mistake
from boardlab.lesson.source import FORMAT, Place, Setting, Source, with_names

SHIPPED = DATA / "lessons"
MAX_FILE_BYTES = 100_000
MAX_NAME = 32
MAX_BASES = 5

_LISTS = ("exercises", "practice")


@lru_cache(maxsize=2_000)
def name_of(path: Path) -> str:
    """Return a lesson's name: that of its file, in the letters that a result code can hold."""
    letters = unicodedata.normalize("NFKD", path.stem.casefold()).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", letters))[:MAX_NAME].strip("-") or "lesson"


class LessonFile:
    """A file that has been read. Its Python runs only if it is `trusted`, or is a shipped file.

    `base_of` gives the file that a `based_on` names. A lesson that is on no disk comes as
    `content`: a file's text, or the data in it.
    """

    def __init__(
        self,
        path: Path,
        trusted: bool,
        base_of: Callable[[Path, object], Path],
        depth: int = 0,
        content: str | dict[str, Any] | None = None,
    ) -> None:
        self.path, self.name, self._trusted = path, name_of(path), trusted
        content = read_text(path, MAX_FILE_BYTES) if content is None else content
        self._text = content if isinstance(content, str) else ""
        try:
            self._own = read_toml(content) if isinstance(content, str) else content
        except BadInput as error:
            named = Phrase("engine.file.mistake", file=path.name, cause=error.message)
            raise BadInput(named) from error
        self.data = dict(self._own)
        #: Every file whose change changes the lesson.
        self.paths = [path]
        with self.located():
            self._check_format()
            if (base := self.data.pop("based_on", None)) is not None:
                with at("based_on"):
                    if depth == MAX_BASES:
                        raise BadInput(Phrase("lesson_file.circle", most=MAX_BASES))
                    inherited = LessonFile(base_of(path, base), trusted, base_of, depth + 1)
                self.data = _based_on(inherited.data, self.data)
                self.paths += inherited.paths
            try:
                source = msgspec.convert(self.data, Source)
            except msgspec.ValidationError as error:
                raise from_validation(error, self.data) from error
            self.source = replace(
                source,
                exercises=tuple(with_names(source.exercises, "exercise")),
                practice=tuple(with_names(source.practice, "practice")),
            )

    @contextmanager
    def located(self) -> Iterator[None]:
        """Raise any mistake inside as a `BadInput` that names this file and the line."""
        try:
            with at():
                yield
        except Mistake as error:
            line = line_of(self._text, self._own, self._own_place(error.place))
            where = {"file": self.path.name, "line": str(line)}
            raise BadInput(Phrase("lesson_file.at", **where, cause=error.message)) from error

    def beside(self, name: str, *place: str) -> Path:
        """Return the path of a file that the lesson names, which must lie in its own folder."""
        if not re.fullmatch(r"[^\W_][\w .()-]*", name):
            raise mistake(place, "not_beside", name=name)
        if (path := self.path.with_name(name)) not in self.paths:
            self.paths.append(path)
        return path

    @cached_property
    def python(self) -> ModuleType:
        """The lesson's Python file, which is run now. The module is empty if there is none."""
        module, name = ModuleType(f"lesson {self.name}"), self.source.python
        if not name:
            return module
        path = self.beside(name, "python")
        if not (self._trusted and path.is_file()):
            if not (SHIPPED / name).is_file():
                raise mistake(("python",), "untrusted" if path.is_file() else "no_file", name=name)
            path = SHIPPED / name
        vars(module).update(__file__=str(path), __lesson__=self.name)
        # A dataclass looks its module up here. Once it is gone, a job is pickled with its code.
        sys.modules[module.__name__] = module
        try:
            with at("python"):
                exec(compile(read_text(path, MAX_FILE_BYTES), path, "exec"), vars(module))
        finally:
            del sys.modules[module.__name__]
        return module

    def defined(self) -> dict[str, Any]:
        """Return the functions and classes that the Python file itself defines, by name."""
        found = vars(self.python).items()
        ours = self.python.__name__
        return {name: one for name, one in found if getattr(one, "__module__", "") == ours}

    def subclass_of(self, base: type) -> Any:
        """Return the last such class that the Python file defines, or None."""
        classes = [one for one in self.defined().values() if isinstance(one, type)]
        return next((one for one in reversed(classes) if issubclass(one, base)), None)

    def named(self, name: str, among: dict[str, Any], *place: str) -> Any:
        """Return what a key of the lesson names in its Python file."""
        if not self.source.python:
            raise mistake(place, "no_python", name=name)
        if name not in among:
            hint = suggestion(name, among)
            raise mistake(place, "not_defined", name=name, file=self.source.python, hint=hint)
        return among[name]

    def _check_format(self) -> None:
        stated = self.data.get("format")
        if stated != FORMAT:
            newer = re.fullmatch(r"boardlab-lesson-([2-9]|\d\d+)", str(stated)[:30])
            raise mistake(("format",), "newer" if newer else "format", format=FORMAT)

    def _own_place(self, place: Place) -> Place:
        """Translate a place in the whole lesson to one in this file, which may have less."""
        if "based_on" not in self._own or not place:
            return place
        if place[0] not in self._own:
            return ("based_on",)
        if place[0] in _LISTS and place[1:] and isinstance(own := self._own[str(place[0])], list):
            entry = self.data[str(place[0])][place[1]]
            same = (n for n, one in enumerate(own) if one is entry or _same_name(one, entry))
            index = next(same, None)
            return ("based_on",) if index is None else (place[0], index, *place[2:])
        return place


def _based_on(base: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    whole: dict[str, Any] = _merged(base, own)
    setting = own.get("experiment")
    if isinstance(setting, dict) and "experiment" in base:
        kept = base["experiment"]
        same_kind = all(key in kept for key in Setting.SOURCES if key in setting)
        whole["experiment"] = kept | setting if same_kind else setting
    for key in (*_LISTS, "without"):
        if isinstance(own.get(key), list):
            whole[key] = _joined(base.get(key, []), own[key])
    return whole


def _merged(base: Any, own: Any) -> Any:
    if isinstance(base, dict) and isinstance(own, dict):
        return base | {key: _merged(base.get(key), value) for key, value in own.items()}
    return own


def _joined(base: list[Any], own: list[Any]) -> list[Any]:
    """An entry changes the one of its name. Any other is added, before the exit question."""
    changed = [_merged(old, next((n for n in own if _same_name(n, old)), old)) for old in base]
    added = [new for new in own if not any(_same_name(new, old) for old in base)]
    return sorted(changed + added, key=lambda entry: _same_name(entry, {"name": "exit"}))


def _same_name(one: object, other: object) -> bool:
    if isinstance(one, dict) and isinstance(other, dict):
        return "name" in one and one["name"] == other.get("name")
    return False
