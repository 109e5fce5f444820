"""The course as web pages with no code shown: Voila, fitted to a classroom."""

import ipaddress
import os
import re
import secrets
import socket
import sys
import threading
import webbrowser
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat
from jupyter_server.base.handlers import JupyterHandler
from tornado.ioloop import IOLoop
from tornado.web import HTTPError, RedirectHandler, authenticated
from traitlets.config import Config
from voila.app import Voila
from voila.static_file_handler import AllowListFileHandler
from voila.tornado.handler import TornadoVoilaHandler

from boardlab._base.errors import BadInput
from boardlab._base.places import home
from boardlab._base.text import Language, Phrase

_COOKIE = "boardlab-visitor"
_ONLINE_STYLESHEET = re.compile(r'<link rel="stylesheet" href="https://[^>]*>')


def serve(folder: Path, page: str, host: str, say: Language, options: list[str]) -> None:
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    config = Config()
    config.Voila.ip = host
    config.Voila.log_level = "WARN"  # or the address scrolls out of sight
    config.Voila.token = os.environ.get("JUPYTER_TOKEN") or secrets.token_urlsafe(12)
    config.VoilaConfiguration.prelaunch_hook = _with_visitors_home
    config.VoilaConfiguration.file_allowlist = [r".*\.(html|png|jpg|gif|svg)"]  # guides, sheets
    config.MappingKernelManager.cull_idle_timeout = 600  # only kernels whose page has gone
    if sys.platform == "linux":
        config.KernelManager.transport = "ipc"  # kernels that start together race for TCP ports
    app = CourseApp.instance(config=config)
    app.page, app.say = page, say
    app.initialize([str(folder), *options])
    try:
        app.start()
    except OSError as error:
        raise BadInput(Phrase("cli.cannot_listen", host=host, cause=error.strerror)) from error


def may_see(page: str, visitor: str) -> bool:
    """Answer keys are for the machine that serves them, not for the class."""
    for_teachers = "teacher" in page.casefold()
    return not for_teachers or ipaddress.ip_address(visitor).is_loopback


def _admit(handler: Any, path: str) -> None:
    if not may_see(path, handler.request.remote_ip):
        raise HTTPError(403, handler.settings["voila"].say("cli.teacher_only"))


class _File(JupyterHandler, AllowListFileHandler):  # type: ignore[misc]
    """Voila's own handler would give a file to anyone, with no token."""

    @authenticated
    async def get(self, path: str, include_body: bool = True) -> None:
        _admit(self, path)
        await AllowListFileHandler.get(self, path, include_body)


class _Page(TornadoVoilaHandler):  # type: ignore[misc]
    async def get(self, path: str = "") -> None:
        _admit(self, path)
        # Sets a cookie, without which a page that closes is refused leave to stop its kernel.
        _ = self.xsrf_token
        await super().get(path)

    def write(self, chunk: Any) -> None:
        # Voila links an icon font that we do not use; without the internet it holds the page up.
        super().write(_ONLINE_STYLESHEET.sub("", chunk) if isinstance(chunk, str) else chunk)


class CourseApp(Voila):  # type: ignore[misc]
    page: str
    say: Language

    def init_handlers(self) -> list[Any]:
        """The start notebook takes the place of Voila's file browser."""
        start = {"url": f"{self.base_url}voila/render/{quote(self.page)}", "permanent": False}
        ours = {TornadoVoilaHandler: _Page, AllowListFileHandler: _File}
        return [(f"{self.server_url}(?:voila/tree.*)?", RedirectHandler, start)] + [
            (route, ours.get(handler, handler), *rest)
            for route, handler, *rest in super().init_handlers()
            if "/api/contents" not in route
        ]

    def listen(self) -> None:
        IOLoop.current().add_callback(self._announce)  # by then the port is settled
        super().listen()

    def launch_browser(self) -> None:
        # Voila's own leaves the token out, and opens on a log-in page.
        threading.Thread(target=webbrowser.open, args=[self._address()], daemon=True).start()

    def _announce(self) -> None:
        print(self.say("cli.serving", url=self._address()), flush=True)
        if self._on_every_address:
            print(self.say("cli.for_class", url=self._address(socket.gethostname())), flush=True)

    @property
    def _on_every_address(self) -> bool:
        return self.ip in ("", "0.0.0.0", "::")

    def _address(self, host: str = "") -> str:
        host = host or ("localhost" if self._on_every_address else self.ip)
        host = f"[{host}]" if ":" in host else host
        return f"http://{host}:{self.port}{self.base_url}?token={quote(self.token)}"


def _with_visitors_home(handler: Any, notebook: Any, cwd: str) -> None:
    """Give each browser autosaves of its own: a reload resumes its game, not a classmate's."""
    visitor = handler.get_cookie(_COOKIE, "")
    if not re.fullmatch("[0-9a-f]{32}", visitor):
        visitor = secrets.token_hex(16)
    handler.set_cookie(_COOKIE, visitor, expires_days=365, httponly=True, samesite="Lax")
    own = str(home() / "visitors" / visitor)
    setup = f"import os; os.environ['BOARDLAB_HOME'] = {own!r}; del os"
    notebook.cells.insert(0, nbformat.v4.new_code_cell(setup))  # type: ignore[no-untyped-call]
