"""Drawing a card, and the cards that pay or charge. Those that move are in `movement`."""

from boardlab.engine.chance import die
from boardlab.monopoly.board import Card
from boardlab.monopoly.referee.play import Play


def draw(game: Play, seat: int, name: str) -> Card | None:
    """The next card of a deck, or None if the players hold all of it."""
    deck, cards = game.state.decks[name], game.board.decks[name]
    if deck.top:
        index = deck.top[0]
    elif game.rules.cards_with_replacement:
        index = game.table.pick(die(len(cards)), name) - 1
    elif deck.unseen:
        index = game.table.deal(deck.unseen, name)
    elif deck.bottom:
        index = deck.bottom[0]
    else:
        return None
    # Drawn with replacement, a jail card that somebody holds is a blank.
    if not deck.take_out(index):
        game.table.tell("blank_card", seat, game.state.tokens[seat].square, detail=name)
        return None
    if game.logged:
        game.table.tell("card", seat, game.state.tokens[seat].square, amount=index, detail=name)
    if cards[index].effect == "free":
        game.state.jail_cards[seat].append((name, index))
    else:
        deck.bottom.append(index)
    return cards[index]


def give_back(game: Play, seat: int) -> None:
    name, index = game.state.jail_cards[seat].pop(0)
    game.state.decks[name].bottom.append(index)


def settle(game: Play, seat: int, card: Card) -> None:
    match card.effect:
        case "gain":
            game.credit(seat, card.amount, "card_money")
        case "pay" | "pay_or_draw":
            game.charge(seat, card.amount, "card_money")
        case "repairs":
            houses, hotels = game.view.buildings(seat)
            if cost := houses * card.house + hotels * card.hotel:
                game.charge(seat, cost, "card_money")
        case "pay_each":
            for other in game.seats_from(seat)[1:]:
                game.charge(seat, card.amount, "card_money", other)
        case "collect_each":
            for other in game.seats_from(seat)[1:]:
                game.charge(other, card.amount, "card_money", seat)
