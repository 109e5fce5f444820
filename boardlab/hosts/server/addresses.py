"""The address by which a phone can reach this server."""

import ipaddress
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from urllib.parse import urljoin, urlsplit

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase

_EVERY_ADDRESS = ("", "0.0.0.0", "::")
NETWORK, THIS_MACHINE = "0.0.0.0", "127.0.0.1"


@dataclass
class Addresses:
    host: str
    port: int
    #: What the owner has said it is, as behind a proxy.
    public: str = ""
    #: It makes the server listen at another host.
    move_to: Callable[[str], None] | None = None
    #: This machine's addresses on its networks, the likeliest first.
    own: list[str] = field(default_factory=list)
    #: The one of them that the owner has picked.
    chosen: str = ""

    @property
    def on_network(self) -> bool:
        return self.host in _EVERY_ADDRESS

    @property
    def can_move(self) -> bool:
        """A server that was given its address, by --url or --host, keeps it."""
        return bool(self.move_to) and not self.public and is_local(self.host)

    @property
    def choices(self) -> dict[str, str]:
        """The addresses among which the owner can pick, each with its URL."""
        return {one: self._url(one) for one in self.own if self.on_network and not self.public}

    @property
    def for_owner(self) -> str:
        return self.public or self._url("localhost" if self.on_network else self.host)

    def for_phones(self, seen_at: str = "") -> str | None:
        """`seen_at` is the address in a teacher's browser. None if only this machine gets in."""
        if self.public:
            return self.public
        if self.chosen in self.choices:
            return self.choices[self.chosen]
        if seen_at and not is_local(urlsplit(seen_at).hostname or ""):
            return urljoin(seen_at, ".")
        return next(iter(self.choices.values()), None) if is_local(self.host) else self.for_owner

    def let_phones_in(self, on: bool) -> None:
        if self.move_to and self.can_move and on != self.on_network:
            host = NETWORK if on else THIS_MACHINE
            self.move_to(host)
            self.host = host

    def _url(self, host: str) -> str:
        return f"http://[{host}]:{self.port}/" if ":" in host else f"http://{host}:{self.port}/"


def public_address(url: str) -> str:
    if not re.fullmatch(r"https?://[\w.:\[\]-]+(/[\w./~%-]*)?", url):
        raise BadInput(Phrase("server.start.bad_url"))
    return url.rstrip("/") + "/"


def is_local(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host in ("", "localhost")
    return address.is_loopback or address.is_unspecified
