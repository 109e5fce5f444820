"""The terms of a game, as a form: its board, variant, round limit and house rules."""

import dataclasses
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, get_args, get_type_hints

from boardlab._base.errors import BadInput
from boardlab._base.numbers import parse_whole
from boardlab._base.text import Language, Phrase
from boardlab._games import game_type
from boardlab.engine.boards import shipped_boards
from boardlab.engine.game import Game
from boardlab.ui import markup
from boardlab.ui.markup import Child, labelled, select
from boardlab.ui.own_boards import own_boards
from boardlab.ui.table.fields import Typed, Value, naming_fields, optional_number, reading
from boardlab.ui.table.looks import Looks, looks_of

STYLES = tuple(Path(__file__).with_name(name) for name in ("pieces.css", "setup.css"))

_OWN = "own"


class Terms:
    """`values` holds the fields as they are typed, as plain data.

    game: a game's name or class, or a game in play, whose terms the form then starts from.
    values: those of an earlier form.
    """

    def __init__(
        self, game: object, values: Mapping[str, Value] | None = None, looks: Looks | None = None
    ) -> None:
        spec = game.SPEC if isinstance(game, Game) else game_type(game).SPEC
        self._looks = looks or looks_of(spec)
        self._shipped = shipped_boards(spec.name) if isinstance(spec.default_board, str) else ()
        self._boards = {name: spec.board_and_rules(name, None)[0] for name in self._shipped}
        self._boards |= own_boards(spec.name)
        if isinstance(game, Game):
            board, rules, limit = game.board, game.rules, game.journal.settings.max_rounds
        else:
            board, rules, limit = *spec.board_and_rules(None, None), spec.default_rounds
        name = next((name for name, found in self._boards.items() if found == board), _OWN)
        self._boards[name] = board
        self._variants_of = cache(lambda name: self._looks.variants(self._boards[name]))
        variants = self._variants_of(name)
        nearest = min(variants, key=lambda variant: _distance(variants[variant], rules))
        self.values: Typed = {"board": name, "preset": nearest, "max_rounds": str(limit)}
        self._take(rules)
        # The board and the variant go first, as they decide which other fields there are.
        for field, value in sorted((values or {}).items(), key=lambda item: "rule." in item[0]):
            with suppress(BadInput):
                self.change(field, value)

    def change(self, name: str, value: Value) -> None:
        menu = {"board": self._boards, "preset": self._variants}.get(name, [value])
        if type(value) is not type(self.values.get(name)) or value not in menu:
            raise BadInput(Phrase("base.bad_message"))
        before, changed = self._variant, value != self.values[name]
        self.values[name] = value
        if changed and name in ("board", "preset"):
            # House rules already chosen are kept; only what the two variants differ in changes.
            chosen, after = self.values, self._variant
            self._take(after)
            for option in set(self._looks.options(before)) & set(self._looks.options(after)):
                if getattr(before, option) == getattr(after, option):
                    self.values[f"rule.{option}"] = chosen[f"rule.{option}"]

    def read(self) -> tuple[Any, Any, int | None]:
        """The board, the rules and the round limit."""
        typed = {name: self._read(name) for name in self._looks.options(self._rules)}
        with naming_fields({name: self.label(name) for name in typed}):
            rules = dataclasses.replace(self._rules, **typed) if typed else self._rules
        with reading(Phrase("table.setup.max_rounds")):
            return self._board, rules, optional_number(self.values["max_rounds"])

    def form(self, say: Language) -> Child:
        return [self.game_fields(say), self.rule_fields(say)]

    def game_fields(self, say: Language, no_limit: str = "") -> list[Child]:
        """`no_limit` is what an empty round limit stands for."""
        values, texts = self.values, self._looks.texts
        fields: list[Child] = []
        if len(self._boards) > 1:
            boards = {name: say.show(board.name) for name, board in self._boards.items()}
            # An edited board may have kept the name of the one that it was made from.
            for name in boards.keys() - {*self._shipped}:
                whose = say("table.setup.own_board") if name == _OWN else name
                boards[name] += f" ({whose})"
            fields += [labelled(say("table.setup.board"), select("board", values["board"], boards))]
        if len(self._variants) > 1:
            names = {name: say(f"{texts}.preset.{name}") for name in self._variants}
            fields += [
                labelled(say("table.setup.variant"), select("preset", values["preset"], names)),
                markup.note(say(f"{texts}.preset_note.{values['preset']}")),
            ]
        limit = markup.number_field("max_rounds", values["max_rounds"], placeholder=no_limit)
        return [*fields, labelled(say("table.setup.max_rounds"), limit)]

    def rule_fields(self, say: Language) -> list[Child]:
        fields: list[Child] = []
        for name in self._looks.options(self._rules):
            key, label = f"rule.{name}", say.show(self.label(name))
            if isinstance(value := self.values[key], bool):
                fields.append(markup.checkbox(key, value, label))
                continue
            # An empty field means the board's own amount, or what the texts say it means.
            blank = f"{self._looks.texts}.option_blank.{name}"
            usual = say(blank) if say.has(blank) else say.show(getattr(self._board, name, ""))
            usual = usual if self._may_be_empty(name) else ""
            field = markup.text_field(key, value, placeholder=usual, maxlength=100)
            fields.append(labelled(label, field))
        return fields

    @property
    def _board(self) -> Any:
        return self._boards[str(self.values["board"])]

    @property
    def _variants(self) -> Mapping[str, Any]:
        return self._variants_of(self.values["board"])

    @property
    def _variant(self) -> Any:
        return self._variants[str(self.values["preset"])]

    def _take(self, rules: Any) -> None:
        self._rules = rules
        self.values = {key: value for key, value in self.values.items() if "rule." not in key}
        for name in self._looks.options(rules):
            self.values[f"rule.{name}"] = _as_typed(getattr(rules, name))

    def _read(self, name: str) -> object:
        typed = self.values[f"rule.{name}"]
        if isinstance(typed, bool):
            return typed
        with reading(self.label(name)):
            if isinstance(getattr(self._rules, name), tuple):
                return tuple(map(parse_whole, re.findall(r"[^\s,;+]+", typed) or [""]))
            return optional_number(typed) if self._may_be_empty(name) else parse_whole(typed)

    def _may_be_empty(self, option: str) -> bool:
        return type(None) in get_args(get_type_hints(type(self._rules))[option])

    def label(self, option: str) -> Phrase:
        return Phrase(f"{self._looks.texts}.option.{option}")


def title(game: object, say: Language) -> str:
    spec = game_type(game).SPEC
    return looks_of(spec).title(say) or say.show(spec.title or spec.name)


def bot_choices(game: object, say: Language) -> dict[str, str]:
    """By name: the game's levels from the weakest up, and its tempers. With no levels, all bots."""
    spec = game_type(game).SPEC
    ranks = ("easy", "hard") if len(spec.levels) == 2 else ("easy", "medium", "hard", "hardest")
    levels = zip(spec.levels, ranks, strict=False)
    choices = {name: say(f"table.level.{rank}") for name, rank in levels}
    others = (*spec.levels, *spec.tempers) if spec.levels else spec.bots
    return choices | {name: bot_label(name, say) for name in others if name not in choices}


def bot_label(name: str, say: Language) -> str:
    return say(key) if say.has(key := f"table.seat.{name}") else name


def _as_typed(value: object) -> Value:
    if isinstance(value, tuple):
        return " ".join(map(str, value))
    return value if isinstance(value, bool) else "" if value is None else str(value)


def _distance(rules: Any, others: Any) -> int:
    names = (field.name for field in dataclasses.fields(rules))
    return sum(getattr(rules, name) != getattr(others, name) for name in names)
