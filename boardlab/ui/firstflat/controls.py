"""The middle of the board: the player's home, the last dice, and a button for each legal move."""

from collections.abc import Iterator

from boardlab.engine.live import DICE
from boardlab.engine.steps import Decision, Move, Pass, Roll
from boardlab.firstflat import moves
from boardlab.firstflat.names import ACCOUNTS, CARDS, LUCK
from boardlab.ui import markup
from boardlab.ui.firstflat import home, squares
from boardlab.ui.firstflat.common import AtTable, capital, place, text, thing
from boardlab.ui.markup import Child, Element, button, el, moving, row
from boardlab.ui.table import panels, pieces

_DIALOGS = {"square": squares.square_dialog, "players": home.players_dialog}
_BANKING: dict[str, type[moves.Deposit | moves.Withdraw]] = {
    "deposit": moves.Deposit,
    "withdraw": moves.Withdraw,
}
#: Where passing is what a player does sooner or later, it is the highlighted answer.
_COUNTERS = ("loan", "start", "bank", "shop", "tickets", "auction")


def middle(sitting: AtTable) -> Element:
    if sitting.dialog:
        return _DIALOGS[sitting.dialog](sitting)
    decision = sitting.game.decision
    assert decision is not None
    stage = el("div.bl-stack", _last_chance(sitting), home.home(sitting, decision.seat))
    guessed = any(square.reconstructed for square in sitting.game.board.squares)
    legend = guessed and el("small.bl-muted", text(sitting, "legend"))
    if sitting.bot_is_waiting:
        return panels.panel(stage, panels.waiting(sitting, decision.player), row(), legend)
    if decision.kind == "bid":
        return _auction(sitting, decision)
    return panels.panel(stage, _prompt(sitting, decision), _answers(sitting, decision), legend)


def form_move(sitting: AtTable, form: str) -> tuple[Move, int]:
    game, decision = sitting.game, sitting.game._open_decision()
    if form == "bid":
        return panels.typed_bid(sitting), decision.seat
    if form == "dice":
        sides = decision.about[0] if decision.kind == DICE else game.rules.dice
        return panels.typed_dice(sitting, len(sides)), decision.seat
    verb, account = form.split()
    amount = sitting.whole_number("amount", _most(sitting, _BANKING[verb], account))
    return _BANKING[verb](account, amount), decision.seat


def _last_chance(sitting: AtTable) -> Child:
    """The last roll. A lottery streak is shown whole, and its dice fall one after another."""
    streak: list[int] = []
    outcome, first, seat = "", 0, 0
    for number, event in sitting.latest():
        if event.kind == "lottery" and not streak:
            outcome = text(sitting, "streak", hits=event.amount, amount=sitting.money(event.cash))
        elif event.kind == "luck" and event.amount is not None and not streak:
            board = sitting.game.board
            outcome = sitting.say.show(board.luck_label(board.luck_result(event.amount)))
        elif event.dice and event.player is not None:
            streak[:0], first, seat = event.dice, number, event.player
            if event.detail != "lottery":
                break
        elif streak:
            break
    if not streak:
        return None
    in_turn = sitting.events[first].detail == "lottery"
    return el(
        "div.bl-outcome.bl-streak" if in_turn else "div.bl-outcome",
        pieces.badge(seat),
        pieces.dice(streak, first),
        el("b", outcome, key=first, style=f"--bl-dice:{len(streak)}"),
    )


def _prompt(sitting: AtTable, decision: Decision) -> str:
    if decision.kind == DICE:
        question = text(sitting, f"dice.{decision.about[1]}")
    else:
        question = sitting.say(f"firstflat.decision.{decision.kind}")
    return f"{decision.player}: {question}"


