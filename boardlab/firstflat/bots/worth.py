"""What cards and squares are worth to a player, in money: the bots' rules of thumb."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from itertools import starmap

from boardlab.firstflat.board import Board, Luck
from boardlab.firstflat.bots.weights import Weights
from boardlab.firstflat.names import EARNING, FLAT, LUCK, TICKETS
from boardlab.firstflat.referee.fortune import fortune_of
from boardlab.firstflat.referee.sandbox import luck_odds, ticket_line
from boardlab.firstflat.routes import WALK, Route, distance_odds, routes
from boardlab.firstflat.rules import Rules, interest_on
from boardlab.firstflat.view import View

#: A player who steers by tickets lands on a given square about this often in a lap.
VISITS_A_LAP = 0.35


@lru_cache(maxsize=64)
def _distances(rules: Rules, by: str) -> list[tuple[tuple[int, ...], float]]:
    return [(choices, float(chance)) for choices, chance in distance_odds(rules, by).items()]


@lru_cache(maxsize=64)
def _luck_lines(board: Board, rules: Rules) -> list[tuple[Luck, float]]:
    odds = luck_odds(board, rules)
    return [(board.luck_result(total), float(chance)) for total, chance in odds.items()]


class Worth:
    """One player's values in one position."""

    def __init__(self, view: View, seat: int, weights: Weights) -> None:
        self.view, self.seat, self.board, self.weights = view, seat, view.board, weights
        self.player, self.cash = view.player(seat), view.cash(seat)
        self.missing = view.missing(seat)
        pay = view.salaries(seat)
        #: The column that pays the most for each work card.
        self.column = max(self.board.columns, key=lambda c: pay[c.id] / (c.work + c.health or 1))
        self.salary = max(1, pay[self.column.id])
        self.shortfall = sum(self.board.list_prices[i] for i in self.missing) - view.funds(seat)
        #: One payment of interest on all that the player has saved.
        self.interest = interest_on(
            self.player.notes + self.player.housing, view.rules.interest_percent
        )
        income = self.salary + weights.interest_a_lap * self.interest
        self.laps_left = max(0.0, self.shortfall / income)
        self._squares: dict[int, float] = {}
        self._next_moves: dict[int, float] = {}

    @cached_property
    def level(self) -> float:
        """One more step up the career ladder."""
        careers, now = self.board.careers, self.player.career
        if now == len(careers):
            return 0.0
        rise = (
            careers[now].salaries[0] - careers[now - 1].salaries[0]
        ) * self.view.rules.salary_factor
        return rise * min(self.laps_left, 15) * self.weights.pay_rise

    def card(self, card: str) -> float:
        """One more card or ticket."""
        player, weights = self.player, self.weights
        work = self.salary / (self.column.work or 1)
        if card in TICKETS:
            first = (work + weights.ticket_interest * self.interest) * getattr(weights, card)
            return float(first / (1 + player.count(card) / weights.tickets_halved_at))
        if card == "study":
            price = min((p.study / p.levels for p in self.board.promotions), default=0)
            wanted = 3 * (len(self.board.careers) - player.career)
            return (
                self.level * weights.study / price
                if price and player.study < min(wanted, 8)
                else 0.0
            )
        spare = max(0, player.work + player.health - 2 * self.column.work + 1)
        share = weights.work if card == "work" else weights.health
        return work * share / (1 + spare) if self.shortfall > 0 else 0.0

    def wants(self, item: str) -> bool:
        """Whether to pay the list price for a missing item now."""
        if item == FLAT:
            return self.laps_left <= self.weights.flat_laps or len(self.missing) == 1
        useful = any(square.needs == item for square in self.board.squares)
        cheap = self.board.list_prices[item] < self.salary
        return self.laps_left <= self.weights.shopping_laps or (useful and cheap)

    def bid_limit(self, item: str) -> int:
        """Money spent early earns no interest, so an early bid stays below the list price."""
        share = self.weights.late_bid if self.wants(item) else self.weights.early_bid
        return min(self.view.means(self.seat, item), int(share * self.board.list_prices[item]))

    def lots(self) -> dict[str, int]:
        """The items that this player expects to win at an auction, each with its likely price."""
        rivals = [Worth(self.view, seat, Weights()) for seat in self.view.seats_from(self.seat)[1:]]
        prices = {}
        for item in self.missing:
            if item != FLAT and (limit := self.bid_limit(item)) >= self.board.opening_bid(item):
                bids = [rival.bid_limit(item) for rival in rivals if item in rival.missing]
                if (price := max((self.board.opening_bid(item), *bids))) <= limit:
                    prices[item] = price
        return prices

    def lot(self, lot: tuple[str, int]) -> float:
        """The discount, and this item's share in a trip to the shop that is saved."""
        item, price = lot
        return self.board.list_prices[item] - price + self._shopping((item,), 0) / len(self.missing)

    @property
    def reserve(self) -> int:
        """The cash that a lap's study cards and tickets may take."""
        usual = min(self.salary, 6 * self.board.prices.study + 3 * self.board.prices.plane)
        return int(usual * self.weights.reserve)

    def ticket_gain(self, jackpot: bool) -> float:
        empty, slope = ticket_line(self.board, self.view.rules.lottery, jackpot)
        return float(empty) + float(slope) * self.view.jackpot

    def gift(self, what: str) -> float:
        if what == LUCK:
            return self.luck
        return self.card(what) * next(g.count for g in self.board.gifts if g.what == what)

    @cached_property
    def fire_risk(self) -> float:
        lines = _luck_lines(self.board, self.view.rules)
        return sum(chance for line, chance in lines if line.effect == "fire")

    @cached_property
    def luck(self) -> float:
        lines = _luck_lines(self.board, self.view.rules)
        return sum(chance * self._luck_line(line) for line, chance in lines)

    def _luck_line(self, line: Luck) -> float:
        if line.item in self.missing and self.cash >= line.amount:
            return self.board.list_prices[line.item] - line.amount
        fortune = fortune_of(self.view, self.seat, line)
        if not fortune.cards:
            return fortune.cash - fortune.loss
        cards = max(count * self.card(card) for card, count in fortune.cards.items())
        # Doubling adds cards that the player has already, and so needs less.
        return cards / 2 if line.effect == "double" else cards

    def route(self, square: int, route: Route) -> float:
        """Staying on a square: what it gives now, and what the next move may bring from there."""
        if not self.weights.next_move:
            return self._stay(square, route)
        if square not in self._next_moves:
            self._next_moves[square] = self._roll(square, WALK, self._stay)
        return self._stay(square, route) + self.weights.next_move * self._next_moves[square]

    def new_roll(self, ticket: str) -> float:
        return self._roll(self.player.square, ticket, self.route)

    def _roll(self, start: int, by: str, worth: Callable[[int, Route], float]) -> float:
        """The mean worth of the best square that a roll leads to."""
        minister = self.view.is_minister(self.seat)
        return sum(
            chance * max(starmap(worth, routes(self.board, start, steps, minister).items()))
            for steps, chance in _distances(self.view.rules, by)
        )

    def _stay(self, square: int, route: Route) -> float:
        if square not in self._squares:
            self._squares[square] = self._square(square)
        waiting = self.player.work >= self.column.work and self.shortfall > 0
        size = len(self.board.squares)
        laps = (route.steps + (square - route.path[0]) % size) / size
        salaries = self.weights.payday * (route.payday and waiting) + self.weights.progress * laps
        return self._squares[square] + salaries * self.salary

    def _square(self, number: int) -> float:
        square, player, view = self.board.square(number), self.player, self.view
        weights = self.weights
        match square.kind:
            case "start":
                gift = max((self.gift(gift.what) for gift in self.board.gifts), default=0.0)
                return gift + self._shopping(square.sells, self.salary * (player.work > 1))
            case "shop":
                return self._shopping(square.sells, 0)
            case "work" | "work_or_health":
                return self.card("work") * (1.2 if player.health else 1)
            case "health" if not square.needs or square.needs in player.items:
                return self.card("health")
            case "study" if self.cash >= self.board.prices.study:
                return max(0.0, self.card("study") - self.board.prices.study)
            case "career":
                levels = [p.levels for p in self.board.promotions if p.study <= player.study]
                return weights.promotion * self.level * max(levels, default=0)
            case "auction":
                return weights.auction * max(map(self.lot, self.lots().items()), default=0.0)
            case "station" | "airport":
                ticket = "train" if square.kind == "station" else "plane"
                price = view.price(self.seat, ticket)
                return max(0.0, weights.ticket_office * (self.card(ticket) - price)) * (
                    self.cash >= 2 * price
                )
            case "luck":
                return self.luck
            case "lottery":
                return max(0.0, self.ticket_gain(False), self.ticket_gain(True))
            case "bank":
                return weights.bank * self._banking()
            case kind if kind in EARNING:
                balance = sum(map(player.count, EARNING[kind]))
                earned = interest_on(balance, view.rules.interest_percent)
                return weights.interest * earned * (self.shortfall > 0)
        return 0.0

    def _banking(self) -> float:
        """The interest that idle cash would earn until the next chance to deposit it."""
        if self.player.housing and not self.player.bank_card:
            return self.salary
        card = 0 if self.player.bank_card else self.board.prices.bank_card
        idle = max(0, self.cash - self.reserve - card)
        laps = min(self.laps_left, 0.5 if self.player.bank_card else 2)
        return idle * laps * 2 * VISITS_A_LAP * self.view.rules.interest_percent / 100

    def _shopping(self, goods: tuple[str, ...], pay_due: int) -> float:
        """A visit that would otherwise have to be made later is worth more as the end nears."""
        prices = self.board.list_prices
        wanted = [item for item in goods if item in self.missing and self.wants(item)]
        within_reach = [i for i in wanted if prices[i] <= self.view.means(self.seat, i) + pay_due]
        if not within_reach:
            return 0.0
        return (
            self.salary * self.weights.shop / (1 + self.laps_left) * len(within_reach) / len(wanted)
        )
