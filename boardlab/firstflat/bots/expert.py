"""The sensible bot with fitted weights."""

from boardlab.firstflat.bots.sensible import Bot
from boardlab.firstflat.bots.weights import Weights


class Expert(Bot):
    """Looks a move ahead, and counts on interest. `benchmarks/firstflat_fitting.py` fits it."""

    NAME = "expert"
    TRUSTED = True
    WEIGHTS = Weights(
        train=0.34,
        plane=0.82,
        tickets_halved_at=4.18,
        ticket_interest=0.43,
        ticket_spent=0.97,
        pay_rise=1.13,
        study=0.83,
        promotion=0.66,
        work=1.12,
        health=0.6,
        interest=1.91,
        payday=0.11,
        progress=0.22,
        next_move=0.43,
        interest_a_lap=0.77,
        shopping_laps=4.72,
        flat_laps=0.6,
        shop=3.51,
        early_bid=0.3,
        late_bid=0.93,
        auction=0.66,
        bank=1.51,
        ticket_office=1.91,
        vip=0.79,
        reserve=0.93,
    )
