"""What a game supplies to be edited."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, NamedTuple

from boardlab._base.text import LANGUAGES, Language, Phrase
from boardlab._games import game_type
from boardlab.engine.boards.validation import as_data, entry_name
from boardlab.ui.editor.draft import BoardData, Origins, Step
from boardlab.ui.editor.forms import Form, put
from boardlab.ui.markup import Child
from boardlab.ui.table.looks import Looks


class Heat(NamedTuple):
    #: By place on the ring: the long-run share of rolls that end there.
    shares: list[float]
    #: What else the chain says, such as a trap.
    remarks: list[Phrase]
    warning: Phrase | str | None


class Workshop(ABC):
    LOOKS: ClassVar[Looks]
    #: The number of the first square.
    FIRST: ClassVar[int]
    #: The tabs after the first, which is the chosen square's.
    TABS: ClassVar[tuple[str, ...]]
    #: The habits that the chain can assume of a token. The first is the default.
    HABITS: ClassVar[tuple[str, ...]]
    #: Of a new square.
    PLAIN_KIND: ClassVar[str]
    #: The fields of the rules that hold a list.
    LISTS: ClassVar[tuple[str, ...]]

    @abstractmethod
    def heat(self, board: Any, habit: str) -> Heat: ...

    @abstractmethod
    def square(self, form: Form, index: int) -> Child:
        """The fields of the square at this place on the ring."""

    @abstractmethod
    def tab(self, form: Form, name: str) -> Child: ...

    @abstractmethod
    def kind_name(self, kind: str) -> Phrase: ...

    @abstractmethod
    def changed(self, table: BoardData, path: list[str], step: Step) -> None:
        """Make the rest of the table fit a field that has just been set."""

    @abstractmethod
    def add(self, table: BoardData, key: str, step: Step) -> None:
        """One more entry at the end of a list."""

    @abstractmethod
    def follow(self, table: BoardData, moved: dict[int, int], gone: int | None) -> Phrase | None:
        """Point cards or arrows at their squares' new numbers. Gives what the user should know."""

    def square_name(self, board: Any, index: int, say: Language) -> str:
        return say.show(entry_name("square", index + self.FIRST, board.squares[index].label))

    def remove(self, table: BoardData, key: str, at: int) -> None:
        del table[key][at]

    def set(self, table: BoardData, path: str, value: object, step: Step) -> None:
        put(table, path, value)
        self.changed(table, path.split("."), step)

    def spelt_out(self, step: Step) -> Step:
        """With its lists of dice in the table even where they are the default, to be edited."""
        lists = {key: list(getattr(step.board.rules, key)) for key in self.LISTS}
        return step._replace(table=step.table | {"rules": lists | step.table.get("rules", {})})

    def rearrange(self, table: BoardData, order: Origins) -> Phrase | None:
        old, first = table["squares"], self.FIRST
        plain = {"kind": self.PLAIN_KIND, "name": both_languages(self.kind_name(self.PLAIN_KIND))}
        table["squares"] = [dict(plain) if at is None else old[at] for at in order]
        moved = {at + first: now + first for now, at in enumerate(order) if at is not None}
        gone = next((at + first for at in range(len(old)) if at not in order), None)
        return self.follow(table, moved, gone)

    def rename(self, square: BoardData, was: str, step: Step) -> None:
        """A square of a new kind gets that kind's name, unless the user has named it."""
        given = [as_data(old).get("name") for old in step.original.squares]
        if square.get("name") in (None, both_languages(self.kind_name(was)), *given):
            square["name"] = both_languages(self.kind_name(square["kind"]))


def workshop_of(game: str) -> Workshop:
    found: Workshop = game_type(game).SPEC.part("editor")
    return found


def both_languages(phrase: Phrase) -> dict[str, str]:
    return {code: Language(code).show(phrase) for code in LANGUAGES}


def unused(prefix: str, entries: list[BoardData]) -> str:
    """An id that none of the entries has."""
    taken = {entry["id"] for entry in entries}
    return next(id for count in range(1, len(taken) + 2) if (id := f"{prefix}{count}") not in taken)
