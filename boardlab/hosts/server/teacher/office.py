"""The teacher's first page: the locked door, and behind it their classes."""

from collections.abc import Mapping
from functools import partial

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.classroom.dashboard.class_page import ClassPage
from boardlab.classroom.dashboard.projector import Projector
from boardlab.classroom.model.live_class import LiveClass
from boardlab.hosts.server.frame import ServerScreen, Visit
from boardlab.hosts.server.page import TabPage
from boardlab.hosts.server.school.people import Teacher
from boardlab.hosts.server.teacher.owner import OwnersPanel, secret_link
from boardlab.hosts.server.teacher.phones import PhonesPanel
from boardlab.ui.behaviours import tab_memory
from boardlab.ui.markup import Child, button, el, row
from boardlab.ui.panels import Fields, ask, card, toggle
from boardlab.ui.screen import Screen, action


class Office(ServerScreen):
    GUESSES = frozenset({"sign_in"})

    def __init__(self, page: TabPage, visit: Visit) -> None:
        super().__init__(page, visit)
        #: The id of the class that is open, as text. None until the tab has said where it was.
        self._class: str | None = visit.query.get("projector")
        #: Whose screens are inside.
        self._shown_to: Teacher | None = None
        self.watch(self.school.watchers)
        self.watch(self.school.records.watchers)

    @property
    def holds_inner(self) -> bool:
        return self.visit.browser.teacher != self._shown_to

    @action
    def sign_in(self, fields: Fields) -> None:
        teacher = self.school.teachers.with_key(fields.get("key", "").rpartition("key=")[2].strip())
        if teacher is None:
            self.page.wrong_guesses += 1
            raise BadInput(Phrase("server.refused.wrong_key"))
        self.visit.browser.sign_in_teacher(teacher.id)
        self.school.visitors.note_teacher(self.visit.browser.id)

    @action
    def sign_out(self) -> None:
        self.visit.browser.sign_in_teacher(None)
        self.school.watchers.notify()

    @action
    def sign_out_everywhere(self) -> None:
        self.school.teachers.sign_out_everywhere(self._teacher().id)
        self.school.watchers.notify()

    @action
    def remember(self, on: bool) -> None:
        self.visit.browser.sign_in_teacher(self._teacher().id, remember=on)

    @action
    def renew_link(self) -> None:
        teacher = self._teacher()
        self.school.teachers.renew_key(teacher.id)
        self.visit.browser.sign_in_teacher(teacher.id)
        self.school.watchers.notify()

    @action
    def new_class(self, fields: Fields) -> None:
        self._class = str(self.school.new_class(self._teacher(), fields.get("name", "")))

    @action
    def open_class(self, value: str) -> None:
        self._class = value[:20]

    def parts(self) -> Mapping[str, Child]:
        teacher = self._shown_to = self.visit.browser.teacher
        live = teacher and self.school.class_of(teacher, self._class)
        projecting = "projector" in self.visit.query
        owning = teacher and teacher.is_owner and not live
        owners = self.nest("owner", partial(OwnersPanel, self.page, self.visit) if owning else None)
        # Beside a class, the panel shows only while its invitation leads nowhere.
        unreachable = not (projecting or self.school.addresses.for_phones(self.visit.address))
        at_network = teacher and teacher.is_owner and (not live or unreachable)
        make = partial(PhonesPanel, self.page, self.visit)
        phones = self.nest("phones", make if at_network else None)
        inside = self.nest(
            "class", partial(self._class_screen, live, projecting) if live else None, live
        )
        if inside and projecting:
            return {"page": inside}
        memory = tab_memory("boardlab class", self._class, {"type": "open_class"})
        if live:
            back = button(self.say("server.office.classes"), {"type": "open_class", "value": ""})
            return {
                "page": [el("div.bl-wide", self.bar(live.kept.name, back), phones, inside), memory]
            }
        body = (
            [self._classes(teacher), phones, owners, self._own_link(teacher)]
            if teacher
            else self._door()
        )
        bar = self.bar(self.say("server.office.title"))
        return {"page": [el("div.bl-narrow", bar, el("main.bl-stack", body)), memory]}

    def _class_screen(self, live: LiveClass, projecting: bool) -> Screen:
        return (Projector if projecting else ClassPage)(self.page, live, self.invitation)

    def _teacher(self) -> Teacher:
        if teacher := self.visit.browser.teacher:
            return teacher
        raise BadInput(Phrase("server.refused.wrong_key"))

    def _door(self) -> Child:
        say = self.say
        form = el(
            "form.bl-stack",
            el("p", say("server.office.locked")),
            ask(say("server.office.link"), "key", type="password", required=True),
            button(say("server.office.sign_in"), None, primary=True),
            send={"type": "sign_in"},
        )
        return [card(None, form), el("p", el("a", say("server.office.student"), href="."))]

    def _classes(self, teacher: Teacher) -> Child:
        say, classes = self.say, self.school.classes_of(teacher)
        buttons = (
            button(one.name, {"type": "open_class", "value": str(one.id)}) for one in classes
        )
        name = ask(
            say("server.office.class_name"), "name", required=True, maxlength=30, placeholder="9.b"
        )
        make = button(say("server.office.new_class"), None, primary=True)
        return card(
            say("server.office.classes"),
            el("div.bl-choices", buttons) if classes else el("p", say("server.office.first_class")),
            el("form.bl-fields", name, make, send={"type": "new_class"}),
        )

    def _own_link(self, teacher: Teacher) -> Child:
        say = self.say
        return card(
            say("server.office.own_link"),
            el("p", say("server.office.keep_secret")),
            secret_link(self, teacher),
            row(
                button(say("server.office.renew_link"), {"type": "renew_link"}),
                button(say("server.office.sign_out"), {"type": "sign_out"}),
                button(say("server.office.sign_out_all"), {"type": "sign_out_everywhere"}),
                toggle(say("server.office.remember"), self.visit.browser.is_remembered, "remember"),
            ),
        )
