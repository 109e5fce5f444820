"""What a lap brings: the chance of a salary, and what the loan and the cards cost or save."""

import math
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from boardlab._base.errors import BadInput, whole_number
from boardlab._base.text import Phrase
from boardlab.engine import frames
from boardlab.engine.steps import Decision, Move
from boardlab.engine.tables.exact import as_fractions, explore
from boardlab.firstflat.board import Loan
from boardlab.firstflat.moves import Deposit, DrawSalary, Overtime
from boardlab.firstflat.names import BOTH_VIPS, HOUSING, NO_SALARY, START, TICKETS
from boardlab.firstflat.odds.ring import Arrows, Walker
from boardlab.firstflat.odds.situation import (
    At,
    BoardLike,
    board_and_rules,
    by_key,
    exact_series,
    situation,
)
from boardlab.firstflat.referee import bank, career
from boardlab.firstflat.referee.movement import move_token
from boardlab.firstflat.referee.sandbox import ME, Sandbox
from boardlab.firstflat.referee.turn import VISITS, Referee
from boardlab.firstflat.rules import MAX_MONEY, Rules
from boardlab.firstflat.state import Player
from boardlab.markov import Chain

if TYPE_CHECKING:
    import pandas as pd


class _OnTheWay(NamedTuple):
    square: int
    work: int
    health: int
    items: tuple[str, ...]


def salary_chance(
    at: At = None,
    player: str | int | None = None,
    *,
    arrows: Arrows = "never",
    overtime: bool = True,
    board: BoardLike = None,
    rules: Rules | None = None,
) -> "pd.Series[Any]":
    """The chance of each column being the best that the next payday offers, or of "none".

    The player uses no tickets, buys nothing, and takes a work card wherever there is a choice.
    """
    chances = salary_chances(situation(at, player, board, rules), arrows, overtime, exact=True)
    return exact_series(chances, "column")


def salary_chances(
    sandbox: Sandbox, arrows: Arrows = "never", overtime: bool = True, exact: bool = False
) -> dict[str, Any]:
    board, first = sandbox.board, sandbox.player
    walker = Walker(board, sandbox.rules, arrows, sandbox.view.is_minister(ME))
    if trap := walker.trap(first.square):
        raise BadInput(trap)
    # More cards than these change nothing, so they need no states of their own.
    most_work = max(column.work for column in board.columns)
    most_health = max(column.health for column in board.columns) + most_work

    def policy(play: Referee, decision: Decision) -> Move:
        me, options = play.player(ME), play.view.options(decision)
        if decision.kind == "salary":
            draws = (move for move in options if isinstance(move, DrawSalary))
            return max(draws, key=lambda move: play.view.salaries(ME)[move.column])
        if overtime and Overtime() in options and me.work + 1 < most_work:
            return Overtime()
        return walker(play, decision)

    def state(me: Player) -> _OnTheWay:
        return _OnTheWay(
            me.square, min(me.work, most_work), min(me.health, most_health), tuple(me.items)
        )

    def turn(play: Referee) -> _OnTheWay | str:
        if move_token(play, ME).payday:
            career.payday(play, ME)
            return next((str(e.detail) for e in sandbox.events if e.kind == "salary"), NO_SALARY)
        VISITS[play.view.square(ME).kind](play, ME)
        return state(play.player(ME))

    def step(now: _OnTheWay | str) -> dict[_OnTheWay | str, int]:
        if isinstance(now, str):
            return {now: 1}
        sandbox.player = Player(now.square, first.career, now.work, now.health)
        sandbox.player.items = list(now.items)
        return sandbox.weights(turn)

    sandbox.policy, sandbox.cash = policy, 0
    start: _OnTheWay | str = state(first)
    lap = Chain.from_weights(explore(step, [start])).arrays
    ends = dict(zip(lap.absorbing, lap.absorption_probabilities(exact)[0].tolist(), strict=True))
    columns = (NO_SALARY, *(column.id for column in board.columns))
    return {column: ends.get(column, Fraction(0)) for column in columns}


class LoanCost(NamedTuple):
    paid: int
    cost: Fraction
    rate: float


def loan_costs(laps: int = 10, board: BoardLike = None) -> "pd.DataFrame":
    """Each loan, ended on the start square after 1, 2, … laps; by (amount, laps).

    `paid` is all that it took, and `cost` the part above the loan as an exact share of it. `rate`
    is the real interest a lap: the rate at which the payments are worth just the loan.
    """
    return frames.frame(loan_terms(laps, board), ["amount", "laps"], LoanCost._fields)


def loan_terms(laps: int, board: BoardLike) -> dict[tuple[int, int], LoanCost]:
    board, rules = board_and_rules(board, None)
    rows = {}
    for loan in board.loans:
        instalment, payoff = _payments(Sandbox(board, rules), loan)
        for lap in range(1, whole_number(laps, "laps", 1, 200) + 1):
            payments = [instalment] * (lap - 1) + [instalment + payoff]
            cost = Fraction(sum(payments) - loan.amount, loan.amount)
            rate = _real_rate(loan.amount, payments)
            rows[loan.amount, lap] = LoanCost(sum(payments), cost, rate)
    return rows


