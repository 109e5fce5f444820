from . import (
    coach as coach,
    firstflat as firstflat,
    kit as kit,
    markov as markov,
    monopoly as monopoly,
)
from ._base.errors import BoardlabError as BoardlabError
from ._games import copy_board as copy_board, load as load
from .classroom.results.pooling import pool as pool
from .simulation import simulate as simulate, tournament as tournament
from .widgets.playing import play as play
