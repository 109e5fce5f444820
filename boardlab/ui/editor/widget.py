"""The widget: it takes the page's clicks and keystrokes to the draft, and the draft to the page."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import anywidget
import msgspec
import traitlets

from boardlab._base.errors import BadInput, BoardlabError, one_of, whole_number
from boardlab._base.files import FilePath, decode_text
from boardlab._base.text import Phrase
from boardlab._games import game_type, games_with
from boardlab.engine.boards import MAX_BOARD_BYTES, parse_board, shipped_boards
from boardlab.ui.editor import keeping, panel
from boardlab.ui.editor.draft import Draft, Origins, Step
from boardlab.ui.editor.forms import Form, relabelled
from boardlab.ui.editor.picture import VIEWS, Picture
from boardlab.ui.editor.workshop import Workshop
from boardlab.ui.markup import Child, button, el
from boardlab.widgets.base import Message, Widget, bundle
from boardlab.widgets.playing import play


class BoardEditor(Widget):
    """Change a board of "monopoly" or "firstflat" by clicking, and see its exact chain follow.

    board: the name or file of the board to start from.

    The widget's `board` attribute is the last good board, for `board=` anywhere.
    """

    _esm = bundle(
        "dom.js",
        "patch.js",
        "board.js",
        "editor.js",
        "base.css",
        "../table/pieces.css",
        "../table/table.css",
        "../table/board.css",
        "../firstflat/home.css",
        "editor.css",
    )

    # JSON, each sent only when it changes.
    _drawing = traitlets.Unicode().tag(sync=True)
    _scene = traitlets.Unicode().tag(sync=True)
    #: The game table, while the board is being played.
    _table: Any = anywidget.WidgetTrait().tag(sync=True)

    def __init__(
        self, game: str = "monopoly", board: FilePath | object | None = None, lang: str = "en"
    ) -> None:
        spec = game_type(one_of(game, "The game", games_with("editor"))).SPEC
        self._workshop: Workshop = spec.part("editor")
        self._kit = game_type(game).SPEC
        start = Step.of(self._kit.board_and_rules(board, None)[0])
        super().__init__(lang)
        self._draft = Draft(self._workshop.spelt_out(start))
        self._chosen, self._tab = 1, panel.SQUARE_TAB
        self._view, self._habit = VIEWS[0], self._workshop.HABITS[0]
        self._folder, self._file = keeping.Folder(), self.say("editor.first_name", game=game)
        self._replacing = self._notice = ""
        #: Counts the changes after which a field's path may mean another square or card.
        self._revision = 0
        self._drafts = keeping.Drafts(game)
        self._offered = self._drafts.latest(self._kit.board_type)
        self._played: Any = None
        with self.showing_errors():
            self._show()

    @property
    def board(self) -> Any:
        return self._draft.now.board

    def close(self) -> None:
        if getattr(self, "_played", None):
            self._played.close()
        super().close()

    def __repr__(self) -> str:
        return f"<{self._kit.name} board editor>"

    # Changing the board

    def _on_field(self, message: Message) -> None:
        name, value, step = message["name"], message["value"], self._draft.now
        if name == "habit":
            self._habit = one_of(value, name, self._workshop.HABITS)
            self._show()
        elif name == "file":
            self._file, self._replacing = value, ""
            self._show()
        else:
            with self._editing(message):
                self._draft.change(
                    lambda table: self._workshop.set(table, name, value, step),
                    typing_in=name if message.get("typed") else None,
                )

    def _on_add(self, message: Message) -> None:
        step = self._draft.now
        with self._editing():
            self._draft.change(lambda table: self._workshop.add(table, message["list"], step))

    def _on_remove(self, message: Message) -> None:
        key, at = message["path"].split(".")
        with self._editing(message, shifts=True):
            self._draft.change(lambda table: self._workshop.remove(table, key, int(at)))

    def _on_rearrange(self, message: Message) -> None:
        remarks: list[Phrase | None] = []
        with self._editing(message, shifts=True):
            order, chosen = _reordered(len(self.board.squares), message["square"], message["how"])
            try:
                self._draft.rearrange(
                    order, lambda table: remarks.append(self._workshop.rearrange(table, order))
                )
            except BadInput as error:
                raise BadInput(
                    Phrase("editor.refused", cause=self._in_labels(error.message))
                ) from error
            self._chosen, self._notice = chosen, self.say.show(remarks[0] or "")

    def _on_undo(self, message: Message) -> None:
        with self._editing(shifts=True):
            self._draft.undo()

    def _on_redo(self, message: Message) -> None:
        with self._editing(shifts=True):
            self._draft.redo()

    @contextmanager
    def _editing(self, message: Message | None = None, shifts: bool = False) -> Iterator[None]:
        """With a message, the change is refused if the page that sent it was out of date."""
        if message is not None and message["revision"] != self._revision:
            raise BoardlabError(Phrase("editor.stale"))
        before, self._notice = self.board, ""
        yield
        self._revision += shifts
        self._chosen = min(self._chosen, len(self.board.squares) - 1)
        self._offered, self._replacing = None, ""
        self._show()
        if self.board != before:
            self._drafts.keep(self._draft.now)

    # What is shown

    def _on_choose(self, message: Message) -> None:
        self._chosen = min(message["square"], len(self.board.squares) - 1)
        self._tab = panel.SQUARE_TAB
        self._show()

    def _on_tab(self, message: Message) -> None:
        known = (panel.SQUARE_TAB, panel.FILE_TAB, *self._workshop.TABS)
        self._tab = one_of(message["name"], "tab", known)
        self._show()

    def _on_view(self, message: Message) -> None:
        self._view = one_of(message["name"], "view", VIEWS)
        self._show()

    def _on_play(self, message: Message) -> None:
        """A game goes on where it was left, unless the board has changed since."""
        board = self._good_board()
        if self._played is None or self._played.game.board != board:
            earlier, self._played = self._played, play(self._kit.name, self.lang, board=board)
            # The table would offer an earlier game, which was played on another board.
            self._played.screen.dismiss()
            if earlier:
                earlier.close()
        self._table = self._played

    def _on_edit(self, message: Message) -> None:
        self._table = None

    # Files

    def _on_save(self, message: Message) -> None:
        name = keeping.file_name(self._file)
        content = keeping.file_content(self._good_board(), name)
        if message.get("replace") != name and self._folder.holds_another(name):
            self._replacing, self._notice = name, ""
        else:
            self._folder.write(name, content)
            self._replacing, self._notice = "", self.say("editor.saved", file=name)
        self._show()

    def _on_download(self, message: Message) -> None:
        name = keeping.file_name(self._file)
        content = keeping.file_content(self._good_board(), name)
        self.send({"type": "download", "file": name, "view": message["view"]}, [content])

    def _on_open(self, message: Message) -> None:
        if "shipped" in message:
            source: FilePath = one_of(message["shipped"], "board", shipped_boards(self._kit.name))
        else:
            source = self._folder.path(one_of(message["file"], "file", self._folder.files()))
        self._open(Step.of(self._kit.board_and_rules(source, None)[0]), message.get("file"))

    def _on_upload(self, message: Message) -> None:
        file = message["file"]
        if message["size"] > MAX_BOARD_BYTES:
            raise BadInput(Phrase("engine.file.too_large", file=file, most=MAX_BOARD_BYTES // 1000))
        text = decode_text(b"".join(message.get("buffers", ())))
        self._open(Step.of(parse_board(text, file, self._kit.board_type)), file)

    def _on_resume(self, message: Message) -> None:
        if self._offered:
            path, step = self._offered
            self._drafts = keeping.Drafts(self._kit.name, replaces=path)
            self._open(step)

    def _on_dismiss(self, message: Message) -> None:
        self._offered = None
        self._show()

    def _open(self, step: Step, file: str | None = None) -> None:
        with self._editing(shifts=True):
            self._draft.go(self._workshop.spelt_out(step))
            self._tab, self._file = panel.SQUARE_TAB, file or self._file

    def _good_board(self) -> Any:
        if self._draft.now.mistake:
            raise BadInput(Phrase("editor.mend_first"))
        return self.board

    # Showing

    def _show(self) -> None:
        say, step = self.say, self._draft.now
        picture = Picture(self._workshop, step, self._habit, say)
        mistake = step.mistake and say("editor.mistake", cause=self._in_labels(step.mistake))
        drawing = {"drawing": picture.drawing(), "middle": picture.ring.middle}
        scene = {
            "revision": self._revision,
            "label": say.show(step.board.name),
            "overlay": picture.overlay(self._view),
            "targets": picture.targets(self._chosen),
            "middle": picture.middle(self._view, self._chosen),
            "offer": self._offered and panel.offer(say, self._offered[1].board.name),
            "toolbar": panel.toolbar(self._draft, say),
            "tabs": panel.tabs(self._workshop, self._tab, say),
            "form": el("div.bl-editor-form", self._form(picture), key=self._tab),
            "mistake": mistake,
            "notice": self._notice,
            "back": button(say("editor.back"), {"type": "edit"}),
            "maxUpload": MAX_BOARD_BYTES,
        }
        with self.hold_sync():
            self._drawing, self._scene = (msgspec.json.encode(p).decode() for p in (drawing, scene))

    def _in_labels(self, mistake: object) -> object:
        return relabelled(mistake, self._workshop.LOOKS.texts)

    def _form(self, picture: Picture) -> Child:
        form = Form(self._draft.now, self.say)
        if self._tab == panel.SQUARE_TAB:
            return panel.square(self._workshop, form, self._chosen, picture.name(self._chosen))
        if self._tab != panel.FILE_TAB:
            return self._workshop.tab(form, self._tab)
        shipped = {
            name: self.say.show(self._kit.board_and_rules(name, None)[0].name)
            for name in shipped_boards(self._kit.name)
        }
        return panel.files(form, self._file, self._replacing, shipped, self._folder.files())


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
