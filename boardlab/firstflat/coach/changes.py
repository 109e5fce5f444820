"""What `effects` can hand to a First Flat player."""

from collections.abc import Mapping
from typing import Any

from boardlab._base.errors import BadInput, flag, one_of, whole_number
from boardlab._base.text import Phrase
from boardlab.engine.boards import convert
from boardlab.firstflat.board import Board
from boardlab.firstflat.names import ACCOUNTS, CARDS, PERKS
from boardlab.firstflat.rules import MAX_MONEY
from boardlab.firstflat.state import State

_KEYS = ("cash", "career", *CARDS, *ACCOUNTS, "items", *PERKS, "loan")


def hand_over(board: Board, state: State, seat: int, given: Mapping[str, Any]) -> None:
    player = state.players[seat]
    for key, value in given.items():
        if one_of(key, Phrase("coach.input.change"), _KEYS) in PERKS:
            setattr(player, key, flag(value, key))
        elif key == "items":
            player.items += [value] if isinstance(value, str) else convert(value, list[str], key)
        elif key == "loan":
            if player.loan:
                raise BadInput(Phrase("coach.input.has_loan"))
            player.loan = whole_number(value, key, 0, MAX_MONEY)
            state.cash[seat] += player.loan
        else:
            player.add(key, whole_number(value, key, -player.count(key), MAX_MONEY))
