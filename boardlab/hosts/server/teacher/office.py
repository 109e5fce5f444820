"""The teacher's first page: the locked door, and behind it their classes."""

from collections.abc import Mapping
from functools import partial

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.classroom.dashboard.class_screen import Setting
from boardlab.classroom.dashboard.projector import Projector
from boardlab.classroom.dashboard.screen import TeacherScreen
from boardlab.hosts.server.frame import ServerScreen, Visit
from boardlab.hosts.server.page import TabPage
from boardlab.hosts.server.school.people import Teacher
from boardlab.hosts.server.teacher.owner import OwnersPanel, secret_link
from boardlab.hosts.server.teacher.phones import PhonesPanel
from boardlab.hosts.server.teacher.writing import editor_of
from boardlab.ui.behaviours import address
from boardlab.ui.markup import Child, button, el, row
from boardlab.ui.panels import Fields, ask, card, toggle
from boardlab.ui.screen import action

_WRITING = {"write": "lessons"}


class Office(ServerScreen):
    GUESSES = frozenset({"sign_in"})

    def __init__(self, page: TabPage, visit: Visit) -> None:
        super().__init__(page, visit)
        #: Whose screens are inside.
        self._shown_to: Teacher | None = None
        self._is_writing = "write" in visit.query
        #: The class that the editor was left for.
        self._taught: int | None = None
        self.watch(self.school.watchers)

    @property
    def blocks_input(self) -> bool:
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
    def go_to(self, place: dict[str, str]) -> None:
        self._is_writing, self._taught = "write" in place, None

    def parts(self) -> Mapping[str, Child]:
        teacher = self._shown_to = self.visit.browser.teacher
        if teacher and "projector" in self.visit.query:
            return {"page": self._wall(teacher)}
        place = _WRITING if self._is_writing else {}
        shown = self._editor(teacher) if teacher and place else self._classes(teacher)
        return {"page": [shown, address(list(_WRITING), place, "boardlab", {"type": "go_to"})]}

    def _editor(self, teacher: Teacher) -> Child:
        def show(id: int) -> None:
            self._is_writing, self._taught = False, id

        for name in ("owner", "phones"):
            self.nest(name, None)
        editor = self.nest(
            "classes", partial(editor_of, self, teacher, show), (teacher.id, "write")
        )
        back = button(self.say("classroom.classes.yours"), {"type": "go_to", "place": {}})
        return el(
            "div.bl-wide", self.bar(self.say("server.office.title"), back), el("main", editor)
        )

    def _classes(self, teacher: Teacher | None) -> Child:
        make = partial(self._teacher_screen, teacher) if teacher else None
        classes = self.nest("classes", make, teacher and teacher.id)
        screen = self.inner.get("classes")
        at_a_class = isinstance(screen, TeacherScreen) and screen.shows_a_class
        owner = teacher is not None and teacher.is_owner
        make_owners = partial(OwnersPanel, self.page, self.visit)
        owners = self.nest("owner", make_owners if owner and not at_a_class else None)
        # Beside a class, the panel shows only while its invitation leads nowhere.
        reachable = at_a_class and self.school.addresses.for_phones(self.visit.address)
        make_phones = partial(PhonesPanel, self.page, self.visit)
        phones = self.nest("phones", make_phones if owner and not reachable else None)
        if teacher is None:
            bar = self.bar(self.say("server.office.title"))
            return el("div.bl-narrow", bar, el("main.bl-stack", self._door()))
        if at_a_class:
            return [phones and el("aside.bl-wide", phones), classes]
        write = button(self.say("writing.open"), {"type": "go_to", "place": _WRITING})
        lessons = card(self.say("writing.title"), el("p", self.say("writing.tile")), write)
        return [classes, el("aside.bl-narrow", lessons, phones, owners, self._own_link(teacher))]

    def _teacher_screen(self, teacher: Teacher) -> TeacherScreen:
        setting = Setting(
            self.school.classes_of(teacher), self.invitation, afresh=self._taught is not None
        )
        return TeacherScreen(self.page, setting, self._taught)

    def _wall(self, teacher: Teacher) -> Child:
        """It shows the class or nothing, as the room must never see the teacher's own page."""
        classes = self.school.classes_of(teacher)
        ids = (one.id for one in classes.all() if str(one.id) == self.visit.query["projector"])
        live = next(map(classes.get, ids), None)
        make = partial(Projector, self.page, live, self.invitation) if live else None
        closed = el("main.bl-projector", el("p.bl-waiting", self.say("classroom.projector.closed")))
        return self.nest("classes", make, live) or closed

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
