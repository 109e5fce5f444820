"""Shut the Box: one player, whose choice comes after the roll."""

from functools import cache
from itertools import combinations
from typing import Any

from boardlab.kit import End, Grid, Ruleset, dice

WORDS = {
    "shutbox": ("Shut the Box", "Csukd be a dobozt"),
    "rules": (
        "Roll two dice, and shut open tiles that add up to their total. Shut them all to win.",
        "Dobj két kockával, és csukj le annyi nyitott lapot, hogy az összegük a dobás legyen. "
        "Akkor nyersz, ha mindet lecsuktad.",
    ),
}


@cache
def ways(tiles: tuple[int, ...], total: int) -> dict[str, tuple[int, ...]]:
    """Each way to make the total, such as "2 + 5", with the tiles that it leaves open."""
    return {
        " + ".join(map(str, shut)): tuple(tile for tile in tiles if tile not in shut)
        for count in range(1, 5)
        for shut in combinations(tiles, count)
        if sum(shut) == total
    }


def step(tiles: tuple[int, ...], roll: Any, choose: Any) -> tuple[int, ...] | End:
    left_by = ways(tiles, roll(dice(6, 6, by_total=True)).total)
    if not left_by:
        return End()
    return left_by[choose(0, list(left_by))] or End(winner=0, state=())


def shutbox(highest: int = 9) -> Ruleset:
    every = tuple(range(1, highest + 1))

    def draw(tiles: tuple[int, ...]) -> Grid:
        return Grid([[tile if tile in tiles else None for tile in every]])

    return Ruleset(step, every, name="shutbox", draw=draw, about="rules", words=WORDS)


Game = shutbox().Game
