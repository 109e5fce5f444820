"""Slowing those who ask too much, so that nobody has to be locked out."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from boardlab.hosts.server import limits


class Allowance:
    """Seconds that may be spent at once, and that come back as time passes."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._settled_at = 0.0

    @property
    def whole(self) -> bool:
        return self._settled_at <= time.monotonic()

    async def spend(self, seconds: float) -> None:
        """Waits for as long as this overdraws it."""
        now = time.monotonic()
        self._settled_at = max(self._settled_at, now) + seconds
        if (overdrawn := self._settled_at - now - self._seconds) > 0:
            await asyncio.sleep(overdrawn)


@dataclass
class _Queue:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    allowance: Allowance = field(
        default_factory=lambda: Allowance(limits.FREE_GUESSES * limits.SECONDS_A_GUESS)
    )


class Guesses:
    """Codes and keys from one address are tried in turn, and a wrong one holds up the queue.

    So a guesser learns nothing by not waiting, and a class behind the same address still gets in.
    """

    def __init__(self) -> None:
        self._queues: dict[str, _Queue] = {}

    @asynccontextmanager
    async def turn(self, address: str) -> AsyncIterator[Allowance]:
        for other, queue in list(self._queues.items()):
            if queue.allowance.whole and not queue.turn.locked():
                del self._queues[other]
        queue = self._queues.setdefault(address, _Queue())
        async with queue.turn:
            yield queue.allowance
