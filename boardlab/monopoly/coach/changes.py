"""What `effects` can hand to a Monopoly player."""

from collections.abc import Iterable, Mapping
from itertools import islice
from numbers import Integral
from typing import Any

from boardlab._base.errors import BadInput, brief_repr, one_of, whole_number
from boardlab._base.text import Phrase
from boardlab.monopoly.board import HOTEL, Board
from boardlab.monopoly.state import State


def hand_over(board: Board, state: State, seat: int, given: Mapping[str, Any]) -> None:
    for key in given:
        one_of(key, Phrase("coach.input.change"), ("cash", "deeds", "group", "houses"))
    deeds = _deeds(board, given.get("deeds", ()))
    if "group" in given:
        groups = {deed: board.squares[deed].group or board.kinds[deed] for deed in board.deeds}
        group = one_of(given["group"], "group", dict.fromkeys(groups.values()))
        deeds += [deed for deed in board.deeds if groups[deed] == group]
    for deed in deeds:
        left_behind = set(board.siblings[deed]) - set(deeds)
        if state.owner[deed] != seat and any(state.level[lot] for lot in left_behind):
            raise BadInput(Phrase("coach.input.built", square=deed))
        state.owner[deed] = seat
    if "houses" in given:
        houses = given["houses"]
        level = whole_number(HOTEL if houses == "hotel" else houses, "houses", 0, HOTEL)
        if not deeds:
            raise BadInput(Phrase("coach.input.lots"))
        for lot in deeds:
            state.level[lot] = level
        state.hotels = board.hotels - state.level.count(HOTEL)
        state.houses = board.houses - sum(level for level in state.level if level != HOTEL)


def _deeds(board: Board, given: Any) -> list[int]:
    """One square or several, which may come from a table's column."""
    several = isinstance(given, Iterable) and not isinstance(given, str)
    squares = list(islice(given, len(board.squares))) if several else [given]
    squares = list(map(board.square_names.if_named, squares))
    for square in squares:
        if not isinstance(square, Integral) or int(square) not in board.deeds:
            known = list(map(str, board.deeds))
            raise BadInput(Phrase("coach.input.deeds", known=known, got=brief_repr(square)))
    return list(map(int, squares))
