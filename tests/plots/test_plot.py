"""The chart builder."""

import copy
import json
import pickle
from fractions import Fraction

import numpy as np

from boardlab.plots import theme
from boardlab.plots.plot import Plot


def everything():
    plot = Plot("hu", "<b>$title$", "x", "y", percent=True, xaxis={"dtick": 1})
    plot.bars(np.arange(2), [Fraction(1, 4), np.float64(0.75)], name="<i>seen")
    plot.line([0, 1], [0, 1], line={"dash": "dot"}).band([0, 1], [1, 2], [3, 4])
    return plot.dots([0, 1], [1, 1], size=[7, 14]).across("x", Fraction(1, 2), name="mean")


def test_a_plot_is_plain_data_that_plotly_accepts():
    plot = everything()
    assert json.loads(json.dumps(plot))["data"][0]["y"] == [0.25, 0.75]
    assert pickle.loads(pickle.dumps(plot)).enlarged() == plot.enlarged()
    figure = plot.figure()
    assert (figure.layout.xaxis.dtick, figure.layout.xaxis.title.text) == (1, "x")
    assert (figure.data[1].line.color, figure.data[1].line.dash) == (theme.OBSERVED, "dot")
    assert (figure.data[2].x, figure.data[2].y) == ((0, 1, 1, 0), (3, 4, 2, 1))
    assert figure.layout.shapes[0].x0 == 0.5


def test_titles_and_names_stay_text():
    plot = everything()
    assert plot["layout"]["title"]["text"] == "&lt;b&gt;&#36;title&#36;"
    assert plot["data"][0]["name"] == "&lt;i&gt;seen"


def test_only_a_name_brings_a_legend():
    assert not Plot().line([0], [0])["layout"]["showlegend"]
    assert Plot().line([0], [0], name="seen")["layout"]["showlegend"]


def test_an_enlarged_plot_is_a_copy_with_all_its_text_at_one_size():
    plot = everything()
    before, large = copy.deepcopy(plot), plot.enlarged(28).figure()
    assert plot == before
    layout = large.layout
    parts = layout, layout.title, layout.legend, layout.xaxis.title, layout.yaxis.title
    assert {part.font.size for part in parts} == {layout.xaxis.tickfont.size} == {28}
    assert large.data[3].marker.size == (14, 28)
