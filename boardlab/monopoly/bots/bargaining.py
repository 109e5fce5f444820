"""How the sensible bot values deeds, and the deals that it looks for."""

from collections.abc import Collection
from math import trunc
from operator import itemgetter
from typing import TypeAlias

from boardlab.monopoly.board import Deeds
from boardlab.monopoly.moves import Bundle, Offer
from boardlab.monopoly.referee.deals import why_not_afford
from boardlab.monopoly.view import View

#: A deal is fair to a player who gains at least this share of what the other side gains.
FAIR_SHARE = 0.5
_GAIN = itemgetter(0)

#: A group that is split between two players: their share and ours; what we gain and they lose if
#: we take theirs; what they gain and we lose if they take ours.
Split: TypeAlias = tuple[Deeds, Deeds, float, float, float, float]
#: The other player, what we get, what we give, our gain and their gain.
Exchange: TypeAlias = tuple[int, Deeds, Deeds, float, float]


def change_in_worth(view: View, seat: int, gets: Collection[int], gives: Collection[int]) -> float:
    """What a player's deeds gain in worth by an exchange, mortgages counted."""
    change, seen, gets, gives = 0.0, [], tuple(gets), tuple(gives)
    for deed in gets + gives:
        if (siblings := view.titles[deed].siblings) not in seen:
            seen.append(siblings)
            change += view.estimates.change(siblings, view.shares[deed].get(seat, ()), gets, gives)
    return change - _burden(view, gets) + _burden(view, gives)


def _burden(view: View, deeds: Collection[int]) -> int:
    """What it would cost to lift the mortgages on these deeds."""
    mortgaged, total = view.mortgaged, 0
    for deed in deeds:
        if mortgaged[deed]:
            total += view.titles[deed].lift_cost
    return total


def gain(view: View, seat: int, gets: Bundle, gives: Bundle) -> float:
    cards = (gets.jail_cards - gives.jail_cards) * view.fine * 0.6
    money = gets.cash - gives.cash + gets.debt
    # A debt that cannot be paid in full is worth less than its face to the creditor.
    if gives.debt and view.debt:
        money -= gives.debt * min(1, view.wealth(view.debt.debtor) // view.debt.amount)
    return change_in_worth(view, seat, gets.deeds, gives.deeds) + cards + money


def is_fair(view: View, seat: int, proposer: int, offer: Offer) -> bool:
    mine = gain(view, seat, offer.give, offer.take)
    return mine > 0 and mine >= FAIR_SHARE * gain(view, proposer, offer.take, offer.give)


def exchanges(view: View, seat: int) -> list[Exchange]:
    """Another player's share of a group that is split between us, for cash or for our share.

    Only those that gain the two players something together.
    """
    if not view.split:
        return []
    known = {} if view.workings is None else view.workings
    if seat not in known:
        known[seat] = _gainful(_splits(view, seat), view.board.bid_step)
    return known[seat]


def _splits(view: View, seat: int) -> dict[int, list[Split]]:
    """By the other player."""
    splits: dict[int, list[Split]] = {}
    for group in view.split:
        shares = view.shares[group[0]]
        if seat not in shares:
            continue
        ours = shares[seat]
        # Sorted, as the order in which the deeds were bought is no part of the position.
        for other in sorted(shares, key=shares.__getitem__) if len(shares) > 2 else shares:
            if other == seat:
                continue
            theirs = shares[other]
            we_lose, they_lose, we_gain, they_gain = view.estimates.merger(ours, theirs)
            if view.loans[other] and (burden := _burden(view, theirs)):
                we_gain, they_lose = we_gain - burden, they_lose - burden
            if view.loans[seat] and (burden := _burden(view, ours)):
                they_gain, we_lose = they_gain - burden, we_lose - burden
            split = (theirs, ours, we_gain, they_lose, they_gain, we_lose)
            splits.setdefault(other, []).append(split)
    return splits


def _gainful(splits: dict[int, list[Split]], step: int) -> list[Exchange]:
    found: list[Exchange] = []
    for other, shared in splits.items():
        for gets, kept, we_gain, they_lose, _, _ in shared:
            if we_gain - they_lose >= step:
                found.append((other, gets, (), we_gain, -they_lose))
            for _, gives, _, _, they_gain, we_lose in shared:
                if gives is not kept:
                    mine, their_gain = we_gain - we_lose, they_gain - they_lose
                    if mine + their_gain >= step:
                        found.append((other, gets, gives, mine, their_gain))
    return found


def best_offers(view: View, seat: int, possible: list[Exchange], spare_cash: int) -> list[Offer]:
    """The exchanges that cash can make fair to both sides, the most gainful first."""
    found: list[tuple[float, Offer]] = []
    step, most = view.board.bid_step, spare_cash if spare_cash > 0 else 0
    for other, gets, gives, mine, theirs in possible:
        if theirs + most < FAIR_SHARE * (mine - most):
            continue
        cash = trunc((mine - theirs) / 2 / step) * step
        if cash > most:
            cash = trunc(most / step) * step
        elif cash < (least := -view.cash[other] // 2):
            cash = trunc(least / step) * step
        mine, theirs = mine - cash, theirs + cash
        if mine >= FAIR_SHARE * theirs and theirs >= FAIR_SHARE * mine:
            paid, received = (cash, 0) if cash > 0 else (0, -cash)
            give, take = Bundle(gives, paid), Bundle(gets, received)
            # The deeds are the players' own and unbuilt, so only the money can be in the way.
            if (gives or paid) and not (
                why_not_afford(view, seat, give, take) or why_not_afford(view, other, take, give)
            ):
                found.append((mine, Offer(other, give, take)))
    if not found:
        return []
    found.sort(key=_GAIN, reverse=True)
    return [offer for _, offer in found]
