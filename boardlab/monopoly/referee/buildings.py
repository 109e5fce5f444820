"""Buying and selling houses and hotels. They are auctioned when the bank has too few for all."""

from boardlab.engine.auction import hold_auction
from boardlab.engine.steps import Decision
from boardlab.monopoly.board import HOTEL
from boardlab.monopoly.moves import Build, Want
from boardlab.monopoly.position import Position
from boardlab.monopoly.referee.play import Play
from boardlab.monopoly.refusals import why_not_mortgage


def buy(game: Play, seat: int, lot: int) -> None:
    view = game.view
    building = view.next_building(lot)
    if rivals := _rivals(game, seat, building):
        _auction(game, seat, lot, building, rivals)
    else:
        _put_up(game, seat, lot, building, view.titles[lot].house)


def sell(game: Play, seat: int, lot: int) -> None:
    level = game.state.level[lot]
    game.holdings.set_level(seat, lot, game.view.ladder.below[level])
    kind = "sell_hotel" if level == HOTEL else "sell_house"
    game.credit(seat, game.view.titles[lot].resale, kind, None, lot)


def sell_group(game: Play, seat: int, member: int) -> None:
    view = game.view
    for lot in view.titles[member].siblings:
        if paid := view.houses_paid(lot):
            game.holdings.set_level(seat, lot, 0)
            game.credit(seat, paid * view.titles[lot].resale, "sell_all", None, lot)


def _put_up(game: Play, seat: int, lot: int, building: str, price: int) -> None:
    game.holdings.set_level(seat, lot, game.view.ladder.above[game.state.level[lot]])
    game.credit(seat, -price, building, None, lot)


def _demand(position: Position, seat: int, building: str) -> int:
    """How many houses, or hotels, a player has the room and the cash for."""
    titles, level, lots = position.titles, position.state.level, position.sites_for(seat, building)
    if building == "house":
        groups, full = {titles[lot].siblings for lot in lots}, position.ladder.full
        lots = [lot for group in groups for lot in group for _ in range(level[lot], full)]
    cash, count = position.state.cash[seat], 0
    for price in sorted(titles[lot].house for lot in lots):
        cash -= price
        count += cash >= 0
    return count


def _rivals(game: Play, seat: int, building: str) -> list[int]:
    """The players who want more than this purchase would leave. Each is asked once a turn."""
    view, holdings = game.view, game.holdings
    stock, funds = view.in_stock(building), 0
    for other, owned in enumerate(holdings.owned):
        if owned & holdings.sites and other != seat:
            funds += game.state.cash[other]
    if funds < stock * game.board.cheapest_house:
        return []
    others = game.seats_from(seat)[1:]
    could = {other: count for other in others if (count := _demand(view, other, building))}
    if sum(could.values()) < stock:
        return []
    wanted = view.notes.wanted.setdefault(building, {})
    for other, count in could.items():
        if other not in wanted:
            most = min(count, stock)
            answer = game.ask(Decision("want", other, amount=most, other=seat, about=building))
            assert isinstance(answer, Want)
            wanted[other] = answer.count
            game.table.tell("want", other, amount=answer.count, detail=building)
    if sum(min(count, wanted[other]) for other, count in could.items()) < stock:
        return []
    return [other for other in could if wanted[other]]


def _auction(game: Play, seat: int, lot: int, building: str, rivals: list[int]) -> None:
    view, titles, wanted = game.view, game.view.titles, game.view.notes.wanted[building]
    sites = [lot, *(site for rival in rivals for site in view.sites_for(rival, building))]

    def without_selling(bidder: int) -> int:
        free = (deed for deed in view.deeds_of(bidder) if not why_not_mortgage(view, bidder, deed))
        return game.state.cash[bidder] + sum(titles[deed].loan for deed in free)

    game.table.tell("building_auction", detail=building)
    sale = hold_auction(
        game.table,
        [seat, *rivals],
        min(titles[site].house for site in sites),
        without_selling,
        lambda bidder, least, leader: game.ask(
            Decision("bid_building", bidder, amount=least, other=leader, about=building)
        ),
    )
    if sale is None:
        # Nobody would pay even the opening price, so nobody stands in the next buyer's way.
        wanted.update(dict.fromkeys(rivals, 0))
        game.table.tell("unsold", detail=building)
        return
    winner, price = sale
    if winner in rivals:
        wanted[winner] -= 1
    lots = view.sites_for(winner, building)
    if lot not in lots:
        lot = lots[0]
        if len(lots) > 1:
            answer = game.ask(Decision("place", winner, amount=price, about=building))
            assert isinstance(answer, Build)
            lot = answer.square
    _put_up(game, winner, lot, building, price)
