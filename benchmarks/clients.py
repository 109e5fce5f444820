"""Browser tabs without the browser: real websockets, cheap enough to open a thousand."""

import asyncio
import json
import re
import secrets
import time
from functools import lru_cache

import psutil
from tornado.httpclient import HTTPRequest
from tornado.websocket import websocket_connect

from tests.screens import walk
from tests.server.remote import Mirror

_NO_BUTTONS = ("/styles", "/chart", "/drawing", "/squares")
_STRING = r'"[^"\\]*(?:\\.[^"\\]*)*"'
_BUTTON = re.compile(rf'"data-send":({_STRING})((?:,"[\w-]+":(?:{_STRING}|\w+))*)')
_STAMP = re.compile(rf'"data-stamp":({_STRING})')
_TIMER = re.compile(r'"data-does":"timer","props":\[\d+,(\{.*?\})\]')


class Tab(Mirror):
    """A browser tab, less the browser."""

    async def open(self, key=""):
        headers = {"Cookie": f"boardlab-class={self.cookie}"}
        address = f"ws://127.0.0.1:{self.server.port}/socket"
        self._waiting = {"welcome": asyncio.Future()}
        welcome = self._waiting["welcome"]
        self._socket = await websocket_connect(
            HTTPRequest(address, headers=headers),
            on_message_callback=self._hear,
            compression_options={},
        )
        await self._socket.write_message(self.hello(key))
        await welcome
        return self

    @property
    def bytes_heard(self):
        """As they came over the wire."""
        return self._socket.protocol._wire_bytes_in

    def close(self):
        self._socket.close()

    def _hear(self, frame):
        message = self.take(frame)
        has_chart = any(name.endswith("/tabs") for name in message.get("parts", ()))
        for awaited in (message.get("answers") or message.get("type"), has_chart and "chart"):
            if waiting := self._waiting.pop(awaited, None):
                waiting.set_result(None)

    async def ask(self, message):
        """Returns the seconds until the answer has come, with the chart of a table's new tab."""
        awaited = [id := secrets.token_hex(4)]
        tabs = self.page.parts.get(f"{message.get('to')}tabs", "")
        if message.get("type") == "tab" and message["name"] not in _chosen(tabs):
            awaited += ["chart"] * bool(tabs)
        futures = [self._waiting.setdefault(one, asyncio.Future()) for one in awaited]
        began = time.perf_counter()
        await self._socket.write_message(json.dumps(message | {"_id": id}))
        for future in futures:
            await future
        seconds = time.perf_counter() - began
        frames = (part for name, part in self.page.parts.items() if name.endswith("/frame"))
        assert not any("Something went wrong" in frame for frame in frames), self.error
        return seconds

    def offered(self):
        """Yields the messages of `buttons`, without parsing whole trees."""
        parts = self.page.parts
        for name, part in parts.items():
            if name.endswith(_NO_BUTTONS) or '"data-send"' not in part:
                continue
            path = name[: name.rfind("/") + 1]
            stamp = _STAMP.search(parts.get(f"{path}page", ""))
            context = {"to": path} | (_message(stamp[1]) if stamp else {})
            for message, more in _BUTTON.findall(part):
                if '"disabled"' not in more:
                    yield context | _message(message)

    def timers(self):
        """Returns the messages that a browser would send by itself."""
        return list(map(json.loads, _TIMER.findall("".join(self.page.parts.values()))))

    async def shown(self, find):
        """Returns what `find` gives, once it gives something: a page may still be loading."""
        async with asyncio.timeout(60):
            while not (found := find()):
                await asyncio.sleep(0.05)
        return found

    async def choose(self, name, value):
        """Sends a change of the field with this name."""
        field, around = await self.shown(
            lambda: next((one for one in walk(self.trees()) if one[0][1].get("name") == name), None)
        )
        to = next(outer[1]["to"] for outer in reversed(around) if "to" in outer[1])
        await self.ask(json.loads(field[1]["data-live"]) | {"to": to, "name": name, "value": value})

    async def do(self, label, **fields):
        message = await self.shown(lambda: self.buttons().get(label))
        await self.ask(message | {"fields": fields} if fields else message)
        assert not self.error, self.error


@lru_cache(maxsize=200)
def _chosen(tabs):
    found = _BUTTON.findall(tabs)
    return [_message(sent)["name"] for sent, more in found if '"aria-selected":"true"' in more]


@lru_cache(maxsize=5_000)
def _message(attribute):
    return json.loads(json.loads(attribute))


def megabytes(server, workers=True):
    """Of the server and its workers, with shared pages counted once."""
    parent = psutil.Process(server.process.pid)
    family = [parent, *parent.children(True)] if workers else [parent]
    return sum(one.memory_full_info().pss for one in family) / 1e6
