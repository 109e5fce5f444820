"""An observer list."""

from collections.abc import Callable

Observer = Callable[[], None]


class Observers:
    """The functions to call when something has changed, in the order in which they were added."""

    def __init__(self) -> None:
        self._observers: dict[Observer, None] = {}

    def __len__(self) -> int:
        return len(self._observers)

    def add(self, observer: Observer) -> None:
        self._observers[observer] = None

    def discard(self, observer: Observer) -> None:
        self._observers.pop(observer, None)

    def notify(self) -> None:
        for observer in list(self._observers):
            observer()
