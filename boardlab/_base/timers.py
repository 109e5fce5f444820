"""Calling a function later. Each host brings its own clock, so no screen or model needs asyncio."""

from collections.abc import Callable
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


#: Takes the seconds to wait and the function to call.
CallLater = Callable[[float, Callable[[], None]], Timer]


class Debounced:
    """However often it is called meanwhile, it runs its function once, after a delay."""

    def __init__(self, call_later: CallLater, seconds: float, function: Callable[[], None]) -> None:
        self._call_later, self._seconds, self._function = call_later, seconds, function
        self._waiting: Timer | None = None

    def __call__(self) -> None:
        if self._waiting is None:
            self._waiting = self._call_later(self._seconds, self._run)

    def cancel(self) -> None:
        if self._waiting is not None:
            self._waiting.cancel()
            self._waiting = None

    def _run(self) -> None:
        self._waiting = None
        self._function()
