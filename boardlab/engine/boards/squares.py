"""A board's squares by name, in either language."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import product
from typing import Any, TypeVar

from boardlab._base.errors import (
    BadInput,
    brief_repr,
    language,
    suggestion,
    whole_number,
)
from boardlab._base.names import without_accents
from boardlab._base.text import LANGUAGES, Phrase

T = TypeVar("T")
#: The `names=` of a public table: True or a language for names, and False for numbers.
Naming = bool | str
_LONGEST_NAME = 200


class SquareNames:
    """Where squares share a name, each is also known with its number, as in "Chance (7)"."""

    def __init__(
        self, board_name: object, labels: Mapping[int, object], *aliases: Mapping[int, object]
    ) -> None:
        """`aliases` are further names that are understood, and never shown."""
        self._board_name, self._labels = board_name, labels
        self._by_name: dict[str, set[int]] = defaultdict(set)
        for code, names in product(LANGUAGES, (labels, *aliases)):
            for number, label in names.items():
                name = language(code).show(label)
                for known_as in (name, f"{name} ({number})"):
                    self._by_name[known_as].add(number)
                    self._by_name[_loosely(known_as)].add(number)

    def by_number(self, names: Naming = True) -> dict[int, str]:
        """Return a name for each square that no other square has."""
        say = language(language_of(names))
        shown = {number: say.show(label) for number, label in self._labels.items()}
        uses = Counter(shown.values())
        return {at: name if uses[name] == 1 else f"{name} ({at})" for at, name in shown.items()}

    def number(self, square: object, what: str | Phrase = "A square") -> int:
        """Return the number of the one square that is meant by a number or a name."""
        first, *others = found = self.numbers(square, what)
        if others:
            known = [self.by_number()[number] for number in found]
            raise BadInput(Phrase("boards.square_twice", name=square, known=known))
        return first

    def if_named(self, square: T) -> T | int:
        """Return a name's number, and anything else as it is, for the rules to judge."""
        return self.number(square) if isinstance(square, str) else square

    def each_if_named(self, squares: Any) -> Any:
        """Return a list of squares, or one name, as a tuple with numbers in place of names."""
        listed = [squares] if isinstance(squares, str) else squares
        return tuple(map(self.if_named, listed)) if isinstance(listed, list | tuple) else listed

    def numbers(self, square: object, what: str | Phrase = "A square") -> list[int]:
        """Return every square of this name. Case, accents and punctuation do not count."""
        if isinstance(square, str) and square.isdecimal() and len(square) < 9:
            square = int(square)  # A key in JSON or TOML, and a field of a form, are text.
        if not isinstance(square, str):
            return [whole_number(square, what, min(self._labels), max(self._labels))]
        name = square[:_LONGEST_NAME]
        if found := self._by_name.get(name) or self._by_name.get(_loosely(name)):
            return sorted(found)
        known = [name for code in LANGUAGES for name in self.by_number(code).values()]
        got, hint = brief_repr(square), suggestion(name, known)
        raise BadInput(Phrase("boards.no_square", board=self._board_name, got=got, hint=hint))


def language_of(names: Naming) -> str:
    if names is not True and names not in LANGUAGES:
        raise BadInput(Phrase("boards.naming", known=LANGUAGES, got=brief_repr(names)))
    return "en" if names is True else str(names)


def _loosely(name: str) -> str:
    return "".join(filter(str.isalnum, without_accents(name))) or name
