"""What games come to: their dice against the exact models, and each player's luck and play."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from boardlab._base.errors import BadInput, BoardlabError, language
from boardlab._base.text import Language
from boardlab.engine.game import Game
from boardlab.ui.screen import Viewer
from boardlab.ui.table.looks import Counted, Review, looks_of
from boardlab.ui.table.shared import SharedGame
from boardlab.ui.table.state import TableState


class PlayerResult(NamedTuple):
    name: str
    #: Counted from 1. Those who tie share a place.
    place: int
    won: bool
    score: str
    #: These four are as in `Review`. Only a game that is over is reviewed.
    luck: float | None
    luck_text: str
    choices: int
    good: int


def pooled(games: Iterable[Game[Any]], lang: str = "en") -> list[Counted]:
    """Returns the counts of all the games. Only those on one board and its rules count together.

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


def player_results(game: Game[Any], lang: str = "en") -> list[PlayerResult]:
    """Returns each seat's result. It plays the game again, so give it to `host.offload`."""
    looks, state = looks_of(game.SPEC), game.journal.referee.state
    reviews = [Review()] * len(game.players)
    if game.over:
        # A game may be too large for its model, or be stored under a rule that was since mended.
        with suppress(BoardlabError):
            reviews = list(looks.review(game, language(lang)))
    ranks = [
        (seat in state.winners, not state.out[seat], game.view.wealth(seat))
        for seat in range(len(game.players))
    ]
    shared, score = SharedGame(game), looks.final_score or looks.score
    table = TableState(shared, Viewer(lang=lang))
    results = [
        PlayerResult(
            name,
            1 + sum(rank > ranks[seat] for rank in ranks),
            seat in state.winners,
            score(table, seat),
            *reviews[seat],
        )
        for seat, name in enumerate(game.players)
    ]
    shared.close()
    return results


def sentences(say: Language, results: Sequence[PlayerResult], seat: int) -> list[str]:
    """Returns what a player is told of their own game."""
    own = results[seat]
    said = []
    if len(results) > 1 and any(one.won for one in results):
        said.append(say("live.own.place", place=own.place, players=len(results)))
    if own.luck is not None:
        said.append(say("live.own.luck", luck=own.luck_text))
        if len(results) > 1:
            less = sum(one.luck is not None and one.luck < own.luck for one in results)
            said[-1] += " " + say("live.own.luckier", less=less, others=len(results) - 1)
    if own.choices:
        said.append(say("live.own.choices", good=own.good, choices=own.choices))
    return said or [say("table.event.game_over")]


def _terms(game: Game[Any]) -> object:
    return game.SPEC.edition, game.board, game.rules
