"""What only the server's owner decides: who may make classes, and whether visitors may play."""

import math
from collections.abc import Callable, Iterator, Mapping
from urllib.parse import urlencode

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.hosts.server import limits
from boardlab.hosts.server.frame import ServerScreen
from boardlab.hosts.server.school.people import Teacher
from boardlab.ui.behaviours import copy_button
from boardlab.ui.markup import Child, button, el, row
from boardlab.ui.panels import Fields, ask, card, qr_code, toggle
from boardlab.ui.screen import action


def secret_link(screen: ServerScreen, teacher: Teacher, unfolded: bool = False) -> Child:
    """It is folded away until it is asked for, as the page may be on a projector."""
    say, addresses = screen.say, screen.school.addresses
    address = addresses.for_phones(screen.visit.address) or addresses.for_owner
    link = f"{address}teacher#key={teacher.key}"
    return el(
        "details",
        el("summary", say("server.office.show_link")),
        el("p.bl-secret", link),
        copy_button(say("server.office.copy"), link, say("server.office.copied")),
        qr_code(say, link),
        open=unfolded,
    )


class OwnersPanel(ServerScreen):
    #: The teacher whose removal waits to be confirmed.
    _doomed: int | None = None
    #: The visitors' bytes by browser, and their tables, whose deletion waits to be confirmed.
    _clearing: tuple[dict[str, int], list[str]] | None = None
    _working = False
    #: The teacher whose link is drawn. The QR codes of all would take over a second.
    _linked: int | None = None

    @action
    def allow_visitors(self, on: bool) -> None:
        self.school.allow_visitors(on)

    @action
    def ask_to_clear(self, on: bool) -> None:
        found: dict[str, int] = {}

        def ask() -> None:
            self._clearing = found, self.school.friends.left_behind()

        self._clearing = None
        if on:
            self._work_off(self.school.visitors.find_left_behind(found), ask)

    @action
    def clear(self) -> None:
        """Delete what the question counted, but for what has been used since."""
        (browsers, codes), self._clearing = self._clearing or ({}, []), None
        self.school.friends.delete_all({*codes} & {*self.school.friends.left_behind()})
        self._work_off(self.school.visitors.erase(browsers), lambda: None)

    def _work_off(self, steps: Iterator[None], then: Callable[[], None]) -> None:
        def finish() -> None:
            self._working = False
            then()
            self.host.redraw()

        def guarded() -> Iterator[None]:
            with self.showing_errors():
                yield from steps

        self._working = True
        if self.school.records.backlog.run(self, guarded(), finish):
            finish()

    @action
    def show_link(self, id: int) -> None:
        self._linked = id

    @action
    def invite(self, fields: Fields) -> None:
        self.school.teachers.invite(fields.get("name", ""))
        self._linked = self.school.teachers.all()[-1].id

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
        return {
            "page": el(
                "div.bl-stack",
                card(say("server.owner.visitors"), self._admission(), self._left_behind()),
                card(
                    say("server.owner.teachers"),
                    el("p", say("server.owner.about_teachers")),
                    el("ul.bl-people", map(self._entry, colleagues)),
                    invite,
                ),
            )
        }

    def _admission(self) -> Child:
        say, token, addresses = self.say, self.school.visitors.token, self.school.addresses
        if token is None:
            allowed = self.school.visitors_allowed
            state = el("p", say(f"server.owner.{'allowed' if allowed else 'not_allowed'}"))
            return [state, toggle(say("server.owner.allow"), allowed, "allow_visitors")]
        link = addresses.for_phones(self.visit.address) or addresses.for_owner
        link += f"?{urlencode({'token': token})}" if token else ""
        address = el("a.bl-address", link, href=link, target="_blank")
        words = el("div", el("p", say("server.owner.hand_out")), address)
        return el("div.bl-invitation", words, qr_code(say, link))

    def _left_behind(self) -> Child:
        say, days = self.say, limits.VISITORS_DAYS
        if self._working:
            return el("p.bl-waiting", say("server.owner.working"), role="status")
        if self._clearing is None:
            return button(
                say("server.owner.clear", days=days), {"type": "ask_to_clear", "on": True}
            )
        browsers, tables = self._clearing
        counts = {"browsers": len(browsers), "tables": len(tables), "days": days}
        size = math.ceil(sum(browsers.values()) / 1000)
        return row(
            el("span.bl-warning", say("server.owner.clear_sure", size=size, **counts)),
            bool(browsers or tables) and button(say("server.owner.clear_now"), {"type": "clear"}),
            button(say("server.cancel"), {"type": "ask_to_clear", "on": False}),
        )

    def _entry(self, teacher: Teacher) -> Child:
        say, who = self.say, {"id": teacher.id}
        if self._doomed == teacher.id:
            classes = len(self.school.classes_of(teacher).all(removed=None))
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
        link = self._linked == teacher.id and secret_link(self, teacher, unfolded=True)
        if not link:
            choices.insert(0, button(say("server.office.show_link"), {"type": "show_link", **who}))
        return el("li", el("b", teacher.name), row(choices), link)

    def _colleague(self, id: int) -> Teacher:
        found = [one for one in self.school.teachers.all()[1:] if one.id == id]
        if not found:
            raise BadInput(Phrase("base.bad_message"))
        return found[0]
