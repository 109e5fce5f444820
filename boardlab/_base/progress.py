"""A progress bar that shows once a job has taken two seconds, and leaves nothing behind."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import AbstractContextManager, ExitStack, contextmanager
from contextvars import ContextVar
from typing import Any, Self, TypeVar

T = TypeVar("T")
_QUIET_SECONDS = 2
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_REPORT_SECONDS = 0.2

#: It is given the work done, and the total if that is known.
Report = Callable[[int, int | None], None]
_report: ContextVar[Report | None] = ContextVar("report", default=None)


@contextmanager
def reporting_to(report: Report) -> Iterator[None]:
    """Inside the block, progress goes to a host that has neither a terminal nor a notebook."""
    before = _report.set(report)
    try:
        yield
    finally:
        _report.reset(before)


class Meter:
    """Call it with each piece of work done. `looks` go to tqdm, which quick jobs never import."""

    def __init__(self, what: str, total: int | None, **looks: object) -> None:
        self._what, self._total, self._looks = what, total, looks
        self._done, self._began = 0, time.monotonic()
        self._bar: Any = None

    def __enter__(self) -> Self:
        self._shown = ExitStack()
        return self

    def __exit__(self, *_: object) -> None:
        self._shown.close()

    def __call__(self, work: int) -> None:
        self._done += work
        if report := _report.get():
            if time.monotonic() - self._began > _REPORT_SECONDS:
                self._began = time.monotonic()
                report(self._done, self._total)
        elif self._bar is not None:
            self._bar.update(work)
        elif time.monotonic() - self._began > _QUIET_SECONDS:
            show = _notebook_bar if _in_notebook() else _terminal_bar
            bar = show(desc=self._what, total=self._total, initial=self._done, **self._looks)
            self._bar = self._shown.enter_context(bar)


def progress(
    items: Iterable[T], what: str, total: int | None = None, size: Callable[[T], int] | None = None
) -> Iterator[T]:
    """`size` tells how much of the total an item is."""
    total = len(items) if isinstance(items, Sized) else total
    with Meter(what, total, unit_scale=bool(size)) as meter:
        for item in items:
            yield item
            meter(int(size(item)) if size else 1)


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def _terminal_bar(**looks: object) -> AbstractContextManager[Any]:
    from tqdm import tqdm

    bar: AbstractContextManager[Any] = tqdm(leave=False, **looks)
    return bar


@contextmanager
def _notebook_bar(**looks: object) -> Iterator[Any]:
    """A cell's outputs must not depend on how quick the machine is.

    So the widget has no text beside it, and its output is emptied at the end. Left to tqdm, it
    would be saved with the notebook and reopen as "Error displaying widget".
    """
    from IPython.display import DisplayHandle
    from tqdm.notebook import tqdm

    bar, output = tqdm(leave=False, display=False, **looks), DisplayHandle()
    try:
        output.display({WIDGET_VIEW: bar.container._repr_mimebundle_()[WIDGET_VIEW]}, raw=True)
        yield bar
    finally:
        output.update({}, raw=True)
        # tqdm would keep a bar that is short of its total open, in red.
        bar.total = None
        bar.close()
