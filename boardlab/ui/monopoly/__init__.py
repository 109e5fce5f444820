"""How Monopoly looks at the table."""

import dataclasses

from boardlab.monopoly.board import Board
from boardlab.monopoly.game import Game
from boardlab.monopoly.rules import VARIANTS, Rules
from boardlab.ui.monopoly import controls, drawing, log
from boardlab.ui.table import pieces
from boardlab.ui.table.looks import Looks, Tab
from boardlab.ui.table.ring import Ring

_TIMED_ONLY = ("minutes", "rounds")


def _presets(board: Board) -> dict[str, Rules]:
    own = board.rules
    return {
        variant: own
        if variant == own.variant
        else dataclasses.replace(own, variant=variant, minutes=None, rounds=None)
        for variant in VARIANTS
    }


def _options(rules: Rules) -> list[str]:
    """Those that take a number come first."""
    fields = sorted(dataclasses.fields(rules), key=lambda field: isinstance(field.default, bool))
    names = [field.name for field in fields if field.name not in ("variant", *_TIMED_ONLY)]
    return [*_TIMED_ONLY, *names] if rules.variant == "timed" else names


def _tabs() -> dict[str, type[Tab]]:
    from boardlab.ui.monopoly import tabs
    from boardlab.ui.table.coach import CoachTab
    from boardlab.ui.table.tabs import WealthTab

    return {
        "landings": tabs.LandingsTab,
        "heat": tabs.HeatTab,
        "turn": tabs.TurnTab,
        "jail": tabs.JailTab,
        "wealth": WealthTab,
        "coach": CoachTab,
    }


LOOKS = Looks(
    game_type=Game,
    texts="monopoly_table",
    presets=_presets,
    options=_options,
    ring=lambda board: Ring(len(board.squares)),
    drawing=drawing.printed,
    marks=drawing.marks,
    square_of=lambda table, seat: table.game.view.state.tokens[seat].square,
    route=drawing.route,
    badges=controls.badges,
    trophy=lambda table, seat: pieces.badge(seat),
    middle=controls.middle,
    form_move=controls.form_move,
    describe=log.describe,
    worth_reading=frozenset({"card", "jailed", "bankrupt", "accept", "refuse", "auction_won"}),
    tabs=_tabs,
)
