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
from boardlab.ui.table.ring import Ring
from boardlab.ui.table.skin import Tab
from boardlab.ui.table.tabs import band_verdict

_RANKED = 8
_WORTH_SHOWING = 0.0005


class LandingsTab(Tab):
    LABEL = "table.tab.landings"

    def figure(self, sitting: AtTable) -> Any:
        names, size = _row_names(sitting), len(sitting.game.board.squares)
        ticks = {square: str(square) for square in range(0, size - 2, max(1, size // 4))}
        ticks[size] = text(sitting, "tab.jail")
        self._model = model = theory.model(sitting)
        self._seen = theory.landings(sitting, model)
        return live.landings(names, model.shares, *self._seen, sitting.say.code, ticks)

    def text(self, sitting: AtTable) -> Child:
        return [el("p", band_verdict(sitting, *self._seen)), _assumptions(sitting, self._model)]


class HeatTab(Tab):
    LABEL = "monopoly_table.tab.heat"

    def figure(self, sitting: AtTable) -> Any:
        self._model = theory.model(sitting)
        return _ranking(sitting, text(sitting, "chart.heat"), self._model.shares)

    def text(self, sitting: AtTable) -> Child:
        return [el("p", text(sitting, "heat_note")), _assumptions(sitting, self._model)]

    def overlay(self, sitting: AtTable, ring: Ring) -> Child:
        shares = _by_square(sitting, self._model.shares)
        # The jail is so far ahead, and card squares so far behind, that they would hide the rest.
        usual = [share for square, share in shares.items() if square in sitting.game.board.siblings]
        low, high = 0.9 * min(usual, default=0), max(usual, default=0) or 1
        strengths = {
            at: min(1, max(0, (share - low) / (high - low))) ** 2 for at, share in shares.items()
        }
        return ring.shade(strengths, {at: sitting.say.percent(shares[at], 2) for at in shares})


class TurnTab(Tab):
    LABEL = "monopoly_table.tab.turn"

    def figure(self, sitting: AtTable) -> Any:
        seat, outlook = _outlook(sitting)
        title = text(sitting, "chart.turn", player=theme.plain(sitting.name(seat)))
        return _ranking(sitting, title, outlook.reach.tolist())

    def text(self, sitting: AtTable) -> Child:
        seat, outlook = _outlook(sitting)
        risk = outlook.rent_at_risk(sitting.game.view, seat)
        likely = (square for square in risk if outlook.reach[square] >= _WORTH_SHOWING)
        worst = sorted(likely, key=risk.__getitem__, reverse=True)[:3]
        rows: list[tuple[Child, Child]] = [
            (el("b", text(sitting, "rent_at_risk")), el("b", sitting.money(sum(risk.values()))))
        ]
        for square in worst:
            chance = sitting.say.percent(outlook.reach[square])
            rows.append((f"{sitting.square_name(square)} ({chance})", sitting.money(risk[square])))
        return [facts(rows), note(text(sitting, "turn_note"))]

    def overlay(self, sitting: AtTable, ring: Ring) -> Child:
        reach = _by_square(sitting, _outlook(sitting)[1].reach.tolist())
        shown = {square: chance for square, chance in reach.items() if chance >= _WORTH_SHOWING}
        most = max(shown.values(), default=1)
        return ring.shade(
            {square: chance / most for square, chance in shown.items()},
            {square: sitting.say.percent(chance) for square, chance in shown.items()},
        )


class JailTab(Tab):
    LABEL = "monopoly_table.tab.jail"

    def figure(self, sitting: AtTable) -> Any:
        game = sitting.game
        if game.board.jail is None:
            return None
        policy = "pay" if 2 * theory.model(sitting).paying >= 1 else "stay"
        turns, seen = sum(played.turn for played in sitting.games), theory.jailings(sitting)
        return live.against_theory(
            text(sitting, "chart.jail"),
            [text(sitting, f"cause.{cause}") for cause in landings.JAIL_CAUSES],
            _jail_risk(game.board, game.rules, policy),
            [seen[cause] / max(turns, 1) for cause in landings.JAIL_CAUSES],
            sitting.say.code,
        )

    def text(self, sitting: AtTable) -> Child:
        game, say = sitting.game, sitting.say
        if game.board.jail is None:
            return note(text(sitting, "jail.none"))
        seat, outlook = _outlook(sitting)
        paying, staying = (_jail_facts(game.board, game.rules, policy) for policy in JAIL_POLICIES)
        rows = {
            "now": say.percent(sum(outlook.jailed.values()), 2),
            "escape": say.percent(staying["escape"]),
            "stay": say.number(staying["stay"], 2),
            "share": " / ".join(say.percent(known["share"]) for known in (paying, staying)),
        }
        about = {"player": sitting.name(seat), "tries": game.rules.jail_turns}
        return facts((text(sitting, f"jail.{key}", **about), shown) for key, shown in rows.items())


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


def _outlook(sitting: AtTable) -> tuple[int, Outlook]:
    """Of the player whose turn it is: the rolls left in it, or else their next turn."""
    game = sitting.game
    state = game.view.state
    seat = game.view.seats_from(state.current)[0]
    token = state.tokens[seat]
    place = Place(token.square, token.doubles, token.jail)
    return seat, turn_odds(game.board, game.rules).outlook(place)


def _row_names(sitting: AtTable) -> list[str]:
    board = sitting.game.board
    names = [f"{square}. {sitting.square_name(square)}" for square in range(len(board.squares))]
    if board.jail is not None:
        names[board.jail] = f"{board.jail}. {text(sitting, 'visiting')}"
    return [*names, text(sitting, "in_jail_row")]


def _by_square(sitting: AtTable, rows: Sequence[float]) -> dict[int, float]:
    """On the board, prisoners and visitors share a square."""
    shares = dict(enumerate(rows[:-1]))
    if (jail := sitting.game.board.jail) is not None:
        shares[jail] += rows[-1]
    return shares


def _ranking(sitting: AtTable, title: str, chances: Sequence[float]) -> Any:
    names = _row_names(sitting)
    best = sorted(range(len(chances)), key=chances.__getitem__, reverse=True)[:_RANKED]
    best = [row for row in best if chances[row] >= _WORTH_SHOWING]
    return live.ranking(
        title, [names[row] for row in best], [chances[row] for row in best], sitting.say.code
    )


def _assumptions(sitting: AtTable, model: theory.Model) -> Child:
    chosen = sitting.choices.get(theory.POLICY_FIELD, theory.AS_PLAYED)
    share = sitting.say.percent(model.paying, 0)
    policies = {name: text(sitting, f"policy.{name}") for name in JAIL_POLICIES}
    played = "policy.played_share" if chosen == theory.AS_PLAYED else "policy.played"
    choices = {theory.AS_PLAYED: text(sitting, played, share=share), **policies}
    label = text(sitting, "policy.label")
    chooser = markup.select(theory.POLICY_FIELD, chosen, choices, aria_label=label)
    trap = model.trap
    return [trap and el("p", sitting.say.show(trap)), note(text(sitting, "assumes"), " ", chooser)]
