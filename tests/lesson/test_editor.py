"""The lesson editor, used through its screens."""

import shutil
import tomllib
from fractions import Fraction
from math import comb
from pathlib import Path

import pytest

from boardlab._base.errors import BadInput
from boardlab._base.text import Language
from boardlab.lesson import catalogue
from boardlab.lesson.activity import Activity
from boardlab.lesson.answers import check
from boardlab.lesson.editor import effect as simulated
from boardlab.lesson.editor.draft import copy_of, draft_of
from boardlab.lesson.editor.review import review
from boardlab.lesson.experiments.kinds import activity_of
from boardlab.lesson.paper import paper, papers_of
from boardlab.lesson.practice import practice_writer
from boardlab.lesson.source import FORMAT
from tests.lesson.writer import Writer

SAY = Language("en")
HEAD = f'format = "{FORMAT}"\ntitle = "Socks"\nquestion = "Two red ones?"\n'
SOCKS = f"""{HEAD}[experiment]
bag = {{ red = 3, blue = 2 }}
draws = 2
replace = false
count = "red"
event = 2
"""
SHIPPED = [one for one in catalogue.shipped() if isinstance(one, Activity)]


@pytest.fixture(autouse=True)
def few_classes(monkeypatch):
    monkeypatch.setattr(simulated, "CLASSES", 10)
    monkeypatch.setattr(simulated, "_last", {})


@pytest.mark.parametrize("ours", SHIPPED, ids=lambda one: one.label)
def test_a_copy_of_a_shipped_lesson_is_the_same_lesson(ours):
    found = review(copy_of(ours.file.source, SAY) | {"pairs": "2"})
    copy = found.lesson()
    assert not found.problems
    assert (copy.fingerprint, copy.steps) == (ours.fingerprint, ours.steps)
    assert (copy.exercises, copy.practice) == (ours.exercises, ours.practice)
    assert copy.question("hu") == ours.question("hu")
    drawn = (practice_writer(one, "1", "en").text(one.practice[0].ask) for one in (copy, ours))
    assert len(set(drawn)) == 1


@pytest.mark.parametrize(
    "table",
    [
        'dice = [6, 8]; outcome = "max"; event = { from = 5 }',
        'coins = 4; count = "tails"; event = [1, 3]; given = { to = 3 }',
        'spinner = { red = 0.25, blue = "3/4" }; draws = 2; event = "red + blue"',
        'deck = "french"; draws = 2; replace = true; count = ["hearts", 7]; event = [1, 2]',
        "dice = [6]; until = 6; limit = 5; event = { from = 6 }",
        "dice = [6, 6]; until = { from = 11 }",
        "dice = [6]; count = [5, 6]; until = 1",
        "spinner = { win = 1, lose = 3 }; values = { win = 100, lose = -2.5 }",
        "balls = 20; draws = 3; replace = false; count = { to = 5 }; event = 0",
        'cases.a.die = [6, 1, 6]; cases.b = { weight = 2, die = [1, 6] }; event = "a"; given = 6',
        "coins = 1; event = 1; passes = { from = 7, to = 13 }",
        'play = "jail"; board = "us"; event = "fine"',
    ],
)
def test_the_menus_keep_a_files_experiment(table):
    file = catalogue.unlisted("x", HEAD + "[experiment]\n" + table.replace("; ", "\n"))
    found = review(draft_of(file.source, SAY) | {"pairs": "1"})
    assert not found.problems
    assert found.lesson().fingerprint == activity_of(file).fingerprint


def test_the_distribution_follows_the_menus():
    teacher = Writer()
    teacher.click("Start from nothing")
    assert "16.7% (1/6)" in teacher.said("bl-truth")[0]
    teacher.type({"experiment by": "max"})
    assert "Tick the outcomes that make the event" in teacher.text() and "11/36" in teacher.text()
    teacher.type({"experiment event [from]": "5"})
    assert "(5/9)" in teacher.said("bl-truth")[0]
    teacher.type({"experiment kind": "bag", "experiment bag 0 size": "4", "experiment by": "count"})
    teacher.type({"experiment count red": True, "experiment event 2": True})
    assert f"({Fraction(comb(4, 2), comb(6, 2))})" in teacher.said("bl-truth")[0]
    teacher.type({"experiment replace": True})
    assert "(4/9)" in teacher.said("bl-truth")[0]
    teacher.type({"experiment draws": "1", "experiment waits": True, "experiment until blue": True})
    teacher.type({"experiment predict": "mean"})
    assert teacher.said("bl-truth")[0].endswith(" 3")
    teacher.type({"experiment bag 1 name": "red"})
    assert "“red” is used twice" in teacher.text() and not teacher.said("bl-truth")


