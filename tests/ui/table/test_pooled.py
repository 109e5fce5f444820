import pandas as pd
import plotly.graph_objects as go
import pytest

from boardlab import firstflat, monopoly
from boardlab.ui.table.pooled import pooled


def played(kind, rules=None):
    return [
        kind.Game(list("ABC"), None, rules, seed, bots="random", max_rounds=60) for seed in range(3)
    ]


def test_landings_and_tries_in_jail_are_counted_over_all_tables():
    games = played(monopoly)
    events = pd.concat(game.events() for game in games)
    landings, jail = pooled(games)
    assert sum(landings.counts) == (events["kind"] == "rest").sum()
    assert sum(landings.expected) == pytest.approx(sum(landings.counts))
    assert sum(jail.counts) == len(events.query("kind == 'freed' and detail == 'double'")) > 0
    assert sum(jail.expected) == pytest.approx(
        len(events.query("kind == 'roll' and detail == 'jail'")) / 6
    )
    assert go.Figure(jail.figure).data[1].y == pytest.approx([1 / 6] * 3)


def test_lottery_tickets_are_counted_and_other_rules_are_kept_apart():
    games = played(firstflat)
    hits = pd.concat(game.events() for game in games).query("kind == 'lottery'")["amount"]
    found = pooled([*games, *played(firstflat, firstflat.Rules.quick())], "hu")
    assert [counted.name for counted in found] == ["landings", "lottery", "luck"] * 2
    assert found[1].counts[0] == (hits == 0).sum() > 0
    assert found[1].expected[0] == pytest.approx(len(hits) * 5 / 6)
