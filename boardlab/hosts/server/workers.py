"""Other processes, for work that would hold up a class."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
from typing import TypeVar

from boardlab._base.errors import BoardlabError
from boardlab._base.text import Phrase
from boardlab.hosts.server import limits

T = TypeVar("T")

_IDLE_SECONDS = 120
_MOST_WORKERS = 4


class Workers:
    def __init__(self) -> None:
        self._jobs = 0
        self._pool: Executor | None = None

    def start(self, job: Callable[[], T]) -> "asyncio.Future[T]":
        if self._jobs >= limits.JOBS:
            raise BoardlabError(Phrase("server.busy"))
        future = asyncio.create_task(self._outcome(job, self._submit(job)))
        self._jobs += 1
        future.add_done_callback(self._done)
        return future

    def stop(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(kill_workers=True)  # type: ignore[call-arg]

    async def _outcome(self, job: Callable[[], T], first_try: "asyncio.Future[T]") -> T:
        try:
            return await first_try
        except BrokenExecutor:
            # A worker that dies takes every waiting job with it, and the next pool is a new one.
            return await self._submit(job)

    def _submit(self, job: Callable[[], T]) -> "asyncio.Future[T]":
        from joblib.externals.loky import cpu_count, get_reusable_executor

        pool = self._pool = get_reusable_executor(
            max(1, min(cpu_count() - 1, _MOST_WORKERS)),
            timeout=_IDLE_SECONDS,
            initializer=_give_way,
            env={"OPENBLAS_NUM_THREADS": "1", "TQDM_DISABLE": "1"},
        )
        return asyncio.wrap_future(pool.submit(job))

    def _done(self, future: object) -> None:
        self._jobs -= 1


def _give_way() -> None:
    if hasattr(os, "nice"):
        os.nice(10)
