"""Whose position a question is about."""

from boardlab._base.errors import BadInput
from boardlab.monopoly.game import Game


def seat_of(game: Game, player: str | int | None) -> int:
    """The player named, or else the one who must choose now."""
    if not isinstance(game, Game):
        raise BadInput(f"game must be a monopoly.Game; got {game!r}.")
    if player is None:
        if game.decision is None:
            raise BadInput("The game is over, so name the player.")
        return game.decision.seat
    seat = game.journal.settings.seat(player)
    if game.view.state.out[seat]:
        raise BadInput(f"{game.players[seat]} is bankrupt.")
    return seat
