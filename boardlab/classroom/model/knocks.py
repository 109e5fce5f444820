"""Students who ask to be let back in on a device that the class does not know."""

import itertools
from collections.abc import Callable, Container, Iterator
from typing import NamedTuple


class Knock(NamedTuple):
    #: The asking page shows it too, so that the teacher can tell two askers apart.
    number: int
    student: int
    #: It is called with the teacher's answer.
    answer: Callable[[bool], None]


class Knocks:
    """They are not stored: a knock lasts only while its page is open."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed, self._numbers = changed, itertools.count(1)
        self._waiting: dict[int, Knock] = {}

    def __iter__(self) -> Iterator[Knock]:
        return iter(list(self._waiting.values()))

    def add(self, student: int, answer: Callable[[bool], None]) -> Knock:
        knock = Knock(next(self._numbers), student, answer)
        self._waiting[knock.number] = knock
        self._changed()
        return knock

    def withdraw(self, number: int) -> Knock | None:
        knock = self._waiting.pop(number, None)
        self._changed()
        return knock

    def answer(self, number: int, let_in: bool) -> None:
        if knock := self.withdraw(number):
            knock.answer(let_in)

    def is_doubtful(self, knock: Knock, connected: Container[int]) -> bool:
        """Whether that student is connected already, or another device claims to be them too."""
        return knock.student in connected or sum(one.student == knock.student for one in self) > 1
