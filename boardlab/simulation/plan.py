"""What a run plays. A game depends on the plan and on its own number, and on nothing else."""

import copy
import random
import sys
import threading
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

from boardlab._base.errors import BadInput, BotError, one_of, whole_number
from boardlab._base.text import Phrase
from boardlab._games import game_type
from boardlab.engine.bots import Bot, BotLike, is_shipped, make_bot
from boardlab.engine.referee import Referee
from boardlab.engine.spec import GameSpec, Settings
from boardlab.simulation.guard import Foul, WatchedTable
from boardlab.simulation.recording import WITNESSED, Packed, Witness, play_recorded
from boardlab.simulation.streams import StreamTable

MAX_GAMES = 10_000_000
#: A Dask worker may play several games at once, in threads.
_GLOBAL_GENERATORS = threading.RLock()


class Outcome(NamedTuple):
    """`winner` is None for a tie. `fouls` holds the seat and the deed of each bot put out."""

    winner: int | None
    turns: int
    rounds: int
    first: int
    ending: str
    fouls: tuple[tuple[int, str], ...] = ()
    records: Packed | None = None
    #: The points of a `Ruleset`'s one player.
    score: float | None = None


class Setup(NamedTuple):
    board: Any
    rules: Any
    bots: tuple[Bot, ...]


@dataclass(frozen=True)
class Plan:
    """A *deal* is one set of dice and cards. Each setup is played on each deal.

    In a contest it is played once with each bot in each seat, and a foul costs a bot that game
    only. Otherwise the bots keep their seats, and a foul ends the run.
    """

    spec: GameSpec
    setups: tuple[Setup, ...]
    seed: int
    max_rounds: int
    position: Mapping[str, Any] | None
    names: tuple[str, ...]
    contest: bool = False
    #: The kinds of record to keep of each game.
    record: tuple[str, ...] = ()

    @property
    def rotations(self) -> int:
        return len(self.names) if self.contest else 1

    @property
    def games_a_deal(self) -> int:
        return len(self.setups) * self.rotations

    def locate(self, number: int) -> tuple[int, int, list[int]]:
        """A game's deal, its setup, and for each seat the place of its bot in that setup."""
        deal, rest = divmod(number, self.games_a_deal)
        setup, shift = divmod(rest, self.rotations)
        order = list(range(len(self.names)))
        if self.contest:
            # Rotation alone would give a bot the same neighbours in every game.
            random.Random(f"{self.seed}/{deal}/seats").shuffle(order)
        return deal, setup, order[shift:] + order[:shift]

    def play(self, number: int) -> Outcome:
        referee, records, bots, fouls = self._play_fairly(number, self.record)
        state = referee.state
        winners = [seat for seat in state.winners if seat not in fouls]
        if fouls and not winners:
            winners = _runner_up(referee, fouls, f"{self.seed}/{number}/lots")
        winner = winners[0] if len(winners) == 1 else None
        score = getattr(state, "score", None) if len(bots) == 1 else None
        return Outcome(
            winner,
            state.turn,
            state.round,
            state.first,
            state.ending,
            (*fouls.items(),),
            records,
            score,
        )

    def witnessed(self, number: int) -> tuple[Witness, Settings]:
        """All the luck and the moves of a game, and how it was set up."""
        referee, _, bots, _ = self._play_fairly(number, ["events"])
        setup = self.setups[self.locate(number)[1]]
        return cast(Witness, referee.table), self.settings(setup, bots)

    def settings(self, setup: Setup, bots: Sequence[Bot]) -> Settings:
        fixed = setup.board, setup.rules, self.seed, (*bots,), self.max_rounds
        return Settings(self.spec, self.names, *fixed, real_dice=False)

    def _play_fairly(
        self, number: int, record: Sequence[str]
    ) -> tuple[Referee[Any], Packed | None, list[Bot], dict[int, str]]:
        """Also gives the bots who played in the end, and by seat the foul of each one put out."""
        deal, index, order = self.locate(number)
        setup, spec = self.setups[index], self.spec
        bots = [setup.bots[place] for place in order]
        fouls: dict[int, str] = {}
        while True:
            try:
                return *self._play_out(setup, bots, deal, record), bots, fouls
            except Foul as foul:
                if not self.contest:
                    raise BotError(
                        Phrase("simulation.input.foul", game=str(deal), foul=foul.args[-1])
                    ) from foul.__cause__
                # The position may be spoilt, so the game starts again, with a stand-in.
                fouls[foul.seat], bots[foul.seat] = str(foul), spec.bots[spec.default_bot]()

    def _play_out(
        self, setup: Setup, bots: Sequence[Bot], deal: int, record: Sequence[str]
    ) -> tuple[Referee[Any], Packed | None]:
        key, trusted, records = f"{self.seed}/{deal}", all(map(is_shipped, bots)), None
        if not trusted:
            setup = setup._replace(rules=copy.copy(setup.rules))
        settings = self.settings(setup, bots)
        state = settings.opening(self.position)
        with nullcontext() if trusted else _global_generators_seeded(key):
            table = StreamTable(key, bots) if trusted else WatchedTable(key, bots, *setup[:2])
            heard = Witness(table, state) if WITNESSED.intersection(record) else table
            table.referee = referee = settings.referee(state, heard)
            if record:
                records = play_recorded(referee, record, self.spec)
            else:
                referee.play_to_the_end()
        del table.referee  # They hold each other, and would wait for the garbage collector.
        return referee, records


