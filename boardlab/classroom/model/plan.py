"""What the teacher has a class do, as it is stored."""

from typing import Literal

import msgspec

Slide = Literal["code", "data", "predictions", "running", "counts", "exercises", "mistakes"]

FIRST_LESSON, FIRST_STEP = "1", "predict"


class Pace(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    opened: frozenset[str] = frozenset({FIRST_STEP})
    revealed: bool = False
    #: Every step is open, also while the class is at something else.
    homework: bool = False
    #: The step to which the class was last gathered. A latecomer goes there after predicting.
    gathered: str = FIRST_STEP


class Plan(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    doing: Literal["lesson", "tables"] = "lesson"
    #: The key of the lesson that is being taught, and the pace of each that has been.
    lesson: str = FIRST_LESSON
    paces: dict[str, Pace] = msgspec.field(default_factory=lambda: {FIRST_LESSON: Pace()})
    paused: bool = False
    paused_at: float = 0
    door_open: bool = True
    slide: Slide = "code"
    names_hidden: bool = False
    #: The student whose reason is on the projector.
    quoted: int | None = None
    #: The ids of the tables in use. Earlier ones are kept, for the export.
    tables: tuple[int, ...] = ()
