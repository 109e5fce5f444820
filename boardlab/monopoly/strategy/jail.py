"""Pay or stay in jail, as a Markov decision process solved by backward induction.

The state is the token's place and the jail cards in hand; the reward is the change in the player's
cash from their own moves. Rent is collected in jail too, so what the others pay plays no part.
It assumes that:

- the board stands still: nobody buys, builds or goes bankrupt, so a free deed is worth nothing;
- the player can always pay, and wants the most cash on average;
- cards are drawn with replacement, and no further jail card is kept.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import numpy.typing as npt

from boardlab._base.errors import BadInput, whole_number
from boardlab.engine.tables.exact import explore
from boardlab.monopoly.game import Game
from boardlab.monopoly.movement import Place
from boardlab.monopoly.strategy.players import seat_of
from boardlab.monopoly.strategy.trial import Trials
from boardlab.monopoly.view import View

if TYPE_CHECKING:
    import pandas as pd

Floats = npt.NDArray[np.float64]

#: Turns looked ahead: far enough for the token to forget where it started.
HORIZON = 100
MAX_HORIZON = 10_000
#: Each choice, and how `Movement.way_out` puts it. Of equal choices the first is taken.
WAYS = {"card": "card", "roll": None, "pay": "fine"}


class JailProcess:
    """For each choice: where a whole turn leads from each place, and the cash that it brings."""

    def __init__(self, view: View, seat: int) -> None:
        jail = view.board.jail
        if jail is None:
            raise BadInput("This board has no jail.")
        trials = Trials(view, seat)
        self.cells = [Place(jail, jail=turn) for turn in range(1, view.rules.jail_turns + 1)]

        def results(place: Place, way_out: str | None) -> Any:
            return trials.results(place, way_out if place.jail else None)

        def reached(place: Place) -> dict[Place, int]:
            return {end.place: 1 for way in WAYS.values() for end, _ in results(place, way)}

        places = sorted(explore(reached, self.cells), key=lambda place: place.doubles > 0)
        index = {place: number for number, place in enumerate(places)}
        self._size = size = sum(not place.doubles for place in places)
        self._turns: dict[str, Floats] = {}
        for choice, way_out in WAYS.items():
            # A row for each place: the chances of the next places, and last the mean gain.
            rolls = np.zeros((len(places), len(places) + 1))
            for place, row in zip(places, rolls, strict=True):
                for result, chance in results(place, way_out):
                    row[index[result.place]] += chance
                    row[-1] += chance * result.gain
            again, ends = rolls[:, size:-1], np.delete(rolls, np.s_[size:-1], axis=1)
            rest_of_turn = np.linalg.solve(np.eye(len(places) - size) - again[size:], ends[size:])
            self._turns[choice] = ends[:size] + again[:size] @ rest_of_turn

    def values(
        self, turns: int, cards: int = 0, choices: Sequence[str] = ("roll", "pay")
    ) -> dict[str, Floats]:
        """By choice and try: the mean cash over `turns` turns, the later choices being the best."""
        cells = len(self.cells)
        # A column for each number of cards in hand.
        best = np.zeros((self._size, cards + 1))
        for _ in range(turns):
            ahead = np.vstack([best, np.ones(cards + 1)])
            worth = {choice: self._turns[choice] @ ahead for choice in choices}
            best = np.maximum.reduce(list(worth.values()))
            if cards:
                worth["card"] = self._turns["card"] @ ahead[:, :-1]
                best[:cells, 1:] = np.maximum(best[:cells, 1:], worth["card"][:cells])
        return {choice: worth[choice][:cells, -1] for choice in WAYS if choice in worth}


def best_choice(values: dict[str, Floats], attempt: int) -> str:
    most = max(value[attempt - 1] for value in values.values())
    close = 1e-9 * max(1.0, abs(most))
    return next(choice for choice, value in values.items() if value[attempt - 1] >= most - close)


def pay_or_stay(
    game: Game, player: str | int | None = None, turns: int = HORIZON
) -> "pd.DataFrame":
    """For each try in jail: what "pay" gains over rolling for a double, and the `best` choice.

    The gain is mean cash over the player's next `turns` turns, with the board as it stands. For
    a player who holds a jail card there is a column "card" too. The player need not be in jail.
    """
    import pandas as pd

    seat, view = seat_of(game, player), game.view
    turns = whole_number(turns, "turns", 1, MAX_HORIZON)
    values = JailProcess(view, seat).values(turns, len(view.state.jail_cards[seat]))
    tries = pd.RangeIndex(1, view.rules.jail_turns + 1, name="try")
    gains = {way: value - values["roll"] for way, value in values.items() if way != "roll"}
    return pd.DataFrame(gains, index=tries).assign(best=[best_choice(values, n) for n in tries])


def jail_policies(game: Game, player: str | int | None = None) -> "pd.Series[Any]":
    """A player's long-run mean cash a turn, rent received aside, under "pay", "stay" and "best"."""
    import pandas as pd

    seat = seat_of(game, player)
    process = JailProcess(game.view, seat)

    def rate(*choices: str) -> float:
        # The difference leaves out what the start in jail adds or costs.
        early, late = (
            max(value[0] for value in process.values(turns, 0, choices).values())
            for turns in (3 * HORIZON, 6 * HORIZON)
        )
        return float(late - early) / (3 * HORIZON)

    rates = {"pay": rate("pay"), "stay": rate("roll"), "best": rate("roll", "pay")}
    return pd.Series(rates, name="cash_per_turn").rename_axis("policy")
