"""A user's rule at the engine's table. One run of the rule is one turn."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from boardlab._base.errors import BadInput, IllegalMove, brief_repr
from boardlab._base.text import Phrase
from boardlab.engine import referee, steps
from boardlab.engine.chance import MAX_SIDES, Chance, Dice, as_chance, dice, throw_of
from boardlab.engine.steps import Move, Roll, Table
from boardlab.engine.view import BotTable
from boardlab.kit.fingerprint import MAX_QUESTIONS_A_STEP
from boardlab.kit.model import Model
from boardlab.kit.writing import label, written
from boardlab.markov.decisions.steps import (
    Decision,
    End,
    check_repeats,
    checked_choice,
    is_seat,
    mistake,
    unwrapped,
)


class Choose(Move, frozen=True):
    """Take the option at this place among those offered. The label is for people to read."""

    place: int
    label: str = ""


class State(referee.State, kw_only=True):
    #: The fingerprint of the rules.
    rules: str
    #: The rule's own state as text, where the game is logged; "" for the start.
    at: str = ""
    #: One player's points so far, a win being 1.
    score: float = 0.0


class View(NamedTuple):
    """What bots and `game.view` see. `now` is the rule's state at the start of the turn."""

    ruleset: Model
    now: Any
    state: State
    table: BotTable

    def options(self, decision: steps.Decision, seat: int | None = None) -> list[Move]:
        if seat not in (None, decision.seat):
            return []
        if decision.kind == "roll":
            return [Roll()]
        return [Choose(place, label(option)) for place, option in enumerate(decision.about.options)]

    def check(self, decision: steps.Decision, seat: int, move: Move) -> None:
        if decision.kind == "roll" or not isinstance(move, Choose):
            is_legal = decision.kind == "roll" and move == Roll()
        else:
            options = decision.about.options
            is_legal = 0 <= move.place < len(options)
            is_legal = is_legal and (not move.label or move.label == label(options[move.place]))
        if seat != decision.seat or not is_legal:
            raise IllegalMove(Phrase("engine.rule.not_an_option"))

    def wealth(self, seat: int) -> int:
        """The engine keeps a whole number for each seat. Here it is one player's points."""
        return max(-(2**62), min(round(self.state.score), 2**62))


class _Stop(BaseException):
    """Carries what the table raises through the rule, past any `except Exception` in it."""


