"""The exact odds with real decks, which are shuffled once and then cycle.

A state of this chain holds the top card of each deck beside the token's place.
"""

import random
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from math import prod
from typing import TYPE_CHECKING

from boardlab._base.errors import BadInput, one_of, whole_number
from boardlab._base.files import FilePath
from boardlab._base.progress import Meter
from boardlab._base.text import Phrase
from boardlab.engine import frames
from boardlab.engine.boards.squares import Naming
from boardlab.engine.tables.exact import Branches, explore
from boardlab.monopoly.board import DECKS, Board, Card, board_and_rules
from boardlab.monopoly.movement import Place
from boardlab.monopoly.odds.landings import START, by_row, chain, row_labels, shares_by_row
from boardlab.monopoly.odds.walker import Walker, count_ways
from boardlab.monopoly.rules import Rules

if TYPE_CHECKING:
    import pandas as pd

#: The branches of the usual chain, times the positions of the decks. The shipped boards have
#: about 800,000.
MAX_DECK_WAYS = 2_000_000

#: For each deck that cycles, where in its order the top card is.
Tops = tuple[int, ...]


def real_decks(
    board: FilePath | Board = "hungary",
    rules: Rules | None = None,
    jail: str = "pay",
    *,
    shuffle: int = 1,
    order: Mapping[str, Sequence[int]] | None = None,
    decks: str | Collection[str] = DECKS,
    jail_cards_held: bool = False,
    names: Naming = False,
) -> "pd.DataFrame":
    """Return the rows of `landing` with `real` decks, in the `usual` chain, and the `gap`.

    shuffle: picks the order of the cards.
    order: by deck, the cards from the top down, by their index in `board.decks[deck]`.
    decks: those of "chance" and "chest" that cycle. Any other is drawn with replacement.
    jail_cards_held: players keep the jail cards for good, in place of putting them back at once.
    """
    found, rules = board_and_rules(board, rules)
    labels = row_labels(found, names)
    real = real_shares(found, rules, jail, shuffle, order, decks, jail_cards_held)
    usual = shares_by_row(found, chain(found, rules, jail))
    rows = {row: (a, b, a - b) for row, a, b in zip(labels, real, usual, strict=True)}
    return frames.frame(rows, "square", ["real", "usual", "gap"])


def real_shares(
    found: Board,
    rules: Rules,
    jail: str = "pay",
    shuffle: int = 1,
    order: Mapping[str, Sequence[int]] | None = None,
    decks: str | Collection[str] = DECKS,
    jail_cards_held: bool = False,
) -> list[float]:
    """Return the column `real` of `real_decks`."""
    piles = _piles(found, [decks] if isinstance(decks, str) else decks, shuffle, order or {})
    if jail_cards_held:
        piles = {deck: [c for c in cards if c.effect != "free"] for deck, cards in piles.items()}
    ways = count_ways(found, rules) * prod(len(cards) or 1 for cards in piles.values())
    if ways > MAX_DECK_WAYS:
        raise BadInput(Phrase("monopoly_board.decks_too_large", ways=ways, most=MAX_DECK_WAYS))
    return _long_run(found, _CyclingWalker(found, rules, jail, piles))


def _piles(
    board: Board, decks: Collection[str], shuffle: int, order: Mapping[str, Sequence[int]]
) -> dict[str, list[Card]]:
    """Return the cards of each deck that cycles, from the top down."""
    shuffler = random.Random(whole_number(shuffle, "shuffle", 0, 2**64))
    cycling = {one_of(deck, "A deck", DECKS) for deck in (*decks, *order)}
    piles = {}
    for deck, cards in board.decks.items():
        indices = list(range(len(cards)))
        shuffler.shuffle(indices)
        if Counter(order.get(deck, indices)) != Counter(indices):
            raise BadInput(Phrase("monopoly_board.deck_order", deck=deck, last=len(cards) - 1))
        if deck in cycling:
            piles[deck] = [cards[index] for index in order.get(deck, indices)]
    return piles


class _CyclingWalker(Walker):
    """Takes the top card of a deck, and puts it back underneath."""

    def __init__(
        self, board: Board, rules: Rules, jail: str, piles: Mapping[str, Sequence[Card]]
    ) -> None:
        self._branches, self._piles = Branches(), piles
        super().__init__(board, rules, jail, self._branches, merge=True)
        self.first_tops: Tops = (0,) * len(piles)

    def next_states(self, state: tuple[Place, Tops]) -> dict[tuple[Place, Tops], int]:
        def step() -> tuple[Place, Tops]:
            self._tops = dict(zip(self._piles, state[1], strict=True))
            return self.step(state[0]), tuple(self._tops.values())

        return self._branches.weigh(step)

    def draw(self, deck: str) -> Card | None:
        if deck not in self._piles:
            return super().draw(deck)
        if not (cards := self._piles[deck]):
            return None
        top = self._tops[deck]
        self._tops[deck] = (top + 1) % len(cards)
        return cards[top]


def _long_run(board: Board, walker: _CyclingWalker) -> list[float]:
    from boardlab.markov import Chain

    start = START, walker.first_tops
    with Meter("States", None) as meter:

        def step(state: tuple[Place, Tops]) -> dict[tuple[Place, Tops], int]:
            meter(1)
            return walker.next_states(state)

        walk = Chain.from_weights(explore(step, [start], MAX_DECK_WAYS)).arrays
    shares: Counter[Place] = Counter()
    for (place, _), share in walk.by_state(walk.long_run(start)).items():
        shares[place] += share
    return by_row(board, shares)
