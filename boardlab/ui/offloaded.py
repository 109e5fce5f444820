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
        self.is_waiting = False
        self._result: T | None = None

    def __call__(self, *arguments: Any) -> T | None:
        if not self.is_waiting and arguments != self._asked:
            self.is_waiting, self._asked = True, arguments
            self._host.offload(partial(self._function, *arguments), self._take, self._give_up)
        return self._result

    def _take(self, result: T) -> None:
        self.is_waiting, self._result = False, result

    def _give_up(self) -> None:
        self.is_waiting = False
