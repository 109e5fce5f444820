"""Boards at the edges of what a board file allows."""

from msgspec.structs import replace

from boardlab import firstflat, monopoly
from boardlab.firstflat import board as flat_board
from boardlab.monopoly.board import Board, Card, Group, Square

RENTS = (5, 20, 60, 150, 250, 400)


def monopoly_board(kinds, cards=(), name="", chest=None, **rules):
    """`kinds` are those of the squares after START."""

    def square(number, kind):
        fields = {
            "lot": {"group": f"g{number // 4}", "price": 100, "house": 50, "rent": RENTS},
            "railway": {"price": 150, "rent": (20, 40)},
            "utility": {"price": 120, "rent": (4, 10)},
            "tax": {"amount": 60},
        }
        return Square(kind, name or f"{kind} {number}", **fields.get(kind, {}))

    return Board(
        name=name or "Own",
        starting_cash=1000,
        salary=50,
        fine=20,
        squares=tuple(square(*numbered) for numbered in enumerate(("start", *kinds))),
        groups=tuple(Group(f"g{n}", name or f"g{n}", "#21a356") for n in range(30)),
        chance=tuple(cards),
        chest=tuple(cards if chest is None else chest),
        rules=monopoly.Rules(**rules),
    )


def long_monopoly(size, name="", **rules):
    """A jail, a Go to Jail, and lots with a card square, a railway and a tax in every ten."""
    pattern = ["lot", "chest", "lot", "tax", "railway", "lot", "chance", "lot", "lot", "utility"]
    kinds = (pattern * 12)[: size - 1]
    kinds[size // 4 - 1], kinds[3 * size // 4 - 1] = "jail", "go_to_jail"
    cards = [Card("forward", name, to=0), Card("jail"), Card("free"), Card("back", steps=1)]
    cards += [Card("gain", amount=amount) for amount in range(10, 130, 10)]
    return monopoly_board(kinds, cards, name, **rules)


def firstflat_board(kinds, arrows=None, name="", **rules):
    """`kinds` are those of the squares after the start, which sells everything."""
    usual, _ = firstflat.Game.SPEC.board_and_rules(None, None)
    start = flat_board.Square(1, "start", name, sells=tuple(usual.list_prices))
    squares = (
        flat_board.Square(number, kind, name, (arrows or {}).get(number, ()))
        for number, kind in enumerate(kinds, 2)
    )
    return replace(usual, squares=(start, *squares), rules=firstflat.Rules(**rules))


def long_firstflat(size, name="", **rules):
    pattern = ["work", "study", "bank", "luck", "station", "career", "lottery", "airport", "work"]
    arrows = {number: (number + 1, number + 2) for number in range(3, size - 2, 5)}
    return firstflat_board((pattern * 23)[: size - 1], arrows, name, **rules)
