"""Other processes, for work that would hold up a class."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import Executor
from typing import TypeVar

from boardlab._base.errors import BoardlabError
from boardlab._base.text import Phrase
from boardlab.server import limits

T = TypeVar("T")

_IDLE_SECONDS = 120
_MOST_WORKERS = 4


class Workers:
    def __init__(self) -> None:
        self._jobs = 0
        self._pool: Executor | None = None

    def start(self, job: Callable[[], T]) -> "asyncio.Future[T]":
        from joblib.externals.loky import cpu_count, get_reusable_executor

        if self._jobs >= limits.JOBS:
            raise BoardlabError(Phrase("server.busy"))
        pool = self._pool = get_reusable_executor(
            max(1, min(cpu_count() - 1, _MOST_WORKERS)),
            timeout=_IDLE_SECONDS,
            initializer=_give_way,
            env={"OPENBLAS_NUM_THREADS": "1", "TQDM_DISABLE": "1"},
        )
        future: asyncio.Future[T] = asyncio.wrap_future(pool.submit(job))
        self._jobs += 1
        future.add_done_callback(self._done)
        return future

    def stop(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(kill_workers=True)  # type: ignore[call-arg]

    def _done(self, future: object) -> None:
        self._jobs -= 1


def _give_way() -> None:
    if hasattr(os, "nice"):
        os.nice(10)
