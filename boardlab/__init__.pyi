from . import (
    coach as coach,
    firstflat as firstflat,
    kit as kit,
    markov as markov,
    monopoly as monopoly,
)
from ._base.errors import BoardlabError as BoardlabError
from ._games import copy_board as copy_board, load as load
from .hosts.jupyter.playing import play as play
from .lesson.results.pooling import pool as pool
from .simulation import simulate as simulate, tournament as tournament
