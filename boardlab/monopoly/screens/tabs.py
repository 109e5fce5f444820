"""The live charts beside the Monopoly board."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import takewhile
from typing import Any

from boardlab.monopoly.board import Board
from boardlab.monopoly.movement import Place
from boardlab.monopoly.odds import landings
from boardlab.monopoly.odds.outlook import Outlook, turn_odds
from boardlab.monopoly.odds.walker import JAIL_POLICIES
from boardlab.monopoly.rules import Rules
from boardlab.monopoly.screens import theory
from boardlab.monopoly.screens.common import AtTable, text
from boardlab.plots import live
from boardlab.ui import markup
from boardlab.ui.markup import Child, el, facts, note
from boardlab.ui.table.coach import CoachTab
from boardlab.ui.table.looks import Counted, Tab
from boardlab.ui.table.ring import Ring
from boardlab.ui.table.tabs import CountingTab, WealthTab, extra_games

_RANKED = 8
_WORTH_SHOWING = 0.0005


class LandingsTab(CountingTab):
    LABEL = "table.tab.landings"

    def count(self, table: AtTable) -> Counted:
        return theory.landings(table.shared.games, _model(table), table.say)

    def remarks(self, table: AtTable) -> Child:
        return _assumptions(table, _model(table))


class HeatTab(Tab):
    LABEL = "monopoly_table.tab.heat"

    def figure(self, table: AtTable) -> Any:
        return _ranking(table, text(table, "chart.heat"), _model(table).shares)

    def text(self, table: AtTable) -> Child:
        return [el("p", text(table, "heat_note")), _assumptions(table, _model(table))]

    def overlay(self, table: AtTable, ring: Ring) -> Child:
        shares = _by_square(table, _model(table).shares)
        # The jail is so far ahead, and card squares so far behind, that they would hide the rest.
        usual = [share for square, share in shares.items() if square in table.game.board.siblings]
        low, high = 0.9 * min(usual, default=0), max(usual, default=0) or 1
        strengths = {
            at: min(1, max(0, (share - low) / (high - low))) ** 2 for at, share in shares.items()
        }
        return ring.shade(strengths, {at: table.say.percent(shares[at], 2) for at in shares})


class TurnTab(Tab):
    """Of the player whose turn it is: the rolls left in it, or else their next turn."""

    def label(self, table: AtTable) -> str:
        return text(table, f"tab.{_which_turn(table)}")

    def figure(self, table: AtTable) -> Any:
        if table.game.over:
            return None
        seat, outlook = _outlook(table)
        title = text(table, f"chart.{_which_turn(table)}", player=table.name(seat))
        return _ranking(table, title, outlook.reach.tolist())

    def text(self, table: AtTable) -> Child:
        if table.game.over:
            return note(table.say("table.no_turn_left"))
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
        if table.game.over:
            return None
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
        games = table.shared.games
        turns, seen = sum(played.turn for played in games), theory.jailings(games)
        return live.against_theory(
            text(table, "chart.jail"),
            [text(table, f"cause.{cause}") for cause in landings.JAIL_CAUSES],
            _jail_risk(game.board, game.rules, _model(table).paying),
            [seen[cause] / max(turns, 1) for cause in landings.JAIL_CAUSES],
            table.say.code,
        )

    def text(self, table: AtTable) -> Child:
        game, say = table.game, table.say
        if game.board.jail is None:
            return note(text(table, "jail.none"))
        paying, staying = (_jail_facts(game.board, game.rules, policy) for policy in JAIL_POLICIES)
        figures = {
            "escape": say.percent(staying["escape"]),
            "stay": say.number(staying["stay"], 2),
            "share": " / ".join(say.percent(known["share"]) for known in (paying, staying)),
        }
        tries = game.rules.jail_turns
        rows = [(text(table, f"jail.{key}", tries=tries), shown) for key, shown in figures.items()]
        if not game.over:
            seat, outlook = _outlook(table)
            label = text(table, f"jail.{_which_turn(table)}", player=table.name(seat))
            rows.insert(0, (label, say.percent(sum(outlook.jailed.values()), 2)))
        return [facts(rows), el("p", extra_games(table)), _assumptions(table, _model(table))]


@lru_cache(maxsize=8)
def _jail_risk(board: Board, rules: Rules, paying: Fraction) -> list[float]:
    return landings.risk_by_cause(board, rules, paying).tolist()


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
    game = table.game
    state = game.view.state
    seat = game.view.seats_from(state.current)[0]
    token = state.tokens[seat]
    place = Place(token.square, token.doubles, token.jail)
    return seat, turn_odds(game.board, game.rules).outlook(place)


def _which_turn(table: AtTable) -> str:
    """It is this turn for as long as its player has a roll to come."""
    game, state = table.game, table.game.view.state
    if game.over or state.out[state.current] or not game.turn:
        return "next_turn"
    so_far = takewhile(lambda event: event.turn == game.turn, reversed(table.events))
    spent = any(
        (event.kind == "roll" and event.detail in ("move", "jail"))
        or (event.kind == "fine" and game.rules.fine_ends_turn)
        for event in so_far
    )
    return "next_turn" if spent and not state.tokens[state.current].doubles else "this_turn"


def _model(table: AtTable) -> theory.LongRun:
    shared, policy = table.shared, theory.policy(table)
    return shared.once(("model", policy), lambda: theory.model(shared.games, policy))


def _by_square(table: AtTable, rows: Sequence[float]) -> dict[int, float]:
    """On the board, prisoners and visitors share a square."""
    shares = dict(enumerate(rows[:-1]))
    if (jail := table.game.board.jail) is not None:
        shares[jail] += rows[-1]
    return shares


def _ranking(table: AtTable, title: str, chances: Sequence[float]) -> Any:
    names = theory.row_names(table.game.board, table.say)
    best = sorted(range(len(chances)), key=chances.__getitem__, reverse=True)[:_RANKED]
    best = [row for row in best if chances[row] >= _WORTH_SHOWING]
    return live.ranking(
        title, [names[row] for row in best], [chances[row] for row in best], table.say.code
    )


def _assumptions(table: AtTable, model: theory.LongRun) -> Child:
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
