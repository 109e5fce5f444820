"""Buying a building, which is auctioned when the bank has too few for all who want one."""

from boardlab.engine.auction import hold_auction
from boardlab.engine.steps import Decision
from boardlab.monopoly.moves import Build, Want
from boardlab.monopoly.referee.buildings import in_stock, next_building, put_up
from boardlab.monopoly.referee.deeds import why_not_mortgage
from boardlab.monopoly.referee.play import Play
from boardlab.monopoly.view import View


def buy_building(game: Play, seat: int, lot: int) -> None:
    building = next_building(game, lot)
    # A quick test spares most counts of demand: could the others' cash buy up the stock?
    left, other = in_stock(game, building), 0
    for sites in game.open_sites:
        if sites and other != seat:
            left -= game.cash[other] // game.board.cheapest_house[game.groups[other][0][0]]
        other += 1  # noqa: SIM113 - enumerate is slower
    if left <= 0 and (rivals := _rivals(game, seat, building)):
        _auction(game, seat, lot, building, rivals)
    else:
        put_up(game, seat, lot, building, game.titles[lot].house)


def lots_for(view: View, seat: int, building: str) -> list[int]:
    """Where a player could put a house, or a hotel, next."""
    return [lot for lot in view.sites(seat) if next_building(view, lot) == building]


def demand(view: View, seat: int, building: str) -> int:
    """How many houses, or hotels, a player has the room and the cash for."""
    board, level, lots = view.board, view.level, lots_for(view, seat, building)
    if building == "house":
        groups = {board.siblings[lot] for lot in lots}
        lots = [lot for group in groups for lot in group for _ in range(level[lot], view.full)]
    cash, count = view.cash[seat], 0
    for price in sorted(board.squares[lot].house for lot in lots):
        cash -= price
        count += cash >= 0
    return count


def _rivals(game: Play, seat: int, building: str) -> list[int]:
    """The players who want more than this purchase would leave. Each is asked once a turn."""
    stock = in_stock(game, building)
    others = game.seats_from(seat)[1:]
    could = {other: count for other in others if (count := demand(game, other, building))}
    if sum(could.values()) < stock:
        return []
    wanted = game.wanted.setdefault(building, {})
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
    squares, wanted = game.board.squares, game.wanted[building]
    sites = [lot, *(site for rival in rivals for site in lots_for(game, rival, building))]

    def without_selling(bidder: int) -> int:
        free = (deed for deed in game.deeds[bidder] if not why_not_mortgage(game, bidder, deed))
        return game.cash[bidder] + sum(squares[deed].loan for deed in free)

    game.table.tell("building_auction", detail=building)
    sale = hold_auction(
        game.table,
        [seat, *rivals],
        min(squares[site].house for site in sites),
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
    lots = lots_for(game, winner, building)
    if lot not in lots:
        lot = lots[0]
        if len(lots) > 1:
            answer = game.ask(Decision("place", winner, amount=price, about=building))
            assert isinstance(answer, Build)
            lot = answer.square
    put_up(game, winner, lot, building, price)
