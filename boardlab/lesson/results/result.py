"""What one seat hands in, as a short code or a row of a CSV file."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, lru_cache
from numbers import Real
from typing import cast

from boardlab._base.errors import BadInput, whole_number
from boardlab._base.sheets import Cell, csv_bytes
from boardlab._base.text import Phrase
from boardlab.lesson.results import codes
from boardlab.lesson.results.class_code import MAX_SEAT, SEAT_BITS, ClassCode

MAX_NICKNAME = 30
MAX_OUTCOMES = 200
MAX_COUNT = 10**9
MAX_TRIES = 10_000

PREFIX = "BR"
CSV_FORMAT = "boardlab-results-1"
FIELDS = ("lesson", "setup", "position", "nickname", "seat", "tries", "prediction", "total")


@dataclass(frozen=True, kw_only=True)
class Result:
    """One seat's counts in one lesson. Only results with equal `played` are pooled."""

    lesson: int
    nickname: str
    #: How often each outcome came up. The lesson says what the outcomes' numbers stand for.
    counts: Mapping[int, int]
    #: From `new_seat()`. It tells two seats with equal counts from one result sent twice.
    #: A tally typed by hand has seat 0, and is known by its nickname.
    seat: int = 0
    setup: str = ""
    position: int = 0
    #: 1 for a first run, and one more for every restart.
    tries: int = 1
    #: The guess locked before the model was shown, kept to six significant digits.
    prediction: float | None = None

    def __post_init__(self) -> None:
        played = self.played
        checked = {
            "lesson": played.lesson,
            "position": played.position,
            "nickname": _nickname(self.nickname),
            "counts": _counts(self.counts),
            "seat": whole_number(self.seat, Phrase("pooling.field.seat"), 0, MAX_SEAT),
            "tries": whole_number(self.tries, Phrase("pooling.field.tries"), 1, MAX_TRIES),
            "prediction": _prediction(self.prediction),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)

    @cached_property
    def played(self) -> ClassCode:
        """The lesson, rules and position that this result was made under."""
        return ClassCode(self.lesson, self.setup, self.position)

    @cached_property
    def dice(self) -> str:
        """It is equal for two results of the same lesson and try that have the same counts."""
        return f"{self.lesson} {self.setup} {self.position} {self.tries} {self.counts}"

    @cached_property
    def total(self) -> int:
        return sum(self.counts.values())

    def row(self, outcomes: Iterable[int]) -> list[int]:
        return [self.counts.get(outcome, 0) for outcome in outcomes]

    def code(self) -> str:
        return self._code

    def __getstate__(self) -> dict[str, object]:
        """A worker sends what is slow to work out along, to spare the server's loop."""
        return vars(self) | {"_code": self._code, "dice": self.dice, "played": _shared(self.played)}

    @cached_property
    def _code(self) -> str:
        writer = codes.BitWriter()
        # The seat comes first, so that two codes differ in the part that a person reads.
        writer.fixed(self.seat, SEAT_BITS)
        self.played.pack(writer)
        writer.text(self.nickname)
        writer.natural(self.tries - 1)
        writer.fixed(self.prediction is not None, 1)
        if self.prediction is not None:
            exact = Decimal(repr(self.prediction)).normalize()
            exponent = int(exact.as_tuple().exponent)
            writer.signed(int(exact.scaleb(-exponent)))
            writer.signed(exponent)
        writer.natural(len(self.counts))
        previous = None
        for outcome, count in self.counts.items():
            if previous is None:
                writer.signed(outcome)
            else:
                writer.natural(outcome - previous - 1)
            writer.natural(count - 1)
            previous = outcome
        return writer.code(PREFIX)

    @classmethod
    def from_code(cls, text: str) -> "Result":
        return codes.read_one(text, PREFIX, _unpack, Phrase("pooling.code.no_result"))

    def csv(self, lang: str = "en") -> bytes:
        """A file's content, which Excel in that language opens by a double click."""
        return csv_bytes(result_rows([self]), lang)


