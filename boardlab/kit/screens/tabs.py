"""Beside a user's game: the exact chances as it goes, and its length against theory."""

from collections.abc import Callable
from functools import partial
from typing import Any

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.kit.game import Game
from boardlab.kit.history import history
from boardlab.kit.model import LARGE, QUICK_STATES, Model
from boardlab.kit.outlook import Lengths, Outlook, lengths_of, outlook_of
from boardlab.kit.ruleset import Race
from boardlab.kit.screens import charts
from boardlab.kit.screens.known import known_of
from boardlab.kit.screens.wording import KitTable
from boardlab.markov.decisions import End
from boardlab.ui.markup import Child, button, el, facts, note
from boardlab.ui.table.looks import Tab


def _find_outlook(game: Game, however_large: bool) -> tuple[str, object]:
    """A game is handed over in place of its rules, as a shipped one travels by name."""
    ruleset = game.ruleset
    needs_solving = ruleset.players <= 2 and not isinstance(ruleset, Race)
    if needs_solving and not however_large and ruleset.why_unsolved:
        return "outlook", ruleset.why_unsolved
    return "outlook", _or_why_not(outlook_of, ruleset)


def _find_lengths(game: Game) -> tuple[str, object]:
    return "lengths", _or_why_not(lengths_of, game.ruleset)


def _or_why_not(find: Callable[[Model], object], ruleset: Model) -> object:
    try:
        return find(ruleset)
    except BadInput as error:
        return error.message
    except Exception as error:
        # A mistake in a corner of the user's rule need not stop the game.
        return " ".join([repr(error), *getattr(error, "__notes__", ())])


class ExactTab(Tab):
    """Shows nothing until the outlook is there. A large game is solved only when asked to be."""

    def figure(self, table: KitTable) -> Any:
        outlook = known_of(table.game.ruleset).outlook
        return self._figure(table, outlook) if isinstance(outlook, Outlook) else None

    def text(self, table: KitTable) -> Child:
        outlook, say = known_of(table.game.ruleset).outlook, table.say
        if self.job(table):
            return [note(say("kit.working")), el("progress", aria_label=say("kit.working"))]
        if isinstance(outlook, Outlook):
            return self._text(table, outlook)
        solve = {"type": "field", "name": "tab.solve", "value": True}
        may_solve = _is_large(outlook) and table.viewer.role == "owner"
        return [note(say.show(outlook)), may_solve and button(say("kit.solve"), solve)]

    def job(self, table: KitTable) -> Callable[[], Any] | None:
        self._ruleset, outlook = table.game.ruleset, known_of(table.game.ruleset).outlook
        is_asked = bool(table.choices.get("tab.solve")) and table.viewer.role == "owner"
        however_large = is_asked or False in self._ruleset.solutions
        if outlook is None or (however_large and _is_large(outlook)):
            return partial(_find_outlook, table.game, however_large)
        return None

    def begin(self) -> None:
        known_of(self._ruleset).begin()

    def take(self, result: Any) -> None:
        known, (name, found) = known_of(self._ruleset), result
        known.busy_until = 0
        setattr(known, name, found)
        if isinstance(found, Outlook) and found.solution:
            # It may have been found in another process, and the bots here need it too.
            self._ruleset.solutions.setdefault(False, found.solution)

    def _figure(self, table: KitTable, outlook: Outlook) -> Any:
        return None

    def _text(self, table: KitTable, outlook: Outlook) -> Child:
        raise NotImplementedError


def _is_large(outlook: object) -> bool:
    return isinstance(outlook, Phrase) and outlook.key == LARGE.key


class ChancesTab(ExactTab):
    LABEL = "kit.tab.chances"

    def _figure(self, table: KitTable, outlook: Outlook) -> Any:
        game, points = table.game, 0.0
        by_turn = [outlook.chances(game.ruleset.start)]
        for turn in history(game.ruleset, table.events):
            points += float(sum(turn.points))
            if turn.after is not None:
                by_turn.append(
                    [points + chance for chance in chances_after(game, outlook, turn.after)]
                )
        decision = game.decision
        if outlook.solution and decision and decision.kind == "choose" and decision.about.rolled:
            value = outlook.solution.option_values(decision.about)
            best = points + (min(value) if decision.seat else max(value))
            by_turn.append([best, 1 - best])
        self._now = by_turn[-1]
        return charts.chances(game.players, by_turn, _has_points(outlook), table.say.code)

    def _text(self, table: KitTable, outlook: Outlook) -> Child:
        now = zip(table.game.players, self._now, strict=False)
        return [
            facts((name, shown(table, _has_points(outlook), chance)) for name, chance in now),
            assumption(table, outlook),
        ]


def chances_after(game: Game, outlook: Outlook, after: Any) -> list[float]:
    if not isinstance(after, End):
        return outlook.chances(after)
    drawn = 0.5 * (after.winner is None and len(game.players) == 2)
    return [drawn + (seat == after.winner) for seat in range(len(game.players))]


class LengthTab(ExactTab):
    LABEL = "kit.tab.length"

    def job(self, table: KitTable) -> Callable[[], Any] | None:
        known, first = known_of(table.game.ruleset), super().job(table)
        needed = isinstance(known.outlook, Outlook) and known.lengths is None
        return partial(_find_lengths, table.game) if needed else first

    def _figure(self, table: KitTable, outlook: Outlook) -> Any:
        lengths = known_of(table.game.ruleset).lengths
        if not isinstance(lengths, Lengths):
            return None
        played = table.game.turn - (not table.game.over)
        return charts.lengths(lengths.chances, _seen(table, outlook), played, table.say.code)

    def _text(self, table: KitTable, outlook: Outlook) -> Child:
        lengths, say, seen = known_of(table.game.ruleset).lengths, table.say, _seen(table, outlook)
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
        return [facts(rows), assumption(table, outlook), hint]


def _seen(table: KitTable, outlook: Outlook) -> list[int]:
    """The lengths of the bots' further games, if they played as the theory supposes."""
    if outlook.solution and len(outlook.solution) > QUICK_STATES:
        return []
    return [game.turn for game in table.shared.extra_games if game.over]


def _has_points(outlook: Outlook) -> bool:
    return outlook.solution is not None and outlook.solution.has_points


def shown(table: KitTable, is_points: bool, value: float, decimals: int = 1) -> str:
    return table.say.number(value, 2) if is_points else table.say.percent(value, decimals)


def assumption(table: KitTable, outlook: Outlook) -> Child:
    if outlook.solution is None:
        return not isinstance(table.game.ruleset, Race) and note(table.say("kit.assumes.random"))
    key = "one" if len(table.game.players) == 1 else "two"
    return outlook.solution.has_choices and note(table.say(f"kit.assumes.{key}"))
