"""The live charts beside the First Flat board."""

import math
from typing import Any

from boardlab.firstflat import odds
from boardlab.firstflat.board import Board
from boardlab.firstflat.game import Game
from boardlab.firstflat.names import START
from boardlab.firstflat.odds.situation import situation
from boardlab.firstflat.odds.targets import Plan, reach_chances, standing_roll
from boardlab.firstflat.referee.sandbox import Sandbox
from boardlab.firstflat.routes import Rolling
from boardlab.firstflat.rules import Rules
from boardlab.firstflat.screens import theory
from boardlab.firstflat.screens.common import AtTable, place, text
from boardlab.firstflat.screens.jackpot import JackpotTab
from boardlab.firstflat.state import Player
from boardlab.plots import live
from boardlab.ui import markup
from boardlab.ui.markup import Child, note
from boardlab.ui.table.coach import CoachTab
from boardlab.ui.table.looks import Counted
from boardlab.ui.table.ring import Ring
from boardlab.ui.table.tabs import CountingTab, ModelTab, WealthTab

_ARROWS_FIELD = "tab.arrows"
_WAYS_WITH_ARROWS = (theory.AS_PLAYED, "never", "always")
_MOVES_AHEAD = (1, 2, 3)
#: The work of a plan that takes about 50 ms: one ticket of each kind on the shipped board.
_QUICK_WORK = 20_000
_QUICK_THROWS = 500


class LandingsTab(CountingTab):
    LABEL = "table.tab.landings"

    def count(self, table: AtTable) -> Counted:
        way = table.choice(_ARROWS_FIELD, _WAYS_WITH_ARROWS)
        return theory.landings(table.shared.games, table.say, way, self.ask)

    def remarks(self, table: AtTable) -> Child:
        ways = {way: text(table, f"arrows.{way}") for way in _WAYS_WITH_ARROWS}
        chosen = table.choice(_ARROWS_FIELD, _WAYS_WITH_ARROWS)
        chooser = markup.select(_ARROWS_FIELD, chosen, ways, aria_label=text(table, "arrows.label"))
        return note(text(table, "assumes"), " ", chooser)


class ReachTab(ModelTab):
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
        return live.ranking(title, names, self._chances(table)[0], table.say.code)

    def text(self, table: AtTable) -> Child:
        return note(
            table.say("table.no_turn_left") if table.game.over else text(table, "reach_note")
        )

    def overlay(self, table: AtTable, ring: Ring) -> Child:
        if table.game.over:
            return None
        chances = {index: chance for index, chance in enumerate(self._chances(table)[1]) if chance}
        labels = {index: table.say.percent(chance) for index, chance in chances.items()}
        target = ring.cells[self._target(table) - START].box.rect("bl-target")
        return [ring.shade(chances, labels), target]

    def _chances(self, table: AtTable) -> tuple[list[float], list[float]]:
        target = self._target(table)
        return table.shared.once(("reach", target), lambda: self._work_out(table.game, target))

    def _work_out(self, game: Game, target: int) -> tuple[list[float], list[float]]:
        sandbox = situation(game, None, None, None)
        few_throws = math.prod(game.rules.dice) + math.prod(game.rules.plane_dice) <= _QUICK_THROWS
        quick = few_throws and _work(sandbox, target) <= _QUICK_WORK
        position = game.board, game.rules, sandbox.player, standing_roll(game, None)
        return self.ask(quick, _reach, *position, target)

    def _target(self, table: AtTable) -> int:
        """Until the pointer has been on the board, the square that the greatest throw leads to."""
        game = table.game
        if table.pointed is not None:
            return table.pointed + START
        here = game.view.player(game.view.state.current).square - START
        return (here + sum(game.rules.dice)) % len(game.board.squares) + START


def _work(sandbox: Sandbox, target: int) -> int:
    each_square = len(sandbox.board.squares) * Plan(sandbox, target, 1).work
    return each_square + Plan(sandbox, target, max(_MOVES_AHEAD)).work


def _reach(
    board: Board, rules: Rules, player: Player, rolling: Rolling | None, target: int
) -> tuple[list[float], list[float]]:
    """Return the chances of the target within some moves, and of each square on this move."""
    sandbox = Sandbox(board, rules, player)
    within = [float(Plan(sandbox, target, moves).best(rolling)) for moves in _MOVES_AHEAD]
    return within, list(map(float, reach_chances(sandbox, rolling).values()))


class LuckTab(CountingTab):
    LABEL = "firstflat_table.tab.luck"

    def count(self, table: AtTable) -> Counted:
        return theory.luck(table.shared.games, table.say, self.ask)

    def remarks(self, table: AtTable) -> Child:
        game = table.game
        risk = self.ask(theory.luck_is_quick(game.rules), odds.fire_risk, 1, game.board, game.rules)
        fire = table.say.percent(risk, 2)
        return note(text(table, "luck_note", fire=fire))


class LotteryTab(CountingTab):
    LABEL = "firstflat_table.tab.lottery"

    def count(self, table: AtTable) -> Counted:
        return theory.tickets(table.shared.games, table.say, self.ask)

    def remarks(self, table: AtTable) -> Child:
        return note(text(table, "lottery_note"))


TABS = {
    "landings": LandingsTab,
    "reach": ReachTab,
    "luck": LuckTab,
    "lottery": LotteryTab,
    "jackpot": JackpotTab,
    "wealth": WealthTab,
    "coach": CoachTab,
}
