"""Unloading the classes and tables that nobody looks at, and giving their memory back."""

import ctypes
import gc
import time
from contextlib import suppress

from boardlab.hosts.server import limits
from boardlab.hosts.server.school.school import School

#: A full collection stops the loop, so it waits until the server has used less of a core than this.
_QUIET = 0.05


class Tidying:
    """Call it every `limits.TIDYING_SECONDS`."""

    def __init__(self, school: School) -> None:
        self._school, self._has_garbage, self._used = school, False, time.process_time()

    def __call__(self) -> None:
        is_quiet = time.process_time() - self._used < _QUIET * limits.TIDYING_SECONDS
        self._has_garbage |= self._school.tidy_up()
        if self._has_garbage and is_quiet:
            self._has_garbage = False
            gc.collect()
            # Linux's C library keeps freed memory until it is told not to. Others lack the call.
            with suppress(AttributeError, OSError, TypeError):
                ctypes.CDLL(None).malloc_trim(0)
        self._used = time.process_time()
