"""The save file: versioned JSON with a checksum. `docs/saves.md` describes it."""

import hashlib
from typing import Annotated, Any

import msgspec

from boardlab._base.errors import BadInput, BoardlabError
from boardlab._base.text import Phrase
from boardlab.engine.steps import Event, Int64

FORMAT = "boardlab save"
VERSION = 3
MAX_SAVE_BYTES = 100_000_000
UNDO_STEPS_SAVED = 100

Count = Annotated[int, msgspec.Meta(ge=0, le=2**62)]
_HEAD = f'{{"format":"{FORMAT}"'

#: Sorted keys make the checksum survive any reformatting of the file.
encode = msgspec.json.Encoder(order="sorted").encode


class Checkpoint(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A moment of a game: the state at a turn's start, and how far into the logs it is."""

    state: msgspec.Raw
    turns: Count
    events: Count
    answers: Count


class Saved(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """All of a game. The parts whose type depends on the game stay raw until it is known."""

    game: str
    players: list[str]
    bots: list[str | None]
    board: msgspec.Raw
    rules: msgspec.Raw
    seed: int
    max_rounds: int
    real_dice: bool
    paced: bool
    #: Whole, as a program that reformats JSON may write 12.0 as 12.
    seconds: Count
    opening: msgspec.Raw
    answers: msgspec.Raw
    events: list[Event]
    wealth: list[tuple[Int64, ...]]
    now: Checkpoint
    undo: list[Checkpoint]
    luck: list[tuple[Count, list[Annotated[float, msgspec.Meta(ge=0, lt=1)]]]] = []
    code: str = ""
    stood_in: list[tuple[Count, Count]] = []


def raw(value: object) -> msgspec.Raw:
    return msgspec.Raw(encode(value))


decode = msgspec.json.Decoder(Saved).decode


def pack(body: bytes) -> bytes:
    envelope = {
        "format": FORMAT,
        "version": VERSION,
        "checksum": hashlib.sha256(body).hexdigest(),
        "body": msgspec.Raw(body),
    }
    packed = msgspec.json.encode(envelope) + b"\n"
    if len(packed) > MAX_SAVE_BYTES:
        raise BoardlabError(Phrase("engine.file.too_long_to_save", most=MAX_SAVE_BYTES // 10**6))
    return packed


def unpack(text: str, file: str) -> Saved:
    try:
        envelope: Any = msgspec.json.decode(text)
        body = encode(envelope.get("body")) if isinstance(envelope, dict) else b""
    except (msgspec.DecodeError, RecursionError) as error:
        begun = FORMAT in text[:200] or _HEAD.startswith(text.strip())
        key = "cut_off" if begun else "not_a_save"
        raise BadInput(Phrase(f"engine.file.{key}", file=file)) from error
    if not isinstance(envelope, dict) or envelope.get("format") != FORMAT:
        raise BadInput(Phrase("engine.file.not_a_save", file=file))
    version = envelope.get("version")
    if type(version) is not int or not 1 <= version < 10**6:
        raise BadInput(Phrase("engine.file.no_version", file=file))
    if version > VERSION:
        raise BadInput(Phrase("engine.file.newer", file=file, version=version, known=VERSION))
    if hashlib.sha256(body).hexdigest() != envelope.get("checksum"):
        raise BadInput(Phrase("engine.file.edited", file=file))
    try:
        saved = decode(body)
    except msgspec.ValidationError as error:
        raise BadInput(Phrase("engine.file.mistake", file=file, cause=str(error))) from error
    # Earlier releases had a bot called "classic". The default bot takes its seat.
    saved.bots = ["sensible" if bot == "classic" else bot for bot in saved.bots]
    return saved
