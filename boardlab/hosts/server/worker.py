"""The program of a worker process: it runs one pickled job after another."""

import faulthandler
import io
import multiprocessing
import os
import pickle
import signal
import threading
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection

import cloudpickle

from boardlab._base.errors import BoardlabError

_NICENESS = 10


def work(server: Connection, most_seconds: float) -> None:
    """Answers each job with a pickle of (its result, its error). A list's items follow apart."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The server answers Ctrl+C for its workers.
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    with suppress(EOFError, OSError):
        while True:
            job = server.recv_bytes()
            # No thread runs during one long call into C, so this ends an orphan that is in one.
            faulthandler.dump_traceback_later(2 * most_seconds, exit=True)
            outcome = _outcome(job)
            faulthandler.cancel_dump_traceback_later()
            server.send_bytes(outcome)


def _outcome(job: bytes) -> bytes:
    try:
        result = pickle.loads(job)()
        return _pickled(([], None), *result) if type(result) is list else _pickled((result, None))
    except Exception as error:
        if not isinstance(error, BoardlabError):
            error.add_note(traceback.format_exc())
        return _pickled((None, error))


def _pickled(*values: object) -> bytes:
    pickler = cloudpickle.Pickler(stream := io.BytesIO())
    for value in values:
        pickler.dump(value)
    return stream.getvalue()


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
