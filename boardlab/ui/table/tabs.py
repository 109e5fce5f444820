"""The tabs, and the parts of tabs, that suit any game."""

from collections.abc import Sequence
from typing import Any

from boardlab._base.text import Language
from boardlab.markov.count_band import Band
from boardlab.plots import live
from boardlab.ui.markup import Child, el
from boardlab.ui.table.looks import AnyTable, Counted, Tab


class WealthTab(Tab):
    LABEL = "table.tab.wealth"

    def figure(self, table: AnyTable) -> Any:
        game = table.game
        by_turn = game.journal.wealth
        if not game.over:
            by_turn = [*by_turn, tuple(map(game.view.wealth, range(len(game.players))))]
        return live.wealth(game.players, by_turn, game.board.currency, table.say.code)


class CountingTab(Tab):
    """A chart of what chance did, in this game and in those that fast-forward added."""

    def count(self, table: AnyTable) -> Counted:
        raise NotImplementedError

    def remarks(self, table: AnyTable) -> Child:
        return None

    def figure(self, table: AnyTable) -> Any:
        name = type(self), table.say.code, *table.choices.items()
        self._counted = table.shared.once(name, lambda: self.count(table))
        return self._counted.figure

    def text(self, table: AnyTable) -> Child:
        invitation = (
            table.in_charge and not any(self._counted.counts) and table.say("table.no_rolls")
        )
        verdict = self._counted.verdict or invitation
        return [el("p", verdict, " ", extra_games(table)), self.remarks(table)]


def extra_games(table: AnyTable) -> str:
    games = len(table.shared.extra_games)
    return table.say("table.extra_games", games=games) if games else ""


def against_band(
    name: str,
    title: str,
    labels: Sequence[str],
    shares: Sequence[float],
    counts: Sequence[int],
    band: Band,
    ticks: dict[int, str],
    say: Language,
) -> Counted:
    """Counts beside their long-run shares, and how many of them lie in the band."""
    possible = [row for row, count in enumerate(counts) if count or band.mean[row] > 0]
    inside = sum(int(band.low[row] <= counts[row] <= band.high[row]) for row in possible)
    verdict = say("table.in_band", inside=inside, bars=len(possible)) if sum(counts) else ""
    figure = live.landings(labels, shares, counts, band, say.code, ticks, title)
    return Counted(name, labels, counts, list(map(float, band.mean)), figure, verdict)
