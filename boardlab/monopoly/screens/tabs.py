"""The live charts beside the Monopoly board."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import takewhile
from typing import Any, NamedTuple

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
from boardlab.ui.table.looks import Counted
from boardlab.ui.table.ring import Ring
from boardlab.ui.table.tabs import CountingTab, ModelTab, WealthTab, extra_games

_RANKED = 8
_WORTH_SHOWING = 0.0005
_TURNS_FIELD, _START_FIELD = "tab.heat_turns", "tab.heat_start"
_MOST_TURNS = 20


class LandingsTab(CountingTab):
    LABEL = "table.tab.landings"

    def count(self, table: AtTable) -> Counted:
        return theory.landings(table.shared.games, _paying(table), table.say, self.ask)

    def remarks(self, table: AtTable) -> Child:
        return _assumptions(table, _long_run(self, table))


class HeatTab(ModelTab):
    """Where a token stands after some turns. The slider's last stop is the long run."""

    LABEL = "monopoly_table.tab.heat"
    LONG_RUN = True

    def figure(self, table: AtTable) -> Any:
        turns = _turns(table)
        title = text(table, "chart.heat" if turns is None else "chart.after", turns=turns)
        return _ranking(table, title, self._shares(table))

    def text(self, table: AtTable) -> Child:
        turns, label = _turns(table), text(table, "heat.turns")
        stop = _MOST_TURNS + 1 if turns is None else turns
        shown = text(table, "heat.long_run") if turns is None else str(turns)
        ends = {"min": 1, "max": _MOST_TURNS + 1, "aria_label": label, "aria_valuetext": shown}
        slider = el(
            "input", type="range", name=_TURNS_FIELD, value=stop, live={"type": "field"}, **ends
        )
        starts = {"start": text(table, "heat.from_start")} | {
            str(seat): text(table, "heat.from_player", player=table.name(seat))
            for seat in table.game.view.seats_from(0)
        }
        chosen = table.choice(_START_FIELD, starts)
        menu = markup.select(_START_FIELD, chosen, starts, aria_label=text(table, "heat.start"))
        said = text(table, "heat_note") if turns is None else [text(table, "heat.note"), " ", menu]
        return [
            el("div.bl-slider", el("span", label), slider, el("b", shown)),
            el("p", said),
            _assumptions(table, _long_run(self, table)),
        ]

    def _shares(self, table: AtTable) -> list[float]:
        game, turns = table.game, _turns(table)
        if turns is None:
            return _long_run(self, table).shares
        seat = table.choice(_START_FIELD, ["start", *map(str, game.view.seats_from(0))])
        place = landings.START if seat == "start" else game.view.state.tokens[int(seat)].place
        terms = game.board, game.rules, _paying(table), place._replace(doubles=0)
        return self.ask(theory.is_quick(game.board, game.rules), _by_turn, *terms)[turns]

    def overlay(self, table: AtTable, ring: Ring) -> Child:
        shares = _by_square(table, self._shares(table))
        if _turns(table) is not None:
            return _shaded(table, ring, shares)
        # The jail is so far ahead, and card squares so far behind, that they would hide the rest.
        usual = [share for square, share in shares.items() if square in table.game.board.siblings]
        low, high = 0.9 * min(usual, default=0), max(usual, default=0) or 1
        strengths = {
            at: min(1, max(0, (share - low) / (high - low))) ** 2 for at, share in shares.items()
        }
        return ring.shade(strengths, {at: table.say.percent(shares[at], 2) for at in shares})


class TurnTab(ModelTab):
    """Of the player whose turn it is: the rolls left in it, or else their next turn."""

    def label(self, table: AtTable) -> str:
        return text(table, f"tab.{_which_turn(table)}")

    def figure(self, table: AtTable) -> Any:
        if table.game.over:
            return None
        seat, outlook = _outlook(self, table)
        title = text(table, f"chart.{_which_turn(table)}", player=table.name(seat))
        return _ranking(table, title, outlook.reach.tolist())

    def text(self, table: AtTable) -> Child:
        if table.game.over:
            return note(table.say("table.no_turn_left"))
        seat, outlook = _outlook(self, table)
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
        return _shaded(table, ring, _by_square(table, _outlook(self, table)[1].reach.tolist()))


