"""What a lesson file holds. `docs/lessons.md` describes the format for teachers."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from boardlab.lesson.marking import Kind

FORMAT = "boardlab-lesson-1"
MAX_TEXT = 5_000
MAX_TRIES = 200
MAX_DRAWS = 100
MAX_ENTRIES = 100
MAX_EXERCISES = 30
MAX_SLIPS = 8
MAX_CASES = 6
MAX_EXPLORERS = 3
MAX_PAGES = 5

Letters: TypeAlias = Annotated[str, Meta(max_length=MAX_TEXT)]
#: One text for every reader, or one for each language. `prose.Writer` fills in its figures.
Text: TypeAlias = Letters | dict[Literal["en", "hu"], Letters]
#: A number, or an expression that `arithmetic.evaluate` reads.
Formula: TypeAlias = str | int | float
Name: TypeAlias = Annotated[str, Meta(max_length=60)]
Whole: TypeAlias = Annotated[int, Meta(ge=-(10**9), le=10**9)]
Draws: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_DRAWS)]
Sides: TypeAlias = Annotated[int, Meta(ge=2, le=100)]

#: These keys hold names and expressions, or texts with no figures in them.
NOT_PROSE = {"answer", "experiment", "figures", "fresh", "labels", "name", "title", "words"}

_FEW = Meta(max_length=MAX_ENTRIES)
_SOME = Meta(min_length=1, max_length=MAX_ENTRIES)

#: The keys and list indexes that lead to a value in the file.
Place: TypeAlias = tuple[str | int, ...]


class Part(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A table of the file."""


class Span(Part, frozen=True):
    """Whole numbers, with both ends included."""

    first: Whole | None = msgspec.field(name="from", default=None)
    last: Whole | None = msgspec.field(name="to", default=None)
    step: Annotated[int, Meta(ge=1)] = 1


#: Outcomes or items, by number or by name.
Selection: TypeAlias = Whole | Name | Annotated[tuple[Whole | Name, ...], _SOME] | Span


Bag: TypeAlias = Annotated[dict[Name, Annotated[int, Meta(ge=1, le=10**6)]], _SOME]


class Case(Part, frozen=True):
    """One of the bags or dice that a try first picks from. A die is the list of its faces."""

    weight: Annotated[int, Meta(ge=1, le=10**6)] = 1
    bag: Bag | None = None
    die: Annotated[tuple[Annotated[int, Meta(ge=1, le=100)], ...], _SOME] | None = None


class Setting(Part, frozen=True):
    """The `[experiment]` table. Exactly one of `SOURCES` says where chance comes from."""

    SOURCES = ("dice", "coins", "spinner", "bag", "deck", "balls", "cases", "play", "rule")

    dice: Annotated[tuple[Sides, ...], _SOME] | None = None
    coins: Draws | None = None
    spinner: Annotated[dict[Name, Formula], _SOME] | None = None
    bag: Bag | None = None
    deck: Literal["french", "hungarian"] | None = None
    #: So many balls, numbered from 1.
    balls: Sides | None = None
    cases: Annotated[dict[Name, Case], Meta(min_length=1, max_length=MAX_CASES)] | None = None
    play: Literal["jail", "lottery", "luck", "walk"] | None = None
    #: The name of a function of `roll`, or of an `Experiment` class, in the Python file.
    rule: Name | None = None

    draws: Draws | None = None
    replace: bool | None = None
    outcome: Literal["sum", "max", "min", "difference", "product", "distinct", "run"] | None = None
    count: Selection | None = None
    until: Selection | None = None
    limit: Draws | None = None
    #: A shipped board, or a board file beside the lesson.
    board: Name | None = None
    other_boards: Annotated[
        tuple[Literal["hungary", "us", "uk", "tiny"], ...], Meta(max_length=4)
    ] = ()

    #: Students predict the chance of the event, or without one the mean value.
    event: Selection | None = None
    given: Selection | None = None
    values: Annotated[dict[Name, int | float], _FEW] | None = None
    #: A seat's tries are a test, which these counts of the event pass. Failing is predicted.
    passes: Span | None = None


