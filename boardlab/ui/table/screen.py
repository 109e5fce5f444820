"""The table's screen: it takes a viewer's clicks to the game, and the game's changes to them."""

import zlib
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, Self

import msgspec

from boardlab._base.errors import BadInput, BoardlabError, language, one_of
from boardlab._base.files import decode_text
from boardlab._base.text import Phrase
from boardlab._games import game_type
from boardlab.engine import saves
from boardlab.engine.game import Game
from boardlab.engine.steps import Decision, Move
from boardlab.ui.behaviours import MAX_UPLOAD_BYTES, inner_screen, tab_memory, timer
from boardlab.ui.markup import Child, Part
from boardlab.ui.page import encoded
from boardlab.ui.screen import Host, Message, Screen, action
from boardlab.ui.table import autosave, drafts, panels, scene, setup
from boardlab.ui.table.fields import Name, Value, put
from boardlab.ui.table.looks import Looks, looks_of
from boardlab.ui.table.shared import SharedGame, reopened
from boardlab.ui.table.side import Side
from boardlab.ui.table.state import TableState

SHEETS = [Path(__file__).with_name(f"{name}.css") for name in ("pieces", "board", "table", "coach")]

# A save too, as its seed would tell the dice to come.
_IN_CHARGE_ONLY = {
    "undo",
    "fast_forward",
    "pause",
    "look_back",
    "set_up",
    "resume",
    "upload",
    "download",
}
#: Each move stores the whole game, so a longer one would hold up a server.
MAX_GUESTS_TURNS = 6_000
_POSITIONS_REMEMBERED = 20
_DRAFT = "boardlab table draft"


