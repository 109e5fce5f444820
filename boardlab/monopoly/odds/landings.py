"""The exact chain of a token's movement, and what it says of landings and of jail."""

import warnings
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from boardlab._base.errors import BadInput, one_of
from boardlab._base.files import FilePath
from boardlab._base.text import Phrase
from boardlab.engine.tables.exact import as_fractions, explore
from boardlab.monopoly.board import Board, board_and_rules
from boardlab.monopoly.movement import Place
from boardlab.monopoly.odds.walker import JAIL_POLICIES, Brancher, Policy
from boardlab.monopoly.rules import Rules

if TYPE_CHECKING:
    import pandas as pd

    from boardlab.markov import Chain

START = Place(0)
JAIL_CAUSES = ("square", "card", "doubles")


def chain(
    board: FilePath | Board = "hungary",
    rules: Rules | None = None,
    jail: str = "pay",
    per: str = "roll",
) -> "Chain":
    """The chain of one token, whose states are `Place`s. It is derived from the game's own rules.

    jail: "pay" leaves jail at once, "stay" tries for a double as long as it may.
    per: a step is one "roll", with its cards obeyed, or one whole "turn".
    Cards are drawn with replacement, so a real game with its cycling decks differs a little.
    """
    found, rules = board_and_rules(board, rules)
    per_turn = one_of(per, "per", ("roll", "turn")) == "turn"
    steps = step_chain(found, rules, one_of(jail, "jail", JAIL_POLICIES), idle_turns=per_turn)
    if per_turn:
        return steps.watched([place for place in steps.states if not place.doubles])
    return steps


def step_chain(
    board: Board,
    rules: Rules,
    jail: Policy,
    idle_turns: bool = False,
    starts: tuple[Place, ...] = (START,),
) -> "Chain":
    from boardlab.markov import Chain

    brancher = Brancher(board, rules, jail)
    rows = explore(lambda place: brancher.places(place, idle_turns), starts)
    in_order = sorted(rows, key=lambda place: (place.jail, place))
    return Chain.from_weights({place: rows[place] for place in in_order})


def landing(
    board: FilePath | Board = "hungary",
    rules: Rules | None = None,
    jail: str = "pay",
    per: str = "roll",
    exact: bool = False,
) -> "pd.Series[Any]":
    """The long-run share of rolls, or of turns, that end on each square.

    The jail's square counts visitors only. One more row after the squares counts prisoners.
    """
    import pandas as pd

    found, rules = board_and_rules(board, rules)
    walk = chain(found, rules, jail, per)
    if caught := trap(found, rules, jail, walk):
        warnings.warn(str(caught), stacklevel=2)
    shares = shares_by_row(found, walk, exact)
    return pd.Series(shares, name="probability").rename_axis("square")


def shares_by_row(board: Board, walk: "Chain", exact: bool = False) -> list[Any]:
    shares = [Fraction(0) if exact else 0.0] * (len(board.squares) + 1)
    place: Any
    for place, share in walk.long_run(START, exact).items():
        shares[place.row(board)] += share
    return shares


def trap(board: Board, rules: Rules, jail: Policy, walk: "Chain") -> Phrase | None:
    """The explanation, if the token can come to places from which no salary follows."""
    brancher = Brancher(board, rules, jail)
    classes = walk.classes()
    for places in classes["states"][classes["closed"]]:
        waiting = sorted(places)
        seen = set(waiting)
        # From the last square back, so that on a usual board the first place tried settles it.
        while waiting:
            trips = brancher.trips(waiting.pop())
            if any(trip.salaries for trip in trips):
                break
            fresh = {trip.place for trip in trips} - seen
            seen |= fresh
            waiting += fresh
        else:
            return Phrase("monopoly_board.trap", squares=sorted({place.square for place in seen}))
    return None


def jail_risk(
    board: FilePath | Board = "hungary",
    rules: Rules | None = None,
    jail: str = "pay",
    exact: bool = False,
) -> "pd.Series[Any]":
    """The long-run chance that a turn sends a token to jail: by "square", "card" or "doubles"."""
    found, rules = board_and_rules(board, rules)
    return risk_by_cause(found, rules, one_of(jail, "jail", JAIL_POLICIES), exact)


def risk_by_cause(
    board: Board, rules: Rules, jail: Policy, exact: bool = False
) -> "pd.Series[Any]":
    import pandas as pd

    brancher = Brancher(board, rules, jail)
    shares: Any = step_chain(board, rules, jail, idle_turns=True).long_run(START, exact)
    turns = sum(share for place, share in shares.items() if not place.doubles)
    risk = dict.fromkeys(JAIL_CAUSES, 0 * turns)
    for place, share in shares.items():
        trips = brancher.trips(place, idle_turns=True)
        for cause in JAIL_CAUSES:
            weight = sum(weight for trip, weight in trips.items() if trip.jailed == cause)
            risk[cause] += share * Fraction(weight, sum(trips.values())) / turns
    return pd.Series(risk, name="probability").rename_axis("cause")


def jail_stay(
    board: FilePath | Board = "hungary", rules: Rules | None = None, exact: bool = False
) -> "pd.DataFrame":
    """For a prisoner who never pays early: the chance of leaving on each turn, and in which way.

    The columns are "double" and "fine". A row's sum is the chance that the stay lasts so long.
    """
    import pandas as pd

    found, rules = board_and_rules(board, rules)
    if found.jail is None:
        raise BadInput("This board has no jail.")
    brancher = Brancher(found, rules, "stay")
    rows, still_in = {}, Fraction(1)
    for turn in range(1, rules.jail_turns + 1):
        trips = as_fractions(brancher.trips(Place(found.jail, jail=turn)))
        rows[turn] = [
            still_in * sum(chance for trip, chance in trips.items() if trip.freed == how)
            for how in ("double", "last_try")
        ]
        still_in -= sum(rows[turn])
    frame = pd.DataFrame.from_dict(rows, orient="index", columns=["double", "fine"])
    return (frame if exact else frame.astype(float)).rename_axis("turns")
