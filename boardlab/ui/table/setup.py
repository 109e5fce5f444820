"""The set-up screen: players, bots, board, variant and house rules."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from boardlab._base.errors import BadInput
from boardlab._base.text import Language, Phrase
from boardlab.engine.game import Game
from boardlab.ui import markup
from boardlab.ui.markup import Child, Element, button, el, labelled, select
from boardlab.ui.screen import Host, Screen, action
from boardlab.ui.table import pieces, terms
from boardlab.ui.table.autosave import Kept, delete_kept, kept_games
from boardlab.ui.table.fields import Name, Typed, Value, optional_number, reading
from boardlab.ui.table.looks import Looks, looks_of

_HUMAN = "human"
_NAMES_LISTED = 4


def first_game(kind: type[Game[Any]], say: Language, board: Any, rules: Any) -> Game[Any]:
    """A person against two bots, or as many as the game has room for."""
    spec = kind.SPEC
    count = min(max(3, spec.seats[0]), spec.seats[-1])
    others = (say("table.setup.player", number=seat + 1) for seat in range(3, count))
    names = [*say("table.first_players").split(", "), *others][:count]
    board, rules = spec.board_and_rules(board, rules)
    position = looks_of(spec).plain_start(rules)
    game = kind(names, board, rules, bots=names[1:], position=position, paced=True)
    game.paced = False
    return game


class SetUp(Screen):
    """The form starts as the last game was set up. `values` holds its fields as they are typed.

    leave: is given the new game, or None. resume: is given the key of a kept game.
    """

    STYLES = terms.STYLES

    def __init__(
        self,
        host: Host,
        looks: Looks,
        last: Game[Any],
        leave: Callable[[Game[Any] | None], None],
        resume: Callable[[str], None],
    ) -> None:
        super().__init__(host)
        self._looks, self._last, self._leave, self._resume = looks, last, leave, resume
        self._terms = terms.Terms(last, looks=looks)
        self._kept = sorted(kept_games(host.store, last.SPEC.edition), key=lambda kept: kept.over)
        #: The key of the kept game whose deletion is being asked about.
        self._deleting = ""
        bots = last.journal.settings.bots
        self._last_bots = {bot.name: bot for bot in bots if bot}
        self.values: Typed = {"count": str(len(bots)), "seed": "", "real_dice": last.real_dice}
        for seat in range(last.SPEC.seats[-1]):
            self.values[f"name{seat}"] = self.say("table.setup.player", number=seat + 1)
            self.values[f"bot{seat}"] = last.SPEC.default_bot
        for seat, (name, bot) in enumerate(zip(last.players, bots, strict=True)):
            self.values[f"name{seat}"] = name
            self.values[f"bot{seat}"] = bot.name if bot else _HUMAN

    @action
    def field(self, name: Name, value: Value) -> None:
        if name not in self.values:
            self._terms.change(name, value)
        elif name == "count" and str(value) not in map(str, self._last.SPEC.seats):
            raise BadInput(Phrase("base.bad_message"))
        else:
            self.values[name] = value

    @action
    def back(self) -> None:
        self._leave(None)

    @action
    def resume(self, key: Name) -> None:
        self._resume(key)

    @action
    def ask_to_delete(self, key: Name) -> None:
        self._deleting = key

    @action
    def delete(self, key: Name) -> None:
        delete_kept(self.host.store, self._last.SPEC.edition, key)
        self._kept = [kept for kept in self._kept if kept.key != key]

    @action
    def start(self) -> None:
        values, seats = self.values, range(int(self.values["count"]))
        names = [str(values[f"name{seat}"]).strip() for seat in seats]
        kinds = (str(values[f"bot{seat}"]) for seat in seats)
        bots = {
            name: self._last_bots.get(kind, kind) for name, kind in zip(names, kinds, strict=True)
        }
        board, rules, limit = self._terms.read()
        with reading(Phrase("table.setup.seed")):
            seed = optional_number(values["seed"])
        real_dice = bool(values["real_dice"])
        game = type(self._last)(
            names, board, rules, seed, bots=bots, max_rounds=limit, real_dice=real_dice, paced=True
        )
        game.paced = False
        self._leave(game)

    def parts(self) -> Mapping[str, Child]:
        say, values = self.say, self.values
        seed = markup.number_field("seed", values["seed"], placeholder=say("table.setup.any_seed"))
        game = [
            self._terms.game_fields(say),
            labelled(say("table.setup.seed"), seed),
            markup.checkbox("real_dice", values["real_dice"], say("table.setup.real_dice")),
        ]
        kept = [self._kept_game(say, kept) for kept in self._kept]
        columns = el(
            "div.bl-setup-columns",
            _section(say("table.setup.players"), self._players(say)),
            el(
                "div",
                _section(say("table.setup.game"), game),
                _section(say("table.setup.earlier"), kept and [el("div.bl-kept", kept)]),
            ),
            _section(say("table.setup.rules"), self._terms.rule_fields(say)),
        )
        name = self._looks.title(say) or terms.title(type(self._last), say)
        head = markup.row(
            el("h2", say("table.setup.title", game=name)),
            button(say("table.setup.start"), None, primary=True),
            button(say("table.setup.back"), {"type": "back"}, data_close=True),
        )
        form = el("form", head, columns, send={"type": "start"})
        return {"page": el("div.bl-setup", form, does="dialog", tabindex=-1)}

    def _kept_game(self, say: Language, game: Kept) -> Element:
        named = describe(say, game)
        if game.key == self._deleting:
            return markup.row(
                el("span", say("table.setup.delete_sure", game=named)),
                button(say("table.setup.delete"), {"type": "delete", "key": game.key}, does="wary"),
                button(say("table.keep"), {"type": "ask_to_delete", "key": ""}),
            )
        delete = {"type": "ask_to_delete", "key": game.key}
        return el(
            "div.bl-kept-game",
            button(named, {"type": "resume", "key": game.key}, data_to_top=True),
            button("✕", delete, aria_label=f"{say('table.setup.delete')}: {named}"),
        )

    def _players(self, say: Language) -> list[Element]:
        values = self.values
        kinds = {_HUMAN: say("table.seat.human")} | terms.bot_choices(type(self._last), say)
        kinds |= {name: terms.bot_label(name, say) for name in self._last_bots if name not in kinds}
        seats = (
            el(
                "div.bl-seat",
                pieces.badge(seat),
                markup.text_field(
                    f"name{seat}",
                    values[f"name{seat}"],
                    maxlength=30,
                    aria_label=say("table.setup.name", number=seat + 1),
                ),
                select(
                    f"bot{seat}",
                    values[f"bot{seat}"],
                    kinds,
                    aria_label=say("table.setup.played_by", number=seat + 1),
                ),
            )
            for seat in range(int(values["count"]))
        )
        count = select(
            "count", values["count"], {seats: str(seats) for seats in self._last.SPEC.seats}
        )
        return [labelled(say("table.setup.count"), count), *seats]


def offer(say: Language, game: Kept) -> Element:
    return el(
        "div.bl-offer",
        el("span", say("table.offer", game=describe(say, game))),
        button(say("table.resume"), {"type": "resume", "key": game.key}),
        button("✕", {"type": "dismiss"}, aria_label=say("table.close")),
    )


def describe(say: Language, game: Kept) -> str:
    key = "table.kept_over" if game.over else "table.kept"
    names = game.players
    if len(names) > _NAMES_LISTED:
        names = [*names[: _NAMES_LISTED - 1], "…"]
    described = say(key, players=names, turn=game.turn, when=f"{game.when:%Y-%m-%d %H:%M}")
    return f"{described} · {say.show(game.board)}" if game.board else described


def _section(title: str, children: Sequence[Child]) -> Child:
    return bool(children) and el("section", el("h3", title), children)
