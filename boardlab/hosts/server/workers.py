"""Other processes, for work that would hold up a class. Each job has limits of time and memory."""

import asyncio
import io
import multiprocessing
import os
import pickle
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import psutil

from boardlab._base.errors import BoardlabError
from boardlab._base.text import Phrase
from boardlab.hosts.server import limits
from boardlab.hosts.server.worker import work

_IDLE_SECONDS = 120
#: With a single worker, one long job would keep everyone else's waiting.
_FEWEST_WORKERS, _MOST_WORKERS = 2, 4
_WATCHING_SECONDS = 0.05
#: Workers inherit these. Each uses one core, and draws no progress bar.
_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "TQDM_DISABLE": "1"}


class Workers:
    def __init__(self) -> None:
        count = min(max((os.cpu_count() or 1) - 1, _FEWEST_WORKERS), _MOST_WORKERS)
        self._jobs = 0
        self._places = asyncio.Semaphore(count)
        # A pipe blocks, so a thread waits at each busy worker's.
        self._threads = ThreadPoolExecutor(2 * count)
        self._idle: dict[_Worker, asyncio.TimerHandle] = {}
        self._busy: set[_Worker] = set()

    async def run(self, job: bytes) -> Any:
        """Returns the result of a pickled job, or raises its error. Cancelling kills its worker."""
        if self._jobs >= limits.JOBS:
            raise BoardlabError(Phrase("server.busy"))
        self._jobs += 1
        try:
            async with self._places:
                try:
                    outcome = await self._run(job)
                except _Died:
                    # Something else on the machine may have killed it, so the job is tried again.
                    outcome = await self._run(job)
        finally:
            self._jobs -= 1
        load = pickle.Unpickler(stream := io.BytesIO(outcome)).load
        result, error = load()
        if error is not None:
            raise error
        # A fast-forward may bring hundreds of games, and clicks go between them.
        while stream.tell() < len(outcome):
            await asyncio.sleep(0)
            result.append(load())
        return result

    def stop(self) -> None:
        for worker in [*self._idle, *self._busy]:
            worker.kill()
        self._threads.shutdown()

    async def _run(self, job: bytes) -> bytes:
        if self._idle:
            worker, retiring = self._idle.popitem()
            retiring.cancel()
        else:
            worker = _Worker()
        loop = asyncio.get_running_loop()
        self._busy.add(worker)
        try:
            outcome = await loop.run_in_executor(self._threads, worker.run, job)
        except BaseException:
            worker.kill()
            raise
        finally:
            self._busy.discard(worker)
        self._idle[worker] = loop.call_later(_IDLE_SECONDS, self._retire, worker)
        return outcome

    def _retire(self, worker: "_Worker") -> None:
        del self._idle[worker]
        worker.kill()


class _Died(BoardlabError):
    pass


class _Worker:
    def __init__(self) -> None:
        os.environ.update(_ENVIRONMENT)
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=work, args=(theirs, limits.JOB_SECONDS), daemon=True)
        self._process.start()
        theirs.close()

    def run(self, job: bytes) -> bytes:
        """Returns the pickled outcome. It blocks until then, or until the job passes a limit."""
        deadline = time.monotonic() + limits.JOB_SECONDS
        try:
            process = psutil.Process(self._process.pid)
            self._pipe.send_bytes(job)
            while not self._pipe.poll(_WATCHING_SECONDS):
                if time.monotonic() > deadline:
                    raise BoardlabError(Phrase("server.job.too_long", most=limits.JOB_SECONDS))
                if process.memory_info().rss > limits.JOB_BYTES:
                    raise BoardlabError(Phrase("server.job.too_large"))
            return self._pipe.recv_bytes()
        except (EOFError, OSError, psutil.Error) as error:
            raise _Died(Phrase("server.job.died")) from error

    def kill(self) -> None:
        with suppress(OSError):
            self._process.kill()