class TableScreen(Screen):
    """compact: for a lesson. The game is only played: no set-up, undo, files or autosave.
    tabs: the names of those that are offered; all by default. With none, no odds are shown at all.

    A viewer with `seats` moves for those alone, and the host paces the bots.
    """

    UNPROMPTED = frozenset({"step", "work", "point", "recall_game", "recall_draft"})

    #: The earlier turn that is being looked at, and the unfinished game that is on offer.
    _past: TableState[Game[Any]] | None
    _offered: autosave.Kept | None

    def __init__(
        self,
        host: Host,
        game: Game[Any] | SharedGame[Any],
        *,
        looks: Looks | None = None,
        compact: bool = False,
        tabs: Collection[str] | None = None,
    ) -> None:
        super().__init__(host)
        spec = (game.game if isinstance(game, SharedGame) else game).SPEC
        self.looks: Looks = looks or looks_of(spec)
        self.STYLES = [*SHEETS, *self.looks.styles]
        self._compact, self._tabs = compact, tabs
        #: The name under which the browser tab remembers the game for a reload, if it does.
        self._remembered_as = ""
        #: Until this viewer does something, their tab may bring back a draft.
        self._untouched = True
        self._sit_down(game)

    @classmethod
    def new(cls, host: Host, game: object, board: object = None, rules: object = None) -> Self:
        """A person against bots. The last game is offered too, if it is unfinished."""
        kind = game_type(game)
        screen = cls(host, setup.first_game(kind, language(host.viewer.lang), board, rules))
        latest = next(autosave.kept_games(host.store, kind.SPEC.edition), None)
        screen._offered = None if latest and latest.over else latest
        # In a notebook, running the cell again asks for a new game.
        if host.viewer.role != "owner":
            # A link to another board must not lead to this one's game.
            linked = zlib.crc32(saves.encode([board, rules]))
            screen._remembered_as = f"boardlab game {kind.SPEC.edition} {linked}"
        return screen

    @property
    def game(self) -> Game[Any]:
        return self.shared.game

    @property
    def is_self_contained(self) -> bool:
        return self.viewer.seats is not None

    def close(self) -> None:
        super().close()
        self.shared.watchers.discard(self._follow)
        if self._made_shared:
            self.shared.close()

    def handle(self, message: Message, content: bytes = b"") -> None:
        if str(message.get("type")) in _IN_CHARGE_ONLY and not self.table.in_charge:
            self.error = Phrase("table.not_here")
            return
        self._untouched &= str(message.get("type")) in self.UNPROMPTED
        # A cell may be playing this game in another thread.
        with self.game.journal.lock:
            super().handle(message, content)

    # Moves

    @action
    def move(self, move: dict[str, Any], seat: int, revision: str) -> None:
        self._check_may_move(seat, revision)
        try:
            made = msgspec.convert(move, self.game.SPEC.moves)
        except msgspec.ValidationError as error:
            raise BadInput(Phrase("base.bad_message")) from error
        # Only the clock may say that time is up.
        if isinstance(made, self.game.journal.referee.NEWS):
            raise BadInput(Phrase("base.bad_message"))
        self._act(made, seat)

    @action
    def submit(self, form: Name, revision: str) -> None:
        table, forms = self.table, {**panels.FORMS, **self.looks.forms}
        seat = table.seat if table.dialog else self.game.journal.open_decision().seat
        self._check_may_move(seat, revision)
        self._act(forms[one_of(form, "form", forms)](table), seat)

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
        game = self.game
        if self.viewer.role != "owner" and not game.over and game.turn >= MAX_GUESTS_TURNS:
            raise BadInput(Phrase("table.far_enough", most=MAX_GUESTS_TURNS))
        if self.shared.turns_to_spare > 0:
            self.shared.fast_forward(turns, self.host.offload)

    @action
    def pause(self) -> None:
        self.shared.set_paused(not self.shared.paused)

    @action
    def look_back(self, value: Name) -> None:
        """Show the start of an earlier turn. Any other value comes back to the present."""
        table, before = self.table, self._past

        def show(game: Game[Any]) -> None:
            earlier = SharedGame(game)
            earlier.note_fresh(since=len(before.events if before else game.journal.events))
            self._past = TableState(earlier, self.viewer, is_past=True, choices=table.choices)
            self.host.redraw()

        table.dialog = table.covered = ""
        if value.isdecimal() and 1 <= int(value) <= self.game.turn:
            self.shared.replay(int(value), self.host.offload, show)
        else:
            self._past = None

    def _check_may_move(self, seat: int, revision: str) -> None:
        """Among several viewers, a move still counts if others' moves have left it its meaning."""
        shared, now = self.viewer.seats is not None, self._question
        if not self.table.may_move(seat):
            raise BoardlabError(Phrase("table.paused" if self.shared.paused else "table.not_yours"))
        stepping_in = now is not None and now[1].seat != seat
        counts = shared and revision in self._seen and (stepping_in or self._seen[revision] == now)
        if revision != self.shared.revision and not counts:
            raise BoardlabError(Phrase("table.stale"))

    def _act(self, move: Move, seat: int) -> None:
        self.shared.act(move, seat)
        self._seen = {self.shared.revision: self._question}
        self.table.clear_answer()

    @property
    def _question(self) -> tuple[int, Decision] | None:
        decision = self.game.decision
        return (self.game.turn, decision) if decision else None

    def _follow(self) -> None:
        with self.showing_errors(), self.game.journal.lock:
            if self.shared.revision not in self._seen:
                *_, before = self._seen.values()
                earlier = list(self._seen.items())[-_POSITIONS_REMEMBERED:]
                self._seen = dict(earlier) | {self.shared.revision: self._question}
                self._offered = self._past = None
                self._clear_away(before)
                if self.table.in_charge:
                    self._autosave.follow(self.game)
        if self.viewer.seats is None:
            # A lesson's step around the table may show its game too.
            self.host.redraw()
        else:
            self.host.redraw_only(self)

    def _clear_away(self, before: tuple[int, Decision] | None) -> None:
        """A dialog makes way for a new question, unless it would vanish from under a finger."""
        table, now = self.table, self._question
        if now != before:
            table.clear_answer()
        topics = [asked and (asked[0], asked[1].kind, asked[1].seat) for asked in (before, now)]
        seats = self.viewer.seats
        makes_way = seats is None or not now or (self.shared.mover in seats and table.is_asked)
        if topics[0] != topics[1] and makes_way:
            table.dialog = table.covered = ""
        own = {
            event.kind for event in self.shared.fresh if table.seat in (event.player, event.other)
        }
        is_out = self.game.journal.referee.state.out[table.seat]
        for name, dialog in self.looks.dialogs.items():
            if dialog.done_by in own or (dialog.for_seat and is_out):
                table.typed.pop(name, None)
                table.covered = "" if table.covered == name else table.covered
                if table.dialog == name:
                    table.open("")

    # What is open

    @action
    def dialog(self, name: Name, square: int | None = None, seat: int | None = None) -> None:
        table = self.shown
        if name and name not in self.looks.dialogs:
            raise BadInput(Phrase("base.bad_message"))
        if name and self.looks.dialogs[name].for_seat:
            # A bot's step may have ended the game, or this player's part, just before the click.
            if self.game.over or seat is None or seat not in table.own_seats:
                raise BoardlabError(Phrase("table.stale"))
            table.seat = seat
        table.square = table.square if square is None else self._on_board(square)
        table.open(name, covers=bool(name) and self.looks.dialogs[name].covers)

    @action
    def field(self, name: Name, value: Value) -> None:
        if name == "lang":
            self.viewer.lang = language(str(value)).code
            self.host.redraw()
        elif name == "seat":
            seats = {str(seat): seat for seat in self.table.own_seats}
            self.table.seat = seats.get(str(value), self.table.seat)
        else:
            self.table.read = self.shared.revision
            put(self.table.choices if name.startswith("tab.") else self.table.values, name, value)

    @action
    def tab(self, name: Name) -> None:
        self._side.choose(name)

    @action
    def point(self, square: int) -> None:
        self.shown.pointed = self._on_board(square)

    @action
    def work(self, number: int) -> None:
        self._side.work(self.shown, self.host, number)

    def _on_board(self, square: int) -> int:
        ring = self.looks.ring
        return square % len(ring.layout(self.game.board).cells) if ring else 0

    # Other games

    @action
    def set_up(self) -> None:
        self.shared.run_clock(False)
        self.inner["setup"] = setup.SetUp(
            self.host, self.looks, self.game, self._leave_set_up, self.resume
        )

    @action
    def resume(self, key: Name) -> None:
        self._open(autosave.read_kept(self.host.store, self.game.SPEC.edition, key), key, key)

    @action
    def recall_game(self, value: Name) -> None:
        if self._remembered_as and self._untouched:
            # The game may have been deleted, or continued in another tab.
            with suppress(BadInput):
                self.resume(value)

    @action
    def recall_draft(self, value: str) -> None:
        if self._untouched:
            drafts.restore(self.table, self.looks, value)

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

    def _open(self, saved: saves.Saved, file: str, key: str = "") -> None:
        if saved.game != self.game.SPEC.name:
            raise BadInput(Phrase("table.other_game", file=file))
        self._change_game(reopened(type(self.game), saved, file), key)
        self.error = " ".join(map(self.say.show, self.game.journal.notices))
        if self._remembered_as and not key:
            self._autosave.write(self.game)

    def _leave_set_up(self, game: Game[Any] | None) -> None:
        self.inner.clear()
        self.shared.run_clock(True)
        if game:
            self._change_game(game)
            with self.showing_errors():
                self._autosave.write(game)

    def _change_game(self, game: Game[Any], key: str = "") -> None:
        chosen = self._side.chosen
        self.close()
        self.inner.clear()
        self._sit_down(game, key)
        self._side.choose(chosen)

    def _sit_down(self, game: Game[Any] | SharedGame[Any], key: str = "") -> None:
        self.shared: SharedGame[Game[Any]] = (
            game if isinstance(game, SharedGame) else SharedGame(game)
        )
        self._made_shared = self.shared is not game
        in_charge = self.viewer.seats is None and not self._compact
        shows_odds = self._tabs is None or bool(self._tabs)
        self.table = TableState(self.shared, self.viewer, in_charge, shows_odds)
        self._side = Side(self.looks, self._tabs)
        self._autosave = autosave.Autosave(self.host.store, self.game, key)
        self._past = self._offered = None
        #: What was asked in each position since this viewer's last move, by revision.
        self._seen = {self.shared.revision: self._question}
        self.shared.watchers.add(self._follow)

    # Showing

    @property
    def shown(self) -> TableState[Game[Any]]:
        return self._past or self.table

    @property
    def _step_due(self) -> int | None:
        held = self.inner or self._past or self.table.dialog or self.viewer.seats is not None
        return None if held else self.shared.step_due_ms()

    def parts(self) -> Mapping[str, Part]:
        if self.inner:
            return {"page": inner_screen("setup")}
        table, looks = self.shown, self.looks
        revision = table.shared.revision
        with self.game.journal.lock:
            due, position = self._step_due, (revision, self.viewer.seats, self.shared.absent)
            return {
                "page": table.once("page", lambda: encoded(scene.page(table))),
                **self.memo("board", self._side, lambda: scene.board(table, looks)),
                **self.memo("position", position, lambda: scene.position(table, looks)),
                "offer": self._offered and setup.offer(self.say, self._offered),
                "middle": self._middle(),
                "toolbar": table.in_charge and scene.toolbar(self.table),
                "pace": table.in_charge and scene.pace(self.table),
                "past": table.is_past and scene.past(table, self.game.turn),
                "bots": due is not None and timer(due, {"type": "step", "revision": revision}),
                "memory": self._memory(),
            }

    def _middle(self) -> Part:
        table = self.shown
        if table.dialog or self.viewer.seats is None:
            return scene.middle(table, self.looks)
        # A look at another chart leaves it as it is.
        sources = table.shared.revision, table.own_seats, table.shared.paused, dict(table.values)
        clock = round(table.game.seconds_left or 0)
        return self.memo(
            "middle", (sources, clock), lambda: encoded(scene.middle(table, self.looks))
        )

    def _memory(self) -> Child:
        """The browser tab keeps what a reload or a restarted server would lose."""
        if self._remembered_as:
            key = self._autosave.key or (None if self._untouched else "")
            return tab_memory(self._remembered_as, key, {"type": "recall_game"})
        if self.viewer.seats:
            draft = drafts.packed(self.table) or (None if self._untouched else "")
            recall = {"type": "recall_draft"}
            return self.memo("draft", draft, lambda: tab_memory(_DRAFT, draft, recall))
        return None

    def slow_parts(self) -> Mapping[str, Part]:
        if self.inner:
            return {}
        with self.game.journal.lock:
            return self._side.parts(self.shown)
