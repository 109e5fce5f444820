"""How First Flat looks at the table."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from boardlab._base.text import Language
from boardlab.firstflat.game import Game
from boardlab.firstflat.names import START
from boardlab.firstflat.rules import Rules
from boardlab.firstflat.screens import controls, drawing, home, log, squares
from boardlab.firstflat.screens.common import text
from boardlab.ui.table.looks import Counted, Dialog, Looks, Review, RingLooks, Tab
from boardlab.ui.table.ring import ring_of
from boardlab.ui.table.state import TableState

_CHOICES = {
    "loan",
    "move",
    "salary",
    "work",
    "study",
    "career",
    "shop",
    "tickets",
    "lottery",
    "bid",
}
#: The rounds within which nine tables of bots in ten furnish a flat, by the variant, the starting
#: cash and the salary's factor.
_PACES = (
    (100, "full", 50, 1),
    (35, "quick", 1_000, 6),
    (28, "quick", 2_000, 6),
    (22, "quick", 2_500, 10),
    (0, "quick", 3_000, 15),
)


def _tabs() -> Mapping[str, type[Tab]]:
    from boardlab.firstflat.screens.tabs import TABS

    return TABS


def _counts(games: Sequence[Game], say: Language) -> Iterable[Counted]:
    from boardlab.firstflat.screens.theory import counts

    return counts(games, say)


def _review(game: Game, say: Language) -> Iterable[Review]:
    from boardlab.ui.table.review import coach_review

    return coach_review(game, say, _CHOICES)


def _fitting(rounds: int) -> dict[str, str]:
    preset, cash, factor = next(terms for least, *terms in _PACES if rounds >= least)
    return {"preset": str(preset), "rule.start_cash": str(cash), "rule.salary_factor": str(factor)}


LOOKS = Looks(
    texts="firstflat_table",
    styles=[Path(__file__).with_name("home.css")],
    title=lambda say: say("firstflat_table.title"),
    ring=RingLooks(
        # The rulebook's corners put twice as many squares along the top as down a side.
        layout=lambda board: ring_of(len(board.squares), along=2 / 3),
        drawing=drawing.printed,
        marks=drawing.marks,
        square_of=lambda table, seat: table.game.view.player(seat).square - START,
        marked=lambda table: table.game.view.jackpot,
        route=drawing.route,
        spotlight=drawing.spotlight,
        standing_room=lambda board, square, cell: drawing.zones(cell)[0],
    ),
    badges=home.progress,
    trophy=home.picture,
    score=TableState.cash,
    final_score=home.final_score,
    why_ended=lambda table: text(
        table, f"ending.{table.game.ending}", rounds=table.game.view.state.round
    ),
    middle=controls.middle,
    dialogs={
        "square": Dialog(squares.square_dialog, covers=True),
        "players": Dialog(home.players_dialog),
    },
    forms=controls.FORMS,
    describe=log.describe,
    worth_reading=frozenset({"luck", "lottery", "auction_won", "promotion"}),
    tabs=_tabs,
    counts=_counts,
    review=_review,
    seconds_a_turn=15,
    fitting=_fitting,
    variants=lambda board: {"full": board.rules, "quick": Rules.quick(board.rules)},
    options=lambda rules: [f.name for f in dataclasses.fields(rules) if f.name != "lottery"],
)