class Referee(referee.Referee[State]):
    """`states` holds this game's states by their texts, as a save can hold no object."""

    PAUSES = frozenset({"roll", "choose"})

    def __init__(
        self,
        rulesets: Mapping[int, Model],
        states: dict[str, Any],
        board: Any,
        rules: Any,
        state: State,
        table: Table,
        max_rounds: int,
    ) -> None:
        super().__init__(board, rules, state, table, max_rounds)
        self.ruleset, self.states = rulesets[len(state.cash)], states
        #: The rule's state at the start of the turn, and the answers that it has had since.
        self.now = states[state.at] if state.at else self.ruleset.start
        self.rolled: list[Any] = []
        self.chosen: list[Any] = []

    @property
    def view(self) -> View:
        return View(self.ruleset, self.now, self.state, self.bot_table)

    def take_turn(self, seat: int) -> None:
        ruleset, now, state = self.ruleset, self.now, self.state
        self.rolled, self.chosen, state.current = [], [], seat
        try:
            result = ruleset.step(now, self._roll, self._choose)
        except _Stop as stop:
            raise stop.args[0] from stop.args[0].__cause__
        points, after = unwrapped(now, ruleset.players, result)
        if self.logged:
            check_repeats(ruleset.step, now, self.rolled, self.chosen, result)
        self.rolled, self.chosen = [], []
        for gain in points:
            state.score += float(gain)
            self.table.tell("earn", 0, detail=written(gain + 0))  # True counts as 1.
        self._arrive(shown(after))
        if isinstance(after, End):
            state.score += ruleset.players == 1 and after.winner is not None
            winners = [] if after.winner is None else [int(after.winner)]
            self.finish("won" if winners else "ended", winners)

    def _arrive(self, after: Any) -> None:
        if after is None:
            return
        self.now, state = after, self.state
        if self.logged:
            state.at = written(after)
            self.states[state.at] = after
            self.table.tell("state", state.current, detail=state.at)

    def options(self, decision: steps.Decision, seat: int | None = None) -> list[Move]:
        return self.view.options(decision, seat)

    def check(self, decision: steps.Decision, seat: int, move: Move) -> None:
        self.view.check(decision, seat, move)

    def wealth(self, seat: int) -> int:
        return self.view.wealth(seat)

    def standing(self, seat: int) -> dict[str, object]:
        row: dict[str, object] = {"won": seat in self.state.winners}
        return row | {"score": self.state.score} if self.ruleset.players == 1 else row

    def richest(self) -> list[int]:
        """Nobody wins at the round limit."""
        return []

    def _roll(self, chance: Chance[Any]) -> Any:
        if not self._questions_so_far():
            self.state.current = self._roller()
        thrown = _as_dice(chance := as_chance(chance))
        seat, table = self.state.current, self.table
        try:
            # One who has just chosen to roll is not asked again.
            if not self._questions_so_far():
                table.ask(steps.Decision("roll", seat))
            throw = None if thrown is None else table.roll(thrown, seat, "roll")
            outcome = outcome_of(chance, throw.faces) if throw else table.pick(chance, "draw")
        except Exception as error:
            raise _Stop(error) from None
        if self.logged and not throw:
            table.tell("draw", seat, amount=chance.outcomes.index(outcome), detail=label(outcome))
        self.rolled.append(outcome)
        return outcome

    def _choose(self, seat: Any, offered: Any) -> Any:
        self._questions_so_far()
        options = checked_choice(self.now, self.ruleset.players, seat, offered)
        self.state.current = seat = int(seat)
        about = Decision(seat, self.now, options, tuple(self.rolled), tuple(self.chosen))
        try:
            move = self.table.ask(steps.Decision("choose", seat, about=about))
        except Exception as error:
            raise _Stop(error) from None
        assert isinstance(move, Choose)
        self.chosen.append(options[move.place])
        if self.logged:
            self.table.tell("choose", seat, amount=move.place, detail=label(self.chosen[-1]))
        return self.chosen[-1]

    def _questions_so_far(self) -> int:
        if (count := len(self.rolled) + len(self.chosen)) == MAX_QUESTIONS_A_STEP:
            raise mistake("endless_step", state=self.now, most=MAX_QUESTIONS_A_STEP)
        return count

    def _roller(self) -> int:
        """Who opens this turn with a roll: as `whose` says, or who chooses in it, or the next."""
        ruleset = self.ruleset
        if ruleset.whose:
            if not is_seat(seat := ruleset.whose(self.now), ruleset.players):
                raise BadInput(
                    Phrase("kit.input.whose", state=brief_repr(self.now), got=brief_repr(seat))
                )
            return int(seat)
        chooser = _first_chooser(ruleset, self.now) if ruleset.players > 1 else None
        return self.state.current if chooser is None else chooser


def shown(after: Any) -> Any:
    """The state that a step leaves on the table; None if an `End` names none."""
    return after.state if isinstance(after, End) else after


def _first_chooser(ruleset: Model, state: Any) -> int | None:
    """Found by trying the step with each roll's first outcome, and then with its last."""
    for place in (0, -1):
        rolls = iter(range(100))

        def roll(chance: Chance[Any], place: int = place, rolls: Any = rolls) -> Any:
            if next(rolls, None) is None:
                raise _Stop(None)
            return as_chance(chance).outcomes[place]

        def choose(seat: Any, options: Any) -> Any:
            raise _Stop(seat)

        try:
            ruleset.step(state, roll, choose)
        except _Stop as stop:
            if is_seat(stop.args[0], ruleset.players):
                return int(stop.args[0])
    return None


def _as_dice(chance: Chance[Any]) -> Dice | None:
    """The dice that a player could throw for this chance step, if there are such."""
    if isinstance(chance, Dice):
        return chance
    sides = len(chance.outcomes)
    is_die = 2 <= sides <= MAX_SIDES and (chance.outcomes, chance.denominator) == _fair_die(sides)
    return dice(sides) if is_die and set(map(type, chance.outcomes)) == {int} else None


@lru_cache(maxsize=MAX_SIDES)
def _fair_die(sides: int) -> tuple[tuple[int, ...], int]:
    return tuple(range(1, sides + 1)), sides


def outcome_of(chance: Chance[Any], faces: tuple[int, ...]) -> Any:
    """What the rule is given for a throw: the same as when its odds are worked out."""
    if isinstance(chance, Dice):
        return chance.merged(throw_of(faces))
    return faces[0]
