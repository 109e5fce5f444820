"""How Monopoly looks at the table."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence

from boardlab._base.text import LANGUAGES, Language
from boardlab.engine.boards.squares import Naming
from boardlab.engine.steps import Pass
from boardlab.monopoly.board import Board
from boardlab.monopoly.game import Game
from boardlab.monopoly.rules import VARIANTS, Rules
from boardlab.monopoly.screens import controls, deal, drawing, estate, log
from boardlab.monopoly.screens.common import text
from boardlab.ui.table.looks import Counted, Dialog, Looks, Review, RingLooks, Tab
from boardlab.ui.table.ring import ring_of
from boardlab.ui.table.state import TableState

#: With fewer, a standard game would seldom be decided.
_ROUNDS_OF_A_GAME = 80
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


def _jail_rows(board: Board) -> dict[object, int]:
    from boardlab.monopoly.odds.landings import row_labels

    if board.jail is None:
        return {}
    namings: tuple[Naming, ...] = (False, *LANGUAGES)
    tables = [row_labels(board, names) for names in namings]
    return {labels[row]: board.jail for labels in tables for row in (board.jail, -1)}


def _tabs() -> Mapping[str, type[Tab]]:
    from boardlab.monopoly.screens.tabs import TABS

    return TABS


def _counts(games: Sequence[Game], say: Language) -> Iterable[Counted]:
    from boardlab.monopoly.screens.theory import counts

    return counts(games, say)


def _review(game: Game, say: Language) -> Iterable[Review]:
    from boardlab.ui.table.review import coach_review

    return coach_review(game, say, {"buy", "bid", "jail", "deal", "pay_or_draw"})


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
        other_rows=_jail_rows,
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
    review=_review,
    seconds_a_turn=12,
    fitting=lambda rounds: {"preset": "standard" if rounds >= _ROUNDS_OF_A_GAME else "short"},
    # A bot must not trade away the deeds of someone who only looked away.
    unanswered=lambda decision: Pass() if decision.kind == "deal" else None,
    variants=_variants,
    options=_options,
    plain_start=lambda rules: {} if rules.variant == "standard" else None,
)
