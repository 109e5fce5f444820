"""Collecting rent: at once, or under `claim_rent` only if the owner asks in time."""

from boardlab.engine.steps import Decision
from boardlab.monopoly.moves import ClaimRent
from boardlab.monopoly.referee.play import Play
from boardlab.monopoly.state import Claim


def open_claim(game: Play, claim: Claim) -> None:
    """A bot is asked at once. A human has to notice, and step in."""
    game.state.claims.append(claim)
    if game.table.is_bot(claim.owner):
        _ask_owner(game, claim)


def last_call(game: Play, roller: int) -> None:
    """A bot rolls at once, leaving no time to step in, so before it does the owners are asked."""
    if game.table.is_bot(roller):
        while waiting := [claim for claim in game.state.claims if claim.debtor != roller]:
            _ask_owner(game, waiting[0])


def lapse(game: Play, roller: int) -> None:
    for claim in [claim for claim in game.state.claims if claim.debtor != roller]:
        _drop(game, claim)


def collect(game: Play, owner: int, square: int) -> None:
    claim = game.view.claim(owner, square)
    assert claim is not None
    _pay(game, claim)


def _pay(game: Play, claim: Claim) -> None:
    game.state.claims.remove(claim)
    game.charge(claim.debtor, claim.amount, "rent", claim.owner, claim.square)


def _ask_owner(game: Play, claim: Claim) -> None:
    answer = game.ask(Decision("claim", claim.owner, claim.square, claim.amount, claim.debtor))
    if isinstance(answer, ClaimRent):
        _pay(game, claim)
    else:
        _drop(game, claim)


def _drop(game: Play, claim: Claim) -> None:
    game.state.claims.remove(claim)
    game.table.tell("rent_lost", claim.owner, claim.square, other=claim.debtor, amount=claim.amount)
