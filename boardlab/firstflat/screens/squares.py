"""The dialog that says what a square does, with its prices or its table."""

from collections.abc import Iterator

from boardlab.firstflat.board import Square
from boardlab.firstflat.moves import Go
from boardlab.firstflat.names import START
from boardlab.firstflat.screens.common import AtTable, capital, place, text, thing
from boardlab.ui.markup import Child, Element, button, el, facts, note
from boardlab.ui.table import panels
from boardlab.ui.table.messages import moving


def square_dialog(table: AtTable) -> Element:
    game, number = table.game, table.square + START
    square, decision = game.board.square(number), game.decision
    can_go = decision and table.is_asked and Go(number) in game.options
    go = (
        decision
        and can_go
        and button(text(table, "do.stay"), moving(Go(number), decision.seat), True)
    )
    lines = (el("p", line) for line in _description(table, square))
    guesses = (note(text(table, f"reconstructed.{part}")) for part in square.reconstructed)
    body = [lines, _table(table, square), guesses]
    return panels.dialog(table, place(table, number), body, go or None)


def _description(table: AtTable, square: Square) -> Iterator[str]:
    rules = table.game.rules
    yield text(
        table,
        f"square.{square.kind}",
        percent=rules.interest_percent,
        most=rules.tickets_per_visit,
        face=rules.lottery.face,
        hits=rules.lottery.jackpot_hits,
        plain=table.money(rules.lottery.stake),
        dear=table.money(rules.lottery.jackpot_stake),
    )
    if square.needs:
        yield text(table, "square.needs", what=thing(table, square.needs))
    for key, targets in (("arrows", square.arrows), ("minister", square.minister_arrows)):
        if targets:
            squares = [place(table, target) for target in targets]
            yield text(
                table,
                f"square.{key}",
                squares=squares,
                career=table.game.board.careers[-1].name,
            )


def _table(table: AtTable, square: Square) -> Child:
    # The imports are late, so that a table opens before its models are loaded.
    from boardlab.firstflat.odds.lottery_odds import LotteryOdds
    from boardlab.firstflat.odds.luck_odds import luck_lines_at

    game, say = table.game, table.say
    board, seat = game.board, game.view.state.current
    if square.kind == "luck" and not table.shows_odds:
        dice = game.rules.luck_dice
        results = {total: board.luck_result(total) for total in range(len(dice), sum(dice) + 1)}
        return [
            el("p", f"{total}: {say.show(board.luck_label(result))}")
            for total, result in results.items()
        ]
    if square.kind == "luck":
        lines = [
            (f"{total}: {line.text} ({say.percent(line.chance)})", table.money(line.worth))
            for total, line in luck_lines_at(game, lang=say.code).items()
        ]
        return [
            el("p.bl-caption", el("b", text(table, "worth_now", player=table.name(seat)))),
            facts(lines),
        ]
    if square.kind == "lottery":
        lottery = game.rules.lottery
        chances = LotteryOdds(None, board, game.rules).hit_chances()
        return facts(
            (
                text(table, "hits", hits=hits) + f" ({chance})" * table.shows_odds,
                table.money(lottery.prize(hits)),
            )
            for hits, chance in chances.items()
        )
    if square.kind == "career":
        steps = [
            text(table, "do.promote_by", levels=p.levels, study=p.study) for p in board.promotions
        ]
        return [(el("p", step) for step in steps), _salaries(table, seat)]
    if square.kind == "auction":
        return facts(
            (capital(thing(table, item)), table.money(board.opening_bid(item)))
            for item in board.furniture
        )
    prices = facts(
        (capital(thing(table, what)), table.money(game.view.price(seat, what)))
        for what in board.goods(square.number)
    )
    return [prices, square.kind == "start" and _salaries(table, seat)]


def _salaries(table: AtTable, seat: int) -> Element:
    game, say = table.game, table.say
    board, factor = game.board, game.rules.salary_factor
    cards = " / ".join(f"{column.work}+{column.health}" for column in board.columns)
    rows: list[tuple[Child, Child]] = [(el("b", text(table, "salary_cards")), el("b", cards))]
    for career in board.careers:
        pay = " / ".join(say.number(amount * factor) for amount in career.salaries)
        rows.append((capital(say.show(career.name)), f"{pay} {board.currency}"))
    return facts(rows, game.view.player(seat).career)
