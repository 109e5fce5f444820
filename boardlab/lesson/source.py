"""The lessons' sources: a `lesson.toml` in each folder, with both languages side by side."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec

from boardlab._base.errors import whole_number
from boardlab._base.places import DATA
from boardlab._base.text import Phrase, Translated

#: The lessons' folders, in order.
NAMES = (
    *("luck", "loaded", "due", "ticket", "jackpot", "travel", "insure", "landing", "forget"),
    *("strategy", "chains", "bots", "design"),
)
#: The sources of the notebooks that are no lessons.
PAGES = DATA / "pages"
LABS = "labs"

Kind = Literal["chance", "count", "number", "money"]


class _Part(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Texts are Markdown. `prose.Writer` says how they name computed figures."""


class Cell(_Part, frozen=True):
    """A text, a piece of code, or a text and then its code."""

    text: Translated | None = None
    code: str = ""
    #: Fold the code away, for readers who only use what it shows.
    folded: bool = False
    #: `boardlab app` leaves out what is "lab-only", and for pupils what is "teacher-only".
    tags: tuple[str, ...] = ()


class Slip(_Part, frozen=True):
    """A usual wrong answer, by the name of its figure, and what to say to it."""

    figure: str
    hint: Translated


class Option(_Part, frozen=True):
    text: Translated
    reply: Translated
    right: bool = False


class Exercise(_Part, frozen=True):
    """A question with `options`, or one whose answer is a computed `figure`."""

    #: Saved work refers to an exercise by this.
    name: str
    ask: Translated
    figure: str = ""
    kind: Kind = "chance"
    hint: Translated | None = None
    solution: Translated | None = None
    slips: tuple[Slip, ...] = ()
    options: tuple[Option, ...] = ()

    @property
    def is_open(self) -> bool:
        return not (self.figure or self.options)


class Stretch(_Part, frozen=True):
    """A task in Python. Both pieces of code set `answer`; the starter gives nothing away."""

    exercise: Exercise
    starter: str
    solution: str


class DilemmaTexts(_Part, frozen=True):
    """Of the move at the real table."""

    situation: Translated
    #: What the choices' worth is measured in, and why they rank as they do.
    measure: Translated
    why: Translated


class ModelCode(_Part, frozen=True):
    """The model in a few lines, which set `result` to what was predicted."""

    text: Translated
    code: str


class School(_Part, frozen=True):
    """What a lesson without code says at each step. The last exercise is the exit question."""

    story: Translated
    #: The prediction that is asked for, and the predicted quantity in a few words.
    question: Translated
    quantity: Translated
    play: Translated
    explain: Translated
    paper: Translated
    #: The headings of the worksheet's table, with "|" between them. It has a row a try.
    columns: Translated
    exercises: tuple[Exercise, ...]
    #: Their figures come from the lesson's `practice.py`, and are drawn anew each time.
    practice: tuple[Exercise, ...]
    stretch: Stretch
    dilemma: DilemmaTexts
    model: ModelCode


class Prediction(_Part, frozen=True):
    """What a lesson with code asks before it shows anything, and says once it has."""

    question: Translated
    quantity: Translated
    figure: str
    explain: Translated
    kind: Kind = "chance"
    most: int = 1


class Slot(_Part, frozen=True):
    """A part of a lesson's 45 minutes. With no `what`, the guide says what the step usually is."""

    step: str
    minutes: int
    what: Translated | None = None


class Guide(_Part, frozen=True):
    aim: Translated
    #: The school years that it suits, from and to. Year 9 is for 14- and 15-year-olds.
    years: tuple[int, int]
    #: What must be known first.
    needs: Translated
    links: Translated
    misconceptions: Translated
    discussion: Translated
    #: What a class will plausibly get, and what to say when the surprise does not come.
    expect: Translated
    prepare: Translated | None = None
    #: A school lesson has a `plan` by its steps; one with code writes its own `timing`.
    plan: tuple[Slot, ...] = ()
    timing: Translated | None = None


class Source(_Part, frozen=True):
    slug: Translated
    title: Translated
    topic: Translated
    school: School | None = None
    guide: Guide | None = None
    #: The notebook of a lesson that has no `school` part.
    cells: tuple[Cell, ...] = ()
    prediction: Prediction | None = None
    exercises: tuple[Exercise, ...] = ()
    #: Its part of the answer key. What the code prints is stored, and compared by the tests.
    key: tuple[Cell, ...] = ()
    #: "module:function", which returns the figures that such a lesson's texts name.
    figures: str = ""
    #: Comments and labels for its code, which is the same in both languages.
    words: dict[str, Translated] = {}
    #: What its pictures and buttons say, as `str.format` templates.
    labels: dict[str, Translated] = {}


def numbers() -> range:
    """Of every lesson. 0 is the start notebook."""
    return range(len(NAMES) + 1)


def source(number: int) -> Source:
    number = whole_number(number, Phrase("activity.input.lesson"), 0, len(NAMES))
    return read(NAMES[number - 1] if number else "00-start")


@cache
def read(name: str) -> Source:
    """A lesson by its folder, or a page by its file."""
    path = (
        Path(__file__).parent / "shipped" / name / "lesson.toml"
        if name in NAMES
        else PAGES / f"{name}.toml"
    )
    return msgspec.convert(tomllib.loads(path.read_text("utf-8")), Source)


def stem(number: int, lang: str) -> str:
    """A lesson's file name without its ending, such as "01-luck-table"."""
    return f"{number:02}-{getattr(source(number).slug, lang)}"
