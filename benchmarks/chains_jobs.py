"""What each contender of `chains.py` does, in a process of its own. Prints seconds by job."""

import json
import math
import random
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
from timing import median, once

STEPS = 10_000_000
WALKERS = 10_000
SHORT_WALK = 50_000


def check(counts, shares, within=0.002):
    np.testing.assert_allclose(
        np.divide(counts, np.sum(counts)), np.array(shares, float), atol=within
    )


def boardlab(rows, shares):
    from boardlab import monopoly
    from boardlab.markov import Chain

    matrix = np.array(rows, float)
    first = once(lambda: Chain(matrix).walk(STEPS, seed=1))
    chain = Chain(matrix)
    check(np.bincount(chain.walk(STEPS, seed=1)), shares)
    check(chain.count_visits(STEPS // WALKERS, WALKERS, seed=1), shares)
    # A new chain for each call, so that nothing that it has worked out is used again.
    exact = [monopoly.chain(jail="stay") for _ in range(8)]
    assert monopoly.chain(jail="stay").stationary(exact=True).tolist() == shares
    return {
        "first": first,
        "walk": median(lambda: chain.walk(STEPS, seed=1), 3),
        "rules": median(lambda: monopoly.chain(jail="stay").stationary()),
        "solve": median(lambda: Chain(matrix).stationary(), 51),
        "exact": median(lambda: exact.pop().stationary(exact=True)),
        "counts": median(lambda: chain.count_visits(STEPS // WALKERS, WALKERS, seed=1)),
        "crowd": median(lambda: chain.count_visits(10, STEPS // 10, seed=1)),
    }


def quantecon(rows, shares):
    from quantecon import MarkovChain

    matrix = np.array(rows, float)
    first = once(lambda: MarkovChain(matrix).simulate(STEPS, init=0, random_state=1))
    chain = MarkovChain(matrix)

    def counts():
        paths = chain.simulate(STEPS // WALKERS, init=0, num_reps=WALKERS, random_state=1)
        return np.bincount(paths.ravel())

    check(counts(), shares)
    check(chain.stationary_distributions[0], shares, 1e-12)
    return {
        "first": first,
        "walk": median(lambda: chain.simulate(STEPS, init=0, random_state=1), 3),
        "solve": median(lambda: MarkovChain(matrix).stationary_distributions, 51),
        "counts": median(counts, 3),
    }


def pydtmc(rows, shares):
    from pydtmc import MarkovChain

    matrix = np.array(rows, float)
    chain = MarkovChain(matrix)
    check(chain.pi[0], shares, 1e-12)
    return {
        "solve": median(lambda: MarkovChain(matrix).pi),
        "walk": once(lambda: chain.simulate(SHORT_WALK, 0, output_indices=True, seed=1)),
    }


def loop(rows, shares):
    """Plain Python with a ready table: each state's next states, repeated by their weights."""
    width = math.lcm(*(chance.denominator for row in rows for chance in row))
    table = [
        [to for to, chance in enumerate(row) for _ in range(int(chance * width))] for row in rows
    ]

    def counts():
        uniform, state, seen = random.Random(1).random, 0, [0] * len(rows)
        for _ in range(STEPS):
            state = table[state][int(uniform() * width)]
            seen[state] += 1
        check(seen, shares)

    return {"counts": once(counts)}


def sympy(rows, shares):
    """Its quick ways all go through DomainMatrix. Only the solving is timed."""
    from sympy import QQ
    from sympy.polys.matrices import DomainMatrix

    size = len(rows)
    entries = [[QQ(*chance.as_integer_ratio()) for chance in row] for row in rows]
    balance = (
        DomainMatrix(entries, (size, size), QQ) - DomainMatrix.eye(size, QQ).to_dense()
    ).transpose()
    system = balance[:-1, :].vstack(DomainMatrix.ones((1, size), QQ))
    unit = DomainMatrix.eye(size, QQ)[:, -1].to_dense()
    both = system.hstack(unit)
    ways = {
        "nullspace": lambda: balance.nullspace(),
        "sparse nullspace": lambda: balance.to_sparse().nullspace(),
        "rref": lambda: both.rref()[0][:, -1],
        "sparse rref": lambda: both.to_sparse().rref(method="GJ")[0][:, -1],
        "fraction-free rref": lambda: both.rref(method="CD")[0][:, -1],
        "lu_solve": lambda: system.lu_solve(unit),
    }

    def timed(way):
        found = []
        seconds = once(lambda: found.append(way()))
        vector = [Fraction(str(entry)) for entry in found[0].to_list_flat()]
        total = sum(vector)
        assert [entry / total for entry in vector] == shares
        return median(way, 3) if seconds < 0.5 else seconds

    return {name: timed(way) for name, way in ways.items()}


if __name__ == "__main__":
    contender = {job.__name__: job for job in (boardlab, quantecon, pydtmc, loop, sympy)}[
        sys.argv[1]
    ]
    problem = json.loads(Path(sys.argv[2]).read_text())
    rows = [list(map(Fraction, row)) for row in problem["matrix"]]
    print(json.dumps(contender(rows, list(map(Fraction, problem["stationary"])))))
