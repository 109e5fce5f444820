"""The open tabs of all browsers, each with its page."""

import asyncio
import hashlib
import re
from dataclasses import dataclass
from typing import Annotated, Any, Protocol
from urllib.parse import SplitResult, parse_qsl, urlsplit

import msgspec
from tornado.web import RequestHandler

from boardlab._base.text import LANGUAGES
from boardlab.classroom.model.records import check_room
from boardlab.hosts.server import limits
from boardlab.hosts.server.frame import Visit
from boardlab.hosts.server.pacing import Guesses
from boardlab.hosts.server.page import Chores, TabPage
from boardlab.hosts.server.school.people import Browser
from boardlab.hosts.server.school.school import School
from boardlab.hosts.server.school.visitors import VisitorStore
from boardlab.hosts.server.student.entrance import Entrance
from boardlab.hosts.server.teacher.office import Office
from boardlab.hosts.server.workers import Workers
from boardlab.ui.screen import Viewer

COOKIE, COOKIE_FORM = "boardlab-class", "[0-9a-f]{32}"

Short = Annotated[str, msgspec.Meta(max_length=500)]


class Hello(msgspec.Struct):
    tab: Short
    #: A chat or a learning platform may have added to it.
    address: Annotated[str, msgspec.Meta(max_length=8_000)]
    lang: Short = ""
    key: Short = ""

    @property
    def url(self) -> SplitResult:
        try:
            return urlsplit(self.address)
        except ValueError:
            return urlsplit("")

    @property
    def query(self) -> dict[str, str]:
        return dict(parse_qsl(self.url.query))


class Socket(Protocol):
    def drop(self) -> None: ...


@dataclass
class _Tab:
    page: TabPage
    socket: Socket | None = None
    closing: asyncio.TimerHandle | None = None


def browser_id(handler: RequestHandler) -> str | None:
    cookie = handler.get_cookie(COOKIE) or ""
    return id_of_cookie(cookie) if re.fullmatch(COOKIE_FORM, cookie) else None


def id_of_cookie(cookie: str) -> str:
    """Returns a hash, so that a copy of the database signs no browser in."""
    return hashlib.sha256(cookie.encode()).hexdigest()[:32]


class Tabs:
    def __init__(self, school: School, lang: str) -> None:
        self.school, self.lang = school, lang
        #: "light" or "dark"; "" follows each device.
        self.theme = ""
        self.sockets: set[Socket] = set()
        self.guesses, self.workers, self._chores = Guesses(), Workers(), Chores()
        self._overviews = Chores(limits.SHARE_OF_OVERVIEWS)
        self._tabs: dict[tuple[str, str], _Tab] = {}

    def close(self) -> None:
        self.workers.stop()

    def page_for(self, socket: Any, hello: Hello) -> TabPage:
        browser = browser_id(socket) or ""
        key = browser, hello.tab
        if key not in self._tabs:
            own = [other for other in self._tabs if other[0] == browser]
            self._make_room(own, limits.PAGES_OF_A_BROWSER)
            self._make_room(list(self._tabs), limits.PAGES)
            self._tabs[key] = _Tab(self._new_page(browser, hello))
        tab = self._tabs[key]
        if tab.socket is not None:
            tab.socket.drop()
        if tab.closing is not None:
            tab.closing.cancel()
        tab.socket = socket
        return tab.page

    def leave(self, page: TabPage) -> None:
        page.disconnect()
        for key, tab in self._tabs.items():
            if tab.page is page:
                tab.socket = None
                tab.closing = asyncio.get_running_loop().call_later(
                    limits.ABSENT_PAGE_SECONDS, self._close, key
                )

    def _make_room(self, among: list[tuple[str, str]], most: int) -> None:
        if len(among) >= most:
            gone = [key for key in among if self._tabs[key].socket is None]
            check_room(len(among) - len(gone), most, "pages")
            self._close(gone[0])

    def _close(self, key: tuple[str, str]) -> None:
        tab = self._tabs.pop(key)
        if tab.closing is not None:
            tab.closing.cancel()
        tab.page.close()

    def _new_page(self, browser: str, hello: Hello) -> TabPage:
        records, address, query = self.school.records, hello.url, hello.query
        lang = next(one for one in (hello.lang, query.get("lang"), self.lang) if one in LANGUAGES)
        visit = Visit(self.school, Browser(browser, records), address.geturl(), query)
        # Asking for the teacher's page gives only its locked door.
        teaching = address.path.endswith("/teacher")
        return TabPage(
            lambda page: Office(page, visit) if teaching else Entrance(page, visit),
            Viewer(browser, str(lang), "teacher" if teaching else "visitor"),
            VisitorStore(records, browser),
            self.workers,
            self._chores,
            self._overviews if teaching else None,
        )
