"""A game of Monopoly in play."""

from boardlab.engine import game
from boardlab.engine.bots import RandomBot, in_each_temper
from boardlab.engine.spec import GameSpec
from boardlab.engine.steps import Move
from boardlab.monopoly.board import DEFAULT_BOARD, Board
from boardlab.monopoly.bots.expert import Expert
from boardlab.monopoly.bots.loner import Loner
from boardlab.monopoly.bots.odds import OddsBot
from boardlab.monopoly.bots.sensible import Bot
from boardlab.monopoly.moves import AnyMove, TimeUp
from boardlab.monopoly.opening import opening
from boardlab.monopoly.parts import PARTS
from boardlab.monopoly.referee.turn import Referee
from boardlab.monopoly.rules import DEFAULT_MINUTES, MAX_PLAYERS, Rules
from boardlab.monopoly.state import State
from boardlab.monopoly.view import View


def _time_limit(rules: Rules) -> int | None:
    by_the_clock = rules.variant == "timed" and not rules.rounds
    return 60 * (rules.minutes or DEFAULT_MINUTES) if by_the_clock else None


SPEC = GameSpec(
    name="monopoly",
    seats=range(2, MAX_PLAYERS + 1),
    default_board=DEFAULT_BOARD,
    board_type=Board,
    rules_type=Rules,
    state_type=State,
    moves=AnyMove,
    referee=Referee,
    bots=in_each_temper(Bot) | {bot.NAME: bot for bot in (OddsBot, Expert, Loner, RandomBot)},
    levels=("random", "sensible", "odds", "expert"),
    tempers=(*in_each_temper(Bot), Loner.NAME),
    opening=opening,
    time_limit=_time_limit,
    parts=PARTS,
)


class Game(game.Game[View]):
    __doc__ = game.Game.__doc__
    SPEC = SPEC

    board: Board
    rules: Rules

    def _news(self) -> Move | None:
        return TimeUp() if self.seconds_left == 0 and not self.view.state.time_up else None
