"""How often each person chose as the game's strongest bot would have."""

from collections.abc import Collection
from typing import Any

from boardlab._base.errors import BoardlabError, IllegalMove
from boardlab._base.text import Phrase
from boardlab.engine.bots import bot_move
from boardlab.engine.game import Game
from boardlab.engine.steps import Decision, Move
from boardlab.engine.tables.live import Answer, LiveTable
from boardlab.engine.timeline import Timeline


def agreement(game: Game[Any], kinds: Collection[str]) -> list[list[bool]]:
    """Returns by seat, for each choice of these kinds, whether the bot would have made it too.

    A stand-in's moves do not count. All of a player's bids for one lot are one choice, and of a
    sum of money only its use is compared, not its size.
    """
    record, spec = game.journal.fork(), game.SPEC
    bot, replay = spec.bots[spec.levels[-1]](), Timeline(record.settings, record.opening)
    agreed: list[dict[object, bool]] = [{} for _ in game.players]

    def respond(table: LiveTable, decision: Decision) -> Answer | None:
        turn, place = len(replay.wealth), table.answers_used
        if place == len(record.answers[turn]):
            return None
        seat, move = record.answers[turn][place]
        is_own = seat == decision.seat and not table.is_bot(seat)
        counts = is_own and decision.kind in kinds and (turn, place) not in record.stood_in
        if counts and not isinstance(move, table.referee.NEWS) and _is_open(table, decision):
            advised = bot_move(bot, table.referee, decision, place)
            choice = turn, decision.kind, decision.square if decision.kind == "bid" else place
            agreed[seat][choice] = agreed[seat].get(choice, True) and _alike(move, advised)
        return seat, move

    try:
        replay.run(respond)
    except IllegalMove as error:
        raise BoardlabError(Phrase("engine.rule.no_replay")) from error
    return [list(choices.values()) for choices in agreed]


def _is_open(table: LiveTable, decision: Decision) -> bool:
    return len(table.referee.options(decision, decision.seat)) > 1


def _alike(move: Move, other: Move) -> bool:
    return move == other or (type(move) is type(other) and hasattr(move, "amount"))