def _payments(sandbox: Sandbox, loan: Loan) -> tuple[int, int]:
    sandbox.player, sandbox.cash = Player(loan=loan.amount), MAX_MONEY
    left = (sandbox.after(rule).cash(ME) for rule in (bank.pay_instalment, bank.end_loan))
    instalment, payoff = (MAX_MONEY - cash for cash in left)
    return instalment, payoff


def _real_rate(amount: int, payments: list[int]) -> float:
    """The rate at which the payments are worth just the loan, found by bisection."""
    if not any(payments):
        return -1.0
    # At the higher discount the last payment alone is worth the loan.
    low, high = 0.0, float((amount / payments[-1]) ** (1 / len(payments)))
    while low < (discount := (low + high) / 2) < high:
        worth = sum(paid * discount**lap for lap, paid in enumerate(payments, 1))
        low, high = (discount, high) if worth < amount else (low, discount)
    return 1 / high - 1


class VipCard(NamedTuple):
    price: int
    saving: int
    tickets: int | None


def vip_payback(board: BoardLike = None) -> "pd.DataFrame":
    """Each VIP card's `price`, its `saving` on a ticket, and the `tickets` that earn it back.

    For both cards together, a ticket is one of each kind.
    """
    return frames.frame(vip_cards(board), "card", VipCard._fields).astype({"tickets": "Int64"})


def vip_cards(board: BoardLike) -> dict[str, VipCard]:
    board, rules = board_and_rules(board, None)
    plain = Sandbox(board, rules).view
    vip = Sandbox(board, rules, Player(train_vip=True, plane_vip=True)).view
    savings = {f"{t}_vip": plain.price(ME, t) - vip.price(ME, t) for t in TICKETS}
    savings[BOTH_VIPS] = sum(savings.values())
    return {
        card: VipCard(plain.price(ME, card), saving, _payback(plain.price(ME, card), saving))
        for card, saving in savings.items()
    }


def _payback(price: int, gain: Fraction | int) -> int | None:
    return math.ceil(Fraction(price) / gain) if gain > 0 else None


class BankCard(NamedTuple):
    price: int
    #: The mean interest that one salary earns before it could have reached a bank square.
    gain: Fraction
    #: The salaries that earn the price back; None if none do.
    salaries: int | None


def bank_card_payback(
    salary: int, arrows: Arrows = "never", board: BoardLike = None, rules: Rules | None = None
) -> BankCard:
    """What the bank card earns a player who saves `salary` each lap, by depositing it sooner.

    Interest on interest is left out, and so is the card's use in shops.
    """
    salary = whole_number(salary, "salary", 0, MAX_MONEY)
    board, rules = board_and_rules(board, rules)
    walker = Walker(board, rules, arrows, minister=False)
    if trap := walker.trap():
        raise BadInput(trap)
    interest: dict[tuple[int, bool], Fraction] = {}

    def save(play: Referee, decision: Decision) -> Move:
        everything = Deposit(HOUSING, play.view.cash(ME))
        return everything if everything in play.view.options(decision) else walker(play, decision)

    def step(now: tuple[int, bool]) -> dict[tuple[int, bool], int]:
        square, saved = now
        if board.square(square).kind == "bank":
            return {now: 1}
        holder = Player(square, housing=salary * saved, bank_card=True)
        sandbox = Sandbox(board, rules, holder, salary * (not saved), policy=save)

        def visit(play: Referee) -> tuple[bool, int]:
            VISITS[play.view.square(ME).kind](play, ME)
            earned = sum(event.cash for event in sandbox.events if event.kind == "interest")
            return play.player(ME).housing > 0, earned

        visits = sandbox.odds(visit)
        interest[now] = sum((earned * p for (_, earned), p in visits.items()), Fraction(0))
        # A visit's dice do not change whether the money is banked, so any branch will do.
        saved = next(iter(visits))[0]
        return {(target, saved): weight for target, weight in walker.step(square).items()}

    paydays = by_key(
        ((arrival.square, False), share * chance)
        for square, share in zip(walker.squares, walker.chain().long_run(START, True), strict=True)
        for arrival, chance in as_fractions(walker.arrivals(square)).items()
        if arrival.payday and share
    )
    waiting = Chain.from_weights(explore(step, paydays))
    banks = [state for state in waiting.states if state not in interest]
    if not banks or min(waiting.hitting_probability(banks, exact=True)) < 1:
        raise BadInput(Phrase("firstflat.odds.no_bank"))
    earns = dict(waiting.total_reward(lambda state: interest.get(state, 0), exact=True).items())
    earned = sum(earns[state] * share for state, share in paydays.items())
    gain = Fraction(earned, sum(paydays.values()))
    return BankCard(board.prices.bank_card, gain, _payback(board.prices.bank_card, gain))
