"""Beside a user's game: the exact chances as it goes, its length against theory, and a coach."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.kit.game import Game
from boardlab.kit.history import history
from boardlab.kit.model import LARGE, QUICK_STATES, Model
from boardlab.kit.outlook import Lengths, Outlook, lengths_of, outlook_of
from boardlab.kit.ruleset import Race
from boardlab.kit.writing import written
from boardlab.markov.decisions import Decision, End
from boardlab.plots import kit as plots
from boardlab.ui.kit.wording import KitTable, word
from boardlab.ui.markup import Child, button, el, facts, note
from boardlab.ui.table.looks import Tab

_OPTIONS_LISTED, _MISTAKES_LISTED = 12, 3


@dataclass
class _Known:
    """What has been worked out for some rules, or why it cannot be. All their tables share it."""

    outlook: Outlook | Phrase | str | None = None
    lengths: Lengths | Phrase | str | None = None


_KNOWN: WeakKeyDictionary[Model, _Known] = WeakKeyDictionary()


def _find_outlook(game: Game, however_large: bool) -> Outlook | Phrase | str:
    ruleset = game.ruleset
    needs_solving = ruleset.players <= 2 and not isinstance(ruleset, Race)
    if needs_solving and not however_large and ruleset.why_unsolved:
        return ruleset.why_unsolved
    try:
        return outlook_of(ruleset)
    except BadInput as error:
        return error.message


def _find_lengths(game: Game) -> Lengths | Phrase | str:
    try:
        return lengths_of(game.ruleset)
    except BadInput as error:
        return error.message


class _ExactTab(Tab):
    """Shows nothing until the outlook is there. A large game is solved only when asked to be."""

    def figure(self, table: KitTable) -> Any:
        outlook = self._known(table).outlook
        return self._figure(table, outlook) if isinstance(outlook, Outlook) else None

    def text(self, table: KitTable) -> Child:
        outlook, say = self._known(table).outlook, table.say
        if self.job(table):
            return [note(say("kit.working")), el("progress", aria_label=say("kit.working"))]
        if isinstance(outlook, Outlook):
            return self._text(table, outlook)
        solve = {"type": "field", "name": "tab.solve", "value": True}
        may_solve = _is_large(outlook) and table.viewer.role == "owner"
        return [note(say.show(outlook)), may_solve and button(say("kit.solve"), solve)]

    def job(self, table: KitTable) -> Callable[[], Any] | None:
        self._ruleset, outlook = table.game.ruleset, self._known(table).outlook
        is_asked = bool(table.choices.get("tab.solve")) and table.viewer.role == "owner"
        however_large = is_asked or False in self._ruleset.solutions
        if outlook is None or (however_large and _is_large(outlook)):
            return partial(_find_outlook, table.game, however_large)
        return None

    def take(self, result: Any) -> None:
        _KNOWN[self._ruleset].outlook = result
        if isinstance(result, Outlook) and result.solution:
            # It may have been found in another process, and the bots here need it too.
            self._ruleset.solutions.setdefault(False, result.solution)

    def _known(self, table: KitTable) -> _Known:
        return _KNOWN.setdefault(table.game.ruleset, _Known())

    def _figure(self, table: KitTable, outlook: Outlook) -> Any:
        return None

    def _text(self, table: KitTable, outlook: Outlook) -> Child:
        raise NotImplementedError


def _is_large(outlook: object) -> bool:
    return isinstance(outlook, Phrase) and outlook.key == LARGE.key


class ChancesTab(_ExactTab):
    LABEL = "kit.tab.chances"

    def _figure(self, table: KitTable, outlook: Outlook) -> Any:
        game, points = table.game, 0.0
        by_turn = [outlook.chances(game.ruleset.start)]
        for turn in history(game.ruleset, table.events):
            points += float(sum(turn.points))
            if turn.after is not None:
                by_turn.append([points + chance for chance in _chances(game, outlook, turn.after)])
        decision = game.decision
        if outlook.solution and decision and decision.kind == "choose" and decision.about.rolled:
            value = outlook.solution.option_values(decision.about)
            best = points + (min(value) if decision.seat else max(value))
            by_turn.append([best, 1 - best])
        self._now = by_turn[-1]
        return plots.chances(game.players, by_turn, _has_points(outlook), table.say.code)

    def _text(self, table: KitTable, outlook: Outlook) -> Child:
        now = zip(table.game.players, self._now, strict=False)
        return [
            facts((name, _shown(table, outlook, chance)) for name, chance in now),
            _assumption(table, outlook),
        ]


def _chances(game: Game, outlook: Outlook, after: Any) -> list[float]:
    if not isinstance(after, End):
        return outlook.chances(after)
    drawn = 0.5 * (after.winner is None and len(game.players) == 2)
    return [drawn + (seat == after.winner) for seat in range(len(game.players))]


class LengthTab(_ExactTab):
    LABEL = "kit.tab.length"

    def job(self, table: KitTable) -> Callable[[], Any] | None:
        known, first = self._known(table), super().job(table)
        self._has_outlook = not first and isinstance(known.outlook, Outlook)
        needed = self._has_outlook and known.lengths is None
        return partial(_find_lengths, table.game) if needed else first

    def take(self, result: Any) -> None:
        if isinstance(result, Lengths) or (self._has_outlook and not isinstance(result, Outlook)):
            _KNOWN[self._ruleset].lengths = result
        else:
            super().take(result)

    def _figure(self, table: KitTable, outlook: Outlook) -> Any:
        lengths = self._known(table).lengths
        if not isinstance(lengths, Lengths):
            return None
        played = table.game.turn - (not table.game.over)
        return plots.lengths(lengths.chances, _seen(table, outlook), played, table.say.code)

    def _text(self, table: KitTable, outlook: Outlook) -> Child:
        lengths, say, seen = self._known(table).lengths, table.say, _seen(table, outlook)
        if not isinstance(lengths, Lengths):
            return note(say.show(lengths))
        played = table.game.turn - (not table.game.over)
        rows = [
            (say("kit.length.mean"), say.number(lengths.mean, 1)),
            (say("kit.length.played"), say.number(played)),
        ]
        if played < len(lengths.chances):
            longer = max(0.0, 1 - sum(lengths.chances[: played + 1]))
            rows.append((say("kit.length.longer"), say.percent(longer)))
        if seen:
            rows.append(
                (say("kit.length.seen", games=len(seen)), say.number(sum(seen) / len(seen), 1))
            )
        hint = table.in_charge and not seen and note(say("kit.length.hint"))
        return [facts(rows), _assumption(table, outlook), hint]


def _seen(table: KitTable, outlook: Outlook) -> list[int]:
    """The lengths of the bots' further games, if they played as the theory supposes."""
    if outlook.solution and len(outlook.solution) > QUICK_STATES:
        return []
    return [game.turn for game in table.shared.extra_games if game.over]


