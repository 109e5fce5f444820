"""The tabs, and the parts of tabs, that suit any game."""

from collections.abc import Sequence
from typing import Any

from boardlab.markov.count_band import Band
from boardlab.plots import live
from boardlab.ui.table.looks import AnyTable, Tab


class WealthTab(Tab):
    LABEL = "table.tab.wealth"

    def figure(self, table: AnyTable) -> Any:
        game = table.game
        by_turn = game.journal.wealth
        if not game.over:
            by_turn = [*by_turn, tuple(map(game.view.wealth, range(len(game.players))))]
        return live.wealth(game.players, by_turn, game.board.currency, table.say.code)


def band_verdict(table: AnyTable, counts: Sequence[int], band: Band) -> str:
    """How many bars lie in the band, and whose rolls they count."""
    say = table.say
    if not sum(counts):
        return say("table.no_rolls")
    possible = [row for row, count in enumerate(counts) if count or band.mean[row] > 0]
    inside = sum(int(band.low[row] <= counts[row] <= band.high[row]) for row in possible)
    verdict = say("table.in_band", inside=inside, bars=len(possible))
    if table.shared.extra_games:
        return f"{verdict} {say('table.extra_games', games=len(table.shared.extra_games))}"
    return verdict
