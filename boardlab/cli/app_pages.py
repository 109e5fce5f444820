"""What a visitor of `boardlab app` meets: the door, a page made for them, and its kernel."""

import asyncio
import ipaddress
import re
import secrets
from contextvars import ContextVar
from typing import Any
from urllib.parse import urlsplit

import nbformat
from jupyter_server.auth.decorator import allow_unauthenticated
from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.web import Finish, authenticated
from voila.static_file_handler import AllowListFileHandler
from voila.tornado.handler import TornadoVoilaHandler

from boardlab._base.places import home
from boardlab._base.text import LANGUAGES, Language
from boardlab.ui.markup import Child, el, to_html

#: Each open page holds a kernel of over 100 MB.
MAX_PAGES = 100
_COOKIE = "boardlab-visitor"
_ONLINE_STYLESHEET = re.compile(r'<link rel="stylesheet" href="https://[^>]*>')
_PLAIN_STYLE = (
    "body { max-width: 32em; margin: 3em auto; padding: 0 1em; font: 18px/1.5 system-ui }"
    "input, button { margin: 0.2em 0.4em 0.2em 0; padding: 0.4em; font: inherit }"
)

_page: ContextVar["Page"] = ContextVar("the page that is being served")


def may_see(page: str, visitor: str, server: str = "") -> bool:
    """Answer keys are for the machine that serves them, at any of its addresses."""
    at_the_server = visitor == server or ipaddress.ip_address(visitor).is_loopback
    return at_the_server or not _is_for_teachers(page)


def _is_for_teachers(page: str) -> bool:
    return "teacher" in page.casefold()


def _may_see(handler: Any, page: str) -> bool:
    server = handler.request.connection.stream.socket.getsockname()[0]
    return may_see(page, handler.request.remote_ip, server)


def _language(handler: Any, path: str) -> Language:
    """That of the page asked for, or else the server's."""
    named = [Language(folder) for folder in path.split("/") if folder in LANGUAGES]
    return next(iter(named), handler.settings["voila"].say)


def _answer(handler: Any, status: int, say: Language, key: str, *more: Child) -> Finish:
    """A page of a few words in place of the one asked for. Raise it."""
    head = el(
        "head",
        el("meta", charset="utf-8"),
        el("meta", name="viewport", content="width=device-width"),
        el("title", "boardlab"),
        el("style", _PLAIN_STYLE),
    )
    body = el("body", el("h1", "boardlab"), el("p", say(key)), *more)
    handler.set_status(status)
    return Finish("<!doctype html>" + to_html(el("html", head, body, lang=say.code)))


def _admit(handler: Any, path: str) -> None:
    if not _may_see(handler, path):
        raise _answer(handler, 403, _language(handler, path), "cli.teacher_only")


class Door(JupyterHandler):
    """In place of Jupyter's log-in page, whose advice is for the person who started the server."""

    @allow_unauthenticated
    def get(self) -> None:
        wanted = urlsplit(self.get_argument("next", "")).path
        if not wanted.startswith(f"{self.base_url}voila/"):
            wanted = self.base_url
        say = _language(self, wanted)
        field = el("input", name="token", required=True, autocomplete="off", autocapitalize="off")
        label = el("label", say("cli.token"), " ", field)
        form = el("form", label, el("button", say("cli.enter")), action=wanted)
        raise _answer(self, 200, say, "cli.ask_for_the_address", form)


class File(JupyterHandler, AllowListFileHandler):  # type: ignore[misc]
    """Voila's own handler would give a file to anyone, with no token."""

    @authenticated
    async def get(self, path: str, include_body: bool = True) -> None:
        _admit(self, path)
        await AllowListFileHandler.get(self, path, include_body)


class Page(TornadoVoilaHandler):  # type: ignore[misc]
    kernel_id = ""
    _left = False

    @authenticated
    async def get(self, path: str = "") -> None:
        _admit(self, path)
        # Sets a cookie, without which a page that closes is refused leave to stop its kernel.
        _ = self.xsrf_token
        self.path, self.visitor = path, self._visitor()
        _page.set(self)
        async for html in self.get_generator(path):
            if self._left:
                break
            # Voila links an icon font that we do not use; offline, it holds the page up.
            self.write(_ONLINE_STYLESHEET.sub("", html))
            self.flush()
        if self._left and self.kernel_id in self.kernel_manager:
            await self.kernel_manager.shutdown_kernel(self.kernel_id, now=True)

    def on_connection_close(self) -> None:
        self._left = True

    def prepare_notebook(self, notebook: Any, cwd: str) -> None:
        """Leave out what cannot be followed here, and give each browser work of its own."""
        unfit = {"lab-only"} if _may_see(self, "teacher") else {"lab-only", "teacher-only"}
        notebook.cells = [c for c in notebook.cells if unfit.isdisjoint(c.metadata.get("tags", ()))]
        if not _is_for_teachers(self.path):
            own = {
                "BOARDLAB_HOME": str(home() / "visitors" / self.visitor),
                "BOARDLAB_VISITOR": "1",
            }
            setup = f"import os; os.environ.update({own!r}); del os"
            notebook.cells.insert(0, nbformat.v4.new_code_cell(setup))  # type: ignore[no-untyped-call]

    def _visitor(self) -> str:
        visitor: str = self.get_cookie(_COOKIE, "")
        if not re.fullmatch("[0-9a-f]{32}", visitor):
            visitor = secrets.token_hex(16)
        self.set_cookie(_COOKIE, visitor, expires_days=365, httponly=True, samesite="Lax")
        return visitor


class Kernels(AsyncMappingKernelManager):
    """A page that is reloaded before its scripts have run cannot stop its own kernel."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self._latest: dict[tuple[str, str], str] = {}
        self._one_at_a_time = asyncio.Lock()

    async def start_kernel(self, **options: Any) -> str:  # type: ignore[override]
        page = _page.get()
        async with self._one_at_a_time:
            earlier = self._latest.pop((page.visitor, page.path), "")
            if earlier in self and not self.kernel_model(earlier)["connections"]:  # type: ignore[no-untyped-call]
                await self.shutdown_kernel(earlier, now=True)  # type: ignore[no-untyped-call]
            if len(self) >= MAX_PAGES:
                raise _answer(page, 503, _language(page, page.path), "cli.full")
            page.kernel_id = await super().start_kernel(**options)
            self._latest[page.visitor, page.path] = page.kernel_id
        return page.kernel_id
