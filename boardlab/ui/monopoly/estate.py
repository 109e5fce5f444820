"""The dialogs about what a player owns: one square, all their deeds, and a debt to be met."""

from collections.abc import Iterator, Sequence

from boardlab.engine.steps import Decision, Move
from boardlab.monopoly import moves
from boardlab.monopoly.referee.buildings import next_building
from boardlab.monopoly.wording import card_instruction
from boardlab.ui import markup
from boardlab.ui.markup import Child, Element, button, el, moving, row
from boardlab.ui.monopoly import papers
from boardlab.ui.monopoly.common import AtTable, text
from boardlab.ui.table import panels

_ON_A_DEED = (moves.Build, moves.Lift, moves.Sell, moves.SellGroup, moves.Mortgage)


def acting_seat(sitting: AtTable) -> int:
    """Whose business an open dialog is about: the player chosen in it, or who opened it."""
    return int(sitting.about["seat"])


def who_acts(sitting: AtTable) -> Child:
    """With several people at the table, any of them may step in."""
    people = {seat: sitting.name(seat) for seat in sitting.humans}
    chooser = markup.select("about.seat", acting_seat(sitting), people)
    return len(people) > 1 and markup.labelled(text(sitting, "acting"), chooser)


def deed_buttons(sitting: AtTable, seat: int, deed: int, options: Sequence[Move]) -> list[Element]:
    view, square = sitting.game.view, sitting.game.board.squares[deed]
    labels = {
        moves.Build: (f"build_{next_building(view, deed)}", -square.house),
        moves.Lift: ("lift", -view.lift_cost(deed)),
        moves.Sell: ("sell", square.house // 2),
        moves.SellGroup: ("sell_group", 0),
        moves.Mortgage: ("mortgage", square.loan),
    }
    buttons = []
    for move in options:
        if isinstance(move, _ON_A_DEED) and move.square == deed:
            key, cash = labels[type(move)]
            amount = ("+" if cash > 0 else "") + sitting.say.number(cash) if cash else ""
            label = f"{text(sitting, f'do.{key}')} {amount}".strip()
            described = f"{label}: {sitting.square_name(deed)}"
            buttons.append(button(label, moving(move, seat), aria_label=described, key=key))
    return buttons


def in_sets(sitting: AtTable, seat: int) -> list[int]:
    """A player's deeds, those of one set together."""
    board = sitting.game.board
    deeds = sitting.game.view.deeds[seat]
    return sorted(deeds, key=lambda deed: (board.kinds[deed], board.siblings[deed], deed))


def stock(sitting: AtTable) -> Element:
    state = sitting.game.view.state
    return markup.note(text(sitting, "stock", houses=state.houses, hotels=state.hotels))


def holdings(sitting: AtTable, seat: int) -> Element:
    options, deeds = sitting.game.options_for(seat), in_sets(sitting, seat)
    if not deeds:
        return markup.note(text(sitting, "no_deeds"))
    return el(
        "ul.bl-holdings",
        (
            el("li", papers.deed_label(sitting, deed), deed_buttons(sitting, seat, deed, options))
            for deed in deeds
        ),
    )


def estate_dialog(sitting: AtTable) -> Element:
    seat = acting_seat(sitting)
    title = text(sitting, "estate_of", player=sitting.name(seat))
    body = [who_acts(sitting), holdings(sitting, seat)]
    return panels.dialog(sitting, title, body, stock(sitting))


def debt_dialog(sitting: AtTable, decision: Decision, business: Child) -> Element:
    view, seat = sitting.game.view, decision.seat
    owed = sitting.money(decision.amount)
    title = text(
        sitting, "owes", player=decision.player, amount=owed, to=sitting.name(decision.other)
    )
    can_pay = moves.GoBankrupt() not in sitting.game.options
    advice = text(
        sitting,
        "raise_money" if can_pay else "cannot_pay",
        short=sitting.money(decision.amount - view.state.cash[seat]),
        most=sitting.money(view.raisable(seat)),
    )
    give_up = not can_pay and button(text(sitting, "do.bankrupt"), moving(moves.GoBankrupt(), seat))
    body = [el("p", advice), holdings(sitting, seat)]
    return panels.dialog(sitting, title, body, row(give_up, business), closable=False)


def square_dialog(sitting: AtTable) -> Element:
    from boardlab.ui.monopoly import theory  # late, as the tabs are

    game, index = sitting.game, sitting.about["square"]
    share = sitting.say.percent(theory.model(sitting).shares[index], 2)
    lines: list[Child] = [el("p", line) for line in _about_square(sitting, index)]
    lines.append(markup.note(text(sitting, "square.share", share=share)))
    owner = game.view.state.owner[index]
    buttons = []
    if owner is not None and owner in sitting.humans:
        buttons = deed_buttons(sitting, owner, index, game.options_for(owner))
    card = index in game.board.siblings and papers.deed(sitting, index)
    body = [el("div.bl-beside", card, el("div", lines)), _deck(sitting, index)]
    return panels.dialog(sitting, f"{index}. {sitting.square_name(index)}", body, row(buttons))


def _about_square(sitting: AtTable, index: int) -> Iterator[str]:
    board, view = sitting.game.board, sitting.game.view
    square, owner = board.squares[index], view.state.owner[index]
    if index not in board.siblings:
        amount = {"start": view.salary, "jail": view.fine}.get(square.kind, square.amount)
        kind = "pot" if square.kind == "parking" and view.rules.free_parking_pot else square.kind
        yield text(sitting, f"square.{kind}", amount=sitting.money(amount))
        if not index and board.notes and view.rules.starting_cash is None:
            notes = [f"{count} × {sitting.money(value)}" for value, count in board.notes]
            yield text(sitting, "square.notes", notes=notes)
        return
    yield text(sitting, "square.price", amount=sitting.money(square.price))
    if owner is None:
        yield text(sitting, "square.for_sale")
    elif view.state.mortgaged[index]:
        yield text(sitting, "square.mortgaged", player=sitting.name(owner))
    else:
        key = "square.owned_per_pip" if square.kind == "utility" else "square.owned"
        rent = sitting.money(view.rent(index, pips=1))
        yield text(sitting, key, player=sitting.name(owner), amount=rent)
    if square.kind == "lot":
        yield text(sitting, "square.double_rent")


def _deck(sitting: AtTable, index: int) -> Child:
    board = sitting.game.board
    cards = board.decks.get(board.kinds[index], ())
    lines = (
        el("li", el("span.bl-what", sitting.say.show(card_instruction(board, card))))
        for card in cards
    )
    return bool(cards) and el("ul.bl-holdings", lines)
