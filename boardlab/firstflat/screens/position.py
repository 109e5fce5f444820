"""The form for a position from a real First Flat board."""

from typing import Any

from boardlab.firstflat.board import Board
from boardlab.firstflat.names import ACCOUNTS, CARDS, PERKS
from boardlab.firstflat.rules import MAX_CARDS, MAX_MONEY, Rules
from boardlab.firstflat.screens.common import capital
from boardlab.ui.position.fields import Fields, PositionForm


def _player(fields: Fields, board: Board, rules: Rules) -> dict[str, Any]:
    say = fields.say

    def label(what: str) -> str:
        return capital(say.show(board.label(what)))

    squares = {at.number: f"{at.number}. {say.show(at.label)}" for at in board.squares}
    careers = {n: f"{n}. {say.show(career.name)}" for n, career in enumerate(board.careers, 1)}
    loans = {0: "–"} | {loan.amount: say.show(board.money(loan.amount)) for loan in board.loans}
    cash = say("position.cash", currency=board.currency)
    held = {"work": rules.start_work, "study": rules.start_study}
    return {
        "square": fields.choice("square", say("position.square"), squares),
        "career": fields.choice("career", say("position.firstflat.career"), careers),
        "cash": fields.number("cash", cash, rules.start_cash, MAX_MONEY),
        **{name: fields.number(name, label(name), 0, MAX_MONEY) for name in ACCOUNTS},
        "loan": fields.choice("loan", say("position.firstflat.loan"), loans),
        **{name: fields.number(name, label(name), held.get(name, 0), MAX_CARDS) for name in CARDS},
        "items": [item for item in board.list_prices if fields.flag(f"has.{item}", label(item))],
        **{name: fields.flag(name, label(name)) for name in PERKS},
    }


def _table(fields: Fields, board: Board, rules: Rules, players: object) -> dict[str, Any]:
    label = fields.say("firstflat_table.chart.jackpot", currency=board.currency)
    return {"jackpot": fields.number("jackpot", label, rules.start_jackpot, MAX_MONEY)}


FORM = PositionForm(_player, _table)
