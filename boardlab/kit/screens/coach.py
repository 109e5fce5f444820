"""The coach of a user's game: each option's exact value, and what the choices have cost."""

import math
from itertools import compress
from typing import NamedTuple

from boardlab.kit.history import made_by_people
from boardlab.kit.outlook import Outlook
from boardlab.kit.ruleset import Race
from boardlab.kit.screens.tabs import ExactTab, assumption, shown, turns_of
from boardlab.kit.screens.wording import KitTable, word
from boardlab.kit.writing import written
from boardlab.markov.decisions import Decision, Solution
from boardlab.ui.markup import Child, el, facts, note

_MISTAKES_LISTED = 3


class _Choice(NamedTuple):
    loss: float
    turn: int
    decision: Decision
    place: int


class CoachTab(ExactTab):
    LABEL = "kit.tab.coach"

    def __init__(self) -> None:
        self._best: Solution | None = None
        self._values: dict[str, list[float]] = {}

    def _text(self, table: KitTable, outlook: Outlook) -> Child:
        say, decision, best = table.say, table.game.decision, outlook.solution
        if best is None and not isinstance(table.game.ruleset, Race):
            return note(say("kit.coach.crowd"))
        if best is None or not best.has_choices:
            return note(say("kit.coach.no_choices"))
        options: Child = note(say("kit.coach.waiting"))
        if decision and decision.kind == "choose" and table.is_asked:
            options = self._options(table, best, decision.about)
        return el(
            "div.bl-kit-coach",
            el("h3", say("kit.coach.total" if best.has_points else "kit.coach.chance")),
            options,
            self._costs(table, best),
            assumption(table, outlook),
        )

    def _options(self, table: KitTable, best: Solution, decision: Decision) -> Child:
        values, so_far = self._own_values(best, decision), table.game.view.state.score
        rows = []
        for place in sorted(range(len(values)), key=lambda at: -values[at]):
            loss = loss_of(best, values, place)
            verdict = "−" + _cost(table, best, loss) if loss else table.say("kit.coach.best")
            cells = shown(table, best.has_points, so_far + values[place], 2), verdict
            name = el("th", word(table, decision.options[place]), scope="row")
            rows.append(el("tr", name, (el("td", cell) for cell in cells), aria_current=not loss))
        return el("div.bl-kit-values", el("table.bl-facts", el("tbody", rows)), tabindex=0)

    def _costs(self, table: KitTable, best: Solution) -> Child:
        say, made, rows = table.say, self._choices(table, best), []
        for seat, player in enumerate(table.game.players):
            if losses := [choice.loss for choice in made if choice.decision.seat == seat]:
                tally = say(
                    "kit.coach.tally", player=player, best=losses.count(0), made=len(losses)
                )
                rows.append((tally, _cost(table, best, sum(losses))))
        worst = sorted(made, key=lambda choice: -choice.loss)[:_MISTAKES_LISTED]
        for loss, turn, decision, place in worst:
            if loss:
                taken, better = (
                    word(table, decision.options[place]),
                    word(table, best.policy(decision)),
                )
                mistake = say("kit.coach.mistake", turn=turn, taken=taken, best=better)
                rows.append((mistake, _cost(table, best, loss)))
        return bool(rows) and [el("h3", say("kit.coach.costs")), facts(rows)]

    def _choices(self, table: KitTable, best: Solution) -> list[_Choice]:
        """Those that this viewer's players made themselves, of more than one option."""
        seats, journal = table.viewer.seats, table.game.journal
        return [
            _Choice(loss_of(best, self._own_values(best, decision), place), number, decision, place)
            for number, turn in enumerate(turns_of(table.game), 1)
            for decision, place in compress(turn.choices, made_by_people(journal, number))
            if len(decision.options) > 1 and (seats is None or decision.seat in seats)
        ]

    def _own_values(self, best: Solution, decision: Decision) -> list[float]:
        """By option, as the one who chooses sees them."""
        if best is not self._best:
            self._best, self._values = best, {}
        if (key := written(decision)) not in self._values:
            values = best.option_values(decision)
            self._values[key] = [1 - value for value in values] if decision.seat else values
        return self._values[key]


def loss_of(best: Solution, values: list[float], place: int) -> float:
    """0 if the option is as good as the best, as far as the solution's error can tell."""
    ties = math.isclose(values[place], max(values), rel_tol=1e-14, abs_tol=2 * best.error)
    return 0 if ties else max(values) - values[place]


def _cost(table: KitTable, best: Solution, loss: float) -> str:
    if best.has_points:
        return table.say.number(loss, 2)
    return table.say("kit.coach.percentage_points", points=table.say.number(100 * loss, 2))
