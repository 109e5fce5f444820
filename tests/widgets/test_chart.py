import gzip
import json
from fractions import Fraction

import pandas as pd
import plotly.graph_objects as go
import plotly.offline
import pytest

from boardlab import BoardlabError, widgets
from boardlab.plots import theme
from boardlab.ui import plotlyjs
from boardlab.widgets import Chart
from tests.screens import Visit


def send(widget, **message):
    widget._handle_custom_msg(message, [])


def test_a_page_gets_plotly_once_however_many_charts_ask(monkeypatch):
    sent = []
    monkeypatch.setattr(Chart, "send", lambda self, content, buffers: sent.extend(buffers))
    for ticket in ("page", "page", "page", "reloaded page"):
        send(Chart(), type=plotlyjs.REQUEST, ticket=ticket)
    assert len(sent) == 2
    assert gzip.decompress(sent[0]).decode() == plotly.offline.get_plotlyjs()


def test_a_chart_holds_neither_plotly_nor_its_template():
    chart = Chart(go.Figure(go.Bar(y=[1, 2])))
    assert Visit(chart).props("chart") == [{"data": [{"type": "bar", "y": [1, 2]}], "layout": {}}]
    state = chart.get_state()
    assert len(json.dumps(state.pop("_esm"))) < 54_000
    assert len(json.dumps(state)) < 7_500


def test_exact_results_and_gaps_can_be_drawn():
    exact = pd.Series([Fraction(1, 4), Fraction(3, 4)])
    figure = theme.figure().add_bar(x=[float("nan"), 1], y=exact)
    assert Visit(Chart(figure)).props("chart")[0]["data"] == [
        {"type": "bar", "x": [None, 1], "y": [0.25, 0.75]}
    ]


@pytest.mark.parametrize("zone", [None, "Europe/Budapest"])
@pytest.mark.parametrize("unit", ["s", "ns"])
@pytest.mark.parametrize("wrap", [go.Figure, dict])
def test_dates_stay_dates(zone, unit, wrap):
    days = pd.date_range("2024-03-01", periods=2, tz=zone, unit=unit)
    figure = wrap({"data": [{"x": days}, {"x": pd.Series(days)}]})
    for trace in Visit(Chart(figure)).props("chart")[0]["data"]:
        assert [day[:13] for day in trace["x"]] == ["2024-03-01T00", "2024-03-02T00"]


def test_what_is_no_figure_is_refused_and_the_chart_stays():
    figure = theme.figure()
    chart = Chart(figure)
    with pytest.raises(BoardlabError, match="plotly figure; got DataFrame"):
        chart.show(pd.DataFrame())
    assert chart.figure is figure


@pytest.mark.parametrize("name", widgets.__all__)
def test_every_exported_name_exists(name):
    assert callable(getattr(widgets, name))
