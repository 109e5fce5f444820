"""The lessons that can be opened: the shipped ones, a teacher's own, and their earlier versions.

A lesson is known by its file's name and a fingerprint of its experiment. A shipped lesson's number
stands for both, so a teacher's rewording of it, under the same name, keeps that number.
"""

import os
import re
import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from boardlab._base.errors import BadInput, BoardlabError, brief_repr, suggestion
from boardlab._base.files import as_path, read_bytes
from boardlab._base.places import home
from boardlab._base.store import FileStore
from boardlab._base.text import Phrase
from boardlab.engine.boards import MAX_BOARD_BYTES
from boardlab.kit import Ruleset
from boardlab.lesson.activity import Activity
from boardlab.lesson.checking import check_lesson
from boardlab.lesson.experiments.kinds import activity_of
from boardlab.lesson.files import SHIPPED, LessonFile, name_of
from boardlab.lesson.inquiry import OWN as OWN, Inquiry
from boardlab.lesson.mistakes import mistake
from boardlab.lesson.source import Text, in_language, to_toml

#: A lesson's number, its name or key, or the path of its file.
LessonRef: TypeAlias = int | str | os.PathLike[str]

OWN_FOLDER = "my-lessons"
MAX_OWN_LESSONS = 200
#: Under `home()`: the lessons of the editor, a folder for each teacher, and every lesson's copies.
WRITTEN, VERSIONS = "written", "lesson-versions"
ANYONE = "*"
_KEY = re.compile(
    rf"0*([0-9]{{1,2}})(?:-([a-z]+))?|{OWN}-(([-a-z0-9]+)\.[0-9a-f]{{8}})(?::([a-z]+))?"
)


class _Opened(NamedTuple):
    """A file's lesson or its mistake, which hold until one of the files changes."""

    lesson: Inquiry | Phrase | str
    paths: list[Path]
    stamp: object


_opened: dict[Path, _Opened] = {}
#: What each number and setup led to last. Thousands of results may each ask for their lesson.
_by_key: dict[tuple[int, str], Activity] = {}
#: Where each lesson of the editor was last found, by the home folder and its name.
_written_paths: dict[tuple[Path, str], Path] = {}
#: The lessons that came by link, by their setup. Any file comes before them.
_received: dict[str, Activity] = {}


def use_folder(course: Path) -> None:
    """Take a teacher's lessons from `my-lessons` in this folder, in child processes too."""
    os.environ["BOARDLAB_FOLDER"] = str(course.resolve())
    _by_key.clear()


def own_folder() -> Path | None:
    """Return the teacher's `my-lessons`: in the course folder, or else near the working one."""
    if course := os.environ.get("BOARDLAB_FOLDER"):
        return _own_folder_in(course)
    with suppress(OSError):
        for course_path in (Path.cwd(), *Path.cwd().parents[:2]):
            folder = course_path / OWN_FOLDER
            # Its Python is run, so a folder that another user has put there does not count.
            if folder.is_dir() and folder.stat().st_uid == getattr(os, "getuid", int)():
                return folder.resolve()
    return None


@cache
def _own_folder_in(course: str) -> Path:
    """It is resolved once, as a server looks for lessons at every click."""
    return Path(course, OWN_FOLDER).resolve()


def activity(lesson: LessonRef, setup: str = "") -> Activity:
    """Return a school lesson. `setup` is one of its `setups`, or the name of one of its boards."""
    if type(lesson) is not int or not isinstance(setup, str):
        return current(lesson, setup)
    if (lesson, setup) not in _by_key:
        _by_key[lesson, setup] = current(lesson, setup)
    return _by_key[lesson, setup]


def current(lesson: LessonRef, setup: str = "") -> Activity:
    """Return what `activity` does, but look at the lesson's file even if it is given by number."""
    if lesson == OWN and setup:
        return named(f"{OWN}-{setup}")
    found = _school(find(lesson))
    return found if setup == "" else found.under(setup)


def named(text: str) -> Activity:
    """Return the school lesson with this number, name or key. The text is never a path."""
    return _school(_named(text))


def any_named(text: str) -> Inquiry:
    """Return what `named` does, or a lesson with code."""
    return _named(text)


