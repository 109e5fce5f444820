"""The widget: it takes the page's clicks to the game, and the game's changes to the page."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
import traitlets

from boardlab._base.errors import BadInput, BoardlabError, BotError, language, one_of
from boardlab._base.files import decode_text
from boardlab._base.text import Phrase
from boardlab.engine import saves
from boardlab.engine.game import Game
from boardlab.engine.steps import Move
from boardlab.ui.markup import Element, button, el, note
from boardlab.ui.table import autosave, pacing, scene, setup
from boardlab.ui.table.looks import Looks, Tab
from boardlab.ui.table.state import TableState
from boardlab.widgets.base import MAX_UPLOAD_BYTES, Message, Widget, bundle, figure_json

_SENDING_SECONDS, _SENDING_PLOTLY_SECONDS = 0.003, 0.03


class GameTable(Widget):
    """A game to play, with its live charts. `game` is the game at the table now."""

    _esm = bundle(
        "dom.js",
        "plot.js",
        "patch.js",
        "board.js",
        "tokens.js",
        "table.js",
        "base.css",
        "../table/table.css",
        "../table/board.css",
        "../firstflat/home.css",
        "../table/coach.css",
    )

    _UNPROMPTED = frozenset({"ready", "step", "work", "point", "clock"})

    # JSON, each sent only when it changes. The scene goes first, so that no chart delays it.
    _board = traitlets.Unicode().tag(sync=True)
    _marks = traitlets.Unicode().tag(sync=True)
    _scene = traitlets.Unicode().tag(sync=True)
    _side = traitlets.Unicode().tag(sync=True)
    _figure = traitlets.Unicode().tag(sync=True)

    _table: TableState[Game[Any]]
    _setup: setup.SetUp | None
    #: What the game was asking when the open dialog was opened.
    _asked: object

    def __init__(
        self, looks: Looks, game: Game[Any], lang: str = "en", offer: bool = False
    ) -> None:
        super().__init__(lang)
        self._looks = looks
        self._tab_name = ""
        self._in_own_call = False
        self._seat(game)
        latest = autosave.kept_games(game.SPEC.name, 1) if offer else []
        self._offered = next((kept for kept in latest if not kept.over), None)
        with self.showing_errors():
            self._show_play()

    @property
    def game(self) -> Game[Any]:
        return self._table.game

    def close(self) -> None:
        self._unseat()
        super().close()

    def __repr__(self) -> str:
        return f"<{self.game.SPEC.name} table>"

    # Moves

    def _on_move(self, message: Message) -> None:
        self._check_fresh(message)
        self._act(msgspec.convert(message["move"], self.game.SPEC.moves), message["seat"])

    def _on_submit(self, message: Message) -> None:
        self._check_fresh(message)
        self._act(*self._looks.form_move(self._table, message["form"]))

    def _on_step(self, message: Message) -> None:
        """Every view of the table asks for a bot's step; the first to ask gets it."""
        if message["revision"] != self._revision or not self._bots_may_play:
            return
        try:
            with self._playing():
                self.game.step()
        except BotError:
            # Nothing would ask for this step again, and the bot would seem to think for ever.
            self._table.paused = True
            self._show_scene()
            raise

    def _on_undo(self, message: Message) -> None:
        table = self._table
        with self._playing():
            if not table.extras_only:
                self.game.undo()
            table.extra_games.clear()
            table.extras_only = False

    def _on_fast_forward(self, message: Message) -> None:
        with self._playing():
            self._offered, self._table.dialog = None, ""
            pacing.fast_forward(self._table, message["turns"])

    def _act(self, move: Move, seat: int) -> None:
        with self._playing():
            self.game.act(move, seat)
            self._offered = None

    def _check_fresh(self, message: Message) -> None:
        if message["revision"] != self._revision:
            raise BoardlabError(Phrase("table.stale"))

    @contextmanager
    def _playing(self) -> Iterator[None]:
        self._in_own_call = True
        try:
            with pacing.paced(self.game):
                yield
        finally:
            self._in_own_call = False
        self._changed()

    def _follow(self) -> None:
        """The game was moved by a script, or at another table."""
        if not self._in_own_call:
            with self.showing_errors():
                self._changed()

    def _changed(self) -> None:
        table = self._table
        table.values, table.draft = {}, None
        if not self.game.over:
            table.extra_games.clear()
            table.extras_only = False
        # A dialog stays for more of the same business, but not in the way of a new question.
        if self._question != self._asked or not table.about.get("stays"):
            table.dialog = ""
        try:
            self._show()
        finally:
            self._autosave.write(self.game.journal.pack())

    # What is open

    def _on_dialog(self, message: Message) -> None:
        # A bot's step may have ended the game, or this player's part in it, just before the click.
        if "seat" in message and (self.game.over or message["seat"] not in self._table.humans):
            raise BoardlabError(Phrase("table.stale"))
        self._table.open(message["name"], message)
        self._asked = self._question
        self._show_scene()

    def _on_field(self, message: Message) -> None:
        name, value = message["name"], message["value"]
        if name == "lang":
            self.lang = language(value).code
        elif name.startswith("tab."):
            self._table.choices[name] = value
            self._show_side()
        else:
            if self._setup:
                self._setup.change(name, value)
            elif name.startswith("about."):
                self._table.about[name.removeprefix("about.")] = value
            else:
                self._table.values[name] = value
            self._show_scene()

    def _on_ready(self, message: Message) -> None:
        """The first chart waits for this, so that it is worked out while the page loads plotly."""
        time.sleep(_SENDING_PLOTLY_SECONDS)
        self._show_side()

    def _on_tab(self, message: Message) -> None:
        self._tab_name = one_of(message["name"], "tab", self._tabs)
        self._show_side()

    def _on_point(self, message: Message) -> None:
        self._table.pointed = message["square"]
        self._show_side()

    def _on_work(self, message: Message) -> None:
        """As with steps, only the first view to ask is served, or requests would pile up."""
        if message["slice"] == self._shown and self._tab.is_busy(self._table):
            self._tab.work(self._table)
            self._show_side()

    def _on_clock(self, message: Message) -> None:
        """A view made after the last move would count down from the time that was left then."""
        self._show_scene()

    def _on_pause(self, message: Message) -> None:
        self._table.paused = not self._table.paused
        self._show_scene()

    @traitlets.observe("lang")
    def _translate(self, change: object) -> None:
        if hasattr(self, "_table"):
            self._table.say = self.say
            self._show(board=True)

    # Other games

    def _on_setup(self, message: Message) -> None:
        self._setup = (
            None if message.get("close") else setup.SetUp(self._looks, self.game, self.say)
        )
        self._show_scene()

    def _on_start(self, message: Message) -> None:
        if self._setup:
            game = self._setup.start()
            game.paced = False
            self._seat(game)
            self._changed()

    def _on_resume(self, message: Message) -> None:
        file = message["file"]
        self._open(autosave.read_kept(self.game.SPEC.name, file), file, replaces=file)

    def _on_dismiss(self, message: Message) -> None:
        self._offered = None
        self._show_scene()

    def _on_upload(self, message: Message) -> None:
        file = message["file"]
        if message["size"] > MAX_UPLOAD_BYTES:
            raise BadInput(Phrase("table.too_large", file=file, most=MAX_UPLOAD_BYTES // 10**6))
        content = b"".join(message.get("buffers", ()))
        self._open(saves.unpack(decode_text(content), file), file)

    def _on_download(self, message: Message) -> None:
        name = f"{self.game.SPEC.name}-{self.game.seed}-{self.game.turn}.json"
        self.send(
            {"type": "download", "file": name, "view": message["view"]}, [self.game.journal.pack()]
        )

    def _open(self, saved: saves.Saved, file: str, replaces: str | None = None) -> None:
        if saved.game != self.game.SPEC.name:
            raise BadInput(Phrase("table.other_game", file=file))
        self._seat(pacing.reopened(saved, file), replaces)
        self._changed()
        self.error = " ".join(self.say.show(notice) for notice in self.game.journal.notices)

    def _seat(self, game: Game[Any], replaces: str | None = None) -> None:
        self._unseat()
        self._table = TableState(game, self.say)
        self._ring = self._looks.ring(game.board)
        self._made_tabs: dict[str, Tab] = {}
        self._autosave = autosave.Autosave(game.SPEC.name, replaces)
        self._game_id, self._drawn_id = secrets.token_hex(4), ""
        self._seen, self._shown = len(self._table.events), 0
        self._asked = self._setup = None
        self._offered = None
        game.journal.watchers.append(self._follow)

    def _unseat(self) -> None:
        if hasattr(self, "_table") and self._follow in self.game.journal.watchers:
            self.game.journal.watchers.remove(self._follow)

    # Showing

    @property
    def _revision(self) -> str:
        return f"{self._game_id}/{self.game.journal.revision}"

    @property
    def _question(self) -> object:
        decision = self.game.decision
        return self.game.turn, decision and (decision.kind, decision.seat)

    @property
    def _tabs(self) -> dict[str, Tab]:
        if not self._made_tabs:
            self._made_tabs = {name: tab() for name, tab in self._looks.tabs().items()}
        return self._made_tabs

    @property
    def _tab(self) -> Tab:
        return self._tabs.get(self._tab_name) or next(iter(self._tabs.values()))

    @property
    def _bots_may_play(self) -> bool:
        held = self._table.paused or self._setup or self._table.dialog
        return self._table.bot_is_waiting and not held

    def _show(self, board: bool = False) -> None:
        self._show_play(board)
        # The kernel sends from another thread, which would wait its turn behind the chart.
        time.sleep(_SENDING_SECONDS)
        self._show_side()

    def _show_play(self, board: bool = False) -> None:
        if board or self._drawn_id != self._game_id:
            self._board = _json(scene.board(self._table, self._looks, self._ring))
            self._drawn_id = self._game_id
        self._marks = _json(el("g", self._looks.marks(self._table, self._ring), aria_hidden=True))
        self._show_scene()

    def _show_scene(self) -> None:
        table, looks, ring = self._table, self._looks, self._ring
        pause = scene.bot_pause(table, looks, self._seen)
        self._scene = _json(
            {
                "revision": self._revision,
                "tokens": scene.tokens(table, looks, ring, self._seen),
                "players": scene.players(table, looks),
                "offer": self._offer(),
                "middle": scene.middle(table, looks),
                "toolbar": scene.toolbar(table),
                "pace": scene.pace(table, pacing.can_go_on(table)),
                "setup": self._setup and self._setup.form(self.say),
                "botPause": pause if self._bots_may_play else None,
                "maxUpload": MAX_UPLOAD_BYTES,
            }
        )
        self._seen = len(table.events)

    def _show_side(self) -> None:
        table, tab = self._table, self._tab
        try:
            figure = tab.figure(table)
            text, overlay = (
                el("div", tab.text(table), key=self._tab_name),
                el("g", tab.overlay(table, self._ring), aria_hidden=True),
            )
        except BadInput as refusal:
            # A model may refuse an own board as too large. The game goes on without that chart.
            figure, text, overlay = None, el("div", note(self.say.show(refusal.message))), el("g")
        buttons = (
            button(
                self.say(other.LABEL),
                {"type": "tab", "name": name},
                role="tab",
                aria_selected=other is tab,
            )
            for name, other in self._tabs.items()
        )
        self._shown += 1
        side = {
            "log": scene.log(table, self._looks),
            "tabs": el("div.bl-tabs", buttons, role="tablist"),
            "text": text,
            "overlay": overlay,
            "followsPointer": tab.FOLLOWS_POINTER,
            # A new number each time, so that the page hears of every slice of work.
            "busy": self._shown if tab.is_busy(table) else None,
        }
        with self.hold_sync():
            self._side, self._figure = _json(side), "" if figure is None else figure_json(figure)

    def _offer(self) -> Element | None:
        if self._offered is None:
            return None
        say = self.say
        return el(
            "div.bl-offer",
            el("span", say("table.offer", game=setup.describe(say, self._offered))),
            button(say("table.resume"), {"type": "resume", "file": self._offered.file}),
            button("✕", {"type": "dismiss"}, aria_label=say("table.close")),
        )


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
