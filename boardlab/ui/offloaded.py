"""A part of a screen that takes too long to work out between two clicks."""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

from boardlab.ui.screen import Host

T = TypeVar("T")


class Offloaded(Generic[T]):
    """Call it while drawing, as the function itself. It gives the latest result: at first, None.

    One job is out at a time, so quick typing builds no queue. The function and its arguments must
    be picklable, and the arguments never changed afterwards.
    """

    def __init__(self, host: Host, function: Callable[..., T]) -> None:
        self._host, self._function = host, function
        self._asked: tuple[Any, ...] | None = None
        self._waiting = False
        self._result: T | None = None

    def __call__(self, *arguments: Any) -> T | None:
        if not self._waiting and arguments != self._asked:
            self._waiting = True
            try:
                self._host.offload(partial(_attempt, self._function, arguments), self._take)
            except BaseException:
                self._waiting = False
                raise
            self._asked = arguments
        return self._result

    def _take(self, outcome: T | Exception) -> None:
        self._waiting = False
        if isinstance(outcome, Exception):
            raise outcome
        self._result = outcome


def _attempt(function: Callable[..., T], arguments: tuple[Any, ...]) -> T | Exception:
    """An error comes back as a value, as a host hands only values to `then`."""
    try:
        return function(*arguments)
    except Exception as error:
        return error
