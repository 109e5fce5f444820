"""A large chain from a rule, and one hitting chance: Pig, with both players holding at 20.

    python benchmarks/large_chains.py [--stormvogel PYTHON]

PYTHON is a Python 3.12 with `stormvogel` and `stormpy`; without it, only the growth is measured.
Each run has a new process on one thread, and is timed by CPU time. Imports are not timed. Memory is
the process's peak, and for the growth, what the job added to it. It does not run on Windows.
"""

import argparse
import json
import resource
import sys

from timing import in_new_process, once

HOLD = 20
START = (0, 0, 0, 0)
#: The goals that give about 0.1 and 1.1 million states.
SMALL, LARGE = 100, 200


def rolls(state, goal):
    """A state is (seat, its score, the rival's, the pot). A seat of 2 or 3 says that 0 or 1 won."""
    seat, own, _, pot = state
    return seat < 2 and pot < HOLD and own + pot < goal


def after_roll(state, face):
    seat, own, rival, pot = state
    return (1 - seat, rival, own, 0) if face == 1 else (seat, own, rival, pot + face)


def after_holding(state, goal):
    seat, own, rival, pot = state
    if seat > 1:
        return state
    return (seat + 2, 0, 0, 0) if own + pot >= goal else (1 - seat, rival, own + pot, 0)


def boardlab():
    import scipy.sparse.linalg  # noqa: F401

    from boardlab.markov import Chain, die

    def job(goal):
        def step(state, roll):
            if rolls(state, goal):
                return after_roll(state, roll(die(6)))
            return after_holding(state, goal)

        chain = Chain.from_rule(step, START)
        return len(chain.states), chain.hitting_probability((2, 0, 0, 0)).loc[START]

    return job


def stormvogel():
    from stormvogel import ModelType, bird, model_checking

    def job(goal):
        def moves(state):
            if rolls(state, goal):
                return [(1 / 6, after_roll(state, face)) for face in range(1, 7)]
            return [(1, after_holding(state, goal))]

        model = bird.build_bird(
            moves,
            START,
            labels=lambda state: ["won"] * (state[0] == 2),
            modeltype=ModelType.DTMC,
            max_size=10**7,
        )
        result = model_checking(model, 'P=? [F "won"]')
        return len(model.states), result.at(model.initial_state)

    return job


def peak_megabytes():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def run(contender, goal):
    job, found = {"boardlab": boardlab, "stormvogel": stormvogel}[contender](), []
    before = peak_megabytes()
    seconds = once(lambda: found.extend(job(goal)))
    peak = peak_megabytes()
    figures = {"seconds": seconds, "peak": peak, "added": peak - before}
    print(json.dumps(figures | {"states": found[0], "chance": float(found[1])}))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--stormvogel", metavar="PYTHON")
    parser.add_argument("--run", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.run:
        return run(options.run[0], int(options.run[1]))

    def measured(python, contender, goal):
        found = in_new_process(python, __file__, "--run", contender, goal)
        print(
            "{}: {states:,} states, {chance:.7f}, in {seconds:.1f} s and {peak:,.0f} MB".format(
                contender, **found
            )
        )
        return found

    small, large = (measured(sys.executable, "boardlab", goal) for goal in (SMALL, LARGE))
    assert round(small["chance"], 6) == 0.534698
    tenfold = 10 * small["states"] / large["states"]
    time, memory = (tenfold * large[key] / small[key] for key in ("seconds", "added"))
    print(f"ten times the states: {time:.1f} × the time (15), {memory:.1f} × the memory (11)")
    is_met = time <= 15 and memory <= 11
    if options.stormvogel:
        peer = measured(options.stormvogel, "stormvogel", LARGE)
        assert peer["states"] == large["states"] and abs(peer["chance"] - large["chance"]) < 1e-5
        time, memory = (peer[key] / large[key] for key in ("seconds", "peak"))
        print(f"Stormvogel takes {time:.1f} × the time (3), and {memory:.1f} × the memory (3)")
        is_met &= time >= 3 and memory >= 3
    return sys.exit(not is_met)


if __name__ == "__main__":
    main()
