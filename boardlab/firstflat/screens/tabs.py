"""The live charts beside the First Flat board."""

from typing import Any

from boardlab.firstflat import odds
from boardlab.firstflat.names import START
from boardlab.firstflat.screens import theory
from boardlab.firstflat.screens.common import AtTable, place, text
from boardlab.firstflat.screens.lottery import charts
from boardlab.plots import live
from boardlab.ui import markup
from boardlab.ui.markup import Child, facts, note
from boardlab.ui.table.coach import CoachTab
from boardlab.ui.table.looks import Counted, Tab
from boardlab.ui.table.ring import Ring
from boardlab.ui.table.tabs import CountingTab, WealthTab

_ARROWS_FIELD = "tab.arrows"
_WAYS_WITH_ARROWS = (theory.AS_PLAYED, "never", "always")
_MOVES_AHEAD = (1, 2, 3)


class LandingsTab(CountingTab):
    LABEL = "table.tab.landings"

    def count(self, table: AtTable) -> Counted:
        way = table.choice(_ARROWS_FIELD, _WAYS_WITH_ARROWS)
        return theory.landings(table.shared.games, table.say, way)

    def remarks(self, table: AtTable) -> Child:
        ways = {way: text(table, f"arrows.{way}") for way in _WAYS_WITH_ARROWS}
        chosen = table.choice(_ARROWS_FIELD, _WAYS_WITH_ARROWS)
        chooser = markup.select(_ARROWS_FIELD, chosen, ways, aria_label=text(table, "arrows.label"))
        return note(text(table, "assumes"), " ", chooser)


class ReachTab(Tab):
    LABEL = "firstflat_table.tab.reach"
    FOLLOWS_POINTER = True

    def figure(self, table: AtTable) -> Any:
        if table.game.over:
            return None
        game, target = table.game, self._target(table)
        title = text(
            table,
            "chart.reach",
            player=table.name(game.view.state.current),
            square=place(table, target),
        )
        names = [text(table, "within", moves=moves) for moves in _MOVES_AHEAD]
        chances = [float(odds.reach(target, game, moves=moves)) for moves in _MOVES_AHEAD]
        return live.ranking(title, names, chances, table.say.code)

    def text(self, table: AtTable) -> Child:
        return note(
            table.say("table.no_turn_left") if table.game.over else text(table, "reach_note")
        )

    def overlay(self, table: AtTable, ring: Ring) -> Child:
        if table.game.over:
            return None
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


class LuckTab(CountingTab):
    LABEL = "firstflat_table.tab.luck"

    def count(self, table: AtTable) -> Counted:
        return theory.luck(table.shared.games, table.say)

    def remarks(self, table: AtTable) -> Child:
        fire = table.say.percent(odds.fire_risk(1, table.game.board, table.game.rules), 2)
        return note(text(table, "luck_note", fire=fire))


class LotteryTab(CountingTab):
    LABEL = "firstflat_table.tab.lottery"

    def count(self, table: AtTable) -> Counted:
        return theory.tickets(table.shared.games, table.say)

    def remarks(self, table: AtTable) -> Child:
        return note(text(table, "lottery_note"))


class JackpotTab(Tab):
    LABEL = "firstflat_table.tab.jackpot"

    def figure(self, table: AtTable) -> Any:
        game = table.game
        start = game.journal.opening_state().jackpot
        changes = [(e.turn, e.amount or 0) for e in table.events if e.kind == "jackpot"]
        limits = theory.lottery_odds(table.game).break_even()
        lines = {text(table, f"beats.{name}"): float(pot) for name, pot in limits._asdict().items()}
        return charts.jackpot(
            text(table, "chart.jackpot", currency=game.board.currency),
            [(0, start), *changes, (game.turn, game.view.jackpot)],
            lines,
            table.say.code,
        )

    def text(self, table: AtTable) -> Child:
        model, pot = theory.lottery_odds(table.game), table.game.view.jackpot
        return facts(
            (
                text(table, "mean_gain", price=table.money(model.design.price(held is not None))),
                table.money(model.gain(held), 2),
            )
            for held in (None, pot)
        )


TABS = {
    "landings": LandingsTab,
    "reach": ReachTab,
    "luck": LuckTab,
    "lottery": LotteryTab,
    "jackpot": JackpotTab,
    "wealth": WealthTab,
    "coach": CoachTab,
}
