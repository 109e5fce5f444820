"""Type in a position from a real board, and take it to the coach."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec

from boardlab._base.errors import BadInput, BoardlabError, one_of
from boardlab._base.names import MAX_LETTERS
from boardlab._base.text import Phrase
from boardlab._games import game_type, games_with
from boardlab.engine.boards import shipped_boards
from boardlab.engine.game import Game
from boardlab.ui.behaviours import inner_screen
from boardlab.ui.markup import Child, Element, button, el, note, row
from boardlab.ui.own_boards import own_boards
from boardlab.ui.position.fields import Fields, PositionForm
from boardlab.ui.screen import Host, Screen, action
from boardlab.ui.table import pieces, terms
from boardlab.ui.table.fields import Name, Typed, Value, put
from boardlab.ui.table.looks import looks_of
from boardlab.ui.table.screen import TableScreen


class _Kept(msgspec.Struct):
    """What was typed for one game, by the name of each field."""

    version: Literal[1]
    typed: Typed


class Filled(NamedTuple):
    """The form as it stands, and the arguments of the game that it describes."""

    players: list[str]
    board: Any
    rules: Any
    position: dict[str, Any]
    mistakes: list[Phrase | str]
    drawn: Child


class PositionScreen(Screen):
    """`board` and `rules`, if given, take the place of their menus' choices."""

    STYLES = (Path(pieces.__file__).with_suffix(".css"), Path(__file__).with_name("position.css"))

    def __init__(
        self, host: Host, game: str | None = None, board: object = None, rules: object = None
    ) -> None:
        super().__init__(host)
        self.choose_game(games_with("position_form")[0] if game is None else game)
        found, checked = self._kind.SPEC.board_and_rules(board, rules)
        self._given = {self._kind: (board and found, rules and checked)}
        self._table: TableScreen | None = None
        self._asked: tuple[object, ...] = ()

    def close(self) -> None:
        if self._table:
            self._table.close()

    @action
    def choose_game(self, name: str) -> None:
        name = one_of(name, Phrase("engine.input.game"), games_with("position_form"))
        self._kind, self._key = game_type(name), f"positions/{name}.json"
        self._typed: Typed = {}
        self._cleared: Typed = {}
        with suppress(BoardlabError, msgspec.DecodeError):
            content = self.host.store.read(self._key) or b""
            self._typed = msgspec.json.decode(content, type=_Kept).typed

    @action
    def field(self, name: Name, value: Value) -> None:
        put(self._typed, name, value)
        self._keep(self._typed, {})

    @action
    def clear(self) -> None:
        """Empty the form. A second click, with nothing typed between, brings it all back."""
        self._keep(self._cleared, self._typed)

    @action
    def ask(self) -> None:
        """The table goes on where it was left, unless the position has changed since."""
        stated = self._kind, *self.filled()[:5]
        if self._table is None or stated != self._asked:
            game = self.game()
            self.close()
            self._table, self._asked = TableScreen(self.host, game), stated
            self._table.tab("coach")
        self.inner = {"table": self._table}

    @action
    def back(self) -> None:
        self.inner = {}

    def game(self) -> Game[Any]:
        """Return a new game in the position, for real dice. It raises for the form's mistake."""
        players, board, rules, position, mistakes, _ = self.filled()
        if mistakes:
            raise BadInput(mistakes[0])
        return self._kind(players, board, rules, position=position, real_dice=True)

    def filled(self) -> Filled:
        say, spec = self.say, self._kind.SPEC
        form: PositionForm = spec.part("position_form")
        top, rest = Fields(self._typed, say), Fields(self._typed, say)
        board, rules = self._board_and_rules(top)
        counts = sorted(spec.seats, key=lambda count: count < 2)
        count = top.choice("players", say("position.players"), {n: str(n) for n in counts})
        cards = [Fields(self._typed, say, f"{seat}.") for seat in range(count)]
        names = [
            card.text("name", say("position.name"), say("position.player", number=n), MAX_LETTERS)
            for n, card in enumerate(cards, 1)
        ]
        first = top.choice("turn", say("position.turn"), dict(enumerate(names)))
        entries = dict(zip(names, [form.player(card, board, rules) for card in cards], strict=True))
        others = form.table(rest, board, rules, entries)
        position = {"players": entries, "turn": names[first], **others}
        mistakes = [mistake for card in (*cards, rest) for mistake in card.mistakes]
        try:
            spec.settings(names, board, rules).opening(position)
        except BadInput as error:
            mistakes.append(error.message)
        players = (_card(card.drawn, pieces.badge(seat)) for seat, card in enumerate(cards))
        drawn = [el("div.bl-cards", _card(top.drawn), players), el("div.bl-cards", rest.drawn)]
        return Filled(names, board, rules, position, mistakes, drawn)

    def parts(self) -> Mapping[str, Child]:
        say = self.say
        if self.inner:
            back = button(say("position.back"), {"type": "back"})
            return {"page": el("div.bl-position", row(back), inner_screen("table"))}
        filled = self.filled()
        games = (
            button(
                terms.title(name, say),
                {"type": "choose_game", "name": name},
                aria_pressed=name == self._kind.SPEC.name,
            )
            for name in games_with("position_form")
        )
        clear = say("position.restore" if self._cleared else "position.clear")
        foot = el(
            "div.bl-position-foot",
            el("div.bl-error", [say.show(first) for first in filled.mistakes[:1]], role="status"),
            row(
                button(say("position.ask"), {"type": "ask"}, True, disabled=bool(filled.mistakes)),
                button(clear, {"type": "clear"}, disabled=not (self._typed or self._cleared)),
            ),
        )
        form = el("div.bl-position", filled.drawn, key=self._key)
        return {"page": el("div.bl-position", row(games), note(say("position.about")), form, foot)}

    def _board_and_rules(self, fields: Fields) -> tuple[Any, Any]:
        say, spec = self.say, self._kind.SPEC
        given_board, given_rules = self._given.get(self._kind, (None, None))
        shipped = dict.fromkeys([spec.default_board, *shipped_boards(spec.name)])
        boards = {name: spec.board_and_rules(name, None)[0] for name in shipped}
        boards = {"": given_board} if given_board else boards | own_boards(spec.name)
        names = {key: say.show(board.name) for key, board in boards.items()}
        board = boards[fields.choice("board", say("position.board"), names)]
        if given_rules:
            return board, given_rules
        looks = looks_of(spec)
        variants = looks.variants(board)
        labels = {name: say(f"{looks.texts}.preset.{name}") for name in variants}
        return board, variants[fields.choice("variant", say("position.rules"), labels)]

    def _keep(self, typed: Typed, cleared: Typed) -> None:
        self._typed, self._cleared = typed, cleared
        self.host.store.write(self._key, msgspec.json.encode(_Kept(1, typed)))


def _card(fields: Child, badge: Child = None) -> Element:
    return el("section.bl-position-card", badge and el("header", badge), fields)