def test_every_kind_in_the_menu_makes_a_lesson():
    teacher = Writer(lang="hu")
    teacher.click("Üres leckével kezdem")
    [menu] = [one for one in teacher.elements("bl-input") if one[1]["name"] == "experiment kind"]
    for kind in (option[1]["value"] for option in menu[2]):
        teacher.type({"experiment kind": kind})
        for key in ("count", "event"):
            names = teacher.screen.inner["lesson"]._controls
            ticks = [name for name in names if name.startswith(f"experiment {key} ")]
            teacher.type({name: True for name in ticks if "[" not in name and name == ticks[-1]})
        assert teacher.said("bl-truth"), kind


def test_exercises_of_each_type_reach_the_pupil_and_the_papers():
    teacher = Writer().begin()
    teacher.click("Exercises")
    for label in ("+ Numeric", "+ A slip that you expect", "+ Multiple choice", "+ Open"):
        teacher.click(label)
    teacher.type(
        {
            "exercises 0 ask": "No six in two throws? Think of ([5/6])^2, <b>twice</b>.",
            "exercises 0 answer": "(5/6)^2",
            "exercises 0 slips 0 answer": "69,4%",
            "exercises 0 slips 0 hint": "Chances do not add.",
            "exercises 1 ask": "Which?",
            "exercises 1 options 0 text": "Six",
            "exercises 1 options 1 text": "Seven",
            "exercises 2 ask": "Why?",
        }
    )
    assert "→ 25/36 ≈ 69.4%" in teacher.said("bl-value")
    assert "cannot be told from the right one" in teacher.said("bl-problem")[0]
    assert "<b>twice</b>" in teacher.said("bl-handset")[0].replace(" ", "")
    teacher.click("Publish")
    assert (
        "Tick the right option" in teacher.text() and "Publish the lesson" not in teacher.buttons()
    )
    assert "once these are done" in teacher.send({"type": "publish", "to": "/lesson/"})

    teacher.click("Exercises")
    teacher.type({"exercises 0 slips 0 answer": "1 - 2/6", "exercises 1 options 1 right": True})
    teacher.click("Move up: Exercise 3")
    teacher.click("Practice")
    teacher.click("+ Numeric")
    teacher.type({"practice 0 ask": "No six in {{n}} throws?", "practice 0 answer": "(5/6)^n"})
    lesson = teacher.publish()
    numeric, open_one, choice = lesson.exercises
    writer = lesson.writer("en")
    assert check(numeric, "25/36", writer).right and check(choice, "1", writer).right
    assert check(numeric, "2/3", writer).reply == "Chances do not add." and open_one.is_open
    drawn = {practice_writer(lesson, str(seed), "en").figure("n") for seed in range(40)}
    assert drawn == {2, 3, 4, 5, 6}
    assert all("Lucky seven" in paper(lesson, kind, "en") for kind in papers_of(lesson))


def test_steps_are_moved_left_out_and_added():
    teacher = Writer().begin()
    teacher.click("Steps")
    assert "Move up: Play" not in teacher.buttons()
    for index, title in enumerate(("First", "Second")):
        teacher.click("+ A step of your own, to read or to talk about")
        teacher.type({f"pages {index} title": title, f"pages {index} text": f"- {title} point"})
    assert "Second point" in teacher.said("bl-handset")[0]
    for label in ("Move up: Second",) * 2 + (
        "Remove: First",
        "Leave out: Pool the class's results",
    ):
        teacher.click(label)
    lesson = teacher.publish()
    titles = [lesson.step_title(step, "en") for step in lesson.steps]
    assert titles == ["Predict", "Play", "Second", "What the model says", "Practice"]


