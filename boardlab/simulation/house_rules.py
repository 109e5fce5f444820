"""The rules lab: what a house rule does to the chain, to a game's length and to who wins."""

import dataclasses
import math
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from boardlab._base.errors import BadInput, brief_repr, one_of
from boardlab._base.text import Phrase
from boardlab.engine.spec import GameSpec
from boardlab.simulation import intervals, plan as planning
from boardlab.simulation.intervals import Estimate
from boardlab.simulation.plan import Plan
from boardlab.simulation.rows import Rows
from boardlab.simulation.running import Jobs, run, warn_interrupted

if TYPE_CHECKING:
    import pandas as pd

    from boardlab.markov import Chain

SIDES = ("before", "after")
MEASURES = ("median_rounds", "mean_rounds", "first_wins", "unfinished")


def compare_rules(
    game: object,
    change: Mapping[str, Any] | object = None,
    games: int = 500,
    *,
    rules: object = None,
    board: object = None,
    new_board: object = None,
    players: int | None = None,
    bots: object = None,
    seed: int | None = 1,
    jobs: Jobs = 1,
    max_rounds: int | None = None,
    progress: bool = True,
) -> "Comparison":
    """Play `games` games before a change and as many after it, on the same dice.

    change: the rules to change, such as {"free_parking_pot": True}, or whole new `Rules`.
    rules, board: as they are before the change.
    new_board: the board after it, if that is what changes.

    The other arguments are those of `simulate`.
    """
    games = planning.checked_games(games, len(SIDES))
    plan = comparison_plan(game, change, rules, board, new_board, players, bots, seed, max_rounds)
    rows = Rows()
    complete = run(plan, len(SIDES) * games, jobs, progress, rows.add)
    rows.keep_whole_deals(len(SIDES))
    if not complete:
        warn_interrupted(len(rows), len(SIDES) * games)
    return Comparison(plan, rows, interrupted=not complete)


def comparison_plan(
    game: object,
    change: object,
    rules: object,
    board: object,
    new_board: object,
    players: int | None,
    bots: object,
    seed: int | None,
    max_rounds: int | None,
) -> Plan:
    spec = planning.spec_of(game)
    names = planning.player_names(spec, players, bots)
    before = planning.checked_settings(spec, names, board, rules, seed, max_rounds)
    next_board, next_rules = spec.board_and_rules(
        before.board if new_board is None else new_board, rules
    )
    next_rules = changed_rules(spec, next_rules, change)
    after = planning.checked_settings(spec, names, next_board, next_rules, seed, max_rounds)
    seated = planning.seated_bots(spec, bots, names)
    setups = [planning.Setup(side.board, side.rules, seated) for side in (before, after)]
    return planning.make_plan(before, setups)


def known_rule(spec: GameSpec, rules: Any, name: object) -> str:
    known = [field.name for field in dataclasses.fields(rules)]
    if not known:
        raise BadInput(Phrase("simulation.input.no_rules", game=spec.name))
    return one_of(name, "A rule", known)


def changed_rules(spec: GameSpec, rules: Any, change: object) -> Any:
    if isinstance(change, Mapping):
        changes = {known_rule(spec, rules, name): value for name, value in change.items()}
        return dataclasses.replace(rules, **changes)
    if not (change is None or isinstance(change, spec.rules_type)):
        raise BadInput(Phrase("simulation.input.change", game=spec.name, got=brief_repr(change)))
    return rules if change is None else change


def estimate(games: "pd.DataFrame", measure: str, max_rounds: int) -> Estimate:
    if measure != "median_rounds":
        method = intervals.mean if measure == "mean_rounds" else intervals.share
        return method(_values(games, measure))
    found = intervals.median(games["rounds"])
    # A stopped game would have gone on, for nobody knows how long.
    unbounded = found.high >= max_rounds and not games["finished"].all()
    return found._replace(high=math.inf) if unbounded else found


