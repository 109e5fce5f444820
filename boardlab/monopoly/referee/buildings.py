"""Houses and hotels: even building and selling, from the bank's limited stock."""

from boardlab.monopoly.board import HOTEL
from boardlab.monopoly.referee.play import Play
from boardlab.monopoly.view import View


def next_building(view: View, lot: int) -> str:
    return "hotel" if view.level[lot] >= view.full else "house"


def in_stock(view: View, building: str) -> int:
    return view.state.hotels if building == "hotel" else view.state.houses


def best_site(view: View, seat: int, cash: int) -> int | None:
    """The most rewarding lot whose next building the bank has, at a price within `cash`."""
    state = view.state
    for site in view.open_sites[seat]:
        if site.price <= cash and (state.hotels if site.level == view.full else state.houses):
            return site.lot
    return None


def why_no_room(view: View, seat: int, lot: int) -> str | None:
    """Why this lot is not one of the player's sites."""
    if lot in view.sites(seat):
        return None
    state, group = view.state, view.board.siblings[lot]
    if state.owner[lot] != seat:
        return "own_deed"
    if view.board.kinds[lot] != "lot":
        return "build_on_lots"
    if group not in view.groups[seat]:
        return "whole_group"
    if view.any_mortgaged(group):
        return "build_unmortgaged"
    if state.level[lot] == HOTEL:
        return "one_hotel"
    return "houses_before_hotel" if state.level[lot] == view.full else "build_evenly"


def why_not_build(view: View, seat: int, lot: int) -> str | None:
    if reason := why_no_room(view, seat, lot):
        return reason
    building = next_building(view, lot)
    if not in_stock(view, building):
        return f"no_{building}_left"
    return "enough_cash" if view.cash[seat] < view.titles[lot].house else None


def put_up(game: Play, seat: int, lot: int, building: str, price: int) -> None:
    game.add_building(seat, lot)
    game.credit(seat, -price, building, None, lot)


def why_not_sell(view: View, seat: int, lot: int) -> str | None:
    if view.state.owner[lot] != seat:
        return "own_deed"
    level = view.level[lot]
    if not level:
        return "sell_buildings_only"
    for sibling in view.titles[lot].siblings:
        if view.level[sibling] > level:
            return "sell_evenly"
    return "houses_for_hotel" if level == HOTEL and view.state.houses < view.full else None


def sell(game: Play, seat: int, lot: int) -> None:
    level = game.level[lot]
    kind, left = ("sell_hotel", game.full) if level == HOTEL else ("sell_house", level - 1)
    game.pull_down(seat, lot, left)
    game.credit(seat, game.titles[lot].house // 2, kind, None, lot)


def why_not_sell_group(view: View, seat: int, lot: int) -> str | None:
    if view.state.owner[lot] != seat:
        return "own_deed"
    return None if view.any_built(lot) else "sell_buildings_only"


def sell_group(game: Play, seat: int, member: int) -> None:
    for lot in game.board.siblings[member]:
        if game.level[lot]:
            proceeds = game.resale(lot)
            game.pull_down(seat, lot, 0)
            game.credit(seat, proceeds, "sell_all", square=lot)
