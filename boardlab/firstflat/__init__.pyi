from . import odds as odds
from .bots.sensible import Bot as Bot, Temper as Temper
from .game import Game as Game
from .moves import (
    Bid as Bid,
    Borrow as Borrow,
    Buy as Buy,
    Deposit as Deposit,
    DrawSalary as DrawSalary,
    Go as Go,
    OpenAuction as OpenAuction,
    Overtime as Overtime,
    Pass as Pass,
    PlayLottery as PlayLottery,
    Promote as Promote,
    RepayLoan as RepayLoan,
    Roll as Roll,
    Rolled as Rolled,
    Take as Take,
    UseTicket as UseTicket,
    Withdraw as Withdraw,
)
from .odds import chain as chain, landing as landing, lottery as lottery, luck as luck
from .rules import Lottery as Lottery, Rules as Rules
