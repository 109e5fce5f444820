"""Paying what is owed, raising the money for it, and bankruptcy."""

from boardlab.engine.referee import TurnOver
from boardlab.engine.steps import Decision
from boardlab.monopoly.moves import Bundle, GoBankrupt
from boardlab.monopoly.referee import deeds
from boardlab.monopoly.referee.buildings import sell_group
from boardlab.monopoly.referee.deals import hand_over
from boardlab.monopoly.referee.play import Play
from boardlab.monopoly.state import Debt

#: The payments to the bank that feed the Free Parking pot.
_PENALTIES = frozenset({"tax", "fine", "card_money"})


def charge(
    game: Play, seat: int, amount: int, kind: str, to: int | None = None, square: int | None = None
) -> bool:
    if game.state.cash[seat] < amount:
        debt = Debt(seat, to, amount)
        if not _raise_money(game, debt, kind, square):
            _go_bankrupt(game, seat, to)
            if game.state.out[game.state.current]:
                raise TurnOver
            return False
        amount = debt.amount
    game.credit(seat, -amount, kind, to, square)
    if to is None and game.rules.free_parking_pot and kind in _PENALTIES:
        game.state.pot += amount
    return True


def _raise_money(game: Play, debt: Debt, kind: str, square: int | None) -> bool:
    state, seat = game.state, debt.debtor
    if game.logged:
        game.table.tell("debt", seat, square, other=debt.creditor, amount=debt.amount, detail=kind)
    game.view.notes.debts.append(debt)
    while state.cash[seat] < debt.amount and (game.holdings.owned[seat] or state.jail_cards[seat]):
        move = game.table.ask(Decision("debt", seat, square, debt.amount, debt.creditor, kind))
        if isinstance(move, GoBankrupt):
            break
        game.carry_out(seat, move)
    game.view.notes.debts.pop()
    return state.cash[seat] >= debt.amount


def _go_bankrupt(game: Play, seat: int, creditor: int | None) -> None:
    state = game.state
    game.table.tell("bankrupt", seat, other=creditor)
    state.out[seat] = True
    state.tokens[seat].jail = state.tokens[seat].doubles = 0
    state.claims = [claim for claim in state.claims if seat not in (claim.owner, claim.debtor)]
    left = game.seats_from(seat)
    ends_short_game = game.view.is_last_bankruptcy(seat)
    estate = game.view.deeds_of(seat)
    if creditor is None or not ends_short_game:
        for group in game.view.groups_of(seat):
            sell_group(game, seat, group[0])
    game.credit(seat, -state.cash[seat], "estate", creditor)
    if creditor is None:
        _return_to_bank(game, seat, estate)
    else:
        hand_over(game, seat, creditor, Bundle(estate, jail_cards=len(state.jail_cards[seat])))
    if len(left) == 1:
        game.finish("last_player", left)
    if ends_short_game:
        game.finish("second_bankruptcy", game.richest())
    if creditor is None:
        for deed in estate:
            deeds.auction(game, deed, seat)
    elif interest := game.view.interest_on(estate):
        game.charge(creditor, interest, "interest")
        deeds.offer_to_lift(game, creditor, estate)


def _return_to_bank(game: Play, seat: int, estate: tuple[int, ...]) -> None:
    state = game.state
    for deed in estate:
        if state.mortgaged[deed]:
            game.holdings.set_mortgaged(seat, deed, False)
        game.holdings.set_owner(deed, None)
        game.table.tell("forfeit", seat, deed)
    while state.jail_cards[seat]:
        deck, card = state.jail_cards[seat].pop()
        state.decks[deck].top.insert(0, card)
