import numpy as np
import pytest
from hypothesis import given

from boardlab import BoardlabError, monopoly
from boardlab.markov import Chain
from boardlab.plots import chains, chains_layout
from boardlab.widgets import Chart
from tests.markov.chains import lazy_ring, matrices, oz, quick, ruin, snakes_and_ladders


def every_chart(chain, lang="en"):
    first, last = chain.states[0], chain.states[-1]
    yield chains.graph(chain, lang=lang)
    yield chains.matrix(chain, lang=lang)
    yield chains.steps(chain, first, 5, lang=lang)
    yield chains.convergence(chain, lang=lang)
    yield chains.hitting_time(chain, last, first, lang=lang)
    yield chains.visits(chain.count_visits(9, seed=1), chain.stationary(), lang=lang)


def node_names(figure):
    return next(trace.text for trace in figure.data if trace.mode == "text")


@quick
@given(matrices())
def test_every_arrow_runs_from_its_source_to_the_rim_of_its_target(rows):
    matrix = np.array(rows, dtype=float)
    points, radius = chains_layout.places(matrix), chains_layout.RADIUS
    arrows = chains_layout.arrows(matrix, points)
    assert [(a.source, a.target) for a in arrows] == list(zip(*matrix.nonzero(), strict=True))
    for arrow in arrows:
        for end, state in ((arrow.line[0], arrow.source), (arrow.head[0], arrow.target)):
            assert np.linalg.norm(end - points[state]) == pytest.approx(radius, abs=4)
        assert np.linalg.norm(arrow.line[:, None] - points, axis=2).min() > radius


def test_a_small_graph_writes_each_chance_in_the_readers_language():
    figure = chains.graph(oz(), lang="hu")
    assert node_names(figure) == ("rain", "nice", "snow")
    assert sorted(note.text for note in figure.layout.annotations) == ["0,25"] * 4 + ["0,5"] * 4


def test_a_large_graph_is_lumped_and_says_so():
    figure = chains.graph(monopoly.chain(jail="stay"))
    assert node_names(figure) == tuple(str(square) for square in range(40) if square != 30)
    assert "120 states in 39 groups" in figure.layout.title.text
    assert "3 likeliest" in figure.layout.title.text
    assert node_names(chains.graph(lazy_ring(120)))[:2] == ("0–5", "6–11")
    assert node_names(chains.graph(lazy_ring(120), by=lambda state: state // 60)) == ("0", "1")


def test_the_matrix_has_sources_as_rows_and_leaves_zeros_blank():
    np.testing.assert_array_equal(chains.matrix(oz()).data[0].z[1], [0.5, np.nan, 0.5])


def test_a_long_axis_names_the_state_that_stands_out():
    chain = monopoly.chain(jail="stay")
    for figure in (chains.matrix(chain), chains.steps(chain, chain.states[0], 2)):
        assert "jail 1" in figure.layout.xaxis.ticktext


def test_the_slider_holds_each_steps_distribution():
    figure = chains.steps(oz(), "nice", 2, by={"rain": "bad", "snow": "bad"})
    shown = [stop.args[0]["y"][0] for stop in figure.layout.sliders[0].steps]
    assert shown == [[0, 1], [1, 0], [0.75, 0.25]]
    assert figure.data[1].y == pytest.approx([0.8, 0.2])


def test_convergence_shows_the_distance_and_the_second_eigenvalue():
    distance, slope = chains.convergence(oz(), "nice", 3).data
    np.testing.assert_allclose(distance.y, 0.8 * 0.25 ** np.arange(4))
    np.testing.assert_allclose(slope.y, 0.25 ** np.arange(4))
    assert "period 2" in chains.convergence(Chain([[0, 1], [1, 0]])).layout.title.text


def test_a_hitting_times_title_gives_the_mean_or_the_chance_of_never():
    assert "39.23" in chains.hitting_time(snakes_and_ladders(), 100, 0).layout.title.text
    assert "66.7%" in chains.hitting_time(ruin(3), 3, 1).layout.title.text


@pytest.mark.parametrize("lang", ["en", "hu"])
def test_names_stay_text(lang):
    for figure in every_chart(Chain(oz().matrix(), ["<img src=x>", "$x$", "%{y}"]), lang):
        page = Chart(figure)._parts["/page"]
        assert "<img" not in page and "u003cimg" not in page and "$x$" not in page


@pytest.mark.parametrize("rows", [[[1]], [[0, 1], [1, 0]], [[0, 1], [0, 1]], [[0.5, 0.5]] * 2])
def test_degenerate_chains_are_drawn(rows):
    assert all(figure.data for figure in every_chart(Chain(rows)))


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: chains.graph([[1]]), "A Chain is needed"),
        (lambda: chains.graph(lazy_ring(60), by=str), "at most 50 groups"),
        (lambda: chains.matrix(lazy_ring(501)), "at most 500 states"),
        (lambda: chains.convergence(ruin(3)), "closed classes"),
    ],
)
def test_what_cannot_be_drawn_is_refused(draw, message):
    with pytest.raises(BoardlabError, match=message):
        draw()
