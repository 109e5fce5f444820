"""What the upper layers add to Monopoly. Each part is imported when it is first asked for."""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from boardlab.coach.advice import Adviser
    from boardlab.coach.hindsight import Hindsight
    from boardlab.markov import Chain
    from boardlab.ui.editor.workshop import Workshop
    from boardlab.ui.explorers.knobs import Knobs
    from boardlab.ui.position.fields import PositionForm
    from boardlab.ui.table.looks import Looks


def chain() -> Callable[..., "Chain"]:
    from boardlab.monopoly.odds.landings import chain

    return chain


def landing() -> Callable[..., object]:
    from boardlab.monopoly.odds.landings import landing

    return landing


def ledger() -> type[object]:
    from boardlab.monopoly.ledger import Ledger

    return Ledger


def adviser() -> type["Adviser"]:
    from boardlab.monopoly.coach.advice import MonopolyAdviser

    return MonopolyAdviser


def luck() -> type["Hindsight"]:
    from boardlab.monopoly.coach.luck import RentLuck

    return RentLuck


def hand_over() -> Callable[..., None]:
    from boardlab.monopoly.coach.changes import hand_over

    return hand_over


def looks() -> "Looks":
    from boardlab.monopoly.screens import LOOKS

    return LOOKS


def svg() -> Callable[[object], str | None]:
    from boardlab.ui.pictures.games import svg_of

    return svg_of


def knobs() -> "Knobs":
    from boardlab.monopoly.screens.knobs import KNOBS

    return KNOBS


def editor() -> "Workshop":
    from boardlab.monopoly.screens.editor import WORKSHOP

    return WORKSHOP


def position_form() -> "PositionForm":
    from boardlab.monopoly.screens.position import FORM

    return FORM


def printables() -> Callable[..., object]:
    from boardlab.monopoly.screens.printables import pages

    return pages


PARTS = (
    chain,
    landing,
    ledger,
    adviser,
    luck,
    hand_over,
    looks,
    svg,
    knobs,
    editor,
    position_form,
    printables,
)
