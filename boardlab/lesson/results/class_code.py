"""The teacher's class code: one position and one set of rules for all, other dice at each seat."""

import hashlib
import secrets
from dataclasses import dataclass

from boardlab._base.errors import BadInput, whole_number
from boardlab._base.text import Phrase
from boardlab.lesson.results import codes

MAX_LESSON = 99
MAX_SETUP = 60
MAX_POSITION = 1_000_000
SEAT_BITS = 25
MAX_SEAT = 2**SEAT_BITS - 1

PREFIX = "BC"


def new_seat() -> int:
    """A random number for one student's widget. It says nothing of the person or the machine."""
    return 1 + secrets.randbelow(MAX_SEAT)


@dataclass(frozen=True, order=True)
class ClassCode:
    """What a whole class plays."""

    lesson: int
    #: The rules, by the lesson's own name for them. Empty for a lesson with one set of rules.
    setup: str = ""
    #: Which prepared position; or the seed of whatever the lesson draws once for all seats.
    position: int = 0

    def __post_init__(self) -> None:
        for name, least, most in (("lesson", 1, MAX_LESSON), ("position", 0, MAX_POSITION)):
            checked = whole_number(
                getattr(self, name), Phrase(f"pooling.field.{name}"), least, most
            )
            object.__setattr__(self, name, checked)
        setup = self.setup
        if not isinstance(setup, str) or len(setup) > MAX_SETUP or setup.strip(codes.SETUP_LETTERS):
            raise BadInput(Phrase("pooling.result.setup", got=repr(setup)[:MAX_SETUP]))

    def code(self) -> str:
        writer = codes.BitWriter()
        self.pack(writer)
        return writer.code(PREFIX)

    @classmethod
    def from_code(cls, text: str) -> "ClassCode":
        return codes.read_one(text, PREFIX, cls.unpack, Phrase("pooling.code.no_class"))

    def dice_seed(self, seat: int, tries: int = 1) -> int:
        """The same dice after a reload; other dice at another seat, and after a restart."""
        key = f"{self.code()} {seat} {tries}".encode()
        return int.from_bytes(hashlib.blake2b(key, digest_size=7).digest())

    def pack(self, writer: codes.BitWriter) -> None:
        writer.natural(self.lesson - 1)
        writer.setup(self.setup)
        writer.natural(self.position)

    @classmethod
    def unpack(cls, reader: codes.BitReader) -> "ClassCode":
        return cls(reader.natural() + 1, reader.setup(), reader.natural())
