"""An event as a line of the log."""

from typing import Any

from boardlab.engine.steps import Event
from boardlab.ui.table.sitting import Sitting


def sentence(sitting: Sitting[Any], texts: str, key: str, event: Event, **more: object) -> str:
    """From `log.<key>` of a game's texts. The engine's own events read the same in every game."""
    shared = f"table.event.{key}"
    return sitting.say(
        shared if sitting.say.has(shared) else f"{texts}.log.{key}",
        player=sitting.name(event.player),
        other=sitting.name(event.other),
        cash=sitting.money(abs(event.cash)),
        amount=sitting.money(event.amount or 0),
        count=event.amount,
        dice=" + ".join(map(str, event.dice or ())),
        **more,
    )