def _answers(sitting: AtTable, decision: Decision) -> Iterator[Element]:
    game = sitting.game
    if decision.kind == DICE or (decision.kind == "roll" and game.real_dice):
        yield row(
            panels.dice_form(sitting, decision.about[0] if decision.about else game.rules.dice)
        )
        return
    options = [
        move for move in game.options if not isinstance(move, moves.Deposit | moves.Withdraw)
    ]
    usual = options[-1 if decision.kind in _COUNTERS else 0]
    yield from _savings(sitting)
    yield row(
        button(_label(sitting, decision, move), moving(move, decision.seat), move is usual)
        for move in options
    )


def _label(sitting: AtTable, decision: Decision, move: Move) -> str:
    view, board, seat = sitting.game.view, sitting.game.board, decision.seat

    def say(key: str, amount: int = 0, **values: object) -> str:
        return capital(text(sitting, f"do.{key}", amount=sitting.money(amount), **values))

    match move:
        case Roll():
            return say("roll")
        case moves.Go(square):
            return place(sitting, square)
        case moves.UseTicket(ticket):
            return say(ticket)
        case moves.Borrow(amount):
            loan = board.loan(amount)
            assert loan is not None
            return say("borrow", amount, instalment=sitting.money(loan.instalment))
        case moves.RepayLoan():
            return say("repay", view.debt(seat))
        case moves.DrawSalary(name):
            column = next(column for column in board.columns if column.id == name)
            key = "salary_with_health" if column.health else "salary"
            return say(key, view.salaries(seat)[name], work=column.work, health=column.health)
        case moves.Take(what):
            gifts = board.gifts if decision.kind == "gift" and what != LUCK else ()
            count = next((f"{gift.count} × " for gift in gifts if gift.what == what), "")
            return capital(count + thing(sitting, what))
        case moves.Overtime():
            return say("overtime")
        case moves.Promote(levels):
            career = board.careers[view.player(seat).career - 1 + levels].name
            study = next(step.study for step in board.promotions if step.levels == levels)
            return say("promote", career=career, study=study)
        case moves.Buy(what, count):
            price = decision.amount if decision.kind == "offer" else view.price(seat, what) * count
            many = f"{count} × " if what in CARDS else ""
            return say("buy", price, what=many + thing(sitting, what))
        case moves.OpenAuction(item):
            return say("buy", board.opening_bid(item), what=thing(sitting, item))
        case moves.PlayLottery(jackpot):
            price = view.rules.lottery.price(jackpot)
            return say("jackpot" if jackpot else "plain", price, pot=sitting.money(view.jackpot))
    assert isinstance(move, Pass)
    return say({"loan": "no_loan", "start": "done", "bank": "done"}.get(decision.kind, "pass"))


def _most(sitting: AtTable, kind: type[moves.Deposit | moves.Withdraw], account: str) -> int:
    legal = (move for move in sitting.game.options if isinstance(move, kind))
    return max((move.amount for move in legal if move.account == account), default=0)


def _savings(sitting: AtTable) -> Iterator[Element]:
    """One amount for all four buttons. Left empty, it means as much as is allowed."""
    buttons = [
        button(text(sitting, f"do.{verb}_{account}"), markup.submitting(f"{verb} {account}"))
        for verb, kind in _BANKING.items()
        for account in ACCOUNTS
        if _most(sitting, kind, account)
    ]
    if buttons:
        amount = markup.number_field(
            "amount",
            sitting.values.get("amount"),
            placeholder=text(sitting, "all"),
            aria_label=text(sitting, "amount"),
            key=sitting.game._revision,
        )
        yield el("div.bl-row.bl-savings", amount, buttons)


def _auction(sitting: AtTable, decision: Decision) -> Element:
    view, item = sitting.game.view, decision.about
    bids = panels.bidding(sitting)
    price, most = view.board.list_prices[item], view.means(decision.seat, item)
    means = sitting.say("table.bid_up_to", price=sitting.money(price), most=sitting.money(most))
    body = [home.home(sitting, decision.seat), markup.note(means)]
    title = sitting.say("table.auction", lot=thing(sitting, item))
    return panels.dialog(sitting, title, body, bids, closable=False)
