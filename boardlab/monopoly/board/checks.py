"""What a board must satisfy beyond the types of its fields. Each mistake names its place."""

import graphlib
from itertools import pairwise
from typing import NoReturn

from boardlab._base.errors import BadInput, suggestion
from boardlab._base.text import Phrase, Translated
from boardlab.engine.boards.validation import entry_name
from boardlab.monopoly.board.layout import Card, Layout, Square

#: The fields that each kind of square needs; it may have no others.
SQUARE_FIELDS = {
    "lot": ("group", "price", "house", "rent"),
    "railway": ("price", "rent"),
    "utility": ("price", "rent"),
    "tax": ("amount",),
}
#: The fields that each effect reads.
CARD_FIELDS = {
    "forward": ("to",),
    "back_to": ("to",),
    "ahead": ("steps",),
    "back": ("steps",),
    "next_railway": ("rent_factor",),
    "next_utility": ("rent_factor", "per_pip"),
    "gain": ("amount",),
    "pay": ("amount",),
    "pay_each": ("amount",),
    "collect_each": ("amount",),
    "repairs": ("house", "hotel"),
    "pay_or_draw": ("amount",),
}
_OPTIONAL = ("rent_factor", "per_pip", "house", "hotel")
_LOT_RENTS = 6
MAX_CARDS_IN_A_ROW = 4
MAX_NAME, MAX_CARD_TEXT = 80, 300


def check_board(board: Layout) -> None:
    kinds = board.kinds
    starts, jails = ([at for at, kind in enumerate(kinds) if kind == k] for k in ("start", "jail"))
    if starts != [0]:
        _refuse("one_start", place=entry_name("square", starts[-1] if 0 in starts else 0))
    if len(jails) > 1:
        _refuse("one_jail", squares=jails)
    _check_text(board.name, "name")
    ids = [group.id for group in board.groups]
    for number, group in enumerate(board.groups, 1):
        place = Phrase("boards.place", place=("groups", entry_name("entry", number)))
        _check_text(group.name, place)
        _check_text(group.id, place)
        if not group.id or group.id in ids[: number - 1]:
            _refuse("own_id", place=place, id=group.id)
    if board.notes and sum(value * count for value, count in board.notes) != board.starting_cash:
        _refuse("notes_add_up")
    for index, square in enumerate(board.squares):
        _check_text(square.name, entry_name("square", index))
        _check_square(board, square, entry_name("square", index, square.name))
    for deck, cards in board.decks.items():
        for index, card in enumerate(cards):
            place = Phrase("boards.place", place=(deck, entry_name("card", index)))
            _check_text(card.text, place, MAX_CARD_TEXT)
            _check_card(board, card, deck, place)
    _check_cards_end(board)


def _check_text(name: str | Translated, place: str | Phrase, most: int = MAX_NAME) -> None:
    for text in (name.en, name.hu) if isinstance(name, Translated) else (name,):
        if len(text) > most:
            _refuse("long_text", place=place, text=text[:30], most=most)


def _check_square(board: Layout, square: Square, place: Phrase) -> None:
    needed = SQUARE_FIELDS.get(square.kind, ())
    for field in ("group", "price", "house", "rent", "amount"):
        if bool(getattr(square, field)) != (field in needed):
            _refuse("needs" if field in needed else "has_no", place=place, field=field)
    groups = [group.id for group in board.groups]
    if square.kind == "lot" and square.group not in groups:
        _refuse("group", place=place, group=square.group, hint=suggestion(square.group, groups))
    if square.kind == "lot" and len(square.rent) != _LOT_RENTS:
        _refuse("six_rents", place=place, count=len(square.rent))
    if len(square.rent) > len(board.squares) + _LOT_RENTS:
        _refuse("many_rents", place=place)
    if any(later < earlier for earlier, later in pairwise(square.rent)):
        _refuse("rents_rise", place=place)
    if square.kind == "go_to_jail" and board.jail is None:
        _refuse("no_such_square", place=place, kind="jail")
    if square.kind in board.decks and not board.decks[square.kind]:
        _refuse("no_cards", place=place, deck=square.kind)


def _check_card(board: Layout, card: Card, deck: str, place: Phrase) -> None:
    read, blank = CARD_FIELDS.get(card.effect, ()), type(card)(card.effect)
    for field in ("to", "steps", "amount", *_OPTIONAL):
        given = getattr(card, field) != getattr(blank, field)
        if given and field not in read:
            _refuse("has_no", place=place, field=field)
        if not given and field in read and field not in _OPTIONAL:
            _refuse("needs", place=place, field=field)
    if card.to is not None and card.to >= len(board.squares):
        _refuse("off_the_board", place=place, to=card.to, last=len(board.squares) - 1)
    kind = card.effect.removeprefix("next_")
    if kind in ("jail", "railway", "utility") and kind not in board.kinds:
        _refuse("no_such_square", place=place, kind=kind)
    if card.effect == "pay_or_draw" and (deck == "chance" or not board.chance):
        _refuse("pay_or_draw", place=place)


def _check_cards_end(board: Layout) -> None:
    """Cards may lead to more cards, but not in a circle, nor so far that the branches explode."""
    leads_to: dict[int, set[int]] = {}
    for square, kind in enumerate(board.kinds):
        cards = board.decks.get(kind, ())
        if any(card.effect == "pay_or_draw" for card in cards):
            cards += board.chance
        moves = (board.steps_of(card, square) for card in cards)
        targets = {(square + steps) % len(board.kinds) for steps in moves if steps is not None}
        leads_to[square] = {target for target in targets if board.kinds[target] in board.decks}
    try:
        last_first = list(graphlib.TopologicalSorter(leads_to).static_order())
    except graphlib.CycleError as circle:
        _refuse("circle", squares=" → ".join(map(str, reversed(circle.args[1]))))
    draws: dict[int, int] = {}
    for square in last_first:
        draws[square] = 1 + max((draws[target] for target in leads_to[square]), default=0)
        if draws[square] > MAX_CARDS_IN_A_ROW:
            _refuse("too_many_cards", square=square, most=MAX_CARDS_IN_A_ROW)


def _refuse(key: str, **values: object) -> NoReturn:
    raise BadInput(Phrase(f"monopoly_board.{key}", **values))
