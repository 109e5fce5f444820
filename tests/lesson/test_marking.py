"""Reading and marking typed answers, and the expressions of lesson files."""

import math
import random
from fractions import Fraction

import pytest
from hypothesis import given, settings, strategies as st

from boardlab import BoardlabError
from boardlab._base.text import LANGUAGES, Language
from boardlab.classroom import mark
from boardlab.lesson import arithmetic
from boardlab.lesson.arithmetic import evaluate
from boardlab.lesson.marking import Question, judge, tells_slips_apart
from boardlab.lesson.reading import readings

SIXTH = Fraction(1, 6)


def marked(*given, **named):
    """Returns None for a refusal."""
    try:
        return mark(*given, **named)
    except BoardlabError as error:
        assert all(Language(lang).show(error.message) for lang in LANGUAGES)
        return None


@pytest.mark.parametrize(
    ("text", "lang", "value"),
    [
        ("845,178 years", "en", "845178"),
        ("3 months.", "en", "3"),
        ("36 féle", "hu", "36"),
        ("36-féleképpen", "hu", "36"),
        ("kb. 120 Ft-ot", "hu", "120"),
        ("1500,- Ft", "hu", "1500"),
        ("25%-a", "hu", "1/4"),
        ("60 Ft/kör", "hu", "60"),
        ("about 1.5 million years", "en", "1500000"),
        ("850 ezer év", "hu", "850000"),
        ("37 and a half", "en", "37.5"),
        ("37 és fél dobás", "hu", "37.5"),
        ("14/36 = 7/18", "en", "7/18"),
        ("P(7) = 6/36 ≈ 0.17 = 17%", "en", "1/6"),
        ("160 000/36 = 4444 Ft", "hu", "40000/9"),
        ("= 6 x 6", "en", "36"),
        ("1 - (5/6)³", "en", "91/216"),
        ("2·10⁻³", "hu", "0.002"),
        ("1,500", "en", "1500"),
        ("1,500", "hu", "1.5"),
        ("1.500", "hu", "1500"),
        ("1 a 6-hoz", "hu", "1/6"),
        ("1 a 6-ból", "hu", "1/6"),
        ("It is a 1-in-6 chance", "en", "1/6"),
        ("1/6 (16.7%)", "en", "1/6"),
        ("Szerintem 1/6, azaz kb. 17%", "hu", "1/6"),
        ("36 paths (6x6)", "en", "36"),
        ("6 x (1/36)", "en", "1/6"),
        ("~.17", "en", "0.17"),
        ("kb17%", "hu", "0.17"),
        ("120.000 Ft", "en", "120000"),
        ("0,1666…", "hu", "0.1666"),
        ("átlagosan 120.000.-", "hu", "120000"),
        ("1-(5/6)(5/6)(5/6)", "en", "91/216"),
        *((text, "en", "36/91") for text in ("1/6 ÷ 91/216", "1/6 : 91/216", "1/6 / 91/216")),
        ("1 / 6 ÷ 91 / 216", "en", "36/91"),
        ("⅙ divided by 91/216", "en", "36/91"),
        *((text, "en", "1/6") for text in ("0.16 recurring", "0.1(6)", "0.16\u0307", "16.(6)%")),
        ("16.6% recurring", "en", "1/6"),
        ("0,1\u030742857\u0307", "hu", "1/7"),
        ("0.2\u03057\u0305", "en", "3/11"),
        ("300 (27/216)", "en", "37.5"),
        ("37.5 (300/8)", "en", "37.5"),
        ("1/6 (1/6)", "en", "1/36"),
        ("1/6 (5/6)^2", "en", "25/216"),
        ("1/8 of 300", "en", "37.5"),
        *((text, "en", "10") for text in ("5C2", "C(5,2)", "5 choose 2", "5!/(2!3!)", "5P2/2")),
        ("(5 alatt a 2)", "hu", "10"),
        ("1/C(90, 5)", "en", "1/43949268"),
        ("1 in 44 million", "en", "1/44000000"),
        *((text, "en", "0.005") for text in ("5 per thousand", "5‰", "5 ezrelék", "5 in 1000")),
        ("√0,25", "hu", "1/2"),
        ("sqrt(0,25)", "hu", "1/2"),
        ("-2^2", "en", "-4"),
        ("2^3^2", "en", "512"),
        ("1/2*10^2", "en", "50"),
        ("36/91 or 39.6%", "en", "36/91"),
        ("64/9 = 7,111", "en", "64/9"),
    ],
)
def test_an_answer_is_read_as_a_pupil_means_it(text, lang, value):
    assert readings(text, lang)[0].value == Fraction(value)