class Comparison:
    """What `compare_rules` found. Each of its parts has a "before" and an "after".

    games: the rows of `simulate`, by side and game.
    par: the share of games that the first player would win with no advantage.
    """

    def __init__(self, plan: Plan, rows: Rows, interrupted: bool = False) -> None:
        import pandas as pd

        self._spec = plan.spec
        self._frames = [rows.frame(side, len(SIDES)) for side in range(len(SIDES))]
        self.games = pd.concat(self._frames, keys=SIDES, names=["side"])
        self.boards = {side: setup.board for side, setup in zip(SIDES, plan.setups, strict=True)}
        self.rules = {side: setup.rules for side, setup in zip(SIDES, plan.setups, strict=True)}
        self.par = 1 / len(plan.names)
        self.seed, self.max_rounds, self.interrupted = plan.seed, plan.max_rounds, interrupted

    def chains(self, **options: Any) -> dict[str, "Chain"]:
        """A token's exact chain on each side. The options are those of the game's `chain`."""
        return {side: self._model("chain", side, options) for side in SIDES}

    def landing(self, **options: Any) -> "pd.DataFrame":
        """Each square's exact long-run share. The options are those of the game's `landing`."""
        import pandas as pd

        frame = pd.DataFrame({side: self._model("landing", side, options) for side in SIDES})
        if len(self.boards["before"].squares) != len(self.boards["after"].squares):
            # A square's number no longer means the same on both sides.
            return frame
        return frame.assign(change=frame["after"] - frame["before"])

    @cached_property
    def summary(self) -> "pd.DataFrame":
        """By measure: the value before, after and their `change`, each with its 95% interval.

        A game that the round limit stopped is `unfinished`. It counts with the rounds that it had,
        so then `mean_rounds` is too low; and it counts as won by the richest player.
        """
        import pandas as pd

        columns = pd.MultiIndex.from_product([(*SIDES, "change"), Estimate._fields])
        lines = [[end for part in self.estimates(name) for end in part] for name in MEASURES]
        return pd.DataFrame(lines, pd.Index(MEASURES, name="measure"), columns)

    def estimates(self, measure: str) -> tuple[Estimate, Estimate, Estimate]:
        """One line of the summary: before, after and the change."""
        one_of(measure, "measure", MEASURES)
        old, new = (estimate(frame, measure, self.max_rounds) for frame in self._frames)
        if measure == "median_rounds":
            return old, new, _unpaired_change(old, new)
        before, after = (_values(frame, measure) for frame in self._frames)
        if measure == "mean_rounds":
            return old, new, intervals.mean(after - before)
        return old, new, intervals.bounded_mean(after - before, -1, 1)

    def _model(self, name: str, side: str, options: dict[str, Any]) -> Any:
        if (model := self._spec.part(name)) is None:
            raise BadInput(Phrase("simulation.input.no_model", game=self._spec.name))
        return model(board=self.boards[side], rules=self.rules[side], **options)

    def _shown(self) -> "pd.DataFrame":
        import pandas as pd

        def written(measure: str, part: Estimate) -> str:
            style = "{:.1f}" if measure.endswith("rounds") else "{:.1%}"
            return f"{style} ({style} to {style})".format(*part)

        lines = [[written(name, part) for part in self.estimates(name)] for name in MEASURES]
        return pd.DataFrame(lines, list(MEASURES), [*SIDES, "change"])

    def __repr__(self) -> str:
        return self._shown().to_string()

    def _repr_html_(self) -> str:
        return self._shown().to_html()


def _values(games: "pd.DataFrame", measure: str) -> "pd.Series[float]":
    if measure == "first_wins":
        return (games["winner"] == games["first"]).fillna(False).astype(float)
    return (~games["finished"] if measure == "unfinished" else games["rounds"]).astype(float)


def _unpaired_change(old: Estimate, new: Estimate) -> Estimate:
    """Newcombe's way to join two intervals. It takes no credit for the shared dice."""
    change = new.value - old.value
    down = math.hypot(new.value - new.low, old.high - old.value)
    up = math.hypot(new.high - new.value, old.value - old.low)
    return Estimate(change, change - down, change + up)
