"""The state that a game starts in: the usual one, or a position that the caller states."""

from collections.abc import Sequence
from typing import Literal

import msgspec

from boardlab._base.errors import BadInput, one_of
from boardlab._base.text import Phrase
from boardlab.engine.boards import convert
from boardlab.engine.view import BotTable
from boardlab.monopoly.audit import audit, check_deal
from boardlab.monopoly.board import HOTEL, Amount, Board, Count
from boardlab.monopoly.movement import Token
from boardlab.monopoly.rules import Rules
from boardlab.monopoly.state import Deck, State
from boardlab.monopoly.view import View


class StatedPlayer(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    square: int | str | None = None
    cash: Amount | None = None
    deeds: tuple[int | str, ...] | str = ()
    jail: bool | int = 0
    jail_cards: Count = 0
    bankrupt: bool = False


class StatedPosition(msgspec.Struct, forbid_unknown_fields=True):
    players: dict[str, StatedPlayer] = msgspec.field(default_factory=dict)
    buildings: dict[int | str, int | Literal["hotel"]] = msgspec.field(default_factory=dict)
    mortgaged: tuple[int | str, ...] | str = ()
    turn: str | None = None
    next_cards: dict[str, tuple[int, ...]] = msgspec.field(default_factory=dict)
    pot: Amount = 0


def opening(board: Board, rules: Rules, players: Sequence[str], position: object) -> State:
    cash = board.starting_cash if rules.starting_cash is None else rules.starting_cash
    size = len(board.squares)
    state = State(
        cash=[cash for _ in players],
        out=[False for _ in players],
        tokens=[Token() for _ in players],
        jail_cards=[[] for _ in players],
        owner=[None] * size,
        level=[0] * size,
        mortgaged=[False] * size,
        later_rulings=True,
        houses=board.houses,
        hotels=board.hotels,
        decks={name: Deck([], list(range(len(cards))), []) for name, cards in board.decks.items()},
    )
    if position is not None:
        stated = convert(position, StatedPosition, "position")
        try:
            _arrange(board, state, players, stated)
            audit(board, rules, state)
        except BadInput as error:
            raise BadInput(Phrase("monopoly.position.mistake", cause=error.message)) from error
    else:
        check_deal(board, rules, len(players), cash)
    return state


def bare_board(board: Board, rules: Rules) -> View:
    """Two players, and every deed with the bank: a position to suppose others from."""
    return View.of(board, rules, opening(board, rules, ("A", "B"), {}), BotTable(), 1)


def _arrange(board: Board, state: State, players: Sequence[str], stated: StatedPosition) -> None:
    for name, player in stated.players.items():
        _seat_player(board, state, players.index(one_of(name, "A player", players)), player)
    for lot, level in stated.buildings.items():
        if state.level[square := board.square_names.number(lot)]:
            raise BadInput(f"square {square} has its buildings given twice")
        state.level[square] = HOTEL if level == "hotel" else level
    state.hotels -= state.level.count(HOTEL)
    state.houses -= sum(level for level in state.level if level != HOTEL)
    for deed in _squares(board, stated.mortgaged):
        state.mortgaged[deed] = True
    for name, indices in stated.next_cards.items():
        deck = state.decks[one_of(name, "A deck", state.decks)]
        for index in indices:
            if index not in deck.unseen:
                raise BadInput(f"the {name} deck has no card {index} left to put on top")
            deck.unseen.remove(index)
            deck.top.append(index)
    playing = [name for name, out in zip(players, state.out, strict=True) if not out] or players
    first = players.index(one_of(stated.turn or playing[0], "turn", playing))
    state.turn, state.first, state.current, state.pot = 1, first, first, stated.pot


def _seat_player(board: Board, state: State, seat: int, player: StatedPlayer) -> None:
    usual_square = (board.jail or 0) if player.jail else 0
    square = usual_square if player.square is None else board.square_names.if_named(player.square)
    state.tokens[seat] = Token(int(square), jail=int(player.jail))
    state.out[seat] = player.bankrupt
    if player.bankrupt:
        state.cash[seat] = 0
    elif player.cash is not None:
        state.cash[seat] = player.cash
    for deed in _squares(board, player.deeds):
        if state.owner[deed] is not None:
            raise BadInput(f"square {deed} is owned twice")
        state.owner[deed] = seat
    free_cards = [
        (name, index)
        for name, deck in state.decks.items()
        for index in deck.unseen
        if board.decks[name][index].effect == "free"
    ]
    if player.jail_cards > len(free_cards):
        raise BadInput(Phrase("monopoly.position.jail_cards"))
    for name, index in free_cards[: player.jail_cards]:
        state.decks[name].take_out(index)
        state.jail_cards[seat].append((name, index))


def _squares(board: Board, squares: object) -> list[int]:
    return list(map(board.square_names.number, board.square_names.each_if_named(squares)))
