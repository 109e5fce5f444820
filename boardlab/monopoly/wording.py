"""What a card says, for the screen and for paper. It is worded from the effect, so it is true."""

from boardlab._base.text import Money, Phrase
from boardlab.monopoly.board import Board, Card


def card_instruction(board: Board, card: Card) -> Phrase:
    """What a card does, worded from its effect."""
    effect: str = card.effect
    if effect == "next_utility" and card.per_pip:
        effect += "_per_pip"
    elif effect.startswith("next_") and card.rent_factor != 1:
        effect += "_factor"
    return Phrase(
        f"monopoly_cards.{effect}",
        square="" if card.to is None else board.squares[card.to].name,
        number=card.to,
        steps=card.steps,
        factor=card.rent_factor,
        deck=deck_name(board, "chance"),
        **{
            field: Money(amount, board.currency)
            for field, amount in {
                "amount": card.amount,
                "house": card.house,
                "hotel": card.hotel,
                "per_pip": card.per_pip * card.rent_factor,
            }.items()
        },
    )


def deck_name(board: Board, deck: str) -> object:
    names = (square.name for square in board.squares if square.kind == deck)
    return next(names, Phrase(f"monopoly_cards.deck.{deck}"))
