"""Rate limits that slow down whoever asks too much, so that nobody has to be locked out."""

import asyncio
import time
from collections.abc import Callable, Hashable
from typing import NamedTuple

from boardlab.hosts.server import limits


class Allowance:
    """Seconds that may be spent at once, and that come back as time passes."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._settled_at = 0.0

    @property
    def whole(self) -> bool:
        return self._settled_at <= time.monotonic()

    def spend(self, seconds: float) -> float:
        """Returns how many seconds the spender has to wait, which is 0 unless it is overdrawn."""
        now = time.monotonic()
        self._settled_at = max(self._settled_at, now) + seconds
        return max(self._settled_at - now - self._seconds, 0)


class Guess(NamedTuple):
    #: How many wrong ones its page has sent before.
    wrong_before: int
    #: It tries the code or key, and returns whether that was wrong.
    is_wrong: Callable[[], bool]


class Guesses:
    """Codes and keys from one address are tried in turn, and a wrong one holds up the queue.

    So a guesser learns nothing by not waiting. A page that has guessed wrong least goes first, and
    among those the latest, so that a pupil behind the same address does not wait for a backlog.
    """

    def __init__(self) -> None:
        self._allowances: dict[str, Allowance] = {}
        #: Only an address that is being held up has a queue.
        self._queues: dict[str, dict[Hashable, Guess]] = {}

    def add(self, address: str, page: Hashable, guess: Guess) -> bool:
        """Returns whether it was tried at once. It replaces a guess of that page that waits."""
        if address not in self._queues:
            self._try(address, {page: guess})
            return True
        self._queues[address].pop(page, None)
        self._queues[address][page] = guess
        return False

    def withdraw(self, address: str, page: Hashable) -> None:
        self._queues.get(address, {}).pop(page, None)

    def _try(self, address: str, queue: dict[Hashable, Guess]) -> None:
        self._queues.pop(address, None)
        if not queue:
            return
        first = min(reversed(queue), key=lambda page: queue[page].wrong_before)
        wait = self._charge(address) if queue.pop(first).is_wrong() else 0
        if wait or queue:
            self._queues[address] = queue
            asyncio.get_running_loop().call_later(wait, self._try, address, queue)

    def _charge(self, address: str) -> float:
        self._allowances = {key: one for key, one in self._allowances.items() if not one.whole}
        fresh = Allowance(limits.FREE_GUESSES * limits.SECONDS_A_GUESS)
        return self._allowances.setdefault(address, fresh).spend(limits.SECONDS_A_GUESS)
