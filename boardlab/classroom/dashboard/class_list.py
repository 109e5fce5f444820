"""A teacher's classes: opening and making one, those that were removed, and the backup."""

from collections.abc import Callable, Mapping
from functools import partial

from boardlab.classroom.dashboard.backups import Backups
from boardlab.classroom.dashboard.deletion import Deletion
from boardlab.classroom.dashboard.showing import class_label
from boardlab.classroom.model import limits
from boardlab.classroom.model.classes import Classes, Listed
from boardlab.ui.markup import Child, button, el, row
from boardlab.ui.panels import Fields, PanelScreen, ask, card
from boardlab.ui.screen import Host, action


class ClassList(PanelScreen):
    def __init__(self, host: Host, classes: Classes, opened: Callable[[int], None]) -> None:
        super().__init__(host)
        self._classes, self._opened = classes, opened
        #: The removed class whose deletion waits to be confirmed.
        self._doomed: int | None = None

    @action
    def open_class(self, id: int) -> None:
        self._opened(id)

    @action
    def new_class(self, fields: Fields) -> None:
        self._opened(self._classes.create(fields.get("name", "")))

    @action
    def bring_back(self, id: int) -> None:
        self._classes.set_removed(id, False)
        self._opened(id)

    @action
    def ask_to_delete(self, id: int) -> None:
        self._doomed = None if id == self._doomed else id

    def parts(self) -> Mapping[str, Child]:
        say, classes, removed = self.say, self._classes.all(), self._classes.all(removed=True)
        buttons = (
            button(class_label(one.name, say), {"type": "open_class", "id": one.id})
            for one in classes
        )
        field = ask(
            say("classroom.classes.name"),
            "name",
            required=True,
            maxlength=limits.CLASS_NAME_LETTERS,
            placeholder="9.b",
        )
        make = button(say("classroom.classes.make"), None, primary=True)
        own = card(
            say("classroom.classes.yours"),
            el("div.bl-choices", buttons) if classes else el("p", say("classroom.classes.none")),
            el("form.bl-fields", field, make, send={"type": "new_class"}),
        )
        doomed = next((one.id for one in removed if one.id == self._doomed), None)
        deleting = partial(Deletion, self.host, self._classes, doomed) if doomed else None
        question = self.nest("deletion", deleting, doomed)
        entries = el("ul.bl-people", map(self._removed, removed))
        backups = self.nest("backups", partial(Backups, self.host, self._classes))
        page = el(
            "main.bl-stack",
            own,
            bool(removed) and card(say("classroom.classes.removed"), entries, question),
            card(say("classroom.backup.title"), backups, key="backups"),
        )
        return {"page": page}

    def _removed(self, listed: Listed) -> Child:
        say, name = self.say, class_label(listed.name, self.say)

        def offer(key: str, kind: str) -> Child:
            send = {"type": kind, "id": listed.id}
            return button(say(key), send, aria_label=f"{say(key)}: {name}")

        back = offer("classroom.bring_back", "bring_back")
        return el("li", el("b", name), row(back, offer("classroom.delete.ask", "ask_to_delete")))