def _runner_up(referee: Referee[Any], fouls: Collection[int], key: str) -> list[int]:
    """The seat that wins in place of a bot that fouled: the best placed of the rest, or by lot."""
    out = referee.state.out
    fair = [seat for seat in range(len(out)) if seat not in fouls]
    random.Random(key).shuffle(fair)
    return sorted(fair, key=lambda seat: (not out[seat], referee.wealth(seat)))[-1:]


@contextmanager
def _global_generators_seeded(key: str) -> Iterator[None]:
    """So that a bot which calls `random.random()` plays a game the same in any process."""
    numpy = sys.modules.get("numpy")
    with _GLOBAL_GENERATORS:
        plain, array = random.getstate(), numpy.random.get_state() if numpy else None
        random.seed(f"{key}/bots")
        for_numpy = random.getrandbits(32)
        if numpy:
            numpy.random.seed(for_numpy)
        try:
            yield
        finally:
            random.setstate(plain)
            if numpy:
                numpy.random.set_state(array)


def spec_of(game: object) -> GameSpec:
    return game_type(game).SPEC


def checked_games(games: object, games_each: int = 1) -> int:
    return whole_number(games, Phrase("simulation.input.games"), 1, MAX_GAMES // games_each)


def player_names(spec: GameSpec, players: object, bots: object) -> Sequence[str]:
    """By default there is a player for each bot listed, or else four if so many can play."""
    if isinstance(players, list | tuple):
        return players
    if players is None:
        players = len(bots) if isinstance(bots, list | tuple) else min(4, spec.seats[-1])
    count = whole_number(players, Phrase("engine.input.players"), spec.seats[0], spec.seats[-1])
    return [str(seat) for seat in range(count)]


def one_bot(spec: GameSpec, given: BotLike) -> Bot:
    """No person sits at a simulation's table, so None stands for the default bot."""
    try:
        bot = make_bot(True if given is None else given, spec.bots, spec.policy_bot)
    except BadInput:
        raise
    except Exception as error:
        name = getattr(given, "__name__", given)
        raise BotError(
            Phrase("simulation.input.not_made", bot=str(name), error=repr(error))
        ) from error
    if bot is None:
        raise BadInput(Phrase("simulation.input.only_bots"))
    if bot.GAME not in ("", spec.name):
        raise BadInput(
            Phrase("simulation.input.other_game", bot=bot.name, plays=bot.GAME, game=spec.name)
        )
    if not is_shipped(bot):
        try:
            copy.deepcopy(bot)
        except Exception as error:
            raise BadInput(
                Phrase("simulation.input.not_copied", bot=bot.name, error=repr(error))
            ) from error
    return bot.for_simulation()


def seated_bots(spec: GameSpec, bots: Any, names: Sequence[str]) -> tuple[Bot, ...]:
    """From one bot for all, a list by seat, or a mapping from some seats or names to bots."""
    if isinstance(bots, Mapping):
        by_seat = {_seat(who, names): bot for who, bot in bots.items()}
        bots = [by_seat.get(seat) for seat in range(len(names))]
    elif not isinstance(bots, list | tuple):
        bots = [bots] * len(names)
    if len(bots) != len(names):
        raise BadInput(
            Phrase("simulation.input.bots_and_players", bots=len(bots), players=len(names))
        )
    return tuple(one_bot(spec, bot) for bot in bots)


def _seat(who: object, names: Sequence[str]) -> int:
    if isinstance(who, str):
        return names.index(one_of(who, "A player in bots", names))
    return whole_number(who, "A seat in bots", 0, len(names) - 1)


def checked_settings(
    spec: GameSpec,
    names: Sequence[str],
    board: object,
    rules: object,
    seed: int | None,
    max_rounds: int | None,
    position: object = None,
) -> Settings:
    """Whatever is wrong with the arguments is found here, before any worker starts."""
    settings = spec.settings(names, board, rules, seed, None, max_rounds)
    if spec.time_limit(settings.rules) is not None:
        raise BadInput(Phrase("simulation.input.no_clock"))
    settings.opening(position)
    return settings


def make_plan(
    settings: Settings,
    setups: Sequence[Setup],
    position: Mapping[str, Any] | None = None,
    contest: bool = False,
) -> Plan:
    spec, names = settings.spec, settings.players
    return Plan(spec, (*setups,), settings.seed, settings.max_rounds, position, names, contest)
