"""The explorer's table as it is typed, which is not always a chain."""

from dataclasses import dataclass
from fractions import Fraction
from string import ascii_uppercase

from boardlab._base.errors import BadInput
from boardlab._base.text import Language, Phrase
from boardlab.engine.weights import as_fraction, read_chance
from boardlab.markov import Chain
from boardlab.markov.limits import SUM_TOLERANCE
from boardlab.plots.chains_text import decimal_mark, name

MAX_STATES = 8
MAX_TEXT = 200

#: Each example's rows, and where its token starts.
EXAMPLES = {
    "weather": (["0.6 0.3 0.1", "0.3 0.4 0.3", "0.2 0.4 0.4"], 0),
    "ruin": (["1 0 0 0 0", "1/2 0 1/2 0 0", "0 1/2 0 1/2 0", "0 0 1/2 0 1/2", "0 0 0 0 1"], 1),
    "ring": (["0 1/2 1/2 0 0", "0 0 1/2 1/2 0", "0 0 0 1/2 1/2", "1/2 0 0 0 1/2", "0 1 0 0 0"], 0),
    "seesaw": (["0 1", "1 0"], 0),
    "islands": (["1/2 1/2 0 0", "0.5 0.49 0.01 0", "0 0.01 0.49 0.5", "0 0 1/2 1/2"], 0),
}


@dataclass
class Draft:
    names: list[str]
    cells: list[list[str]]
    say: Language
    start: int = 0
    example_name: str = ""

    @classmethod
    def example(cls, name: str, say: Language) -> "Draft":
        rows, start = EXAMPLES[name]
        cells = [row.replace(".", decimal_mark(say)).split() for row in rows]
        return cls(say(f"markov.example.{name}").split("|"), cells, say, start, name)

    @classmethod
    def of(cls, chain: Chain, say: Language) -> "Draft":
        if len(chain.states) > MAX_STATES:
            raise BadInput(
                Phrase("markov.draft.too_many", most=MAX_STATES, count=len(chain.states))
            )
        cells = [[_written(entry, say) for entry in row] for row in chain.arrays.matrix(True)]
        draft = cls([name(state) for state in chain.states], cells, say)
        draft.chain()
        return draft

    def chain(self) -> Chain:
        if not all(self.names):
            raise BadInput(Phrase("markov.draft.no_name"))
        # `Chain` would quietly mend rounded rows and percentages; here the sums are the lesson.
        for state, weights, (_, right) in zip(
            self.names, map(_weights, self.cells), self.sums(), strict=True
        ):
            if weights and not right:
                total = f"{float(sum(weights)):.12g}".replace(".", decimal_mark(self.say))
                raise BadInput(Phrase("markov.input.row_sum", row=repr(state), total=total))
        return Chain([[cell.strip() or 0 for cell in row] for row in self.cells], self.names)

    def sums(self) -> list[tuple[str, bool]]:
        """Each row's sum as text, and whether it is right."""
        totals = [
            None if row is None else sum(row, Fraction(0)) for row in map(_weights, self.cells)
        ]
        return [
            ("?", False)
            if total is None
            else ("1", True)
            if abs(total - 1) <= SUM_TOLERANCE
            else (_written(total, self.say)[:12], False)
            for total in totals
        ]

    def add_state(self) -> None:
        """It leads to the first state, so that the table stays a chain."""
        if len(self.names) < MAX_STATES:
            self.cells = [[*row, "0"] for row in self.cells] + [["1"] + ["0"] * len(self.names)]
            self.names.append(
                next(letter for letter in ascii_uppercase if letter not in self.names)
            )

    def remove_state(self) -> None:
        if len(self.names) > 1:
            self.names.pop()
            self.cells = [row[:-1] for row in self.cells[:-1]]
            self.start = min(self.start, len(self.names) - 1)

    def scale_rows(self) -> None:
        """Divide each row of numbers by its sum. A row of zeros comes to stay put."""
        for at, weights in enumerate(map(_weights, self.cells)):
            if weights is not None and (total := sum(weights)) != 1:
                weights[at] += not total
                self.cells[at] = [_written(weight / (total or 1), self.say) for weight in weights]


def _weights(row: list[str]) -> list[Fraction] | None:
    numbers = [read_chance(cell.strip() or 0) for cell in row]
    weights = [
        as_fraction(number) for number in numbers if number is not None and 0 <= number < 1e15
    ]
    return weights if len(weights) == len(row) else None


def _written(number: Fraction, say: Language) -> str:
    """Whichever is shorter, the fraction or its decimal, so long as nothing is lost."""
    decimal = f"{float(number):.15g}".replace(".", decimal_mark(say))
    if number.denominator > 10**12:
        return decimal
    return decimal if len(decimal) <= len(str(number)) else str(number)
