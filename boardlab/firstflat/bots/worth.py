"""What cards and squares are worth to a player, in money: the sensible bot's rules of thumb."""

from functools import cached_property, lru_cache

from boardlab.firstflat.board import Board, Luck
from boardlab.firstflat.names import EARNING, FLAT, LUCK, TICKETS
from boardlab.firstflat.referee.fortune import fortune_of
from boardlab.firstflat.referee.sandbox import luck_odds, ticket_line
from boardlab.firstflat.routes import Route, distance_odds, routes
from boardlab.firstflat.rules import Rules, interest_on
from boardlab.firstflat.view import View

#: A player who steers by tickets lands on a given square about this often in a lap.
VISITS_A_LAP = 0.35
#: Shopping starts when the goal is this many salaries away. Until then money earns interest.
SHOPPING_LAPS = 6


@lru_cache(maxsize=64)
def _new_rolls(rules: Rules, ticket: str) -> list[tuple[tuple[int, ...], float]]:
    return [(choices, float(chance)) for choices, chance in distance_odds(rules, ticket).items()]


@lru_cache(maxsize=64)
def _luck_lines(board: Board, rules: Rules) -> list[tuple[Luck, float]]:
    odds = luck_odds(board, rules)
    return [(board.luck_result(total), float(chance)) for total, chance in odds.items()]


class Worth:
    """One player's values in one position."""

    def __init__(self, view: View, seat: int) -> None:
        self.view, self.seat, self.board = view, seat, view.board
        self.player, self.cash = view.player(seat), view.cash(seat)
        self.missing = view.missing(seat)
        pay = view.salaries(seat)
        #: The column that pays the most for each work card.
        self.column = max(self.board.columns, key=lambda c: pay[c.id] / (c.work + c.health or 1))
        self.salary = max(1, pay[self.column.id])
        self.shortfall = sum(self.board.list_prices[i] for i in self.missing) - view.funds(seat)
        self.laps_left = max(0.0, self.shortfall / self.salary)
        self._squares: dict[int, float] = {}

    @cached_property
    def level(self) -> float:
        """One more step up the career ladder."""
        careers, now = self.board.careers, self.player.career
        if now == len(careers):
            return 0.0
        rise = (
            careers[now].salaries[0] - careers[now - 1].salaries[0]
        ) * self.view.rules.salary_factor
        return rise * min(self.laps_left, 15) * 0.6

    def card(self, card: str) -> float:
        """One more card or ticket."""
        player = self.player
        work = self.salary / (self.column.work or 1)
        if card in TICKETS:
            return work * (0.25 if card == "train" else 0.45) / (1 + player.count(card) / 4)
        if card == "study":
            price = min((p.study / p.levels for p in self.board.promotions), default=0)
            wanted = 3 * (len(self.board.careers) - player.career)
            return self.level * 0.6 / price if price and player.study < min(wanted, 8) else 0.0
        spare = max(0, player.work + player.health - 2 * self.column.work + 1)
        return work * (1 if card == "work" else 0.8) / (1 + spare) if self.shortfall > 0 else 0.0

    def wants(self, item: str) -> bool:
        """Whether to pay the list price for a missing item now."""
        if item == FLAT:
            return self.laps_left <= 1 or len(self.missing) == 1
        useful = any(square.needs == item for square in self.board.squares)
        cheap = self.board.list_prices[item] < self.salary
        return self.laps_left <= SHOPPING_LAPS or (useful and cheap)

    def bid_limit(self, item: str) -> int:
        """Money spent early earns no interest, so an early bid stays below the list price."""
        share = 1.0 if self.wants(item) else 0.7
        return min(self.view.means(self.seat, item), int(share * self.board.list_prices[item]))

    def lots(self) -> dict[str, int]:
        """The items that this player would win at an auction, each with the bid that does it."""
        rivals = [Worth(self.view, seat) for seat in self.view.seats_from(self.seat)[1:]]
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
        return min(self.salary, 6 * self.board.prices.study + 3 * self.board.prices.plane)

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
        if square not in self._squares:
            self._squares[square] = self._square(square)
        waiting = self.player.work >= self.column.work and self.shortfall > 0
        return self._squares[square] + (0.1 * self.salary if route.payday and waiting else 0)

    def new_roll(self, ticket: str) -> float:
        """The mean worth of the best square that a ticket's roll leads to."""
        start, minister = self.player.square, self.view.is_minister(self.seat)
        return sum(
            chance
            * max(self.route(*way) for way in routes(self.board, start, steps, minister).items())
            for steps, chance in _new_rolls(self.view.rules, ticket)
        )

    def _square(self, number: int) -> float:
        square, player, view = self.board.square(number), self.player, self.view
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
                return 0.6 * self.level * max(levels, default=0)
            case "auction":
                return max(map(self.lot, self.lots().items()), default=0.0)
            case "station" | "airport":
                ticket = "train" if square.kind == "station" else "plane"
                price = view.price(self.seat, ticket)
                return max(0.0, 2 * (self.card(ticket) - price)) if self.cash >= 2 * price else 0.0
            case "luck":
                return self.luck
            case "lottery":
                return max(0.0, self.ticket_gain(False), self.ticket_gain(True))
            case "bank":
                return self._banking()
            case kind if kind in EARNING:
                balance = sum(map(player.count, EARNING[kind]))
                return interest_on(balance, view.rules.interest_percent) * (self.shortfall > 0)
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
        return self.salary * 4 / (1 + self.laps_left) * len(within_reach) / len(wanted)
