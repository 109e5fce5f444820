"""Telling those who look that something has changed."""

import asyncio
from collections.abc import Callable


class Watchers(set[Callable[[], None]]):
    def tell(self) -> None:
        for watcher in list(self):
            watcher()


class Soon:
    """However often it is called meanwhile, it runs its function once, after a delay."""

    def __init__(self, seconds: float, function: Callable[[], None]) -> None:
        self._seconds, self._function = seconds, function
        self._waiting: asyncio.TimerHandle | None = None

    def __call__(self) -> None:
        if self._waiting is None:
            self._waiting = asyncio.get_running_loop().call_later(self._seconds, self._run)

    def cancel(self) -> None:
        if self._waiting is not None:
            self._waiting.cancel()
            self._waiting = None

    def _run(self) -> None:
        self._waiting = None
        self._function()