class ExplorerSetting(Part, frozen=True):
    """One more picture beside the model. Sums may be those of another experiment."""

    show: Literal["sums", "intervals"]
    title: Text = ""
    experiment: Setting | None = None


class Prediction(Part, frozen=True):
    """How the predicted quantity is shown. The experiment gives what is left out."""

    kind: Kind | None = None
    most: Annotated[int, Meta(ge=1, le=10**12)] | None = None
    decimals: Annotated[int, Meta(ge=0, le=6)] | None = None
    #: Only a lesson with code, which has no experiment, states its answer.
    answer: Formula = ""
    #: What most students will predict. The editor says whether a class can refute it.
    guess: Formula = ""


class Slip(Part, frozen=True):
    """A usual wrong answer, and what to say to it."""

    answer: Formula
    hint: Text
    name: Name = ""

    @property
    def key(self) -> str:
        """The name that marks give it."""
        return self.name or str(self.answer)


class Option(Part, frozen=True):
    text: Text
    reply: Text = ""
    right: bool = False


class Exercise(Part, frozen=True):
    """A question with an `answer`, with `options`, or with neither, for the teacher to read."""

    ask: Text
    #: Stored work refers to an exercise by this. `with_names` gives one where the file has none.
    name: Name = ""
    answer: Formula = ""
    #: By default a chance if the answer lies between 0 and 1, and else a number.
    kind: Kind | None = None
    unit: Text = ""
    hint: Text = ""
    solution: Text = ""
    slips: Annotated[tuple[Slip, ...], Meta(max_length=MAX_SLIPS)] = ()
    options: Annotated[tuple[Option, ...], Meta(max_length=MAX_SLIPS)] = ()

    @property
    def is_open(self) -> bool:
        return self.answer == "" and not self.options


class Stretch(Part, frozen=True):
    """A task in Python. Both pieces of code set `answer`; the starter gives nothing away."""

    exercise: Exercise
    starter: Letters
    solution: Letters


class TableTexts(Part, frozen=True):
    """The texts of the move at the real table, whose position is in the Python file."""

    situation: Text
    #: What the choices' worth is measured in, and why they rank as they do.
    measure: Text
    why: Text


class ModelCode(Part, frozen=True):
    """The model in a few lines, which set `result` to what was predicted."""

    text: Text
    code: Letters


class Cell(Part, frozen=True):
    """A text, a piece of code, or a text and then its code."""

    text: Text = ""
    code: Letters = ""
    #: The code is folded away, for readers who only use what it shows.
    folded: bool = False


StepName: TypeAlias = Literal[
    "predict", "play", "table", "share", "model", "table_again", "exercises", "practice"
]


class Page(Part, frozen=True):
    """A step of the teacher's own, to read or to talk about. The first is the step "page_1"."""

    title: Text
    text: Text


class Slot(Part, frozen=True):
    """A part of a lesson's 45 minutes. With no `what`, the guide says what the step usually is."""

    step: StepName
    minutes: Annotated[int, Meta(ge=1, le=120)]
    what: Text = ""


class Guide(Part, frozen=True):
    aim: Text = ""
    #: The first and last school year that it suits. Year 9 is for 14- and 15-year-olds.
    years: tuple[Whole, Whole] | None = None
    #: What must be known first.
    needs: Text = ""
    #: Its week in a term of all the shipped school lessons, and where it fits in a syllabus.
    week: Annotated[int, Meta(ge=1, le=52)] | None = None
    term: Text = ""
    links: Text = ""
    misconceptions: Text = ""
    discussion: Text = ""
    #: What a class will plausibly get, and what to say when the surprise does not come.
    expect: Text = ""
    prepare: Text = ""
    #: A school lesson has a `plan` by its steps; one with code writes its own `timing`.
    plan: Annotated[tuple[Slot, ...], _FEW] = ()
    timing: Text = ""


Exercises: TypeAlias = Annotated[tuple[Exercise, ...], Meta(max_length=MAX_EXERCISES)]


