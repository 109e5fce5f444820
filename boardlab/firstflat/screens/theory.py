"""First Flat's games counted against its exact models. They share one board and its rules."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from boardlab._base.text import Language
from boardlab.engine.steps import Event
from boardlab.firstflat import odds
from boardlab.firstflat.board import Board
from boardlab.firstflat.game import Game
from boardlab.firstflat.names import START
from boardlab.firstflat.odds.ring import Arrows, Walker
from boardlab.firstflat.rules import Rules
from boardlab.firstflat.screens.lottery import charts
from boardlab.markov import Chain
from boardlab.markov.count_band import CountBand
from boardlab.ui.table.looks import Counted
from boardlab.ui.table.tabs import against_band

Games: TypeAlias = Sequence[Game]

#: For each square whose arrows were taken: how often a move that reached it ended on which square.
Habits: TypeAlias = frozenset[tuple[int, frozenset[tuple[int, int]]]]

AS_PLAYED = "played"


def counts(games: Games, say: Language) -> list[Counted]:
    return [landings(games, say), tickets(games, say), luck(games, say)]


def landings(games: Games, say: Language, way: str = AS_PLAYED) -> Counted:
    """way: how the chain takes arrows: "never", "always", or as these games did."""
    board, rules = games[0].board, games[0].rules
    shares, allowed = _ring(board, rules, _habits(games) if way == AS_PLAYED else way)
    seen = [0] * len(shares)
    walks = []
    for game in games:
        rests = list(_events([game], "rest"))
        for event in rests:
            seen[(event.square or START) - START] += 1
        moves = Counter(event.player for event in rests)
        opening = game.journal.opening_state()
        walks += [(player.square, moves[seat]) for seat, player in enumerate(opening.players)]
    band = allowed.after(walks)
    names = [f"{square.number}. {say.show(square.label)}" for square in board.squares]
    title = say("firstflat_table.chart.landings", moves=sum(seen))
    ticks = _ticks([square.number for square in board.squares])
    counted = against_band("landings", title, names, shares, seen, band, ticks, say)
    trap = way != AS_PLAYED and _trap(board, rules, way)
    return counted._replace(verdict=say.show(trap)) if trap else counted


def luck(games: Games, say: Language) -> Counted:
    board = games[0].board
    chances, band = _luck(board, games[0].rules)
    sums = Counter(event.amount for event in _events(games, "luck"))
    names = [
        f"{total}: {say.show(board.luck_label(board.luck_result(total)))}" for total in chances
    ]
    title = say("firstflat_table.chart.luck", rolls=sums.total())
    seen, allowed = [sums[total] for total in chances], band.after([(min(chances), sums.total())])
    shares, ticks = list(chances.values()), _ticks(list(chances))
    return against_band("luck", title, names, shares, seen, allowed, ticks, say)


def tickets(games: Games, say: Language) -> Counted:
    model, currency = lottery_odds(games[0]), games[0].board.currency
    chances = [float(chance) for chance in model.hits()]
    bought = Counter(event.amount or 0 for event in _events(games, "lottery"))
    seen = [bought[hits] for hits in range(len(chances))]
    prizes = [say.number(model.design.prize(hits)) for hits in range(len(chances))]
    title = say("firstflat_table.chart.lottery", tickets=bought.total())
    paid = sum(model.design.prize(hits) * count for hits, count in bought.items())
    verdict = say(
        "firstflat_table.mean_prize",
        seen=say.money(paid / bought.total(), currency, 2) if bought else "–",
        exact=say.money(model.mean(), currency, 2),
    )
    expected = [bought.total() * chance for chance in chances]
    figure = charts.payouts(title, prizes, chances, seen, say.code)
    return Counted("lottery", prizes, seen, expected, figure, verdict)


def lottery_odds(game: Game) -> odds.LotteryOdds:
    return odds.LotteryOdds(None, game.board, game.rules)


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


@lru_cache(maxsize=64)
def _ring(board: Board, rules: Rules, way: Habits | str) -> tuple[list[float], CountBand]:
    arrows: Arrows = way if isinstance(way, str) else {at: dict(stays) for at, stays in way}
    chain = Walker(board, rules, arrows, minister=not isinstance(way, str)).chain()
    shares = chain.long_run(START).tolist()
    return shares, CountBand(chain, lambda square: square - START, len(shares))


@lru_cache(maxsize=8)
def _trap(board: Board, rules: Rules, arrows: str) -> object:
    return Walker(board, rules, arrows, minister=False).trap()


@lru_cache(maxsize=8)
def _luck(board: Board, rules: Rules) -> tuple[dict[int, float], CountBand]:
    """Luck rolls are independent: a chain whose rows are all the same."""
    exact = odds.luck(board, rules).to_dict()
    sums: list[Any] = list(exact)
    band = CountBand(Chain.from_weights(dict.fromkeys(sums, exact)), sums.index, len(sums))
    return {total: float(exact[total]) for total in sums}, band
