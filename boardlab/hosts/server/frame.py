"""What the server's own screens have in common."""

from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlencode

from boardlab.hosts.server.page import TabPage
from boardlab.hosts.server.school.people import Browser
from boardlab.hosts.server.school.school import School
from boardlab.ui.markup import Element, el
from boardlab.ui.panels import PanelScreen, qr_code, spaced


@dataclass(frozen=True)
class Visit:
    school: School
    browser: Browser
    #: As the browser's address bar has it.
    address: str
    query: Mapping[str, str]


class ServerScreen(PanelScreen):
    def __init__(self, page: TabPage, visit: Visit) -> None:
        super().__init__(page)
        self.page, self.visit, self.school = page, visit, visit.school

    def invitation(self, code: str) -> Element:
        """How to get in by a code: the address, the code, and a QR code of both."""
        say, address = self.say, self.school.addresses.for_phones(self.visit.address)
        shown = address or self.school.addresses.for_owner
        choices = self.school.addresses.choices.values()
        others = [_short(other) for other in choices if shown in choices and other != shown]
        link = f"{shown}?{urlencode({'code': code, 'lang': say.code})}"
        words = el(
            "div",
            el("p", say("server.invite.open")),
            el(
                "a.bl-address",
                _short(shown),
                href=link,
                target="_blank",
            ),
            el("p", say("server.invite.type")),
            el("p.bl-big-code", spaced(code)),
            not address and el("p.bl-warning", say("server.invite.unreachable")),
            bool(others) and el("p.bl-muted", say("server.invite.others", addresses=others)),
        )
        return el("div.bl-invitation", words, qr_code(say, link))


def _short(url: str) -> str:
    return url.removeprefix("http://").rstrip("/")