@pytest.mark.parametrize(
    "text",
    [
        *("5 or 6", "5 or more", "2 thirds", "3 tized", "less than 5", "e+2", "5 twice", "not 5"),
        *("5 dozen", "5 squared", "5 to 1", "5 5", "5!!", "5 m", "5-öd", "half of 5", "5 weeks"),
        *("1/6/91/216", "6/2(1+2)", "5!/2!3!", "14/36 = 7/19", "35 = 36", "C(5,2) = 5"),
        *("1,2,3", "()", "(-1)!", "0.5!", "√-1", "(-8)^0.5", "-5 loss", "5 per roll", "5 Ft"),
    ],
)
def test_what_is_not_one_plain_value_is_refused(text):
    assert marked(text, right=5) is None


@pytest.mark.parametrize(
    ("text", "right", "unit", "lang", "expected"),
    [
        ("156 Ft profit", 156, "Ft", "en", True),
        ("156 Ft loss", 156, "Ft", "en", False),
        ("156 Ft veszteség", -156, "Ft", "hu", True),
        ("a loss of 156 Ft", 156, "Ft loss", "en", True),
        ("156 dollars", 156, "Ft", "en", None),
        ("845 178 évig", 845_178, "years", "hu", True),
        ("845178 weeks", 845_178, "years", "en", None),
        ("3 socks", 3, "sock", "en", True),
        ("3 zoknit", 3, "zokni", "hu", True),
        ("60 Ft/kör", 60, "Ft/kör", "hu", True),
        ("36 different ways", 36, "", "en", True),
        ("220", 216, "", "en", False),
        ("845.178", 845_178, "years", "en", None),
        ("845,178", 845_178, "years", "hu", None),
        ("7.111", Fraction(64, 9), "", "hu", True),
        ("0.27 recurring", Fraction(3, 11), "", "en", True),
        ("10%", Fraction(39, 400), "", "en", False),
        ("0,5", Fraction(1, 2), "%", "hu", None),
        ("0,5%", Fraction(1, 200), "%", "hu", True),
        ("16.7", SIXTH, "%", "en", True),
        ("25%", 25, "%", "en", True),
        ("1-(1-1/43949268)^52000", 1 - (1 - 1 / 43949268) ** 52000, "", "en", True),
    ],
)
def test_mark(text, right, unit, lang, expected):
    assert marked(text, right=right, unit=unit, lang=lang) is expected


@pytest.mark.parametrize("wrong", [{"right": "1/6"}, {"right": math.nan}, {"lang": "de"}])
def test_mark_names_a_wrong_argument(wrong):
    with pytest.raises(BoardlabError, match=next(iter(wrong))):
        mark("1/6", **{"right": SIXTH} | wrong)


@pytest.mark.parametrize(
    ("text", "right"), [("⁹⁰C₅", 43_949_268), ("5 per 1000", Fraction(1, 200))]
)
def test_forms_from_textbooks(text, right):
    assert mark(text, right)


def test_a_question_about_a_loss_takes_a_loss():
    question = Question(2800, "money", "Ft", ask="A win pays 5 Ft. How much do you lose?")
    assert judge(question, "2800 Ft loss", "en").right
    assert "sign" in str(judge(question, "2800 Ft profit", "en").remark)


def test_a_listed_slip_is_never_right():
    question = Question(Fraction(997, 10_000), "chance", slips={"added": Fraction(1, 10)})
    assert [judge(question, text, "en")[:2] for text in ("10%", "1/10", "9.97%", "9.99%")] == [
        *[(False, "added")] * 2,
        (True, ""),
        (False, ""),
    ]
    assert not tells_slips_apart(question)


@pytest.mark.parametrize(
    ("text", "lang", "shown"),
    [
        ("845.178", "en", "845.178"),
        ("845.178", "hu", "845178"),
        ("6x6", "en", "36"),
        ("3/8", "hu", "3/8 = 0,375"),
        ("17 per cent", "en", "17%"),
        ("5 loss", "en", "−5"),
        ("(5/6)^30", "en", "≈ 0.004213"),
        ("6^-100", "en", "≈ 1.531·10^-78"),
    ],
)
def test_the_reading_is_shown(text, lang, shown):
    assert str(judge(Question(1), text, lang).reading) == f"Read as {shown}."


