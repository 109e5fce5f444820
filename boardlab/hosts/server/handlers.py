"""What the server answers over plain HTTP: its one page, its scripts, and a teacher's papers."""

import gzip
import hashlib
import re
import secrets
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import cloudpickle
from tornado.web import Application, HTTPError, RequestHandler

from boardlab._base.errors import BadInput, BoardlabError, one_of
from boardlab._base.text import LANGUAGES, Language
from boardlab.hosts.server import limits
from boardlab.hosts.server.connection import Connection
from boardlab.hosts.server.school.people import Browser
from boardlab.hosts.server.tabs import COOKIE, COOKIE_FORM, Tabs, browser_id, id_of_cookie
from boardlab.lesson import catalogue
from boardlab.lesson.paper import paper, papers_of
from boardlab.ui import plotlyjs
from boardlab.ui.page import script

_STATIC = Path(__file__).with_name("static")
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "connect-src 'self' ws: wss:; frame-ancestors 'none'; base-uri 'none'"
)
#: A browser drops this cookie when it is closed, and that ends a teacher's session in it.
_SESSION_COOKIE = "boardlab-session"
#: Earlier releases of `boardlab app` kept a browser's work in a folder that this cookie names.
_FOLDER_COOKIE = "boardlab-visitor"


def application(tabs: Tabs) -> Application:
    routes: list[Any] = [
        (r"/(?:teacher)?", _Index, {"tabs": tabs}),
        (r"/socket", Connection, {"tabs": tabs}),
        (r"/script\.js", _Script, {"gzipped": own_script}),
        (r"/plotly\.js", _Script, {"gzipped": plotlyjs.gzipped}),
        (r"/paper/([^/]+)/(\w+)", _Paper, {"tabs": tabs}),
    ]
    return Application(
        routes,
        websocket_max_message_size=limits.UPLOAD_BYTES + limits.MESSAGE_BYTES,
        websocket_ping_interval=20,
        log_function=lambda handler: None,  # Who came, and from where, is not written down.
    )


class _Guarded(RequestHandler):
    def set_default_headers(self) -> None:
        self.set_header("Content-Security-Policy", _POLICY)
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("Cache-Control", "private, no-cache")


class _Index(_Guarded):
    """Every address in it is relative, so that it works under any prefix."""

    def initialize(self, tabs: Tabs) -> None:
        self._school = tabs.school

    async def get(self) -> None:
        known = self.get_cookie(COOKIE) if browser_id(self) else None
        cookie, public = known or secrets.token_hex(16), urlsplit(self._school.addresses.public)
        if known and public.path not in ("", "/"):
            # An earlier release sent it to every path of the host.
            self.add_header("Set-Cookie", f"{COOKIE}=; Path=/; Max-Age=0")
        set_cookie = partial(
            self.set_cookie,
            path=public.path,  # With none, a browser takes the folder of the page's own address.
            httponly=True,
            samesite="Lax",
            secure="https" in (public.scheme, self.request.protocol),
        )
        set_cookie(COOKIE, cookie, expires_days=365)
        if not self.get_cookie(_SESSION_COOKIE):
            self._end_session(Browser(id_of_cookie(cookie), self._school.records))
            set_cookie(_SESSION_COOKIE, "1")
        await self._bring_in_files(id_of_cookie(cookie))
        self.write((_STATIC / "index.html").read_bytes())

    def _end_session(self, browser: Browser) -> None:
        if browser.teacher and not browser.is_remembered:
            browser.sign_in_teacher(None)
            self._school.watchers.notify()

    async def _bring_in_files(self, browser: str) -> None:
        name = self.get_cookie(_FOLDER_COOKIE) or ""
        folder = self._school.records.path.parent / "visitors" / name
        if re.fullmatch(COOKIE_FORM, name) and folder.is_dir():
            await self._school.visitors.bring_in(browser, folder)
            self.clear_cookie(_FOLDER_COOKIE)


class _Script(_Guarded):
    def initialize(self, gzipped: Callable[[], bytes]) -> None:
        self._gzipped = gzipped

    def compute_etag(self) -> str:
        return _etag(self._gzipped())

    def get(self) -> None:
        self.set_header("Content-Type", "text/javascript; charset=utf-8")
        self.set_header("Content-Encoding", "gzip")
        self.write(self._gzipped())


class _Paper(_Guarded):
    """A lesson's guide, worksheet or quiz, for a browser that a teacher has signed in on."""

    def initialize(self, tabs: Tabs) -> None:
        self._tabs = tabs

    async def get(self, lesson: str, kind: str) -> None:
        if Browser(browser_id(self) or "", self._tabs.school.records).teacher is None:
            raise HTTPError(403)
        asked = self.get_argument("lang", "")
        lang = asked if asked in LANGUAGES else self._tabs.lang
        try:
            job = cloudpickle.dumps(partial(_paper, lesson, kind, lang))
            self.write(await self._tabs.workers.run(job))
        except BoardlabError as error:
            self.set_status(404 if isinstance(error, BadInput) else 503)
            self.set_header("Content-Type", "text/plain; charset=utf-8")
            self.write(Language(lang).show(error.message))


def _paper(key: str, kind: str, lang: str) -> str:
    lesson = catalogue.named(key)
    return paper(lesson, one_of(kind, "paper", papers_of(lesson)), lang)


@cache
def own_script() -> bytes:
    return gzip.compress(script(_STATIC / "socket.js").encode(), mtime=0)


@cache
def _etag(content: bytes) -> str:
    return f'"{hashlib.sha256(content).hexdigest()[:32]}"'
