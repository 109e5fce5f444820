"""First Flat's games counted against its exact models. They share one board and its rules."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from boardlab._base.text import Language
from boardlab.engine.steps import Event
from boardlab.firstflat import odds
from boardlab.firstflat.board import Board
from boardlab.firstflat.game import Game
from boardlab.firstflat.names import START
from boardlab.firstflat.odds.lottery_odds import BreakEven
from boardlab.firstflat.odds.ring import Arrows, Walker
from boardlab.firstflat.referee.sandbox import luck_odds
from boardlab.firstflat.rules import Rules
from boardlab.firstflat.screens.lottery import charts
from boardlab.markov import Chain
from boardlab.markov.count_band import Band, CountBand
from boardlab.ui.table.looks import Counted
from boardlab.ui.table.tabs import Ask, against_band, at_once

Games: TypeAlias = Sequence[Game]

#: For each square whose arrows were taken: how often a move that reached it ended on which square.
Habits: TypeAlias = frozenset[tuple[int, frozenset[tuple[int, int]]]]

AS_PLAYED = "played"
#: So many runs of a rule take about 20 ms.
_QUICK_WAYS = 400


def counts(games: Games, say: Language) -> list[Counted]:
    return [landings(games, say), tickets(games, say), luck(games, say)]


def landings(games: Games, say: Language, way: str = AS_PLAYED, ask: Ask = at_once) -> Counted:
    """way: how the chain takes arrows: "never", "always", or as these games did."""
    board, rules = games[0].board, games[0].rules
    seen = [0] * len(board.squares)
    walks = []
    for game in games:
        rests = list(_events([game], "rest"))
        for event in rests:
            seen[(event.square or START) - START] += 1
        moves = Counter(event.player for event in rests)
        opening = game.journal.opening_state()
        walks += [(player.square, moves[seat]) for seat, player in enumerate(opening.players)]
    quick = len(seen) <= 40 and len(seen) * sum(rules.dice) <= _QUICK_WAYS
    arrows = _habits(games) if way == AS_PLAYED else way
    shares, band, trap = ask(quick, _landing_odds, board, rules, arrows, walks)
    names = [f"{square.number}. {say.show(square.label)}" for square in board.squares]
    title = say("firstflat_table.chart.landings", moves=sum(seen))
    ticks = _ticks([square.number for square in board.squares])
    counted = against_band("landings", title, names, shares, seen, band, ticks, say)
    return counted._replace(verdict=say.show(trap)) if trap else counted


def luck(games: Games, say: Language, ask: Ask = at_once) -> Counted:
    board, rules = games[0].board, games[0].rules
    sums = Counter(event.amount for event in _events(games, "luck"))
    chances, allowed = ask(luck_is_quick(rules), _luck_odds, board, rules, sums.total())
    names = [
        f"{total}: {say.show(board.luck_label(board.luck_result(total)))}" for total in chances
    ]
    title = say("firstflat_table.chart.luck", rolls=sums.total())
    seen = [sums[total] for total in chances]
    shares, ticks = list(chances.values()), _ticks(list(chances))
    return against_band("luck", title, names, shares, seen, allowed, ticks, say)


def luck_is_quick(rules: Rules) -> bool:
    return sum(rules.luck_dice) <= 36


def tickets(games: Games, say: Language, ask: Ask = at_once) -> Counted:
    model, currency = ticket_figures(games[0], ask), games[0].board.currency
    design, chances = games[0].rules.lottery, model.chances
    bought = Counter(event.amount or 0 for event in _events(games, "lottery"))
    seen = [bought[hits] for hits in range(len(chances))]
    prizes = [say.number(design.prize(hits)) for hits in range(len(chances))]
    title = say("firstflat_table.chart.lottery", tickets=bought.total())
    paid = sum(design.prize(hits) * count for hits, count in bought.items())
    verdict = say(
        "firstflat_table.mean_prize",
        seen=say.money(paid / bought.total(), currency, 2) if bought else "–",
        exact=say.money(model.mean, currency, 2),
    )
    expected = [bought.total() * chance for chance in chances]
    figure = charts.payouts(title, prizes, chances, seen, say.code)
    return Counted("lottery", prizes, seen, expected, figure, verdict)


class TicketFigures(NamedTuple):
    #: By the number of hits.
    chances: list[float]
    #: The plain ticket's mean payout.
    mean: Fraction | float
    break_even: BreakEven
    #: The jackpot ticket's mean gain with an empty pot, and its chance of the pot.
    empty_gain: Fraction | float
    jackpot_chance: Fraction


def ticket_figures(game: Game, ask: Ask) -> TicketFigures:
    design = game.rules.lottery
    quick = design.sides * (design.cap or 0) <= _QUICK_WAYS // 4
    return ask(quick, _ticket_figures, game.board, game.rules)


@lru_cache(maxsize=8)
def _ticket_figures(board: Board, rules: Rules) -> TicketFigures:
    model = odds.LotteryOdds(None, board, rules)
    chances = list(map(float, model.hit_chances().values()))
    return TicketFigures(
        chances, model.mean(), model.break_even(), model.gain(0), model.jackpot_chance()
    )


def _events(games: Games, kind: str) -> Iterator[Event]:
    return (event for game in games for event in game.journal.events if event.kind == kind)


def _ticks(numbers: Sequence[int]) -> dict[int, str]:
    return {row: str(numbers[row]) for row in range(0, len(numbers), 1 + len(numbers) // 8)}


def _habits(games: Games) -> Habits:
    habits: dict[int, Counter[int]] = {}
    for game in games:
        for square, stays in odds.arrow_habits(game).items():
            habits.setdefault(square, Counter()).update(stays)
    return frozenset(
        (square, frozenset((stays if len(stays) > 1 else dict.fromkeys(stays, 1)).items()))
        for square, stays in habits.items()
        if set(stays) != {square}
    )


def _landing_odds(
    board: Board, rules: Rules, way: Habits | str, walks: list[tuple[int, int]]
) -> tuple[list[float], Band, object]:
    shares, band = _ring(board, rules, way)
    return shares, band.after(walks), isinstance(way, str) and _trap(board, rules, way)


def _luck_odds(board: Board, rules: Rules, rolls: int) -> tuple[dict[int, float], Band]:
    chances, band = _luck(board, rules)
    return chances, band.after([(min(chances), rolls)])


@lru_cache(maxsize=64)
def _ring(board: Board, rules: Rules, way: Habits | str) -> tuple[list[float], CountBand]:
    arrows: Arrows = way if isinstance(way, str) else {at: dict(stays) for at, stays in way}
    chain = Walker(board, rules, arrows, minister=not isinstance(way, str)).chain()
    shares = chain.arrays.long_run(START).tolist()
    return shares, CountBand(chain, lambda square: square - START, len(shares))


@lru_cache(maxsize=8)
def _trap(board: Board, rules: Rules, arrows: str) -> object:
    return Walker(board, rules, arrows, minister=False).trap()


@lru_cache(maxsize=8)
def _luck(board: Board, rules: Rules) -> tuple[dict[int, float], CountBand]:
    """Luck rolls are independent: a chain whose rows are all the same."""
    exact = luck_odds(board, rules)
    sums: list[Any] = list(exact)
    band = CountBand(Chain.from_weights(dict.fromkeys(sums, exact)), sums.index, len(sums))
    return {total: float(exact[total]) for total in sums}, band
