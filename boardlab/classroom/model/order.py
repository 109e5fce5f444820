"""What shared tables are to play, and for how long."""

from typing import Any

import msgspec

from boardlab._base.errors import BadInput, whole_number
from boardlab._base.text import Phrase
from boardlab._games import GAMES, game_type
from boardlab.classroom.model import limits
from boardlab.engine.game import Game
from boardlab.lesson.catalogue import rulesets
from boardlab.ui.table.terms import Terms

DECISION_SECONDS = (15, 30, 60, 120)
#: Marks the name of a game from the course folder, which may be that of a shipped game too.
_OWN = "own:"


class Order(msgspec.Struct, frozen=True):
    #: One of `game_names()`.
    game: str
    #: The fields of the set-up form.
    terms: dict[str, Any]
    seats: int
    bot: str
    #: The playing time. With none, only the rules and the round limit end a game.
    minutes: int | None = None
    #: The time for each decision.
    seconds: int = 30

    @property
    def kind(self) -> type[Game[Any]]:
        return game_named(self.game)

    def read_terms(self) -> tuple[Any, Any, int]:
        """Returns the board, the rules and the round limit."""
        board, rules, rounds = Terms(self.kind, self.terms).read()
        return board, rules, limits.ROUNDS if rounds is None else rounds

    def check(self) -> None:
        spec = self.kind.SPEC
        whole_number(self.seats, Phrase("engine.input.players"), spec.seats[0], spec.seats[-1])
        whole_number(self.read_terms()[2], Phrase("engine.input.max_rounds"), 1, limits.ROUNDS)
        if self.minutes is not None:
            whole_number(self.minutes, Phrase("live.order.playing_time"), 1, limits.MINUTES)
        if self.seconds not in DECISION_SECONDS:
            raise BadInput(Phrase("base.bad_message"))


def game_names() -> list[str]:
    """Returns the shipped games, and then those of the teacher's course folder."""
    return [*GAMES, *(_OWN + name for name in rulesets())]


def game_named(name: str) -> type[Game[Any]]:
    if name in GAMES:
        return game_type(name)
    ruleset = rulesets().get(name.removeprefix(_OWN))
    if ruleset is None:
        raise BadInput(Phrase("live.order.game_gone", game=name.removeprefix(_OWN)))
    return game_type(ruleset)
