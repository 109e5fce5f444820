"""The results that were handed in to a class as codes or tallies. Only `erase_results` deletes."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import NamedTuple

from boardlab._base.errors import BadInput
from boardlab.classroom.model.records import Records
from boardlab.lesson.results.class_code import ClassCode
from boardlab.lesson.results.headings import initials
from boardlab.lesson.results.intake import MAX_RESULTS, too_many
from boardlab.lesson.results.pooling import identity
from boardlab.lesson.results.result import Result

#: A code begins with "BR1-" and the five characters of its seat.
_SEAT_LETTERS = 9


@dataclass
class Added:
    """What became of the results that were handed to a class."""

    new: list[Result] = field(default_factory=list)
    #: Those that had been removed, and count again.
    back: list[Result] = field(default_factory=list)
    repeats: list[Result] = field(default_factory=list)


class Elsewhere(NamedTuple):
    """Results that were handed to one class, and belong to this other one."""

    id: int
    name: str
    results: list[Result]


class HandedIn:
    def __init__(
        self,
        records: Records,
        class_id: int,
        changing: Callable[[], AbstractContextManager[None]],
        other: Callable[[int], "HandedIn"],
    ) -> None:
        """Every change is made inside the class's own `changing`."""
        self._records, self._class_id, self.changing = records, class_id, changing
        self._other = other
        #: None stands for a code that cannot be read.
        self._decoded: dict[str, Result | None] = {}
        self._rows: list[tuple[str, bool]] | None = None
        self._lists: dict[bool, dict[ClassCode | None, list[Result]]] = {}

    def forget(self) -> None:
        """The rows have changed, so they are read again when they are next needed."""
        self._rows, self._lists = None, {}

    def load(self) -> Iterator[None]:
        """Decode the codes that are new to this process, one a step."""
        # The lists are made only once all codes are decoded.
        for code, _ in () if self._lists else self._stored():
            if code not in self._decoded:
                self._decoded[code] = _decoded(code)
                yield

    def results(self, played: ClassCode | None = None, *, removed: bool = False) -> list[Result]:
        """Returns those of one lesson or of all, in the order of their arrival."""
        return self._by_lesson(removed).get(played, [])

    def lessons(self) -> set[ClassCode]:
        return {played for played in self._by_lesson(removed=False) if played}

    @property
    def damaged(self) -> list[str]:
        return [code for code, _ in self._stored() if self._decoded.get(code, True) is None]

    def last_added(self) -> float:
        """Returns the time in seconds since 1970, or 0 if there is no result."""
        sql = "SELECT max(added) FROM class_results WHERE class = ? AND NOT removed"
        seconds = self._records.value(sql, self._class_id)
        return seconds if isinstance(seconds, float) else 0

    def add(self, results: Iterable[Result], when: float | None = None) -> Added:
        added, results = Added(), list(results)
        if not results:
            return added
        with self.changing():
            stored = self.results()
            counted = set(map(identity, stored))
            # The next export of a table may be read with names, where the last had initials.
            spelt_out = set(map(by_initials, stored))
            removed = {identity(result): result for result in self.results(removed=True)}
            for result in results:
                key = identity(result)
                if key in counted or key in spelt_out or by_initials(result) in counted:
                    added.repeats.append(result)
                    continue
                (added.back if key in removed else added.new).append(removed.get(key, result))
                counted.add(key)
            if len(counted) > MAX_RESULTS:
                raise too_many()
            self._for_each("UPDATE class_results SET removed = 0", added.back)
            self._decoded |= {result.code(): result for result in added.new}
            sql = "INSERT INTO class_results (class, code, added) VALUES (?, ?, ?)"
            now = when or time.time()
            self._records.run_many(sql, ((self._class_id, one.code(), now) for one in added.new))
            self.forget()
        return added

    def remove(self, results: Iterable[Result]) -> None:
        """`add` brings them back."""
        self._for_each("UPDATE class_results SET removed = 1", results)

    def erase_results(self, results: Iterable[Result]) -> None:
        with self.changing(), self._records.transaction(erasing=True):
            self._for_each("DELETE FROM class_results", results)

    def held_elsewhere(self, results: Sequence[Result]) -> list[Elsewhere]:
        """Returns those that belong to the teacher's other classes.

        A form exports every class's rows. A seat belongs to the class that has any of its
        results, a removed one or another try; a typed row to the class that has that very row.
        """
        own = set(map(_sender, self.results() + self.results(removed=True)))
        fresh: defaultdict[str, list[Result]] = defaultdict(list)
        for result in results:
            if _sender(result) not in own:
                fresh[result.code()[:_SEAT_LETTERS] if result.seat else result.code()].append(
                    result
                )
        sql = """SELECT id, name, code FROM class_results JOIN classes ON class = id
            WHERE owner = (SELECT owner FROM classes WHERE id = ?1) AND id != ?1"""
        found: defaultdict[tuple[int, str], dict[str, Result]] = defaultdict(dict)
        for id, name, code in self._records.run(sql, self._class_id):
            for result in fresh.get(code) or fresh.get(code[:_SEAT_LETTERS]) or ():
                if code == result.code() or _sender(_decoded(code)) == _sender(result):
                    found[id, name][result.code()] = result
        # One typed row may equal another class's by chance.
        held = (Elsewhere(*other, list(codes.values())) for other, codes in found.items())
        return [one for one in held if len(one.results) > 1 or one.results[0].seat]

    def take_over(self, elsewhere: Sequence[Elsewhere], move: bool) -> Added:
        """Count them here. With `move`, all that their senders have there comes here too."""
        taken: list[Result] = []
        with self.changing():
            for id, _, results in elsewhere:
                if move:
                    other, senders = self._other(id), set(map(_sender, results))
                    with other.changing():
                        theirs = [one for one in other.results() if _sender(one) in senders]
                        other.remove(theirs)
                    taken += theirs
                taken += results
            return self.add(taken)

    def _stored(self) -> list[tuple[str, bool]]:
        if self._rows is None:
            sql = "SELECT code, removed FROM class_results WHERE class = ? ORDER BY rowid"
            self._rows = self._records.run(sql, self._class_id)
        return self._rows

    def _by_lesson(self, removed: bool) -> dict[ClassCode | None, list[Result]]:
        if removed not in self._lists:
            list(self.load())
            rows = (self._decoded[code] for code, gone in self._stored() if bool(gone) == removed)
            lists: dict[ClassCode | None, list[Result]] = {None: list(filter(None, rows))}
            for result in lists[None]:
                lists.setdefault(result.played, []).append(result)
            self._lists[removed] = lists
        return self._lists[removed]

    def _for_each(self, statement: str, results: Iterable[Result]) -> None:
        # A change has all results read and pooled again, so an empty one is left out.
        if rows := [(self._class_id, result.code()) for result in results]:
            with self.changing():
                self._records.run_many(f"{statement} WHERE class = ? AND code = ?", rows)
                self.forget()


def by_initials(result: Result) -> object:
    """Returns a typed row's identity, had only its initials been kept."""
    return identity(result, "" if result.seat else initials(result.nickname))


def _sender(result: Result | None) -> object:
    return result and (
        (result.lesson, result.setup, result.seat) if result.seat else identity(result)
    )


def _decoded(code: str) -> Result | None:
    try:
        result = Result.from_code(str(code))
    except BadInput:
        return None
    # A result remembers these, so they are worked out now, in a slice of the loading.
    _ = result.code(), result.dice
    return result
