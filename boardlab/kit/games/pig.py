"""Pig: roll as long as you dare. Two players, and a choice at every step."""

from typing import Any, NamedTuple

from boardlab.kit import End, Ruleset, Track, die


class State(NamedTuple):
    seat: int = 0
    scores: tuple[int, int] = (0, 0)
    pot: int = 0


def banked(seat: int, scores: tuple[int, int], pot: int) -> State:
    first, second = scores
    return State(1 - seat, (first + pot, second) if seat == 0 else (first, second + pot), 0)


def standing(state: State) -> tuple[int, int]:
    return state.scores


def pig(goal: int = 50) -> Ruleset:
    """The classic goal is 100, which has a million states."""

    def step(state: State, roll: Any, choose: Any) -> State | End:
        seat, scores, pot = state
        if choose(seat, ["roll", "hold"]) == "hold":
            return banked(seat, scores, pot)
        face = roll(die(6))
        if face == 1:
            return State(1 - seat, scores, 0)
        if scores[seat] + pot + face >= goal:
            return End(winner=seat, state=banked(seat, scores, pot + face))
        return State(seat, scores, pot + face)

    def draw(state: State) -> list[Any]:
        return [Track(goal, tokens=state.scores), {"scores": state.scores, "pot": state.pot}]

    words = {
        "pig": ("Pig", "Malac"),
        "roll": ("Roll", "Dobok"),
        "hold": ("Hold", "Megállok"),
        "scores": ("Scores", "Pontok"),
        "pot": ("In the pot", "A kalapban"),
        "rules": (
            f"Each roll adds to the pot, but a 1 loses it. Hold to keep it. Reach {goal} to win.",
            "Minden dobás a kalapba kerül, de az 1-es mindent elvisz belőle. Ha megállsz, a kalap "
            f"a tiéd. {goal} pont kell a győzelemhez.",
        ),
    }
    return Ruleset(
        step, State(), 2, "pig", standing=standing, draw=draw, about="rules", words=words
    )


Game = pig().Game
