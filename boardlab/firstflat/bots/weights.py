"""The numbers in the bots' rules of thumb."""

from typing import NamedTuple

from boardlab.engine.bots import Temper


class Weights(NamedTuple):
    """The defaults are the sensible bot's."""

    #: A ticket in hand, in work cards; and the number held at which one more is worth half.
    train: float = 0.25
    plane: float = 0.45
    tickets_halved_at: float = 4
    #: What a ticket gains from savings, as it can steer to interest: in payments of interest.
    ticket_interest: float = 0.0
    #: A ticket is spent if the new roll gains more than this share of its worth.
    ticket_spent: float = 0.6
    #: The share of a pay rise, over the laps left, that is counted; and the shares of that which
    #: the study cards and the visit to the career square are credited with.
    pay_rise: float = 0.6
    study: float = 0.6
    promotion: float = 0.6
    #: A work card, a health card and a payment of interest, against their face value.
    work: float = 1.0
    health: float = 0.8
    interest: float = 1.0
    #: In salaries: a payday, and each whole lap of progress.
    payday: float = 0.1
    progress: float = 0.0
    #: The share of the next move's mean worth that counts in choosing a square.
    next_move: float = 0.0
    #: The payments of interest that a lap is taken to bring, in working out the laps left.
    interest_a_lap: float = 0.0
    #: The laps left at which the items, and then the flat, are bought. Until then money earns.
    shopping_laps: float = 6
    flat_laps: float = 1
    #: A visit to a shop in the last lap, in salaries.
    shop: float = 4
    #: The highest bid, as a share of the list price: before shopping begins, and from then on.
    early_bid: float = 0.7
    late_bid: float = 1.0
    #: Factors on an auction's discount, a deposit's interest, and the tickets of one visit.
    auction: float = 1.0
    bank: float = 1.0
    ticket_office: float = 2
    #: Factors on what a VIP card will save, and on the cash kept for a lap's cards and tickets.
    vip: float = 1.0
    reserve: float = 1.0

    def in_temper(self, temper: Temper) -> "Weights":
        return self._replace(
            early_bid=self.early_bid * temper.bidding,
            late_bid=self.late_bid * temper.bidding,
            reserve=self.reserve * temper.reserve,
        )