def test_the_preview_has_every_step_and_a_simulated_class(boardlab_home):
    teacher = Writer()
    teacher.click("3. Is a double due?")
    teacher.click("Try it out")
    teacher.type({"pairs": "4"})
    for label in [label for label in teacher.buttons() if label[0].isdigit() and label[1] == "."]:
        teacher.click(label)
        assert not teacher.elements("shut"), label
        if "Pool" in label:
            assert "60" in teacher.said("bl-class")[0]
    assert [path.name for path in boardlab_home.iterdir()] == ["written"]


def test_a_class_that_is_too_small_is_told_how_many_tries_would_do(monkeypatch):
    def exactly(tries):
        """The chance that the share of sevens is nearer to 1/6 than to 1/5."""
        hits = (k for k in range(tries + 1) if Fraction(k, tries) < Fraction(11, 60))
        return float(sum(Fraction(comb(tries, k) * 5 ** (tries - k), 6**tries) for k in hits))

    monkeypatch.setattr(simulated, "CLASSES", 200)
    teacher = Writer().begin()
    teacher.click("Try it out")
    teacher.type({"prediction guess": "20"})
    assert "such as 50%" in teacher.said("bl-problem")[0]
    teacher.type({"prediction guess": "20%"})
    effect = teacher.screen.inner["lesson"]._review.effect
    assert "too small" in teacher.said("bl-warning")[0]
    assert effect.shown_in == pytest.approx(exactly(15 * 20), abs=0.08)
    tries = effect.verdict.values["advice"].values["tries"]
    assert 0.9 < exactly(15 * tries) < 0.97
    teacher.type({"prediction guess": "1/3"})
    assert "100% of simulated classes" in teacher.said("bl-fine")[0]


def test_another_experiment_in_a_copy_takes_out_only_what_no_longer_fits():
    teacher = Writer()
    teacher.click("3. Is a double due?")
    teacher.click("Experiment")
    teacher.type({"experiment kind": "coins", "experiment event 2": True})
    teacher.click("Take out what does not fit")
    lesson = teacher.publish()
    assert lesson.exact_truth() == Fraction(3, 8) and not lesson.source.python
    assert "double" not in lesson.quantity_name("en")
    assert [one.name for one in lesson.exercises] == [] and len(lesson.practice) == 3
    assert all(paper(lesson, kind, "hu") for kind in papers_of(lesson))


def test_a_changed_text_leaves_no_stale_translation():
    teacher = Writer()
    teacher.click("3. Is a double due?")
    teacher.type({"title": "Behind bars", "both": True, "question hu": "Mennyi?"})
    lesson = teacher.publish()
    assert lesson.title("hu") == "Behind bars" and lesson.question("hu") == "Mennyi?"
    assert lesson.question("en") == catalogue.named("3").question("en")
    assert lesson.lesson == catalogue.OWN and catalogue.named("3").title("en") != "Behind bars"


def test_a_draft_outlives_its_window_and_undo_takes_back_a_field_at_a_time():
    teacher = Writer().begin()
    for typed in ("A", "A fair", "A fair {{unfinished"):
        teacher.fill("story", typed)
    again = Writer()
    again.click("Open: Lucky seven")
    assert again.value("story") == "A fair {{unfinished"
    teacher.click("↶ Undo")
    assert teacher.value("story") == "" and "seven" in teacher.value("question")
    teacher.click("↷ Redo")
    assert teacher.value("story") == "A fair {{unfinished"


def test_two_windows_lose_nothing_of_each_other():
    first, second = Writer().begin(), Writer()
    second.click("Open: Lucky seven")
    first.type({"story": "At the fair."})
    second.type({"title": "Seven"})
    assert "another window" in first.fill("title", "Lucky seven!")
    assert (first.value("title"), first.value("story")) == ("Seven", "At the fair.")


def test_rewording_keeps_the_results_and_a_new_experiment_keeps_the_old_readable():
    teacher = Writer().begin()
    first = teacher.publish()
    teacher.click("Question")
    teacher.type({"title": "Seven up"})
    assert catalogue.named(first.key).title("en") == "Lucky seven"
    assert teacher.publish().key == first.key
    teacher.click("Experiment")
    teacher.type({"tries": "30"})
    teacher.click("Publish")
    assert "start with no results" in teacher.text()
    second = teacher.publish()
    assert second.key != first.key and catalogue.named(first.key).retired
    teacher.click("← My lessons")
    teacher.click("Remove: Seven up")
    assert second.key not in catalogue.offered("") and catalogue.named(second.key).tries == 30
    teacher.click("Bring back: Seven up")
    teacher.click("Open: Seven up")
    assert teacher.publish().key == second.key


