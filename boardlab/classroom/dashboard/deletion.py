"""Deleting a class for good. It says beforehand all that goes."""

from collections.abc import Mapping

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.classroom.dashboard.showing import class_label
from boardlab.classroom.model.classes import Classes
from boardlab.ui.markup import Child, button, el
from boardlab.ui.panels import Fields, PanelScreen, ask
from boardlab.ui.screen import Host, action


class Deletion(PanelScreen):
    def __init__(self, host: Host, classes: Classes, id: int) -> None:
        super().__init__(host)
        self._classes, self._live = classes, classes.get(id)
        self.watch(self._live.overseers)

    @action
    def delete(self, fields: Fields) -> None:
        name = class_label(self._live.name, self.say)
        if fields.get("sure", "").strip().casefold() != name.casefold():
            raise BadInput(Phrase("classroom.delete.not_sure", name=name))
        self._classes.erase(self._live.id)

    def parts(self) -> Mapping[str, Child]:
        say, name = self.say, class_label(self._live.name, self.say)
        counts = self._live.contents().items()
        form = el(
            "form.bl-fields",
            ask(say("classroom.delete.type_name", name=name), "sure"),
            button(say("classroom.delete.title"), None),
            send={"type": "delete"},
        )
        page = el(
            "div.bl-stack",
            el("p", say("classroom.delete.about", name=name)),
            el("ul", (el("li", say(f"classroom.delete.{kind}", count=n)) for kind, n in counts)),
            form,
        )
        return {"page": page}
