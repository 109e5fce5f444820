"""A move: the roll, the tickets that replace it, and the arrows."""

from boardlab.firstflat.moves import Go, UseTicket
from boardlab.firstflat.referee.play import Play
from boardlab.firstflat.routes import WALK, Rolling, Route, dice_of, distances, routes


def move_token(play: Play, seat: int) -> Route:
    player, table = play.player(seat), play.table
    by, used = WALK, 0
    while True:
        throw = table.roll(dice_of(play.rules, by), seat, by)
        ways = routes(play.board, player.square, distances(by, throw), play.view.is_minister(seat))
        move = play.choose("move", seat, about=Rolling(by, throw.faces, used, ways))
        if not isinstance(move, UseTicket):
            break
        by, used = move.ticket, used + 1
        player.add(by, -1)
        table.tell("ticket", seat, detail=by)
    assert isinstance(move, Go)
    route = ways[move.square]
    table.tell("move", seat, route.path[0], amount=route.steps, detail=by)
    for source, target in zip(route.path, route.path[1:], strict=False):
        table.tell("arrow", seat, target, amount=source)
    player.square = move.square
    table.tell("rest", seat, move.square)
    return route
