"""What holds in every position that play can reach. Stated positions and saves are held to it."""

from boardlab._base.errors import BadInput
from boardlab._base.text import Money, Phrase
from boardlab.monopoly.board import HOTEL, Board
from boardlab.monopoly.ladder import ladder_of
from boardlab.monopoly.rules import DEALT_DEEDS, Rules
from boardlab.monopoly.state import State


def audit(board: Board, rules: Rules, state: State) -> None:
    seats, size = len(state.cash), len(board.squares)
    _require(
        len(state.tokens) == len(state.jail_cards) == seats
        and len(state.owner) == len(state.level) == len(state.mortgaged) == size,
        "the position does not fit the board and the players",
    )
    bankrupt = [seat for seat, out in enumerate(state.out) if out]
    _require(min(*state.cash, state.pot) >= 0, "nobody's cash can be negative")
    _require(bool(state.ending) or state.out.count(False) > 1, "two players must be in the game")
    _require(not state.pot or rules.free_parking_pot, "a pot needs the rule free_parking_pot")
    _require(not state.claims or rules.claim_rent, "a claim of rent needs the rule claim_rent")
    _require(max([state.pot, *(claim.amount for claim in state.claims)]) < 2**62, "too much money")
    _require(
        not any(state.cash[seat] or state.jail_cards[seat] for seat in bankrupt),
        "a bankrupt player has no cash and no jail card",
    )
    if not state.turn:
        _require(not bankrupt and set(state.owner) == {None}, "the set-up comes before all play")
        check_deal(board, rules, seats, min(state.cash))
    _audit_tokens(board, rules, state)
    _audit_deeds(board, state)
    _audit_buildings(board, rules, state)
    _audit_cards(board, state)


def check_deal(board: Board, rules: Rules, players: int, cash: int) -> None:
    """A short or a timed game begins with deeds dealt, which everyone must be able to pay for."""
    if rules.variant == "standard":
        return
    prices = sorted(board.squares[deed].price for deed in board.deeds)
    if len(prices) < DEALT_DEEDS * players:
        raise BadInput(Phrase("monopoly.input.too_few_deeds", deeds=len(prices), players=players))
    if cash < (dearest := sum(prices[-DEALT_DEEDS:])):
        raise BadInput(Phrase("monopoly.input.too_poor", least=Money(dearest, board.currency)))


def _audit_tokens(board: Board, rules: Rules, state: State) -> None:
    last = len(board.squares) - 1
    for token in state.tokens:
        _require(0 <= token.square <= last, f"square {token.square} is not one of 0 to {last}")
        _require(token.doubles >= 0, "a count of doubles cannot be negative")
        _require(0 <= token.jail <= rules.jail_turns, f"jail has tries 1 to {rules.jail_turns}")
        _require(not token.jail or token.square == board.jail, "a prisoner must be in the jail")


def _audit_deeds(board: Board, state: State) -> None:
    playing = [seat for seat, out in enumerate(state.out) if not out]
    for square, owner in enumerate(state.owner):
        if owner is None:
            _require(not state.mortgaged[square], f"square {square} is mortgaged but has no owner")
        else:
            _require(square in board.siblings, f"square {square} has no deed to own")
            _require(owner in playing, f"the owner of square {square} is not in the game")
    for claim in state.claims:
        _require(
            {claim.owner, claim.debtor} <= set(playing)
            and claim.square in board.siblings
            and claim.amount >= 0,
            "a claim of rent needs two players, a deed and an amount",
        )


def _audit_buildings(board: Board, rules: Rules, state: State) -> None:
    ladder = ladder_of(rules.houses_for_hotel)
    levels = list(ladder.levels)
    for square, level in enumerate(state.level):
        if not level:
            continue
        _require(board.kinds[square] == "lot", f"square {square} is not a lot to build on")
        _require(level in levels, f"square {square} can hold one of the levels {levels}")
        group, owner = board.siblings[square], state.owner[square]
        _require(
            owner is not None
            and all(state.owner[lot] == owner and not state.mortgaged[lot] for lot in group),
            Phrase("monopoly.position.group", square=square, name=board.squares[square].name),
        )
    for group in board.colour_groups:
        _require(
            ladder.is_even([state.level[lot] for lot in group]),
            Phrase("monopoly.position.uneven", square=group[0], name=board.squares[group[0]].name),
        )
    hotels = state.level.count(HOTEL)
    houses = sum(state.level) - HOTEL * hotels
    _require(
        0 <= state.houses == board.houses - houses,
        Phrase("monopoly.position.houses", count=board.houses),
    )
    _require(
        0 <= state.hotels == board.hotels - hotels,
        Phrase("monopoly.position.hotels", count=board.hotels),
    )


def _audit_cards(board: Board, state: State) -> None:
    held = [card for hand in state.jail_cards for card in hand]
    known = set(board.decks)
    _require(set(state.decks) == known >= {name for name, _ in held}, "a deck is unknown")
    for name, cards in board.decks.items():
        deck, kept = state.decks[name], [index for held_from, index in held if held_from == name]
        _require(
            sorted(deck.top + deck.unseen + deck.bottom + kept) == list(range(len(cards)))
            and all(cards[index].effect == "free" for index in kept),
            f"each card of the {name} deck must be in one place",
        )


def _require(holds: bool, rule: str | Phrase) -> None:
    if not holds:
        raise BadInput(rule)
