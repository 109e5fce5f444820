"""The live charts beside the Monopoly board."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from boardlab.monopoly.board import Board
from boardlab.monopoly.odds import landings
from boardlab.monopoly.odds.outlook import Outlook, turn_odds
from boardlab.monopoly.odds.walker import JAIL_POLICIES, Place
from boardlab.monopoly.rules import Rules
from boardlab.plots import live, theme
from boardlab.ui import markup
from boardlab.ui.markup import Child, el, facts, note
from boardlab.ui.monopoly import theory
from boardlab.ui.monopoly.common import AtTable, text
from boardlab.ui.table.coach import CoachTab
from boardlab.ui.table.looks import Tab
from boardlab.ui.table.ring import Ring
from boardlab.ui.table.tabs import WealthTab, band_verdict

_RANKED = 8
_WORTH_SHOWING = 0.0005


class LandingsTab(Tab):
    LABEL = "table.tab.landings"

    def figure(self, table: AtTable) -> Any:
        names, size = _row_names(table), len(table.game.board.squares)
        ticks = {square: str(square) for square in range(0, size - 2, max(1, size // 4))}
        ticks[size] = text(table, "tab.jail")
        self._model = model = theory.model(table)
        self._seen = theory.landings(table, model)
        return live.landings(names, model.shares, *self._seen, table.say.code, ticks)

    def text(self, table: AtTable) -> Child:
        return [el("p", band_verdict(table, *self._seen)), _assumptions(table, self._model)]


class HeatTab(Tab):
    LABEL = "monopoly_table.tab.heat"

    def figure(self, table: AtTable) -> Any:
        self._model = theory.model(table)
        return _ranking(table, text(table, "chart.heat"), self._model.shares)

    def text(self, table: AtTable) -> Child:
        return [el("p", text(table, "heat_note")), _assumptions(table, self._model)]

    def overlay(self, table: AtTable, ring: Ring) -> Child:
        shares = _by_square(table, self._model.shares)
        # The jail is so far ahead, and card squares so far behind, that they would hide the rest.
        usual = [share for square, share in shares.items() if square in table.game.board.siblings]
        low, high = 0.9 * min(usual, default=0), max(usual, default=0) or 1
        strengths = {
            at: min(1, max(0, (share - low) / (high - low))) ** 2 for at, share in shares.items()
        }
        return ring.shade(strengths, {at: table.say.percent(shares[at], 2) for at in shares})


class TurnTab(Tab):
    LABEL = "monopoly_table.tab.turn"

    def figure(self, table: AtTable) -> Any:
        seat, outlook = _outlook(table)
        title = text(table, "chart.turn", player=theme.plain(table.name(seat)))
        return _ranking(table, title, outlook.reach.tolist())

    def text(self, table: AtTable) -> Child:
        seat, outlook = _outlook(table)
        risk = outlook.rent_at_risk(table.game.view, seat)
        likely = (square for square in risk if outlook.reach[square] >= _WORTH_SHOWING)
        worst = sorted(likely, key=risk.__getitem__, reverse=True)[:3]
        rows: list[tuple[Child, Child]] = [
            (el("b", text(table, "rent_at_risk")), el("b", table.money(sum(risk.values()))))
        ]
        for square in worst:
            chance = table.say.percent(outlook.reach[square])
            rows.append((f"{table.square_name(square)} ({chance})", table.money(risk[square])))
        return [facts(rows), note(text(table, "turn_note"))]

    def overlay(self, table: AtTable, ring: Ring) -> Child:
        reach = _by_square(table, _outlook(table)[1].reach.tolist())
        shown = {square: chance for square, chance in reach.items() if chance >= _WORTH_SHOWING}
        most = max(shown.values(), default=1)
        return ring.shade(
            {square: chance / most for square, chance in shown.items()},
            {square: table.say.percent(chance) for square, chance in shown.items()},
        )


class JailTab(Tab):
    LABEL = "monopoly_table.tab.jail"

    def figure(self, table: AtTable) -> Any:
        game = table.game
        if game.board.jail is None:
            return None
        policy = "pay" if 2 * theory.model(table).paying >= 1 else "stay"
        turns, seen = sum(played.turn for played in table.shared.games), theory.jailings(table)
        return live.against_theory(
            text(table, "chart.jail"),
            [text(table, f"cause.{cause}") for cause in landings.JAIL_CAUSES],
            _jail_risk(game.board, game.rules, policy),
            [seen[cause] / max(turns, 1) for cause in landings.JAIL_CAUSES],
            table.say.code,
        )

    def text(self, table: AtTable) -> Child:
        game, say = table.game, table.say
        if game.board.jail is None:
            return note(text(table, "jail.none"))
        seat, outlook = _outlook(table)
        paying, staying = (_jail_facts(game.board, game.rules, policy) for policy in JAIL_POLICIES)
        rows = {
            "now": say.percent(sum(outlook.jailed.values()), 2),
            "escape": say.percent(staying["escape"]),
            "stay": say.number(staying["stay"], 2),
            "share": " / ".join(say.percent(known["share"]) for known in (paying, staying)),
        }
        about = {"player": table.name(seat), "tries": game.rules.jail_turns}
        return facts((text(table, f"jail.{key}", **about), shown) for key, shown in rows.items())


@lru_cache(maxsize=8)
def _jail_risk(board: Board, rules: Rules, policy: str) -> list[float]:
    return landings.jail_risk(board, rules, policy).tolist()


@lru_cache(maxsize=8)
def _jail_facts(board: Board, rules: Rules, policy: str) -> dict[str, Any]:
    stay = landings.jail_stay(board, rules)
    return {
        "share": landings.shares_by_row(board, landings.chain(board, rules, policy, per="turn"))[
            -1
        ],
        "escape": stay["double"].sum(),
        "stay": stay.sum(axis=1).to_numpy() @ stay.index.to_numpy(),
    }


def _outlook(table: AtTable) -> tuple[int, Outlook]:
    """Of the player whose turn it is: the rolls left in it, or else their next turn."""
    game = table.game
    state = game.view.state
    seat = game.view.seats_from(state.current)[0]
    token = state.tokens[seat]
    place = Place(token.square, token.doubles, token.jail)
    return seat, turn_odds(game.board, game.rules).outlook(place)


def _row_names(table: AtTable) -> list[str]:
    board = table.game.board
    names = [f"{square}. {table.square_name(square)}" for square in range(len(board.squares))]
    if board.jail is not None:
        names[board.jail] = f"{board.jail}. {text(table, 'visiting')}"
    return [*names, text(table, "in_jail_row")]


def _by_square(table: AtTable, rows: Sequence[float]) -> dict[int, float]:
    """On the board, prisoners and visitors share a square."""
    shares = dict(enumerate(rows[:-1]))
    if (jail := table.game.board.jail) is not None:
        shares[jail] += rows[-1]
    return shares


def _ranking(table: AtTable, title: str, chances: Sequence[float]) -> Any:
    names = _row_names(table)
    best = sorted(range(len(chances)), key=chances.__getitem__, reverse=True)[:_RANKED]
    best = [row for row in best if chances[row] >= _WORTH_SHOWING]
    return live.ranking(
        title, [names[row] for row in best], [chances[row] for row in best], table.say.code
    )


def _assumptions(table: AtTable, model: theory.Model) -> Child:
    chosen = theory.policy(table)
    share = table.say.percent(model.paying, 0)
    policies = {name: text(table, f"policy.{name}") for name in JAIL_POLICIES}
    played = "policy.played_share" if chosen == theory.AS_PLAYED else "policy.played"
    choices = {theory.AS_PLAYED: text(table, played, share=share), **policies}
    label = text(table, "policy.label")
    chooser = markup.select(theory.POLICY_FIELD, chosen, choices, aria_label=label)
    trap = model.trap
    return [trap and el("p", table.say.show(trap)), note(text(table, "assumes"), " ", chooser)]


TABS = {
    "landings": LandingsTab,
    "heat": HeatTab,
    "turn": TurnTab,
    "jail": JailTab,
    "wealth": WealthTab,
    "coach": CoachTab,
}
