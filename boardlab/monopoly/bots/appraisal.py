"""What a holding is worth in money: its cash, and the rent that it can be built up to earn.

The rents are exact long-run means. How far ahead they count is a judgement, tuned by play.
"""

from collections.abc import Callable, Collection, Iterable
from functools import lru_cache

from boardlab.monopoly.board import HOTEL, Board, Deeds
from boardlab.monopoly.board.bits import Bits, bits_of, squares_in
from boardlab.monopoly.odds.outlook import turn_odds
from boardlab.monopoly.odds.traffic import traffic
from boardlab.monopoly.opening import bare_board
from boardlab.monopoly.rules import Rules
from boardlab.monopoly.view import View

#: The opponents' turns over which a rent is counted.
TURNS_AHEAD = 100
#: The salaries that a player is expected to add to their building fund soon.
SALARIES_AHEAD = 1.5
#: A share of a group is worth the whole group's surplus, times this and the share squared.
PART_OF_GROUP = 0.4
#: What a rival gains counts as this much of a loss.
RIVALRY = 0.8


class Appraiser:
    """Rent per opponent's turn for every deed at every stage, by one board and its rules."""

    def __init__(self, board: Board, rules: Rules) -> None:
        self.board = board
        self.turns = turn_odds(board, rules)
        self.traffic = flow = traffic(board, rules, "stay")
        empty = bare_board(board, rules)
        ladder = empty.ladder.levels
        #: By deed, then by how many of its set are owned, less one.
        self.unbuilt: dict[int, list[float]] = {}
        for deed, siblings in board.siblings.items():
            in_order = list(dict.fromkeys((deed, *siblings)))
            self.unbuilt[deed] = [
                flow.income(empty.suppose(owner=dict.fromkeys(in_order[:owned], 0)), [deed])
                for owned in range(1, len(siblings) + 1)
            ]
        #: By lot and level: what each further building adds for its price, at the best goal.
        self.yields: dict[int, dict[int, float]] = {}
        #: By group: the price of one building on each lot, and the rent at each step.
        self.steps: dict[tuple[int, ...], tuple[int, list[float]]] = {}
        for group in board.colour_groups:
            owners = dict.fromkeys(group, 0)
            views = [
                empty.suppose(owner=owners, level=dict.fromkeys(group, level)) for level in ladder
            ]
            price = sum(board.squares[lot].house for lot in group)
            self.steps[group] = price, [flow.income(view, group) for view in views]
            for lot in group:
                rents, house = (
                    [flow.income(view, [lot]) for view in views],
                    board.squares[lot].house,
                )
                self.yields[lot] = {
                    level: _best_slope(rents, step) / house
                    for step, level in enumerate(ladder[:-1])
                }
        #: By group: the share of their price that its buildings bring back.
        self.resale = {
            group: sum(board.squares[lot].resale for lot in group) / price
            for group, (price, _) in self.steps.items()
        }
        #: By group: what building it up adds to its worth, for a player of ordinary means.
        self.surplus = {
            group: self._developed(group, 0, board.starting_cash // 2)[0] for group in self.steps
        }
        self._unbuilt_worth = lru_cache(maxsize=4_096)(self._appraise)

    def exchange(
        self, view: View, seat: int, gets: Iterable[int], gives: Iterable[int] = ()
    ) -> Callable[[float], float]:
        """What a player's holding gains by getting and giving deeds, and so much cash."""
        before, money = view.holdings.owned[seat], view.state.cash[seat]
        after = before & ~bits_of(gives) | bits_of(gets)
        now = self.worth(view, before, money)
        return lambda cash: self.worth(view, after, money + cash) - now

    def deal(
        self, view: View, seat: int, other: int, gets: Collection[int], gives: Collection[int]
    ) -> Callable[[float], float]:
        """What a deal that brings so much cash is worth, less what it does for the rival."""
        rivalry = RIVALRY if view.state.out.count(False) > 2 else 1
        mine, theirs = (
            self.exchange(view, seat, gets, gives),
            self.exchange(view, other, gives, gets),
        )
        return lambda cash: mine(cash) - rivalry * theirs(-cash)

    def worth(self, view: View, deeds: Bits, cash: float) -> float:
        total, fund, whole = self._unbuilt_worth(deeds, deeds & view.holdings.mortgaged)
        total, fund = total + cash, fund + cash + SALARIES_AHEAD * view.salary
        for group in whole:
            paid = sum(view.titles[lot].house * view.houses_paid(lot) for lot in group)
            gain, spent = self._developed(group, paid, max(fund, 0))
            # A group that there is no money for yet is still worth as much as a share of one.
            total += max(gain, PART_OF_GROUP * self.surplus[group])
            fund -= spent
        return total

    def _appraise(self, deeds: Bits, mortgaged: Bits) -> tuple[float, float, list[Deeds]]:
        """Their worth unbuilt, what they add to a building fund, and the groups to build on."""
        total, fund, whole = 0.0, 0, []
        for deed in squares_in(deeds):
            title = self.board.titles[deed]
            held = squares_in(deeds & title.family)
            complete = bool(title.group) and held == title.siblings
            total += title.loan + TURNS_AHEAD * self.unbuilt[deed][len(held) - 1]
            if mortgaged >> deed & 1:
                total -= title.lift_cost
                fund -= title.lift_cost * complete
            elif not complete:
                fund += title.loan
            if complete and deed == held[0]:
                whole.append(held)
            elif title.group and deed == held[0]:
                share = len(held) / len(title.siblings)
                total += PART_OF_GROUP * self.surplus[title.siblings] * share**2
        return total, fund, sorted(whole, key=lambda group: -self.yields[group[-1]][0])

    def building_yield(self, view: View, lot: int) -> float:
        level = view.state.level[lot]
        return 0.0 if level == HOTEL else self.yields[lot][level]

    def _developed(self, group: tuple[int, ...], paid: int, fund: float) -> tuple[float, float]:
        """What buildings add to a group's worth as far as the fund goes; and the sum spent."""
        price, rents = self.steps[group]
        spent = min(fund, price * (len(rents) - 1) - paid)
        height = (paid + spent) / price
        step = min(int(height), len(rents) - 2)
        rent = rents[step] + (height - step) * (rents[step + 1] - rents[step])
        return TURNS_AHEAD * (rent - rents[0]) + (paid + spent) * self.resale[group] - spent, spent


def _best_slope(rents: list[float], step: int) -> float:
    """The first houses earn little, but lead to the third: each is valued as a step to its goal."""
    return max((rents[goal] - rents[step]) / (goal - step) for goal in range(step + 1, len(rents)))


appraiser = lru_cache(maxsize=8)(Appraiser)
