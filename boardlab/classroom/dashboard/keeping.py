"""The class's own tab: exporting it, renaming it, removing it, and deleting it for good."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Literal

from boardlab.classroom.dashboard.class_screen import ClassScreen
from boardlab.classroom.dashboard.deletion import Deletion
from boardlab.classroom.dashboard.export import csv_job, workbook_job
from boardlab.classroom.dashboard.showing import class_label
from boardlab.classroom.model import limits
from boardlab.classroom.model.classes import Classes
from boardlab.classroom.model.live_class import LiveClass
from boardlab.ui.behaviours import inner_screen
from boardlab.ui.markup import Child, button, el, row
from boardlab.ui.panels import Fields, ask, card
from boardlab.ui.screen import Host, action


class Keeping(ClassScreen):
    def __init__(self, host: Host, live: LiveClass, classes: Classes) -> None:
        super().__init__(host, live)
        self._classes, self._exporting = classes, False
        self.inner["deletion"] = Deletion(host, classes, live.id)

    @action
    def export(self, kind: Literal["xlsx", "csv"]) -> None:
        name = re.sub(r"\W+", "-", class_label(self.live.name, self.say)).strip("-")
        gather = partial(workbook_job if kind == "xlsx" else csv_job, self.live, self.say)

        def finish() -> None:
            self._exporting = False

        def hand_over(content: bytes) -> None:
            finish()
            self.host.download(f"boardlab-{name}.{kind}", content)

        def steps() -> Iterator[None]:
            with self.showing_errors():
                job = yield from gather()
                self.host.offload(job, hand_over, finish)
                return
            finish()

        if not self._exporting:
            self._exporting = True
            self.live.records.backlog.run(object(), steps(), self.host.redraw)

    @action
    def rename(self, fields: Fields) -> None:
        self._classes.rename(self.live.id, fields.get("name", ""))

    @action
    def remove(self) -> None:
        self._classes.set_removed(self.live.id, True)

    def parts(self) -> Mapping[str, Child]:
        say, name = self.say, class_label(self.live.name, self.say)
        words = say.section("classroom.keeping")
        export = row(
            button(words["xlsx"], {"type": "export", "kind": "xlsx"}, primary=True),
            button(words["csv"], {"type": "export", "kind": "csv"}),
            el("span", self._exporting and words["exporting"], role="status"),
        )
        rename = el(
            "form.bl-fields",
            ask(say("classroom.classes.name"), "name", name, maxlength=limits.CLASS_NAME_LETTERS),
            button(say("server.rename"), None),
            send={"type": "rename"},
        )
        remove = button(words["remove"], {"type": "remove"})
        page = el(
            "div.bl-stack",
            card(words["export"], el("p", words["about_export"]), export),
            card(say("server.rename"), rename),
            card(words["remove"], el("p", words["about_remove"]), remove),
            card(say("classroom.delete.title"), inner_screen("deletion")),
        )
        return {"page": page}
