"""Calling a function later. Each host brings its own clock, so no screen or model needs asyncio."""

import time
from collections.abc import Callable, Hashable, Iterator
from typing import Protocol

_SLICE_SECONDS, _PAUSE_SECONDS = 0.015, 0.002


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


class Backlog:
    """Long work that needs a server's own objects. It is done in slices, with clicks in between."""

    def __init__(self, call_later: CallLater | None) -> None:
        """With no timer, all work is done at once."""
        self._waiting: dict[Hashable, tuple[Iterator[object], Callable[[], None]]] = {}
        self._go_on = call_later and Debounced(call_later, _PAUSE_SECONDS, self._next_slice)

    def run(self, name: Hashable, steps: Iterator[object], then: Callable[[], None]) -> bool:
        """Returns True if the first slice finishes the steps. If not, `then` is called later.

        Work whose name is waiting already is not begun again.
        """
        if name in self._waiting:
            return False
        if self._finishes(steps):
            return True
        self._wait(name, steps, then)
        return False

    def _finishes(self, steps: Iterator[object]) -> bool:
        deadline = time.process_time() + _SLICE_SECONDS
        return not any(self._go_on and time.process_time() > deadline for _ in steps)

    def _wait(self, name: Hashable, steps: Iterator[object], then: Callable[[], None]) -> None:
        assert self._go_on is not None
        self._waiting[name] = steps, then
        self._go_on()

    def _next_slice(self) -> None:
        name = next(iter(self._waiting))
        steps, then = self._waiting.pop(name)
        if self._waiting and self._go_on:
            self._go_on()
        if self._finishes(steps):
            then()
        else:
            self._wait(name, steps, then)
