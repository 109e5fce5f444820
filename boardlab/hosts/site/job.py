"""A long job, in the site's second worker. `static/worker.js` calls `handle`."""

import json
import pickle
from collections.abc import Callable
from typing import Any

import cloudpickle

from boardlab._base.progress import reporting_to


def handle(pickled: Any, post: Callable[[str, bytes | None], None]) -> None:
    """Posts the job's progress, and then the pickled pair of its result and its error."""

    def report(done: int, total: int | None) -> None:
        post(json.dumps({"type": "progress", "done": done, "total": total}), None)

    try:
        with reporting_to(report):
            outcome = cloudpickle.dumps((pickle.loads(pickled.to_bytes())(), None))
    except Exception as error:
        outcome = cloudpickle.dumps((None, error))
    post(json.dumps({"type": "result"}), outcome)
