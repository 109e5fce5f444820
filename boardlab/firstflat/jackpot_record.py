"""What became of the jackpot in one game, read from its events."""

from collections.abc import Iterable
from typing import NamedTuple

from boardlab.engine.steps import Event

TICKET, LUCK_ROLL = "T", "L"


class JackpotRecord(NamedTuple):
    tickets: int
    #: Those of the tickets that could take the pot.
    jackpot_tickets: int
    luck_rolls: int
    #: How often the pot was won, and its size the first time; 0 if it never was.
    wins: int
    first_won: int
    #: The tickets and the luck rolls as they came, a letter each.
    order: str


def record_of(events: Iterable[Event]) -> JackpotRecord:
    order, won, dear, pot = "", [], 0, 0
    for event in events:
        if event.kind == "stake":
            order += TICKET
            dear += event.detail == "jackpot"
        elif event.kind == "luck":
            order += LUCK_ROLL
        elif event.kind == "jackpot":
            if event.detail == "won":
                won.append(pot)
            pot = event.amount or 0
    first = won[0] if won else 0
    return JackpotRecord(order.count(TICKET), dear, order.count(LUCK_ROLL), len(won), first, order)
