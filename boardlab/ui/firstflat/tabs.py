"""The live charts beside the First Flat board."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from boardlab.engine.steps import Event
from boardlab.firstflat import odds
from boardlab.firstflat.board import Board
from boardlab.firstflat.names import START
from boardlab.firstflat.odds.ring import Arrows, Walker
from boardlab.firstflat.rules import Rules
from boardlab.markov import Chain
from boardlab.markov.count_band import Band, CountBand
from boardlab.plots import live, lottery, theme
from boardlab.ui import markup
from boardlab.ui.firstflat.common import AtTable, place, text
from boardlab.ui.markup import Child, el, facts, note
from boardlab.ui.table.coach import CoachTab
from boardlab.ui.table.looks import Tab
from boardlab.ui.table.ring import Ring
from boardlab.ui.table.tabs import WealthTab, band_verdict

_ARROWS_FIELD = "tab.arrows"
_WAYS_WITH_ARROWS = ("played", "never", "always")
_MOVES_AHEAD = (1, 2, 3)


def _events(table: AtTable, kind: str) -> Iterator[Event]:
    return (
        event for game in table.shared.games for event in game.journal.events if event.kind == kind
    )


class LandingsTab(Tab):
    LABEL = "table.tab.landings"

    def figure(self, table: AtTable) -> Any:
        board, rules = table.game.board, table.game.rules
        arrows = _arrows(table)
        walker = Walker(board, rules, arrows, minister=not isinstance(arrows, str))
        chain = walker.chain()
        self._trap = _trap(board, rules, arrows) if isinstance(arrows, str) else None
        self._counts, self._band = _landings(table, chain)
        names = [place(table, number) for number in chain.states]
        ticks = {row: str(row + START) for row in range(0, len(names), 1 + len(names) // 8)}
        title = text(table, "chart.landings", moves=sum(self._counts))
        shares = chain.long_run(START).tolist()
        return live.landings(names, shares, self._counts, self._band, table.say.code, ticks, title)

    def text(self, table: AtTable) -> Child:
        ways = {way: text(table, f"arrows.{way}") for way in _WAYS_WITH_ARROWS}
        chosen = table.choice(_ARROWS_FIELD, _WAYS_WITH_ARROWS)
        chooser = markup.select(_ARROWS_FIELD, chosen, ways, aria_label=text(table, "arrows.label"))
        return [
            el("p", table.say.show(self._trap or band_verdict(table, self._counts, self._band))),
            note(text(table, "assumes"), " ", chooser),
        ]


@lru_cache(maxsize=8)
def _trap(board: Board, rules: Rules, arrows: str) -> object:
    return Walker(board, rules, arrows, minister=False).trap()


def _arrows(table: AtTable) -> Arrows:
    chosen = table.choice(_ARROWS_FIELD, _WAYS_WITH_ARROWS)
    if chosen != "played":
        return chosen
    habits: dict[int, Counter[int]] = {}
    for game in table.shared.games:
        for square, stays in odds.arrow_habits(game).items():
            habits.setdefault(square, Counter()).update(stays)
    return habits


def _landings(table: AtTable, chain: Chain) -> tuple[list[int], Band]:
    counts = [0] * len(chain.states)
    walks = []
    for game in table.shared.games:
        rests = [event for event in game.journal.events if event.kind == "rest"]
        for event in rests:
            counts[(event.square or START) - START] += 1
        moves = Counter(event.player for event in rests)
        opening = game.journal.opening_state()
        walks += [(player.square, moves[seat]) for seat, player in enumerate(opening.players)]
    return counts, CountBand(chain, lambda square: square - START, len(counts)).after(walks)


class ReachTab(Tab):
    LABEL = "firstflat_table.tab.reach"
    FOLLOWS_POINTER = True

    def figure(self, table: AtTable) -> Any:
        game, target = table.game, self._target(table)
        title = text(
            table,
            "chart.reach",
            player=theme.plain(table.name(game.view.state.current)),
            square=theme.plain(place(table, target)),
        )
        names = [text(table, "within", moves=moves) for moves in _MOVES_AHEAD]
        chances = [float(odds.reach(target, game, moves=moves)) for moves in _MOVES_AHEAD]
        return live.ranking(title, names, chances, table.say.code)

    def text(self, table: AtTable) -> Child:
        return note(text(table, "reach_note"))

    def overlay(self, table: AtTable, ring: Ring) -> Child:
        reach = odds.reach_table(table.game).tolist()
        chances = {index: float(chance) for index, chance in enumerate(reach) if chance}
        labels = {index: table.say.percent(chance) for index, chance in chances.items()}
        target = ring.cells[self._target(table) - START].box.rect("bl-target")
        return [ring.shade(chances, labels), target]

    def _target(self, table: AtTable) -> int:
        """Until the pointer has been on the board, the square that the greatest throw leads to."""
        game = table.game
        if table.pointed is not None:
            return table.pointed + START
        here = game.view.player(game.view.state.current).square - START
        return (here + sum(game.rules.dice)) % len(game.board.squares) + START


class LuckTab(Tab):
    LABEL = "firstflat_table.tab.luck"

    def figure(self, table: AtTable) -> Any:
        board, say = table.game.board, table.say
        chances, band = _luck(board, table.game.rules)
        seen = Counter(event.amount for event in _events(table, "luck"))
        self._counts = [seen[total] for total in chances]
        self._band = band.after([(next(iter(chances)), seen.total())])
        names = [
            f"{total}: {say.show(board.luck_label(board.luck_result(total)))}" for total in chances
        ]
        ticks = {
            row: str(total)
            for row, total in enumerate(chances)
            if not row % (1 + len(chances) // 8)
        }
        title = text(table, "chart.luck", rolls=seen.total())
        shares = list(chances.values())
        return live.landings(names, shares, self._counts, self._band, say.code, ticks, title)

    def text(self, table: AtTable) -> Child:
        game = table.game
        fire = table.say.percent(odds.fire_risk(1, game.board, game.rules), 2)
        verdict = band_verdict(table, self._counts, self._band)
        return [el("p", verdict), note(text(table, "luck_note", fire=fire))]


@lru_cache(maxsize=8)
def _luck(board: Board, rules: Rules) -> tuple[dict[int, float], CountBand]:
    """Luck rolls are independent: a chain whose rows are all the same."""
    exact = odds.luck(board, rules).to_dict()
    sums: list[Any] = list(exact)
    band = CountBand(Chain.from_weights(dict.fromkeys(sums, exact)), sums.index, len(sums))
    return {total: float(exact[total]) for total in sums}, band


class LotteryTab(Tab):
    LABEL = "firstflat_table.tab.lottery"

    def figure(self, table: AtTable) -> Any:
        model = _lottery(table)
        chances = model.hits().tolist()
        seen = Counter(event.amount for event in _events(table, "lottery"))
        return lottery.payouts(
            text(table, "chart.lottery", tickets=seen.total()),
            [table.say.number(model.design.prize(hits)) for hits in range(len(chances))],
            [float(chance) for chance in chances],
            [seen[hits] for hits in range(len(chances))],
            table.say.code,
        )

    def text(self, table: AtTable) -> Child:
        model = _lottery(table)
        prizes = [model.design.prize(event.amount or 0) for event in _events(table, "lottery")]
        mean = table.money(sum(prizes) / len(prizes), 2) if prizes else "–"
        rows = {"mean_exact": table.money(model.mean(), 2), "mean_seen": mean}
        return [
            facts((text(table, key), shown) for key, shown in rows.items()),
            note(text(table, "lottery_note")),
        ]


class JackpotTab(Tab):
    LABEL = "firstflat_table.tab.jackpot"

    def figure(self, table: AtTable) -> Any:
        game = table.game
        start = game.journal.opening_state().jackpot
        changes = [(e.turn, e.amount or 0) for e in table.events if e.kind == "jackpot"]
        limits = _lottery(table).break_even()
        lines = {text(table, f"beats.{name}"): float(pot) for name, pot in limits._asdict().items()}
        return lottery.jackpot(
            text(table, "chart.jackpot", currency=theme.plain(game.board.currency)),
            [(0, start), *changes, (game.turn, game.view.jackpot)],
            lines,
            table.say.code,
        )

    def text(self, table: AtTable) -> Child:
        model, pot = _lottery(table), table.game.view.jackpot
        return facts(
            (
                text(table, "mean_gain", price=table.money(model.design.price(held is not None))),
                table.money(model.gain(held), 2),
            )
            for held in (None, pot)
        )


def _lottery(table: AtTable) -> odds.LotteryOdds:
    return odds.LotteryOdds(None, table.game.board, table.game.rules)


TABS = {
    "landings": LandingsTab,
    "reach": ReachTab,
    "luck": LuckTab,
    "lottery": LotteryTab,
    "jackpot": JackpotTab,
    "wealth": WealthTab,
    "coach": CoachTab,
}
