"""The sockets that the server listens on. The owner can change them while it runs."""

import errno
import socket
from collections.abc import Sequence

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.hosts.server import limits


class Listener:
    """It takes the first free port at once, so that early visitors wait and are not refused."""

    def __init__(self, host: str, ports: Sequence[int], behind_proxy: bool) -> None:
        self._host, self._behind_proxy = host, behind_proxy
        self._sockets = _bound(host, ports)
        self.port: int = self._sockets[0].getsockname()[1]

    def start(self, application: Application) -> None:
        self._application = application
        self._server = HTTPServer(
            application,
            xheaders=self._behind_proxy,
            max_body_size=1000,
            idle_connection_timeout=limits.IDLE_SECONDS,
            body_timeout=limits.IDLE_SECONDS,
        )
        self._server.add_sockets(self._sockets)

    def move_to(self, host: str) -> None:
        """Listen at another address, on the same port. Open pages stay connected."""
        self._server.stop()
        try:
            self._sockets, self._host = _bound(host, [self.port]), host
        except BadInput:
            self._sockets = _bound(self._host, [self.port])
            raise
        finally:
            self.start(self._application)


def _bound(host: str, ports: Sequence[int]) -> list[socket.socket]:
    port, *later = ports
    try:
        return bind_sockets(port, host, backlog=1024)
    except (OSError, OverflowError, UnicodeError) as error:
        if later and getattr(error, "errno", 0) == errno.EADDRINUSE:
            return _bound(host, later)
        cause = getattr(error, "strerror", None) or str(error)
        failed = Phrase("server.start.cannot_listen", host=host, port=str(port), cause=cause)
        raise BadInput(failed) from error
