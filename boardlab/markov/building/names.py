"""Match a table's columns to its rows, whose names programs and people spell in their own ways."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

from boardlab._base.errors import BadInput, brief_repr
from boardlab._base.text import Phrase
from boardlab.markov.labels import Labels

_TOTAL = r"(row|col|column|grand|sor|oszlop|vég)?[ _.]?(sums?|totals?|összeg|összesen)[:.]?|σ|∑"
#: These may head totals, but a state may well be called so too.
_SUMMARY = "all|mean|average|átlag"
#: What R calls the third row or column of a matrix that has no names.
_NUMBERED = re.compile(r"[vx](\d+)|\[,? ?(\d+),?\]|x\.+(\d+)\.+")


def folded(name: Any) -> str:
    return " ".join(unicodedata.normalize("NFC", str(name)).casefold().split())


@lru_cache(maxsize=4096, typed=True)
def as_r_spells(name: Any) -> str:
    """R heads the column of "dry day" with dry.day, of 2 with X2, and of its second with V2."""
    text = folded(name)
    if numbered := _NUMBERED.fullmatch(text):
        return "x" + "".join(numbered.groups(""))
    return re.sub(r"[^\w.]", ".", text if text[:1].isalpha() else f"x{text}")


def spelt(names: Sequence[Any]) -> set[str]:
    return set(map(as_r_spells, names))


_SPELLINGS: tuple[Callable[[Any], Any], ...] = (lambda name: name, str, folded, as_r_spells)


def matched(rows: list[Any], columns: list[Any]) -> tuple[Labels, list[int]]:
    """The states, those of the rows first, and the position among them of each column."""
    Labels(rows), Labels(columns)
    best: list[int | None] = []
    for spelling in _SPELLINGS:
        places = {spelling(name): place for place, name in enumerate(rows)}
        heads = [spelling(name) for name in columns]
        found = [places.get(head) for head in heads]
        is_clear = len(places) == len(rows) and len(set(heads)) == len(heads)
        if not best or (is_clear and found.count(None) < best.count(None)):
            best = found
    if best.count(None) == len(best) == len(rows):
        if _are_counted(columns) or _are_counted(rows):
            is_by_rows = _are_counted(columns) and not _are_counted(rows)
            return Labels(rows if is_by_rows else columns), list(range(len(rows)))
        if len(rows) > 1:
            raise BadInput(Phrase("markov.input.no_column", state=brief_repr(rows[0])))
    extra = [name for name, place in zip(columns, best, strict=True) if place is None]
    places_left = iter(range(len(rows), len(rows) + len(extra)))
    positions = [next(places_left) if place is None else place for place in best]
    if all(type(name) is int for name in rows):
        extra = [int(name) if is_whole(name) else name for name in extra]
    return Labels(rows + extra), positions


def _are_counted(names: list[Any]) -> bool:
    """Whether they are only the numbers that pandas or R gives to what has no names."""
    found = list(map(as_r_spells, names))
    return any(found == [f"x{first + at}" for at in range(len(names))] for first in (0, 1))


def is_whole(name: Any) -> bool:
    return isinstance(name, str) and name.removeprefix("-").isdecimal() and len(name) < 20


def are_numbers(names: Sequence[Any]) -> bool:
    """Whether they could number states."""
    return all(map(is_whole, names)) and len(set(names)) == len(names)


def is_run(names: Sequence[Any], any_step: bool = False) -> bool:
    """Such as 1, 2, 3; or with `any_step`, such as 10, 20, 30."""
    if not are_numbers(names):
        return False
    steps = {int(after) - int(before) for before, after in pairwise(names)}
    return steps <= {1} or (any_step and len(steps) == 1 and len(names) > 2)


def is_total(name: Any, surely: bool = False) -> bool:
    return bool(re.fullmatch(_TOTAL if surely else f"{_TOTAL}|{_SUMMARY}", folded(name)))
