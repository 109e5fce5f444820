"""The table's screen: it takes a viewer's clicks to the game, and the game's changes to them."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, Literal, Self

import msgspec

from boardlab._base.errors import BadInput, BoardlabError, language, one_of
from boardlab._base.files import decode_text
from boardlab._base.text import Phrase
from boardlab._games import game_type
from boardlab.engine import saves
from boardlab.engine.game import Game
from boardlab.ui.behaviours import MAX_UPLOAD_BYTES, inner_screen, timer
from boardlab.ui.markup import Child
from boardlab.ui.screen import Host, Message, Screen, action
from boardlab.ui.table import autosave, panels, scene, setup
from boardlab.ui.table.fields import Name, Value, put
from boardlab.ui.table.looks import Looks
from boardlab.ui.table.shared import SharedGame, reopened
from boardlab.ui.table.side import Side
from boardlab.ui.table.state import TableState

_SHEETS = [
    Path(__file__).with_name(f"{name}.css") for name in ("pieces", "board", "table", "coach")
]


class TableScreen(Screen):
    """tabs: the names of those that are offered; all by default."""

    UNPROMPTED = frozenset({"step", "work", "point"})

    def __init__(
        self,
        host: Host,
        game: Game[Any],
        *,
        looks: Looks | None = None,
        tabs: Collection[str] | None = None,
    ) -> None:
        super().__init__(host)
        self.looks: Looks = looks or game.SPEC.part("looks")
        self.STYLES = [*_SHEETS, *self.looks.styles]
        self._tabs = tabs
        self._sit_down(game)

    @classmethod
    def new(cls, host: Host, game: object, board: object = None, rules: object = None) -> Self:
        """A person against bots. The last game is offered too, if it is unfinished."""
        kind = game_type(game)
        screen = cls(host, setup.first_game(kind, language(host.viewer.lang), board, rules))
        latest = next(autosave.kept_games(host.store, kind.SPEC.name), None)
        screen._offered = None if latest and latest.over else latest
        return screen

    @property
    def game(self) -> Game[Any]:
        return self.shared.game

    def close(self) -> None:
        super().close()
        self.shared.close()

    def handle(self, message: Message, content: bytes = b"") -> None:
        # A cell may be playing this game in another thread.
        with self.game.journal.lock:
            super().handle(message, content)

    # Moves

    @action
    def move(self, move: dict[str, Any], seat: int, revision: str) -> None:
        self._check_fresh(revision)
        self.shared.act(msgspec.convert(move, self.game.SPEC.moves), seat)

    @action
    def submit(self, form: Name, revision: str) -> None:
        self._check_fresh(revision)
        table, forms = self.table, {**panels.FORMS, **self.looks.forms}
        seat = table.seat if table.dialog else self.game.journal.open_decision().seat
        self.shared.act(forms[one_of(form, "form", forms)](table), seat)

    @action
    def step(self, revision: str) -> None:
        """Every view of the table asks for a bot's step; the first to ask gets it."""
        if revision == self.shared.revision and self._step_due is not None:
            self.shared.step()

    @action
    def undo(self) -> None:
        self.shared.undo()

    @action
    def fast_forward(self, turns: Literal[10, 100, 1000]) -> None:
        self.table.dialog = self.table.covered = ""
        if self.shared.turns_to_spare > 0:
            self.shared.fast_forward(turns, self.host.offload)

    @action
    def pause(self) -> None:
        self.shared.set_paused(not self.shared.paused)

    def _check_fresh(self, revision: str) -> None:
        if revision != self.shared.revision:
            raise BoardlabError(Phrase("table.stale"))

    def _follow(self) -> None:
        with self.showing_errors(), self.game.journal.lock:
            if self._followed != self.shared.revision:
                self._followed, self._offered = self.shared.revision, None
                self._clear_away()
                self._autosave.write(self.game.journal.pack())
        self.host.redraw()

    def _clear_away(self) -> None:
        """A dialog stays for more of the same business, but not in the way of a new question."""
        table, decision = self.table, self.game.decision
        table.typed.pop("", None)
        table.question += 1
        asked, self._asked = (
            self._asked,
            decision and (self.game.turn, decision.kind, decision.seat),
        )
        for name, dialog in self.looks.dialogs.items():
            if any(event.kind == dialog.done_by for event in self.shared.fresh):
                table.typed.pop(name, None)
                asked = None
        if asked != self._asked:
            table.dialog = table.covered = ""

    # What is open

    @action
    def dialog(self, name: Name, square: int | None = None, seat: int | None = None) -> None:
        table = self.table
        # A bot's step may have ended the game, or this player's part in it, just before the click.
        if seat is not None and (self.game.over or seat not in table.own_seats):
            raise BoardlabError(Phrase("table.stale"))
        if name and name not in self.looks.dialogs:
            raise BadInput(Phrase("base.bad_message"))
        table.seat = table.seat if seat is None else seat
        table.square = table.square if square is None else self._on_board(square)
        table.open(name)

    @action
    def field(self, name: Name, value: Value) -> None:
        if name == "lang":
            self.viewer.lang = language(value).code
        elif name == "seat":
            seats = {str(seat): seat for seat in self.table.own_seats}
            self.table.seat = seats.get(str(value), self.table.seat)
        else:
            put(self.table.choices if name.startswith("tab.") else self.table.values, name, value)

    @action
    def tab(self, name: Name) -> None:
        self._side.choose(name)

    @action
    def point(self, square: int) -> None:
        self.table.pointed = self._on_board(square)

    @action
    def work(self, number: int) -> None:
        self._side.work(self.host, number)

    def _on_board(self, square: int) -> int:
        return square % len(self.game.board.squares)

    # Other games

    @action
    def set_up(self) -> None:
        self.inner["setup"] = setup.SetUp(
            self.host, self.looks, self.table, self._leave_set_up, self.resume
        )

    @action
    def resume(self, key: Name) -> None:
        self._open(autosave.read_kept(self.host.store, key), key, replaces=key)

    @action
    def dismiss(self) -> None:
        self._offered = None

    @action
    def upload(self, file: str, size: int, content: bytes) -> None:
        file = file[:100]
        if size > MAX_UPLOAD_BYTES:
            raise BadInput(Phrase("table.too_large", file=file, most=MAX_UPLOAD_BYTES // 10**6))
        self._open(saves.unpack(decode_text(content), file), file)

    @action
    def download(self) -> None:
        game = self.game
        self.host.download(f"{game.SPEC.name}-{game.seed}-{game.turn}.json", game.journal.pack())

    def _open(self, saved: saves.Saved, file: str, replaces: str | None = None) -> None:
        if saved.game != self.game.SPEC.name:
            raise BadInput(Phrase("table.other_game", file=file))
        self._leave_set_up(reopened(type(self.game), saved, file), replaces)
        self.error = " ".join(map(self.say.show, self.game.journal.notices)) or self.error

    def _leave_set_up(self, game: Game[Any] | None, replaces: str | None = None) -> None:
        self.inner.clear()
        if game:
            chosen = self._side.chosen
            self.shared.close()
            self._sit_down(game, replaces)
            self._side.choose(chosen)
            with self.showing_errors():
                self._autosave.write(game.journal.pack())

    def _sit_down(self, game: Game[Any], replaces: str | None = None) -> None:
        self.shared: SharedGame[Game[Any]] = SharedGame(game)
        self.table = TableState(self.shared, self.viewer)
        self._side = Side(self.table, self.looks, self._tabs)
        self._autosave = autosave.Autosave(self.host.store, game.SPEC.name, replaces)
        self._offered: autosave.Kept | None = None
        self._followed, decision = self.shared.revision, game.decision
        self._asked = decision and (game.turn, decision.kind, decision.seat)
        self.shared.watchers.append(self._follow)

    # Showing

    @property
    def _step_due(self) -> int | None:
        return None if self.inner or self.table.dialog else self.shared.step_due_ms()

    def parts(self) -> Mapping[str, Child]:
        if self.inner:
            return {"page": inner_screen("setup")}
        table, looks, revision = self.table, self.looks, self.shared.revision
        with self.game.journal.lock:
            due = self._step_due
            return {
                "page": scene.page(table, looks),
                **self.memo("board", self._side, lambda: scene.board(table, looks)),
                **self.memo("position", revision, lambda: scene.position(table, looks)),
                "offer": self._offered and setup.offer(self.say, self._offered),
                "middle": scene.middle(table, looks),
                "toolbar": scene.toolbar(table),
                "pace": scene.pace(table),
                "bots": due is not None and timer(due, {"type": "step", "revision": revision}),
            }

    def slow_parts(self) -> Mapping[str, Child]:
        with self.game.journal.lock:
            return {} if self.inner else self.memo("side", self._side.sources, self._side.parts)
