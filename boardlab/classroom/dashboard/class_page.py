"""A class as its teacher sees it: the room's switches where phones can join, and the tabs."""

from collections.abc import Callable, Mapping
from functools import partial

from boardlab._base.errors import one_of
from boardlab._base.text import Phrase
from boardlab._base.timers import Debounced
from boardlab.classroom.dashboard.class_screen import ClassScreen, Setting
from boardlab.classroom.dashboard.gradebook import Bookmark, GradebookTab
from boardlab.classroom.dashboard.keeping import Keeping
from boardlab.classroom.dashboard.lesson import LessonTab
from boardlab.classroom.dashboard.roll import Roll
from boardlab.classroom.dashboard.room import Room
from boardlab.classroom.dashboard.tables import TablesTab
from boardlab.classroom.model.live_class import LiveClass
from boardlab.ui.behaviours import inner_screen, tab_memory
from boardlab.ui.markup import Child, button, el
from boardlab.ui.screen import Host, Message, Screen, action

#: A notebook looks this often at a class that a server is teaching.
_FOLLOWING_SECONDS = 5


class ClassPage(ClassScreen):
    UNPROMPTED = frozenset({"recall"})

    def __init__(self, host: Host, live: LiveClass, setting: Setting) -> None:
        super().__init__(host, live)
        self._setting, self._bookmark = setting, Bookmark()
        self._tab: str = live.plan.doing if setting.served else "lesson"
        self._look_again = Debounced(host.call_later, _FOLLOWING_SECONDS, host.redraw)
        #: False until she chooses a tab, or the page says which one it showed before a reload.
        self._has_chosen = setting.afresh
        self._room = Room(host, live, setting.invitation) if setting.invitation else None
        if self._room:
            self.inner["room"] = self._room

    def close(self) -> None:
        self._look_again.cancel()
        super().close()

    @action
    def tab(self, name: str) -> None:
        self._tab, self._has_chosen = one_of(name, "tab", self._tabs()), True
        self._setting = self._setting._replace(afresh=False)

    @action
    def recall(self, value: str) -> None:
        if value in self._tabs():
            self.tab(value)

    def parts(self) -> Mapping[str, Child]:
        say, live, tabs = self.say, self.live, self._tabs()
        chosen = self._tab if self._tab in tabs else "lesson"
        buttons = (
            button(
                say(f"classroom.tab.{name}"),
                {"type": "tab", "name": name},
                aria_pressed=name == chosen,
            )
            for name in tabs
        )
        # The gradebook needs a year's marks. A lesson can begin with its own.
        needed = live if chosen == "gradebook" else live.lesson(live.plan.lesson)
        loaded = self.has_loaded((say.code, chosen), needed.load(say.code))
        inside = self.nest("tab", tabs[chosen] if loaded else None, chosen)
        notices = live.damage(live.used_so_far()) if loaded else []
        if live.lock.held_by_a_server:
            notices.insert(0, Phrase("classroom.open.on_the_server"))
            self._look_again()
        if self._room:
            self._room.brief = chosen in ("gradebook", "keeping")
        kept = chosen if self._has_chosen else None
        page = el(
            "main.bl-stack",
            el("nav.bl-tabs-row", buttons, key="tabs"),
            self._room is not None and inner_screen("room"),
            (el("p.bl-warning", say.show(notice)) for notice in notices),
            inside or el("p.bl-waiting", say("classroom.reading"), role="status"),
        )
        memory = tab_memory(f"boardlab tab {live.id}", kept, {"type": "recall"})
        return {"page": [page, self._setting.served and memory]}

    def _tabs(self) -> dict[str, Callable[[], Screen]]:
        host, live, setting = self.host, self.live, self._setting
        tables = TablesTab if setting.served else _TablesToLookAt
        tabs: dict[str, Callable[[], Screen] | None] = {
            "lesson": partial(LessonTab, host, live, setting),
            "tables": partial(tables, host, live) if setting.served or live.plan.tables else None,
            "students": partial(Roll, host, live) if setting.served or live.roll else None,
            "gradebook": partial(GradebookTab, host, live, setting.served, self._bookmark),
            "keeping": partial(Keeping, host, live, setting.classes),
        }
        return {name: make for name, make in tabs.items() if make}


class _TablesToLookAt(TablesTab):
    """Games are played on a server alone, so elsewhere nothing of them can be changed."""

    def handle(self, message: Message, content: bytes = b"") -> None:
        if message.get("type") == "look_on":
            super().handle(message, content)
        else:
            self.error = Phrase("classroom.open.tables")
