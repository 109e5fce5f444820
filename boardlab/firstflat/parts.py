"""What the upper layers add to First Flat. Each part is imported when it is first asked for."""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from boardlab.coach.advice import Adviser
    from boardlab.coach.hindsight import Hindsight
    from boardlab.firstflat.jackpot_record import JackpotRecord
    from boardlab.markov import Chain
    from boardlab.plots.plot import Plot
    from boardlab.ui.editor.workshop import Workshop
    from boardlab.ui.explorers.knobs import Knobs
    from boardlab.ui.position.fields import PositionForm
    from boardlab.ui.table.looks import Looks


def chain() -> Callable[..., "Chain"]:
    from boardlab.firstflat.odds.ring import chain

    return chain


def landing() -> Callable[..., object]:
    from boardlab.firstflat.odds.ring import landing

    return landing


def ledger() -> type[object]:
    from boardlab.firstflat.ledger import Ledger

    return Ledger


def jackpot() -> Callable[..., "JackpotRecord"]:
    from boardlab.firstflat.jackpot_record import record_of

    return record_of


def jackpot_chart() -> Callable[..., "Plot"]:
    from boardlab.firstflat.screens.jackpot import simulated_chart

    return simulated_chart


def adviser() -> type["Adviser"]:
    from boardlab.firstflat.coach.advice import FlatAdviser

    return FlatAdviser


def luck() -> type["Hindsight"]:
    from boardlab.firstflat.coach.luck import FlatLuck

    return FlatLuck


def hand_over() -> Callable[..., None]:
    from boardlab.firstflat.coach.changes import hand_over

    return hand_over


def looks() -> "Looks":
    from boardlab.firstflat.screens import LOOKS

    return LOOKS


def svg() -> Callable[[object], str | None]:
    from boardlab.ui.pictures.games import svg_of

    return svg_of


def knobs() -> "Knobs":
    from boardlab.firstflat.screens.knobs import KNOBS

    return KNOBS


def editor() -> "Workshop":
    from boardlab.firstflat.screens.editor import WORKSHOP

    return WORKSHOP


def position_form() -> "PositionForm":
    from boardlab.firstflat.screens.position import FORM

    return FORM


def printables() -> Callable[..., object]:
    from boardlab.firstflat.screens.printables import pages

    return pages


PARTS = (
    chain,
    landing,
    ledger,
    jackpot,
    jackpot_chart,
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
