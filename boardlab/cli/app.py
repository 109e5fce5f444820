"""The course as web pages with no code shown: Voila, fitted to a classroom."""

import hashlib
import os
import secrets
import socket
import sys
import tempfile
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from tornado.ioloop import IOLoop
from tornado.web import RedirectHandler
from traitlets.config import Config
from voila.app import Voila
from voila.static_file_handler import AllowListFileHandler
from voila.tornado.handler import TornadoVoilaHandler

from boardlab._base.errors import BadInput, BoardlabError
from boardlab._base.places import home
from boardlab._base.store import FileStore
from boardlab._base.text import Language, Phrase
from boardlab.cli.app_pages import Door, File, Kernels, Page

_SECRET = "app-secret"
#: A browser that was let in stays in for a school day, even if the server is restarted.
_ADMITTED_DAYS = 0.5
#: A socket's path is at most 107 bytes, and Voila adds 65 to the folder's.
_LONGEST_SOCKET_FOLDER = 40


def serve(folder: Path, page: str, host: str, say: Language, options: list[str]) -> None:
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    config = Config()
    config.Voila.ip = host
    config.Voila.log_level = "WARN"  # or the address scrolls out of sight
    config.Voila.token = os.environ.get("JUPYTER_TOKEN") or secrets.token_urlsafe(12)
    config.Voila.cookie_secret = _cookie_secret()
    config.IdentityProvider.get_secure_cookie_kwargs = {"max_age_days": _ADMITTED_DAYS}
    config.VoilaConfiguration.prelaunch_hook = Page.prepare_notebook
    config.VoilaConfiguration.multi_kernel_manager_class = Kernels
    config.VoilaConfiguration.http_keep_alive_timeout = 1  # so soon a page that is left is noticed
    config.VoilaConfiguration.file_allowlist = [r".*\.(html|png|jpg|gif|svg)"]  # guides, sheets
    config.MappingKernelManager.cull_idle_timeout = 600  # only kernels whose page has gone
    if sys.platform == "linux":
        config.KernelManager.transport = "ipc"  # kernels that start together race for TCP ports
        if len(os.fsencode(tempfile.gettempdir())) > _LONGEST_SOCKET_FOLDER:
            config.Voila.connection_dir_root = "/tmp"
    app = CourseApp.instance(config=config)
    app.page, app.say = page, say
    app.initialize([str(folder), *options])
    try:
        app.start()
    except OSError as error:
        raise BadInput(Phrase("cli.cannot_listen", host=host, cause=error.strerror)) from error


def _cookie_secret() -> bytes:
    """The same from start to start, until the teacher chooses another token."""
    store = FileStore(home())
    secret = store.read(_SECRET)
    if not secret:
        secret = secrets.token_bytes(32)
        with suppress(BoardlabError):  # then a restart asks for the new token
            store.write(_SECRET, secret)
            (home() / _SECRET).chmod(0o600)
    return hashlib.sha256(secret + os.environ.get("JUPYTER_TOKEN", "").encode()).digest()


class CourseApp(Voila):  # type: ignore[misc]
    page: str
    say: Language

    def init_handlers(self) -> list[Any]:
        """The start notebook takes the place of Voila's file browser."""
        start = {"url": f"{self.base_url}voila/render/{quote(self.page)}", "permanent": False}
        ours = {TornadoVoilaHandler: Page, AllowListFileHandler: File}
        return [
            (f"{self.server_url}(?:voila/tree.*)?", RedirectHandler, start),
            (f"{self.server_url}login", Door),
        ] + [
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
