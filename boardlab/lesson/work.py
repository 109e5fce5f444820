"""One seat's work in one lesson, as it is stored, and carried to another machine."""

import time
from typing import Annotated, Literal

import msgspec

from boardlab._base.errors import BadInput
from boardlab._base.files import decode_text
from boardlab._base.numbers import MAX_ANSWER_LENGTH
from boardlab._base.store import Store
from boardlab._base.text import Phrase
from boardlab.lesson.results.class_code import MAX_SEAT
from boardlab.lesson.results.result import MAX_NICKNAME, MAX_TRIES

VERSION = 2
MAX_BYTES = 200_000
MAX_REASON = 500
MAX_MYSTERY_ROLLS = 5_000
MAX_CLASS = 400


class Played(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One try: the faces that came up, and what the student chose before seeing them."""

    faces: tuple[int, ...]
    choice: str = ""
    real: bool = False


class Answer(msgspec.Struct, forbid_unknown_fields=True):
    text: Annotated[str, msgspec.Meta(max_length=MAX_ANSWER_LENGTH + 1)] = ""
    attempts: Annotated[int, msgspec.Meta(ge=0)] = 0
    solution_shown: bool = False
    #: Of the page that it was typed on, which decides what "1,500" is.
    lang: Literal["", "en", "hu"] = ""
    #: Each that an attempt has shown.
    misconceptions: list[str] = []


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
    moves: list[Played] = []
    mystery_rolls: Annotated[int, msgspec.Meta(ge=0, le=MAX_MYSTERY_ROLLS)] = 0
    mystery_verdict: Literal["", "fair", "loaded"] = ""
    answers: dict[str, Answer] = {}
    practice_round: Annotated[int, msgspec.Meta(ge=1, le=MAX_TRIES)] = 1
    #: In the rounds before this one, without the solution.
    practice_solved: Annotated[int, msgspec.Meta(ge=0, le=10**6)] = 0
    #: The move made at the real table, by step.
    choices: dict[str, str] = {}
    #: The counts of each seat of the class, as they were pasted or simulated. No name is kept.
    classmates: list[tuple[Annotated[int, msgspec.Meta(ge=0, le=10**12)], ...]] = []
    classmates_simulated: bool = False
    #: Tells the later of two copies, whatever the two machines' clocks say.
    changes: Annotated[int, msgspec.Meta(ge=0, le=10**9)] = 0
    #: Seconds since 1970.
    saved: Annotated[int, msgspec.Meta(ge=0, le=10**10)] = 0


class _Heading(msgspec.Struct):
    format: Literal["boardlab-work"]
    version: int


def pack(work: Work) -> bytes:
    return msgspec.json.encode(msgspec.structs.replace(work, version=VERSION)) + b"\n"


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


class Shelf:
    """All the work on one lesson that a store holds."""

    def __init__(self, store: Store, lesson: int) -> None:
        self._store, self._folder = store, f"lessons/{lesson:02}"

    def keep(self, work: Work) -> None:
        work.saved = int(time.time())
        self._store.write(f"{self._folder}/{work.seat}.json", pack(work))

    def of_seat(self, seat: int) -> Work | None:
        return self._opened(f"{self._folder}/{seat}.json")

    def later_than(self, work: Work) -> Work | None:
        """This seat's work here, if it has gone further than `work`."""
        here = self.of_seat(work.seat)
        return here if here and here.changes > work.changes else None

    def under(self, nickname: str) -> list[Work]:
        """The latest first."""
        found = (self._opened(entry.key) for entry in self._store.entries(self._folder))
        return [work for work in found if work and work.nickname.casefold() == nickname.casefold()]

    def _opened(self, key: str) -> Work | None:
        try:
            return unpack(self._store.read(key) or b"")
        except BadInput:
            return None
