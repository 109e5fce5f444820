"""The exact chain of a token's movement, and what it says of landings and of jail."""

import warnings
from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from boardlab._base.errors import BadInput, one_of, whole_number
from boardlab._base.files import FilePath
from boardlab._base.text import LANGUAGES, Language, Phrase
from boardlab.engine import frames
from boardlab.engine.boards.squares import Naming, language_of
from boardlab.engine.tables.exact import as_fractions, explore
from boardlab.monopoly.board import Board, board_and_rules
from boardlab.monopoly.movement import Place
from boardlab.monopoly.odds.walker import JAIL_POLICIES, Brancher, Policy
from boardlab.monopoly.rules import Rules

if TYPE_CHECKING:
    import pandas as pd

    from boardlab.markov import Chain

START = Place(0)
MAX_TURNS, MAX_EXACT_TURNS = 10_000, 200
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
    return _chain_from(*board_and_rules(board, rules), jail, per, START)


def _chain_from(board: Board, rules: Rules, jail: str, per: str, start: Place) -> "Chain":
    policy = one_of(jail, "jail", JAIL_POLICIES)
    if one_of(per, "per", ("roll", "turn")) == "turn":
        return turn_chain(board, rules, policy, start)
    return step_chain(board, rules, policy, starts=(start,))


def turn_chain(board: Board, rules: Rules, jail: Policy, start: Place) -> "Chain":
    steps = step_chain(board, rules, jail, idle_turns=True, starts=(start,))
    return steps.watched([place for place in steps.states if not place.doubles])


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
    *,
    turns: int | None = None,
    start: int | str | Place = START,
    names: Naming = False,
) -> "pd.Series[Any]":
    """The long-run share of rolls, or of turns, that end on each square.

    turns: gives where a token stands after so many whole turns, in place of the long run.
    start: the square, "In jail", or the `Place` that the token sets out from.
    names: True or a language, for the squares' names in place of their numbers.

    The jail's square counts visitors only. One more row after the squares counts prisoners.
    """
    found, rules = board_and_rules(board, rules)
    labels, first = row_labels(found, names), _place(found, rules, start)
    if turns is None:
        shares = landing_shares(found, rules, jail, per, exact, first)
    else:
        one_of(per, "per", ("roll", "turn"))
        turns = whole_number(turns, "turns", 0, MAX_EXACT_TURNS if exact else MAX_TURNS)
        policy = one_of(jail, "jail", JAIL_POLICIES)
        shares = after_turns(found, rules, policy, first, turns, exact)
    return frames.series(dict(zip(labels, shares, strict=True)), "square")


def row_labels(board: Board, names: Naming) -> list[int] | list[str]:
    """Return the index of a table of landings."""
    if names is False:
        return list(range(len(board.squares) + 1))
    labels, say = board.square_names.by_number(names), Language(language_of(names))
    if board.jail is not None:
        labels[board.jail] = say("monopoly_board.visiting", jail=labels[board.jail])
    return [*labels.values(), say("monopoly_board.in_jail")]


def _place(board: Board, rules: Rules, start: int | str | Place) -> Place:
    prisoners = [Language(code)("monopoly_board.in_jail").casefold() for code in LANGUAGES]
    if isinstance(start, str) and start.casefold() in prisoners and board.jail is not None:
        return Place(board.jail, jail=1)
    if not isinstance(start, Place):
        return Place(board.square_names.number(start, "start"))
    square = board.square_names.number(start.square, "start")
    whole_number(start.doubles, "The doubles of start", 0, 0)
    tries = rules.jail_turns if square == board.jail else 0
    return Place(square, jail=whole_number(start.jail, "The try in jail of start", 0, tries))


def after_turns(
    board: Board, rules: Rules, jail: Policy, start: Place, turns: int, exact: bool = False
) -> list[Any]:
    """Return the chance of standing on each square, and then in jail, after these turns."""
    walk = turn_chain(board, rules, jail, start).arrays
    return by_row(board, walk.by_state(walk.after(turns, start, exact)))


def landing_shares(
    board: FilePath | Board = "hungary",
    rules: Rules | None = None,
    jail: str = "pay",
    per: str = "roll",
    exact: bool = False,
    start: Place = START,
) -> list[Any]:
    """Return the long-run rows of `landing`."""
    found, rules = board_and_rules(board, rules)
    walk = _chain_from(found, rules, jail, per, start)
    if caught := trap(found, rules, jail, walk):
        warnings.warn(str(caught), stacklevel=3)
    return by_row(found, walk.arrays.by_state(walk.arrays.long_run(start, exact)))


def shares_by_row(board: Board, walk: "Chain", exact: bool = False) -> list[Any]:
    """Return the long-run share of steps that end on each square, and then in jail."""
    return by_row(board, walk.arrays.by_state(walk.arrays.long_run(START, exact)))


def by_row(board: Board, shares: Mapping[Place, Any]) -> list[Any]:
    rows = [0 * sum(shares.values())] * (len(board.squares) + 1)
    for place, share in shares.items():
        rows[place.row(board)] += share
    return rows


def per_turn_of(walk: "Chain", exact: bool = False) -> dict[Place, Any]:
    """Return how often a turn is at each place, in the long run of a chain with idle turns."""
    shares = walk.arrays.by_state(walk.arrays.long_run(START, exact))
    turns = sum(share for place, share in shares.items() if not place.doubles)
    return {place: share / turns for place, share in shares.items()}


def trap(board: Board, rules: Rules, jail: Policy, walk: "Chain") -> Phrase | None:
    """The explanation, if the token can come to places from which no salary follows."""
    brancher = Brancher(board, rules, jail)
    for places in (each.states for each in walk.arrays.classes() if each.closed):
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
    risk = risk_by_cause(found, rules, one_of(jail, "jail", JAIL_POLICIES), exact)
    return frames.series(risk, "cause")


def risk_by_cause(board: Board, rules: Rules, jail: Policy, exact: bool = False) -> dict[str, Any]:
    brancher = Brancher(board, rules, jail)
    risk = dict.fromkeys(JAIL_CAUSES, Fraction(0) if exact else 0.0)
    for place, visits in per_turn_of(step_chain(board, rules, jail, True), exact).items():
        trips = brancher.trips(place, idle_turns=True)
        for cause in JAIL_CAUSES:
            weight = sum(weight for trip, weight in trips.items() if trip.jailed == cause)
            risk[cause] += visits * Fraction(weight, sum(trips.values()))
    return risk


def jail_stay(
    board: FilePath | Board = "hungary", rules: Rules | None = None, exact: bool = False
) -> "pd.DataFrame":
    """For a prisoner who never pays early: the chance of leaving on each turn, and in which way.

    The columns are "double" and "fine". A row's sum is the chance that the stay lasts so long.
    """
    frame = frames.frame(stay_chances(*board_and_rules(board, rules)), "turns", ["double", "fine"])
    return frame if exact else frame.astype(float)


def stay_chances(board: Board, rules: Rules) -> dict[int, tuple[Fraction, Fraction]]:
    """Return, for each turn of a stay, the chances of leaving then by a double and by the fine."""
    if board.jail is None:
        raise BadInput("This board has no jail.")
    brancher = Brancher(board, rules, "stay")
    rows, still_in = {}, Fraction(1)
    for turn in range(1, rules.jail_turns + 1):
        trips = as_fractions(brancher.trips(Place(board.jail, jail=turn)))
        double, fine = (
            still_in * sum(chance for trip, chance in trips.items() if trip.freed == how)
            for how in ("double", "last_try")
        )
        rows[turn] = double, fine
        still_in -= double + fine
    return rows
