"""A tab's websocket. The server says who is at the other end: by a cookie, never by a message."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import msgspec
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from boardlab._base.errors import BoardlabError
from boardlab._base.text import LANGUAGES, Language, Phrase
from boardlab.hosts.server import limits
from boardlab.hosts.server.pacing import Allowance, Guess
from boardlab.hosts.server.page import TabPage
from boardlab.hosts.server.tabs import Hello, Tabs, browser_id
from boardlab.ui.screen import Message

_HELLO_SECONDS = 20
_BURST_SECONDS = 5
_PIECE_BYTES = 250_000
#: A page that asks for further files while it reads none does not get them.
_FILES_WAITING = 3
_BAD_MESSAGE, _TOO_LARGE = 1003, 1009


class Connection(WebSocketHandler):
    def initialize(self, tabs: Tabs) -> None:
        self._tabs = tabs
        self._page: TabPage | None = None
        self._allowance = Allowance(_BURST_SECONDS)
        self._unsent = 0
        self._files: set[asyncio.Task[None]] = set()
        self._one_file = asyncio.Lock()
        self._lang = ""

    def check_origin(self, origin: str) -> bool:
        public = urlsplit(self._tabs.school.addresses.public)
        return origin == f"{public.scheme}://{public.netloc}" or super().check_origin(origin)

    def get_compression_options(self) -> dict[str, Any]:
        # The quickest level, and a small table for each of a school's thousand sockets.
        return {"compression_level": 1, "mem_level": 4}

    def prepare(self) -> None:
        if browser_id(self) is None:
            self.send_error(403)
        elif len(self._tabs.sockets) >= limits.PAGES:
            self.send_error(503)

    def open(self, *args: str, **kwargs: str) -> None:
        self.set_nodelay(True)
        self._tabs.sockets.add(self)
        asyncio.get_running_loop().call_later(_HELLO_SECONDS, self._close_if_mute)

    def _close_if_mute(self) -> None:
        if self._page is None:
            self.close()

    def on_close(self) -> None:
        self._tabs.sockets.discard(self)
        self._tabs.guesses.withdraw(self.request.remote_ip or "", self)
        if self._page is not None:
            self._tabs.leave(self._page)
            self._page = None

    def drop(self) -> None:
        """Whatever is still on its way over this socket must not be acted on."""
        self.on_close()
        self.close()

    async def on_message(self, frame: str | bytes) -> None:
        await self._spend(1 / limits.MESSAGES_A_SECOND)
        if self not in self._tabs.sockets:
            return
        if not frame:
            self._write(b"")
            return
        text, _, content = frame.partition(b"\n") if isinstance(frame, bytes) else (frame, "", b"")
        if len(text) > limits.MESSAGE_BYTES:
            self.close(_TOO_LARGE)
            return
        try:
            message = msgspec.json.decode(text, type=Message if self._page else Hello)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            self.close(_BAD_MESSAGE)
            return
        if isinstance(message, Hello):
            self._greet(message)
        elif self._page is not None and self._page.is_guess(message):
            self._guess(self._page, message)
        else:
            self._receive(message, content)
        if self._page is not None:
            seconds, self._page.seconds_used = self._page.seconds_used, 0
            await self._spend(seconds / limits.SHARE_OF_TIME)

    async def _spend(self, seconds: float) -> None:
        if wait := self._allowance.spend(seconds):
            await asyncio.sleep(wait)

    def _greet(self, hello: Hello) -> None:
        try:
            page = self._page = self._tabs.page_for(self, hello)
        except BoardlabError as error:
            say = Language(hello.lang if hello.lang in LANGUAGES else self._tabs.lang)
            self._write(msgspec.json.encode({"type": "refused", "why": say.show(error.message)}))
            self.close()
            return
        if hello.key:
            self._guess(page, {"type": "sign_in", "fields": {"key": hello.key}})
        admit = {"type": "admit", "fields": hello.query}
        if "token" in hello.query and self._tabs.school.visitors.token and page.is_guess(admit):
            self._guess(page, admit)
        page.connect(self._send)
        most = {"message": limits.MESSAGE_BYTES, "upload": limits.UPLOAD_BYTES}
        theme = hello.query.get("theme", self._tabs.theme)
        self._send({"type": "welcome", "parts": page.parts, "limits": most, "theme": theme}, ())

    def _receive(self, message: Message, content: bytes = b"") -> None:
        if self._page is None:
            return
        if message.get("type") == "too_large":
            most = limits.UPLOAD_BYTES if message.get("upload") else limits.MESSAGE_BYTES
            self._page.screen.error = Phrase("server.too_large", most=most // 1000)
            self._page.redraw()
            return
        self._page.receive(message, content)

    def _guess(self, page: TabPage, message: Message) -> None:
        """A guess that has to wait does not hold up the socket, or the tab would think it dead."""

        def is_wrong() -> bool:
            before = page.wrong_guesses
            page.receive(message)
            return page.wrong_guesses > before

        guess = Guess(page.wrong_guesses, is_wrong)
        if not self._tabs.guesses.add(self.request.remote_ip or "", self, guess):
            page.screen.error = Phrase("server.refused.waits")
            page.redraw()

    def _send(self, message: Message, buffers: Sequence[bytes]) -> None:
        if self._page is not None and self._lang != self._page.viewer.lang:
            self._lang = self._page.viewer.lang
            offline = Language(self._lang)("server.offline")
            message = message | {"words": {"lang": self._lang, "offline": offline}}
        if not buffers:
            self._write(msgspec.json.encode(message))
        elif len(self._files) < _FILES_WAITING:
            self._files.add(sending := asyncio.create_task(self._send_file(message, *buffers)))
            sending.add_done_callback(self._files.discard)

    async def _send_file(self, message: Message, content: bytes) -> None:
        """A file goes in pieces, so that a large one holds up neither the loop nor the page."""
        async with self._one_file:
            with suppress(WebSocketClosedError):
                await self.write_message(msgspec.json.encode(message | {"size": len(content)}))
                for start in range(0, len(content) or 1, _PIECE_BYTES):
                    await self.write_message(content[start : start + _PIECE_BYTES], binary=True)
                    await asyncio.sleep(0)

    def _write(self, frame: bytes) -> None:
        def sent(future: "asyncio.Future[Any]") -> None:
            self._unsent -= len(frame)
            _ = future.cancelled() or future.exception()

        if self._unsent > limits.UNSENT_BYTES:
            self.close()
            return
        try:
            self.write_message(frame).add_done_callback(sent)
            self._unsent += len(frame)
        except WebSocketClosedError:
            pass
