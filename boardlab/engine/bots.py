"""What a bot is, and how seats are given to bots."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from numbers import Real
from typing import Any, ClassVar, TypeAlias

import msgspec

from boardlab._base.errors import BadInput, BotError, IllegalMove, brief_repr, one_of
from boardlab._base.text import Phrase
from boardlab.engine.boards import convert
from boardlab.engine.options import Options
from boardlab.engine.referee import Referee
from boardlab.engine.steps import Decision, Move
from boardlab.engine.view import Meddling

#: A round limit does not bound a turn, so this does.
MAX_BOT_MOVES_A_TURN = 5_000

_pack = msgspec.msgpack.Encoder(enc_hook=repr).encode


@dataclass(frozen=True)
class Temper(Options):
    """Factors from 0 to 10 on a bot's own figures. 1 changes nothing.

    trading: how readily it makes and takes deals, in a game that has them.
    bidding: how high it goes at an auction.
    reserve: how much cash it keeps in hand.
    """

    trading: float = 1.0
    bidding: float = 1.0
    reserve: float = 1.0

    def __post_init__(self) -> None:
        for name, factor in vars(self).items():
            if not (isinstance(factor, Real) and 0 <= float(factor) <= 10):
                raise BadInput(Phrase("engine.input.factor", name=name, got=brief_repr(factor)))


TEMPERS = {
    "bold": Temper(trading=1.5, bidding=1.25, reserve=0.5),
    "careful": Temper(trading=0.5, bidding=0.75, reserve=2.0),
}


class Bot:
    """A player that is a program, with one method for each kind of decision.

    A bot keeps no memory of its own, so that it plays the same after an undo or a load.
    """

    #: The name of a bot that ships with boardlab. A subclass goes by its class name.
    NAME: ClassVar[str] = ""
    #: The game that it plays; "" for any.
    GAME: ClassVar[str] = ""
    #: A shipped bot whose tests show that it only makes legal moves: simulations do not check it.
    #: Subclasses do not inherit this.
    TRUSTED: ClassVar[bool] = False
    #: The methods that answer a decision, if none of them calls another.
    DECISIONS: ClassVar[frozenset[str]] = frozenset()

    temper = Temper()

    def __init__(self, temper: Temper | str | None = None) -> None:
        if isinstance(temper, Temper):
            self.temper = temper
        elif temper is not None:
            self.temper = TEMPERS[one_of(temper, Phrase("engine.input.temper"), TEMPERS)]

    def decide(self, view: Any, decision: Decision) -> Move:
        move: Move = getattr(self, decision.kind)(view, decision)
        return move

    def for_simulation(self) -> "Bot":
        """The bot that plays under this name in a simulation, where nobody watches it."""
        return self

    @property
    def name(self) -> str:
        """What a save stores. A temper with no name is marked, so that a load can warn of it."""
        name = str(vars(type(self)).get("NAME") or type(self).__name__)
        if self.temper == type(self).temper:
            return name
        return f"{name}-{next((key for key in TEMPERS if TEMPERS[key] == self.temper), 'own')}"


class RandomBot(Bot):
    """Picks a kind of legal move at random, then a move of that kind."""

    NAME = "random"

    def decide(self, view: Any, decision: Decision) -> Move:
        by_kind: dict[type[Move], list[Move]] = {}
        for move in view.options(decision):
            by_kind.setdefault(type(move), []).append(move)
        kinds = list(by_kind.values())
        kind, rest = divmod(view.table.whim() * len(kinds), 1)
        moves = kinds[int(kind)]
        return moves[int(rest * len(moves))]


BotMakers: TypeAlias = Mapping[str, Callable[[], Bot]]
#: Makes a bot of a plain function, in a game that takes such.
PolicyBot: TypeAlias = Callable[[Any], Bot] | None
BotLike: TypeAlias = Bot | type[Bot] | Callable[[Any], Any] | str | bool | None
Bots: TypeAlias = Mapping[str, BotLike] | Sequence[BotLike] | BotLike


def in_each_temper(kind: type[Bot]) -> dict[str, Callable[[], Bot]]:
    """For a game's registration: the bot as it is, and then in each named temper."""
    makers: list[Callable[[], Bot]] = [kind, *(partial(kind, temper) for temper in TEMPERS)]
    return {make().name: make for make in makers}


