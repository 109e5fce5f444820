"""The server's addresses, and starting it."""

import asyncio
import errno
import gzip
import hashlib
import secrets
import signal
import sqlite3
import threading
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.ioloop import PeriodicCallback
from tornado.netutil import bind_sockets
from tornado.web import Application, HTTPError, RequestHandler, StaticFileHandler

from boardlab._base.errors import BadInput
from boardlab._base.places import NOTEBOOKS, home
from boardlab._base.text import Language, Phrase
from boardlab.hosts.server import limits
from boardlab.hosts.server.addresses import Addresses, public_address
from boardlab.hosts.server.connection import Connection
from boardlab.hosts.server.loop import new_loop
from boardlab.hosts.server.school.people import Browser
from boardlab.hosts.server.school.school import School
from boardlab.hosts.server.tabs import COOKIE, Tabs, browser_id
from boardlab.hosts.server.warming import warm_up
from boardlab.ui import plotlyjs
from boardlab.ui.page import script

_STATIC = Path(__file__).with_name("static")
_TIDYING_MS = 600_000
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "connect-src 'self' ws: wss:; frame-ancestors 'none'; base-uri 'none'"
)


class _Guarded(RequestHandler):
    def set_default_headers(self) -> None:
        self.set_header("Content-Security-Policy", _POLICY)
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("Cache-Control", "private, no-cache")


class _Index(_Guarded):
    """Every address in it is relative, so that it works under any prefix."""

    def initialize(self, school: School) -> None:
        self._secure = school.addresses.public.startswith("https:")

    def get(self) -> None:
        cookie = self.get_cookie(COOKIE) if browser_id(self) else None
        self.set_cookie(
            COOKIE,
            cookie or secrets.token_hex(16),
            expires_days=365,
            httponly=True,
            samesite="Lax",
            secure=self._secure or self.request.protocol == "https",
        )
        self.write((_STATIC / "index.html").read_bytes())


class _Script(_Guarded):
    def initialize(self, gzipped: Callable[[], bytes]) -> None:
        self._gzipped = gzipped

    def compute_etag(self) -> str:
        return _etag(self._gzipped())

    def get(self) -> None:
        self.set_header("Content-Type", "text/javascript; charset=utf-8")
        self.set_header("Content-Encoding", "gzip")
        self.write(self._gzipped())


class _Paper(_Guarded, StaticFileHandler):
    """Guides, keys and worksheets: for a browser that a teacher has signed in on."""

    def initialize(self, school: School) -> None:  # type: ignore[override]
        super().initialize(str(NOTEBOOKS))
        self._school = school

    def prepare(self) -> None:
        if Browser(browser_id(self) or "", self._school.records).teacher is None:
            raise HTTPError(403)


def application(tabs: Tabs) -> Application:
    school = {"school": tabs.school}
    routes: list[Any] = [
        (r"/(?:teacher)?", _Index, school),
        (r"/socket", Connection, {"tabs": tabs}),
        (r"/script\.js", _Script, {"gzipped": _own_script}),
        (r"/plotly\.js", _Script, {"gzipped": plotlyjs.gzipped}),
        (r"/paper/(\w+/teacher/[\w-]+\.html)", _Paper, school),
    ]
    return Application(
        routes,
        websocket_max_message_size=limits.UPLOAD_BYTES + limits.MESSAGE_BYTES,
        websocket_ping_interval=20,
        log_function=lambda handler: None,  # who came, and from where, is not written down
    )


def serve(host: str, port: int | None, lang: str, browser: bool, url: str, proxy: bool) -> None:
    """With no port, the usual one or the next that is free."""
    say = Language(lang)
    sockets = _listening(host, [port] if port is not None else range(8877, 8887))
    addresses = Addresses(host, sockets[0].getsockname()[1], url and public_address(url))

    async def run() -> None:
        school = School(home(), addresses)
        with _alone_in(home()), closing(school.records):
            tabs = Tabs(school, lang)
            warm_up(say)
            server = HTTPServer(application(tabs), xheaders=proxy, max_body_size=1000)
            server.add_sockets(sockets)
            PeriodicCallback(school.tidy_up, _TIDYING_MS).start()
            link = f"{addresses.for_owner}teacher#key={school.teachers.owner.key}"
            phones = addresses.for_phones()
            print(say("server.start.teacher", url=link))
            print(say("server.start.students", url=phones) if phones else say("server.start.alone"))
            print(say("server.start.stored", file=school.records.path), flush=True)
            if browser:
                threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
            try:
                await _until_stopped()
            finally:
                tabs.workers.stop()

    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(run())


async def _until_stopped() -> None:
    stopped = asyncio.Event()
    with suppress(NotImplementedError):  # on Windows
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopped.set)
    await stopped.wait()


def _listening(host: str, ports: list[int] | range) -> list[Any]:
    for port in ports:
        try:
            return bind_sockets(port, host, backlog=1024)
        except (OSError, OverflowError, UnicodeError) as error:
            if getattr(error, "errno", 0) != errno.EADDRINUSE or port == ports[-1]:
                cause = getattr(error, "strerror", None) or str(error)
                failed = Phrase(
                    "server.start.cannot_listen", host=host, port=str(port), cause=cause
                )
                raise BadInput(failed) from error
    return []


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    """Two servers would each hold their own copy of a game. The lock dies with its process."""
    with closing(sqlite3.connect(folder / "class-server.lock", timeout=1)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            raise BadInput(Phrase("server.start.running", folder=folder)) from error
        yield


@cache
def _own_script() -> bytes:
    return gzip.compress(script(_STATIC / "socket.js").encode(), mtime=0)


@cache
def _etag(content: bytes) -> str:
    return f'"{hashlib.sha256(content).hexdigest()[:32]}"'
