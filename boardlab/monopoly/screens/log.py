"""Monopoly's events as sentences."""

from itertools import islice, takewhile

from boardlab.engine.steps import Event
from boardlab.monopoly.screens.common import AtTable
from boardlab.monopoly.wording import card_instruction

#: The kinds whose sentence depends on their detail.
_BY_DETAIL = frozenset({"jailed", "freed", "want", "building_auction"})
#: What the middle of the board repeats from the log, as it costs or brings something unasked.
_NEWS = frozenset(
    {
        "first",
        "rent",
        "tax",
        "salary",
        "pot",
        "jailed",
        "bankrupt",
        "auction_won",
        "accept",
        "card",
        "buy",
    }
)
NO_DEAL = ("refuse", "withdraw_offer")
_NEWS_LINES = 2


def news(table: AtTable) -> list[str]:
    """Returns what came of the last roll, and of the deals since. A refusal is told only once."""
    since = takewhile(lambda event: event.kind != "roll", (event for _, event in table.latest()))
    told = (
        event
        for event in since
        if event.kind in _NEWS or (event.kind in NO_DEAL and event in table.shared.fresh)
    )
    return [describe(table, event) for event in islice(told, _NEWS_LINES)][::-1]


def describe(table: AtTable, event: Event) -> str:
    key = _key(event)
    if not key:
        return ""
    values: dict[str, object] = {"square": table.square_name(event.square)}
    if event.kind == "card" and event.detail and event.amount is not None:
        board = table.game.board
        values["card"] = card_instruction(board, board.decks[event.detail][event.amount])
    return table.sentence("monopoly_table", key, event, **values)


def _key(event: Event) -> str:
    kind = event.kind
    if kind == "estate" and not event.cash:
        return ""
    # A landing is told as the token arrives, and so before the card that the square brings.
    if kind == "rest":
        return "miss" if event.detail and event.amount != 1 else ""
    if kind == "card_money":
        return "card_gain" if event.cash > 0 else "card_pay" if event.other is None else "card_give"
    if kind == "unsold" and event.square is None:
        return "unsold_building"
    return f"{kind}_{event.detail}" if kind in _BY_DETAIL else kind
