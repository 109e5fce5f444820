"""First Flat on the engine."""

from boardlab.engine import game
from boardlab.engine.bots import RandomBot, in_each_temper
from boardlab.engine.spec import GameSpec
from boardlab.firstflat.board import Board
from boardlab.firstflat.bots.expert import Expert
from boardlab.firstflat.bots.sensible import Bot
from boardlab.firstflat.moves import AnyMove
from boardlab.firstflat.parts import PARTS
from boardlab.firstflat.referee.turn import Referee
from boardlab.firstflat.rules import Rules
from boardlab.firstflat.state import State, opening
from boardlab.firstflat.view import View

SPEC = GameSpec(
    name="firstflat",
    seats=range(1, 7),
    default_board="hungary",
    board_type=Board,
    rules_type=Rules,
    state_type=State,
    moves=AnyMove,
    referee=Referee,
    bots=in_each_temper(Bot) | {bot.NAME: bot for bot in (Expert, RandomBot)},
    levels=(RandomBot.NAME, Bot.NAME, Expert.NAME),
    tempers=tuple(in_each_temper(Bot)),
    opening=opening,
    parts=PARTS,
)


class Game(game.Game[View]):
    __doc__ = game.Game.__doc__

    SPEC = SPEC
    board: Board
    rules: Rules
