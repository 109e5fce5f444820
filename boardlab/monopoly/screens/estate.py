"""The dialogs about what a player owns: one square, all their deeds, and a debt to be met."""

from collections.abc import Iterator, Sequence

from boardlab.engine.steps import Decision, Move
from boardlab.monopoly import moves
from boardlab.monopoly.screens import papers
from boardlab.monopoly.screens.common import AtTable, text
from boardlab.monopoly.wording import card_instruction
from boardlab.ui import markup
from boardlab.ui.markup import Child, Element, button, el, row
from boardlab.ui.table import panels
from boardlab.ui.table.messages import moving, opening


def who_acts(table: AtTable) -> Child:
    """With several people at the table, any of them may step in."""
    people = {seat: table.name(seat) for seat in table.own_seats}
    chooser = markup.select("seat", table.seat, people)
    return len(people) > 1 and markup.labelled(text(table, "acting"), chooser)


def deed_buttons(table: AtTable, seat: int, deed: int, options: Sequence[Move]) -> Element:
    """Returns a deed's three places for buttons. A button never takes that of its opposite."""
    view, squares = table.game.view, table.game.board.squares
    siblings = table.game.board.siblings[deed]

    def offered(key: str, cash: int, move: moves.OnDeed) -> Element | None:
        if move not in options:
            return None
        label = f"{text(table, f'do.{key}')} {'+' * (cash > 0)}{table.say.number(cash)}"
        described = f"{label}: {table.square_name(move.square)}"
        repeats = isinstance(move, moves.Build)
        return button(
            label, moving(move, seat), aria_label=described, key=key, data_repeats=repeats
        )

    # Houses go up evenly, so a lot that is ahead of its group builds on the next one.
    site = next((lot for lot in (deed, *siblings) if moves.Build(lot) in options), deed)
    building = f"build_{view.next_building(site)}"
    sell_all = moves.SellGroup(deed) in options and button(
        text(table, "do.sell_group"),
        opening("sell_all", square=deed, seat=seat),
        aria_label=f"{text(table, 'do.sell_group')}: {table.square_name(deed)}",
    )
    places = (
        offered(building, -squares[site].house, moves.Build(site)),
        offered("sell", squares[deed].resale, moves.Sell(deed))
        or offered("lift", -view.lift_cost(deed), moves.Lift(deed)),
        offered("mortgage", squares[deed].loan, moves.Mortgage(deed)) or sell_all,
    )
    return el("div.bl-deed-buttons", (el("span", place) for place in places))


def sell_all_dialog(table: AtTable) -> Element:
    game, seat, deed = table.game, table.seat, table.square
    lots = game.board.siblings.get(deed, ())
    houses = [(game.view.houses_paid(lot), game.board.squares[lot]) for lot in lots]
    brings = table.money(sum(count * lot.resale for count, lot in houses))
    cost = table.money(sum(count * lot.house for count, lot in houses))
    names = [table.square_name(lot) for lot in lots]
    move = moves.SellGroup(deed)
    sell = button(
        text(table, "do.sell_for", amount=brings),
        moving(move, seat),
        disabled=move not in game.options_for(seat),
        does="wary",
    )
    question = el("p", text(table, "sell_all_sure", lots=names, amount=brings, cost=cost))
    keep = button(text(table, "do.keep_buildings"), panels.CLOSE, data_next=True)
    return panels.dialog(table, text(table, "do.sell_group"), question, row(sell, keep))


def in_sets(table: AtTable, seat: int) -> list[int]:
    """A player's deeds, those of one set together."""
    board = table.game.board
    deeds = table.game.view.deeds[seat]
    return sorted(deeds, key=lambda deed: (board.kinds[deed], board.siblings[deed], deed))


def stock(table: AtTable) -> Element:
    state = table.game.view.state
    return markup.note(text(table, "stock", houses=state.houses, hotels=state.hotels))


