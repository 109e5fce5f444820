import json
import warnings
from fractions import Fraction

import ipywidgets
import numpy as np
import pytest
from scipy.stats import binom

from boardlab import BoardlabError, monopoly
from boardlab._base.places import NOTEBOOKS, home
from boardlab.classroom import explore
from boardlab.hosts.jupyter.lessons import ExplorationWidgets
from boardlab.lesson.answers import check, right_answer
from boardlab.lesson.catalogue import find
from boardlab.lesson.paper.names import notebook_name
from boardlab.lesson.session import teachers_number
from boardlab.monopoly.movement import Place
from tests.screens import Visit

NUMBERS = (11, 12, 13)


def typed(visit, button, **fields):
    for name, text in fields.items():
        visit.fill(name, text)
    return visit.press(button)


def predicted(number, guess="40"):
    lab = ExplorationWidgets(find(number), "en")
    asked = Visit(lab.predict())
    typed(asked, "Start", nickname="Anna")
    return lab, typed(asked, "Predict", guess=guess) or asked.press("Lock it in")


def recalled(lab, number):
    again, seat = (
        ExplorationWidgets(find(number), "en"),
        Visit(lab.predict()).props("memory")[0]["value"],
    )
    Visit(again.predict()).send({"type": "recall", "value": seat, "to": "/start/"})
    return again


def test_nothing_shows_before_a_prediction_is_locked():
    lab = ExplorationWidgets(find(12), "hu")
    asked, shown = Visit(lab.predict()), lab.show({"<b>": 0.125}, widget := ipywidgets.HTML())
    exercise, model = Visit(lab.exercise("margin")), Visit(lab.explain())
    typed(asked, "Kezdés", nickname="Anna")
    typed(asked, "Tippelünk", guess="12,5")
    assert model.send({"type": "show_model"})
    (found,) = map(Visit, shown.children)
    assert all(visit.text().startswith("Ez akkor nyílik") for visit in (exercise, model, found))
    asked.click("Rögzítjük")
    assert "<b> 0,125" in found.text() and shown.children[1] is widget
    assert "26,3%" not in model.text()
    model.send({"type": "show_model"})
    assert "12,5%" in model.text() and "26,3%" in model.text()


def test_a_locked_prediction_stays_unless_the_teacher_says_so():
    assert "from 0.0% to 100.0%" in predicted(12, "120")[1]
    lab, _ = predicted(13, "1/20")
    asked, shown = Visit(lab.predict()), Visit(lab.show(12345).children[0])
    assert "5.0%" in asked.text() and "Predict" not in asked.buttons()
    assert typed(asked, "Allow a new prediction", number="1")
    typed(asked, "Allow a new prediction", number=teachers_number(find(13)))
    assert "12,345" not in shown.text()
    asked.click("Open without a prediction")
    assert "12,345" in shown.text()


def test_work_is_found_by_its_tab_by_its_nickname_and_by_its_file():
    lab, _ = predicted(11)
    typed(Visit(lab.exercise("two-states")), "Check", answer="3/13")
    assert "Right!" in Visit(recalled(lab, 11).exercise("two-states")).text()
    new_tab = Visit(ExplorationWidgets(find(11), "en").predict())
    typed(new_tab, "Start", nickname="anna")
    typed(new_tab, "Yes, go on with it", own_code=lab._session.work.own_code)
    new_tab.click("Download my work")
    elsewhere = Visit(ExplorationWidgets(find(11), "en").predict())
    content = new_tab.downloads["boardlab-11-Anna.json"]
    elsewhere.send({"type": "upload", "to": "/start/"}, content)
    assert "Locked:   40" in new_tab.text() and "Locked:   40" in elsewhere.text()


def test_work_that_was_stored_with_no_nickname_is_offered():
    stored = {"format": "boardlab-work", "version": 1, "lesson": 11, "seat": 5, "nickname": ""}
    (folder := home() / "lessons" / "11").mkdir(parents=True)
    (folder / "5.json").write_text(json.dumps(stored | {"prediction": 33.0, "changes": 1}))
    asked = Visit(ExplorationWidgets(find(11), "en").predict())
    asked.click(next(label for label in asked.buttons() if "no nickname" in label))
    assert "Locked:   33" in asked.text()


def test_two_kernels_on_one_work_add_to_each_other():
    first, _ = predicted(11)
    second = recalled(first, 11)
    typed(Visit(first.exercise("two-states")), "Check", answer="3/13")
    typed(Visit(second.exercise("ruin")), "Check", answer="0.123")
    assert "Right!" in Visit(second.exercise("two-states")).text()
    assert "0.123" in str(Visit(first.exercise("ruin")).trees())


