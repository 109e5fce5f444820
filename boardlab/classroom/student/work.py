"""One seat's work in one lesson, as it is kept on disk and carried to another machine."""

import time
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from boardlab._base.errors import BadInput, BoardlabError
from boardlab._base.files import decode_text, read_bytes, write_atomically
from boardlab._base.places import home
from boardlab._base.text import Phrase
from boardlab.classroom.lessons.typed import MAX_LENGTH
from boardlab.classroom.results.class_code import MAX_SEAT
from boardlab.classroom.results.result import MAX_NICKNAME, MAX_TRIES

VERSION = 1
MAX_BYTES = 200_000
MAX_REASON = 500
MAX_MYSTERY_ROLLS = 5_000


class Move(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One try: the faces that came up, and what the student chose before seeing them."""

    faces: tuple[int, ...]
    choice: str = ""
    real: bool = False


class Answer(msgspec.Struct, forbid_unknown_fields=True):
    text: Annotated[str, msgspec.Meta(max_length=MAX_LENGTH + 1)] = ""
    attempts: Annotated[int, msgspec.Meta(ge=0)] = 0
    solution_shown: bool = False


class Work(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    format: Literal["boardlab-work"] = "boardlab-work"
    version: int = VERSION
    lesson: int
    setup: str = ""
    position: int = 0
    seat: Annotated[int, msgspec.Meta(ge=1, le=MAX_SEAT)]
    nickname: Annotated[str, msgspec.Meta(max_length=MAX_NICKNAME)]
    prediction: float | None = None
    reason: Annotated[str, msgspec.Meta(max_length=MAX_REASON)] = ""
    #: The teacher let this seat past the prediction.
    opened: bool = False
    model_shown: bool = False
    #: One more for every restart.
    run: Annotated[int, msgspec.Meta(ge=1, le=MAX_TRIES)] = 1
    moves: list[Move] = []
    mystery_rolls: Annotated[int, msgspec.Meta(ge=0, le=MAX_MYSTERY_ROLLS)] = 0
    mystery_verdict: Literal["", "fair", "loaded"] = ""
    answers: dict[str, Answer] = {}
    #: Tells the later of two copies, whatever the two machines' clocks say.
    changes: Annotated[int, msgspec.Meta(ge=0, le=10**9)] = 0
    #: Seconds since 1970.
    saved: Annotated[int, msgspec.Meta(ge=0, le=10**10)] = 0


class _Heading(msgspec.Struct):
    format: Literal["boardlab-work"]
    version: int


def pack(work: Work) -> bytes:
    return msgspec.json.encode(work) + b"\n"


def unpack(content: bytes) -> Work:
    if len(content) > MAX_BYTES:
        raise BadInput(Phrase("lesson.work.not_work"))
    text = decode_text(content)
    try:
        heading = msgspec.json.decode(text, type=_Heading)
    except (msgspec.DecodeError, RecursionError) as error:
        if '"boardlab-work"' in text:
            raise BadInput(Phrase("lesson.work.damaged", cause=str(error))) from error
        raise BadInput(Phrase("lesson.work.not_work")) from error
    if heading.version > VERSION:
        raise BadInput(Phrase("lesson.work.newer"))
    try:
        return msgspec.json.decode(text, type=Work)
    except msgspec.DecodeError as error:
        raise BadInput(Phrase("lesson.work.damaged", cause=str(error))) from error


def keep(work: Work) -> None:
    work.saved = int(time.time())
    path = _path(work.lesson, work.seat)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BoardlabError(
            Phrase("engine.file.unwritable", file=path, cause=error.strerror)
        ) from error
    write_atomically(path, pack(work))


def kept(lesson: int, seat: int) -> Work | None:
    return _opened(_path(lesson, seat))


def later_than(work: Work) -> Work | None:
    """This seat's work on this machine, if it has gone further than `work`."""
    here = kept(work.lesson, work.seat)
    return here if here and here.changes > work.changes else None


def kept_under(lesson: int, nickname: str) -> list[Work]:
    """The work on this machine under a nickname, the latest first."""
    found = filter(None, map(_opened, _folder(lesson).glob("*.json")))
    same = [work for work in found if work.nickname.casefold() == nickname.casefold()]
    return sorted(same, key=lambda work: -work.saved)


def _opened(path: Path) -> Work | None:
    try:
        return unpack(read_bytes(path, MAX_BYTES))
    except BadInput:
        return None


def _folder(lesson: int) -> Path:
    return home() / "lessons" / f"{lesson:02}"


def _path(lesson: int, seat: int) -> Path:
    return _folder(lesson) / f"{seat}.json"
