"""What chance did at many tables, counted together against the exact models."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from boardlab._base.errors import BadInput, language
from boardlab._games import unpack_game
from boardlab.engine.game import Game
from boardlab.ui.table.looks import Counted, looks_of


def pooled(games: Iterable[Game[Any]], lang: str = "en") -> list[Counted]:
    """Games are counted together only where their board and rules are the same.

    It reads every event, so give it to `host.offload` when the games are many.
    """
    alike: list[list[Game[Any]]] = []
    for game in games:
        same = (group for group in alike if _terms(group[0]) == _terms(game))
        if group := next(same, None):
            group.append(game)
        else:
            alike.append([game])
    found: list[Counted] = []
    for group in alike:
        # A model may refuse an own board as too large.
        with suppress(BadInput):
            found += looks_of(group[0].SPEC).counts(group, language(lang))
    return found


def pooled_saves(saves: Iterable[bytes], lang: str) -> list[Counted]:
    return pooled((unpack_game(save.decode(), "table") for save in saves), lang)


def _terms(game: Game[Any]) -> object:
    return game.SPEC.name, game.board, game.rules
