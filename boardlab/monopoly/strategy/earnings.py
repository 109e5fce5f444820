"""What deeds and buildings earn, and how long they take to pay for themselves."""

import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from boardlab._base.errors import one_of
from boardlab._base.files import FilePath
from boardlab.engine import frames
from boardlab.engine.boards.squares import Naming
from boardlab.monopoly.board import HOTEL, Board, board_and_rules
from boardlab.monopoly.game import Game
from boardlab.monopoly.odds.traffic import Traffic, traffic
from boardlab.monopoly.odds.walker import JAIL_POLICIES
from boardlab.monopoly.opening import bare_board
from boardlab.monopoly.refusals import why_not_build
from boardlab.monopoly.rules import Rules
from boardlab.monopoly.strategy.players import seat_of
from boardlab.monopoly.view import View

if TYPE_CHECKING:
    import pandas as pd

_COLUMNS = [
    "owned",
    "level",
    "cost",
    "invested",
    "per_roll",
    "per_turn",
    "added_per_turn",
    "payback_rolls",
    "payback_turns",
    "total_payback_turns",
]


class NextBuilding(NamedTuple):
    """The next building on a lot. `added` is rent per opponent's turn."""

    square: int
    level: int
    cost: int
    added: float
    #: Whether the player has the cash, and the bank the building.
    possible: bool

    @property
    def payback_turns(self) -> float:
        return time_to_repay(self.cost, self.added)


def payback(
    board: FilePath | Board = "hungary",
    rules: Rules | None = None,
    jail: str = "pay",
    *,
    names: Naming = False,
) -> "pd.DataFrame":
    """Expected rent and payback time of each deed, by square and stage.

    The stages are "alone", "2 owned" and so on for railways, "set", then "1 house" to "hotel".
    Rolls and turns are one opponent's, whose policy in jail is `jail`. `payback_rolls` and
    `payback_turns` are for that stage's own `cost`: the deed, or that one building.
    `total_payback_turns` is for all that has been `invested` in the square.
    """
    empty, flow = _setting(board, rules, jail)
    rows = {
        (deed, stage): row
        for deed in empty.board.deeds
        for stage, row in _stages(empty, flow, (deed,))
    }
    return frames.named(frames.frame(rows, ["square", "stage"], _COLUMNS), empty.board, names)


def group_payback(
    board: FilePath | Board = "hungary", rules: Rules | None = None, jail: str = "pay"
) -> "pd.DataFrame":
    """As `payback`, for whole sets built up evenly. The groups go by their ids on the board."""
    empty, flow = _setting(board, rules, jail)
    squares = empty.board.squares
    rows = {
        (squares[members[0]].group or squares[members[0]].kind, stage): row
        for members in dict.fromkeys(empty.board.siblings.values())
        for stage, row in _stages(empty, flow, members)
    }
    return frames.frame(rows, ["group", "stage"], _COLUMNS)


def next_house(
    game: Game, player: str | int | None = None, jail: str = "pay", *, names: Naming = False
) -> "pd.DataFrame":
    """Each lot that a player may build on next, the one that pays back soonest first.

    `payback_rounds` counts all the opponents who are still in the game.
    """
    import pandas as pd

    seat = seat_of(game, player)
    opponents = len(game.view.seats_from(seat)) - 1
    rows = [
        (*site, site.payback_turns, time_to_repay(site.cost, site.added * opponents))
        for site in next_buildings(game.view, seat, one_of(jail, "jail", JAIL_POLICIES))
    ]
    columns = ["square", "level", "cost", "added_per_turn", "possible"]
    frame = pd.DataFrame(rows, columns=[*columns, "payback_turns", "payback_rounds"])
    return frames.named(frame.set_index("square"), game.board, names)


def next_buildings(view: View, seat: int, jail: str = "pay") -> list[NextBuilding]:
    flow, found = traffic(view.board, view.rules, jail), []
    for lot in sorted(view.sites(seat)):
        level = view.ladder.above[view.state.level[lot]]
        added = flow.income(view.suppose(level={lot: level}), [lot]) - flow.income(view, [lot])
        possible = not why_not_build(view, seat, lot)
        found.append(NextBuilding(lot, level, view.board.squares[lot].house, added, possible))
    return sorted(found, key=lambda site: site.payback_turns)


def building_stages(board: Board, lots: Sequence[int]) -> dict[int, dict[str, float]]:
    """Return the rows of `payback` for these lots of one colour built up evenly, by level."""
    stages = _stages(*_setting(board, None, "pay"), tuple(lots))
    rows = (dict(zip(_COLUMNS, row, strict=True)) for _, row in stages)
    return {int(row["level"]): row for row in rows if row["level"]}


def time_to_repay(cost: float, income: float) -> float:
    return cost / income if income > 0 else math.inf


def _setting(board: FilePath | Board, rules: Rules | None, jail: str) -> tuple[View, Traffic]:
    found, rules = board_and_rules(board, rules)
    return bare_board(found, rules), traffic(found, rules, one_of(jail, "jail", JAIL_POLICIES))


def _stages(
    empty: View, flow: Traffic, deeds: tuple[int, ...]
) -> Iterator[tuple[str, tuple[float, ...]]]:
    squares, siblings = empty.board.squares, empty.board.siblings[deeds[0]]
    is_lot, size = squares[deeds[0]].kind == "lot", len(siblings)
    in_order = list(dict.fromkeys((*deeds, *siblings)))
    counts = sorted({len(deeds), size}) if is_lot else range(len(deeds), size + 1)
    steps = [(owned, 0) for owned in counts]
    if is_lot:
        steps += [(size, level) for level in empty.ladder.levels[1:]]
    price = sum(squares[deed].price for deed in deeds)
    house = sum(squares[deed].house for deed in deeds)
    income = 0.0
    for owned, level in steps:
        owners = dict.fromkeys(in_order[:owned], 0)
        view = empty.suppose(owner=owners, level=dict.fromkeys(deeds, level))
        before, income = income, flow.income(view, deeds)
        cost, added = (house, income - before) if level else (price, income)
        invested = price + house * view.houses_paid(deeds[0])
        turns = time_to_repay(cost, added)
        earned = (income / flow.rolls, income, added)
        repaid = (turns * flow.rolls, turns, time_to_repay(invested, income))
        yield _stage_name(owned, size, level), (owned, level, cost, invested, *earned, *repaid)


def _stage_name(owned: int, size: int, level: int) -> str:
    if level:
        return "hotel" if level == HOTEL else "1 house" if level == 1 else f"{level} houses"
    return "set" if owned == size else "alone" if owned == 1 else f"{owned} owned"
