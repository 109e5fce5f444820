"""What `effects` can hand to a Monopoly player."""

from collections.abc import Mapping
from typing import Any

from boardlab._base.errors import BadInput, one_of, whole_number
from boardlab._base.text import Phrase
from boardlab.engine.boards import convert
from boardlab.monopoly.board import HOTEL, Board
from boardlab.monopoly.state import State


def hand_over(board: Board, state: State, seat: int, given: Mapping[str, Any]) -> None:
    for key in given:
        one_of(key, Phrase("coach.input.change"), ("cash", "deeds", "group", "houses"))
    deeds = convert(given.get("deeds", ()), list[int], "deeds")
    if "group" in given:
        groups = {deed: board.squares[deed].group or board.kinds[deed] for deed in board.deeds}
        group = one_of(given["group"], "group", dict.fromkeys(groups.values()))
        deeds += [deed for deed in board.deeds if groups[deed] == group]
    for deed in deeds:
        one_of(str(deed), "deeds", list(map(str, board.deeds)))
        left_behind = set(board.siblings[deed]) - set(deeds)
        if state.owner[deed] != seat and any(state.level[lot] for lot in left_behind):
            raise BadInput(Phrase("coach.input.built", square=deed))
        state.owner[deed] = seat
    if "houses" in given:
        level = whole_number(given["houses"], "houses", 0, HOTEL)
        whole_number(len(deeds), Phrase("coach.input.lots"), 1, 2 * len(board.deeds))
        for lot in deeds:
            state.level[lot] = level
        state.hotels = board.hotels - state.level.count(HOTEL)
        state.houses = board.houses - sum(level for level in state.level if level != HOTEL)
