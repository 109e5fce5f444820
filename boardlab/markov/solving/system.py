"""What each method of solving is given."""

from typing import NamedTuple

from boardlab.markov.arrays import Array
from boardlab.markov.sparse import Sparse

#: A method's error may be this large in an entry that is smaller still.
NOISE = 1e-300


class System(NamedTuple):
    """x = gains + Q x, or if `transposed`, x = gains + x Q.

    Q's diagonal is never stored. 1 − Q[i, i] is taken as the sum of the ways out of i, because
    subtracting would lose a rare one.
    """

    moves: Sparse
    #: Each state's chance of leaving the system.
    leaks: Array
    #: A column for each problem, with no negative entry.
    gains: Array
    transposed: bool