class Source(Part, frozen=True, kw_only=True):
    """A whole lesson. What it takes from the lesson that it is `based_on` is filled in."""

    format: Literal["boardlab-lesson-1"]
    title: Text
    topic: Text = ""
    #: The file name of a shipped lesson's notebook.
    slug: Text = ""
    #: The name of a Python file beside the lesson, and of a `Ruleset` in it to deal to the class.
    python: Name = ""
    game: Name = ""
    #: The steps and exercises that are left out.
    without: Annotated[tuple[Name, ...], _FEW] = ()
    #: The steps, where their order is not the usual one. Any that it leaves out come last.
    order: Annotated[tuple[Name, ...], _FEW] = ()
    tries: Annotated[int, Meta(ge=1, le=MAX_TRIES)] = 20
    currency: Annotated[str, Meta(max_length=8)] = ""

    story: Text = ""
    #: The prediction that is asked for, and the predicted quantity in a few words.
    question: Text
    quantity: Text = ""
    play: Text = ""
    explain: Text = ""
    paper: Text = ""
    #: The headings of the worksheet's table, with "|" between them. It has a row for each try.
    columns: Text = ""

    experiment: Setting | None = None
    prediction: Prediction = Prediction()
    explorers: Annotated[tuple[ExplorerSetting, ...], Meta(max_length=MAX_EXPLORERS)] = ()
    figures: Annotated[dict[Name, Formula], _FEW] = {}
    pages: Annotated[tuple[Page, ...], Meta(max_length=MAX_PAGES)] = ()
    exercises: Exercises = ()
    #: The numbers of `practice`, which are drawn anew for each student, round and quiz.
    fresh: Annotated[dict[Name, Formula | Annotated[tuple[Formula, ...], _SOME] | Span], _FEW] = {}
    practice: Exercises = ()
    table: TableTexts | None = None
    model: ModelCode | None = None
    stretch: Stretch | None = None
    guide: Guide = Guide()
    #: What its pictures and buttons say.
    labels: Annotated[dict[Name, Text], Meta(max_length=2 * MAX_ENTRIES)] = {}

    #: A lesson with code has a notebook's cells, its part of the key, and words for its code.
    cells: Annotated[tuple[Cell, ...], _FEW] = ()
    key: Annotated[tuple[Cell, ...], _FEW] = ()
    words: Annotated[dict[Name, Text], _FEW] = {}


def in_language(text: Text, lang: str) -> str:
    """Return a text in this language, or else in the one that it has."""
    if isinstance(text, str):
        return text
    return next((text[code] for code in text if code == lang), next(iter(text.values()), ""))


def texts_in(part: object, place: Place) -> Iterator[tuple[Place, Text]]:
    """Yield all the prose in a part of a lesson, a language at a time, with its place."""
    if isinstance(part, str):
        yield place, part
    elif isinstance(part, dict):
        for lang, text in part.items():
            yield (*place, lang), text
    elif isinstance(part, tuple):
        for index, entry in enumerate(part):
            yield from texts_in(entry, (*place, index))
    elif isinstance(part, msgspec.Struct):
        for key, value in msgspec.structs.asdict(part).items():
            if key not in NOT_PROSE:
                yield from texts_in(value, (*place, key))


def with_names(exercises: Iterable[Exercise], prefix: str) -> Iterator[Exercise]:
    """Name each exercise that has no name by its answer, which rewording and moving leave alone."""
    seen: Counter[str] = Counter()
    for exercise in exercises:
        key = "".join(f"{exercise.answer}{[one.right for one in exercise.options]}".split())
        seen[key] += 1
        digest = hashlib.blake2b(f"{key} {seen[key]}".encode(), digest_size=3).hexdigest()
        yield replace(exercise, name=exercise.name or f"{prefix}-{digest}")


def to_toml(source: Source) -> str:
    """Return a file that reads back as this lesson."""
    import tomlkit

    return tomlkit.dumps(msgspec.to_builtins(source))
