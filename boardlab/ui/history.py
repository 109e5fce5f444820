"""Undo and redo, over states that are never changed in place."""

from collections import deque
from typing import Generic, TypeVar

T = TypeVar("T")

MAX_UNDO = 200


class History(Generic[T]):
    def __init__(self, start: T) -> None:
        self.now = start
        self._before: deque[T] = deque(maxlen=MAX_UNDO)
        self._after: list[T] = []
        self._typing_in: str | None = None

    @property
    def can_undo(self) -> bool:
        return bool(self._before)

    @property
    def can_redo(self) -> bool:
        return bool(self._after)

    def go(self, state: T, typing_in: str | None = None) -> None:
        """The keystrokes in one field are undone together."""
        if typing_in is None or typing_in != self._typing_in:
            self._before.append(self.now)
        self.now, self._typing_in = state, typing_in
        self._after.clear()

    def undo(self) -> None:
        if self._before:
            self._after.append(self.now)
            self.now, self._typing_in = self._before.pop(), None

    def redo(self) -> None:
        if self._after:
            self._before.append(self.now)
            self.now = self._after.pop()
