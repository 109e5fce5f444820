"""Who has a page open and connected."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Protocol

from boardlab._base.observers import Observers


class Tab(Protocol):
    presence: Observers

    @property
    def online(self) -> bool: ...


class Presence:
    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._tabs: defaultdict[Hashable, set[Tab]] = defaultdict(set)

    def __contains__(self, person: Hashable) -> bool:
        return any(tab.online for tab in self._tabs.get(person, ()))

    def arrive(self, person: Hashable, tab: Tab) -> None:
        self._tabs[person].add(tab)
        tab.presence.add(self._changed)
        self._changed()

    def leave(self, person: Hashable, tab: Tab) -> None:
        self._tabs[person].discard(tab)
        tab.presence.discard(self._changed)
        self._changed()