def find(lesson: LessonRef) -> Inquiry:
    """Return any lesson, one with code too, as its file now stands."""
    if isinstance(lesson, os.PathLike) or (isinstance(lesson, str) and _is_path(lesson)):
        path, own = as_path(lesson), own_folder()
        if own and not os.path.lexists(path) and os.path.lexists(own / path):
            path = own / path
        return _lesson_in(path.resolve())
    if isinstance(lesson, bool) or not (isinstance(lesson, str) or hasattr(lesson, "__index__")):
        raise _unknown(lesson)
    return _named(lesson if isinstance(lesson, str) else brief_repr(int(lesson)))


def shipped() -> list[Inquiry]:
    """Return the lessons of the package as they came, in order."""
    return [_shipped(number) for number in _shipped_files()]


def offered(owner: str | None = None) -> dict[str, Activity]:
    """Return the school lessons that a teacher can pick, on each of their boards, by key.

    With the `owner` of some classes, those that she has published in the editor are among them,
    and with `ANYONE` every teacher's.
    """
    _by_key.clear()
    written = () if owner is None else home().glob(f"{written_folder(owner)}/*.toml")
    every = (*shipped(), *_own(), *(_open(path.resolve()) for path in sorted(written)))
    lessons = [one for one in every if isinstance(one, Activity)]
    return {board.key: board for one in lessons for board in one.boards.values()}


def titles(lang: str) -> dict[str, str]:
    """Return each school lesson's title by its label, without opening the shipped lessons."""
    found = {label: in_language(title, lang) for label, title in _shipped_titles().items()}
    return found | {one.label: one.title(lang) for one in _own() if isinstance(one, Activity)}


def mistakes() -> list[Phrase | str]:
    """Return the file, line and cause for each of the teacher's lessons that cannot be opened."""
    return [one for one in _own() if not isinstance(one, Inquiry)]


def rulesets() -> dict[str, Ruleset]:
    """Return the games that the teacher's lessons bring, by the lesson's name."""
    lessons = (one for one in _own() if isinstance(one, Inquiry) and one.source.game)
    return {one.name: _ruleset(one.file) for one in lessons}


def written_folder(owner: str) -> str:
    """Return the folder under `home()` that has a teacher's lessons from the editor."""
    return f"{WRITTEN}/{owner or 'owner'}"


def is_taken(name: str) -> bool:
    """Whether any lesson on this machine has the name, or had it. Results know a lesson by it."""
    listed = {*_own_files(), *map(name_of, _shipped_files().values())}
    earlier = (home() / VERSIONS).glob(f"{name}.*")
    return name in listed or bool(_KEY.fullmatch(name) or _written(name) or any(earlier))


def unlisted(name: str, content: str | dict[str, Any]) -> LessonFile:
    """Read a lesson that came by upload or link, or from the editor. No file lies beside it."""
    return LessonFile(home() / WRITTEN / ".nowhere" / f"{name}.toml", False, _base_of, 0, content)


def checked(file: LessonFile) -> Activity:
    """Return the school lesson of an unlisted file, or raise its first mistake."""
    with file.located():
        lesson = _lesson_of(file)
        if not isinstance(lesson, Activity):
            raise mistake((), "missing", key="[experiment]")
        for board in lesson.boards.values():
            check_lesson(board)
        lesson.identify(OWN, f"{lesson.name}.{lesson.fingerprint}")
    return lesson


def publish(owner: str, lesson: Activity, text: str) -> None:
    """Store a checked lesson of the editor, whose file has this text."""
    key = f"{written_folder(owner)}/{lesson.name}.toml"
    FileStore(home()).write(key, text.encode())
    path = (home() / key).resolve()
    _opened[path] = _Opened(lesson, [path], _stamp([path]))
    _by_key.clear()
    _keep_a_copy(lesson)


def receive(lesson: Activity) -> None:
    """Let result codes name a checked lesson that came by link, until this process ends."""
    _received[lesson.setup] = lesson


def _is_path(text: str) -> bool:
    return text.lower().endswith((".toml", ".txt")) or bool({"/", "\\"} & {*text})


def _school(lesson: Inquiry) -> Activity:
    if not isinstance(lesson, Activity):
        raise BadInput(Phrase("lesson.has_code", lesson=lesson.label))
    return lesson