class JailTab(ModelTab):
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
            self._odds(table).risk,
            [seen[cause] / max(turns, 1) for cause in landings.JAIL_CAUSES],
            table.say.code,
        )

    def text(self, table: AtTable) -> Child:
        game, say = table.game, table.say
        if game.board.jail is None:
            return note(text(table, "jail.none"))
        odds = self._odds(table)
        figures = {
            "escape": say.percent(odds.escape),
            "stay": say.number(odds.stay, 2),
            "share": " / ".join(map(say.percent, odds.shares)),
        }
        tries = game.rules.jail_turns
        rows = [(text(table, f"jail.{key}", tries=tries), shown) for key, shown in figures.items()]
        if not game.over:
            seat, outlook = _outlook(self, table)
            label = text(table, f"jail.{_which_turn(table)}", player=table.name(seat))
            rows.insert(0, (label, say.percent(sum(outlook.jailed.values()), 2)))
        return [
            facts(rows),
            el("p", extra_games(table)),
            _assumptions(table, _long_run(self, table)),
        ]

    def _odds(self, table: AtTable) -> "_JailOdds":
        # Three chains take too long between two clicks, even on the usual board.
        return self.ask(False, _jail_odds, table.game.board, table.game.rules, _paying(table))


class _JailOdds(NamedTuple):
    #: By cause: the chance that a turn sends a token to jail.
    risk: list[float]
    #: For a prisoner who never pays early: the chance of a double, and the mean stay in turns.
    escape: float
    stay: float
    #: By policy: the share of turns that end in jail.
    shares: list[float]


@lru_cache(maxsize=32)
def _jail_odds(board: Board, rules: Rules, paying: Fraction) -> _JailOdds:
    stays = landings.stay_chances(board, rules)
    walks = (landings.step_chain(board, rules, policy, idle_turns=True) for policy in JAIL_POLICIES)
    return _JailOdds(
        list(landings.risk_by_cause(board, rules, paying).values()),
        float(sum(double for double, _ in stays.values())),
        float(sum(turns * sum(ways) for turns, ways in stays.items())),
        [landings.by_row(board, landings.per_turn_of(walk))[-1] for walk in walks],
    )


def _outlook(tab: ModelTab, table: AtTable) -> tuple[int, Outlook]:
    game, state = table.game, table.game.view.state
    seat = game.view.seats_from(state.current)[0]
    quick = theory.is_quick(game.board, game.rules)
    return seat, tab.ask(quick, _outlook_from, game.board, game.rules, state.tokens[seat].place)


@lru_cache(maxsize=256)
def _outlook_from(board: Board, rules: Rules, place: Place) -> Outlook:
    return turn_odds(board, rules).outlook(place)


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


def _paying(table: AtTable) -> Fraction:
    shared, policy = table.shared, theory.policy(table)
    return shared.once(("paying", policy), lambda: theory.share_paying(shared.games, policy))


def _long_run(tab: ModelTab, table: AtTable) -> theory.LongRun:
    board, rules = table.game.board, table.game.rules
    return tab.ask(theory.is_quick(board, rules), theory.long_run, board, rules, _paying(table))


def _turns(table: AtTable) -> int | None:
    """Return the slider's number of turns, or None for the long run."""
    chosen = table.choice(_TURNS_FIELD, ["", *map(str, range(1, _MOST_TURNS + 1))])
    return int(chosen) if chosen else None


@lru_cache(maxsize=32)
def _by_turn(board: Board, rules: Rules, paying: Fraction, start: Place) -> list[list[float]]:
    walk = landings.turn_chain(board, rules, paying, start).arrays
    return [landings.by_row(board, walk.by_state(row)) for row in walk.history(_MOST_TURNS, start)]


def _shaded(table: AtTable, ring: Ring, chances: dict[int, float]) -> Child:
    shown = {square: chance for square, chance in chances.items() if chance >= _WORTH_SHOWING}
    most = max(shown.values(), default=1)
    return ring.shade(
        {square: chance / most for square, chance in shown.items()},
        {square: table.say.percent(chance) for square, chance in shown.items()},
    )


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
