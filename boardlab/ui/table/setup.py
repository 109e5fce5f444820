"""The set-up screen: players, bots, board, variant and house rules."""

import dataclasses
import re
from collections.abc import Callable, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from boardlab._base.errors import BadInput
from boardlab._base.numbers import parse_whole
from boardlab._base.text import Language, Phrase
from boardlab.engine.boards import shipped_boards
from boardlab.engine.game import Game
from boardlab.ui import markup
from boardlab.ui.markup import Child, Element, button, el, labelled, select
from boardlab.ui.screen import Host, Screen, action
from boardlab.ui.table import pieces
from boardlab.ui.table.autosave import Kept, kept_games
from boardlab.ui.table.fields import Name, Value, naming_fields, reading
from boardlab.ui.table.looks import AnyTable, Looks

_HUMAN = "human"
_OWN = "own"
_GAMES_LISTED = _NAMES_LISTED = 4


def first_game(kind: type[Game[Any]], say: Language, board: Any, rules: Any) -> Game[Any]:
    """A person against two bots, or as many as the game has room for."""
    spec = kind.SPEC
    count = min(max(3, spec.seats[0]), spec.seats[-1])
    others = (say("table.setup.player", number=seat + 1) for seat in range(3, count))
    names = [*say("table.first_players").split(", "), *others][:count]
    board, rules = spec.board_and_rules(board, rules)
    position = (spec.part("looks") or Looks()).plain_start(rules)
    game = kind(names, board, rules, bots=names[1:], position=position, paced=True)
    game.paced = False
    return game


