"""The editor's screen: it takes clicks and keystrokes to the draft, and the draft to the page."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from boardlab._base.errors import BadInput, BoardlabError, one_of, whole_number
from boardlab._base.store import Store
from boardlab._base.text import Phrase, Translated
from boardlab._games import game_type, games_with
from boardlab.ui.behaviours import inner_screen, slot
from boardlab.ui.editor import keeping, panel
from boardlab.ui.editor.draft import Draft, Origins, Step
from boardlab.ui.editor.files import Files
from boardlab.ui.editor.forms import Form, check_offered, relabelled
from boardlab.ui.editor.picture import VIEWS, Picture, heats
from boardlab.ui.editor.workshop import Workshop, both_languages, workshop_of
from boardlab.ui.markup import Child, Element, button, el
from boardlab.ui.offloaded import Offloaded
from boardlab.ui.screen import Host, Screen, action
from boardlab.ui.table import pieces, setup
from boardlab.ui.table.screen import TableScreen

_SHEETS = (
    *(Path(pieces.__file__).with_name(name) for name in ("pieces.css", "board.css")),
    Path(__file__).with_name("editor.css"),
)


class EditorScreen(Screen):
    """folder: where the owner's boards are saved. With none, they go into the host's store."""

    def __init__(
        self, host: Host, game: str | None = None, board: object = None, folder: Store | None = None
    ) -> None:
        super().__init__(host)
        games = games_with("editor")
        game = one_of(games[0] if game is None else game, Phrase("engine.input.game"), games)
        spec = game_type(game).SPEC
        board, _ = spec.board_and_rules(board, None)
        self.draft = Draft(workshop_of(game).spelt_out(Step.of(game, board)))
        self._files = Files(host, self.draft, self._open, folder)
        self._table: TableScreen | None = None
        self._heats = Offloaded(host, heats)
        self._chosen, self._view, self._habit = 1, VIEWS[0], ""
        self._tab = panel.SQUARE_TAB
        self._notice: Phrase | None = None
        #: Counts the changes after which a field's path may mean another square or card.
        self._revision = 0
        self._offered = next(keeping.kept_drafts(host.store, game), None)
        self._follow_the_board()

    @property
    def _workshop(self) -> Workshop:
        return workshop_of(self.draft.now.game)

    def close(self) -> None:
        if self._table:
            self._table.close()

    # Changing the board

    @action
    def field(self, name: str, value: str | bool, revision: int, typed: bool = False) -> None:
        step = self.draft.now
        with self._editing(revision):
            check_offered(self._form(), name, value)
            self.draft.change(
                lambda data: self._workshop.set(data, name, value, step), name if typed else None
            )

    @action
    def add(self, path: str, revision: int) -> None:
        step = self.draft.now
        with self._editing(revision):
            check_offered(self._form(), f"add {path}")
            self.draft.change(lambda data: self._workshop.add(data, path, step))

    @action
    def remove(self, path: str, revision: int) -> None:
        with self._editing(revision, shifts=True):
            check_offered(self._form(), f"remove {path}")
            key, at = path.split(".")
            self.draft.change(lambda data: self._workshop.remove(data, key, int(at)))

    @action
    def rearrange(self, square: int, how: str, revision: int) -> None:
        with self._editing(revision, shifts=True):
            order, chosen = _reordered(len(self.draft.now.origins), square, how)
            try:
                remark = self.draft.rearrange(order, self._workshop.rearrange)
            except BadInput as error:
                cause = self._in_labels(error.message)
                raise BadInput(Phrase("editor.refused", cause=cause)) from error
            self._chosen, self._notice = chosen, remark

    @action
    def undo(self, redo: bool = False) -> None:
        with self._editing(self._revision, shifts=True):
            (self.draft.redo if redo else self.draft.undo)()

    def _open(self, step: Step) -> None:
        with self._editing(self._revision, shifts=True):
            self.draft.go(workshop_of(step.game).spelt_out(step))
            self.tab(panel.SQUARE_TAB)

    @contextmanager
    def _editing(self, revision: int, shifts: bool = False) -> Iterator[None]:
        """The change is refused if the page that sent it was out of date."""
        if revision != self._revision:
            raise BoardlabError(Phrase("editor.stale"))
        before, self._notice = self.draft.now, None
        yield
        self._revision += shifts
        self._offered = None
        self._files.forget_last_save()
        self._follow_the_board()
        now = self.draft.now
        if now.key == before.key and now.board != before.board:
            keeping.keep_draft(self.host.store, now)

    def _follow_the_board(self) -> None:
        """It may have fewer squares now, or be another game's."""
        workshop = self._workshop
        self.STYLES = (*_SHEETS, *workshop.LOOKS.styles)
        self._chosen = min(self._chosen, len(self.draft.now.origins) - 1)
        if self._habit not in workshop.HABITS:
            self._habit = workshop.HABITS[0]
        if self._tab not in (panel.FILE_TAB, *workshop.TABS):
            self._tab = panel.SQUARE_TAB

    # What is shown

    @action
    def choose(self, square: int) -> None:
        self._chosen = max(0, min(square, len(self.draft.now.origins) - 1))
        self.tab(panel.SQUARE_TAB)

    @action
    def tab(self, name: str) -> None:
        self._tab = one_of(name, "tab", (panel.SQUARE_TAB, panel.FILE_TAB, *self._workshop.TABS))
        self.inner = {"files": self._files} if name == panel.FILE_TAB else {}

    @action
    def view(self, name: str) -> None:
        self._view = one_of(name, "view", VIEWS)

    @action
    def habit(self, value: str) -> None:
        self._habit = one_of(value, "habit", self._workshop.HABITS)

    @action
    def play(self) -> None:
        """A game goes on where it was left, unless the board has changed since."""
        board, original = self.draft.good_board(), self.draft.now.original
        if board != original and board.name == original.name:
            # Its game is offered again by the board's name, and must not pass for the original's.
            name = Translated(**both_languages(Phrase("editor.edited", name=board.name)))
            board = replace(board, name=name)
        if self._table is None or self._table.game.board != board:
            game = setup.first_game(game_type(self.draft.now.game), self.say, board, None)
            self.close()
            self._table = TableScreen(self.host, game)
        self.inner = {"table": self._table}

    @action
    def resume(self, wanted: bool) -> None:
        offered, self._offered = self._offered, None
        if offered and wanted:
            self._files.resume(offered.key)

    def parts(self) -> Mapping[str, Child]:
        say, step = self.say, self.draft.now
        if "table" in self.inner:
            back = button(say("editor.back"), {"type": "tab", "name": self._tab})
            return {"page": el("div.bl-editor-playing", back, inner_screen("table"))}
        picture = Picture(step, None, say)
        layers = (slot(name, "g") for name in ("drawing", "overlay", "targets"))
        board = el(
            "div.bl-board",
            picture.ring.frame(say.show(step.board.name), layers),
            slot("middle", "div.bl-editor-middle", style=picture.ring.inset),
            data_shaded=self._view in ("heat", "change"),
        )
        return {
            "page": el("div.bl-editor", el("div.bl-editor-layout", board, self._side())),
            "drawing": self.memo("drawing", step.board, picture.drawing),
            "targets": picture.targets(self._chosen),
        }

    def slow_parts(self) -> Mapping[str, Child]:
        step = self.draft.now
        found = self._heats(step.game, step.board, step.original, self._habit)
        picture = Picture(step, found, self.say)
        middle = picture.middle(self._view, self._chosen, self._habit)
        return {"overlay": picture.overlay(self._view), "middle": middle}

    def _side(self) -> Element:
        say, mistake = self.say, self.draft.now.mistake
        said = say("editor.mistake", cause=self._in_labels(mistake)) if mistake else ""
        form = el("div.bl-editor-form", self._form(), stamp={"revision": self._revision})
        return el(
            "div.bl-editor-side",
            self._offered and panel.offer(say, self._offered.name),
            panel.toolbar(self.draft, say),
            panel.tabs(self._workshop, self._tab, say),
            el("div.bl-editor-scroll", form, role="tabpanel", key=self._tab),
            el("div.bl-error.bl-editor-mistake", said, role="alert", key="mistake"),
            el("div.bl-editor-notice", say.show(self._notice or ""), role="status", key="notice"),
            key="side",
        )

    def _in_labels(self, mistake: object) -> object:
        return relabelled(mistake, self._workshop.LOOKS.texts)

    def _form(self) -> Child:
        form = Form(self.draft.now, self.say)
        if self._tab == panel.FILE_TAB:
            return [inner_screen("files")]
        if self._tab == panel.SQUARE_TAB:
            return panel.square(self._workshop, form, self._chosen)
        return self._workshop.tab(form, self._tab)


def _reordered(size: int, square: int, how: str) -> tuple[Origins, int]:
    """Where each square of the new ring stands now, and which of them to show."""
    order: list[int | None] = list(range(size))
    whole_number(square, "square", 0, size - 1)
    if one_of(how, "how", ("insert", "delete", "earlier", "later")) == "insert":
        order.insert(square + 1, None)
        return tuple(order), square + 1
    del order[square]
    if how != "delete":
        order.insert(square + (1 if how == "later" else -1), square)
    return tuple(order), order.index(square) if square in order else square
