"""The teacher's screen, the same in every host: her classes, or one of them."""

from collections.abc import Mapping
from functools import partial

from boardlab._base.text import Phrase
from boardlab.classroom.dashboard.class_list import ClassList
from boardlab.classroom.dashboard.class_page import ClassPage
from boardlab.classroom.dashboard.class_screen import Setting
from boardlab.classroom.dashboard.preferences import remember
from boardlab.classroom.dashboard.showing import class_label
from boardlab.classroom.model.live_class import LiveClass
from boardlab.ui.behaviours import tab_memory
from boardlab.ui.markup import Child, Element, button, el
from boardlab.ui.panels import PanelScreen
from boardlab.ui.screen import Host, action


class TeacherScreen(PanelScreen):
    def __init__(self, host: Host, setting: Setting, opened: int | None = None) -> None:
        super().__init__(host)
        #: They stay in view, such as that nothing can be saved.
        self.notices: list[str | Phrase] = []
        self._setting, self._classes = setting, setting.classes
        #: The id of the open class; 0 for the list, and None until the tab has said where it was.
        self._opened = opened
        self.watch(self._classes.records.watchers)
        self.watch(self._classes.records.access)

    @property
    def shows_a_class(self) -> bool:
        return self._classes.has(self._opened)

    @action
    def open_class(self, value: str) -> None:
        self._open(int(value) if value.isdecimal() and len(value) < 19 else 0)

    def parts(self) -> Mapping[str, Child]:
        say, live = self.say, self._class()
        if live is None:
            inside = self.nest("inside", partial(ClassList, self.host, self._classes, self._open))
            look, bar = "div.bl-narrow", self.bar(say("server.office.title"))
        else:
            inside = self.nest("inside", partial(ClassPage, self.host, live, self._setting), live)
            back = button(say("classroom.classes.yours"), {"type": "open_class", "value": ""})
            look, bar = "div.bl-wide", self.bar(class_label(live.name, say), back)
        place = None if self._opened is None else str(self._opened or "")
        memory = self._setting.served and tab_memory(
            "boardlab class", place, {"type": "open_class"}
        )
        return {"page": [el(look, bar, self._notices(), inside), memory]}

    def bar(self, title: Child, *more: Child) -> Element:
        if self._setting.framed:
            return el("header.bl-bar", el("h1", title), more)
        return super().bar(title, *more)

    def _open(self, id: int) -> None:
        self._opened = id
        if id and not self._setting.served:
            remember(self._classes, opened=id)

    def _class(self) -> LiveClass | None:
        if not (self._opened and self.shows_a_class):
            return None
        live = self._classes.get(self._opened)
        live.refresh()
        return live

    def _notices(self) -> Child:
        records = self._classes.records
        held_up = records.held_up and Phrase("classroom.held_up", file=records.path)
        said = filter(None, [*self.notices, records.serving and records.trouble, held_up])
        return [el("p.bl-warning", self.say.show(notice), role="alert") for notice in said]