class SetUp(Screen):
    """The form starts as the last game was set up. `values` holds its fields as they are typed.

    leave: is given the new game, or None. resume: is given the key of a kept game.
    """

    STYLES = tuple(Path(__file__).with_name(name) for name in ("pieces.css", "setup.css"))

    def __init__(
        self,
        host: Host,
        looks: Looks,
        table: AnyTable,
        leave: Callable[[Game[Any] | None], None],
        resume: Callable[[str], None],
    ) -> None:
        super().__init__(host)
        last, say = table.game, self.say
        has_files = isinstance(last.SPEC.default_board, str)
        self._looks, self._spec, self._last = looks, last.SPEC, last
        self._table, self._leave, self._resume = table, leave, resume
        self._boards = {
            name: self._spec.board_and_rules(name, None)[0]
            for name in (shipped_boards(last.SPEC.name) if has_files else ())
        }
        board = next((name for name, found in self._boards.items() if found == last.board), _OWN)
        self._boards[board] = last.board
        self._kept = list(islice(kept_games(host.store, last.SPEC.name), _GAMES_LISTED))
        settings = last.journal.settings
        self._own_bots = {bot.name: bot for bot in settings.bots if bot}
        self.values: dict[str, Any] = {
            "count": len(last.players),
            "board": board,
            "seed": "",
            "max_rounds": settings.max_rounds,
            "real_dice": last.real_dice,
        }
        for seat in range(self._spec.seats[-1]):
            self.values[f"name{seat}"] = say("table.setup.player", number=seat + 1)
            self.values[f"bot{seat}"] = self._spec.default_bot
        for seat, (name, bot) in enumerate(zip(last.players, settings.bots, strict=True)):
            self.values[f"name{seat}"] = name
            self.values[f"bot{seat}"] = bot.name if bot else _HUMAN
        presets = looks.variants(last.board)
        self.values["preset"] = min(presets, key=lambda name: _distance(presets[name], last.rules))
        self._take(last.rules)

    @action
    def field(self, name: Name, value: Value) -> None:
        variants = self._looks.variants(self._board)
        menus = {"board": self._boards, "preset": variants, "count": map(str, self._spec.seats)}
        is_box = isinstance(self.values.get(name), bool)
        if (
            name not in self.values
            or isinstance(value, bool) != is_box
            or value not in menus.get(name, [value])
        ):
            raise BadInput(Phrase("base.bad_message"))
        before = variants[self.values["preset"]]
        self.values[name] = value
        if name in ("board", "preset"):
            # House rules already chosen are kept; only what the two variants differ in changes.
            after, chosen = self._looks.variants(self._board)[self.values["preset"]], self.values
            kept = {
                key: chosen[key]
                for option in self._looks.options(before)
                if getattr(before, option) == getattr(after, option)
                for key in [f"rule.{option}"]
            }
            self._take(after)
            self.values = {**self.values, **{k: v for k, v in kept.items() if k in self.values}}

    @action
    def back(self) -> None:
        self._leave(None)

    @action
    def resume(self, key: Name) -> None:
        self._resume(key)

    @action
    def start(self) -> None:
        values, seats = self.values, range(int(self.values["count"]))
        names = [values[f"name{seat}"].strip() for seat in seats]
        bots = (values[f"bot{seat}"] for seat in seats)
        typed = {name: self._read(name) for name in self._looks.options(self._rules)}
        with naming_fields({name: self._label(name) for name in typed}):
            rules = dataclasses.replace(self._rules, **typed) if typed else self._rules
        game = type(self._last)(
            names,
            self._board,
            rules,
            self._number("seed"),
            bots={
                name: self._own_bots.get(bot, bot) for name, bot in zip(names, bots, strict=True)
            },
            max_rounds=self._number("max_rounds"),
            real_dice=values["real_dice"],
            paced=True,
        )
        game.paced = False
        self._leave(game)

    def parts(self) -> Mapping[str, Child]:
        say = self.say
        columns = el(
            "div.bl-setup-columns",
            self._players(say),
            self._game(say),
            self._house_rules(say),
        )
        actions = markup.row(
            button(say("table.setup.start"), None, primary=True),
            button(say("table.setup.back"), {"type": "back"}, data_close=True),
        )
        title = say("table.setup.title", game=self._looks.title(self._table))
        form = el("form", el("h2", title), columns, actions, send={"type": "start"})
        return {"page": el("div.bl-setup", form, does="dialog", tabindex=-1)}

    @property
    def _board(self) -> Any:
        return self._boards[self.values["board"]]

    def _take(self, rules: Any) -> None:
        self._rules = rules
        self.values = {key: value for key, value in self.values.items() if "rule." not in key}
        for name in self._looks.options(rules):
            value = getattr(rules, name)
            self.values[f"rule.{name}"] = (
                " ".join(map(str, value)) if type(value) is tuple else value
            )

    def _read(self, name: str) -> object:
        typed, usual = self.values[f"rule.{name}"], getattr(self._rules, name)
        if isinstance(usual, bool):
            return typed
        with reading(self._label(name)):
            if isinstance(usual, tuple):
                return tuple(map(parse_whole, re.findall(r"[^\s,;+]+", typed)))
            return _optional_number(typed)

    def _number(self, name: str) -> int | None:
        with reading(Phrase(f"table.setup.{name}")):
            return _optional_number(self.values[name])

    def _label(self, option: str) -> Phrase:
        return Phrase(f"{self._looks.texts}.option.{option}")

    def _players(self, say: Language) -> Element:
        values = self.values
        kinds = {
            kind: say(key) if say.has(key := f"table.seat.{kind}") else kind
            for kind in (_HUMAN, *self._spec.bots, *self._own_bots)
        }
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
        count = select("count", values["count"], {seats: str(seats) for seats in self._spec.seats})
        return _section(
            say("table.setup.players"), labelled(say("table.setup.count"), count), *seats
        )

    def _game(self, say: Language) -> Element:
        values, texts, kept = self.values, self._looks.texts, self._kept
        chosen: list[Child] = []
        if isinstance(self._spec.default_board, str):
            boards = {name: say.show(board.name) for name, board in self._boards.items()}
            chosen += [labelled(say("table.setup.board"), select("board", values["board"], boards))]
        if len(variants := self._looks.variants(self._board)) > 1:
            names = {name: say(f"{texts}.preset.{name}") for name in variants}
            chosen += [
                labelled(say("table.setup.variant"), select("preset", values["preset"], names)),
                markup.note(say(f"{texts}.preset_note.{values['preset']}")),
            ]
        seed = markup.number_field("seed", values["seed"], placeholder=say("table.setup.any_seed"))
        limit = markup.number_field("max_rounds", values["max_rounds"])
        return _section(
            say("table.setup.game"),
            chosen,
            labelled(say("table.setup.max_rounds"), limit),
            labelled(say("table.setup.seed"), seed),
            markup.checkbox("real_dice", values["real_dice"], say("table.setup.real_dice")),
            bool(kept) and el("h3", say("table.setup.earlier")),
            (button(describe(say, game), {"type": "resume", "key": game.key}) for game in kept),
        )

    def _house_rules(self, say: Language) -> Child:
        fields = []
        for name in self._looks.options(self._rules):
            key, label = f"rule.{name}", say.show(self._label(name))
            if isinstance(getattr(self._rules, name), bool):
                fields.append(markup.checkbox(key, self.values[key], label))
                continue
            # An empty field means the board's own amount, or what the texts say it means.
            blank = f"{self._looks.texts}.option_blank.{name}"
            usual = say(blank) if say.has(blank) else say.show(getattr(self._board, name, ""))
            fields.append(
                labelled(label, markup.text_field(key, self.values[key], placeholder=usual))
            )
        return bool(fields) and _section(say("table.setup.rules"), *fields)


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
    return say(key, players=names, turn=game.turn, when=f"{game.when:%Y-%m-%d %H:%M}")


def _section(title: str, *children: Child) -> Element:
    return el("section", el("h3", title), *children)


def _optional_number(typed: object) -> int | None:
    text = "" if typed is None else str(typed).strip()
    return parse_whole(text) if text else None


def _distance(rules: Any, others: Any) -> int:
    names = (field.name for field in dataclasses.fields(rules))
    return sum(getattr(rules, name) != getattr(others, name) for name in names)