@dataclass(frozen=True)
class Problem:
    """Something handed in that is not counted, and why."""

    message: str | Phrase
    #: The lesson, if so much is left, and the seat of a damaged code. A good code settles it.
    sender: tuple[ClassCode | None, int] | None = None


def find_results(text: str) -> Iterator[tuple[int, Result | Problem]]:
    """Each result code in a text, with its line. Nothing else of the text is kept."""
    for line, found in codes.scan(text, PREFIX, _unpack):
        if isinstance(found, Result):
            yield line, found
            continue
        shown: str | Phrase = found.beginning
        sender: tuple[ClassCode | None, int] | None = None
        with suppress(ValueError):
            sender = None, found.reader.fixed(SEAT_BITS)
            sender = ClassCode.unpack(found.reader), sender[1]
            shown = Phrase("pooling.code.perhaps", code=shown, name=_nickname(found.reader.text()))
        yield line, Problem(_about(shown, found.cause), sender)


@lru_cache
def _shared(played: ClassCode) -> ClassCode:
    """Returns one object for all equal ones, so that a pickle holds it once."""
    return played


def _about(code: str | Phrase, cause: Phrase) -> Phrase:
    return Phrase("pooling.problem.about", what=code, cause=cause)


def result_rows(results: Iterable[Result]) -> list[list[Cell]]:
    results = list(results)
    outcomes = sorted({outcome for result in results for outcome in result.counts})
    rows: list[list[Cell]] = [["format", *FIELDS, *(f"count_{outcome}" for outcome in outcomes)]]
    for result in results:
        fields = [getattr(result, field) for field in FIELDS]
        rows.append([CSV_FORMAT, *fields, *result.row(outcomes)])
    return rows


def _unpack(reader: codes.BitReader) -> Result:
    seat, played, nickname = reader.fixed(SEAT_BITS), ClassCode.unpack(reader), reader.text()
    tries = reader.natural() + 1
    prediction = float(f"{reader.signed()}e{reader.signed()}") if reader.fixed(1) else None
    counts: dict[int, int] = {}
    outcome = 0
    for _ in range(reader.natural()):
        outcome = outcome + reader.natural() + 1 if counts else reader.signed()
        counts[outcome] = reader.natural() + 1
    return Result(
        lesson=played.lesson,
        setup=played.setup,
        position=played.position,
        nickname=nickname,
        counts=counts,
        seat=seat,
        tries=tries,
        prediction=prediction,
    )


def _nickname(name: object) -> str:
    if isinstance(name, str):
        tidy = " ".join(unicodedata.normalize("NFC", name).split())
        plain = all(unicodedata.category(letter) not in ("Cc", "Cs") for letter in tidy)
        if plain and 0 < len(tidy) <= MAX_NICKNAME and not {"\ufffe", "\uffff"} & set(tidy):
            return tidy
    got = repr(name)[: 2 * MAX_NICKNAME]
    raise BadInput(Phrase("pooling.result.nickname", most=MAX_NICKNAME, got=got))


def _counts(counts: Mapping[int, int]) -> dict[int, int]:
    if not hasattr(counts, "items"):
        raise BadInput("counts must map each outcome to how often it came up.")
    outcome, count = Phrase("pooling.field.outcome"), Phrase("pooling.field.count")
    pairs = [
        (whole_number(key, outcome, -MAX_COUNT, MAX_COUNT), whole_number(n, count, 0, MAX_COUNT))
        for key, n in counts.items()
    ]
    seen = {key: n for key, n in sorted(pairs) if n}
    whole_number(len(seen), Phrase("pooling.field.outcomes"), 0, MAX_OUTCOMES)
    return seen


def _prediction(value: object) -> float | None:
    if value is None:
        return None
    if isinstance(value, Real) and abs(cast(float, value)) <= 10**15:
        return float(f"{float(value):.6g}") + 0.0
    raise BadInput(Phrase("pooling.result.prediction"))
