"""Red and Black: bet at roulette until you reach your goal, or are ruined. Bold play is best."""

from typing import Any

from boardlab.kit import Chance, End, Ruleset, Track

WHEEL = Chance({"red": 18, "black": 18, "zero": 1})


def redblack(chips: int = 7, goal: int = 20) -> Ruleset:
    def step(held: int, roll: Any, choose: Any) -> int | End:
        stake: int = choose(0, range(1, min(held, goal - held) + 1))
        held += stake if roll(WHEEL) == "red" else -stake
        if held == goal:
            return End(winner=0, state=held)
        return held or End(state=0)

    def draw(held: int) -> list[Any]:
        return [Track(goal, tokens=[held]), {"chips": held}]

    words = {
        "redblack": ("Red and Black", "Piros vagy fekete"),
        "red": ("red", "piros"),
        "black": ("black", "fekete"),
        "zero": ("zero", "nulla"),
        "chips": ("Chips", "Zsetonok"),
        "rules": (
            f"Stake chips on red: it comes 18 times in 37, and doubles them. Reach {goal} to win.",
            "Tegyél zsetont a pirosra: 37-ből 18-szor jön ki, és ilyenkor duplán kapod vissza. "
            f"{goal} zseton kell a győzelemhez.",
        ),
    }
    return Ruleset(step, chips, name="redblack", draw=draw, about="rules", words=words)


Game = redblack().Game
