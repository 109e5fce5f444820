"""The chain that the live charts hold games against, and those games' own counts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from boardlab._base.text import Language, Phrase
from boardlab.markov import Chain
from boardlab.markov.count_band import Band, CountBand
from boardlab.monopoly.board import Board
from boardlab.monopoly.game import Game
from boardlab.monopoly.movement import Place
from boardlab.monopoly.odds.landings import START, shares_by_row, stay_chances, step_chain, trap
from boardlab.monopoly.odds.walker import JAIL_POLICIES, count_ways
from boardlab.monopoly.rules import Rules
from boardlab.monopoly.screens.common import AtTable
from boardlab.plots import live
from boardlab.ui.table.looks import Counted
from boardlab.ui.table.tabs import Ask, against_band, at_once

#: All on one board, under the same rules.
Games: TypeAlias = Sequence[Game]

POLICY_FIELD = "tab.jail"
AS_PLAYED = "played"
#: The shipped boards have about 3,000 branches, and their chain takes 20 ms to build.
_QUICK_WAYS = 4_000


class LongRun(NamedTuple):
    #: The share of stays in jail that are paid off at once.
    paying: Fraction
    #: By square, then in jail: the long-run share of rolls.
    shares: list[float]
    trap: Phrase | None


def policy(table: AtTable) -> str:
    return table.choice(POLICY_FIELD, (AS_PLAYED, *JAIL_POLICIES))


def share_paying(games: Games, policy: str = AS_PLAYED) -> Fraction:
    return JAIL_POLICIES[policy] if policy in JAIL_POLICIES else _share_paid_at_once(games)


@lru_cache(maxsize=32)
def is_quick(board: Board, rules: Rules) -> bool:
    """Whether the models of this board can be worked out between two clicks."""
    endless = rules.extra_roll_on_double and (rules.doubles_limit is None or board.jail is None)
    small = len(board.squares) <= 48 and rules.jail_turns <= 5
    return small and not endless and count_ways(board, rules) <= _QUICK_WAYS


def counts(games: Games, say: Language) -> Iterator[Counted]:
    yield landings(games, share_paying(games), say)
    if games[0].board.jail is not None:
        yield jail_stays(games, say)


def landings(games: Games, paying: Fraction, say: Language, ask: Ask = at_once) -> Counted:
    """How many rolls ended on each square or in jail, and the range that chance allows."""
    board, rules = games[0].board, games[0].rules
    in_jail, quick = len(board.squares), is_quick(board, rules)
    shares = ask(quick, long_run, board, rules, paying).shares
    seen = [0] * (in_jail + 1)
    walks: list[tuple[Place, int]] = []
    for game in games:
        rolls = [0] * len(game.players)
        for event in game.journal.events:
            if event.kind == "rest" and event.player is not None and event.square is not None:
                seen[in_jail if event.detail else event.square] += 1
                rolls[event.player] += 1
        walks += zip(_starts(game), rolls, strict=True)
    ticks = {square: str(square) for square in range(0, in_jail - 2, max(1, in_jail // 4))}
    ticks[in_jail] = say("monopoly_table.tab.jail")
    names, band = row_names(board, say), ask(quick, _band, board, rules, paying, walks)
    title = say("table.chart.landings", rolls=sum(seen))
    return against_band("landings", title, names, shares, seen, band, ticks, say)


def jail_stays(games: Games, say: Language) -> Counted:
    """How stays ended, try by try. Counted so, prisoners who pay their way out bias nothing."""
    exact = list(stay_chances(games[0].board, games[0].rules).values())
    still_in = [sum(map(sum, exact[at:])) for at in range(len(exact))]
    chances = [float(left[0] / (held or 1)) for left, held in zip(exact, still_in, strict=True)]
    tries, doubles, stays = [0] * len(chances), [0] * len(chances), 0
    for game in games:
        failed = [max(0, start.jail - 1) for start in _starts(game)]
        for event in game.journal.events:
            if (seat := event.player) is None:
                continue
            if event.kind == "jailed":
                failed[seat], stays = 0, stays + 1
            elif event.kind == "roll" and event.detail == "jail":
                tries[failed[seat]] += 1
                failed[seat] += 1
            elif event.kind == "freed" and event.detail == "double":
                doubles[failed[seat] - 1] += 1
    names = [
        say("monopoly_table.jail.try", number=at + 1, doubles=doubles[at], tries=tries[at])
        for at in range(len(tries))
    ]
    shares = [double / max(tried, 1) for double, tried in zip(doubles, tries, strict=True)]
    expected = [tried * chance for tried, chance in zip(tries, chances, strict=True)]
    figure = live.against_theory(
        say("monopoly_table.chart.tries"), names, chances, shares, say.code
    )
    verdict = say("monopoly_table.jail.stays", stays=stays, tries=sum(tries))
    return Counted("jail", names, doubles, expected, figure, verdict)


def jailings(games: Games) -> Counter[str | None]:
    events = (event for game in games for event in game.journal.events)
    return Counter(event.detail for event in events if event.kind == "jailed")


def row_names(board: Board, say: Language) -> list[str]:
    names = [f"{at}. {say.show(square.label)}" for at, square in enumerate(board.squares)]
    if board.jail is not None:
        names[board.jail] = f"{board.jail}. {say('monopoly_table.visiting')}"
    return [*names, say("monopoly_table.in_jail_row")]


def _starts(game: Game) -> list[Place]:
    return [Place(token.square, jail=token.jail) for token in game.journal.opening_state().tokens]


def _share_paid_at_once(games: Games) -> Fraction:
    """To the nearest tenth, so that the chain is not built anew after every stay."""
    paid = stays = 0
    for game in games:
        undecided = set()
        for event in game.journal.events:
            if event.kind == "jailed":
                undecided.add(event.player)
            elif undecided and event.player in undecided and event.kind in ("freed", "roll"):
                undecided.remove(event.player)
                stays += 1
                paid += event.kind == "freed"
    return Fraction(round(10 * paid / stays), 10) if stays else Fraction(1)


@lru_cache(maxsize=32)
def long_run(board: Board, rules: Rules, paying: Fraction) -> LongRun:
    chain = _chain(board, rules, paying, (START,))
    return LongRun(paying, shares_by_row(board, chain), trap(board, rules, paying, chain))


def _band(board: Board, rules: Rules, paying: Fraction, walks: list[tuple[Place, int]]) -> Band:
    starts = tuple(sorted({START, *(start for start, _ in walks)}))
    return _count_band(board, rules, paying, starts).after(walks)


@lru_cache(maxsize=32)
def _count_band(
    board: Board, rules: Rules, paying: Fraction, starts: tuple[Place, ...]
) -> CountBand:
    chain = _chain(board, rules, paying, starts)
    return CountBand(chain, lambda place: place.row(board), len(board.squares) + 1)


@lru_cache(maxsize=2)
def _chain(board: Board, rules: Rules, paying: Fraction, starts: tuple[Place, ...]) -> Chain:
    return step_chain(board, rules, paying, starts=starts)
