"""A user's game in play, on the engine of the two big ones."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, ClassVar, Self

from boardlab._base.errors import BadInput, IllegalMove, brief_repr
from boardlab._base.text import Phrase
from boardlab._games import GAMES, game_type, saved_game
from boardlab.engine import game, saves
from boardlab.engine.bots import Bots
from boardlab.engine.spec import GameSpec, Settings
from boardlab.engine.steps import Move, Roll, Rolled
from boardlab.kit.analysis import Analysis
from boardlab.kit.bots import BestBot, PolicyBot, RandomBot, SensibleBot
from boardlab.kit.digest import is_changed
from boardlab.kit.history import Misfit, history
from boardlab.kit.parts import PARTS
from boardlab.kit.record import Record
from boardlab.kit.referee import Choose, Referee, State, View, shown
from boardlab.kit.writing import written
from boardlab.markov.decisions.steps import find

#: A round may be a single toss.
DEFAULT_ROUNDS = 10_000


@dataclass(frozen=True, kw_only=True, eq=False)
class Spec(GameSpec):
    #: By the number of players.
    rulesets: Mapping[int, Analysis]
    #: The states that a saved game has been through, by their texts.
    states: Mapping[str, Any] = field(default_factory=dict)

    @property
    def edition(self) -> str:
        """A student changes the rules again and again under one name."""
        return f"{self.name}-{self.rulesets[self.seats[0]].fingerprint}"

    def settings(self, *arguments: Any, **named: Any) -> Settings:
        """Each game takes the rule as it is now, and gets a record of its own."""
        settings = super().settings(*arguments, **named)
        ruleset = self.rulesets[len(settings.players)]
        ruleset.refresh()
        ruleset.fingerprint  # noqa: B018  # Its trial run comes before the digest is taken.
        referee: Any = partial(Referee, Record(ruleset, self.states))
        return replace(settings, spec=replace(self, referee=referee, code=ruleset.code))


class Game(game.Game[View]):
    """A `Ruleset` in play. It has the members of every game, and `state`.

    players: the names, by seat.
    seed: fixes all chance; by default a new one.
    bots: by name or by seat: "best", "random", or a policy.
    max_rounds: 10,000 by default. In a round each player has the turn once, however many steps
        that takes. At the limit the leader by the rules' `standing` wins, or else nobody.
    real_dice: people throw their own dice, and answer with `Rolled`.
    paced: bots wait for `step` before each move.
    """

    SPEC: ClassVar[Spec]

    @property
    def ruleset(self) -> Analysis:
        return self.SPEC.rulesets[len(self.players)]

    @property
    def state(self) -> Any:
        """The rule's state at the start of the open turn, or of the last."""
        return self.view.now

    def act(self, move: Any, player: str | int | None = None) -> None:
        """Make one of `options`, or give the rule's own option, such as "hold"."""
        if not isinstance(move, Move):
            decision = self.journal.open_decision()
            options = decision.about.options if decision.kind == "choose" else ()
            if (place := find(move, options)) is None:
                known = brief_repr(list(options) or self.options[0])
                raise IllegalMove(
                    Phrase("kit.rule.not_an_option", got=brief_repr(move), known=known)
                )
            move = self.options[place]
        super().act(move, player)

    @classmethod
    def from_saved(cls, saved: saves.Saved, file: str, bots: Bots = None) -> Self:
        """A changed rule opens a save if it repeats the log. The journal then notes the change."""
        opened = super().from_saved(saved, file, bots)
        journal, ruleset = opened.journal, opened.ruleset
        opening = journal.opening_state()
        if opening.rules != ruleset.fingerprint or is_changed(saved.code, ruleset.code):
            journal.has_other_rule = True
            journal.notices.append(Phrase("kit.notice.changed"))
            opening.rules = ruleset.fingerprint
            journal.timeline.opening = saves.raw(opening)
        return opened

    @classmethod
    def _spec_for(cls, saved: saves.Saved, file: str) -> GameSpec:
        """The rule is run on the log again, as a save holds its states only as text."""
        if saved.game != cls.SPEC.name:
            return cls.SPEC
        return replace(cls.SPEC, states=_states_of(saved, cls.SPEC.rulesets, file))

    def __reduce__(self) -> tuple[Any, ...]:
        """Its class was made for its rules, so a user's game takes them along."""
        copy, (_, *arguments), afterwards = super().__reduce__()
        ships = self.SPEC.name in GAMES and game_type(self.SPEC.name) is type(self)
        opener = saved_game if ships else partial(_open, tuple(self.SPEC.rulesets.values()))
        return copy, (opener, *arguments), afterwards


def game_of(*rulesets: Analysis) -> type[Game]:
    """The class of a game that has these rules, each for its number of players."""
    by_players = {ruleset.players: ruleset for ruleset in rulesets}
    bots = (SensibleBot, BestBot, RandomBot) if max(by_players) <= 2 else (SensibleBot, RandomBot)
    spec = Spec(
        name=rulesets[0].name,
        rulesets=by_players,
        referee=Referee,
        moves=Roll | Rolled | Choose,
        state_type=State,
        opening=partial(_opening, by_players),
        seats=range(min(by_players), max(by_players) + 1),
        default_rounds=DEFAULT_ROUNDS,
        bots={bot.NAME: bot for bot in bots},
        policy_bot=PolicyBot,
        title=rulesets[0].title,
        parts=PARTS,
    )
    return type("Game", (Game,), {"SPEC": spec, "__doc__": Game.__doc__})


def _opening(
    rulesets: Mapping[int, Analysis], board: Any, rules: Any, players: Sequence[str], position: Any
) -> State:
    if position is not None and position != {}:
        raise BadInput(Phrase("kit.input.position"))
    count = len(players)
    return State(cash=[0] * count, out=[False] * count, rules=rulesets[count].fingerprint)


def _states_of(saved: saves.Saved, rulesets: Mapping[int, Analysis], file: str) -> dict[str, Any]:
    try:
        if (ruleset := rulesets.get(len(saved.players))) is None:
            raise Misfit
        afters = (shown(turn.after) for turn in history(ruleset, saved.events))
        states = [after for after in afters if after is not None]
        logged = [event.detail for event in saved.events if event.kind == "state"]
        if logged != list(map(written, states)):
            raise Misfit
    except Misfit:
        raise BadInput(Phrase("kit.file.other_rules", file=file)) from None
    return dict(zip(map(str, logged), states, strict=True))


def _open(rulesets: tuple[Analysis, ...], saved: saves.Saved, file: str, bots: Bots) -> Game:
    return game_of(*rulesets).from_saved(saved, file, bots)
