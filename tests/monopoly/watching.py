"""Where tokens rest, in real games and in walks, counted as the chain counts them."""

import numpy as np

from boardlab.engine.tables.fast import FastTable
from boardlab.monopoly import Bot, PayFine, Roll, UseCard
from boardlab.monopoly.game import SPEC


class Pays(Bot):
    def jail(self, view, decision):
        return PayFine()


class Stays(Bot):
    def jail(self, view, decision):
        return Roll()


class Watcher(FastTable):
    """`rests` has a (seat, row of the table of landings) for each roll.

    `stays` has (the rolls before it, whether it was paid off at once) for each stay in jail.
    """

    def __init__(self, seed, bots):
        super().__init__(seed, bots)
        self.rests, self.jailings, self.stays = [], [], []

    def ask(self, decision):
        # These bots need no checking, and long runs are several times quicker without it.
        move = self._bots[decision.seat].decide(self.referee.view, decision)
        first_try = self.referee.state.tokens[decision.seat].jail == 1
        if decision.kind == "jail" and first_try and isinstance(move, Roll | PayFine | UseCard):
            self.stays.append((len(self.rests), move != Roll()))
        return move

    def tell(self, kind, player=None, square=None, cash=0, other=None, amount=None, detail=None):
        if kind == "rest":
            self.rests.append((player, len(self.referee.board.squares) if detail else square))
        elif kind == "jailed":
            self.jailings.append(detail)


def watch(bot, board, rules, seed, rounds, players=4):
    settings = SPEC.settings(list("ABCDEFGHIJ"[:players]), board, rules, max_rounds=rounds)
    table = Watcher(seed, [bot() for _ in settings.players])
    table.play_out(settings.referee(settings.opening(), table))
    return table


def walk_counts(chain, rows, start, checkpoints, walks, seed):
    """For each checkpoint: the counts by walk and row after so many steps. Plain numpy."""
    rng, bounds = np.random.default_rng(seed), chain.matrix().to_numpy().cumsum(axis=1)
    size = len(bounds)
    bounds[:, -1] = 1
    ladder = (np.minimum(bounds, 1) + np.arange(size)[:, None]).ravel()
    at, everyone = np.full(walks, chain.states.index(start)), np.arange(walks)
    counts = np.zeros((walks, max(rows) + 1), dtype=int)
    for step in range(1, max(checkpoints) + 1):
        at = np.searchsorted(ladder, at + rng.random(walks), side="right") % size
        counts[everyone, np.take(rows, at)] += 1
        if step in checkpoints:
            yield step, counts.copy()


def tally(rests, rows=41):
    """The counts by row, and the number of rolls of each seat."""
    seats, squares = np.array(rests).T
    return np.bincount(squares, minlength=rows), np.bincount(seats).tolist()
