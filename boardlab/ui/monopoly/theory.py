"""The chain that the live charts hold a game against, and the game's own counts."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from boardlab._base.text import Phrase
from boardlab.markov.count_band import Band, CountBand
from boardlab.monopoly.board import Board
from boardlab.monopoly.odds.landings import START, shares_by_row, step_chain, trap
from boardlab.monopoly.odds.walker import JAIL_POLICIES, Place
from boardlab.monopoly.rules import Rules
from boardlab.ui.monopoly.common import AtTable

POLICY_FIELD = "tab.jail"
AS_PLAYED = "played"


class Model(NamedTuple):
    #: The share of stays in jail that are paid off at once.
    paying: Fraction
    #: By square, then in jail: the long-run share of rolls.
    shares: list[float]
    band: CountBand
    trap: Phrase | None


def policy(table: AtTable) -> str:
    return table.choice(POLICY_FIELD, (AS_PLAYED, *JAIL_POLICIES))


def model(table: AtTable) -> Model:
    game = table.game
    paying = JAIL_POLICIES.get(policy(table))
    return _model(
        game.board,
        game.rules,
        _share_paid_at_once(table) if paying is None else paying,
        tuple(sorted({START, *_starts(table)})),
    )


def landings(table: AtTable, model: Model) -> tuple[list[int], Band]:
    """How many rolls ended on each square or in jail, and the range that chance allows."""
    in_jail = len(table.game.board.squares)
    counts = [0] * (in_jail + 1)
    walks: list[tuple[Place, int]] = []
    for game in table.shared.games:
        rolls = [0] * len(game.players)
        for event in game.journal.events:
            if event.kind == "rest" and event.player is not None and event.square is not None:
                counts[in_jail if event.detail else event.square] += 1
                rolls[event.player] += 1
        starts = _starts(table) if game is table.game else [START] * len(rolls)
        walks += zip(starts, rolls, strict=True)
    return counts, model.band.after(walks)


def jailings(table: AtTable) -> Counter[str | None]:
    events = (event for game in table.shared.games for event in game.journal.events)
    return Counter(event.detail for event in events if event.kind == "jailed")


def _starts(table: AtTable) -> list[Place]:
    opening = table.game.journal.opening_state()
    return [Place(token.square, jail=token.jail) for token in opening.tokens]


def _share_paid_at_once(table: AtTable) -> Fraction:
    """To the nearest tenth, so that the chain is not built anew after every stay."""
    paid = stays = 0
    for game in table.shared.games:
        undecided = set()
        for event in game.journal.events:
            if event.kind == "jailed":
                undecided.add(event.player)
            elif undecided and event.player in undecided and event.kind in ("freed", "roll"):
                undecided.remove(event.player)
                stays += 1
                paid += event.kind == "freed"
    return Fraction(round(10 * paid / stays), 10) if stays else Fraction(1)


@lru_cache(maxsize=12)
def _model(board: Board, rules: Rules, paying: Fraction, starts: tuple[Place, ...]) -> Model:
    chain = step_chain(board, rules, paying, starts=starts)
    shares = shares_by_row(board, chain)
    band = CountBand(chain, lambda place: place.row(board), len(shares))
    return Model(paying, shares, band, trap(board, rules, paying, chain))
