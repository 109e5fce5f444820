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
from .ui.pictures.files import save_picture as save_picture
from .ui.pictures.games import heat_map as heat_map
