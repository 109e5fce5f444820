"""Beside a user's game: the exact chances as it goes, and its length against theory."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from boardlab._base.errors import BadInput
from boardlab.engine.referee import ROUND_LIMIT
from boardlab.kit.analysis import QUICK_STATES, Analysis, is_large
from boardlab.kit.game import DEFAULT_ROUNDS, Game
from boardlab.kit.history import Turn, history
from boardlab.kit.outlook import Lengths, Outlook, lengths_of, outlook_of
from boardlab.kit.ruleset import Race
from boardlab.kit.screens import charts
from boardlab.kit.screens.known import analysis_of, known_of, needs_solving, wants_best
from boardlab.kit.screens.wording import KitTable
from boardlab.markov.decisions import End
from boardlab.ui.markup import Child, button, el, facts, note
from boardlab.ui.table.looks import Tab


def _find_outlook(game: Game, rules: Analysis | None, however_large: bool) -> tuple[str, object]:
    """A game is handed over in place of its own rules, as a shipped one travels by name."""
    rules = rules or game.ruleset
    if needs_solving(rules) and not however_large and rules.quick_solution() is None:
        return "outlook", rules.why_unsolved
    return "outlook", _or_why_not(outlook_of, rules)


def _find_lengths(game: Game) -> tuple[str, object]:
    return "lengths", _or_why_not(lengths_of, game.ruleset)


def _or_why_not(find: Callable[[Analysis], object], ruleset: Analysis) -> object:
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
        outlook = known_of(analysis_of(table.game)).outlook
        return self._figure(table, outlook) if isinstance(outlook, Outlook) else None

    def text(self, table: KitTable) -> Child:
        outlook, say = known_of(table.game.view.analysis).outlook, table.say
        if self.job(table):
            return [note(say("kit.working")), el("progress", aria_label=say("kit.working"))]
        if isinstance(outlook, Outlook):
            is_changed = table.game.view.record.is_changed
            return [is_changed and note(say("kit.notice.changed_now")), self._text(table, outlook)]
        solve = {"type": "field", "name": "tab.solve", "value": True}
        may_solve = is_large(outlook) and table.viewer.role == "owner"
        return [note(say.show(outlook)), may_solve and button(say("kit.solve"), solve)]

    def job(self, table: KitTable) -> Callable[[], Any] | None:
        game = table.game
        rules = analysis_of(game)
        outlook = known_of(rules).outlook
        is_asked = bool(table.choices.get("tab.solve")) and table.viewer.role == "owner"
        however_large = is_asked or wants_best(game) or False in rules.solutions
        self._next = rules
        if outlook is None or (however_large and is_large(outlook)):
            other = None if rules is game.ruleset else rules
            return partial(_find_outlook, game, other, however_large)
        return None

    def begin(self) -> None:
        self._rules, self._revision = self._next, self._next.revision
        known_of(self._rules).begin()

    def take(self, result: Any) -> None:
        rules, (name, found) = self._rules, result
        if rules.revision != self._revision:
            return
        known_of(rules).busy_until = 0
        setattr(known_of(rules), name, found)
        # It may have been found in another process, and the bots here need it too.
        if isinstance(found, Outlook) and found.solution:
            rules.solutions.setdefault(False, found.solution)
        elif name == "outlook" and needs_solving(rules):
            rules.why_unsolved = found

    def _figure(self, table: KitTable, outlook: Outlook) -> Any:
        return None

    def _text(self, table: KitTable, outlook: Outlook) -> Child:
        raise NotImplementedError


def turns_of(game: Game) -> Iterator[Turn]:
    """The game's turns. If its rule has changed, those before can no longer be valued."""
    return history(game.ruleset, () if game.view.record.is_changed else game.journal.events)


class ChancesTab(ExactTab):
    LABEL = "kit.tab.chances"

    def _figure(self, table: KitTable, outlook: Outlook) -> Any:
        game, points = table.game, 0.0
        if game.view.record.is_changed:
            points = game.view.state.score - (len(game.players) == len(game.winners) == 1)
            now = End() if game.over else game.state
            by_turn = [[points + chance for chance in chances_after(game, outlook, now)]]
        else:
            by_turn = [outlook.chances(game.ruleset.start)]
        for turn in turns_of(game):
            points += float(sum(turn.points))
            if turn.after is not None:
                by_turn.append(
                    [points + chance for chance in chances_after(game, outlook, turn.after)]
                )
        if game.ending == ROUND_LIMIT and len(game.players) > 1:
            by_turn.append(_shares_of_the_win(game))
        decision = game.decision
        about = decision.about if decision and decision.kind == "choose" else None
        if outlook.solution and about and about.rolled + about.chosen:
            value = outlook.solution.option_values(about)
            best = points + (min(value) if about.seat else max(value))
            by_turn.append([best, 1 - best])
        self._now = by_turn[-1]
        return charts.chances(game.players, by_turn, _has_points(outlook), table.say.code)

    def _text(self, table: KitTable, outlook: Outlook) -> Child:
        now = zip(table.game.players, self._now, strict=False)
        return [
            facts((name, shown(table, _has_points(outlook), chance)) for name, chance in now),
            assumption(table, outlook),
        ]


def _shares_of_the_win(game: Game) -> list[float]:
    """By seat, in a game that is over. Of two players, each has a half if neither won."""
    seats = range(len(game.players))
    winners = game.view.state.winners or (list(seats) if len(seats) == 2 else [])
    return [(seat in winners) / max(len(winners), 1) for seat in seats]


def chances_after(game: Game, outlook: Outlook, after: Any) -> list[float]:
    return _shares_of_the_win(game) if isinstance(after, End) else outlook.chances(after)


class LengthTab(ExactTab):
    LABEL = "kit.tab.length"

    def job(self, table: KitTable) -> Callable[[], Any] | None:
        first, known = super().job(table), known_of(table.game.view.analysis)
        if table.game.view.record.is_changed:
            return first
        needed = isinstance(known.outlook, Outlook) and known.lengths is None
        return partial(_find_lengths, table.game) if needed else first

    def _figure(self, table: KitTable, outlook: Outlook) -> Any:
        lengths = known_of(table.game.view.analysis).lengths
        if not isinstance(lengths, Lengths):
            return None
        played = table.game.turn - (not table.game.over)
        return charts.lengths(lengths.chances, _seen(table, outlook), played, table.say.code)

    def _text(self, table: KitTable, outlook: Outlook) -> Child:
        lengths, say, seen = (
            known_of(table.game.view.analysis).lengths,
            table.say,
            _seen(table, outlook),
        )
        if not isinstance(lengths, Lengths):
            return lengths is not None and note(say.show(lengths))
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
    game, keys = table.game, []
    if outlook.solution is None and not isinstance(game.ruleset, Race):
        keys.append("random")
    elif outlook.solution and outlook.solution.has_choices:
        keys.append("one" if len(game.players) == 1 else "two")
    if game.journal.settings.max_rounds < DEFAULT_ROUNDS:
        keys.append("no_limit")
    return bool(keys) and note(" ".join(table.say(f"kit.assumes.{key}") for key in keys))
