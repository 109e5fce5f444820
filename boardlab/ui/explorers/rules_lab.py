"""The rules lab: change a house rule, and see the game before and after it side by side."""

import copy
import time
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from boardlab._base.errors import BadInput, BoardlabError, one_of
from boardlab._base.text import Phrase
from boardlab._games import games_with
from boardlab.simulation.house_rules import SIDES, Comparison, comparison_plan
from boardlab.simulation.plan import Plan, checked_games, spec_of
from boardlab.simulation.rows import Rows
from boardlab.ui.behaviours import slot, timer
from boardlab.ui.explorers.knobs import Knob, Knobs
from boardlab.ui.explorers.rules_lab_cards import MEASURES, chain_card, game_cards, tempers_card
from boardlab.ui.markup import Child, Element, button, el, row
from boardlab.ui.offloaded import Offloaded
from boardlab.ui.screen import Host, Screen, action

#: The page asks for one slice of games after another, so that its controls are never dead.
_SLICE_SECONDS = 0.6
#: On each side, for whoever plays on someone else's machine.
MAX_GUESTS_GAMES = 10_000
_OWN = "own"
#: Beside the names of the tempers: the bots that the form says.
_CHOSEN = "chosen"
_USUAL = {"players": None, "bots": None, "seed": 1, "max_rounds": 300, "change": None}
_UNCHANGED = {"rules": None, "board": None, "new_board": None}


