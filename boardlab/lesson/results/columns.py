"""What each column of a table holds, by its heading or by the teacher's word."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from boardlab._base.errors import BadInput
from boardlab._base.numbers import brief
from boardlab._base.text import LANGUAGES, Phrase, Translated
from boardlab.lesson.activity import Activity
from boardlab.lesson.results import headings
from boardlab.lesson.results.layouts import Table
from boardlab.lesson.results.table_reading import Corrections, Doubt, field_of

#: A cell with one of these is empty. A form that collects no names fills in "anonymous".
NOTHING = ("", "-", "–", "—", "?", "na", "n/a", "nan", "anonymous", "névtelen")
#: Such a column may hold a class, or a group that many rows share, in place of a nickname.
_GROUPS = ("team", "pair", "group")
_NOT_READ_HERE = ("passed_over", "email", "lesson", "setup", "position")


class Columns:
    """The columns of table `number`. `lesson` is None if that is not known."""

    def __init__(
        self, table: Table, number: int, lesson: Activity | None, said: Mapping[str, str]
    ) -> None:
        self._table, self._lesson, self.header = table, lesson, table.header.cells
        self._keys = [f"{number}:{at + 1}" for at in range(len(self.header))]
        self.chosen = {
            at: said.get(key, said.get(self.header[at], ""))
            for at, key in enumerate(self._keys)
            if key in said or self.header[at] in said
        }
        self._named = self._fields()
        taken = set(map(field_of, self.chosen.values()))
        guessed = {at: role for at, role in self._guessed() if field_of(role) not in taken}
        self.roles = dict.fromkeys(range(len(self.header)), "") | guessed | self.chosen
        #: The column of each field, such as "nickname", "class" or "count_7".
        self.of = {field_of(role): at for at, role in self.roles.items()}

    def filled(self, column: int) -> list[str]:
        cells = (row.cell(column) for row in self._table.rows)
        return [cell for cell in cells if cell.lower() not in NOTHING]

    def outcomes(self) -> dict[int, int]:
        """Returns each outcome's column. Raises if the headings do not fit the lesson."""
        if (lesson := self._lesson) is None:
            raise refusal("no_lesson")
        uses = Counter(self.roles.values())
        for at, role in self.roles.items():
            if role.startswith("count_") and uses[role] > 1:
                raise refusal("twice", got=brief(self.header[at]))
            if self.header[at][:1].isdigit() and self._is_unknown(at):
                raise refusal("outcome", got=brief(self.header[at]), lesson=lesson.label)
        found = {int(role[6:]): at for role, at in self.of.items() if role.startswith("count_")}
        missing = [at for at, outcome in enumerate(lesson.outcomes) if outcome not in found]
        typed = not all(self.header[at].startswith("count") for at in found.values())
        if not found or (typed and missing and lesson.names):
            label = Translated(*(lesson.labels(lang)[missing[0]] for lang in LANGUAGES))
            raise refusal("missing", label=label, lesson=lesson.label)
        return found

    def doubts(self) -> Iterator[Doubt]:
        """Yields a question on each column that is not read, unless it is a column of notes."""
        wanted = [role for role in ("nickname", "prediction") if role not in self.of]
        for at in filter(self._is_unknown, range(min(len(self.header), 100))):
            if self._has_numbers(at) or ("nickname" in wanted and self.filled(at)):
                yield self.question("unread", at, [*wanted, ""])

    def question(self, kind: str, column: int, roles: list[str], **values: object) -> Doubt:
        """Returns a doubt about a column, whose answers are these roles."""
        heading = self.header[column]
        key = heading if heading and self.header.count(heading) == 1 else self._keys[column]
        answers = [
            (Phrase(f"pooling.answer.{role or 'none'}"), Corrections(columns={key: role}))
            for role in roles
        ]
        return Doubt(Phrase(f"pooling.doubt.{kind}", heading=brief(heading), **values), answers)

    def _is_unknown(self, at: int) -> bool:
        unread = headings.field(self.header[at]) in (*_NOT_READ_HERE, *headings.NAMING)
        return not (self.roles[at] or unread or at in self.chosen or at in self._named.values())

    def _has_numbers(self, column: int) -> bool:
        return any(re.fullmatch(r"\D{0,8}\d[^:@]{0,14}", cell) for cell in self.filled(column))

    def _fields(self) -> dict[str, int]:
        """Returns each field's first filled column. A plain heading goes before a question."""
        found: dict[str, int] = {}
        for field in (headings.field, headings.mentioned):
            for at, name in enumerate(map(field, self.header[:300])):
                if name and at not in found.values() and self.filled(at):
                    is_reason = name == "prediction" and not self._has_numbers(at)
                    if field is headings.field or not (is_reason or "[" in self.header[at]):
                        found.setdefault(name, at)
        return found

    def _guessed(self) -> Iterator[tuple[int, str]]:
        for name, at in self._named.items():
            if name == "prediction":
                yield at, headings.mentioned(self.header[at], "scales") or name
            elif name in ("class", "total", "seat", "tries", "format"):
                yield at, name
        naming = [name for name in headings.NAMING if name in self._named]
        has_names = False
        for name in naming:
            at = self._named[name]
            cells = [one for one in self.filled(at) if headings.summary_share(one) < 1]
            kinds, is_last = len(set(cells)), name == naming[-1] and not has_names
            is_class = all(headings.CLASS_NAME.fullmatch(headings.folded(one)) for one in cells)
            if name in _GROUPS and cells and is_class and not (is_last and kinds == len(cells) > 1):
                yield at, "" if "class" in self._named else "class"
            elif not has_names and (name not in _GROUPS or is_last or 2 * kinds > len(cells)):
                # A team's name is no person's where the persons have a column of their own.
                trusted = name == "nickname" or (name == "team" and not is_last)
                real = not trusted and any(headings.may_be_real(one, name) for one in cells)
                has_names = True
                yield at, "person" if real else "nickname"
        for at, cell in enumerate(self.header):
            if self._lesson and (outcome := headings.outcome(cell, self._lesson)) is not None:
                yield at, f"count_{outcome}"


def refusal(kind: str, /, **values: object) -> BadInput:
    return BadInput(Phrase(f"pooling.table.{kind}", **values))
