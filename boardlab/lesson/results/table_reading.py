"""How a table was read, what is in doubt, and what the teacher has said of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from boardlab._base.text import Phrase
from boardlab.lesson.results.class_code import ClassCode
from boardlab.lesson.results.result import Problem, Result

#: The roles of a column of predictions, and what each multiplies a bare number by.
SCALES: dict[str, Fraction | int] = {
    "prediction": 1,
    "percent": Fraction(1, 100),
    "thousands": 1000,
    "millions": 10**6,
}
#: What a column can be, beside "count_<outcome>". "" is not read. Of a person, initials are kept.
ROLES = ("", "nickname", "person", *SCALES, "total", "class")
CODE_PAGES = ("cp1250", "cp1252", "cp1251", "cp852", "mac-roman")


@dataclass
class Corrections:
    """What the teacher has said. A key such as "2:5" is line or column 5 of the second table."""

    #: Whether a row counts, by its key, its name or its class.
    counted: dict[str, bool] = field(default_factory=dict)
    #: A column's role, by its key or its heading.
    columns: dict[str, str] = field(default_factory=dict)
    #: A table's lesson, by its number.
    played: dict[int, ClassCode] = field(default_factory=dict)
    #: The code page of text files that are not Unicode.
    encoding: str = ""

    def update(self, later: "Corrections") -> None:
        self.counted |= later.counted
        self.columns |= later.columns
        self.played |= later.played
        self.encoding = later.encoding or self.encoding


class Doubt(NamedTuple):
    message: Phrase
    #: Each answer's label, and the corrections that it makes.
    answers: Sequence[tuple[Phrase, Corrections]] = ()


@dataclass
class RowReading:
    """A row. It holds no name that a result may not hold."""

    key: str
    line: int
    name: str
    #: This is equal for rows whose names were typed alike, and empty for a result that we wrote.
    owner: str
    school_class: str
    found: Result | Problem
    #: What the teacher has said of it.
    said: bool | None
    #: "counted", "left_out", or the kind of doubt that holds it out.
    status: str


@dataclass
class TableReading:
    number: int
    source: str | Phrase
    #: Each column's heading and role.
    columns: list[tuple[str, str]]
    played: ClassCode | None
    #: Whether boardlab wrote it, so that nothing has to be asked.
    ours: bool
    #: Whether its outcomes run down, so that its rows are the file's columns.
    down: bool
    rows: list[RowReading]
    #: Those about its columns and predictions, which hold no row out.
    doubts: list[Doubt]

    def place(self, row: RowReading) -> Phrase:
        key = "pooling.place.column" if self.down else "pooling.place.line"
        return Phrase(key, at=str(row.line), name=row.name)


def field_of(role: str) -> str:
    return "nickname" if role == "person" else "prediction" if role in SCALES else role


def first_few(items: Sequence[object]) -> list[object]:
    return [*items[:5], *["…"] * (len(items) > 5)]
