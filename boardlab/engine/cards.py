"""Cards dealt without putting back."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from functools import lru_cache
from typing import Any

from boardlab._base.errors import BadInput, brief_repr, whole_number
from boardlab._base.text import Phrase
from boardlab.engine.chance import Chance, T

MAX_HANDS = 3_000_000
MAX_HAND_SIZE = 200
_MAX_COPIES = 10**12


class DealtHands(Chance[tuple[T, ...]]):
    """Every hand that a deck can give. Get it from `hand`."""

    def __init__(self, copies: Mapping[T, int], size: int) -> None:
        #: The cards with their counts, and how many are drawn.
        self.dealt = [(card, copies[card]) for card in _sorted_if_possible(copies)], size
        self._set_weights(*_hands_and_ways(*self.dealt))


def hand(cards: Mapping[T, int] | Iterable[T], size: int) -> Chance[tuple[T, ...]]:
    """`size` cards drawn without putting back. The outcome is a sorted tuple.

    cards: a list, or a mapping from each kind of card to how many there are.
    """
    try:
        is_counted = isinstance(cards, Mapping)
        listed = tuple(cards.items() if isinstance(cards, Mapping) else _in_fixed_order(cards))
        hash((listed, size))
    except TypeError:
        raise BadInput(Phrase("chance.cards", got=brief_repr(cards))) from None
    # A named tuple equals a plain one, so the cache is told the type of the cards too.
    kind: Any = type(next(iter(cards if is_counted else listed), None))
    return _hand(listed, is_counted, size, kind)


def _in_fixed_order(cards: Iterable[T]) -> Iterable[T]:
    return sorted(cards, key=repr) if isinstance(cards, Set) else cards


@lru_cache(maxsize=128, typed=True)
def _hand(listed: tuple[Any, ...], is_counted: bool, size: int, kind: type) -> Chance[Any]:
    copies = {
        card: whole_number(count, Phrase("chance.copies", of=brief_repr(card)), 0, _MAX_COPIES)
        for card, count in (listed if is_counted else Counter(listed).items())
    }
    most = min(sum(copies.values()), MAX_HAND_SIZE)
    size = whole_number(size, Phrase("chance.hand_size"), 0, most)
    if _count_hands(copies.values(), size) > MAX_HANDS:
        raise BadInput(Phrase("chance.many_hands", most=MAX_HANDS))
    return DealtHands(copies, size)


def _hands_and_ways(deck: list[tuple[T, int]], size: int) -> tuple[list[tuple[T, ...]], list[int]]:
    """Every hand, and the ways to draw each. They are built up by one kind of card at a time."""
    hands: list[list[tuple[T, ...]]] = [[()], *([] for _ in range(size))]
    ways: list[list[int]] = [[1], *([] for _ in range(size))]
    left = sum(count for _, count in deck)
    for card, count in deck:
        left -= count
        for held in reversed(range(size)):
            # A hand that the cards left could not fill is not begun.
            for taken in range(max(1, size - held - left), min(count, size - held) + 1):
                more, choices = (card,) * taken, math.comb(count, taken)
                hands[held + taken] += [start + more for start in hands[held]]
                ways[held + taken] += [way * choices for way in ways[held]]
    return hands[size], ways[size]


def _count_hands(copies: Iterable[int], size: int) -> int:
    """The number of different hands."""
    by_size = [1] + [0] * size
    for count in copies:
        by_size = [sum(by_size[max(0, held - count) : held + 1]) for held in range(size + 1)]
    return by_size[size]


def _sorted_if_possible(cards: Iterable[Any]) -> list[Any]:
    """Cards with no order, such as 10 and "J", keep the order of the deck."""
    try:
        return sorted(cards)
    except TypeError:
        return list(cards)
