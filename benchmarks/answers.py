"""CPU time of marking one answer: a usual one, and the costliest that fit into the field."""

import time
from contextlib import suppress
from fractions import Fraction

from boardlab import BoardlabError
from boardlab.classroom import mark
from boardlab.lesson.reading import MAX_ANSWER_LENGTH, _readings

PRIMES = (31, 29, 23, 61, 59, 53, 47, 43, 41, 37, 19, 17, 13)
ANSWERS = {
    "usual": "1 - (5/6)^3",
    "huge powers": "+".join(f"{prime}^-10000" for prime in PRIMES[:11]),
    "powers at the limit": "1,500+" + "+".join(f"{prime}^-800" for prime in PRIMES),
    "factorials": "1,500" + "+999!/998!" * 11,
    "binomials": "1,500" + "+3000C1500*0" * 9,
    "many terms": "1,500" + "+1" * 57,
    "many words": "a " * 57 + "1,500",
}


def seconds(text: str) -> float:
    _readings.cache_clear()
    start = time.process_time()
    with suppress(BoardlabError):
        mark(text, right=Fraction(1, 6))
    return time.process_time() - start


if __name__ == "__main__":
    for name, text in ANSWERS.items():
        assert len(text) <= MAX_ANSWER_LENGTH
        print(f"{name:20} {1000 * min(seconds(text) for _ in range(5)):6.1f} ms")
