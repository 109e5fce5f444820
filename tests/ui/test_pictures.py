"""Games, boards and charts as pictures that stand by themselves."""

import re
import struct
from xml.etree import ElementTree

import plotly.graph_objects as go
import pytest

import boardlab
from boardlab import firstflat, heat_map, monopoly, save_picture, simulation
from boardlab._games import GAMES, game_type
from boardlab.kit.games.pig import pig
from boardlab.markov import Chain, die, distribution
from boardlab.plots import chains, games, kit, rules_lab, theme
from boardlab.plots.svg.shapes import Picture
from boardlab.ui.markup import to_html
from boardlab.widgets import Chart
from tests.lesson.student import Student

WEATHER = Chain.from_weights({"sun": {"sun": 4, "rain": 1}, "rain": {"sun": 2, "rain": 3}})


def parsed(thing):
    svg = thing._repr_svg_()
    assert not re.search(r"var\(| class=|<script|href=|\bnan\b", svg)
    return ElementTree.fromstring(svg)


def texts(thing):
    return [" ".join(one.itertext()) for one in parsed(thing).findall(".//{*}text")]


def tints(picture):
    tinted = parsed(picture).findall(".//{*}rect[@fill='#ff5a00']")
    return [float(one.get("opacity")) for one in tinted]


def kept(widget):
    return " ".join(
        part.svg if isinstance(part, Picture) else to_html(part) for part in widget._still()
    )


@pytest.mark.parametrize("name", GAMES)
def test_every_game_draws_itself_and_a_name_stays_text(name):
    kind = game_type(name)
    game = kind(["<b>A&amp;", "Béla"][: kind.SPEC.seats[-1]], seed=1)
    events = len(game.journal.events)
    assert "<b>A&amp;" in texts(game)
    assert len(game.journal.events) == events


def test_a_picture_shows_the_position():
    anna = {"square": "Boardwalk", "cash": 1_234, "deeds": ["Park Place"]}
    game = monopoly.Game(["Anna", "Béla"], "us", position={"players": {"Anna": anna}})
    assert {"Boardwalk", "$1,234"} <= set(texts(game)) & set(texts(game.view))
    assert texts(game).count("Anna") == 2  # Her name is in the middle, and on her deed.
    assert "6.22%" in texts(game.board)  # The jail has 2.27% visitors and 3.95% prisoners.


def test_a_heat_map_takes_squares_by_number_or_by_name():
    by_name = heat_map("monopoly", monopoly.landing(turns=2, names="hu"))
    assert by_name.svg == heat_map("monopoly", monopoly.landing(turns=2)).svg
    assert "17" in texts(heat_map("monopoly", {"Jail": 17}))
    with pytest.raises(boardlab.BoardlabError, match="a number for each square"):
        heat_map("monopoly", {3: "many"})


def test_equal_chances_get_equal_tints():
    found = tints(heat_map("firstflat", firstflat.landing()))
    assert len(found) == 22 and len(set(found)) == 1


def test_bars_are_as_long_as_their_values():
    figure = theme.figure().add_bar(x=["a", "b"], y=[1, 3], marker_color="#123456")
    bars = parsed(figure).findall(".//{*}path[@fill='#123456']")
    corners = [list(map(float, re.findall(r"[\d.]+", bar.get("d")))) for bar in bars]
    short, tall = (max(each[1::2]) - min(each[1::2]) for each in corners)
    assert tall == pytest.approx(3 * short, rel=0.01)


def test_every_shipped_chart_can_be_saved(tmp_path):
    run = boardlab.simulate(games=3, record=["wealth", "deeds"])
    flats = boardlab.simulate("firstflat", games=2, record="jackpot", max_rounds=20)
    change = simulation.compare_rules("monopoly", {"salary": 0}, games=2, max_rounds=20)
    of_games = games.length, games.wealth, games.inequality, games.wins_by_seat, games.wins_by_group
    things = [
        *(draw(run) for draw in of_games),
        games.jackpot(flats),
        games.sweep(simulation.sweep("monopoly", "salary", [0, 1], games=2), "mean_rounds"),
        rules_lab.landing(change.landing()),
        rules_lab.length(change),
        rules_lab.share(change, "first_wins"),
        kit.policy_map(
            pig(6).solve(), lambda state: state[1][0], 2, lambda at: at.state[:2] == (0, (0, 0))
        ),
        chains.matrix(WEATHER),
        chains.steps(WEATHER, "sun", 5),
        chains.convergence(WEATHER, "sun"),
        chains.hitting_time(WEATHER, "rain", "sun"),
        WEATHER,
        distribution(die(6)),
        boardlab.play("firstflat"),
    ]
    for thing in things:
        saved = ElementTree.parse(save_picture(thing, tmp_path / "chart.svg"))
        assert len(saved.findall(".//{*}text")) > 2


def test_a_png_and_a_pdf_are_17_cm_wide(tmp_path):
    png = save_picture(WEATHER, tmp_path / "chain.PNG").read_bytes()
    assert struct.unpack(">I", png[16:20])[0] / 300 * 2.54 == pytest.approx(17.3, abs=0.1)
    pdf = save_picture(WEATHER, tmp_path / "chain.pdf").read_bytes()
    points = float(re.search(rb"MediaBox \[0 0 ([\d.]+)", pdf)[1])
    assert points / 72 * 2.54 == pytest.approx(17.3, abs=0.1)


@pytest.mark.parametrize(
    ("thing", "file", "cause"),
    [
        (WEATHER, "chain.jpg", r"\.svg, \.png, \.pdf"),
        ([1, 2], "list.svg", "no picture of this list"),
        (go.Figure(go.Pie(values=[1, 2])), "pie.svg", "“pie”"),
    ],
)
def test_what_cannot_be_saved_is_refused_with_the_cause(thing, file, cause, tmp_path):
    with pytest.raises(boardlab.BoardlabError, match=cause):
        save_picture(thing, tmp_path / file)
    assert not (tmp_path / file).exists()


def test_a_chart_that_has_no_picture_is_still_shown():
    figure = theme.figure().add_heatmap(z=[[1, 2]], colorscale=[(0, "white"), (1, "red")])
    assert figure._repr_svg_() is None
    assert "save it by the" in kept(Chart(figure))


def test_a_saved_lesson_keeps_the_students_dice_and_no_answer():
    student = Student(1).sign_in().predict("0.123", "my reason").play_on().reveal()
    lesson = student.lesson
    assert "Run the cell to go on" in kept(lesson.play())
    for step in student.steps.keys() - {"play", "table"}:
        assert len(student.sees(step)) > 20
        assert re.fullmatch(
            r"(<\w+>)+This is not kept[^<]+(</\w+>)+", kept(getattr(lesson, step)())
        )
