"""The dialog that says what a square does, with its prices or its table."""

from collections.abc import Iterator

from boardlab.firstflat.board import Square
from boardlab.firstflat.moves import Go
from boardlab.firstflat.names import START
from boardlab.ui.firstflat.common import AtTable, capital, place, text, thing
from boardlab.ui.markup import Child, Element, button, el, facts, moving, note
from boardlab.ui.table import panels


def square_dialog(sitting: AtTable) -> Element:
    game, number = sitting.game, sitting.about["square"] + START
    square, decision = game.board.square(number), game.decision
    can_go = decision and not sitting.bot_is_waiting and Go(number) in game.options
    go = (
        decision
        and can_go
        and button(text(sitting, "do.stay"), moving(Go(number), decision.seat), True)
    )
    lines = (el("p", line) for line in _description(sitting, square))
    guesses = (note(text(sitting, f"reconstructed.{part}")) for part in square.reconstructed)
    body = [lines, _table(sitting, square), guesses]
    return panels.dialog(sitting, place(sitting, number), body, go or None)


def _description(sitting: AtTable, square: Square) -> Iterator[str]:
    rules = sitting.game.rules
    yield text(
        sitting,
        f"square.{square.kind}",
        percent=rules.interest_percent,
        most=rules.tickets_per_visit,
        face=rules.lottery.face,
        hits=rules.lottery.jackpot_hits,
        plain=sitting.money(rules.lottery.stake),
        dear=sitting.money(rules.lottery.jackpot_stake),
    )
    if square.needs:
        yield text(sitting, "square.needs", what=thing(sitting, square.needs))
    for key, targets in (("arrows", square.arrows), ("minister", square.minister_arrows)):
        if targets:
            squares = [place(sitting, target) for target in targets]
            yield text(
                sitting,
                f"square.{key}",
                squares=squares,
                career=sitting.game.board.careers[-1].name,
            )


def _table(sitting: AtTable, square: Square) -> Child:
    from boardlab.firstflat import odds  # late, as the tabs are

    game, say = sitting.game, sitting.say
    board, seat = game.board, game.view.state.current
    if square.kind == "luck":
        table = odds.luck_table(game, lang=say.code)
        rows = zip(table.index, table["text"], table["chance"], table["worth"], strict=True)
        lines = [
            (f"{total}: {what} ({say.percent(chance)})", sitting.money(worth))
            for total, what, chance, worth in rows
        ]
        return facts([("", el("b", text(sitting, "worth_now", player=sitting.name(seat)))), *lines])
    if square.kind == "lottery":
        lottery = game.rules.lottery
        chances = odds.LotteryOdds(None, board, game.rules).hits()
        return facts(
            (f"{text(sitting, 'hits', hits=hits)} ({chance})", sitting.money(lottery.prize(hits)))
            for hits, chance in zip(chances.index, chances, strict=True)
        )
    if square.kind == "career":
        steps = [
            text(sitting, "do.promote_by", levels=p.levels, study=p.study) for p in board.promotions
        ]
        return [(el("p", step) for step in steps), _salaries(sitting, seat)]
    if square.kind == "auction":
        return facts(
            (capital(thing(sitting, item)), sitting.money(board.opening_bid(item)))
            for item in board.furniture
        )
    prices = facts(
        (capital(thing(sitting, what)), sitting.money(game.view.price(seat, what)))
        for what in board.goods(square.number)
    )
    return [prices, square.kind == "start" and _salaries(sitting, seat)]


def _salaries(sitting: AtTable, seat: int) -> Element:
    game, say = sitting.game, sitting.say
    board, factor = game.board, game.rules.salary_factor
    cards = " / ".join(f"{column.work}+{column.health}" for column in board.columns)
    rows: list[tuple[Child, Child]] = [(el("b", text(sitting, "salary_cards")), el("b", cards))]
    for career in board.careers:
        pay = " / ".join(say.number(amount * factor) for amount in career.salaries)
        rows.append((capital(say.show(career.name)), f"{pay} {board.currency}"))
    return facts(rows, game.view.player(seat).career)
