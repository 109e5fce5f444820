"""One seat's work in one lesson, as it is stored, and carried to another machine."""

import hashlib
import secrets
from typing import Annotated, Any, Literal

import msgspec

from boardlab._base.errors import BadInput
from boardlab._base.files import decode_text
from boardlab._base.text import Phrase
from boardlab.lesson.results.class_code import MAX_SEAT, ClassCode
from boardlab.lesson.results.result import MAX_NICKNAME, MAX_TRIES

VERSION = 3
MAX_BYTES = 1_000_000
MAX_REASON = 500
MAX_MYSTERY_ROLLS = 5_000
MAX_CLASS = 400
MAX_ATTEMPTS = 30
MAX_TABLE_MOVES = 60
MAX_CODE_LETTERS = 100_000


class Played(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One try: the faces that came up, and what the student chose before seeing them."""

    faces: tuple[int, ...]
    choice: str = ""
    real: bool = False


class Attempt(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    #: An open question takes as long an answer as a prediction takes a reason.
    text: Annotated[str, msgspec.Meta(max_length=MAX_REASON)]
    #: The language of the page that it was typed on, which decides what "1,500" is.
    lang: Literal["", "en", "hu"] = ""


class Answer(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """Every attempt at one exercise, in order."""

    attempts: Annotated[list[Attempt], msgspec.Meta(min_length=1, max_length=MAX_ATTEMPTS)]
    #: How many of the attempts were made before the solution was opened, if it was.
    solution_after: Annotated[int, msgspec.Meta(ge=0)] | None = None
    #: Earlier attempts whose text is not kept, and the misconceptions that they showed.
    earlier: Annotated[int, msgspec.Meta(ge=0)] = 0
    earlier_misconceptions: list[str] = []


class TableMove(msgspec.Struct, frozen=True, array_like=True):
    """A student's move at a lesson's table. `place` counts the moves of both players."""

    place: int
    move: dict[str, Any]


class Work(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    format: Literal["boardlab-work"] = "boardlab-work"
    version: int = VERSION
    lesson: int
    setup: str = ""
    position: int = 0
    seat: Annotated[int, msgspec.Meta(ge=1, le=MAX_SEAT)]
    #: It gives the dice and the student's own code. Older work gets one when it is opened.
    secret: Annotated[str, msgspec.Meta(max_length=64)] = ""
    #: This run began before version 3, so its seat gives its dice, and its cards replay.
    seat_dice: bool = False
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
    tables: dict[str, Annotated[list[TableMove], msgspec.Meta(max_length=MAX_TABLE_MOVES)]] = {}
    #: The notebook cells that the student wrote or changed, by their ids. They are never run.
    code: dict[str, str] = {}
    #: The counts of each seat of the class, as they were pasted or simulated. No name is kept.
    classmates: list[tuple[Annotated[int, msgspec.Meta(ge=0, le=10**12)], ...]] = []
    classmates_simulated: bool = False
    #: It tells the later of two copies, whatever the two machines' clocks say.
    changes: Annotated[int, msgspec.Meta(ge=0, le=10**9)] = 0
    #: Seconds since 1970.
    saved: Annotated[int, msgspec.Meta(ge=0, le=10**10)] = 0

    @property
    def seed(self) -> int:
        """The seed of this run's dice. A seat's 25 bits alone could be searched from six rolls."""
        if self.seat_dice:
            return ClassCode(self.lesson, self.setup, self.position).dice_seed(self.seat, self.run)
        return self.seed_for(f"run {self.run}")

    @property
    def own_code(self) -> str:
        """Six digits that open this work on a shared computer; "" if it has no secret."""
        return self.secret and f"{self.seed_for('own code') % 10**6:06}"

    def seed_for(self, purpose: str) -> int:
        key = f"{self.secret} {purpose}".encode()
        return int.from_bytes(hashlib.blake2b(key, digest_size=7).digest())


def new_secret() -> str:
    return secrets.token_hex(16)


class _OldAnswer(msgspec.Struct, forbid_unknown_fields=True):
    """Versions 1 and 2 kept only the last attempt, and not when the solution was opened."""

    text: str = ""
    attempts: int = 0
    solution_shown: bool = False
    lang: str = ""
    misconceptions: list[str] = []

    def upgraded(self) -> dict[str, Any]:
        # A solution opens only after an attempt, so a lone attempt came before it.
        before_solution = 1 if self.attempts <= 1 else 0
        return {
            "attempts": [{"text": self.text, "lang": self.lang}],
            "solution_after": before_solution if self.solution_shown else None,
            "earlier": max(self.attempts - 1, 0),
            "earlier_misconceptions": self.misconceptions,
        }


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
        stored = msgspec.json.decode(text)
        if heading.version < 3:
            old = msgspec.convert(stored.get("answers", {}), dict[str, _OldAnswer])
            stored["answers"] = {name: answer.upgraded() for name, answer in old.items()}
            stored["seat_dice"] = bool(stored.get("moves") or stored.get("mystery_rolls"))
        return msgspec.convert(stored, Work)
    except msgspec.DecodeError as error:
        raise BadInput(Phrase("lesson.work.damaged", cause=str(error))) from error
