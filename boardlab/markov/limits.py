"""The sizes past which a job is refused at once, and the accuracy that floats are held to."""

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase

MAX_STATES = 20_000_000
DEFAULT_MAX_STATES = 2_000_000
#: Of a question that needs a number for every pair of states.
MAX_DENSE_STATES = 5_000
MAX_CELLS = MAX_DENSE_STATES**2
MAX_EXACT_STATES = 1_000
#: Python prints no whole number of more than 4,300 digits.
MAX_EXACT_DIGITS = 4_000
MAX_EXACT_DIGITS_IN_ALL = 50_000_000
MAX_FORMULA_STEPS = 200
MAX_POWER = 10**18
#: Steps times moves, for a chain that is too large to square.
MAX_STEPPED_MOVES = 10**11
MAX_WALK = 100_000_000
MAX_WALKERS = 10**9
MAX_COUNTED_STEPS = 10**10
#: Of a table with a row for each step.
MAX_ROWS = 1_000_000
#: Of a race that lasts too long to follow: the product of its players' numbers of moves.
MAX_JOINT_MOVES = 1_000_000

#: The relative error that a solve may have. The manual promises nine digits.
MAX_ERROR = 2e-10
#: Smaller chances are not held to that, as floats themselves end near 1e-308.
LEAST_HELD = 1e-270
#: How far from 1 a sum of rounded numbers may be.
SUM_TOLERANCE = 1e-8


def check_cells(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise BadInput(Phrase("markov.answer.dense", rows=rows, columns=columns, most=MAX_CELLS))
