"""A tournament: bots compared on the same dice, each in every seat."""

import html
import warnings
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from boardlab._base.errors import BadInput, brief_repr, one_of
from boardlab._base.text import Phrase
from boardlab._games import game_type
from boardlab.engine.bots import Bot, BotLike
from boardlab.engine.spec import GameSpec
from boardlab.simulation import plan as planning
from boardlab.simulation.intervals import Estimate, bounded_mean
from boardlab.simulation.looking import Run, seed_of
from boardlab.simulation.plan import Outcome, Plan
from boardlab.simulation.rows import Rows
from boardlab.simulation.running import Jobs, run, warn_interrupted

if TYPE_CHECKING:
    import pandas as pd

MAX_BOTS = 100


def tournament(
    game: object,
    bots: Sequence[BotLike] | Mapping[str, BotLike] | BotLike,
    games: int = 1000,
    *,
    against: BotLike = None,
    players: int | None = None,
    rules: object = None,
    board: object = None,
    seed: int | None = 1,
    jobs: Jobs = 1,
    max_rounds: int | None = None,
    progress: bool = True,
) -> "Tournament":
    """Compare bots. Each deal of dice and cards is played once with each bot in each seat.

    bots: a list, or a mapping from the names to show. They sit at one table, and may repeat.
    against: in place of that, each bot has a table of its own, filled up to `players` (four by
        default) with copies of this bot. All tables get the same deals. A lone bot plays against
        the default bot.
    games: at each table, rounded up to whole deals.

    A bot that raises an error or cheats loses that game, and is named in a warning and in
    `.fouls`. The other arguments are those of `simulate`.
    """
    spec = planning.spec_of(game)
    entrants = _named(spec, bots)
    if against is None and len(entrants) > 1:
        if players not in (None, len(entrants)):
            raise BadInput(
                Phrase(
                    "simulation.input.table_size", bots=len(entrants), players=brief_repr(players)
                )
            )
        if len(entrants) > spec.seats[-1]:
            raise BadInput(Phrase("simulation.input.too_many_bots", most=spec.seats[-1]))
        names = planning.player_names(spec, len(entrants), None)
        tables: list[list[tuple[str | None, Bot]]] = [[*entrants]]
    else:
        names = planning.player_names(spec, players, None)
        field = [(None, planning.one_bot(spec, against))] * (len(names) - 1)
        tables = [[entrant, *field] for entrant in dict(entrants).items()]
    if len(names) < 2:
        raise BadInput(Phrase("simulation.input.two_players"))
    settings = planning.checked_settings(spec, names, board, rules, seed, max_rounds)
    setups = [
        planning.Setup(settings.board, settings.rules, tuple(bot for _, bot in table))
        for table in tables
    ]
    plan = planning.make_plan(settings, setups, contest=True)
    deals = -(-planning.checked_games(games, len(tables)) // len(names))
    record = _Record(plan, tables)
    complete = run(plan, deals * plan.games_a_deal, jobs, progress, record.add)
    record.rows.keep_whole_deals(plan.games_a_deal)
    if not complete:
        warn_interrupted(len(record.rows), deals * plan.games_a_deal)
    result = Tournament(record, interrupted=not complete)
    played = Run(game_type(game), plan, result.games["turns"].to_numpy("int32"), [])
    result.games.attrs["seed"] = seed_of(played)
    for line in result.accusations():
        warnings.warn(line, stacklevel=2)
    return result


def _named(spec: GameSpec, bots: Any) -> list[tuple[str, Bot]]:
    """Copies of one bot share a name. Different bots of one class are numbered."""
    if not isinstance(bots, Mapping | list | tuple):
        bots = [bots]
    if not 1 <= len(bots) <= MAX_BOTS:
        raise BadInput(Phrase("simulation.input.entrants", most=MAX_BOTS, got=len(bots)))
    if isinstance(bots, Mapping):
        if len(set(map(str, bots))) < len(bots):
            raise BadInput(Phrase("simulation.input.same_name"))
        return [(str(name), planning.one_bot(spec, bot)) for name, bot in bots.items()]
    named: list[tuple[str, Bot]] = []
    for bot in (planning.one_bot(spec, given) for given in bots):
        name = next((name for name, other in named if _alike(bot, other)), None)
        if name is None:
            choices = (bot.name, *(f"{bot.name} {count}" for count in range(2, MAX_BOTS + 2)))
            name = next(choice for choice in choices if choice not in dict(named))
        named.append((name, bot))
    return named


def _alike(one: Bot, other: Bot) -> bool:
    try:
        return one is other or (type(one) is type(other) and vars(one) == vars(other))
    except ValueError:
        # Arrays do not say whether they are equal.
        return False


class _Record:
    """The rows, and each bot's first foul. A bot with no name only fills a seat."""

    def __init__(self, plan: Plan, tables: list[list[tuple[str | None, Bot]]]) -> None:
        self.plan = plan
        self.entrants = [[name for name, _ in table] for table in tables]
        self.labels = [
            [f"{bot.name} (field)" if name is None else name for name, bot in table]
            for table in tables
        ]
        self.rows = Rows()
        self.first_fouls: dict[str, tuple[int, str]] = {}

    def add(self, outcome: Outcome) -> None:
        number = len(self.rows)
        for seat, deed in outcome.fouls:
            _, table, order = self.plan.locate(number)
            self.first_fouls.setdefault(self.labels[table][order[seat]], (number, deed))
        self.rows.add(outcome)


class Tournament:
    """What `tournament` found.

    standings: by bot, best first. `win_rate` is per seat, so `par` is the same for all, and
        `low` and `high` are its 95% interval. `stopped` counts its games that met the round limit,
        where the richest wins. A tie is nobody's win.
    games: a row a game, with its `deal`, the `seats` by name, and the bot that it was `won_by`.
    fouls: by bot, in how many `games` it raised an error or cheated, and what it did `first`.
    """

    def __init__(self, record: _Record, interrupted: bool) -> None:
        import numpy as np
        import pandas as pd

        plan, rows = record.plan, record.rows
        self.seed, self.interrupted = plan.seed, interrupted
        self.games = rows.frame(last=True)
        names = list(dict.fromkeys(n for table in record.entrants for n in table if n is not None))
        deals = len(rows) // plan.games_a_deal
        wins = {name: np.zeros(deals) for name in names}
        stopped, fouls = dict.fromkeys(names, 0), dict.fromkeys(record.first_fouls, 0)
        seatings: dict[tuple[str, ...], tuple[str, ...]] = {}
        seats, won_by = [], []
        results = zip(self.games["winner"].fillna(-1), self.games["finished"], strict=True)
        for number, (winner, finished) in enumerate(results):
            deal, table, order = plan.locate(number)
            labels = tuple(record.labels[table][place] for place in order)
            seats.append(seatings.setdefault(labels, labels))
            won_by.append(labels[winner] if winner >= 0 else None)
            if winner >= 0 and (name := record.entrants[table][order[winner]]) is not None:
                wins[name][deal] += 1
            for name in () if finished else set(record.entrants[table]):
                if name is not None:
                    stopped[name] += 1
            for label in {label for seat, label in enumerate(labels) if rows.fouled(number, seat)}:
                fouls[label] += 1
        self.games.insert(0, "deal", self.games.index // plan.games_a_deal)
        self.games.insert(1, "seats", pd.Series(seats, dtype=object))
        self.games.insert(2, "won_by", pd.Series(won_by, dtype=object))

        size = plan.rotations
        copies = {name: sum(table.count(name) for table in record.entrants) for name in names}
        #: A deal's games depend on each other and deals do not, so a deal is one trial.
        self._rates = {name: wins[name] / (size * copies[name]) for name in names}
        self._most = {name: 1 / copies[name] for name in names}
        lines = [
            (
                *(copies[name], deals * size, int(wins[name].sum())),
                *bounded_mean(self._rates[name], 0, self._most[name]),
                *(1 / size, stopped[name], fouls.get(name, 0)),
            )
            for name in names
        ]
        columns = ["seats", "games", "wins", "win_rate", "low", "high", "par", "stopped", "fouls"]
        self.standings = pd.DataFrame(lines, pd.Index(names, name="bot"), columns).sort_values(
            "win_rate", ascending=False, kind="stable"
        )
        accused = [name for name, count in fouls.items() if count]
        self.fouls = pd.DataFrame(
            [(fouls[name], *record.first_fouls[name]) for name in accused],
            pd.Index(accused, name="bot"),
            ["games", "first_game", "first"],
        )

    def lead(self, bot: str, over: str) -> Estimate:
        """By how much one bot's win rate is above another's, compared deal by deal.

        Use this, and not whether their two intervals overlap, to tell which bot is better.
        """
        bot, over = (one_of(name, "A bot", self._rates) for name in (bot, over))
        gaps = self._rates[bot] - self._rates[over]
        return bounded_mean(gaps, -self._most[over], self._most[bot])

    def accusations(self) -> list[str]:
        """A sentence about each bot that fouled."""
        return [
            f"The bot {name} lost {games:,} of its games by a foul. First in game {game}: {deed}"
            for name, games, game, deed in self.fouls.itertuples()
        ]

    def _shown(self) -> "pd.DataFrame":
        shares = ("win_rate", "low", "high", "par")
        return self.standings.assign(
            **{column: self.standings[column].map("{:.1%}".format) for column in shares}
        )

    def __repr__(self) -> str:
        return "\n".join([self._shown().to_string(), *self.accusations()])

    def _repr_html_(self) -> str:
        notes = "".join(f"<p>{html.escape(line)}</p>" for line in self.accusations())
        # The classes keep a notebook from typesetting a name that holds dollar signs.
        return f'<div class="tex2jax_ignore mathjax_ignore">{self._shown().to_html()}{notes}</div>'
