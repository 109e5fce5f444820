"""How a table was read, and what a teacher has corrected."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from boardlab._base.text import Phrase
from boardlab.lesson.results.class_code import ClassCode
from boardlab.lesson.results.result import Problem, Result

#: What a column can be, beside "count_<outcome>". Of a person's name only initials are kept, and
#: "percent" is a prediction in percent.
ROLES = (
    *("nickname", "person", "prediction", "percent", "total"),
    *("lesson", "setup", "position", "seat", "tries", "format"),
)


@dataclass
class Correction:
    """What the teacher has said of a table. It goes before any guess."""

    played: ClassCode | None = None
    #: By column. "" passes a column over.
    roles: dict[int, str] = field(default_factory=dict)
    #: By line: whether a row is a student's.
    counted: dict[int, bool] = field(default_factory=dict)

    def choose(self, column: int, role: str) -> None:
        """The column that had this role loses it."""
        same = [at for at, had in self.roles.items() if field_of(had) == field_of(role)]
        self.roles |= dict.fromkeys(same, "") | {column: role}


@dataclass
class TableReading:
    """How a table was read. Of its rows it holds only what a result may hold."""

    source: str | Phrase
    headings: list[str]
    roles: list[str]
    played: ClassCode | None
    #: Whether boardlab wrote it, so that nothing had to be guessed.
    ours: bool
    found: dict[int, Result | Problem] = field(default_factory=dict)
    #: The labels of totals and of other rows that are no student's, by line.
    left_out: dict[int, str] = field(default_factory=dict)
    #: What may have been read wrong.
    doubts: list[Phrase] = field(default_factory=list)
    #: A question, if names that may be real were kept as typed.
    own_names: Phrase | None = None


def field_of(role: str) -> str:
    return {"person": "nickname", "percent": "prediction"}.get(role, role)


def first_few(items: Sequence[object]) -> list[object]:
    return [*items[:5], *["…"] * (len(items) > 5)]
