"""First Flat's events as sentences."""

from boardlab.engine.steps import Event
from boardlab.firstflat.screens.common import AtTable, place, thing

#: The kinds whose detail names an item, a card or an account.
_OF_A_THING = frozenset(
    {"ticket", "cards", "lacks", "buy", "auction", "auction_won", "deposit", "withdraw"}
)


def describe(table: AtTable, event: Event) -> str:
    kind, board = event.kind, table.game.board
    if kind == "move" or (kind == "jackpot" and event.detail == "stake"):
        return ""
    what: object = thing(table, event.detail) if kind in _OF_A_THING and event.detail else ""
    if kind == "luck" and event.amount is not None:
        what = board.luck_label(board.luck_result(event.amount))
    elif kind == "promotion" and event.amount:
        what = board.careers[event.amount - 1].name
    elif kind == "buy" and event.amount != 1:
        what = f"{event.amount} × {what}"
    elif kind in ("instalment", "fire") and event.amount:
        kind += "_with_loss"
    square = "" if event.square is None else place(table, event.square)
    return table.sentence("firstflat_table", kind, event, square=square, what=what)