def _unknown(lesson: object) -> BadInput:
    names = [*_own_files()]
    hint = suggestion(lesson, names) if isinstance(lesson, str) else ""
    known = [f"1–{len(_shipped_files())}", *names]
    return BadInput(Phrase("lesson.unknown", got=brief_repr(lesson), hint=hint, known=known))


def _named(text: str) -> Inquiry:
    files, key = _own_files(), _KEY.fullmatch(text.rstrip("-"))
    if key and key[3]:
        lesson, board = _version(key[3], key[4]), key[5]
    elif key and (number := int(key[1])) in _shipped_files():
        lesson, board = _shipped(number), key[2]
        if lesson.name in files and isinstance(own := _open(files[lesson.name][0]), Inquiry):
            lesson = own if own.lesson == number else lesson
    elif (name := name_of(Path(f"{text[:100]}.toml".replace("/", " ")))) in files:
        return _lesson_in(files[name][0])
    elif name in (numbers := {name_of(path): number for number, path in _shipped_files().items()}):
        return _shipped(numbers[name])
    elif written := _written(name):
        return _lesson_in(written)
    else:
        raise _unknown(int(text) if key else text)
    return _school(lesson).under(board) if board else lesson


def _version(version: str, name: str) -> Inquiry:
    """Return a teacher's lesson from its file, or from the copy of an earlier version."""
    for path in filter(None, [*_own_files().get(name, [])[:1], _written(name), *_opened]):
        is_a_copy = path.parent.parent.name == VERSIONS
        found = name_of(path) == name and not is_a_copy and _open(path)
        if isinstance(found, Inquiry) and found.setup == version:
            return found
    copy = (home() / VERSIONS / version / f"{name}.toml").resolve()
    if copy.is_file():
        return _lesson_in(copy)
    if version not in _received:
        raise BadInput(Phrase("lesson.not_here", name=name, folder=OWN_FOLDER))
    return _received[version]


def _written(name: str) -> Path | None:
    """Return the file of any teacher's lesson from the editor. No two have the same name."""
    known = _written_paths.get((home(), name))
    if known and known.is_file():
        return known
    for path in (home() / WRITTEN).glob(f"*/{name}.toml"):
        _written_paths[home(), name] = path.resolve()
        return path.resolve()
    return None


@cache
def _shipped_files() -> dict[int, Path]:
    return {int(path.name[:2]): path for path in sorted(SHIPPED.glob("[0-9][0-9]-*.toml"))}


@cache
def _shipped_titles() -> dict[str, Text]:
    """A shipped file has its title in its first paragraph, so only that is parsed."""
    texts = {str(number): path.read_text("utf-8") for number, path in _shipped_files().items()}
    heads = {n: text.partition("\n\n")[0] for n, text in texts.items() if "\n[experiment]" in text}
    return {number: tomllib.loads(head)["title"] for number, head in heads.items()}


@cache
def _shipped(number: int) -> Inquiry:
    """The tests check these as a teacher's are checked when opened, which would take seconds."""
    file = LessonFile(_shipped_files()[number], True, _base_of)
    with file.located():
        lesson = _lesson_of(file)
    lesson.identify(number)
    return lesson


def _own_files() -> dict[str, list[Path]]:
    """Return the lesson files in the teacher's folder, by their lesson's name."""
    files: dict[str, list[Path]] = {}
    for path in _own_paths()[:MAX_OWN_LESSONS]:
        files.setdefault(name_of(path), []).append(path)
    return files


def _own_paths() -> list[Path]:
    with suppress(OSError):
        if folder := own_folder():
            paths = (path for path in folder.iterdir() if path.suffix.lower() == ".toml")
            return sorted(path for path in paths if not path.name.startswith((".", "~")))
    return []


def _own() -> list[Inquiry | Phrase | str]:
    files = _own_files().values()
    found = {first: _open(first) for first, *_ in files}
    # A board's file lies among the lessons, and is no mistake.
    boards = {
        path
        for one in found.values()
        if isinstance(one, Inquiry)
        for path in one.file.paths
        if one.source.experiment and path.name == one.source.experiment.board
    }
    twins = [
        Phrase("lesson_file.same_name", file=path.name, other=first.name)
        for first, *others in files
        for path in others
    ]
    unread = [
        Phrase("lesson_file.too_many_files", file=path.name, most=MAX_OWN_LESSONS)
        for path in _own_paths()[MAX_OWN_LESSONS:][:1]
    ]
    return [*(found[path] for path in found if path not in boards), *twins, *unread]


