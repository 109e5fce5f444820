import asyncio
import os
from functools import partial

from boardlab.hosts.server.workers import Workers


def die_the_first_time(marker):
    if not marker.exists():
        marker.touch()
        os._exit(1)
    return "survived"


def test_jobs_outlive_a_worker_that_dies(tmp_path):
    async def run():
        workers = Workers()
        jobs = partial(die_the_first_time, tmp_path / "died"), partial(sum, [1, 2])
        try:
            return await asyncio.gather(*map(workers.start, jobs))
        finally:
            workers.stop()

    assert asyncio.run(run()) == ["survived", 3]
