"""Deeds and drawn cards, as they lie on the table."""

from collections.abc import Iterator

from boardlab.monopoly.board import HOTEL
from boardlab.monopoly.wording import card_instruction, deck_name
from boardlab.ui.markup import Element, el, facts
from boardlab.ui.monopoly.common import AtTable, paint, text


def deed(sitting: AtTable, index: int) -> Element:
    board = sitting.game.board
    square, colour = board.squares[index], paint(board, index)
    names = {group.id: sitting.say.show(group.name) for group in board.groups}
    kind = f"{colour.letter} · {names[square.group]}" if colour else text(sitting, square.kind)
    rows = [(label, sitting.money(amount)) for label, amount in _amounts(sitting, index)]
    return el(
        "div.bl-card",
        el("header", sitting.square_name(index), el("small", kind), style=colour and colour.style),
        facts(rows, _row_in_force(sitting, index)),
        key=f"deed {index}",
    )


def _amounts(sitting: AtTable, index: int) -> Iterator[tuple[str, int]]:
    square = sitting.game.board.squares[index]
    for step, rent in enumerate(square.rent):
        if square.kind != "lot":
            yield text(sitting, f"deed.{square.kind}", count=step + 1), rent
        elif step:
            yield text(sitting, f"level.{step}"), rent
        else:
            yield text(sitting, "deed.rent"), rent
    if square.house:
        yield text(sitting, "deed.house"), square.house
    yield text(sitting, "deed.loan"), square.loan


def _row_in_force(sitting: AtTable, index: int) -> int | None:
    board, state = sitting.game.board, sitting.game.view.state
    owner = state.owner[index]
    if owner is None or state.mortgaged[index]:
        return None
    if board.kinds[index] == "lot":
        return state.level[index]
    owned = sum(state.owner[sibling] == owner for sibling in board.siblings[index])
    return min(owned, len(board.squares[index].rent)) - 1


def drawn_card(sitting: AtTable) -> Element | None:
    """The card that the last roll brought, if any."""
    board, say = sitting.game.board, sitting.say
    for number, event in sitting.latest():
        if event.kind == "roll" and event.detail != "utility":
            break
        if event.kind == "card" and event.detail and event.amount is not None:
            card = board.decks[event.detail][event.amount]
            style = f"background:var(--bl-{event.detail});color:#000"
            return el(
                "div.bl-card",
                el("header", say.show(deck_name(board, event.detail)), style=style),
                el("p", el("i", say.show(card.text))),
                el("p", el("b", say.show(card_instruction(board, card)))),
                key=number,
            )
    return None


def deed_label(sitting: AtTable, index: int) -> list[Element]:
    """A deed in one line: its group, its name, and what stands or weighs on it."""
    board, state = sitting.game.board, sitting.game.view.state
    colour = paint(board, index)
    label = sitting.square_name(index)
    if state.mortgaged[index]:
        label += f" ({text(sitting, 'mortgaged')})"
    elif level := state.level[index]:
        label += f" ({text(sitting, f'level.{min(level, HOTEL)}')})"
    swatch = el("span.bl-swatch", colour.letter if colour else "·", style=colour and colour.style)
    return [swatch, el("span.bl-what", label)]