def test_no_value_on_the_way_outgrows_the_limit(monkeypatch):
    sizes, bits = [], arithmetic._bits
    monkeypatch.setattr(arithmetic, "_bits", lambda value: sizes.append(bits(value)) or sizes[-1])
    primes = (31, 29, 23, 61, 59, 53, 47, 43, 41, 37, 19)
    for text in (
        "+".join(f"{prime}^-10000" for prime in primes),
        "+".join(f"{prime}^-1600" for prime in primes),
        "*".join(["999!"] * 20),
        "99999999C49999999",
        "(((9!)!)!)!",
        "(" * 59 + "1" + ")" * 59,
    ):
        assert marked(text, right=SIXTH) is None
    assert 1000 < max(sizes) <= 3 * arithmetic.MAX_BITS


#: Words that change an answer, and what each makes of it, where that is one number.
CHANGES = {
    **dict.fromkeys(("twice", "weeks", "or more", "less", "thirds", "not", "squared", "egyharmad")),
    **dict.fromkeys(("kétszer", "hét", "vagy", "per week", "dozen", "half", "each", "7", "másfél")),
    "loss": -1,
    "veszteség": -1,
    "minus": -1,
    "thousand": 1000,
    "ezer": 1000,
    "per thousand": Fraction(1, 1000),
    "%": Fraction(1, 100),
    "about": 1,
    "kb.": 1,
}
ANSWERS = {"156": 156, "156 Ft": 156, "1/6": SIXTH, "kb. 37,5 Ft": 37.5, "6 x 26 Ft": 156}


def test_an_answer_with_a_word_added_is_read_rightly_or_refused():
    draw, read = random.Random(1), 0
    for _ in range(600):
        (text, value), (word, factor) = (draw.choice([*one.items()]) for one in (ANSWERS, CHANGES))
        typed = draw.choice([f"{text} {word}", f"{word} {text}"])
        judged = judge(Question(value, "money", "Ft"), typed, draw.choice(LANGUAGES))
        assert judged.right == (factor == 1 and judged.reading is not None), typed
        if judged.reading and factor and "/" not in text:
            assert mark(typed, right=Fraction(value) * factor, unit="Ft"), typed
            read += 1
    assert read > 50


def test_a_random_calculation_has_the_value_that_python_gives_it():
    draw = random.Random(2)

    def calculation(depth):
        if not depth:
            return str(number := draw.randint(1, 40)), f"Fraction({number})"
        (a, x), (b, y) = calculation(depth - 1), calculation(draw.randrange(depth))
        sign, python = draw.choice(["++", "−-", "×*", "·*"])
        return draw.choice(
            [
                (f"{a} {sign} {b}", f"{x} {python} {y}"),
                (f"({a})({b})", f"({x}) * ({y})"),
                (f"({a})/({b})^2", f"({x}) / ({y})**2"),
            ]
        )

    for typed, python in (calculation(3) for _ in range(300)):
        try:
            assert evaluate(typed) == eval(python), typed
        except BoardlabError as error:
            assert "zero" in str(error), typed


@settings(derandomize=True, max_examples=600, deadline=None)
@given(st.text("0123.,' /%-e=()^x½²kn!C√÷[", max_size=12), st.sampled_from(LANGUAGES))
def test_any_text_gives_a_mark_or_a_message(text, lang):
    assert marked(text, right=SIXTH, lang=lang) in (True, False, None)


NAMES = {"n": 10, "k": 2, "x": SIXTH, "sum_6": 0.25, "half": lambda n: Fraction(n, 2), "size": len}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("(4/6)^2", Fraction(4, 9)),
        ("choose(n, k) x^k (1 - x)**(n - k)", 45 * SIXTH**2 * (1 - SIXTH) ** 8),
        ("2k + 3x - -n", Fraction(29, 2)),
        ("max(1,2,n) / min(k, 4)", 5),
        ("sum_6 * 4", 1),
        ('half(n) + size("Red, 1 in 6")', 16),
        ("round(2.5) + ceil(x) + sqrt(9/4)", Fraction(11, 2)),
        ("ceil(ln(0.5) / ln(1 - x))", 4),
    ],
)
def test_a_lesson_files_expression(text, value):
    assert evaluate(text, NAMES) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("sum6", "sum_6"),
        ("n.real", "from “.real” on"),
        ("__import__('os')", "no “__import__”"),
        ("1,500", "two ways"),
        ("choose(n)", "no value"),
        ("half", "not finished"),
        ("1/2n", "brackets"),
    ],
)
def test_a_mistake_in_an_expression_is_named(text, cause):
    with pytest.raises(BoardlabError, match=cause):
        evaluate(text, NAMES)