def make_bot(bot: BotLike, shipped: BotMakers, policy_bot: PolicyBot = None) -> Bot | None:
    if bot is None or bot is False or bot == "human":
        return None
    if isinstance(bot, Bot):
        return bot
    if isinstance(bot, type) and issubclass(bot, Bot):
        try:
            return bot()
        except TypeError as error:
            raise BadInput(
                Phrase("engine.input.ready_made", bot=bot.__name__, cause=str(error))
            ) from error
    if policy_bot and callable(bot):
        return policy_bot(bot)
    name = next(iter(shipped)) if bot is True else bot
    return shipped[one_of(name, Phrase("engine.input.bot"), shipped)]()


def seat_bots(
    bots: Bots, players: Sequence[str], shipped: BotMakers, policy_bot: PolicyBot = None
) -> list[Bot | None]:
    """A bot, or None for a human, for each seat.

    `bots` maps players to bots, lists the players who are bots, lists a bot for each seat, or is
    one bot for all.
    """
    if isinstance(bots, str) and bots in players and bots not in shipped:
        bots = [bots]
    if isinstance(bots, list | tuple | set) and all(bot in players for bot in bots):
        bots = dict.fromkeys(bots, True)
    if isinstance(bots, Mapping):
        for name in bots:
            one_of(name, "A player in bots", players)
        return [make_bot(bots.get(name), shipped, policy_bot) for name in players]
    if isinstance(bots, Sequence) and not isinstance(bots, str):
        if len(bots) != len(players):
            raise BadInput(
                Phrase(
                    "engine.input.bots",
                    players=list(players),
                    seats=len(players),
                    got=brief_repr(list(bots)),
                )
            )
        return [make_bot(bot, shipped, policy_bot) for bot in bots]
    return [make_bot(bots, shipped, policy_bot) for _ in players]


def is_shipped(bot: Bot) -> bool:
    """Whether all of this bot's code is boardlab's own."""
    ours = type(bot).__module__.startswith("boardlab.")
    return ours and not any(map(callable, vars(bot).values()))


def bot_move(bot: Bot, referee: Referee[Any], decision: Decision, moves_so_far: int) -> Move:
    """The bot's move, checked. Whatever goes wrong is reported under the bot's name."""
    if moves_so_far > MAX_BOT_MOVES_A_TURN:
        raise _foul(bot, decision, "endless", most=MAX_BOT_MOVES_A_TURN)
    before = None if is_shipped(bot) else _imprint(referee)
    try:
        move = bot.decide(referee.view, decision)
    except Meddling as error:
        raise _foul(bot, decision, "meddled") from error
    except Exception as error:
        raise _foul(
            bot, decision, "peeked" if referee.bot_table.touched else "raised", error=repr(error)
        ) from error
    if referee.bot_table.touched:
        raise _foul(bot, decision, "peeked")
    if before and before != _imprint(referee):
        raise _foul(bot, decision, "meddled")
    if not isinstance(move, Move) or isinstance(move, referee.NEWS):
        raise _foul(bot, decision, "no_move", move=repr(move))
    try:
        if before and move.__struct_fields__:
            move = convert(move.numbered(referee.board), type(move), type(move).__name__)
        referee.check(decision, decision.seat, move)
    except (IllegalMove, BadInput) as error:
        raise _foul(bot, decision, "illegal", move=repr(move), rule=error.message) from error
    return move


def _imprint(referee: Referee[Any]) -> bytes:
    try:
        return _pack(referee.snapshot())
    except OverflowError:
        # JSON is slower, but holds an int of any size.
        return msgspec.json.encode(referee.snapshot(), enc_hook=repr)


def _foul(bot: Bot, decision: Decision, deed: str, **details: object) -> BotError:
    return BotError(accusation(bot, decision, deed, **details))


def accusation(bot: Bot, decision: Decision, deed: str, **details: object) -> Phrase:
    what = Phrase(f"engine.foul.{deed}", **details)
    return Phrase(
        "engine.foul.who", bot=bot.name, seat=decision.seat, kind=decision.kind, deed=what
    )
