"""A class as its teacher sees it: the way in, the switches for the whole room, and the tabs."""

from collections.abc import Mapping
from functools import partial
from typing import get_args

from boardlab._base.errors import one_of
from boardlab.hosts.server.frame import card, toggle
from boardlab.hosts.server.school.live_class import Slide
from boardlab.hosts.server.teacher.class_screen import ClassScreen
from boardlab.hosts.server.teacher.keeping import Keeping
from boardlab.hosts.server.teacher.lesson import LessonTab
from boardlab.hosts.server.teacher.roll import Roll
from boardlab.hosts.server.teacher.tables import TablesTab
from boardlab.ui.markup import Child, button, el, labelled, row, select
from boardlab.ui.screen import action

_TABS = {"lesson": LessonTab, "tables": TablesTab, "students": Roll, "keeping": Keeping}


class ClassPage(ClassScreen):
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
        trouble = say.show(self.school.records.trouble)
        page = el(
            "main.bl-stack",
            trouble and el("p.bl-error", trouble, role="alert"),
            el("div.bl-columns", card(None, self.invitation(live.code)), self._switches()),
            el("nav.bl-tabs-row", tabs),
            self.nest("tab", partial(_TABS[chosen], self.page, self.visit, live), chosen),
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
