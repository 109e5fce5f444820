"""The editor's "Save or open" page, as a screen inside it."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from boardlab._base.errors import BadInput, one_of
from boardlab._base.store import Store
from boardlab._base.text import Phrase
from boardlab._games import game_type, games_with
from boardlab.engine.boards import MAX_BOARD_BYTES, shipped_boards
from boardlab.ui import markup
from boardlab.ui.behaviours import upload_button
from boardlab.ui.editor import keeping
from boardlab.ui.editor.draft import Draft, Step
from boardlab.ui.markup import Child, button, el, note, row
from boardlab.ui.screen import Host, Screen, action
from boardlab.ui.table import pieces


class Files(Screen):
    """folder: the owner's own, to save in. Anyone else's boards go into the host's store."""

    STYLES = (Path(pieces.__file__).with_suffix(".css"), Path(__file__).with_name("editor.css"))

    def __init__(
        self, host: Host, draft: Draft, show: Callable[[Step], None], folder: Store | None
    ) -> None:
        super().__init__(host)
        self._draft, self._show, self._guest = draft, show, folder is None
        self._boards = keeping.BoardFolder(folder or host.store, "." if folder else "boards")
        self._typed: str | None = None
        self._replacing = self._saved = ""

    @property
    def _name(self) -> str:
        usual = self.say("editor.first_name", game=self._draft.now.game)
        return usual if self._typed is None else self._typed

    def forget_last_save(self) -> None:
        self._replacing = self._saved = self.error = ""

    @action
    def field(self, value: str) -> None:
        self._typed = value[: 2 * keeping.MAX_FILE_NAME]
        self.forget_last_save()

    @action
    def save(self, replace: str = "") -> None:
        name, boards = keeping.file_name(self._name), self._boards
        board = self._draft.good_board()
        self.forget_last_save()

        def write(content: bytes) -> None:
            if self._guest and len({name, *boards.files()}) > keeping.MAX_GUESTS_BOARDS:
                raise BadInput(Phrase("editor.shelf_full", most=keeping.MAX_GUESTS_BOARDS))
            boards.write(name, content)
            self._saved = name

        if replace != name and boards.holds_another(name):
            self._replacing = name
        else:
            self.host.offload(partial(keeping.file_content, board, name), write)

    @action
    def download(self) -> None:
        name = keeping.file_name(self._name)
        job = partial(keeping.file_content, self._draft.good_board(), name)
        self.host.offload(job, partial(self.host.download, name))

    @action
    def open_shipped(self, game: str, name: str) -> None:
        spec = game_type(one_of(game, "game", games_with("editor"))).SPEC
        board, _ = spec.board_and_rules(one_of(name, "board", shipped_boards(game)), None)
        self._open(None, (game, board))

    @action
    def open_saved(self, file: str) -> None:
        content = self._boards.read(one_of(file, "file", self._boards.files())) or b""
        self.upload(file, len(content), content)

    @action
    def upload(self, file: str, size: int, content: bytes) -> None:
        file = file[: 2 * keeping.MAX_FILE_NAME]
        keeping.check_size(max(size, len(content)), file)
        job = partial(keeping.read_any_board, content, file, self._draft.now.game)
        self.host.offload(job, partial(self._open, file))

    @action
    def resume(self, key: str) -> None:
        draft = next((draft for draft in self._drafts() if draft.key == key), None)
        if draft is None:
            raise BadInput(Phrase("editor.draft_gone"))
        self._show(keeping.take_draft(self.host.store, draft))

    def _open(self, file: str | None, opened: tuple[str, Any]) -> None:
        self._typed = file
        self._show(Step.of(*opened))

    def _drafts(self) -> Iterator[keeping.KeptDraft]:
        for game in games_with("editor"):
            yield from keeping.kept_drafts(self.host.store, game)

    def _text(self, key: str, /, **values: object) -> str:
        return self.say(f"editor.{key}", **values)

    def parts(self) -> Mapping[str, Child]:
        return {"page": el("div.bl-editor-form", self._saving(), self._opening())}

    def _saving(self) -> Iterator[Child]:
        where = "_here" if self._guest else ""
        field = markup.text_field(
            "file", self._name, maxlength=keeping.MAX_FILE_NAME, data_wide=True
        )
        download = button(self._text("download"), {"type": "download"})
        buttons = el("div.bl-toolbar", button(self._text(f"save{where}"), None), download)
        yield el("h3", self._text("heading.save"))
        yield el(
            "form", markup.labelled(self._text("file_name"), field), buttons, send={"type": "save"}
        )
        if self._replacing:
            replace = button(self._text("replace"), {"type": "save", "replace": self._replacing})
            yield el(
                "div.bl-offer", self._text("exists", file=self._replacing), replace, role="status"
            )
        saved = self._saved and self._text(f"saved{where}", file=self._saved)
        yield el("div.bl-editor-notice", saved, role="status")

    def _opening(self) -> Iterator[Child]:
        yield el("h3", self._text("heading.open"))
        yield row(
            upload_button(self._text("upload"), {"type": "upload"}, ".toml,.txt", MAX_BOARD_BYTES),
            (button(name, {"type": "open_saved", "file": name}) for name in self._boards.files()),
        )
        for game in games_with("editor"):
            read = game_type(game).SPEC.board_and_rules
            yield row(
                el("b", self.say(f"simulation.choice.{game}")),
                (
                    button(
                        self.say.show(read(name, None)[0].name),
                        {"type": "open_shipped", "game": game, "name": name},
                    )
                    for name in shipped_boards(game)
                ),
            )
        yield note(self._text("open_note"))
        if drafts := sorted(self._drafts(), key=lambda draft: draft.when, reverse=True):
            yield el("h3", self._text("heading.drafts"))
            yield row(
                button(
                    f"{self.say.show(name)}, {when:%Y-%m-%d %H:%M}", {"type": "resume", "key": key}
                )
                for key, _, name, when in drafts
            )
