"""The middle of the board: the player's home, the last dice, and a button for each legal move."""

from collections.abc import Iterator
from functools import partial

from boardlab.engine.steps import Decision, Move, Pass, Roll
from boardlab.engine.tables.live import DICE
from boardlab.firstflat import moves
from boardlab.firstflat.names import ACCOUNTS, CARDS, LUCK
from boardlab.firstflat.screens import home
from boardlab.firstflat.screens.common import AtTable, capital, place, text, thing
from boardlab.ui import markup
from boardlab.ui.markup import Child, Element, button, el, row
from boardlab.ui.table import panels, pieces
from boardlab.ui.table.messages import moving, submitting

_BANKING: dict[str, type[moves.Deposit | moves.Withdraw]] = {
    "deposit": moves.Deposit,
    "withdraw": moves.Withdraw,
}
#: Where passing is what a player does sooner or later, it is the highlighted answer.
_COUNTERS = ("loan", "start", "bank", "shop", "tickets", "auction")


def middle(table: AtTable) -> Element:
    decision = table.game.decision
    assert decision is not None
    stage = table.once(
        "stage", lambda: el("div.bl-stack", _last_chance(table), home.home(table, decision.seat))
    )
    guessed = any(square.reconstructed for square in table.game.board.squares)
    legend = guessed and el("small.bl-muted", text(table, "legend"))
    if decision.kind == "bid":
        return _auction(table, decision)
    if not table.is_asked:
        return panels.panel(stage, panels.waiting(table, decision.player), row(), legend)
    return panels.panel(stage, _prompt(table, decision), _answers(table, decision), legend)


def _last_chance(table: AtTable) -> Child:
    """The last roll. A lottery streak is shown whole, and its dice fall one after another."""
    streak: list[int] = []
    outcome, first, seat = "", 0, 0
    for number, event in table.latest():
        if event.kind == "lottery" and not streak:
            outcome = text(table, "streak", hits=event.amount, amount=table.money(event.cash))
        elif event.kind == "luck" and event.amount is not None and not streak:
            board = table.game.board
            outcome = table.say.show(board.luck_label(board.luck_result(event.amount)))
        elif event.dice and event.player is not None:
            streak[:0], first, seat = event.dice, number, event.player
            if event.detail != "lottery":
                break
        elif streak:
            break
    if not streak:
        return None
    in_turn = table.events[first].detail == "lottery"
    return el(
        "div.bl-outcome.bl-streak" if in_turn else "div.bl-outcome",
        pieces.badge(seat),
        pieces.dice(streak, first),
        el("b", outcome, key=first, style=f"--bl-dice:{len(streak)}"),
    )


def _prompt(table: AtTable, decision: Decision) -> str:
    if decision.kind == DICE:
        question = text(table, f"dice.{decision.about[1]}")
    else:
        question = table.say(f"firstflat.decision.{decision.kind}")
    return f"{decision.player}: {question}"


def _answers(table: AtTable, decision: Decision) -> Iterator[Element]:
    game = table.game
    if decision.kind == DICE or (decision.kind == "roll" and game.real_dice):
        yield row(panels.dice_form(table))
        return
    options = [
        move for move in game.options if not isinstance(move, moves.Deposit | moves.Withdraw)
    ]
    usual = table.shows_odds and options[-1 if decision.kind in _COUNTERS else 0]
    yield from _savings(table)
    buttons = (
        button(_label(table, decision, move), moving(move, decision.seat), move is usual)
        for move in options
    )
    yield el("div.bl-row.bl-crowded" if len(options) > 2 else "div.bl-row", buttons)


def _label(table: AtTable, decision: Decision, move: Move) -> str:
    view, board, seat = table.game.view, table.game.board, decision.seat

    def say(key: str, amount: int = 0, **values: object) -> str:
        return capital(text(table, f"do.{key}", amount=table.money(amount), **values))

    match move:
        case Roll():
            return say("roll")
        case moves.Go(square):
            return place(table, square)
        case moves.UseTicket(ticket):
            return say(ticket)
        case moves.Borrow(amount):
            loan = board.loan(amount)
            assert loan is not None
            return say("borrow", amount, instalment=table.money(loan.instalment))
        case moves.RepayLoan():
            return say("repay", view.debt(seat))
        case moves.DrawSalary(name):
            column = next(column for column in board.columns if column.id == name)
            key = "salary_with_health" if column.health else "salary"
            return say(key, view.salaries(seat)[name], work=column.work, health=column.health)
        case moves.Take(what):
            gifts = board.gifts if decision.kind == "gift" and what != LUCK else ()
            count = next((f"{gift.count} × " for gift in gifts if gift.what == what), "")
            return capital(count + thing(table, what))
        case moves.Overtime():
            return say("overtime")
        case moves.Promote(levels):
            career = board.careers[view.player(seat).career - 1 + levels].name
            study = next(step.study for step in board.promotions if step.levels == levels)
            return say("promote", career=career, study=study)
        case moves.Buy(what, count):
            price = decision.amount if decision.kind == "offer" else view.price(seat, what) * count
            many = f"{count} × " if what in CARDS else ""
            return say("buy", price, what=many + thing(table, what))
        case moves.OpenAuction(item):
            return say("buy", board.opening_bid(item), what=thing(table, item))
        case moves.PlayLottery(jackpot):
            price = view.rules.lottery.price(jackpot)
            return say("jackpot" if jackpot else "plain", price, pot=table.money(view.jackpot))
    assert isinstance(move, Pass)
    return say({"loan": "no_loan", "start": "done", "bank": "done"}.get(decision.kind, "pass"))


def _most(table: AtTable, kind: type[moves.Deposit | moves.Withdraw], account: str) -> int:
    legal = (move for move in table.game.options if isinstance(move, kind))
    return max((move.amount for move in legal if move.account == account), default=0)


def _banked(kind: type[moves.Deposit | moves.Withdraw], account: str, table: AtTable) -> Move:
    return kind(account, table.whole_number("amount", _most(table, kind, account)))


FORMS = {
    f"{verb} {account}": partial(_banked, kind, account)
    for verb, kind in _BANKING.items()
    for account in ACCOUNTS
}


def _savings(table: AtTable) -> Iterator[Element]:
    """One amount for all four buttons. Left empty, it means as much as is allowed."""
    buttons = [
        button(text(table, f"do.{verb}_{account}"), submitting(f"{verb} {account}"))
        for verb, kind in _BANKING.items()
        for account in ACCOUNTS
        if _most(table, kind, account)
    ]
    if buttons:
        amount = markup.number_field(
            "amount",
            table.values.get("amount"),
            placeholder=text(table, "all"),
            aria_label=text(table, "amount"),
            key=table.question,
        )
        yield el("div.bl-row.bl-savings.bl-crowded", amount, buttons)


def _auction(table: AtTable, decision: Decision) -> Element:
    view, item = table.game.view, decision.about
    bids = panels.bidding(table)
    price, most = view.board.list_prices[item], view.means(decision.seat, item)
    means = table.say("table.bid_up_to", price=table.money(price), most=table.money(most))
    body = [
        table.once("home", lambda: home.home(table, decision.seat)),
        table.is_asked and markup.note(means),
    ]
    title = table.say("table.auction", lot=thing(table, item))
    return panels.dialog(table, title, body, bids, closable=False)
