"""Cards, work, salaries and promotion."""

from boardlab.firstflat.moves import DrawSalary, Overtime, Promote, Take
from boardlab.firstflat.referee.bank import pay_instalment
from boardlab.firstflat.referee.play import Play


def payday(play: Play, seat: int) -> None:
    move = play.choose("salary", seat)
    if isinstance(move, DrawSalary):
        player = play.player(seat)
        column = next(column for column in play.board.columns if column.id == move.column)
        player.work -= column.work
        player.health -= column.health
        play.transfer("salary", seat, play.view.salaries(seat)[column.id], detail=column.id)
    else:
        play.table.tell("no_salary", seat)
    pay_instalment(play, seat)


def work(play: Play, seat: int) -> None:
    move = play.choose("work", seat)
    if isinstance(move, Overtime):
        play.player(seat).health -= 1
        play.table.tell("overtime", seat)
        play.give_cards(seat, "work", 2)
    else:
        assert isinstance(move, Take)
        play.give_cards(seat, move.what, 1)


def keep_fit(play: Play, seat: int) -> None:
    square = play.view.square(seat)
    if square.needs and square.needs not in play.player(seat).items:
        play.table.tell("lacks", seat, square.number, detail=square.needs)
    else:
        play.give_cards(seat, "health", 1)


def promote(play: Play, seat: int) -> None:
    move = play.choose("career", seat)
    if isinstance(move, Promote):
        player = play.player(seat)
        player.study -= next(p.study for p in play.board.promotions if p.levels == move.levels)
        player.career += move.levels
        play.table.tell("promotion", seat, player.square, amount=player.career)