def _lesson_in(path: Path) -> Inquiry:
    if not isinstance(found := _open(path), Inquiry):
        raise BadInput(found)
    return found


def _open(path: Path) -> Inquiry | Phrase | str:
    if path.parent == SHIPPED.resolve() and (SHIPPED / path.name) in _shipped_files().values():
        return _shipped(int(path.name[:2]))
    if path not in _opened or _opened[path].stamp != _stamp(_opened[path].paths):
        _by_key.clear()
        # Until it opens, any file beside it may be the one that mends it.
        paths = [path, *sorted(path.parent.glob("*.toml")), *sorted(path.parent.glob("*.py"))]
        lesson: Inquiry | Phrase | str
        try:
            lesson = _read(path)
            paths = lesson.file.paths
        except BadInput as error:
            lesson, paths = error.message, [path.parent, *paths]
        _opened[path] = _Opened(lesson, paths, _stamp(paths))
    return _opened[path].lesson


def _stamp(paths: list[Path]) -> object:
    def changed(path: Path) -> object:
        with suppress(OSError):
            return path.stat().st_mtime_ns, path.stat().st_size
        return None

    return list(map(changed, paths)), own_folder(), home()


def _read(path: Path) -> Inquiry:
    is_a_copy = path.parent.parent == (home() / VERSIONS).resolve()
    file = LessonFile(path, is_a_copy or path.parent == own_folder(), _base_of)
    with file.located():
        lesson = _lesson_of(file)
        if is_a_copy:
            lesson.identify(OWN, path.parent.name)
            for board in getattr(lesson, "boards", {"": lesson}).values():
                board.retired = True
            return lesson
        for board in getattr(lesson, "boards", {"": lesson}).values():
            check_lesson(board)
        if file.source.game:
            _ruleset(file)
        numbers = (n for n, ours in _shipped_files().items() if name_of(ours) == lesson.name)
        if (number := next(numbers, 0)) and _shipped(number).fingerprint == lesson.fingerprint:
            lesson.identify(number)
        else:
            lesson.identify(OWN, f"{lesson.name}.{lesson.fingerprint}")
            _keep_a_copy(lesson)
    return lesson


def _lesson_of(file: LessonFile) -> Inquiry:
    if file.source.experiment:
        return activity_of(file)
    if not file.source.cells:
        raise mistake((), "missing", key="[experiment]")
    return Inquiry(file)


def _ruleset(file: LessonFile) -> Ruleset:
    games = {name: one for name, one in vars(file.python).items() if isinstance(one, Ruleset)}
    found: Ruleset = file.named(file.source.game, games, "game")
    return found


def _base_of(path: Path, base: object) -> Path:
    """Return the file that `based_on` names: one beside the lesson, or else a shipped one."""
    name = name_of(Path(f"{str(base)[:100].removesuffix('.toml')}.toml".replace("/", " ")))
    beside = {
        name_of(other): other for other in sorted(path.parent.glob("*.toml")) if other != path
    }
    files = {str(number): ours for number, ours in _shipped_files().items()}
    files |= {name_of(ours): ours for ours in _shipped_files().values()} | beside
    if name not in files:
        hint = suggestion(name, files)
        raise BadInput(Phrase("lesson_file.no_base", got=brief_repr(base), hint=hint))
    return files[name]


def _keep_a_copy(lesson: Inquiry) -> None:
    """Results outlive a lesson's file, and need the lesson as it was to be read."""
    file, store = lesson.file, FileStore(home())
    copies = {f"{lesson.name}.toml": to_toml(file.source).encode()}
    with suppress(BoardlabError):
        if (board := file.source.experiment and file.source.experiment.board) and "." in board:
            copies[board] = read_bytes(file.path.with_name(board), MAX_BOARD_BYTES)
        # Only Python that has been run is copied, since a copy's is run too.
        if ran := getattr(file.python, "__file__", None):
            copies[file.source.python] = read_bytes(ran, MAX_BOARD_BYTES)
        for name, content in copies.items():
            if store.read(key := f"{VERSIONS}/{lesson.setup}/{name}") != content:
                store.write(key, content)
