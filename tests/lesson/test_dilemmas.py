"""The move at the real table, and whether what the lessons conclude holds in the game."""

import random
import re
from collections import Counter
from fractions import Fraction as F

import msgspec
import pytest

from boardlab import firstflat, monopoly
from boardlab._base.store import FileStore
from boardlab._base.text import LANGUAGES
from boardlab.lesson.catalogue import activity
from boardlab.monopoly.movement import Place
from boardlab.monopoly.odds.walker import Walker
from tests.lesson.student import LESSONS, Student
from tests.lesson.test_in_class import Pupil, Room

BEST = dict(
    enumerate(["luck", "plane", "pay", "plain", "plain", "six", "risk", "24", "busy", "roll"], 1)
) | {14: "24", 15: "21", 16: "31", 17: "jackpot"}


def table(student, step):
    return student.steps[step].screen.inner["table"]


def choose(student, step, choice):
    """Sends what the table's button would."""
    screen, dilemma = table(student, step), student.steps[step].screen.session.dilemma
    move = next(move for move in screen.game.options if dilemma.choice(move) == choice)
    fields = {"move": msgspec.to_builtins(move), "seat": 0, "revision": screen.shared.revision}
    return student.steps[step].send({"type": "move", "to": "/table/", **fields})


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_choice_can_be_made_whatever_the_dice_and_the_board(lesson):
    for setup in activity(lesson).setups:
        dilemma = activity(lesson, setup).dilemma
        assert dilemma.best == BEST[lesson]
        assert set(dilemma.worth) == set(dilemma.CHOICES.values())
        for seed in range(0, 500, 100):
            game = dilemma.game("AB", seed)
            assert {*map(dilemma.choice, game.options)} - {None} == set(dilemma.worth)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("lesson", LESSONS)
def test_a_student_chooses_twice_and_sees_the_worth_only_at_the_end(lesson, lang):
    dilemma = activity(lesson).dilemma
    worst = min(dilemma.worth, key=dilemma.worth.get)
    why = " ".join(dilemma.writer(lang).text(dilemma.texts.why).split())
    student = Student(lesson, lang).sign_in().predict()
    assert choose(student, "table", worst) == ""
    assert dilemma.label(worst, lang) in student.sees("table")
    assert not student.steps["table"].props("chart")
    student.reveal()
    assert "bl-worth" not in student.everything_sent()
    assert choose(student, "table_again", dilemma.best) == ""
    again = student.in_another_kernel(lang)
    assert why in again.sees("table_again") and not re.search("[{}]", why)
    assert again.work["choices"] == {"table": worst, "table_again": dilemma.best}


def test_a_shut_table_cannot_be_played(tmp_path):
    pupil = Pupil(FileStore(tmp_path), room := Room()).predict()
    screen = table(pupil, "table")
    move = {"move": msgspec.to_builtins(screen.game.options[0]), "revision": screen.shared.revision}
    room.open = set()
    pupil.session.notify()
    pupil.steps["table"].send({"type": "move", "to": "/table/", "seat": 0, **move})
    assert not pupil.session.work.choices and screen.game.decision.kind == "gift"


def test_the_worths_that_can_be_worked_out_by_hand():
    def worth(lesson):
        return activity(lesson).dilemma.worth

    # The fire, a plane and a train ticket, a work card, 30 Ft, the interest and a health card.
    luck = F(-1140 + 3 * 20 + 6 * 8 + 10 * 40 + 21 * 30 + 25 * 300 + 27 * 40, 216)
    assert worth(1) == {"luck": luck, "train": 16, "study": 14}
    assert activity(1).dilemma.figures["loss_by_lines"] > 0
    assert worth(2) == {"plane": F(12, 36), "train": F(1, 6), "none": 0}
    assert worth(5)["plain"] - worth(5)["jackpot"] == 4 - F(105, 36) and worth(5)["jackpot"] > 0
    assert (worth(6)["six"], worth(6)["seven"]) == (1 - F(5, 6) * F(20, 36), F(6, 36))
    assert worth(7) == {"insure": -60, "risk": -1140 * (1 - F(215, 216) ** 2)}
    # Collins gives that square 3.1858% of all rolls.
    assert worth(8)["24"] == pytest.approx(3.1858 * 45_000, rel=1e-4)
    figures = activity(8).dilemma.figures
    assert figures["dearest"] != figures["busiest"]


def test_the_top_card_is_as_likely_as_the_situation_says():
    nearly_through, glimpsed = activity(14).dilemma, activity(15).dilemma
    assert nearly_through.worth == {"21": F(5, 36), "23": F(5, 36), "24": F(4 + 2, 36), "none": 0}
    on_top = F(9, 10) / (F(9, 10) + 15 * F(1, 10))
    assert glimpsed.worth["24"] == F(3, 36) + F(5, 36) * on_top < glimpsed.worth["21"] == F(6, 36)
    assert F(3, 36) + F(5, 36) * F(9, 10) > F(6, 36)
    for dilemma, chance in ((nearly_through, 1 / 3), (glimpsed, on_top)):
        tops = [dilemma.deck[dilemma.next_cards(seed)[0]].to for seed in range(2000)]
        assert tops.count(24) / 2000 == pytest.approx(chance, abs=0.03)


def test_robots_rate_of_hits_would_make_both_tickets_a_loss():
    hit, prizes = F(6, 60), [5, 25, 125, 625]
    payout = sum(prize * hit**n * (1 - hit) for n, prize in enumerate(prizes, 1)) + 3125 * hit**5
    assert payout < 1 and payout + 220 * hit**2 < 5


def test_lesson_9s_visits_meet_a_walk_on_the_board():
    board, rules = monopoly.Game.SPEC.board_and_rules(None, None)
    uniform, ends = random.Random(1).random, Counter()
    walker = Walker(board, rules, "pay", lambda chance: chance.sample(uniform()))
    for _ in range(600):
        place = Place(28)
        for _ in range(100):
            ends[(place := walker.step(place)).square] += 1
    worth = activity(9).dilemma.worth
    assert (ends[25] / 600, ends[35] / 600) == pytest.approx(
        (worth["busy"], worth["near"]), abs=0.2
    )


def test_a_real_game_has_too_few_luck_rolls_for_insurance_to_pay():
    games = [firstflat.Game(list("ABCD"), bots="sensible", seed=seed) for seed in range(5)]
    rolls = sum((game.events()["kind"] == "luck").sum() for game in games) / (4 * len(games))
    figures = activity(7).figures
    assert all(game.over for game in games) and rolls < 0.75 * figures["break_even"]
    assert max(game.turn for game in games) / 4 < figures["break_even_turns"]
    assert (1 - figures["safe"] ** 20) * figures["worth"] > figures["premium"]


@pytest.mark.parametrize(("lesson", "choice"), [(8, "24"), (9, "busy")])
def test_the_button_that_the_situation_names_leads_to_the_move(lesson, choice):
    student = Student(lesson).sign_in().predict()
    visit, dilemma = student.steps["table"], activity(lesson).dilemma
    assert "Press  Build or mortgage" in visit.text()
    visit.click("Build or mortgage")
    move = next(move for move, made in dilemma.CHOICES.items() if made == choice)
    wanted = msgspec.to_builtins(move)
    visit.send(next(sent for sent in visit.buttons().values() if sent.get("move") == wanted))
    assert student.work["choices"] == {"table": choice}
