"""Random rules, boards and positions of both games, made to be short and full of events."""

import random
from functools import cache

import msgspec

from boardlab import BoardlabError, firstflat, kit, monopoly
from boardlab.engine.boards import read_board, shipped_boards
from boardlab.monopoly.board import HOTEL, Board, Card, Group, Square

NAMES = ["Anna", "Béla", "Cili", "Dani", "Edit", "Feri", "Gizi", "Huba", "Ida", "Jenő"]
DICE = [(6, 6)] * 6 + [(6,), (2, 2), (4, 4), (3, 8), (6, 6, 6), (20, 20)]
SWITCHES = [name for name, value in vars(monopoly.Rules()).items() if isinstance(value, bool)]


def monopoly_rules(rng, cash=150_000):
    variant = rng.choice(["standard", "standard", "short", "timed"])
    return monopoly.Rules(
        dice=rng.choice(DICE),
        doubles_limit=rng.choice([3, 3, 1, 2, 5, None]),
        jail_turns=rng.choice([3, 3, 1, 5]),
        salary=rng.choice([None, 0, cash // 50]),
        fine=rng.choice([None, None, 0, cash // 5]),
        starting_cash=rng.choice([None, cash // 2, cash // 5, cash // 20, 0]),
        variant=variant,
        rounds=rng.choice([None, 2, 5]) if variant == "timed" else None,
        **{name: rng.random() < 0.5 for name in SWITCHES if rng.random() < 0.6},
    )


@cache
def invented_board(number):
    """A small Monopoly board with odd prices, odd groups and every kind of card."""
    rng = random.Random(number)
    while True:
        kinds = ["lot"] * 5 + ["railway", "utility", "tax", "chance", "chest", "parking"]
        kinds = rng.choices(kinds, k=rng.randint(3, 16)) + ["jail", "go_to_jail"][: number % 3]
        rng.shuffle(kinds)
        squares = (Square("start", "Start"), *(_square(rng, kind) for kind in kinds))
        try:
            return Board(
                name=f"Invented {number}",
                starting_cash=300,
                salary=rng.randint(0, 40),
                fine=rng.randint(0, 30),
                squares=squares,
                groups=tuple(Group(name, name, "#336699") for name in "abcd"),
                chance=_cards(rng, squares, may_draw=False),
                chest=_cards(rng, squares, may_draw=True),
                houses=rng.choice([0, 3, 8, 13, 32]),
                hotels=rng.choice([0, 1, 2, 12]),
            )
        except BoardlabError:
            continue


def _square(rng, kind):
    price, rents = rng.randint(1, 90), tuple(sorted(rng.sample(range(1, 250), 6)))
    if kind == "lot":
        return Square(kind, kind, rng.choice("abcd"), price, rng.randint(1, 35), rents)
    if kind in ("railway", "utility"):
        return Square(kind, kind, price=price, rent=rents[: rng.randint(1, 3)])
    return Square(kind, kind, amount=price if kind == "tax" else 0)


def _cards(rng, squares, may_draw):
    kinds, amount = {square.kind for square in squares}, rng.randint(1, 80)
    cards = [
        *(Card(effect, to=rng.randrange(len(squares))) for effect in ("forward", "back_to")),
        *(Card(effect, steps=rng.randint(1, 20)) for effect in ("ahead", "back")),
        *(Card(f"next_{kind}", rent_factor=2) for kind in ("railway", "utility") if kind in kinds),
        *(Card(effect, amount=amount) for effect in ("gain", "pay", "pay_each", "collect_each")),
        Card("repairs", house=5, hotel=21),
        Card("free"),
        *[Card("jail")] * ("jail" in kinds),
        *[Card("pay_or_draw", amount=amount)] * (2 * may_draw),
    ]
    return tuple(rng.sample(cards, rng.randint(1, 6)))


@cache
def _shipped_board(name, houses, hotels):
    board = read_board("monopoly", name, Board)
    return msgspec.structs.replace(board, houses=houses, hotels=hotels)


def monopoly_position(rng, board, rules, players):
    """The middle of a game: groups owned and built on, mortgages, prisoners, and little cash."""
    people = {
        name: {
            "square": rng.randrange(len(board.squares)),
            "cash": int(board.starting_cash * rng.random() ** 4),
            "deeds": [],
        }
        for name in players
    }
    if board.jail is not None and rng.random() < 0.4:
        people[players[0]] |= {"square": board.jail, "jail": rng.randint(1, rules.jail_turns)}
    people[rng.choice(players)]["jail_cards"] = int(rng.random() < 0.3)
    buildings, mortgaged = {}, []
    ladder = [*range(rules.houses_for_hotel + 1), HOTEL]
    for deeds in dict.fromkeys(board.siblings.values()):
        if board.kinds[deeds[0]] == "lot" and rng.random() < 0.5:
            people[rng.choice(players)]["deeds"] += deeds
            rung = rng.randrange(len(ladder))
            built = buildings | {lot: rng.choice(ladder[rung : rung + 2]) for lot in deeds}
            hotels = list(built.values()).count(HOTEL)
            if hotels <= board.hotels and sum(built.values()) - HOTEL * hotels <= board.houses:
                buildings = built
            continue
        for deed in deeds:
            if rng.random() < 0.7:
                people[rng.choice(players)]["deeds"].append(deed)
                mortgaged += [deed] * (rng.random() < 0.3)
    return {"players": people, "buildings": buildings, "mortgaged": mortgaged}


def monopoly_setup(rng):
    if rng.random() < 0.3:
        board = invented_board(rng.randrange(300))
    else:
        stock = rng.choice([(32, 12), (32, 12), (12, 2), (5, 1)])
        board = _shipped_board(rng.choice(_shipped("monopoly")), *stock)
    players = NAMES[: rng.choice([2, 2, 3, 3, 4, 4, 6, 10])]
    rules = monopoly_rules(rng, board.starting_cash)
    position = monopoly_position(rng, board, rules, players) if rng.random() < 0.7 else None
    return {"players": players, "board": board, "rules": rules, "position": position}


def firstflat_setup(rng):
    board = _firstflat_board(rng.choice(_shipped("firstflat")))
    players = NAMES[: rng.randint(1, 6)]
    rules = firstflat.Rules(
        dice=rng.choice([(6,), (6,), (2,), (6, 6), (12,)]),
        plane_dice=rng.choice([(6, 6), (4, 4, 4), (8,)]),
        luck_dice=rng.choice([(6, 6, 6), (6, 6, 6), (20,), (6, 6)]),
        start_cash=rng.choice([50, 0, 3, 1_000, 20_000]),
        start_jackpot=rng.choice([0, 500]),
        tickets_per_move=rng.choice([2, 0, 5]),
        tickets_per_visit=rng.choice([3, 1]),
        interest_percent=rng.choice([10, 0, 33]),
        salary_factor=rng.choice([1, 6, 100]),
        start_work=rng.choice([0, 5]),
        start_study=rng.choice([0, 5]),
        lottery=firstflat.Lottery(sides=rng.choice([6, 2]), jackpot_hits=rng.choice([2, 1])),
    )
    people = {name: _firstflat_player(rng, board) for name in players}
    position = {"players": people} if rng.random() < 0.7 else None
    return {"players": players, "board": board, "rules": rules, "position": position}


def _firstflat_player(rng, board):
    items = list(board.list_prices)
    return {
        "square": rng.randint(1, len(board.squares)),
        "career": rng.randint(1, len(board.careers)),
        "cash": int(10_000 * rng.random() ** 6),
        "items": rng.sample(items, rng.choice([0, len(items) // 2, len(items) - 1])),
        "loan": rng.choice([0, *(loan.amount for loan in board.loans)]),
        **{name: rng.choice([0, 1, 7]) for name in ("work", "health", "study", "train", "plane")},
        **{name: rng.choice([0, 11, 3_000]) for name in ("notes", "housing")},
        **{name: rng.random() < 0.3 for name in ("insurance", "bank_card", "train_vip")},
    }


@cache
def _firstflat_board(name):
    return firstflat.Game.SPEC.board_and_rules(name, None)[0]


_shipped = cache(shipped_boards)
GAMES = {"monopoly": monopoly.Game, "firstflat": firstflat.Game}
_SETUPS = {"monopoly": monopoly_setup, "firstflat": firstflat_setup}


def _two_dice(state, roll, choose):
    seat, places = state
    throw = roll(kit.dice(6, 6))
    place = places[seat] + choose(seat, throw.faces)
    place -= roll(kit.Chance({0: 3, 1: 1})) if throw.double else 0
    if place >= 45:
        return kit.End(winner=seat)
    return (seat + 1) % len(places), (*places[:seat], place, *places[seat + 1 :])


#: A user's own game, which has no board and no money.
OWN = kit.Ruleset(_two_dice, (0, (0, 0, 0)), players=3)
ALL_GAMES = GAMES | {"own": OWN.Game}
_SETUPS["own"] = lambda rng: {"players": ["Anna", "Béla", "Cili"]}


def random_game(name, rng, rounds=(2, 3, 5, 8), bot_seats=0, **arguments):
    """A game that has not begun. Set-ups that the game refuses, as it may, are drawn again."""
    for _ in range(100):
        setup = _SETUPS[name](rng)
        try:
            return ALL_GAMES[name](
                **setup,
                bots=setup["players"][1 : 1 + bot_seats],
                seed=rng.getrandbits(32),
                max_rounds=rng.choice(rounds),
                **arguments,
            )
        except BoardlabError as error:
            if not any(cause in str(error) for cause in ("variant deals", "too few jail cards")):
                raise
    raise AssertionError("no set-up was accepted")
