import plotly.graph_objects as go
import pytest

from boardlab import BoardlabError, firstflat
from boardlab.widgets import LotteryExplorer
from tests.screens import Visit, words


def bars(page):
    figure = page.props("chart")[1]
    return words(*figure["layout"]["xaxis"]["ticktext"]), figure["data"]


def test_the_running_mean_settles_on_the_exact_one():
    page = Visit(LotteryExplorer(seed=1))
    for tickets in ("1", "100", "1,000,000"):
        page.click(f"Buy {tickets}")
    running, payouts = (go.Figure(figure).data for figure in page.props("chart"))
    assert (running[0].x[0], running[0].x[-1]) == (1, 1_000_101)
    assert len(running[0].x) < 400
    assert running[1].y[0] == pytest.approx(4975 / 1944)
    # Four standard errors of the mean of a million tickets.
    assert running[0].y[-1] == pytest.approx(4975 / 1944, abs=4 * 39.73 / 1000)
    paid = sum(
        count * prize
        for count, prize in zip(payouts[0].customdata, [0, 5, 25, 125, 625, 3125], strict=True)
    )
    assert running[0].y[-1] == pytest.approx(paid / 1_000_101)


def test_the_graph_shows_each_step_of_the_streak():
    drawn = Visit(LotteryExplorer()).text("graph")
    assert (drawn.count("1/6"), drawn.count("5/6")) == (5, 5)
    assert "3,125" in drawn


def test_without_a_cap_the_variance_is_infinite():
    page = Visit(LotteryExplorer(lang="hu", seed=1))
    page.fill("cap", "")
    assert not page.send({"type": "buy", "tickets": 1_000_000})
    assert "Várható érték 4,167" in page.text()
    assert "Szórás ∞" in page.text()


def test_what_is_typed_is_what_is_bought():
    explorer = LotteryExplorer(seed=1)
    page = Visit(explorer)
    page.fill("sides", "20")
    page.click("Buy 1,000,000")
    assert explorer.design.sides == 20
    assert bars(page)[1][0]["y"][0] == pytest.approx(19 / 20, abs=0.001)


def test_a_fair_design_is_called_fair_and_equal_prizes_share_a_bar():
    page = Visit(LotteryExplorer())
    assert "the buyer gains 1.559 Ft" in page.text()
    page.fill("factor", "1")
    assert "the buyer loses 0.167 Ft" in page.text()
    page.fill("prizes", "6")
    page.fill("cap", "")
    assert "Fair:" in page.text()
    names, (_, theory) = bars(page)
    assert (names, theory["y"]) == ("0 Ft 6 Ft", pytest.approx([5 / 6, 1 / 6]))


@pytest.mark.parametrize(("name", "value"), [("sides", "1"), ("stake", "cheap"), ("cap", "999")])
def test_a_design_that_cannot_be_is_refused_and_the_tickets_stay(name, value):
    explorer = LotteryExplorer(seed=1)
    page = Visit(explorer)
    page.click("Buy 100")
    page.fill(name, value)
    page.send({"type": "buy", "tickets": 100})
    assert words(*page.elements("bl-problem")) and "Buy 100" not in page.buttons()
    assert explorer.design == firstflat.Lottery()
    assert "Tickets 100" in page.text()


def test_the_most_extreme_design_is_shown_in_short_figures():
    page = Visit(LotteryExplorer(firstflat.Lottery(sides=2, factor=100, cap=50), seed=1))
    page.click("Buy 1,000,000")
    assert "5.0·10¹² Ft" in bars(page)[0]
    assert max(map(len, page.text().split())) < 16


def test_a_design_must_be_a_lottery():
    with pytest.raises(BoardlabError, match="Lottery"):
        LotteryExplorer("fair")


def test_a_number_out_of_range_is_called_what_the_form_calls_it():
    page = Visit(LotteryExplorer(lang="hu"))
    page.fill("sides", "1")
    assert words(*page.elements("bl-problem")).startswith("„A kocka lapszáma”")
