"""Chains that several test modules use."""

from fractions import Fraction

from hypothesis import Phase, settings, strategies as st

from boardlab.markov import Chain, die

# Shrinking a failure would take minutes, and these examples are small as they are.
quick = settings(
    derandomize=True, deadline=None, max_examples=50, database=None, phases=[Phase.generate]
)

LADDERS = {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100}
SNAKES = {16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}


def snakes_and_ladders():
    def step(square, roll):
        reached = square + roll(die(6))
        return square if reached > 100 else (LADDERS | SNAKES).get(reached, reached)

    return Chain.from_rule(step, 0)


def oz():
    """The weather in the Land of Oz, from Kemeny and Snell's Finite Markov Chains."""
    rows = [["1/2", "1/4", "1/4"], ["1/2", 0, "1/2"], ["1/4", "1/4", "1/2"]]
    return Chain(rows, ["rain", "nice", "snow"])


def ruin(top, up=1, down=1):
    rows = {at: {at - 1: down, at + 1: up} for at in range(1, top)}
    return Chain.from_weights({0: {0: 1}} | rows | {top: {top: 1}})


def lazy_ring(size, stay=8):
    return Chain.from_weights({at: {at: stay, (at + 1) % size: 1} for at in range(size)})


@st.composite
def matrices(draw, irreducible=False):
    """Rows of Fractions with many zeros, so that reducible and periodic chains are common."""
    size = draw(st.integers(1, 7))
    rows = []
    for source in range(size):
        moves = st.dictionaries(st.integers(0, size - 1), st.integers(1, 9), min_size=1, max_size=3)
        weights = draw(moves)
        if irreducible:
            weights.setdefault((source + 1) % size, 1)
        rows.append([Fraction(weights.get(at, 0), sum(weights.values())) for at in range(size)])
    return rows
