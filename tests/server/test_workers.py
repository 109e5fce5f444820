"""No job holds a worker for ever, and no worker outlives its server."""

import asyncio
import os
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

from boardlab import BoardlabError
from boardlab.hosts.server import jobs, limits
from boardlab.hosts.server.workers import Workers
from tests.browser.servers import until


def die_the_first_time(marker):
    if not marker.exists():
        marker.touch()
        os._exit(1)
    return "survived"


def sleep_the_first_time(marker):
    if not marker.exists():
        marker.write_text(str(os.getpid()))
        time.sleep(600)
    return "woke"


def hoard():
    kept = []
    while len(kept) < 40:
        kept.append(os.urandom(10_000_000))
        time.sleep(0.02)


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def pid_in(marker):
    return int(until(lambda: marker.exists() and marker.read_text(), "the job to start"))


def with_a_page(scenario):
    """Runs `scenario(page's jobs, start)`, where `start(job)` gives a future of its outcome."""

    async def run():
        own = jobs.Jobs(workers := Workers())

        def start(job):
            done = asyncio.Future()
            own.add(job, lambda result, error: done.set_result(error or result))
            return done

        try:
            return await scenario(own, start)
        finally:
            workers.stop()

    return asyncio.run(run())


def outcomes(*given):
    return with_a_page(lambda _, start: asyncio.gather(*map(start, given)))


def test_a_job_outlives_one_dead_worker_and_a_second_gets_a_plain_message(tmp_path):
    once, always, raised, after = outcomes(
        partial(die_the_first_time, tmp_path / "died"),
        partial(os._exit, 1),
        partial(int, "x"),
        partial(sum, [1, 2]),
    )
    assert (once, after, type(raised)) == ("survived", 3, ValueError)
    assert isinstance(always, BoardlabError) and "Try again" in str(always)


def test_a_job_past_its_time_is_stopped(tmp_path, monkeypatch):
    async def scenario(_, start):
        await start(int)
        monkeypatch.setattr(limits, "JOB_SECONDS", 1)
        return await start(partial(time.sleep, 600))

    assert "over 1 seconds" in str(with_a_page(scenario))


def test_a_job_past_its_memory_is_stopped(monkeypatch):
    monkeypatch.setattr(limits, "JOB_BYTES", 250_000_000)
    stopped, after = outcomes(hoard, int)
    assert "memory" in str(stopped) and after == 0


def test_a_job_ends_when_its_page_goes_and_starts_anew_when_it_is_back(tmp_path, monkeypatch):
    monkeypatch.setattr(jobs, "_GRACE_SECONDS", 0)

    async def scenario(own, start):
        done = start(partial(sleep_the_first_time, tmp_path / "pid"))
        pid = await asyncio.to_thread(pid_in, tmp_path / "pid")
        own.suspend()
        await asyncio.to_thread(until, partial(has_ended, pid), "the worker to end")
        own.resume()
        return await done

    assert with_a_page(scenario) == "woke"


def test_a_job_gets_its_arguments_as_they_were_and_a_page_has_only_so_many():
    async def scenario(_, start):
        numbers = [1]
        started = [start(partial(sum, numbers)) for _ in range(limits.JOBS_OF_A_PAGE)]
        numbers.append(2)
        with pytest.raises(BoardlabError, match="too much"):
            start(int)
        return await asyncio.gather(*started)

    assert set(with_a_page(scenario)) == {1}


def test_a_busy_worker_dies_with_its_server(tmp_path):
    script = (
        "import pathlib, sys; from tests.server.test_workers import *\n"
        "outcomes(partial(sleep_the_first_time, pathlib.Path(sys.argv[1])))"
    )
    with subprocess.Popen([sys.executable, "-c", script, tmp_path / "pid"]) as server:
        try:
            pid = pid_in(tmp_path / "pid")
        finally:
            server.kill()
    until(partial(has_ended, pid), "the worker to end")


def test_a_list_comes_back_whole_though_it_comes_item_by_item():
    item = {"shared": "x" * 100_000}
    items, empty = outcomes(partial(list, [item, 2, item, None]), list)
    assert (items, empty) == ([item, 2, item, None], []) and items[0] is items[2]
