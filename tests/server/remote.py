"""A browser tab as the class server hears it: a real websocket, and the trees that come over it."""

import http.client
import json
import re
import secrets
import weakref
from contextlib import closing
from socket import IPPROTO_TCP, TCP_NODELAY, create_connection
from types import SimpleNamespace

import websocket

from boardlab.lesson.results.class_code import ClassCode
from tests.browser.servers import PATIENCE, until
from tests.screens import Visit


class Mirror(Visit):
    """What a tab shows, kept up from the frames that it is given."""

    def __init__(self, server, path="", cookie=None):
        self.server, self.path = server, path
        self.cookie, self.tab = cookie or secrets.token_hex(16), secrets.token_hex(4)
        self.page, self.downloads, self._typed = SimpleNamespace(parts={}), {}, {}
        #: All that was ever sent to it.
        self.heard = []

    def hello(self, key=""):
        return json.dumps(
            {"tab": self.tab, "address": f"{self.server.url}/{self.path}", "key": key}
        )

    def take(self, frame):
        message = json.loads(frame or "{}")
        if message.get("type") == "welcome":
            self.page.parts = {}
        for name, part in message.get("parts", {}).items():
            self.page.parts[name] = part
            if part is None:
                del self.page.parts[name]
        return message

    @property
    def error(self):
        frames = (
            json.loads(part) for name, part in self.page.parts.items() if name.endswith("/frame")
        )
        return " ".join(frame["error"] for frame in frames if frame["error"])

    @property
    def code(self):
        """The one that the page shows in large type."""
        return re.search(r"\b[A-Z2-9]{3} [A-Z2-9]{3}\b", "".join(self.large_codes()))[0]

    @property
    def projector_path(self):
        return re.search(r"teacher\?projector=\d+", "".join(self.page.parts.values()))[0]

    def large_codes(self):
        return re.findall(r'"bl-big-code"\},\["(.*?)"', "".join(self.page.parts.values()))


class Remote(Mirror):
    def __init__(self, server, path="", cookie=None, key=""):
        super().__init__(server, path, cookie)
        self.connect(key)

    def connect(self, key=""):
        self.socket = open_socket(self.server, self.cookie)
        self.socket.send(self.hello(key))
        while self._next().get("type") not in ("welcome", "refused"):
            pass

    def send(self, message, content=b""):
        """Returns the error that is shown afterwards, if any."""
        self.ask(message, content)
        assert "Something went wrong" not in self.error, self.error
        return self.error

    def catch_up(self):
        """Take what has been sent so far. An empty frame is echoed, and draws nothing."""
        self.socket.send("")
        while self._next() or self.heard[-1]:
            pass

    def ask(self, message, content=b""):
        id = secrets.token_hex(4)
        text = json.dumps(message | {"_id": id})
        self.socket.send_binary(text.encode() + b"\n" + content) if content else self.socket.send(
            text
        )
        while self._next().get("answers") != id:
            pass

    def look(self):
        """The page as it is now: a message to no screen is answered with a new drawing."""
        self.send({"to": "/nowhere/"})
        return self.text()

    def wait_for(self, condition):
        """A text on the page, or a function."""
        while not (condition() if callable(condition) else condition in self.text()):
            self._next()
            assert "Something went wrong" not in self.error, self.error

    def submit(self, label, **fields):
        self.look()
        for name, value in fields.items():
            self.fill(name, value)
        error = self.press(label)
        self._typed.clear()
        return error

    def click(self, label):
        self.look()
        super().click(label)

    def close(self):
        self.socket.close()

    def _next(self):
        frame = self.socket.recv()
        if isinstance(frame, bytes):
            self._pieces += frame
            if len(self._pieces) == self._file["size"]:
                self.downloads[self._file["file"]] = bytes(self._pieces)
            return {}
        assert self.socket.connected, "the server closed the socket"
        self.heard.append(frame)
        message = self.take(frame)
        if message.get("type") == "download":
            self._file, self._pieces = message, bytearray()
        return message


def get(server, path, cookie=""):
    """Returns the reply, whatever its status."""
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, PATIENCE)) as connection:
        connection.request("GET", f"/{path}", headers={"Cookie": f"boardlab-class={cookie}"})
        reply = connection.getresponse()
        reply.body = reply.read()
        return reply


def open_socket(server, cookie, **options):
    connection = create_connection(("127.0.0.1", server.port), PATIENCE)
    connection.setsockopt(IPPROTO_TCP, TCP_NODELAY, 1)
    socket = websocket.create_connection(
        f"ws://127.0.0.1:{server.port}/socket",
        cookie=cookie and f"boardlab-class={cookie}",
        timeout=PATIENCE,
        # The library's own socket would use a proxy, and set options that Wine lacks.
        socket=connection,
        skip_utf8_validation=True,
        **options,
    )
    # Left to the collector, it would warn in whichever test runs then.
    weakref.finalize(socket, socket.sock.close)
    return socket


def owner(server):
    return Remote(server, "teacher", key=server.link.partition("key=")[2])


def new_class(teacher, name=None):
    assert not teacher.submit("Make the class", name=name or f"class {secrets.token_hex(3)}")
    return teacher.code


def look_at(teacher, lesson):
    assert not teacher.fill("lesson", ClassCode(lesson).code())


def teach(teacher, lesson):
    look_at(teacher, lesson)
    teacher.click("Teach this lesson")


def joined(server, code, nickname, **more):
    student = Remote(server)
    assert not student.submit("Join", code=code, nickname=nickname, **more)
    return student


def predict(student, guess="10", reason=""):
    assert not student.submit("Predict", guess=guess, reason=reason)
    student.click("Lock it in")


def rolled(student):
    """Of the lesson's tries."""
    return int(re.search(r"(\d+) of \d+", student.look())[1])


def deal(teacher, **fields):
    teacher.click("Game tables")
    assert not teacher.submit("Deal", **fields)


def moves(player):
    """The moves that a player is offered, with nothing to type."""
    return [message for message in player.buttons().values() if message["type"] == "move"]


def whoever_must_move(players):
    def first():
        return next((player for player in players if player.look() and moves(player)), None)

    return until(first, "someone's turn")
