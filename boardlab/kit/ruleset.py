"""The object that a user makes of a rule."""

from collections.abc import Callable
from functools import cached_property, partial
from numbers import Real
from typing import Any, NamedTuple

from boardlab._base.errors import whole_number
from boardlab._base.text import Phrase
from boardlab.kit import game
from boardlab.kit.analysis import MAX_PLAYERS, Analysis, check_takes
from boardlab.markov.decisions.steps import End


class Ruleset(Analysis):
    """A game, from one function `step(state, roll, choose)` and the state that it starts in.

    `roll(die(6))` gives an outcome, and `choose(seat, options)` an option. With `hidden=True`,
    nobody who chooses in this step sees the roll. The step returns the next state,
    `End(winner=seat)` or `End()`; with one player also `End(score=…)` or `Earn(points, state)`.
    It is run many times over, so it must remember nothing between calls.

    players: how many, from 1 to 6. Seats are counted from 0.
    whose: the state to the seat that rolls. By default the one who chooses, or else each in turn.
    standing: the state to a number for each seat. At the round limit the greatest wins.
    draw: the state to a `Track`, a `Grid`, a text, a dict of facts, or a list of these.
    about: the rules in a sentence or two, shown at the table.
    words: a name, option or label to its (English, Hungarian) wording.
    """

    @cached_property
    def Game(self) -> type[game.Game]:
        """The class of this game in play: `ruleset.Game(["Anna", "Béla"], seed=1)`."""
        return game.game_of(self)

    def __getstate__(self) -> dict[str, Any]:
        state = {name: value for name, value in vars(self).items() if name != "Game"}
        return state | {"code": ""}  # Another process takes the rule as it finds it.


class Racers(NamedTuple):
    seat: int
    places: tuple[Any, ...]


class Race(Ruleset):
    """Players who take turns by one rule, `move(place, roll)`, and never meet.

    The first to reach `goal` wins. The state is `(seat, places)`. Each player's chance follows
    from one player's chain, so the table shows it exactly however many play.
    """

    def __init__(
        self,
        move: Callable[[Any, Any], Any],
        start: Any,
        goal: Any,
        players: int = 2,
        name: str = "race",
        **shown: Any,
    ) -> None:
        check_takes(move, "move", "place", "roll")
        players = whole_number(players, Phrase("engine.input.players"), 1, MAX_PLAYERS)
        opening = Racers(0, (start,) * players)
        if players > 1 and isinstance(start, Real) and isinstance(goal, Real):
            shown.setdefault("standing", partial(_nearness, goal))
        super().__init__(partial(_turn, move, goal), opening, players, name, whose=_seat, **shown)
        self.move, self.goal = move, goal


def _turn(move: Callable[[Any, Any], Any], goal: Any, state: Racers, roll: Any, choose: Any) -> Any:
    seat, places = state
    place = move(places[seat], roll)
    if place is None:
        return None
    after = Racers((seat + 1) % len(places), (*places[:seat], place, *places[seat + 1 :]))
    return End(winner=seat, state=after) if place == goal else after


def _nearness(goal: Any, state: Racers) -> list[Any]:
    return [-abs(goal - place) for place in state.places]


def _seat(state: Racers) -> int:
    return state.seat
