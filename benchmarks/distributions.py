"""Cards and sums of dice against icepool. `--all` adds the d20 and 52 different cards."""

import sys
from collections import Counter
from fractions import Fraction
from math import prod

import flint  # noqa: F401  # Neither side's time includes an import.
import icepool
from timing import median, once, report

from boardlab.engine import cards
from boardlab.markov import die, distribution, hand

RANKS = dict.fromkeys(range(13), 4)
FULL_HOUSE = Fraction(3_744, 2_598_960)


def our_full_house() -> None:
    cards._hand.cache_clear()
    chances = distribution(lambda roll: sorted(Counter(roll(hand(RANKS, 5))).values()) == [2, 3])
    assert chances[True] == FULL_HOUSE


def their_full_house() -> None:
    counts = icepool.Deck(RANKS).deal(5).all_counts()
    assert counts.probability((3, 2)) == FULL_HOUSE


def from_real_cards() -> None:
    deal = hand([(rank, suit) for rank in range(13) for suit in "SHDC"], 5)
    chances = distribution(
        lambda roll: sorted(Counter(r for r, _ in roll(deal)).values()) == [2, 3]
    )
    assert chances[True] == FULL_HOUSE


def our_sum(*dice: int) -> dict[int, Fraction]:
    total = distribution(die(dice[0]))
    for sides in dice[1:]:
        total = distribution(die(sides)).sum_of(total)
    assert total.mean() == prod(Fraction(sides + 1, 2) for sides in dice)
    return total


def their_sum(*dice: int) -> icepool.Die:
    total = icepool.Die(range(1, dice[0] + 1))
    for sides in dice[1:]:
        total @= icepool.Die(range(1, sides + 1))
    return total


def main() -> bool:
    theirs = their_sum(4, 6, 8, 12)
    assert our_sum(4, 6, 8, 12) == {total: theirs.probability(total) for total in theirs}
    ours, peer = median(our_full_house), median(their_full_house)
    sums = [median(lambda job=job: job(4, 6, 8, 12), 3) for job in (our_sum, their_sum)]
    all_met = report(
        [
            ("a full house, by ranks", ours, "icepool", peer, min(1 / 20, peer / 0.1)),
            ("d4 many d6, that many d8, that many d12", sums[0], "icepool", sums[1], 1),
        ]
    )
    if "--all" in sys.argv:
        print(f"… and that many d20: {once(lambda: our_sum(4, 6, 8, 12, 20)):.1f} s")
        print(f"a full house from 52 different cards: {once(from_real_cards):.1f} s")
    return all_met


if __name__ == "__main__":
    sys.exit(not main())