class CoachTab(_ExactTab):
    LABEL = "kit.tab.coach"

    def __init__(self) -> None:
        self._values: dict[str, list[float]] = {}

    def _text(self, table: KitTable, outlook: Outlook) -> Child:
        say, decision = table.say, table.game.decision
        if outlook.solution is None or not outlook.solution.has_choices:
            has_choices = not isinstance(table.game.ruleset, Race) and outlook.solution is None
            return note(say("kit.coach.crowd" if has_choices else "kit.coach.no_choices"))
        asked = decision is not None and decision.kind == "choose" and table.is_asked
        return el(
            "div.bl-kit-coach",
            el("h3", say("kit.coach.total" if _has_points(outlook) else "kit.coach.chance")),
            self._options(table, outlook, decision.about)
            if decision and asked
            else note(say("kit.coach.waiting")),
            self._costs(table, outlook),
            _assumption(table, outlook),
        )

    def _options(self, table: KitTable, outlook: Outlook, decision: Decision) -> Child:
        values = self._own_values(outlook, decision)
        so_far = table.game.view.state.score
        ranked = sorted(range(len(values)), key=lambda place: -values[place])[:_OPTIONS_LISTED]
        rows = []
        for place in ranked:
            loss = _loss(outlook, values, place)
            verdict = "−" + _cost(table, outlook, loss) if loss else table.say("kit.coach.best")
            cells = _shown(table, outlook, so_far + values[place], 2), verdict
            name = el("th", word(table, decision.options[place]), scope="row")
            rows.append(el("tr", name, (el("td", cell) for cell in cells), aria_current=not loss))
        return el("table.bl-facts", el("tbody", rows))

    def _costs(self, table: KitTable, outlook: Outlook) -> Child:
        say, game, seats = table.say, table.game, table.viewer.seats
        made = [
            (_loss(outlook, self._own_values(outlook, decision), place), number, decision, place)
            for number, turn in enumerate(history(game.ruleset, table.events), 1)
            for decision, place in turn.choices
            if len(decision.options) > 1
            and not table.shared.is_bot(decision.seat)
            and (seats is None or decision.seat in seats)
        ]
        totals = []
        for seat in sorted({decision.seat for *_, decision, _ in made}):
            losses = [loss for loss, _, decision, _ in made if decision.seat == seat]
            tally = say(
                "kit.coach.tally", player=game.players[seat], best=losses.count(0), made=len(losses)
            )
            totals.append((tally, _cost(table, outlook, sum(losses))))
        worst = sorted((choice for choice in made if choice[0]), key=lambda choice: -choice[0])
        assert outlook.solution is not None
        mistakes = [
            (
                say(
                    "kit.coach.mistake",
                    turn=number,
                    taken=word(table, decision.options[place]),
                    best=word(table, outlook.solution.policy(decision)),
                ),
                _cost(table, outlook, loss),
            )
            for loss, number, decision, place in worst[:_MISTAKES_LISTED]
        ]
        return bool(made) and [el("h3", say("kit.coach.costs")), facts(totals + mistakes)]

    def _own_values(self, outlook: Outlook, decision: Decision) -> list[float]:
        """By option, as the one who chooses sees them."""
        assert outlook.solution is not None
        if (key := written(decision)) not in self._values:
            values = outlook.solution.option_values(decision)
            self._values[key] = [1 - value for value in values] if decision.seat else values
        return self._values[key]


def _loss(outlook: Outlook, values: list[float], place: int) -> float:
    """0 if the option is as good as the best, as far as the solution's error can tell."""
    assert outlook.solution is not None
    noise = 4 * outlook.solution.error + 1e-15
    return (
        0
        if math.isclose(values[place], max(values), abs_tol=noise)
        else max(values) - values[place]
    )


def _has_points(outlook: Outlook) -> bool:
    return outlook.solution is not None and outlook.solution.has_points


def _shown(table: KitTable, outlook: Outlook, value: float, decimals: int = 1) -> str:
    return (
        table.say.number(value, 2) if _has_points(outlook) else table.say.percent(value, decimals)
    )


def _cost(table: KitTable, outlook: Outlook, loss: float) -> str:
    if _has_points(outlook):
        return table.say.number(loss, 2)
    return table.say("kit.coach.percentage_points", points=table.say.number(100 * loss, 2))


def _assumption(table: KitTable, outlook: Outlook) -> Child:
    if outlook.solution is None:
        return not isinstance(table.game.ruleset, Race) and note(table.say("kit.assumes.random"))
    key = "one" if len(table.game.players) == 1 else "two"
    return outlook.solution.has_choices and note(table.say(f"kit.assumes.{key}"))
