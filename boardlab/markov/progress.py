"""A progress bar that shows only once a job has taken two seconds."""

import time
from collections.abc import Callable, Iterable, Iterator, Sized
from typing import Any, Self, TypeVar

T = TypeVar("T")
_QUIET_SECONDS = 2


class Meter:
    """Call it with each piece of work done. `looks` go to tqdm, which quick jobs never import."""

    def __init__(self, what: str, total: int | None, **looks: object) -> None:
        self._what, self._total, self._looks = what, total, looks
        self._done, self._began = 0, time.monotonic()
        self._bar: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def __call__(self, work: int) -> None:
        self._done += work
        if self._bar is not None:
            self._bar.update(work)
        elif time.monotonic() - self._began > _QUIET_SECONDS:
            from tqdm.auto import tqdm

            self._bar = tqdm(
                None, self._what, self._total, False, initial=self._done, **self._looks
            )


def progress(
    items: Iterable[T], what: str, total: int | None = None, size: Callable[[T], int] | None = None
) -> Iterator[T]:
    """`size` tells how much of the total an item is."""
    total = len(items) if isinstance(items, Sized) else total
    with Meter(what, total, unit_scale=bool(size)) as meter:
        for item in items:
            yield item
            meter(int(size(item)) if size else 1)
