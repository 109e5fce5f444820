"""Keeping the cells that a student writes in a lesson with code, as part of their work."""

from collections.abc import Collection
from typing import Any

from IPython import get_ipython

from boardlab.lesson.session import Session


def keep_cells(session: Session, given: Collection[str]) -> None:
    """From now on, each cell that is run goes into the work, unless it is one of those `given`."""
    waiting: dict[str, str] = {}

    def note(cell: Any) -> None:
        code = cell.raw_cell.strip()
        if code and code not in given:
            waiting[cell.cell_id or code] = code
        keep()

    def keep() -> None:
        # Cells that ran before anyone signed in wait for a nickname.
        if session.seat and waiting:
            cells = dict(waiting)
            waiting.clear()
            session.keep_code(cells)

    if shell := get_ipython():
        shell.events.register("pre_run_cell", note)
        session.watchers.add(keep)
