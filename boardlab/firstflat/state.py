"""A game between two turns, and how a stated position becomes one."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from boardlab._base.errors import BadInput, one_of, whole_number
from boardlab._base.text import Phrase
from boardlab.engine import referee
from boardlab.engine.boards import convert
from boardlab.firstflat.board import Board
from boardlab.firstflat.board.checks import place
from boardlab.firstflat.names import ACCOUNTS, CARDS, START
from boardlab.firstflat.rules import MAX_CARDS, MAX_MONEY, Rules

#: Play can take an amount past what a position may state, but not past this.
MAX_HELD = 2**62


class Player(msgspec.Struct, forbid_unknown_fields=True):
    """All that a player has but cash, which is in `State.cash`. Careers count from 1."""

    square: int = START
    career: int = 1
    work: int = 0
    health: int = 0
    study: int = 0
    train: int = 0
    plane: int = 0
    notes: int = 0
    housing: int = 0
    #: The amount borrowed, while the loan runs.
    loan: int = 0
    arrears: int = 0
    #: The ids of what is owned, the flat among them.
    items: list[str] = []
    insurance: bool = False
    bank_card: bool = False
    train_vip: bool = False
    plane_vip: bool = False

    def count(self, card_or_account: str) -> int:
        held: int = getattr(self, card_or_account)
        return held

    def add(self, card_or_account: str, amount: int) -> None:
        setattr(self, card_or_account, self.count(card_or_account) + amount)


class State(referee.State, kw_only=True):
    players: list[Player]
    jackpot: int = 0


def opening(board: Board, rules: Rules, names: Sequence[str], position: object) -> State:
    """The usual set-up, or a stated position, which skips the offer of a loan."""
    stated = _fields({} if position is None else position, "position", _POSITION_FIELDS)
    holdings = _fields(stated.get("players", {}), "players", names)
    state = State(cash=[], out=[False] * len(names), players=[])
    state.jackpot = whole_number(
        stated.get("jackpot", rules.start_jackpot), "jackpot", 0, MAX_MONEY
    )
    for name in names:
        with place(name):
            cash, player = stated_player(board, rules, holdings.get(name, {}))
            if len(player.items) == len(board.items):
                raise BadInput(Phrase("firstflat.input.already_won"))
        state.cash.append(cash)
        state.players.append(player)
    if position is not None:
        state.turn = 1
        state.first = state.current = names.index(
            one_of(stated.get("turn", names[0]), "turn", names)
        )
    return state


_POSITION_FIELDS = ("players", "turn", "jackpot")
PLAYER_FIELDS = ("cash", *Player.__struct_fields__)


def stated_player(board: Board, rules: Rules, holding: object) -> tuple[int, Player]:
    """A player's cash and the rest, from a position's entry. What it omits is as at the start."""
    fields = {"work": rules.start_work, "study": rules.start_study}
    fields |= _fields(holding, Phrase("firstflat.input.holding"), PLAYER_FIELDS)
    cash = fields.pop("cash", 0 if fields.get("arrears") else rules.start_cash)
    cash = whole_number(cash, "cash", 0, MAX_MONEY)
    fields["square"] = board.square_names.if_named(fields.get("square", START))
    player = convert(fields, Player, "position")
    check_player(board, cash, player, MAX_MONEY, MAX_CARDS)
    return cash, player


def _fields(given: object, what: str | Phrase, known: Sequence[str]) -> dict[str, Any]:
    if not isinstance(given, Mapping):
        raise BadInput(Phrase("firstflat.input.mapping", what=what, known=list(known)))
    key = Phrase("firstflat.input.key", what=what)
    return {one_of(name, key, known): value for name, value in given.items()}


def check_player(board: Board, cash: int, player: Player, money: int, cards: int) -> None:
    whole_number(player.square, "square", 1, len(board.squares))
    whole_number(player.career, "career", 1, len(board.careers))
    whole_number(cash, "cash", 0, money)
    for field in (*ACCOUNTS, "arrears"):
        whole_number(player.count(field), field, 0, money)
    for card in CARDS:
        whole_number(player.count(card), card, 0, cards)
    for index, item in enumerate(player.items):
        one_of(item, "items", board.list_prices)
        if item in player.items[:index]:
            raise BadInput(Phrase("firstflat.rule.one_of_each", what=board.label(item)))
    if player.loan and board.loan(player.loan) is None:
        amounts = [board.money(loan.amount) for loan in board.loans]
        raise BadInput(Phrase("firstflat.rule.loan_sizes", amounts=amounts or "–"))
    if player.arrears and (cash or not player.loan):
        raise BadInput(Phrase("firstflat.input.arrears"))


def audit(board: Board, state: State) -> None:
    if len(state.players) != len(state.cash) or any(state.out):
        raise BadInput(Phrase("engine.file.players_misfit"))
    whole_number(state.jackpot, "jackpot", 0, MAX_HELD)
    for seat, player in enumerate(state.players):
        check_player(board, state.cash[seat], player, MAX_HELD, MAX_HELD)
        if len(player.items) == len(board.items) and state.winners != [seat]:
            raise BadInput(Phrase("firstflat.input.already_won"))
