"""A user's rule at the engine's table. One run of the rule is one turn."""

from collections.abc import Sequence
from functools import lru_cache
from numbers import Real
from typing import Any, NamedTuple

from boardlab._base.errors import BadInput, IllegalMove, brief_repr
from boardlab._base.text import Phrase
from boardlab.engine import referee, steps
from boardlab.engine.chance import MAX_SIDES, Chance, Dice, Throw, as_chance, dice, throw_of
from boardlab.engine.mistakes import explain
from boardlab.engine.steps import Move, Roll, Table
from boardlab.engine.view import BotTable
from boardlab.kit.analysis import Analysis
from boardlab.kit.fingerprint import MAX_QUESTIONS_A_STEP
from boardlab.kit.record import Record
from boardlab.kit.writing import label, written
from boardlab.markov.decisions.seeing import Onlooker
from boardlab.markov.decisions.steps import End, check_repeats, is_seat, mistake, unwrapped

#: One player may keep the turn for ever. So past so many steps a player, a game is also stopped if
#: it has had more than so many for each player and round.
_MANY_STEPS, _STEPS_A_ROUND = 10_000, 100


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

    record: Record
    now: Any
    state: State
    table: BotTable

    @property
    def ruleset(self) -> Analysis:
        return self.record.ruleset

    @property
    def analysis(self) -> Analysis:
        """The rules whose odds hold from here on. They differ only after a change in mid-game."""
        return self.record.analysis_at(self.now)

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
    """A round ends when play passes back to whoever began. With one player each step is a round."""

    PAUSES = frozenset({"roll", "choose"})

    def __init__(
        self, record: Record, board: Any, rules: Any, state: State, table: Table, max_rounds: int
    ) -> None:
        super().__init__(board, rules, state, table, max_rounds)
        self.record, self.ruleset = record, record.ruleset
        if self.logged:
            self.ruleset.refresh()
        #: The rule's state at the start of the turn.
        self.now = record.states[state.at] if state.at else self.ruleset.start

    @property
    def view(self) -> View:
        return View(self.record, self.now, self.state, self.bot_table)

    def _play(self, to_the_end: bool) -> None:
        state, players = self.state, self.ruleset.players
        while True:
            if state.turn:
                try:
                    self.take_turn(state.current)
                except referee.TurnOver:
                    return
                if self._is_out_of_rounds():
                    self._record_ending(referee.ROUND_LIMIT, self.richest())
                    return
                state.round += players == 1
            state.turn += 1
            if not to_the_end:
                return

    def take_turn(self, seat: int) -> None:
        ruleset, now, state = self.ruleset, self.now, self.state
        self._seen = seen = Onlooker(now, ruleset.players)
        #: The place and the label of each hidden roll's outcome, which the log gets at the end.
        self._secrets: list[tuple[int, str]] = []
        try:
            result = ruleset.step(now, self._roll, self._choose)
        except _Stop as stop:
            raise stop.args[0] from stop.args[0].__cause__
        except Exception as error:
            explain(error)
            raise
        points, after = unwrapped(now, ruleset.players, result)
        if self.logged:
            check_repeats(ruleset.step, now, seen.outcomes, seen.chosen, result)
        for place, text in self._secrets:
            self.table.tell("reveal", amount=place, detail=text)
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
        if self.logged:
            self.state.at = written(after)
            self.record.states[self.state.at] = after
            self.record.note_step(self.now, after)
            each_in_turn = (self.state.turn - 1) % self.ruleset.players
            mover = self.state.current if self._seen.rolled or self._seen.chosen else each_in_turn
            self.table.tell("state", mover, detail=self.state.at)
        self.now = after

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
        """Those who lead by the rules' `standing`. Without one, nobody wins at the round limit."""
        if self.ruleset.standing is None or self.ruleset.players == 1:
            return []
        figures = self.ruleset.standing(self.now)
        if not (
            isinstance(figures, Sequence)
            and len(figures) == self.ruleset.players
            and all(isinstance(figure, Real) for figure in figures)
        ):
            given = {"state": brief_repr(self.now), "got": brief_repr(figures)}
            raise BadInput(Phrase("kit.input.standing", **given))
        return [seat for seat, figure in enumerate(figures) if figure == max(figures)]

    def _roll(self, chance: Chance[Any], hidden: bool = False) -> Any:
        chance, seen = as_chance(chance), self._seen
        # One who has just chosen to roll is not asked again.
        is_asked = not (self._has_moved() or hidden)
        if is_asked:
            self._pass_to(self._opener(self.state.turn))
        try:
            if is_asked:
                self.table.ask(steps.Decision("roll", self.state.current))
            is_veiled = hidden or seen.has_secret
            outcome = self._draw_veiled(chance, hidden) if is_veiled else self._draw(chance)
        except Exception as error:
            raise _Stop(error) from None
        return seen.note_roll(outcome, hidden)

    def _draw(self, chance: Chance[Any]) -> Any:
        seat, table = self.state.current, self.table
        if (thrown := _as_dice(chance)) is not None:
            return outcome_of(chance, table.roll(thrown, seat, "roll").faces)
        outcome = table.pick(chance, "draw")
        if self.logged:
            table.tell("draw", seat, amount=chance.outcomes.index(outcome), detail=label(outcome))
        return outcome

    def _draw_veiled(self, chance: Chance[Any], hidden: bool) -> Any:
        """What is rolled, and how often, may depend on a hidden roll. So the log tells neither."""
        outcome = self.table.pick(chance, "hidden" if hidden else "draw")
        outcome = chance.merged(outcome) if isinstance(chance, Dice) else outcome
        if self.logged and hidden:
            if not self._secrets:
                self.table.tell("hide")
            self._secrets.append((chance.outcomes.index(outcome), outcome_label(outcome)))
        elif self.logged:
            self.table.tell("draw", self.state.current, detail=outcome_label(outcome))
        return outcome

    def _choose(self, seat: Any, offered: Any) -> Any:
        self._has_moved()
        about = self._seen.decision(seat, offered)
        self._pass_to(about.seat)
        try:
            move = self.table.ask(steps.Decision("choose", about.seat, about=about))
        except Exception as error:
            raise _Stop(error) from None
        assert isinstance(move, Choose)
        option = about.options[move.place]
        self._seen.chosen.append(option)
        if self.logged:
            self.table.tell("choose", about.seat, amount=move.place, detail=label(option))
        return option

    def _has_moved(self) -> bool:
        """Whether anyone has rolled openly or chosen in this step. It refuses an endless step."""
        seen = self._seen
        if len(seen.outcomes) + len(seen.chosen) == MAX_QUESTIONS_A_STEP:
            raise mistake("endless_step", state=self.now, most=MAX_QUESTIONS_A_STEP)
        return bool(seen.rolled or seen.chosen)

    def _pass_to(self, seat: int) -> None:
        state = self.state
        if state.turn == 1 and not self._has_moved():
            state.first = seat
        elif self._starts_round(seat):
            self.closing = state.round >= self.max_rounds
            state.round += not self.closing
        state.current = seat

    def _starts_round(self, seat: int) -> bool:
        first, players = self.state.first, self.ruleset.players
        return (seat - first) % players < (self.state.current - first) % players

    def _is_out_of_rounds(self) -> bool:
        state, players = self.state, self.ruleset.players
        if self.closing or state.turn >= players * max(_MANY_STEPS, _STEPS_A_ROUND * state.round):
            return True
        if state.round < self.max_rounds:
            return False
        return players == 1 or self._starts_round(self._opener(state.turn + 1))

    def _opener(self, turn: int) -> int:
        """Who opens a turn: as `whose` says, or who chooses in it, or else each in turn."""
        ruleset, now = self.ruleset, self.now
        if ruleset.whose:
            if not is_seat(seat := ruleset.whose(now), ruleset.players):
                raise BadInput(
                    Phrase("kit.input.whose", state=brief_repr(now), got=brief_repr(seat))
                )
            return int(seat)
        chooser = _first_chooser(ruleset, now) if ruleset.players > 1 else None
        return (turn - 1) % ruleset.players if chooser is None else chooser


def shown(after: Any) -> Any:
    """The state that a step leaves on the table; None if an `End` names none."""
    return after.state if isinstance(after, End) else after


def _first_chooser(ruleset: Analysis, state: Any) -> int | None:
    """Found by trying the step with each roll's first outcome, and then with its last."""
    for place in (0, -1):
        rolls = iter(range(100))

        def roll(
            chance: Chance[Any], hidden: bool = False, place: int = place, rolls: Any = rolls
        ) -> Any:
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


def outcome_label(outcome: Any) -> str:
    return " + ".join(map(str, outcome.faces)) if isinstance(outcome, Throw) else label(outcome)
