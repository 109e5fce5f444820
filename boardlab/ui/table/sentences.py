"""An event as a line of the log."""

from typing import Any

from boardlab.engine.steps import Event
from boardlab.ui.table.state import TableState


def sentence(table: TableState[Any], texts: str, key: str, event: Event, **more: object) -> str:
    """From `log.<key>` of a game's texts. The engine's own events read the same in every game."""
    shared = f"table.event.{key}"
    return table.say(
        shared if table.say.has(shared) else f"{texts}.log.{key}",
        player=table.name(event.player),
        other=table.name(event.other),
        cash=table.money(abs(event.cash)),
        amount=table.money(event.amount or 0),
        count=event.amount,
        dice=" + ".join(map(str, event.dice or ())),
        **more,
    )
