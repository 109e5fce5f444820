"""Deeds and drawn cards, as they lie on the table."""

from collections.abc import Iterator
from typing import NamedTuple

from boardlab.monopoly.board import HOTEL
from boardlab.monopoly.screens.common import AtTable, paint, text
from boardlab.monopoly.wording import card_instruction, deck_name
from boardlab.ui.markup import Element, el, facts


def deed(table: AtTable, index: int) -> Element:
    sources = index, _row_in_force(table, index)
    return table.shared.memo(("deed", table.viewer.lang), sources, lambda: _deed(table, index))


def _deed(table: AtTable, index: int) -> Element:
    board = table.game.board
    square, colour = board.squares[index], paint(board, index)
    names = {group.id: table.say.show(group.name) for group in board.groups}
    kind = f"{colour.letter} · {names[square.group]}" if colour else text(table, square.kind)
    rows = [(label, table.money(amount)) for label, amount in _amounts(table, index)]
    return el(
        "div.bl-card",
        el("header", table.square_name(index), el("small", kind), style=colour and colour.style),
        facts(rows, _row_in_force(table, index)),
        key=f"deed {index}",
    )


def _amounts(table: AtTable, index: int) -> Iterator[tuple[str, int]]:
    square = table.game.board.squares[index]
    for step, rent in enumerate(square.rent):
        if square.kind != "lot":
            yield text(table, f"deed.{square.kind}", count=step + 1), rent
        elif step:
            yield text(table, f"level.{step}"), rent
        else:
            yield text(table, "deed.rent"), rent
    if square.house:
        yield text(table, "deed.house"), square.house
    yield text(table, "deed.loan"), square.loan


def _row_in_force(table: AtTable, index: int) -> int | None:
    board, state = table.game.board, table.game.view.state
    owner = state.owner[index]
    if owner is None or state.mortgaged[index]:
        return None
    if board.kinds[index] == "lot":
        return state.level[index]
    owned = sum(state.owner[sibling] == owner for sibling in board.siblings[index])
    return min(owned, len(board.squares[index].rent)) - 1


class Drawn(NamedTuple):
    drawer: int | None
    paper: Element


def drawn_card(table: AtTable) -> Drawn | None:
    """The card that the last roll brought, if any."""
    board, say = table.game.board, table.say
    for number, event in table.latest():
        if event.kind == "roll" and event.detail != "utility":
            break
        if event.kind == "card" and event.detail and event.amount is not None:
            card = board.decks[event.detail][event.amount]
            style = f"background:var(--bl-{event.detail});color:#000"
            paper = el(
                "div.bl-card",
                el("header", say.show(deck_name(board, event.detail)), style=style),
                el("p.bl-story", el("i", say.show(card.text))),
                el("p", el("b", say.show(card_instruction(board, card)))),
                key=number,
            )
            return Drawn(event.player, paper)
    return None


def deed_label(table: AtTable, index: int) -> list[Element]:
    """A deed in one line: its group, its name, and what stands or weighs on it."""
    board, state = table.game.board, table.game.view.state
    colour = paint(board, index)
    label = table.square_name(index)
    if state.mortgaged[index]:
        label += f" ({text(table, 'mortgaged')})"
    elif level := state.level[index]:
        label += f" ({text(table, f'level.{min(level, HOTEL)}')})"
    swatch = el("span.bl-swatch", colour.letter if colour else "·", style=colour and colour.style)
    return [swatch, el("span.bl-what", label)]
