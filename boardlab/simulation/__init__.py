"""Many games between bots: on one core, on several, or on a cluster."""

from boardlab.monopoly.bots.loner import Loner
from boardlab.simulation.contest import Tournament, tournament
from boardlab.simulation.house_rules import Comparison, compare_rules
from boardlab.simulation.intervals import Estimate, games_needed, mean, median, share
from boardlab.simulation.looking import records, replay
from boardlab.simulation.many import simulate
from boardlab.simulation.sweeping import sweep

__all__ = [
    "Comparison",
    "Estimate",
    "Loner",
    "Tournament",
    "compare_rules",
    "games_needed",
    "mean",
    "median",
    "records",
    "replay",
    "share",
    "simulate",
    "sweep",
    "tournament",
]
