import tracemalloc

import pytest

from boardlab import simulate
from boardlab.simulation.plan import Outcome
from boardlab.simulation.rows import Rows

WON = Outcome(2, 100, 25, 1, "last_player")
TIED = Outcome(None, 8, 2, 0, "round_limit", ((1, "raised"),))


def test_a_row_that_an_interrupt_cut_short_is_left_out():
    class Interrupting(tuple):
        def __iter__(self):
            raise KeyboardInterrupt

    rows = Rows()
    rows.add(WON)
    with pytest.raises(KeyboardInterrupt):
        rows.add(TIED._replace(fouls=Interrupting(TIED.fouls)))
    assert rows.frame().turns.tolist() == [100]
    rows.add(WON._replace(turns=50))
    assert rows.frame().turns.tolist() == [100, 50]


def test_dropping_half_a_deal_drops_its_fouls():
    rows = Rows()
    for outcome in (WON, TIED, TIED):
        rows.add(outcome)
    rows.keep_whole_deals(2)
    rows.add(WON)
    assert [rows.fouled(game, 1) for game in range(3)] == [False, True, False]
    assert rows.frame(0, 2).ending.tolist() == ["last_player"] * 2


def test_the_last_table_is_made_of_the_rows_and_not_beside_them():
    Rows().frame()
    rows, games = Rows(), 20_000
    for _ in range(games):
        rows.add(WON)
    tracemalloc.start()
    table = rows.frame(last=True)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < table.memory_usage().sum() / 2


def test_the_result_can_be_changed_like_any_table():
    table = simulate("monopoly", 2, max_rounds=2)
    table.loc[0, ["winner", "turns", "ending"]] = [3, 7, "mine"]
    table.loc[2] = table.loc[0]
    assert table.loc[2, ["winner", "turns", "ending"]].tolist() == [3, 7, "mine"]
