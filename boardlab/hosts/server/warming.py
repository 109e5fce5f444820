"""Work that is done once, before anyone is let in: later it would hold up a class."""

import gc

from boardlab._base.progress import progress
from boardlab._base.text import Language
from boardlab._games import GAMES, game_type, games_with
from boardlab.lesson.catalogue import ANYONE, offered, shipped
from boardlab.ui import plotlyjs
from boardlab.ui.table.debrief import pooled

#: A collection stops the loop, so the young generations are kept small, and a full one is rare.
_COLLECTOR_THRESHOLDS = 10_000, 4, 100


def warm_up(say: Language) -> None:
    plotlyjs.gzipped()
    for lesson in progress([*shipped(), *offered(ANYONE).values()], say("server.start.warming")):
        lesson.warm()
    for name in games_with("chain"):
        # Builds the models that a table's charts show.
        pooled([game_type(name)(["A", "B"], seed=0)], say.code)
    for kind in map(game_type, GAMES):
        # A small game tries out its rule when it is first played by a number of players.
        for players in kind.SPEC.seats:
            kind.SPEC.settings([str(seat) for seat in range(players)])
    # What is loaded by now stays for good, so the collector need not stop the loop to look at it.
    gc.collect()
    gc.freeze()
    gc.set_threshold(*_COLLECTOR_THRESHOLDS)
