"""What a player has: the flat that fills up with furniture, and their cards and savings."""

import math
from collections.abc import Iterator

from boardlab.firstflat.names import ACCOUNTS, CARDS, FLAT, PERKS
from boardlab.firstflat.screens.common import AtTable, capital, text, thing
from boardlab.plots.theme import PLAYERS
from boardlab.ui import markup
from boardlab.ui.markup import Element, el
from boardlab.ui.table import panels, pieces
from boardlab.ui.table.icons import ICONS
from boardlab.ui.table.messages import opening
from boardlab.ui.table.ring import Box, icon

_ROOMS = Box(12, 44, 196, 98)


def progress(table: AtTable, seat: int) -> Element:
    owned = _owned(table, seat)
    return el(
        "button.bl-tag",
        owned,
        type="button",
        send=opening("players"),
        aria_label=text(table, "owned", player=table.name(seat), owned=owned),
    )


def final_score(table: AtTable, seat: int) -> str:
    return f"{_owned(table, seat)} · {table.wealth(seat)}"


def _owned(table: AtTable, seat: int) -> str:
    return f"{len(table.game.view.player(seat).items)}/{len(table.game.board.items)}"


def home(table: AtTable, seat: int) -> Element:
    return el("div.bl-home", picture(table, seat), _sheet(table, seat), key=seat)


def players_dialog(table: AtTable) -> Element:
    homes = ([el("b", name), home(table, seat)] for seat, name in enumerate(table.game.players))
    return panels.dialog(table, text(table, "everybody"), el("div.bl-homes", homes))


def picture(table: AtTable, seat: int) -> Element:
    sources = tuple(table.game.view.player(seat).items), table.name(seat)
    return table.shared.memo(("flat", seat, table.viewer.lang), sources, lambda: _flat(table, seat))


def _flat(table: AtTable, seat: int) -> Element:
    """What is still missing is drawn faint and dashed."""
    board, owned = table.game.board, table.game.view.player(seat).items
    rows = max(1, round(math.sqrt(len(board.furniture) / 2)))
    columns = max(1, math.ceil(len(board.furniture) / rows))
    wide, high = _ROOMS.width / columns, _ROOMS.height / rows

    def part(item: str, *shapes: Element) -> Element:
        name = f"{capital(thing(table, item))}: {table.money(board.list_prices[item])}"
        state = "bl-owned" if item in owned else "bl-missing"
        return el(f"g.{state}", el("title", name), shapes, data_item=item)

    parts = [part(FLAT, _ROOMS.rect("bl-walls"), el("path.bl-roof", d="M2 44 110 3 218 44z"))]
    for number, item in enumerate(board.furniture):
        floor, column = divmod(number, columns)
        room = Box(_ROOMS.x + column * wide + 3, _ROOMS.y + floor * high + 3, wide - 6, high - 6)
        parts.append(
            part(item, room.rect("bl-room", rx=5), icon(ICONS.get(item, ICONS["parcel"]), room))
        )
    has = [thing(table, item) for item in owned] or "–"
    return el(
        "svg.bl-flat",
        parts,
        viewBox="0 0 220 146",
        role="img",
        aria_label=text(table, "has", player=table.name(seat), items=has),
        style=f"--bl-own:{PLAYERS[seat]}",
    )


def _sheet(table: AtTable, seat: int) -> Element:
    view = table.game.view
    player = view.player(seat)
    career = f"{table.say.show(view.career(seat).name)} ({player.career}/{len(view.board.careers)})"
    return el(
        "div.bl-sheet",
        el("div.bl-check", pieces.badge(seat), el("b", capital(career), title=table.name(seat))),
        el("div.bl-counts", (_count(table, card, player.count(card)) for card in CARDS)),
        markup.facts(_money(table, seat)),
        el(
            "div",
            (el("span.bl-tag", thing(table, perk)) for perk in PERKS if getattr(player, perk)),
        ),
    )


def _count(table: AtTable, card: str, count: int) -> Element:
    drawing = icon(ICONS["railway" if card == "train" else card], Box(0, 0, 42, 42))
    name = capital(thing(table, card))
    picture = el("svg.bl-badge", drawing, viewBox="2 2 38 38", role="img", aria_label=name)
    return el("span" if count else "span.bl-none", picture, str(count), title=name)


def _money(table: AtTable, seat: int) -> Iterator[tuple[str, str]]:
    view = table.game.view
    for account in ACCOUNTS:
        yield capital(thing(table, account)), table.money(view.player(seat).count(account))
    if debt := view.debt(seat):
        yield text(table, "debt"), table.money(debt)
