"""The sizes past which a job is refused at once."""

from boardlab.engine.tables.exact import MAX_STATES

__all__ = ["MAX_STATES"]

MAX_EXACT_STATES = 1_000
#: Python prints no whole number of more than 4,300 digits.
MAX_EXACT_DIGITS = 4_000
MAX_EXACT_DIGITS_IN_ALL = 50_000_000
MAX_POWER = 10**18
MAX_WALK = 100_000_000
MAX_WALKERS = 10**9
MAX_COUNTED_STEPS = 10**10
#: Of a table with a row for each step.
MAX_ROWS = 1_000_000
MAX_CELLS = 25_000_000
MAX_RULE_RUNS = 5_000_000