class RulesLabScreen(Screen):
    """`given` holds the arguments of `compare_rules` that it starts from."""

    STYLES = (Path(__file__).with_suffix(".css"),)
    UNPROMPTED = frozenset({"more"})

    def __init__(self, host: Host, game: str | None = None, games: int = 300, **given: Any) -> None:
        super().__init__(host)
        offered = games_with("knobs")
        game = one_of(offered[0] if game is None else game, Phrase("engine.input.game"), offered)
        self._given = _USUAL | _UNCHANGED | given | {"game": game}
        self._games, self._habit = checked_games(games, len(SIDES)), ""
        self._chain_card, self._game_cards = (
            Offloaded(host, chain_card),
            Offloaded(host, game_cards),
        )
        self._tempers_card = Offloaded(host, tempers_card)
        #: Amounts as they were typed, and what is wrong with any.
        self._typed: dict[str, str] = {}
        self._problems: dict[str, Phrase | str] = {}
        self._begin(self._given | {"bots": None if self._given["bots"] is None else _OWN})

    @property
    def comparison(self) -> Comparison:
        return Comparison(self._plan, self._rows[_CHOSEN])

    @property
    def _due(self) -> str | None:
        """The bots whose games are being played, if any are."""
        return next(
            (bots for bots, goal in self._goals.items() if len(self._rows[bots]) < goal), None
        )

    def _begin(self, settings: dict[str, Any]) -> None:
        """Take new settings, or raise and keep the old ones."""
        bots = self._given["bots"] if settings["bots"] == _OWN else settings["bots"]
        self._plan = plan = _plan_with(settings, bots)
        self._settings: dict[str, Any] = settings | {"seed": plan.seed, "players": len(plan.names)}
        tempers = {bots: _plan_with(self._settings, bots) for bots in plan.spec.tempers}
        self._plans = {_CHOSEN: plan, **tempers}
        self._rows = {bots: Rows() for bots in self._plans}
        self._goals: dict[str, int] = {}
        self._offered: Knobs = plan.spec.part("knobs")
        if self._habit not in self._offered.habits:
            self._habit = self._offered.habits[0]

    @action
    def field(self, name: str, value: str | bool) -> None:
        knobs = {knob.name: knob for group in self._knobs().values() for knob in group}
        knob = knobs[one_of(name, "knob", knobs)]
        if knob.kind is not int:
            return self._turn(knob, knob.read(value))
        self._typed[name] = str(value)[:20]
        self._problems.pop(name, None)
        try:
            self._turn(knob, knob.read(self._typed[name]))
        except BadInput as error:
            self._problems[name] = error.message
        return None

    def _turn(self, knob: Knob, value: Any) -> None:
        settings = self._settings
        if value == knob.value:
            return
        if knob.name == "games":
            self._games = value
        elif knob.name == "habit":
            self._habit = value
        elif knob.name == "game":
            given = {key: self._given[key] for key in _UNCHANGED if value == self._given["game"]}
            players = min(max(settings["players"], 2), spec_of(value).seats[-1])
            fresh = {"game": value, "change": None, "bots": None, "players": players}
            self._begin(settings | _UNCHANGED | given | fresh)
            self.reset()
        elif knob.name in self._offered.rules:
            self._begin(
                settings | {"change": vars(self._plan.setups[1].rules) | {knob.name: value}}
            )
        else:
            self._begin(settings | {knob.name: value})

    @action
    def reset(self) -> None:
        self._typed, self._problems = {}, {}
        self._begin(self._settings | {"change": None})

    @action
    def play(self, tempers: bool = False) -> None:
        played = self._plan.spec.tempers if tempers else [_CHOSEN]
        goals = {bots: len(self._rows[bots]) + len(SIDES) * self._games for bots in played}
        if self.viewer.role != "owner" and sum(goals.values()) > len(SIDES) * MAX_GUESTS_GAMES:
            raise BadInput(Phrase("simulation.lab.enough", most=MAX_GUESTS_GAMES))
        if not self._problems:
            self._goals = goals

    @action
    def stop(self) -> None:
        self._goals = {}

    @action
    def more(self, bots: str, after: int) -> None:
        """Two views of one lab both ask, and one answer serves them both."""
        if bots != self._due or after != len(before := self._rows[bots]):
            return

        def take(played: tuple[Rows, Phrase | str]) -> None:
            if self._rows.get(bots) is before:
                self._rows[bots], problem = played
                if problem:
                    self.error, self._goals = problem, {}

        self.host.offload(partial(_play_slice, self._plans[bots], before, self._goals[bots]), take)

    def _knobs(self) -> dict[str, list[Knob]]:
        spec = self._plan.spec
        own = self._given["bots"] is not None and spec.name == self._given["game"]
        table = {
            "game": games_with("knobs"),
            "players": range(2, min(6, spec.seats[-1]) + 1),
            "bots": [
                *(n for n in spec.bots if self.say.has(f"simulation.choice.{n}")),
                *[_OWN] * own,
            ],
            "max_rounds": (100, 300, 1000),
            "games": (100, 300, 1000, 3000),
        }
        now = self._settings | {"games": self._games, "max_rounds": self._plan.max_rounds}
        now["bots"] = now["bots"] or spec.default_bot

        def rule(name: str, side: int) -> Any:
            board, rules, _ = self._plan.setups[side]
            value = getattr(rules, name)
            return getattr(board, name, None) if value is None else value

        return {
            "table": [Knob(name, kind, now[name], now[name]) for name, kind in table.items()],
            "rules": [Knob(n, k, rule(n, 1), rule(n, 0)) for n, k in self._offered.rules.items()],
            "chain": [Knob("habit", self._offered.habits, self._habit, self._habit)],
        }

    def _text(self, key: str) -> str:
        return self.say(f"simulation.lab.{key}")

    def parts(self) -> Mapping[str, Child]:
        currency = self._plan.setups[1].board.currency
        knobs = {
            group: el(
                "div.bl-lab-knobs",
                (knob.drawn(self.say, currency, self._typed.get(knob.name)) for knob in listed),
            )
            for group, listed in self._knobs().items()
        }
        problems = (el("p.bl-problem", self.say.show(said)) for said in self._problems.values())
        cards = (
            el(
                "section.bl-lab-card",
                el("h4", self._text(f"{name}.title")),
                el("p.bl-muted", self._text(f"{name}.about")),
                slot(name),
                knobs.get(name),
                data_card=name,
            )
            for name in ("chain", *MEASURES)
        )
        page = el(
            "div.bl-rules-lab",
            (el("fieldset", el("legend", self._text(n)), knobs[n]) for n in ("table", "rules")),
            el("div", problems, role="status"),
            row(
                self._run_button(False),
                button(self._text("reset"), {"type": "reset"}),
                self._status(),
            ),
            el("div.bl-lab-cards", cards),
            bool(self._plan.spec.tempers) and self._tempers(),
            el("p.bl-muted", self._text("footnote")),
        )
        return {"page": page}

    def slow_parts(self) -> Mapping[str, Child]:
        plan, lang, due = self._plan, self.viewer.lang, self._due
        runs = {bots: (self._plans[bots], self._rows[bots]) for bots in plan.spec.tempers}
        return {
            "chain": self._chain_card(plan, self._habit, lang),
            "tempers": self._tempers_card(runs, due in runs, lang),
            **(self._game_cards(plan, self._rows[_CHOSEN], due == _CHOSEN, lang) or {}),
        }

    def _tempers(self) -> Element:
        about = el("h4", self._text("tempers.title")), el("p.bl-muted", self._text("tempers.about"))
        return el("section.bl-lab-card", about, row(self._run_button(True)), slot("tempers"))

    def _status(self) -> Element:
        games = len(self._rows[_CHOSEN]) // len(SIDES)
        return el("span.bl-muted", games > 0 and self.say("simulation.status", games=games))

    def _run_button(self, tempers: bool) -> Child:
        due = self._due
        if due is None or (due != _CHOSEN) != tempers:
            key = "tempers.play" if tempers else "more" if self._rows[_CHOSEN] else "play"
            send = {"type": "play", "tempers": tempers}
            return button(self._text(key), send, not tempers, disabled=bool(self._problems))
        done, goal = sum(len(self._rows[bots]) for bots in self._goals), sum(self._goals.values())
        return (
            button(self._text("stop"), {"type": "stop"}, primary=True),
            el("progress", max=goal, value=done, aria_label=self._text("progress")),
            timer(0, {"type": "more", "bots": due, "after": len(self._rows[due])}),
        )


def _play_slice(plan: Plan, before: Rows, goal: int) -> tuple[Rows, Phrase | str]:
    """The rows with some more, and what stopped the run, if anything did."""
    rows, until = copy.deepcopy(before), time.monotonic() + _SLICE_SECONDS
    try:
        while len(rows) < goal and (len(rows) % len(SIDES) or time.monotonic() < until):
            rows.add(plan.play(len(rows)))
    except BoardlabError as error:
        rows.keep_whole_deals(len(SIDES))
        return rows, error.message
    return rows, ""


def _plan_with(settings: dict[str, Any], bots: Any) -> Plan:
    return comparison_plan(**settings | {"bots": bots})
