"""How Monopoly looks at the table."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence

from boardlab._base.text import Language
from boardlab.monopoly.board import Board
from boardlab.monopoly.game import Game
from boardlab.monopoly.rules import VARIANTS, Rules
from boardlab.monopoly.screens import controls, deal, drawing, estate, log
from boardlab.monopoly.screens.common import text
from boardlab.ui.table.looks import Counted, Dialog, Looks, RingLooks, Tab
from boardlab.ui.table.ring import ring_of
from boardlab.ui.table.state import TableState

_TIMED_ONLY = ("minutes", "rounds")


def _variants(board: Board) -> dict[str, Rules]:
    own = board.rules
    variants = {
        variant: own
        if variant == own.variant
        else dataclasses.replace(own, variant=variant, minutes=None, rounds=None)
        for variant in VARIANTS
    }
    return variants | {"book": Rules.by_the_book(dice=own.dice)}


def _options(rules: Rules) -> list[str]:
    """Those that take a number come first."""
    fields = sorted(dataclasses.fields(rules), key=lambda field: isinstance(field.default, bool))
    names = [field.name for field in fields if field.name not in ("variant", *_TIMED_ONLY)]
    return [*_TIMED_ONLY, *names] if rules.variant == "timed" else names


def _tabs() -> Mapping[str, type[Tab]]:
    from boardlab.monopoly.screens.tabs import TABS

    return TABS


def _counts(games: Sequence[Game], say: Language) -> Iterable[Counted]:
    from boardlab.monopoly.screens.theory import counts

    return counts(games, say)


LOOKS = Looks(
    texts="monopoly_table",
    title=lambda say: say("monopoly_table.title"),
    ring=RingLooks(
        layout=lambda board: ring_of(len(board.squares)),
        drawing=drawing.printed,
        marks=drawing.marks,
        square_of=lambda table, seat: table.game.view.state.tokens[seat].square,
        marked=drawing.marked,
        route=drawing.route,
        spotlight=drawing.spotlight,
        standing_room=lambda board, square, cell: drawing.zones(board, square, cell).picture,
    ),
    badges=controls.badges,
    score=TableState.cash,
    final_score=TableState.wealth,
    why_ended=lambda table: text(
        table, f"ending.{table.game.ending}", rounds=table.game.view.state.round
    ),
    middle=controls.middle,
    dialogs={
        "square": Dialog(estate.square_dialog, covers=True),
        "sell_all": Dialog(estate.sell_all_dialog, for_seat=True, done_by="sell_all", covers=True),
        "estate": Dialog(estate.estate_dialog, for_seat=True),
        "deal": Dialog(deal.deal_dialog, for_seat=True, done_by="accept"),
    },
    forms={"deal": deal.drafted},
    describe=log.describe,
    worth_reading=frozenset({"card", "jailed", "bankrupt", "accept", "refuse", "auction_won"}),
    tabs=_tabs,
    counts=_counts,
    variants=_variants,
    options=_options,
    plain_start=lambda rules: {} if rules.variant == "standard" else None,
)
