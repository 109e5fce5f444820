"""The form for a position from a real Monopoly board."""

from typing import Any

from boardlab.monopoly.board import HOTEL, Board, Deeds
from boardlab.monopoly.rules import MAX_MONEY, Rules
from boardlab.monopoly.screens.common import paint
from boardlab.monopoly.screens.theory import row_names
from boardlab.ui.markup import Child, el
from boardlab.ui.position.fields import Fields, PositionForm

_MORTGAGED = "mortgaged"


def _player(fields: Fields, board: Board, rules: Rules) -> dict[str, Any]:
    say, size = fields.say, len(board.squares)
    names = row_names(board, say)
    places = {at: names[at] for at, kind in enumerate(board.kinds) if kind != "go_to_jail"}
    if board.jail is not None:
        tries = range(rules.jail_turns)
        places |= {size + tried: say("position.monopoly.in_jail", tried=tried) for tried in tries}
    place = fields.choice("square", say("position.square"), places)
    entry = {"square": place} if place < size else {"jail": place - size + 1}
    cash = board.starting_cash if rules.starting_cash is None else rules.starting_cash
    label = say("position.cash", currency=board.currency)
    entry["cash"] = fields.number("cash", label, cash, MAX_MONEY)
    if cards := sum(card.effect == "free" for deck in board.decks.values() for card in deck):
        counts = {count: str(count) for count in range(cards + 1)}
        entry["jail_cards"] = fields.choice("cards", say("position.monopoly.jail_cards"), counts)
    return entry


def _table(
    fields: Fields, board: Board, rules: Rules, players: dict[str, dict[str, Any]]
) -> dict[str, Any]:
    position: dict[str, Any] = {"buildings": {}, "mortgaged": []}
    names = list(players)
    for deeds in dict.fromkeys(board.siblings.values()):
        for deed, (owner, state) in _set_of_deeds(fields, board, rules, deeds, names).items():
            players[names[owner]].setdefault("deeds", []).append(deed)
            if state == _MORTGAGED:
                position["mortgaged"].append(deed)
            elif state:
                position["buildings"][deed] = state
    if rules.free_parking_pot:
        position["pot"] = fields.number("pot", fields.say("position.monopoly.pot"), 0, MAX_MONEY)
    return position


def _set_of_deeds(
    fields: Fields, board: Board, rules: Rules, deeds: Deeds, players: list[str]
) -> dict[int, tuple[int, int | str]]:
    """Draw a card for a colour group or the like. Return each owned deed's owner and state."""
    say, names = fields.say, board.square_names.by_number(fields.say.code)
    seats: dict[int, str] = {-1: say("table.bank"), **dict(enumerate(players))}
    owners = {
        deed: fields.menu(
            f"owner.{deed}", seats, aria_label=say("position.monopoly.owner", deed=names[deed])
        )
        for deed in deeds
    }
    states: dict[int | str, str] = {0: "–", _MORTGAGED: say("position.monopoly.mortgaged")}
    if board.kinds[deeds[0]] == "lot" and len({owner for owner, _ in owners.values()}) == 1:
        houses = range(1, rules.houses_for_hotel + 1)
        states |= {n: say(f"position.monopoly.house{'s' * (n > 1)}", count=n) for n in houses}
        states[HOTEL] = say("position.monopoly.hotel")
    owned, rows = {}, []
    for deed, (owner, owner_menu) in owners.items():
        label = say("position.monopoly.state", deed=names[deed])
        offered: dict[int | str, str] = states if owner >= 0 else {0: "–"}
        state, menu = fields.menu(f"state.{deed}", offered, aria_label=label, disabled=owner < 0)
        rows.append(el("div.bl-position-deed", el("span", names[deed]), owner_menu, menu))
        if owner >= 0:
            owned[deed] = owner, state
    fields.drawn.append(el("section.bl-position-card", _heading(fields, board, deeds[0]), rows))
    return owned


def _heading(fields: Fields, board: Board, deed: int) -> Child:
    if (colour := paint(board, deed)) is None:
        return el("h3", fields.say(f"position.monopoly.{board.kinds[deed]}"))
    group = next(group for group in board.groups if group.id == board.squares[deed].group)
    return el("h3", fields.say.show(group.name), style=colour.style)


FORM = PositionForm(_player, _table)
