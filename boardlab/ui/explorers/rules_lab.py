"""The rules lab: change a house rule, and see the game before and after it side by side."""

import math
import time
from collections.abc import Mapping
from typing import Any

import traitlets

from boardlab._games import GAMES, game_type
from boardlab.monopoly.bots.loner import Loner
from boardlab.plots import rules_lab as charts
from boardlab.simulation.house_rules import SIDES, Comparison, comparison_plan
from boardlab.simulation.intervals import Estimate
from boardlab.simulation.plan import checked_games, spec_of
from boardlab.simulation.rows import Rows
from boardlab.ui.explorers.rules_lab_knobs import HABITS, RULES, Knob
from boardlab.widgets.base import Message, Widget, bundle, figure_json

#: The page asks for one slice of games after another, so that its controls are never dead.
_SLICE_SECONDS = 0.6
_OWN = "own"
_CARDS = {"length": "median_rounds", "first": "first_wins", "endless": "unfinished"}


class RulesLab(Widget):
    """The arguments are those of `simulation.compare_rules`, and only set where it starts.

    `.comparison` holds what it has played so far.
    """

    _esm = bundle("dom.js", "plot.js", "rules_lab.js", "base.css", "rules_lab.css")

    _controls = traitlets.Dict().tag(sync=True)
    _chain = traitlets.Dict().tag(sync=True)
    _results = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        game: str = "monopoly",
        change: Mapping[str, Any] | object = None,
        games: int = 300,
        *,
        rules: object = None,
        board: object = None,
        new_board: object = None,
        players: int | None = None,
        bots: object = None,
        seed: int | None = 1,
        max_rounds: int = 300,
        lang: str = "en",
    ) -> None:
        plan = comparison_plan(
            game, change, rules, board, new_board, players, bots, seed, max_rounds
        )
        self._games = checked_games(games, len(SIDES))
        super().__init__(lang)
        self._given = {"game": game, "rules": rules, "board": board, "new_board": new_board}
        self._own_bots = bots
        self._settings: dict[str, Any] = {
            "game": game,
            "change": plan.setups[1].rules,
            "players": len(plan.names),
            "bots": game_type(game).SPEC.default_bot if bots is None else _OWN,
            "max_rounds": plan.max_rounds,
        }
        self._seed = plan.seed
        self._habit = HABITS[game][1][0]
        self._begin(self._settings)

    @property
    def comparison(self) -> Comparison:
        return Comparison(self._plan, self._rows)

    def _begin(self, settings: dict[str, Any], habit: str | None = None) -> None:
        """Take new settings, or raise and keep the old ones."""
        given = self._given if settings["game"] == self._given["game"] else {}
        bots = {_OWN: self._own_bots, Loner.NAME: Loner}.get(settings["bots"], settings["bots"])
        plan = comparison_plan(
            settings["game"],
            settings["change"],
            given.get("rules"),
            given.get("board"),
            given.get("new_board"),
            settings["players"],
            bots,
            self._seed,
            settings["max_rounds"],
        )
        habit = habit or self._habit
        chain = self._chain_card(Comparison(plan, Rows()), plan.spec.name, habit)
        self._settings, self._plan, self._habit = settings, plan, habit
        self._rows, self._goal = Rows(), 0
        with self.hold_sync():
            self._chain = chain
            self._draw_controls()
            self._draw_results()

    def _on_set(self, message: Message) -> None:
        name, settings = message["name"], self._settings
        knob = next(knob for group in self._knobs().values() for knob in group if knob.name == name)
        try:
            value = knob.read(message["value"])
            if name == "games":
                self._games = value
            elif name == "habit":
                self._chain = self._chain_card(self.comparison, self._plan.spec.name, value)
                self._habit = value
            elif name == "game":
                players = min(max(settings["players"], 2), spec_of(value).seats[-1])
                bots = game_type(value).SPEC.default_bot
                fresh = {"game": value, "change": None, "bots": bots, "players": players}
                self._begin(settings | fresh, HABITS[value][1][0])
            elif name in settings:
                self._begin(settings | {name: value})
            elif value != knob.value:
                change = vars(self._plan.setups[1].rules) | {name: value}
                self._begin(settings | {"change": change})
        finally:
            self._draw_controls()

    def _on_reset(self, message: Message) -> None:
        self._begin(self._settings | {"change": None})

    def _on_play(self, message: Message) -> None:
        self._goal = len(self._rows) + len(SIDES) * self._games
        self._draw_results()

    def _on_stop(self, message: Message) -> None:
        self._goal = len(self._rows)
        self._draw_results()

    def _on_more(self, message: Message) -> None:
        # Two views of one lab both ask, and one answer serves them both.
        if message["played"] != self._results["played"] or len(self._rows) >= self._goal:
            return
        rows, until = self._rows, time.monotonic() + _SLICE_SECONDS
        try:
            while len(rows) < self._goal and (len(rows) % len(SIDES) or time.monotonic() < until):
                rows.add(self._plan.play(len(rows)))
        except BaseException:
            rows.keep_whole_deals(len(SIDES))
            self._goal = len(rows)
            raise
        finally:
            self._draw_results()

    def _knobs(self) -> dict[str, list[Knob]]:
        settings, game = self._settings, self._plan.spec.name
        bots = [game_type(game).SPEC.default_bot, *[Loner.NAME] * (game == Loner.GAME), "random"]
        bots += [_OWN] * (self._own_bots is not None and game == self._given["game"])
        table = {
            "game": tuple(GAMES),
            "players": range(2, min(6, spec_of(game).seats[-1]) + 1),
            "bots": bots,
            "max_rounds": (100, 300, 1000),
            "games": (100, 300, 1000, 3000),
        }
        now = settings | {"games": self._games}

        def rule(name: str, side: int) -> Any:
            board, rules, _ = self._plan.setups[side]
            value = getattr(rules, name)
            return getattr(board, name, None) if value is None else value

        return {
            "rules": [Knob(n, kind, rule(n, 1), rule(n, 0)) for n, kind in RULES[game].items()],
            "table": [Knob(name, kind, now[name], now[name]) for name, kind in table.items()],
            "chain": [Knob("habit", HABITS[game][1], self._habit, self._habit)],
        }

    def _draw_controls(self) -> None:
        currency = self._plan.setups[1].board.currency
        groups = {
            group: [knob.drawn(self.say, currency) for knob in knobs]
            for group, knobs in self._knobs().items()
        }
        # The count changes each time, so that a refused entry is put back on the page.
        drawn = self._controls.get("drawn", 0) + 1
        self._controls = groups | {"words": self.say.section("simulation.lab"), "drawn": drawn}

    def _chain_card(self, comparison: Comparison, game: str, habit: str) -> dict[str, str]:
        say, has_jail = self.say, game == "monopoly"
        shares = comparison.landing(**{HABITS[game][0]: habit})
        if "change" not in shares:
            note = ""
        elif shares["change"].abs().max() < 1e-12:
            note = say("simulation.chain.same")
        else:
            row: Any = shares["change"].abs().idxmax()
            in_jail = has_jail and row == shares.index[-1]
            note = say(
                "simulation.chain.jail" if in_jail else "simulation.chain.square",
                square=int(row),
                **{side: say.percent(shares[side][row], 2) for side in SIDES},
            )
        return {"note": note, "figure": figure_json(charts.landing(shares, self.lang, has_jail))}

    def _draw_results(self) -> None:
        say, played = self.say, len(self._rows) // len(SIDES)
        running = len(self._rows) < self._goal
        comparison = self.comparison
        cards = {name: self._card(comparison, name, running) for name in _CARDS} if played else {}
        self._results = {
            "played": played,
            "goal": self._goal // len(SIDES),
            "running": running,
            "status": say("simulation.status", games=played) if played else "",
            "cards": cards,
        }

    def _card(self, comparison: Comparison, name: str, running: bool) -> dict[str, Any]:
        say, measure = self.say, _CARDS[name]
        *sides, change = comparison.estimates(measure)
        lines = [
            [say(f"simulation.side.{side}"), *self._written(estimate, measure, side == "change")]
            for side, estimate in zip((*SIDES, "change"), (*sides, change), strict=True)
        ]
        verdict = "up" if change.low > 0 else "down" if change.high < 0 else "unclear"
        note = say(f"simulation.verdict.{name}.{verdict}")
        if name == "length":
            figure = charts.length(comparison, self.lang)
            if max(side.value for side in comparison.estimates("unfinished")[:2]) >= 0.5:
                note += " " + say("simulation.verdict.cut_off")
        else:
            figure = charts.share(comparison, measure, self.lang)
        # Looked at after every slice, chance alone would sooner or later give a verdict.
        return {"lines": lines, "note": "" if running else note, "figure": figure_json(figure)}

    def _written(self, estimate: Estimate, measure: str, signed: bool) -> tuple[str, str]:
        say = self.say

        def written(value: float) -> str:
            if math.isinf(value):
                return "∞" if value > 0 else "−∞"
            if measure == "median_rounds":
                text = say.number(value, int(round(value, 1) % 1 != 0))
            else:
                text = say.number(100 * value, 1) if signed else say.percent(value)
            return f"+{text}" if signed and value > 0 else text

        value, low, high = estimate
        text = written(value)
        if signed and measure != "median_rounds":
            text = say("simulation.points", points=text)
        return text, say("simulation.interval", low=written(low), high=written(high))
