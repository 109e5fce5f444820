"""What makes a board playable. Each complaint names its place and its cause."""

import graphlib
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager

from boardlab._base.errors import BadInput, one_of, whole_number
from boardlab._base.text import Phrase, Translated
from boardlab.engine.boards.validation import entry_name
from boardlab.firstflat import names
from boardlab.firstflat.board.layout import Layout, Luck, Square

MIN_SQUARES, MAX_SQUARES = 4, 200
MAX_ENTRIES = 50
MAX_LUCK_LINES = 600
MAX_ARROWS = 4
MAX_TEXT = 80

_RESERVED = (*names.CARDS, *names.ACCOUNTS, *names.PERKS, names.BOTH_VIPS, names.LUCK)


def mistake(key: str, **values: object) -> BadInput:
    return BadInput(Phrase(f"firstflat.board.{key}", **values))


@contextmanager
def place(where: str | Phrase) -> Iterator[None]:
    """Puts the place in front of a complaint raised inside."""
    try:
        yield
    except BadInput as error:
        raise BadInput(Phrase("firstflat.input.in", place=where, cause=error.message)) from error


def check_board(board: Layout) -> None:
    _check_sizes(board)
    _check_texts(board)
    _check_tables(board)
    for number, square in enumerate(board.squares, names.START):
        with place(entry_name("square", number)):
            _check_square(board, number, square)
    for line in board.luck:
        with place(Phrase("firstflat.board.luck_line", sum=line.sum)):
            _check_luck(board, line)
    _check_arrows_end(board)
    _check_can_be_won(board)


def _check_sizes(board: Layout) -> None:
    sizes = {"squares": (MIN_SQUARES, MAX_SQUARES), "luck": (0, MAX_LUCK_LINES)}
    sizes |= dict.fromkeys(("items", "columns", "careers"), (1, MAX_ENTRIES))
    sizes |= dict.fromkeys(("promotions", "gifts", "loans"), (0, MAX_ENTRIES))
    for table, (least, most) in sizes.items():
        what = Phrase("firstflat.board.entries", table=table)
        whole_number(len(getattr(board, table)), what, least, most)


def _check_texts(board: Layout) -> None:
    texts = [board.name, board.currency]
    texts += [square.name for square in board.squares] + [job.name for job in board.careers]
    texts += [item.name for item in board.items] + [item.id for item in board.items]
    texts += [column.id for column in board.columns]
    for name in texts:
        for text in (name.en, name.hu) if isinstance(name, Translated) else (name,):
            if len(text) > MAX_TEXT:
                raise mistake("long_text", text=text[:30], most=MAX_TEXT)


def _once(table: str, values: Iterable[Hashable]) -> None:
    seen = set()
    for value in values:
        if value in seen:
            raise mistake("twice", table=table, value=value)
        seen.add(value)


def _check_tables(board: Layout) -> None:
    _once("items", (item.id for item in board.items))
    _once("columns", (column.id for column in board.columns))
    _once("promotions", (promotion.levels for promotion in board.promotions))
    _once("gifts", (gift.what for gift in board.gifts))
    _once("loans", (loan.amount for loan in board.loans))
    _once("luck", (line.sum for line in board.luck))
    if any(column.id == names.NO_SALARY for column in board.columns):
        raise mistake("reserved", table="columns", id=names.NO_SALARY)
    if names.FLAT not in board.list_prices:
        raise mistake("no_flat")
    for item in board.items:
        if not item.id or item.id in _RESERVED:
            raise mistake("reserved", table="items", id=item.id)
    for career in board.careers:
        if len(career.salaries) != len(board.columns):
            count = len(career.salaries)
            raise mistake("salaries", career=career.name, got=count, needed=len(board.columns))
    with place("gifts"):
        for gift in board.gifts:
            one_of(gift.what, "what", (*names.CARDS, names.LUCK))
            if gift.what == names.LUCK:
                whole_number(gift.count, "count", 1, 1)


def _check_square(board: Layout, number: int, square: Square) -> None:
    if square.number != number:
        raise mistake("numbering", got=square.number, number=number)
    one_of(square.kind, "kind", names.SQUARE_KINDS)
    if (square.kind == "start") != (number == names.START):
        raise mistake("one_start")
    for field in ("arrows", "minister_arrows"):
        targets = getattr(square, field)
        whole_number(len(targets), Phrase("firstflat.board.entries", table=field), 0, MAX_ARROWS)
        for target in targets:
            whole_number(target, field, 1, len(board.squares))
    _once("arrows", square.arrows + square.minister_arrows)
    _once("sells", square.sells)
    for item in square.sells:
        one_of(item, "sells", board.list_prices)
    if square.sells and square.kind not in ("shop", "start"):
        raise mistake("not_used", field="sells", kind=square.kind)
    if square.needs:
        one_of(square.needs, "needs", board.list_prices)
        if square.kind != "health":
            raise mistake("not_used", field="needs", kind=square.kind)
    for part in square.reconstructed:
        one_of(part, "reconstructed", ("kind", "arrows"))


def _check_luck(board: Layout, line: Luck) -> None:
    needed = names.EFFECTS[one_of(line.effect, "effect", names.EFFECTS)]
    for field in ("cards", "item", "amount"):
        if bool(getattr(line, field)) != (field in needed):
            raise mistake(
                "needed" if field in needed else "not_used", field=field, kind=line.effect
            )
    _once("cards", line.cards)
    for card in line.cards:
        one_of(card, "cards", names.CARDS)
    if line.item:
        one_of(line.item, "item", board.list_prices)
    if line.effect in ("cards", "double", "interest"):
        whole_number(line.amount, "amount", 1, 100)


def _check_arrows_end(board: Layout) -> None:
    arrows = {square.number: square.arrows + square.minister_arrows for square in board.squares}
    try:
        graphlib.TopologicalSorter(arrows).prepare()
    except graphlib.CycleError as error:
        raise mistake("circle", path=" → ".join(map(str, reversed(error.args[1])))) from error


def _check_can_be_won(board: Layout) -> None:
    sold = {item for square in board.squares for item in square.sells}
    for item in board.items:
        if item.id not in sold:
            raise mistake("not_sold", id=item.id)
    kinds = {square.kind for square in board.squares}
    if all(column.work for column in board.columns) and not kinds & {"work", "work_or_health"}:
        raise mistake("no_work")