def test_a_wrong_answer_gets_its_own_hint_and_not_the_result():
    exercise = Visit(predicted(11)[0].exercise("two-states"))
    typed(exercise, "Check", answer="5%")
    assert "chance of going in" in exercise.text() and "3/13" not in exercise.text()
    exercise.click("Show the solution")
    assert "3/13" in exercise.text()


def test_lesson_12s_stretch_runs_and_a_foul_shows_once():
    cells = [find(12).writer("en").text(cell.code) for cell in find(12).source.cells if cell.code]
    exec(cells[0] + "\n" + cells[-1], names := {})

    class Cheat(monopoly.Bot):
        def buy(self, view, decision):
            raise ValueError("oops")

    assert names["tournament"]("firstflat", [names["NoLottery"], "sensible"], 2).fouls.empty
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        lab, _ = predicted(12)
        shown = lab.show(names["tournament"]("monopoly", [Cheat, "sensible"], games=2, seed=1))
    assert Visit(shown.children[0]).text().count("by a foul") == 1
    assert not [warning for warning in warned if "foul" in str(warning.message)]


def test_only_explorations_and_their_own_exercises_open():
    assert explore(11) is explore(11, "en")
    for call in (lambda: explore(3), lambda: explore(99), lambda: explore(11).exercise("margin")):
        with pytest.raises(BoardlabError):
            call()


@pytest.mark.parametrize("lang", ["en", "hu"])
@pytest.mark.parametrize("number", NUMBERS)
def test_every_exercise_is_shown_takes_its_key_and_tells_its_slips_apart(number, lang):
    writer = find(number).writer(lang)
    notebook = json.loads((NOTEBOOKS / lang / notebook_name(find(number), lang)).read_text("utf-8"))
    cells = ["".join(cell["source"]) for cell in notebook["cells"]]
    exercises = find(number).source.exercises
    asked = [cell for cell in cells if cell.startswith("lab.exercise")]
    assert asked == [f'lab.exercise("{exercise.name}")' for exercise in exercises]
    for exercise in exercises:
        if exercise.options:
            assert sum(option.right for option in exercise.options) == 1
            continue
        for form in right_answer(exercise, writer).split(" ≈ "):
            assert check(exercise, form, writer).right
        for slip in exercise.slips:
            verdict = check(exercise, writer.figure(slip.answer), writer)
            assert verdict[:3] == (False, writer.text(slip.hint), slip.key)


def test_the_figures_of_chains_in_depth():
    figure = find(11).writer("en").figure
    assert figure("collins_gap") < 0.0001
    assert figure("stay_jail") == pytest.approx(0.093855, abs=1e-6)
    odds = Fraction(11, 9)
    assert figure("ruin_reached") == (1 - odds**3) / (1 - odds**10)
    distance = monopoly.chain("us").distance(80, Place(0))
    assert (distance[80] / distance[40]) ** (1 / 40) == pytest.approx(figure("second"), abs=0.005)


def test_the_figures_of_write_a_bot():
    figure = find(12).writer("en").figure
    assert figure("lopsided") == pytest.approx(2 * binom.sf(12, 20, 0.5))
    assert (figure("convincing"), figure("needed")) == (15, 2401)


def test_the_figures_of_design_a_game():
    figure = find(13).writer("en").figure
    assert figure(find(13).exercises[4].answer) == 7776 - (1080 * 2 + 180 * 10 + 30 * 50 + 5 * 200)
    assert figure("three_dice") < figure("no_doubles_rule") < figure("two_dice")
    ring = sum(np.roll(np.eye(12), pips, axis=1) for pips in range(1, 7)) / 6
    ring[:, 6] /= 2
    ring[:, 0] += ring[:, 6]
    assert figure("start_after") == pytest.approx(np.linalg.matrix_power(ring, 200)[0, 0])
    rolls = np.random.default_rng(1).integers(1, 7, (2, 40_000, 20))
    first, second = (rolls.cumsum(axis=2) < 20).sum(axis=2)
    assert (first <= second).mean() == pytest.approx(figure("first_wins"), abs=0.008)
    means = dict.fromkeys(range(14, 20), 6.0)
    for square in range(13, -1, -1):
        means[square] = 1 + sum(means[square + pips] for pips in range(1, 7)) / 6
    assert figure("exact_finish") == pytest.approx(means[0])
