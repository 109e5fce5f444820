"""The class's own tab: exporting everything, renaming it, and deleting it for good."""

import re
from collections.abc import Mapping

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.classroom.dashboard.class_export import workbook_job
from boardlab.classroom.dashboard.class_screen import ClassScreen
from boardlab.ui.markup import Child, button, el, row
from boardlab.ui.panels import Fields, ask, card
from boardlab.ui.screen import action


class Keeping(ClassScreen):
    _exporting = False

    @action
    def export(self) -> None:
        name = re.sub(r"\W+", "-", self.live.kept.name).strip("-")

        def hand_over(content: bytes) -> None:
            self._exporting = False
            self.host.download(f"boardlab-{name}.xlsx", content)

        self.host.offload(workbook_job(self.live, self.say), hand_over)
        self._exporting = True

    @action
    def rename(self, fields: Fields) -> None:
        self.live.rename_class(fields.get("name", ""))

    @action
    def delete(self, fields: Fields) -> None:
        if fields.get("sure", "").strip().casefold() != self.live.kept.name.casefold():
            raise BadInput(Phrase("server.keeping.not_sure", name=self.live.kept.name))
        self.live.erase()

    def parts(self) -> Mapping[str, Child]:
        say, name = self.say, self.live.kept.name
        export = row(
            button(say("server.keeping.export"), {"type": "export"}, primary=True),
            self._exporting and el("span", say("server.keeping.exporting"), role="status"),
        )
        rename = el(
            "form.bl-fields",
            ask(say("server.office.class_name"), "name", name, maxlength=30),
            button(say("server.rename"), None),
            send={"type": "rename"},
        )
        delete = el(
            "form.bl-fields",
            ask(say("server.keeping.type_name", name=name), "sure"),
            button(say("server.keeping.delete"), None),
            send={"type": "delete"},
        )
        page = el(
            "div.bl-stack",
            card(say("server.keeping.export"), el("p", say("server.keeping.about_export")), export),
            card(say("server.rename"), rename),
            card(say("server.keeping.delete"), el("p", say("server.keeping.about_delete")), delete),
        )
        return {"page": page}
