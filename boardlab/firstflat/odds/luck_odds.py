"""The luck table: chances, what each line is worth, fire and insurance."""

import copy
import math
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from boardlab._base.errors import language, whole_number
from boardlab.engine import frames
from boardlab.engine.steps import Decision, Move
from boardlab.firstflat.board import Luck
from boardlab.firstflat.names import CARDS
from boardlab.firstflat.odds.situation import (
    At,
    BoardLike,
    board_and_rules,
    exact_series,
    situation,
)
from boardlab.firstflat.referee.fortune import obey, throw_for_luck
from boardlab.firstflat.referee.sandbox import ME, Roller, Sandbox, luck_odds
from boardlab.firstflat.referee.turn import Referee
from boardlab.firstflat.rules import Rules
from boardlab.firstflat.view import View

if TYPE_CHECKING:
    import pandas as pd

MAX_ROLLS = 100_000


def luck(board: BoardLike = None, rules: Rules | None = None) -> "pd.Series[Any]":
    """The chance of each sum of the luck dice, as Fractions."""
    return exact_series(luck_odds(*board_and_rules(board, rules)), "sum")


def throw_luck(roll: Roller, board: BoardLike = None, rules: Rules | None = None) -> Luck:
    """The line of the table for one luck roll, with `roll(dice)` giving the throw."""
    return Sandbox(*board_and_rules(board, rules)).once(partial(throw_for_luck, seat=ME), roll)


class LuckLine(NamedTuple):
    effect: str
    text: str
    chance: Fraction
    money: int
    cards: Fraction
    worth: Fraction
    jackpot: int


def luck_table(
    at: At = None,
    player: str | int | None = None,
    *,
    board: BoardLike = None,
    rules: Rules | None = None,
    lang: str = "en",
) -> "pd.DataFrame":
    """A row for each sum: `effect`, `text`, `chance`, and what it would bring in a position.

    `money` is the change in wealth, `cards` the value of the cards gained, `worth` their sum, and
    `jackpot` the change in the pot. Where there is a choice, the one worth most is taken.
    """
    lines = luck_lines_at(at, player, board=board, rules=rules, lang=lang)
    return frames.frame(lines, "sum", LuckLine._fields)


def luck_lines_at(
    at: At = None,
    player: str | int | None = None,
    *,
    board: BoardLike = None,
    rules: Rules | None = None,
    lang: str = "en",
) -> dict[int, LuckLine]:
    """Return the rows of `luck_table`, by sum."""
    sandbox, say = situation(at, player, board, rules), language(lang)
    rows = {}
    for total, chance in luck_odds(sandbox.board, sandbox.rules).items():
        line = sandbox.board.luck_result(total)
        text = say.show(sandbox.board.luck_label(line))
        choices = range(max(2, len(line.cards)))
        outcomes = (
            LuckLine(line.effect, text, chance, *_outcome(sandbox, line, n)) for n in choices
        )
        rows[total] = max(outcomes, key=lambda outcome: outcome.worth)
    return rows


def _outcome(sandbox: Sandbox, line: Luck, choice: int) -> tuple[int, Fraction, Fraction, int]:
    def choose(play: Referee, decision: Decision) -> Move:
        options = play.view.options(decision)
        return options[choice % len(options)]

    sandbox.policy = choose
    before = sandbox.reset().view
    after = sandbox.after(partial(obey, line=line))
    gained = {card: after.player(ME).count(card) - before.player(ME).count(card) for card in CARDS}
    cards = sum((count * _card_value(before, card) for card, count in gained.items()), Fraction(0))
    money = after.wealth(ME) - before.wealth(ME)
    return money, cards, money + cards, after.jackpot - before.jackpot


def _card_value(view: View, card: str) -> Fraction:
    """What is on sale is worth its price; a work card, or a health card by overtime, its pay."""
    if card == "study" and view.is_minister(ME):
        return Fraction(0)
    if card not in ("work", "health"):
        return Fraction(view.price(ME, card))
    pay = view.salaries(ME)
    rates = (
        Fraction(pay[c.id], c.work + c.health) for c in view.board.columns if c.work + c.health
    )
    return max(rates, default=Fraction(0))


def fire_risk(rolls: int = 1, board: BoardLike = None, rules: Rules | None = None) -> Fraction:
    """The chance of at least one fire in this many luck rolls."""
    board, rules = board_and_rules(board, rules)
    odds = luck_odds(board, rules).items()
    safe = sum((p for total, p in odds if board.luck_result(total).effect != "fire"), Fraction(0))
    return 1 - safe ** whole_number(rolls, "rolls", 0, MAX_ROLLS)


class Insurance(NamedTuple):
    """A policy pays once, so its fair price is `risk` × `payout`."""

    risk: Fraction
    payout: int
    fair_price: Fraction
    price: int
    #: The fewest luck rolls over which the fair price reaches the price; None if it never does.
    break_even_rolls: int | None


def insurance(
    rolls: int,
    at: At = None,
    player: str | int | None = None,
    *,
    board: BoardLike = None,
    rules: Rules | None = None,
) -> Insurance:
    """Insurance over some luck rolls, for what a player owns; by default the furnished flat."""
    sandbox = situation(at, player, board, rules)
    board, rules, price = sandbox.board, sandbox.rules, sandbox.board.prices.insurance
    insured = sandbox.player = copy.copy(sandbox.player)
    insured.insurance, insured.arrears = True, 0
    if at is None:
        insured.items = list(board.list_prices)
    payout = sandbox.after(partial(obey, line=Luck(0, "fire"))).cash(ME) - sandbox.cash
    risk = fire_risk(rolls, board, rules)
    needed = _rolls_until(1 - fire_risk(1, board, rules), price, payout)
    return Insurance(risk, payout, risk * payout, price, needed)


def _rolls_until(safe: Fraction, price: int, payout: int) -> int | None:
    if not price:
        return 0
    if safe == 0:
        return 1 if payout >= price else None
    if safe == 1 or payout <= price:
        return None
    left = Fraction(payout - price, payout)
    rolls = max(1, math.ceil(math.log(left) / math.log(safe)) - 1)
    return rolls if safe**rolls <= left else rolls + 1
