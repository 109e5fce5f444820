"""The risk of not being able to pay during the next turn, its doubles and cards included."""

from collections import defaultdict
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from boardlab._base.errors import whole_number
from boardlab.monopoly.game import Game
from boardlab.monopoly.movement import Place
from boardlab.monopoly.rules import MAX_MONEY
from boardlab.monopoly.strategy.players import seat_of
from boardlab.monopoly.strategy.trial import Trials
from boardlab.monopoly.view import View

if TYPE_CHECKING:
    import pandas as pd

#: With no limit on doubles a turn can go on for ever, so it is followed until this much is left.
_NEGLIGIBLE = 1e-9
#: House rules can allow more rolls than this. Their sums are then rounded, to keep the paths few.
_EXACT_ROLLS = 3
#: Half of it is room enough for every square of the largest board.
_MAX_PATHS = 300

#: The chance of rolling on, by place, cash gained so far and the most needed so far.
Paths: TypeAlias = dict[tuple[Place, int, int], float]


class TurnBills(NamedTuple):
    #: The chance of each amount of cash that the turn may call for.
    needed: dict[int, float]
    rent: float
    gain: float

    def chance_short(self, cash: int) -> float:
        return min(1.0, sum(chance for amount, chance in self.needed.items() if amount > cash))


def turn_risk(
    game: Game, player: str | int | None = None, spend: int = 0, pay_fine: bool = False
) -> "pd.Series[Any]":
    """What a player's next turn, or the rest of this one, may cost as the board stands.

    short: the chance that a payment is more than the cash in hand at that moment.
    bankrupt: the chance that it is more than can be raised by selling and mortgaging.
    expected_rent, expected_gain: the mean rent owed, and the mean change in cash.
    worst: the most cash that the turn can call for.

    `spend` is taken off the cash first. A prisoner rolls for a double unless `pay_fine` is set.
    """
    import pandas as pd

    seat, view = seat_of(game, player), game.view
    spend = whole_number(spend, "spend", 0, MAX_MONEY)
    bills = turn_bills(view, seat, "fine" if pay_fine else None)
    figures = {
        "short": bills.chance_short(view.state.cash[seat] - spend),
        "bankrupt": bills.chance_short(view.raisable(seat) - spend),
        "expected_rent": bills.rent,
        "expected_gain": bills.gain,
        "worst": max(bills.needed),
    }
    return pd.Series(figures, name=game.players[seat], dtype=float)


def turn_bills(view: View, seat: int, way_out: str | None = None) -> TurnBills:
    trials = Trials(view, seat)
    needed: dict[int, float] = defaultdict(float)
    rent = gain = 0.0
    rolling: Paths = {(view.state.tokens[seat].place, 0, 0): 1.0}
    rolls = 0
    while sum(rolling.values()) > _NEGLIGIBLE:
        onward: Paths = defaultdict(float)
        for (place, so_far, most), reached in rolling.items():
            for result, chance in trials.results(place, way_out if place.jail else None):
                chance *= reached
                rent += chance * result.rent
                gain += chance * result.gain
                need = max(most, result.needed - so_far)
                if result.place.doubles:
                    onward[result.place, so_far + result.gain, need] += chance
                else:
                    needed[need] += chance
        rolls += 1
        rolling = onward if rolls < _EXACT_ROLLS else _thinned(onward)
    return TurnBills(dict(needed), rent, gain)


def _thinned(paths: Paths) -> Paths:
    """The likeliest paths as they are; the others' sums are rounded until few differ."""
    ranked = sorted(paths.items(), key=lambda path: -path[1])
    kept, others = ranked[: _MAX_PATHS // 2], ranked[_MAX_PATHS // 2 :]
    unit, thinned = 1, paths
    while len(thinned) > _MAX_PATHS:
        unit, thinned = 4 * unit, defaultdict(float, kept)
        for (place, so_far, most), chance in others:
            thinned[place, round(so_far / unit) * unit, round(most / unit) * unit] += chance
    return thinned
