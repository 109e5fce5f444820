"""The figures behind each of First Flat's decisions."""

import contextlib
from collections import defaultdict
from typing import Any

from boardlab._base.errors import BadInput
from boardlab._base.text import Language, Phrase
from boardlab.coach.advice import Adviser
from boardlab.engine.game import Game
from boardlab.firstflat import game as flat, moves, odds
from boardlab.firstflat.bots.sensible import Bot
from boardlab.firstflat.names import BOTH_VIPS, EARNING, FLAT, LUCK, NO_SALARY
from boardlab.firstflat.odds.laps import loan_terms, salary_chances, vip_cards
from boardlab.firstflat.odds.luck_odds import luck_lines_at
from boardlab.firstflat.odds.situation import situation
from boardlab.firstflat.odds.targets import distance_chances
from boardlab.firstflat.referee.sandbox import ticket_odds
from boardlab.firstflat.rules import interest_on

_LOAN_LAPS = 5
#: Enough rows for every kind of square.
_ALL_KINDS = 16


class FlatAdviser(Adviser):
    AREA = "coach.firstflat"

    def __init__(self, game: Game[Any], say: Language) -> None:
        super().__init__(game, say)
        assert isinstance(game, flat.Game)
        self.game, self.view, self.board = game, game.view, game.board
        self.player, self.options = self.view.player(self.seat), game.options
        self.worth = Bot().worth(self.view, self.seat)

    def at_loan(self) -> None:
        rows = (
            [self.money(amount), self.money(loan.paid), self.percent(loan.rate)]
            for (amount, laps), loan in loan_terms(_LOAN_LAPS, self.board).items()
            if laps == _LOAN_LAPS
        )
        self.line("loan", laps=_LOAN_LAPS, percent=self.view.rules.interest_percent)
        self.table("loan", rows)

    def at_roll(self) -> None:
        self._goal()
        bare = {"square": self.player.square, "career": self.player.career}
        rows = []
        for label, squares in self._targets():
            if best := odds.reach(squares, self.game, self.seat):
                plain = odds.reach(squares, bare, board=self.board, rules=self.view.rules)
                rows.append([label, self.percent(plain), self.percent(best)])
        self.table("reach", rows, _ALL_KINDS)
        self.note("reach")

    def at_dice(self) -> None:
        if self.decision.about[1] == LUCK:
            self._luck_roll()

    def at_move(self) -> None:
        values: list[tuple[float, object]] = []
        tickets = [move for move in self.options if isinstance(move, moves.UseTicket)]
        for square, route in self.decision.about.routes.items():
            label = self.text("stay", square=square, name=self.board.square(square).label)
            values.append((self.worth.route(square, route), label))
        for move in tickets:
            label = self.text("new_roll", ticket=self.board.label(move.ticket))
            values.append((self.worth.new_roll(move.ticket), label))
        self._estimates(values)
        if tickets:
            self.note("ticket")
            rows = []
            for target, squares in self._targets():
                chances = odds.advise(squares, self.game)
                best = max(tickets, key=chances.__getitem__)
                if chances[best] and self.decision.about.routes.keys().isdisjoint(squares):
                    rows.append(
                        [target, self.board.label(best.ticket), self.percent(chances[best])]
                    )
            self.table("tickets", rows, _ALL_KINDS)
            self.note("reach")

    def at_lottery(self) -> None:
        lottery, rows, gains = self.view.rules.lottery, [], {"none": 0.0}
        for ticket in ("plain", "jackpot"):
            jackpot = ticket == "jackpot"
            if moves.PlayLottery(jackpot) in self.options:
                draws = ticket_odds(self.board, lottery, self.view.jackpot, jackpot).items()
                price, gains[ticket] = lottery.price(jackpot), self.worth.ticket_gain(jackpot)
                ahead = sum(float(chance) for draw, chance in draws if draw.payout > price)
                mean = self.money(gains[ticket], signed=True)
                name = self.text(f"ticket.{ticket}", price=self.money(price))
                rows.append([name, mean, self.percent(ahead)])
        best = max(gains, key=gains.__getitem__)
        self.line(f"lottery.{best}", pot=self.money(self.view.jackpot))
        self.table("lottery", rows)

    def at_gift(self) -> None:
        gifts = [gift.what for gift in self.board.gifts]
        if LUCK in gifts:
            self._luck_roll()
        self._estimates([(self.worth.gift(what), self.board.label(what)) for what in gifts])

    def at_card(self) -> None:
        cards = self.decision.about
        self._estimates([(self.worth.card(card), self.board.label(card)) for card in cards])

    def at_salary(self) -> None:
        pay, rows = self.view.salaries(self.seat), []
        for column in self.board.columns:
            if moves.DrawSalary(column.id) in self.options:
                each = pay[column.id] / max(1, column.work + column.health)
                cards = self.text("cards", work=column.work, health=column.health)
                rows.append([cards, self.money(pay[column.id]), self.money(each)])
        self._goal()
        self.table("salary", rows)

    def at_work(self) -> None:
        self._goal()
        # On a board whose arrows can keep a token from the start, there is no next payday.
        with contextlib.suppress(BadInput):
            chances = salary_chances(situation(self.game, self.seat, None, None))
            pay = {NO_SALARY: 0, **self.view.salaries(self.seat)}
            rows = ([self.money(pay[c]), self.percent(chances[c])] for c in pay if chances[c])
            self.table("payday", rows)
            self.note("payday")

    def at_study(self) -> None:
        now = self.player.career
        best_pay = [max(career.salaries) for career in self.board.careers]
        rows = []
        for step in self.board.promotions:
            if now + step.levels <= len(best_pay):
                rise = best_pay[now + step.levels - 1] - best_pay[now - 1]
                rise *= self.view.rules.salary_factor
                price = self.money(step.study * self.view.price(self.seat, "study"))
                cards = f"{step.study} ({price})"
                name = self.board.careers[now + step.levels - 1].name
                rows.append([name, cards, self.money(rise, signed=True)])
        self._goal()
        self.table("career", rows)

    at_career = at_study

    def at_tickets(self) -> None:
        ticket = "train" if self.view.square(self.seat).kind == "station" else "plane"
        reach = distance_chances(ticket, self.board, self.view.rules)
        self.line(
            "ticket_odds",
            ticket=self.board.label(ticket),
            price=self.money(self.view.price(self.seat, ticket)),
            farthest=max(reach),
            chance=self.percent(max(reach.values())),
        )
        owned = self.player.train_vip or self.player.plane_vip
        wanted = [f"{ticket}_vip"] * (not getattr(self.player, f"{ticket}_vip"))
        rows = (
            [self.board.label(card), self.money(vip.price), vip.tickets]
            for card, vip in vip_cards(self.board).items()
            if vip.tickets is not None and (card in wanted or (card == BOTH_VIPS and not owned))
        )
        self.table("vip", rows)

    def at_bank(self) -> None:
        self._goal()
        percent = self.view.rules.interest_percent
        if self.view.can_bank(self.seat) and (cash := self.view.cash(self.seat)):
            earns = self.money(interest_on(cash, percent))
            self.line("deposit", cash=self.money(cash), interest=earns)
        if not self.player.insurance and self.player.items:
            policy = odds.insurance(1, self.game, self.seat)
            self.line(
                "insurance" if policy.break_even_rolls is not None else "insurance_never",
                risk=self.say.percent(policy.risk, 2),
                loss=self.money(policy.payout),
                price=self.money(policy.price),
                rolls=policy.break_even_rolls or 0,
            )

    at_start = at_bank

    def at_shop(self) -> None:
        self._goal()
        percent, rows = self.view.rules.interest_percent, []
        for move in self.options:
            if isinstance(move, moves.Buy):
                price = self.view.price(self.seat, move.what)
                forgone = self.money(interest_on(price, percent))
                rows.append([self.board.label(move.what), self.money(price), forgone])
        self.table("shop", rows)

    def at_offer(self) -> None:
        item, price = self.decision.about, self.decision.amount
        usual = self.board.list_prices[item]
        self.line(
            "offer",
            item=self.board.label(item),
            price=self.money(price),
            usual=self.money(usual),
            saving=self.money(usual - price, signed=True),
        )

    def at_bid(self) -> None:
        item, most = self.decision.about, self._price(self.decision.about)
        verdict = "bid" if self.decision.amount <= most else "pass"
        self.line(f"price.{verdict}", item=self.board.label(item), most=self.money(most))
        self.at_offer()
        self.line("rivals", most=self.money(self._rival_means(item)))
        self.note("price")

    def at_auction(self) -> None:
        prices = self.board.list_prices
        items = [move.item for move in self.options if isinstance(move, moves.OpenAuction)]
        amounts = {
            item: (self.board.opening_bid(item), self._price(item), prices[item])
            for item in sorted(items, key=lambda item: -prices[item])
            if item != FLAT
        }
        rows = ([self.board.label(item), *map(self.money, row)] for item, row in amounts.items())
        self.table("auction", rows)
        self.note("price")

    def _price(self, item: str) -> int:
        """The sum which, left to earn interest, would grow to the shop's price by the last lap."""
        board, rules, means = self.board, self.view.rules, self.view.means(self.seat, item)
        if self.worth.missing == [item]:
            return means
        top_pay = max(1, board.careers[-1].salaries[0] * rules.salary_factor)
        needed_now = any(square.needs == item for square in board.squares)
        laps = 0 if needed_now else max(0, self.worth.shortfall / top_pay - 1)
        mean_move = sum(sides + 1 for sides in rules.dice) / 2
        payments = laps * sum(square.kind in EARNING for square in board.squares) / mean_move
        return min(
            means, int(board.list_prices[item] * (1 + rules.interest_percent / 100) ** -payments)
        )

    def _rival_means(self, item: str) -> int:
        view = self.view
        rivals = (seat for seat in view.seats_from(self.seat)[1:] if item in view.missing(seat))
        return max((view.means(seat, item) for seat in rivals), default=0)

    def _goal(self) -> None:
        worth = self.worth
        if worth.shortfall > 0:
            lacking, salary = self.money(worth.shortfall), self.money(worth.salary)
            self.line("goal", lacking=lacking, salary=salary, laps=self.count(worth.laps_left))
        else:
            self.line("goal_in_reach", items=[self.board.label(item) for item in worth.missing])

    def _luck_roll(self) -> None:
        lines = luck_lines_at(self.game, self.seat).values()
        mean = self.money(sum(line.chance * line.worth for line in lines), signed=True)
        fire = self.say.percent(odds.fire_risk(1, self.board, self.view.rules), 2)
        self.line("luck", mean=mean, fire=fire)

    def _estimates(self, values: list[tuple[float, Any]]) -> None:
        values.sort(key=lambda pair: -pair[0])
        self.table("estimates", ([label, self.money(round(value))] for value, label in values))
        self.note("estimates")

    def _targets(self) -> list[tuple[Phrase, list[int]]]:
        kinds: dict[str, list[int]] = defaultdict(list)
        for square in self.board.squares:
            if square.kind != "empty":
                kinds[square.kind].append(square.number)
        return [(Phrase(f"firstflat.square.{kind}"), squares) for kind, squares in kinds.items()]