def holdings(table: AtTable, seat: int) -> Element:
    options, deeds = table.game.options_for(seat), in_sets(table, seat)
    if not deeds:
        return markup.note(text(table, "no_deeds"))
    return el(
        "ul.bl-holdings.bl-deeds",
        (
            el("li", papers.deed_label(table, deed), deed_buttons(table, seat, deed, options))
            for deed in deeds
        ),
    )


def estate_dialog(table: AtTable) -> Element:
    seat = table.seat
    title = text(table, "estate_of", player=table.name(seat))
    body = [who_acts(table), holdings(table, seat)]
    return panels.dialog(table, title, body, stock(table))


def debt_dialog(table: AtTable, decision: Decision, business: Child) -> Element:
    view, seat = table.game.view, decision.seat
    owed = table.money(decision.amount)
    title = text(table, "owes", player=decision.player, amount=owed, to=table.name(decision.other))
    can_pay = moves.GoBankrupt() not in table.game.options
    advice = text(
        table,
        "raise_money" if can_pay else "cannot_pay",
        short=table.money(decision.amount - view.state.cash[seat]),
        most=table.money(view.raisable(seat)),
    )
    give_up = not can_pay and button(
        text(table, "do.bankrupt"), moving(moves.GoBankrupt(), seat), does="wary"
    )
    cost = not can_pay and text(table, "bankruptcy_costs", to=table.name(decision.other))
    body = [el("p.bl-advice", advice, " ", cost), holdings(table, seat)]
    return panels.dialog(table, title, body, row(give_up, business), closable=False)


def square_dialog(table: AtTable) -> Element:
    game, index = table.game, table.square
    lines: list[Child] = [el("p", line) for line in _about_square(table, index)]
    if table.shows_odds:
        from boardlab.monopoly.screens import theory  # late, as the tabs are

        if theory.is_quick(game.board, game.rules):
            paying = theory.share_paying(table.shared.games, theory.policy(table))
            share = table.say.percent(
                theory.long_run(game.board, game.rules, paying).shares[index], 2
            )
            lines.append(markup.note(text(table, "square.share", share=share)))
    owner = game.view.state.owner[index]
    buttons = None
    if owner is not None and owner in table.own_seats:
        buttons = deed_buttons(table, owner, index, game.options_for(owner))
    card = index in game.board.siblings and papers.deed(table, index)
    body = [el("div.bl-beside", card, el("div", lines)), _deck(table, index)]
    return panels.dialog(table, f"{index}. {table.square_name(index)}", body, buttons)


def _about_square(table: AtTable, index: int) -> Iterator[str]:
    board, view = table.game.board, table.game.view
    square, owner = board.squares[index], view.state.owner[index]
    if index not in board.siblings:
        amount = {"start": view.salary, "jail": view.fine}.get(square.kind, square.amount)
        kind = "pot" if square.kind == "parking" and view.rules.free_parking_pot else square.kind
        yield text(table, f"square.{kind}", amount=table.money(amount))
        if not index and board.notes and view.rules.starting_cash is None:
            notes = [f"{count} × {table.money(value)}" for value, count in board.notes]
            yield text(table, "square.notes", notes=notes)
        return
    yield text(table, "square.price", amount=table.money(square.price))
    if owner is None:
        yield text(table, "square.for_sale")
    elif view.state.mortgaged[index]:
        yield text(table, "square.mortgaged", player=table.name(owner))
    else:
        key = "square.owned_per_pip" if square.kind == "utility" else "square.owned"
        rent = table.money(view.rent(index, pips=1))
        yield text(table, key, player=table.name(owner), amount=rent)
    if square.kind == "lot":
        yield text(table, "square.double_rent")


def _deck(table: AtTable, index: int) -> Child:
    board = table.game.board
    cards = board.decks.get(board.kinds[index], ())
    lines = (
        el("li", el("span.bl-what", table.say.show(card_instruction(board, card))))
        for card in cards
    )
    return bool(cards) and el("ul.bl-holdings", lines)
