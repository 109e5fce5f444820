"""One rule at several values, on the same dice."""

from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING, Any

from boardlab._base.errors import BadInput, brief_repr
from boardlab._base.text import Phrase
from boardlab.simulation import plan as planning
from boardlab.simulation.house_rules import MEASURES, changed_rules, estimate, known_rule
from boardlab.simulation.intervals import Estimate
from boardlab.simulation.rows import Rows
from boardlab.simulation.running import Jobs, run, warn_interrupted

if TYPE_CHECKING:
    import pandas as pd

MAX_VALUES = 100


def sweep(
    game: object,
    rule: str,
    values: Iterable[Any],
    games: int = 500,
    *,
    rules: object = None,
    board: object = None,
    players: int | None = None,
    bots: object = None,
    seed: int | None = 1,
    jobs: Jobs = 1,
    max_rounds: int | None = None,
    progress: bool = True,
) -> "pd.DataFrame":
    """Play `games` games at each value of a rule. The other arguments are those of `simulate`.

    Returns a row for each value. Each measure of `Comparison.summary` has the columns `value`,
    `low` and `high`: its 95% interval.
    """
    import pandas as pd

    listed = list(islice(values, MAX_VALUES + 1)) if pd.api.types.is_list_like(values) else []
    if not 1 <= len(listed) <= MAX_VALUES:
        raise BadInput(Phrase("simulation.input.values", most=MAX_VALUES, got=brief_repr(values)))
    # np.linspace gives floats, and most rules are whole numbers.
    listed = [int(one) if isinstance(one, float) and one.is_integer() else one for one in listed]
    games = planning.checked_games(games, len(listed))
    spec = planning.spec_of(game)
    names = planning.player_names(spec, players, bots)
    usual = planning.checked_settings(spec, names, board, rules, seed, max_rounds)
    seated, setups = planning.seated_bots(spec, bots, names), []
    rule = known_rule(spec, usual.rules, rule)
    for value in listed:
        changed = changed_rules(spec, usual.rules, {rule: value})
        planning.checked_settings(spec, names, usual.board, changed, seed, max_rounds)
        setups.append(planning.Setup(usual.board, changed, seated))

    rows = Rows()
    complete = run(planning.make_plan(usual, setups), len(setups) * games, jobs, progress, rows.add)
    rows.keep_whole_deals(len(setups))
    if not complete:
        warn_interrupted(len(rows), len(setups) * games)
    frames = (rows.frame(place, len(setups)) for place in range(len(setups)))
    lines = [
        [end for measure in MEASURES for end in estimate(frame, measure, usual.max_rounds)]
        for frame in frames
    ]
    # Among numbers, pandas would turn None into NaN.
    labels = pd.Series(listed, dtype=object) if any(one is None for one in listed) else listed
    index = pd.Index(labels, name=rule, tupleize_cols=False)
    return pd.DataFrame(lines, index, pd.MultiIndex.from_product([MEASURES, Estimate._fields]))
