"""The long jobs of one page."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

import cloudpickle

from boardlab._base.errors import BoardlabError
from boardlab._base.text import Phrase
from boardlab.hosts.server import limits
from boardlab.hosts.server.workers import Workers

#: It is given the job's result, and the job's error or None.
Finish = Callable[[Any, Exception | None], None]

#: A job that ends this soon after its page has gone is not worth killing a worker for.
_GRACE_SECONDS = 2


class _Job(NamedTuple):
    pickled: bytes
    finish: Finish


class Jobs:
    """They run one at a time, so that a page never takes more than one worker.

    While the page is away they are suspended, and the interrupted one starts anew when it is back.
    """

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._waiting: deque[_Job] = deque()
        self._running: asyncio.Task[None] | None = None
        self._suspending: asyncio.TimerHandle | None = None

    def add(self, job: Callable[[], object], finish: Finish) -> None:
        """The job is pickled at once, so later changes to its arguments do not reach it."""
        if len(self._waiting) >= limits.JOBS_OF_A_PAGE:
            raise BoardlabError(Phrase("server.busy"))
        self._waiting.append(_Job(cloudpickle.dumps(job), finish))
        self._start()

    def suspend(self) -> None:
        if self._suspending is None:
            self._suspending = asyncio.get_running_loop().call_later(_GRACE_SECONDS, self._stop)

    def resume(self) -> None:
        if self._suspending is not None:
            self._suspending.cancel()
            self._suspending = None
        self._start()

    def cancel(self) -> None:
        """Drop them all. None is told."""
        self._waiting.clear()
        self._stop()

    def _start(self) -> None:
        if self._waiting and self._running is None and self._suspending is None:
            self._running = asyncio.create_task(self._run(self._waiting[0]))

    def _stop(self) -> None:
        if self._running is not None:
            self._running.cancel()
            self._running = None

    async def _run(self, job: _Job) -> None:
        result, error = None, None
        try:
            result = await self._workers.run(job.pickled)
        except Exception as failure:
            error = failure
        self._waiting.popleft()
        self._running = None
        self._start()
        job.finish(result, error)
