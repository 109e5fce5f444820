"""A class as its teacher sees it: the way in, the switches for the whole room, and the tabs."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import get_args

from boardlab._base.errors import one_of
from boardlab.classroom.dashboard.class_screen import ClassScreen
from boardlab.classroom.dashboard.keeping import Keeping
from boardlab.classroom.dashboard.lesson import LessonTab
from boardlab.classroom.dashboard.roll import Roll
from boardlab.classroom.dashboard.tables import TablesTab
from boardlab.classroom.model.live_class import LiveClass, Slide
from boardlab.ui.markup import Child, button, el, labelled, row, select
from boardlab.ui.panels import card, toggle
from boardlab.ui.screen import Host, action

_TABS = {"lesson": LessonTab, "tables": TablesTab, "students": Roll, "keeping": Keeping}


class ClassPage(ClassScreen):
    def __init__(self, host: Host, live: LiveClass, invitation: Callable[[str], Child]) -> None:
        super().__init__(host, live)
        self._invitation = invitation

    _tab = ""

    @action
    def tab(self, name: str) -> None:
        self._tab = one_of(name, "tab", _TABS)

    @action
    def pause(self, on: bool) -> None:
        self.live.set_paused(on)

    @action
    def close_door(self, on: bool) -> None:
        self.live.change(door_open=not on)

    @action
    def hide_names(self, on: bool) -> None:
        self.live.change(names_hidden=on)

    @action
    def slide(self, value: Slide) -> None:
        self.live.change(slide=value, quoted=None)

    def parts(self) -> Mapping[str, Child]:
        say, live = self.say, self.live
        chosen = self._tab = self._tab or live.plan.doing
        tabs = (
            button(
                say(f"server.tab.{name}"),
                {"type": "tab", "name": name},
                aria_pressed=name == chosen,
            )
            for name in _TABS
        )
        trouble = say.show(live.records.trouble)
        page = el(
            "main.bl-stack",
            trouble and el("p.bl-error", trouble, role="alert"),
            el("div.bl-columns", card(None, self._invitation(live.code)), self._switches()),
            el("nav.bl-tabs-row", tabs),
            self.nest("tab", partial(_TABS[chosen], self.host, live), chosen),
        )
        return {"page": page}

    def _switches(self) -> Child:
        say, live, plan = self.say, self.live, self.live.plan
        here = sum(id in live.presence for id in live.students)
        slides = {name: say(f"server.slide.{name}") for name in get_args(Slide)}
        projector = el(
            "a.bl-button",
            say("server.class.projector"),
            href=f"teacher?projector={live.id}&lang={say.code}",
            target="_blank",
        )
        return card(
            say("server.class.here", here=here, joined=len(live.students)),
            row(
                toggle(
                    say(f"server.class.{'go_on' if plan.paused else 'pause'}"), plan.paused, "pause"
                ),
                toggle(
                    say(f"server.class.{'close_door' if plan.door_open else 'open_door'}"),
                    not plan.door_open,
                    "close_door",
                ),
            ),
            el(
                "div.bl-fields",
                projector,
                labelled(
                    say("server.class.slide"),
                    select("slide", plan.slide, slides, live={"type": "slide"}),
                ),
                toggle(say("server.class.hide_names"), plan.names_hidden, "hide_names"),
            ),
        )
