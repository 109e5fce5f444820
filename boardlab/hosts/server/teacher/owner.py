"""What only the server's owner decides: who may make classes, and whether visitors may play."""

from collections.abc import Mapping

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.hosts.server.frame import ServerScreen
from boardlab.hosts.server.school.people import Teacher
from boardlab.ui.behaviours import copy_button
from boardlab.ui.markup import Child, button, el, row
from boardlab.ui.panels import Fields, ask, card, qr_code, toggle
from boardlab.ui.screen import action


def secret_link(screen: ServerScreen, teacher: Teacher) -> Child:
    """Folded away, as the page may be on a projector."""
    say, addresses = screen.say, screen.school.addresses
    address = addresses.for_phones(screen.visit.address) or addresses.for_owner
    link = f"{address}teacher#key={teacher.key}"
    return el(
        "details",
        el("summary", say("server.office.show_link")),
        el("p.bl-secret", link),
        copy_button(say("server.office.copy"), link, say("server.office.copied")),
        qr_code(say, link),
    )


class OwnersPanel(ServerScreen):
    #: The teacher whose removal waits to be confirmed.
    _doomed: int | None = None

    @action
    def allow_visitors(self, on: bool) -> None:
        self.school.allow_visitors(on)

    @action
    def invite(self, fields: Fields) -> None:
        self.school.teachers.invite(fields.get("name", ""))

    @action
    def renew_link(self, id: int) -> None:
        self.school.teachers.renew_key(self._colleague(id).id)
        self.school.watchers.notify()

    @action
    def ask_to_dismiss(self, id: int | None = None) -> None:
        self._doomed = id

    @action
    def dismiss(self, id: int) -> None:
        self.school.dismiss(self._colleague(id))

    def parts(self) -> Mapping[str, Child]:
        say, colleagues = self.say, self.school.teachers.all()[1:]
        name = ask(say("server.owner.name"), "name", required=True, maxlength=30)
        invite = el(
            "form.bl-fields",
            name,
            button(say("server.owner.invite"), None),
            send={"type": "invite"},
            key=len(colleagues),
        )
        allow = toggle(say("server.owner.allow"), self.school.visitors_allowed, "allow_visitors")
        state = "allowed" if self.school.visitors_allowed else "not_allowed"
        return {
            "page": el(
                "div.bl-stack",
                card(say("server.owner.visitors"), el("p", say(f"server.owner.{state}")), allow),
                card(
                    say("server.owner.teachers"),
                    el("p", say("server.owner.about_teachers")),
                    el("ul.bl-people", map(self._entry, colleagues)),
                    invite,
                ),
            )
        }

    def _entry(self, teacher: Teacher) -> Child:
        say, who = self.say, {"id": teacher.id}
        if self._doomed == teacher.id:
            classes = len(self.school.classes_of(teacher))
            choices = [
                el("span.bl-warning", say("server.owner.sure", classes=classes)),
                button(say("server.owner.dismiss"), {"type": "dismiss", **who}),
                button(say("server.cancel"), {"type": "ask_to_dismiss"}),
            ]
        else:
            choices = [
                button(say("server.office.renew_link"), {"type": "renew_link", **who}),
                button(say("server.remove"), {"type": "ask_to_dismiss", **who}),
            ]
        return el("li", el("b", teacher.name), row(choices), secret_link(self, teacher))

    def _colleague(self, id: int) -> Teacher:
        found = [one for one in self.school.teachers.all()[1:] if one.id == id]
        if not found:
            raise BadInput(Phrase("base.bad_message"))
        return found[0]
