import json
import random
from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import binom

from boardlab import BoardlabError, monopoly
from boardlab._base.places import NOTEBOOKS
from boardlab.classroom import explore
from boardlab.classroom.authoring.names import writer_for
from boardlab.classroom.explorations.notebook import Exploration
from boardlab.classroom.lessons.answers import check, right_answer
from boardlab.classroom.lessons.chains import figures as chains
from boardlab.classroom.lessons.source import source, stem
from boardlab.classroom.student.session import teachers_number
from boardlab.monopoly.odds.walker import Place, Walker

NUMBERS = (11, 12, 13)


def press(panel, action, **fields):
    panel._handle_custom_msg({"type": "do", "action": action, "fields": fields}, [])
    return panel.error


def predict(lab, guess):
    return press(lab.predict(), "propose", guess=guess, reason="<img onerror=x>") or press(
        lab.predict(), "lock"
    )


def test_nothing_shows_before_a_prediction_is_locked():
    lab = Exploration(12, "hu")
    shown, exercise, model = lab.show({"<b>": 0.125}), lab.exercise("margin"), lab.explain()
    press(lab.predict(), "propose", guess="12,5")
    press(model, "show_model")
    assert "0,125" not in shown.children[0].html
    assert all("bl-note shut" in panel.html for panel in (exercise, model, *shown.children))
    assert predict(lab, "12,5") == ""
    assert "0,125" in shown.children[0].html and "&lt;b&gt;" in shown.children[0].html
    assert "<img" not in lab.predict().html
    assert "26,3%" not in model.html
    press(model, "show_model")
    assert "12,5%" in model.html and "26,3%" in model.html


def test_a_locked_prediction_stays_unless_the_teacher_says_so():
    lab = Exploration(13, "en")
    shown = lab.show(12345)
    assert "from 0.0% to 100.0%" in predict(lab, "120")
    assert predict(lab, "1/20") == ""
    assert predict(lab, "7") and "5.0%" in lab.predict().html
    assert press(lab.predict(), "unlock", number="1")
    press(lab.predict(), "unlock", number=teachers_number(13))
    assert "12,345" not in shown.children[0].html
    press(lab.predict(), "open_gate", number=teachers_number(13))
    assert "12,345" in shown.children[0].html


def test_work_comes_back_to_its_own_tab_after_a_restart():
    before = Exploration(11, "en")
    predict(before, "40")
    press(before.exercise("two-states"), "answer", value="two-states", answer="3/13")
    after = Exploration(11, "en")
    assert "solved" not in after.exercise("two-states").html
    press(after.predict(), "recall", value=before.predict().seat)
    assert "solved" in after.exercise("two-states").html and "40" in after.predict().html


def test_two_kernels_on_one_work_add_to_each_other():
    first, second = Exploration(11, "en"), Exploration(11, "hu")
    predict(first, "40")
    press(second.predict(), "recall", value=first.predict().seat)
    press(first.exercise("two-states"), "answer", value="two-states", answer="3/13")
    press(second.exercise("ruin"), "answer", value="ruin", answer="0,123")
    press(first.explain(), "show_model")
    assert "solved" in second.exercise("two-states").html
    assert 'value="0,123"' in first.exercise("ruin").html


def test_a_wrong_answer_gets_its_own_hint_and_not_the_result():
    lab = Exploration(11, "en")
    predict(lab, "40")
    panel = lab.exercise("two-states")
    press(panel, "answer", value="two-states", answer="5%")
    assert "chance of going in" in panel.html and "3/13" not in panel.html
    press(panel, "solution", value="two-states")
    assert "3/13" in panel.html


def test_only_explorations_and_their_own_exercises_open():
    assert explore(11) is explore(11, "en")
    for call in (lambda: explore(3), lambda: explore(99), lambda: explore(11).exercise("margin")):
        with pytest.raises(BoardlabError):
            call()


@pytest.mark.parametrize("lang", ["en", "hu"])
@pytest.mark.parametrize("number", NUMBERS)
def test_every_exercise_is_shown_takes_its_key_and_tells_its_slips_apart(number, lang):
    writer = writer_for(number, lang)
    notebook = json.loads((NOTEBOOKS / lang / f"{stem(number, lang)}.ipynb").read_text("utf-8"))
    cells = ["".join(cell["source"]) for cell in notebook["cells"]]
    exercises = source(number).exercises
    asked = [cell for cell in cells if cell.startswith("lab.exercise")]
    assert asked == [f'lab.exercise("{exercise.name}")' for exercise in exercises]
    for exercise in exercises:
        if exercise.options:
            assert sum(option.right for option in exercise.options) == 1
            continue
        for form in right_answer(exercise, writer).split(" ≈ "):
            assert check(exercise, form, writer).right
        for slip in exercise.slips:
            verdict = check(exercise, writer.figure(slip.figure), writer)
            assert verdict == (False, writer.text(slip.hint))


def test_the_figures_of_chains_in_depth():
    figure = writer_for(11, "en").figure
    assert figure("collins_gap") < 0.0001
    assert figure("stay_jail") == pytest.approx(0.093855, abs=1e-6)
    odds = Fraction(11, 9)
    assert figure("ruin_reached") == (1 - odds**3) / (1 - odds**10)
    distance = monopoly.chain("us").distance(80, Place(0))
    assert (distance[80] / distance[40]) ** (1 / 40) == pytest.approx(figure("second"), abs=0.005)


def test_the_cycling_deck_meets_a_walk_with_a_real_pile():
    board, rules = monopoly.Game.SPEC.board_and_rules("us", None)
    pile, uniform = list(board.chance), random.Random(0).random
    random.Random(5).shuffle(pile)
    pile = [card for card in pile if card.effect != "free"]

    class Player(Walker):
        def draw(self, deck):
            if deck == "chest":
                return super().draw(deck)
            pile.append(pile.pop(0))
            return pile[-1]

    player = Player(board, rules, "pay", lambda chance: chance.sample(uniform()))
    place, counts = Place(0), np.zeros(41)
    for _ in range(300_000):
        place = player.step(place)
        counts[place.row(board)] += 1
    seen, exact = counts / counts.sum(), chains.real_deck(5, jail_card_held=True)
    assert seen == pytest.approx(exact, abs=0.001)
    # Close enough to tell it from the model that reshuffles.
    assert abs(seen[22] - exact[22]) < 0.0005 < abs(seen[22] - monopoly.landing("us")[22])


def test_the_figures_of_write_a_bot():
    figure = writer_for(12, "en").figure
    assert figure("lopsided") == pytest.approx(2 * binom.sf(12, 20, 0.5))
    assert (figure("convincing"), figure("needed")) == (15, 2401)


def test_the_figures_of_design_a_game():
    figure = writer_for(13, "en").figure
    assert figure("top_prize") == 7776 - (1080 * 2 + 180 * 10 + 30 * 50 + 5 * 200)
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