def test_a_removed_option_does_not_mark_old_answers_anew():
    teacher = Writer().begin()
    teacher.click("Exercises")
    teacher.click("+ Multiple choice")
    teacher.click("+ Option")
    teacher.type({f"exercises 0 options {at} text": "ABC"[at] for at in range(3)})
    teacher.type({"exercises 0 ask": "Which?", "exercises 0 options 2 right": True})
    [before] = teacher.publish().exercises
    teacher.click("Exercises")
    teacher.click("Remove: Option 1")
    teacher.click("Publish")
    assert "will leave the gradebook" in teacher.text()
    assert teacher.publish().exercises[0].name != before.name


def test_each_teacher_has_her_own_even_of_the_same_file():
    anna, bela = Writer("teacher-2"), Writer("teacher-3")
    assert not anna.upload("socks (1).toml", SOCKS.encode())
    assert not bela.upload("socks.toml", SOCKS.replace("Two red", "Both red").encode())
    hers, his = anna.publish(), bela.publish()
    assert hers.name == "socks" != his.name
    assert [catalogue.named(one.key).question("en")[:4] for one in (hers, his)] == ["Two ", "Both"]
    assert catalogue.offered("teacher-2").keys() - catalogue.offered().keys() == {hers.key}
    bela.send({"type": "open", "id": anna.written.all()[0].id})
    assert "Two red" not in bela.text()
    anna.written.erase_all()
    assert not catalogue.is_taken("socks") and catalogue.named(his.key)


def test_a_lesson_is_one_file_for_a_colleague(tmp_path):
    teacher = Writer()
    teacher.click("2. " + catalogue.named("2").title("en"))
    lesson = teacher.publish()
    name, content = teacher.file()
    (tmp_path / name).write_bytes(content)
    assert catalogue.find(tmp_path / name).key == lesson.key
    colleague = Writer("teacher-2")
    assert not colleague.upload(name, content)
    assert colleague.publish().exercises == lesson.exercises


def test_an_upload_runs_no_code(own, tmp_path, monkeypatch):
    monkeypatch.chdir(own)
    (own / "rule.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\ndef f(roll): return 1")
    teacher = Writer()
    content = f'{HEAD}python = "rule.py"\n[experiment]\nrule = "f"'.encode()
    assert "runs no code" in teacher.upload("x.toml", content)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (SOCKS.replace("draws", "drows"), "line 6"),
        (SOCKS.replace('"red"', '["red", "bleu"]'), "line 8"),
        (SOCKS.replace("replace = false", ""), "put back"),
        (HEAD, "[experiment]"),
        ("\0\1", "x.toml"),
        ("#" * 100_001, "100 kB"),
    ],
    ids=["key", "thing", "replace", "experiment", "binary", "size"],
)
def test_a_bad_file_is_refused_with_its_cause(content, cause):
    teacher = Writer()
    assert cause in teacher.upload("x.toml", content.encode())
    assert not teacher.written.all()


def test_a_published_lesson_gets_a_new_draft_if_its_own_is_damaged(boardlab_home):
    Writer().begin().publish()
    [draft] = boardlab_home.glob("written/owner/drafts/*")
    draft.write_text("{")
    assert "Open: Lucky seven" in Writer().buttons()


def test_a_draft_of_format_1_opens(boardlab_home):
    (drafts := boardlab_home / "written/owner/drafts").mkdir(parents=True)
    shutil.copy(
        Path(__file__).parents[1] / "samples/lesson-draft-v1.json", drafts / f"{1:012}.json"
    )
    teacher = Writer()
    teacher.click("Open: Lucky seven")
    data = tomllib.loads(teacher.file()[1].decode())
    assert data["practice"][0]["answer"] == "(5/6)^n" and len(data["exercises"]) == 3
    assert teacher.publish().exact_truth() == Fraction(1, 6)


def test_only_what_the_form_offers_can_be_changed():
    teacher = Writer().begin()
    for name, value in (("python", "x.py"), ("title", True), ("title", "x" * 5_001)):
        assert teacher.send({"type": "field", "to": "/lesson/", "name": name, "value": value})
    with pytest.raises(BadInput):
        teacher.written.write("../x", teacher.written.all()[0].kept)
