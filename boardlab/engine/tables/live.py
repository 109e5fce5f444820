"""The table of a game in play: it repeats the answers given so far, then looks for new ones."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from hashlib import blake2b
from typing import Any, TypeAlias, TypeVar

from boardlab._base.errors import IllegalMove
from boardlab._base.text import Phrase
from boardlab.engine.chance import Chance, Dice, Throw, dice
from boardlab.engine.referee import Referee
from boardlab.engine.spec import Settings
from boardlab.engine.steps import Decision, Event, Move, Rolled, StepIn

T = TypeVar("T")
Answer: TypeAlias = tuple[int, Move]

#: The kind of decision that asks what real dice showed. Its `about` is (sides, purpose).
DICE = "dice"


class Paused(Exception):
    """Stops a turn at a decision that nobody has answered yet."""

    def __init__(self, decision: Decision) -> None:
        self.decision = decision


def keyed_uniform(*key: object) -> float:
    """A number in [0, 1) fixed by its key alone, on any version of Python."""
    digest = blake2b("/".join(map(str, key)).encode(), digest_size=8).digest()
    return (int.from_bytes(digest) >> 11) / 2**53


def any_throw(decision: Decision, uniform: float) -> Rolled:
    """Answers a question about real dice for someone who is not there to throw them."""
    return Rolled(dice(*decision.about[0]).sample(uniform).faces)


def check_answer(referee: Referee[Any], decision: Decision, seat: int, move: Move) -> None:
    if decision.kind != DICE:
        referee.check(decision, seat, move)
        return
    sides = decision.about[0]
    if seat != decision.seat or not isinstance(move, Rolled):
        raise IllegalMove(Phrase("engine.rule.dice_first"))
    if dice(*sides).showing(move.faces) is None:
        raise IllegalMove(Phrase("engine.rule.possible_faces", count=len(sides), sides=sides))


class LiveTable:
    """Serves one run of the open turn, and of those that follow it.

    Chance is keyed by seed, turn and purpose, so neither an undo nor another choice buys a new
    roll. New answers come from `respond`, and are appended to `answers`.
    """

    referee: Referee[Any]
    logs = True

    def __init__(
        self,
        settings: Settings,
        turn: int,
        answers: list[Answer],
        events: list[Event],
        respond: Callable[["LiveTable", Decision], Answer | None],
    ) -> None:
        self._settings = settings
        self._events = events
        self._respond = respond
        self.begin(turn, answers)

    def begin(self, turn: int, answers: list[Answer]) -> None:
        self.turn, self.answers, self.answers_used = turn, answers, 0
        self._uses: defaultdict[str, int] = defaultdict(int)
        self._fated = iter(self._settings.luck.get(turn, ()))

    def roll(self, dice: Dice, seat: int, purpose: str) -> Throw:
        throw: Throw | None = self.pick(dice, self.referee.SAME_DICE.get(purpose, purpose))
        if self._settings.real_dice and not self.is_bot(seat):
            typed = self.ask(Decision(DICE, seat, about=(dice.sides, purpose)))
            assert isinstance(typed, Rolled)
            throw = dice.showing(typed.faces)
        assert throw is not None
        self._events.append(Event.of_roll(self.turn, seat, purpose, throw))
        return throw

    def pick(self, chance: Chance[Any], purpose: str) -> Any:
        self._uses[purpose] += 1
        return chance.sample(self._uniform(self.turn, purpose, self._uses[purpose]))

    def deal(self, cards: Sequence[T], pile: str) -> T:
        return cards[int(self._uniform("pile", pile, len(cards)) * len(cards))]

    def _uniform(self, *key: object) -> float:
        return next(self._fated, keyed_uniform(self._settings.seed, *key))

    def ask(self, decision: Decision) -> Move:
        if self.answers_used < len(self.answers):
            seat, move = self.answers[self.answers_used]
            check_answer(self.referee, decision, seat, move)
        elif answer := self._respond(self, decision):
            seat, move = answer
            self.answers.append(answer)
        else:
            raise Paused(decision)
        self.answers_used += 1
        return move if seat == decision.seat else StepIn(seat, move)

    def tell(
        self,
        kind: str,
        player: int | None = None,
        square: int | None = None,
        cash: int = 0,
        other: int | None = None,
        amount: int | None = None,
        detail: str | None = None,
    ) -> None:
        self._events.append(Event(self.turn, kind, player, square, cash, other, amount, detail))

    def is_bot(self, seat: int) -> bool:
        return self._settings.bots[seat] is not None

    def whim(self) -> float:
        return keyed_uniform(self._settings.seed, self.turn, "whim", self.answers_used)
