"""An event loop that can watch thousands of sockets, on Windows too."""

import asyncio
import select
import selectors
import sys
from contextlib import suppress
from typing import Any

from boardlab.hosts.server import limits

#: On Windows, one call of `select` takes at most 512 sockets.
_BATCH = 500
#: While it waits for one batch, it is deaf to the others.
_SECONDS_ON_A_BATCH = 0.01
#: Windows does not interrupt `select` for Ctrl+C.
_LONGEST_SECONDS = 0.25


def new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.SelectorEventLoop(BatchSelector())
    import resource

    with suppress(ValueError):  # The machine's owner may have set a lower limit.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2 * limits.PAGES), hard))
    return asyncio.new_event_loop()


class BatchSelector(selectors.SelectSelector):
    """It asks `select` about a batch of sockets at a time, and may return before its timeout."""

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        keys = list(self.get_map().values())
        first, *others = [keys[at : at + _BATCH] for at in range(0, len(keys), _BATCH)]
        ready = [found for batch in others for found in _ready(batch, 0)]
        longest = 0 if ready else _SECONDS_ON_A_BATCH if others else _LONGEST_SECONDS
        return ready + _ready(first, longest if timeout is None else min(max(timeout, 0), longest))


def _ready(keys: list[Any], seconds: float) -> list[tuple[selectors.SelectorKey, int]]:
    reading = [key.fd for key in keys if key.events & selectors.EVENT_READ]
    writing = [key.fd for key in keys if key.events & selectors.EVENT_WRITE]
    # Windows reports a failed write in the third list.
    readable, writable, failed = map(set, select.select(reading, writing, writing, seconds))
    events = dict.fromkeys(readable, selectors.EVENT_READ)
    for fd in writable | failed:
        events[fd] = events.get(fd, 0) | selectors.EVENT_WRITE
    return [(key, events[key.fd]) for key in keys if key.fd in events]
