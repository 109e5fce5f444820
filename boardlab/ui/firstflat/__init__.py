"""How First Flat looks at the table."""

import dataclasses

from boardlab.firstflat.game import Game
from boardlab.firstflat.names import START
from boardlab.firstflat.rules import Rules
from boardlab.ui.firstflat import controls, drawing, home, log
from boardlab.ui.table.looks import Looks, Tab
from boardlab.ui.table.ring import Ring


def _tabs() -> dict[str, type[Tab]]:
    from boardlab.ui.firstflat import tabs
    from boardlab.ui.table.coach import CoachTab
    from boardlab.ui.table.tabs import WealthTab

    return {
        "landings": tabs.LandingsTab,
        "reach": tabs.ReachTab,
        "luck": tabs.LuckTab,
        "lottery": tabs.LotteryTab,
        "jackpot": tabs.JackpotTab,
        "wealth": WealthTab,
        "coach": CoachTab,
    }


LOOKS = Looks(
    game_type=Game,
    texts="firstflat_table",
    presets=lambda board: {"full": board.rules, "quick": Rules.quick(board.rules)},
    options=lambda rules: [f.name for f in dataclasses.fields(rules) if f.name != "lottery"],
    # The rulebook's corners put twice as many squares along the top as down a side.
    ring=lambda board: Ring(len(board.squares), along=2 / 3),
    drawing=drawing.printed,
    marks=drawing.marks,
    square_of=lambda table, seat: table.game.view.player(seat).square - START,
    route=drawing.route,
    badges=home.progress,
    trophy=home.picture,
    middle=controls.middle,
    form_move=controls.form_move,
    describe=log.describe,
    worth_reading=frozenset({"luck", "lottery", "auction_won", "promotion"}),
    tabs=_tabs,
)
