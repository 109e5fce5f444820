"""The figures behind each of Monopoly's decisions."""

from bisect import bisect_left
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from boardlab._base.text import Language
from boardlab.coach.advice import Adviser
from boardlab.engine.game import Game
from boardlab.engine.steps import Pass
from boardlab.monopoly import moves
from boardlab.monopoly.board import HOTEL
from boardlab.monopoly.bots.expert import Expert
from boardlab.monopoly.odds.outlook import turn_odds
from boardlab.monopoly.odds.traffic import traffic
from boardlab.monopoly.refusals import why_not_mortgage, why_not_sell
from boardlab.monopoly.strategy import jail
from boardlab.monopoly.strategy.earnings import next_buildings, time_to_repay
from boardlab.monopoly.strategy.risk import TurnBills, turn_bills
from boardlab.monopoly.strategy.trial import Trials
from boardlab.monopoly.view import View

#: A whole group is shown built up to this level, where it pays back soonest on the usual boards.
_BUILT_UP = 3
_FEW = 5


class MonopolyAdviser(Adviser):
    AREA = "coach.monopoly"

    def __init__(self, game: Game[Any], say: Language) -> None:
        super().__init__(game, say)
        self.view: View = game.view
        self.squares, self.cash = self.view.board.squares, self.view.state.cash[self.seat]
        self.place = self.view.state.tokens[self.seat].place

    def at_roll(self) -> None:
        self._coming_turn()
        self._building()
        self._dangers()

    def at_dice(self) -> None:
        if self.decision.about[1] in ("move", "jail"):
            self._coming_turn()
            self._dangers()

    def at_end_turn(self) -> None:
        self._building()
        self._coming_turn()
        self._loans(self.view.loans[self.seat])

    def at_jail(self) -> None:
        view, state = self.view, self.view.state
        attempt = state.tokens[self.seat].jail
        last_round = min(view.max_rounds, view.rules.rounds or view.max_rounds)
        turns = max(1, min(jail.HORIZON, last_round - state.round + 1))
        values = jail.JailProcess(view, self.seat).values(turns, len(state.jail_cards[self.seat]))
        if self.cash < view.fine:
            del values["pay"]
        self.line(f"jail.{jail.best_choice(values, attempt)}")
        trips = turn_odds(view.board, view.rules).trips(self.place)
        double = sum(chance for trip, chance in trips if trip.freed == "double")
        tries = view.rules.jail_turns
        self.line("jail.double", chance=self.percent(double), attempt=attempt, tries=tries)
        rows = []
        for choice, value in values.items():
            bills = turn_bills(view, self.seat, jail.WAYS[choice])
            gain = self.money(value[attempt - 1] - values["roll"][attempt - 1], signed=True)
            rows.append([self.text(f"way.{choice}"), gain, self._short(0, bills)])
        self.table("jail", rows)
        self.note("jail", turns=turns)
        self._building()

    def at_buy(self) -> None:
        deed, price, view = self.decision.square, self.decision.amount, self.view
        assert deed is not None
        bought = view.suppose(owner={deed: self.seat})
        added = self._income(bought, self.seat) - self._income(view, self.seat)
        name, rent, listed = self.squares[deed].name, self.money(added), self.squares[deed].price
        payback = self.count(time_to_repay(listed, added))
        self.line("deed", name=name, rent=rent, price=self.money(listed), rounds=payback)
        self._completed(bought, self.seat)
        for rival in view.seats_from(self.seat)[1:]:
            if view.board.siblings[deed] in view.suppose(owner={deed: rival}).groups[rival]:
                self.line("blocks", player=self.players[rival])
        if price > self.cash:
            self.line("must_raise", lacking=self.money(price - self.cash))
        else:
            self.line("after_paying", chance=self._short(price, turn_bills(bought, self.seat)))
        self._verdict()

    def at_bid(self) -> None:
        self.at_buy()
        view, seat, deed, bot = self.view, self.seat, self.decision.square, Expert()
        assert deed is not None
        bids = range(0, view.raisable(seat) + 1, max(1, view.board.bid_step // 10))
        too_high = bisect_left(bids, True, 1, key=lambda n: not bot.would_bid(view, seat, deed, n))
        most = bids[too_high - 1]
        self.line("price.bid" if most else "price.no_bid", price=self.money(most))

    def at_deal(self) -> None:
        view, offer, other = self.view, self.decision.about, self.decision.other
        assert other is not None
        owners = dict.fromkeys(offer.give.deeds, self.seat) | dict.fromkeys(offer.take.deeds, other)
        after, rows = view.suppose(owner=owners), []
        sides = ((self.seat, offer.give, offer.take), (other, offer.take, offer.give))
        for seat, gets, gives in sides:
            cash = gets.cash - gives.cash - view.interest_on(gets.deeds)
            rents = (self.money(self._income(position, seat)) for position in (view, after))
            rows.append([self.players[seat], self.money(cash, signed=True), *rents])
            self._completed(after, seat)
        self.table("deal", rows)
        self._verdict()
        self._price_of_deal(other, offer.give, offer.take)

    def _price_of_deal(self, other: int, gets: moves.Bundle, gives: moves.Bundle) -> None:
        """The least cash that makes the rest of a deal good; negative if it is worth paying for."""
        view, step = self.view, self.view.board.bid_step

        def is_good(cash: int) -> bool:
            sides = replace(gets, cash=max(cash, 0)), replace(gives, cash=max(-cash, 0))
            return Expert().takes(view, self.seat, other, *sides)

        amounts = range(-(self.cash // step) * step, view.state.cash[other] + 1, step)
        if not is_good(amounts[-1]):
            self.line("price.none", player=self.players[other])
        else:
            cash = amounts[bisect_left(amounts, True, key=is_good)]
            self.line("price.ask" if cash > 0 else "price.pay", price=self.money(abs(cash)))

    def at_debt(self) -> None:
        view, seat, owed = self.view, self.seat, self.decision.amount
        most = view.raisable(seat)
        key = "debt" if most >= owed else "debt_too_large"
        self.line(key, lacking=self.money(owed - self.cash), most=self.money(most - self.cash))
        ways = []
        for deed in view.deeds[seat]:
            square = self.squares[deed]
            if not why_not_mortgage(view, seat, deed):
                way, raised, after = "mortgage", square.loan, view.suppose(mortgaged={deed: True})
            elif not why_not_sell(view, seat, deed):
                lower = view.ladder.below[view.state.level[deed]]
                way, raised, after = "sell", square.resale, view.suppose(level={deed: lower})
            else:
                continue
            lost = self._income(view, seat) - self._income(after, seat)
            ways.append((self.text(f"way.{way}", name=square.name), raised, lost))
        ways.sort(key=lambda way: -time_to_repay(*way[1:]))
        self.table("debt", ([way, *map(self.money, amounts)] for way, *amounts in ways))

    def at_lift(self) -> None:
        deed, now = self.decision.square, self.decision.amount
        assert deed is not None
        self.line("lift", now=self.money(now), later=self.money(self.view.lift_cost(deed)))
        self.line("after_paying", chance=self._short(now, self._bills))
        self._loans([deed], now)

    def at_want(self) -> None:
        self._building()

    at_bid_building = at_place = at_want

    def at_claim(self) -> None:
        self.line("claim", rent=self.money(self.decision.amount))

    def at_pay_or_draw(self) -> None:
        results = Trials(self.view, self.seat).chance_card(self.place)
        price = self.decision.amount
        self.line(
            "pay_or_draw",
            price=self.money(price),
            mean=self.money(sum(chance * end.gain for end, chance in results), signed=True),
            worse=self.percent(sum(chance for end, chance in results if end.gain < -price)),
        )
        self.note("still")

    @cached_property
    def _bills(self) -> TurnBills:
        return turn_bills(self.view, self.seat)

    def _short(self, spent: int, bills: TurnBills) -> str:
        self.note("still")
        return self.percent(bills.chance_short(self.cash - spent))

    def _per_round(self, per_turn: float) -> float:
        self.note("round")
        return per_turn * (len(self.view.seats_from(0)) - 1)

    def _income(self, view: View, seat: int) -> float:
        flow = traffic(view.board, view.rules, "pay")
        return self._per_round(flow.income(view, view.deeds[seat]))

    def _coming_turn(self) -> None:
        bills = self._bills
        self.line("turn", rent=self.money(bills.rent), gain=self.money(bills.gain, signed=True))
        if bills.chance_short(self.cash):
            ruin = self.percent(bills.chance_short(self.view.raisable(self.seat)))
            self.line("risk", short=self._short(0, bills), ruin=ruin)
        else:
            self.line("no_risk", worst=self.money(max(bills.needed)))
        self.note("still")

    def _dangers(self) -> None:
        view = self.view
        outlook = turn_odds(view.board, view.rules).outlook(self.place)
        risks = sorted(outlook.rent_at_risk(view, self.seat).items(), key=lambda risk: -risk[1])
        rows = (
            [self.squares[square].name, self.percent(outlook.reach[square]), self.money(rent)]
            for square, rent in risks
        )
        self.table("dangers", rows, _FEW)

    def _building(self) -> None:
        rows: list[list[str]] = []
        for site in next_buildings(self.view, self.seat):
            added = self._per_round(site.added)
            building = self.text("hotel" if site.level == HOTEL else "house", number=site.level)
            name = self.say.show(self.squares[site.square].name)
            payback = self.count(time_to_repay(site.cost, added))
            if site.possible and not rows:
                short = self._short(site.cost, self._bills)
                self.line("best_house", name=name, rounds=payback, chance=short)
            rows.append([f"{name}, {building}", self.money(site.cost), self.money(added), payback])
        self.table("building", rows, _FEW)

    def _loans(self, deeds: list[int], price: int | None = None) -> None:
        view, lifts = self.view, []
        for deed in deeds:
            lifted = view.suppose(mortgaged={deed: False})
            added = self._income(lifted, self.seat) - self._income(view, self.seat)
            cost = view.lift_cost(deed) if price is None else price
            lifts.append((time_to_repay(cost, added), deed, cost, added))
        rows = (
            [self.squares[deed].name, self.money(cost), self.money(added), self.count(rounds)]
            for rounds, deed, cost, added in sorted(lifts)
        )
        self.table("loans", rows, _FEW)

    def _completed(self, after: View, seat: int) -> None:
        for group in after.groups[seat]:
            if group not in self.view.groups[seat]:
                built = after.suppose(
                    level=dict.fromkeys(group, _BUILT_UP), mortgaged=dict.fromkeys(group, False)
                )
                rent = self._per_round(
                    traffic(after.board, after.rules, "pay").income(built, group)
                )
                cost = _BUILT_UP * sum(self.squares[lot].house for lot in group)
                group_id = self.squares[group[0]].group
                self.line(
                    "completes",
                    player=self.players[seat],
                    group=next(each.name for each in after.board.groups if each.id == group_id),
                    houses=_BUILT_UP,
                    cost=self.money(cost),
                    rent=self.money(rent),
                )

    def _verdict(self) -> None:
        move = Expert().decide(self.view, self.decision)
        if isinstance(move, moves.Mortgage):
            self.line("verdict.raise")
        else:
            self.line(f"verdict.{self.decision.kind}_{'no' if isinstance(move, Pass) else 'yes'}")
